package engine

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Kubernetes before 1.30 accepts a status with ipMode, and stores it without. That matters only for Proxy, as no mode means VIP.

const ipModeDropped = "The API server drops ipMode: Proxy from this Service's status"

func hasProxyMode(status corev1.LoadBalancerStatus) bool {
	return slices.ContainsFunc(status.Ingress, func(in corev1.LoadBalancerIngress) bool {
		return ptr.Deref(in.IPMode, "") == corev1.LoadBalancerIPModeProxy
	})
}

// keptProxyMode returns whether the API server stored the Proxy mode of a patch. A patch without one leaves the last answer.
func keptProxyMode(last *bool, patch PatchService, outcome Outcome) *bool {
	if patch.Status == nil || outcome.Service == nil || !hasProxyMode(patch.Status.LoadBalancer) {
		return last
	}
	return new(hasProxyMode(outcome.Service.Status.LoadBalancer))
}

// describeIPMode warns a Service whose Proxy mode is dropped. After a restart its condition stands in for the memory, so that it does not flap.
func (r *reconcile) describeIPMode() {
	if r.report.Ingress == nil || !hasProxyMode(*r.report.Ingress) || hasProxyMode(r.svc.Status.LoadBalancer) {
		return
	}
	synced := meta.FindStatusCondition(r.svc.Status.Conditions, report.ConditionSynced)
	if ptr.Deref(r.Memory.proxyModeKept, synced == nil || !strings.Contains(synced.Message, ipModeDropped)) {
		return
	}
	note := report.Notef(
		report.KubernetesRefused,
		"%s, so Pods that call its IP bypass the load balancer, with its TLS and PROXY protocol. "+
			"Upgrade Kubernetes to 1.30 or later, with the feature gate LoadBalancerIPMode on; or set %s, which hides the IP of a REGIONAL load balancer.",
		ipModeDropped,
		annotation.KeyHostname,
	)
	note.Minor = !r.Settings.Asks(annotation.IPMode.Key)
	r.report.Add(note)
}
