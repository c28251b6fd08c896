package doapi_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func clientOf(sim *dosim.Sim, token *doapi.Token) *doapi.Client {
	return must(doapi.New(doapi.Options{Token: token, BaseURL: dosim.URL, Transport: sim}))
}

func TestFailuresAreToldApart(t *testing.T) {
	const quota = "You have reached your load balancer limit, maximum allowed 2. Please contact support."
	html := http.Header{"Content-Type": {"text/html"}}
	for name, test := range map[string]struct {
		fault    dosim.Fault
		kind     apierr.Kind
		definite bool
	}{
		"busy":                {dosim.Fault{Status: 403, Message: dosim.MsgBusy}, apierr.Busy, true},
		"busy as 422":         {dosim.Fault{Status: 422, Message: dosim.MsgBusy}, apierr.Busy, true},
		"scope":               {dosim.Fault{Status: 403, Message: dosim.MsgMissingScope}, apierr.MissingScope, true},
		"unauthorised":        {dosim.Fault{Status: 401}, apierr.Unauthorized, true},
		"quota":               {dosim.Fault{Status: 429, Message: quota}, apierr.Quota, true},
		"throttled":           {dosim.Fault{Status: 429}, apierr.Throttled, true},
		"invalid":             {dosim.Fault{Status: 422}, apierr.Invalid, true},
		"not found":           {dosim.Fault{Status: 404}, apierr.NotFound, true},
		"a certificate's 404": {dosim.Fault{Status: 404, Message: "certificate with ID 1 not found"}, apierr.Invalid, true},
		"a proxy's 404":       {dosim.Fault{Status: 404, Body: "<h1>Not Found</h1>", Header: html}, apierr.Unavailable, false},
		"HTML called JSON":    {dosim.Fault{Status: 404, Body: "<h1>Not Found</h1>"}, apierr.Unavailable, false},
		"a gateway's 404":     {dosim.Fault{Status: 404, Body: `{"message":"no route"}`}, apierr.Unavailable, false},
		"an empty 404":        {dosim.Fault{Status: 404, Body: "{}"}, apierr.Unavailable, false},
		"a proxy's 403":       {dosim.Fault{Status: 403, Body: "<h1>Forbidden</h1>", Header: html}, apierr.Unavailable, false},
		"a proxy's 401":       {dosim.Fault{Status: 401, Body: `{"message":"log in"}`}, apierr.Unavailable, false},
		"a proxy's 400":       {dosim.Fault{Status: 400, Body: "invalid tag"}, apierr.Unavailable, false},
		"a proxy's 429":       {dosim.Fault{Status: 429, Body: "slow down"}, apierr.Unavailable, false},
		"redirect":            {dosim.Fault{Status: 307, Body: "{}", Header: http.Header{"Location": {"/v2/account"}}}, apierr.Unavailable, false},
		"5xx":                 {dosim.Fault{Status: 502}, apierr.Unavailable, false},
		"dropped":             {dosim.Fault{Drop: true}, apierr.Unavailable, false},
		"hung":                {dosim.Fault{Hang: true}, apierr.Unavailable, false},
		"empty object":        {dosim.Fault{Body: "{}"}, apierr.Unavailable, false},
		"empty LB":            {dosim.Fault{Body: `{"load_balancer":{}}`}, apierr.Unavailable, false},
		"another LB":          {dosim.Fault{Body: `{"load_balancer":{"id":"other","name":"n","status":"active"}}`}, apierr.Unavailable, false},
		"cut short":           {dosim.Fault{Truncate: true}, apierr.Unavailable, false},
		"echoes the token":    {dosim.Fault{Status: 401, Message: "bad token " + dosim.Token}, apierr.Unauthorized, true},
		"huge message":        {dosim.Fault{Status: 500, Message: strings.Repeat("\x00é", 1<<16)}, apierr.Unavailable, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				sim := dosim.New(dosim.Config{})
				lb := must(sim.CreateLB(godo.LoadBalancerRequest{Name: "web"}))
				sim.Inject(test.fault)
				_, err := clientOf(sim, must(doapi.StaticToken(dosim.Token))).GetLB(t.Context(), model.LBID(lb.ID))
				failure := apierr.Of(err)
				if failure == nil || failure.Kind != test.kind || apierr.MayTakeEffect(failure) == test.definite {
					t.Fatalf("got %#v, want kind %s, definite %t", failure, test.kind, test.definite)
				}
				if text := err.Error(); strings.Contains(text, dosim.Token) || len(text) > 600 {
					t.Errorf("the message has the token, or does not fit an event: %s", text)
				}
				if len(sim.Log()) != 1 {
					t.Errorf("want one request, got:\n%s", sim.Log())
				}
			})
		})
	}
}

func TestListsAreWholeOrFail(t *testing.T) {
	for name, test := range map[string]struct {
		lbs, maxPage, calls int
		body                string
	}{
		"empty":                       {lbs: 0, calls: 1},
		"exactly a page":              {lbs: 200, calls: 1},
		"one more":                    {lbs: 201, calls: 2},
		"pages too large":             {lbs: 120, maxPage: 60, calls: 2 + 3},
		"no list":                     {body: "{}"},
		"a count and no items":        {body: `{"load_balancers":[],"meta":{"total":3}}`},
		"an item that is not an item": {body: `{"load_balancers":[{}],"meta":{"total":1}}`},
	} {
		t.Run(name, func(t *testing.T) {
			sim := dosim.New(dosim.Config{MaxLBPage: test.maxPage, Quirks: dosim.Quirks{OmitEmptyLinks: true}})
			for i := range test.lbs {
				must(sim.CreateLB(godo.LoadBalancerRequest{Name: fmt.Sprint("lb-", i)}))
			}
			sim.Inject(dosim.Fault{Body: test.body})
			lbs, _, err := clientOf(sim, must(doapi.StaticToken(dosim.Token))).ListLBs(t.Context())
			if test.body != "" {
				if !apierr.Is(err, apierr.Unavailable) {
					t.Fatalf("got %d load balancers and %v, want a malformed reply", len(lbs), err)
				}
				return
			}
			if err != nil || len(lbs) != test.lbs || len(sim.Log()) != test.calls {
				t.Fatalf(
					"got %d load balancers in %d calls (%v), want %d in %d",
					len(lbs),
					len(sim.Log()),
					err,
					test.lbs,
					test.calls,
				)
			}
		})
	}
}

func TestTokenFileIsFollowed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "token")
	synctest.Test(t, func(t *testing.T) {
		sim := dosim.New(dosim.Config{})
		sim.AddToken("second")
		var client *doapi.Client
		for _, step := range []struct {
			content, sent string
			generation    doapi.Generation
		}{
			{"\ufeff " + dosim.Token + "\r\n", dosim.Token, 1},
			{"", dosim.Token, 1}, // caught in the middle of a rewrite
			{"second\n", "second", 2},
		} {
			if err := os.WriteFile(path, []byte(step.content), 0o600); err != nil {
				t.Fatal(err)
			}
			if client == nil {
				client = clientOf(sim, must(doapi.FileToken(path)))
			}
			time.Sleep(time.Second)
			mark := sim.Mark()
			err := client.CheckAccount(t.Context())
			if err != nil || sim.Since(mark)[0].Token != step.sent || client.TokenGeneration() != step.generation {
				t.Fatalf("with %q in the file: %v, generation %d", step.content, err, client.TokenGeneration())
			}
		}
	})
}

func TestTokenIsNeverPrinted(t *testing.T) {
	token := must(doapi.StaticToken("s3cret"))
	_, spaced := doapi.StaticToken("Bearer s3cret")
	_, misplaced := doapi.FileToken("s3cret")
	if spaced == nil || misplaced == nil {
		t.Fatal("a bad token was accepted")
	}
	if text := fmt.Sprintf(
		"%v %+v %#v %s %v %v",
		token,
		token,
		token,
		token,
		spaced,
		misplaced,
	); strings.Contains(
		text,
		"s3cret",
	) {
		t.Error(text)
	}
}
