package ownership

import (
	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

// DeletionPolicy is the policy that is in force for an owner and its binding.
func DeletionPolicy(b v1alpha1.BindingSpec, owner *claim.Owner) v1alpha1.DeletionPolicy {
	id := owner.Settings.Identity
	// Tools strip annotations as they remove a Service or change its type, so by then silence is no new policy.
	recordCounts := id.BlocksDeletion || id.PolicyEmpty || owner.Departing
	switch {
	case id.DeletionPolicy != "":
		return v1alpha1.DeletionPolicy(id.DeletionPolicy)
	case owner.DeletionWaited:
		return v1alpha1.Retain // the last member may be leaving only for a moment, as when it is created again
	case recordCounts && b.DeletionPolicy != "":
		return b.DeletionPolicy
	case b.Adopted:
		return v1alpha1.Retain
	}
	return v1alpha1.Delete
}
