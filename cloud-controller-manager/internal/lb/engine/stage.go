package engine

import (
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// A Stage looks at the facts, and changes nothing. The zero Result means that it has nothing to do.
//
// The stages in stages() are asked for every claim, even one without an owner. So before a write to the owner's load
// balancer, check Facts.Maintains and canBeUpdated, and pass f.liveLB(f.Live) to attempt as a read.
type Stage func(*Facts) Result

// Result is what a stage has found to do.
type Result struct {
	// Step is nil if there is nothing to do now. The next stage is then asked.
	Step *Step
	// Blocked says what cannot be done yet, until when, and what to tell the user. It does not stop the later stages.
	Blocked []report.Blocker
}

// firstStep asks some stages in turn, until one has a step to take. It keeps the blockers of all that it has asked.
func firstStep(f *Facts, stages ...Stage) Result {
	var result Result
	for _, stage := range stages {
		result = result.then(stage(f))
		if result.Step != nil {
			break
		}
	}
	return result
}

// then adds a later result to this one. If both have a step, this one's counts.
//
// It does not mean "after this has succeeded". The later step is also taken if this result is only blocked, for example
// because its request has just failed. Use before where that would be unsafe.
func (r Result) then(later Result) Result {
	if r.Step != nil {
		return r
	}
	return Result{Step: later.Step, Blocked: append(slices.Clip(r.Blocked), later.Blocked...)}
}

// before returns a later result only once this one has nothing left to do, and is not blocked.
func (r Result) before(later Result) Result {
	if r.Step != nil || len(r.Blocked) > 0 {
		return r
	}
	return later
}

func blockedBy(blockers ...report.Blocker) Result { return Result{Blocked: blockers} }

// telling is the result of a stage that waits for a change elsewhere, and tells the owner why.
// The note goes into the report, which is published once no stage has a step. Only a Warning becomes an event that way.
// A Normal event goes with a step.
func telling(note report.Note) Result { return blockedBy(report.Blocker{Note: note}) }

// wakeAt is the result of a stage that waits for a time, and has nothing to say about it.
// A zero time is no time, and leaves nothing to wait for.
func wakeAt(at time.Time) Result {
	if at.IsZero() {
		return Result{}
	}
	return blockedBy(report.Blocker{Until: at})
}
