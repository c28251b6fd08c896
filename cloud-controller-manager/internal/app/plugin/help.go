package plugin

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/controllerconfig"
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

// addOptions gives every command the flags that are seldom needed.
// As in kubectl, only the command "options" lists them.
func (s *session) addOptions(root *cobra.Command) {
	connection := pflag.NewFlagSet("", pflag.ContinueOnError)
	s.kubeFlags.AddFlags(connection)
	settings := pflag.NewFlagSet("", pflag.ContinueOnError)
	controllerconfig.AddFlags(settings)
	settings.StringVar(&s.deployment, "controller", "",
		"The controller's Deployment or DaemonSet, as namespace/name, instead of those that are found")
	root.PersistentFlags().AddFlagSet(connection)
	root.PersistentFlags().AddFlagSet(settings)

	root.AddCommand(&cobra.Command{
		Use:   "options",
		Args:  cobra.NoArgs,
		Short: "List the flags that every command takes",
		Run: func(cmd *cobra.Command, _ []string) {
			w, width := cmd.OutOrStdout(), int(screenOf(cmd.OutOrStdout()))
			fmt.Fprintf(w, "These flags override the controller's settings:\n\n%s\n", settings.FlagUsagesWrapped(width))
			fmt.Fprintf(w, "These are kubectl's connection flags:\n\n%s", connection.FlagUsagesWrapped(width))
		},
	})

	usage := root.UsageFunc()
	root.SetUsageFunc(func(cmd *cobra.Command) error {
		// They are hidden only now, because a hidden flag is not completed.
		hide := func(f *pflag.Flag) { f.Hidden = f.Name != "namespace" }
		connection.VisitAll(hide)
		settings.VisitAll(hide)
		err := usage(cmd)
		const pointer = `Use "kubectl mooring options" for the flags of every command, such as --context and --lb-class.`
		fmt.Fprintf(cmd.OutOrStderr(), "\n%s\n", pointer)
		return err
	})
}
