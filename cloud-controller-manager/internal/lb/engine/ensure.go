package engine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// confirmBinding finds out whether the last write of the binding took effect.
func (r *reconcile) confirmBinding() *Step {
	if !r.Unconfirmed || r.mustWait(op(TheBinding)) {
		return nil
	}
	return r.take(Read{Source: TheBinding})
}

// recordRequest stores since when the owner has asked for a load balancer that another owner has.
func (r *reconcile) recordRequest() *Step {
	b := r.Binding
	if !r.wanted() || r.World.LBs.ListedAt.IsZero() || b != nil && b.Spec.Class != r.World.Class {
		return nil
	}
	for _, lb := range r.AskedFor {
		holder := r.World.Bindings.Holder(lb.ID, r.Claim.Owner)
		if holder != nil && holder.Spec.Released == "" {
			request := ownership.RequestFor(b, r.svc, lb.ID, r.Now)
			return r.save(noteRequest(b, r.member, r.World.Class, &request), []Read{r.liveService()})
		}
	}
	if b == nil || b.Spec.Request == nil {
		return nil
	}
	isRecorded := func(lb *model.LoadBalancer) bool { return string(lb.ID) == b.Spec.Request.LoadBalancerID }
	if slices.ContainsFunc(r.AskedFor, isRecorded) {
		return nil
	}
	return r.save(noteRequest(b, r.member, r.World.Class, nil), nil)
}

// ensure takes a Service that wants a load balancer one step towards it.
func (r *reconcile) ensure() *Step {
	d := r.Decision
	switch {
	case !r.wanted() || d.Verdict == ownership.Member:
		return nil
	case d.Verdict == ownership.Disown:
		return r.disown()
	case d.Verdict == ownership.Own:
		return firstOf(r.findCertificate, r.observe, r.maintain)
	}
	if r.current() { // it may have been deleted, or restored without its status
		if step := r.save(r.Binding, []Read{r.liveService()}); step != nil {
			return step
		}
	}
	// A bound load balancer can be read by its ID if the list fails.
	if step, listed := r.need(Read{Source: AllLBs}); step != nil || !listed && !r.bound() {
		return step
	}
	switch {
	case r.shared() && len(r.Seats) == 0 && !r.bound() && d.Verdict != ownership.Reclaim:
		return nil
	case d.Verdict == ownership.Conflict && r.awaitsMember():
		r.report.Add(
			report.Notef(
				report.Waiting,
				"Load balancer %s is taken over once the member that has it is admitted with all its ports.",
				d.ID,
			),
		)
		return r.findCertificate()
	case d.Verdict == ownership.Conflict || d.Verdict == ownership.Taken || d.Verdict == ownership.Unsure || d.Verdict == ownership.Frozen:
		return r.standBy()
	case !r.member.HasFinalizer:
		return nil // a deletion would leave the load balancer behind
	case d.Verdict == ownership.Lost:
		return r.giveUp()
	case d.Verdict == ownership.None:
		return firstOf(r.findCertificate, r.create)
	}
	return firstOf(r.findCertificate, r.acquire)
}

// save returns the step that stores a binding, or nil if it is stored as it is.
func (r *reconcile) save(b *binding, reads []Read, events ...report.Note) *Step {
	if was := r.Binding; was != nil && !ownership.Vanished(was) && was.Status.Phase == b.Phase() &&
		equality.Semantic.DeepEqual(was, b) {
		return nil
	}
	return r.attempt(WriteBinding{Binding: b}, reads, events...)
}

// findCertificate never holds up a reconcile: without a list, the live certificate goes on serving.
func (r *reconcile) findCertificate() *Step {
	switch found := r.Certificates(); {
	case len(found) == 0:
		return nil
	case slices.ContainsFunc(found, func(c certificate.Result) bool { return c.Unlisted }):
		return r.prefer(Read{Source: AllCertificates, Since: r.World.LBs.LBs[r.Decision.ID].ChangedAt})
	case slices.ContainsFunc(found, func(c certificate.Result) bool { return c.ID == "" }): // it may have been uploaded a moment ago, or be yet to come
		return r.every(r.Policy.ResyncPeriod, r.sinceEdit(AllCertificates))
	}
	return r.prefer(Read{Source: AllCertificates})
}

// certificatesStale reports whether the last attempt to list the certificates failed.
func (r *reconcile) certificatesStale() bool {
	t := r.Memory.tries[op(AllCertificates)]
	return t.err != nil && r.World.LBs.CertificatesAt.Before(t.at)
}

// acquire binds the existing load balancer that the decision names.
func (r *reconcile) acquire() *Step {
	d, lb := r.Decision, r.Live
	adopts := d.Verdict == ownership.Adopt
	if adopts && r.vacant() {
		return nil
	}
	reads := []Read{r.liveService(), r.allNodes()}
	if adopts {
		reads = r.evidence()
	}
	if adopts && len(lb.Certificates()) > 0 { // one may be another namespace's
		if step := r.prefer(Read{Source: AllCertificates}); step != nil {
			return step
		}
	}
	if holder := r.World.Bindings.Holder(lb.ID, r.Claim.Owner); holder != nil {
		return r.takeFrom(holder, reads)
	}

	b := bind(
		r.Binding,
		r.member,
		r.World.Class,
		lb,
		adopts || d.Proof != ownership.ByIntent && r.World.Past.LetGo.Has(lb.ID),
	)
	event := []report.Note{
		report.Notef(
			report.Adopted,
			"Adopted load balancer %s (%s), because %s.",
			annotation.Quote(lb.Name),
			lb.ID,
			d.Proof,
		),
	}
	if d.Proof == ownership.ByIntent {
		b, event = fulfil(b, 0, lb), r.createdEvents(lb)
	} else if r.Binding != nil && r.Binding.Spec.LoadBalancerID != string(lb.ID) && d.Proof != ownership.ByReturn {
		b.Spec.RegionalFor = "" // that was another load balancer's
	}
	if adopts && !r.World.Surroundings().UseOf(lb).HasOurs() && (b.Spec.Grant != nil || len(lb.Backends.Droplets) > 0) {
		b = grant(b, r.member, r.World.Class, lb) // or it would look taken until the first write
	}
	b.Spec.Holders = r.Holders
	if r.shared() {
		b.Spec.LeftoverPorts = slices.DeleteFunc(portsOn(lb), func(port string) bool { return isHeld(r.Holders, port) })
	}
	stranger := adopts && d.Proof != ownership.ByNamesake
	if len(b.Status.Applied) == 0 && r.wanted() && (stranger || d.Proof == ownership.ByIntent) {
		b.Status.Applied = drift.LastApplied{}.Record(r.Desired.Spec, lb.Spec).
			WithoutBackends()
		// what differs is asked for, not drift
	}
	return r.attempt(
		WriteBinding{Binding: b, Contested: stranger},
		reads,
		append(event, r.resetWarnings(b.Status.Applied)...)...)
}

// takeFrom drops the retained or orphaned binding of a load balancer that the Service is entitled to.
func (r *reconcile) takeFrom(holder *binding, reads []Read) *Step {
	switch {
	case !ownership.Yields(holder, r.Live.ID):
		r.report.Add(
			report.Notef(
				report.Waiting,
				"Load balancer %s is still held by %s.",
				r.Live.ID,
				ownership.DescribeHolder(r.svc, holder),
			),
		)
		return nil
	case ownership.GrantOf(r.Binding, r.svc, r.Live.ID) == nil:
		return r.save(grant(r.Binding, r.member, r.World.Class, r.Live), reads)
	}
	return r.attempt(DropBinding{Binding: holder, LetGo: r.Live.ID}, reads)
}

// giveUp lets go of a load balancer that no longer exists, so that the next step makes another.
func (r *reconcile) giveUp() *Step {
	was, id := r.Binding, r.Decision.ID
	b := lose(was, r.member, r.World.Class)
	event := report.Notef(
		report.Missing,
		"Load balancer %s (%s) with IP %s no longer exists. A new one is being created: point DNS at its IP.",
		annotation.Quote(was.Status.Name),
		id,
		cmp.Or(was.Status.IP, "none"),
	)
	if r.joining() {
		event.Text = fmt.Sprintf("The Service's own load balancer, %s, no longer exists.", id)
	} else if wasReplaced(was) {
		event = report.Notef(
			report.Errored,
			"Load balancer %s stayed errored without ever having an IP, and is being replaced (%d of at most %d times).",
			id,
			b.Spec.Replacements,
			maxReplacements,
		)
	}
	return r.save(b, []Read{r.liveService()}, event.AlsoForMembers())
}

// standBy handles the verdicts that allow no write to a load balancer.
func (r *reconcile) standBy() *Step {
	switch d := r.Decision; d.Verdict {
	case ownership.Taken:
		r.report.Add(report.Note{Reason: report.OwnershipConflict, Text: d.Why, ForMembers: true})
		return r.save(cede(r.Binding, true), r.evidence())
	case ownership.Conflict:
		r.report.Add(report.Note{Reason: report.OwnershipConflict, Text: d.Why})
		if d.Awaited != "" {
			return r.save(await(r.Binding, r.member, r.World.Class, d.Awaited), r.evidence())
		}
	case ownership.Unsure:
		r.report.Add(report.Note{Reason: report.Waiting, Text: d.Why})
		if d.ID != "" {
			return r.prove(d.ID)
		}
	}
	return nil
}

// prove works towards finding a load balancer that does not show, or proving it gone.
func (r *reconcile) prove(id model.LBID) *Step {
	if b := r.Binding; b != nil && b.Spec.LoadBalancerID == string(id) && b.Spec.ProvisioningSince != nil &&
		!r.reached(b.Spec.ProvisioningSince.Add(model.ShowsWithin)) {
		return nil // a 404 means nothing yet
	}
	if due := r.World.LBs.NextProof[id]; r.reached(due) {
		return r.every(time.Second, Read{Source: Absence, ID: id, Since: due})
	}
	return nil
}

// disown lets go of the load balancer without a call to the cloud.
func (r *reconcile) disown() *Step {
	if b := r.Binding; r.current() {
		if b.Spec.DisplacedID != "" {
			return nil // that one is set aside first
		}
		id := model.LBID(b.Spec.LoadBalancerID)
		var events []report.Note
		if id != "" {
			events = append(events, report.Notef(
				report.Retained,
				"Load balancer %s is disowned: it keeps running, and is no longer managed. To hand it to a Service, set %s to that ID.",
				id,
				annotation.KeyID,
			))
		}
		return r.attempt(DropBinding{Binding: b, LetGo: id}, []Read{r.liveService()}, events...)
	}
	note := report.Notef(
		report.Disowned,
		"%s is true, so no load balancer is created, adopted or changed for this Service. Remove it to have one managed.",
		annotation.KeyDisown,
	)
	r.report.Notes = slices.Insert(
		r.report.Notes,
		0,
		note,
	) // first, as the condition's reason may be all that remembers it
	if len(r.svc.Status.LoadBalancer.Ingress) > 0 {
		r.report.Ready = &report.Readiness{Status: metav1.ConditionUnknown, Reason: note.Reason, Message: note.Text}
	}
	return nil
}
