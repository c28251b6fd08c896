package engine

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/idannotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/status"
)

// quietWait is how long a wait for the rate limit is not worth a write of the conditions. It outlasts the limit's
// minute, so that nothing is written for a claim whose turn comes with the next one.
const quietWait = 90 * time.Second

// publish tells the owner how things stand, once no stage has a step left: first the Warnings that are news, and then
// the status. It also returns the report, and what the owner has been told by the step, which is nil if nothing.
func publish(f *Facts, blocked []report.Blocker) (Result, status.Report, *report.Told) {
	own := f.Memory.status.Fight(f.Policy.ResyncPeriod)
	backoff := f.backoffOf(PatchOwner{})
	if backoff != nil {
		own = append(own, *backoff)
	}
	found := status.Explain(&f.Facts, slices.Concat(blocked, own))
	result := blockedBy(own...).then(wakeAt(found.RecheckAt))
	if found.Withheld {
		return result, found, nil
	}

	// What a failed write of the status was to say may still stand.
	found.Partial = found.Partial || f.Memory.tries[opStatus].err != nil
	shown, events, told := found.Tell(f.Owner.Status, f.Memory.told, f.Now, report.RepeatAfter(f.Policy.ResyncPeriod))
	found.Report = shown
	if len(events) > 0 {
		return f.take(Announce{IsReport: true}, events...), found, &told
	}
	result = result.then(wakeAt(told.NextRepeat(f.Now)))
	if backoff == nil && !f.Owner.ServedElsewhere && !f.hasYetToRecordSwitch() {
		result = result.then(f.writeStatus(shown, isRateLimited(blocked)))
	}
	return result, found, &told
}

func (f *Facts) writeStatus(r report.Report, isRateLimited bool) Result {
	id, idRetryAt := f.idToWrite()
	publication := status.Publication{Facts: &f.Facts, Report: r, Memory: f.Memory.status, WritesID: id}
	if isRateLimited {
		publication.QuietUntil = f.Began.Add(quietWait)
	}
	write, retryAt := publication.Decide()
	switch {
	case write != nil:
		return f.take(PatchOwner{Write: *write, ID: id}, write.Events...)
	case id != nil:
		return f.take(PatchOwner{ID: id})
	}
	return wakeAt(report.Earliest(retryAt, idRetryAt))
}

// idToWrite returns the ID annotation that is to go with the next write of the status, or nil.
// retryAt is set if one is due, and its last write is backing off.
func (f *Facts) idToWrite() (id *model.LBID, retryAt time.Time) {
	// A Service that is joining a SharedLoadBalancer is about to give its load balancer up, and one that is moving to
	// another has the old one's ID until the switch.
	staysOnItsLB := f.Maintains() && !f.IsJoining() && f.Binding.Spec.DisplacedID == ""
	if !staysOnItsLB || !f.mayAnnotate() {
		return nil, time.Time{}
	}
	if !idannotation.IsDue(f.Owner, f.Binding) || f.hasTriedID(f.Live.ID) {
		return nil, time.Time{}
	}
	until := f.Memory.tries[opAnnotate].until
	if !f.hasReached(until) {
		return nil, until
	}
	return &f.Live.ID, time.Time{}
}

// explainPending repeats in a binding without a load balancer what its owner has been told.
func explainPending(f *Facts) Result {
	if !f.IsWanted() || !f.HasOwnBinding() || f.Unconfirmed {
		return Result{}
	}
	ready := f.Owner.Condition(report.ConditionReady)
	isPending := f.Binding.Phase() == v1alpha1.Pending && !ownership.Vanished(f.Binding)
	if !isPending || ready == nil || ready.Status == metav1.ConditionTrue {
		return Result{}
	}
	return f.save(setPendingReason(f.Binding, *ready), nil)
}
