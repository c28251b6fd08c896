package desired

import (
	"cmp"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const (
	kubeProxyPort = 10256
	kubeProxyPath = "/healthz"
)

func (b *builder) healthCheck() model.HealthCheck {
	s := b.settings
	check := kubeProxyCheck(b.Owner)
	if annotation.OverrideHealthCheck.Get(s) {
		check = b.applicationCheck(check)
	} else {
		needOverride := []annotation.Key{
			annotation.HealthCheckPort.Key, annotation.HealthCheckProtocol.Key, annotation.HealthCheckPath.Key,
		}
		for _, key := range needOverride {
			if s.Given(key) {
				b.unused(key, "has no effect while kube-proxy answers the health check; %s", b.howToOverride())
			}
		}
	}
	check.IntervalSeconds = annotation.HealthCheckInterval.Get(s)
	check.TimeoutSeconds = annotation.HealthCheckTimeout.Get(s)
	check.HealthyThreshold = annotation.HealthyThreshold.Get(s)
	check.UnhealthyThreshold = annotation.UnhealthyThreshold.Get(s)
	return check
}

// OverrideCost is what a Local Service loses with an overridden health check.
// Its nodePort goes on answering for a Pod that is terminating.
const OverrideCost = "kube-proxy's check takes a Node out as soon as its last Pod starts to terminate, " +
	"and an overridden one only once that Pod has stopped, so rollouts drop connections"

func (b *builder) howToOverride() string {
	how := "add " + string(annotation.OverrideHealthCheck.Key)
	if b.settings.Identity.Shared != "" {
		how += " and have this Service made the spec.healthSource of its SharedLoadBalancer"
	}
	if b.Owner.IsLocal() {
		return "remove this annotation, or " + how + ", at a cost with externalTrafficPolicy Local: " + OverrideCost
	}
	return how + ", or remove this annotation"
}

// withProbe returns a health check that asks what another asks, and keeps its own timing.
func withProbe(check, other model.HealthCheck) model.HealthCheck {
	check.Protocol, check.Port, check.Path = other.Protocol, other.Port, other.Path
	check.ProxyProtocol = other.ProxyProtocol
	return check
}

// kubeProxyCheck is the check that kube-proxy answers. PROXY protocol is off, because kube-proxy does not speak it.
func kubeProxyCheck(owner *claim.Owner) model.HealthCheck {
	return model.HealthCheck{
		Protocol:      model.HTTP,
		Port:          cmp.Or(int(owner.Spec.HealthCheckNodePort), kubeProxyPort),
		Path:          kubeProxyPath,
		ProxyProtocol: new(false),
	}
}

// applicationCheck is the check that override-health-check asks for, or fallback if the Service has no port to check.
func (b *builder) applicationCheck(fallback model.HealthCheck) model.HealthCheck {
	s, override := b.settings, annotation.OverrideHealthCheck.Key
	on, err := annotation.ParseBool(s.Text(override))
	if err == nil && !on {
		b.ineffective(override, "turns the override on, as any value does; to turn it off, remove the annotation")
	}

	number, named := annotation.HealthCheckPort.Lookup(s)
	port, ok := b.tcpPort(number)
	if !ok && s.Inherited(annotation.HealthCheckPort.Key) {
		named = false
		port, ok = b.tcpPort(0)
	}
	if !ok {
		if named {
			b.invalid(annotation.HealthCheckPort.Key,
				"is not a TCP port of the Service; use one of spec.ports[].port, not a targetPort or nodePort")
		}
		if !b.hasTCPPort(0) && !s.Inherited(override) {
			b.invalid(override, "needs a TCP port to check, and the Service has none; add one, or remove the annotation")
		}
		return fallback
	}

	check := model.HealthCheck{Protocol: annotation.HealthCheckProtocol.Get(s), Port: int(b.nodePort(port))}
	path, hasPath := annotation.HealthCheckPath.Lookup(s)
	if check.Protocol == model.TCP || check.Protocol == "" && !hasPath {
		b.ineffective(annotation.HealthCheckPath.Key,
			"has no effect on a TCP check; set %s to http or https", annotation.HealthCheckProtocol.Key)
		check.Protocol = model.TCP
		return check
	}
	check.Protocol, check.Path = cmp.Or(check.Protocol, model.HTTP), cmp.Or(path, "/")
	return check
}

// restoreUnechoed makes a live check safe to send back, although the reply may have left out proxy_protocol.
// If a request left it out of kube-proxy's check, a load balancer with PROXY protocol would fail every backend.
func restoreUnechoed(live model.HealthCheck, owner *claim.Owner) model.HealthCheck {
	usual := kubeProxyCheck(owner)
	if live.ProxyProtocol == nil && (live.Port == usual.Port || live.Port == kubeProxyPort) {
		live.ProxyProtocol = usual.ProxyProtocol
	}
	return live
}
