package view

import (
	"cmp"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Unheld returns the load balancers of the account that no binding holds.
func (a *Account) Unheld() []*model.LoadBalancer {
	isHeld := func(lb *model.LoadBalancer) bool { return a.Bindings.Holder(lb.ID, "") != nil }
	return slices.DeleteFunc(slices.Clone(a.inventory.LBs.All()), isHeld)
}

// Suspects returns the load balancers that this cluster may have left behind.
func (a *Account) Suspects() []*model.LoadBalancer {
	return slices.DeleteFunc(a.Unheld(), func(lb *model.LoadBalancer) bool { return !a.Suspect(lb) })
}

// Suspect reports whether this cluster may have left a load balancer behind. No binding or Service accounts for it,
// and it has this cluster's Droplets and no others, or is empty and looks like what a restore leaves.
func (a *Account) Suspect(lb *model.LoadBalancer) bool {
	around := a.Caches.Ownership()
	held := a.Bindings.Holder(lb.ID, "") != nil || a.Bindings.Creator(lb.Name, "") != nil
	if held || lb.Type.Unsupported() || around.Elsewhere(lb) != "" {
		return false
	}
	use := around.UseOf(lb)
	looksOurs := use == ownership.Ours || use == ownership.Empty && a.looksLeftByRestore(lb)
	return looksOurs && a.User(lb) == nil
}

// looksLeftByRestore goes by a default name, a backend tag, the history, or a name that a Service waits for.
func (a *Account) looksLeftByRestore(lb *model.LoadBalancer) bool {
	if HasDefaultName(lb) || lb.Backends.Tag != "" || a.Caches.Past.LetGo.Has(lb.ID) {
		return true
	}
	return slices.ContainsFunc(a.Owners, func(owner *claim.Owner) bool {
		wanted := cmp.Or(owner.Settings.Identity.Name, desired.DefaultName(owner, a.Caches.Cluster))
		return owner.IsLoadBalancer && wanted == lb.Name
	})
}

// HasDefaultName reports whether a load balancer's name seems to be made from a Service's UID.
func HasDefaultName(lb *model.LoadBalancer) bool { return desired.IsUIDName(lb.Name) }

// User returns an owner, of any class, that a load balancer may serve or be about to, or nil.
// It is wider than the rules of ownership, which need proof: a doubt is enough to keep a load balancer.
func (c Cluster) User(lb *model.LoadBalancer) *claim.Owner {
	for _, owner := range c.Owners {
		if owner.IsLoadBalancer && c.mayUse(owner, lb) {
			return owner
		}
	}
	return nil
}

func (c Cluster) mayUse(owner *claim.Owner, lb *model.LoadBalancer) bool {
	id, b := owner.Settings.Identity, c.BindingOf(owner)
	// A member asks for no load balancer, whatever its annotations say.
	isMember := owner.JoinsShared() != "" && !owner.IsBoundBy(b) && report.HasConditions(owner.Status)
	if isMember {
		return ownership.PublishesIP(owner, lb)
	}
	if id.ID == lb.ID || ownership.Publishes(owner, lb) {
		return true
	}
	if b != nil && b.Spec.LoadBalancerID == string(lb.ID) {
		return true
	}
	if owner.IsBoundBy(b) {
		return false
	}
	// Only an owner that Mooring has reported on is known not to be served by the load balancer of its name.
	mayGoByName := id.AdoptByName || owner.HasAddress() || len(owner.Status.Conditions) == 0
	return lb.Name == desired.UIDName(owner) || lb.Name == id.Name && mayGoByName
}
