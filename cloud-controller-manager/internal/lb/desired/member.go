package desired

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Port is a port of a load balancer, which reads as 443/tcp.
type Port string

// PortOf returns the port that a rule listens on. An HTTP/3 rule goes with its TCP port.
func PortOf(r model.Rule) Port {
	if r.EntryProtocol == model.UDP {
		return Port(fmt.Sprint(r.EntryPort, "/udp"))
	}
	return Port(fmt.Sprint(r.EntryPort, "/tcp"))
}

// PortsOf returns the ports that a Service asks for.
func PortsOf(owner *claim.Owner) (ports []Port) {
	for _, p := range owner.Spec.Ports {
		if transport(p) != "" {
			ports = append(ports, PortOf(plainRule(transport(p), p.Port, 0)))
		}
	}
	return ports
}

// RulesOn returns the rules that listen on some ports.
func RulesOn(rules []model.Rule, ports []Port) []model.Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(r model.Rule) bool { return !slices.Contains(ports, PortOf(r)) })
}

// Joint is what the members of a shared load balancer bring to it.
type Joint struct {
	// Rules are all that they are to have, and LastGood those that they may keep whatever else is wrong.
	Rules, LastGood []model.Rule
	// Check is the health source's, or nil for kube-proxy's.
	Check *model.HealthCheck
	// Source is the member whose health check that is, or nil.
	Source *claim.Owner
	// AwaitsTLS is set while a member waits for the certificate of a Secret.
	AwaitsTLS bool
}

// check returns a health check with the probe that the members call for.
func (j *Joint) check(base model.HealthCheck) model.HealthCheck {
	probe := ptr.Deref(j.Check, kubeProxyCheck(&claim.Owner{}))
	base.Protocol, base.Port, base.Path, base.ProxyProtocol = probe.Protocol, probe.Port, probe.Path, probe.ProxyProtocol
	return base
}

// withTrafficPolicy gives a SharedLoadBalancer the traffic policy of its health source. If the source is Local, only
// the Nodes with its Pods pass the check, so the backends must follow those Pods.
func (j *Joint) withTrafficPolicy(shared *claim.Owner) *claim.Owner {
	owner := *shared
	owner.Spec.ExternalTrafficPolicy = j.Source.Spec.ExternalTrafficPolicy
	if j.Check.Port == int(j.Source.Spec.HealthCheckNodePort) {
		owner.Spec.HealthCheckNodePort = j.Source.Spec.HealthCheckNodePort
	}
	return &owner
}

// Whole is a shared load balancer, as a member finds it.
type Whole struct {
	// Name is the object's.
	Name     string
	Spec     model.Spec
	Settings annotation.Settings
	// Source is the member whose health check it uses, or nil.
	Source *claim.Owner
}

// Share is one member's part of a shared load balancer.
type Share struct {
	// Rules are what it is to have. With invalid settings that is LastGood: its live rules, on its present node ports.
	Rules, LastGood []model.Rule
	// Renewed is LastGood with the present certificate of the member's Secret.
	Renewed    []model.Rule
	Check      model.HealthCheck
	Problems   annotation.Problems
	UsesSecret bool
	// Needs are the fields of the whole that it states too, and so must be in force before it is in sync.
	Needs []diff.Field
}

// BuildShare works out a member's part. The input's Live has only the member's own rules, and is nil if it has none.
func BuildShare(in Input, whole Whole) Share {
	b := builder{Input: in, Result: Result{Spec: whole.Spec}, report: report{settings: in.Owner.Settings}}
	b.Spec.Rules = b.rules()
	b.explainUnused()
	b.holdBackTLS()
	share := Share{Rules: b.Spec.Rules, Check: b.healthCheck(), UsesSecret: b.UsesSecret}
	b.found = slices.DeleteFunc(b.found, func(p annotation.Problem) bool { return annotation.ConcernsWhole(p.Key) })
	b.compareWith(whole)
	b.requireCheck(whole)
	b.requireProxyProtocol(whole)
	exposed := b.requireAccess(whole)
	if slices.ContainsFunc([]annotation.Key{b.allowKey(), annotation.DenyRules.Key}, in.Owner.Settings.States) ||
		b.allowKey() == fieldSourceRanges {
		share.Needs = append(share.Needs, diff.Firewall)
	}
	if in.Owner.Settings.States(annotation.ProxyProtocol.Key) {
		share.Needs = append(share.Needs, diff.ProxyProtocol)
	}
	if whole.Source != nil && whole.Source.UID == in.Owner.UID {
		share.Needs = append(share.Needs, diff.HealthCheck)
	}

	rest := slices.DeleteFunc(
		slices.Clone(in.Owner.Settings.Problems),
		func(p annotation.Problem) bool { return slices.Contains(b.replaced, p) },
	)
	share.Problems = append(b.found, rest...).Sorted()
	if in.Live != nil && !exposed {
		share.LastGood = RulesOn(b.followPorts(), PortsOf(in.Owner))
	}
	b.Problems = share.Problems
	share.Renewed = b.renewed(share.LastGood)
	if b.Problems.Invalid() || b.inDoubt || b.AwaitsSecret {
		share.Rules = share.Renewed
	}
	return share
}

// compareWith warns of the member's values for keys of the whole, which never change it.
func (b *builder) compareWith(whole Whole) {
	s, spec := b.settings, whole.Spec
	// A network load balancer is not given the PROXY protocol that its settings ask for.
	asksForProxy := spec.ProxyProtocol || b.isNetwork() && annotation.ProxyProtocol.Get(whole.Settings)
	// What is in force need not be among the object's settings.
	agrees := map[annotation.Key]bool{
		annotation.KeyName:           s.Identity.Name == spec.Name,
		annotation.KeyType:           annotation.Type.Get(s) == spec.Type,
		annotation.KeySizeUnit:       annotation.SizeUnit.Get(s) == cmp.Or(spec.Size, 1),
		annotation.Network.Key:       annotation.Network.Get(s) == cmp.Or(spec.Network, model.External),
		annotation.ProxyProtocol.Key: annotation.ProxyProtocol.Get(s) == asksForProxy,
	}
	for _, key := range s.StatedOfWhole() {
		same, known := agrees[key]
		switch vital := key == annotation.Network.Key || key == annotation.ProxyProtocol.Key; {
		case key == annotation.ProxyProtocol.Key && same && asksForProxy && b.isNetwork():
			b.add(
				annotation.Unmet,
				key,
				"cannot be applied, because SharedLoadBalancer %s is a network load balancer, which sends no PROXY header; remove it, or join one whose type is REGIONAL",
				whole.Name,
			)
		case slices.Contains([]annotation.Key{annotation.KeyID, annotation.KeyAllowRules, annotation.KeySourceRanges, annotation.DenyRules.Key}, key):
		case !s.Unreadable(key) && (same || !known && s.Agrees(whole.Settings, key)), vital && s.Unreadable(key):
		case vital:
			b.invalid(
				key,
				"differs from SharedLoadBalancer %s, and cannot be passed over; join one that has this setting, or remove the annotation",
				whole.Name,
			)
		default:
			b.replaced = append(b.replaced, s.Problems.About(key)...)
			b.add(
				annotation.Ineffective,
				key,
				"concerns the whole load balancer, so a member cannot set it; remove it, or have it set on SharedLoadBalancer %s",
				whole.Name,
			)
		}
	}
	if ip := b.Owner.Spec.LoadBalancerIP; ip != "" && (b.Live == nil || b.Live.IP != ip) {
		b.field(
			annotation.Ineffective,
			fieldIP,
			ip,
			"has no effect on a member, which gets the address of SharedLoadBalancer "+whole.Name+"; remove it",
		)
	}
}

// requireProxyProtocol refuses a new member that does not say that it expects the PROXY header which the load balancer
// sends: a server that does not expect it fails every request, and passes every health check.
func (b *builder) requireProxyProtocol(whole Whole) {
	key := annotation.ProxyProtocol.Key
	sendsHeader := !b.isNetwork() && (whole.Spec.ProxyProtocol || annotation.ProxyProtocol.Get(whole.Settings))
	// A value that the Service states is compared with the load balancer's, like that of any other key.
	if !sendsHeader || b.settings.States(key) || annotation.ProxyProtocol.Get(b.settings) {
		return
	}
	severity, outcome := annotation.Invalid, "no port is forwarded"
	if b.HoldsPorts {
		severity, outcome = annotation.Ineffective, "its requests may fail"
	}
	b.add(severity, annotation.KeyShared,
		`sends a PROXY header on every port, and this Service does not say that it expects one, so %s; `+
			`if its Pods read that header, set %s to "true" on this Service, and otherwise join another SharedLoadBalancer`,
		outcome, key)
}

// requireCheck refuses a Local member unless the load balancer's one health check finds its Pods.
func (b *builder) requireCheck(whole Whole) {
	owner, source := b.Owner, whole.Source
	if source == nil || source.UID != owner.UID {
		b.ineffective(
			annotation.OverrideHealthCheck.Key,
			"has no effect, because SharedLoadBalancer %s has another health check; remove it, or have this Service made its spec.healthSource",
			whole.Name,
		)
	}
	if !owner.IsLocal() || source != nil && source.IsLocal() && source.Namespace == owner.Namespace &&
		(source.UID == owner.UID || len(owner.Spec.Selector) > 0 && maps.Equal(source.Spec.Selector, owner.Spec.Selector)) {
		return
	}
	b.field(
		annotation.Invalid,
		fieldPolicy,
		"Local",
		fmt.Sprintf("needs a health check that finds this Service's Pods, and SharedLoadBalancer %s has none; "+
			"use Cluster, or have its spec.healthSource name this Service, or a Local one of this namespace with the same selector", whole.Name),
	)
}

// requireAccess refuses a member that the whole would open to more clients than it plainly asks for, and reports whether that is so.
func (b *builder) requireAccess(whole Whole) (exposed bool) {
	s, inForce := b.settings, whole.Spec.Firewall
	stated, doubts := b.sources(b.Owner, inForce)
	b.doubt(slices.Concat(doubts, s.Guesses(annotation.Network.Key))...)

	refuse := func(key annotation.Key, list []string) {
		exposed = true
		b.field(annotation.Invalid, key, strings.Join(list, ","), fmt.Sprintf(
			"keeps out clients that SharedLoadBalancer %s lets in, so no port is forwarded; join one that is as strict, or remove the setting",
			whole.Name,
		))
	}
	if !s.Inherited(b.allowKey()) && !respects(inForce.Allow, stated.Allow) {
		refuse(b.allowKey(), stated.Allow)
	}
	if !s.Inherited(annotation.DenyRules.Key) && !within(stated.Deny, inForce.Deny) {
		refuse(annotation.DenyRules.Key, stated.Deny)
	}
	return exposed || s.Asks(annotation.Network.Key) && whole.Spec.Network != model.Internal
}

// OpensPort reports whether some rules listen where earlier ones did not. HTTP/3 listens on UDP, beside its TCP port.
func OpensPort(before, after []model.Rule) bool {
	return slices.ContainsFunc(after, func(r model.Rule) bool {
		return !slices.ContainsFunc(before, func(o model.Rule) bool {
			return PortOf(o) == PortOf(r) && (o.EntryProtocol == model.HTTP3) == (r.EntryProtocol == model.HTTP3)
		})
	})
}

// NeedsPods reports whether a health check fails on every Node while its Service has no ready Pod.
func NeedsPods(check model.HealthCheck) bool { return check.Port != kubeProxyPort }
