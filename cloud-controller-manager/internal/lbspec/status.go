package lbspec

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
)

// Status is what the Service should publish: nothing until the load balancer has an IP.
func Status(settings annotation.Settings, lb *cloud.LoadBalancer) corev1.LoadBalancerStatus {
	if lb == nil || lb.IP == "" {
		return corev1.LoadBalancerStatus{}
	}
	hostname := settings.Identity.Hostname
	// A network load balancer's packets arrive addressed to its IP, and
	// kube-proxy accepts them only if the status shows that IP as a VIP.
	network := lb.Type == cloud.RegionalNetwork
	if hostname != "" && !network {
		return corev1.LoadBalancerStatus{Ingress: []corev1.LoadBalancerIngress{{Hostname: hostname}}}
	}

	mode := corev1.LoadBalancerIPModeVIP
	switch asked, ok := annotation.IPMode.Lookup(settings); {
	case network:
	case ok:
		mode = asked
	case lb.ProxyProtocol || slices.ContainsFunc(lb.Rules, endsTLS):
		mode = corev1.LoadBalancerIPModeProxy
	}
	ingress := []corev1.LoadBalancerIngress{{IP: lb.IP, Hostname: hostname, IPMode: new(mode)}}
	if lb.IPv6 != "" {
		ingress = append(ingress, corev1.LoadBalancerIngress{IP: lb.IPv6, IPMode: new(mode)})
	}
	return corev1.LoadBalancerStatus{Ingress: ingress}
}
