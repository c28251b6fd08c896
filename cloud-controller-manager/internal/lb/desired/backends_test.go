package desired

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

type ids = []model.DropletID

func TestWhichNodesAreBackends(t *testing.T) {
	const internal, network = "network=INTERNAL", ""
	all := []string{internal, regional, network}
	for why, tc := range map[string]struct {
		edit      func(*Node)
		skippedBy []string
	}{
		"no public IPv4":  {func(n *Node) { n.Droplet.PublicIPv4 = "" }, []string{network}},
		"IPv":             {func(n *Node) { n.Droplet.PublicIPv4, n.Droplet.PublicIPv6 = "", "2001:db8::1" }, []string{regional, network}},
		"IPv4 address":    {func(n *Node) { n.Droplet.PublicIPv4, n.Droplet.PrivateIPv4 = "", "" }, []string{regional, network}},
		"region ams3":     {func(n *Node) { n.Droplet.Region = "ams3" }, all},
		"VPC other":       {func(n *Node) { n.Droplet.VPC = "other" }, all},
		"being destroyed": {func(n *Node) { n.Droplet.Archived = true }, all},
		"no Droplet":      {func(n *Node) { n.Droplet = model.Droplet{} }, all},
		"it is on AWS":    {func(n *Node) { n.Unusable = "it is on AWS" }, all},
		"not found":       {func(n *Node) { n.Unusable, n.Doubtful = "not found", true }, all},
		"off":             {func(n *Node) { n.Droplet.Off = true }, nil},
	} {
		var skippedBy []string
		for _, annotations := range all {
			in := input(service(annotations), "")
			tc.edit(in.Nodes[0])
			got, want := Build(in), ids{1, 2}
			if len(got.Skipped) > 0 {
				skippedBy, want = append(skippedBy, annotations), ids{1}
				if skip := got.Skipped[0]; skip.Node != "node-2" || !strings.Contains(skip.Why, why) {
					t.Errorf("%s: skipped %v", why, got.Skipped)
				}
			}
			wantEqual(t, got.Spec.Backends.Droplets, want)
		}
		wantEqual(t, skippedBy, tc.skippedBy)
	}
}

func TestADoubtfulBackendStaysSilently(t *testing.T) {
	in := edited("", "")
	in.Nodes[0] = &Node{Name: "node-2", Droplet: model.Droplet{ID: 2}, Unusable: "not found", Doubtful: true}
	got := Build(in)
	wantEqual(t, got.Spec.Backends.Droplets, ids{1, 2})
	wantEqual(t, got.Skipped, nil)
}

func TestWithNoUsableNodeTheBackendsStay(t *testing.T) {
	in := edited("", "node-selector=pool=gpu")
	in.Live.Backends.Tag = "old"
	got := Build(in)
	wantEqual(t, got.NoBackends, true)
	wantEqual(t, got.Spec.Backends, model.Backends{Droplets: ids{1, 2}})
}

func TestAnUnreadableSelectorNeitherWidensNorFreezes(t *testing.T) {
	for selector, want := range map[string]ids{
		"pool in (edge":                     {2, 3},
		"kubernetes.io/hostname in (node-2": {2},
	} {
		in := edited("node-selector=pool=edge", "node-selector="+selector)
		in.Live.Backends.Droplets = ids{2, 9}
		in.Nodes = append(in.Nodes, node(3, "edge"), node(4, "web"))
		wantEqual(t, Build(in).Spec.Backends.Droplets, want)
	}
}

func TestANetworkLoadBalancerIsDualStackOnlyIfEveryBackendIs(t *testing.T) {
	in := input(service(""), "")
	in.Owner.Spec.IPFamilies = append(in.Owner.Spec.IPFamilies, "IPv4", "IPv6")
	in.Nodes[0].Droplet.PublicIPv6 = "2001:db8::2"
	wantEqual(t, Build(in).Spec.Stack, model.IPv4)
	in.Nodes = in.Nodes[:1]
	dual := Build(in).Spec
	wantEqual(t, dual.Stack, model.DualStack)

	in = input(service("network-stack=DUALSTACK"), "")
	in.Live = stored(dual)
	got := Build(in)
	wantProblems(t, got.Problems, "ineffective network-stack: enable IPv6")
	wantEqual(t, got.Spec.Backends.Droplets, ids{1, 2})
}

func TestBackendRuleGroupsServicesWithTheSameBackends(t *testing.T) {
	elsewhere := edited("", "")
	elsewhere.Live.VPC = "other"
	groups := [][]Input{
		{input(service(""), ""), edited("", "size-unit=2")},
		{input(service(regional), ""), edited(regional, "protocol=bogus")},
		{input(service("network=INTERNAL"), ""), input(service(regional+"network=INTERNAL"), "")},
		{edited("", "node-selector=a=1,b in (y,x),b"), edited("", "node-selector=b, b in (x, y), a==1")},
		{edited("", "node-selector=a!=1")},
		{edited("", "node-selector=(")},
		{elsewhere},
	}
	seen := map[string]bool{}
	for _, group := range groups {
		rule := Build(group[0]).BackendRule
		if seen[rule] {
			t.Errorf("two groups share the rule %q", rule)
		}
		seen[rule] = true
		wantEqual(t, Build(group[len(group)-1]).BackendRule, rule)
	}
}

// BenchmarkSettledService is the cost of finding one Service unchanged, in a cluster of 500 Nodes.
func BenchmarkSettledService(b *testing.B) {
	in := input(service(withCert+"name=web; protocol=http"), "")
	for id := range model.DropletID(498) {
		in.Nodes = append(in.Nodes, node(3+id*7919%500, fmt.Sprint(id%5)))
	}
	in.Live = stored(Build(in).Spec)
	b.ReportAllocs()
	for b.Loop() {
		in.Owner.Settings = annotation.Parse(in.Owner.Service.Annotations, annotation.Defaults{})
		if changes := diff.Differing(Build(in).Spec, in.Live.Spec); len(changes) > 0 {
			b.Fatal(changes)
		}
	}
}
