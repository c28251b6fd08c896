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
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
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
		d.Why = fmt.Sprintf(
			`%s "true" asks for load balancer %s (%s), but %s.`,
			annotation.KeyAdoptByName,
			name,
			lb.ID,
			why,
		)
	default:
		d.Why = fmt.Sprintf("Load balancer %s (%s) belonged to a Service of this namespace and name, but %s.",
			name, lb.ID, why)
	}
	return d
}

// RefusedID words the refusal of the ID annotation.
func RefusedID(id model.LBID, why string) string {
	return fmt.Sprintf("%s %s asks for a load balancer, but %s.", annotation.KeyID, annotation.Quote(string(id)), why)
}

// AdviseOnRefusedID is for a bound owner whose ID annotation has been refused, and is not tried again.
// While the cause lasts, the advice is the same as at the refusal.
func (f Facts) AdviseOnRefusedID(lb *model.LoadBalancer) string {
	why, _ := f.refusal(lb, ByID)
	if why != "" {
		return "It cannot have that one, because " + why + "."
	}
	return "The request is not tried again. " + report.Fixes("remove the annotation", f.howToGrant())
}

// refusal says why a request is not met, and what to do instead. It is empty if the request is met.
// isInUse is set if the reason is the load balancer's backends.
func (f Facts) refusal(lb *model.LoadBalancer, proof Proof) (why string, isInUse bool) {
	isHeld := f.heldID() == lb.ID
	doubt := desired.ExposureOf(f.Owner).Doubt
	var fixes []string
	// What nobody can overrule comes first, so that the user is not sent through steps that end in a refusal.
	switch {
	case f.whyUnfit(lb) != "":
		why = f.whyUnfit(lb)
	case doubt != "":
		return "it is unclear who may connect. " + strings.TrimSuffix(doubt, "?"), false
	case f.othersHaveBetterRight(lb):
		why, fixes = f.betterRight(lb)
	case f.VPC == "" && !isHeld:
		why, fixes = "the cluster's VPC is not known yet", []string{"add a Node", "set DO_CLUSTER_VPC_ID"}
	case f.isEntitled(lb) || f.Adoption == AdoptAny && proof != ByUIDName:
		return "", false
	case f.whyNotIdle(lb) != "":
		why, fixes = f.whyNotIdle(lb), []string{f.howToGrant()}
		isInUse = lb.Region != "" && (len(lb.Backends.Droplets) > 0 || f.UseOf(lb) == Empty)
	case f.Adoption == AdoptNever && !isHeld:
		why, fixes = "LB_ADOPTION is never", []string{f.howToGrant()}
	default:
		return "", false
	}
	return why + ". " + report.Fixes(append(fixes, f.howToStartAfresh(lb, proof))...), isInUse
}

// whyUnfit says why a load balancer can never be the owner's, whoever gives it up. It is empty if it can.
func (f Facts) whyUnfit(lb *model.LoadBalancer) string {
	if desired.ExposureOf(f.Owner).Internal && lb.Network != model.Internal && f.Elsewhere(lb) == "" {
		return fmt.Sprintf("it is not INTERNAL, as %s asks, and that cannot be changed", annotation.Network.Key)
	}
	return f.Elsewhere(lb)
}

// whyNotIdle says why a load balancer that is asked for is not idle. It is empty if it is.
func (f Facts) whyNotIdle(lb *model.LoadBalancer) string {
	use, isHeld := f.UseOf(lb), f.heldID() == lb.ID
	wasInUse := f.Binding != nil && (isHeld && f.Binding.Spec.Taken || f.Binding.Spec.AwaitedID == string(lb.ID))
	isKnownHere := isHeld || f.otherHolder(lb.ID) != nil || f.wasLetGo(lb)
	switch {
	case use == Ours && isKnownHere:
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
	return "to take it anyway, a cluster admin runs: kubectl mooring adopt " + f.Owner.String()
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
		return "to stay with the present one, " + strings.Join(steps, " and ")
	}
	if lb.Name == f.Name {
		steps = append(steps, "set "+string(annotation.KeyName)+" to a free name")
	}
	if isHeld && f.isBound() {
		steps = append(steps, "set "+string(annotation.KeyDisown)+" to true until the Service says Disowned")
	} else if isHeld {
		steps = append(steps, "run kubectl mooring release "+f.Binding.Name)
	}
	return "for a new load balancer and IP, " + strings.Join(steps, " and ")
}

// betterRight says who has a better right to a load balancer, and how they can give it up. It is empty if nobody has.
func (f Facts) betterRight(lb *model.LoadBalancer) (who string, fixes []string) {
	holder := f.holderOf(lb)
	if holder != nil && holder.Spec.Released == "" {
		return DescribeHolder(f.Owner.Key, holder) + " holds it", f.howToGetFrom(claim.KeyIn(holder))
	}
	if holder != nil && (!f.isEntitled(lb) || !Yields(holder, lb.ID)) {
		who = DescribeHolder(f.Owner.Key, holder) + " holds it"
		if IsBusy(holder) {
			return who, []string{"wait until that binding has finished what it is doing"}
		}
		return who, []string{f.howToGrant()}
	}
	rival := f.strongerRival(lb)
	if rival != nil {
		return rival.DescribeTo(f.Owner.Key) + " has a prior claim to it", []string{f.howToDisown(rival.Key)}
	}
	return "", nil
}

func (f Facts) othersHaveBetterRight(lb *model.LoadBalancer) bool {
	who, _ := f.betterRight(lb)
	return who != ""
}

// holderOf returns the other binding that holds a load balancer, or whose unanswered create made it. It may be nil.
func (f Facts) holderOf(lb *model.LoadBalancer) *v1alpha1.LoadBalancerBinding {
	return cmp.Or(f.otherHolder(lb.ID), f.creatorOf(lb))
}

// howToGetFrom is for a load balancer that a live owner has.
func (f Facts) howToGetFrom(holder claim.Key) []string {
	switch {
	case holder.IsShared() || f.Owner.IsShared():
		return []string{f.howToShare(holder)}
	case holder.Namespace == f.Owner.Namespace:
		return []string{
			"wait until that Service is deleted, which hands it over",
			f.howToDisown(holder),
			f.howToShare(holder),
		}
	}
	return []string{f.howToDisown(holder), f.howToShare(holder)}
}

func (f Facts) howToDisown(holder claim.Key) string {
	if holder.IsShared() {
		return "have that SharedLoadBalancer give it up"
	}
	fix := fmt.Sprintf("set %s on that Service to hand it on", annotation.KeyDisown)
	// The request of an owner that has a load balancer is not tried again without a grant.
	if f.isBound() {
		fix += ", and then have a cluster admin run: kubectl mooring adopt " + f.Owner.String()
	}
	return fix
}

// howToShare is empty for two SharedLoadBalancers, which cannot share.
func (f Facts) howToShare(holder claim.Key) string {
	switch {
	case holder.IsShared() && f.Owner.IsShared():
		return ""
	case holder.IsShared():
		return fmt.Sprintf("share it: set %s to %s", annotation.KeyShared, holder.Name)
	case f.Owner.IsShared():
		return fmt.Sprintf("share it: set %s to %s on that Service", annotation.KeyShared, f.Owner.Name)
	}
	return "have both Services join a SharedLoadBalancer"
}

// WaysToUse lists how an owner that has no load balancer can use the one that has its name. It has no way that would
// be refused, and none that takes a load balancer away from what it serves.
func (f Facts) WaysToUse(lb *model.LoadBalancer) []string {
	if f.Elsewhere(lb) != "" || !desired.ExposureOf(f.Owner).Accepts(lb) {
		return nil
	}
	holder := f.holderOf(lb)
	if holder != nil && holder.Spec.Released == "" {
		return f.waysToUseWith(claim.KeyIn(holder), lb)
	}

	isKept := holder != nil && Yields(holder, lb.ID) && !f.IsTaken(holder, lb)
	isUnused := holder == nil && f.UseOf(lb) == Empty
	canAskByName := lb.Name == f.Name && f.Name != f.uidName()
	isAvailable := (isKept || isUnused) && f.strongerRival(lb) == nil
	if !isAvailable || !canAskByName || f.VPC == "" {
		return nil
	}
	adopt := fmt.Sprintf("adopt it: set %s to true", annotation.KeyAdoptByName)
	why, _ := f.refusal(lb, ByName)
	if why != "" {
		adopt += ", and have a cluster admin run: kubectl mooring adopt " + f.Owner.String()
	}
	return []string{adopt}
}

// waysToUseWith is WaysToUse for a load balancer that a live owner has.
func (f Facts) waysToUseWith(holder claim.Key, lb *model.LoadBalancer) []string {
	switch {
	case f.Owner.IsShared() && !holder.IsShared():
		return []string{"share it: put its ID in spec.loadBalancerID, and have that Service join"}
	case !holder.IsShared() && holder.Namespace == f.Owner.Namespace && f.identity().Name == lb.Name:
		adopt := fmt.Sprintf("adopt it when that Service is deleted: set %s to true", annotation.KeyAdoptByName)
		return []string{adopt, f.howToShare(holder)}
	}
	return []string{f.howToShare(holder)}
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
