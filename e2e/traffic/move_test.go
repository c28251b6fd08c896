package traffic_test

import (
	"slices"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/traffic"
)

func overlap(duration string) harness.ServiceOption {
	return harness.Annotate("replacement-overlap", duration)
}

func TestReplacement(t *testing.T) {
	for name, change := range map[string]struct{ from, to harness.ServiceOption }{
		"to-regional": {network(), regional()},
		"to-network":  {regional(), network()},
	} {
		t.Run(name, func(t *testing.T) {
			traffic.Run(t, func(r *traffic.Rig) {
				nodes, app := r.AddNodes(2), r.NewApp(traffic.Server{})
				old := app.Expose("web", change.from)
				app.StartPod(nodes[0])
				old.WaitHealthy(nodes...)

				meter := moveAway(r, old, nodes, change.to)
				r.Wait("the old load balancer to be deleted", func() bool { return len(r.Cloud.LBs()) == 1 })
				meter.WantNoFailures()
				r.WantTotals(2, 1)
			})
		})
	}
}

func TestMemberLeavesForItsOwnLB(t *testing.T) {
	for _, lbType := range []string{"REGIONAL", "REGIONAL_NETWORK"} {
		t.Run(lbType, func(t *testing.T) {
			traffic.Run(t, func(r *traffic.Rig) {
				nodes, app := r.AddNodes(2), r.NewApp(traffic.Server{})
				shared := app.ExposeShared("edge", lbType)
				old := app.LBs[0]
				app.StartPod(nodes[0])
				old.WaitHealthy(nodes...)
				other := r.CreateService("other", harness.Joining("edge", 81))
				shared.WaitServing(old.Service, other)

				meter := moveAway(r, old, nodes, harness.Unannotate("shared"), harness.Annotate("type", lbType))
				shared.WaitServing(other)
				meter.WantNoFailures()
				r.WantTotals(2, 0)
			})
		})
	}
}

// moveAway makes an edit that gives a Service another load balancer. A client that stays with the old address must lose
// no request during the overlap, which is then ended. It returns the meter of a client that follows the status.
func moveAway(r *traffic.Rig, old *traffic.LB, nodes []*traffic.Node, edit ...harness.ServiceOption) *traffic.Meter {
	follower := old.Follow()
	following, staying := r.StartMeter(follower.HTTP()), r.StartMeter(old.HTTP())

	old.Service.Update(append(edit, overlap("1h"))...)
	var next *traffic.LB
	r.Wait("the switch", func() bool {
		next, _ = follower.Current()
		return next != nil && next != old
	})
	next.WaitHealthy(nodes...)
	// A write to the old load balancer at the switch would take this long to show.
	staying.Send(int(r.WriteDelay.Seconds()+2) * traffic.Rate)
	staying.WantNoFailures()

	old.Service.Update(overlap("0s"))
	r.Wait("the old address to leave the status", func() bool {
		return !slices.Contains(old.Service.Addresses(), old.IP)
	})
	return following
}
