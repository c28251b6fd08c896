package engine

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
)

// This file is what a SharedLoadBalancer's claim does, besides all that a Service's does.

const (
	// Members that arrive together share one write. It waits until none has been edited for batchQuiet, and for at most
	// batchLongest.
	batchQuiet   = time.Second
	batchLongest = 5 * time.Second
)

// holders returns who is to hold which port. It is nil unless the owner is a SharedLoadBalancer.
func (f *Facts) holders() []v1alpha1.PortHolder {
	if f.Sharing == nil {
		return nil
	}
	return f.Sharing.Holders
}

// recordHolders stores who holds which port: before its rule is added, and after its rule has gone.
func recordHolders(f *Facts) Result {
	if f.Sharing == nil || !f.HasOwnBinding() || equality.Semantic.DeepEqual(f.Binding.Spec.Holders, f.holders()) {
		return Result{}
	}
	b := setHolders(f.Binding, f.holders())
	if !f.Owns() || !sharing.FreesPort(f.Binding.Spec.Holders, f.holders()) {
		return f.save(b, nil)
	}

	// If DigitalOcean does not show the rules, only our own write can tell that one has gone.
	rulesAreHidden := f.Live.Unknown.Has(model.RulesField) && f.Forwards(f.Live)
	if rulesAreHidden && !f.Memory.applied.record.Has(f.Desired.Spec, diff.Rules) {
		return Result{}
	}
	reads := []Read{f.liveLB(f.Live)}
	unansweredAt := f.unansweredAt()
	if !unansweredAt.IsZero() {
		landsBy := unansweredAt.Add(model.LandsWithin)
		if !f.hasReached(landsBy) {
			return wakeAt(landsBy)
		}
		reads = append(reads, Read{Source: OneLB, ID: f.Live.ID, Since: landsBy})
	}
	return f.save(b, reads)
}

// recordDelayedDeletion stores the policy of a SharedLoadBalancer whose deletion has had to wait for members.
// Once they have gone, nothing else tells that it had to.
func recordDelayedDeletion(f *Facts) Result {
	if !f.HasOwnBinding() || !f.Owner.DeletionWaited {
		return Result{}
	}
	b := setPolicy(f.Binding, f.Owner)
	return f.save(b, nil, f.policyEvents(b)...)
}

// isNeededByLeaver reports whether a Service that has left a departing SharedLoadBalancer has yet to copy the network
// and lists from its binding.
func (f *Facts) isNeededByLeaver() bool {
	return f.HasOwnBinding() && slices.ContainsFunc(f.Claim.Members, func(m claim.Member) bool {
		return sharing.ToInheritFrom(f.Snapshot, m.Owner) == f.Binding
	})
}

// observeBatching notes since when a change of nothing but the members' rules has been due.
func observeBatching(f *Facts) {
	if f.changesOnlyRules() {
		f.Memory.lb.batchingSince = cmp.Or(f.Memory.lb.batchingSince, f.Now)
		return
	}
	// Just after an edit nothing may be due, until its ports are recorded. That must not begin the wait again, or a
	// member that is edited all the time would put the write off for ever.
	if f.hasReached(f.Memory.editedAt.Add(batchQuiet)) {
		f.Memory.lb.batchingSince = time.Time{}
	}
}

func (f *Facts) changesOnlyRules() bool {
	return f.Sharing != nil && slices.Equal(f.Update.Request.Changed, []diff.Field{diff.Rules})
}

// batching says for how long a change of the rules waits for more members. It is nil if it does not wait.
func (f *Facts) batching() *report.Blocker {
	if !f.changesOnlyRules() {
		return nil
	}
	until := report.Earliest(f.Memory.editedAt.Add(batchQuiet), f.Memory.lb.batchingSince.Add(batchLongest))
	if f.hasReached(until) {
		return nil
	}
	return &report.Blocker{Until: until, Behind: true}
}
