package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

const (
	firewallName     = "workers-public"
	firewallManaged  = "kubernetes.digitalocean.com/firewall-managed"
	firewallEveryone = "0.0.0.0/0 ::/0"
)

func firewallEnv(t *testing.T) *harness.Env {
	return harness.New(
		t,
		harness.WithSetting("PUBLIC_ACCESS_FIREWALL_NAME", firewallName),
		harness.WithSetting("PUBLIC_ACCESS_FIREWALL_TAGS", "worker"),
	)
}

// firewallNodePorts makes a Service of type NodePort, with these nodePorts.
func firewallNodePorts(numbers ...int32) harness.ServiceOption {
	return func(s *corev1.Service) {
		s.Spec.Type, s.Spec.Ports = corev1.ServiceTypeNodePort, nil
		for _, number := range numbers {
			port := harness.TCP(number)
			port.NodePort = number
			s.Spec.Ports = append(s.Spec.Ports, port)
		}
	}
}

func firewallRule(protocol, ports string, sources ...string) string {
	return fmt.Sprintf("%s %s %s", protocol, ports, strings.Join(slices.Sorted(slices.Values(sources)), " "))
}

// firewallWait waits until the inbound rules are exactly these.
func firewallWait(e *harness.Env, want ...string) (firewall godo.Firewall) {
	want = slices.Sorted(slices.Values(want))
	e.Eventually(fmt.Sprintf("the firewall's rules to be %q", want), func() error {
		var exists bool
		var got []string
		firewall, exists = e.Cloud.FirewallNamed(firewallName)
		for _, r := range firewall.InboundRules {
			got = append(
				got,
				firewallRule(r.Protocol, r.PortRange, slices.Concat(r.Sources.Addresses, r.Sources.LoadBalancerUIDs)...),
			)
		}
		if slices.Sort(got); !exists || !slices.Equal(got, want) {
			return fmt.Errorf("they are %q", got)
		}
		return nil
	})
	return firewall
}

func TestFirewallFollowsServices(t *testing.T) {
	e := firewallEnv(t)
	metrics := e.FreeAddr()
	node := e.CreateService("node", firewallNodePorts(30001))
	e.Start(harness.Setting("METRICS_ADDR", metrics))
	node.WaitEvent("CloudRefused", firewallName, "tag worker does not exist")
	e.Cloud.AddTags("worker")

	e.CreateService("unmanaged", firewallNodePorts(30002), harness.Annotate(firewallManaged, "false"))
	typo := e.CreateService("typo", firewallNodePorts(30003), harness.Annotate(firewallManaged, "flase"))
	e.CreateService("bad-type", harness.Ports(harness.TCP(81)), harness.Annotate("type", "bogus"))
	e.CreateService("regional", harness.Ports(harness.TCP(82)), harness.Annotate("enable-proxy-protocol", "true")).
		WaitReady()
	e.CreateService("internal", harness.Ports(harness.TCP(83)), harness.Annotate("network", "INTERNAL")).WaitReady()
	web, dns := e.CreateService("web"), e.CreateService("dns", harness.Ports(harness.UDP(53)))
	webID, dnsID := web.WaitReady().ID, dns.WaitReady().ID
	nodeRule, checkRule := firewallRule("tcp", "30001", firewallEveryone), firewallRule("tcp", "10256", webID)
	firewall := firewallWait(
		e,
		nodeRule,
		firewallRule("tcp", "80", firewallEveryone),
		firewallRule("udp", "53", firewallEveryone),
		firewallRule("tcp", "10256", webID, dnsID),
	)
	e.Equal("tags", firewall.Tags, []string{"worker"})
	var outbound []string
	for _, r := range firewall.OutboundRules {
		outbound = append(outbound, firewallRule(r.Protocol, r.PortRange, r.Destinations.Addresses...))
	}
	e.Equal("outbound rules", outbound, []string{
		"tcp 0 " + firewallEveryone, "udp 0 " + firewallEveryone, "icmp 0 " + firewallEveryone,
	})
	typo.WaitEvent("InvalidConfiguration", firewallManaged, "flase")

	dns.Delete()
	web.Update(harness.Annotate("deny-rules", "cidr:10.128.0.0/9"), func(s *corev1.Service) {
		s.Spec.LoadBalancerSourceRanges = []string{"10.0.0.0/8"}
	})
	narrowed := []string{nodeRule, checkRule, firewallRule("tcp", "80", "10.0.0.0/9")}
	firewallWait(e, narrowed...)
	web.WantNoWarnings()

	// An unreadable deny rule must not let the denied in, even when the firewall is written for another reason.
	web.Update(harness.Annotate("deny-rules", "cidr:10.128.0.0/99"))
	web.WaitEvent("InvalidConfiguration", "worker firewall", "10.128.0.0/99")
	e.Cloud.EditFirewall(firewall.ID, func(f *godo.Firewall) {
		f.Name = "renamed"
		f.InboundRules = []godo.InboundRule{
			{Protocol: "tcp", PortRange: "0", Sources: &godo.Sources{Addresses: []string{"0.0.0.0/0"}}},
		}
	})
	e.Equal("ID after a manual edit", firewallWait(e, narrowed...).ID, firewall.ID)

	lost := e.Cloud.Inject(dosim.Fault{
		Match:       dosim.Match{Method: http.MethodPost, Path: dosim.PathFirewalls},
		Nth:         1,
		Drop:        true,
		AfterEffect: true,
	})
	e.Cloud.DeleteFirewall(firewall.ID)
	web.Update(harness.Annotate(firewallManaged, "false"))
	firewallWait(e, nodeRule)
	e.Settled()
	e.Equal("lost replies, and firewalls", []int{lost.Hits(), len(e.Cloud.Firewalls())}, []int{1, 1})
	e.Equal("Warnings about the typo", len(typo.Warnings()), 1)
	e.Equal("times told", typo.Warnings()[0].Count, int32(1))
	monitoringWait(
		e,
		metrics,
		`firewall_api_operations_total{http_response_code="422",operation="create",result="failed"}`,
		`firewall_api_operation_duration_seconds_count{http_response_code="200",operation="update",result="succeeded"}`,
		`operation="get_by_id"`,
		`operation="get_by_list"`,
		`firewall_resource_syncs_total{result="updated"}`,
		`firewall_resource_sync_duration_seconds_count{result="updated"}`,
		`firewall_reconciles_total{error_type="",result="skipped"}`,
		`firewall_reconciles_total{error_type="generic",result="failed"}`,
		`firewall_reconcile_duration_seconds_count{error_type="",result="reconciled"}`,
	)
}

func TestFirewallTakeoverAndLimit(t *testing.T) {
	e := firewallEnv(t)
	// Without nodePorts, which could be among those that the test asks for below.
	bare := func(s *corev1.Service) { s.Spec.AllocateLoadBalancerNodePorts = new(false) }
	web, disowned := e.CreateService(
		"web",
		bare,
	), e.CreateService(
		"disowned",
		bare,
		harness.Ports(harness.TCP(443)),
		harness.Disowned(),
	)
	webID, disownedID := web.LeaveAsIncumbent().ID, disowned.LeaveAsIncumbent().ID
	everyone := []string{"0.0.0.0/0", "::/0"}
	request := godo.FirewallRequest{Name: firewallName, Tags: []string{"worker"}, InboundRules: []godo.InboundRule{
		{Protocol: "tcp", PortRange: "10256", Sources: &godo.Sources{LoadBalancerUIDs: []string{webID}}},
		{Protocol: "tcp", PortRange: "443", Sources: &godo.Sources{Addresses: everyone}},
		{Protocol: "tcp", PortRange: "10256", Sources: &godo.Sources{LoadBalancerUIDs: []string{disownedID}}},
		{Protocol: "tcp", PortRange: "80", Sources: &godo.Sources{Addresses: everyone}},
	}}
	for _, protocol := range []string{"icmp", "tcp", "udp"} {
		request.OutboundRules = append(request.OutboundRules, godo.OutboundRule{
			Protocol: protocol, PortRange: "all", Destinations: &godo.Destinations{Addresses: everyone},
		})
	}
	e.Cloud.AddTags("worker")
	_, err := e.Cloud.CreateFirewall(request)
	e.Must(err)

	// With the load balancers out of reach, the firewall is looked at while nothing is bound.
	outage := e.Cloud.Inject(dosim.Fault{Match: dosim.Match{Path: dosim.PathLBs}, Status: http.StatusBadGateway})
	metrics := e.FreeAddr()
	e.Start(harness.Setting("METRICS_ADDR", metrics))
	monitoringWait(e, metrics, `firewall_reconciles_total{error_type="",result="skipped"}`)
	outage.Remove()
	web.WaitReady()
	e.Settled()
	e.WantNoWrites(e.Cloud.Log())

	// Three rules are taken. Four adjacent ports and 43 others fill the 47, once merged.
	want := []string{
		firewallRule("tcp", "80", firewallEveryone),
		firewallRule("tcp", "443", firewallEveryone),
		firewallRule("tcp", "10256", webID, disownedID),
	}
	want = append(want, firewallRule("tcp", "30000-30003", firewallEveryone))
	numbers := []int32{30000, 30001, 30002, 30003}
	for number := int32(30005); len(want) < 47; number += 2 {
		numbers, want = append(numbers, number), append(want, firewallRule("tcp", fmt.Sprint(number), firewallEveryone))
	}
	many := e.CreateService("many", firewallNodePorts(numbers...))
	firewallWait(e, want...)

	late := e.CreateService("late", harness.Ports(harness.TCP(25)))
	lateID := late.WaitReady().ID
	late.WaitEvent("CloudRefused", "no room for 25/tcp", "50 rules")
	monitoringWait(e, metrics, "mooring_firewall_services_left_out 1\n")
	want[2] = firewallRule("tcp", "10256", webID, disownedID, lateID)
	firewallWait(e, want...)

	disowned.Delete()
	want[1], want[2] = firewallRule("tcp", "25", firewallEveryone), firewallRule("tcp", "10256", webID, lateID)
	firewallWait(e, want...)
	many.WantNoWarnings()
}

func TestFirewallWaitsForTheLoadBalancer(t *testing.T) {
	e := firewallEnv(t)
	e.Cloud.AddTags("worker")
	port := harness.TCP(80)
	port.NodePort = 30080
	web := e.CreateService(
		"web",
		harness.Ports(port),
		harness.Annotate("type", "REGIONAL_NETWORK"),
		harness.Annotate("override-health-check", "true"),
	)
	controller := e.Start()
	id := web.WaitReady().ID
	proxyRule, newRule := firewallRule("tcp", "10256", id), firewallRule("tcp", "81", firewallEveryone)
	old := []string{firewallRule("tcp", "80", firewallEveryone), firewallRule("tcp", "30080", id), proxyRule}
	firewallWait(e, old...)

	// The new port shows that the firewall has taken in the edit, which the load balancer cannot.
	web.Update(harness.Annotate("healthcheck-port", "8080"), func(s *corev1.Service) { s.Spec.Ports[0].Port = 81 })
	web.WaitEvent("InvalidConfiguration", "healthcheck-port")
	firewallWait(e, append(old, newRule)...)

	controller.Stop()
	writes := len(e.CloudWrites())
	outage := e.Cloud.Inject(dosim.Fault{Match: dosim.Match{Path: dosim.PathLBs}, Status: http.StatusBadGateway})
	metrics := e.FreeAddr()
	e.Start(harness.Setting("METRICS_ADDR", metrics))
	monitoringWait(e, metrics, `firewall_reconciles_total{error_type="generic",result="failed"}`)
	outage.Remove()
	monitoringWait(e, metrics, `firewall_reconciles_total{error_type="",result="skipped"}`)
	e.WantNoWrites(e.CloudWrites()[writes:])

	web.Update(harness.Unannotate("healthcheck-port"), harness.Unannotate("override-health-check"))
	firewallWait(e, proxyRule, newRule)
}
