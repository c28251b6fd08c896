package ownership

import (
	"fmt"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Decide finds the load balancer of a Service that wants one. The first rule that applies decides.
func Decide(e Evidence) Decision {
	d := e.firstOf(
		e.frozen,
		// Ahead of disown and the ID annotation, which would otherwise leave the result of a create behind unseen.
		e.resultOfIntent,
		e.disowned,
		e.member,
		e.unplaced,
		e.condemned,
		e.handedOver,
		e.askedForByID,
		e.bound,
		e.leftByNamesake,
		e.returned,
		e.alreadyServing,
		e.askedForByName,
		e.formerlyOwn,
	)
	if id := e.newID(); id != "" && d.Verdict != Disown && d.Verdict != Frozen {
		lb := e.LBs.Get(id)
		d.UnknownID = lb == nil && (e.isBound() || e.LBs.Absent(id))
		if lb != nil && e.isBound() {
			d.Refusal, _ = e.refusal(lb, ByID)
		}
	}
	// A namesake's create is settled first: its result is not this Service's own.
	namesakes := e.Binding != nil && e.Binding.Spec.Service.UID != e.Service.UID
	if namesakes || d.Verdict == Adopt || d.Verdict == Disown || d.Verdict == Reclaim && d.Proof != ByIntent {
		return e.afterIntents(d)
	}
	return d
}

// DecideDeletion finds the load balancer that goes with a departing Service. Asking
// for one is not enough here: it must be bound, or the Service's own by proof.
func DecideDeletion(e Evidence) Decision {
	if Keeps(e.Binding, e.Service) {
		return Decision{Verdict: None}
	}
	d := e.afterIntents(e.firstOf(
		e.frozen,
		e.resultOfIntent,
		e.disowned,
		e.disownedUntilNow,
		e.member,
		e.unplaced,
		e.bound,
		e.returned,
		e.alreadyServing,
		e.namedAndUnseen,
	))
	// What was let go stays so, even if its binding has been released while the Service lingers.
	if d.Verdict == Member || d.Verdict == Reclaim && d.Proof != ByIntent && e.Past.LetGo.Has(d.ID) {
		return Decision{Verdict: None}
	}
	return d
}

// A rule returns nil if it does not apply.
type rule func() *Decision

func (e Evidence) firstOf(rules ...rule) Decision {
	for _, holds := range rules {
		if d := holds(); d != nil {
			return *d
		}
	}
	return Decision{Verdict: None}
}

func (e Evidence) frozen() *Decision {
	switch {
	case e.Identity.DisownUnreadable && e.isBound():
		return &Decision{Verdict: Frozen, ID: e.heldID()}
	case e.Identity.DisownUnreadable:
		return &Decision{Verdict: Frozen}
	case e.Binding != nil && e.Binding.Spec.Class != e.Class && e.isCurrent():
		return &Decision{
			Verdict: Unsure,
			Why:     "The controller of the Service's previous class has not let go of its load balancer yet.",
		}
	}
	return nil
}

// member keeps a Service from asking for a load balancer, or taking the shared one for its own by the address that it shows.
func (e Evidence) member() *Decision {
	if e.Identity.Shared == "" || e.isBound() {
		return nil
	}
	if lb := e.named(
		e.UIDName,
	); lb != nil && e.heldID() == "" && !e.Past.LetGo.Has(lb.ID) && e.serves(lb) &&
		e.taken(lb) == "" {
		return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByUIDName}
	}
	return &Decision{Verdict: Member}
}

func (e Evidence) disowned() *Decision {
	if !e.Identity.Disown {
		return nil
	}
	return &Decision{Verdict: Disown}
}

// disownedUntilNow keeps a departing Service disowned, because tools strip annotations as they remove a Service or change its type.
func (e Evidence) disownedUntilNow() *Decision {
	if !e.WasDisowned || e.isCurrent() {
		return nil
	}
	return &Decision{Verdict: Disown}
}

// unplaced applies when there is a candidate, and no telling whether it is idle.
func (e Evidence) unplaced() *Decision {
	if e.Region != "" || e.isBound() || e.LBs.Get(e.heldID()) == nil && len(e.candidates()) == 0 {
		return nil
	}
	return &Decision{
		Verdict: Unsure,
		Why:     "Whose load balancer it is cannot be told until the cluster's region is known. Set REGION.",
	}
}

func (e Evidence) resultOfIntent() *Decision {
	if lb := e.intended(); lb != nil && e.heldID() == "" && e.Binding.Spec.Service.UID == e.Service.UID {
		return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByIntent}
	}
	return nil
}

// condemned applies while somebody is deleting the load balancer that a namesake left.
func (e Evidence) condemned() *Decision {
	b := e.Binding
	if b == nil || b.Spec.Released == "" || !b.Spec.Deleting || e.LBs.Get(e.heldID()) == nil {
		return nil
	}
	return &Decision{Verdict: Conflict, ID: e.heldID(), Why: fmt.Sprintf(
		"Load balancer %s was kept for this Service, but kubectl mooring delete-orphan has begun to delete it. A new one follows when that is done. "+
			"If it was interrupted, run it again; or, to take the load balancer back, set spec.deleting to false on LoadBalancerBinding %s.",
		e.heldID(),
		b.Name,
	)}
}

// handedOver applies when a Service that has a load balancer is entitled to another that it asks for, even if that
// request was refused before.
func (e Evidence) handedOver() *Decision {
	if !e.isBound() {
		return nil
	}
	for _, lb := range e.AskedFor() {
		if !e.entitled(lb) {
			continue
		}
		proof := ByName
		if lb.ID == e.Identity.ID {
			proof = ByID
		}
		if d := e.request(lb, proof); d.Verdict == Adopt {
			return d
		}
	}
	return nil
}

func (e Evidence) askedForByID() *Decision {
	id := e.newID()
	lb := e.LBs.Get(id)
	switch {
	case id == "" || lb == nil && (e.isBound() || e.LBs.Absent(id)):
		return nil
	case lb == nil:
		return new(unproved(id))
	case id == e.heldID():
		return nil // the binding of its name has it
	}
	d := e.request(lb, ByID)
	if d.Verdict == Conflict && e.isBound() {
		return nil
	}
	return d
}

func (e Evidence) bound() *Decision {
	if !e.isBound() {
		return nil
	}
	if d := e.heldLBTrouble(); d != nil {
		return d
	}
	switch lb := e.LBs.Get(e.heldID()); {
	case lb.Type.Unsupported(): // an earlier release may have adopted it
		return &Decision{Verdict: Conflict, ID: lb.ID, Why: fmt.Sprintf(
			"Load balancer %s is left alone, because %s. %s.", lb.ID, unsupportedType(lb), e.howToStartAfresh(lb, ByBinding),
		)}
	case e.granted(lb):
	case e.IsTaken(e.Binding, lb):
		return &Decision{Verdict: Taken, ID: lb.ID, Why: fmt.Sprintf(
			"Another cluster has taken load balancer %s (%s): it was given Droplets that are not this cluster's. It is left alone. %s. %s.",
			annotation.Quote(lb.Name),
			lb.ID,
			e.howToGrant(),
			e.howToStartAfresh(lb, ByBinding),
		)}
	case e.UseOf(lb) == Foreign:
		return &Decision{
			Verdict: Unsure,
			Why: fmt.Sprintf(
				"Whether the backends of load balancer %s are this cluster's cannot be told until every Node's Droplet is known.",
				lb.ID,
			),
		}
	}
	return &Decision{Verdict: Own, ID: e.heldID(), Proof: ByBinding}
}

func (e Evidence) leftByNamesake() *Decision {
	id := e.heldID()
	if id == "" {
		return nil
	}
	if d := e.heldLBTrouble(); d != nil {
		return d
	}
	return e.request(e.LBs.Get(id), ByNamesake)
}

// heldLBTrouble applies unless the binding's load balancer is there, and is held by that binding alone.
func (e Evidence) heldLBTrouble() *Decision {
	id := e.heldID()
	switch other := e.Bindings.Holder(id, e.bindingName()); {
	case other != nil:
		return &Decision{Verdict: Conflict, ID: id, Why: fmt.Sprintf(
			"Load balancer %s is left alone, because %s holds it too. Delete the LoadBalancerBinding that is wrong while the controller is stopped.",
			id,
			e.describeHolder(other),
		)}
	case e.LBs.Get(id) != nil:
		return nil
	case e.LBs.Absent(id):
		return &Decision{Verdict: Lost, ID: id}
	}
	return new(unproved(id))
}

func (e Evidence) returned() *Decision {
	if e.Binding == nil {
		return nil
	}
	if lb := e.LBs.Get(
		model.LBID(e.Binding.Spec.LostID),
	); lb != nil && e.isCurrent() && (e.UseOf(lb).HasOurs() || e.busy(lb) == "") &&
		e.taken(lb) == "" {
		return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByReturn}
	}
	return nil
}

func (e Evidence) alreadyServing() *Decision {
	for _, lb := range e.candidates() {
		switch {
		case !e.serves(lb) || e.taken(lb) != "":
		case lb.Name == e.UIDName:
			return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByUIDName}
		default:
			return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByServing}
		}
	}
	return nil
}

// formerlyOwn applies when the load balancer that is named after the Service's UID is now in use elsewhere.
func (e Evidence) formerlyOwn() *Decision {
	if lb := e.named(e.UIDName); lb != nil && e.Name == e.UIDName && e.taken(lb) == "" {
		return e.request(lb, ByUIDName)
	}
	return nil
}

func (e Evidence) askedForByName() *Decision {
	if !e.Identity.AdoptByName || e.Identity.NameUnreadable {
		return nil
	}
	if lb := e.named(e.Name); lb != nil {
		return e.request(lb, ByName)
	}
	return nil
}

// namedAndUnseen applies while the load balancer that may serve the Service does not show.
func (e Evidence) namedAndUnseen() *Decision {
	if id := e.Identity.ID; id != "" && len(e.Service.Status.LoadBalancer.Ingress) > 0 && e.LBs.Get(id) == nil &&
		!e.LBs.Absent(id) {
		return new(unproved(id))
	}
	return nil
}

// unproved is the decision about a load balancer that can neither be seen nor be called absent.
func unproved(id model.LBID) Decision {
	return Decision{
		Verdict: Unsure,
		ID:      id,
		Why: fmt.Sprintf(
			"DigitalOcean does not show load balancer %s. Waiting until it shows, or its absence is proved.",
			id,
		),
	}
}

// afterIntents puts a decision off while a create may still take effect.
func (e Evidence) afterIntents(d Decision) Decision {
	if e.Binding == nil || len(e.Binding.Spec.Intents) == 0 || d.Proof == ByIntent || d.Verdict == Frozen {
		return d
	}
	if d.Verdict == Adopt && e.isBound() {
		return *e.bound() // its backends must go on following meanwhile
	}
	return Decision{Verdict: Unsure, Why: AwaitingIntent(e.Binding.Spec.Intents[0].Name)}
}
