package desired

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const (
	httpPort  = 80
	httpsPort = 443
)

// entry is what clients speak on a port, and the key that decided it.
type entry struct {
	protocol model.Protocol
	by       annotation.Key
}

func (b *builder) rules() []model.Rule {
	ports := b.ports()
	rules := make([]model.Rule, 0, len(ports)+1)
	if b.isNetwork() {
		for _, p := range ports {
			rules = append(rules, plainRule(transport(p), p.Port, p.Port))
		}
		b.limitRules(rules)
		return rules
	}

	listed := b.listedPorts()
	for _, p := range ports {
		e := entry{protocol: model.UDP}
		if transport(p) == model.TCP {
			e = b.entryOf(int(p.Port), listed)
		}
		rules = append(rules, b.regionalRule(p, e))
	}
	p, wantsHTTP3 := b.http3Port()
	if wantsHTTP3 && !slices.ContainsFunc(rules, entersAs(model.HTTP3, int(p.Port))) {
		rules = append(rules, b.regionalRule(p, entry{model.HTTP3, annotation.HTTP3Port.Key}))
	}
	b.certify(rules)
	b.retarget(rules)
	b.limitRules(rules)
	return rules
}

// ports returns the Service's ports that a load balancer can forward.
func (b *builder) ports() []corev1.ServicePort {
	if len(b.Owner.Spec.Ports) == 0 {
		b.field(annotation.Invalid, fieldPorts, "", "leaves nothing to forward; add a port")
	}
	return slices.DeleteFunc(slices.Clone(b.Owner.Spec.Ports), func(p corev1.ServicePort) bool {
		if transport(p) != "" {
			return false
		}
		b.field(annotation.Invalid, fieldPorts, fmt.Sprintf("%d/%s", p.Port, p.Protocol),
			"cannot be forwarded by a load balancer; use TCP or UDP")
		return true
	})
}

// transport is "" for a port that is neither TCP nor UDP.
func transport(p corev1.ServicePort) model.Protocol {
	switch p.Protocol {
	case corev1.ProtocolTCP, "":
		return model.TCP
	case corev1.ProtocolUDP:
		return model.UDP
	default:
		return ""
	}
}

// tcpPort finds a TCP port of the Service by its number, or the first for number 0.
func (b *builder) tcpPort(number int) (corev1.ServicePort, bool) {
	for _, p := range b.Owner.Spec.Ports {
		if transport(p) == model.TCP && (number == 0 || int(p.Port) == number) {
			return p, true
		}
	}
	return corev1.ServicePort{}, false
}

// hasTCPPort reports whether the Service has a TCP port of that number, or any TCP port for number 0.
func (b *builder) hasTCPPort(number int) bool {
	_, exists := b.tcpPort(number)
	return exists
}

// nodePort returns a port's nodePort, which may be 0 in a manifest that the API server has not seen yet.
// It refuses a Service that will never get one.
func (b *builder) nodePort(p corev1.ServicePort) int32 {
	isAllocated := ptr.Deref(b.Owner.Spec.AllocateLoadBalancerNodePorts, true)
	if p.NodePort == 0 && !isAllocated {
		b.field(annotation.Invalid, fieldNodePorts, "false",
			"leaves ports without the nodePort that a REGIONAL load balancer, or an overridden health check, connects to; "+
				"set it to true, or give each port a nodePort")
	}
	return p.NodePort
}

// listedPorts merges the three port lists. A Service's own list wins over a default one.
func (b *builder) listedPorts() map[int]entry {
	s, listed := b.settings, map[int]entry{}
	for _, list := range []struct {
		annotation.Annotation[[]int]
		protocol model.Protocol
	}{{annotation.HTTPPorts, model.HTTP}, {annotation.TLSPorts, model.HTTPS}, {annotation.HTTP2Ports, model.HTTP2}} {
		var missing, repeated []int
		var rival annotation.Key
		for _, number := range list.Get(s) {
			if !b.hasTCPPort(number) {
				missing = append(missing, number)
			}
			other, isListed := listed[number]
			overridesDefault := s.Inherited(other.by) && !s.Inherited(list.Key)
			switch {
			case !isListed || overridesDefault:
				listed[number] = entry{list.protocol, list.Key}
			case s.Inherited(other.by) == s.Inherited(list.Key):
				repeated, rival = append(repeated, number), cmp.Or(rival, other.by)
			}
		}
		if len(repeated) > 0 {
			b.invalid(list.Key, "shares %s with %s; keep each port in one list", portsText(repeated), rival)
		}
		b.warnMissing(list.Key, missing...)
	}
	return listed
}

func (b *builder) warnMissing(key annotation.Key, numbers ...int) {
	if len(numbers) > 0 {
		b.ineffective(key,
			"has no effect on %s, which the Service does not have as TCP; "+
				"use the numbers in spec.ports[].port, or add to them", portsText(numbers))
	}
}

func portsText(numbers []int) string {
	if len(numbers) == 1 {
		return fmt.Sprintf("port %d", numbers[0])
	}
	return fmt.Sprintf("port %d and %d more", numbers[0], len(numbers)-1)
}

// entryOf decides what clients speak on a TCP port. With a certificate or passthrough, port 443 is HTTPS by default.
func (b *builder) entryOf(number int, listed map[int]entry) entry {
	s := b.settings
	e, ok := listed[number]
	if !ok {
		e = entry{annotation.Protocol.Get(s), annotation.Protocol.Key}
	}
	tls := tlsKey(s)
	isHTTPSByDefault := number == httpsPort && tls != "" && !s.Given(annotation.TLSPorts.Key)
	if !isHTTPSByDefault || e.by == annotation.HTTP2Ports.Key {
		return e
	}
	switch {
	case e.by == annotation.HTTPPorts.Key:
		b.ineffective(e.by,
			"has no effect on port 443, which %s makes HTTPS; name the HTTPS ports in %s", tls, annotation.TLSPorts.Key)
	case e.protocol == model.HTTP2:
		b.ineffective(e.by,
			"has no effect on port 443, which is HTTPS unless it is listed; add 443 to %s", annotation.HTTP2Ports.Key)
	case e.protocol == model.HTTP3:
		b.ineffective(e.by,
			"has no effect on port 443, which is HTTPS unless it is listed; set %s to 443", annotation.HTTP3Port.Key)
	}
	return entry{model.HTTPS, tls}
}

func (b *builder) http3Port() (corev1.ServicePort, bool) {
	s, key := b.settings, annotation.HTTP3Port.Key
	number, asked := annotation.HTTP3Port.Lookup(s)
	defaultDoesNotSuit := s.Inherited(key) && certificateKey(s) == ""
	if !asked || defaultDoesNotSuit {
		return corev1.ServicePort{}, false
	}
	p, ok := b.tcpPort(number)
	if !ok {
		b.warnMissing(key, number)
	}
	return p, ok
}

func plainRule(protocol model.Protocol, port, target int32) model.Rule {
	return model.Rule{EntryProtocol: protocol, EntryPort: int(port), TargetProtocol: protocol, TargetPort: int(target)}
}

func (b *builder) regionalRule(p corev1.ServicePort, e entry) model.Rule {
	rule := plainRule(e.protocol, p.Port, b.nodePort(p))
	if !rule.SpeaksTLS() {
		return rule
	}
	b.checkTLS(e)
	rule.Passthrough = annotation.TLSPassthrough.Get(b.settings)
	if !rule.Passthrough {
		rule.TargetProtocol = model.HTTP
	}
	return rule
}

// retarget applies target-protocol.
func (b *builder) retarget(rules []model.Rule) {
	const needsHTTP = "where the load balancer does not read HTTP; " +
		"serve it as HTTP, or as HTTPS or HTTP/2 with a certificate"
	key, targets := annotation.TargetProtocol.Key, annotation.TargetProtocol.Get(b.settings)
	used := map[int]bool{}
	for i, r := range rules {
		target := cmp.Or(targets[r.EntryPort], targets[annotation.EveryPort])
		if target != "" && readsHTTP(r) {
			rules[i].TargetProtocol = target
			used[r.EntryPort], used[annotation.EveryPort] = true, true
		}
	}
	var missing, notHTTP []int
	for _, number := range slices.Sorted(maps.Keys(targets)) {
		switch {
		case used[number]:
		case number == annotation.EveryPort:
			b.ineffective(key, "has no effect on a port %s", needsHTTP)
		case b.hasTCPPort(number):
			notHTTP = append(notHTTP, number)
		default:
			missing = append(missing, number)
		}
	}
	if len(notHTTP) > 0 {
		b.ineffective(key, "has no effect on %s, %s", portsText(notHTTP), needsHTTP)
	}
	b.warnMissing(key, missing...)
}

func entersAs(protocol model.Protocol, port int) func(model.Rule) bool {
	return func(r model.Rule) bool { return r.EntryProtocol == protocol && r.EntryPort == port }
}

func readsHTTP(r model.Rule) bool { return r.EntryProtocol == model.HTTP || r.EndsTLS() }
