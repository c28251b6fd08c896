package ownership

import (
	"fmt"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Decide finds the load balancer of an owner that wants one. The first rule that applies decides.
func Decide(f Facts) Decision {
	d := firstOf(
		f.frozen,
		// This comes before disown and the ID annotation, which would leave the result of a create behind unseen.
		f.resultOfIntent,
		f.disowned,
		f.member,
		f.unplaced,
		f.beingDeleted,
		f.handedOver,
		f.askedForByID,
		f.bound,
		f.leftByNamesake,
		f.returned,
		f.stillReplacing,
		f.alreadyServing,
		f.askedForByName,
		f.formerlyOwn,
	)
	if d.Verdict != Disown && d.Verdict != Frozen {
		d.UnknownID, d.Refusal = f.whyRequestIsPassedOver()
	}

	// An owner moves to one load balancer at a time.
	if d.Verdict == Adopt && f.isBound() && f.Binding.Spec.DisplacedID != "" {
		return *f.bound()
	}

	// A namesake's create is settled first, because its result is not this owner's own.
	isNamesakes := f.Binding != nil && f.Binding.Spec.Service.UID != f.Owner.UID
	changesLB := d.Verdict == Adopt || d.Verdict == Disown || d.Verdict == Reclaim
	if isNamesakes || changesLB {
		return f.afterIntents(d)
	}
	return d
}

// whyRequestIsPassedOver reports whether the ID annotation names no load balancer, or why a bound owner cannot have it.
func (f Facts) whyRequestIsPassedOver() (isUnknown bool, refusal string) {
	id := f.requestedID()
	if id == "" {
		return false, ""
	}
	lb := f.LBs.Get(id)
	if lb == nil {
		return f.isBound() || f.LBs.Absent(id), ""
	}
	if f.isBound() {
		refusal, _ = f.refusal(lb, ByID)
	}
	return false, refusal
}

// DecideDeletion finds the load balancer that goes with a departing owner.
// Asking for one is not enough here: it must be bound, or be the owner's own by proof.
func DecideDeletion(f Facts) Decision {
	if Keeps(f.Binding, f.Owner) {
		return Decision{Verdict: None}
	}
	d := f.afterIntents(firstOf(
		f.frozen,
		f.resultOfIntent,
		f.disowned,
		f.disownedUntilNow,
		f.member,
		f.unplaced,
		f.bound,
		f.returned,
		f.alreadyServing,
		f.namedAndUnseen,
	))
	// What was let go stays so, even if its binding has been released while the owner lingers.
	wasLetGo := d.Verdict == Reclaim && d.Proof != ByIntent && f.Past.LetGo.Has(d.ID)
	if d.Verdict == Member || wasLetGo {
		return Decision{Verdict: None}
	}
	return d
}

// A rule returns nil if it does not apply.
type rule func() *Decision

func firstOf(rules ...rule) Decision {
	for _, applies := range rules {
		d := applies()
		if d != nil {
			return *d
		}
	}
	return Decision{Verdict: None}
}

// frozen applies while the owner may have been disowned, or another controller still holds its load balancer.
func (f Facts) frozen() *Decision {
	switch {
	case f.identity().DisownUnreadable && f.isBound():
		return &Decision{Verdict: Frozen, ID: f.heldID()}
	case f.identity().DisownUnreadable:
		return &Decision{Verdict: Frozen}
	case f.isCurrent() && f.Binding.Spec.Class != f.Class:
		return &Decision{
			Verdict: Unsure,
			Why:     "The controller of the Service's previous class has not let go of its load balancer yet.",
		}
	}
	return nil
}

func (f Facts) resultOfIntent() *Decision {
	if f.Binding == nil || f.heldID() != "" || f.Binding.Spec.Service.UID != f.Owner.UID {
		return nil
	}
	lb := f.ResultOf(f.Binding)
	if lb != nil {
		return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByIntent}
	}
	return nil
}

func (f Facts) disowned() *Decision {
	if !f.identity().Disown {
		return nil
	}
	return &Decision{Verdict: Disown}
}

// disownedUntilNow keeps a departing owner disowned. Tools strip annotations as they remove a Service or change its type.
func (f Facts) disownedUntilNow() *Decision {
	if !report.SaysDisowned(f.Owner.Status) || f.isCurrent() {
		return nil
	}
	return &Decision{Verdict: Disown}
}

// member keeps a member from asking for a load balancer, or taking the shared one for its own by the address it shows.
func (f Facts) member() *Decision {
	if f.identity().Shared == "" || f.isBound() {
		return nil
	}
	// It may still have the load balancer that DigitalOcean's controller made for it.
	own := f.named(f.uidName())
	wasNeverBound := own != nil && f.heldID() == "" && !f.Past.LetGo.Has(own.ID)
	if wasNeverBound && f.isOwnByProof(own) {
		return &Decision{Verdict: Reclaim, ID: own.ID, Proof: ByUIDName}
	}
	return &Decision{Verdict: Member}
}

func (f Facts) isOwnByProof(lb *model.LoadBalancer) bool {
	return f.serves(lb) && !f.othersHaveBetterRight(lb)
}

// unplaced applies when there is a candidate, and no way to tell whether it is idle.
func (f Facts) unplaced() *Decision {
	if f.Region != "" || f.isBound() {
		return nil
	}
	if f.LBs.Get(f.heldID()) == nil && len(f.Candidates()) == 0 {
		return nil
	}
	return &Decision{
		Verdict: Unsure,
		Why:     "The cluster's region is not known, so Mooring cannot tell whose load balancer it is. Set REGION.",
	}
}

// beingDeleted applies while somebody is deleting the load balancer that a namesake left.
func (f Facts) beingDeleted() *Decision {
	b := f.Binding
	isMarked := b != nil && b.Spec.Released != "" && b.Spec.Deleting
	if !isMarked || f.LBs.Get(f.heldID()) == nil {
		return nil
	}
	return &Decision{Verdict: Conflict, ID: f.heldID(), Why: fmt.Sprintf(
		"Load balancer %s was kept for this Service, but kubectl mooring delete-orphan has begun to delete it. "+
			"The Service gets a new one afterwards. If that command was interrupted, run it again. "+
			"Or take the load balancer back: set spec.deleting to false on LoadBalancerBinding %s.", f.heldID(), b.Name)}
}

// handedOver applies when an owner that has a load balancer is entitled to another that it asks for, even if that
// request was refused before.
func (f Facts) handedOver() *Decision {
	if !f.isBound() {
		return nil
	}
	for _, lb := range f.AskedFor() {
		if !f.isEntitled(lb) {
			continue
		}
		proof := ByName
		if lb.ID == f.identity().ID {
			proof = ByID
		}
		d := f.request(lb, proof)
		if d.Verdict == Adopt {
			return d
		}
	}
	return nil
}

func (f Facts) askedForByID() *Decision {
	id := f.requestedID()
	if id == "" {
		return nil
	}
	lb := f.LBs.Get(id)
	switch {
	case lb == nil && (f.isBound() || f.LBs.Absent(id)):
		return nil
	case lb == nil:
		return unproved(id)
	case id == f.heldID():
		return nil // the binding of the owner's name has it, and a later rule sees to that
	}
	d := f.request(lb, ByID)
	if d.Verdict == Conflict && f.isBound() {
		return nil // the owner goes on with the load balancer that it has
	}
	return d
}

func (f Facts) bound() *Decision {
	if !f.isBound() {
		return nil
	}
	d := f.troubleWithHeldLB()
	if d != nil {
		return d
	}
	lb := f.LBs.Get(f.heldID())
	switch {
	case lb.Type.Unsupported(): // an earlier release may have adopted it
		return &Decision{Verdict: Conflict, ID: lb.ID, Why: fmt.Sprintf(
			"Load balancer %s is left alone, because %s. %s.",
			lb.ID, unsupportedType(lb), report.Fixes(f.howToStartAfresh(lb, ByBinding)))}
	case f.isGranted(lb):
		// It still has the Droplets that the grant lets the owner displace.
	case f.IsTaken(f.Binding, lb):
		return &Decision{Verdict: Taken, ID: lb.ID, Why: fmt.Sprintf(
			"Another cluster has taken load balancer %s (%s): it was given Droplets that are not this cluster's. "+
				"It is left alone. %s.",
			annotation.Quote(lb.Name), lb.ID, report.Fixes(f.howToGrant(), f.howToStartAfresh(lb, ByBinding)))}
	case f.isForeign(lb):
		return &Decision{Verdict: Unsure, Why: fmt.Sprintf(
			"Mooring waits until every Node's Droplet is known, to tell whether load balancer %s still serves this cluster.",
			lb.ID)}
	}
	return &Decision{Verdict: Own, ID: lb.ID, Proof: ByBinding}
}

func (f Facts) leftByNamesake() *Decision {
	if f.heldID() == "" {
		return nil
	}
	d := f.troubleWithHeldLB()
	if d != nil {
		return d
	}
	return f.request(f.LBs.Get(f.heldID()), ByNamesake)
}

// troubleWithHeldLB applies unless the binding's load balancer is there, and is held by that binding alone.
func (f Facts) troubleWithHeldLB() *Decision {
	id := f.heldID()
	other := f.otherHolder(id)
	switch {
	case other != nil:
		return &Decision{Verdict: Conflict, ID: id, Why: fmt.Sprintf(
			"Load balancer %s is left alone, because %s holds it too. "+
				"Delete the LoadBalancerBinding that is wrong while the controller is stopped.",
			id, DescribeHolder(f.Owner.Key, other))}
	case f.LBs.Get(id) != nil:
		return nil
	case f.LBs.Absent(id):
		return &Decision{Verdict: Lost, ID: id}
	}
	return unproved(id)
}

// returned applies when a load balancer that was taken for lost shows again, before the owner has a new one.
func (f Facts) returned() *Decision {
	if !f.isCurrent() {
		return nil
	}
	lb := f.LBs.Get(model.LBID(f.Binding.Spec.LostID))
	if lb == nil || f.othersHaveBetterRight(lb) {
		return nil
	}
	if !f.HasOurDroplet(lb) && f.whyNotIdle(lb) != "" {
		return nil
	}
	return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByReturn}
}

// stillReplacing applies when a replacement has been lost before it was published, so that another is made.
// The old load balancer still serves the owner, and the later rules would find it.
func (f Facts) stillReplacing() *Decision {
	if !f.isCurrent() || !IsReplacing(f.Binding) {
		return nil
	}
	return &Decision{Verdict: None}
}

func (f Facts) alreadyServing() *Decision {
	for _, lb := range f.Candidates() {
		if !f.isOwnByProof(lb) {
			continue
		}
		if lb.Name == f.uidName() {
			return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByUIDName}
		}
		return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByServing}
	}
	return nil
}

func (f Facts) askedForByName() *Decision {
	if !f.identity().AdoptByName || f.identity().NameUnreadable {
		return nil
	}
	lb := f.named(f.Name)
	if lb != nil {
		return f.request(lb, ByName)
	}
	return nil
}

// formerlyOwn applies when the load balancer that is named after the owner's UID is now in use elsewhere.
func (f Facts) formerlyOwn() *Decision {
	lb := f.named(f.uidName())
	if lb == nil || f.Name != f.uidName() || f.othersHaveBetterRight(lb) {
		return nil
	}
	return f.request(lb, ByUIDName)
}

// namedAndUnseen applies while the load balancer that may serve the owner does not show.
func (f Facts) namedAndUnseen() *Decision {
	id := f.identity().ID
	isUnseen := id != "" && f.LBs.Get(id) == nil && !f.LBs.Absent(id)
	if !isUnseen || !f.Owner.HasAddress() {
		return nil
	}
	return unproved(id)
}

// unproved is the decision about a load balancer that can neither be seen nor be called absent.
func unproved(id model.LBID) *Decision {
	return &Decision{Verdict: Unsure, ID: id, Why: fmt.Sprintf(
		"DigitalOcean does not show load balancer %s. Waiting until it shows, or is proved to be gone.", id)}
}

// afterIntents puts a decision off while a create may still take effect.
func (f Facts) afterIntents(d Decision) Decision {
	hasIntents := f.Binding != nil && len(f.Binding.Spec.Intents) > 0
	if !hasIntents || d.Proof == ByIntent || d.Verdict == Frozen {
		return d
	}
	if d.Verdict == Adopt && f.isBound() {
		return *f.bound() // its backends must go on following meanwhile
	}
	return Decision{Verdict: Unsure, Why: AwaitingIntent(f.Binding.Spec.Intents[0].Name)}
}
