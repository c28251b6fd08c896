package firewall

import (
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"k8s.io/apimachinery/pkg/types"
)

// bindings are the cluster's bindings, with the released ones found by their Service's UID.
type bindings struct {
	*ownership.Index
	released map[types.UID][]*v1alpha1.LoadBalancerBinding
}

func indexBindings(index *ownership.Index) bindings {
	released := map[types.UID][]*v1alpha1.LoadBalancerBinding{}
	for _, b := range index.All() {
		if b.Spec.Released != "" {
			released[b.Spec.Service.UID] = append(released[b.Spec.Service.UID], b)
		}
	}
	return bindings{Index: index, released: released}
}

// otherLB is an external network load balancer that forwards for a Service, and is not the one that the Service is
// bound to. It is shared, or the Service had it before. The Service's own settings do not apply to it.
type otherLB struct {
	id model.LBID
	// live is nil if the load balancer is not in the latest list.
	live  *model.LoadBalancer
	lists model.Firewall
	// ports are those on which it may forward for the Service.
	ports []desired.Port
	// joined is set for the SharedLoadBalancer that the Service names.
	joined bool
	// doubtful is set if it is not known whether, or for which clients, it forwards to this cluster.
	doubtful bool
}

// otherLBs returns the shared and previous load balancers that still forward for a Service.
func (in input) otherLBs(svc *claim.Owner) []otherLB {
	var others []otherLB
	for _, b := range in.bindings.Sharing(svc.Key) {
		holder := ownership.HolderIn(b, svc.Key)
		other, forwards := in.heldBy(b)
		if holder == nil || !forwards {
			continue
		}
		other.joined = b.Spec.Released == "" && b.Name == claim.SharedKey(svc.Settings.Identity.Shared).BindingName()
		for _, held := range holder.Ports {
			other.ports = append(other.ports, desired.Port(held))
		}
		others = append(others, other)
	}
	for _, b := range in.bindings.released[svc.UID] {
		other, forwards := in.heldBy(b)
		if forwards {
			other.ports = desired.PortsOf(svc)
			others = append(others, other)
		}
	}
	own := in.bindings.Get(svc.BindingName())
	if !svc.Has(own) || own.Spec.DisplacedID == "" {
		return others
	}
	displaced, forwards := in.displacedIn(own)
	if forwards {
		displaced.ports = desired.PortsOf(svc)
		others = append(others, displaced)
	}
	return others
}

// displacedIn is heldBy for the previous load balancer that a binding holds beside its own.
func (in input) displacedIn(b *v1alpha1.LoadBalancerBinding) (other otherLB, forwards bool) {
	published := ownership.StillPublished(b)
	if published != nil {
		return in.heldBy(published)
	}
	// This one is about to get a binding of its own. Its ports stay as they are meanwhile.
	id := model.LBID(b.Spec.DisplacedID)
	live := in.lb(id)
	return otherLB{id: id, live: live, lists: desired.Lists{}.InForce(live), doubtful: true}, true
}

// heldBy describes a binding's load balancer, and reports whether it may forward to the Nodes through the firewall.
func (in input) heldBy(b *v1alpha1.LoadBalancerBinding) (other otherLB, forwards bool) {
	id, spec := model.LBID(b.Spec.LoadBalancerID), in.specOf(b)
	isAnotherKind := kindIsKnown(spec) && !desired.UsesWorkerFirewall(spec)
	if id == "" || in.gone(id) || isAnotherKind {
		return otherLB{}, false
	}
	live := in.lb(id)
	other = otherLB{id: id, live: live, lists: desired.ListsIn(b).InForce(live), doubtful: !kindIsKnown(spec)}
	if b.Spec.Released == "" {
		return other, true
	}
	if live == nil || live.Unknown.Has(model.DropletsField) {
		other.doubtful = true
		return other, !b.Spec.Taken
	}
	return other, slices.ContainsFunc(live.Backends.Droplets, in.isOurs)
}

// joinsKnownLB reports whether a Service names a SharedLoadBalancer that has a load balancer of a known kind.
func (in input) joinsKnownLB(svc *claim.Owner) bool {
	name := svc.Settings.Identity.Shared
	if name == "" {
		return false
	}
	b := in.bindings.Get(claim.SharedKey(name).BindingName())
	return b != nil && b.Phase() == v1alpha1.Bound && kindIsKnown(in.specOf(b))
}

// addOther opens the Service's ports that a load balancer has rules for, and that load balancer's health check.
func (in input) addOther(n *needs, svc *claim.Owner, other otherLB, surelyManaged bool) {
	live := other.live
	n.lbs = append(n.lbs, other.id)
	if other.joined {
		n.present = other.id
	}
	from, exact := clients(other.lists)
	n.denyTooLong = n.denyTooLong || !exact

	sure := surelyManaged && !other.doubtful
	showsRules := live != nil && !live.Unknown.Has(model.RulesField)
	if !showsRules {
		// A member that is refused holds its ports without a rule. Only its address shows that it is served.
		isServedMember := other.joined && live != nil && svc.HasAddress()
		sure = sure && isServedMember
	}
	hasPort := false
	for _, p := range svc.Spec.Ports {
		wanted := model.Rule{EntryProtocol: desired.Transport(p), EntryPort: int(p.Port)}
		if !slices.Contains(other.ports, desired.PortOf(wanted)) {
			continue
		}
		if showsRules && !forwardsPort(live, wanted) {
			continue
		}
		hasPort = true
		n.add(wanted.EntryProtocol, wanted.EntryPort, from, sure)
	}
	if !hasPort {
		return
	}

	checker := model.Peers{LBs: []model.LBID{other.id}}
	if live != nil && !live.Unknown.Has(model.HealthCheckField) {
		n.add(model.TCP, live.HealthCheck.Port, checker, sure)
		return
	}
	for _, number := range desired.HealthCheckPorts(svc) {
		n.add(model.TCP, number, checker, sure)
	}
	in.keepForUnseen(n, svc, other.id, model.Peers{})
}

// forwardsPort reports whether a load balancer listens on the port of a rule.
func forwardsPort(lb *model.LoadBalancer, wanted model.Rule) bool {
	return slices.ContainsFunc(lb.Rules, func(r model.Rule) bool {
		return r.EntryProtocol == wanted.EntryProtocol && (r.EntryPort == wanted.EntryPort || r.ForwardsEveryPort())
	})
}
