package status

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file decides whether a report is worth a write of the owner's status.

// freeRewrites is how often a status that somebody else has overwritten is put right before that counts as a fight.
const freeRewrites = 2

// Memory is what is known of the last write of an owner's status. Its methods return a changed copy.
type Memory struct {
	// sent and shown are digests of what was written, and of what the reply then had. The API server may not store it all.
	sent, shown string
	// rewrites counts the writes in a row that undid somebody else's. The last was at rewrittenAt.
	rewrites    int
	rewrittenAt time.Time
}

// Write is a write of an owner's status.
type Write struct {
	Status *corev1.ServiceStatus
	// Use is set for a SharedLoadBalancer.
	Use *v1alpha1.SharedUse
	// Events are for the owner, once the write has succeeded.
	Events []report.Note

	// isRewrite is set if it undoes somebody else's write.
	isRewrite bool
}

// SharedStatus is the write as a SharedLoadBalancer has it.
func (w Write) SharedStatus() v1alpha1.SharedStatus {
	status := v1alpha1.SharedStatus{Conditions: w.Status.Conditions, SharedUse: *w.Use}
	for _, ingress := range w.Status.LoadBalancer.Ingress {
		status.Addresses = append(status.Addresses, ingress.IP)
	}
	return status
}

// At forgets a fight that has been over for two resync periods.
func (m Memory) At(now time.Time, resyncPeriod time.Duration) Memory {
	if !now.Before(m.rewrittenAt.Add(2 * resyncPeriod)) {
		m.rewrites = 0
	}
	return m
}

// After records a write. shown is the status in the reply, or nil if the write failed.
func (m Memory) After(write Write, shown *corev1.ServiceStatus, at time.Time) Memory {
	if write.isRewrite {
		m.rewrites, m.rewrittenAt = m.rewrites+1, at
	}
	if shown != nil {
		m.sent, m.shown = report.Digest(write.Status), report.Digest(shown)
	}
	return m
}

// Fight warns while something else keeps rewriting the status.
func (m Memory) Fight(resyncPeriod time.Duration) []report.Blocker {
	if m.rewrites <= freeRewrites {
		return nil
	}
	return []report.Blocker{{Until: m.rewrittenAt.Add(2 * resyncPeriod), Note: report.Notef(report.Contested,
		"Something else keeps rewriting this Service's address or conditions, "+
			"so Mooring corrects them less and less often. "+
			"Stop the other controller. Or give one of the two a loadBalancerClass.")}}
}

// Publication is all that decides on a write of the status.
type Publication struct {
	*Facts
	Report report.Report
	Memory Memory
	// WritesID is the ID annotation that goes with the write, if one does.
	WritesID *model.LBID
	// QuietUntil is the time before which a change of the conditions alone is not worth a write, or zero.
	QuietUntil time.Time
}

// Decide returns the write that is due, or nil. retryAt is set if one is put off until then.
func (p Publication) Decide() (write *Write, retryAt time.Time) {
	want, is := p.wanted(), &p.Owner.Status
	isDue, isRewrite, retryAt := p.isDue(want)
	write = &Write{Status: want, isRewrite: isRewrite}
	if p.Owner.IsShared() {
		write.Use = new(p.use())
		isDue = isDue || !equality.Semantic.DeepEqual(*write.Use, p.Owner.SharedLB.Status.SharedUse)
	} else {
		write.Events = report.OfStatusChange(is, want)
	}
	if !isDue {
		return nil, retryAt
	}
	return write, time.Time{}
}

func (p Publication) wanted() *corev1.ServiceStatus {
	r := p.Report
	if p.Owner.IsShared() {
		return r.Status(p.Owner.Status, p.Owner.SharedLB.Generation, p.Now)
	}
	// The record is of the Service as the write leaves it, so that the ID annotation takes no second write.
	revision := p.Owner.Revision
	if p.WritesID != nil {
		revision.ID = *p.WritesID
	}
	var own model.LBID
	if p.IsBound() {
		own = model.LBID(p.Binding.Spec.LoadBalancerID)
	}
	r.Observed = revision.Record(own)
	return r.Status(p.Owner.Status, 0, p.Now)
}

func (p Publication) isDue(status *corev1.ServiceStatus) (isDue, isRewrite bool, retryAt time.Time) {
	last := p.Memory
	want, is := report.Digest(status), report.Digest(&p.Owner.Status)
	isOverwritten := last.shown != "" && is != last.shown
	if want == is || want == last.sent && !isOverwritten {
		return false, false, time.Time{}
	}
	keepsAddress := equality.Semantic.DeepEqual(status.LoadBalancer, p.Owner.Status.LoadBalancer)
	if keepsAddress && p.Now.Before(p.QuietUntil) {
		return false, false, p.QuietUntil
	}
	if !isOverwritten {
		return true, false, time.Time{}
	}
	retryAt = last.rewrittenAt.Add(apierr.Backoff(last.rewrites, p.Policy.ResyncPeriod))
	if last.rewrites >= freeRewrites && p.Now.Before(retryAt) {
		return false, false, retryAt
	}
	return true, true, time.Time{}
}
