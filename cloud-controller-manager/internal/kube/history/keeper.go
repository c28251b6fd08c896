package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

// pruneEvery is how often the load balancers that were let go are compared with the account.
const pruneEvery = time.Hour

// Keeper adds to a Store what the Nodes, Services and bindings show, and forgets what no longer counts.
type Keeper struct {
	Store     *Store
	Inventory *inventory.Inventory
	Nodes     *nodes.Tracker
	Bindings  *binding.Store
	Period    time.Duration
	// Changes is raised by the caller when a binding has changed.
	Changes loop.Signal
	// Departures is raised by NodesChanged, as a Node may have left.
	Departures loop.Signal

	mu sync.Mutex
	// disowned has the Services as they were seen, because one may be deleted a moment later.
	disowned []sighting
	// missed is what the last pruning did not find. One list can overlook an item, so an entry goes only at the second.
	missed sets.Set[model.LBID]
	// leftAt is when each Droplet of the Store was first seen not to be a Node.
	leftAt map[model.DropletID]time.Time
}

type sighting struct {
	service *corev1.Service
	at      time.Time
}

// Watch has the Keeper notice the Services of any class that are disowned, also those of another controller.
func (k *Keeper) Watch(services cache.SharedIndexInformer) error {
	isDisowned := func(obj any) bool {
		svc, ok := obj.(*corev1.Service)
		if !ok || len(svc.Status.LoadBalancer.Ingress) == 0 {
			return false
		}
		// This runs for every change of every Service, so the annotations are parsed only if one of the keys is there.
		hasKey := svc.Annotations[string(annotation.KeyDisown)] != "" ||
			svc.Annotations[string(annotation.KeyDisownAlias)] != ""
		return hasKey && annotation.IdentityOf(svc.Annotations).Disown
	}
	note := func(obj any) {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.disowned = append(k.disowned, sighting{obj.(*corev1.Service), time.Now()})
		k.Changes.Raise()
	}
	_, err := services.AddEventHandler(cache.FilteringResourceEventHandler{
		FilterFunc: isDisowned,
		Handler:    cache.ResourceEventHandlerFuncs{AddFunc: note},
	})
	if err != nil {
		return fmt.Errorf("watching for disowned Services: %w", err)
	}
	return nil
}

// Run keeps the record until the context ends. The Store, the Nodes and the bindings must have loaded.
func (k *Keeper) Run(ctx context.Context, read func() ownership.Snapshot) {
	var loops sync.WaitGroup
	defer loops.Wait()
	loops.Go(func() { k.forgetFormerNodes(ctx, read) })

	synced, pruned := time.Now(), time.Now()
	keep := func(failures int) error {
		// A write may fail because the ConfigMap is full, so pruning then comes sooner.
		mayBeFull := failures > 0 && time.Since(pruned) >= k.Period
		if mayBeFull || time.Since(pruned) >= pruneEvery {
			k.Store.Forget(ownership.Past{LetGo: k.findGone(doapi.WithPriority(ctx, model.ForDrift), pruned)})
			pruned = time.Now()
		}
		err := k.noteDisowned(ctx, read)
		k.Store.Add(ownership.Past{LetGo: k.notMadeForTheirService()})
		if k.Store.Pending() || time.Since(synced) >= k.Period {
			synced = time.Now()
			err = errors.Join(err, k.Store.Sync(ctx))
			k.noteNodes() // Somebody may have taken them out of the ConfigMap.
		}
		if err != nil && ctx.Err() == nil {
			klog.FromContext(ctx).Error(err, "Cannot keep the cluster's history")
		}
		return err
	}
	for loop.UntilSuccess(ctx, loop.Doubling(k.Period), keep) == nil {
		if k.Store.Pending() || k.Changes.Wait(ctx, time.Until(synced.Add(k.Period))) {
			loop.Sleep(ctx, 100*time.Millisecond) // Many bindings often change together, and one write can serve them all.
		}
	}
}

func (k *Keeper) notMadeForTheirService() sets.Set[model.LBID] {
	ids := sets.New[model.LBID]()
	for _, b := range k.Bindings.Index().All() {
		id := model.LBID(b.Spec.LoadBalancerID)
		adoptedOrKept := b.Spec.Adopted || b.Spec.Released != ""
		if adoptedOrKept && !k.Inventory.LBs.Absent(id) {
			ids.Insert(id)
		}
	}
	return ids
}

func (k *Keeper) noteDisowned(ctx context.Context, read func() ownership.Snapshot) error {
	k.mu.Lock()
	seen := slices.Clone(k.disowned)
	k.mu.Unlock()
	if len(seen) == 0 {
		return nil
	}
	if err := cmp.Or(k.Inventory.LBs.List(ctx, seen[len(seen)-1].at), k.Nodes.Flush(ctx)); err != nil {
		return err
	}
	for _, s := range seen {
		for _, lb := range read().ServedBy(claim.Filter{}.Service(s.service)) {
			// If a binding holds it, the disowned Service may be only a copy that shows the same address.
			if k.Bindings.Index().Holder(lb.ID, "") == nil {
				k.Store.Add(ownership.Past{LetGo: sets.New(lb.ID)})
			}
		}
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.disowned = k.disowned[len(seen):]
	return nil
}

// findGone returns the load balancers that were let go, and that the account has lacked twice in a row.
// It goes by a list that began after the last pruning.
func (k *Keeper) findGone(ctx context.Context, lastPruned time.Time) sets.Set[model.LBID] {
	missed, lbs := k.Store.Past().LetGo.Clone(), k.Inventory.LBs
	if len(missed) == 0 || cmp.Or(lbs.List(ctx, lastPruned), lbs.CheckAccount(ctx)) != nil {
		return nil
	}
	for _, lb := range lbs.All() {
		missed.Delete(lb.ID)
	}
	missed.Delete(k.Bindings.Index().KeptLBs()...)
	gone := missed.Intersection(k.missed)
	k.missed = missed
	return gone
}
