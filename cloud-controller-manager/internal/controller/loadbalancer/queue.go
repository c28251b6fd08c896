package loadbalancer

import (
	"cmp"
	"context"
	"reflect"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

const (
	// After maxSteps, far more than it needs, a reconcile rests. That keeps a bug from spinning against an API.
	maxSteps = 50
	rest     = time.Second
	// minWait is the shortest time for which a claim is put off.
	minWait = 50 * time.Millisecond
	// holdingAllowance is the priority of a claim whose ticket is ready. The API's window is counted from then.
	holdingAllowance = model.ForBackends - 1
)

// enqueue queues a claim. Within a priority, a reconcile that is under way goes first.
func (r *Reconciler) enqueue(binding string, priority model.Priority, underWay bool, after time.Duration) {
	rank := -2 * int(priority)
	if underWay {
		rank++
	}
	r.queue.AddWithOpts(priorityqueue.AddOpts{Priority: &rank, After: after}, binding)
}

// enqueueOwner queues the claim of a Service or a SharedLoadBalancer, and adds some waiters to it.
func (r *Reconciler) enqueueOwner(key claim.Key, waiters ...waiter) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.claimOf(key.BindingName(), key)
	c.waiters = append(c.waiters, waiters...)
	c.markWoken()
	r.enqueue(c.binding, model.ForUsers, false, 0)
}

// work takes one step of one claim at a time, each in a goroutine. Only a first attempt at Kubernetes
// counts as one of the workers, so that none waits for DigitalOcean or for a dead webhook.
func (r *Reconciler) work(ctx context.Context, steps *sync.WaitGroup) {
	workers := semaphore.NewWeighted(int64(r.options.Workers))
	for workers.Acquire(ctx, 1) == nil {
		binding, shutdown := r.queue.Get()
		if shutdown {
			return
		}
		c, d := r.start(ctx, binding)
		r.queue.Done(binding)
		occupiesWorker := c != nil && !d.CallsCloud() && !d.Retries()
		if !occupiesWorker {
			workers.Release(1)
		}
		if c == nil {
			continue
		}
		steps.Go(func() {
			r.finish(c, d, r.take(ctx, c, d))
			if occupiesWorker {
				workers.Release(1)
			}
		})
	}
}

// start returns a claim with the step to take, or nil if there is none to take now.
func (r *Reconciler) start(ctx context.Context, binding string) (*claimState, engine.Decision) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.claims[binding]
	if c == nil || c.busy {
		return nil, engine.Decision{}
	}
	r.reportOverlooked(ctx, c)
	c.markWoken()
	c.wakeAt = time.Time{} // the queue keeps one entry for each claim, and this was it
	c.steps++
	if c.steps > maxSteps {
		klog.FromContext(ctx).Info("A reconcile is not settling", "binding", binding)
		c.dropTicket()
		c.began, c.steps, c.notBefore = time.Time{}, 0, time.Now().Add(rest)
	}
	restLeft := time.Until(c.notBefore)
	if restLeft > 0 {
		r.enqueue(binding, c.currentPriority(), false, restLeft)
		return nil, engine.Decision{}
	}

	c.began = cmp.Or(c.began, time.Now())
	r.markHeard(c)
	d, ok := r.tryDecide(c)
	if ok && d.WritesLB() && c.ticket == nil {
		r.takeTicket(c, d)
		if !c.ticket.Ready() {
			d, ok = r.tryDecide(c)
		}
	}
	if !ok {
		return nil, engine.Decision{}
	}
	wait, waits := d.Action.(engine.Wait)
	if waits {
		r.settle(c, d, wait)
		return nil, d
	}
	c.busy = true
	r.setBackoff(r.backoff.Sending(d.Step))
	return c, d
}

// takeTicket queues a claim for its turn in the API's rate limit. Older owners go first.
func (r *Reconciler) takeTicket(c *claimState, d engine.Decision) {
	seniority := c.began
	if d.Facts.Owner != nil {
		seniority = d.Facts.Owner.Created
	}
	c.ticket = r.API.Reserve(c.currentPriority, seniority, func() { r.enqueue(c.binding, holdingAllowance, true, 0) })
}

func (r *Reconciler) setBackoff(backoff engine.AccountBackoff) {
	r.News.Add(backoff.ChangedSince(r.backoff)...)
	r.backoff = backoff
}

// finish records a step's outcome, and queues the claim for the next.
func (r *Reconciler) finish(c *claimState, d engine.Decision, outcome engine.Outcome) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c.busy = false
	r.record(c, d.Step, outcome)
	// A change that came during the step may have made the claim more urgent.
	r.enqueue(c.binding, min(d.Priority, c.currentPriority()), true, 0)
	if d.WritesLB() {
		c.dropTicket()
		r.pollSoon.Raise()
	}
}

// settle handles a claim that has no step to take for now.
func (r *Reconciler) settle(c *claimState, d engine.Decision, wait engine.Wait) {
	r.record(c, d.Step, engine.Outcome{})
	c.steps = 0
	if !wait.RateLimited {
		c.dropTicket()
		c.began, c.restedAt = time.Time{}, &moment{now: d.Facts.Now, began: d.Facts.Began}
	}
	wakeAt := report.Earliest(c.wakeAt, wait.Until)
	if !wakeAt.Equal(c.wakeAt) {
		c.wakeAt = wakeAt
		r.enqueue(c.binding, d.Priority, false, max(time.Until(wakeAt), minWait))
	}

	if !reflect.DeepEqual(c.standings, d.Standings) {
		c.standings = d.Standings
		r.News.Add(snapshot.TopicOfOwner(c.key))
	}
	for _, w := range c.waiters {
		w.answer <- w.standingAfter(d)
	}
	c.waiters = nil
	r.forgetWhatIsOver(c, d, wait)
}

// forgetWhatIsOver frees the memory of a claim that has come to rest, and the claim itself once it has no work left.
func (r *Reconciler) forgetWhatIsOver(c *claimState, d engine.Decision, wait engine.Wait) {
	if c.isOwners() && !r.owners.hasCaughtUp(c.key) {
		return
	}
	owner, b := d.Facts.Owner, d.Facts.Binding
	if c.isOwners() && (owner == nil || !owner.Departing) {
		r.owners.useCached(c.key)
	}
	if owner == nil && !r.isOurs(b) && wait == (engine.Wait{}) {
		r.subscribe(c, nil)
		delete(r.claims, c.binding)
	}
}
