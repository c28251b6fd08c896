package engine

import (
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// A replacement is a move to a load balancer that is made for the purpose. This file begins one, and undoes one that is
// no longer wanted. Package assess decides when one is due, and move.go has the switch.

// createSuccessor creates the load balancer that is to replace the owner's.
func createSuccessor(f *Facts) Result {
	// Without the finalizer, a deletion of the Service would leave both load balancers behind.
	if f.Successor == nil || !f.Owner.HasFinalizer {
		return Result{}
	}
	// The create goes by the successor's settings, and like any other in all else.
	next := *f
	next.Assessment = f.Successor.Assessment
	next.Successor = f.Successor
	return create(&next)
}

// abandonsReplacement reports whether a replacement has been begun, is not published, and is no longer wanted.
func (f *Facts) abandonsReplacement() bool {
	if !f.keepsDisplaced() || !ownership.IsReplacing(f.Binding) {
		return false
	}
	return !assess.StillWants(f.Owner, f.Binding.Spec.Replacement)
}

// abandonReplacement deletes such a load balancer, and gives the owner its old one back. No client has been sent to the
// new one, so no deletion policy applies.
func abandonReplacement(f *Facts) Result {
	mustWait := f.Decision.Verdict == ownership.Frozen || len(f.intents()) > 0
	if f.Owner == nil || !f.abandonsReplacement() || mustWait {
		return Result{}
	}
	b, id := f.Binding, model.LBID(f.Binding.Spec.LoadBalancerID)
	lb := f.Held(b)
	hasGone := id == "" || f.LBs.Absent(id)
	isTaken := lb != nil && f.IsTaken(b, lb)
	switch {
	case hasGone || isTaken:
		return f.save(restoreDisplaced(b), nil, report.Notef(report.Deleted,
			"The replacement of load balancer %s is no longer asked for. The new one was never published, and has gone.",
			b.Spec.DisplacedID))
	case lb == nil:
		return f.prove(id)
	}
	return f.attempt(Delete{Live: lb, Binding: markDeleting(b)}, []Read{f.liveLB(lb)})
}

// interruptReplacement is for a binding whose Service has gone without clean-up before the switch. The binding gets the
// old load balancer back, so that the next Service of that name has the address that clients know. The new one is kept
// too, because the binding may come from a backup that is older than the switch.
func interruptReplacement(f *Facts) Result {
	if f.displacedLB() != nil {
		return f.attempt(WriteBinding{Binding: swapDisplaced(f.Binding)}, []Read{f.liveOwner()})
	}
	listing, isListed := f.need(Read{Source: AllLBs})
	if !isListed {
		return listing
	}
	return listing.then(f.prove(model.LBID(f.Binding.Spec.DisplacedID)))
}
