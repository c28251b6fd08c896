package desired

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// closedPort is the discard port, on which no Node listens.
const closedPort = 9

// untilThen ends the message of a problem that leaves it unclear who may connect.
const untilThen = " (until then nobody new is let in, and no new port is opened)"

// doubt reports settings that may be meant to keep clients out, and cannot be carried out as they are.
// No load balancer is created while they stand, and an existing one lets in nobody new.
func (b *builder) doubt(problems ...annotation.Problem) {
	for _, p := range problems {
		b.inDoubt = true
		b.escalate(p)
	}
}

// escalate makes a problem stop a new load balancer. An existing one is out of sync.
func (b *builder) escalate(p annotation.Problem) {
	b.replaced = append(b.replaced, p)
	if b.Live == nil || p.Severity == annotation.Invalid {
		p.Severity = annotation.Invalid
	} else {
		p.Severity, p.Detail = annotation.Unmet, p.Detail+untilThen
	}
	b.found = append(b.found, p)
}

// Exposure says what a Service expects of a load balancer that it has not had before.
type Exposure struct {
	Internal bool
	// Doubt is the first problem that leaves it unclear who may connect, or empty.
	Doubt string
}

// Accepts reports whether a load balancer may be adopted for a Service that has this Exposure.
func (e Exposure) Accepts(lb *model.LoadBalancer) bool {
	return e.Doubt == "" && (!e.Internal || lb.Network == model.Internal)
}

// ExposureOf reads a Service's Exposure.
func ExposureOf(owner *claim.Owner) Exposure {
	s := owner.Settings
	_, doubts := Sources(owner, model.Firewall{})
	doubts = slices.Concat(doubts, s.Guesses(annotation.Network.Key), s.Guesses(annotation.KeyShared), s.Problems.About(annotation.Network.Key))
	e := Exposure{Internal: annotation.Network.Get(s) == model.Internal}
	if len(doubts) > 0 {
		e.Doubt = doubts[0].String()
	}
	return e
}

// restrain cuts the Spec down to what may be applied to a live load balancer while something is invalid or in doubt.
func (b *builder) restrain() {
	spec, live := &b.Spec, b.Live.Spec
	b.Fallback = live
	b.Fallback.Region = spec.Region
	b.Fallback.Backends, b.Fallback.Rules, b.Fallback.HealthCheck = spec.Backends, b.followPorts(), b.followCheck()
	if b.Joint != nil {
		b.Fallback.Rules, b.Fallback.HealthCheck = b.Joint.LastGood, b.Joint.check(live.HealthCheck)
	}
	b.Fallback.Firewall = Narrowed(b.Lists.InForce(b.Live), b.Stated)
	// What the API does not show can only be taken from the Service.
	b.Fallback = diff.Apply(
		b.Fallback,
		*spec,
		slices.DeleteFunc(diff.Unknown(*spec, live), func(f diff.Field) bool { return f == diff.Firewall })...)
	b.Fallback.Unknown = 0
	b.Renewed = b.renewed(b.Fallback.Rules)

	open := b.liveRulesByPort()
	known := slices.DeleteFunc(
		slices.Clone(spec.Rules),
		func(r model.Rule) bool { return !slices.ContainsFunc(open, samePort(r)) },
	)
	switch {
	case b.Problems.Invalid() || b.AwaitsSecret || b.Replacing || b.inDoubt && len(known) == 0:
		b.Restrained = true
		*spec = b.Fallback
		spec.Rules = b.Renewed
	case b.inDoubt:
		spec.Rules, spec.Firewall = known, b.Fallback.Firewall
	}
	// With no list of its own to set or clear, the Service has nothing to say about a firewall that is not shown.
	if live.Unknown.Has(model.FirewallField) && len(b.Stated.Allow)+len(b.Stated.Deny) == 0 && !b.Lists.Allow.Own &&
		!b.Lists.Deny.Own {
		spec.Unknown |= model.FirewallField
		b.Fallback.Unknown = model.FirewallField
	}
}

func samePort(r model.Rule) func(model.Rule) bool {
	return func(o model.Rule) bool {
		return o.EntryPort == r.EntryPort && (o.EntryProtocol == model.UDP) == (r.EntryProtocol == model.UDP)
	}
}

// liveRulesByPort returns the live rules, with a rule for every port replaced by one for each of the Service's ports that it covers.
func (b *builder) liveRulesByPort() []model.Rule {
	if b.Live.Unknown.Has(model.RulesField) { // its ports may only be missing from the reply
		return b.Live.Rules
	}
	rules := slices.DeleteFunc(slices.Clone(b.Live.Rules), model.Rule.ForwardsEveryPort)
	for _, live := range b.Live.Rules {
		if !live.ForwardsEveryPort() {
			continue
		}
		for _, p := range b.Owner.Spec.Ports {
			rule := plainRule(transport(p), p.Port, p.Port)
			if rule.EntryProtocol == live.EntryProtocol && !slices.ContainsFunc(rules, samePort(rule)) {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// followPorts returns the live rules without the ports that the Service has given up, and with its
// present node ports. A freed node port may go to any other Service, which must not get this traffic.
func (b *builder) followPorts() []model.Rule {
	var rules []model.Rule
	for _, r := range b.liveRulesByPort() {
		i := slices.IndexFunc(b.Owner.Spec.Ports, func(p corev1.ServicePort) bool {
			return transport(p) != "" && samePort(r)(plainRule(transport(p), p.Port, 0))
		})
		if i < 0 {
			continue
		}
		if b.Spec.Type == model.Regional {
			nodePort := cmp.Or(int(b.Owner.Spec.Ports[i].NodePort), closedPort)
			if b.foreign(r) {
				nodePort = closedPort
			}
			b.StalePorts = b.StalePorts || r.TargetPort != nodePort
			r.TargetPort = nodePort
		}
		rules = append(rules, r)
	}
	if len(rules) == 0 && len(b.Live.Rules) > 0 { // the API wants at least one rule
		onePort := slices.IndexFunc(b.Live.Rules, func(r model.Rule) bool { return !r.ForwardsEveryPort() })
		rules = []model.Rule{b.Live.Rules[max(onePort, 0)]}
		if b.Spec.Type == model.Regional {
			rules[0].TargetPort = closedPort
		}
	}
	return rules
}

// followCheck returns the live health check, on the port that Kubernetes has allocated for it now.
func (b *builder) followCheck() model.HealthCheck {
	check, usual := restoreUnechoed(b.Live.HealthCheck, b.Owner), kubeProxyCheck(b.Owner)
	isNodePort := slices.ContainsFunc(
		b.Owner.Spec.Ports,
		func(p corev1.ServicePort) bool { return int(p.NodePort) == check.Port },
	)
	if isNodePort || check.Port == usual.Port {
		return check
	}
	// An overridden check follows the rule that it shared a node port with.
	if i := slices.IndexFunc(b.Live.Rules, func(r model.Rule) bool { return r.TargetPort == check.Port }); i >= 0 {
		if p, ok := b.tcpPort(b.Live.Rules[i].EntryPort); ok && p.NodePort != 0 {
			check.Port = int(p.NodePort)
			return check
		}
	}
	if !annotation.OverrideHealthCheck.Get(b.settings) {
		check.Protocol, check.Port, check.Path, check.ProxyProtocol = usual.Protocol, usual.Port, usual.Path, usual.ProxyProtocol
	} else if check.Port != kubeProxyPort {
		check.Port = b.Spec.HealthCheck.Port
	}
	return check
}
