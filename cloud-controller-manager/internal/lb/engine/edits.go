package engine

import (
	"fmt"
	"maps"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file keeps an owner that is edited all the time to under a tenth of the API's rate limit: 25 calls in a minute,
// and 500 in an hour. Each call that an edit causes adds to a debt, which time pays off.

const (
	// callCost is the debt for one call.
	callCost = 7500 * time.Millisecond
	// editBurst is the debt up to which an edit is taken up at once.
	editBurst = 13 * callCost
	// editOvershoot is how much more a reconcile may spend to finish what it has begun.
	editOvershoot = 2 * callCost
	// memberBurst is the debt up to which a member's edit is taken up at once, whatever the other members have spent.
	memberBurst = 8 * callCost
)

// editLimit is a token bucket for the calls that edits cause.
type editLimit struct {
	paidOffAt time.Time
	// isAdmitted is set once the owner's last edit has been let through.
	isAdmitted bool
	last       admission
}

// admission lets one edit call DigitalOcean.
type admission struct {
	// began identifies the reconcile that pays for its calls.
	began time.Time
	// members has the limit of each member of a SharedLoadBalancer.
	members map[types.UID]memberLimit
}

// memberLimit is a member's own token bucket, so that it need not wait for another that is edited all the time.
type memberLimit struct {
	paidOffAt time.Time
	digest    string
	// isWaiting is set from an edit of the member until the next write. Meanwhile each call adds to its debt.
	isWaiting bool
}

// admitEdit decides whether the reconcile may call DigitalOcean. It returns an admission if the call is the first for an
// edit, and a blocker if the call must wait. A change of the Nodes and a departure never wait.
func (f *Facts) admitEdit() (*admission, *report.Blocker) {
	limit := f.Memory.edits
	nodesChanged := f.Priority == model.ForBackends && f.Nodes.Generation != f.Memory.lb.nodesGeneration
	if f.Owner == nil || limit.isAdmitted || nodesChanged {
		return nil, nil
	}
	maxDebt := editBurst
	if limit.last.began.Equal(f.Began) {
		maxDebt += editOvershoot
	}
	members, quietMemberWaits := f.memberLimits()
	if limit.paidOffAt.Sub(f.Now) <= maxDebt || f.Owner.Departing || quietMemberWaits {
		return &admission{began: f.Began, members: members}, nil
	}
	return nil, &report.Blocker{
		Until: limit.paidOffAt.Add(-editBurst),
		Note: report.Notef(report.Waiting,
			"The Service has been edited many times in a row. Its latest settings follow within a minute."),
		Partial: true, Behind: true,
	}
}

// memberLimits also reports whether a member is waiting that has caused few calls, or is being deleted.
func (f *Facts) memberLimits() (members map[types.UID]memberLimit, quietMemberWaits bool) {
	members = make(map[types.UID]memberLimit, len(f.Claim.Members))
	for _, m := range f.Claim.Members {
		limit := f.Memory.edits.last.members[m.UID]
		digest := fmt.Sprint(m.Digest, m.HasFinalizer)
		wasEdited := digest != limit.digest
		// A member that is leaving also waits for the read after the write, which frees its ports.
		limit.digest, limit.isWaiting = digest, limit.isWaiting || wasEdited || !m.Joins
		members[m.UID] = limit

		isQuiet := limit.paidOffAt.Sub(f.Now) <= memberBurst
		quietMemberWaits = quietMemberWaits || limit.isWaiting && isQuiet || wasEdited && m.Departing
	}
	return members, quietMemberWaits
}

func (e editLimit) after(step Step, outcome Outcome) editLimit {
	if step.admission != nil {
		e.isAdmitted, e.last = true, *step.admission
	}
	if outcome.Calls == 0 {
		return e
	}
	// Only the reconcile that took up an edit pays for its calls.
	calls := outcome.Calls
	if !e.last.began.Equal(step.decided.began) {
		calls = 0
	}
	e.paidOffAt = withCalls(e.paidOffAt, calls, step.decided.at)

	hasWritten := step.WritesLB() && outcome.Err == nil
	e.last.members = maps.Clone(e.last.members)
	for uid, limit := range e.last.members {
		if limit.isWaiting {
			limit.paidOffAt, limit.isWaiting = withCalls(limit.paidOffAt, calls, step.decided.at), !hasWritten
			e.last.members[uid] = limit
		}
	}
	return e
}

// withCalls returns when a debt is paid off once some calls are added to it.
// The debt is capped, so that the latest edit always follows within a minute.
func withCalls(paidOffAt time.Time, calls int, now time.Time) time.Time {
	debt := later(paidOffAt, now).Sub(now) + time.Duration(calls)*callCost
	return now.Add(min(debt, editBurst+time.Minute))
}
