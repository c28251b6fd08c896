package engine

import (
	"fmt"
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
	// members has each member of a SharedLoadBalancer as it was then.
	members map[types.UID]memberVersion
}

type memberVersion struct {
	digest string
	// wasEdited is set if the member had changed since the admission before.
	wasEdited bool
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
	members, quietMemberChanged := f.memberVersions()
	if limit.paidOffAt.Sub(f.Now) <= maxDebt || f.Owner.Departing || quietMemberChanged {
		return &admission{began: f.Began, members: members}, nil
	}
	return nil, &report.Blocker{
		Until: limit.paidOffAt.Add(-editBurst),
		Note: report.Notef(report.Waiting,
			"The Service has been edited many times in a row. Its latest settings follow within a minute."),
		Partial: true, Behind: true,
	}
}

// memberVersions also reports whether a member has changed that had not at the last admission, or is leaving.
// Such a member is not made to wait for one that is edited all the time.
func (f *Facts) memberVersions() (members map[types.UID]memberVersion, quietMemberChanged bool) {
	members = make(map[types.UID]memberVersion, len(f.Claim.Members))
	for _, m := range f.Claim.Members {
		was := f.Memory.edits.last.members[m.UID]
		is := memberVersion{digest: fmt.Sprint(m.Digest, m.HasFinalizer)}
		is.wasEdited = is.digest != was.digest
		members[m.UID] = is
		quietMemberChanged = quietMemberChanged || is.wasEdited && (!was.wasEdited || m.Departing)
	}
	return members, quietMemberChanged
}

func (e editLimit) after(step Step, outcome Outcome) editLimit {
	if step.admission != nil {
		e.isAdmitted, e.last = true, *step.admission
	}
	if outcome.Calls == 0 || !e.last.began.Equal(step.decided.began) {
		return e
	}
	e.paidOffAt = later(e.paidOffAt, step.decided.at).Add(time.Duration(outcome.Calls) * callCost)
	// The latest edit always follows within a minute.
	if latest := step.decided.at.Add(editBurst + time.Minute); e.paidOffAt.After(latest) {
		e.paidOffAt = latest
	}
	return e
}
