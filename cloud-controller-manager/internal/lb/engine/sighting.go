package engine

import (
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/idannotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// recordSighting stores in the binding what has been learnt of the owner's load balancer.
// If that fails, the later stages still run, so the backends go on following the Nodes.
func recordSighting(f *Facts) Result {
	var result Result
	if f.Decision.UnknownID {
		result = f.prefer(f.sinceEdit(AllLBs)) // the load balancer that is asked for may have been created a moment ago
	}
	b := sighted(f)
	switch {
	case f.Decision.Refusal != "":
		text := ownership.RefusedID(f.Owner.Settings.Identity.ID, f.Decision.Refusal)
		return result.then(f.save(b, f.readsToJudgeUse(), report.Note{Reason: report.OwnershipConflict, Text: text}))
	case ownership.Vanished(b):
		return result.then(f.save(b, []Read{f.liveOwner()})) // a deleted binding is written again only for a live owner
	}
	return result.then(f.save(b, nil, f.policyEvents(b)...))
}

// sighted returns the binding of an owner that has a load balancer, as it should be stored now.
func sighted(f *Facts) *binding {
	lb, tags := f.Live, f.Binding.Spec.Tags
	if f.LBTagging.Done {
		tags = f.Policy.LBTags
	}
	return markSeen(f.Binding, f.Owner, sighting{
		Sighting:    idannotation.Sighting{LB: lb, Refused: f.Decision.Refusal != "", Tried: f.hasTriedID(lb.ID)},
		at:          f.Now,
		reachesUs:   f.reachesUs(),
		defaultName: desired.DefaultName(f.Owner, f.Cluster),
		certificate: f.Certificate,
		applied:     f.appliedToStore(f.Memory.applied.record),
		lists:       f.Memory.applied.listsToStore(f.Binding, lb, f.Desired),
		tags:        tags,
	})
}

// reachesUs reports whether the load balancer has a Droplet of ours. If DigitalOcean does not show its Droplets, it goes
// by what was last applied.
func (f *Facts) reachesUs() bool {
	wasGivenOurs := f.Live.Unknown.Has(model.DropletsField) && f.Memory.applied.record.Has(f.Desired.Spec, diff.Backends)
	return f.HasOurDroplet(f.Live) || wasGivenOurs
}

// hasTriedID reports whether a write of this value of the ID annotation has been accepted or refused.
func (f *Facts) hasTriedID(id model.LBID) bool {
	last, hasTried := f.Memory.tries[opAnnotate]
	return hasTried && last.subject == string(id) && (last.err == nil || isRefusal(last.err))
}
