package chaos

import (
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// In these tests, somebody else removes Mooring's finalizer.

// stripFinalizerFor acts as an operator that watches a Service, and returns how often it removed the finalizer.
func (c *site) stripFinalizerFor(service string, d time.Duration) (rounds int) {
	for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(50 * time.Millisecond) {
		if len(c.service(service).Finalizers) > 0 {
			c.edit(service, withoutFinalizers)
			rounds++
		}
	}
	return rounds
}

func (c *site) hasFinalizer(service string) func() error {
	return func() error {
		return expect(len(c.service(service).Finalizers) == 1, "%s lacks the finalizer", service)
	}
}

func TestAFightOverTheFinalizerBacksOffAndWarns(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		c.wantAtMost(8, c.stripFinalizerFor("web", resync), "rounds in the first period")
		c.must(c.says("web", report.Contested, "finalizer")())
		c.wantEvents(report.Contested, 1)

		joined := c.addNode()
		c.wantAtMost(3, c.stripFinalizerFor("web", 3*resync), "rounds in three more periods")
		c.must(c.hasBackend("web", joined.ID)())

		c.await(withinResync, c.says("web", report.Synced))
		c.edit("web", withoutFinalizers)
		c.await(time.Second, c.hasFinalizer("web"))
		c.remove("web")
		c.settle()
		c.wantTotals(1, 1)
	})
}

// A deployment tool may replace a Service just after it has created it.
func TestLosingTheFirstFinalizerIsNoFight(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.create("web")
		c.await(time.Second, c.hasFinalizer("web"))
		c.edit("web", withoutFinalizers)
		c.await(500*time.Millisecond, c.hasFinalizer("web"))
		c.settle()
		c.wantEvents(report.Contested, 0)
	})
}

func TestAServiceThatVanishesGetsAWarningOnItsBinding(t *testing.T) {
	inBothModes(t, func(c *site) {
		lb := c.serve("web")
		c.serve("kept", retained())
		c.serve("deleted")
		c.remove("kept")
		c.remove("deleted")
		c.edit("web", withoutFinalizers)
		c.remove("web")
		c.settle()
		c.current.Load().kill()
		c.settle()

		b := c.binding("web")
		c.must(c.warned(b.Name, report.Orphaned, "Service shop/web", lb.ID, "delete-orphan "+b.Name)())
		about := c.eventsOn(b.Name)[0].InvolvedObject
		c.must(expect(about.Kind == "LoadBalancerBinding" && about.UID == b.UID, "the event is about %v", about))
		c.wantEvents(report.Orphaned, 1)
		c.must(expect(c.serve("web").ID == lb.ID, "the next Service of that name has not got the load balancer"))
		c.wantTotals(3, 1)
	})
}
