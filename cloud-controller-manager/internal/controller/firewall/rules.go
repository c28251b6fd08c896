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

// lacking returns the ports on which some rules let in less than a does.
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
	if single = splitRules(single); len(single) <= room {
		return single
	}
	return splitRules(merged)
}

// extend appends a rule, as part of the last one if it continues that.
func extend(rules []model.FirewallRule, next model.FirewallRule) []model.FirewallRule {
	if n := len(
		rules,
	) - 1; n >= 0 && rules[n].Protocol == next.Protocol && rules[n].Last+1 == next.First &&
		equal(rules[n].Peers, next.Peers) {
		rules[n].Last = next.Last
		return rules
	}
	return append(rules, next)
}

func splitRules(rules []model.FirewallRule) []model.FirewallRule {
	var out []model.FirewallRule
	for _, rule := range rules {
		for _, rule.Peers = range split(rule.Peers) {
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
		edges[port{rule.Protocol, rule.First}], edges[port{rule.Protocol, rule.Last + 1}] = model.Peers{}, model.Peers{}
	}
	var out []model.FirewallRule
	ports := edges.ports()
	for i, p := range ports {
		// A protocol's last edge is beyond all its rules, so any other has a next.
		if peers := admitted(rules, p); size(peers) > 0 || peers.Foreign {
			out = extend(
				out,
				model.FirewallRule{Protocol: p.protocol, First: p.number, Last: ports[i+1].number - 1, Peers: peers},
			)
		}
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
	return a != nil && b != nil && a.Name == b.Name &&
		sets.New(a.Tags...).Equal(sets.New(b.Tags...)) && sets.New(a.Droplets...).Equal(sets.New(b.Droplets...)) &&
		sameRules(a.Inbound, b.Inbound) && sameRules(a.Outbound, b.Outbound)
}

func outbound() []model.FirewallRule {
	var rules []model.FirewallRule
	for _, protocol := range []model.Protocol{model.TCP, model.UDP, model.ICMP} {
		rules = append(
			rules,
			model.FirewallRule{Protocol: protocol, First: model.FirstPort, Last: model.LastPort, Peers: everyone()},
		)
	}
	return rules
}
