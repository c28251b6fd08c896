package hops

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/prose"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func (f Facts) nodes() Hop {
	hop := Hop{Name: Nodes, State: OK}
	// A reply may leave out an empty list of Droplets, so only the lack of a load balancer stops the check.
	if f.LB == nil {
		return hop.unchecked(f.unread(model.DropletsField))
	}
	droplets := len(f.LB.Backends.Droplets)
	if droplets == 0 && f.LB.Unknown.Has(model.DropletsField) {
		return hop.unchecked(f.unread(model.DropletsField))
	}
	if droplets == 0 {
		hop.Detail = "none"
		return hop.broken(NoBackends,
			"The load balancer has no backends. If they were removed in the control panel, the controller puts them back "+
				"within LB_RESYNC_PERIOD. Otherwise check that some Node matches node-selector, and lacks the label %s.",
			corev1.LabelNodeExcludeBalancers)
	}

	ours := f.backendNodes(func(Node) bool { return true })
	down := f.backendNodes(func(n Node) bool { return !n.Ready || n.Droplet.Off })
	hop.Detail = fmt.Sprintf("%d of %d ready", len(ours)-len(down), droplets)
	if len(down) > 0 {
		hop.Detail += "; not ready: " + prose.Some(down)
	}
	if len(ours) < droplets {
		hop.Detail += fmt.Sprintf("; %d not in this cluster", droplets-len(ours))
	}
	agentless := f.agentless()
	if len(agentless) > 0 {
		hop.Detail += "; the node agent is not running on " + prose.Some(agentless)
	}

	// A Node whose kubelet is silent can still forward, which a passed health check shows.
	somePasses := countHealth(f.Backends(), Healthy) > 0
	switch {
	case len(ours) == 0:
		return hop.broken(NoBackends,
			"None of the load balancer's Droplets is a Node here, so another cluster may have taken it. "+
				"Find out which cluster should have it. To take it back, use kubectl mooring adopt.")
	case len(down) == len(ours) && !somePasses:
		return hop.broken(NoReadyNode,
			"Every backend is powered off or not Ready. Start with: kubectl describe node %s", down[0])
	}
	return hop
}

// backendNodes names, in order, the Nodes behind the load balancer that pass a test.
func (f Facts) backendNodes(keep func(Node) bool) []string {
	var names []string
	for name, node := range f.Nodes {
		if slices.Contains(f.LB.Backends.Droplets, node.Droplet.ID) && keep(node) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// agentless names the backends that may lack their local route. Only a network load balancer needs one.
func (f Facts) agentless() []string {
	if f.LB.Type != model.RegionalNetwork {
		return nil
	}
	return f.backendNodes(func(n Node) bool { return n.LacksAgent })
}
