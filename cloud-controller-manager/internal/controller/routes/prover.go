package routes

import (
	"context"
	"slices"
	"sync"
	"time"

	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/routelist"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

// proofInterval is the time between two reads of a missing load balancer. If it has a Service, the
// reconciler has found it or proved it gone by then, and the prover makes no call.
const proofInterval = 10 * time.Second

// unseen returns the listed load balancers that the account's latest list left out.
func unseen(account *model.Account, entries []routelist.Entry) []model.LBID {
	if account.ListedAt.IsZero() {
		return nil
	}
	var ids []model.LBID
	for _, entry := range entries {
		id := model.LBID(entry.ID)
		if account.Get(id) == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// prover finds out whether the listed load balancers that have gone missing were deleted. Nothing else asks about one
// that was let go. It has a loop of its own, so that no new route waits for DigitalOcean.
type prover struct {
	lbs    *inventory.LBs
	period time.Duration
	wake   loop.Signal

	mu      sync.Mutex
	missing []model.LBID
}

// lookFor replaces the load balancers to ask about.
func (p *prover) lookFor(ids []model.LBID) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.missing = ids
	if len(ids) > 0 {
		p.wake.Raise()
	}
}

func (p *prover) stillMissing() []model.LBID {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.missing), func(id model.LBID) bool {
		return p.lbs.Get(id) != nil || p.lbs.Absent(id)
	})
}

func (p *prover) run(ctx context.Context) {
	ctx = doapi.WithPriority(ctx, model.ForDrift)
	proveNext := func(int) error {
		due := p.stillMissing()
		if len(due) == 0 {
			p.wake.Wait(ctx, time.Hour)
			return nil
		}
		loop.Sleep(ctx, proofInterval)
		err := p.prove(ctx, due)
		if err != nil && ctx.Err() == nil {
			klog.FromContext(ctx).Error(err, "Cannot tell whether a load balancer was deleted, so its route stays")
		}
		return err
	}
	for loop.UntilSuccess(ctx, loop.Steady(p.period), proveNext) == nil {
		continue
	}
}

func (p *prover) prove(ctx context.Context, due []model.LBID) error {
	for _, id := range p.stillMissing() {
		if !slices.Contains(due, id) {
			continue
		}
		if err := p.lbs.Prove(ctx, id); err != nil {
			return err
		}
	}
	return nil
}
