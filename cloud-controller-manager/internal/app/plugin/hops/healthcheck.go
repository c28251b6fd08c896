package hops

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/prose"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const overrideCost = "With externalTrafficPolicy Local that annotation has a cost: " + desired.OverrideCost + "."

func (f Facts) healthCheck() Hop {
	hop := f.sampledCheck()
	source := f.HealthSource
	if source == nil || f.follows(source) || !f.checkNeedsPodsOf(*source) {
		return hop
	}
	if source.PodsUnread != "" {
		return hop.unchecked(source.PodsUnread)
	}
	if !source.hasNoReadyPod() {
		return hop
	}
	// This explains whatever the samples say, and is known minutes before they say it.
	hop = Hop{Name: HealthCheck, Detail: "that of " + source.name() + ", which has no ready Pod"}
	return hop.broken(HealthSourceDown,
		"The shared load balancer uses the health check of %s, which has no ready Pod, so it forwards for no member. "+
			"Bring that Service's Pods back. Or name another member in spec.healthSource.", source.name())
}

// sampledCheck goes by DigitalOcean's last health checks.
func (f Facts) sampledCheck() Hop {
	hop := Hop{Name: HealthCheck, State: OK}
	why := f.unread(model.HealthCheckField)
	if why != "" {
		return hop.unchecked(why)
	}
	hop.Detail = f.LB.HealthCheck.Probe()
	backends := f.Backends()
	if len(backends) == 0 {
		return hop.unchecked(cmp.Or(f.SamplesUnread, "DigitalOcean has no recent samples, which is no fault."))
	}

	passing, failing := countHealth(backends, Healthy), namesOf(backends, Unhealthy)
	hop.Detail += fmt.Sprintf("; %d of %d Nodes pass", passing, max(len(f.LB.Backends.Droplets), passing+len(failing)))
	if len(failing) > 0 {
		hop.Detail += "; failing: " + prose.Some(failing)
	}
	if passing > 0 || len(failing) == 0 {
		return hop
	}
	if f.podsExplainFailures() {
		hop.Detail += "; it needs a ready Pod"
		return hop
	}
	hop = hop.broken(NoHealthyBackend,
		"No backend passes the health check, and DigitalOcean forwards only to those that do. "+
			"A new backend can take some minutes to show. The usual causes follow.")
	hop.Advice = append(hop.Advice, f.usualCauses()...)
	return hop
}

// checked returns the Service whose health check the load balancer uses.
// It is nil for a shared one that uses kube-proxy's.
func (f Facts) checked() *Target {
	if f.HealthSource == nil && len(f.Targets) == 1 {
		return &f.Targets[0]
	}
	return f.HealthSource
}

// follows reports whether a Service is one of the targets. The hop for Pods then speaks for it.
func (f Facts) follows(service *Target) bool {
	return slices.ContainsFunc(f.Targets, func(t Target) bool { return t.name() == service.name() })
}

// checkNeedsPodsOf reports whether a Service's health check fails without a Pod. kube-proxy's own does not.
func (f Facts) checkNeedsPodsOf(t Target) bool {
	if f.unread(model.HealthCheckField) == "" {
		return f.LB.HealthCheck.Port != kubeProxyPort()
	}
	asked := desired.HealthCheckPorts(claim.Filter{}.Service(t.Service))
	return asked[len(asked)-1] != kubeProxyPort()
}

// podsExplainFailures reports whether the check fails only because of what the hop for Pods shows.
func (f Facts) podsExplainFailures() bool {
	checked := f.checked()
	if checked == nil || !f.follows(checked) || !f.checkNeedsPodsOf(*checked) {
		return false
	}
	return checked.hasNoReadyPod() || f.podsAreOutOfReach(*checked)
}

func kubeProxyPort() int { return desired.CheckablePorts(&claim.Owner{})[0] }

// usualCauses lists what Nodes need for this type of load balancer and this health check.
func (f Facts) usualCauses() []string {
	check := f.LB.HealthCheck
	localPort := 0
	checked := f.checked()
	if checked != nil {
		localPort = int(checked.Service.Spec.HealthCheckNodePort)
	}

	causes := f.routeCauses()
	switch check.Port {
	case kubeProxyPort():
		const loopback = "kube-proxy may not answer on the Nodes' port %d. k3s and RKE2 bind it to loopback: " +
			"set the kube-proxy argument healthz-bind-address=0.0.0.0:%[1]d. " +
			"With Cilium in its place, set kubeProxyReplacementHealthzBindAddr."
		const override = "Failing that, %s checks the application instead. %s"
		causes = append(causes, fmt.Sprintf(loopback, check.Port))
		causes = append(causes, fmt.Sprintf(override, annotation.OverrideHealthCheck.Key, overrideCost))
	case localPort:
		causes = append(causes, "With externalTrafficPolicy Local, only a Node that has a ready Pod of the Service passes.")
		if f.LB.Type == model.RegionalNetwork {
			const nftables = "In nftables mode, which is Talos's default, kube-proxy answers on port %d only at the " +
				"Node's primary address. Set its nodePortAddresses to 0.0.0.0/0."
			causes = append(causes, fmt.Sprintf(nftables, check.Port))
		}
	default:
		const needsPod = "The check does not go to kube-proxy's own port, so it needs a ready Pod that answers %s."
		causes = append(causes, fmt.Sprintf(needsPod, check.Probe()))
		if localPort != 0 {
			causes = append(causes, fmt.Sprintf("Better remove %s. %s", annotation.OverrideHealthCheck.Key, overrideCost))
		}
		if f.LB.ProxyProtocol && ptr.Deref(check.ProxyProtocol, true) {
			causes = append(causes, "The check is sent with PROXY protocol, which that port must accept.")
		}
	}
	const firewall = "A firewall, DigitalOcean's or the Node's own, " +
		"may keep the load balancer from TCP port %d on the Nodes."
	return append(causes, fmt.Sprintf(firewall, check.Port))
}

func (f Facts) routeCauses() []string {
	if f.LB.Type != model.RegionalNetwork {
		return nil
	}
	need := "Each backend of a network load balancer needs a local route for " + f.LB.IP + ", which the node agent adds."
	agentless := f.agentless()
	if len(agentless) > 0 {
		return []string{fmt.Sprintf("%s The node agent is not running on %s. "+
			"Look at its DaemonSet, which the chart installs with nodeAgent.enabled.", need, prose.Some(agentless))}
	}
	return []string{need + " To check, run on a Node: ip route show table all type local"}
}
