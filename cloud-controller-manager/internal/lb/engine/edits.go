package engine

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// A Service that is edited all the time gets under a tenth of the API's allowance: 25 calls in a minute, 500 in an hour.
const (
	callCost = 7500 * time.Millisecond
	// editBurst is the debt up to which an edit is taken up at once, and editOvershoot what more it may cost to finish it.
	editBurst     = 13 * callCost
	editOvershoot = 2 * callCost
)

// editLimit is a token bucket for the calls that edits cause.
type editLimit struct {
	paidOffAt time.Time
	// takenUp is set once the last edit has been admitted, and began is when the last reconcile that admitted one began.
	takenUp bool
	began   time.Time
	// members has each member as it was at that admission, and whether it had just been edited.
	members map[types.UID]admitted
}

type admitted struct {
	digest string
	edited bool
}

// admitEdit reports whether the reconcile may call DigitalOcean. A change of Nodes and a departure always may.
func (r *reconcile) admitEdit() bool {
	e := &r.Memory.edits
	nodesChanged := r.priority == model.ForBackends && r.World.Nodes.Generation != r.Memory.lb.nodes
	if r.svc == nil || e.takenUp || nodesChanged {
		return true
	}
	limit := editBurst
	if e.began.Equal(r.Began) {
		limit += editOvershoot
	}
	members, calm := r.editedMembers()
	if e.paidOffAt.Sub(r.Now) > limit && !r.member.Departing && !calm {
		r.report.Add(
			report.Notef(
				report.Waiting,
				"The Service has been edited many times in a row. Its latest settings follow within a minute.",
			),
		)
		r.report.Partial, r.report.Behind = true, true
		r.wakeBy(e.paidOffAt.Add(-editBurst))
		return false
	}
	e.takenUp, e.began, e.members = true, r.Began, members
	return true
}

func (e editLimit) spend(step Step, outcome Outcome) editLimit {
	if e.began.Equal(step.began) && outcome.Calls > 0 {
		e.paidOffAt = later(e.paidOffAt, step.at).Add(time.Duration(outcome.Calls) * callCost)
		if most := step.at.Add(editBurst + time.Minute); e.paidOffAt.After(most) {
			e.paidOffAt = most
		}
	}
	return e
}

// editedMembers also reports whether one that had kept still has changed. It is not made to wait for a restless one.
func (r *reconcile) editedMembers() (members map[types.UID]admitted, calm bool) {
	if !r.shared() {
		return nil, false
	}
	members = map[types.UID]admitted{}
	for _, m := range r.Claim.Members {
		was, digest := r.Memory.edits.members[m.Service.UID], fmt.Sprint(m.Digest, m.HasFinalizer)
		members[m.Service.UID] = admitted{digest: digest, edited: digest != was.digest}
		calm = calm || digest != was.digest && (!was.edited || m.Departing)
	}
	return members, calm
}
