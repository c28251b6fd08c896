package engine

import (
	"cmp"
	"time"

	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// fightWindow tells an operator that undoes each of our writes from one that syncs now and then.
// A finalizer that is removed later than this after it was put back returns at once.
const fightWindow = time.Second

// finalizerFight follows how quickly somebody else removes the finalizer. The zero value is a Service that never had it.
type finalizerFight struct {
	hadFinalizer bool
	// putBackAt is when the finalizer was last put back. It is zero once that has lasted, or has been undone.
	putBackAt time.Time
	// rounds counts the removals in a row that came within fightWindow. The last was seen at removedAt.
	rounds    int
	removedAt time.Time
}

// observe notices whether the finalizer that was put back has lasted.
func (f finalizerFight) observe(owner Member, now time.Time) finalizerFight {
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
func (f finalizerFight) after(patch PatchService, outcome Outcome) finalizerFight {
	if outcome.Err != nil || !ptr.Deref(patch.Finalizer, false) {
		return f
	}
	if f.hadFinalizer {
		f.putBackAt = outcome.At
	}
	f.hadFinalizer = true
	return f
}

// keepFinalizer puts the finalizer on a Service that wants a load balancer. In a fight, it warns and backs off.
func (r *reconcile) keepFinalizer() *Step {
	if !r.wanted() {
		return nil
	}
	fight := r.Memory.finalizer
	fighting := fight.rounds > 0
	if fighting {
		r.report.Add(report.Notef(report.Contested,
			"Something removes Mooring's finalizer as soon as it is put back, so Mooring puts it back less and less often. "+
				"Without it, no load balancer is created, and a deletion leaves the load balancer running and billed. "+
				"Make the operator or tool that manages this object keep finalizers that are not its own."))
	}
	if r.member.HasFinalizer {
		if fighting {
			r.wakeBy(fight.putBackAt.Add(fightWindow)) // the fight is over if the finalizer is still there then
		}
		return nil
	}
	if fighting && !r.reached(fight.removedAt.Add(apierr.Backoff(fight.rounds, r.Policy.ResyncPeriod))) {
		return nil
	}
	return r.attempt(PatchService{Finalizer: new(true)}, nil)
}

// orphanVanished keeps the load balancer of an owner that has gone without clean-up, and warns on its binding.
func (r *reconcile) orphanVanished(b *binding) *Step {
	write := WriteBinding{Binding: orphan(b)}
	id := b.Spec.LoadBalancerID
	alreadyDeleted := r.World.LBs.Gone.Has(model.LBID(id))
	if !alreadyDeleted {
		write.BindingEvents = []report.Note{
			report.Notef(
				report.Orphaned,
				"%s is gone without clean-up, as when its finalizer is removed. Its load balancer (%s) is kept, and still billed. "+
					"To use it again, create that object again. To delete it, run: kubectl mooring delete-orphan %s",
				describeOwner(b.Spec.Service),
				cmp.Or(id, "if one was created"),
				b.Name,
			),
		}
	}
	return r.attempt(write, []Read{r.liveService()})
}

func describeOwner(owner v1alpha1.ServiceReference) string {
	if owner.Namespace == v1alpha1.SharedNamespace {
		return v1alpha1.SharedKind + " " + owner.Name
	}
	return "Service " + owner.NamespacedName().String()
}
