package loadbalancer

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

const (
	// After maxSteps, far more than it needs, a reconcile rests. That keeps a bug from spinning against an API.
	maxSteps = 50
	rest     = time.Second
	// Sweeps are spaced by minSweepGap, and by sweepRest times their own length, so that a flood of news cannot take the CPU.
	minSweepGap = 50 * time.Millisecond
	sweepRest   = 4
	// holdingAllowance is the priority of a claim whose ticket is ready. The API's window is counted from then.
	holdingAllowance = model.ForBackends - 1
)

// enqueue queues a claim. Within a priority, a reconcile that is under way goes first.
func (r *Reconciler) enqueue(owner string, priority model.Priority, underWay bool, after time.Duration) {
	rank := -2 * int(priority)
	if underWay {
		rank++
	}
	r.queue.AddWithOpts(priorityqueue.AddOpts{Priority: &rank, After: after}, owner)
}

// enqueueOwner queues the claim of a Service or a SharedLoadBalancer. waiter, if set, is told where the reconcile has left it.
func (r *Reconciler) enqueueOwner(obj metav1.Object, waiter chan<- Standing) {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := claim.KeyOf(obj)
	c := r.claimOf(key.BindingName(), key)
	if waiter != nil {
		c.waiters = append(c.waiters, waiter)
	}
	r.enqueue(c.binding, model.ForUsers, false, 0)
}

func (r *Reconciler) watch(informer cache.SharedInformer) error {
	changed := func(obj any) {
		r.enqueueOwner(obj.(metav1.Object), nil)
		r.Changes.Raise() // other claims may be waiting for what it has or asks for
	}
	_, err := informer.AddEventHandler(cache.FilteringResourceEventHandler{
		FilterFunc: func(obj any) bool {
			svc, ok := obj.(*corev1.Service)
			return !ok || svc.Spec.Type != corev1.ServiceTypeClusterIP || len(svc.Finalizers) > 0 || report.HasConditions(svc.Status)
		},
		Handler: cache.ResourceEventHandlerFuncs{
			AddFunc:    changed,
			UpdateFunc: func(_, obj any) { changed(obj) },
			DeleteFunc: func(obj any) {
				if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
					obj = tombstone.Obj
				}
				r.noteDeleted(obj.(metav1.Object))
				changed(obj)
			},
		},
	})
	return err
}

func (r *Reconciler) noteDeleted(object metav1.Object) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.owners.noteDeleted(object)
}

// work takes one step of one claim at a time, each in a goroutine. Only a first attempt at Kubernetes
// counts as one of the workers, so that none waits for DigitalOcean or for a dead webhook.
func (r *Reconciler) work(ctx context.Context, steps *sync.WaitGroup) {
	workers := semaphore.NewWeighted(int64(r.options.Workers))
	for workers.Acquire(ctx, 1) == nil {
		owner, shutdown := r.queue.Get()
		if shutdown {
			return
		}
		c, d := r.start(ctx, owner)
		r.queue.Done(owner)
		occupies := c != nil && !d.CallsCloud() && !d.Retries()
		if !occupies {
			workers.Release(1)
		}
		if c == nil {
			continue
		}
		steps.Go(func() {
			if r.finish(c, d, r.take(ctx, c, d)); occupies {
				workers.Release(1)
			}
		})
	}
}

// start returns a claim with the step to take, or nil if there is none to take now.
func (r *Reconciler) start(ctx context.Context, owner string) (*claimState, engine.Decision) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.claims[owner]
	if c == nil || c.busy {
		return nil, engine.Decision{}
	}
	c.wakeAt = time.Time{} // the queue keeps one entry for each claim, and this was it
	if c.steps++; c.steps > maxSteps {
		klog.FromContext(ctx).Info("A reconcile is not settling", "binding", owner)
		c.dropTicket()
		c.began, c.steps, c.notBefore = time.Time{}, 0, time.Now().Add(rest)
	}
	if wait := time.Until(c.notBefore); wait > 0 {
		r.enqueue(owner, c.currentPriority(), false, wait)
		return nil, engine.Decision{}
	}

	c.began = cmp.Or(c.began, time.Now())
	d, ok := r.tryDecide(c)
	if ok && d.WritesLB() && c.ticket == nil {
		seniority := c.began
		if d.Facts.Owner != nil {
			seniority = d.Facts.Owner.Created
		}
		c.ticket = r.API.Reserve(c.currentPriority, seniority, func() { r.enqueue(owner, holdingAllowance, true, 0) })
		if !c.ticket.Ready() {
			d, ok = r.tryDecide(c)
		}
	}
	if !ok {
		return nil, engine.Decision{}
	}
	if wait, ok := d.Action.(engine.Wait); ok {
		r.settle(c, d, wait)
		return nil, d
	}
	c.busy, r.backoff = true, r.backoff.Sending(d.Step)
	return c, d
}

// finish records a step's outcome, and queues the claim for the next.
func (r *Reconciler) finish(c *claimState, d engine.Decision, outcome engine.Outcome) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c.busy = false
	r.record(c, d.Step, outcome)
	r.enqueue(c.binding, d.Priority, true, 0)
	if d.WritesLB() {
		c.dropTicket()
		r.pollSoon.Raise()
		r.Changes.Raise() // what the claims share may have changed
	}
}

// settle handles a claim that has no step to take for now.
func (r *Reconciler) settle(c *claimState, d engine.Decision, wait engine.Wait) {
	r.record(c, d.Step, engine.Outcome{})
	if c.steps = 0; !wait.RateLimited {
		c.dropTicket()
		c.began = time.Time{}
	}
	if !wait.Until.IsZero() && (c.wakeAt.IsZero() || wait.Until.Before(c.wakeAt)) {
		c.wakeAt = wait.Until
		r.enqueue(c.binding, d.Priority, false, max(time.Until(wait.Until), minSweepGap))
	}

	if !reflect.DeepEqual(c.standings, d.Report.Standings) {
		c.standings = d.Report.Standings
		r.Changes.Raise()
	}

	released := d.Facts.Claim.Owner == nil
	for _, waiter := range c.waiters {
		waiter <- Standing{Serving: d.Report.Ready != nil && d.Report.Ready.Reason == report.Serving, Released: released}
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
	hasBinding := b != nil && b.Spec.Class == r.options.Filter.Class
	if owner == nil && !hasBinding && wait == (engine.Wait{}) {
		delete(r.claims, c.binding)
	}
}

// sweep asks the engine about every claim whenever there is news, and queues those that have a step to take.
func (r *Reconciler) sweep(ctx context.Context) {
	for {
		started := time.Now()
		r.mu.Lock()
		for _, b := range r.Bindings.Index().All() {
			if b.Spec.Class == r.options.Filter.Class {
				r.claimOf(b.Name, claim.KeyIn(b))
			}
		}
		claims := slices.Collect(maps.Values(r.claims))
		r.owners.prune(func(key claim.Key) bool { return r.claims[key.BindingName()] != nil })
		r.mu.Unlock()
		needs := newTagNeeds(r.Nodes.Snapshot())
		for _, c := range claims {
			needs.add(r.review(c).Facts)
		}
		needs.tell(r.BackendTags)
		r.pollSoon.Raise()
		if !loop.Sleep(ctx, max(minSweepGap, sweepRest*time.Since(started))) {
			return
		}
		r.Changes.Wait(ctx, r.options.Policy.ResyncPeriod)
	}
}

func (r *Reconciler) review(c *claimState) engine.Decision {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.claims[c.binding] != c {
		return engine.Decision{}
	}
	d, ok := r.tryDecide(c)
	if !ok {
		return engine.Decision{}
	}
	switch wait, waits := d.Action.(engine.Wait); {
	case c.busy: // its priority is up to date, and it is queued again when its step ends
	case waits:
		r.settle(c, d, wait)
	default:
		r.enqueue(c.binding, d.Priority, !c.began.IsZero(), 0)
	}
	return d
}

// podsMoved queues the claims that depend on where a Service's Pods are: a Local Service's, and a health source's.
func (r *Reconciler) podsMoved(service types.NamespacedName) {
	svc := r.cachedService(service)
	if svc == nil {
		return
	}
	if svc.Spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal {
		r.enqueue(v1alpha1.BindingName(svc.Namespace, svc.Name), model.ForBackends, false, 0)
	}
	for _, b := range r.Bindings.Index().Sharing(claim.KeyOf(svc)) {
		r.enqueue(b.Name, model.ForBackends, false, 0)
	}
}
