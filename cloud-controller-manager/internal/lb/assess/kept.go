package assess

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// This file is the home of the invariant about forwarding, for retained and orphaned load balancers: while one has this
// cluster's Droplets, each rule leads to a port that its Service has now, and it admits nobody whom that Service keeps out.

// Kept is what to do about a retained or orphaned load balancer. With neither field set, it is left as it is.
type Kept struct {
	// WhyParked completes "it is parked, because …". It is empty if the load balancer may go on forwarding.
	WhyParked string
	// Narrowed is what a load balancer that goes on forwarding should be like.
	Narrowed *lbspec.Result
	// Secrets are the TLS Secrets whose renewals it follows.
	Secrets []types.NamespacedName
}

// ServiceNamed returns any Service of the cluster, or nil.
type ServiceNamed func(types.NamespacedName) *corev1.Service

// Kept assesses the load balancer of a released binding.
func (w World) Kept(b *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer, serviceNamed ServiceNamed) Kept {
	s := w.Surroundings()
	if !s.UseOf(lb).HasOurs() {
		return Kept{}
	}
	svc := serviceNamed(b.Spec.Service.NamespacedName())
	shownBy := s.ShownBy(lb, svc)
	isOfOtherClass := func(svc *corev1.Service) bool { return ptr.Deref(svc.Spec.LoadBalancerClass, "") != w.Class }
	if slices.ContainsFunc(shownBy, isOfOtherClass) {
		return Kept{} // another controller looks after it
	}
	// kube-proxy ignores its packets then, and the local route would give them to the Node's own sockets.
	if lb.Type == model.RegionalNetwork && len(shownBy) == 0 {
		return Kept{WhyParked: "it is a network load balancer, and no Service shows its address"}
	}
	if b.Spec.Service.Namespace == v1alpha1.SharedNamespace {
		return w.keptForMembers(b, lb, serviceNamed)
	}
	return w.keptForService(b, lb, svc)
}

func (w World) keptForService(b *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer, svc *corev1.Service) Kept {
	if svc == nil || svc.UID != b.Spec.Service.UID || !hasNodePorts(svc) {
		return Kept{WhyParked: "its Service has gone, or has no node ports"}
	}
	in := w.keptInput(b, lb, svc, annotation.Parse(svc.Annotations, w.Defaults))
	var present v1alpha1.BindingStatus
	if binding := w.PresentBinding(svc, in.Settings); binding != nil {
		present = binding.Status
	}
	isInternal := present.Network == string(model.Internal) || in.Settings.Asks(annotation.Network.Key)
	if isInternal && lb.Network != model.Internal {
		return Kept{WhyParked: "it is public, and its Service is now internal"}
	}

	tls := w.tlsFor(svc, in.Settings, lb, b.Spec.Certificate)
	in.Certificate, in.IsForeign = tls.Certificate, w.foreignTo(svc)
	if w.Pods != nil && svc.Spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal {
		in.Pods = w.Pods(b.Spec.Service.NamespacedName())
	}
	kept := w.narrowed(in, model.Firewall{Allow: present.Allow.Sources, Deny: present.Deny.Sources})
	if kept.Narrowed != nil && kept.Narrowed.UsesSecret {
		kept.Secrets = []types.NamespacedName{tls.SecretName}
	}
	return kept
}

// keptForMembers assesses the load balancer of a SharedLoadBalancer that has gone. It serves those that hold its ports.
func (w World) keptForMembers(b *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer, serviceNamed ServiceNamed) Kept {
	joint := &lbspec.Joint{Check: &lb.HealthCheck}
	whole := lbspec.Whole{Name: b.Spec.Service.Name, Spec: lb.Spec}
	if lb.Unknown.Has(model.FirewallField) {
		whole.Spec.Firewall = model.Firewall{Allow: b.Status.Allow.Sources, Deny: b.Status.Deny.Sources}
	}
	var secrets []types.NamespacedName
	hasMembers := false
	for _, holder := range b.Spec.Holders {
		namespace, name, _ := strings.Cut(holder.Service, "/")
		svc := serviceNamed(types.NamespacedName{Namespace: namespace, Name: name})
		if svc == nil || svc.Spec.Type != corev1.ServiceTypeLoadBalancer || svc.DeletionTimestamp != nil {
			continue
		}
		member := Applicant{Service: svc, Settings: annotation.Parse(svc.Annotations, w.Defaults)}
		member.Wants = !member.Settings.Identity.Disown
		namesIt := member.Wants && member.Settings.Identity.Shared == whole.Name
		if !namesIt && !w.keepsPorts(b, member) {
			continue
		}
		hasMembers = true
		seat := Seat{Applicant: member, Key: holder.Service}
		w.buildShare(&seat, b, lb, lbspec.RulesOn(lb.Rules, portsOf(&holder)), whole)
		joint.Rules, joint.LastGood = append(joint.Rules, seat.Renewed...), append(joint.LastGood, seat.LastGood...)
		if seat.SecretName.Name != "" {
			secrets = append(secrets, seat.SecretName)
		}
	}
	if !hasMembers {
		return Kept{WhyParked: "it has no members left"}
	}

	selector := map[string]string{string(annotation.NodeSelector.Key): ptr.Deref(b.Spec.NodeSelector, "")}
	owner := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: v1alpha1.SharedNamespace, Name: whole.Name}}
	in := w.keptInput(b, lb, owner, annotation.Parse(selector, annotation.Defaults{}))
	in.Joint = joint
	kept := w.narrowed(in, model.Firewall{})
	kept.Secrets = secrets
	return kept
}

func hasNodePorts(svc *corev1.Service) bool {
	return svc.Spec.Type == corev1.ServiceTypeNodePort || svc.Spec.Type == corev1.ServiceTypeLoadBalancer
}

func (w World) keptInput(
	b *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer, svc *corev1.Service, settings annotation.Settings,
) lbspec.Input {
	return lbspec.Input{
		Service: svc, Settings: settings, Live: lb,
		Cluster: w.Cluster, Nodes: w.Nodes.Candidates, Excluded: w.Nodes.ExcludedNames,
		Lists:        lbspec.Lists{Allow: b.Status.Allow, Deny: b.Status.Deny},
		LastSelector: b.Spec.NodeSelector,
	}
}

func (w World) narrowed(in lbspec.Input, limit model.Firewall) Kept {
	lb := in.Live
	if lb.Unknown.Has(model.RulesField | model.HealthCheckField) {
		return Kept{} // an update would reset what DigitalOcean does not show
	}
	narrowed, ok := lbspec.Narrow(in, limit)
	if !ok {
		return Kept{WhyParked: "it has no port or no client left that its Service accepts"}
	}

	// Somebody else's Droplets stay. So does a tag, while it is on the right Droplets.
	droplets := slices.Concat(narrowed.Spec.Backends.Droplets, foreignDroplets(w.Surroundings(), lb))
	slices.Sort(droplets)
	narrowed.Spec.Backends = model.Backends{Droplets: slices.Compact(droplets)}
	if slices.Equal(narrowed.Spec.Backends.Droplets, lb.Backends.Droplets) {
		narrowed.Spec.Backends = lb.Backends
	}
	return Kept{Narrowed: &narrowed}
}

func foreignDroplets(s ownership.Surroundings, lb *model.LoadBalancer) []model.DropletID {
	return slices.DeleteFunc(slices.Clone(lb.Backends.Droplets), s.IsOurs)
}
