package endpoints

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"time"

	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	discoveryinformers "k8s.io/client-go/informers/discovery/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
)

const byService = "service"

// Tracker follows the Pods of the Services that we serve.
type Tracker struct {
	client   kubernetes.Interface
	informer cache.SharedIndexInformer
	changed  func(types.NamespacedName)
	// unread are the Services that we have come to serve since their slices last changed.
	unread workqueue.TypedRateLimitingInterface[types.NamespacedName]
}

// NewTracker returns a Tracker that calls changed, which must not block, when a served Service's Pods are on other
// Nodes than before.
func NewTracker(
	client kubernetes.Interface,
	served func(types.NamespacedName) bool,
	changed func(types.NamespacedName),
) (*Tracker, error) {
	t := &Tracker{client: client, changed: changed}
	t.informer = discoveryinformers.NewEndpointSliceInformer(client, metav1.NamespaceAll, 0, cache.Indexers{
		byService: func(obj any) ([]string, error) { return []string{obj.(*slice).service.String()}, nil },
	})
	trimErr := t.informer.SetTransform(func(obj any) (any, error) {
		full, ok := obj.(*discoveryv1.EndpointSlice)
		if !ok {
			return obj, nil
		}
		s := &slice{
			ObjectMeta: metav1.ObjectMeta{Namespace: full.Namespace, Name: full.Name, ResourceVersion: full.ResourceVersion},
			service:    serviceOf(full),
		}
		if served(s.service) {
			s.nodes.Store(nodesOf(full))
		}
		return s, nil
	})
	touch := func(obj any) {
		tombstone, ok := obj.(cache.DeletedFinalStateUnknown)
		if ok {
			obj = tombstone.Obj
		}
		s := obj.(*slice)
		if served(s.service) {
			changed(s.service)
		}
	}
	update := func(was, is any) {
		if !reflect.DeepEqual(was.(*slice).nodes.Load(), is.(*slice).nodes.Load()) {
			touch(is)
		}
	}
	handler := cache.ResourceEventHandlerFuncs{AddFunc: touch, DeleteFunc: touch, UpdateFunc: update}
	_, handlerErr := t.informer.AddEventHandler(handler)
	if err := errors.Join(trimErr, handlerErr); err != nil {
		return nil, fmt.Errorf("watching EndpointSlices: %w", err)
	}
	return t, nil
}

// Start follows the slices until the context ends. Call it before Find, and only when the function served that was
// given to NewTracker is ready to answer.
func (t *Tracker) Start(ctx context.Context, loops *sync.WaitGroup) {
	t.unread = workqueue.NewTypedRateLimitingQueue(
		workqueue.NewTypedItemExponentialFailureRateLimiter[types.NamespacedName](time.Second, time.Minute),
	)
	loops.Go(func() {
		defer t.unread.ShutDown()
		t.informer.RunWithContext(ctx)
	})
	loops.Go(func() {
		for t.fillInNext(ctx) {
			continue
		}
	})
}

// fillInNext reads the slices of one Service in the queue. It reports false once the queue is shut down.
func (t *Tracker) fillInNext(ctx context.Context) bool {
	service, shutDown := t.unread.Get()
	if shutDown {
		return false
	}
	defer t.unread.Done(service)
	err := t.fillIn(ctx, service)
	if err == nil {
		t.unread.Forget(service)
	} else if ctx.Err() == nil {
		klog.FromContext(ctx).Error(err, "Cannot tell where a Service's Pods are")
		t.unread.AddRateLimited(service)
	}
	return true
}

// Synced is closed once the first list is in.
func (t *Tracker) Synced() <-chan struct{} { return t.informer.HasSyncedChecker().Done() }

// Pods returns where a Service's Pods are, or nil while that is not known.
func (t *Tracker) Pods(service types.NamespacedName) *desired.Pods {
	if !t.informer.HasSynced() {
		return nil
	}
	objects, _ := t.informer.GetIndexer().ByIndex(byService, service.String()) // it fails only without the index
	all := make([]*nodeNames, len(objects))
	for i, obj := range objects {
		all[i] = obj.(*slice).nodes.Load()
		if all[i] == nil {
			return nil
		}
	}
	return podsOf(all)
}

// Find queues a read of a Service's slices. Call it when Pods has returned nil.
func (t *Tracker) Find(service types.NamespacedName) {
	// The first list brings the answer by itself, and a read that has failed is queued already.
	if t.informer.HasSynced() && t.unread.NumRequeues(service) == 0 {
		t.unread.Add(service)
	}
}

func (t *Tracker) fillIn(ctx context.Context, service types.NamespacedName) error {
	found, err := list(ctx, t.client, service)
	filled := false
	for i := range found {
		obj, exists, _ := t.informer.GetIndexer().Get(&found[i]) // an indexer cannot fail
		if exists && obj.(*slice).nodes.CompareAndSwap(nil, nodesOf(&found[i])) {
			filled = true
		}
	}
	if filled {
		t.changed(service)
	}
	return err
}
