package traffic_test

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/traffic"
)

func internal() harness.ServiceOption { return harness.Annotate("network", "INTERNAL") }

// A Service with no annotation gets a network load balancer. Where its health checks are addressed is not known.
func TestPlainService(t *testing.T) {
	traffic.Run(t, func(r *traffic.Rig) {
		r.WithoutAgent, r.WithoutNodePortAddresses = true, true
		nodes, app := r.AddNodes(2), r.NewApp(traffic.Server{})
		toItself := app.ExposePlain("checks-to-the-lb")
		private := app.ExposePlain("internal", internal())
		r.ChecksToDroplet = true
		toDroplet := app.ExposePlain("checks-to-the-droplet")
		app.StartPod(nodes[0])

		// The control: without the agent, the Services are Ready and carry nothing.
		wantNoCheckPasses(t, r, toItself, private)

		for _, node := range nodes {
			node.StartAgent()
		}
		for _, lb := range app.LBs {
			lb.WaitHealthy(nodes...)
		}
		meter := r.StartMeter(toItself.HTTP(), toDroplet.HTTP(), private.HTTP())
		for _, node := range nodes {
			r.Equal("the agent's exit code", node.Agent.Stop(), 0)
		}
		passed := toItself.Checks().Passed
		meter.Expect("checks to pass while no agent runs", func(*traffic.LB) bool {
			return toItself.Checks().Passed > passed+len(nodes)
		})
		for _, node := range nodes {
			node.StartAgent()
			node.Agent.WaitLog("Read the list")
		}
		meter.WantNoFailures()
	})
}

// wantNoCheckPasses is for load balancers that cannot reach any Node.
func wantNoCheckPasses(t *testing.T, r *traffic.Rig, lbs ...*traffic.LB) {
	t.Helper()
	for _, lb := range lbs {
		before := lb.Checks()
		r.Wait("two rounds of checks", func() bool {
			now := lb.Checks()
			return now.Failed >= before.Failed+4 || now.Passed > 0
		})
		count := r.StartColdMeter(lb.HTTP()).Stop()[0]
		if passed := lb.Checks().Passed; passed > 0 || count.Failed != count.Sent {
			t.Errorf("every check and request should fail, but %d checks passed; %s", passed, count)
		}
	}
}

// In nftables mode, kube-proxy answers a Local Service's checks only on the private address, unless it is told otherwise.
func TestLocalServiceNeedsNodePortAddresses(t *testing.T) {
	for name, set := range map[string]bool{"set": true, "control": false} {
		t.Run(name, func(t *testing.T) {
			traffic.Run(t, func(r *traffic.Rig) {
				r.WithoutNodePortAddresses = !set
				node, app := r.AddNodes(1)[0], r.NewApp(traffic.Server{})
				toItself := app.Expose("checks-to-the-lb", policy(local))
				r.ChecksToDroplet = true
				toDroplet := app.Expose("checks-to-the-droplet", policy(local))
				app.StartPod(node)
				node.WaitAgentRoutes(toItself.IP+" dev eth0", toDroplet.IP+" dev eth0")
				if !set {
					wantNoCheckPasses(t, r, toItself, toDroplet)
					return
				}
				r.StartMeter(toItself.HTTP(), toDroplet.HTTP()).WantNoFailures()
			})
		})
	}
}

func TestAgentKeepsRoutes(t *testing.T) {
	traffic.Run(t, func(r *traffic.Rig) {
		r.WithoutKubeProxy, r.WithIPv6 = true, true
		node := r.AddNodes(1)[0]

		// An administrator has followed DigitalOcean's guide for this one.
		node.Agent.Signal(syscall.SIGSTOP)
		prepared := r.CreateService("prepared", harness.Annotate("network-stack", "IPV4"))
		byHand := prepared.WaitReady().IP + " dev eth0"
		node.IP("route add to local " + byHand)
		node.Agent.Signal(syscall.SIGCONT)

		r.CreateService("regional", regional()).WaitReady()
		dual := r.CreateService("dual", harness.Annotate("network-stack", "DUALSTACK"))
		dualLB := dual.WaitReady()
		v4, v6 := dualLB.IP+" dev eth0", dualLB.IPv6+" dev eth0"
		private := r.CreateService("internal", internal()).WaitReady().IP + " dev eth1"
		edge := r.CreateShared("edge", map[string]string{"type": "REGIONAL_NETWORK", "network-stack": "IPV4"})
		shared := edge.WaitServing(r.CreateService("member", harness.Joining("edge", 80))).IP + " dev eth0"
		all := []string{v4, v6, private, shared}
		node.WaitAgentRoutes(all...)
		r.Equal("arp_announce of eth0", node.Sysctl("net/ipv4/conf/eth0/arp_announce"), "0")
		r.Equal("arp_announce of eth1", node.Sysctl("net/ipv4/conf/eth1/arp_announce"), "2")

		node.IP("route delete local " + v4)
		node.IP("route delete local " + v6)
		node.WaitAgentRoutes(all...)

		// An agent that starts while the API server is down removes nothing.
		node.Agent.Kill()
		restore := node.CutAPIServer()
		node.StartAgent()
		node.Agent.WaitLog("Starting")
		prepared.Delete().WaitGone()
		dual.Delete().WaitGone()
		r.Equal("the routes during the outage", node.AgentRoutes(), slices.Sorted(slices.Values(all)))
		restore()
		node.WaitAgentRoutes(private, shared)
		r.Equal("the administrator's routes", node.LocalRoutes("boot"), []string{byHand})

		// Neither does one that finds the list damaged, or missing. It still puts its routes back.
		r.StopController()
		const list = "configmap/mooring-node-routes"
		for i, damage := range [][]string{{"patch", list, `--patch={"data":{"default.json":"["}}`}, {"delete", list}} {
			r.Kubectl(append(damage, "--namespace=kube-system")...)
			r.Wait("the agent to notice", func() bool { return strings.Count(node.Agent.Log(), "No route is removed") > i })
			node.IP("route delete local " + private)
			node.WaitAgentRoutes(private, shared)
		}
		r.Equal("routes that the agent removed", strings.Count(node.Agent.Log(), "Removed a local route"), 2)

		node.Agent.Kill()
		r.Start()
		node.IP("route delete local " + private)
		node.StartAgentWith()
		r.Equal("the exit code without a capability", node.Agent.WaitExit(), 1)
		r.Contains("its log", node.Agent.Log(), "NET_ADMIN")
	})
}
