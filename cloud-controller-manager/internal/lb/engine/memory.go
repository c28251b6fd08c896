package engine

import (
	"errors"
	"maps"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/update"
)

// Memory is what a claim's steps leave for the next. Losing it costs a repeated request, never a load balancer.
// A restart loses it. A new owner of the same name keeps only the fields edits and kept.
// Earlier values share its maps, so those are replaced and never changed.
type Memory struct {
	// owner and digest identify the version of the owner that was last seen. That was first seen at editedAt.
	owner    types.UID
	digest   string
	editedAt time.Time
	// departedAt is when the owner was first seen to want no load balancer any more. It is zero while it wants one.
	departedAt time.Time
	// hasNoLBLeft is set once a departing owner is known to have no load balancer left.
	hasNoLBLeft bool

	tries     map[op]try
	edits     editLimit
	finalizer finalizerFight
	told      report.Told
	status    status.Memory

	applied lastApplied
	lb      lbMemory
	kept    keptMemory
	move    moveMemory
}

// lbMemory is about the load balancer that the owner has or, without an ID, about the one that is to be created.
// It is reset when the owner gets another.
type lbMemory struct {
	id     model.LBID
	update update.Memory
	checks checkTimes
	// nodesGeneration is that of the Nodes that the last update went by.
	nodesGeneration int
	// batchingSince is when a change of a SharedLoadBalancer's rules began to wait for more members.
	batchingSince time.Time
	// nameHolderSeenAt is when another load balancer was last seen with the name that this one needs.
	nameHolderSeenAt time.Time

	// createUntagged leaves the cluster's tags out of the next create.
	createUntagged bool
	refusedAddress refusedAddress
	// created is the result of the last create, until the binding has it.
	created *creation
	// failedIntent is the time of the last create that is known to have had no effect.
	failedIntent time.Time
}

// caughtUp forgets what concerned another owner or load balancer, and notices an edit.
func (m Memory) caughtUp(owner *claim.Owner, b *binding, now time.Time) Memory {
	if m.owner != owner.UID {
		// The limit on edits stays, so that creating the Service again does not reset it.
		m = Memory{owner: owner.UID, edits: m.edits, kept: m.kept, applied: lastApplied{}.caughtUp(b, nil)}
	}
	if m.digest != owner.Digest {
		m.digest, m.editedAt = owner.Digest, now
		m.edits.isAdmitted, m.lb.update = false, m.lb.update.AfterEdit()
	}
	m.finalizer = m.finalizer.observed(owner, now)
	if owner.Has(b) && b.Spec.DisplacedID == "" {
		m.kept = keptMemory{}
	}

	m = m.noticingDeparture(owner, now)

	var id model.LBID
	if owner.IsBoundBy(b) {
		id = model.LBID(b.Spec.LoadBalancerID)
	}
	if id != m.lb.id {
		m.lb, m.tries = lbMemory{id: id}, maps.Clone(m.tries)
		maps.DeleteFunc(m.tries, func(kind op, _ try) bool { return kind.writesLB() || kind == opAnnotate })
	}
	return m
}

// noticingDeparture notes when an owner was first seen to depart.
func (m Memory) noticingDeparture(owner *claim.Owner, now time.Time) Memory {
	if !owner.Departing {
		m.departedAt, m.hasNoLBLeft = time.Time{}, false
	} else if m.departedAt.IsZero() {
		// A read that was under way may have begun before the departure, and must not justify a deletion.
		m.departedAt, m.tries = now, with(m.tries, op(OneLB), try{})
	}
	return m
}

// Record returns the claim's memory, and the back-offs that all claims share, after a step.
func Record(backoff AccountBackoff, step Step, outcome Outcome) (Memory, AccountBackoff) {
	m := step.decided.memory
	if step.decided.told != nil {
		m.told = *step.decided.told
	}
	m.edits = m.edits.after(step, outcome)

	// A rejected request needs no back-off, because the next one will differ.
	isRejected := false
	switch action := step.Action.(type) {
	case Create:
		m, isRejected = m.afterCreate(action, outcome)
	case Update:
		m, isRejected = m.afterUpdate(action, outcome)
	case PatchOwner:
		m.finalizer = m.finalizer.after(action, outcome)
		if action.Status != nil {
			m.status = m.status.After(action.Write, outcome.Status, step.decided.at)
		}
	case Announce:
		m.hasNoLBLeft = m.hasNoLBLeft || action.hasNoLBLeft
	}

	kind := step.Action.op()
	if kind.writesLB() && outcome.Err != nil && apierr.Of(outcome.Err) == nil {
		kind = opBinding // the request was not sent, because Kubernetes failed first
	}
	if kind != opNone && !isRejected && !errors.Is(outcome.Err, ErrSuperseded) {
		m.tries = with(m.tries, kind, m.tries[kind].after(step, outcome))
	}
	return m, backoff.after(step, outcome)
}

// with returns a copy of a map with one more entry.
func with[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	next := make(map[K]V, len(m)+1)
	maps.Copy(next, m)
	next[key] = value
	return next
}
