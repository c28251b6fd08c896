package traffic_test

import (
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/traffic"
)

func TestMemberWhileOthersJoinBreakAndLeave(t *testing.T) {
	traffic.Run(t, func(r *traffic.Rig) {
		nodes := r.AddNodes(2)
		app := r.NewApp(traffic.Server{})
		objects := []*harness.Shared{
			app.ExposeShared("regional", "REGIONAL"),
			app.ExposeShared("network", "REGIONAL_NETWORK"),
		}
		app.StartPod(nodes[0])
		for _, lb := range app.LBs {
			lb.WaitHealthy(nodes...)
		}
		meter := r.StartMeter(app.LBs[0].HTTP(), app.LBs[1].HTTP())

		for i, shared := range objects {
			steady := app.LBs[i].Service
			other := r.CreateService(shared.Name+"-other", harness.Joining(shared.Name, 81))
			shared.WaitServing(steady, other)

			// The rival asks for the steady member's port, and for a free one. It gets the free one
			// only on a REGIONAL load balancer, where publishing the IP takes no traffic from the steady member.
			rival := r.CreateService(
				shared.Name+"-rival",
				harness.Annotate("shared", shared.Name),
				harness.Ports(harness.TCP(80), harness.TCP(82)),
			)
			rival.WaitEvent("SharingRefused", "80/tcp")
			rules := map[string]int{"regional": 3, "network": 2}[shared.Name]
			meter.Expect("the rules with the rival", func(lb *traffic.LB) bool {
				return lb.Service != steady || len(r.LB(lb.ID).ForwardingRules) == rules
			})
			other.Update(policy(local))
			other.WaitCondition(harness.Synced, false, "Local")
			meter.Send(2 * traffic.Rate)

			other.Delete()
			rival.Delete().WaitGone()
			other.WaitGone()
			shared.WaitServing(steady)
			steady.WantNoWarnings()
		}
		meter.WantNoFailures()
		r.WantTotals(2, 0)
	})
}
