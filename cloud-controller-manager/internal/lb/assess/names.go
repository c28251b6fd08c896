package assess

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// NameHolder returns a load balancer other than ours that has a name, or nil. Failing
// an exact one, it returns one in another letter case: whether that clashes is the API's to say.
func NameHolder(lbs *model.Account, name string, ours model.LBID) (holder *model.LoadBalancer, exact bool) {
	for _, lb := range lbs.Named(name) {
		if lb.ID != ours && !exact {
			holder, exact = lb, lb.Name == name
		}
	}
	return holder, exact
}

// NameTaken tells a Service what has the name that it needs, and the ways out that are safe. A nil holder does not show yet.
func (w World) NameTaken(
	svc *corev1.Service,
	a Assessment,
	name string,
	holder *model.LoadBalancer,
) (taken, ways string) {
	who, ways := "a load balancer that does not show yet", "Choose another name"
	if holder != nil {
		what, other := w.describeHolder(svc, holder, a.Live == nil)
		who, ways = "load balancer "+string(holder.ID)+what, ways+other
	}
	if a.Settings.Identity.Name == "" {
		return fmt.Sprintf(
			"The default name %s, which %s overrides, is taken by %s",
			annotation.Quote(name),
			annotation.KeyName,
			who,
		), ways
	}
	return fmt.Sprintf("%s %s is taken by %s", annotation.KeyName, annotation.Quote(name), who), ways
}

// describeHolder says what a load balancer is, and what else the owner of a Service may do about it.
func (w World) describeHolder(svc *corev1.Service, lb *model.LoadBalancer, unserved bool) (what, ways string) {
	s := w.Surroundings()
	adopt := func(how string) string {
		if !unserved {
			return ""
		}
		return fmt.Sprintf(", or adopt it by setting %s to true%s", annotation.KeyAdoptByName, how)
	}
	switch b, use := w.Bindings.Holder(lb.ID, ""), s.UseOf(lb); {
	case b != nil && b.Spec.Released == "" && svc.Namespace == v1alpha1.SharedNamespace:
		return " of " + ownership.DescribeHolder(
			svc,
			b,
		), ", or put that ID in spec.loadBalancerID and have its Service join"
	case b != nil && b.Spec.Released == "" && b.Spec.Service.Namespace == svc.Namespace:
		return " of " + ownership.DescribeHolder(
				svc,
				b,
			), adopt(
				", which hands it over when that Service is deleted",
			) + ". To share it" + ownership.HowToShare(
				b,
			)
	case b != nil && b.Spec.Released == "":
		return " of " + ownership.DescribeHolder(svc, b), ". To share it" + ownership.HowToShare(b)
	case b != nil && !s.IsTaken(b, lb):
		return ", which is kept here by " + ownership.DescribeHolder(svc, b),
			adopt(
				" and running kubectl mooring adopt",
			) + fmt.Sprintf(
				". If it is no longer needed, a cluster admin can run: kubectl mooring delete-orphan %s",
				lb.ID,
			)
	case s.Elsewhere(lb) != "":
		return ", and " + s.Elsewhere(lb), ": names are unique across the whole account"
	case use == ownership.Empty:
		return ", which " + use.String(), adopt("") + ". Another cluster may be keeping it for its IP"
	case use == ownership.Foreign:
		return ", which serves another cluster or other Droplets", ": that one is in use"
	default:
		return ", which " + use.String(), ", and leave that one as it is"
	}
}

// LiveID is the ID of the load balancer that the Service has or is about to get, or empty.
func (a Assessment) LiveID() model.LBID {
	if a.Live == nil {
		return ""
	}
	return a.Live.ID
}
