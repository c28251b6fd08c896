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
const untilThen = " (until then, Mooring lets in no more clients than it does now, and opens no new port)"

// stillOpen begins the message of a setting that is meant to close a load balancer, and has not done so.
const stillOpen = "is not applied: THE LOAD BALANCER IS STILL OPEN TO THE INTERNET"

// doubt reports settings that may be meant to keep clients out, and cannot be carried out as they are.
// No load balancer is created while they stand, and an existing one lets in nobody new.
func (b *builder) doubt(problems ...annotation.Problem) {
	for _, p := range problems {
		b.inDoubt = true
		b.escalate(p)
	}
}

// escalate makes a problem more serious. It then prevents a create, and marks an existing load balancer as not in sync.
func (b *builder) escalate(p annotation.Problem) {
	b.replaced = append(b.replaced, p)
	if b.leavesOpen(p) {
		p.Detail = stillOpen + ". It " + p.Detail
	}
	if b.Live == nil || p.Severity == annotation.Invalid {
		p.Severity = annotation.Invalid
	} else {
		p.Severity, p.Detail = annotation.Unmet, p.Detail+untilThen
	}
	b.found = append(b.found, p)
}

// leavesOpen reports whether a problem is with a setting that is meant to close a public load balancer.
func (b *builder) leavesOpen(p annotation.Problem) bool {
	if b.Live == nil || b.Live.Network == model.Internal {
		return false
	}
	switch cmp.Or(p.Meant, p.Key) {
	case annotation.Network.Key:
		return true
	case annotation.KeyAllowRules, annotation.KeySourceRanges, fieldSourceRanges:
		return len(b.Lists.InForce(b.Live).Allow) == 0 && !b.Live.Unknown.Has(model.FirewallField)
	}
	return false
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
	network := annotation.Network.Key
	doubts = slices.Concat(doubts, s.Guesses(network), s.Guesses(annotation.KeyShared), s.Problems.About(network))
	e := Exposure{Internal: annotation.Network.Get(s) == model.Internal}
	if len(doubts) > 0 {
		e.Doubt = doubts[0].String()
	}
	return e
}

// restrain cuts the Spec down to what may be applied to a live load balancer while something is invalid or in doubt.
func (b *builder) restrain() {
	b.Fallback = b.fallback()
	b.Renewed = b.renewed(b.Fallback.Rules)

	spec, liveRules := &b.Spec, b.liveRulesByPort()
	isNewPort := func(r model.Rule) bool { return !slices.ContainsFunc(liveRules, samePort(r)) }
	onOpenPorts := slices.DeleteFunc(slices.Clone(spec.Rules), isNewPort)
	doubtLeavesNoRule := b.inDoubt && len(onOpenPorts) == 0
	isOnItsWayOut := b.Replacing && !b.AwaitsSwitch
	switch {
	case b.Problems.Invalid() || b.AwaitsSecret || isOnItsWayOut || doubtLeavesNoRule:
		b.Restrained = true
		*spec = b.Fallback
		spec.Rules = b.Renewed
	case b.inDoubt:
		spec.Rules, spec.Firewall = onOpenPorts, b.Fallback.Firewall
	}

	// A firewall that DigitalOcean does not show is left alone, unless the Service has a list to set or to clear.
	statesList := len(b.Stated.Allow)+len(b.Stated.Deny) > 0
	hasSetList := b.Lists.Allow.Own || b.Lists.Deny.Own
	if b.Live.Unknown.Has(model.FirewallField) && !statesList && !hasSetList {
		spec.Unknown |= model.FirewallField
		b.Fallback.Unknown = model.FirewallField
	}
}

// fallback returns the live load balancer with only the desired backends, the present node ports and narrower lists.
func (b *builder) fallback() model.Spec {
	live := b.Live.Spec
	fallback := live
	fallback.Region, fallback.Backends = b.Spec.Region, b.Spec.Backends
	fallback.Rules, fallback.HealthCheck = b.followPorts(), b.followCheck()
	if b.AllMembers != nil {
		fallback.Rules, fallback.HealthCheck = b.AllMembers.LastGood, b.AllMembers.check(live.HealthCheck)
	}
	fallback.Firewall = Narrowed(b.Lists.InForce(b.Live), b.Stated)

	// What the API does not show can only be taken from the Service.
	hidden := diff.Except(diff.Unknown(b.Spec, live), diff.Firewall)
	fallback = diff.Apply(fallback, b.Spec, hidden...)
	fallback.Unknown = 0
	return fallback
}

// samePort returns a test for whether another rule listens on the same TCP or UDP port as this one.
func samePort(r model.Rule) func(model.Rule) bool {
	return func(o model.Rule) bool {
		return o.EntryPort == r.EntryPort && (o.EntryProtocol == model.UDP) == (r.EntryProtocol == model.UDP)
	}
}

// liveRulesByPort returns the live rules. A rule that forwards every port is replaced by one rule for each of the
// Service's ports that it covers.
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
	if len(rules) == 0 && len(b.Live.Rules) > 0 {
		return []model.Rule{b.placeholderRule()}
	}
	return rules
}

// placeholderRule returns the live rule to keep when none is left, because the API wants at least one.
// On a REGIONAL load balancer it leads nowhere.
func (b *builder) placeholderRule() model.Rule {
	isForOnePort := func(r model.Rule) bool { return !r.ForwardsEveryPort() }
	rule := b.Live.Rules[max(slices.IndexFunc(b.Live.Rules, isForOnePort), 0)]
	if b.Spec.Type == model.Regional {
		rule.TargetPort = closedPort
	}
	return rule
}

// followCheck returns the live health check, on the port that Kubernetes has allocated for it now.
func (b *builder) followCheck() model.HealthCheck {
	check, usual := restoreUnechoed(b.Live.HealthCheck, b.Owner), kubeProxyCheck(b.Owner)
	isChecked := func(p corev1.ServicePort) bool { return int(p.NodePort) == check.Port }
	if check.Port == usual.Port || slices.ContainsFunc(b.Owner.Spec.Ports, isChecked) {
		return check
	}
	// An overridden check follows the rule that it shared a node port with.
	i := slices.IndexFunc(b.Live.Rules, func(r model.Rule) bool { return r.TargetPort == check.Port })
	if i >= 0 {
		p, exists := b.tcpPort(b.Live.Rules[i].EntryPort)
		if exists && p.NodePort != 0 {
			check.Port = int(p.NodePort)
			return check
		}
	}
	if !annotation.OverrideHealthCheck.Get(b.settings) {
		return withProbe(check, usual)
	}
	if check.Port != kubeProxyPort {
		check.Port = b.Spec.HealthCheck.Port
	}
	return check
}
