package harness

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/e2e/controlplane"
)

// Class is the loadBalancerClass of the tests' controllers in class mode.
const Class = "mooring.dev/digitalocean"

// defaultParallel exceeds the number of cores because tests mostly wait.
const defaultParallel = 8

// patienceVariable shortens every wait, as in "30s", for work on a failing test.
const patienceVariable = "MOORING_E2E_PATIENCE"

// pool is set once, by Main.
var pool *controlplane.Pool

// Main is the TestMain of every package that uses New or Scenario. go test's
// -parallel flag sets how many tests, and so control planes, run at once.
func Main(m *testing.M) {
	size := defaultParallel
	flag.Parse()
	flag.Visit(func(f *flag.Flag) {
		if f.Name == "test.parallel" {
			size, _ = strconv.Atoi(f.Value.String()) // The flag has parsed it already.
		}
	})
	err := flag.Set("test.parallel", strconv.Itoa(size))
	pool = controlplane.NewPool(size)
	code := m.Run()
	if err := cmp.Or(err, pool.Close()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// New marks the test parallel and gives it an empty cluster of its own, with
// two Nodes, and a simulated account. No controller runs until Env.Start.
func New(t *testing.T, options ...Option) *Env {
	t.Helper()
	if pool == nil {
		t.Fatal("this package needs: func TestMain(m *testing.M) { harness.Main(m) }")
	}
	t.Parallel()
	plane, err := pool.Get(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := pool.Put(context.Background(), plane); err != nil {
			t.Error(err)
		}
	})
	if value := os.Getenv(patienceVariable); value != "" {
		patience, err := time.ParseDuration(value)
		if err != nil {
			t.Fatalf("%s: %v", patienceVariable, err)
		}
		options = append([]Option{WithPatience(patience)}, options...)
	}
	return newEnv(t, plane, options)
}

// Scenario is New for behaviour that must not depend on how the controller
// gets its Services. It runs the body once in each such mode.
func Scenario(t *testing.T, body func(*testing.T, *Env), options ...Option) {
	t.Helper()
	t.Parallel()
	for mode, class := range map[string]string{"default": "", "class": Class} {
		t.Run(mode, func(t *testing.T) {
			body(t, New(t, append([]Option{InClass(class)}, options...)...))
		})
	}
}
