package ownership

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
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

func (e Evidence) heldID() cloud.LBID {
	if e.Binding == nil {
		return ""
	}
	return cloud.LBID(e.Binding.Spec.LoadBalancerID)
}

// newID is the ID annotation, unless it has been acted on, or is of our own writing.
func (e Evidence) newID() cloud.LBID {
	id := e.Identity.ID
	if b := e.Binding; b != nil && b.Spec.Service.UID == e.Service.UID {
		if string(id) == b.Spec.LastIDAnnotation && id != e.heldID() || id == e.heldID() && (e.isBound() || b.Spec.IDAnnotation == v1alpha1.AnnotationWritten) {
			return ""
		}
	}
	return id
}

// named returns the load balancer that has exactly this name.
func (e Evidence) named(name string) *cloud.LoadBalancer {
	for _, lb := range e.LBs.Named(name) {
		if lb.Name == name {
			return lb
		}
	}
	return nil
}

// elsewhere says why a load balancer cannot reach the cluster's Nodes, if so.
func (s Surroundings) elsewhere(lb *cloud.LoadBalancer) string {
	switch {
	case lb.Region != s.Region:
		return fmt.Sprintf("it is in region %q, and the cluster is in %q", lb.Region, s.Region)
	case lb.VPC != s.VPC && lb.VPC != "" && s.VPC != "":
		return fmt.Sprintf("it is in VPC %q, and the cluster is in %q", lb.VPC, s.VPC)
	}
	return ""
}

// notIdle says why a load balancer may be in use outside this cluster, if so.
func (s Surroundings) notIdle(lb *cloud.LoadBalancer) string {
	if why := s.elsewhere(lb); why != "" {
		return why
	}
	if !s.Droplets.HasAll(lb.Backends.Droplets...) {
		return "it serves Droplets that are not this cluster's"
	}
	if tag := lb.Backends.Tag; len(lb.Backends.Droplets) == 0 && tag != "" && !strings.HasPrefix(tag, cloud.BackendTagPrefix) {
		return "it waits for Droplets that somebody else tags"
	}
	return ""
}

// Idle reports whether a load balancer is in the cluster's region and VPC, and has no Droplets but the cluster's.
func (s Surroundings) Idle(lb *cloud.LoadBalancer) bool { return s.notIdle(lb) == "" }

// serves is false for a bound Service, whose status stands for the load balancer that it has.
func (e Evidence) serves(lb *cloud.LoadBalancer) bool {
	hostname := e.Identity.Hostname
	// A hostname may be left from a lost load balancer. And with neither node ports nor Nodes, nothing ties one to this cluster.
	if e.isCurrent() && e.Binding.Spec.LostID != "" || lb.Type == cloud.RegionalNetwork && len(lb.Backends.Droplets) == 0 {
		hostname = ""
	}
	return !e.isBound() && e.Idle(lb) && Publishes(e.Service, hostname, lb)
}

// Publishes reports whether a Service's status stands for a load balancer.
func Publishes(svc *corev1.Service, hostname string, lb *cloud.LoadBalancer) bool {
	return slices.ContainsFunc(svc.Status.LoadBalancer.Ingress, func(in corev1.LoadBalancerIngress) bool {
		return in.IP != "" && in.IP == lb.IP ||
			in.IP == "" && hostname != "" && strings.EqualFold(in.Hostname, hostname) && forwardsTo(svc, lb)
	})
}

// forwardsTo reports whether a load balancer's rules are a Service's. It goes by
// ports alone, because deletion must not depend on readable annotations.
func forwardsTo(svc *corev1.Service, lb *cloud.LoadBalancer) bool {
	type route struct {
		entry, target int
		udp           bool
	}
	want, have := sets.New[route](), sets.New[route]()
	for _, port := range svc.Spec.Ports {
		r := route{int(port.Port), int(port.NodePort), port.Protocol == corev1.ProtocolUDP}
		if lb.Type == cloud.RegionalNetwork {
			r.target = r.entry
		}
		want.Insert(r)
	}
	for _, rule := range lb.Rules {
		if rule.EntryProtocol != cloud.HTTP3 { // it stands beside a port's own rule
			have.Insert(route{rule.EntryPort, rule.TargetPort, rule.EntryProtocol == cloud.UDP})
		}
	}
	return want.Equal(have)
}
