package engine

import (
	"errors"
	"maps"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Memory is what a claim's steps leave for the next. Losing it costs a repeated request, never a load balancer.
type Memory struct {
	service  types.UID
	digest   string
	editedAt time.Time
	// departedAt is when the Service was first seen to want no load balancer any more. It is zero while it wants one.
	departedAt time.Time
	tries      map[op]try
	edits      editLimit
	told       report.Told
	status     published
	finalizer  finalizerFight
	// proxyModeKept is nil until a status with ipMode: Proxy has been written.
	proxyModeKept *bool
	// parted is set once a departing Service is known to have no load balancer left.
	parted bool
	lb     lbMemory
	kept   keptMemory
}

// lbMemory is about one load balancer or, without an ID, about the one that is to be created.
type lbMemory struct {
	id      model.LBID
	applied drift.LastApplied
	repairs drift.Repairs
	// unansweredAt is when an update last ended without a verdict.
	unansweredAt time.Time
	// nodes is the generation of the Nodes that the last update went by.
	nodes  int
	checks checkTimes
	// gatheringSince is when a change of a SharedLoadBalancer's rules began to wait for more members.
	gatheringSince time.Time

	refused map[partKey]refusal
	search  search
	// holderSeenAt is when another load balancer was last seen with the name that this one needs.
	holderSeenAt time.Time

	// untagged leaves the cluster's tags out of the next create.
	untagged bool
	address  refusedAddress
	// created and void are what became of the last create, until the binding has it.
	created *creation
	void    time.Time
}

// try is the last attempt at one kind of action.
type try struct {
	at, ended time.Time
	subject   string
	calls     int
	err       error
	// failures counts those in a row. The next attempt waits for until.
	failures int
	until    time.Time
	// earlier has the last reads of other subjects that succeeded, the newest first.
	// Without them, two stages that read different things would take turns for ever.
	earlier []try
}

// maxEarlierReads is more than the subjects that the stages of one reconcile read from one source.
const maxEarlierReads = 4

// successesExcept returns the successful attempts that are worth keeping after a new one at a subject.
func (t try) successesExcept(subject string) []try {
	last := t
	last.earlier = nil
	kept := slices.DeleteFunc(append([]try{last}, t.earlier...), func(other try) bool {
		return other.at.IsZero() || other.err != nil || other.subject == subject
	})
	return kept[:min(len(kept), maxEarlierReads)]
}

// successAt returns the last attempt at a subject if it succeeded, and otherwise the zero try.
func (t try) successAt(subject string) try {
	if t.err == nil && t.subject == subject {
		return t
	}
	for _, other := range t.earlier {
		if other.subject == subject {
			return other
		}
	}
	return try{}
}

// catchUp forgets what concerned another Service or load balancer, and notices an edit.
func (m Memory) catchUp(member Member, b *v1alpha1.LoadBalancerBinding, now time.Time) Memory {
	if m.service != member.Service.UID {
		m = Memory{service: member.Service.UID, edits: m.edits}
	}
	if m.digest != member.Digest {
		m.digest, m.editedAt, m.edits.takenUp, m.lb.repairs = member.Digest, now, false, nil
	}
	m.parted = m.parted && member.Departing
	if !member.Departing {
		m.departedAt = time.Time{}
	} else if m.departedAt.IsZero() {
		// A read that was under way may have begun before the departure, and must not justify a deletion.
		m.departedAt, m.tries = now, with(m.tries, op(OneLB), try{})
	}
	m.finalizer = m.finalizer.observe(member, now)
	if ownership.IsCurrent(b, member.Service) {
		m.kept = keptMemory{}
	}

	var next lbMemory
	if ownership.IsBound(b, member.Service) {
		next = lbMemory{id: model.LBID(b.Spec.LoadBalancerID), applied: b.Status.Applied}
	}
	if c := m.lb.created; c != nil && c.id == next.id {
		next.applied = c.applied
	}
	if next.id != m.lb.id {
		m.lb, m.tries = next, maps.Clone(m.tries)
		maps.DeleteFunc(m.tries, func(o op, _ try) bool { return o.writesLB() || o == opAnnotate })
	}
	return m
}

// Record returns the claim's memory, and that which all claims share, after a step.
func Record(shared Shared, step Step, outcome Outcome) (Memory, Shared) {
	m, kind, err := step.memory, step.Action.op(), outcome.Err
	m.edits = m.edits.spend(step, outcome)
	rejected := false
	switch a := step.Action.(type) {
	case Create:
		m.lb, rejected = m.lb.afterCreate(a, outcome)
	case Update:
		if a.Narrows {
			m.kept, rejected = m.kept.afterUpdate(a, outcome)
		} else {
			m.lb, rejected = m.lb.afterUpdate(a, outcome)
		}
	case PatchService:
		m.status = m.status.after(a, outcome)
		m.finalizer = m.finalizer.after(a, outcome)
		m.proxyModeKept = keptProxyMode(m.proxyModeKept, a, outcome)
	}
	if kind.writesLB() && err != nil && apierr.Of(err) == nil {
		kind = opBinding // it was not sent, because Kubernetes failed first
	}
	if kind != "" && !rejected && !errors.Is(err, ErrSuperseded) {
		m.tries = with(m.tries, kind, m.tries[kind].next(step, outcome))
	}
	return m, shared.after(step, outcome)
}

// quickRetries is how many conflicts in a row are retried at once, with the object that came first.
const quickRetries = 2

func (t try) next(step Step, outcome Outcome) try {
	next := try{at: step.at, ended: outcome.At, subject: subjectOf(step.Action), calls: outcome.Calls, err: outcome.Err}
	if _, isRead := step.Action.(Read); isRead {
		next.earlier = t.successesExcept(next.subject)
	}
	if outcome.Err == nil {
		return next
	}
	next.failures = t.failures + 1
	switch failure := apierr.Of(outcome.Err); {
	case failure != nil:
		next.until = outcome.At.Add(failure.RetryIn(next.failures, step.period))
	case !isConflict(outcome.Err) || next.failures > quickRetries:
		next.until = outcome.At.Add(apierr.Backoff(next.failures, step.period))
	}
	return next
}

func isConflict(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

// with returns a copy of a map with one more entry, as earlier values of a Memory share the map.
func with[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	next := make(map[K]V, len(m)+1)
	maps.Copy(next, m)
	next[key] = value
	return next
}
