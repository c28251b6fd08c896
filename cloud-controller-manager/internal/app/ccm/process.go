package ccm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	cloudprovider "k8s.io/cloud-provider"
	"k8s.io/cloud-provider/app"
	appconfig "k8s.io/cloud-provider/app/config"
	"k8s.io/cloud-provider/names"
	"k8s.io/component-base/metrics/legacyregistry"
	managerapp "k8s.io/controller-manager/app"
	managercontroller "k8s.io/controller-manager/controller"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/metrics"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/wiring"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/cluster"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/crd"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/preflight"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/shared"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/version"
)

const maxStartRetryWait = 10 * time.Second

// process is what the framework's callbacks share. They get no context, so it has one.
type process struct {
	ctx    context.Context
	config config.Config

	lease      *lease
	api        *doapi.Client
	kube       kubernetes.Interface
	crds       dynamic.Interface
	bindings   binding.Client
	sharedLBs  shared.Client
	controller *wiring.Controller
	troubles   atomic.Pointer[[]status.Trouble]
}

// initialize runs in every replica, before leader election.
func (p *process) initialize(c *appconfig.CompletedConfig) cloudprovider.Interface {
	if err := p.build(p.ctx, c); err != nil {
		p.exit(err)
	}
	return p.controller.Provider
}

// exit ends the process with a message meant for a person: the framework's callbacks cannot return one.
func (p *process) exit(err error) {
	if p.ctx.Err() != nil {
		klog.FlushAndExit(klog.ExitFlushTimeout, 0)
	}
	fmt.Fprintf(os.Stderr, "Error: %v\n", err)
	klog.FlushAndExit(klog.ExitFlushTimeout, 1)
}

func (p *process) build(ctx context.Context, c *appconfig.CompletedConfig) error {
	cfg := p.config
	klog.InfoS("Starting Mooring", "version", version.Version())
	for _, warning := range cfg.Warnings {
		klog.Warning(warning)
	}
	// The framework's registry, so that its endpoint and METRICS_ADDR show the same.
	registry := legacyregistry.Registerer()
	observer, err := metrics.New(registry)
	if err != nil {
		return err
	}
	p.lease, err = fenceByLease(ctx, c)
	if err != nil {
		return err
	}
	var apiErr, kubeErr, crdsErr, bindingsErr, sharedErr error
	kubeconfig := rest.AddUserAgent(rest.CopyConfig(c.Kubeconfig), "mooring")
	p.api, apiErr = doapi.New(doapi.Options{
		Token:         cfg.Token,
		BaseURL:       cfg.APIURL,
		QPS:           cfg.RateLimitQPS,
		Observe:       observer.Called,
		WrapTransport: p.lease.fence,
	})
	p.kube, kubeErr = kubernetes.NewForConfig(kubeconfig)
	p.crds, crdsErr = dynamic.NewForConfig(kubeconfig)
	p.bindings, bindingsErr = binding.NewClient(kubeconfig)
	p.sharedLBs, sharedErr = shared.NewClient(kubeconfig)
	if err := errors.Join(apiErr, kubeErr, crdsErr, bindingsErr, sharedErr); err != nil {
		return err
	}
	if err := p.serveEndpoints(ctx); err != nil {
		return err
	}

	var identity cluster.Identity
	err = retry(ctx, "Cannot reach Kubernetes yet", func(ctx context.Context) error {
		err := preflight.CheckPermissions(ctx, p.kube, duties(cfg, c))
		if err == nil {
			identity, err = cluster.Identify(ctx, p.kube, cfg.Identity())
		}
		return err
	})
	if err != nil {
		return err
	}
	go func() {
		if err := retry(ctx, "Cannot check REGION yet", p.checkRegion); err != nil && ctx.Err() == nil {
			p.exit(err)
		}
	}()

	p.controller, err = wiring.New(ctx, wiring.Options{
		Config:           cfg,
		Identity:         identity,
		API:              p.api,
		Kube:             p.kube,
		FrameworkKube:    c.ClientBuilder.ClientOrDie("service-controller"),
		Bindings:         p.bindings,
		SharedLBs:        p.sharedLBs,
		Informers:        c.SharedInformers,
		RestoreCRD:       p.ensureCRD,
		Observer:         observer,
		FirewallObserver: observer,
		Workers:          int(c.ComponentConfig.ServiceController.ConcurrentServiceSyncs),
		NodeStatusPeriod: c.ComponentConfig.NodeStatusUpdateFrequency.Duration,
	})
	if err != nil {
		return err
	}
	if err := p.exitOnRollback(ctx, c.SharedInformers.Core().V1().Services().Informer()); err != nil {
		return err
	}
	return registry.Register(metrics.State{
		Allowance: p.api.Allowance,
		Troubles:  p.currentTroubles,
		Managed:   p.controller.Managed,
		Shared:    p.controller.Shared,
		Expiries:  p.controller.Certificates.Expiries,
	})
}

func duties(cfg config.Config, c *appconfig.CompletedConfig) preflight.Duties {
	generic := c.ComponentConfig.Generic
	runs := func(name string) bool {
		// With accounts of their own, the node controllers need nothing of ours.
		return !c.ComponentConfig.KubeCloudShared.UseServiceAccountCredentials &&
			managerapp.IsControllerEnabled(name, app.ControllersDisabledByDefault, generic.Controllers)
	}
	d := preflight.Duties{
		CRD:             cfg.CRDManagement,
		InitialiseNodes: runs(names.CloudNodeController),
		DeleteNodes:     runs(names.CloudNodeLifecycleController),
	}
	election := generic.LeaderElection
	if election.LeaderElect {
		d.Lease = types.NamespacedName{Namespace: election.ResourceNamespace, Name: election.ResourceName}
	}
	return d
}

// serviceController takes the place of the framework's constructor. What it returns runs only on
// the leader, before the informers start, so it must not wait for them.
func (p *process) serviceController(
	app.ControllerInitContext,
	*appconfig.CompletedConfig,
	cloudprovider.Interface,
) app.InitFunc {
	return func(ctx context.Context, _ managerapp.ControllerContext) (managercontroller.Interface, bool, error) {
		go p.publishStatus(ctx)
		go func() {
			// The node controllers do not wait for the CRD, because the tool that applies it may need a Node to run on.
			if err := retry(ctx, "Load balancers are not managed until the CRD is there", p.ensureCRD); err == nil {
				p.controller.Run(ctx)
			}
		}()
		return nil, true, nil
	}
}

// ensureCRD returns nil once bindings can be stored.
func (p *process) ensureCRD(ctx context.Context) error {
	return wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		if err := crd.Ensure(ctx, p.crds, p.config.CRDManagement); err != nil {
			return false, err
		}
		// A CRD that was just written takes a moment to be served.
		err := binding.Probe(ctx, p.bindings)
		if err == nil {
			_, err = p.sharedLBs.List(ctx, metav1.ListOptions{Limit: 1})
		}
		if !errors.Is(err, binding.ErrNoCRD) && !apierrors.IsNotFound(err) {
			return true, err
		}
		if p.config.CRDManagement == crd.None {
			return false, crd.ErrMissing
		}
		return false, nil
	})
}

// retry repeats a step of the start until it works, or fails in a way that only a person can mend.
func retry(ctx context.Context, message string, step func(context.Context) error) error {
	return loop.Retry(ctx, message, maxStartRetryWait, step, func(err error) bool {
		_, denied := errors.AsType[*preflight.DeniedError](err)
		_, renamed := errors.AsType[*cluster.RenamedError](err)
		_, unknown := errors.AsType[*unknownRegionError](err)
		return denied || renamed || unknown
	})
}
