package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// sequel is what the user does while the outcome of a create is unknown.
type sequel struct {
	name string
	act  func(*harness.Service)
	// wantName is the name that the Service then asks for; empty if it is deleted.
	wantName string
}

func eachSequel(t *testing.T, body func(*testing.T, *harness.Env, sequel), options ...harness.Option) {
	t.Parallel()
	for _, s := range []sequel{
		{"nothing", func(*harness.Service) {}, "shop"},
		{"rename", func(s *harness.Service) { s.Update(harness.Named("renamed")) }, "renamed"},
		{"deletion", func(s *harness.Service) { s.Delete() }, ""},
	} {
		t.Run("then "+s.name, func(t *testing.T) {
			harness.Scenario(t, func(t *testing.T, e *harness.Env) { body(t, e, s) }, options...)
		})
	}
}

// wantFirstLBOnly checks that the one load balancer ever created met the sequel's fate.
func (s sequel) wantFirstLBOnly(e *harness.Env, web *harness.Service) {
	if s.wantName == "" {
		web.WaitGone()
		e.WantTotals(1, 1)
		e.Equal("bindings", len(e.Bindings()), 0)
		return
	}
	e.WaitLBName(web.WaitReady().ID, s.wantName)
	e.Settled()
	e.WantTotals(1, 0)
}

func TestLostCreateReply(t *testing.T) {
	eachSequel(t, func(t *testing.T, e *harness.Env, s sequel) {
		// Reads fail from the POST on, so the sequel lands while the controller is still unsure.
		lost := e.Cloud.Inject(dosim.Fault{Match: harness.Creates(), Nth: 1, Drop: true, AfterEffect: true})
		blind := e.Cloud.Inject(dosim.Fault{
			Match:  dosim.Match{Method: http.MethodGet, If: func(dosim.Request) bool { return lost.Hits() > 0 }},
			Status: http.StatusServiceUnavailable,
		})
		e.Start()
		web := e.CreateService("web", harness.Named("shop"))
		e.Wait("the create", func() bool { return len(e.Cloud.LBs()) == 1 })
		s.act(web)
		blind.Remove()
		s.wantFirstLBOnly(e, web)
	})
}

func TestKilledJustAfterTheCreate(t *testing.T) {
	eachSequel(t, func(t *testing.T, e *harness.Env, s sequel) {
		controller := e.Start()
		controller.KillAfter(harness.Creates())
		web := e.CreateService("web", harness.Named("shop"))
		controller.WaitExit()
		e.WantTotals(1, 0)

		s.act(web)
		controller.Restart()
		s.wantFirstLBOnly(e, web)
	}, harness.WithCloud(dosim.Config{InvisibleFor: 5 * time.Second})) // An empty list must not count as proof.
}

func TestStrangerTakesTheNameDuringACrash(t *testing.T) {
	eachSequel(t, func(t *testing.T, e *harness.Env, s sequel) {
		controller := e.Start()
		controller.KillBefore(harness.Creates())
		web := e.CreateService("web", harness.Named("shop"))
		controller.WaitExit()

		// Only its Droplet tells it from the one that was asked for.
		request, err := e.CloudWrites()[0].LB()
		e.Must(err)
		request.DropletIDs = []int{e.Cloud.AddDroplet(dosim.Droplet{Name: "foreign"}).ID}
		stranger := e.AddLB(request)
		s.act(web)
		controller.Restart()

		created := 0
		switch s.wantName {
		case "":
			web.WaitGone()
		case stranger.Name:
			web.WaitEvent("LoadBalancerNameConflict", stranger.ID)
		default:
			e.Equal("name", web.WaitReady().Name, s.wantName)
			created = 1
		}
		e.Settled()
		e.WantUntouched(stranger)
		e.WantTotals(created, 0)
	})
}

func TestKilledJustAfterTheDelete(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		controller := e.Start()
		web := e.CreateService("web", harness.Named("shop"))
		web.WaitReady()
		controller.KillAfter(harness.Deletes())
		web.Delete()
		controller.WaitExit()

		stranger := e.AddForeignLB("shop")
		controller.Restart()
		web.WaitGone()
		e.WantUntouched(stranger)
		e.WantTotals(1, 1)
		e.Equal("bindings", len(e.Bindings()), 0)
	})
}
