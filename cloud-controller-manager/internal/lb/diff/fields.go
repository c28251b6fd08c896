package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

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
	// settled, if set, can declare that there is no change without comparing texts.
	settled func(desired, live *model.Spec) bool
}

var fields = []field{
	optional(Name, func(s *model.Spec) *string { return &s.Name }),
	optional(Size, func(s *model.Spec) *int { return &s.Size }),
	optional(Project, func(s *model.Spec) *string { return &s.Project }),
	optional(Ciphers, func(s *model.Spec) *model.CipherPolicy { return &s.Ciphers }),
	part(Rules, func(s *model.Spec) *[]model.Rule { return &s.Rules }, rulesText).
		flagged(model.RulesField),
	part(HealthCheck, func(s *model.Spec) *model.HealthCheck { return &s.HealthCheck }, healthCheckText).
		flagged(model.HealthCheckField).unless(sameButUnechoed),
	part(StickySessions, func(s *model.Spec) *model.StickySessions { return &s.StickySessions }, stickyText).
		flagged(model.StickySessionsField),
	part(Firewall, func(s *model.Spec) *model.Firewall { return &s.Firewall }, firewallText).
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
	part(Backends, func(s *model.Spec) *model.Backends { return &s.Backends }, backendsText).
		flagged(model.DropletsField | model.TagField).unless(identicalBackends),
}

// part declares a field by where it is in a Spec, and by how it is written as text.
func part[T any](name Field, at func(*model.Spec) *T, text func(T) string) field {
	return field{
		name: name,
		text: func(s *model.Spec) string { return text(*at(s)) },
		take: func(into, from *model.Spec) { *at(into) = *at(from) },
	}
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
	return f.unless(func(desired, _ *model.Spec) bool { return *at(desired) == zero })
}

func (f field) unless(settled func(desired, live *model.Spec) bool) field {
	f.settled = settled
	return f
}

func (f field) flagged(flags model.Fields) field {
	f.flags = flags
	return f
}

// sameButUnechoed reports whether two health checks differ at most in a PROXY setting that one of them leaves out.
func sameButUnechoed(desired, live *model.Spec) bool {
	d, l := desired.HealthCheck, live.HealthCheck
	if d.ProxyProtocol != nil && l.ProxyProtocol != nil {
		return false
	}
	d.ProxyProtocol, l.ProxyProtocol = nil, nil
	return healthCheckText(d) == healthCheckText(l)
}

// identicalBackends saves formatting every Droplet's ID when nothing has changed.
func identicalBackends(desired, live *model.Spec) bool {
	return desired.Backends.Tag == live.Backends.Tag && slices.Equal(desired.Backends.Droplets, live.Backends.Droplets)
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
	return string(appendBackends(make([]byte, 0, ValueBuffer), b))
}

// appendBackends avoids allocations: it runs several times in each decision, on hundreds of IDs.
func appendBackends(text []byte, b model.Backends) []byte {
	if b.Tag != "" {
		return append(text, "tag "+b.Tag...)
	}
	if len(b.Droplets) == 0 {
		return append(text, setText(nil)...)
	}
	ids := model.Sorted(b.Droplets)
	text = strconv.AppendInt(text, int64(ids[0]), 10)
	for i := 1; i < len(ids); i++ {
		if ids[i] != ids[i-1] {
			text = strconv.AppendInt(append(text, ", "...), int64(ids[i]), 10)
		}
	}
	return text
}

// setText sorts its argument in place.
func setText(texts []string) string {
	if len(texts) == 0 {
		return "none"
	}
	slices.Sort(texts)
	return strings.Join(slices.Compact(texts), ", ")
}
