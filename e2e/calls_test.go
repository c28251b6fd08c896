package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// callTally counts calls. A slow machine makes more polls, so an allowance grows with the time that has passed.
type callTally struct {
	e     *harness.Env
	mark  dosim.Mark
	since time.Time
}

func newCallTally(e *harness.Env) callTally {
	return callTally{e: e, since: time.Now(), mark: e.Cloud.Mark()}
}

func (t callTally) calls(match dosim.Match) dosim.Log { return t.e.Cloud.Since(t.mark).Where(match) }

// want checks that there were exactly n matching calls.
func (t callTally) want(what string, match dosim.Match, n int) {
	if calls := t.calls(match); len(calls) != n {
		t.e.Must(fmt.Errorf("%s: want %d calls, got %d:\n%s", what, n, len(calls), calls))
	}
}

// wantAtMost allows n matching calls, and one more for each period that has passed.
func (t callTally) wantAtMost(what string, match dosim.Match, n int, period time.Duration) {
	calls := t.calls(match)
	if n += int(time.Since(t.since) / period); len(calls) > n {
		t.e.Must(fmt.Errorf("%s: want at most %d calls, got %d:\n%s", what, n, len(calls), calls))
	}
}

func callsThatWrite() dosim.Match { return dosim.Match{Writes: true} }

func callsThatRead(prefix string) dosim.Match {
	return dosim.Match{
		Method: http.MethodGet,
		If:     func(r dosim.Request) bool { return strings.HasPrefix(r.Path, prefix) },
	}
}

// callsOnlyOnChange leaves a controller no call that a timer causes.
func callsOnlyOnChange() []harness.ProcessOption {
	return []harness.ProcessOption{
		harness.Setting("LB_RESYNC_PERIOD", "1h"),
		harness.Args("--node-status-update-frequency=1h"),
	}
}

// callsInOneBurst shows the controller some changes together, however long they take to make.
func callsInOneBurst(controller *harness.Process, changes func()) {
	controller.Signal(syscall.SIGSTOP)
	defer controller.Signal(syscall.SIGCONT)
	changes()
}

func callsAutoscalerTaint(n *corev1.Node) {
	n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{
		Key: "ToBeDeletedByClusterAutoscaler", Effect: corev1.TaintEffectNoSchedule,
	})
}

// callsRestart checks that a new process finds n Services in order without a write, or an event of its own.
func callsRestart(
	e *harness.Env,
	controller *harness.Process,
	n int,
	options ...harness.ProcessOption,
) (*harness.Process, callTally) {
	ourEvents := func() []harness.Event {
		return slices.DeleteFunc(e.Events(), func(event harness.Event) bool {
			return event.Reason == "EnsuringLoadBalancer" || event.Reason == "EnsuredLoadBalancer" // the framework's
		})
	}
	e.Settled()
	controller.Kill()
	before, count := ourEvents(), newCallTally(e)
	controller = controller.Restart(options...)
	controller.WaitEnsured(n)
	e.Settled()
	count.want("a restart's writes", callsThatWrite(), 0)
	e.Equal("a restart's writes to Kubernetes", fmt.Sprint(controller.ObjectWrites()), "[]")
	e.Equal("events after a restart", ourEvents(), before)
	return controller, count
}

func TestCallsOfAFleet(t *testing.T) {
	const fleet = 50
	e := harness.New(
		t,
		harness.WithNodes(10),
		harness.WithCloud(dosim.Config{Latency: 100 * time.Millisecond, ProvisionTime: 4 * time.Second}),
	)
	controller := e.Start(callsOnlyOnChange()...).WaitStarted()

	// Creating: one call each, and polls that all share.
	count := newCallTally(e)
	e.CreateServices("web", fleet)
	controller.WaitEnsured(fleet)
	count.want("creating", callsThatWrite(), fleet)
	count.want("reads of one load balancer", dosim.Match{Method: http.MethodGet, Path: dosim.PathLB}, 0)
	count.wantAtMost("reads while creating", callsThatRead("/v2/"), 4, time.Second)

	// Restarting: the regions, the Droplets and the load balancers. A list that seems to hang is sent twice.
	controller, count = callsRestart(e, controller, fleet)
	count.wantAtMost("a restart", callsThatRead("/v2/"), 4, 20*time.Second)

	// A burst of Nodes: a look-up each, and one write for each load balancer.
	count, nodes := newCallTally(e), e.Nodes
	callsInOneBurst(controller, func() { nodes = append(nodes, e.AddNodes("joining", 5, harness.Uninitialized())...) })
	e.WaitAllBackends(nodes...)
	e.Settled()
	count.want("five Nodes joining", callsThatWrite(), fleet)
	count.wantAtMost("reads for five Nodes joining", callsThatRead("/v2/"), 7, time.Second)

	// The autoscaler's taint, of which the framework tells nobody. A label that nothing selects costs nothing.
	count, kubeWrites := newCallTally(e), len(controller.ObjectWrites())
	nodes[1].Update(func(n *corev1.Node) { n.Labels = map[string]string{"team": "web"} })
	nodes[0].Update(callsAutoscalerTaint)
	e.WaitAllBackends(nodes[1:]...)
	e.Settled()
	count.want("a taint", callsThatWrite(), fleet)
	count.want("reads of Droplets for a taint", callsThatRead(dosim.PathDroplets), 0)
	e.Equal("writes to Kubernetes for a taint, events aside", len(controller.ObjectWrites())-kubeWrites, 0)

	e.Equal("throttled calls", e.Cloud.Log().Throttled().String(), "")
	e.WantTotals(fleet, 0)
}

func TestCallsOfASmallClusterInALargeAccount(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	for range 5000 {
		e.Cloud.AddDroplet(dosim.Droplet{})
	}
	nodes := append(e.AddNodes("node", 2), e.AddNodeOn(dosim.Droplet{Name: "gpu", GPU: true}))
	count := newCallTally(e)
	e.Start(callsOnlyOnChange()...)
	lb := e.CreateService("web").WaitReady()
	e.Equal("Droplets", lb.DropletIDs, harness.DropletIDs(nodes...))
	count.want("the first page of each list, and the two other Droplets", callsThatRead(dosim.PathDroplets), 4)

	// Nodes without a providerID are found by name, and GPU Droplets in their own list.
	nodes = append(
		nodes,
		e.AddNode("late", harness.Uninitialized()),
		e.AddNodeOn(dosim.Droplet{Name: "late-gpu", GPU: true}, harness.Uninitialized()),
	)
	e.WaitBackends(lb.ID, nodes...)
	count.wantAtMost("reads of Droplets", callsThatRead(dosim.PathDroplets), 8, 2*time.Second)
	count.want(
		"later pages",
		dosim.Match{If: func(r dosim.Request) bool { return r.Query.Has("page") && r.Query.Get("page") != "1" }},
		0,
	)
}

func TestCallsForNodesThatAreNotReady(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	var nodes []*harness.Node
	for i := range 20 {
		nodes = append(nodes, e.AddNodeOn(dosim.Droplet{GPU: i%2 == 1}, harness.NotReady()))
	}
	count := newCallTally(e)
	e.Start(append(callsOnlyOnChange(), harness.Args("--node-monitor-period=500ms"))...)
	lb := e.CreateService("web").WaitReady()

	// The framework asks about each Node twice a round. Two lists, every ten seconds, answer for all, and still bring
	// news.
	e.Cloud.PowerOff(nodes[19].Droplet.ID)
	e.Wait("the shutdown taint", func() bool { return nodes[19].HasTaint("node.cloudprovider.kubernetes.io/shutdown") })
	count.wantAtMost("reads of Droplets", callsThatRead(dosim.PathDroplets), 2, 5*time.Second)
	e.Equal("backends", e.LB(lb.ID).DropletIDs, harness.DropletIDs(nodes...))
	count.want("writes", callsThatWrite(), 1)
}

func TestCallsUnderAFixedCap(t *testing.T) {
	e := harness.New(t)
	e.CreateServices("web", 20)
	count := newCallTally(e)
	controller := e.Start(harness.Setting("DO_API_RATE_LIMIT_QPS", "2"))
	e.Wait("the creates", func() bool { return e.Cloud.Totals().Created == 20 })
	count.wantAtMost("calls at two a second", dosim.Match{Token: dosim.Token}, 1, time.Second/2)
	controller.WaitEnsured(20)
	e.WantTotals(20, 0)
}

func TestCallsWhenPagesAreTooLargeToServe(t *testing.T) {
	e := harness.New(t, harness.WithCloud(dosim.Config{MaxLBPage: 60}))
	for i := range 130 {
		e.AddLB(godo.LoadBalancerRequest{Name: fmt.Sprint("stranger-", i)})
	}
	count := newCallTally(e)
	e.Start()
	lb := e.CreateService("web").WaitReady()

	// Ours is on the last page, so only a whole list shows this.
	e.Cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.DropletIDs = lb.DropletIDs[:1] })
	e.WaitBackends(lb.ID, e.Nodes...)
	thirdPage := dosim.Match{Path: dosim.PathLBs, If: func(r dosim.Request) bool { return r.Query.Get("page") == "3" }}
	e.Wait("five whole lists", func() bool { return len(count.calls(thirdPage)) >= 5 })

	// Pages of 200 and of 100 fail, for the first list and for one sent beside it. Then the size is remembered.
	failed := dosim.Match{If: func(r dosim.Request) bool { return r.Status == http.StatusInternalServerError }}
	count.wantAtMost("pages that failed", failed, 4, 5*time.Minute)
	e.WantTotals(1, 0)
}
