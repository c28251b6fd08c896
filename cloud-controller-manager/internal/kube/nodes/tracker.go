package nodes

import (
	"context"
	"fmt"
	"reflect"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	coreinformers "k8s.io/client-go/informers/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

// A burst of Node changes ends after quiet, and is cut short at maxDelay.
const (
	quiet    = time.Second
	maxDelay = 5 * time.Second
)

// Tracker keeps a snapshot of the cluster's Nodes, taken once for each burst of changes.
type Tracker struct {
	lister   corelisters.NodeLister
	droplets *inventory.Droplets
	period   time.Duration
	changed  func()

	wake     loop.Signal
	dirty    atomic.Bool
	taking   *semaphore.Weighted
	snapshot atomic.Pointer[desired.Nodes]
	failure  atomic.Pointer[error]
}

// NewTracker returns a Tracker that calls changed, which must not block, after each new snapshot.
// Nodes that are not usable are looked at again each period.
func NewTracker(
	informer coreinformers.NodeInformer,
	droplets *inventory.Droplets,
	period time.Duration,
	changed func(),
) (*Tracker, error) {
	t := &Tracker{
		lister:   informer.Lister(),
		droplets: droplets,
		period:   period,
		changed:  changed,
		wake:     loop.NewSignal(),
		taking:   semaphore.NewWeighted(1),
	}
	t.snapshot.Store(&desired.Nodes{})
	t.dirty.Store(true)
	touch := func(any) {
		t.dirty.Store(true)
		t.wake.Raise()
	}
	_, err := informer.Informer().AddEventHandler(cache.ResourceEventHandlerDetailedFuncs{
		AddFunc: func(obj any, initial bool) {
			if !initial {
				touch(obj)
			}
		},
		DeleteFunc: touch,
		UpdateFunc: func(oldObj, newObj any) {
			was, is := oldObj.(*corev1.Node), newObj.(*corev1.Node)
			if was.Spec.ProviderID != is.Spec.ProviderID || !reflect.DeepEqual(summary(was), summary(is)) {
				touch(is)
			}
		},
	})
	if err != nil {
		return nil, fmt.Errorf("watching Nodes: %w", err)
	}
	return t, nil
}

// Snapshot returns the latest snapshot. Its Generation is zero before the first is taken.
func (t *Tracker) Snapshot() *desired.Nodes { return t.snapshot.Load() }

// Err says why the latest snapshot may lack Droplets.
func (t *Tracker) Err() error { return ptr.Deref(t.failure.Load(), nil) }

// Run follows the Nodes until the context ends. The informer must have synced.
func (t *Tracker) Run(ctx context.Context) {
	for failures := 0; ctx.Err() == nil; {
		wait := t.period
		t.dirty.Store(true)
		if err := t.Flush(ctx); err != nil && ctx.Err() == nil {
			failures++
			wait = apierr.Backoff(failures, t.period)
			klog.FromContext(ctx).Error(err, "Cannot read the Nodes' Droplets", "retryIn", wait)
		} else {
			failures = 0
		}
		if t.wake.Wait(ctx, wait) {
			t.wake.Settle(ctx, quiet, maxDelay)
		}
	}
}

// Flush takes in any Node change that is still being debounced. It fails while the snapshot may lack Droplets.
func (t *Tracker) Flush(ctx context.Context) error {
	if err := t.taking.Acquire(ctx, 1); err != nil {
		return err
	}
	defer t.taking.Release(1)
	if !t.dirty.Swap(false) {
		return nil
	}
	first := t.Snapshot().Generation == 0
	if err := t.take(ctx); err != nil || !first {
		return err
	}
	// The first snapshot has shown where the cluster is. That decides between Droplets of one name, so match again.
	return t.take(ctx)
}

func (t *Tracker) take(ctx context.Context) error {
	all, _ := t.lister.List(labels.Everything()) // a lister cannot fail
	next, err := Resolve(doapi.WithPriority(ctx, model.ForBackends), t.droplets, all, t.period/2)
	t.failure.Store(&err)
	if err != nil {
		t.dirty.Store(true)
	}
	if succeed(t.Snapshot(), next) {
		t.snapshot.Store(next)
		t.changed()
	}
	return err
}

// Recheck reads some Droplets again, because the API has acted as if one were gone.
func (t *Tracker) Recheck(ctx context.Context, ids []model.DropletID) error {
	if err := t.droplets.Load(ctx, ids, model.Fresh); err != nil {
		return err
	}
	t.dirty.Store(true)
	return t.Flush(ctx)
}
