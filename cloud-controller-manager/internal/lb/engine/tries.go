package engine

import (
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

const (
	// quickRetries is how many conflicts in a row are retried at once, with the object that came first.
	quickRetries = 2
	// failuresToWarn keeps a passing failure of Kubernetes from raising a Warning.
	failuresToWarn = 3
	// maxEarlierReads is more than the subjects that the stages of one reconcile read from one source.
	maxEarlierReads = 4
)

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

// after returns the try that follows this one.
func (t try) after(step Step, outcome Outcome) try {
	next := try{
		at: step.decided.at, ended: outcome.At, subject: step.Action.subject(), calls: outcome.Calls, err: outcome.Err,
	}
	_, isRead := step.Action.(Read)
	if isRead {
		next.earlier = t.successesExcept(next.subject)
	}
	if outcome.Err == nil {
		return next
	}

	next.failures = t.failures + 1
	period := step.decided.resyncPeriod
	failure := apierr.Of(outcome.Err)
	if failure != nil {
		next.until = outcome.At.Add(failure.RetryIn(next.failures, period))
	} else if !isConflict(outcome.Err) || next.failures > quickRetries {
		next.until = outcome.At.Add(apierr.Backoff(next.failures, period))
	}
	return next
}

// successesExcept returns the successful attempts that are worth keeping after a new one at a subject.
func (t try) successesExcept(subject string) []try {
	last := t
	last.earlier = nil
	kept := slices.DeleteFunc(append([]try{last}, t.earlier...), func(other try) bool {
		return other.at.IsZero() || other.err != nil || other.subject == subject
	})
	return kept[:min(len(kept), maxEarlierReads)]
}

// lastSuccess returns the last attempt at an action if it succeeded, and otherwise the zero try.
// It is always zero for an Announce.
//
// A restart forgets it. So to record a request whose effect no snapshot shows, take two steps: attempt it until this is
// set, and then save the binding. A crash between the two repeats the request, so that must be harmless.
func (m Memory) lastSuccess(action Action) try {
	last, subject := m.tries[action.op()], action.subject()
	if last.err == nil && last.subject == subject {
		return last
	}
	for _, earlier := range last.earlier {
		if earlier.subject == subject {
			return earlier
		}
	}
	return try{}
}

// note tells the owner of a failed attempt at a kind of action.
func (t try) note(kind op) report.Note {
	failure := apierr.Of(t.err)
	cause := "refused " + string(kind) + string(apierrors.ReasonForError(t.err))
	switch {
	case failure != nil:
		return report.OfFailure("", failure)
	case kind.callsCloud():
		return report.Notef(report.CloudRefused, "Waiting: %v.", t.err)
	case isConflict(t.err):
		return report.Notef(report.Waiting, "Another write came first. Trying again.")
	case isRefusal(t.err):
		return report.Note{Reason: report.KubernetesRefused, Cause: cause, Text: fmt.Sprintf(
			"Kubernetes refused a request. Remove the cause that the error names; Mooring keeps trying. It failed at %v.",
			t.err,
		)}
	case t.failures >= failuresToWarn:
		return report.Note{Reason: report.KubernetesRefused, Cause: cause, Text: fmt.Sprintf(
			"A call to Kubernetes keeps failing. Mooring keeps trying; if this lasts, check the API server, "+
				"and any webhook or finalizer that the error names. It failed at %v.", t.err)}
	}
	return report.Note{
		Reason: report.Waiting,
		Cause:  "kubernetes",
		Text:   fmt.Sprintf("Waiting for Kubernetes: %v.", t.err),
	}
}

func isConflict(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

func isRefusal(err error) bool {
	return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsForbidden(err) ||
		apierrors.IsRequestEntityTooLargeError(err)
}
