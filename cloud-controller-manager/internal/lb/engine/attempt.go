package engine

import (
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file decides whether an action may be tried now. Reads are asked for only on the way to a write, or
// as of a fixed time: Next is called whenever anything changes, and must not cost a call each time.

// attempt returns the step for an action or, before that, for the first read that it lacks. It
// returns nil if any of them has to wait, and then reads nothing.
func (r *reconcile) attempt(a Action, reads []Read, events ...report.Note) *Step {
	if r.mustWait(a.op()) {
		return nil
	}
	if step, ok := r.need(reads...); !ok {
		return step
	}
	if a.op().writesLB() && r.Starved {
		r.report.Add(report.Notef(report.Waiting, "Waiting for a turn in the allowance of DigitalOcean's API."))
		r.report.Partial, r.wait.Allowance = true, true
		return nil
	}
	return r.take(a, events...)
}

// take returns the step for an action, unless the Service's edits have used up its share of the allowance.
func (r *reconcile) take(a Action, events ...report.Note) *Step {
	if a.op().callsCloud() && !r.admitEdit() {
		return nil
	}
	return &Step{Action: a, Events: events}
}

// need reports whether some reads are fresh enough. If not, it returns the step for the first that is not, or nil if that has failed.
func (r *reconcile) need(reads ...Read) (step *Step, ok bool) {
	for _, read := range reads {
		switch at := r.readAt(read); {
		case !at.IsZero() && !at.Before(read.Since):
		case r.mustWait(read.op()):
			return nil, false
		default:
			return r.take(read), false
		}
	}
	return nil, true
}

// prefer is need for reads that the reconcile can go on without.
func (r *reconcile) prefer(reads ...Read) *Step {
	step, _ := r.need(reads...)
	return step
}

// every repeats a read at an interval, and at most once in a reconcile.
func (r *reconcile) every(interval time.Duration, read Read) *Step {
	if at := r.readAt(read); !at.Before(read.Since) {
		if read.Since = at.Add(interval); read.Since.After(r.Began) {
			r.wakeBy(read.Since)
			return nil
		}
	}
	return r.prefer(read)
}

// readAt is when something was last read, by this claim or for all of them.
func (r *reconcile) readAt(read Read) time.Time {
	switch account := r.World.LBs; read.Source {
	case AllLBs:
		return account.ListedAt
	case AllCertificates:
		return account.CertificatesAt
	case OneLB:
		// The read may have queued for long, and was sent only just before it ended.
		return later(r.lastSuccess(read).ended, account.LBs[read.ID].ReadAt)
	}
	return r.doneAt(read)
}

// doneAt is when the claim last began an action that then succeeded, or zero.
func (r *reconcile) doneAt(a Action) time.Time { return r.lastSuccess(a).at }

func (r *reconcile) lastSuccess(a Action) try { return r.Memory.tries[a.op()].successAt(subjectOf(a)) }

// mustWait reports whether a kind of action is backing off, and tells the Service why.
func (r *reconcile) mustWait(kind op) bool {
	if (kind == opCreate || kind == opDelete) && r.mustWait(opBinding) {
		return true
	}
	t := r.Memory.tries[kind]
	// No reconcile tries again what has failed in it, or two slow failures could take turns for ever.
	if t.until.IsZero() || (!r.Now.Before(t.until) || r.Shared.outdates(t)) && (t.at.Before(r.Began) || r.Starved) {
		if t = r.Shared.refusing(kind); !r.Now.Before(t.until) {
			return false
		}
	} else if kind.writesLB() && t.at.Before(r.Memory.editedAt) && noteOf(kind, t).Reason.NeedsPerson() {
		r.report.Behind = true // the edit may have removed the cause
	}
	r.report.Add(noteOf(kind, t))
	r.report.Partial = true
	r.wakeBy(t.until)
	return true
}

// failuresToWarn keeps a passing failure of Kubernetes from raising a Warning.
const failuresToWarn = 3

func noteOf(kind op, t try) report.Note {
	switch failure := apierr.Of(t.err); {
	case failure != nil:
		return report.OfFailure("", failure)
	case kind.callsCloud():
		return report.Notef(report.CloudRefused, "Waiting: %v.", t.err)
	case isConflict(t.err):
		return report.Notef(report.Waiting, "Another write came first. Trying again.")
	case isRefusal(t.err) || t.failures >= failuresToWarn:
		text := fmt.Sprintf("Kubernetes refused %v. Remove the cause; Mooring keeps trying.", t.err)
		if !isRefusal(t.err) {
			text = fmt.Sprintf(
				"Kubernetes keeps failing at %v. Mooring keeps trying; if this lasts, check the API server, and any webhook or finalizer named here.",
				t.err,
			)
		}
		return report.Note{
			Reason: report.KubernetesRefused,
			Cause:  "refused " + string(kind) + string(apierrors.ReasonForError(t.err)),
			Text:   text,
		}
	}
	return report.Note{
		Reason: report.Waiting,
		Cause:  "kubernetes",
		Text:   fmt.Sprintf("Waiting for Kubernetes: %v.", t.err),
	}
}

func isRefusal(err error) bool {
	return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsForbidden(err) ||
		apierrors.IsRequestEntityTooLargeError(err)
}

// liveService is for taking or giving up a load balancer. The cached Service is only good enough to maintain one by.
func (r *reconcile) liveService() Read { return Read{Source: TheService, Since: r.Began} }

// maxReadAge bounds how old that read gets while the write waits for the allowance.
const maxReadAge = 25 * time.Second

// liveLB is for a write to a load balancer, which somebody else may have changed or taken.
func (r *reconcile) liveLB(lb *model.LoadBalancer) Read {
	read := Read{Source: OneLB, ID: lb.ID, Since: later(r.Began.Add(-model.Fresh), r.Now.Add(-maxReadAge))}
	if r.Starved {
		r.reached(r.readAt(read).Add(maxReadAge))
	}
	return read
}

// allNodes is for judging backends: with a Node missing, a load balancer that serves it would look like a stranger's.
func (r *reconcile) allNodes() Read { return Read{Source: TheNodes, Since: r.Began} }

// sinceEdit reads what the Service's last edit may refer to.
func (r *reconcile) sinceEdit(source Source) Read {
	return Read{Source: source, Since: r.Memory.editedAt.Add(-model.Fresh)}
}

// evidence is for judging whether a load balancer is in use.
func (r *reconcile) evidence() []Read {
	return []Read{r.liveService(), {Source: AllLBs, Since: r.Began.Add(-model.Fresh)}, r.allNodes()}
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
