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
	coreinformers "k8s.io/client-go/informers/core/v1"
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
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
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
	// Overlooked lets a test hear of each step that a change should have caused, and that only the periodic look found.
	Overlooked func(binding string, step engine.Action)
}

// Controller is Mooring, ready to run.
type Controller struct {
	// Provider is for the framework's node controllers.
	Provider     *provider.Provider
	Bindings     *binding.Store
	Events       events.Recorder
	Certificates *certificates.Keeper

	options    Options
	informers  coreinformers.Interface
	changes    changes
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

// changes has a way to wake each loop that reads the caches.
type changes struct {
	claims                                  *loadbalancer.News
	certificates, firewall, history, routes loop.Signal
}

// New builds a Controller, whose events are recorded until the context ends. It makes no request.
func New(ctx context.Context, o Options) (*Controller, error) {
	o.Config.ClusterName = o.Identity.Name
	c := &Controller{
		options:   o,
		Events:    events.NewRecorder(ctx, o.Kube),
		informers: o.Informers.Core().V1(),
		changes: changes{
			claims:       loadbalancer.NewNews(),
			certificates: loop.NewSignal(),
			firewall:     loop.NewSignal(),
			history:      loop.NewSignal(),
			routes:       loop.NewSignal(),
		},
	}
	for _, build := range []func() error{c.trimInformers, c.buildCaches, c.buildReconciler, c.buildFirewall} {
		if err := build(); err != nil {
			return nil, err
		}
	}
	c.routes = routes.NewPublisher(routes.Options{
		Kube:    o.Kube,
		LBs:     c.inventory.LBs,
		Period:  o.Config.ResyncPeriod,
		Changes: c.changes.routes,
	})
	return c, c.buildProvider(ctx)
}

func (c *Controller) trimInformers() error {
	err := errors.Join(
		c.informers.Services().Informer().SetTransform(trimService),
		c.informers.Nodes().Informer().SetTransform(trimNode),
	)
	if err != nil {
		return fmt.Errorf("trimming the informers: %w", err)
	}
	return nil
}

func (c *Controller) accountChanged() {
	c.changes.claims.Raise()
	c.changes.certificates.Raise()
	c.changes.firewall.Raise()
	c.changes.routes.Raise()
}

func (c *Controller) bindingsChanged() {
	c.accountChanged()
	c.changes.history.Raise()
}

func (c *Controller) nodesChanged() {
	c.changes.claims.Raise()
	// Only the claims read the Nodes' labels.
	if c.nodes.Snapshot().OnlyLabelsSince == 0 {
		c.history.NodesChanged()
		c.changes.routes.Raise()
	}
}

// isOurs reports whether a Droplet is or was a Node here.
func (c *Controller) isOurs(id model.DropletID) bool {
	return c.nodes.Snapshot().Droplets.Has(id) || c.history.Store.Past().Droplets.Has(id)
}

// buildCaches builds what the controller knows of the cluster and the account.
func (c *Controller) buildCaches() error {
	o, period := c.options, c.options.Config.ResyncPeriod
	c.Bindings = binding.NewStore(o.Bindings, binding.Options{
		Class:      o.Config.Class,
		MissingCRD: o.RestoreCRD,
		Changed:    c.bindingsChanged,
	})
	c.inventory = inventory.New(o.API, inventory.Options{
		MaxBackoff: period,
		Changed:    c.accountChanged,
		Witnesses:  c.witnesses(c.informers.Nodes()),
	})
	var err error
	c.nodes, err = nodes.NewTracker(c.informers.Nodes(), c.inventory.Droplets, period, c.nodesChanged)
	if err != nil {
		return err
	}
	c.locator = &cluster.Locator{
		Identity:    o.Identity,
		Nodes:       c.nodes.Snapshot,
		MetadataURL: o.Config.MetadataURL,
		Transport:   o.MetadataTransport,
		Changed:     c.changes.claims.Raise,
	}
	c.history = &history.Keeper{
		Store:      history.NewStore(o.Kube, o.Identity.UID, c.changes.claims.Raise),
		Inventory:  c.inventory,
		Nodes:      c.nodes,
		Bindings:   c.Bindings,
		Period:     period,
		Changes:    c.changes.history,
		Departures: loop.NewSignal(),
	}
	return c.history.Watch(c.informers.Services().Informer())
}

// buildReconciler also builds the loops that upload and tag for it.
func (c *Controller) buildReconciler() error {
	o, cfg, news := c.options, c.options.Config, c.changes.claims
	owner := tagging.Owner(o.Identity.UID, cfg.Class)
	c.Certificates = certificates.NewKeeper(certificates.Options{
		API:        o.API,
		Inventory:  c.inventory,
		Kube:       o.Kube,
		Namespaces: cfg.CertificateNamespaces,
		Uploader:   certificate.Uploader(owner),
		Period:     cfg.ResyncPeriod,
		Bindings:   c.ownBindings,
		Changes:    c.changes.certificates,
		Changed:    func() { news.Add(snapshot.Certificates) },
	})
	deps := loadbalancer.Deps{
		API:          o.API,
		Inventory:    c.inventory,
		Kube:         o.Kube,
		Services:     c.informers.Services(),
		SharedLBs:    o.SharedLBs,
		Bindings:     c.Bindings,
		Nodes:        c.nodes,
		Locator:      c.locator,
		History:      c.history.Store,
		LBTags:       tagging.NewLBs(o.API, cfg.LBTags(), cfg.ResyncPeriod, func() { news.Add(snapshot.Everything) }),
		BackendTags:  tagging.NewBackends(o.API, c.inventory, c.nodes, c.isOurs, owner, cfg.ResyncPeriod, news.Raise),
		Events:       c.Events,
		Certificates: c.Certificates,
		Observer:     o.Observer,
		News:         news,
	}
	var err error
	c.reconciler, err = loadbalancer.New(deps, loadbalancer.Options{
		Caches:        cfg.Caches(),
		BackendsByTag: cfg.BackendMode == config.BackendTag,
		Workers:       o.Workers,
		Next:          o.Next,
		Overlooked:    o.Overlooked,
	})
	return err
}

func (c *Controller) buildFirewall() error {
	cfg, lbs := c.options.Config, c.inventory.LBs
	if cfg.FirewallName == "" {
		return nil
	}
	var err error
	c.firewall, err = firewall.NewKeeper(firewall.Options{
		Name:         cfg.FirewallName,
		Tags:         cfg.FirewallTags,
		Defaults:     cfg.DefaultAnnotations,
		ResyncPeriod: cfg.ResyncPeriod,
		API:          c.options.API,
		Services:     c.informers.Services(),
		Bindings:     c.Bindings.Index,
		IsOurs:       c.isOurs,
		Gone:         lbs.Absent,
		LB:           lbs.Get,
		LoadLBs:      func(ctx context.Context) error { return lbs.List(ctx, time.Time{}) },
		Changes:      c.changes.firewall,
		Events:       c.Events,
		Observer:     c.options.FirewallObserver,
	})
	return err
}

func (c *Controller) buildProvider(ctx context.Context) error {
	o := c.options
	instances := &instance.Instances{
		Droplets:     c.inventory.Droplets,
		Nodes:        c.informers.Nodes().Lister(),
		Labels:       o.Config.NodeLabels,
		StatusPeriod: o.NodeStatusPeriod,
	}
	c.Provider = &provider.Provider{Reconciler: c.reconciler, Droplets: instance.WithWarnings(ctx, o.Kube, instances)}
	if o.Config.Class != "" {
		return nil
	}
	var err error
	c.runFramework, err = c.Provider.ServiceController(o.FrameworkKube, c.informers.Services(), c.informers.Nodes())
	return err
}

// Managed returns the Services and bindings that this controller looks after, once Run has loaded them.
func (c *Controller) Managed() (services []*corev1.Service, bindings []*binding.Binding, known bool) {
	if !c.loaded.Load() {
		return nil, nil, false
	}
	services, _ = c.informers.Services().Lister().List(labels.Everything()) // a lister cannot fail
	filter := c.options.Config.Filter()
	services = slices.DeleteFunc(services, func(svc *corev1.Service) bool { return !filter.Wants(svc) })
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
	isOfOtherClass := func(b *binding.Binding) bool { return b.Spec.Class != c.options.Config.Class }
	return slices.DeleteFunc(c.Bindings.Index().All(), isOfOtherClass)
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
	recall := func(ctx context.Context) error {
		return errors.Join(c.locator.Recall(ctx, c.options.Kube), c.history.Store.Load(ctx))
	}
	err := loop.Retry(ctx, "Cannot read the cluster's records yet", c.options.Config.ResyncPeriod, recall, nil)
	if err != nil {
		return false
	}
	services, nodeInformer := c.informers.Services().Informer(), c.informers.Nodes().Informer()
	if !cache.WaitForCacheSync(ctx.Done(), services.HasSynced, nodeInformer.HasSynced) {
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
