package history

import (
	"context"
	"errors"
	"maps"
	"time"

	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

const (
	// reviewEvery is how often the cached replies are looked at while a former Node is still ours. That costs no call.
	reviewEvery = 2 * time.Second
	// listAfter leaves time for the updates that take a former Node off. Their replies usually make a list needless.
	listAfter = 5 * time.Second
)

// NodesChanged takes in a new snapshot of the Nodes. It does not block.
func (k *Keeper) NodesChanged() {
	k.noteNodes()
	k.Changes.Raise()
	k.Departures.Raise()
}

// noteNodes adds the present Nodes to the Store, and returns since when each of its other Droplets has not been one.
func (k *Keeper) noteNodes() map[model.DropletID]time.Time {
	k.mu.Lock()
	defer k.mu.Unlock()
	present := k.Nodes.Snapshot().Droplets
	k.Store.Add(ownership.Past{Droplets: present})
	leftAt := map[model.DropletID]time.Time{}
	for id := range k.Store.Past().Droplets.Difference(present) {
		leftAt[id] = time.Now()
		earlier, known := k.leftAt[id]
		if known {
			leftAt[id] = earlier
		}
	}
	k.leftAt = leftAt
	return maps.Clone(leftAt)
}

// forgetFormerNodes takes Droplets out of the Store once they are no longer ours, until the context ends.
func (k *Keeper) forgetFormerNodes(ctx context.Context, read func() ownership.Snapshot) {
	var nextRead time.Time
	for ctx.Err() == nil {
		leftAt := k.noteNodes()
		// A write that got no reply may yet put a Droplet back, so only a read after that proves anything.
		landBy := k.Inventory.LBs.WritesLandBy()
		for id, left := range leftAt {
			if left.Before(landBy) {
				leftAt[id] = landBy
			}
		}
		if len(leftAt) > 0 && k.Nodes.Err() == nil && !time.Now().Before(landBy) {
			k.forget(leftAt, read())
		}
		if len(leftAt) == 0 {
			k.Departures.Wait(ctx, k.Period)
			continue
		}
		if !time.Now().Before(nextRead) {
			err := k.readProof(doapi.WithPriority(ctx, model.ForDrift), leftAt, read)
			if err != nil && ctx.Err() == nil {
				klog.FromContext(ctx).Error(err, "Cannot check whether former Nodes are still backends")
				nextRead = time.Now().Add(k.Period)
			}
		}
		k.Departures.Wait(ctx, min(reviewEvery, k.Period))
	}
}

// forget removes the Droplets that are no longer ours from the Store, and from leftAt.
func (k *Keeper) forget(leftAt map[model.DropletID]time.Time, s ownership.Snapshot) {
	gone := s.NoLongerOurs(leftAt)
	if len(gone) == 0 {
		return
	}
	k.Store.Forget(ownership.Past{Droplets: gone})
	k.Changes.Raise()
	maps.DeleteFunc(leftAt, func(id model.DropletID, _ time.Time) bool { return gone.Has(id) })
}

// readProof gets the replies that nothing else would ask for soon: one list after a Node
// has left, and proof of absence for the load balancers that no Service here attends to.
func (k *Keeper) readProof(
	ctx context.Context,
	leftAt map[model.DropletID]time.Time,
	read func() ownership.Snapshot,
) error {
	var since time.Time
	for _, left := range leftAt {
		due := left.Add(listAfter)
		if due.After(since) && !time.Now().Before(due) {
			since = due
		}
	}
	if since.IsZero() {
		return nil
	}
	if err := k.Inventory.LBs.List(ctx, since); err != nil {
		return err
	}
	s := read()
	var errs []error
	for id, b := range s.Unseen() {
		attended := b.Spec.Released == "" && b.Spec.Class == s.Class
		tooNewToMiss := b.Spec.ProvisioningSince != nil && time.Since(b.Spec.ProvisioningSince.Time) < model.ShowsWithin
		if !attended && !tooNewToMiss {
			errs = append(errs, k.Inventory.LBs.Prove(ctx, id))
		}
	}
	return errors.Join(errs...)
}
