package plugin

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/hops"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file shows a Service that moves from one load balancer to another. Its entry always has the one that clients
// are sent to. The other one is its next before the switch, and its previous one during the overlap.

// nextLB is the load balancer that a Service is moving to. Its fields are empty until they are known.
type nextLB struct {
	ID string `json:"id,omitempty"`
	IP string `json:"ip,omitempty"`
}

// previousLB is a load balancer that a Service has left, and whose overlap has yet to end.
type previousLB struct {
	ID            string      `json:"id"`
	IP            string      `json:"ip"`
	OverlapEndsAt metav1.Time `json:"overlapEndsAt"`
}

// showMove adds a Service's other load balancers to its entry.
func (e entry) showMove(bindings *ownership.Index) entry {
	owner := e.owner
	if owner.IsShared() || !owner.HasAddress() {
		return e
	}
	e.Previous = previousLBs(owner, bindings)
	leaving, next := moveOf(owner, bindings)
	if leaving == nil {
		return e
	}

	shown := bindingEntry(leaving)
	shown.Namespace, shown.Service, shown.Shared, shown.Health = e.Namespace, e.Service, e.Shared, e.Health
	shown.owner, shown.leaving, shown.Previous, shown.Next = owner, leaving, e.Previous, &nextLB{}
	if claim.KeyIn(leaving).IsShared() {
		shown.Item = e.Item // The price is the SharedLoadBalancer's.
	}
	// Until a new load balancer has an address, its binding may show that of the one before.
	if next != nil && next.Status.IP != leaving.Status.IP {
		shown.Next = &nextLB{ID: next.Spec.LoadBalancerID, IP: next.Status.IP}
	}
	if onlyWaits(owner) {
		shown.Health = moving
	}
	return shown
}

// moveOf returns the binding of the load balancer that a Service is leaving and still publishes, or nil.
// next is the binding that it is moving to, which may be nil too.
func moveOf(service *claim.Owner, bindings *ownership.Index) (leaving, next *binding.Binding) {
	own := bindings.Get(service.BindingName())
	if !service.Has(own) {
		own = nil
	}
	next = own
	joined := service.JoinsShared()
	if joined != "" {
		next = bindings.Get(claim.SharedKey(joined).BindingName())
	}
	published := ownership.StillPublished(own)
	if published != nil {
		return published, next
	}
	if next != nil && next != own && service.IsBoundBy(own) {
		return own, next
	}
	for _, b := range bindings.Sharing(service.Key) {
		holder := ownership.HolderIn(b, service.Key)
		isPublished := b.Status.IP == service.Status.LoadBalancer.Ingress[0].IP
		hasYetToSwitch := holder != nil && holder.SwitchedAt == nil
		hasLeft := claim.KeyIn(b).Name != service.JoinsShared()
		if hasLeft && hasYetToSwitch && isPublished {
			return b, next
		}
	}
	return nil, nil
}

// onlyWaits reports whether a Service is served, and nothing but time stands between it and what it asks for.
func onlyWaits(service *claim.Owner) bool {
	ready, synced := service.Condition(report.ConditionReady), service.Condition(report.ConditionSynced)
	if ready == nil || synced == nil || ready.Status != metav1.ConditionTrue {
		return false
	}
	reason := report.Reason(synced.Reason)
	return reason == report.Waiting || reason == report.Provisioning
}

func previousLBs(service *claim.Owner, bindings *ownership.Index) []previousLB {
	var found []previousLB
	for _, b := range bindings.PreviousOf(service.UID) {
		found = append(found, previousLB{ID: b.Spec.LoadBalancerID, IP: b.Status.IP, OverlapEndsAt: b.Spec.Overlap.EndsAt})
	}
	overlap, _ := service.Settings.Overlap()
	for _, b := range bindings.Sharing(service.Key) {
		holder := ownership.HolderIn(b, service.Key)
		if holder != nil && holder.SwitchedAt != nil && overlap > 0 {
			endsAt := metav1.NewTime(holder.SwitchedAt.Add(overlap))
			found = append(found, previousLB{ID: b.Spec.LoadBalancerID, IP: b.Status.IP, OverlapEndsAt: endsAt})
		}
	}
	return found
}

// moveNotes has a line for each of the Service's other load balancers.
func (e entry) moveNotes() []string {
	var notes []string
	if e.Next != nil {
		notes = append(notes, "Next address: "+line(cmp.Or(e.Next.IP, "not known yet")))
	}
	for _, p := range e.Previous {
		notes = append(notes,
			fmt.Sprintf("Previous address: %s, whose overlap ends at %s", word(p.IP), report.Time(p.OverlapEndsAt.Time)))
	}
	return notes
}

// onOldLB narrows the facts about a Service that is moving to the load balancer which it still publishes. That one is
// not meant to get the Service's new ports and settings.
func onOldLB(facts hops.Facts) hops.Facts {
	facts.Differences = nil
	if facts.LB == nil {
		return facts
	}
	service := facts.Targets[0].Service.DeepCopy()
	service.Spec.Ports = slices.DeleteFunc(service.Spec.Ports, func(p corev1.ServicePort) bool {
		port := desired.PortOf(model.Rule{EntryProtocol: desired.Transport(p), EntryPort: int(p.Port)})
		return len(desired.RulesOn(facts.LB.Rules, []desired.Port{port})) == 0
	})
	if len(service.Spec.Ports) > 0 {
		facts.Targets[0].Service = service
	}
	return facts
}
