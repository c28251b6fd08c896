package desired

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// offersIPv6 reports whether a load balancer of that type should take IPv6 clients for the Service.
// A REGIONAL one reaches the Nodes over IPv4 whatever the client speaks. A network one passes
// IPv6 packets through, and kube-proxy handles those only for a Service of that family.
func offersIPv6(owner *claim.Owner, kind model.Type) bool {
	hasIPv6Family := slices.Contains(owner.Spec.IPFamilies, corev1.IPv6Protocol)
	return kind != model.RegionalNetwork || hasIPv6Family || asksForDualStack(owner.Settings)
}

func asksForDualStack(s annotation.Settings) bool {
	return annotation.NetworkStack.Get(s) == model.DualStack && s.Asks(annotation.NetworkStack.Key)
}

// publishesIPv6 reports whether an owner's status should have the load balancer's IPv6 address.
// While network-stack cannot be read, an address that is already published stays.
func publishesIPv6(owner *claim.Owner, lb *model.LoadBalancer) bool {
	if lb.IPv6 == "" {
		return false
	}
	hasAddress := func(in corev1.LoadBalancerIngress) bool { return in.IP == lb.IPv6 }
	isPublished := slices.ContainsFunc(owner.Status.LoadBalancer.Ingress, hasAddress)
	return offersIPv6(owner, lb.Type) || isPublished && owner.Settings.Unreadable(annotation.NetworkStack.Key)
}
