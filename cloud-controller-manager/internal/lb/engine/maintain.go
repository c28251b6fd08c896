package engine

import (
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/update"
)

// maintain makes the load balancer that an owner has what the owner asks for.
func maintain(f *Facts) Result {
	switch {
	case f.hasNeverWorked():
		return replaceErrored(f)
	case !f.canBeUpdated():
		return Result{}
	case f.isVacant():
		return blockedBy(f.Update.Refused...).then(f.park(f.Live, "no member has a port on it"))
	}
	return firstStep(f, investigateRejection, createSuccessor, readLookalikes, sendUpdate)
}

// hasNeverWorked reports whether the load balancer is one of Mooring's making that is errored, and never had an IP.
func (f *Facts) hasNeverWorked() bool {
	return f.Live.Status == model.Errored && f.Live.IP == "" && f.Binding.Spec.ProvisioningSince != nil
}

// canBeUpdated is false while the load balancer is being built, when the API would refuse any write.
func (f *Facts) canBeUpdated() bool { return f.Live.Status != model.New && !f.hasNeverWorked() }

// replaceErrored deletes a load balancer that has never worked, so that another is created.
func replaceErrored(f *Facts) Result {
	since := f.Binding.Status.ErroredSince
	// An owner that could not get a new one now is better off with the old.
	couldGetAnother := !f.Desired.Problems.Invalid() && !f.Desired.NoBackends && !f.isVacant()
	if since == nil || !couldGetAnother || f.Binding.Spec.Replacements >= model.MaxErroredRetries {
		return Result{}
	}
	giveUpAt := since.Add(model.ErroredPatience)
	if !f.hasReached(giveUpAt) {
		return wakeAt(giveUpAt)
	}
	return f.attempt(Delete{Live: f.Live, Binding: markDeleting(f.Binding)}, []Read{f.liveLB(f.Live)})
}

func (f *Facts) updateInput() update.Input {
	hasOurs := f.HasOurDroplet(f.Live) || f.Live.Unknown.Has(model.DropletsField)
	in := update.Input{
		Desired:              f.Desired,
		Live:                 f.Live,
		Settings:             f.Owner.Settings,
		Applied:              f.Memory.applied.record,
		Memory:               f.Memory.lb.update,
		Drift:                f.Policy.Drift,
		Now:                  f.Now,
		Began:                f.Began,
		LastFailed:           f.Memory.tries[opUpdate].err != nil,
		CertificatesAreStale: f.CertificatesAreStale,
		AddsFirstDroplets:    f.Binding.Spec.Adopted && !hasOurs,
		NameBlockers:         f.renameBlockers(),
	}
	if f.Sharing != nil {
		in.Shared = f.Sharing.Rules()
	}
	return in
}

// readLookalikes reads the two things that look like a difference and are none: a destroyed Droplet that has dropped
// out by itself, and a certificate that Let's Encrypt has renewed.
func readLookalikes(f *Facts) Result {
	var reads []Read
	changedAt := f.LBs.LBs[f.Live.ID].ChangedAt
	if slices.Contains(f.Update.Drifted, diff.Backends) {
		missing := model.Without(f.Desired.Spec.Backends.Droplets, f.Live.Backends.Droplets)
		if len(missing) > 0 {
			reads = append(reads, Read{Source: SomeDroplets, Droplets: missing, Since: changedAt})
		}
	}
	if f.namesCertificate() && slices.Contains(f.Update.Drifted, diff.Rules) {
		reads = append(reads, Read{Source: AllCertificates, Since: changedAt})
	}
	if f.namesCertificate() && len(diff.Except(f.Update.Asked, diff.Backends)) > 0 {
		reads = append(reads, f.sinceEdit(AllCertificates))
	}
	return f.prefer(reads...)
}

// sendUpdate sends the request that package update has planned.
func sendUpdate(f *Facts) Result {
	result := blockedBy(slices.Concat(f.Update.Blocked, f.Update.Refused)...)
	if len(f.Update.Request.Changed) == 0 {
		return result
	}
	batching := f.batching()
	if batching != nil {
		return result.then(blockedBy(*batching))
	}
	request := Update{Request: f.Update.Request, Live: f.Live, desired: f.Desired, nodesGeneration: f.Nodes.Generation}
	request.turnsLocal = f.Desired.Exceptional() && desired.TurnsLocal(f.Owner, f.Live, request.Spec.HealthCheck.Port)
	backoff := f.backoffOf(request)
	if backoff != nil {
		return result.then(blockedBy(*backoff))
	}

	// The first name that the owner gives is recorded beforehand, so that removing it undoes the rename even after a crash.
	name := f.Owner.Settings.Identity.Name
	if name != "" && f.Binding.Spec.LastName == "" && slices.Contains(request.Changed, diff.Name) {
		result = result.then(f.save(markRenaming(f.Binding, name), nil))
	}
	tag := request.Spec.Backends.Tag
	if tag != "" && tag != f.Live.Backends.Tag {
		filling, isFilled := f.fillTag(f.Desired.Spec.Backends)
		if !isFilled {
			return result.then(filling)
		}
	}
	return result.then(f.attempt(request, []Read{f.liveLB(f.Live)}, f.updatedEvents(request)...))
}

func (m Memory) afterUpdate(request Update, outcome Outcome) (_ Memory, isRejected bool) {
	switch request.Purpose {
	case ToNarrow:
		m.kept = m.kept.afterNarrowing(request, outcome)
		return m, false
	case ToPark, ToRename:
		// Such a request has the rules too, and could bring back one that has been removed since.
		m.lb.update = m.lb.update.AfterAnyUpdate(outcome.Err, outcome.At)
		return m, false
	}
	if outcome.Err == nil {
		m.applied = m.applied.afterUpdate(request, outcome.LB)
	}
	m.lb.nodesGeneration, m.lb.batchingSince = request.nodesGeneration, time.Time{}
	if outcome.Err == nil && request.turnsLocal {
		m.lb.checks.outdatedUntil = outcome.At.Add(request.Spec.HealthCheck.TimeToUnhealthy())
	}
	m.lb.update, isRejected = m.lb.update.AfterUpdate(request.Request, outcome.Err, outcome.At)
	return m, isRejected
}
