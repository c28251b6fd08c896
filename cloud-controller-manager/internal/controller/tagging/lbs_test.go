package tagging_test

import (
	"errors"
	"net/http"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/tagging"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func TestOnlyAnInvalidRequestIsGivenUp(t *testing.T) {
	failFirst := func(status int) func(*dosim.Sim) {
		return func(sim *dosim.Sim) { sim.Inject(dosim.Fault{Count: 1, Status: status}) }
	}
	for name, test := range map[string]struct {
		trouble func(*dosim.Sim)
		givenUp bool
		calls   int
		tags    []string
	}{
		"no tags for load balancers": {func(sim *dosim.Sim) { sim.Configure(func(c *dosim.Config) { c.RefuseLBTagging = true }) }, true, 2, nil},
		"one tag is refused":         {failFirst(http.StatusBadRequest), true, 2, []string{"b"}},
		"a missing scope":            {failFirst(http.StatusForbidden), false, 3, []string{"a", "b"}},
		"an outage":                  {failFirst(http.StatusBadGateway), false, 3, []string{"a", "b"}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				sim := dosim.New(dosim.Config{})
				sim.AddTags("a", "b")
				lb, lbErr := sim.CreateLB(godo.LoadBalancerRequest{Name: "web"})
				token, tokenErr := doapi.StaticToken(dosim.Token)
				api, err := doapi.New(doapi.Options{Token: token, BaseURL: dosim.URL, Transport: sim})
				if err := errors.Join(lbErr, tokenErr, err); err != nil {
					t.Fatal(err)
				}
				test.trouble(sim)
				id, news := model.LBID(lb.ID), make(chan struct{}, 100)
				lbs := tagging.NewLBs(api, []string{"a", "b"}, time.Minute, func() { news <- struct{}{} })
				go lbs.Run(t.Context(), func(model.LBID) bool { return true })

				lbs.Request(id, nil)
				<-news
				if lbs.Outcome(id).Failure == nil {
					t.Fatal("the failure is not reported")
				}

				for range 60 { // as each reconcile does
					lbs.Request(id, nil)
					time.Sleep(time.Minute)
				}
				lb, _ = sim.LB(lb.ID)
				if calls := sim.Log().
					Count(http.MethodPost, dosim.PathTagResources); calls != test.calls ||
					!slices.Equal(lb.Tags, test.tags) {
					t.Errorf("%d calls gave the tags %q, want %d and %q", calls, lb.Tags, test.calls, test.tags)
				}
				if got := lbs.Outcome(id); got.Done == test.givenUp || (got.Failure != nil) != test.givenUp {
					t.Errorf("an hour later the outcome is %t, %v", got.Done, got.Failure)
				}
			})
		})
	}
}
