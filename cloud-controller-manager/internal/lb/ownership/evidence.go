package ownership

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// IsCurrent reports whether a binding belongs to this very Service, and has not been released.
func IsCurrent(b *v1alpha1.LoadBalancerBinding, svc *corev1.Service) bool {
	return b != nil && b.Spec.Released == "" && b.Spec.Service.UID == svc.UID
}

func (e Evidence) isCurrent() bool { return IsCurrent(e.Binding, e.Service) }

// IsBound reports whether a binding holds a load balancer for this very Service.
func IsBound(b *v1alpha1.LoadBalancerBinding, svc *corev1.Service) bool {
	return IsCurrent(b, svc) && b.Spec.LoadBalancerID != ""
}

func (e Evidence) isBound() bool { return IsBound(e.Binding, e.Service) }

// Keeps reports whether a binding holds a load balancer that is retained or orphaned, and so no Service's to delete.
func Keeps(b *v1alpha1.LoadBalancerBinding, svc *corev1.Service) bool {
	return b != nil && b.Spec.LoadBalancerID != "" && !IsCurrent(b, svc)
}

func (e Evidence) bindingName() string {
	return v1alpha1.BindingName(e.Service.Namespace, e.Service.Name)
}

func (e Evidence) heldID() model.LBID {
	if e.Binding == nil {
		return ""
	}
	return model.LBID(e.Binding.Spec.LoadBalancerID)
}

// newID is the ID annotation, unless it has been acted on, or is of our own writing. A grant has it acted on again.
func (e Evidence) newID() model.LBID {
	id := e.Identity.ID
	if e.Identity.Shared != "" {
		return ""
	}
	if b := e.Binding; b != nil && b.Spec.Service.UID == e.Service.UID {
		settled := string(id) == b.Spec.LastIDAnnotation && id != e.heldID() && GrantOf(b, e.Service, id) == nil
		isOutdated := id != "" && string(id) == b.Spec.OutdatedID
		if settled || isOutdated || id == e.heldID() && (e.isBound() || b.Spec.IDAnnotation == v1alpha1.AnnotationWritten) {
			return ""
		}
	}
	return id
}

// named returns the load balancer that has exactly this name.
func (e Evidence) named(name string) *model.LoadBalancer {
	for _, lb := range e.LBs.Named(name) {
		if lb.Name == name && name != "" {
			return lb
		}
	}
	return nil
}

// candidates returns the load balancers that may already serve the Service, the likeliest first.
func (e Evidence) candidates() []*model.LoadBalancer {
	var lbs []*model.LoadBalancer
	for _, ingress := range e.Service.Status.LoadBalancer.Ingress {
		lbs = append(lbs, e.LBs.At(ingress.IP)...)
	}
	lbs = append(lbs, e.named(e.UIDName), e.LBs.Get(e.Identity.ID), e.named(e.Name))
	return slices.DeleteFunc(lbs, func(lb *model.LoadBalancer) bool { return lb == nil })
}

// serves reports whether a candidate already serves the Service. It is false for
// a bound Service, whose status stands for the load balancer that it has.
func (e Evidence) serves(lb *model.LoadBalancer) bool {
	hostname := e.Identity.Hostname
	if e.Judged {
		hostname = ""
	}
	switch use := e.UseOf(lb); {
	case e.isBound() || e.Elsewhere(lb) != "":
		return false
	case e.Past.LetGo.Has(lb.ID) && (e.Exposure.Doubt != "" || e.Exposure.Internal && lb.Network != model.Internal):
		return false // binding it again is as strict as adopting it
	case lb.Name == e.UIDName:
		return use.HasOurs() || e.busy(lb) == ""
	default:
		return use.HasOurs() && Publishes(e.Service, hostname, lb)
	}
}

// Publishes reports whether a Service's status stands for a load balancer.
func Publishes(svc *corev1.Service, hostname string, lb *model.LoadBalancer) bool {
	return slices.ContainsFunc(svc.Status.LoadBalancer.Ingress, func(in corev1.LoadBalancerIngress) bool {
		return in.IP != "" && in.IP == lb.IP ||
			in.IP == "" && hostname != "" && strings.EqualFold(in.Hostname, hostname) && forwardsTo(svc, lb)
	})
}

// forwardsTo reports whether a load balancer's rules are a Service's. It goes by
// ports alone, because deletion must not depend on readable annotations.
func forwardsTo(svc *corev1.Service, lb *model.LoadBalancer) bool {
	type route struct {
		entry, target int
		udp           bool
	}
	want, have := sets.New[route](), sets.New[route]()
	for _, port := range svc.Spec.Ports {
		r := route{int(port.Port), int(port.NodePort), port.Protocol == corev1.ProtocolUDP}
		if lb.Type == model.RegionalNetwork {
			r.target = r.entry
		}
		want.Insert(r)
	}
	for _, rule := range lb.Rules {
		if rule.EntryProtocol != model.HTTP3 { // it stands beside a port's own rule
			have.Insert(route{rule.EntryPort, rule.TargetPort, rule.EntryProtocol == model.UDP})
		}
	}
	return !lb.Unknown.Has(model.RulesField) && want.Equal(have)
}
