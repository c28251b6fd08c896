package traffic_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/traffic"
)

func TestMain(m *testing.M) { harness.Main(m) }

const (
	cluster = corev1.ServiceExternalTrafficPolicyCluster
	local   = corev1.ServiceExternalTrafficPolicyLocal

	autoscalerTaint = "ToBeDeletedByClusterAutoscaler"
)

func policy(p corev1.ServiceExternalTrafficPolicy) harness.ServiceOption {
	return func(s *corev1.Service) { s.Spec.ExternalTrafficPolicy = p }
}

func regional() harness.ServiceOption { return harness.Annotate("type", "REGIONAL") }
func network() harness.ServiceOption  { return harness.Annotate("type", "REGIONAL_NETWORK") }

// inBothModes runs a case with backends by ID, and by tag.
func inBothModes(t *testing.T, body func(*testing.T, *traffic.Rig)) {
	for _, mode := range []string{"ids", "tag"} {
		t.Run(mode, func(t *testing.T) {
			traffic.Run(t, func(r *traffic.Rig) { body(t, r) }, harness.Setting("LB_BACKEND_MODE", mode))
		})
	}
}

// site is one App behind a load balancer of each type, with a meter on both.
type site struct {
	*traffic.App
	*traffic.Meter

	policy corev1.ServiceExternalTrafficPolicy
	pods   map[*traffic.Node]*traffic.Pod
}

// newSite starts a Pod on each of the first few Nodes, and returns once requests are being counted.
func newSite(
	r *traffic.Rig,
	p corev1.ServiceExternalTrafficPolicy,
	nodes []*traffic.Node,
	pods int,
	options ...harness.ServiceOption,
) *site {
	s := &site{App: r.NewApp(traffic.Server{}), policy: p, pods: map[*traffic.Node]*traffic.Pod{}}
	s.Expose("regional", append(options, policy(p), regional())...)
	s.Expose("network", append(options, policy(p), network())...)
	for _, node := range nodes[:pods] {
		s.startPod(node)
	}
	if p == local {
		nodes = nodes[:pods]
	}
	for _, lb := range s.LBs {
		lb.WaitHealthy(nodes...)
	}
	s.startMeter(r)
	return s
}

func (s *site) startMeter(r *traffic.Rig) { s.Meter = r.StartMeter(s.LBs[0].HTTP(), s.LBs[1].HTTP()) }

func (s *site) startPod(node *traffic.Node) { s.pods[node] = s.StartPod(node) }

// drain ends the Node's Pod, whose preStop hook lasts for as long as requests can reach it.
func (s *site) drain(node *traffic.Node) {
	s.pods[node].Terminate()
	if s.policy == local {
		s.expectUnused(node)
	}
	s.Flush()
	s.pods[node].Stop()
}

// destroy powers a Node off, and removes it once the load balancers have noticed.
func (s *site) destroy(node *traffic.Node) {
	s.Flush()
	node.PowerOff()
	s.expectUnused(node)
	node.Remove()
}

func (s *site) expectBackend(node *traffic.Node) {
	s.Expect(node.Name+" to be a backend", func(lb *traffic.LB) bool { return lb.Has(node) })
}

func (s *site) expectDropped(node *traffic.Node) {
	s.Expect(node.Name+" to leave the backends", func(lb *traffic.LB) bool { return !lb.Has(node) })
}

func (s *site) expectUsed(node *traffic.Node) {
	s.Expect(node.Name+" to get requests", func(lb *traffic.LB) bool { return lb.SendsTo(node) })
}

func (s *site) expectUnused(node *traffic.Node) {
	s.Expect(node.Name+" to get no requests", func(lb *traffic.LB) bool { return !lb.SendsTo(node) })
}

// catchUp returns once the controller has acted on every earlier change of
// Nodes. It shows that by taking a spare Node, which has no Pod, out of the backends.
func (s *site) catchUp(spare *traffic.Node) {
	spare.Update(func(n *corev1.Node) { n.Labels = map[string]string{corev1.LabelNodeExcludeBalancers: "true"} })
	s.expectDropped(spare)
	s.Send(2 * traffic.Rate)
}

func taint(key string) func(*traffic.Node) {
	return func(node *traffic.Node) {
		node.Update(func(n *corev1.Node) {
			n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{Key: key, Effect: corev1.TaintEffectNoSchedule})
		})
	}
}

// beginDeletion deletes a Node that a finalizer keeps until it is drained.
func beginDeletion(node *traffic.Node) {
	node.Update(func(n *corev1.Node) { n.Finalizers = []string{"example.com/drain"} })
	node.Delete()
}
