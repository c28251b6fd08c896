package engine

import (
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// This file decides what must be read again before a step. A read is asked for only on the way to a write, or as of a
// fixed time: Next is called whenever anything changes, and must not cost a call each time.

// need reports whether some reads are all fresh. If not, it returns the step for the first that is not, or why that
// cannot be taken now.
func (f *Facts) need(reads ...Read) (result Result, areFresh bool) {
	for _, read := range reads {
		if f.isFresh(read) {
			continue
		}
		blocker := f.backoffOf(read)
		if blocker != nil {
			return blockedBy(*blocker), false
		}
		return f.take(read), false
	}
	return Result{}, true
}

// prefer is need for reads that the reconcile can go on without. The caller goes on unless the result has a step.
func (f *Facts) prefer(reads ...Read) Result {
	result, _ := f.need(reads...)
	return result
}

// every repeats a read at an interval, and at most once in a reconcile.
func (f *Facts) every(interval time.Duration, read Read) Result {
	last := f.readAt(read)
	if last.Before(read.Since) {
		return f.prefer(read)
	}
	read.Since = last.Add(interval)
	if read.Since.After(f.Began) {
		return wakeAt(read.Since)
	}
	return f.prefer(read)
}

func (f *Facts) isFresh(read Read) bool {
	at := f.readAt(read)
	return !at.IsZero() && !at.Before(read.Since)
}

// readAt is when something was last read, by this claim or for all of them. It is zero if it never was.
func (f *Facts) readAt(read Read) time.Time {
	switch read.Source {
	case AllLBs:
		return f.LBs.ListedAt
	case AllCertificates:
		return f.LBs.CertificatesAt
	case OneLB:
		// The read may have queued for long, and was sent only just before it ended.
		return later(f.Memory.lastSuccess(read).ended, f.LBs.LBs[read.ID].ReadAt)
	}
	return f.Memory.lastSuccess(read).at
}

// liveOwner is for taking or giving up a load balancer. The cached owner is only good enough to maintain one by.
func (f *Facts) liveOwner() Read { return Read{Source: TheOwner, Since: f.Began} }

// liveLB is for a write to a load balancer, which somebody else may have changed or taken.
func (f *Facts) liveLB(lb *model.LoadBalancer) Read {
	return Read{Source: OneLB, ID: lb.ID, Since: later(f.Began.Add(-model.Fresh), f.Now.Add(-model.MaxReadAge))}
}

// allNodes is for judging backends. With a Node missing, a load balancer that serves it would look like a stranger's.
func (f *Facts) allNodes() Read { return Read{Source: TheNodes, Since: f.Began} }

// sinceEdit reads what the owner's last edit may refer to.
func (f *Facts) sinceEdit(source Source) Read {
	return Read{Source: source, Since: f.Memory.editedAt.Add(-model.Fresh)}
}

// readsToJudgeUse returns the reads that show whether a load balancer is in use.
func (f *Facts) readsToJudgeUse() []Read {
	return []Read{f.liveOwner(), {Source: AllLBs, Since: f.Began.Add(-model.Fresh)}, f.allNodes()}
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
