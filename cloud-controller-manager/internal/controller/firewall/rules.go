package firewall

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// port is a port on the Nodes.
type port struct {
	protocol model.Protocol
	number   int
}

func (p port) String() string { return fmt.Sprintf("%d/%s", p.number, p.protocol) }

// access says who may reach each port. A port that nobody may reach is not in it.
type access map[port]model.Peers

func (a access) allow(p port, peers model.Peers) {
	if size(peers) > 0 {
		a[p] = union(a[p], peers)
	}
}

func (a access) ports() []port {
	return slices.SortedFunc(maps.Keys(a), func(x, y port) int {
		return cmp.Or(cmp.Compare(x.protocol, y.protocol), cmp.Compare(x.number, y.number))
	})
}

// lacking returns the ports on which the rules keep out somebody whom a lets in.
func (a access) lacking(rules []model.FirewallRule) []port {
	return slices.DeleteFunc(a.ports(), func(p port) bool { return covers(admitted(rules, p), a[p]) })
}

// rules gives each port a rule of its own, or if there is no room for that, merges adjacent ones.
func (a access) rules(room int) []model.FirewallRule {
	var single, merged []model.FirewallRule
	for _, p := range a.ports() {
		rule := model.FirewallRule{Protocol: p.protocol, First: p.number, Last: p.number, Peers: a[p]}
		single, merged = append(single, rule), extend(merged, rule)
	}
	single = splitRules(single)
	if len(single) <= room {
		return single
	}
	return splitRules(merged)
}

// extend appends a rule, as part of the last one if it continues that.
func extend(rules []model.FirewallRule, next model.FirewallRule) []model.FirewallRule {
	if len(rules) == 0 {
		return append(rules, next)
	}
	last := &rules[len(rules)-1]
	isAdjacent := last.Protocol == next.Protocol && last.Last+1 == next.First
	if !isAdjacent || !equal(last.Peers, next.Peers) {
		return append(rules, next)
	}
	last.Last = next.Last
	return rules
}

func splitRules(rules []model.FirewallRule) []model.FirewallRule {
	var out []model.FirewallRule
	for _, rule := range rules {
		for _, peers := range split(rule.Peers) {
			rule.Peers = peers
			out = append(out, rule)
		}
	}
	return out
}

// admitted returns who some rules let reach a port.
func admitted(rules []model.FirewallRule, p port) model.Peers {
	var all []model.Peers
	for _, rule := range rules {
		if rule.Protocol == p.protocol && rule.First <= p.number && p.number <= rule.Last {
			all = append(all, rule.Peers)
		}
	}
	return union(all...)
}

// canonical rewrites rules so that those that allow the same are equal.
func canonical(rules []model.FirewallRule) []model.FirewallRule {
	edges := access{}
	for _, rule := range rules {
		edges[port{rule.Protocol, rule.First}] = model.Peers{}
		edges[port{rule.Protocol, rule.Last + 1}] = model.Peers{}
	}
	var out []model.FirewallRule
	ports := edges.ports()
	for i, p := range ports {
		peers := admitted(rules, p)
		if size(peers) == 0 && !peers.Foreign {
			continue
		}
		// No rule covers a protocol's last edge, so there is always a next edge here.
		last := ports[i+1].number - 1
		out = extend(out, model.FirewallRule{Protocol: p.protocol, First: p.number, Last: last, Peers: peers})
	}
	return out
}

// same compares firewalls by meaning, their IDs aside. Nil differs from everything.
func same(a, b *model.DropletFirewall) bool {
	sameRules := func(x, y []model.FirewallRule) bool {
		return slices.EqualFunc(canonical(x), canonical(y), func(r, s model.FirewallRule) bool {
			return r.Protocol == s.Protocol && r.First == s.First && r.Last == s.Last && equal(r.Peers, s.Peers)
		})
	}
	if a == nil || b == nil {
		return false
	}
	sameTags := sets.New(a.Tags...).Equal(sets.New(b.Tags...))
	sameDroplets := sets.New(a.Droplets...).Equal(sets.New(b.Droplets...))
	return a.Name == b.Name && sameTags && sameDroplets &&
		sameRules(a.Inbound, b.Inbound) && sameRules(a.Outbound, b.Outbound)
}

func outbound() []model.FirewallRule {
	var rules []model.FirewallRule
	for _, protocol := range []model.Protocol{model.TCP, model.UDP, model.ICMP} {
		rules = append(rules, model.FirewallRule{
			Protocol: protocol, First: model.FirstPort, Last: model.LastPort, Peers: everyone(),
		})
	}
	return rules
}
