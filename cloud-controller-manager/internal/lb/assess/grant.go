package assess

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// Grantable returns the load balancer that a grant would get a Service, with the binding that has that grant.
// Both are nil if the Service needs none, or would be refused even so.
func (w World) Grantable(
	svc *corev1.Service,
	settings annotation.Settings,
) (*model.LoadBalancer, *v1alpha1.LoadBalancerBinding) {
	now := w.Service(svc, settings)
	b := cmp.Or(now.Binding, &v1alpha1.LoadBalancerBinding{
		ObjectMeta: metav1.ObjectMeta{Name: v1alpha1.BindingName(svc.Namespace, svc.Name)},
		Spec: v1alpha1.BindingSpec{
			Service: v1alpha1.ServiceReference{Namespace: svc.Namespace, Name: svc.Name, UID: svc.UID},
			Class:   w.Class,
		},
	}).DeepCopy()
	ids := []model.LBID{now.Settings.Identity.ID, now.Decision.ID}
	for _, lb := range now.AskedFor {
		ids = append(ids, lb.ID)
	}
	for _, id := range ids {
		if lb := w.LBs.Get(id); lb != nil && id != now.LiveID() {
			b.Spec.Grant = ownership.NewGrant(svc, lb)
			w.Bindings = w.Bindings.With(b)
			if w.Service(svc, settings).LiveID() == id {
				return lb, b
			}
		}
	}
	return nil, nil
}
