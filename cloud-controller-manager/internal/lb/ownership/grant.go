package ownership

import (
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// NewGrant lets an owner take a load balancer from the Droplets that it has now.
func NewGrant(owner *claim.Owner, lb *model.LoadBalancer) *v1alpha1.Grant {
	grant := &v1alpha1.Grant{LoadBalancerID: string(lb.ID), ServiceUID: owner.UID}
	for _, id := range lb.Backends.Droplets {
		grant.DropletIDs = append(grant.DropletIDs, int(id))
	}
	return grant
}

// GrantOf returns a binding's grant if it gives that load balancer to this very owner, or nil.
func GrantOf(b *v1alpha1.LoadBalancerBinding, owner *claim.Owner, id model.LBID) *v1alpha1.Grant {
	if b == nil || b.Spec.Grant == nil {
		return nil
	}
	grant := b.Spec.Grant
	if grant.ServiceUID == owner.UID && grant.LoadBalancerID == string(id) {
		return grant
	}
	return nil
}

// isGranted reports whether the owner has a grant that covers every Droplet which it would displace.
func (f Facts) isGranted(lb *model.LoadBalancer) bool {
	grant := GrantOf(f.Binding, f.Owner, lb.ID)
	return grant != nil && !slices.ContainsFunc(lb.Backends.Droplets, func(id model.DropletID) bool {
		return !f.IsOurs(id) && !slices.Contains(grant.DropletIDs, int(id))
	})
}

// isEntitled reports whether a load balancer was granted to the owner, or is being handed to it.
func (f Facts) isEntitled(lb *model.LoadBalancer) bool {
	holder := f.otherHolder(lb.ID)
	isHeir := holder != nil && holder.Spec.Heir == f.Owner.UID && !f.IsTaken(holder, lb)
	return isHeir || f.isGranted(lb)
}

// Yields reports whether a binding has nothing left to do but keep a load balancer, and so can give it up.
func Yields(b *v1alpha1.LoadBalancerBinding, id model.LBID) bool {
	keepsIt := b.Spec.Released != "" && b.Spec.LoadBalancerID == string(id)
	return keepsIt && !IsBusy(b)
}

// IsBusy reports whether a binding is in the middle of a create, a deletion or a move to another load balancer.
func IsBusy(b *v1alpha1.LoadBalancerBinding) bool {
	return b.Spec.Deleting || len(b.Spec.Intents) > 0 || b.Spec.DisplacedID != ""
}
