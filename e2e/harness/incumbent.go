package harness

import (
	"cmp"
	"strings"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
)

// StandardFinalizer is the one that the framework's service controller adds.
const StandardFinalizer = "service.kubernetes.io/load-balancer-cleanup"

// DefaultName is the name of the Service's load balancer if it asks for none.
func (s *Service) DefaultName() string {
	return ("a" + strings.ReplaceAll(string(s.UID), "-", ""))[:32]
}

// LeaveAsIncumbent gives the Service the load balancer, finalizer and status
// that digitalocean-cloud-controller-manager would have, on Env.Nodes, but not
// the ID annotation. It knows the annotations name, type and hostname; edits
// can add to the request. Call it while no controller runs.
func (s *Service) LeaveAsIncumbent(edits ...func(*godo.LoadBalancerRequest)) godo.LoadBalancer {
	s.env.t.Helper()
	service := s.Get()
	request := godo.LoadBalancerRequest{
		Name:         cmp.Or(service.Annotations[Prefix+"name"], s.DefaultName()),
		Type:         cmp.Or(service.Annotations[Prefix+"type"], godo.LoadBalancerTypeRegionalNetwork),
		NetworkStack: godo.LoadBalancerNetworkStackIPv4,
		DropletIDs:   DropletIDs(s.env.Nodes...),
		HealthCheck:  DefaultHealthCheck(),
	}
	regional := request.Type == godo.LoadBalancerTypeRegional
	if regional {
		request.NetworkStack = godo.LoadBalancerNetworkStackDualstack
	}
	for _, port := range service.Spec.Ports {
		target := port.Port
		if regional {
			target = port.NodePort
		}
		request.ForwardingRules = append(
			request.ForwardingRules,
			Rule(strings.ToLower(string(port.Protocol)), port.Port, target),
		)
	}
	for _, edit := range edits {
		edit(&request)
	}
	lb := s.env.AddLB(request)

	ingress := []corev1.LoadBalancerIngress{{IP: lb.IP}}
	if lb.IPv6 != "" {
		ingress = append(ingress, corev1.LoadBalancerIngress{IP: lb.IPv6})
	}
	if hostname := service.Annotations[Prefix+"hostname"]; hostname != "" {
		ingress = []corev1.LoadBalancerIngress{{Hostname: hostname}}
	}
	s.Update(func(s *corev1.Service) { s.Finalizers = []string{StandardFinalizer} })
	s.UpdateStatus(func(s *corev1.Service) { s.Status.LoadBalancer.Ingress = ingress })
	return lb
}

// DefaultHealthCheck is that of a Service with no health check annotations.
func DefaultHealthCheck() *godo.HealthCheck {
	return &godo.HealthCheck{
		Protocol: "http", Port: 10256, Path: "/healthz", ProxyProtocol: new(false),
		CheckIntervalSeconds: 3, ResponseTimeoutSeconds: 5, HealthyThreshold: 5, UnhealthyThreshold: 3,
	}
}

// Rule is a forwarding rule with one protocol on both sides.
func Rule(protocol string, entry, target int32) godo.ForwardingRule {
	return godo.ForwardingRule{
		EntryProtocol:  protocol,
		EntryPort:      int(entry),
		TargetProtocol: protocol,
		TargetPort:     int(target),
	}
}
