// Package engine decides what to do about a claim on a load balancer, one step at a time.
// It has no client, clock or logger: the controller, the plugin and the webhook all run it.
//
// A decision has three parts:
//
//   - Observe works out the Facts from a snapshot and the claim's Memory.
//   - The stages look at the Facts in turn. The first that has a step to take decides.
//   - If none has, status.Explain reports what they had to wait for, and that report is published.
//
// The caller takes the step, passes its outcome to Record, and asks again.
package engine

import (
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/status"
)

// stages returns the stages in the order in which they are asked.
func stages() []Stage {
	return []Stage{
		// First the records that everything else goes by.
		confirmBinding,
		keepFinalizer,
		recordCreate,
		settleIntents,
		setAsideDisplaced,
		abandonReplacement,
		switchFromShared,
		awaitSwitch,
		restartOverlap,
		recordHolders,
		awaitLeavers,
		recordDelayedDeletion,
		recordRequest,
		inheritAccess,
		// Then the load balancer: of a Service that joins a shared one, of an owner that wants one, of an owner that
		// departs, the one that a Service is moving away from, and that of a binding which has no owner.
		join,
		ensure,
		release,
		tendDisplaced,
		tendUnattended,
	}
}

// Input is all that a decision goes by.
type Input struct {
	Snapshot *snapshot.Snapshot
	Memory   Memory
	Backoff  AccountBackoff
	// Began is when the reconcile began. A reconcile is a run of steps, which ends with a Wait that is not RateLimited.
	Began time.Time
	// InheritedAt is when this process took over a load balancer that the claim had already, or zero.
	InheritedAt time.Time
	// Unconfirmed is set while it is unknown whether the last write of the binding took effect.
	Unconfirmed bool
	// RateLimited is set while the claim queues for its turn in the API's rate limit.
	RateLimited bool
}

// Decision is the step to take now, with what it was decided on.
type Decision struct {
	Step
	Facts *Facts
	// Report is set only if no stage had a step to take.
	Report status.Report
	// Standings is set along with it for a SharedLoadBalancer, and is for the claims of its members.
	Standings map[claim.Key]claim.Standing

	blocked []report.Blocker
}

// Next returns the step to take now.
func Next(in Input) Decision {
	facts := Observe(in)
	decision := Decision{Facts: facts}
	var told *report.Told

	result := firstStep(facts, stages()...)
	if result.Step == nil {
		var published Result
		published, decision.Report, told = publish(facts, result.Blocked)
		result = result.then(published)
		if facts.Sharing != nil {
			decision.Standings = facts.Sharing.Standings(decision.Report.Members)
		}
	}
	if result.Step == nil {
		result = result.then(explainPending(facts))
	}

	decision.Step = Step{Action: waitFor(result.Blocked)}
	if result.Step != nil {
		decision.Step = *result.Step
	}
	owner := facts.Claim.LastOwner
	if owner != nil {
		decision.Events = owner.RewordAll(decision.Events)
	}
	decision.Priority, decision.blocked = facts.Priority, result.Blocked
	decision.decided = decided{
		memory: facts.Memory, told: told, at: facts.Now, began: in.Began, resyncPeriod: facts.Policy.ResyncPeriod,
	}
	return decision
}

// waitFor returns the wait that ends when the first of some blockers does.
func waitFor(blocked []report.Blocker) Wait {
	wait := Wait{RateLimited: isRateLimited(blocked)}
	for _, blocker := range blocked {
		wait.Until = report.Earliest(wait.Until, blocker.Until)
	}
	return wait
}

func isRateLimited(blocked []report.Blocker) bool {
	return slices.ContainsFunc(blocked, func(blocker report.Blocker) bool { return blocker.RateLimited })
}
