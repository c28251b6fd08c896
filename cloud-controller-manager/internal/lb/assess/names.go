package assess

import (
	"fmt"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// NameHolder returns a load balancer other than ours that has a name, or nil. If none has exactly that name, it returns
// one that has it in another letter case: only the API can say whether that clashes.
func NameHolder(lbs *model.Account, name string, ours model.LBID) (holder *model.LoadBalancer, exact bool) {
	for _, lb := range lbs.Named(name) {
		if lb.ID == ours {
			continue
		}
		if lb.Name == name {
			return lb, true
		}
		holder = lb
	}
	return holder, false
}

// NameTaken tells an owner what has the name that it needs, and the ways out that are safe.
// holder is nil if it does not show yet.
func (a Assessment) NameTaken(
	s *snapshot.Snapshot, owner *claim.Owner, name string, holder *model.LoadBalancer,
) (taken, ways string) {
	who, ways := "a load balancer that does not show yet", "Choose another name"
	if holder != nil {
		conflict := nameConflict{Snapshot: s, owner: owner, holder: holder, mayAdopt: a.Live == nil}
		what, otherWays := conflict.describe()
		who, ways = "load balancer "+string(holder.ID)+what, ways+otherWays
	}
	if owner.Settings.Identity.Name == "" {
		return fmt.Sprintf("The default name %s, which %s overrides, is taken by %s",
			annotation.Quote(name), annotation.KeyName, who), ways
	}
	return fmt.Sprintf("%s %s is taken by %s", annotation.KeyName, annotation.Quote(name), who), ways
}

type nameConflict struct {
	*snapshot.Snapshot
	owner  *claim.Owner
	holder *model.LoadBalancer
	// mayAdopt is false for an owner that has a load balancer, whose IP an adoption would cost it.
	mayAdopt bool
}

// describe says what the load balancer that has the name is, and what else the user may do about it.
func (c nameConflict) describe() (what, ways string) {
	b, use := c.Bindings.Holder(c.holder.ID, ""), c.UseOf(c.holder)
	switch {
	case b != nil && b.Spec.Released == "":
		return " of " + ownership.DescribeHolder(c.owner.Key, b), c.waysPast(b)
	case b != nil && !c.IsTaken(b, c.holder):
		return ", which is kept here by " + ownership.DescribeHolder(c.owner.Key, b),
			c.orAdopt(" and running kubectl mooring adopt") +
				". If it is no longer needed, a cluster admin can run: kubectl mooring delete-orphan " + string(c.holder.ID)
	case c.Elsewhere(c.holder) != "":
		return ", and " + c.Elsewhere(c.holder), ": names are unique across the whole account"
	case use == ownership.Empty:
		return ", which " + use.String(), c.orAdopt("") + ". Another cluster may be keeping it for its IP"
	case use == ownership.Foreign:
		return ", which serves another cluster or other Droplets", ": that one is in use"
	}
	return ", which " + use.String(), ", and leave that one as it is"
}

// waysPast is for a name that a live owner of this cluster has.
func (c nameConflict) waysPast(b *v1alpha1.LoadBalancerBinding) string {
	if c.owner.IsShared() {
		return ", or put that ID in spec.loadBalancerID and have its Service join"
	}
	share := ". To share it" + ownership.HowToShare(b)
	if claim.KeyIn(b).Namespace == c.owner.Namespace {
		return c.orAdopt(", which hands it over when that Service is deleted") + share
	}
	return share
}

func (c nameConflict) orAdopt(how string) string {
	if !c.mayAdopt {
		return ""
	}
	return fmt.Sprintf(", or adopt it by setting %s to true%s", annotation.KeyAdoptByName, how)
}
