package plugin

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/version"
)

func versionCommand() *cobra.Command {
	var output format
	cmd := &cobra.Command{
		Use: "version", Args: cobra.NoArgs,
		Short: "Print the plugin's version",
		Long:  "Print the plugin's version. It needs no cluster; kubectl mooring status has the controllers' versions.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return output.print(cmd.OutOrStdout(), map[string]string{"version": version.Version()}, func(w io.Writer) {
				fmt.Fprintln(w, "kubectl mooring version", version.Version())
			})
		},
	}
	output.addFlag(cmd)
	return cmd
}

// addConnectionFlags gives every command kubectl's flags. As in kubectl, the help leaves them to the command "options".
func (s *session) addConnectionFlags(root *cobra.Command) {
	connection := pflag.NewFlagSet("", pflag.ContinueOnError)
	s.kubeFlags.AddFlags(connection)
	root.PersistentFlags().AddFlagSet(connection)
	root.AddCommand(&cobra.Command{
		Use: "options", Args: cobra.NoArgs,
		Short: "List kubectl's connection flags, which every command takes",
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Fprintf(cmd.OutOrStdout(), "Every command takes these flags:\n\n%s", connection.FlagUsages())
		},
	})

	usage := root.UsageFunc()
	root.SetUsageFunc(func(cmd *cobra.Command) error {
		// Only now, because a hidden flag is not completed.
		connection.VisitAll(func(f *pflag.Flag) { f.Hidden = f.Name != "namespace" })
		err := usage(cmd)
		fmt.Fprintln(
			cmd.OutOrStderr(),
			"\nUse \"kubectl mooring options\" for kubectl's connection flags, such as --context and --kubeconfig.",
		)
		return err
	})
}
