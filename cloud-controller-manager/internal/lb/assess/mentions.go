package assess

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// A Service mentions a load balancer if it has its ID, name or address. These keys index that.

// MentionedBy returns the keys of what a Service mentions.
func MentionedBy(svc *corev1.Service) []string {
	if svc.Spec.Type != corev1.ServiceTypeLoadBalancer {
		return nil
	}
	id := annotation.IdentityOf(svc.Annotations)
	if svc.Namespace == v1alpha1.SharedNamespace {
		id.Name = cmp.Or(id.Name, svc.Name)
	}
	keys := []string{"id " + string(id.ID), "name " + id.Name, "shared " + id.Shared}
	for _, ingress := range svc.Status.LoadBalancer.Ingress {
		keys = append(keys, "ip "+ingress.IP)
	}
	return slices.DeleteFunc(keys, func(key string) bool { return strings.HasSuffix(key, " ") })
}

// Mentions returns the Services that have a key.
type Mentions func(key string) []*corev1.Service

// MentionsOf indexes some Services.
func MentionsOf(services iter.Seq[*corev1.Service]) Mentions {
	index := map[string][]*corev1.Service{}
	for svc := range services {
		for _, key := range MentionedBy(svc) {
			index[key] = append(index[key], svc)
		}
	}
	return func(key string) []*corev1.Service { return index[key] }
}

func (m Mentions) of(lb *model.LoadBalancer) []*corev1.Service {
	return slices.Concat(m("id "+string(lb.ID)), m("name "+lb.Name), m("ip "+lb.IP))
}

// Joining returns the Services that name a SharedLoadBalancer.
func (m Mentions) Joining(name string) []*corev1.Service { return m("shared " + name) }
