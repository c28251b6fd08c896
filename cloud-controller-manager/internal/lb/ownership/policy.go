package ownership

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// DeletionPolicy is the policy in force for a binding. Tools strip annotations as they remove
// a Service or change its type, so once it is departing, only a stated policy outranks the one on record.
func DeletionPolicy(b v1alpha1.BindingSpec, id annotation.Identity, departing bool) v1alpha1.DeletionPolicy {
	switch {
	case id.DeletionPolicy != "":
		return v1alpha1.DeletionPolicy(id.DeletionPolicy)
	case (id.BlocksDeletion || id.PolicyEmpty || departing) && b.DeletionPolicy != "":
		return b.DeletionPolicy
	case b.Adopted:
		return v1alpha1.Retain
	}
	return v1alpha1.Delete
}

// Parting is what becomes of a departing Service's load balancer.
type Parting struct {
	// Kept is the phase that the binding is left in, or empty if the load balancer is to be deleted.
	Kept v1alpha1.Phase
	// Heir is the Service that it is handed to, or nil.
	Heir *corev1.Service
	// Why completes "the load balancer is kept, because …".
	Why string
}

// Part decides the fate of the load balancer that a departing Service has, or is found to have.
// It needs no cloud to keep one: a load balancer that does not show is taken to be as the binding last saw it.
func Part(e Evidence, id model.LBID) Parting {
	b := &v1alpha1.LoadBalancerBinding{}
	if e.isCurrent() {
		b = e.Binding
	}
	lb := cmp.Or(
		e.LBs.Get(id),
		&model.LoadBalancer{ID: id, Spec: model.Spec{Name: b.Status.Name, Unknown: model.DropletsField}},
	)
	if lb.Type.Unsupported() {
		return Parting{Kept: v1alpha1.Orphaned, Why: unsupportedType(lb)}
	}
	if e.IsTaken(b, lb) {
		return Parting{Kept: v1alpha1.Orphaned, Why: "another cluster has taken it"}
	}
	if heir := e.heir(lb); heir != nil {
		return Parting{
			Kept: v1alpha1.Retained,
			Heir: heir,
			Why:  fmt.Sprintf("Service %s/%s asks for it", heir.Namespace, heir.Name),
		}
	}
	switch {
	case DeletionPolicy(b.Spec, e.Identity, true) == v1alpha1.Delete:
		return Parting{}
	case b.Spec.Adopted && e.Identity.DeletionPolicy == "":
		return Parting{Kept: v1alpha1.Retained, Why: "it was not made for this Service"}
	}
	return Parting{Kept: v1alpha1.Retained, Why: "its deletion policy is retain"}
}

// heir returns the oldest Service of the namespace that asks for a load balancer, has none, and is staying.
func (e Evidence) heir(lb *model.LoadBalancer) *corev1.Service {
	var heir *corev1.Service
	for _, svc := range e.Mentioning(lb) {
		id := annotation.IdentityOf(svc.Annotations)
		if svc.Namespace == e.Service.Namespace && svc.Name != e.Service.Name && svc.DeletionTimestamp == nil &&
			Asks(id, lb) &&
			!id.Disown &&
			id.Shared == "" &&
			!IsBound(e.Bindings.Get(v1alpha1.BindingName(svc.Namespace, svc.Name)), svc) &&
			(heir == nil || ByAge(svc, heir) < 0) {
			heir = svc
		}
	}
	return heir
}

// ByAge orders Services, the oldest first.
func ByAge(a, b *corev1.Service) int {
	return cmp.Or(
		a.CreationTimestamp.Compare(b.CreationTimestamp.Time),
		cmp.Compare(a.Namespace, b.Namespace),
		cmp.Compare(a.Name, b.Name),
	)
}
