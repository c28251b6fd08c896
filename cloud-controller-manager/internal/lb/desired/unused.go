package desired

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// UsesWorkerFirewall reports whether a load balancer's traffic reaches the Nodes from outside the VPC.
func UsesWorkerFirewall(spec model.Spec) bool {
	return spec.Type == model.RegionalNetwork && spec.Network == model.External
}

// unused warns of a key that has no effect here. Then it does not matter whether its value can be read.
func (b *builder) unused(key annotation.Key, format string, args ...any) {
	if b.settings.Unreadable(key) {
		b.replaced = append(b.replaced, b.settings.Problems.About(key)...)
		b.add(annotation.Ineffective, key, format, args...)
	}
	b.ineffective(key, format, args...)
}

// explainUnused warns of the settings that do nothing on the finished Spec.
func (b *builder) explainUnused() {
	b.ineffective(annotation.Algorithm.Key,
		"has no effect, because DigitalOcean always uses round robin; remove the annotation")
	hasName := b.settings.Given(annotation.KeyName) || b.Cluster.NameTemplate != (NameTemplate{}) || b.AllMembers != nil
	if !hasName {
		b.ineffective(annotation.KeyAdoptByName, "has no name to look for; set %s", annotation.KeyName)
	}
	if !UsesWorkerFirewall(b.Spec) {
		b.unused(annotation.KeyFirewallManaged,
			"has no effect, because the worker firewall opens nothing for a REGIONAL or INTERNAL load balancer; "+
				"remove the annotation")
	}
	b.explainHostname()
	if b.isNetwork() {
		b.unusedOnNetwork()
	} else {
		b.unusedOnRegional()
		b.explainAffinity()
	}
}

// withholdUnused takes the settings that have no effect back out of the Spec. The live load balancer
// keeps the value that it has, so that one which an earlier controller wrote causes no update.
func (b *builder) withholdUnused(live model.Spec) {
	spec := &b.Spec
	withhold := func(value *bool, liveValue bool, field model.Fields) {
		if *value {
			*value = liveValue
			spec.Unknown |= live.Unknown & field
		}
	}
	if b.isNetwork() {
		withhold(&spec.ProxyProtocol, live.ProxyProtocol, model.ProxyProtocolField)
		withhold(&spec.BackendKeepalive, live.BackendKeepalive, model.KeepaliveField)
		spec.IdleTimeoutSeconds = cmp.Or(live.IdleTimeoutSeconds, model.DefaultIdleTimeoutSeconds)
	}
	if !slices.ContainsFunc(spec.Rules, model.Rule.EndsTLS) {
		withhold(&spec.NoLetsEncryptDNS, live.NoLetsEncryptDNS, model.LetsEncryptDNSField)
		spec.Ciphers = live.Ciphers
	}
	if !slices.ContainsFunc(spec.Rules, model.Rule.SpeaksTLS) {
		withhold(&spec.RedirectToHTTPS, live.RedirectToHTTPS, model.RedirectField)
	}
	if spec.StickySessions.Cookies && !slices.ContainsFunc(spec.Rules, readsHTTP) {
		spec.StickySessions = live.StickySessions
		if live.Unknown.Has(model.StickySessionsField) { // the API would refuse incomplete settings
			spec.StickySessions = model.StickySessions{}
			spec.Unknown |= model.StickySessionsField
		}
	}
}

func (b *builder) unusedOnNetwork() {
	fix := "set " + string(annotation.KeyType) + " to REGIONAL"
	if b.Live != nil {
		fix = "create a new " + string(b.Owner.Kind) + " with " + string(annotation.KeyType) + " set to REGIONAL"
	}
	if b.settings.Identity.Shared != "" {
		fix = "join a SharedLoadBalancer whose type is REGIONAL"
	}
	for _, key := range b.settings.RegionalOnly() {
		lacks := b.lacksOnNetwork(key)
		if lacks != "" {
			b.replaced = append(b.replaced, b.settings.Problems.About(key)...)
			b.add(annotation.Unmet, key,
				"cannot be applied: a network load balancer only passes TCP and UDP through, and %s; remove it, or %s",
				lacks, fix)
		} else {
			b.unused(key,
				"has no effect on a network load balancer, which only passes TCP and UDP through; remove it, or %s", fix)
		}
	}
	b.ineffective(annotation.KeyHostname,
		"cannot hide the IP of a network load balancer, because kube-proxy needs it, so both are published; "+
			"remove it, or %s", fix)
	if annotation.IPMode.Get(b.settings) != corev1.LoadBalancerIPModeVIP {
		b.unused(annotation.IPMode.Key,
			"is not used on a network load balancer, whose traffic kube-proxy accepts only as VIP; remove it, or %s", fix)
	}
}

// lacksOnNetwork says what clients or backends would miss on a network load balancer, which ignores a key.
// It is empty if they would miss nothing, as with TLS passthrough, which such a load balancer does anyway.
func (b *builder) lacksOnNetwork(key annotation.Key) string {
	const noTLS = "ends no TLS"
	passthrough := annotation.TLSPassthrough.Get(b.settings)
	switch key {
	case annotation.ProxyProtocol.Key:
		return "sends no PROXY header"
	case annotation.KeyCertificateID,
		annotation.KeyCertificateName,
		annotation.KeyCertificateSecret,
		annotation.HTTP3Port.Key:
		return noTLS
	case annotation.TLSPorts.Key, annotation.HTTP2Ports.Key:
		if !passthrough {
			return noTLS
		}
	case annotation.Protocol.Key:
		rule := model.Rule{EntryProtocol: annotation.Protocol.Get(b.settings), Passthrough: passthrough}
		if rule.EntryProtocol == model.HTTP3 || rule.EndsTLS() {
			return noTLS
		}
	}
	return ""
}

func (b *builder) unusedOnRegional() {
	s, rules := b.settings, b.Spec.Rules
	if s.Identity.Hostname != "" {
		b.unused(annotation.IPMode.Key,
			"has no effect while %s hides the IP; remove one of the two", annotation.KeyHostname)
	}
	if s.Given(annotation.KeyCertificateID) {
		b.ineffective(annotation.KeyCertificateName,
			"is overruled by %s; remove one of the two", annotation.KeyCertificateID)
	}
	if !b.hasTCPPort(0) {
		b.unused(annotation.Protocol.Key,
			"has no effect, because a UDP port is always forwarded as udp; remove the annotation")
	}

	if !slices.ContainsFunc(rules, model.Rule.SpeaksTLS) {
		for _, key := range []annotation.Key{certificateKey(s), annotation.KeyTLSPassthrough} {
			b.ineffective(key,
				"has no effect, because no port speaks TLS; add TCP port 443, or name one of the Service's ports in %s",
				annotation.TLSPorts.Key)
		}
	}
	if !slices.ContainsFunc(rules, model.Rule.EndsTLS) {
		for _, key := range []annotation.Key{annotation.CipherPolicy.Key, annotation.NoLetsEncryptDNS.Key} {
			b.unused(key,
				"has no effect, because no port is served with a certificate; "+
					"remove it, or have the load balancer end TLS with %s", annotation.KeyCertificateName)
		}
	}
	b.explainRedirect()

	switch {
	case s.Unreadable(annotation.StickySessions.Key):
	case !b.Spec.StickySessions.Cookies:
		for _, key := range []annotation.Key{annotation.CookieName.Key, annotation.CookieTTL.Key} {
			b.unused(key,
				"has no effect without sticky sessions; remove it, or set %s to cookies", annotation.StickySessions.Key)
		}
	case !slices.ContainsFunc(rules, readsHTTP):
		b.ineffective(annotation.StickySessions.Key,
			"has no effect, because the load balancer reads HTTP on no port; set %s to http, or end TLS with a certificate",
			annotation.Protocol.Key)
	}
}

// explainRedirect warns of a redirect that lacks one of its two ports. DigitalOcean may
// redirect without a rule for port 80, so only the lack of TLS is sure to make it useless.
func (b *builder) explainRedirect() {
	switch {
	case !slices.ContainsFunc(b.Spec.Rules, model.Rule.SpeaksTLS):
		b.ineffective(annotation.RedirectToHTTPS.Key,
			"needs port 80 to speak HTTP and port 443 HTTPS; "+
				"give the Service both, with 80 in %s and a certificate or passthrough", annotation.HTTPPorts.Key)
	case !slices.ContainsFunc(b.Spec.Rules, entersAs(model.HTTP, httpPort)):
		b.ineffective(annotation.RedirectToHTTPS.Key,
			"is applied, but may not work unless port 80 speaks HTTP; give the Service port 80, and list it in %s",
			annotation.HTTPPorts.Key)
	}
}
