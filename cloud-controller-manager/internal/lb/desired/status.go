package desired

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Status is what the Service should publish: nothing until the load balancer has an IP.
// A hostname or an IP mode that cannot be read stays as it is published.
func Status(owner *claim.Owner, lb *model.LoadBalancer) corev1.LoadBalancerStatus {
	settings := owner.Settings
	if lb == nil || lb.IP == "" {
		return corev1.LoadBalancerStatus{}
	}
	var before corev1.LoadBalancerIngress
	if owner.HasAddress() {
		before = owner.Status.LoadBalancer.Ingress[0]
	}
	hostname := settings.Identity.Hostname
	if settings.Unreadable(annotation.KeyHostname) {
		hostname = before.Hostname
	}
	// A network load balancer's packets arrive addressed to its IP, and
	// kube-proxy accepts them only if the status shows that IP as a VIP.
	isNetworkLB := lb.Type == model.RegionalNetwork
	if hostname != "" && !isNetworkLB {
		return corev1.LoadBalancerStatus{Ingress: []corev1.LoadBalancerIngress{{Hostname: hostname}}}
	}

	mode := corev1.LoadBalancerIPModeVIP
	asked, isAsked := annotation.IPMode.Lookup(settings)
	switch {
	case isNetworkLB:
		// No other mode works.
	case isAsked:
		mode = asked
	case settings.Unreadable(annotation.IPMode.Key) && before.IPMode != nil:
		mode = *before.IPMode
	case lb.ProxyProtocol || slices.ContainsFunc(lb.Rules, model.Rule.EndsTLS):
		mode = corev1.LoadBalancerIPModeProxy
	}
	ingress := []corev1.LoadBalancerIngress{{IP: lb.IP, Hostname: hostname, IPMode: new(mode)}}
	if publishesIPv6(owner, lb) {
		ingress = append(ingress, corev1.LoadBalancerIngress{IP: lb.IPv6, IPMode: new(mode)})
	}
	return corev1.LoadBalancerStatus{Ingress: ingress}
}
