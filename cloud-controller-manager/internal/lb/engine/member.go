package engine

import (
	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
)

// This file is what a Service's own claim does as the Service joins or leaves a SharedLoadBalancer.
// The Service's rules there belong to that object's claim.

// join lets go of the Service's own load balancer once the shared one serves the Service, or is to be that very one.
// Until then the Service's own is kept up as ever.
func join(f *Facts) Result {
	b := f.Binding
	if !f.IsJoining() || !f.HasOwnBinding() {
		return Result{}
	}
	isGettingAnotherLB := len(b.Spec.Intents) > 0 || b.Spec.DisplacedID != ""
	if isGettingAnotherLB {
		return Result{}
	}
	var standing claim.Standing
	current := sharing.CurrentStanding(f.Snapshot)
	if current != nil {
		standing = *current
	}

	id := model.LBID(b.Spec.LoadBalancerID)
	var action Action
	var events []report.Note
	switch {
	case id == "" && sharing.KeepsClientsOut(b) && !standing.Served:
		return Result{} // the Service may yet need the network and lists that the binding has for its next load balancer
	case id == "":
		action = DropBinding{Binding: b}
	case standing.Takes == id:
		handOver := ownership.Parting{Kept: v1alpha1.Retained, Heir: f.Joined}
		action = WriteBinding{Binding: markReleased(b, f.Owner, handOver), LetGo: id}
		events = append(events, report.Notef(report.Retained,
			"Load balancer %s is handed to SharedLoadBalancer %s with its IP.", id, f.Joined.Name))
	case standing.Served && f.maySwitch() && f.movesToShared():
		previous := f.withOverlap(markOrphaned(b))
		action = WriteBinding{Binding: previous, LetGo: id}
		which := "This Service has joined SharedLoadBalancer " + f.Joined.Name + ", and has its IP. Its previous load balancer"
		events = append(events, f.switchEvent(which, previous))
	default:
		return Result{}
	}
	return takeBackID(f).before(f.attempt(action, []Read{f.liveOwner()}, events...))
}

// inheritAccess is for a Service that leaves a restricted SharedLoadBalancer, and has no load balancer of its own yet.
// It copies the network, the allow-list and the deny-list to the Service's binding, so that the next one is no more open.
func inheritAccess(f *Facts) Result {
	if !f.IsWanted() {
		return Result{}
	}
	from, b := sharing.ToInheritFrom(f.Snapshot, f.Owner), f.Binding
	mayWriteBinding := b == nil || !ownership.IsBusy(b) && b.Spec.Class == f.Class
	if from == nil || !mayWriteBinding {
		return Result{}
	}
	return f.save(inherit(b, f.Owner, f.Class, from), []Read{f.liveOwner()})
}

func (f *Facts) hasYetToInherit() bool { return sharing.ToInheritFrom(f.Snapshot, f.Owner) != nil }

// sharedRulesBlocker says why a departing Service must wait for its rules on a shared load balancer to go. Otherwise the
// next Service to be given its node ports would get their traffic. It is nil if there are no such rules.
func (f *Facts) sharedRulesBlocker() *report.Blocker {
	for _, b := range f.Bindings.Sharing(f.Owner.Key) {
		mayGetRule := b.Spec.Released == "" || len(b.Spec.Intents) > 0
		mayForward := mayGetRule || sharing.ForwardsFor(f.Snapshot, b, f.Owner.Key)
		if b.Spec.Class == f.Class && mayForward {
			return &report.Blocker{Note: report.Notef(report.Waiting,
				"Waiting for SharedLoadBalancer %s to stop forwarding this Service's ports.", claim.KeyIn(b).Name)}
		}
	}
	return nil
}
