package engine

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// release deletes or keeps the load balancer of a Service that no longer wants one, and then lets the Service go.
func (r *reconcile) release() *Step {
	if !r.member.Departing {
		return nil
	}
	d, b, current := r.Decision, r.Binding, r.current()
	switch {
	case r.Unconfirmed || r.stillForwarded() || r.awaitsLeavers():
		return nil
	case d.Verdict == ownership.Disown && current:
		return r.disown()
	case d.Verdict == ownership.Disown:
		return firstOf(r.disown, r.letGo)
	case !current && (!r.member.HasFinalizer || r.member.ServedElsewhere || ownership.Keeps(b, r.svc) || ownership.IsCurrent(b, r.svc)):
		return r.letGo() // it is done, or what is left is retained, orphaned or another controller's
	case r.Settings.Identity.BlocksDeletion:
		r.report.Add(
			report.Notef(
				report.InvalidConfiguration,
				"The deletion waits, because it is unclear whether %s or %s is meant to keep the load balancer. Correct or remove the annotation.",
				annotation.KeyDisown,
				annotation.KeyDeletionPolicy,
			),
		)
		r.noteProblems(r.Settings.Problems)
		return nil
	case r.bound() && b.Spec.DisplacedID != "":
		return nil // that one is set aside first
	case r.bound() && len(b.Spec.Intents) == 0 && r.Parting.Kept != "" && d.Verdict != ownership.Lost:
		return firstOf(r.takeBackID, r.keep)
	}
	if step, listed := r.need(Read{Source: AllLBs}); step != nil || !listed && !r.bound() {
		return step
	}
	switch d.Verdict {
	case ownership.Own:
		return r.attempt(Delete{Live: r.Live, Binding: condemn(b)}, r.evidenceForDeletion())
	case ownership.Reclaim:
		return r.acquire()
	case ownership.None, ownership.Lost:
		return r.finish()
	}
	return r.standBy()
}

// evidenceForDeletion are the reads that would show an owner that asks for the load balancer, or another cluster that
// has taken it. Both can come just before the departure, so nothing that was read earlier will do.
func (r *reconcile) evidenceForDeletion() []Read {
	lb := r.liveLB(r.Live)
	lb.Since = later(lb.Since, r.Memory.departedAt)
	askers := Read{Source: TheAskers, ID: r.Live.ID, Name: r.Live.Name, Since: later(r.Began, r.Memory.departedAt)}
	return []Read{r.liveService(), askers, lb}
}

// keep needs no cloud. The cluster's record has it first, as the binding may be released before the Service has gone.
func (r *reconcile) keep() *Step {
	b := retain(r.Binding, r.member, r.Parting)
	next := "A Service of this namespace and name gets it back with its IP. To delete it, run: kubectl mooring delete-orphan " + b.Name
	switch {
	case r.Parting.Heir != nil:
		next = "It is handed over with its IP."
	case b.Spec.Taken:
		next = "To forget it, run: kubectl mooring release " + b.Name
	}
	return r.attempt(WriteBinding{Binding: b, LetGo: model.LBID(b.Spec.LoadBalancerID)}, []Read{r.liveService()},
		report.Notef(report.Retained, "Load balancer %s (%s) is retained under LoadBalancerBinding %s, because %s. %s",
			annotation.Quote(b.Status.Name), b.Spec.LoadBalancerID, b.Name, r.Parting.Why, next))
}

// finish ends a clean-up that has no load balancer left.
func (r *reconcile) finish() *Step {
	if r.Decision.Verdict == ownership.None && !r.Memory.parted {
		reads := []Read{r.liveService(), r.sinceEdit(AllLBs), r.allNodes()}
		if !r.current() &&
			len(r.svc.Status.LoadBalancer.Ingress) > 0 { // what its status stands for may only be hidden from this token
			reads = append(reads, Read{Source: TheAccount, Since: r.Began})
		}
		if step, ok := r.need(reads...); !ok {
			return step
		}
		r.Memory.parted = true
		return r.take(Announce{}, r.unproved("", "Find out what uses it before you delete it")...)
	}
	r.Memory.parted, r.report.Ingress, r.report.NoLB = true, &corev1.LoadBalancerStatus{}, true
	if !r.current() {
		return r.letGo()
	}
	var events []report.Note
	if b := r.Binding; b.Spec.Deleting {
		events = append(
			events,
			report.Notef(
				report.Deleted,
				"Deleted load balancer %s (%s).",
				annotation.Quote(b.Status.Name),
				b.Spec.LoadBalancerID,
			),
		)
	}
	return firstOf(
		r.takeBackID,
		func() *Step { return r.attempt(DropBinding{Binding: r.Binding}, []Read{r.liveService()}, events...) },
	)
}

// takeBackID removes our own ID annotation from a Service that lives on, where it would pass for a request if it wanted a load balancer again.
func (r *reconcile) takeBackID() *Step {
	b, id := r.Binding, string(r.Settings.Identity.ID)
	ours := id != "" && b.Spec.IDAnnotation != "" &&
		(id == b.Spec.LoadBalancerID || id == b.Spec.LostID || id == b.Spec.OutdatedID) &&
		!annotation.DeclaresID(r.svc)
	if !ours || r.svc.DeletionTimestamp != nil || !r.Policy.Annotate || r.triedID("") {
		return nil
	}
	return r.attempt(PatchService{ID: new(model.LBID)}, []Read{r.liveService()})
}

// letGo takes the finalizer, the conditions and the address off the Service, in one write: while
// the finalizer stays, a condition may be all that remembers that the Service was disowned.
func (r *reconcile) letGo() *Step {
	patch := PatchService{Finalizer: new(false)}
	if status := report.Withdrawn(
		r.svc,
	); !r.member.ServedElsewhere && !r.shared() &&
		!equality.Semantic.DeepEqual(status, &r.svc.Status) {
		patch.Status = status
	}
	if !r.member.HasFinalizer && patch.Status == nil {
		return nil
	}
	return r.attempt(patch, []Read{r.liveService()})
}
