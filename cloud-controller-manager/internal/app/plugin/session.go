package plugin

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/controllerconfig"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/shared"
)

const kubeQPS = 50

// session is one run of the plugin.
type session struct {
	genericiooptions.IOStreams
	kubeFlags     *genericclioptions.ConfigFlags
	local         controllerconfig.Local
	allNamespaces bool
	deployment    string
	// started is set once the arguments have been accepted.
	started bool

	// Set by connect.
	kube      kubernetes.Interface
	bindings  binding.Client
	sharedLBs shared.Client
	clock     serverClock
	// namespace is the one given with -n, else that of the context.
	namespace      string
	namespaceGiven bool

	// accounts has the account of each class, since the cluster was last read.
	accounts map[string]*view.Account
}

func (s *session) connect() error {
	config, err := s.kubeFlags.ToRESTConfig()
	if err != nil {
		return fmt.Errorf("reading the kubeconfig: %w", err)
	}
	s.namespace, s.namespaceGiven, err = s.kubeFlags.ToRawKubeConfigLoader().Namespace()
	if err != nil {
		return fmt.Errorf("reading the kubeconfig: %w", err)
	}
	config = rest.CopyConfig(config)
	config.QPS, config.Burst = kubeQPS, 2*kubeQPS
	config.Wrap(s.clock.follow)
	config.WarningHandler = rest.NewWarningWriter(s.ErrOut, rest.WarningWriterOptions{Deduplicate: true})
	s.kube, err = kubernetes.NewForConfig(config)
	if err != nil {
		return fmt.Errorf("creating the Kubernetes client: %w", err)
	}
	s.sharedLBs, err = shared.NewClient(config)
	if err != nil {
		return err
	}
	s.bindings, err = binding.NewClient(config)
	return err
}

// readCluster connects, and reads all Services, bindings and SharedLoadBalancers.
func (s *session) readCluster(ctx context.Context) (view.Cluster, error) {
	if err := s.connect(); err != nil {
		return view.Cluster{}, err
	}
	return s.read(ctx, "")
}

// only is the namespace that a cluster-wide command is confined to, or "".
func (s *session) only() string {
	if s.allNamespaces || !s.namespaceGiven {
		return ""
	}
	return s.namespace
}

// covers reports whether a cluster-wide command is to cover a namespace.
func (s *session) covers(namespace string) bool { return s.only() == "" || s.only() == namespace }

// controllers finds the controllers' settings, and says where they came from.
func (s *session) controllers(ctx context.Context) (controllerconfig.Controllers, error) {
	found, err := controllerconfig.Find(ctx, s.kube, s.deployment, s.local)
	if err != nil {
		return nil, err
	}
	for _, c := range found {
		switch {
		case c.Workload == "":
			s.notef("Using your own settings and the defaults, because the controller's Deployment cannot be read.")
		case len(c.Overridden) > 0:
			s.notef("Using the settings of %s, but your own %s.", c.Workload, strings.Join(c.Overridden, ", "))
		default:
			s.notef("Using the settings of %s.", c.Workload)
		}
		for _, warning := range c.Config.Warnings {
			s.notef("Warning: %s", warning)
		}
	}
	return found, nil
}

// lookingAfter returns the controller of a class or, for want of one, the first.
func lookingAfter(controllers controllerconfig.Controllers, class string) *controllerconfig.Controller {
	return cmp.Or(controllers.Serving(class), &controllers[0])
}

// readAccount reads the account as a controller sees it, once for each read of the cluster.
func (s *session) readAccount(
	ctx context.Context,
	cluster view.Cluster,
	c *controllerconfig.Controller,
) (*view.Account, error) {
	if c.NoCloud != nil {
		return nil, c.NoCloud
	}
	seen := s.accounts[c.Config.Class]
	if seen != nil {
		return seen, nil
	}
	seen, err := view.ReadAccount(ctx, s.kube, cluster, c.Config, nil)
	if err != nil {
		return nil, err
	}
	s.accounts[c.Config.Class] = seen
	return seen, nil
}

// notef writes to standard error, so that the output can be piped.
func (s *session) notef(format string, args ...any) {
	fmt.Fprintln(s.ErrOut, screenOf(s.ErrOut).message(fmt.Sprintf(format, args...), "  "))
}
