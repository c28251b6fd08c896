package status

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
)

// This file decides which addresses a Service publishes while it moves from one load balancer to another.

// Move is a Service's wait for its next load balancer.
type Move struct {
	// Next is that load balancer, or nil while there is none.
	Next *model.LoadBalancer
	// ToShared is set if it is a shared one.
	ToShared bool
	// HealthyAt is when it must have passed its health checks. It is zero until it forwards the Service's ports.
	HealthyAt time.Time
	// SwitchAt is when the Service is to publish it in the first place. It is zero while HealthyAt is.
	SwitchAt time.Time
}

// describeMove keeps the old address published until the switch.
func (e *explanation) describeMove() {
	switch {
	case e.Successor != nil:
		e.Add(report.Notef(report.Waiting,
			"Load balancer %s is to be replaced. It serves until the new one has been created, and works.", e.Live.ID))
	case e.ReplacementWaits:
		e.Add(report.Notef(report.Waiting,
			"Load balancer %s is replaced once it has an address, and the Service's last move has ended.", e.Live.ID))
	}
	if e.Move == nil {
		return
	}
	e.Add(report.Note{Reason: report.Waiting, Text: e.whyNotSwitched()})

	isNext := func(in corev1.LoadBalancerIngress) bool { return e.Move.Next != nil && hasAddress(e.Move.Next, in) }
	next := e.Ingress
	if e.Move.ToShared && e.IsBound() {
		next = e.Standing.Report.Ingress // the Service's own load balancer is the old way, and is published as ever
	} else {
		old := slices.DeleteFunc(slices.Clone(e.Owner.Status.LoadBalancer.Ingress), isNext)
		e.Ready, e.NoLB, e.Ingress = nil, false, &corev1.LoadBalancerStatus{Ingress: old}
	}

	// kube-proxy accepts a network load balancer's packets only once a Service shows its address. So that address is shown
	// in second place for a moment, before any client is sent there.
	isHealthy := !e.Move.HealthyAt.IsZero() && !e.Now.Before(e.Move.HealthyAt)
	hasBothAddresses := next != nil && e.Ingress != nil
	if isHealthy && e.Move.Next.Type == model.RegionalNetwork && hasBothAddresses {
		e.Ingress = &corev1.LoadBalancerStatus{Ingress: slices.Concat(e.Ingress.Ingress, next.Ingress)}
	}
	e.recheckAt(e.Move.HealthyAt)
}

func (e *explanation) whyNotSwitched() string {
	old := "its present load balancer"
	leaving := sharing.Leaving(e.Snapshot, e.Owner)
	if len(leaving) > 0 {
		old = "SharedLoadBalancer " + claim.KeyIn(leaving[0]).Name
	}
	if e.Move.HealthyAt.IsZero() {
		return fmt.Sprintf("Until it is served elsewhere, this Service keeps its ports on %s.", old)
	}
	return fmt.Sprintf("This Service switches to %s once that has had time to pass its health checks. "+
		"Until then it keeps its ports on %s.", e.Move.Next.IP, old)
}

func hasAddress(lb *model.LoadBalancer, in corev1.LoadBalancerIngress) bool {
	return in.IP != "" && (in.IP == lb.IP || in.IP == lb.IPv6)
}

// previous is a load balancer that a Service has switched away from, and that forwards for it until the overlap ends.
type previous struct {
	lb     *model.LoadBalancer
	endsAt time.Time
}

func (f *Facts) previousLBs() []previous {
	var found []previous
	add := func(b *v1alpha1.LoadBalancerBinding, endsAt time.Time) {
		lb := f.Held(b)
		leadsHere := lb != nil && f.Forwards(lb) && !f.IsTaken(b, lb)
		if leadsHere && f.Now.Before(endsAt) {
			found = append(found, previous{lb: lb, endsAt: endsAt})
		}
	}
	overlap, _ := f.Owner.Settings.Overlap()
	for _, b := range f.Bindings.PreviousOf(f.Owner.UID) {
		add(b, b.Spec.Overlap.SwitchedAt.Add(overlap))
	}
	for _, b := range sharing.StillForwarding(f.Snapshot, f.Owner.Key) {
		if claim.KeyIn(b).Name != f.Owner.JoinsShared() {
			add(b, sharing.OverlapEnd(f.Snapshot, b, f.Owner))
		}
	}
	slices.SortFunc(found, func(a, b previous) int { return a.endsAt.Compare(b.endsAt) })
	return found
}

// describeOverlap says until when the previous address works. That of a network load balancer stays in the status, after
// the new one, because kube-proxy accepts its packets only while it is there.
func (e *explanation) describeOverlap() {
	isServing := e.Ready != nil && e.Ready.Status == metav1.ConditionTrue && e.Ingress != nil
	if e.Move != nil || !isServing {
		return
	}
	ready, ingress := *e.Ready, slices.Clone(e.Ingress.Ingress)
	for _, p := range e.previousLBs() {
		if e.isMoreOpenThanPresent(p.lb) {
			continue
		}
		e.recheckAt(p.endsAt)
		ready.Message += fmt.Sprintf(" Its previous address, %s, works until %s.", p.lb.IP, report.Time(p.endsAt))
		for _, shown := range e.Owner.Status.LoadBalancer.Ingress {
			if p.lb.Type == model.RegionalNetwork && hasAddress(p.lb, shown) {
				shown.Hostname = ""
				ingress = append(ingress, shown)
			}
		}
	}
	e.Ready, e.Ingress = &ready, &corev1.LoadBalancerStatus{Ingress: ingress}
}

// isMoreOpenThanPresent reports whether a load balancer is public, and the one that the Service has now is internal.
func (f *Facts) isMoreOpenThanPresent(lb *model.LoadBalancer) bool {
	present := sharing.PresentBinding(f.Snapshot, f.Owner)
	return lb.Network.IsMoreOpenThan(ownership.NetworkOf(present))
}
