package ownership

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/idannotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file has what ties a load balancer to an owner: the binding, the settings and the status.

func (f Facts) isCurrent() bool { return f.Owner.Has(f.Binding) }

func (f Facts) isBound() bool { return f.Owner.IsBoundBy(f.Binding) }

func (f Facts) identity() annotation.Identity { return f.Owner.Settings.Identity }

func (f Facts) uidName() string { return desired.UIDName(f.Owner) }

// Keeps reports whether a binding holds a load balancer that is retained or orphaned, and so not the owner's to delete.
func Keeps(b *v1alpha1.LoadBalancerBinding, owner *claim.Owner) bool {
	return b != nil && b.Spec.LoadBalancerID != "" && !owner.Has(b)
}

// heldID is the load balancer that the binding of the owner's name holds, or "".
func (f Facts) heldID() model.LBID {
	if f.Binding == nil {
		return ""
	}
	return model.LBID(f.Binding.Spec.LoadBalancerID)
}

// otherHolder returns another binding that holds a load balancer, or nil.
func (f Facts) otherHolder(id model.LBID) *v1alpha1.LoadBalancerBinding {
	return f.Bindings.Holder(id, f.Owner.BindingName())
}

// requestedID is the ID annotation if it is a request that has yet to be acted on. A grant has it acted on again.
func (f Facts) requestedID() model.LBID {
	id, state := f.identity().ID, idannotation.StateOf(f.Owner, f.Binding)
	isGranted := state == idannotation.Settled && GrantOf(f.Binding, f.Owner, id) != nil
	if f.identity().Shared != "" || state != idannotation.Requested && !isGranted {
		return ""
	}
	return id
}

// named returns the load balancer that has exactly this name, or nil.
func (f Facts) named(name string) *model.LoadBalancer {
	for _, lb := range f.LBs.Named(name) {
		if lb.Name == name && name != "" {
			return lb
		}
	}
	return nil
}

// Candidates returns the load balancers that may already serve the owner, the likeliest first.
func (f Facts) Candidates() []*model.LoadBalancer {
	var lbs []*model.LoadBalancer
	for _, ingress := range f.Owner.Status.LoadBalancer.Ingress {
		lbs = append(lbs, f.LBs.At(ingress.IP)...)
	}
	lbs = append(lbs, f.named(f.uidName()), f.LBs.Get(f.identity().ID), f.named(f.Name))
	return slices.DeleteFunc(lbs, func(lb *model.LoadBalancer) bool { return lb == nil })
}

// serves reports whether a candidate already serves the owner.
// It is false for a bound owner, whose status stands for the load balancer that it has.
func (f Facts) serves(lb *model.LoadBalancer) bool {
	if f.isBound() || f.Elsewhere(lb) != "" {
		return false
	}
	// Binding a load balancer again after it was let go is as strict as adopting it.
	if f.Past.LetGo.Has(lb.ID) && !desired.ExposureOf(f.Owner).Accepts(lb) {
		return false
	}
	hasOurs := f.HasOurDroplet(lb)
	if lb.Name == f.uidName() {
		return hasOurs || f.whyNotIdle(lb) == ""
	}
	// A hostname is proof only if DigitalOcean's controller published it. Once Mooring has reported, it may be its own.
	if report.Judged(f.Owner.Status) {
		return hasOurs && PublishesIP(f.Owner, lb)
	}
	return hasOurs && Publishes(f.Owner, lb)
}

// PublishesIP reports whether an owner's status has a load balancer's IP.
func PublishesIP(owner *claim.Owner, lb *model.LoadBalancer) bool {
	return lb.IP != "" &&
		slices.ContainsFunc(owner.Status.LoadBalancer.Ingress, func(in corev1.LoadBalancerIngress) bool {
			return in.IP == lb.IP
		})
}

// Publishes reports whether an owner's status stands for a load balancer: by its IP, or by the hostname from the owner's
// settings if the load balancer has exactly the owner's ports.
func Publishes(owner *claim.Owner, lb *model.LoadBalancer) bool {
	hostname := owner.Settings.Identity.Hostname
	showsHostname := slices.ContainsFunc(owner.Status.LoadBalancer.Ingress, func(in corev1.LoadBalancerIngress) bool {
		return in.IP == "" && hostname != "" && strings.EqualFold(in.Hostname, hostname)
	})
	return PublishesIP(owner, lb) || showsHostname && forwardsTo(owner, lb)
}

// forwardsTo reports whether a load balancer's rules are an owner's.
// It goes by the ports alone, because a deletion must not depend on readable annotations.
func forwardsTo(owner *claim.Owner, lb *model.LoadBalancer) bool {
	type route struct {
		entry, target int
		udp           bool
	}
	want, have := sets.New[route](), sets.New[route]()
	for _, port := range owner.Spec.Ports {
		r := route{entry: int(port.Port), target: int(port.NodePort), udp: port.Protocol == corev1.ProtocolUDP}
		if lb.Type == model.RegionalNetwork {
			r.target = r.entry
		}
		want.Insert(r)
	}
	for _, rule := range lb.Rules {
		// An HTTP/3 rule stands beside the port's own rule.
		if rule.EntryProtocol != model.HTTP3 {
			have.Insert(route{entry: rule.EntryPort, target: rule.TargetPort, udp: rule.EntryProtocol == model.UDP})
		}
	}
	return !lb.Unknown.Has(model.RulesField) && want.Equal(have)
}

// Held returns the load balancer that a binding holds, or nil if it does not show.
func (s Snapshot) Held(b *v1alpha1.LoadBalancerBinding) *model.LoadBalancer {
	return FilledIn(s.LBs.Get(model.LBID(b.Spec.LoadBalancerID)), b)
}

// FilledIn returns a load balancer with what its binding remembers in the place of what a reply left out, so that the
// next request keeps it. The load balancer and the binding may be nil, and need not belong together.
func FilledIn(lb *model.LoadBalancer, b *v1alpha1.LoadBalancerBinding) *model.LoadBalancer {
	if lb == nil || b == nil || b.Spec.LoadBalancerID != string(lb.ID) {
		return lb
	}
	filled := *lb
	filled.FillIn(LastShown(b))
	if lb.Status == model.Active {
		filled.IP, filled.IPv6 = cmp.Or(lb.IP, b.Status.IP), cmp.Or(lb.IPv6, b.Status.IPv6)
	}
	return &filled
}

// NetworkOf returns the network of a binding's load balancer. It is empty for a nil binding.
func NetworkOf(b *v1alpha1.LoadBalancerBinding) model.Network {
	if b == nil {
		return ""
	}
	return model.Network(b.Status.Network)
}

// LastShown returns the settings that a binding remembers of its load balancer.
func LastShown(b *v1alpha1.LoadBalancerBinding) model.Spec {
	return model.Spec{
		Name:    b.Status.Name,
		Type:    model.Type(b.Status.Type),
		Network: model.Network(b.Status.Network),
		Size:    b.Status.Size,
		Project: b.Status.Project,
		Ciphers: model.CipherPolicy(b.Status.CipherPolicy),
	}
}
