package ownership

import (
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// NoLongerOurs returns the Droplets that the cluster's history must forget. leftAt has
// the candidates, each with the time when it was first seen not to be a Node.
//
// A Droplet is ours while it is a Node here. Afterwards it stays ours until replies have shown that it is on
// none of the load balancers that bindings hold, taken ones aside. Forgetting it sooner would make our own
// load balancer look taken. Never forgetting it would make another cluster's look ours, if it moves there.
func (s Snapshot) NoLongerOurs(leftAt map[model.DropletID]time.Time) sets.Set[model.DropletID] {
	gone := sets.New[model.DropletID]()
	if !s.AllNodes {
		return gone // any of them may be the Droplet of a Node that could not be looked up
	}
	needed := s.Droplets.Clone()
	var oldestRead *time.Time
	for _, b := range s.Bindings.All() {
		// An unanswered create may yet turn out to have made a load balancer with these Droplets.
		for _, intent := range b.Spec.Intents {
			if intent.DropletTag != "" {
				return gone // any of them may carry the tag
			}
			for _, id := range intent.DropletIDs {
				needed.Insert(model.DropletID(id))
			}
		}
		for _, id := range s.stillHeld(b) {
			seen := s.LBs.LBs[id]
			if seen.LB == nil || seen.LB.Unknown.Has(model.DropletsField) {
				return gone // what a reply leaves out proves nothing
			}
			needed.Insert(seen.LB.Backends.Droplets...)
			if oldestRead == nil || seen.ReadAt.Before(*oldestRead) {
				oldestRead = &seen.ReadAt
			}
		}
	}
	for id, left := range leftAt {
		// After an earlier reply, the Droplet may still have been added.
		allReadSince := oldestRead == nil || !oldestRead.Before(left)
		if allReadSince && !needed.Has(id) {
			gone.Insert(id)
		}
	}
	return gone
}

// Unseen returns the load balancers that keep every former Node ours, because they
// neither show nor are proved gone. Each comes with the binding that holds it.
func (s Snapshot) Unseen() map[model.LBID]*v1alpha1.LoadBalancerBinding {
	unseen := map[model.LBID]*v1alpha1.LoadBalancerBinding{}
	for _, b := range s.Bindings.All() {
		for _, id := range s.stillHeld(b) {
			if s.LBs.Get(id) == nil {
				unseen[id] = b
			}
		}
	}
	return unseen
}

// stillHeld returns a binding's load balancers, without those that are proved gone or that another cluster has taken.
func (s Snapshot) stillHeld(b *v1alpha1.LoadBalancerBinding) []model.LBID {
	var ids []model.LBID
	for _, held := range Exclusives(b) {
		// One that is taken and not yet marked has none of our Droplets, so it keeps none ours.
		taken := b.Spec.Taken && string(held.LB) == b.Spec.LoadBalancerID
		if held.LB != "" && !taken && !s.LBs.Absent(held.LB) {
			ids = append(ids, held.LB)
		}
	}
	return ids
}
