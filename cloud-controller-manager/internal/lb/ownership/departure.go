package ownership

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/idannotation"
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
	Heir *claim.Owner
	// Why completes "the load balancer is kept, because …".
	Why string
}

// Part decides the fate of the load balancer that a departing owner has. It is deleted only if no other cluster has
// taken it, no other owner asks for it, and its deletion policy is delete. The caller must have fresh evidence
// before it acts on a deletion. Keeping needs none: a load balancer that does not show is taken to be as last seen.
func Part(f Facts, id model.LBID, now time.Time, resyncPeriod time.Duration) Parting {
	b := &v1alpha1.LoadBalancerBinding{}
	if f.isCurrent() {
		b = f.Binding
	}
	return f.part(b, id, now, resyncPeriod)
}

// PartWithPrevious is Part for an owner's previous load balancer, which another binding holds.
func PartWithPrevious(
	f Facts, previous *v1alpha1.LoadBalancerBinding, now time.Time, resyncPeriod time.Duration,
) Parting {
	id := model.LBID(previous.Spec.LoadBalancerID)
	parting := f.part(previous, id, now, resyncPeriod)
	if parting.Kept == "" && f.asksToGoBackTo(id) {
		return Parting{Kept: v1alpha1.Retained, Why: "this Service asks for it by its ID"}
	}
	return parting
}

// asksToGoBackTo reports whether a user has given the owner the ID of its previous load balancer.
func (f Facts) asksToGoBackTo(id model.LBID) bool {
	state := idannotation.StateOf(f.Owner, f.Bindings.Get(f.Owner.BindingName()))
	wantsOwnLB := f.Owner.IsManaged() && f.Owner.JoinsShared() == ""
	return wantsOwnLB && f.identity().ID == id && state != idannotation.Outdated
}

func (f Facts) part(b *v1alpha1.LoadBalancerBinding, id model.LBID, now time.Time, resyncPeriod time.Duration) Parting {
	unseen := &model.LoadBalancer{ID: id, Spec: model.Spec{Unknown: model.DropletsField}}
	lb := FilledIn(cmp.Or(f.LBs.Get(id), unseen), b)
	if lb.Type.Unsupported() {
		return Parting{Kept: v1alpha1.Orphaned, Why: unsupportedType(lb)}
	}
	if f.IsTaken(b, lb) {
		return Parting{Kept: v1alpha1.Orphaned, Why: "another cluster has taken it"}
	}

	askers := slices.DeleteFunc(f.Askers(lb), func(asker *claim.Owner) bool { return asker.UID == f.Owner.UID })
	staleBefore := now.Add(-staleRequestPeriods * resyncPeriod)
	for _, asker := range askers {
		if f.inherits(asker, lb, now, staleBefore) {
			return Parting{Kept: v1alpha1.Retained, Heir: asker, Why: f.describeAsker(asker)}
		}
	}

	why := f.whyRetained(b.Spec)
	if why != "" {
		return Parting{Kept: v1alpha1.Retained, Why: why}
	}
	if len(askers) > 0 {
		return Parting{Kept: v1alpha1.Retained, Why: f.describeAsker(askers[0]) + ", and cannot have it yet"}
	}
	return Parting{}
}

func (f Facts) describeAsker(asker *claim.Owner) string {
	return asker.DescribeTo(f.Owner.Key) + " asks for it"
}

// whyRetained says why the deletion policy in force is retain. It is empty if the policy is delete.
func (f Facts) whyRetained(b v1alpha1.BindingSpec) string {
	isUnstated := f.identity().DeletionPolicy == ""
	switch {
	case DeletionPolicy(b, f.Owner) == v1alpha1.Delete:
		return ""
	case isUnstated && b.Adopted:
		return "it was not made for this Service"
	case isUnstated && f.Owner.IsShared():
		return "the deletion had to wait for members, and the last one may have left only for a moment"
	}
	return "its deletion policy is retain"
}

// inherits reports whether an owner that asks for the departing owner's load balancer gets it without a grant.
func (f Facts) inherits(asker *claim.Owner, lb *model.LoadBalancer, now, staleBefore time.Time) bool {
	// Only an admin can make a SharedLoadBalancer, so it is trusted as the owner's own namespace is.
	isTrusted := asker.Namespace == f.Owner.Namespace || asker.IsShared()
	if !isTrusted {
		return false
	}
	exposure := desired.ExposureOf(asker)
	if !exposure.Accepts(lb) {
		return false
	}
	binding := f.Bindings.Get(asker.BindingName())
	refusedAt := RequestFor(binding, asker, lb.ID, now).RefusedAt
	isStale := refusedAt == nil || refusedAt.Time.Before(staleBefore)
	return !isStale || !f.statesRetain()
}

// statesRetain reports whether the departing owner asks for its load balancer to be retained.
func (f Facts) statesRetain() bool {
	if f.identity().DeletionPolicy != "" {
		return f.identity().DeletionPolicy == annotation.PolicyRetain
	}
	// A tool may have stripped the annotation in the edit that made the Service depart.
	isService := !f.Owner.IsShared()
	return isService && f.isCurrent() && f.Binding.Spec.DeletionPolicy == v1alpha1.Retain && !f.Binding.Spec.Adopted
}

// Askers returns the owners that ask for a load balancer, of any namespace and class, the oldest first.
func (s Snapshot) Askers(lb *model.LoadBalancer) []*claim.Owner {
	askers := slices.DeleteFunc(s.Mentioning(lb), func(owner *claim.Owner) bool { return !owner.AsksFor(lb) })
	slices.SortFunc(askers, claim.ByAge)
	return askers
}

// RequestFor returns the record of an owner's request for a load balancer that another owner has. It is the one in the
// owner's binding, which may be nil, or else the one that should be stored there.
func RequestFor(b *v1alpha1.LoadBalancerBinding, asker *claim.Owner, id model.LBID, now time.Time) v1alpha1.Request {
	request := v1alpha1.Request{LoadBalancerID: string(id), ServiceUID: asker.UID}
	if b != nil && b.Spec.Request != nil {
		stored := *b.Spec.Request
		if stored.LoadBalancerID == request.LoadBalancerID && stored.ServiceUID == request.ServiceUID {
			return stored
		}
	}
	// A request is recorded before its refusal is reported. So one that has been reported is from an earlier version.
	synced := asker.Condition(report.ConditionSynced)
	wasReported := synced != nil && report.Reason(synced.Reason).NeedsPerson() && !asker.StatusIsOutdated()
	if !wasReported {
		request.RefusedAt = new(metav1.NewTime(now).Rfc3339Copy())
	}
	return request
}

// AskedFor returns the load balancers that an owner asks for and does not have, as far as they show.
func (f Facts) AskedFor() []*model.LoadBalancer {
	lbs := []*model.LoadBalancer{f.LBs.Get(f.identity().ID)}
	if f.identity().AdoptByName {
		lbs = append(lbs, f.named(f.Name))
	}
	return slices.DeleteFunc(lbs, func(lb *model.LoadBalancer) bool {
		if lb == nil || lb.ID == f.heldID() {
			return true
		}
		isOwnOutdatedID := lb.ID == f.identity().ID && idannotation.StateOf(f.Owner, f.Binding) == idannotation.Outdated
		return isOwnOutdatedID || !f.Owner.AsksFor(lb)
	})
}

// IsBeingHandedOver reports whether some owner is entitled to the load balancer that a released binding holds.
func (s Snapshot) IsBeingHandedOver(holder *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer) bool {
	return slices.ContainsFunc(s.Askers(lb), func(asker *claim.Owner) bool {
		binding := s.Bindings.Get(asker.BindingName())
		return asker.UID == holder.Spec.Heir || GrantOf(binding, asker, lb.ID) != nil
	})
}
