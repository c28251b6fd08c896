package assess

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// This file is about a Service that holds ports on a SharedLoadBalancer which it no longer names. It may be leaving, or
// its annotation may be empty or mistyped. Either way it must not become more reachable, nor lose its ports too soon.

// keepsPorts reports whether such a Service keeps the ports that a SharedLoadBalancer's binding records for it.
func (w World) keepsPorts(b *v1alpha1.LoadBalancerBinding, applicant Applicant) bool {
	svc := applicant.Service
	// Ports are held by name. A Service without an address is a new one of that name, or has nothing to lose.
	hasAddress := len(svc.Status.LoadBalancer.Ingress) > 0
	if !applicant.Wants || !hasAddress || ownership.HolderIn(b, keyOf(svc)) == nil {
		return false
	}
	next := w.PresentBinding(svc, applicant.Settings)
	return next == nil || next.Status.IP == ""
}

// PresentBinding returns the binding of the load balancer that a Service has: its own, or that of the
// SharedLoadBalancer which it names and which forwards its ports. It is nil if the Service has none.
func (w World) PresentBinding(svc *corev1.Service, settings annotation.Settings) *v1alpha1.LoadBalancerBinding {
	own := w.Bindings.Get(v1alpha1.BindingName(svc.Namespace, svc.Name))
	if ownership.IsBound(own, svc) {
		return own
	}
	shared := w.Bindings.Get(v1alpha1.BindingName(v1alpha1.SharedNamespace, settings.Identity.Shared))
	if shared != nil && shared.Spec.Released == "" && w.ForwardsFor(shared, svc) {
		return shared
	}
	return nil
}

// ForwardsFor reports whether the load balancer of a SharedLoadBalancer's binding may forward a port for a Service.
func (w World) ForwardsFor(b *v1alpha1.LoadBalancerBinding, svc *corev1.Service) bool {
	holder, id := ownership.HolderIn(b, keyOf(svc)), model.LBID(b.Spec.LoadBalancerID)
	if holder == nil || id == "" {
		return false
	}
	lb := w.Held(b)
	if lb == nil {
		return !w.LBs.Absent(id) && (b.Spec.Released == "" || w.LBs.ListedAt.IsZero())
	}
	return w.Forwards(lb) && (lb.Unknown.Has(model.RulesField) || len(lbspec.RulesOn(lb.Rules, portsOf(holder))) > 0)
}

func portsOf(holder *v1alpha1.PortHolder) []lbspec.Port {
	ports := make([]lbspec.Port, len(holder.Ports))
	for i, port := range holder.Ports {
		ports[i] = lbspec.Port(port)
	}
	return ports
}

// ToInheritFrom returns the binding of the SharedLoadBalancer whose network and lists a Service must start its own load
// balancer with. It is nil if there is nothing to inherit, and once the Service's own binding has them.
func (w World) ToInheritFrom(svc *corev1.Service, settings annotation.Settings) *v1alpha1.LoadBalancerBinding {
	own := w.Bindings.Get(v1alpha1.BindingName(svc.Namespace, svc.Name))
	if settings.Identity.Shared != "" || settings.Identity.Disown || ownership.IsCurrent(own, svc) {
		return nil
	}
	shared := w.Bindings.Sharing(svc)
	i := slices.IndexFunc(shared, func(b *v1alpha1.LoadBalancerBinding) bool {
		keepsClientsOut := b.Status.Network == string(model.Internal) ||
			len(b.Status.Allow.Sources) > 0 || len(b.Status.Deny.Sources) > 0
		// A released binding never forgets its holders, so there the name may be that of an earlier Service.
		wasMember := b.Spec.Released == "" || len(svc.Status.LoadBalancer.Ingress) > 0
		return keepsClientsOut && wasMember && b.Spec.Class == w.Class
	})
	if i < 0 {
		return nil
	}
	return w.Bindings.Get(shared[i].Name)
}
