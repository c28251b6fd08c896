package engine

import (
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/idannotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

func observeDeparture(f *Facts) {
	f.Assessment = assess.Departing(f.Snapshot, f.Owner)
	f.Memory.hasNoLBLeft = f.Memory.hasNoLBLeft || f.Decision.Verdict == ownership.Lost
	f.HasNoLBLeft = f.Memory.hasNoLBLeft
}

// release deletes or keeps the load balancer of an owner that no longer wants one, and then lets the owner go.
// It is not what "kubectl mooring release" does, which forgets a binding.
//
// Each call returns one step. To delete takes three main steps: delete the load balancer, drop the binding, and remove
// the finalizer. To keep takes two: mark the binding as retained or orphaned, and remove the finalizer.
func release(f *Facts) Result {
	if f.Owner == nil || !f.Owner.Departing {
		return Result{}
	}
	if f.Unconfirmed {
		return Result{} // the last write of the binding may have taken effect, so the cached one may be outdated
	}
	if f.isNeededByLeaver() {
		return Result{} // a former member has yet to copy its access settings from this binding
	}
	blocker := f.sharedRulesBlocker()
	if blocker != nil {
		return blockedBy(*blocker)
	}

	if len(f.Bindings.PreviousOf(f.Owner.UID)) > 0 {
		return f.awaitPreviousLB()
	}

	b, verdict := f.Binding, f.Decision.Verdict
	mustKeepLB := f.Parting.Kept != "" && verdict != ownership.Lost
	switch {
	case verdict == ownership.Disown && f.HasOwnBinding():
		return disown(f)
	case verdict == ownership.Disown || f.hasNothingToRelease():
		return letOwnerGo(f)
	case f.Owner.Settings.Identity.BlocksDeletion:
		return f.unclearDeletion()
	case f.HasOwnBinding() && b.Spec.DisplacedID != "":
		return Result{} // setAsideDisplaced first gives the previous load balancer a binding of its own
	case f.IsBound() && len(b.Spec.Intents) == 0 && mustKeepLB:
		return firstStep(f, takeBackID, keep) // parking must not wait for an annotation that cannot be removed
	}

	listing, isListed := f.need(Read{Source: AllLBs})
	// A bound load balancer can be read by its ID if the list fails.
	if listing.Step != nil || !isListed && !f.IsBound() {
		return listing
	}
	return listing.then(releaseByVerdict(f))
}

func releaseByVerdict(f *Facts) Result {
	switch f.Decision.Verdict {
	case ownership.Own:
		reads := append([]Read{f.liveOwner()}, f.readsBeforeDeletion(f.Live, f.Memory.departedAt)...)
		return f.attempt(Delete{Live: f.Live, Binding: markDeleting(f.Binding)}, reads)
	case ownership.Reclaim:
		return acquire(f) // it is bound first, and then released like any other
	case ownership.None, ownership.Lost:
		return finish(f)
	}
	return standBy(f)
}

// hasNothingToRelease reports whether the clean-up is done, or whatever is left is retained, orphaned or another
// controller's.
func (f *Facts) hasNothingToRelease() bool {
	if f.HasOwnBinding() {
		return false
	}
	isOtherControllers := f.Owner.ServedElsewhere || f.Owner.Has(f.Binding)
	return !f.Owner.HasFinalizer || isOtherControllers || ownership.Keeps(f.Binding, f.Owner)
}

// awaitPreviousLB keeps a departing Service until its previous load balancer has been deleted or kept.
func (f *Facts) awaitPreviousLB() Result {
	if f.Owner.Settings.Identity.BlocksDeletion {
		return f.unclearDeletion()
	}
	const text = "Waiting for this Service's previous load balancer to be deleted or kept."
	return telling(report.Note{Reason: report.Waiting, Text: text})
}

func (f *Facts) unclearDeletion() Result {
	result := telling(report.Notef(report.InvalidConfiguration,
		"The deletion waits, because it is unclear whether %s or %s is meant to keep the load balancer. "+
			"Correct or remove the annotation.", annotation.KeyDisown, annotation.KeyDeletionPolicy))
	for _, problem := range f.Owner.Settings.Problems {
		result = result.then(telling(report.OfProblem(problem)))
	}
	return result
}

// readsBeforeDeletion returns the reads that would show an owner that asks for a load balancer, or another cluster
// that has taken it. Both can come just before the deletion is due, so nothing that was read earlier will do.
func (f *Facts) readsBeforeDeletion(lb *model.LoadBalancer, dueSince time.Time) []Read {
	return []Read{
		{Source: TheAskers, ID: lb.ID, Name: lb.Name, Since: later(f.Began, dueSince)},
		{Source: OneLB, ID: lb.ID, Since: later(f.liveLB(lb).Since, dueSince)},
	}
}

// keep retains or orphans the load balancer. That needs no call to the cloud.
func keep(f *Facts) Result {
	b := markReleased(f.Binding, f.Owner, f.Parting)
	next := "A Service of this namespace and name gets it back with its IP. " +
		"To delete it, run: kubectl mooring delete-orphan " + b.Name
	if f.Parting.Heir != nil {
		next = "It is handed over with its IP."
	} else if b.Spec.Taken {
		next = "To forget it, run: kubectl mooring release " + b.Name
	}
	event := report.Notef(report.Retained,
		"Load balancer %s (%s) is retained under LoadBalancerBinding %s, because %s. %s",
		annotation.Quote(b.Status.Name), b.Spec.LoadBalancerID, b.Name, f.Parting.Why, next)
	// The cluster's record must have it first, because somebody may release the binding before the owner has gone.
	return f.attempt(WriteBinding{Binding: b, LetGo: model.LBID(b.Spec.LoadBalancerID)}, []Read{f.liveOwner()}, event)
}

// finish ends a clean-up that has no load balancer left.
func finish(f *Facts) Result {
	if !f.HasNoLBLeft {
		return confirmNoLB(f)
	}
	if !f.HasOwnBinding() {
		return letOwnerGo(f)
	}
	return takeBackID(f).before(dropFinishedBinding(f))
}

// confirmNoLB reads afresh before it believes that a departing owner has no load balancer.
// Once its step has been taken, HasNoLBLeft is set.
func confirmNoLB(f *Facts) Result {
	reads := []Read{f.liveOwner(), f.sinceEdit(AllLBs), f.allNodes()}
	// The load balancer that the owner's address stands for may only be hidden from this token.
	if !f.HasOwnBinding() && f.Owner.HasAddress() {
		reads = append(reads, Read{Source: TheAccount, Since: f.Began})
	}
	warnings := f.unprovedWarnings("", "Find out what uses it before you delete it")
	return f.attempt(Announce{hasNoLBLeft: true}, reads, warnings...)
}

func dropFinishedBinding(f *Facts) Result {
	b := f.Binding
	var events []report.Note
	if b.Spec.Deleting {
		events = append(events, report.Notef(report.Deleted,
			"Deleted load balancer %s (%s).", annotation.Quote(b.Status.Name), b.Spec.LoadBalancerID))
	}
	return f.attempt(DropBinding{Binding: b}, []Read{f.liveOwner()}, events...)
}

// takeBackID removes Mooring's own ID annotation from a Service that lives on without that load balancer.
// It would pass for a request if the Service wanted one again.
func takeBackID(f *Facts) Result {
	hasOurAnnotation := f.mayAnnotate() && idannotation.IsMoorings(f.Owner, f.Binding)
	if !hasOurAnnotation || f.Owner.IsDeleting() || f.hasTriedID("") {
		return Result{}
	}
	return f.attempt(PatchOwner{ID: new(model.LBID)}, []Read{f.liveOwner()})
}

// mayAnnotate reports whether Mooring writes the ID annotation on the owner. A SharedLoadBalancer has none.
func (f *Facts) mayAnnotate() bool { return f.Policy.Annotate && !f.Owner.IsShared() }

// letOwnerGo takes the finalizer, the conditions and the address off the owner. It is one write, because while the
// finalizer stays, a condition may be all that remembers that the owner was disowned.
func letOwnerGo(f *Facts) Result {
	patch := PatchOwner{Finalizer: new(false)}
	withdrawn := report.Withdrawn(f.Owner.Status)
	ownsStatus := !f.Owner.ServedElsewhere && !f.Owner.IsShared()
	if ownsStatus && !equality.Semantic.DeepEqual(withdrawn, &f.Owner.Status) {
		patch.Status = withdrawn
	}
	if !f.Owner.HasFinalizer && patch.Status == nil {
		return Result{}
	}
	return f.attempt(patch, []Read{f.liveOwner()})
}
