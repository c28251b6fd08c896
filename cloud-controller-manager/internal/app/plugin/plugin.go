// Package plugin is the kubectl plugin: its commands, flags and output. What they
// report is decided by the controller's own packages.
package plugin

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/controllerconfig"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/version"
)

// The exit codes, besides 0.
const (
	exitFailed  = 1 // the command could not do its work
	exitUsage   = 2
	exitFound   = 3 // it worked, and found something wrong
	exitRefused = 4 // it changed nothing, because that was unsafe or not confirmed
)

// exitError ends the plugin with a code of its own. Without a message, the output has said it all.
type exitError struct {
	code    int
	message string
}

func (e *exitError) Error() string { return e.message }

func usagef(format string, args ...any) error {
	return &exitError{exitUsage, fmt.Sprintf(format, args...)}
}

func refusef(format string, args ...any) error {
	return &exitError{exitRefused, fmt.Sprintf(format, args...)}
}

func foundIf(found bool) error {
	if found {
		return &exitError{code: exitFound}
	}
	return nil
}

// Run runs the plugin with a process's arguments, and returns its exit code.
func Run(ctx context.Context, argv []string, getenv func(string) string, streams genericiooptions.IOStreams) int {
	s := &session{IOStreams: streams, kubeFlags: genericclioptions.NewConfigFlags(true)}
	root := s.rootCommand()
	s.local = controllerconfig.Local{Flags: root.PersistentFlags(), Getenv: getenv}

	args := append([]string{}, argv[1:]...) // Never nil: cobra would then read os.Args.
	// kubectl completes a plugin's arguments by running a program of this name.
	if strings.HasPrefix(filepath.Base(argv[0]), "kubectl_complete-") {
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	}
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}

	code := exitFailed
	exit, ok := errors.AsType[*exitError](err)
	if ok {
		code = exit.code
	} else if !s.started {
		code = exitUsage
	}
	if err.Error() != "" {
		fmt.Fprintln(s.ErrOut, screenOf(s.ErrOut).message("Error: "+strings.TrimSpace(err.Error()), ""))
	}
	if code == exitUsage {
		fmt.Fprintf(s.ErrOut, "See '%s --help'.\n", cmd.CommandPath())
	}
	return code
}

func (s *session) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "kubectl-mooring",
		Short: "Inspect and preview a cluster's DigitalOcean load balancers",
		Long: "Inspect and preview a cluster's DigitalOcean load balancers.\n\n" +
			"Settings and the token come from the controller's Deployment or DaemonSet. " +
			"Local variables and flags override them.\n\n" +
			"Exit codes: 0 fine, 1 failed, 2 wrong usage, 3 problems found, 4 refused or not confirmed.",
		Annotations:   map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl mooring"},
		Version:       version.Version(),
		SilenceErrors: true, SilenceUsage: true,
		PersistentPreRun: func(*cobra.Command, []string) { s.started = true },
	}
	root.SetOut(s.Out)
	root.SetErr(s.ErrOut)

	flags := root.PersistentFlags()
	s.addOptions(root)
	flags.BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "Cover every namespace")
	// These fail only for an unknown flag.
	_ = root.RegisterFlagCompletionFunc("namespace", s.completeAnyWith(s.namespaceNames))
	_ = root.RegisterFlagCompletionFunc("context", s.completeContexts)

	root.AddCommand(
		versionCommand(),
		s.statusCommand(),
		s.listCommand(),
		s.whyCommand(),
		s.waitCommand(),
		s.lintCommand(),
		s.planCommand(),
		s.orphansCommand(),
		s.adoptCommand(),
		s.deleteOrphanCommand(),
		s.releaseCommand(),
		s.terraformCommand(),
		s.annotateCommand(),
	)
	return root
}
