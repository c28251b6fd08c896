package engine

import (
	"cmp"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file looks after the bindings of load balancers that no owner attends to.

// leftRunning warns of an orphaned load balancer. The Warning begins with which.
func leftRunning(which string, orphan *binding) report.Note {
	return report.Notef(report.OwnershipConflict,
		"%s, %s, is left running and billed, under LoadBalancerBinding %s. "+
			"If it is not needed, run: kubectl mooring delete-orphan %s",
		which, orphan.Spec.LoadBalancerID, orphan.Name, orphan.Name)
}

// isUnattended reports whether the claim has a binding of this controller's that is not its owner's.
func (f *Facts) isUnattended() bool {
	return f.Binding != nil && f.Binding.Spec.Class == f.Class && !f.HasOwnBinding()
}

// tendUnattended orphans, narrows, parks or drops a binding that no owner holds. That includes the binding of a live
// Service's previous load balancer, which this stage deletes when the overlap ends.
func tendUnattended(f *Facts) Result {
	var result Result
	// Keep the claim until its edits are paid for, so that creating the Service again does not reset its limit.
	paidOffAt := f.Memory.edits.paidOffAt
	if f.Owner == nil && !f.hasReached(paidOffAt) {
		result = wakeAt(paidOffAt)
	}
	if !f.isUnattended() || f.Unconfirmed {
		return result
	}
	return result.then(tendBinding(f))
}

func tendBinding(f *Facts) Result {
	b := f.Binding
	isEmpty, isReleased := len(ownership.Exclusives(b)) == 0, b.Spec.Released != ""
	switch {
	case !isReleased && (isEmpty || ownership.Vanished(b)):
		return f.attempt(DropBinding{Binding: b}, []Read{f.liveOwner()})
	case !isReleased:
		return orphanVanished(f)
	case isEmpty:
		return f.attempt(DropBinding{Binding: b}, nil)
	case f.KeptLB == nil:
		return tendUnseen(f)
	}
	return firstStep(f, recordKept, endOverlap, freeName, narrowOrPark)
}

// tendUnseen is for a released binding whose load balancer does not show. It is removed once that is proved gone.
func tendUnseen(f *Facts) Result {
	b, id := f.Binding, model.LBID(f.Binding.Spec.LoadBalancerID)
	// The binding may have gone with the CRD, or have been restored without its status.
	restored := f.save(b, nil)
	// An owner of the binding's name that wants a load balancer takes over what the lost one leaves it, unless it is to
	// start with the access of a shared one.
	isAwaited := f.IsWanted() && f.Decision.Verdict == ownership.Lost && !f.hasYetToInherit()
	holdsOnlyThatLB := id != "" && len(b.Spec.Intents) == 0 && b.Spec.DisplacedID == ""
	if !holdsOnlyThatLB || !f.IsListed() || isAwaited {
		return restored
	}
	if !f.LBs.Absent(id) {
		return restored.then(f.prove(id))
	}
	var events []report.Note
	if b.Spec.Deleting && b.Spec.Overlap != nil {
		events = append(events, report.Notef(report.Deleted,
			"Deleted this Service's previous load balancer, %s (%s), with IP %s.",
			annotation.Quote(b.Status.Name), id, b.Status.IP))
	}
	return f.attempt(DropBinding{Binding: b}, nil, events...)
}

// orphanVanished keeps the load balancer of an owner that has gone without clean-up, and warns on its binding.
func orphanVanished(f *Facts) Result {
	b := f.Binding
	// Once the binding is released, members go by the rules that show. An update without a reply may yet add one.
	landsBy := f.unansweredAt().Add(model.LandsWithin)
	if len(b.Spec.Holders) > 0 && !f.hasReached(landsBy) {
		return wakeAt(landsBy)
	}
	write := WriteBinding{Binding: markOrphaned(b)}
	if !f.LBs.Gone.Has(model.LBID(b.Spec.LoadBalancerID)) {
		write.BindingEvents = []report.Note{report.Notef(report.Orphaned,
			"%s is gone without clean-up, as when its finalizer is removed. Its load balancer (%s) is kept, and still "+
				"billed. To use it again, create that object again. To delete it, run: kubectl mooring delete-orphan %s",
			claim.KeyIn(b).Describe(), cmp.Or(b.Spec.LoadBalancerID, "if one was created"), b.Name)}
	}
	return f.attempt(write, []Read{f.liveOwner()})
}
