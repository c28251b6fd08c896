package chaos

import (
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

const poison = "example.com/poison"

// nextWithBugs is the engine with a bug that an annotation sets off.
func nextWithBugs(in engine.Input) engine.Decision {
	owner := in.Snapshot.Claim.Owner
	if owner != nil && owner.Service.Annotations[poison] != "" {
		panic("a bug")
	}
	return engine.Next(in)
}

func TestAServiceThatPanicsTheEngineStopsNoOther(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.stop()
		time.Sleep(time.Second)
		c.next = nextWithBugs
		c.start()
		lb := c.serve("web")
		c.serve("other")

		c.edit("web", set(poison, "panic"))
		c.await(time.Second, c.warned("web", report.InternalError, "a bug"))
		joined := c.addNode()
		c.await(10*time.Second, c.hasBackend("other", joined.ID))
		c.edit("web", unset(poison))
		c.await(10*time.Second, c.hasBackend("web", joined.ID))

		// A deletion waits, with its finalizer, until the engine can decide on it.
		mark := c.cloud.Mark()
		c.edit("web", set(poison, "panic"))
		c.remove("web")
		time.Sleep(5 * resync)
		c.must(c.hasFinalizer("web")())
		c.wantNoWriteTo(lb.ID, mark)
		c.wantEvents(report.InternalError, 2)
		c.edit("web", unset(poison))
		c.settle()
		c.wantTotals(2, 1)
	})
}
