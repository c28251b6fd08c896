package doapi

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/digitalocean/godo"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func firewallToWire(f model.DropletFirewall) *godo.FirewallRequest {
	w := &godo.FirewallRequest{Name: f.Name, Tags: f.Tags}
	for _, id := range f.Droplets {
		w.DropletIDs = append(w.DropletIDs, int(id))
	}
	for _, rule := range f.Inbound {
		w.InboundRules = append(w.InboundRules, firewallRuleToWire(rule))
	}
	for _, rule := range f.Outbound {
		r := firewallRuleToWire(rule)
		w.OutboundRules = append(w.OutboundRules, godo.OutboundRule{
			Protocol: r.Protocol, PortRange: r.PortRange, Destinations: (*godo.Destinations)(r.Sources),
		})
	}
	return w
}

func firewallRuleToWire(rule model.FirewallRule) godo.InboundRule {
	w := godo.InboundRule{Protocol: string(rule.Protocol), Sources: &godo.Sources{}}
	switch {
	case rule.Protocol == model.ICMP:
	case rule.First == model.FirstPort && rule.Last == model.LastPort:
		w.PortRange = "all"
	case rule.First == rule.Last:
		w.PortRange = strconv.Itoa(rule.First)
	default:
		w.PortRange = fmt.Sprintf("%d-%d", rule.First, rule.Last)
	}
	for _, prefix := range rule.Peers.Ranges {
		w.Sources.Addresses = append(w.Sources.Addresses, prefix.String())
	}
	for _, id := range rule.Peers.LBs {
		w.Sources.LoadBalancerUIDs = append(w.Sources.LoadBalancerUIDs, string(id))
	}
	return w
}

func firewallFromWire(w *godo.Firewall) (*model.DropletFirewall, error) {
	if w == nil || w.ID == "" {
		return nil, fmt.Errorf("%w: a firewall lacks its ID", errMalformed)
	}
	f := &model.DropletFirewall{
		ID:      w.ID,
		Name:    w.Name,
		Tags:    w.Tags,
		Waiting: w.Status == "waiting",
		Failed:  w.Status == "failed",
	}
	f.UnknownInbound = w.InboundRules == nil || slices.ContainsFunc(w.InboundRules, incomplete)
	for _, id := range w.DropletIDs {
		f.Droplets = append(f.Droplets, model.DropletID(id))
	}
	for _, r := range w.InboundRules {
		f.Inbound = append(f.Inbound, firewallRuleFromWire(r))
	}
	for _, r := range w.OutboundRules {
		f.Outbound = append(f.Outbound, firewallRuleFromWire(godo.InboundRule{
			Protocol: r.Protocol, PortRange: r.PortRange, Sources: (*godo.Sources)(r.Destinations), Action: r.Action,
		}))
	}
	return f, nil
}

// incomplete reports whether a reply leaves out a part of a rule.
func incomplete(w godo.InboundRule) bool {
	s := ptr.Deref(w.Sources, godo.Sources{})
	lacksPorts := w.PortRange == "" && !strings.EqualFold(w.Protocol, string(model.ICMP))
	sources := len(s.Addresses) + len(s.LoadBalancerUIDs) + len(s.Tags) + len(s.DropletIDs) + len(s.KubernetesIDs)
	return w.Protocol == "" || lacksPorts || sources == 0
}

// firewallRuleFromWire converts a rule. What the model cannot express is marked as Foreign. Such a rule differs from
// every request, so it is overwritten, and it is not counted as letting anybody in.
func firewallRuleFromWire(w godo.InboundRule) model.FirewallRule {
	rule := model.FirewallRule{
		Protocol: model.Protocol(strings.ToLower(w.Protocol)),
		First:    model.FirstPort,
		Last:     model.LastPort,
	}
	coversAllPorts := w.PortRange == "" || w.PortRange == "0" || w.PortRange == "all"
	if !coversAllPorts {
		from, to, _ := strings.Cut(w.PortRange, "-")
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(cmp.Or(to, from))
		if firstErr != nil || lastErr != nil || first > last {
			rule.Peers.Foreign = true
			return rule
		}
		rule.First, rule.Last = first, last
	}
	s := w.Sources
	allows := w.Action == "" || w.Action == godo.FirewallRuleActionAllow
	if incomplete(w) || !allows {
		rule.Peers.Foreign = true
		return rule
	}
	rule.Peers.Foreign = len(s.Tags)+len(s.DropletIDs)+len(s.KubernetesIDs) > 0
	for _, id := range s.LoadBalancerUIDs {
		rule.Peers.LBs = append(rule.Peers.LBs, model.LBID(id))
	}
	for _, text := range s.Addresses {
		prefix, ok := parseRange(text)
		if !ok {
			rule.Peers.Foreign = true
			continue
		}
		rule.Peers.Ranges = append(rule.Peers.Ranges, prefix)
	}
	return rule
}

// parseRange reads a CIDR range or a single address.
func parseRange(text string) (netip.Prefix, bool) {
	prefix, err := netip.ParsePrefix(text)
	if err == nil {
		return prefix.Masked(), true
	}
	addr, err := netip.ParseAddr(text)
	return netip.PrefixFrom(addr, addr.BitLen()), err == nil
}
