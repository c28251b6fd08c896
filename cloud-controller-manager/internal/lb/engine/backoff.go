package engine

import (
	"maps"
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
)

// nameMemory is how long the refusal of a name is kept at least.
const nameMemory = time.Hour

// AccountBackoff has the refusals that are about the whole account. Each is remembered once, and holds up every claim
// that it concerns, except for one that probes it each period.
type AccountBackoff struct {
	// creates is a refusal that any create would get, and writes one that any write would get.
	creates, writes try
	names           map[string]nameRefusal
	// freedAt is when Mooring last deleted a load balancer, which made room in the quota.
	freedAt time.Time
}

// nameRefusal is the API's no to a request that had a new name, which may have been the cause.
type nameRefusal struct {
	// failure is nil while the request is under way.
	failure *apierr.Error
	at      time.Time
}

// hasRoomSince reports whether a refusal was for the quota, and room has been made in it since.
func (a AccountBackoff) hasRoomSince(t try) bool {
	return apierr.Is(t.err, apierr.Quota) && t.at.Before(a.freedAt)
}

// refusing returns the refusal that concerns a kind of action, or the zero try.
func (a AccountBackoff) refusing(kind op) try {
	switch {
	case kind == opCreate && a.creates.until.After(a.writes.until):
		return a.creates
	case kind.writesLB():
		return a.writes
	}
	return try{}
}

// Sending notes that a step is under way, so that no other claim asks the API the same meanwhile.
func (a AccountBackoff) Sending(step Step) AccountBackoff {
	probeEnds := step.decided.at.Add(step.decided.resyncPeriod)
	if step.WritesLB() && a.writes.err != nil {
		a.writes.until = probeEnds
	}
	if step.Action.op() == opCreate && a.creates.err != nil {
		a.creates.until = probeEnds
	}
	name := newNameOf(step.Action)
	if name != "" {
		a.names = with(a.names, name, nameRefusal{at: step.decided.at})
	}
	return a
}

func (a AccountBackoff) after(step Step, outcome Outcome) AccountBackoff {
	if step.WritesLB() {
		isUnauthorized := apierr.Is(outcome.Err, apierr.Unauthorized)
		a.writes = afterProbe(a.writes, step, outcome, isUnauthorized)
		if isUnauthorized {
			// One stray 401 must not hold up every backend for a whole period.
			a.writes.until = outcome.At.Add(apierr.Backoff(a.writes.failures, step.decided.resyncPeriod))
		}
	}
	create, ok := step.Action.(Create)
	if ok {
		a.creates = afterProbe(a.creates, step, outcome, refusesEveryCreate(create, outcome.Err))
	}
	if step.Action.op() == opDelete && outcome.Err == nil {
		a.freedAt = outcome.At
		if a.hasRoomSince(a.creates) {
			a.creates.until = time.Time{}
		}
	}
	name := newNameOf(step.Action)
	if name != "" {
		a.names = maps.Clone(a.names)
		maps.DeleteFunc(a.names, func(other string, refusal nameRefusal) bool {
			return other == name || outcome.At.Sub(refusal.at) > nameMemory
		})
		if apierr.Is(outcome.Err, apierr.Invalid) {
			a.names = with(a.names, name, nameRefusal{failure: apierr.Of(outcome.Err), at: outcome.At})
		}
	}
	return a
}

// afterProbe returns a refusal after a step that has put it to the test.
func afterProbe(refusal try, step Step, outcome Outcome, isConfirmed bool) try {
	switch {
	case isConfirmed:
		return refusal.after(step, outcome)
	case step.decided.at.Before(refusal.at):
		return refusal // the step was sent before the refusal, and says nothing of it
	case outcome.Err == nil:
		return try{}
	}
	refusal.until = time.Time{} // the question got no answer, so the next claim may ask it
	return refusal
}

// refusesEveryCreate reports whether a create failed for the quota, or for a scope that every create needs.
func refusesEveryCreate(create Create, err error) bool {
	spec := create.Spec
	needsMoreScopes := len(create.Tags) > 0 || spec.Project != "" || spec.RequestedIP != "" || spec.Subnet != "" ||
		certificate.Served(spec.Rules) != ""
	return apierr.Is(err, apierr.Quota) || apierr.Is(err, apierr.MissingScope) && !needsMoreScopes
}

// newNameOf returns the name that an action asks the API for, or "".
func newNameOf(action Action) string {
	switch action := action.(type) {
	case Create:
		return action.Spec.Name
	case Update:
		if slices.Contains(action.Changed, diff.Name) {
			return action.Spec.Name
		}
	}
	return ""
}
