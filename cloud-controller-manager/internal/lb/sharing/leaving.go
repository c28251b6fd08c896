package sharing

import (
	"cmp"
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// This file is about a Service that holds ports on a SharedLoadBalancer which it no longer names. It may be leaving, or
// its annotation may be empty or mistyped. Either way it must not become more reachable, nor lose its ports too soon.

// KeepsPorts reports whether such a Service keeps the ports that a SharedLoadBalancer's binding records for it.
func KeepsPorts(s *snapshot.Snapshot, b *v1alpha1.LoadBalancerBinding, service *claim.Owner) bool {
	// Ports are held by name. A Service without an address is a new one of that name, or has nothing to lose.
	if !service.IsManaged() || !service.HasAddress() || ownership.HolderIn(b, service.Key) == nil {
		return false
	}
	hasSwitched := ownership.HolderIn(b, service.Key).SwitchedAt != nil && !service.SendsClientsTo(b.Status.IP)
	if !hasSwitched {
		return ForwardsFor(s, b, service.Key)
	}
	return s.Now.Before(OverlapEnd(s, b, service))
}

// OverlapEnd is when a Service that has switched to its next load balancer gives up its ports on a shared one.
// It is zero if the Service has not switched.
func OverlapEnd(s *snapshot.Snapshot, b *v1alpha1.LoadBalancerBinding, service *claim.Owner) time.Time {
	holder := ownership.HolderIn(b, service.Key)
	if holder == nil || holder.SwitchedAt == nil {
		return time.Time{}
	}
	if ownership.NetworkOf(b).IsMoreOpenThan(ownership.NetworkOf(PresentBinding(s, service))) {
		return holder.SwitchedAt.Time // a Service that has become internal must not stay public
	}
	overlap, _ := service.Settings.Overlap()
	return holder.SwitchedAt.Add(overlap)
}

// Leaving returns the bindings of the shared load balancers that a Service no longer names, that still forward its ports,
// and that it has yet to switch away from.
func Leaving(s *snapshot.Snapshot, service *claim.Owner) []*v1alpha1.LoadBalancerBinding {
	var leaving []*v1alpha1.LoadBalancerBinding
	for _, b := range StillForwarding(s, service.Key) {
		b = cmp.Or(s.Bindings.Get(b.Name), b)
		holder := ownership.HolderIn(b, service.Key)
		isNamed := claim.KeyIn(b).Name == service.JoinsShared()
		hasYetToSwitch := holder != nil && holder.SwitchedAt == nil
		if !isNamed && hasYetToSwitch && KeepsPorts(s, b, service) {
			leaving = append(leaving, b)
		}
	}
	return leaving
}

// PresentBinding returns the binding of the load balancer that a Service has: its own, or that of the
// SharedLoadBalancer which it names and which forwards its ports. It is nil if the Service has none.
func PresentBinding(s *snapshot.Snapshot, service *claim.Owner) *v1alpha1.LoadBalancerBinding {
	own := s.Bindings.Get(service.BindingName())
	if service.IsBoundBy(own) {
		return own
	}
	shared := s.Bindings.Get(claim.SharedKey(service.JoinsShared()).BindingName())
	if shared != nil && shared.Spec.Released == "" && ForwardsFor(s, shared, service.Key) {
		return shared
	}
	return nil
}

// ForwardsFor reports whether the load balancer of a SharedLoadBalancer's binding may forward a port for a Service.
func ForwardsFor(s *snapshot.Snapshot, b *v1alpha1.LoadBalancerBinding, service claim.Key) bool {
	holder, id := ownership.HolderIn(b, service), model.LBID(b.Spec.LoadBalancerID)
	if holder == nil || id == "" {
		return false
	}
	lb := s.Held(b)
	if lb == nil {
		return !s.LBs.Absent(id)
	}
	hasRule := lb.Unknown.Has(model.RulesField) || len(desired.RulesOn(lb.Rules, PortsOf(*holder))) > 0
	return s.Forwards(lb) && hasRule
}

// StillForwarding returns the bindings of the shared load balancers that may forward a port for a Service.
func StillForwarding(s *snapshot.Snapshot, service claim.Key) []*v1alpha1.LoadBalancerBinding {
	return slices.DeleteFunc(slices.Clone(s.Bindings.Sharing(service)), func(b *v1alpha1.LoadBalancerBinding) bool {
		return !ForwardsFor(s, b, service)
	})
}

// ToInheritFrom returns the binding of the SharedLoadBalancer whose network and lists a Service must start its own load
// balancer with. It is nil if there is nothing to inherit, and while the Service's own binding has them.
func ToInheritFrom(s *snapshot.Snapshot, service *claim.Owner) *v1alpha1.LoadBalancerBinding {
	if !service.IsManaged() || len(s.Bindings.Sharing(service.Key)) == 0 || PresentBinding(s, service) != nil {
		return nil
	}
	var from *v1alpha1.LoadBalancerBinding
	for _, b := range s.Bindings.Sharing(service.Key) {
		hasLeft := claim.KeyIn(b).Name != service.JoinsShared()
		// A released binding never forgets its holders, so there the name may be that of an earlier Service.
		wasMember := b.Spec.Released == "" || service.HasAddress()
		hasAccessToPassOn := KeepsClientsOut(b) && b.Spec.Class == s.Class
		isFirstByName := from == nil || b.Name < from.Name
		if hasLeft && wasMember && hasAccessToPassOn && isFirstByName {
			from = s.Bindings.Get(b.Name)
		}
	}
	own := s.Bindings.Get(service.BindingName())
	if from == nil || !service.Has(own) {
		return from
	}
	hasHadOwnLB := own.Spec.LostID != "" || len(own.Spec.Intents) > 0
	if hasHadOwnLB || hasSameAccess(own, from) {
		return nil
	}
	return from
}

// KeepsClientsOut reports whether a binding records an internal network, an allow-list or a deny list.
func KeepsClientsOut(b *v1alpha1.LoadBalancerBinding) bool {
	return b.Status.Network == string(model.Internal) || len(b.Status.Allow.Sources)+len(b.Status.Deny.Sources) > 0
}

func hasSameAccess(a, b *v1alpha1.LoadBalancerBinding) bool {
	return a.Status.Network == b.Status.Network &&
		slices.Equal(a.Status.Allow.Sources, b.Status.Allow.Sources) &&
		slices.Equal(a.Status.Deny.Sources, b.Status.Deny.Sources)
}
