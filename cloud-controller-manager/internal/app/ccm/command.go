// Package ccm is the cloud-controller-manager process: the framework's command
// with Mooring's settings, defaults and controllers.
package ccm

import (
	"context"
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/cloud-provider/app"
	"k8s.io/cloud-provider/names"
	"k8s.io/cloud-provider/options"
	cliflag "k8s.io/component-base/cli/flag"
	"k8s.io/component-base/version/verflag"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// The framework's defaults, of one worker and 20 requests a second, would let one slow call to
// Kubernetes delay every Service. The API budget, not the workers, limits calls to DigitalOcean.
const (
	serviceWorkers = 100
	nodeWorkers    = 10
	kubeQPS        = 200
	kubeBurst      = 400
)

// gcPercent replaces Go's default of 100, unless GOGC is set. The process is idle nearly always,
// so memory matters more than CPU: this saves about 10 MiB at 100 load balancers.
const gcPercent = 40

// NewCommand returns the command. When the context ends, the process stops writing and gives up its lease.
func NewCommand(ctx context.Context) (*cobra.Command, error) {
	opts, err := options.NewCloudControllerManagerOptions()
	if err != nil {
		return nil, fmt.Errorf("creating the framework's options: %w", err)
	}
	opts.KubeCloudShared.CloudProvider.Name = model.ProviderName
	opts.KubeCloudShared.ConfigureCloudRoutes = false
	opts.Authentication.SkipInClusterLookup = true
	opts.ServiceController.ConcurrentServiceSyncs = serviceWorkers
	opts.NodeController.ConcurrentNodeSyncs = nodeWorkers
	opts.Generic.ClientConnection.QPS, opts.Generic.ClientConnection.Burst = kubeQPS, kubeBurst
	opts.Generic.LeaderElection.RetryPeriod.Duration = time.Second // a standby looks every 1 to 2.2 periods

	var ours cliflag.NamedFlagSets
	config.AddFlags(ours.FlagSet("mooring"), "cluster-name")

	p := &process{ctx: ctx}
	controllers := maps.Clone(app.DefaultInitFuncConstructors)
	controllers[names.ServiceLBController] = app.ControllerInitFuncConstructor{Constructor: p.serviceController}

	cmd := app.NewCloudControllerManagerCommand(
		opts,
		p.initialize,
		controllers,
		names.CCMControllerAliases(),
		ours,
		ctx.Done(),
	)
	cmd.Use = "digitalocean-cloud-controller-manager"
	cmd.Long = "Mooring is a cloud-controller-manager for DigitalOcean. " +
		"It ties each LoadBalancer Service to one load balancer, by ID, and each Node to its Droplet."
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		verflag.PrintAndExitIfRequested()
		if os.Getenv("GOGC") == "" {
			debug.SetGCPercent(gcPercent)
		}
		p.config, err = config.Load(config.Source{Flags: cmd.Flags(), Getenv: os.Getenv})
		if err != nil {
			return err
		}
		if p.config.Class != "" {
			confineToClass(opts, cmd.Flags(), p.config.Class)
		}
		return nil
	}
	cmd.PostRun = func(*cobra.Command, []string) { p.lease.release() }
	return cmd, nil
}

// confineToClass leaves the Nodes, and the default lease, to the cluster's other controller manager.
func confineToClass(opts *options.CloudControllerManagerOptions, flags *pflag.FlagSet, class string) {
	opts.Generic.Controllers = []string{names.ServiceLBController}
	if !flags.Changed("leader-elect-resource-name") {
		opts.Generic.LeaderElection.ResourceName = status.DefaultLease(class)
	}
}
