package ownership

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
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

// ByAge orders Services, the oldest first.
func ByAge(a, b *corev1.Service) int {
	return cmp.Or(
		a.CreationTimestamp.Compare(b.CreationTimestamp.Time),
		cmp.Compare(a.Namespace, b.Namespace),
		cmp.Compare(a.Name, b.Name),
	)
}
