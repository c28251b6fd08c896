package ownership

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file is the home of two invariants: when a load balancer may be deleted, and to whom it is handed over.

// staleRequestPeriods is the number of resync periods after which a refused request is taken for a forgotten copy's.
const staleRequestPeriods = 60

// Parting is what becomes of a departing owner's load balancer.
type Parting struct {
	// Kept is the phase that the binding is left in, or empty if the load balancer is to be deleted.
	Kept v1alpha1.Phase
	// Heir is the owner that it is handed to, or nil.
	Heir *corev1.Service
	// Why completes "the load balancer is kept, because …".
	Why string
}

// Part decides the fate of the load balancer that a departing owner has. It is deleted only if no other cluster has
// taken it, no other owner asks for it, and its deletion policy is delete. The caller must have fresh evidence
// before it acts on a deletion. Keeping needs none: a load balancer that does not show is taken to be as last seen.
func Part(e Evidence, id model.LBID, now time.Time, resyncPeriod time.Duration) Parting {
	b := &v1alpha1.LoadBalancerBinding{}
	if e.isCurrent() {
		b = e.Binding
	}
	lb := lastSeen(e.LBs, id, b)
	if lb.Type.Unsupported() {
		return Parting{Kept: v1alpha1.Orphaned, Why: unsupportedType(lb)}
	}
	if e.IsTaken(b, lb) {
		return Parting{Kept: v1alpha1.Orphaned, Why: "another cluster has taken it"}
	}

	askers := slices.DeleteFunc(e.Askers(lb), func(asker *corev1.Service) bool { return asker.UID == e.Service.UID })
	staleBefore := now.Add(-staleRequestPeriods * resyncPeriod)
	for _, asker := range askers {
		if e.inherits(asker, lb, now, staleBefore) {
			return Parting{Kept: v1alpha1.Retained, Heir: asker, Why: e.describeAsker(asker)}
		}
	}

	if why := e.whyRetained(b.Spec); why != "" {
		return Parting{Kept: v1alpha1.Retained, Why: why}
	}
	if len(askers) > 0 {
		return Parting{Kept: v1alpha1.Retained, Why: e.describeAsker(askers[0]) + ", and cannot have it yet"}
	}
	return Parting{}
}

// lastSeen returns a load balancer, with what its binding remembers in the place of what DigitalOcean does not show.
func lastSeen(lbs *model.Account, id model.LBID, b *v1alpha1.LoadBalancerBinding) *model.LoadBalancer {
	lb := *cmp.Or(lbs.Get(id), &model.LoadBalancer{ID: id, Spec: model.Spec{Unknown: model.DropletsField}})
	lb.FillIn(model.Spec{Name: b.Status.Name, Network: model.Network(b.Status.Network)})
	return &lb
}

func (e Evidence) describeAsker(asker *corev1.Service) string {
	return DescribeService(e.Service, asker.Namespace, asker.Name) + " asks for it"
}

// whyRetained says why the deletion policy in force is retain. It is empty if the policy is delete.
func (e Evidence) whyRetained(b v1alpha1.BindingSpec) string {
	isUnstated := e.Identity.DeletionPolicy == ""
	switch {
	case DeletionPolicy(b, e.Identity, true) == v1alpha1.Delete:
		return ""
	case isUnstated && b.Adopted:
		return "it was not made for this Service"
	case isUnstated && e.Service.Namespace == v1alpha1.SharedNamespace:
		return "the deletion had to wait for members, and the last one may have left only for a moment"
	}
	return "its deletion policy is retain"
}

// inherits reports whether an owner that asks for the departing owner's load balancer gets it without a grant.
func (e Evidence) inherits(asker *corev1.Service, lb *model.LoadBalancer, now, staleBefore time.Time) bool {
	// Only an admin can make a SharedLoadBalancer, so it is trusted as the owner's own namespace is.
	isTrusted := asker.Namespace == e.Service.Namespace || asker.Namespace == v1alpha1.SharedNamespace
	if !isTrusted {
		return false
	}
	exposure := lbspec.ExposureOf(asker, annotation.Parse(asker.Annotations, e.Defaults))
	if !exposure.Accepts(lb) {
		return false
	}
	binding := e.Bindings.Get(v1alpha1.BindingName(asker.Namespace, asker.Name))
	refusedAt := RequestFor(binding, asker, lb.ID, now).RefusedAt
	isStale := refusedAt == nil || refusedAt.Time.Before(staleBefore)
	return !isStale || !e.statesRetain()
}

// statesRetain reports whether the departing owner asks for its load balancer to be retained.
func (e Evidence) statesRetain() bool {
	if e.Identity.DeletionPolicy != "" {
		return e.Identity.DeletionPolicy == annotation.PolicyRetain
	}
	// A tool may have stripped the annotation in the edit that made the Service depart.
	isService := e.Service.Namespace != v1alpha1.SharedNamespace
	return isService && e.isCurrent() && e.Binding.Spec.DeletionPolicy == v1alpha1.Retain && !e.Binding.Spec.Adopted
}

// Askers returns the owners that ask for a load balancer, of any namespace and class, the oldest first.
func (s Surroundings) Askers(lb *model.LoadBalancer) []*corev1.Service {
	askers := slices.DeleteFunc(s.Mentioning(lb), func(svc *corev1.Service) bool { return !AsksFor(svc, lb) })
	slices.SortFunc(askers, ByAge)
	return slices.Compact(askers)
}

// AsksFor reports whether an owner asks for a load balancer. A member, a disowned owner and one that is being
// deleted ask for nothing, whatever their annotations say.
func AsksFor(svc *corev1.Service, lb *model.LoadBalancer) bool {
	if svc.Spec.Type != corev1.ServiceTypeLoadBalancer || svc.DeletionTimestamp != nil {
		return false
	}
	id := annotation.IdentityOf(svc.Annotations)
	if svc.Namespace == v1alpha1.SharedNamespace && !id.NameUnreadable {
		id.Name = cmp.Or(id.Name, svc.Name)
	}
	return !id.Disown && id.Shared == "" && Asks(id, lb)
}

// RequestFor returns the record of an owner's request for a load balancer that another owner has. It is the one in the
// owner's binding, which may be nil, or else the one that should be stored there.
func RequestFor(b *v1alpha1.LoadBalancerBinding, asker *corev1.Service, id model.LBID, now time.Time) v1alpha1.Request {
	request := v1alpha1.Request{LoadBalancerID: string(id), ServiceUID: asker.UID}
	if b != nil && b.Spec.Request != nil {
		stored := *b.Spec.Request
		if stored.LoadBalancerID == request.LoadBalancerID && stored.ServiceUID == request.ServiceUID {
			return stored
		}
	}
	// A request is recorded before its refusal is reported. So one that has been reported is from an earlier version.
	synced := meta.FindStatusCondition(asker.Status.Conditions, report.ConditionSynced)
	wasReported := synced != nil && report.Reason(synced.Reason).NeedsPerson() && !report.IsOutdated(asker)
	if !wasReported {
		request.RefusedAt = new(metav1.NewTime(now).Rfc3339Copy())
	}
	return request
}

// AskedFor returns the load balancers that an owner asks for and does not have, as far as they show.
func (e Evidence) AskedFor() []*model.LoadBalancer {
	lbs := []*model.LoadBalancer{e.LBs.Get(e.Identity.ID)}
	if e.Identity.AdoptByName {
		lbs = append(lbs, e.named(e.Name))
	}
	return slices.DeleteFunc(lbs, func(lb *model.LoadBalancer) bool {
		if lb == nil || lb.ID == e.heldID() {
			return true
		}
		isOwnOutdatedID := e.isCurrent() && string(lb.ID) == e.Binding.Spec.OutdatedID
		return isOwnOutdatedID || !AsksFor(e.Service, lb)
	})
}

// IsBeingHandedOver reports whether some owner is entitled to the load balancer that a released binding holds.
func (s Surroundings) IsBeingHandedOver(holder *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer) bool {
	return slices.ContainsFunc(s.Askers(lb), func(asker *corev1.Service) bool {
		binding := s.Bindings.Get(v1alpha1.BindingName(asker.Namespace, asker.Name))
		return asker.UID == holder.Spec.Heir || GrantOf(binding, asker, lb.ID) != nil
	})
}
