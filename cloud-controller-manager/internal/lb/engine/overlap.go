package engine

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file is about the time for which a load balancer goes on forwarding after a Service has switched away from it.

// publishingLeeway is how long after a switch is recorded the Service's status may follow, without a new record.
const publishingLeeway = 3 * time.Second

// restartOverlap records a switch again if the Service's status has yet to follow it, as after a crash. Otherwise the
// overlap would run out while clients are still being sent to the old address.
func restartOverlap(f *Facts) Result {
	if f.RestartedOverlap == nil {
		return Result{}
	}
	return f.attempt(WriteBinding{Binding: f.RestartedOverlap}, nil)
}

// restartedOverlap returns the binding of the load balancer that the Service has switched away from, with its overlap
// beginning now. It is nil unless the status is late. A status that has only a hostname does not change at a switch, so
// it is never late.
func (f *Facts) restartedOverlap() *binding {
	isManagedService := f.Owner != nil && !f.Owner.IsShared() && f.Owner.IsManaged()
	if !isManagedService || f.Move != nil {
		return nil
	}
	next, _ := f.nextLB()
	if next == nil || next.IP == "" || f.Owner.SendsClientsTo(next.IP) {
		return nil
	}
	isLate := func(b *binding, switchedAt metav1.Time) bool {
		return f.Owner.SendsClientsTo(b.Status.IP) && f.hasReached(switchedAt.Add(publishingLeeway))
	}
	for _, b := range f.Bindings.PreviousOf(f.Owner.UID) {
		if isLate(b, b.Spec.Overlap.SwitchedAt) {
			return f.withOverlap(setOverlap(b, nil))
		}
	}
	for _, b := range f.Bindings.Sharing(f.Owner.Key) {
		holder := ownership.HolderIn(b, f.Owner.Key)
		if holder != nil && holder.SwitchedAt != nil && isLate(b, *holder.SwitchedAt) {
			return markSwitched(b, f.Owner.Key, f.Now)
		}
	}
	return nil
}

// endOverlap has a Service's previous load balancer follow its deletion policy, once the overlap is over or the Service
// departs. If the Service no longer asks for that, the load balancer stays as an ordinary orphan.
func endOverlap(f *Facts) Result {
	b, service := f.Binding, f.Claim.LastOwner
	if b.Spec.Overlap == nil {
		return Result{}
	}
	if service == nil || service.UID != b.Spec.Service.UID || service.Settings.Identity.Disown {
		return f.save(setOverlap(b, nil), nil)
	}
	if !service.Departing {
		overlap, isGiven := service.Settings.Overlap()
		if !isGiven {
			which := "replacement-overlap has been removed, so this Service's previous load balancer"
			return f.save(setOverlap(b, nil), nil, leftRunning(which, b))
		}
		times := v1alpha1.Overlap{SwitchedAt: b.Spec.Overlap.SwitchedAt}
		times.EndsAt = metav1.NewTime(times.SwitchedAt.Add(overlap))
		// The policy goes on record, because a tool may strip it in the edit that deletes the Service.
		recorded := f.save(setPolicy(setOverlap(b, &times), service), nil)
		if recorded.Step != nil || !f.hasReached(times.EndsAt.Time) {
			return recorded.then(wakeAt(times.EndsAt.Time))
		}
	}
	lb := f.KeptLB
	// Nothing goes until the Service's status sends clients elsewhere.
	hasMovedOn := service.Departing || service.HasAddress() && !ownership.PublishesIP(service, lb)
	if !hasMovedOn || service.Settings.Identity.BlocksDeletion {
		return Result{}
	}

	parting := ownership.PartWithPrevious(f.FactsFor(service), b, f.Now, f.Policy.ResyncPeriod)
	if parting.Kept != "" {
		return f.save(setOverlap(markReleased(b, service, parting), nil), nil, report.Notef(report.Retained,
			"This Service's previous load balancer, %s, is retained under LoadBalancerBinding %s, because %s. "+
				"To delete it, run: kubectl mooring delete-orphan %s", lb.ID, b.Name, parting.Why, b.Name))
	}
	// At the end of the overlap there is no departure to go by, so the reads must be from this reconcile too.
	reads := f.readsBeforeDeletion(lb, later(f.Memory.departedAt, f.Began))
	return f.attempt(Delete{Live: lb, Binding: markDeleting(b)}, reads)
}
