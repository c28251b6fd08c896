package desired

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Transport is the protocol of a Service's port: TCP, UDP, or "" for one that DigitalOcean does not carry.
func Transport(p corev1.ServicePort) model.Protocol { return transport(p) }

// HealthCheckPorts returns the TCP ports on the Nodes that a Service asks its load balancer
// to check: kube-proxy's, and the overridden one. They are the same without an override.
func HealthCheckPorts(owner *claim.Owner) []int {
	b := builder{Input: Input{Owner: owner}, report: report{settings: owner.Settings}}
	return []int{kubeProxyCheck(owner).Port, b.healthCheck().Port}
}

// CheckablePorts returns every TCP port on the Nodes that a Service's health check may use, whatever its settings are.
func CheckablePorts(owner *claim.Owner) []int {
	numbers := []int{kubeProxyPort, kubeProxyCheck(owner).Port}
	for _, p := range owner.Spec.Ports {
		if transport(p) == model.TCP && p.NodePort != 0 {
			numbers = append(numbers, int(p.NodePort))
		}
	}
	return numbers
}
