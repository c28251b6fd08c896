package loadbalancer

import (
	"cmp"
	"context"
	"time"

	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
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
		if wait := min(untilResync, untilPoll); wait > 0 {
			if r.pollSoon.Wait(ctx, wait) {
				loop.Sleep(ctx, min(wait, 200*time.Millisecond)) // steps end in crowds
			}
			continue
		}

		polled = time.Now()
		since := polled.Add(-min(interval, model.Fresh) / 2)
		priority := model.ForPolling
		if len(ids) == 0 {
			priority = model.ForDrift
		}
		var err error
		if len(ids) == 0 || untilResync <= 0 {
			err = r.Inventory.LBs.List(doapi.WithPriority(ctx, priority), since)
		}
		if len(ids) > 0 && (err != nil || untilResync > 0) { // they can be read by ID even if the list fails
			err = cmp.Or(r.Inventory.LBs.Refresh(doapi.WithPriority(ctx, priority), since, ids...), err)
		}
		if err == nil {
			failures = 0
		} else if ctx.Err() == nil {
			failures++
			klog.FromContext(ctx).Error(err, "Cannot read the account's load balancers")
			loop.Sleep(ctx, apierr.Backoff(failures, min(r.options.Policy.ResyncPeriod, 15*time.Second)))
		}
	}
}

// awaited returns the load balancers that bindings hold but do not serve, and how often the youngest of them deserves a look.
func (r *Reconciler) awaited() (ids []model.LBID, interval time.Duration) {
	interval = r.options.Policy.ResyncPeriod
	await := func(since time.Time) { interval = min(interval, pollInterval(time.Since(since))) }
	account := r.Inventory.Account()
	for _, b := range r.Bindings.Index().All() {
		id := model.LBID(b.Spec.LoadBalancerID)
		switch lb := account.Get(id); {
		case b.Spec.Class != r.options.Filter.Class:
		case id == "" || lb != nil && lb.Serving():
		case b.Spec.Released != "" && (lb == nil || lb.Status != model.New): // a new one may be waiting to be parked
		case b.Spec.ProvisioningSince != nil:
			ids = append(ids, id)
			await(b.Spec.ProvisioningSince.Time)
		case lb != nil:
			ids = append(ids, id)
			await(account.LBs[id].AwaitedSince())
		}
	}
	return ids, interval
}
