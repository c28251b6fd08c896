package ownership

import (
	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
)

// IsReplacing reports whether a binding holds a replacement that has yet to be published, beside the old load balancer.
func IsReplacing(b *v1alpha1.LoadBalancerBinding) bool {
	return b != nil && b.Spec.Displaced != nil && b.Spec.Replacement != nil &&
		b.Spec.Replacement.LoadBalancerID == b.Spec.DisplacedID
}

// StillPublished describes the load balancer that a binding's Service is moving away from, and publishes until the
// switch. The result is a binding of the same name that holds only that one, and is never stored.
// It is nil if there is no such load balancer. b may be nil.
func StillPublished(b *v1alpha1.LoadBalancerBinding) *v1alpha1.LoadBalancerBinding {
	hasDisplacedLB := b != nil && b.Spec.DisplacedID != "" && b.Spec.Displaced != nil
	if !hasDisplacedLB || !b.Spec.Displaced.Published {
		return nil
	}
	old := b.Spec.Displaced
	return &v1alpha1.LoadBalancerBinding{
		ObjectMeta: b.ObjectMeta,
		Spec: v1alpha1.BindingSpec{
			Service:        b.Spec.Service,
			Class:          b.Spec.Class,
			LoadBalancerID: b.Spec.DisplacedID,
			Adopted:        old.Adopted,
			DeletionPolicy: old.DeletionPolicy,
		},
		Status: old.Status,
	}
}
