package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Field names a mutable part of a load balancer, as events show it.
type Field string

// The mutable fields.
const (
	Name             Field = "name"
	Size             Field = "size"
	Project          Field = "project"
	Ciphers          Field = "TLS cipher policy"
	Rules            Field = "forwarding rules"
	HealthCheck      Field = "health check"
	StickySessions   Field = "sticky sessions"
	Firewall         Field = "firewall"
	RedirectToHTTPS  Field = "redirect to HTTPS"
	ProxyProtocol    Field = "PROXY protocol"
	BackendKeepalive Field = "backend keepalive"
	NoLetsEncryptDNS Field = "Let's Encrypt DNS records"
	IdleTimeout      Field = "idle timeout"
	Backends         Field = "backends"
)

type field struct {
	name Field
	text func(*model.Spec) string
	take func(into, from *model.Spec)
	// flags are the field's bits in Spec.Unknown. A field whose zero value means "unknown" has none.
	flags model.Fields
	// isIdentical compares two values as they are. That is cheaper than comparing their texts, and usually enough.
	isIdentical func(a, b *model.Spec) bool
	// isSettled reports whether live needs no change.
	isSettled func(desired, live *model.Spec) bool
}

var fields = []field{
	optional(Name, func(s *model.Spec) *string { return &s.Name }),
	optional(Size, func(s *model.Spec) *int { return &s.Size }),
	optional(Project, func(s *model.Spec) *string { return &s.Project }),
	optional(Ciphers, func(s *model.Spec) *model.CipherPolicy { return &s.Ciphers }),
	composite(Rules, func(s *model.Spec) *[]model.Rule { return &s.Rules }, rulesText, slices.Equal).
		flagged(model.RulesField),
	composite(
		HealthCheck,
		func(s *model.Spec) *model.HealthCheck { return &s.HealthCheck },
		healthCheckText,
		equalChecks,
	).
		flagged(model.HealthCheckField).
		settledIf(sameHealthCheck),
	part(StickySessions, func(s *model.Spec) *model.StickySessions { return &s.StickySessions }, stickyText).
		flagged(model.StickySessionsField),
	composite(Firewall, func(s *model.Spec) *model.Firewall { return &s.Firewall }, firewallText, equalLists).
		flagged(model.FirewallField),
	part(RedirectToHTTPS, func(s *model.Spec) *bool { return &s.RedirectToHTTPS }, onOff).
		flagged(model.RedirectField),
	part(ProxyProtocol, func(s *model.Spec) *bool { return &s.ProxyProtocol }, onOff).
		flagged(model.ProxyProtocolField),
	part(BackendKeepalive, func(s *model.Spec) *bool { return &s.BackendKeepalive }, onOff).
		flagged(model.KeepaliveField),
	part(NoLetsEncryptDNS, func(s *model.Spec) *bool { return &s.NoLetsEncryptDNS }, offOn).
		flagged(model.LetsEncryptDNSField),
	part(IdleTimeout, func(s *model.Spec) *int { return &s.IdleTimeoutSeconds }, idleTimeoutText).
		flagged(model.IdleTimeoutField),
	composite(Backends, func(s *model.Spec) *model.Backends { return &s.Backends }, backendsText, equalBackends).
		flagged(model.DropletsField | model.TagField).settledIf(sameBackends),
}

// part declares a field by where it is in a Spec, and by how it is written as text.
func part[T comparable](name Field, at func(*model.Spec) *T, text func(T) string) field {
	return composite(name, at, text, func(a, b T) bool { return a == b })
}

// composite is a part that holds a slice or a pointer, so that == cannot compare it.
func composite[T any](name Field, at func(*model.Spec) *T, text func(T) string, equal func(a, b T) bool) field {
	return field{
		name:        name,
		text:        func(s *model.Spec) string { return text(*at(s)) },
		take:        func(into, from *model.Spec) { *at(into) = *at(from) },
		isIdentical: func(a, b *model.Spec) bool { return equal(*at(a), *at(b)) },
		isSettled:   func(desired, live *model.Spec) bool { return text(*at(desired)) == text(*at(live)) },
	}
}

func equalChecks(a, b model.HealthCheck) bool {
	sameProxySetting := ptr.Equal(a.ProxyProtocol, b.ProxyProtocol)
	a.ProxyProtocol, b.ProxyProtocol = nil, nil
	return a == b && sameProxySetting
}

func equalLists(a, b model.Firewall) bool {
	return slices.Equal(a.Allow, b.Allow) && slices.Equal(a.Deny, b.Deny)
}

func equalBackends(a, b model.Backends) bool {
	return a.Tag == b.Tag && slices.Equal(a.Droplets, b.Droplets)
}

// optional is a field whose zero value asks for nothing.
func optional[T comparable](name Field, at func(*model.Spec) *T) field {
	var zero T
	f := part(name, at, func(v T) string {
		if v == zero {
			return ""
		}
		return fmt.Sprint(v)
	})
	f.take = func(into, from *model.Spec) { *at(into) = cmp.Or(*at(from), *at(into)) }
	return f.settledIf(func(desired, live *model.Spec) bool { return *at(desired) == zero || *at(desired) == *at(live) })
}

// settledIf replaces the comparison of the two texts.
func (f field) settledIf(isSettled func(desired, live *model.Spec) bool) field {
	f.isSettled = isSettled
	return f
}

func (f field) flagged(flags model.Fields) field {
	f.flags = flags
	return f
}

// sameHealthCheck ignores the PROXY setting if one of the two leaves it out.
func sameHealthCheck(desired, live *model.Spec) bool {
	d, l := desired.HealthCheck, live.HealthCheck
	if d.ProxyProtocol == nil || l.ProxyProtocol == nil {
		d.ProxyProtocol, l.ProxyProtocol = nil, nil
	}
	return d == l || healthCheckText(d) == healthCheckText(l)
}

// sameBackends agrees with backendsText, and saves formatting hundreds of IDs in each decision.
func sameBackends(desired, live *model.Spec) bool {
	d, l := desired.Backends, live.Backends
	if d.Tag != "" || l.Tag != "" {
		return d.Tag == l.Tag
	}
	return slices.Equal(model.Sorted(d.Droplets), model.Sorted(l.Droplets))
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// offOn is for a setting that turns something off.
func offOn(off bool) string { return onOff(!off) }

func idleTimeoutText(seconds int) string {
	return strconv.Itoa(cmp.Or(seconds, model.DefaultIdleTimeoutSeconds)) + "s"
}

func rulesText(rules []model.Rule) string {
	texts := make([]string, len(rules))
	for i, r := range rules {
		texts[i] = fmt.Sprintf("%s:%d to %s:%d", r.EntryProtocol, r.EntryPort, r.TargetProtocol, r.TargetPort)
		if r.Certificate != "" {
			texts[i] += " with certificate " + string(r.Certificate)
		}
		if r.Passthrough {
			texts[i] += " with passthrough"
		}
	}
	return setText(texts)
}

func healthCheckText(h model.HealthCheck) string {
	text := fmt.Sprintf("%s every %ds, timeout %ds, healthy after %d, unhealthy after %d",
		h.Probe(), h.IntervalSeconds, h.TimeoutSeconds, h.HealthyThreshold, h.UnhealthyThreshold)
	// Off has no text, so that the text is the same whether or not a reply leaves the setting out.
	if h.ProxyProtocol != nil && *h.ProxyProtocol {
		text += ", with PROXY protocol"
	}
	return text
}

func stickyText(s model.StickySessions) string {
	if !s.Cookies {
		return "none"
	}
	return fmt.Sprintf("cookie %s for %ds", s.CookieName, s.TTLSeconds)
}

func firewallText(f model.Firewall) string {
	allow := "everyone"
	if len(f.Allow) > 0 {
		allow = sourcesText(f.Allow)
	}
	return "allow " + allow + "; deny " + sourcesText(f.Deny)
}

func sourcesText(sources []string) string {
	texts := slices.Clone(sources)
	for i, source := range sources {
		prefix, ok := annotation.ParseSource(source)
		if ok {
			texts[i] = prefix.String()
		}
	}
	return setText(texts)
}

func backendsText(b model.Backends) string {
	if b.Tag != "" {
		return "tag " + b.Tag
	}
	if len(b.Droplets) == 0 {
		return setText(nil)
	}
	const usualLength = len("123456789, ")
	var text strings.Builder
	text.Grow(usualLength * len(b.Droplets))
	digits := make([]byte, 0, usualLength)
	for i, id := range model.Sorted(b.Droplets) {
		if i > 0 {
			text.WriteString(", ")
		}
		text.Write(strconv.AppendInt(digits, int64(id), 10))
	}
	return text.String()
}

// setText sorts its argument in place.
func setText(texts []string) string {
	if len(texts) == 0 {
		return "none"
	}
	slices.Sort(texts)
	return strings.Join(slices.Compact(texts), ", ")
}
