package traffic_test

import (
	"slices"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/traffic"
)

// kube-proxy and the controller hear of this change together, so a few requests
// can be lost before the write. A stall of the machine only ever adds to those,
// while a debounce would spoil every attempt, so the best attempt counts.
// Writes arrive at once here, so that only the controller's own delay is measured.
func TestClusterBecomesLocal(t *testing.T) {
	const attempts, limit = 5, traffic.Rate / 5
	inBothModes(t, func(t *testing.T, r *traffic.Rig) {
		r.WriteDelay = 0
		nodes := r.AddNodes(3)
		s := newSite(r, cluster, nodes, 1)
		for range attempts {
			counts := becomeLocal(r, s, nodes[0], nodes[1:])
			if t.Failed() || !slices.ContainsFunc(counts, func(c traffic.Count) bool { return c.Failed >= limit }) {
				return
			}
			for _, lb := range s.LBs {
				lb.Service.Update(policy(cluster))
				lb.WaitHealthy(nodes...)
			}
			s.startMeter(r)
		}
		t.Errorf("each of %d attempts lost %d requests or more", attempts, limit)
	})
}

// While the write is on its way, the load balancer sends requests to Nodes that now drop them. No controller can
// save those. The case shows that the rig's delay has an effect, and gives the figure.
func TestControlClusterBecomesLocalWithASlowWrite(t *testing.T) {
	traffic.Run(t, func(r *traffic.Rig) {
		nodes := r.AddNodes(3)
		s := newSite(r, cluster, nodes, 1)
		for _, lb := range s.LBs {
			lb.Service.Update(policy(local))
		}
		s.expectUnused(nodes[1])
		for _, count := range s.Stop() {
			if count.Failed == 0 || count.Failed == count.Sent {
				t.Errorf("some requests should fail, and some succeed: %s", count)
			}
		}
	})
}

// becomeLocal changes the policy, waits for the Nodes without Pods to return as unhealthy backends, and stops the meter.
func becomeLocal(r *traffic.Rig, s *site, withPod *traffic.Node, others []*traffic.Node) []traffic.Count {
	mark := r.Cloud.Mark()
	for _, lb := range s.LBs {
		lb.Service.Update(policy(local))
	}
	for _, lb := range s.LBs {
		port := int(lb.Service.Get().Spec.HealthCheckNodePort)
		r.Wait("the write that changes the health check of "+lb.Service.Name, func() bool {
			for _, request := range r.Cloud.Since(mark).Where(harness.Updates()).For(lb.ID).Effective() {
				write, err := request.LB()
				r.Must(err)
				if write.HealthCheck.Port == port {
					r.Equal("the backends in that write", write.DropletIDs, harness.DropletIDs(withPod.Node))
					return true
				}
			}
			return false
		})
	}
	for _, node := range others {
		s.expectBackend(node)
		s.expectUnused(node)
	}
	return s.Stop()
}
