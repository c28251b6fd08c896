// Command bench measures controller binaries against a real Kubernetes API server and a
// simulated DigitalOcean account, and prints a Markdown table. It needs Linux, for /proc.
// The row "agent" also needs user namespaces and iproute2.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/tools"
)

// patience outlasts several windows of the rate limit, for a controller that runs into it.
const patience = 15 * time.Minute

type options struct {
	scenarios []scenario
	binaries  []binary
	trueHour  bool
	profiles  string
}

// binary is a controller to measure, under the name that the user gave it.
type binary struct{ name, path string }

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if slices.Equal(os.Args[1:], []string{agentArgument}) {
		return measureAgent(ctx)
	}
	o, err := parseFlags(ctx)
	if err != nil {
		return err
	}
	var rows []row
	var failures []error
	for _, s := range o.scenarios {
		for _, b := range o.binaries {
			if ctx.Err() != nil {
				break
			}
			fmt.Fprintf(os.Stderr, "Running %s with %s\n", s.name, b.name)
			measured, err := runScenario(ctx, s, b, o)
			if err != nil {
				failures = append(failures, fmt.Errorf("%s with %s: %w", s.name, b.name, err))
			}
			rows = append(rows, measured...)
		}
	}
	fmt.Printf("\n%s\n%s\n", table(rows, len(o.binaries) > 1), conditions(rows))
	if slices.ContainsFunc(rows, func(r row) bool { return r.binary == o.binaries[0].name && len(r.misses()) > 0 }) {
		failures = append(failures, fmt.Errorf("%s misses a target", o.binaries[0].name))
	}
	return errors.Join(failures...)
}

// runScenario gives a scenario a control plane and an account of its own.
func runScenario(ctx context.Context, s scenario, b binary, o options) (rows []row, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	err = harness.Run(ctx, os.Stderr, func(e *harness.Env) {
		r := &rig{Env: e, options: o, binary: b, scenario: s.name}
		r.binary.path = r.installAs("controller", b.path)
		rows = s.run(r)
	}, harness.WithNodes(s.nodes), harness.WithPatience(patience), harness.WithSetting("LB_RESYNC_PERIOD", ""))
	for i := range rows {
		rows[i].binary = b.name
	}
	return rows, err
}

func parseFlags(ctx context.Context) (o options, err error) {
	names := flag.String("rows", "", "what to run, of "+scenarioNames()+" (default all)")
	flag.BoolVar(
		&o.trueHour,
		"true-hour",
		false,
		"let the settled hour take an hour, instead of scaling its periods down",
	)
	flag.StringVar(&o.profiles, "profile", "", "write pprof profiles to this `folder`; that adds to CPU and memory")
	flag.Usage = func() {
		fmt.Fprintln(
			os.Stderr,
			"Usage: bench [flags] [controller binary ...]\n\nThe default binary is built from this tree. The run fails if the first one misses a target.",
		)
		flag.PrintDefaults()
	}
	flag.Parse()
	if o.scenarios, err = selectScenarios(*names); err != nil {
		return o, err
	}
	for _, name := range flag.Args() {
		path, err := filepath.Abs(name)
		if err == nil {
			_, err = exec.LookPath(path)
		}
		if err != nil {
			return o, fmt.Errorf("give the path of a controller binary: %w", err)
		}
		o.binaries = append(o.binaries, binary{name, path})
	}
	if len(o.binaries) == 0 {
		path, err := tools.Build(ctx, harness.ControllerBinary)
		if err != nil {
			return o, err
		}
		o.binaries = []binary{{"Mooring", path}}
	}
	if o.profiles != "" {
		err = os.MkdirAll(o.profiles, 0o755)
	}
	return o, err
}

func selectScenarios(list string) ([]scenario, error) {
	all := scenarios()
	if list == "" {
		return all, nil
	}
	var selected []scenario
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(all, func(s scenario) bool { return s.name == strings.TrimSpace(name) })
		if i < 0 {
			return nil, fmt.Errorf("there is no row %q; choose among %s", name, scenarioNames())
		}
		selected = append(selected, all[i])
	}
	return selected, nil
}

func scenarioNames() string {
	var names []string
	for _, s := range scenarios() {
		names = append(names, s.name)
	}
	return strings.Join(names, ",")
}
