package firewall

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/events"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

const (
	// A burst of changes ends after quiet, and is cut short at maxDelay.
	quiet    = 300 * time.Millisecond
	maxDelay = 3 * time.Second
	// The firewall is read again after rereadPeriods resync periods, or maxAge if that is sooner.
	rereadPeriods = 5
	maxAge        = 5 * time.Minute
	// firstWait skips the first steps of the back-off, so that a firewall in the status waiting is read again after 8 s.
	firstWait = 3
	// patience is how many temporary failures in a row may happen before the Services get a Warning.
	patience = 2
)

// Observer is told of what is worth measuring.
type Observer interface {
	FirewallRead(time.Duration, error)
	FirewallReconciled(took time.Duration, wrote bool, err error)
	FirewallLeftOut(services int)
}

// Options are what a Keeper is made from.
type Options struct {
	Name         string
	Tags         []string
	Defaults     annotation.Defaults
	ResyncPeriod time.Duration

	API      *doapi.Client
	Services coreinformers.ServiceInformer
	// Bindings returns the bindings of all classes.
	Bindings func() *ownership.Index
	// IsOurs reports whether a Droplet is this cluster's.
	IsOurs func(model.DropletID) bool
	// Gone reports whether a load balancer is proved not to exist.
	Gone func(model.LBID) bool
	// LB returns a load balancer as last seen, or nil.
	LB func(model.LBID) *model.LoadBalancer
	// LoadLBs returns once the load balancers have been listed.
	LoadLBs func(context.Context) error
	// Changes is raised by the caller when a binding or a load balancer has changed.
	Changes  loop.Signal
	Events   events.Recorder
	Observer Observer
}

// Keeper makes the worker firewall what the Services need. It never deletes it.
type Keeper struct {
	options Options

	// live is nil if there is no firewall. It can be trusted until staleAt.
	live    *model.DropletFirewall
	staleAt time.Time
	// waits counts the replies in a row that said that the rules are yet to be applied.
	waits int
	// unapplied is set from when the firewall's status is failed until a read shows that it has recovered.
	unapplied bool
	// sent is the last request, and echo its reply.
	sent, echo *model.DropletFirewall
	result     result

	failure   *apierr.Error
	failures  int
	retryAt   time.Time
	told      sets.Set[warning]
	toldSince time.Time
}

// NewKeeper returns a Keeper. It makes no request.
func NewKeeper(o Options) (*Keeper, error) {
	changed := func(any) { o.Changes.Raise() }
	_, err := o.Services.Informer().AddEventHandler(cache.FilteringResourceEventHandler{
		FilterFunc: func(obj any) bool {
			svc, ok := obj.(*corev1.Service)
			return !ok || Exposed(svc)
		},
		Handler: cache.ResourceEventHandlerFuncs{
			AddFunc:    changed,
			DeleteFunc: changed,
			UpdateFunc: func(_, obj any) { changed(obj) },
		},
	})
	if err != nil {
		return nil, fmt.Errorf("watching Services for the worker firewall: %w", err)
	}
	return &Keeper{options: o}, nil
}

// Exposed reports whether the firewall reads a Service.
func Exposed(svc *corev1.Service) bool {
	return svc.Spec.Type == corev1.ServiceTypeNodePort || svc.Spec.Type == corev1.ServiceTypeLoadBalancer
}

// Run keeps the firewall until the context ends. The Services and the bindings must have synced.
func (k *Keeper) Run(ctx context.Context) {
	ctx = klog.NewContext(ctx, klog.FromContext(ctx).WithValues("firewall", k.options.Name))
	for ctx.Err() == nil {
		services, _ := k.options.Services.Lister().List(labels.Everything()) // a lister cannot fail
		services = slices.DeleteFunc(services, func(svc *corev1.Service) bool { return !Exposed(svc) })
		k.attempt(ctx, services)
		k.warn(services)

		next := k.staleAt
		if k.failure != nil {
			next = k.retryAt
		}
		if k.options.Changes.Wait(ctx, time.Until(next)) {
			k.options.Changes.Settle(ctx, quiet, maxDelay)
		}
	}
}

func (k *Keeper) attempt(ctx context.Context, services []*corev1.Service) {
	start := time.Now()
	if k.isBackingOff(start) {
		if !k.hasBuilt() {
			return
		}
		// The Warnings go by the rules that are built, so they are built even while nothing may be sent.
		want := k.rebuild(services)
		mayNowBeValid := k.failure.Kind == apierr.Invalid && !same(want, k.sent)
		if !mayNowBeValid {
			return
		}
	}
	wrote, err := k.reconcile(ctx, services)
	if ctx.Err() != nil {
		return
	}
	k.options.Observer.FirewallReconciled(time.Since(start), wrote, err)
	failure := apierr.Of(err)
	if failure == nil {
		k.failure, k.failures = nil, 0
		return
	}
	if k.failure == nil || k.failure.Cause() != failure.Cause() {
		klog.FromContext(ctx).Error(failure, "Cannot keep the worker firewall")
	}
	k.failure = failure
	k.failures++
	// A failed write may have taken effect, or found the firewall gone.
	k.staleAt, k.retryAt = time.Time{}, time.Now().Add(failure.RetryIn(k.failures, k.options.ResyncPeriod))
}

func (k *Keeper) isBackingOff(now time.Time) bool { return k.failure != nil && now.Before(k.retryAt) }

// hasBuilt reports whether the rules have been worked out since the process started.
func (k *Keeper) hasBuilt() bool { return k.result.grants != nil }

func (k *Keeper) reconcile(ctx context.Context, services []*corev1.Service) (wrote bool, err error) {
	start := time.Now()
	if !start.Before(k.staleAt) {
		err := k.read(ctx)
		k.options.Observer.FirewallRead(time.Since(start), err)
		if err != nil {
			return false, err
		}
	}
	if !k.hasBuilt() {
		if err := k.prepareFirstBuild(ctx, services); err != nil {
			return false, err
		}
	}
	want := k.rebuild(services)
	// The API may show a request in another form. Sending that request again would change nothing.
	wasSent := same(want, k.sent) && same(k.live, k.echo)
	isUpToDate := same(want, k.live) || wasSent
	if isUpToDate && !k.live.Failed {
		return false, k.applied()
	}
	if k.live != nil {
		want.ID = k.live.ID
	}
	k.sent = want
	k.echo, err = k.options.API.SaveFirewall(ctx, *want)
	if err != nil {
		return false, err
	}
	k.waits = 0
	k.saw(k.echo)
	klog.FromContext(ctx).Info("Wrote the worker firewall", "id", k.live.ID, "inboundRules", len(want.Inbound))
	return true, k.applied()
}

// applied fails while the firewall's rules are known not to be in force.
func (k *Keeper) applied() error {
	if k.unapplied {
		return apierr.Unsettled(
			"update_firewall",
			"the firewall's status is failed, so its rules have not reached all Droplets",
		)
	}
	return nil
}

// prepareFirstBuild reads what the first build needs to keep open the ports that are in use.
func (k *Keeper) prepareFirstBuild(ctx context.Context, services []*corev1.Service) error {
	in := k.input(services)
	// After a start, only a load balancer itself can tell which of the open ports it still uses.
	hasNetworkLB := func(svc *corev1.Service) bool { return len(in.needsOf(svc).lbs) > 0 }
	if slices.ContainsFunc(services, hasNetworkLB) {
		if err := k.options.LoadLBs(ctx); err != nil {
			return err
		}
	}
	if k.live == nil || !k.live.UnknownInbound {
		return nil
	}
	for _, svc := range services {
		n := in.needsOf(svc)
		onlyStaysAsItWas := func(p port) bool { return size(n.open[p]) == 0 }
		if slices.ContainsFunc(n.keep.ports(), onlyStaysAsItWas) {
			return apierr.Unsettled("get_firewall", fmt.Sprintf(
				"the reply leaves out inbound rules, and only those can tell who may reach Service %s", klog.KObj(svc)))
		}
	}
	return nil
}

// read follows the firewall by ID, so that a rename is undone like any other edit.
func (k *Keeper) read(ctx context.Context) error {
	// Another account may have a firewall of the name, whose rules must not be taken for what was open.
	err := k.options.API.MayWrite(ctx)
	if err != nil {
		return err
	}
	var found *model.DropletFirewall
	if k.live != nil {
		found, err = k.options.API.GetFirewall(ctx, k.live.ID)
	}
	if k.live == nil || apierr.Is(err, apierr.NotFound) {
		found, err = k.options.API.FirewallNamed(ctx, k.options.Name)
	}
	if err != nil {
		return err
	}
	k.staleAt = time.Now().Add(min(rereadPeriods*k.options.ResyncPeriod, maxAge))
	k.saw(found)
	return nil
}

// saw takes in a reply. The status waiting may yet turn into failed, so such a firewall is soon read again.
func (k *Keeper) saw(live *model.DropletFirewall) {
	k.live = live
	if live == nil || !live.Waiting {
		k.waits, k.unapplied = 0, live != nil && live.Failed
		return
	}
	k.waits++
	k.staleAt = time.Now().Add(apierr.Backoff(firstWait+k.waits, time.Until(k.staleAt)))
}

// rebuild builds the firewall that the Services need now, and remembers the result.
func (k *Keeper) rebuild(services []*corev1.Service) *model.DropletFirewall {
	k.result = build(k.input(services))
	k.options.Observer.FirewallLeftOut(k.result.leftOut)
	return &model.DropletFirewall{
		Name:     k.options.Name,
		Tags:     k.options.Tags,
		Inbound:  k.result.rules,
		Outbound: outbound(),
	}
}

func (k *Keeper) inbound() []model.FirewallRule {
	if k.live == nil {
		return nil
	}
	return k.live.Inbound
}

func (k *Keeper) input(services []*corev1.Service) input {
	o := k.options
	return input{
		services: services,
		bindings: indexBindings(o.Bindings()),
		isOurs:   o.IsOurs,
		defaults: o.Defaults,
		gone:     o.Gone,
		lb:       o.LB,
		live:     k.inbound(),
		before:   k.result.grants,
	}
}
