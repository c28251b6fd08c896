package engine

import (
	"time"

	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// fightWindow tells an operator that undoes each of our writes from one that syncs now and then.
// A finalizer that is removed later than this after it was put back returns at once.
const fightWindow = time.Second

// finalizerFight follows how quickly somebody else removes the finalizer. The zero value is an owner that never had it.
type finalizerFight struct {
	hadFinalizer bool
	// putBackAt is when the finalizer was last put back. It is zero once that has lasted, or has been undone.
	putBackAt time.Time
	// rounds counts the removals in a row that came within fightWindow. The last was seen at removedAt.
	rounds    int
	removedAt time.Time
}

// observed notices whether the finalizer that was put back has lasted.
func (f finalizerFight) observed(owner *claim.Owner, now time.Time) finalizerFight {
	if owner.Departing {
		return finalizerFight{}
	}
	f.hadFinalizer = f.hadFinalizer || owner.HasFinalizer
	if f.putBackAt.IsZero() {
		return f
	}
	if now.Sub(f.putBackAt) >= fightWindow {
		return finalizerFight{hadFinalizer: true}
	}
	if owner.HasFinalizer {
		return f
	}
	return finalizerFight{hadFinalizer: true, rounds: f.rounds + 1, removedAt: now}
}

// after records a patch that has added the finalizer.
func (f finalizerFight) after(patch PatchOwner, outcome Outcome) finalizerFight {
	if outcome.Err != nil || !ptr.Deref(patch.Finalizer, false) {
		return f
	}
	if f.hadFinalizer {
		f.putBackAt = outcome.At
	}
	f.hadFinalizer = true
	return f
}

// keepFinalizer puts the finalizer on an owner that wants a load balancer. If something keeps removing it at once,
// which is called a fight, it warns and backs off.
//
// The later stages still run meanwhile, so the backends go on following the Nodes. It is obtainByVerdict that keeps an
// owner without the finalizer from getting a load balancer.
func keepFinalizer(f *Facts) Result {
	if !f.IsWanted() {
		return Result{}
	}
	fight := f.Memory.finalizer
	var result Result
	if fight.rounds > 0 {
		result = telling(report.Notef(report.Contested,
			"Something removes Mooring's finalizer as soon as it is put back, so Mooring puts it back less and less often. "+
				"Without it, no load balancer is created, and a deletion leaves the load balancer running and billed. "+
				"Make the operator or tool that manages this object keep finalizers that are not its own."))
	}
	retryAt := fight.removedAt.Add(apierr.Backoff(fight.rounds, f.Policy.ResyncPeriod))
	switch {
	case f.Owner.HasFinalizer && fight.rounds > 0:
		// The fight is over if the finalizer is still there then.
		return result.then(wakeAt(fight.putBackAt.Add(fightWindow)))
	case f.Owner.HasFinalizer:
		return result
	case fight.rounds > 0 && !f.hasReached(retryAt):
		return result.then(wakeAt(retryAt))
	}
	return result.then(f.attempt(PatchOwner{Finalizer: new(true)}, nil))
}
