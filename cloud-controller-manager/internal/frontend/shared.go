package frontend

import (
	"crypto/sha256"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
)

// SharedFinalizer is the one that the controller keeps on its SharedLoadBalancers.
const SharedFinalizer = v1alpha1.Group + "/shared-load-balancer"

// Owner reads a SharedLoadBalancer, as a Service without ports. It is then owned, named and reported on by the same rules.
func (f Filter) Owner(object *v1alpha1.SharedLoadBalancer) engine.Member {
	annotations, problems := annotation.OfShared(object.Spec.Settings)
	if id := object.Spec.LoadBalancerID; id != "" {
		annotations[string(annotation.KeyID)] = id
	}
	svc := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:         v1alpha1.SharedNamespace,
			Name:              object.Name,
			UID:               object.UID,
			ResourceVersion:   object.ResourceVersion,
			Generation:        object.Generation,
			CreationTimestamp: object.CreationTimestamp,
			Annotations:       annotations,
		},
		Spec:   corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer, LoadBalancerClass: &object.Spec.LoadBalancerClass},
		Status: corev1.ServiceStatus{Conditions: object.Status.Conditions},
	}
	for _, address := range object.Status.Addresses {
		svc.Status.LoadBalancer.Ingress = append(svc.Status.LoadBalancer.Ingress, corev1.LoadBalancerIngress{IP: address})
	}
	m := engine.Member{
		Service:         svc,
		Object:          object,
		Settings:        annotation.Parse(annotations, f.Defaults),
		ServedElsewhere: object.Spec.LoadBalancerClass != f.Class,
		Digest: fmt.Sprintf(
			"%x",
			sha256.Sum256(fmt.Append(nil, object.UID, object.Spec, object.DeletionTimestamp)),
		),
	}
	m.Settings.Problems = append(m.Settings.Problems, problems...).Sorted()
	m.HasFinalizer = !m.ServedElsewhere && slices.Contains(object.Finalizers, SharedFinalizer)
	// The engine sees to a deletion, which waits for the members.
	m.Departing = m.ServedElsewhere || object.DeletionTimestamp != nil && !m.HasFinalizer
	return m
}

// Read reads a Service or a SharedLoadBalancer.
func (f Filter) Read(obj metav1.Object, memo *Memo) engine.Member {
	if object, ok := obj.(*v1alpha1.SharedLoadBalancer); ok {
		return f.Owner(object)
	}
	return f.member(obj.(*corev1.Service), memo)
}

// Asker returns the Service that stands for a SharedLoadBalancer among the owners that may ask for a load balancer.
func Asker(object *v1alpha1.SharedLoadBalancer) *corev1.Service {
	svc := Filter{}.Owner(object).Service
	svc.DeletionTimestamp = object.DeletionTimestamp
	return svc
}
