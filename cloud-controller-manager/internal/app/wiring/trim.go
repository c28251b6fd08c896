package wiring

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/firewall"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// trimService drops what nothing here reads. Services are only ever patched, so nothing is lost.
func trimService(obj any) (any, error) {
	svc, ok := obj.(*corev1.Service)
	if !ok {
		return obj, nil
	}
	if !firewall.Exposed(svc) && len(svc.Finalizers) == 0 && !report.HasConditions(svc.Status) {
		return &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{
				Namespace:       svc.Namespace,
				Name:            svc.Name,
				UID:             svc.UID,
				ResourceVersion: svc.ResourceVersion,
			},
			Spec: corev1.ServiceSpec{Type: svc.Spec.Type},
		}, nil
	}
	svc.Labels = nil
	_, member := svc.Annotations[string(annotation.KeyShared)]
	if !member {
		svc.Spec.Selector = nil
	}
	// These two are all that shows that a manifest has the ID annotation, which Mooring must then never edit.
	if !annotation.DeclaresID(svc) {
		svc.ManagedFields = nil
		delete(svc.Annotations, corev1.LastAppliedConfigAnnotation)
	}
	return svc, nil
}

// trimNode must leave the spec, labels and annotations: the node controller writes its cached Node back whole.
func trimNode(obj any) (any, error) {
	node, ok := obj.(*corev1.Node)
	if ok {
		node.ManagedFields = nil
		node.Status = corev1.NodeStatus{Addresses: node.Status.Addresses, Conditions: node.Status.Conditions}
	}
	return obj, nil
}
