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

// AllMembers is what the members of a shared load balancer bring to it.
type AllMembers struct {
	// Rules are the rules that the members are to have. LastGood are those that they keep while a setting is invalid.
	Rules, LastGood []model.Rule
	// Check is the health check of the member that spec.healthSource names, or nil for kube-proxy's.
	Check *model.HealthCheck
	// Source is the member whose health check that is, or nil.
	Source *claim.Owner
	// AwaitsTLS is set while a member waits for the certificate of a Secret.
	AwaitsTLS bool
}

// check returns a health check with the probe that the members call for.
func (m *AllMembers) check(base model.HealthCheck) model.HealthCheck {
	return withProbe(base, ptr.Deref(m.Check, kubeProxyCheck(&claim.Owner{})))
}

// withTrafficPolicy gives a SharedLoadBalancer the traffic policy of its health source. If the source is Local, only
// the Nodes with its Pods pass the check, so the backends must follow those Pods.
func (m *AllMembers) withTrafficPolicy(shared *claim.Owner) *claim.Owner {
	owner := *shared
	owner.Spec.ExternalTrafficPolicy = m.Source.Spec.ExternalTrafficPolicy
	if m.Check.Port == int(m.Source.Spec.HealthCheckNodePort) {
		owner.Spec.HealthCheckNodePort = m.Source.Spec.HealthCheckNodePort
	}
	return &owner
}

// SharedLB is a shared load balancer, as a member finds it.
type SharedLB struct {
	// Name is the name of the SharedLoadBalancer.
	Name     string
	Spec     model.Spec
	Settings annotation.Settings
	// Source is the member whose health check it uses, or nil.
	Source *claim.Owner
}

// MemberPart is one member's part of a shared load balancer.
type MemberPart struct {
	// Rules are the rules that it is to have. LastGood are its live rules, with its present node ports.
	// While one of its settings is invalid, it gets no others.
	Rules, LastGood []model.Rule
	// Renewed is LastGood with the present certificate of the member's Secret.
	Renewed    []model.Rule
	Check      model.HealthCheck
	Problems   annotation.Problems
	UsesSecret bool
	// Needs are the fields of the whole load balancer that the member asks for too.
	// It is in sync only once they are applied.
	Needs []diff.Field
}

// BuildMemberPart works out a member's part.
// The input's Live has only the member's own rules, and is nil if it has none.
func BuildMemberPart(in Input, whole SharedLB) MemberPart {
	b := builder{Input: in, Result: Result{Spec: whole.Spec}, report: report{settings: in.Owner.Settings}}
	b.Spec.Rules = b.rules()
	b.explainUnused()
	b.holdBackTLS()
	part := MemberPart{Rules: b.Spec.Rules, Check: b.healthCheck(), UsesSecret: b.UsesSecret}
	b.found = slices.DeleteFunc(b.found, func(p annotation.Problem) bool { return annotation.ConcernsWhole(p.Key) })
	b.compareWith(whole)
	b.requireCheck(whole)
	b.requireProxyProtocol(whole)
	isExposed := b.requireAccess(whole)

	b.Problems = b.allProblems()
	part.Problems, part.Needs = b.Problems, b.needsOf(whole)
	if in.Live != nil && !isExposed {
		part.LastGood = RulesOn(b.followPorts(), PortsOf(in.Owner))
	}
	part.Renewed = b.renewed(part.LastGood)
	if b.Problems.Invalid() || b.inDoubt || b.AwaitsSecret {
		part.Rules = part.Renewed
	}
	return part
}

// needsOf returns the fields of the shared load balancer that the member asks for too.
func (b *builder) needsOf(whole SharedLB) []diff.Field {
	var needs []diff.Field
	statesAllowList := b.allowKey() == fieldSourceRanges || b.settings.States(b.allowKey())
	if statesAllowList || b.settings.States(annotation.DenyRules.Key) {
		needs = append(needs, diff.Firewall)
	}
	if b.settings.States(annotation.ProxyProtocol.Key) {
		needs = append(needs, diff.ProxyProtocol)
	}
	if whole.hasSource(b.Owner) {
		needs = append(needs, diff.HealthCheck)
	}
	return needs
}

// hasSource reports whether the load balancer uses a member's health check.
func (lb SharedLB) hasSource(member *claim.Owner) bool {
	return lb.Source != nil && lb.Source.UID == member.UID
}

// compareWith warns of a member's settings that concern the whole load balancer. They never change it.
func (b *builder) compareWith(whole SharedLB) {
	// The ID is not a setting, and requireAccess checks the lists.
	checkedElsewhere := []annotation.Key{
		annotation.KeyID, annotation.KeyAllowRules, annotation.KeySourceRanges, annotation.DenyRules.Key,
	}
	for _, key := range b.settings.StatedOfWhole() {
		if !slices.Contains(checkedElsewhere, key) {
			b.compareKey(key, whole)
		}
	}
	ip := b.Owner.Spec.LoadBalancerIP
	if ip != "" && (b.Live == nil || b.Live.IP != ip) {
		b.field(annotation.Ineffective, fieldIP, ip,
			"has no effect on a member, which gets the address of SharedLoadBalancer "+whole.Name+"; remove it")
	}
}

func (b *builder) compareKey(key annotation.Key, whole SharedLB) {
	s := b.settings
	agrees := !s.Unreadable(key) && b.agreesOn(key, whole)
	// With another network or PROXY setting than it expects, a member would be exposed, or fail every request.
	mustAgree := key == annotation.Network.Key || key == annotation.ProxyProtocol.Key
	bothAskForProxy := key == annotation.ProxyProtocol.Key && agrees && annotation.ProxyProtocol.Get(s)
	switch {
	case bothAskForProxy && b.isNetwork():
		b.add(annotation.Unmet, key,
			"cannot be applied, because SharedLoadBalancer %s is a network load balancer, which sends no PROXY header; "+
				"remove it, or join one whose type is REGIONAL", whole.Name)
	case agrees:
		// Repeating the load balancer's setting does no harm.
	case mustAgree && s.Unreadable(key):
		// The value is reported as invalid already.
	case mustAgree:
		b.invalid(key, "%s", b.describeMismatch(key, whole.Name))
	default:
		b.replaced = append(b.replaced, s.Problems.About(key)...)
		b.add(annotation.Ineffective, key, "concerns the whole load balancer, so a member cannot set it; "+
			"remove it, or have it set on SharedLoadBalancer %s", whole.Name)
	}
}

// ownLBInstead is the way out for a member that keeps clients out. Removing that setting would let them in.
const ownLBInstead = "Or give this Service a load balancer of its own: remove " + string(annotation.KeyShared)

// describeMismatch is for a member that expects another network or PROXY setting than the shared load balancer has.
func (b *builder) describeMismatch(key annotation.Key, shared string) string {
	isNetwork := key == annotation.Network.Key
	switch {
	case isNetwork && annotation.Network.Get(b.settings) == model.Internal:
		return fmt.Sprintf("cannot be met: SharedLoadBalancer %s is public, so no port is forwarded. "+
			"Join one that is INTERNAL. %s", shared, ownLBInstead)
	case isNetwork:
		return fmt.Sprintf("cannot be met: SharedLoadBalancer %s is INTERNAL. "+
			"Join a public one. Or remove the annotation, to be reached only from the VPC", shared)
	case annotation.ProxyProtocol.Get(b.settings):
		return fmt.Sprintf("cannot be met: SharedLoadBalancer %s does not send a PROXY header. Join one that does. "+
			"Or add %s: true to its spec.settings, if all its members read that header", shared, key.Short())
	}
	return fmt.Sprintf("cannot be met: SharedLoadBalancer %s sends a PROXY header on every port. "+
		"Join one that does not. Or have the Pods read that header, and set this annotation to true", shared)
}

// agreesOn reports whether the member's value for a key is the one that the shared load balancer has.
// Some values can be in force without being in spec.settings, so those are compared with the load balancer itself.
func (b *builder) agreesOn(key annotation.Key, whole SharedLB) bool {
	s, spec := b.settings, whole.Spec
	switch key {
	case annotation.KeyName:
		return s.Identity.Name == spec.Name
	case annotation.KeyType:
		return annotation.Type.Get(s) == spec.Type
	case annotation.KeySizeUnit:
		return annotation.SizeUnit.Get(s) == cmp.Or(spec.Size, 1)
	case annotation.Network.Key:
		return annotation.Network.Get(s) == cmp.Or(spec.Network, model.External)
	case annotation.ProxyProtocol.Key:
		// A network load balancer is not given the PROXY protocol that its settings ask for.
		asksForProxy := spec.ProxyProtocol || b.isNetwork() && annotation.ProxyProtocol.Get(whole.Settings)
		return annotation.ProxyProtocol.Get(s) == asksForProxy
	}
	return s.Agrees(whole.Settings, key)
}

// requireProxyProtocol refuses a new member that does not say that it expects the PROXY header which the load balancer
// sends: a server that does not expect it fails every request, and passes every health check.
func (b *builder) requireProxyProtocol(whole SharedLB) {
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
func (b *builder) requireCheck(whole SharedLB) {
	if !whole.hasSource(b.Owner) {
		b.ineffective(annotation.OverrideHealthCheck.Key,
			"has no effect, because SharedLoadBalancer %s has another health check; "+
				"remove it, or have this Service made its spec.healthSource", whole.Name)
	}
	if !b.Owner.IsLocal() || whole.findsPodsOf(b.Owner) {
		return
	}
	b.field(annotation.Invalid, fieldPolicy, "Local", fmt.Sprintf(
		"needs a health check that finds this Service's Pods, and SharedLoadBalancer %s has none; use Cluster, "+
			"or have its spec.healthSource name this Service, or a Local one of this namespace with the same selector",
		whole.Name))
}

// findsPodsOf reports whether the health check passes only on the Nodes that have a member's Pods.
func (lb SharedLB) findsPodsOf(member *claim.Owner) bool {
	source := lb.Source
	if source == nil || !source.IsLocal() || source.Namespace != member.Namespace {
		return false
	}
	hasSamePods := len(member.Spec.Selector) > 0 && maps.Equal(source.Spec.Selector, member.Spec.Selector)
	return lb.hasSource(member) || hasSamePods
}

// requireAccess refuses a member that keeps out clients whom the shared load balancer lets in.
// exposed is set if the member must therefore lose even the ports that it has.
func (b *builder) requireAccess(whole SharedLB) (exposed bool) {
	s, inForce := b.settings, whole.Spec.Firewall
	stated, doubts := b.sources(b.Owner, inForce)
	b.doubt(slices.Concat(doubts, s.Guesses(annotation.Network.Key))...)

	refuse := func(key annotation.Key, list []string) {
		exposed = true
		b.field(annotation.Invalid, key, strings.Join(list, ","), fmt.Sprintf(
			"keeps out clients that SharedLoadBalancer %s lets in, so no port is forwarded. "+
				"Join one that is as strict. %s", whole.Name, ownLBInstead))
	}
	if !s.Inherited(b.allowKey()) && !respects(inForce.Allow, stated.Allow) {
		refuse(b.allowKey(), stated.Allow)
	}
	if !s.Inherited(annotation.DenyRules.Key) && !within(stated.Deny, inForce.Deny) {
		refuse(annotation.DenyRules.Key, stated.Deny)
	}
	isInternalOnPublicLB := s.Asks(annotation.Network.Key) && whole.Spec.Network != model.Internal
	return exposed || isInternalOnPublicLB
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
