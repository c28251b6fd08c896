package loadbalancer

import (
	"fmt"
	"runtime/debug"
	"time"

	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file keeps a panic of the engine to the claim that caused it. The same input would panic again
// after a restart, and a process in a crash loop serves no other Service and initialises no Node.
// The engine changes nothing itself, so nothing is left half done. Every caller holds Reconciler.mu.

// tryDecide is decide, and reports false if that panicked. The claim then
// takes no step, and is decided on again at its next edit or the next look at all claims.
func (r *Reconciler) tryDecide(c *claimState) (d engine.Decision, ok bool) {
	defer func() {
		cause := recover()
		if cause != nil {
			r.reportPanic(c, cause)
			r.endReconcile(c)
		}
	}()
	d = r.decide(c, moment{now: time.Now(), began: c.began})
	r.follow(c, d)
	c.panicReportedAt = time.Time{}
	return d, true
}

// tryFind is find, and returns a panic as an error. The rules that it runs are the engine's too, so the owner's claim
// reports the bug.
func (r *Reconciler) tryFind(owner *claim.Owner) (found Found, err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = fmt.Errorf("looking for the load balancer of %s, because of a bug in Mooring: %v", owner.Describe(), cause)
		}
	}()
	return r.find(owner), nil
}

// hadStepAt reports whether a claim would have had a step to take at an earlier time, had it known all that it does now.
func (r *Reconciler) hadStepAt(c *claimState, earlier moment) (hadStep bool) {
	defer func() {
		cause := recover()
		if cause != nil {
			r.reportPanic(c, cause)
		}
	}()
	_, waits := r.decide(c, earlier).Action.(engine.Wait)
	return !waits
}

// record takes in a step's outcome. A panic loses the memory, as a restart would, and makes the claim wait a period.
func (r *Reconciler) record(c *claimState, step engine.Step, outcome engine.Outcome) {
	defer func() {
		cause := recover()
		if cause != nil {
			r.reportPanic(c, cause)
			c.memory = engine.Memory{}
			r.setBackoff(engine.AccountBackoff{})
			c.notBefore = time.Now().Add(r.options.Policy.ResyncPeriod)
		}
	}()
	memory, backoff := engine.Record(r.backoff, step, outcome)
	c.memory = memory
	r.setBackoff(backoff)
}

// endReconcile frees what a claim holds. Those who wait for it hear that it is neither serving nor released.
func (r *Reconciler) endReconcile(c *claimState) {
	if c.busy {
		return // its step is still using the ticket, and queues the claim again
	}
	c.dropTicket()
	c.began, c.steps = time.Time{}, 0
	for _, w := range c.waiters {
		w.answer <- Standing{}
	}
	c.waiters = nil
}

// reportPanic logs the stack and warns the claim's owner, as often as any Warning that stands is repeated.
func (r *Reconciler) reportPanic(c *claimState, cause any) {
	if time.Since(c.panicReportedAt) < report.RepeatAfter(r.options.Policy.ResyncPeriod) {
		return
	}
	c.panicReportedAt = time.Now()
	klog.ErrorS(fmt.Errorf("%v", cause), "The engine panicked", "binding", c.binding, "stack", string(debug.Stack()))

	owner := r.owners.Object(c.key)
	if owner == nil {
		return
	}
	r.Events.Emit(owner, report.Notef(
		report.InternalError,
		"Mooring cannot manage this load balancer, because of a bug in Mooring: %v. It is left as it is, and a deletion waits. "+
			"Undo the last edit, and report the bug with the stack trace from the controller's log.",
		cause,
	))
}
