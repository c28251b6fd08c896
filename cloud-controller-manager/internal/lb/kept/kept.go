// Package kept is the home of the invariant about forwarding, for retained and orphaned load balancers.
//
// While such a load balancer has this cluster's Droplets, each of its rules must lead to a port that its Service has now,
// and it must admit nobody whom that Service keeps out. It is narrowed to that or, where that cannot be done, parked.
package kept

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// Plan is what to do about a retained or orphaned load balancer. The zero Plan leaves it as it is.
type Plan struct {
	// WhyParked completes "it is parked, because …". It is empty if the load balancer may go on forwarding.
	WhyParked string
	// Narrowed is what a load balancer that goes on forwarding should be like.
	Narrowed *desired.Result
	// Secrets are the TLS Secrets whose renewals it follows.
	Secrets []types.NamespacedName
	// NewName is set if it must give up its name, because its Service's next load balancer needs that.
	NewName string
}

// Assess decides on the load balancer that the released binding of a snapshot's claim holds.
func Assess(s *snapshot.Snapshot, lb *model.LoadBalancer) Plan {
	b := s.OwnBinding()
	if !mayWrite(b, lb) {
		return Plan{}
	}
	var plan Plan
	if s.Reaches(lb) {
		plan = forwarding(s, b, lb)
	}
	service := s.Claim.LastOwner
	if service != nil && GivesUpName(s, service, b, lb) {
		plan.NewName = desired.PreviousName(lb)
	}
	return plan
}

// Published decides on a load balancer that a Service still publishes while it moves to another. It is never parked,
// because it is still the only way to the Service. b is the binding that it will get.
func Published(s *snapshot.Snapshot, b *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer) Plan {
	if !mayWrite(b, lb) || !s.Reaches(lb) {
		return Plan{}
	}
	plan, _ := narrowFor(s, s.Claim.Owner, b, lb, model.Firewall{})
	return plan
}

// mayWrite is true even for a load balancer that is marked as being deleted. That deletion may have been interrupted.
func mayWrite(b *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer) bool {
	return lb.Status != model.New && !lb.Type.Unsupported() && !b.Spec.Taken
}

// GivesUpName reports whether a load balancer is one that a Service has left, and has the name that the Service needs.
func GivesUpName(
	s *snapshot.Snapshot, service *claim.Owner, b *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer,
) bool {
	wasLeft := b.Spec.Released != "" && b.Spec.Service.UID == service.UID && b.Name != service.BindingName()
	wantsOwnLB := service.IsManaged() && service.JoinsShared() == "" && !service.Settings.Identity.DisownUnreadable
	isOurs := b.Spec.Class == s.Class && mayWrite(b, lb) && !s.IsTaken(b, lb)
	// An update would reset what DigitalOcean does not show.
	isShown := !lb.Unknown.Has(model.RulesField | model.HealthCheckField | model.DropletsField)
	return wasLeft && wantsOwnLB && isOurs && isShown && strings.EqualFold(lb.Name, assess.WantedName(s, service))
}

func forwarding(s *snapshot.Snapshot, b *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer) Plan {
	shownBy := s.ShownBy(lb, s.Claim.LastOwner)
	if slices.ContainsFunc(shownBy, func(service *claim.Owner) bool { return service.Class != s.Class }) {
		return Plan{} // another controller looks after it
	}
	// kube-proxy ignores its packets then, and the local route would give them to the Node's own sockets.
	if lb.Type == model.RegionalNetwork && len(shownBy) == 0 {
		return Plan{WhyParked: "it is a network load balancer, and no Service shows its address"}
	}
	if claim.KeyIn(b).IsShared() {
		return forMembers(s, b, lb)
	}
	return forService(s, b, lb)
}

func forService(s *snapshot.Snapshot, b *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer) Plan {
	service := s.Claim.LastOwner
	if service == nil || service.UID != b.Spec.Service.UID {
		return Plan{WhyParked: "its Service has gone"}
	}
	if !service.IsLoadBalancer && service.Spec.Type != corev1.ServiceTypeNodePort {
		return Plan{WhyParked: "its Service has no node ports"}
	}

	// The load balancer that the Service has now may keep out more clients than the Service itself states.
	present := sharing.PresentBinding(s, service)
	var limit model.Firewall
	if present != nil {
		limit = desired.ListsIn(present).InForce(nil)
	}
	network := ownership.NetworkOf(present)
	if service.Settings.Asks(annotation.Network.Key) {
		network = model.Internal
	}
	if lb.Network.IsMoreOpenThan(network) {
		return Plan{WhyParked: "it is public, and its Service is now internal"}
	}

	return orParked(narrowFor(s, service, b, lb, limit))
}

func narrowFor(
	s *snapshot.Snapshot,
	service *claim.Owner,
	b *v1alpha1.LoadBalancerBinding,
	lb *model.LoadBalancer,
	limit model.Firewall,
) (plan Plan, isSafe bool) {
	tls := assess.FindTLS(s, service, lb, b.Spec.Certificate)
	in := inputFor(s, b, lb, service)
	in.Certificate, in.IsForeign = tls.Certificate, assess.ForeignTo(s, service)
	plan, isSafe = narrow(s, in, limit)
	if plan.Narrowed != nil && plan.Narrowed.UsesSecret {
		plan.Secrets = []types.NamespacedName{tls.SecretName}
	}
	return plan, isSafe
}

func orParked(plan Plan, isSafe bool) Plan {
	if !isSafe {
		return Plan{WhyParked: "it has no port or no client left that its Service accepts"}
	}
	return plan
}

// forMembers is for the load balancer of a SharedLoadBalancer that has gone. It serves those that hold its ports.
func forMembers(s *snapshot.Snapshot, b *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer) Plan {
	key := claim.KeyIn(b)
	whole := desired.SharedLB{Name: key.Name, Spec: lb.Spec}
	whole.Spec.Firewall = desired.ListsIn(b).InForce(lb)
	allMembers := &desired.AllMembers{Check: &lb.HealthCheck}
	var secrets []types.NamespacedName
	hasMembers := false
	for _, service := range s.Claim.Members {
		holder := ownership.HolderIn(b, service.Key)
		if holder == nil {
			continue
		}
		// A Service that has switched away does not come back by naming an object that has gone.
		hasLeft := !service.Joins || holder.SwitchedAt != nil
		if hasLeft && !sharing.KeepsPorts(s, b, service.Owner) {
			continue
		}
		hasMembers = true
		m := sharing.NewMember(s, service, b, lb, desired.RulesOn(lb.Rules, sharing.PortsOf(*holder)), whole)
		allMembers.Rules = append(allMembers.Rules, m.Renewed...)
		allMembers.LastGood = append(allMembers.LastGood, m.LastGood...)
		if m.NeedsSecret() {
			secrets = append(secrets, m.SecretName)
		}
	}
	if !hasMembers {
		return Plan{WhyParked: "it has no members left"}
	}

	// Of the object's settings, only the choice of Nodes still matters.
	selector := map[string]string{string(annotation.NodeSelector.Key): ptr.Deref(b.Spec.NodeSelector, "")}
	in := inputFor(s, b, lb, &claim.Owner{Key: key, Settings: annotation.Parse(selector, annotation.Defaults{})})
	in.AllMembers = allMembers
	plan := orParked(narrow(s, in, model.Firewall{}))
	plan.Secrets = secrets
	return plan
}

func inputFor(
	s *snapshot.Snapshot, b *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer, owner *claim.Owner,
) desired.Input {
	in := assess.InputFor(s, owner, lb)
	in.Lists, in.LastSelector = desired.ListsIn(b), b.Spec.NodeSelector
	return in
}

// narrow reports whether the load balancer, once it is narrowed, forwards only what its Service accepts.
func narrow(s *snapshot.Snapshot, in desired.Input, limit model.Firewall) (plan Plan, isSafe bool) {
	lb := in.Live
	if lb.Unknown.Has(model.RulesField | model.HealthCheckField) {
		return Plan{}, true // an update would reset what DigitalOcean does not show
	}
	narrowed, isSafe := desired.Narrow(in, limit)

	// Somebody else's Droplets stay. So does a tag, while it is on the right Droplets.
	foreign := slices.DeleteFunc(slices.Clone(lb.Backends.Droplets), s.IsOurs)
	droplets := slices.Concat(narrowed.Spec.Backends.Droplets, foreign)
	slices.Sort(droplets)
	narrowed.Spec.Backends = model.Backends{Droplets: slices.Compact(droplets)}
	if slices.Equal(narrowed.Spec.Backends.Droplets, lb.Backends.Droplets) {
		narrowed.Spec.Backends = lb.Backends
	}
	return Plan{Narrowed: &narrowed}, isSafe
}
