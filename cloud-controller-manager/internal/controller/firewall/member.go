package firewall

import (
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// addShare adds what a member needs of its SharedLoadBalancer, and reports whether that is known.
// The member's own settings have no say: the type, the network and the lists are the whole's.
func (in input) addShare(c *needs, svc *claim.Owner, sure bool) (known bool) {
	settings := svc.Settings
	if settings.Identity.Shared == "" {
		return false
	}
	b := in.binding(claim.SharedKey(settings.Identity.Shared).BindingName())
	if b == nil || b.Spec.Released != "" || b.Spec.LoadBalancerID == "" || b.Status.Type == "" || b.Status.Network == "" {
		return false
	}
	holder := ownership.HolderIn(b, svc.Key)
	if holder == nil ||
		!desired.UsesWorkerFirewall(model.Spec{Type: model.Type(b.Status.Type), Network: model.Network(b.Status.Network)}) {
		return true
	}

	c.lb = model.LBID(b.Spec.LoadBalancerID)
	live, lists := in.lb(c.lb), model.Firewall{Allow: b.Status.Allow.Sources, Deny: b.Status.Deny.Sources}
	if live != nil && !live.Unknown.Has(model.FirewallField) {
		lists = live.Firewall
	}
	from, exact := clients(lists)
	c.denyTooLong = !exact

	// A member that is refused holds its ports without a rule, so the record alone opens nothing.
	var rules []model.Rule
	if live != nil && !live.Unknown.Has(model.RulesField) {
		rules = live.Rules
	} else {
		sure = sure && live != nil && len(svc.Status.LoadBalancer.Ingress) > 0
		for _, p := range svc.Spec.Ports {
			rules = append(
				rules,
				model.Rule{
					EntryProtocol:  desired.Transport(p),
					EntryPort:      int(p.Port),
					TargetProtocol: desired.Transport(p),
					TargetPort:     int(p.Port),
				},
			)
		}
	}
	rules = slices.DeleteFunc(
		slices.Clone(rules),
		func(r model.Rule) bool { return !slices.Contains(holder.Ports, string(desired.PortOf(r))) },
	)
	for _, rule := range rules {
		c.add(rule.TargetProtocol, rule.TargetPort, from, sure)
	}

	switch checker := (model.Peers{LBs: []model.LBID{c.lb}}); {
	case len(rules) == 0:
	case live != nil && !live.Unknown.Has(model.HealthCheckField):
		c.add(model.TCP, live.HealthCheck.Port, checker, sure)
	default:
		for _, number := range desired.HealthCheckPorts(svc) {
			c.add(model.TCP, number, checker, sure)
		}
		in.keepForUnseen(*c, svc, model.Peers{})
	}
	return true
}
