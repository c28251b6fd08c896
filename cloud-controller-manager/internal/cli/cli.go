// Package cli is the kubectl plugin: its commands, flags and output.
package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"k8s.io/component-base/version"
)

// Run runs the plugin with a process's arguments, and returns its exit code.
func Run(ctx context.Context, args []string, _ func(string) string, streams genericiooptions.IOStreams) int {
	root := &cobra.Command{
		Use: "kubectl-mooring", Short: "Inspect and preview a cluster's DigitalOcean load balancers",
		Version: version.Get().GitVersion, SilenceErrors: true, SilenceUsage: true,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	genericclioptions.NewConfigFlags(true).AddFlags(root.PersistentFlags())
	root.SetArgs(args[1:])
	root.SetOut(streams.Out)
	if err := root.ExecuteContext(ctx); err != nil {
		fmt.Fprintf(streams.ErrOut, "Error: %v\n", err)
		return 1
	}
	return 0
}
