package harness

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The public names are spelt out here, not imported, so that changing one in
// the product fails the tests.
const (
	Prefix           = "service.beta.kubernetes.io/do-loadbalancer-"
	IDAnnotation     = "kubernetes.digitalocean.com/load-balancer-id"
	DisownAnnotation = "service.kubernetes.io/do-loadbalancer-disown"

	Ready  = "LoadBalancerReady"
	Synced = "LoadBalancerSynced"
)

// ServiceOption edits a Service, at creation or in Service.Update.
type ServiceOption func(*corev1.Service)

// Annotate sets an annotation. A key without a slash gets Prefix.
func Annotate(key, value string) ServiceOption {
	return func(s *corev1.Service) { metav1.SetMetaDataAnnotation(&s.ObjectMeta, fullKey(key), value) }
}

// Unannotate removes an annotation. A key without a slash gets Prefix.
func Unannotate(key string) ServiceOption {
	return func(s *corev1.Service) { delete(s.Annotations, fullKey(key)) }
}

func fullKey(key string) string {
	if strings.Contains(key, "/") {
		return key
	}
	return Prefix + key
}

// Named asks for a load balancer name.
func Named(name string) ServiceOption { return Annotate("name", name) }

// WithID sets the ID annotation.
func WithID(id string) ServiceOption { return Annotate(IDAnnotation, id) }

// Disowned sets the disown annotation.
func Disowned() ServiceOption { return Annotate(DisownAnnotation, "true") }

// InNamespace places a new Service in that namespace, which is created if need be.
func InNamespace(namespace string) ServiceOption {
	return func(s *corev1.Service) { s.Namespace = namespace }
}

// OfClass sets the loadBalancerClass, or with "" leaves it out.
func OfClass(class string) ServiceOption {
	return func(s *corev1.Service) {
		s.Spec.LoadBalancerClass = nil
		if class != "" {
			s.Spec.LoadBalancerClass = &class
		}
	}
}

// Ports replaces the Service's ports.
func Ports(ports ...corev1.ServicePort) ServiceOption {
	return func(s *corev1.Service) { s.Spec.Ports = append([]corev1.ServicePort{}, ports...) }
}

// TCP is a port for Ports.
func TCP(port int32) corev1.ServicePort {
	return corev1.ServicePort{Name: fmt.Sprint("tcp-", port), Protocol: corev1.ProtocolTCP, Port: port}
}

// UDP is a port for Ports.
func UDP(port int32) corev1.ServicePort {
	return corev1.ServicePort{Name: fmt.Sprint("udp-", port), Protocol: corev1.ProtocolUDP, Port: port}
}
