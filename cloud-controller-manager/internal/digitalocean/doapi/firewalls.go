package doapi

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/digitalocean/godo"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// ListFirewalls returns the account's firewalls.
func (c *Client) ListFirewalls(ctx context.Context) ([]*model.DropletFirewall, error) {
	all, _, err := getAll(
		ctx,
		c,
		operation{"list_firewalls", "firewall:read"},
		MaxPage,
		c.godo.Firewalls.List,
		firewallFromWire,
	)
	return all, err
}

// FirewallNamed returns the firewall with exactly that name, or nil.
func (c *Client) FirewallNamed(ctx context.Context, name string) (*model.DropletFirewall, error) {
	all, err := c.ListFirewalls(ctx)
	for _, firewall := range all {
		if firewall.Name == name {
			return firewall, nil
		}
	}
	if slices.ContainsFunc(all, func(f *model.DropletFirewall) bool { return f.Name == "" }) {
		return nil, apierr.Unsettled("list_firewalls", "the reply leaves out a firewall's name")
	}
	return nil, err
}

// GetFirewall returns one firewall.
func (c *Client) GetFirewall(ctx context.Context, id string) (*model.DropletFirewall, error) {
	return c.oneFirewall(
		ctx,
		operation{"get_firewall", "firewall:read"},
		id,
		func(ctx context.Context) (*godo.Firewall, *godo.Response, error) {
			return c.godo.Firewalls.Get(ctx, url.PathEscape(id))
		},
	)
}

// SaveFirewall replaces the firewall of that ID or, without one, creates it.
func (c *Client) SaveFirewall(ctx context.Context, f model.DropletFirewall) (*model.DropletFirewall, error) {
	if f.ID == "" {
		return c.oneFirewall(
			ctx,
			operation{"create_firewall", "firewall:create"},
			"",
			func(ctx context.Context) (*godo.Firewall, *godo.Response, error) {
				return c.godo.Firewalls.Create(ctx, firewallToWire(f))
			},
		)
	}
	return c.oneFirewall(
		ctx,
		operation{"update_firewall", "firewall:update"},
		f.ID,
		func(ctx context.Context) (*godo.Firewall, *godo.Response, error) {
			return c.godo.Firewalls.Update(ctx, url.PathEscape(f.ID), firewallToWire(f))
		},
	)
}

func (c *Client) oneFirewall(ctx context.Context, op operation, want string,
	send func(context.Context) (*godo.Firewall, *godo.Response, error),
) (*model.DropletFirewall, error) {
	var firewall *model.DropletFirewall
	err := c.call(ctx, op, nil, func(ctx context.Context) (*godo.Response, error) {
		wire, resp, err := send(ctx)
		if err != nil {
			return resp, err
		}
		if firewall, err = firewallFromWire(wire); err == nil && want != "" && firewall.ID != want {
			err = fmt.Errorf("%w: it is about another firewall", errMalformed)
		}
		return resp, err
	})
	if err != nil {
		return nil, err
	}
	return firewall, nil
}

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
		w.OutboundRules = append(
			w.OutboundRules,
			godo.OutboundRule{Protocol: r.Protocol, PortRange: r.PortRange, Destinations: (*godo.Destinations)(r.Sources)},
		)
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
	return w.Protocol == "" || w.PortRange == "" && !strings.EqualFold(w.Protocol, string(model.ICMP)) ||
		len(s.Addresses)+len(s.LoadBalancerUIDs)+len(s.Tags)+len(s.DropletIDs)+len(s.KubernetesIDs) == 0
}

// firewallRuleFromWire marks what it cannot express as foreign, so that it differs from every request and allows nobody.
func firewallRuleFromWire(w godo.InboundRule) model.FirewallRule {
	rule := model.FirewallRule{
		Protocol: model.Protocol(strings.ToLower(w.Protocol)),
		First:    model.FirstPort,
		Last:     model.LastPort,
	}
	if ports := w.PortRange; ports != "" && ports != "0" && ports != "all" {
		from, to, _ := strings.Cut(ports, "-")
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(cmp.Or(to, from))
		if firstErr != nil || lastErr != nil || first > last {
			rule.Peers.Foreign = true
			return rule
		}
		rule.First, rule.Last = first, last
	}
	s := w.Sources
	if incomplete(w) || w.Action != "" && w.Action != godo.FirewallRuleActionAllow {
		rule.Peers.Foreign = true
		return rule
	}
	rule.Peers.Foreign = len(s.Tags)+len(s.DropletIDs)+len(s.KubernetesIDs) > 0
	for _, id := range s.LoadBalancerUIDs {
		rule.Peers.LBs = append(rule.Peers.LBs, model.LBID(id))
	}
	for _, text := range s.Addresses {
		if prefix, err := netip.ParsePrefix(text); err == nil {
			rule.Peers.Ranges = append(rule.Peers.Ranges, prefix.Masked())
		} else if addr, err := netip.ParseAddr(text); err == nil {
			rule.Peers.Ranges = append(rule.Peers.Ranges, netip.PrefixFrom(addr, addr.BitLen()))
		} else {
			rule.Peers.Foreign = true
		}
	}
	return rule
}
