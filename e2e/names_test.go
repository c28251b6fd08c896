package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestRenameInPlace(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		web := e.CreateService("web", harness.Named("old"))
		lb := web.WaitReady()

		web.Update(harness.Named(" New.name "))
		e.Equal("IP", e.WaitLBName(lb.ID, "New.name").IP, lb.IP)
		web.WaitEvent("LoadBalancerRenamed", "old", "New.name")
		web.WaitCondition(harness.Ready, true, "New.name")

		web.Update(harness.Unannotate("name"))
		e.WaitLBName(lb.ID, web.DefaultName())
		e.WantTotals(1, 0)
		web.WantNoWarnings()
	})
}

func TestInvalidNameCreatesNothing(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		web := e.CreateService("web", harness.Named("my_lb"))
		web.WaitEvent("InvalidConfiguration", harness.Prefix+"name", "my_lb")
		web.WaitCondition(harness.Synced, false)
		e.WantNoWrites(e.Cloud.Log())

		web.Update(harness.Named("my-lb"))
		e.Equal("name", web.WaitReady().Name, "my-lb")
	})
}

func TestNameCollision(t *testing.T) {
	t.Parallel()
	for name, message := range map[string]string{"long wording": dosim.MsgNameTaken, "terse wording": dosim.MsgNameNotUnique} {
		wording := harness.WithCloud(dosim.Config{
			Quirks: dosim.Quirks{TerseDuplicateName: message == dosim.MsgNameNotUnique},
		})

		t.Run("on create/"+name, func(t *testing.T) {
			harness.Scenario(t, func(t *testing.T, e *harness.Env) {
				foreign := e.AddForeignLB("prod-db")
				e.Start()
				web := e.CreateService("web", harness.Named("prod-db"))

				e.Equal("event type", web.WaitEvent("LoadBalancerNameConflict", "prod-db", message, foreign.ID).Type, "Warning")
				web.WaitCondition(harness.Ready, false)
				e.Settled()
				e.WantUntouched(foreign)
				e.Equal("requests to create", len(e.CloudWrites()), 1)
				e.Equal("addresses", web.Addresses(), []string{})

				e.Cloud.DeleteLB(foreign.ID)
				e.Equal("name", web.WaitReady().Name, "prod-db")
				e.WantTotals(1, 0)
			}, wording)
		})

		t.Run("on rename/"+name, func(t *testing.T) {
			harness.Scenario(t, func(t *testing.T, e *harness.Env) {
				foreign := e.AddForeignLB("prod-db")
				e.Start()
				web := e.CreateService("web", harness.Named("shop"))
				lb := web.WaitReady()

				web.Update(harness.Named("prod-db"))
				web.WaitEvent("LoadBalancerNameConflict", "prod-db", message, foreign.ID)
				web.WaitCondition(harness.Synced, false)
				e.Equal("name", e.WaitBackends(lb.ID, append(e.Nodes, e.AddNode("late"))...).Name, "shop")
				e.Settled()
				e.WantUntouched(foreign)
				e.Equal("refused requests", len(e.CloudWrites().WithStatus(422)), 1)
				e.Equal("addresses", web.Addresses(), []string{lb.IP})
				web.WaitCondition(harness.Ready, true)

				e.Cloud.DeleteLB(foreign.ID)
				e.WaitLBName(lb.ID, "prod-db")
				web.WaitCondition(harness.Synced, true)
				e.WantTotals(1, 0)
			}, wording)
		})
	}
}

func TestServicesRacingForOneName(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		// They are alike in all that an intent records, and all exist when the controller starts.
		var services []*harness.Service
		for i := range 4 {
			services = append(services, e.CreateService(fmt.Sprint("web-", i), harness.Named("shared")))
		}
		e.Start()

		for round := 1; round <= 2; round++ {
			var i int
			e.Wait("a winner", func() bool {
				i = slices.IndexFunc(services, func(s *harness.Service) bool { return len(s.Addresses()) > 0 })
				return i >= 0
			})
			winner := services[i]
			services = slices.Delete(services, i, i+1)
			lb := winner.WaitReady()
			for _, loser := range services {
				loser.WaitEvent("LoadBalancerNameConflict", "shared", lb.ID, winner.Name)
			}
			e.Settled()
			for _, loser := range services {
				e.Equal("addresses of "+loser.Name, loser.Addresses(), []string{})
			}
			e.WantTotals(round, round-1)
			winner.Delete().WaitGone()
		}
	}, harness.WithCloud(dosim.Config{Latency: 100 * time.Millisecond}))
}

func TestConflictDoesNotRevealAnotherNamespace(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		lb := e.CreateService("payroll", harness.InNamespace("finance"), harness.Named("shared")).WaitReady()
		web := e.CreateService("web", harness.Named("shared"))

		event := web.WaitEvent("LoadBalancerNameConflict", lb.ID)
		for _, secret := range []string{"payroll", "finance"} {
			if strings.Contains(event.Message, secret) {
				t.Errorf("the event names %q: %s", secret, event.Message)
			}
		}
		web.Delete().WaitGone()
		e.WantTotals(1, 0)
	})
}

func TestDeletingAServiceThatNeverSyncedSparesItsNamesake(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		foreign := e.AddForeignLB("web")
		e.Start()
		web := e.CreateService(
			"web",
			harness.Named("web"),
			harness.Annotate("type", "REGIONAL"),
			harness.Annotate("protocol", "bogus"),
		)
		web.WaitEvent("InvalidConfiguration", harness.Prefix+"protocol", "bogus")

		web.Delete().WaitGone()
		e.WantNoWrites(e.Cloud.Log())
		e.WantUntouched(foreign)
		e.Equal("bindings", len(e.Bindings()), 0)
	})
}
