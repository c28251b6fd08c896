package loadbalancer

import (
	"cmp"
	"context"
	"time"

	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

// provisionsWithin is how long provisioning ordinarily takes, with room to spare.
const provisionsWithin = 3 * time.Minute

// pollInterval is how often to look at a load balancer that has been awaited for so long.
func pollInterval(age time.Duration) time.Duration {
	return max(model.Fresh, (age-provisionsWithin)/4)
}

// poll keeps the inventory of load balancers current: each resync period, and faster while one is awaited.
func (r *Reconciler) poll(ctx context.Context) {
	var polled time.Time
	for failures := 0; ctx.Err() == nil; {
		listed := r.Inventory.LBs.ListedAt()
		if listed.After(polled) {
			polled = listed
		}
		ids, interval := r.awaited()
		untilResync, untilPoll := time.Until(listed.Add(r.options.Policy.ResyncPeriod)), time.Until(polled.Add(interval))
		wait := min(untilResync, untilPoll)
		if wait > 0 {
			if r.pollSoon.Wait(ctx, wait) {
				loop.Sleep(ctx, min(wait, 200*time.Millisecond)) // steps end in crowds
			}
			continue
		}

		polled = time.Now()
		err := r.pollOnce(ctx, ids, polled.Add(-min(interval, model.Fresh)/2), untilResync <= 0)
		if err == nil {
			failures = 0
		} else if ctx.Err() == nil {
			failures++
			klog.FromContext(ctx).Error(err, "Cannot read the account's load balancers")
			loop.Sleep(ctx, apierr.Backoff(failures, min(r.options.Policy.ResyncPeriod, 15*time.Second)))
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
