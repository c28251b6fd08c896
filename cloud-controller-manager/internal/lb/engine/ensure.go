package engine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// confirmBinding finds out whether the last write of the binding took effect.
func confirmBinding(f *Facts) Result {
	if !f.Unconfirmed {
		return Result{}
	}
	return f.attempt(Read{Source: TheBinding}, nil)
}

// ensure takes an owner that wants a load balancer one step towards it.
func ensure(f *Facts) Result {
	if !f.IsWanted() {
		return Result{}
	}
	switch f.Decision.Verdict {
	case ownership.Member:
		return Result{}
	case ownership.Disown:
		return disown(f)
	case ownership.Own:
		return firstStep(f, findCertificate, recordSighting, awaitChecks, maintain)
	}
	return firstStep(f, restoreBinding, obtain)
}

// restoreBinding writes the owner's binding again if it was deleted, or was restored without its status.
func restoreBinding(f *Facts) Result {
	if !f.HasOwnBinding() {
		return Result{}
	}
	return f.save(f.Binding, []Read{f.liveOwner()})
}

// obtain gets a load balancer for an owner that has none that Mooring may write to.
func obtain(f *Facts) Result {
	listing, isListed := f.need(Read{Source: AllLBs})
	// A bound load balancer can be read by its ID if the list fails.
	if listing.Step != nil || !isListed && !f.IsBound() {
		return listing
	}
	return listing.then(obtainByVerdict(f))
}

func obtainByVerdict(f *Facts) Result {
	verdict := f.Decision.Verdict
	hasNoMembers := f.Sharing != nil && len(f.Sharing.Members) == 0
	switch {
	case hasNoMembers && !f.IsBound() && verdict != ownership.Reclaim:
		return Result{}
	case verdict == ownership.Conflict && f.Sharing != nil && f.Sharing.AwaitsMember():
		return telling(report.Notef(report.Waiting,
			"Load balancer %s is taken over once the member that has it is admitted with all its ports.",
			f.Decision.ID)).then(findCertificate(f))
	case verdict.ForbidsWrites():
		return standBy(f)
	case !f.Owner.HasFinalizer:
		return Result{} // a deletion of the owner would leave the load balancer behind
	case f.hasYetToInherit():
		return Result{} // a load balancer that came before inheritAccess would be more open than the shared one
	case verdict == ownership.Lost:
		return recordLoss(f)
	case verdict == ownership.None:
		return firstStep(f, findCertificate, investigateRejection, create)
	}
	return firstStep(f, findCertificate, acquire)
}

// findCertificate lists the certificates if one is named. It never holds up a reconcile: without a list, the live
// certificate goes on serving.
func findCertificate(f *Facts) Result {
	found := f.namedCertificates()
	switch {
	case len(found) == 0:
		return Result{}
	case slices.ContainsFunc(found, func(c certificate.Result) bool { return c.Unlisted }):
		return f.prefer(Read{Source: AllCertificates, Since: f.LBs.LBs[f.Decision.ID].ChangedAt})
	case slices.ContainsFunc(found, func(c certificate.Result) bool { return c.ID == "" }):
		// It may have been uploaded a moment ago, or be yet to come.
		return f.every(f.Policy.ResyncPeriod, f.sinceEdit(AllCertificates))
	}
	return f.prefer(Read{Source: AllCertificates})
}

// recordLoss lets go of a load balancer that no longer exists, so that the next step makes another.
func recordLoss(f *Facts) Result {
	was, id := f.Binding, f.Decision.ID
	b := markLost(was, f.Owner, f.Class)
	event := report.Notef(report.Missing,
		"Load balancer %s (%s) with IP %s no longer exists. A new one is being created: point DNS at its IP.",
		annotation.Quote(was.Status.Name), id, cmp.Or(was.Status.IP, "none"))
	if f.IsJoining() {
		event.Text = fmt.Sprintf("The Service's own load balancer, %s, no longer exists.", id)
	} else if wasDeletedAsErrored(was) {
		event = report.Notef(report.Errored,
			"Load balancer %s stayed errored without ever having an IP, and is being replaced (%d of at most %d times).",
			id, b.Spec.Replacements, model.MaxErroredRetries)
	}
	return f.save(b, []Read{f.liveOwner()}, event.AlsoForMembers())
}

// standBy handles the verdicts that forbid any write to a load balancer.
func standBy(f *Facts) Result {
	d := f.Decision
	switch d.Verdict {
	case ownership.Taken:
		result := telling(report.Note{Reason: report.OwnershipConflict, Text: d.Why, ForMembers: true})
		return result.then(f.save(markTaken(f.Binding, true), f.readsToJudgeUse()))
	case ownership.Conflict:
		result := telling(report.Note{Reason: report.OwnershipConflict, Text: d.Why})
		if d.Awaited == "" {
			return result
		}
		return result.then(f.save(markAwaited(f.Binding, f.Owner, f.Class, d.Awaited), f.readsToJudgeUse()))
	case ownership.Unsure:
		result := telling(report.Note{Reason: report.Waiting, Text: d.Why})
		if d.ID == "" {
			return result
		}
		return result.then(f.prove(d.ID))
	}
	return Result{}
}

// prove works towards finding a load balancer that does not show, or proving that it has gone.
func (f *Facts) prove(id model.LBID) Result {
	b := f.Binding
	if b != nil && b.Spec.LoadBalancerID == string(id) && b.Spec.ProvisioningSince != nil {
		// A 404 means nothing in a new load balancer's first moments.
		showsAt := b.Spec.ProvisioningSince.Add(model.ShowsWithin)
		if !f.hasReached(showsAt) {
			return wakeAt(showsAt)
		}
	}
	dueAt := f.LBs.NextProof[id]
	if !f.hasReached(dueAt) {
		return wakeAt(dueAt)
	}
	return f.every(time.Second, Read{Source: Absence, ID: id, Since: dueAt})
}

// disown lets go of the load balancer without a call to the cloud.
func disown(f *Facts) Result {
	if !f.HasOwnBinding() || f.Binding.Spec.DisplacedID != "" {
		return Result{}
	}
	id := model.LBID(f.Binding.Spec.LoadBalancerID)
	var events []report.Note
	if id != "" {
		events = append(events, report.Notef(report.Retained,
			"Load balancer %s is disowned: it keeps running, and is no longer managed. "+
				"To hand it to a Service, set %s on that Service to this ID.", id, annotation.KeyID))
	}
	return f.attempt(DropBinding{Binding: f.Binding, LetGo: id}, []Read{f.liveOwner()}, events...)
}
