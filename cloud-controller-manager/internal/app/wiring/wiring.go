// Package wiring puts Mooring's parts together. It knows nothing of flags,
// leader election or the process, so that tests can run the whole of it in one.
package wiring

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/certificates"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/firewall"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/instance"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/loadbalancer"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/provider"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/routes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/tagging"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/cluster"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/events"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/history"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/shared"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

// Options are what a Controller is made from.
type Options struct {
	Config   config.Config
	Identity cluster.Identity
	API      *doapi.Client
	// MetadataTransport reaches the metadata service. Nil means directly.
	MetadataTransport http.RoundTripper

	Kube kubernetes.Interface
	// FrameworkKube is the client of the framework's service controller.
	FrameworkKube kubernetes.Interface
	Bindings      binding.Client
	SharedLBs     shared.Client
	// Informers is started by the caller, after New.
	Informers informers.SharedInformerFactory
	// RestoreCRD is called when the CRD turns out to be missing.
	RestoreCRD func(context.Context) error

	Observer loadbalancer.Observer
	// FirewallObserver is needed only if the settings name a worker firewall.
	FirewallObserver firewall.Observer
	Workers          int
	NodeStatusPeriod time.Duration
	// Next lets a test stand in for the engine. Nil means engine.Next.
	Next loadbalancer.Engine
}

// Controller is Mooring, ready to run.
type Controller struct {
	// Provider is for the framework's node controllers.
	Provider     *provider.Provider
	Bindings     *binding.Store
	Events       events.Recorder
	Certificates *certificates.Keeper

	options    Options
	inventory  *inventory.Inventory
	nodes      *nodes.Tracker
	locator    *cluster.Locator
	history    *history.Keeper
	reconciler *loadbalancer.Reconciler
	routes     *routes.Publisher
	// runFramework runs the framework's service controller. It is nil in class mode, as that skips Services with a class.
	runFramework func(ctx context.Context, workers int)
	firewall     *firewall.Keeper // nil if there is none to keep
	loaded       atomic.Bool
}

// New builds a Controller, whose events are recorded until the context ends. It makes no request.
func New(ctx context.Context, o Options) (*Controller, error) {
	cfg, changes := o.Config, loop.NewSignal()
	cfg.ClusterName = o.Identity.Name
	services, nodeInformer := o.Informers.Core().V1().Services(), o.Informers.Core().V1().Nodes()
	if err := errors.Join(
		services.Informer().SetTransform(trimService),
		nodeInformer.Informer().SetTransform(trimNode),
	); err != nil {
		return nil, fmt.Errorf("trimming the informers: %w", err)
	}

	c := &Controller{options: o, Events: events.NewRecorder(ctx, o.Kube)}
	firewallChanges, historyChanges := loop.NewSignal(), loop.NewSignal()
	routeChanges := loop.NewSignal()
	past := history.NewStore(o.Kube, o.Identity.UID, changes.Raise)
	raiseAll := func() {
		changes.Raise()
		firewallChanges.Raise()
		routeChanges.Raise()
	}
	c.Bindings = binding.NewStore(
		o.Bindings,
		binding.Options{Class: cfg.Class, MissingCRD: o.RestoreCRD, Changed: func() {
			raiseAll()
			historyChanges.Raise()
		}},
	)
	inv := inventory.New(
		o.API,
		inventory.Options{MaxBackoff: cfg.ResyncPeriod, Changed: raiseAll, Witnesses: c.witnesses(nodeInformer)},
	)
	c.inventory = inv
	var err error
	c.nodes, err = nodes.NewTracker(nodeInformer, inv.Droplets, cfg.ResyncPeriod, func() {
		c.history.NodesChanged()
		changes.Raise()
		routeChanges.Raise()
	})
	if err != nil {
		return nil, err
	}
	c.history = &history.Keeper{
		Store:      past,
		Inventory:  inv,
		Nodes:      c.nodes,
		Bindings:   c.Bindings,
		Period:     cfg.ResyncPeriod,
		Changes:    historyChanges,
		Departures: loop.NewSignal(),
	}
	if err := c.history.Watch(services.Informer()); err != nil {
		return nil, err
	}
	c.locator = &cluster.Locator{
		Identity:    o.Identity,
		Nodes:       c.nodes.Snapshot,
		MetadataURL: cfg.MetadataURL,
		Transport:   o.MetadataTransport,
		Changed:     changes.Raise,
	}
	c.Certificates = certificates.NewKeeper(certificates.Options{
		API:        o.API,
		Inventory:  inv,
		Kube:       o.Kube,
		Namespaces: cfg.CertificateNamespaces,
		Uploader:   certificate.Uploader(tagging.Owner(o.Identity.UID, cfg.Class)),
		Period:     cfg.ResyncPeriod,
		Bindings:   c.ownBindings,
		Changed:    changes.Raise,
	})
	isOurs := func(id model.DropletID) bool {
		return c.nodes.Snapshot().Droplets.Has(id) || past.Past().Droplets.Has(id)
	}
	c.reconciler, err = loadbalancer.New(loadbalancer.Deps{
		API:       o.API,
		Inventory: inv,
		Kube:      o.Kube,
		Services:  services,
		SharedLBs: o.SharedLBs,
		Bindings:  c.Bindings,
		Nodes:     c.nodes,
		Locator:   c.locator,
		History:   past,
		LBTags:    tagging.NewLBs(o.API, cfg.LBTags(), cfg.ResyncPeriod, changes.Raise),
		BackendTags: tagging.NewBackends(
			o.API,
			inv,
			c.nodes,
			isOurs,
			tagging.Owner(o.Identity.UID, cfg.Class),
			cfg.ResyncPeriod,
			changes.Raise,
		),
		Events:       c.Events,
		Certificates: c.Certificates,
		Observer:     o.Observer,
		Changes:      changes,
	}, loadbalancer.Options{
		Caches:        cfg.Caches(),
		BackendsByTag: cfg.BackendMode == config.BackendTag,
		Workers:       o.Workers,
		Next:          o.Next,
	})
	if err != nil {
		return nil, err
	}

	c.routes = routes.NewPublisher(routes.Options{
		Kube:    o.Kube,
		LBs:     inv.LBs,
		Period:  cfg.ResyncPeriod,
		Changes: routeChanges,
	})

	if cfg.FirewallName != "" {
		c.firewall, err = firewall.NewKeeper(firewall.Options{
			Name:         cfg.FirewallName,
			Tags:         cfg.FirewallTags,
			Defaults:     cfg.DefaultAnnotations,
			ResyncPeriod: cfg.ResyncPeriod,
			API:          o.API,
			Services:     services,
			Bindings:     c.Bindings.Index,
			IsOurs:       isOurs,
			Gone:         inv.LBs.Absent,
			LB:           inv.LBs.Get,
			LoadLBs:      func(ctx context.Context) error { return inv.LBs.List(ctx, time.Time{}) },
			Changes:      firewallChanges,
			Events:       c.Events,
			Observer:     o.FirewallObserver,
		})
		if err != nil {
			return nil, err
		}
	}

	c.Provider = &provider.Provider{
		Reconciler: c.reconciler,
		Droplets: instance.WithWarnings(
			ctx,
			o.Kube,
			&instance.Instances{
				Droplets:     inv.Droplets,
				Nodes:        nodeInformer.Lister(),
				Labels:       cfg.NodeLabels,
				StatusPeriod: o.NodeStatusPeriod,
			},
		),
	}
	if cfg.Class == "" {
		c.runFramework, err = c.Provider.ServiceController(o.FrameworkKube, services, nodeInformer)
	}
	return c, err
}

// Managed returns the Services and bindings that this controller looks after, once Run has loaded them.
func (c *Controller) Managed() (services []*corev1.Service, bindings []*binding.Binding, known bool) {
	if !c.loaded.Load() {
		return nil, nil, false
	}
	services, _ = c.options.Informers.Core().V1().Services().Lister().List(labels.Everything()) // a lister cannot fail
	services = slices.DeleteFunc(
		services,
		func(svc *corev1.Service) bool { return !c.options.Config.Filter().Wants(svc) },
	)
	return services, c.ownBindings(), true
}

// Started reports whether Run has loaded the cluster, and has had an answer about the account, good or bad.
func (c *Controller) Started() bool {
	return c.loaded.Load() && (!c.inventory.LBs.ListedAt().IsZero() || c.inventory.LBs.ListError() != nil)
}

// AccountError says why the cluster's load balancers or Droplets could not be read when that was last tried.
// It calls the API only for a token that has seen nothing of the cluster's.
func (c *Controller) AccountError(ctx context.Context) error {
	if err := cmp.Or(c.inventory.LBs.ListError(), c.nodes.Err()); err != nil {
		return err
	}
	return c.inventory.LBs.CheckAccount(doapi.WithPriority(ctx, model.ForDrift))
}

func (c *Controller) ownBindings() []*binding.Binding {
	return slices.DeleteFunc(
		c.Bindings.Index().All(),
		func(b *binding.Binding) bool { return b.Spec.Class != c.options.Config.Class },
	)
}

// Shared returns the SharedLoadBalancers that this controller looks after.
func (c *Controller) Shared() []*v1alpha1.SharedLoadBalancer { return c.reconciler.Served() }

// Run manages load balancers until the context ends. Only the leader may call it.
func (c *Controller) Run(ctx context.Context) {
	var loops sync.WaitGroup
	defer loops.Wait()
	if c.load(ctx, &loops) {
		loops.Go(func() { c.reconciler.Run(ctx) })
	}
	if c.runFramework != nil {
		c.runFramework(ctx, c.options.Workers) // also once the context has ended: nothing else shuts its queue down
	}
}

// load starts the loops that the reconciler reads from, and reports whether they caught up before the context ended.
func (c *Controller) load(ctx context.Context, loops *sync.WaitGroup) bool {
	loops.Go(func() { c.Bindings.Run(ctx) })
	core := c.options.Informers.Core().V1()
	recall := func(ctx context.Context) error {
		return errors.Join(c.locator.Recall(ctx, c.options.Kube), c.history.Store.Load(ctx))
	}
	if loop.Retry(ctx, "Cannot read the cluster's records yet", c.options.Config.ResyncPeriod, recall, nil) != nil ||
		!cache.WaitForCacheSync(ctx.Done(), core.Services().Informer().HasSynced, core.Nodes().Informer().HasSynced) {
		return false
	}
	// The first decision needs all bindings, and the Nodes. If their Droplets cannot be read, the tracker says so and
	// retries.
	_ = c.nodes.Flush(ctx)
	loops.Go(func() { c.nodes.Run(ctx) })
	loops.Go(func() { c.locator.Run(ctx, c.options.Kube, c.options.Config.ResyncPeriod) })
	select {
	case <-c.Bindings.Synced():
	case <-ctx.Done():
		return false
	}
	c.loaded.Store(true)
	loops.Go(func() { c.history.Run(ctx, c.reconciler.Ownership) })
	loops.Go(func() { c.routes.Run(ctx, c.reconciler) })
	if c.firewall != nil {
		loops.Go(func() { c.firewall.Run(ctx) })
	}
	return true
}
