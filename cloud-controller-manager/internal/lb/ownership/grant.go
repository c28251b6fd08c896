package ownership

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// NewGrant lets a Service take a load balancer from the Droplets that it has now.
func NewGrant(svc *corev1.Service, lb *model.LoadBalancer) *v1alpha1.Grant {
	grant := &v1alpha1.Grant{LoadBalancerID: string(lb.ID), ServiceUID: svc.UID}
	for _, id := range lb.Backends.Droplets {
		grant.DropletIDs = append(grant.DropletIDs, int(id))
	}
	return grant
}

// GrantOf returns a binding's grant if it gives that load balancer to this very Service, or nil.
func GrantOf(b *v1alpha1.LoadBalancerBinding, svc *corev1.Service, id model.LBID) *v1alpha1.Grant {
	if b == nil || b.Spec.Grant == nil || b.Spec.Grant.ServiceUID != svc.UID ||
		b.Spec.Grant.LoadBalancerID != string(id) {
		return nil
	}
	return b.Spec.Grant
}

// granted reports whether the Service has a grant that covers every Droplet which it would displace.
func (e Evidence) granted(lb *model.LoadBalancer) bool {
	grant := GrantOf(e.Binding, e.Service, lb.ID)
	return grant != nil && !slices.ContainsFunc(lb.Backends.Droplets, func(id model.DropletID) bool {
		return !e.IsOurs(id) && !slices.Contains(grant.DropletIDs, int(id))
	})
}

// entitled reports whether a load balancer was granted to the Service, or is being handed to it.
func (e Evidence) entitled(lb *model.LoadBalancer) bool {
	holder := e.Bindings.Holder(lb.ID, e.bindingName())
	return e.granted(lb) || holder != nil && holder.Spec.Heir == e.Service.UID && !e.IsTaken(holder, lb)
}

// Yields reports whether a binding has nothing left to do but keep a load balancer, and so can give it up.
func Yields(b *v1alpha1.LoadBalancerBinding, id model.LBID) bool {
	s := b.Spec
	return s.Released != "" && s.LoadBalancerID == string(id) && !s.Deleting && len(s.Intents) == 0 && s.DisplacedID == ""
}

// Asks reports whether a Service's annotations ask for a load balancer.
func Asks(id annotation.Identity, lb *model.LoadBalancer) bool {
	return id.ID == lb.ID || id.AdoptByName && id.Name != "" && id.Name == lb.Name
}
