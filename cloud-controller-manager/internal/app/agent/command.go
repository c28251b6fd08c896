// Package agent is the node agent. A network load balancer delivers packets that are still addressed to its own IP,
// and a Node accepts them only if it has a local route for that IP. The agent keeps those routes, for the addresses
// that the controller lists.
//
// It runs on every Node, so its imports are kept small: no clientset, and no framework.
package agent

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/pflag"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/version"
)

const program = "mooring-node-agent"

// Run runs the command until the context ends. The routes stay when it does, so that a restart loses no traffic.
func Run(ctx context.Context, args []string, stdout io.Writer) error {
	flags := pflag.NewFlagSet(program, pflag.ContinueOnError)
	kubeconfig := flags.String("kubeconfig", "", "The path of a kubeconfig. The default is the Pod's ServiceAccount.")
	showVersion := flags.Bool("version", false, "Print the version, and exit.")
	flags.Usage = func() {
		fmt.Fprintf(stdout, "%s keeps this Node's local routes for network load balancers.\n\n", program)
		fmt.Fprint(stdout, flags.FlagUsages())
	}
	err := flags.Parse(args)
	switch {
	case errors.Is(err, pflag.ErrHelp):
		return nil
	case err != nil:
		return fmt.Errorf("%w; --help lists the flags", err)
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q; --help lists the flags", flags.Arg(0))
	case *showVersion:
		fmt.Fprintln(stdout, program, version.Version())
		return nil
	}

	node, err := newKernel()
	if err != nil {
		return err
	}
	config, err := loadConfig(*kubeconfig)
	if err != nil {
		return err
	}
	k := newKeeper(node)
	informer, err := newInformer(config, k.follow)
	if err != nil {
		return err
	}
	klog.InfoS("Starting", "version", version.Version(), "apiServer", config.Host)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go informer.RunWithContext(ctx)
	return k.run(ctx)
}

func loadConfig(kubeconfig string) (*rest.Config, error) {
	if kubeconfig == "" {
		config, err := rest.InClusterConfig()
		if err != nil {
			return nil, fmt.Errorf("outside a Pod, give --kubeconfig: %w", err)
		}
		return config, nil
	}
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return nil, fmt.Errorf("reading --kubeconfig: %w", err)
	}
	return config, nil
}
