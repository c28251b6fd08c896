package engine

import (
	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// Grantable returns the load balancer that a grant would get a snapshot's owner, with the binding that has that grant.
// Both are nil if the owner needs no grant, or would be refused even with one.
func Grantable(s *snapshot.Snapshot) (*model.LoadBalancer, *v1alpha1.LoadBalancerBinding) {
	owner := s.Claim.Owner
	now := assess.Alone(s, owner)
	ids := []model.LBID{owner.Settings.Identity.ID, now.Decision.ID}
	for _, lb := range now.AskedFor {
		ids = append(ids, lb.ID)
	}
	for _, id := range ids {
		lb := s.LBs.Get(id)
		if lb == nil || id == now.LiveID() {
			continue
		}
		b := addGrant(copyOrEmpty(now.Binding, owner, s.Class), owner, s.Class, lb)
		granted := *s
		granted.Bindings = s.Bindings.With(b)
		if assess.Alone(&granted, owner).LiveID() == id {
			return lb, b
		}
	}
	return nil, nil
}
