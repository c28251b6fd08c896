package loadbalancer

import (
	"cmp"
	"context"
	"time"

	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

const (
	// provisionsWithin is how long provisioning ordinarily takes, with room to spare.
	provisionsWithin   = 3 * time.Minute
	longestPollBackoff = 15 * time.Second
)

// pollInterval is how often to look at a load balancer that has been awaited for so long.
func pollInterval(age time.Duration) time.Duration {
	return max(model.Fresh, (age-provisionsWithin)/4)
}

// poll keeps the inventory of load balancers current: each resync period, and faster while one is awaited.
func (r *Reconciler) poll(ctx context.Context) {
	var polled time.Time
	pollWhenDue := func(int) error {
		awaited, interval, resyncIsDue := r.awaitPoll(ctx, polled)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		polled = time.Now()
		err := r.pollOnce(ctx, awaited, polled.Add(-min(interval, model.Fresh)/2), resyncIsDue)
		if err != nil && ctx.Err() == nil {
			klog.FromContext(ctx).Error(err, "Cannot read the account's load balancers")
		}
		return err
	}
	backoff := loop.Doubling(min(r.options.Policy.ResyncPeriod, longestPollBackoff))
	for loop.UntilSuccess(ctx, backoff, pollWhenDue) == nil {
		continue
	}
}

// awaitPoll returns once the next poll is due, or the context has ended. A list that anybody has made counts as a poll.
func (r *Reconciler) awaitPoll(
	ctx context.Context, polled time.Time,
) (awaited []model.LBID, interval time.Duration, resyncIsDue bool) {
	for {
		listed := r.Inventory.LBs.ListedAt()
		if listed.After(polled) {
			polled = listed
		}
		awaited, interval = r.awaited()
		untilResync, untilPoll := time.Until(listed.Add(r.options.Policy.ResyncPeriod)), time.Until(polled.Add(interval))
		wait := min(untilResync, untilPoll)
		if wait <= 0 || ctx.Err() != nil {
			return awaited, interval, untilResync <= 0
		}
		if r.pollSoon.Wait(ctx, wait) {
			loop.Sleep(ctx, min(wait, 200*time.Millisecond)) // steps end in crowds
		}
	}
}

// pollOnce brings the awaited load balancers up to since, and all others too if a resync is due.
func (r *Reconciler) pollOnce(ctx context.Context, awaited []model.LBID, since time.Time, resyncIsDue bool) error {
	lbs := r.Inventory.LBs
	if len(awaited) == 0 {
		return lbs.List(doapi.WithPriority(ctx, model.ForDrift), since)
	}
	ctx = doapi.WithPriority(ctx, model.ForPolling)
	if !resyncIsDue {
		return lbs.Refresh(ctx, since, awaited...)
	}
	listErr := lbs.List(ctx, since)
	if listErr == nil {
		return nil
	}
	// They can be read by ID even if the list fails.
	return cmp.Or(lbs.Refresh(ctx, since, awaited...), listErr)
}

// awaited returns the load balancers that bindings hold but that do not serve, and how often the youngest of them
// deserves a look.
func (r *Reconciler) awaited() (ids []model.LBID, interval time.Duration) {
	interval = r.options.Policy.ResyncPeriod
	account := r.Inventory.Account()
	for _, b := range r.Bindings.Index().All() {
		since, isAwaited := awaitedSince(b, account)
		if isAwaited && r.isOurs(b) {
			ids = append(ids, model.LBID(b.Spec.LoadBalancerID))
			interval = min(interval, pollInterval(time.Since(since)))
		}
	}
	return ids, interval
}

func awaitedSince(b *binding.Binding, account *model.Account) (since time.Time, isAwaited bool) {
	id := model.LBID(b.Spec.LoadBalancerID)
	lb := account.Get(id)
	if id == "" || lb != nil && lb.Serving() {
		return time.Time{}, false
	}
	// A kept load balancer matters only while it is being built, as it may be waiting to be parked.
	isBeingBuilt := lb != nil && lb.Status == model.New
	switch {
	case b.Spec.Released != "" && !isBeingBuilt:
		return time.Time{}, false
	case b.Spec.ProvisioningSince != nil:
		return b.Spec.ProvisioningSince.Time, true
	case lb != nil:
		return account.LBs[id].AwaitedSince(), true
	}
	return time.Time{}, false
}
