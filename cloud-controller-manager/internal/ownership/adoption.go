package ownership

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
)

func (e Evidence) adopt(lb *cloud.LoadBalancer, proof Proof) *Decision {
	why := e.refusal(lb)
	switch {
	case why != "" && proof == ByName:
		return &Decision{Verdict: Conflict, ID: lb.ID, Why: fmt.Sprintf("%s \"true\" asks for load balancer %s (%s), but %s.",
			annotation.KeyAdoptByName, annotation.Quote(lb.Name), lb.ID, why)}
	case why != "":
		return &Decision{Verdict: Conflict, ID: lb.ID, Why: RefusedID(lb.ID, why)}
	case e.serves(lb):
		return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByServing}
	case e.VPC == "":
		return &Decision{Verdict: Conflict, ID: lb.ID, Why: fmt.Sprintf(
			"Load balancer %s cannot be adopted until the cluster's VPC is known. Add a Node, or set DO_CLUSTER_VPC_ID.", lb.ID)}
	}
	return &Decision{Verdict: Adopt, ID: lb.ID, Proof: proof}
}

// RefusedID words the refusal of the ID annotation.
func RefusedID(id cloud.LBID, why string) string {
	return fmt.Sprintf("%s %s asks for a load balancer, but %s.", annotation.KeyID, annotation.Quote(string(id)), why)
}

// refusal says why a load balancer may not be adopted, and the way out.
func (e Evidence) refusal(lb *cloud.LoadBalancer) string {
	const orRemove = ", or remove the annotation"
	if why := e.taken(lb); why != "" {
		return why + orRemove
	}
	if why := e.elsewhere(lb); why != "" {
		return why + ". Name one beside the cluster" + orRemove
	}
	switch {
	case e.serves(lb):
	case e.Adoption == AdoptNever:
		return "LB_ADOPTION is never. Ask the cluster's operator to allow adoption" + orRemove
	case e.Adoption == AdoptIdle && !e.Idle(lb):
		return "LB_ADOPTION is idle, and " + e.notIdle(lb) + ". Take those backends off it" + orRemove
	}
	return ""
}

// taken says who has a better right to a load balancer, and how they can give it up.
func (e Evidence) taken(lb *cloud.LoadBalancer) string {
	if holder := cmp.Or(e.Bindings.Holder(lb.ID, e.bindingName()), e.creatorOf(lb)); holder != nil {
		if holder.Spec.Released != "" {
			return e.describeHolder(holder) + " holds it. Delete that LoadBalancerBinding to hand it on"
		}
		return fmt.Sprintf("%s holds it. Set %s on that Service to hand it on", e.describeHolder(holder), annotation.KeyDisown)
	}
	own := claimOn(lb, e.Service, e.Identity, false)
	for _, svc := range e.Mentioning(lb) {
		if rival, ok := e.rival(lb, svc); ok && rival.beats(own) {
			return fmt.Sprintf("%s has a prior claim to it. Set %s on that Service to hand it on",
				DescribeService(e.Service, svc.Namespace, svc.Name), annotation.KeyDisown)
		}
	}
	return ""
}

// claim is the standing of an unbound Service towards a load balancer.
type claim struct {
	service                          *corev1.Service
	published, otherClass, forwarded bool
}

func claimOn(lb *cloud.LoadBalancer, svc *corev1.Service, id annotation.Identity, otherClass bool) claim {
	published := Publishes(svc, id.Hostname, lb)
	return claim{service: svc, published: published, otherClass: otherClass, forwarded: published && forwardsTo(svc, lb)}
}

// rival returns another Service's claim, if it has one.
func (e Evidence) rival(lb *cloud.LoadBalancer, svc *corev1.Service) (claim, bool) {
	name := v1alpha1.BindingName(svc.Namespace, svc.Name)
	if name == e.bindingName() || svc.Spec.Type != corev1.ServiceTypeLoadBalancer {
		return claim{}, false
	}
	if IsBound(e.Bindings.Get(name), svc) {
		return claim{}, false // it has another
	}
	id := annotation.IdentityOf(svc.Annotations)
	c := claimOn(lb, svc, id, ptr.Deref(svc.Spec.LoadBalancerClass, "") != e.Class)
	return c, !id.Disown && (c.published || id.ID == lb.ID && (svc.DeletionTimestamp == nil || c.otherClass))
}

// beats ranks claims: the Service that is served, then one that another controller
// looks after, then the one whose ports are forwarded, then the older.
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
		first(c.otherClass, o.otherClass),
		first(c.forwarded, o.forwarded),
		c.service.CreationTimestamp.Compare(o.service.CreationTimestamp.Time),
		cmp.Compare(c.service.Namespace, o.service.Namespace),
		cmp.Compare(c.service.Name, o.service.Name),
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
	if namespace == to.Namespace {
		return "Service " + namespace + "/" + name
	}
	return "a Service in another namespace"
}
