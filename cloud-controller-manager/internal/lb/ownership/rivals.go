package ownership

import (
	"cmp"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// This file ranks the owners that want one load balancer which no binding holds for a live owner.

// standing is the strength of an unbound owner's case for a load balancer.
type standing struct {
	owner *claim.Owner
	// published is set if the owner shows its address, and forwarded if it has the owner's ports as well.
	published, forwarded bool
	entitled             bool
	// otherClass is set if another controller looks after the owner.
	otherClass bool
}

func (f Facts) standingOf(owner *claim.Owner, lb *model.LoadBalancer, entitled bool) standing {
	// An address that was copied with a Service means nothing if the load balancer does not reach this cluster.
	published := Publishes(owner, lb) && !f.isForeign(lb)
	return standing{
		owner:      owner,
		published:  published,
		forwarded:  published && forwardsTo(owner, lb),
		entitled:   entitled,
		otherClass: owner.Class != f.Class,
	}
}

// beats ranks the owner that is served first, then one with a grant, then one that another controller looks after,
// then the one whose ports are forwarded, and then the older.
func (s standing) beats(other standing) bool {
	return cmp.Or(
		trueFirst(s.published, other.published),
		trueFirst(s.entitled, other.entitled),
		trueFirst(s.otherClass, other.otherClass),
		trueFirst(s.forwarded, other.forwarded),
		claim.ByAge(s.owner, other.owner),
	) < 0
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// strongerRival returns another owner that has a stronger case for a load balancer, or nil.
func (f Facts) strongerRival(lb *model.LoadBalancer) *claim.Owner {
	own := f.standingOf(f.Owner, lb, f.isEntitled(lb))
	for _, other := range f.Mentioning(lb) {
		rival, isRival := f.rivalFor(lb, other)
		if isRival && rival.beats(own) {
			return other
		}
	}
	return nil
}

// rivalFor returns another owner's standing, and whether it has a case at all.
func (f Facts) rivalFor(lb *model.LoadBalancer, other *claim.Owner) (_ standing, isRival bool) {
	id, binding := other.Settings.Identity, f.Bindings.Get(other.BindingName())
	// An owner that has a load balancer is a rival only while this one is on its way to it, which its grant shows.
	isContent := other.IsBoundBy(binding) && GrantOf(binding, other, lb.ID) == nil
	wantsNoLBOfItsOwn := id.Disown || id.Shared != ""
	if other.Key == f.Owner.Key || isContent || wantsNoLBOfItsOwn {
		return standing{}, false
	}
	// A Service that holds ports on a shared load balancer shows its address for that reason alone.
	if HolderIn(f.Bindings.Holder(lb.ID, ""), other.Key) != nil {
		return standing{}, false
	}
	rival := f.standingOf(other, lb, GrantOf(binding, other, lb.ID) != nil)
	if rival.published {
		return rival, true
	}
	// One that merely asks cannot have what this owner's binding holds, so it must not stand in the way.
	if f.heldID() == lb.ID && !rival.entitled && f.Binding.Spec.Heir != other.UID {
		return standing{}, false
	}
	asks := id.ID == lb.ID || rival.entitled && other.Names(lb)
	return rival, asks && (!other.IsDeleting() || rival.otherClass)
}
