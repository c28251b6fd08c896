package chaos

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

func TestMain(m *testing.M) {
	// Logs are global, so they could not be told apart. A failed test prints its own trace.
	klog.SetLoggerWithOptions(klog.Logger{}, klog.ContextualLogger(true))
	// One of these handlers sleeps by a global timestamp, which makes no sense across fake clocks.
	utilruntime.ErrorHandlers = nil
	debug.SetGCPercent(400) // the heap is small and short-lived
	os.Exit(m.Run())
}

// world is one cloud account and the clusters on it, on a fake clock.
type world struct {
	t        *testing.T
	cloud    *dosim.Sim
	clusters []*site
	began    time.Time
	running  sync.WaitGroup

	mu    sync.Mutex
	lines []traceLine
	// owners has the clusters that may write to each load balancer: the one that made it, then those that were given it.
	owners map[string][]*site
	// earlier has the states that each load balancer has had, and until when.
	earlier map[string][]dated[godo.LoadBalancer]
	// lastMove is when a load balancer was last created, or a binding last had to do with a move.
	lastMove time.Time
}

// traceLine is formatted only if the test fails.
type traceLine struct {
	at     time.Duration
	format string
	args   []any
}

// ordinaryCloud takes its time, as DigitalOcean does, but less of it.
func ordinaryCloud(quirks dosim.Quirks) dosim.Config {
	return dosim.Config{Quirks: quirks, Latency: 130 * time.Millisecond, ProvisionTime: 7 * time.Second}
}

// simulate runs a test in a world of its own. The invariants are checked throughout.
func simulate(t *testing.T, cloud dosim.Config, test func(*world)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		w := &world{
			t:       t,
			cloud:   dosim.New(cloud),
			began:   time.Now(),
			owners:  map[string][]*site{},
			earlier: map[string][]dated[godo.LoadBalancer]{},
		}
		w.cloud.Inject(dosim.Fault{Match: dosim.Match{Writes: true}, Before: w.checkCloudWrite, After: w.noteCloudWrite})
		defer w.end()
		test(w)
	})
}

func (w *world) end() {
	for _, c := range w.clusters {
		c.stop()
	}
	w.running.Wait()
	time.Sleep(time.Minute) // the clock stops with the test, and some of the framework's goroutines end in a sleep
	if !w.t.Failed() {
		return
	}
	var trace strings.Builder
	for _, line := range w.lines {
		fmt.Fprintf(&trace, "%8.3f %s\n", line.at.Seconds(), fmt.Sprintf(line.format, line.args...))
	}
	w.t.Logf("What happened, in seconds:\n%s", &trace)
}

func (w *world) tracef(format string, args ...any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lines = append(w.lines, traceLine{time.Since(w.began), format, args})
}

func (w *world) failf(format string, args ...any) {
	w.t.Helper()
	w.tracef("FAILED: "+format, args...)
	w.t.Errorf("at %.3f s: %s", time.Since(w.began).Seconds(), fmt.Sprintf(format, args...))
}

// must ends the test on an error.
func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.failf("%v", err)
		w.t.FailNow()
	}
}

// await lets time pass until check succeeds, and ends the test if that takes longer than limit.
func (w *world) await(limit time.Duration, check func() error) {
	w.t.Helper()
	for end := time.Now().Add(limit); ; time.Sleep(500 * time.Millisecond) {
		synctest.Wait()
		err := check()
		if err == nil {
			return
		}
		if !time.Now().Before(end) {
			w.must(fmt.Errorf("after %v: %w", limit, err))
		}
	}
}

// staysQuiet lets time pass, and fails the test if a controller writes to either API meanwhile. The only write that is
// allowed is the repeat of a Warning, once in each half hour.
func (w *world) staysQuiet(d time.Duration) {
	w.t.Helper()
	for _, c := range w.clusters {
		c.takeWrites()
	}
	w.tracef("quiet from here")
	time.Sleep(d)
	for _, c := range w.clusters {
		warnings := slices.DeleteFunc(kubesim.List[*corev1.Event](c.kube), func(e *corev1.Event) bool {
			return e.Type != corev1.EventTypeWarning
		})
		writes := c.takeWrites()
		halfHours := int(d.Round(30*time.Minute) / (30 * time.Minute))
		repeatsTooOften := len(writes) > len(warnings)*halfHours
		wroteSomethingElse := slices.ContainsFunc(writes, func(write string) bool { return write != "PATCH events" })
		if repeatsTooOften || wroteSomethingElse {
			w.failf("cluster %s had settled, and wrote: %v", c.name, writes)
		}
	}
}

// wantTotals checks how many load balancers the controllers have created and deleted. A load balancer that was
// replaced looks right, but has lost its IP.
func (w *world) wantTotals(created, deleted int) {
	w.t.Helper()
	got, want := w.cloud.Totals(), dosim.Totals{Created: created, Deleted: deleted}
	if got != want {
		w.failf("load balancers %+v, want %+v", got, want)
	}
}

// expect returns nil if a condition holds, and otherwise an error with the message. Pass the result to must or await.
func expect(holds bool, format string, args ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(format, args...)
}
