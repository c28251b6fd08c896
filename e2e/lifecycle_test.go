package e2e

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestHealthyCreateAndDelete(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start(harness.Setting("LB_RESYNC_PERIOD", "1h")) // Provisioning must not rely on it.
		web := e.CreateService("web", harness.Named("Prod.web-1"))

		e.Wait("the create", func() bool { return len(e.Cloud.LBs()) == 1 })
		id := e.Cloud.LBs()[0].ID
		web.WaitCondition(harness.Ready, false)
		e.Settled()
		e.Equal("addresses while new", web.Addresses(), []string{})

		e.Cloud.SetLBStatus(id, "active")
		lb := web.WaitReady()
		web.WaitCondition(harness.Ready, true, "Prod.web-1", lb.ID, lb.IP)
		web.WaitCondition(harness.Synced, true)
		web.WaitEvent("LoadBalancerCreated", "Prod.web-1", lb.ID)
		e.Settled()
		e.Equal("name", lb.Name, "Prod.web-1")
		e.Equal("Droplets", lb.DropletIDs, harness.DropletIDs(e.Nodes...))
		e.Equal("ingress", web.Get().Status.LoadBalancer.Ingress, []corev1.LoadBalancerIngress{
			{IP: lb.IP, IPMode: new(corev1.LoadBalancerIPModeVIP)},
		})
		e.Equal("annotations", web.Get().Annotations, map[string]string{
			harness.Prefix + "name": "Prod.web-1", harness.IDAnnotation: lb.ID,
		})
		e.Equal("cloud writes", len(e.CloudWrites()), 1)

		header, row, _ := strings.Cut(e.Kubectl("get", "lbb"), "\n")
		e.Equal("columns", strings.Join(strings.Fields(header), " "), "NAME SERVICE LB NAME ID IP PHASE REASON AGE")
		e.Contains(
			"row",
			strings.Join(strings.Fields(row), " "),
			"default.web default/web Prod.web-1 "+lb.ID+" "+lb.IP+" Bound ",
		)

		web.Delete().WaitGone()
		e.WantTotals(1, 1)
		e.Equal("bindings", len(e.Bindings()), 0)
		web.WantNoWarnings()
	}, harness.WithCloud(dosim.Config{ProvisionTime: time.Hour}))
}

func TestRestartWritesNothing(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		controller := e.Start()
		web := e.CreateService("web", harness.Ports(harness.TCP(80), harness.TCP(443)))
		web.WaitReady()
		e.Settled()
		before := []string{web.Get().ResourceVersion, web.Binding().ResourceVersion}

		controller.Restart().WaitStarted()
		e.Settled()
		e.Equal("cloud writes", len(e.CloudWrites()), 1)
		e.Equal(
			"versions of the Service and binding",
			[]string{web.Get().ResourceVersion, web.Binding().ResourceVersion},
			before,
		)
		web.WantNoWarnings()
	}, harness.WithCloud(dosim.Config{Quirks: dosim.AllQuirks()}))
}

func TestTypesAndProtocols(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		ports := harness.Ports(harness.TCP(53), harness.UDP(53), harness.TCP(80))
		network := e.CreateService("network", ports)
		regional := e.CreateService("regional", ports, harness.Annotate("type", "REGIONAL"), func(s *corev1.Service) {
			s.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyLocal
		})

		lb := network.WaitReady()
		e.Equal("default type", lb.Type, "REGIONAL_NETWORK")
		e.Equal("default name", lb.Name, network.DefaultName())
		e.Equal("network rules", sortedRules(lb), []godo.ForwardingRule{
			harness.Rule("tcp", 53, 53), harness.Rule("udp", 53, 53), harness.Rule("tcp", 80, 80),
		})
		e.Equal("default health check", lb.HealthCheck, harness.DefaultHealthCheck())

		lb = regional.WaitReady()
		spec := regional.Get().Spec
		e.Equal("type", lb.Type, "REGIONAL")
		e.Equal("regional rules", sortedRules(lb), []godo.ForwardingRule{
			harness.Rule(
				"tcp",
				53,
				spec.Ports[0].NodePort,
			),
			harness.Rule("udp", 53, spec.Ports[1].NodePort),
			harness.Rule("tcp", 80, spec.Ports[2].NodePort),
		})
		check := harness.DefaultHealthCheck()
		check.Port = int(spec.HealthCheckNodePort)
		e.Equal("health check of a Local Service", lb.HealthCheck, check)
		e.Equal("dual-stack addresses", regional.Addresses(), []string{lb.IP, lb.IPv6})

		network.Update(harness.Ports(harness.UDP(5353)))
		e.WaitLB(network.WaitReady().ID, "the new port", func(lb godo.LoadBalancer) bool {
			return slices.Equal(lb.ForwardingRules, []godo.ForwardingRule{harness.Rule("udp", 5353, 5353)})
		})
		network.WaitEvent("LoadBalancerUpdated")
		e.Settled()
		e.Equal("cloud writes", len(e.CloudWrites()), 3)
		network.WantNoWarnings()
		regional.WantNoWarnings()
	})
}

func sortedRules(lb godo.LoadBalancer) []godo.ForwardingRule {
	return slices.SortedFunc(slices.Values(lb.ForwardingRules), func(a, b godo.ForwardingRule) int {
		return cmp.Or(cmp.Compare(a.EntryPort, b.EntryPort), cmp.Compare(a.EntryProtocol, b.EntryProtocol))
	})
}

func TestChangingTheTypeWarnsAndReplacesNothing(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		web := e.CreateService("web")
		lb := web.WaitReady()

		web.Update(harness.Annotate("type", "REGIONAL"))
		e.Equal("event type", web.WaitEvent("", harness.Prefix+"type", "REGIONAL").Type, "Warning")
		web.WaitCondition(harness.Synced, false)
		lb = e.WaitBackends(lb.ID, append(e.Nodes, e.AddNode("late"))...)
		e.Settled()
		e.Equal("type", lb.Type, "REGIONAL_NETWORK")
		e.Equal("rules", lb.ForwardingRules, []godo.ForwardingRule{harness.Rule("tcp", 80, 80)})
		e.WantTotals(1, 0)
	})
}

func TestSourceRanges(t *testing.T) {
	ranges := func(cidrs ...string) harness.ServiceOption {
		return func(s *corev1.Service) { s.Spec.LoadBalancerSourceRanges = cidrs }
	}
	allows := func(rules ...string) func(godo.LoadBalancer) bool {
		return func(lb godo.LoadBalancer) bool {
			return slices.Equal(slices.Sorted(slices.Values(cmp.Or(lb.Firewall, &godo.LBFirewall{}).Allow)), rules)
		}
	}
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		web := e.CreateService("web", ranges("198.51.100.0/24", "192.0.2.0/24"))
		lb := web.WaitReady()
		if !allows("cidr:192.0.2.0/24", "cidr:198.51.100.0/24")(lb) {
			t.Errorf("the load balancer was created with the firewall %v", lb.Firewall)
		}
		web.Update(ranges("203.0.113.0/24"))
		e.WaitLB(lb.ID, "the new range", allows("cidr:203.0.113.0/24"))
		web.Update(ranges())
		e.WaitLB(lb.ID, "no ranges", allows())
		e.Settled()
		e.Equal("cloud writes", len(e.CloudWrites()), 3)
	})
}

func TestHostname(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		hostname := harness.Annotate("hostname", "Shop.Example.com")
		regional := e.CreateService("regional", hostname, harness.Annotate("type", "REGIONAL"))
		network := e.CreateService("network", hostname, harness.Annotate("type", "REGIONAL_NETWORK"))

		lb := regional.WaitReady()
		e.Equal("addresses", regional.Addresses(), []string{"shop.example.com"})
		e.Wait("the binding to show the hidden IP", func() bool { return regional.Binding().Status.IP == lb.IP })
		regional.Update(harness.Unannotate("hostname"))
		e.Wait("the IPs", func() bool { return slices.Equal(regional.Addresses(), []string{lb.IP, lb.IPv6}) })
		regional.WantNoWarnings()

		// A network load balancer's traffic only reaches Pods if its IP is published.
		lb = network.WaitReady()
		e.Equal("addresses", slices.Sorted(slices.Values(network.Addresses())), []string{lb.IP, "shop.example.com"})
		e.Equal("event type", network.WaitEvent("", harness.Prefix+"hostname").Type, "Warning")
		e.Equal("cloud writes", len(e.CloudWrites()), 2)
	})
}

func TestBackendsFollowNodes(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start(harness.Setting("LB_RESYNC_PERIOD", "1h"))
		web := e.CreateService("web")
		id := web.WaitReady().ID

		late := e.AddNode("late")
		e.WaitBackends(id, e.Nodes[0], e.Nodes[1], late)
		e.Nodes[0].Delete()
		e.WaitBackends(id, e.Nodes[1], late)
		late.Update(func(n *corev1.Node) {
			n.Spec.Taints = []corev1.Taint{{Key: "ToBeDeletedByClusterAutoscaler", Effect: corev1.TaintEffectNoSchedule}}
		})
		e.WaitBackends(id, e.Nodes[1])
		web.WantNoWarnings()

		e.Nodes[1].Delete()
		e.Settled()
		e.Equal("Droplets with no usable Node", e.LB(id).DropletIDs, harness.DropletIDs(e.Nodes[1]))
	})
}
