package ownership

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// request answers a Service that asks for a load balancer: by its ID, by its name, or through a namesake's binding.
func (e Evidence) request(lb *model.LoadBalancer, proof Proof) *Decision {
	if proof != ByNamesake && e.serves(lb) && e.taken(lb) == "" {
		return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByServing}
	}
	why, inUse := e.refusal(lb, proof)
	if why == "" {
		return &Decision{Verdict: Adopt, ID: lb.ID, Proof: proof}
	}
	d := &Decision{Verdict: Conflict, ID: lb.ID}
	if inUse {
		d.Awaited = lb.ID
	}
	switch proof {
	case ByID:
		d.Why = RefusedID(lb.ID, why)
	case ByName:
		d.Why = fmt.Sprintf(
			"%s \"true\" asks for load balancer %s (%s), but %s.",
			annotation.KeyAdoptByName,
			annotation.Quote(lb.Name),
			lb.ID,
			why,
		)
	default:
		d.Why = fmt.Sprintf(
			"Load balancer %s (%s) was this Service's or a namesake's, but %s.",
			annotation.Quote(lb.Name),
			lb.ID,
			why,
		)
	}
	return d
}

// RefusedID words the refusal of the ID annotation.
func RefusedID(id model.LBID, why string) string {
	return fmt.Sprintf("%s %s asks for a load balancer, but %s.", annotation.KeyID, annotation.Quote(string(id)), why)
}

// refusal says why a request is not met, and the ways on. inUse is set if that is for the load balancer's backends.
func (e Evidence) refusal(lb *model.LoadBalancer, proof Proof) (why string, inUse bool) {
	held := e.heldID() == lb.ID
	switch {
	case e.taken(lb) != "":
		why = e.taken(lb)
	case e.Elsewhere(lb) != "":
		why = e.Elsewhere(lb)
	case e.VPC == "" && !held:
		why = "the cluster's VPC is not known yet. Add a Node, or set DO_CLUSTER_VPC_ID"
	case e.Exposure.Internal && lb.Network != model.Internal:
		why = fmt.Sprintf("it is not INTERNAL, as %s asks, and that cannot be changed", annotation.Network.Key)
	case e.Exposure.Doubt != "":
		return "it is unclear who may connect. " + strings.TrimSuffix(e.Exposure.Doubt, "?"), false
	case e.entitled(lb) || e.Adoption == AdoptAny && proof != ByUIDName:
		return "", false
	case e.busy(lb) != "":
		why, inUse = e.busy(lb)+". "+e.howToGrant(), len(lb.Backends.Droplets) > 0 || e.UseOf(lb) == Empty
	case e.Adoption == AdoptNever && !held:
		why = "LB_ADOPTION is never. " + e.howToGrant()
	default:
		return "", false
	}
	return why + ". " + e.howToStartAfresh(lb, proof), inUse && lb.Region != ""
}

func (e Evidence) howToGrant() string {
	return fmt.Sprintf(
		"To take it anyway, a cluster admin runs: kubectl mooring adopt %s/%s",
		e.Service.Namespace,
		e.Service.Name,
	)
}

// howToStartAfresh lists all that ties the Service to a load balancer.
func (e Evidence) howToStartAfresh(lb *model.LoadBalancer, proof Proof) string {
	var steps []string
	if e.Identity.ID == lb.ID {
		steps = append(steps, "remove "+string(annotation.KeyID))
	}
	if proof == ByName {
		steps = append(steps, "remove "+string(annotation.KeyAdoptByName))
	}
	if lb.Name == e.Name && (!e.isBound() || e.heldID() == lb.ID) {
		steps = append(steps, "set "+string(annotation.KeyName)+" to a free name")
	}
	switch {
	case e.heldID() != lb.ID && e.isBound():
		return "To stay with the present one, " + strings.Join(steps, " and ")
	case e.heldID() != lb.ID:
	case e.isBound():
		steps = append(steps, "set "+string(annotation.KeyDisown)+" to true until the Service says Disowned")
	default:
		steps = append(steps, "run kubectl mooring release "+e.Binding.Name)
	}
	return "For a new load balancer and IP instead, " + strings.Join(steps, " and ")
}

// taken says who has a better right to a load balancer, and how they can give it up.
func (e Evidence) taken(lb *model.LoadBalancer) string {
	entitled := e.entitled(lb)
	switch holder := cmp.Or(e.Bindings.Holder(lb.ID, e.bindingName()), e.creatorOf(lb)); {
	case holder == nil:
	case holder.Spec.Released == "" && holder.Spec.Service.Namespace == v1alpha1.SharedNamespace:
		return fmt.Sprintf("%s holds it. To share it%s", e.describeHolder(holder), HowToShare(holder))
	case holder.Spec.Released == "" && e.Service.Namespace == v1alpha1.SharedNamespace:
		return fmt.Sprintf(
			"%s holds it. Set %s to %s on that Service to share it",
			e.describeHolder(holder),
			annotation.KeyShared,
			e.Service.Name,
		)
	case holder.Spec.Released == "":
		return fmt.Sprintf(
			"%s holds it. Set %s on that Service to hand it on. To share it%s",
			e.describeHolder(holder),
			annotation.KeyDisown,
			HowToShare(holder),
		)
	case !entitled || !Yields(holder, lb.ID):
		return e.describeHolder(holder) + " holds it. " + e.howToGrant()
	}
	own := e.claimOn(lb, e.Service, e.Identity, entitled)
	for _, svc := range e.Mentioning(lb) {
		rival, ok := e.rival(lb, svc)
		// One that merely asks cannot have what this Service's binding holds, so it must not stand in the way.
		if ok && e.heldID() == lb.ID && !rival.published && !rival.entitled && e.Binding.Spec.Heir != svc.UID {
			continue
		}
		if ok && rival.beats(own) {
			return fmt.Sprintf("%s has a prior claim to it. Set %s on that Service to hand it on",
				DescribeService(e.Service, svc.Namespace, svc.Name), annotation.KeyDisown)
		}
	}
	return ""
}

// claim is the standing of an unbound Service towards a load balancer.
type claim struct {
	service                                    *corev1.Service
	published, entitled, otherClass, forwarded bool
}

func (e Evidence) claimOn(lb *model.LoadBalancer, svc *corev1.Service, id annotation.Identity, entitled bool) claim {
	// An address that was copied with a Service stands for nothing on a load balancer that does not reach this cluster.
	published := Publishes(svc, id.Hostname, lb) && e.UseOf(lb) != Foreign
	return claim{
		service: svc, published: published, entitled: entitled,
		otherClass: ptr.Deref(svc.Spec.LoadBalancerClass, "") != e.Class, forwarded: published && forwardsTo(svc, lb),
	}
}

// rival returns another Service's claim, if it has one.
func (e Evidence) rival(lb *model.LoadBalancer, svc *corev1.Service) (claim, bool) {
	name := v1alpha1.BindingName(svc.Namespace, svc.Name)
	if name == e.bindingName() || svc.Spec.Type != corev1.ServiceTypeLoadBalancer {
		return claim{}, false
	}
	if IsBound(e.Bindings.Get(name), svc) {
		return claim{}, false // it has another
	}
	id := annotation.IdentityOf(svc.Annotations)
	c := e.claimOn(lb, svc, id, GrantOf(e.Bindings.Get(name), svc, lb.ID) != nil)
	return c, !id.Disown && id.Shared == "" &&
		(c.published || Asks(id, lb) && (id.ID == lb.ID || c.entitled) && (svc.DeletionTimestamp == nil || c.otherClass))
}

// beats ranks claims: the Service that is served, then one with a grant, then one that another
// controller looks after, then the one whose ports are forwarded, then the older.
func (c claim) beats(o claim) bool {
	first := func(a, b bool) int {
		switch {
		case a == b:
			return 0
		case a:
			return -1
		}
		return 1
	}
	return cmp.Or(
		first(c.published, o.published),
		first(c.entitled, o.entitled),
		first(c.otherClass, o.otherClass),
		first(c.forwarded, o.forwarded),
		ByAge(c.service, o.service),
	) < 0
}

func (e Evidence) describeHolder(b *v1alpha1.LoadBalancerBinding) string {
	return DescribeHolder(e.Service, b)
}

// DescribeHolder names a binding to the owner of a Service, who may not see other namespaces.
func DescribeHolder(to *corev1.Service, b *v1alpha1.LoadBalancerBinding) string {
	ref := b.Spec.Service
	switch {
	case b.Spec.Released == "":
		return DescribeService(to, ref.Namespace, ref.Name)
	case ref.Namespace == to.Namespace:
		return fmt.Sprintf("the %s LoadBalancerBinding %s", b.Spec.Released, b.Name)
	}
	return fmt.Sprintf("the %s LoadBalancerBinding of a Service in another namespace", b.Spec.Released)
}

// DescribeService names a Service to the owner of another, who may not see other namespaces.
func DescribeService(to *corev1.Service, namespace, name string) string {
	if namespace == v1alpha1.SharedNamespace {
		return v1alpha1.SharedKind + " " + name
	}
	if namespace == to.Namespace || to.Namespace == v1alpha1.SharedNamespace {
		return "Service " + namespace + "/" + name
	}
	return "a Service in another namespace"
}

// HowToShare completes "to share it" for the load balancer that a binding holds.
func HowToShare(b *v1alpha1.LoadBalancerBinding) string {
	if b.Spec.Service.Namespace == v1alpha1.SharedNamespace {
		return fmt.Sprintf(", set %s to %s", annotation.KeyShared, b.Spec.Service.Name)
	}
	return fmt.Sprintf(", have both Services name a SharedLoadBalancer in %s", annotation.KeyShared)
}
