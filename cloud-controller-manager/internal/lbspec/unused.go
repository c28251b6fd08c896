package lbspec

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
)

// UsesWorkerFirewall reports whether a load balancer's traffic reaches the Nodes from outside the VPC.
func UsesWorkerFirewall(spec cloud.Spec) bool {
	return spec.Type == cloud.RegionalNetwork && spec.Network != cloud.Internal
}

// unused is for a key that does nothing here whatever its value, even one that cannot be read.
// Keys that restrict access or identify the load balancer never go through it.
func (b *builder) unused(key annotation.Key, format string, args ...any) {
	b.ineffective(key, format, args...)
	b.excuse(key, format, args...)
}

// excuse makes the key's value harmless if it cannot be read.
func (b *builder) excuse(key annotation.Key, format string, args ...any) {
	// Cookies are sent to either type, and the API wants them whole.
	sent := b.Spec.StickySessions.Cookies && (key == annotation.CookieName.Key || key == annotation.CookieTTL.Key)
	if b.Settings.Unreadable(key) && !sent && !slices.Contains(b.typeKeys, key) {
		b.excused[key] = fmt.Sprintf(format, args...)
	}
}

// settingsProblems is the problems of the Settings, with the excused ones turned into warnings.
func (b *builder) settingsProblems() annotation.Problems {
	problems := slices.Clone(b.Settings.Problems)
	for i, p := range problems {
		if why, ok := b.excused[p.Key]; ok {
			problems[i].Severity, problems[i].Detail = annotation.Ineffective, why+". Besides, it "+p.Detail
		}
	}
	return problems
}

// explainUnused warns of the settings that do nothing on the finished Spec.
func (b *builder) explainUnused() {
	b.unused(annotation.Algorithm.Key, "has no effect, because DigitalOcean always uses round robin; remove the annotation")
	if !b.Settings.Given(annotation.KeyName) && b.Cluster.NameTemplate == (NameTemplate{}) {
		b.ineffective(annotation.KeyAdoptByName, "has no name to look for; set %s", annotation.KeyName)
	}
	if !annotation.OverrideHealthCheck.Get(b.Settings) {
		for _, key := range []annotation.Key{annotation.HealthCheckPort.Key, annotation.HealthCheckProtocol.Key, annotation.HealthCheckPath.Key} {
			b.unused(key, "has no effect while kube-proxy answers the health check; add %s, or remove this annotation", annotation.OverrideHealthCheck.Key)
		}
	}
	if !UsesWorkerFirewall(b.Spec) {
		b.ineffective(annotation.KeyFirewallManaged, "has no effect, because the worker firewall opens nothing for a REGIONAL or INTERNAL load balancer; remove the annotation")
	}
	if b.isNetwork() {
		b.unusedOnNetwork()
	} else {
		b.unusedOnRegional()
	}
}

func (b *builder) unusedOnNetwork() {
	fix := "set " + string(annotation.KeyType) + " to REGIONAL"
	if b.Live != nil {
		fix = "create a new Service with " + string(annotation.KeyType) + " set to REGIONAL"
	}
	for _, key := range b.Settings.RegionalOnly() {
		b.unused(key, "has no effect on a network load balancer, which only passes TCP and UDP through; remove it, or %s", fix)
	}
	b.ineffective(annotation.KeyHostname, "cannot hide the IP of a network load balancer, because kube-proxy needs it, so both are published; remove it, or %s", fix)
	if annotation.IPMode.Get(b.Settings) != corev1.LoadBalancerIPModeVIP {
		b.unused(annotation.IPMode.Key, "is not used on a network load balancer, whose traffic kube-proxy accepts only as VIP; remove it, or %s", fix)
	}
}

func (b *builder) unusedOnRegional() {
	s, rules := b.Settings, b.Spec.Rules
	if s.Identity.Hostname != "" {
		b.unused(annotation.IPMode.Key, "has no effect while %s hides the IP; remove one of the two", annotation.KeyHostname)
	}
	if s.Given(annotation.KeyCertificateID) {
		b.unused(annotation.KeyCertificateName, "is overruled by %s; remove one of the two", annotation.KeyCertificateID)
	}
	if _, ok := b.tcpPort(0); !ok {
		const onlyUDP = "has no effect, because a UDP port is always forwarded as udp; remove the annotation"
		b.unused(annotation.Protocol.Key, onlyUDP)
		for _, key := range []annotation.Key{annotation.HTTPPorts.Key, annotation.TLSPorts.Key, annotation.HTTP2Ports.Key, annotation.HTTP3Port.Key} {
			b.excuse(key, onlyUDP)
		}
	}

	if !slices.ContainsFunc(rules, speaksTLS) {
		const noTLS = "has no effect, because no port speaks TLS; add TCP port 443, or name one of the Service's ports in %s"
		b.unused(certificateKey(s), noTLS, annotation.TLSPorts.Key)
		// Otherwise port 443 would speak TLS if passthrough were on.
		if _, has443 := b.tcpPort(httpsPort); !has443 || s.Given(annotation.TLSPorts.Key) {
			b.unused(annotation.KeyTLSPassthrough, noTLS, annotation.TLSPorts.Key)
		}
	}
	if !slices.ContainsFunc(rules, endsTLS) {
		for _, key := range []annotation.Key{annotation.CipherPolicy.Key, annotation.NoLetsEncryptDNS.Key} {
			b.unused(key, "has no effect, because no port is served with a certificate; remove it, or set %s", annotation.KeyCertificateName)
		}
	}
	if !slices.ContainsFunc(rules, speaksTLS) || !slices.ContainsFunc(rules, entersAs(cloud.HTTP, httpPort)) {
		b.ineffective(annotation.RedirectToHTTPS.Key, "needs port 80 to speak HTTP and port 443 HTTPS; give the Service both, with 80 in %s and a certificate or passthrough", annotation.HTTPPorts.Key)
	}

	if !b.Spec.StickySessions.Cookies && !s.Unreadable(annotation.StickySessions.Key) {
		for _, key := range []annotation.Key{annotation.CookieName.Key, annotation.CookieTTL.Key} {
			b.unused(key, "has no effect without sticky sessions; remove it, or set %s to cookies", annotation.StickySessions.Key)
		}
	}
	if !slices.ContainsFunc(rules, readsHTTP) {
		const noHTTP = "has no effect, because the load balancer reads HTTP on no port; set %s to http, or end TLS with a certificate"
		b.unused(annotation.StickySessions.Key, noHTTP, annotation.Protocol.Key)
		b.excuse(annotation.TargetProtocol.Key, noHTTP, annotation.Protocol.Key)
	}
}
