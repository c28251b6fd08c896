package engine

import (
	"cmp"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/kept"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/status"
)

// A Service moves to another load balancer when it joins a shared one, leaves one, adopts another, or has its own
// replaced. All four make before they break:
//
//  1. The old way stays published until the next load balancer works, and has had time to pass its health checks.
//  2. The switch is recorded on the old way's binding. From then on the Service publishes the new address.
//  3. The old way goes on forwarding for the Service's replacement-overlap. That is in overlap.go.

// kubeProxyLead is how long a network load balancer's address is shown in second place before the switch, so that
// kube-proxy on every Node accepts its packets by then.
const kubeProxyLead = 5 * time.Second

// moveMemory says since when the load balancer that a Service is moving to has worked. A restart starts that wait again.
type moveMemory struct {
	to         model.LBID
	worksSince time.Time
}

func observeMove(f *Facts) {
	if f.Owner == nil || f.Owner.IsShared() {
		return
	}
	if f.keepsDisplaced() {
		observeDisplaced(f)
	}
	if !f.hasOldWay() {
		f.Memory.move = moveMemory{}
		return
	}

	next, works := f.nextLB()
	f.Move = &status.Move{Next: next, ToShared: f.movesToShared()}
	// A replacement that is no longer wanted is about to be deleted, so its address must never be published.
	if next == nil || !next.Serving() || f.abandonsReplacement() {
		f.Memory.move = moveMemory{}
		return
	}
	if f.Memory.move.to != next.ID {
		f.Memory.move = moveMemory{to: next.ID}
	}
	if works {
		f.Memory.move.worksSince = cmp.Or(f.Memory.move.worksSince, f.Now)
	}
	since := f.Memory.move.worksSince
	if !since.IsZero() {
		f.Move.HealthyAt, f.Move.SwitchAt = f.switchTimes(next, since)
	}
}

func (f *Facts) switchTimes(next *model.LoadBalancer, worksSince time.Time) (healthyAt, switchAt time.Time) {
	// A Service that has gone back before it had left has nothing to wait for.
	if f.Owner.SendsClientsTo(next.IP) {
		return worksSince, worksSince
	}
	healthyAt = worksSince.Add(next.HealthCheck.TimeToHealthy())
	if next.Type == model.RegionalNetwork {
		return healthyAt, healthyAt.Add(kubeProxyLead)
	}
	return healthyAt, healthyAt
}

// hasOldWay reports whether the Service publishes a load balancer that it is leaving, and that still works.
func (f *Facts) hasOldWay() bool {
	if !f.Owner.IsManaged() || !f.Owner.HasAddress() {
		return false
	}
	// The own load balancer need not be active, because DigitalOcean may show it as new while an update is applied.
	ownLBWorks := f.Owns() && f.Live.IP != "" && f.Live.Status != model.Errored
	leavesOwnLB := f.IsJoining() && ownLBWorks && f.Standing.Served
	return leavesOwnLB || f.publishesAnotherLB()
}

// publishesAnotherLB reports whether the Service's way in is a load balancer other than the one that it is bound to.
func (f *Facts) publishesAnotherLB() bool {
	return f.keepsDisplaced() || len(sharing.Leaving(f.Snapshot, f.Owner)) > 0
}

// movesToShared reports whether the Service's next load balancer is a shared one. A Service that is on its way to a load
// balancer of its own finishes that move first.
func (f *Facts) movesToShared() bool {
	isMovingToOwnLB := f.Owns() && f.publishesAnotherLB()
	return f.IsJoining() && !isMovingToOwnLB
}

// nextLB returns the load balancer that the Service is moving to, or nil, and whether that forwards the Service's ports.
func (f *Facts) nextLB() (next *model.LoadBalancer, works bool) {
	if f.movesToShared() {
		shared := f.Bindings.Get(claim.SharedKey(f.Owner.JoinsShared()).BindingName())
		if shared == nil || !sharing.ForwardsFor(f.Snapshot, shared, f.Owner.Key) {
			return nil, false
		}
		standing := sharing.CurrentStanding(f.Snapshot)
		return f.Held(shared), standing != nil && standing.Served
	}
	if !f.Owns() {
		return nil, false
	}
	awaitsCertificate := f.Desired.UsesSecret && f.Certificate.ID == ""
	lacksSetting := len(diff.Among(f.Update.Asked, diff.Rules, diff.HealthCheck, diff.Firewall, diff.ProxyProtocol)) > 0
	return f.Live, f.reachesUs() && !f.Desired.Restrained && !awaitsCertificate && !lacksSetting
}

// maySwitch reports whether the Service may leave its old way now.
func (f *Facts) maySwitch() bool {
	return f.Move == nil || !f.Move.SwitchAt.IsZero() && f.hasReached(f.Move.SwitchAt)
}

// hasYetToRecordSwitch reports whether the status would show the next load balancer before the bindings do. Meanwhile
// that one could still be deleted as a replacement that was never published, or the old one without its overlap.
func (f *Facts) hasYetToRecordSwitch() bool {
	// A Service that has lost its address has no old way to publish, and does not wait for the switch.
	skipsWait := f.Move == nil && f.keepsDisplaced() && f.Owner.IsManaged()
	return skipsWait || f.RestartedOverlap != nil
}

// awaitSwitch wakes the claim when the Service may switch.
func awaitSwitch(f *Facts) Result {
	if f.maySwitch() {
		return Result{}
	}
	return wakeAt(f.Move.SwitchAt)
}

// switchFromShared records, on a shared load balancer that the Service is leaving, that it is now served elsewhere.
func switchFromShared(f *Facts) Result {
	if f.Move == nil || !f.maySwitch() {
		return Result{}
	}
	leaving := sharing.Leaving(f.Snapshot, f.Owner)
	if len(leaving) == 0 {
		return Result{}
	}
	b := markSwitched(leaving[0], f.Owner.Key, f.Now)
	event := report.Notef(report.Switched,
		"This Service now has the address %s. It keeps its ports on SharedLoadBalancer %s, at %s, until %s.",
		f.Move.Next.IP, claim.KeyIn(b).Name, b.Status.IP, report.Time(sharing.OverlapEnd(f.Snapshot, b, f.Owner)))
	return f.attempt(WriteBinding{Binding: b}, nil, event)
}

// awaitLeavers wakes a SharedLoadBalancer's claim when a Service that has left it is to give up its ports.
func awaitLeavers(f *Facts) Result {
	var result Result
	for _, m := range f.Claim.Members {
		endsAt := sharing.OverlapEnd(f.Snapshot, f.Binding, m.Owner)
		if !f.hasReached(endsAt) {
			result = result.then(wakeAt(endsAt))
		}
	}
	return result
}

// displacedLB returns the load balancer that the binding holds beside its own, or nil if that does not show.
func (f *Facts) displacedLB() *model.LoadBalancer { return f.Held(f.displacedBinding()) }

// displacedBinding returns the binding that the displaced load balancer gets when it is set aside.
func (f *Facts) displacedBinding() *binding {
	id := model.LBID(f.Binding.Spec.DisplacedID)
	return newOrphan(f.Binding, id, f.LBs.Get(id))
}

// keepsDisplaced reports whether the displaced load balancer is still the Service's way in.
func (f *Facts) keepsDisplaced() bool {
	if !f.HasOwnBinding() || f.Binding.Spec.Displaced == nil || !f.Binding.Spec.Displaced.Published {
		return false
	}
	// An unpublished replacement is undone if the Service stops wanting it, so that one keeps its predecessor even then.
	if !f.Owner.IsManaged() && !ownership.IsReplacing(f.Binding) {
		return false
	}
	lb := f.displacedLB()
	if lb == nil {
		return !f.LBs.Absent(model.LBID(f.Binding.Spec.DisplacedID))
	}
	return !f.IsTaken(f.displacedBinding(), lb)
}

func observeDisplaced(f *Facts) {
	b := f.displacedBinding()
	f.KeptLB = f.Held(b)
	if f.KeptLB == nil || !f.Owner.IsManaged() || f.Decision.Verdict == ownership.Frozen {
		return
	}
	f.Memory.kept = f.Memory.kept.caughtUp(b, f.Now)
	f.Kept = kept.Published(f.Snapshot, b, f.KeptLB)
}

// tendDisplaced has the load balancer that is still published follow the Nodes, the node ports and narrower access.
func tendDisplaced(f *Facts) Result {
	switch {
	case !f.keepsDisplaced():
		return Result{}
	case f.KeptLB == nil && f.IsListed():
		return f.prove(model.LBID(f.Binding.Spec.DisplacedID))
	case f.Kept.Narrowed == nil:
		return Result{}
	}
	recorded := setDisplacedStatus(f.Binding, f.withNarrowing(f.displacedBinding()).Status)
	return f.save(recorded, nil).then(narrow(f))
}

// setAsideDisplaced gives the load balancer that an owner has left an orphaned binding of its own. That is the switch.
func setAsideDisplaced(f *Facts) Result {
	b := f.Binding
	if b == nil || b.Spec.DisplacedID == "" || b.Spec.Class != f.Class {
		return Result{}
	}
	id := model.LBID(b.Spec.DisplacedID)
	if f.Bindings.Get(ownership.OrphanName(id)) != nil {
		return f.save(forgetDisplaced(b), nil)
	}
	if f.LBs.Absent(id) {
		return f.save(forgetDisplaced(b), nil, f.displacedLossEvents()...)
	}
	if f.keepsDisplaced() && (!f.maySwitch() || f.abandonsReplacement()) {
		return Result{}
	}
	// A restore from a backup can bring another binding that holds it. That one keeps it, and a third would be refused.
	if f.Bindings.Holder(id, b.Name) != nil {
		return f.save(forgetDisplaced(b), nil)
	}
	if !f.HasOwnBinding() && ownership.IsReplacing(b) {
		return interruptReplacement(f)
	}

	previous := f.displacedBinding()
	if f.HasOwnBinding() && b.Spec.Displaced != nil && b.Spec.Displaced.Published {
		previous = f.withOverlap(previous)
	}
	which := "This Service has moved to load balancer " + b.Spec.LoadBalancerID + ". Its previous one"
	if b.Spec.LoadBalancerID == "" {
		which = "This Service is getting a new load balancer. Its earlier one"
	} else if b.Spec.Displaced == nil && !f.HasOwnBinding() {
		which = "An earlier Service of this name was moving between two load balancers. The one that it does not pass on"
	}
	listing := f.prefer(Read{Source: AllLBs}) // for its name and address
	return listing.then(f.attempt(WriteBinding{Binding: previous}, nil, f.switchEvent(which, previous)))
}

// displacedLossEvents tells a Service that the load balancer which it still publishes has gone before the switch.
func (f *Facts) displacedLossEvents() []report.Note {
	old := ownership.StillPublished(f.Binding)
	if old == nil || !f.HasOwnBinding() {
		return nil
	}
	return []report.Note{report.Notef(report.Missing,
		"Load balancer %s with IP %s no longer exists. This Service was moving away from it, and gets no traffic until "+
			"its next one works: point DNS at that one's IP.", old.Spec.LoadBalancerID, old.Status.IP)}
}

// withOverlap starts the overlap of a load balancer that the Service leaves now, if the Service asks for one.
func (f *Facts) withOverlap(previous *binding) *binding {
	overlap, isGiven := f.Owner.Settings.Overlap()
	if !isGiven {
		return previous
	}
	now := metav1.NewTime(f.Now).Rfc3339Copy()
	return setOverlap(previous, &v1alpha1.Overlap{SwitchedAt: now, EndsAt: metav1.NewTime(now.Add(overlap))})
}

// switchEvent says what becomes of the load balancer that the Service leaves. If that is left to a person, it is a
// Warning that begins with which.
func (f *Facts) switchEvent(which string, previous *binding) report.Note {
	if previous.Spec.Overlap == nil {
		return leftRunning(which, previous)
	}
	next := sharing.PresentBinding(f.Snapshot, f.Owner)
	if f.IsJoining() {
		next = f.Bindings.Get(claim.SharedKey(f.Owner.JoinsShared()).BindingName())
	}
	address, meanwhile := "of its new load balancer", "goes on forwarding"
	if next != nil {
		address = cmp.Or(next.Status.IP, address)
	}
	if ownership.NetworkOf(previous).IsMoreOpenThan(ownership.NetworkOf(next)) {
		meanwhile = "is public, so it stops forwarding now. It stays"
	}
	fate := "deleted"
	if ownership.DeletionPolicy(previous.Spec, f.Owner) == v1alpha1.Retain {
		fate = "retained"
	}
	return report.Notef(report.Switched,
		"This Service now has the address %s. Its previous load balancer, %s at %s, %s until %s, and is then %s.",
		address, previous.Spec.LoadBalancerID, previous.Status.IP, meanwhile,
		report.Time(previous.Spec.Overlap.EndsAt.Time), fate)
}
