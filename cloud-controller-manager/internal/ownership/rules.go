package ownership

import (
	"cmp"
	"fmt"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
)

// Decide finds the load balancer of a Service that wants one. The first rule that holds decides.
func Decide(e Evidence) Decision {
	d := e.firstOf(
		e.frozen,
		// Ahead of disown and the ID annotation, which would otherwise leave the result of a create behind unseen.
		e.resultOfIntent,
		e.disowned,
		e.unplaced,
		e.condemned,
		e.askedForByID,
		e.bound,
		e.leftByNamesake,
		e.returned,
		e.leftByIncumbent,
		e.askedForByName,
	)
	if id := e.newID(); id != "" && d.Verdict != Disown && d.Verdict != Frozen {
		lb := e.LBs.Get(id)
		d.UnknownID = lb == nil && (e.isBound() || e.LBs.Absent(id))
		if lb != nil && e.isBound() {
			d.Refusal = e.refusal(lb)
		}
	}
	if d.Verdict == Adopt || d.Verdict == Disown || d.Verdict == Reclaim && d.Proof != ByIntent {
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
	return e.afterIntents(e.firstOf(
		e.frozen,
		e.resultOfIntent,
		e.disowned,
		e.disownedUntilNow,
		e.unplaced,
		e.bound,
		e.returned,
		e.namedByIDAndServing,
		e.leftByIncumbent,
	))
}

// A rule returns nil if it does not hold.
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
		return &Decision{Verdict: Unsure, Why: "The controller of the Service's previous class has not let go of its load balancer yet."}
	}
	return nil
}

func (e Evidence) disowned() *Decision {
	if !e.Identity.Disown {
		return nil
	}
	return &Decision{Verdict: Disown}
}

// disownedUntilNow holds because tools strip annotations as they remove a Service or change its type.
func (e Evidence) disownedUntilNow() *Decision {
	if !e.WasDisowned || e.isCurrent() {
		return nil
	}
	return &Decision{Verdict: Disown}
}

// unplaced holds when there is a candidate, and no telling whether it is idle.
func (e Evidence) unplaced() *Decision {
	if e.Region != "" || e.isBound() || cmp.Or(e.LBs.Get(e.heldID()), e.LBs.Get(e.Identity.ID), e.named(e.UIDName), e.named(e.Name)) == nil {
		return nil
	}
	return &Decision{Verdict: Unsure, Why: "Whose load balancer it is cannot be told until the cluster's region is known. Set REGION."}
}

func (e Evidence) resultOfIntent() *Decision {
	if lb := e.intended(); lb != nil && e.heldID() == "" {
		return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByIntent}
	}
	return nil
}

// condemned holds while somebody is deleting the load balancer that a namesake left.
func (e Evidence) condemned() *Decision {
	b := e.Binding
	if b == nil || b.Spec.Released == "" || !b.Spec.Deleting || e.LBs.Get(e.heldID()) == nil {
		return nil
	}
	return &Decision{Verdict: Conflict, ID: e.heldID(), Why: fmt.Sprintf(
		"Load balancer %s was kept for this Service, but kubectl mooring delete-orphan has begun to delete it. A new one follows when that is done. "+
			"If it was interrupted, run it again; or, to take the load balancer back, set spec.deleting to false on LoadBalancerBinding %s.", e.heldID(), b.Name)}
}

func (e Evidence) askedForByID() *Decision {
	id := e.newID()
	lb := e.LBs.Get(id)
	switch {
	case id == "" || lb == nil && (e.isBound() || e.LBs.Absent(id)):
		return nil
	case lb == nil:
		return new(Unproved(id))
	case id == e.heldID() && e.Idle(lb):
		return nil // its own binding has it
	}
	d := e.adopt(lb, ByID)
	if d.Verdict == Conflict && e.isBound() {
		return nil
	}
	return d
}

func (e Evidence) bound() *Decision {
	if !e.isBound() {
		return nil
	}
	return cmp.Or(e.heldLBTrouble(), &Decision{Verdict: Own, ID: e.heldID(), Proof: ByBinding})
}

func (e Evidence) leftByNamesake() *Decision {
	id := e.heldID()
	if id == "" {
		return nil
	}
	if d := e.heldLBTrouble(); d != nil {
		return d
	}
	if why := e.notIdle(e.LBs.Get(id)); why != "" {
		ways := fmt.Sprintf("set %s to its ID; for a new one, delete LoadBalancerBinding %s", annotation.KeyID, e.Binding.Name)
		if e.Identity.ID == id { // of our own writing
			ways = fmt.Sprintf("delete LoadBalancerBinding %s; for a new one, first remove %s", e.Binding.Name, annotation.KeyID)
		}
		return &Decision{Verdict: Conflict, ID: id, Why: fmt.Sprintf("Load balancer %s is kept for this Service, but %s. To take it back anyway, %s.", id, why, ways)}
	}
	return &Decision{Verdict: Reclaim, ID: id, Proof: ByNamesake}
}

// heldLBTrouble holds unless the binding's load balancer is there, and is held by that binding alone.
func (e Evidence) heldLBTrouble() *Decision {
	id := e.heldID()
	switch other := e.Bindings.Holder(id, e.bindingName()); {
	case other != nil:
		return &Decision{Verdict: Conflict, ID: id, Why: fmt.Sprintf(
			"Load balancer %s is left alone, because %s holds it too. Delete the LoadBalancerBinding that is wrong while the controller is stopped.", id, e.describeHolder(other))}
	case e.LBs.Get(id) != nil:
		return nil
	case e.LBs.Absent(id):
		return &Decision{Verdict: Lost, ID: id}
	}
	return new(Unproved(id))
}

func (e Evidence) returned() *Decision {
	if e.Binding == nil {
		return nil
	}
	if lb := e.LBs.Get(cloud.LBID(e.Binding.Spec.LostID)); lb != nil && e.Idle(lb) && e.taken(lb) == "" {
		return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByReturn}
	}
	return nil
}

func (e Evidence) leftByIncumbent() *Decision {
	if lb := e.named(e.UIDName); lb != nil && e.Idle(lb) && e.taken(lb) == "" {
		return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByUIDName}
	}
	if lb := e.named(e.Name); lb != nil && e.serves(lb) && e.taken(lb) == "" {
		return &Decision{Verdict: Reclaim, ID: lb.ID, Proof: ByServing}
	}
	return nil
}

func (e Evidence) askedForByName() *Decision {
	if !e.Identity.AdoptByName || e.Identity.NameUnreadable {
		return nil
	}
	if lb := e.named(e.Name); lb != nil {
		return e.adopt(lb, ByName)
	}
	return nil
}

func (e Evidence) namedByIDAndServing() *Decision {
	id := e.Identity.ID
	switch lb := e.LBs.Get(id); {
	case id == "" || len(e.Service.Status.LoadBalancer.Ingress) == 0:
	case lb == nil && !e.LBs.Absent(id):
		return new(Unproved(id))
	case lb != nil && e.serves(lb) && e.taken(lb) == "":
		return &Decision{Verdict: Reclaim, ID: id, Proof: ByServing}
	}
	return nil
}

// Unproved is the decision about a load balancer that can neither be seen nor be called absent.
func Unproved(id cloud.LBID) Decision {
	return Decision{Verdict: Unsure, ID: id, Why: fmt.Sprintf("DigitalOcean does not show load balancer %s. Waiting until it shows, or its absence is proved.", id)}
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
