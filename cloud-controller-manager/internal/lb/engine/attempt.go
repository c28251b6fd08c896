package engine

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file decides whether an action may be tried now.

// attempt returns the step for an action or, before that, for the first of some reads that is not fresh.
// If the action is backing off, nothing is read. The events are emitted once the action has succeeded.
//
// It does not check whether the action has succeeded before. The stage must do that, or it repeats the action for ever.
func (f *Facts) attempt(action Action, reads []Read, events ...report.Note) Result {
	blocker := f.backoffOf(action)
	if blocker != nil {
		return blockedBy(*blocker)
	}
	// The reads wait too, because they would be old by the time that the turn comes.
	if action.op().writesLB() && f.RateLimited {
		return blockedBy(report.Blocker{
			Note:    report.Notef(report.Waiting, "Waiting for a turn in the rate limit of DigitalOcean's API."),
			Partial: true, RateLimited: true,
		})
	}
	result, areFresh := f.need(reads...)
	if !areFresh {
		return result
	}

	return f.take(action, events...)
}

// save returns the step that stores a binding, unless it is stored as it is.
func (f *Facts) save(b *binding, reads []Read, events ...report.Note) Result {
	was := f.Binding
	isStored := was != nil && !ownership.Vanished(was) && was.Status.Phase == b.Phase()
	if isStored && isSameBinding(was, b) {
		return Result{}
	}
	return f.attempt(WriteBinding{Binding: b}, reads, events...)
}

// isSameBinding takes an empty list for a missing one, as the API server does. Nearly every decision asks this of two
// bindings that are identical, and reflect finds that out several times faster.
func isSameBinding(a, b *binding) bool {
	return reflect.DeepEqual(a, b) || equality.Semantic.DeepEqual(a, b)
}

// take returns the step for an action, unless the owner's edits have used up its share of the rate limit.
func (f *Facts) take(action Action, events ...report.Note) Result {
	step := &Step{Action: action, Events: events}
	if !action.op().callsCloud() {
		return Result{Step: step}
	}
	admitted, blocker := f.admitEdit()
	if blocker != nil {
		return blockedBy(*blocker)
	}
	step.admission = admitted
	return Result{Step: step}
}

// backoffOf says why an action must wait for an earlier failure. It is nil if it need not.
func (f *Facts) backoffOf(action Action) *report.Blocker {
	kind := action.op()
	// A create and a delete write the binding first.
	if kind == opCreate || kind == opDelete {
		blocker := f.backoffOf(WriteBinding{})
		if blocker != nil {
			return blocker
		}
	}

	last := f.Memory.tries[kind]
	if f.isHeldUpBy(last, action) {
		note := last.note(kind)
		editMayHaveFixedIt := kind.writesLB() && last.at.Before(f.Memory.editedAt) && note.Reason.NeedsPerson()
		return &report.Blocker{Until: last.until, Note: note, Partial: true, Behind: editMayHaveFixedIt}
	}
	refusal := f.Backoff.refusing(kind)
	if !f.hasReached(refusal.until) {
		return &report.Blocker{Until: refusal.until, Note: refusal.note(kind), Partial: true}
	}
	return nil
}

// isHeldUpBy reports whether the claim's own last attempt of that kind keeps an action from being tried now.
func (f *Facts) isHeldUpBy(last try, action Action) bool {
	if last.until.IsZero() {
		return false
	}
	// The back-off of a setting holds up no backend.
	update, isUpdate := action.(Update)
	if isUpdate && last.subject == settingsOnly && slices.Equal(update.Changed, []diff.Field{diff.Backends}) {
		return false
	}
	// No reconcile tries again what has failed in it, or two slow failures could take turns for ever.
	failedInThisReconcile := !last.at.Before(f.Began) && !f.RateLimited
	isOver := f.hasReached(last.until) || f.Backoff.hasRoomSince(last)
	return failedInThisReconcile || !isOver
}
