package ownership

import (
	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/annotation"
)

// DeletionPolicy is the policy in force, given the one on record. Tools strip annotations as they
// remove a Service or change its type, so once it is departing, only a stated policy counts.
func DeletionPolicy(recorded v1alpha1.DeletionPolicy, id annotation.Identity, departing bool) v1alpha1.DeletionPolicy {
	switch {
	case id.DeletionPolicy == annotation.PolicyRetain:
		return v1alpha1.Retain
	case id.DeletionPolicy == annotation.PolicyDelete, !id.HoldDeletion && !departing:
		return v1alpha1.Delete
	}
	return recorded
}
