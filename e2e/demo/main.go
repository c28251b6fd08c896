// Command demo shows Mooring at work without a cloud account. It runs the real
// controller against a real Kubernetes API server and a simulated DigitalOcean.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func main() {
	stayUp := flag.Bool(
		"sandbox",
		false,
		"skip the tour, and stay up until interrupted; NAME=value arguments are the controller's settings",
	)
	flag.Parse()
	body := tour
	if *stayUp {
		settings, err := parseSettings(flag.Args())
		if err != nil {
			fmt.Fprintln(os.Stderr, "demo:", err)
			os.Exit(2)
		}
		body = settings.sandbox
	}
	if err := run(body); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(body func(*harness.Env)) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fmt.Println("Starting etcd, kube-apiserver and a simulated DigitalOcean account with two Droplets.")
	return harness.Run(ctx, os.Stderr, func(e *harness.Env) {
		fmt.Println("Building and starting the controller. The first build takes a few minutes.")
		body(e)
	}, harness.WithCloud(dosim.Config{ProvisionTime: 2 * time.Second}))
}
