package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func backendTagMode() harness.ProcessOption { return harness.Setting("LB_BACKEND_MODE", "tag") }

func backendTagPool(pool string) harness.NodeOption {
	return func(n *corev1.Node) { n.Labels = map[string]string{"pool": pool} }
}

// backendTagWait waits until a tag is on exactly those Nodes' Droplets.
func backendTagWait(e *harness.Env, tag string, nodes ...*harness.Node) {
	e.Eventually("the tag "+tag+" to be on the right Droplets", func() error {
		var tagged []int
		for _, droplet := range e.Cloud.Droplets() {
			if slices.Contains(droplet.Tags, tag) {
				tagged = append(tagged, droplet.ID)
			}
		}
		if want := harness.DropletIDs(nodes...); !slices.Equal(tagged, want) {
			return fmt.Errorf("it is on %v, not %v", tagged, want)
		}
		return nil
	})
}

// backendTagWaitTargets waits until every load balancer targets a tag, or none does.
func backendTagWaitTargets(e *harness.Env, byTag bool) {
	e.Wait(fmt.Sprint("load balancers to target a tag: ", byTag), func() bool {
		return !slices.ContainsFunc(e.Cloud.LBs(), func(lb godo.LoadBalancer) bool { return (lb.Tag != "") != byTag })
	})
}

// backendTagGuard fails the test if, after any request, a load balancer lacks one of those Nodes.
func backendTagGuard(t *testing.T, e *harness.Env, nodes ...*harness.Node) {
	guard := e.Cloud.After(dosim.Match{}, func(r dosim.Request) {
		for _, lb := range e.Cloud.LBs() {
			if slices.ContainsFunc(nodes, func(n *harness.Node) bool {
				return !slices.Contains(lb.DropletIDs, n.Droplet.ID)
			}) {
				t.Errorf("after %s, load balancer %s has only the backends %v", r, lb.Name, lb.DropletIDs)
			}
		}
	})
	t.Cleanup(guard.Remove)
}

func TestBackendTagFollowsTheNodes(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	edge, gpu := e.AddNode(
		"edge",
		backendTagPool("edge"),
	), e.AddNodeOn(
		dosim.Droplet{Name: "gpu", GPU: true},
		backendTagPool("batch"),
	)
	e.AddNode("excluded", func(n *corev1.Node) { n.Labels = map[string]string{corev1.LabelNodeExcludeBalancers: "true"} })
	stranger := e.Cloud.AddDroplet(dosim.Droplet{Name: "stranger"})
	controller := e.Start(backendTagMode())

	// One tag for each set of backends, however its selector is spelt.
	plain := e.CreateServices("web", 10)
	selecting := []*harness.Service{
		e.CreateService("edge-1", harness.Annotate("node-selector", "pool=edge")),
		e.CreateService("edge-2", harness.Annotate("node-selector", "pool == edge")),
	}
	all, edges := plain[0].WaitReady().Tag, selecting[0].WaitReady().Tag
	for _, service := range plain {
		e.Equal("tag of "+service.Name, service.WaitReady().Tag, all)
	}
	e.Equal("tag of the same selector", selecting[1].WaitReady().Tag, edges)
	e.Equal(
		"the account's tags",
		slices.Sorted(slices.Values(e.Cloud.Tags())),
		slices.Sorted(slices.Values([]string{all, edges})),
	)
	backendTagWait(e, all, edge, gpu)
	backendTagWait(e, edges, edge)
	controller, _ = callsRestart(e, controller, 12, callsOnlyOnChange()...) // a resync would cut a burst in two

	// A Node change costs a call for each tag that it concerns, and nothing for each load balancer.
	count := newCallTally(e)
	var joined []*harness.Node
	callsInOneBurst(controller, func() { joined = e.AddNodes("joining", 5, backendTagPool("batch")) })
	backendTagWait(e, all, append(joined, edge, gpu)...)
	gpu.Update(callsAutoscalerTaint)
	backendTagWait(e, all, append(joined, edge)...)
	joined[0].Update(backendTagPool("edge"))
	backendTagWait(e, edges, edge, joined[0])
	e.Settled()
	count.want("three Node changes", callsThatWrite(), 3)
	count.want("writes to load balancers", harness.Updates(), 0)
	var written []string
	for _, r := range controller.ObjectWrites() {
		written = append(written, r.Resource+"/"+r.Name)
	}
	e.Equal("writes to Kubernetes, events aside", written, []string{
		"configmaps/mooring-cluster-history",
	}) // the new Droplets

	// What others do to a tag is undone.
	controller.Kill()
	e.Start(backendTagMode()).WaitEnsured(12)
	e.Cloud.EditDroplet(edge.Droplet.ID, func(d *dosim.Droplet) { d.Tags = []string{edges} })
	e.Cloud.EditDroplet(gpu.Droplet.ID, func(d *dosim.Droplet) { d.Tags = []string{all} })
	e.Cloud.DeleteTag(edges)
	backendTagWait(e, all, append(joined, edge)...)
	backendTagWait(e, edges, edge, joined[0])

	// A tag that nothing uses any more is deleted.
	for _, service := range selecting {
		service.Delete().WaitGone()
	}
	e.Wait("the unused tag to go", func() bool { return !slices.Contains(e.Cloud.Tags(), edges) })
	e.Equal("the account's tags", e.Cloud.Tags(), []string{all})
	e.WaitAllBackends(append(joined, edge)...)

	// A tag that a stranger carries may be another cluster's too, so it is left alone and no longer targeted.
	e.Cloud.EditDroplet(stranger.ID, func(d *dosim.Droplet) { d.Tags = []string{all} })
	backendTagWaitTargets(e, false)
	e.WaitAllBackends(append(joined, edge)...)
	e.Settled()
	backendTagWait(e, all, append(joined, edge, &harness.Node{Droplet: stranger})...)
	e.WantTotals(12, 2)
}

func TestBackendTagIsTheClustersOwn(t *testing.T) {
	e := harness.New(t)
	e.Start(backendTagMode())
	ours := e.CreateService("web").WaitReady()

	// A second cluster, with the same names and settings, in the same account.
	e.Must(harness.Run(t.Context(), t.Output(), func(other *harness.Env) {
		other.Cloud = e.Cloud
		node := other.AddNode("node-1")
		other.Start(backendTagMode(), harness.Setting("DO_OVERRIDE_URL", e.CloudURL))
		theirs := other.CreateService("web").WaitReady()
		other.Settled()
		other.Equal("the other cluster's backends", other.LB(theirs.ID).DropletIDs, harness.DropletIDs(node))
		other.Equal("the two tags differ", theirs.Tag != "" && theirs.Tag != ours.Tag, true)
	}, harness.WithNodes(0)))
	e.Equal("our backends", e.LB(ours.ID).DropletIDs, harness.DropletIDs(e.Nodes...))
	e.Equal("calls to untag", e.Cloud.Log().Count(http.MethodDelete, dosim.PathTagResources), 0)
}

func TestBackendTagSwitchKeepsTheBackends(t *testing.T) {
	e := harness.New(t)
	const foreign = "mooring:0123456789abcdef:0123456789ab"
	e.Cloud.AddTags(foreign)
	e.Cloud.EditDroplet(e.Nodes[0].Droplet.ID, func(d *dosim.Droplet) { d.Tags = []string{foreign} })
	backendTagGuard(t, e, e.Nodes...)
	controller := e.Start()
	e.CreateServices("web", 3)
	controller.WaitEnsured(3)

	// To a tag, which at first cannot be filled.
	outage := e.Cloud.Inject(dosim.Fault{
		Match: dosim.Match{Path: dosim.PathTagResources}, Status: http.StatusServiceUnavailable,
	})
	controller = controller.Restart(backendTagMode(), harness.Setting("LB_RESYNC_PERIOD", "1s"))
	e.Wait("the controller to keep trying", func() bool { return outage.Hits() >= 3 })
	outage.Remove()
	backendTagWaitTargets(e, true)
	e.Equal("writes to load balancers", len(e.Cloud.Log().Where(harness.Updates())), 3)

	// And back. The process that made the switch does not live to delete the tag, so the next one does.
	controller = controller.Restart(harness.Setting("LB_BACKEND_MODE", "ids"))
	backendTagWaitTargets(e, false)
	controller.Restart()
	e.Wait("our tag to go, and the other cluster's to stay", func() bool {
		return slices.Equal(e.Cloud.Tags(), []string{foreign})
	})
	e.WaitAllBackends(append(e.Nodes, e.AddNode("late"))...)
	e.WantTotals(3, 0)
}

func TestBackendTagWithoutItsScopes(t *testing.T) {
	e := harness.New(t)
	backendTagGuard(t, e, e.Nodes...)
	e.Cloud.AddToken(dosim.Token, dosim.ScopesWithout("tag:create", "tag:delete", "droplet:update")...)
	e.Start(backendTagMode())

	// The load balancer goes by IDs, and the Service says what the token lacks.
	web := e.CreateService("web")
	lb := web.WaitReady()
	e.Equal("tag", lb.Tag, "")
	web.WaitEvent("CloudRefused", "LB_BACKEND_MODE", "tag:create")
	nodes := append(e.Nodes, e.AddNode("third"))
	e.WaitBackends(lb.ID, nodes...)

	e.Cloud.AddToken(dosim.Token)
	backendTagWaitTargets(e, true)
	web.WaitCondition(harness.Synced, true)

	// A token that may tag but not untag would keep a Node that has left.
	e.Cloud.AddToken(dosim.Token, dosim.ScopesWithout("tag:delete")...)
	nodes[2].Delete()
	e.Equal("tag", e.WaitBackends(lb.ID, e.Nodes...).Tag, "")
	web.WaitEvent("CloudRefused", "LB_BACKEND_MODE", "tag:delete")
	e.WantTotals(1, 0)
}
