package ownership

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// request answers an owner that asks for a load balancer: by its ID, by its name, or through a namesake's binding.
func (f Facts) request(lb *model.LoadBalancer, proof Proof) *Decision {
	if proof != ByNamesake && f.isOwnByProof(lb) {
		return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByServing}
	}
	why, isInUse := f.refusal(lb, proof)
	if why == "" {
		return &Decision{Verdict: Adopt, ID: lb.ID, Proof: proof}
	}

	d := &Decision{Verdict: Conflict, ID: lb.ID}
	if isInUse {
		d.Awaited = lb.ID
	}
	name := annotation.Quote(lb.Name)
	switch proof {
	case ByID:
		d.Why = RefusedID(lb.ID, why)
	case ByName:
		d.Why = fmt.Sprintf(`%s "true" asks for load balancer %s (%s), but %s.`, annotation.KeyAdoptByName, name, lb.ID, why)
	default:
		d.Why = fmt.Sprintf("Load balancer %s (%s) was this Service's or a namesake's, but %s.", name, lb.ID, why)
	}
	return d
}

// RefusedID words the refusal of the ID annotation.
func RefusedID(id model.LBID, why string) string {
	return fmt.Sprintf("%s %s asks for a load balancer, but %s.", annotation.KeyID, annotation.Quote(string(id)), why)
}

// refusal says why a request is not met, and what to do instead. It is empty if the request is met.
// isInUse is set if the reason is the load balancer's backends.
func (f Facts) refusal(lb *model.LoadBalancer, proof Proof) (why string, isInUse bool) {
	isHeld := f.heldID() == lb.ID
	exposure := desired.ExposureOf(f.Owner)
	switch {
	case f.betterRight(lb) != "":
		why = f.betterRight(lb)
	case f.Elsewhere(lb) != "":
		why = f.Elsewhere(lb)
	case f.VPC == "" && !isHeld:
		why = "the cluster's VPC is not known yet. Add a Node, or set DO_CLUSTER_VPC_ID"
	case exposure.Internal && lb.Network != model.Internal:
		why = fmt.Sprintf("it is not INTERNAL, as %s asks, and that cannot be changed", annotation.Network.Key)
	case exposure.Doubt != "":
		return "it is unclear who may connect. " + strings.TrimSuffix(exposure.Doubt, "?"), false
	case f.isEntitled(lb) || f.Adoption == AdoptAny && proof != ByUIDName:
		return "", false
	case f.whyNotIdle(lb) != "":
		why = f.whyNotIdle(lb) + ". " + f.howToGrant()
		isInUse = lb.Region != "" && (len(lb.Backends.Droplets) > 0 || f.UseOf(lb) == Empty)
	case f.Adoption == AdoptNever && !isHeld:
		why = "LB_ADOPTION is never. " + f.howToGrant()
	default:
		return "", false
	}
	return why + ". " + f.howToStartAfresh(lb, proof), isInUse
}

// whyNotIdle says why a load balancer that is asked for is not idle. It is empty if it is.
func (f Facts) whyNotIdle(lb *model.LoadBalancer) string {
	use, isHeld := f.UseOf(lb), f.heldID() == lb.ID
	wasInUse := f.Binding != nil && (isHeld && f.Binding.Spec.Taken || f.Binding.Spec.AwaitedID == string(lb.ID))
	switch {
	case use == Ours && (isHeld || f.otherHolder(lb.ID) != nil || f.wasLetGo(lb)):
		return ""
	case use != Empty:
		return "it " + use.String()
	case wasInUse:
		return "it has been in use elsewhere, and may have no backends only for now"
	case lb.Region == "" || lb.VPC == "" && f.VPC != "":
		return "DigitalOcean does not show its region or VPC"
	}
	return ""
}

func (f Facts) howToGrant() string {
	return "To take it anyway, a cluster admin runs: kubectl mooring adopt " + f.Owner.Key.String()
}

// howToStartAfresh lists all that ties the owner to a load balancer.
func (f Facts) howToStartAfresh(lb *model.LoadBalancer, proof Proof) string {
	isHeld := f.heldID() == lb.ID
	var steps []string
	if f.identity().ID == lb.ID {
		steps = append(steps, "remove "+string(annotation.KeyID))
	}
	if proof == ByName {
		steps = append(steps, "remove "+string(annotation.KeyAdoptByName))
	}
	if f.isBound() && !isHeld {
		return "To stay with the present one, " + strings.Join(steps, " and ")
	}
	if lb.Name == f.Name {
		steps = append(steps, "set "+string(annotation.KeyName)+" to a free name")
	}
	if isHeld && f.isBound() {
		steps = append(steps, "set "+string(annotation.KeyDisown)+" to true until the Service says Disowned")
	} else if isHeld {
		steps = append(steps, "run kubectl mooring release "+f.Binding.Name)
	}
	return "For a new load balancer and IP instead, " + strings.Join(steps, " and ")
}

// betterRight says who has a better right to a load balancer, and how they can give it up. It is empty if nobody has.
func (f Facts) betterRight(lb *model.LoadBalancer) string {
	holder := cmp.Or(f.otherHolder(lb.ID), f.creatorOf(lb))
	if holder != nil && holder.Spec.Released == "" {
		return DescribeHolder(f.Owner.Key, holder) + " holds it. " + f.howToGetFrom(holder)
	}
	if holder != nil && (!f.isEntitled(lb) || !Yields(holder, lb.ID)) {
		return DescribeHolder(f.Owner.Key, holder) + " holds it. " + f.howToGrant()
	}
	if rival := f.strongerRival(lb); rival != nil {
		return fmt.Sprintf("%s has a prior claim to it. Set %s on that Service to hand it on",
			rival.DescribeTo(f.Owner.Key), annotation.KeyDisown)
	}
	return ""
}

func (f Facts) howToGetFrom(holder *v1alpha1.LoadBalancerBinding) string {
	switch {
	case claim.KeyIn(holder).IsShared():
		return "To share it" + HowToShare(holder)
	case f.Owner.IsShared():
		return fmt.Sprintf("Set %s to %s on that Service to share it", annotation.KeyShared, f.Owner.Name)
	}
	return fmt.Sprintf("Set %s on that Service to hand it on. To share it%s", annotation.KeyDisown, HowToShare(holder))
}

// DescribeHolder names a binding in a message for an owner, whose users may not be allowed to see other namespaces.
func DescribeHolder(reader claim.Key, b *v1alpha1.LoadBalancerBinding) string {
	holder := claim.KeyIn(b)
	switch {
	case b.Spec.Released == "":
		return holder.DescribeTo(reader)
	case holder.Namespace == reader.Namespace:
		return fmt.Sprintf("the %s LoadBalancerBinding %s", b.Spec.Released, b.Name)
	}
	return fmt.Sprintf("the %s LoadBalancerBinding of a Service in another namespace", b.Spec.Released)
}

// HowToShare completes "to share it" for the load balancer that a binding holds.
func HowToShare(b *v1alpha1.LoadBalancerBinding) string {
	if holder := claim.KeyIn(b); holder.IsShared() {
		return fmt.Sprintf(", set %s to %s", annotation.KeyShared, holder.Name)
	}
	return fmt.Sprintf(", have both Services name a SharedLoadBalancer in %s", annotation.KeyShared)
}
