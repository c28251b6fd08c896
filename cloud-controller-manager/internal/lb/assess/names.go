package assess

import (
	"fmt"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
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

// NameTaken tells an owner what has the name that it needs, and the ways out that are safe. Neither text has its last
// full stop. holder is nil if it does not show yet.
func (a Assessment) NameTaken(
	s *snapshot.Snapshot, owner *claim.Owner, name string, holder *model.LoadBalancer,
) (taken, ways string) {
	which, fixes := "name", []string{"choose another name"}
	if owner.Settings.Identity.Name == "" {
		which, fixes = "default name", []string{"choose another name in " + string(annotation.KeyName)}
	}
	taken = fmt.Sprintf("The %s %s is taken by ", which, annotation.Quote(name))
	if holder == nil {
		return taken + "a load balancer that DigitalOcean does not show yet", report.Fixes(fixes...)
	}

	// An owner that has a load balancer would lose its IP by moving to the other.
	if a.Live == nil {
		fixes = append(fixes, s.FactsFor(owner).WaysToUse(holder)...)
	}
	b := s.Bindings.Holder(holder.ID, "")
	if b != nil && b.Spec.Released != "" && !s.IsTaken(b, holder) {
		fixes = append(fixes,
			"if nobody needs it, have a cluster admin run: kubectl mooring delete-orphan "+string(holder.ID))
	}
	return taken + describeNameHolder(s, owner.Key, holder), report.Fixes(fixes...)
}

func describeNameHolder(s *snapshot.Snapshot, reader claim.Key, lb *model.LoadBalancer) string {
	who := "load balancer " + string(lb.ID)
	b, use := s.Bindings.Holder(lb.ID, ""), s.UseOf(lb)
	switch {
	case b != nil && b.Spec.Released == "":
		return who + " of " + ownership.DescribeHolder(reader, b)
	case b != nil && !s.IsTaken(b, lb):
		return who + ", which is kept here by " + ownership.DescribeHolder(reader, b)
	case s.Elsewhere(lb) != "":
		return who + ". Names are unique across the whole account, although " + s.Elsewhere(lb)
	case use == ownership.Empty:
		return who + ", which " + use.String() + ". Another cluster may be keeping it for its IP"
	case use == ownership.Foreign:
		return who + ", which serves another cluster or other Droplets"
	}
	return who + ", which " + use.String()
}
