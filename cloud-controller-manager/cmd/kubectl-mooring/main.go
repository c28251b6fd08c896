// Command kubectl-mooring is Mooring's kubectl plugin.
package main

import (
	"context"
	"os"

	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin"
)

// Signals are left to end the process: every command can be interrupted at any point.
func main() {
	streams := genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr}
	os.Exit(plugin.Run(context.Background(), os.Args, os.Getenv, streams))
}
