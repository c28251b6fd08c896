package doapi_test

import (
	"context"
	"errors"
	"fmt"
	"io"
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

// hugeReply is a server whose reply is a JSON string of 100 MB. It counts what is read of that.
type hugeReply struct{ status, read int }

func (h *hugeReply) RoundTrip(r *http.Request) (*http.Response, error) {
	body := io.MultiReader(strings.NewReader(`{"message":"`), io.LimitReader(h, 100e6))
	return &http.Response{
		StatusCode:    h.status,
		Request:       r,
		Header:        http.Header{},
		ContentLength: -1,
		Body:          io.NopCloser(body),
	}, nil
}

func (h *hugeReply) Read(p []byte) (int, error) {
	h.read += len(p)
	return copy(p, strings.Repeat("a", len(p))), nil
}

func TestRepliesAreReadUpToALimit(t *testing.T) {
	for status, limit := range map[int]int{200: 33 << 20, 302: 64 << 10, 403: 64 << 10, 502: 64 << 10} {
		server := &hugeReply{status: status}
		client := must(
			doapi.New(doapi.Options{Token: must(doapi.StaticToken(dosim.Token)), BaseURL: dosim.URL, Transport: server}),
		)
		if err := client.CheckAccount(t.Context()); !apierr.Is(err, apierr.Unavailable) || server.read > limit {
			t.Errorf("HTTP %d: read %d bytes, and got %v", status, server.read, err)
		}
	}
}

func TestRetryAfterDecidesHowLongA429Lasts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sim := dosim.New(dosim.Config{})
		client := clientOf(sim, must(doapi.StaticToken(dosim.Token)))
		sim.SpendAllowance(dosim.Token, 250)
		time.Sleep(57 * time.Second)
		first, second := client.CheckAccount(t.Context()), client.CheckAccount(t.Context())
		if log := sim.Log(); !apierr.Is(first, apierr.Throttled) || second != nil ||
			log[1].Time.Sub(log[0].Time) != 3*time.Second {
			t.Errorf("got %v, then %v, from:\n%s", first, second, log)
		}
	})
}

func TestAboutTags(t *testing.T) {
	for message, want := range map[string]bool{
		"tag foo does not exist": true, "Tags: too many": true, "invalid tag.": true, "tags[0] is invalid": true,
		"name staging is invalid": false, "name price-tag is invalid": false, "name tag-team is invalid": false, "name tag.example is invalid": false,
		"tag: name is not unique": false,
	} {
		if got := (&apierr.Error{Kind: apierr.Invalid, Message: message}).AboutTags(); got != want {
			t.Errorf("%q: got %t", message, got)
		}
	}
}

func TestListsWithoutAField(t *testing.T) {
	const count = doapi.MaxPage + 1
	for _, omitted := range []string{"meta", "meta.total", "links", "links.pages", "links.pages.next", "meta links", "meta.total links"} {
		sim := dosim.New(dosim.Config{})
		for i := range count {
			sim.AddCertificate(godo.Certificate{Name: fmt.Sprint(i)})
		}
		sim.OmitFields(strings.Fields(omitted)...)
		client := clientOf(sim, must(doapi.StaticToken(dosim.Token)))
		if all, err := client.ListCertificates(t.Context()); err != nil || len(all) != count {
			t.Errorf("without %s: %d certificates, %v", omitted, len(all), err)
		}
	}

	sim := dosim.New(dosim.Config{})
	client := clientOf(sim, must(doapi.StaticToken(dosim.Token)))
	sim.OmitFields("region.slug")
	if slugs, err := client.Regions(t.Context()); err != nil || len(slugs) > 0 {
		t.Errorf("regions without slugs: %q, %v", slugs, err)
	}
	sim.Inject(dosim.Fault{Body: `{"meta":{"total":300}}`})
	if _, err := client.DropletPage(t.Context(), doapi.PlainDroplets, 2); !apierr.Is(err, apierr.Unavailable) {
		t.Errorf("a second page without its list: %v", err)
	}
}

func TestEachLoadBalancerOfAListHasItsOwnDroplets(t *testing.T) {
	sim := dosim.New(dosim.Config{})
	client := clientOf(sim, must(doapi.StaticToken(dosim.Token)))
	sim.Inject(dosim.Fault{Count: 1, Body: `{"load_balancers":[
		{"id":"a","droplet_ids":[2,1]}, {"id":"b","droplet_ids":[2,3]}, {"id":"c","droplet_ids":[2,1]},
		{"id":"d","droplet_ids":[]}, {"id":"e","droplet_ids":null}, {"id":"f"}, {"id":"g","droplet_ids":[]}]}`})
	lbs, _, err := client.ListLBs(t.Context())
	var got []string
	for _, lb := range lbs {
		got = append(got, fmt.Sprint(lb.Backends.Droplets, " shown ", !lb.Unknown.Has(model.DropletsField)))
	}
	want := "[1 2] shown true, [2 3] shown true, [1 2] shown true, [] shown true, [] shown false, [] shown false, " +
		"[] shown true"
	if err != nil || strings.Join(got, ", ") != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}

	sim.Inject(dosim.Fault{Body: `{"load_balancers":[{"id":"a","droplet_ids":["one"]}]}`})
	if _, _, err := client.ListLBs(t.Context()); !apierr.Is(err, apierr.Unavailable) {
		t.Errorf("a Droplet's ID that is no number: %v", err)
	}
}

func TestGuardStopsEveryWrite(t *testing.T) {
	errStranger := errors.New("a stranger's token")
	for _, refusal := range []error{errStranger, &apierr.Error{Kind: apierr.Unavailable}, &apierr.Error{Kind: apierr.MissingScope}} {
		ctx, sim := t.Context(), dosim.New(dosim.Config{})
		client := clientOf(sim, must(doapi.StaticToken(dosim.Token)))
		client.GuardWrites(func(context.Context, doapi.Generation) error { return refusal })
		fence := func(context.Context) error { return errors.New("the fence was reached") }
		second := func(_ any, err error) error { return err }
		for i, err := range []error{
			second(client.CreateLB(ctx, model.Spec{}, nil, fence)), second(client.UpdateLB(ctx, &model.LoadBalancer{ID: "id"}, model.Spec{})), client.DeleteLB(ctx, "id", fence),
			second(client.SaveFirewall(ctx, model.DropletFirewall{})), second(client.SaveFirewall(ctx, model.DropletFirewall{ID: "id"})),
			client.TagLBs(ctx, "tag", nil), client.TagDroplets(ctx, "tag", nil), client.UntagDroplets(ctx, "tag", nil), client.DeleteTag(ctx, "tag"),
		} {
			if failure := apierr.Of(err); failure == nil || apierr.MayTakeEffect(failure) || failure.AboutTags() {
				t.Errorf("write %d, refused with %v: got %v", i, refusal, err)
			}
		}
		if err := client.CheckAccount(ctx); err != nil || len(sim.Log()) != 1 {
			t.Errorf("want the read alone, got %v and:\n%s", err, sim.Log())
		}
	}
}

func TestWriteIsNotSentWithATokenThatCameAfterTheGuard(t *testing.T) {
	path := filepath.Join(t.TempDir(), "token")
	if err := os.WriteFile(path, []byte(dosim.Token), 0o600); err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		sim := dosim.New(dosim.Config{})
		client := clientOf(sim, must(doapi.FileToken(path)))
		client.GuardWrites(func(context.Context, doapi.Generation) error { return nil })
		err := client.DeleteLB(t.Context(), "id", func(context.Context) error {
			time.Sleep(time.Second)
			return os.WriteFile(path, []byte("another"), 0o600)
		})
		if failure := apierr.Of(err); failure == nil || apierr.MayTakeEffect(failure) || len(sim.Log()) > 0 {
			t.Errorf("got %v and:\n%s", err, sim.Log())
		}
	})
}
