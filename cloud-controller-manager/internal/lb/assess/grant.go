package assess

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// Grantable returns the load balancer that a grant would get a snapshot's owner, with the binding that has that grant.
// Both are nil if the owner needs no grant, or would be refused even with one.
func Grantable(s *snapshot.Snapshot) (*model.LoadBalancer, *v1alpha1.LoadBalancerBinding) {
	owner := s.Claim.Owner
	now := Alone(s, owner)
	ids := []model.LBID{owner.Settings.Identity.ID, now.Decision.ID}
	for _, lb := range now.AskedFor {
		ids = append(ids, lb.ID)
	}
	for _, id := range ids {
		lb := s.LBs.Get(id)
		if lb == nil || id == now.LiveID() {
			continue
		}
		b := BindingOrNew(now.Binding, owner, s.Class)
		b.Spec.Grant = ownership.NewGrant(owner, lb)
		granted := *s
		granted.Bindings = s.Bindings.With(b)
		if Alone(&granted, owner).LiveID() == id {
			return lb, b
		}
	}
	return nil, nil
}

// Alone assesses an owner without any memory of its health checks, and a SharedLoadBalancer without its members.
func Alone(s *snapshot.Snapshot, owner *claim.Owner) Assessment {
	if owner.IsShared() {
		return Desire(s, owner, Find(s, owner), desired.Checks{}, &desired.AllMembers{})
	}
	return Service(s, owner, desired.Checks{})
}

// BindingOrNew returns a copy of a binding or, if that is nil, an empty binding for an owner.
func BindingOrNew(b *v1alpha1.LoadBalancerBinding, owner *claim.Owner, class string) *v1alpha1.LoadBalancerBinding {
	if b != nil {
		return b.DeepCopy()
	}
	return &v1alpha1.LoadBalancerBinding{
		ObjectMeta: metav1.ObjectMeta{Name: owner.BindingName()},
		Spec:       v1alpha1.BindingSpec{Service: owner.Reference(), Class: class},
	}
}
