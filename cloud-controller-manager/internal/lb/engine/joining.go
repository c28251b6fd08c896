package engine

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file is what a Service's own claim does while the Service names a SharedLoadBalancer, whose claim has its rules.

// Joined is the SharedLoadBalancer that a Service names.
type Joined struct {
	// Object is nil if there is none of that name.
	Object *v1alpha1.SharedLoadBalancer
	// Membership is the last word of the object's claim on the Service, if any.
	Membership Membership
}

func (r *reconcile) joining() bool {
	return r.wanted() && !r.shared() && r.Settings.Identity.Shared != "" && !r.Settings.Identity.Disown
}

// membership returns nil while the object's claim has yet to look at this version of the Service.
func (r *reconcile) membership() *Membership {
	why := Unadmitted(r.Joined.Object, r.svc, r.World.Class)
	switch {
	case why != "":
	case r.Joined.Membership.Digest != r.member.Digest:
		return nil
	default:
		return &r.Joined.Membership
	}
	m := &Membership{}
	m.Add(report.Note{Reason: report.SharingRefused, Text: why})
	if r.portsKeptOn() == nil {
		m.Ingress, m.NoLB = &corev1.LoadBalancerStatus{}, true
	}
	return m
}

// portsKeptOn returns the binding of a SharedLoadBalancer that may still forward the Service's ports, or nil.
func (r *reconcile) portsKeptOn() *binding {
	for _, b := range r.World.Bindings.Sharing(r.svc) {
		if r.World.ForwardsFor(b, r.svc) {
			return b
		}
	}
	return nil
}

// inheritAccess has a Service that leaves a SharedLoadBalancer record that one's network and lists for its own.
func (r *reconcile) inheritAccess() *Step {
	if !r.wanted() || r.shared() {
		return nil
	}
	from, b := r.World.ToInheritFrom(r.svc, r.Settings), r.Binding
	if from == nil {
		return nil
	}
	if b != nil {
		isBusy := len(b.Spec.Intents) > 0 || b.Spec.Deleting || b.Spec.DisplacedID != ""
		if isBusy || b.Spec.Class != r.World.Class {
			return nil
		}
	}
	return r.save(inherit(b, r.member, r.World.Class, from), []Read{r.liveService()})
}

// describeKeptPorts leaves a Service the address of the SharedLoadBalancer that it no longer names, while that one
// forwards its ports and nothing else serves it.
func (r *reconcile) describeKeptPorts() {
	isServed := r.report.Ready != nil && r.report.Ready.Status == metav1.ConditionTrue
	if !r.wanted() || r.Settings.Identity.Disown || isServed || len(r.svc.Status.LoadBalancer.Ingress) == 0 {
		return
	}
	for _, b := range r.World.Bindings.Sharing(r.svc) {
		if b.Spec.Service.Name != r.Settings.Identity.Shared && r.World.ForwardsFor(b, r.svc) {
			r.report.Ready, r.report.Ingress, r.report.NoLB = nil, nil, false
			r.report.Add(report.Notef(report.Waiting,
				"Until it is served elsewhere, this Service keeps its ports on SharedLoadBalancer %s.", b.Spec.Service.Name))
			return
		}
	}
}

// Unadmitted says why a Service of a class cannot join the SharedLoadBalancer that it names, which may be nil. It is "" if it can.
func Unadmitted(object *v1alpha1.SharedLoadBalancer, svc *corev1.Service, class string) string {
	var why string
	switch {
	case object == nil:
		why = "does not exist. Create it, or correct " + string(annotation.KeyShared)
	case object.Spec.LoadBalancerClass != class:
		why = fmt.Sprintf(
			"is for Services of the loadBalancerClass %s. Join one of this Service's class",
			annotation.Quote(object.Spec.LoadBalancerClass),
		)
	case !object.Spec.Allows(svc.Namespace):
		why = fmt.Sprintf("does not admit the namespace %s. Have it added to spec.allowedNamespaces", svc.Namespace)
	default:
		return ""
	}
	return fmt.Sprintf("SharedLoadBalancer %s %s.", annotation.Quote(annotation.IdentityOf(svc.Annotations).Shared), why)
}

// join lets go of the Service's own load balancer once the shared one serves it, or is to be that very one. Until then it is kept up as ever.
func (r *reconcile) join() *Step {
	b := r.Binding
	if !r.joining() || !r.current() || len(b.Spec.Intents) > 0 || b.Spec.DisplacedID != "" {
		return nil
	}
	id, m := model.LBID(b.Spec.LoadBalancerID), r.membership()
	var action Action
	var events []report.Note
	switch {
	case id == "":
		action = DropBinding{Binding: b}
	case m == nil:
		return nil
	case m.Takes == id:
		heir := &corev1.Service{ObjectMeta: r.Joined.Object.ObjectMeta}
		action = WriteBinding{
			Binding: retain(b, r.member, ownership.Parting{Kept: v1alpha1.Retained, Heir: heir}),
			LetGo:   id,
		}
		events = append(
			events,
			report.Notef(report.Retained, "Load balancer %s is handed to SharedLoadBalancer %s with its IP.", id, heir.Name),
		)
	case m.Ready != nil && m.Ready.Status == metav1.ConditionTrue:
		action = WriteBinding{Binding: orphan(b), LetGo: id}
		events = append(
			events,
			report.Notef(
				report.OwnershipConflict,
				"This Service has joined SharedLoadBalancer %s, and has its IP. Its previous load balancer, %s, is left running and billed, "+
					"under LoadBalancerBinding %s. If it is not needed, run: kubectl mooring delete-orphan %[3]s",
				r.Joined.Object.Name,
				id,
				b.Name,
			),
		)
	default:
		return nil
	}
	return firstOf(r.takeBackID, func() *Step { return r.attempt(action, []Read{r.liveService()}, events...) })
}

// describeMembership reports whether there is anything to tell the Service yet.
func (r *reconcile) describeMembership() bool {
	m := r.membership()
	r.report.Behind = r.report.Behind || m == nil || m.Behind
	if m == nil {
		return r.Decision.Verdict != ownership.Member || len(r.report.Notes) > 0
	}
	r.report.Notes = append(r.report.Notes, m.Notes...)
	if r.Decision.Verdict == ownership.Member {
		r.report.Ready, r.report.NoLB, r.report.Ingress = m.Ready, m.NoLB, m.Ingress
		if id := r.Settings.Identity.ID; id != "" {
			r.report.Add(report.Minorf(
				report.IneffectiveAnnotation,
				"%s %s has no effect on a member. Remove it: digitalocean-cloud-controller-manager would give this Service the whole load balancer.",
				annotation.KeyID,
				annotation.Quote(string(id)),
			))
		}
	}
	return true
}

// stillForwarded reports whether a departing Service must wait for its rules to go. Otherwise the next Service to be
// given its node ports would get their traffic.
func (r *reconcile) stillForwarded() bool {
	for _, b := range r.World.Bindings.Sharing(r.svc) {
		mayForward := b.Spec.Released == "" || r.World.ForwardsFor(b, r.svc)
		if b.Spec.Class == r.World.Class && mayForward {
			r.report.Add(report.Notef(report.Waiting,
				"Waiting for SharedLoadBalancer %s to stop forwarding this Service's ports.", b.Spec.Service.Name))
			return true
		}
	}
	return false
}

// showsDeadAddress reports whether a Service without a load balancer publishes an address that Mooring gave it, and
// that no load balancer has any more.
func (r *reconcile) showsDeadAddress() bool {
	ingress := r.svc.Status.LoadBalancer.Ingress
	if !report.Judged(r.svc) || r.World.LBs.ListedAt.IsZero() || len(ingress) == 0 || ingress[0].IP == "" {
		return false
	}
	return r.Settings.Identity.ID == "" && len(r.World.LBs.At(ingress[0].IP)) == 0
}

// showsShared reports whether a Service that has left a SharedLoadBalancer still publishes its address.
func (r *reconcile) showsShared() bool {
	return slices.ContainsFunc(r.svc.Status.LoadBalancer.Ingress, func(in corev1.LoadBalancerIngress) bool {
		return slices.ContainsFunc(r.World.LBs.At(in.IP), func(lb *model.LoadBalancer) bool {
			holder := r.World.Bindings.Holder(lb.ID, "")
			return holder != nil && holder.Spec.Service.Namespace == v1alpha1.SharedNamespace
		})
	})
}
