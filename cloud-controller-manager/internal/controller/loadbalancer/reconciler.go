// Package loadbalancer runs the engine: it queues claims, gives the engine a snapshot of each, and takes the steps that
// it returns.
package loadbalancer

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/certificates"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/tagging"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/cluster"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/endpoints"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/events"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/history"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/owners"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/shared"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

// Options say how the operator wants load balancers managed.
type Options struct {
	// Caches has only what comes from the settings. The Reconciler adds the rest for each decision.
	snapshot.Caches
	BackendsByTag bool
	Workers       int
	// Next is engine.Next if it is nil.
	Next Engine
	// Overlooked, if set, is told of each step that a change should have caused, and that only the periodic look found.
	Overlooked func(binding string, step engine.Action)
}

// Engine decides on a claim's next step.
type Engine func(engine.Input) engine.Decision

// Observer is told of what is worth measuring.
type Observer interface {
	// Addressed reports the time from a create to the load balancer's first address.
	Addressed(time.Duration)
	Repaired(diff.Field)
}

// Deps are the reconciler's collaborators.
type Deps struct {
	API          *doapi.Client
	Inventory    *inventory.Inventory
	Kube         kubernetes.Interface
	Services     coreinformers.ServiceInformer
	SharedLBs    shared.Client
	Bindings     *binding.Store
	Nodes        *nodes.Tracker
	Locator      *cluster.Locator
	History      *history.Store
	LBTags       *tagging.LBs
	BackendTags  *tagging.Backends
	Certificates *certificates.Keeper
	Events       events.Recorder
	Observer     Observer
	// News is where all of the above tell of their changes.
	News *News
}

// Reconciler makes each Service's load balancer what the Service asks for.
type Reconciler struct {
	Deps
	options   Options
	endpoints *endpoints.Tracker
	sharedLBs cache.SharedIndexInformer
	pollSoon  loop.Signal
	// running is closed once there is a queue, whose items are the names of the claims' bindings.
	running chan struct{}
	queue   priorityqueue.PriorityQueue[string]

	// mu is held while deciding, so that what all claims share changes between decisions only.
	// It is never held across a call.
	mu      sync.Mutex
	claims  map[string]*claimState
	owners  *ownerCache
	backoff engine.AccountBackoff
	// seen is what the last decision was taken from.
	seen snapshot.Caches
	// concerned has the claims that each topic concerns.
	concerned map[snapshot.Topic][]*claimState
}

// New returns a Reconciler. The Service informer must not have started.
func New(deps Deps, options Options) (*Reconciler, error) {
	if err := deps.Services.Informer().AddIndexers(owners.Indexers()); err != nil {
		return nil, fmt.Errorf("indexing Services: %w", err)
	}
	if options.Next == nil {
		options.Next = engine.Next
	}
	r := &Reconciler{
		Deps:      deps,
		options:   options,
		sharedLBs: shared.NewInformer(deps.SharedLBs),
		pollSoon:  loop.NewSignal(),
		running:   make(chan struct{}),
		claims:    map[string]*claimState{},
		concerned: map[snapshot.Topic][]*claimState{},
	}
	r.owners = &ownerCache{
		Caches:          owners.Caches{Services: deps.Services.Informer().GetIndexer(), Shared: r.sharedLBs.GetIndexer()},
		filter:          options.Filter,
		trustFetchedFor: options.Policy.ResyncPeriod,
		entries:         map[claim.Key]*ownerEntry{},
	}
	served := func(key types.NamespacedName) bool {
		svc := r.cachedService(key)
		return svc != nil && options.Filter.Wants(svc)
	}
	podsMoved := func(service types.NamespacedName) { r.News.Add(snapshot.TopicOfPods(claim.FromQualified(service))) }
	var err error
	r.endpoints, err = endpoints.NewTracker(deps.Kube, served, podsMoved)
	return r, err
}

// Run reconciles until the context ends. The informers and the bindings must have synced.
func (r *Reconciler) Run(ctx context.Context) {
	r.queue = priorityqueue.New[string]("loadbalancer")
	var loops sync.WaitGroup
	defer loops.Wait()
	defer r.queue.ShutDown()
	// Nothing waits for the Pods: until they are known, no Node that may have one is taken off.
	r.endpoints.Start(ctx, &loops)
	loops.Go(func() {
		select {
		case <-r.endpoints.Synced():
			r.News.Add(snapshot.Everything)
		case <-ctx.Done():
		}
	})
	loops.Go(func() { r.sharedLBs.RunWithContext(ctx) })
	if !cache.WaitFor(ctx, "", r.sharedLBs.HasSyncedChecker()) {
		return
	}
	if err := errors.Join(r.watch(r.sharedLBs), r.watch(r.Services.Informer())); err != nil {
		return // the context has ended, and stopped the informers
	}
	close(r.running)
	loops.Go(func() { r.work(ctx, &loops) })
	loops.Go(func() { r.poll(ctx) })
	loops.Go(func() { r.BackendTags.Run(ctx) })
	loops.Go(func() { r.Certificates.Run(ctx) })
	loops.Go(func() { r.LBTags.Run(ctx, r.taggable) })
	r.followNews(ctx)
}

// Ownership returns the snapshot that decides who owns each load balancer. It is the same for all owners.
func (r *Reconciler) Ownership() ownership.Snapshot { return r.caches().Ownership() }

// taggable reports whether a load balancer is still there, and bound by this controller.
func (r *Reconciler) taggable(id model.LBID) bool {
	s := r.Ownership()
	b, lb := s.Bindings.Holder(id, ""), s.LBs.Get(id)
	bound := r.isOurs(b) && b.Spec.Released == ""
	return bound && lb != nil && !lb.Type.Unsupported() && !s.IsTaken(b, lb)
}
