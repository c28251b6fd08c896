package explorer

import "slices"

// checkHandingOver checks who has got the load balancers of owners that have gone.
func (r *run) checkHandingOver() {
	for _, c := range clusters {
		for _, lb := range r.account.lbs {
			was, held := r.start.holder(c, lb.ID)
			if !held || r.isTakenFrom(lb, c) {
				continue
			}
			successor := r.successor(c, lb, was)
			if successor != nil && r.notes[note{what: granted, owner: successor.uid, lb: lb.ID}] {
				continue
			}
			departed := r.start.ownerWithUID(was.uid) != nil && r.ownerWithUID(was.uid) == nil
			switch {
			case !was.kept && departed:
				r.checkHeir(lb, r.lastSeen(was.uid), successor)
			case was.kept && successor != nil && r.inheritsKeptLB(successor, was):
			case was.inOverlap && successor != nil && successor.namespace == was.owner.namespace:
				// The end of an overlap is a departure like any other, at which a Service of the namespace may be the heir.
			case was.kept && successor != nil && !successor.isShared():
				// A SharedLoadBalancer may be the heir from an earlier move, as it takes nothing until it has a member.
				r.fail(handingOver, "a kept load balancer goes to another Service without a grant",
					"%s, of %s, went to %s", lb.ID, was.owner, successor)
			}
		}
	}
}

// inheritsKeptLB reports whether a Service is the heir of a load balancer that was kept at the start: because it was
// made the heir in an earlier race, or because a namesake has had the load balancer back and departed since.
func (r *run) inheritsKeptLB(successor *owner, was holding) bool {
	hadNamesake := slices.ContainsFunc(r.edited, func(w *world) bool { return w.owner(was.owner) != nil })
	// What a namesake has disowned is idle, and anyone may adopt it.
	if namesake := r.owner(was.owner); namesake != nil && namesake.disowned() {
		return true
	}
	return successor.namespace == was.owner.namespace && (successor.uid == was.heir || hadNamesake)
}

// successor returns the owner of another name that a load balancer is now bound to, or nil.
func (r *run) successor(c cluster, lb *loadBalancer, was holding) *owner {
	if is, held := r.holder(c, lb.ID); held && !is.kept && is.owner != was.owner {
		return r.ownerWithUID(is.uid)
	}
	return nil
}

// lastSeen returns the last version of an owner that has gone during the run.
func (r *run) lastSeen(id uid) *owner {
	last := r.start.ownerWithUID(id)
	for _, w := range r.edited {
		if o := w.ownerWithUID(id); o != nil {
			last = o
		}
	}
	return last
}

// checkHeir checks that a departed owner's load balancer has gone to the oldest asker that needs no grant.
func (r *run) checkHeir(lb *loadBalancer, departed, successor *owner) {
	if departed.disowned() {
		return // its load balancer is idle, and anyone may adopt it
	}
	var heir *owner
	for _, o := range r.owners {
		isEntitled := func(w *world) bool {
			asker := w.ownerWithUID(o.uid)
			return asker != nil && w.whyNoHeir(asker, departed, lb) == ""
		}
		wasOrIsEntitled := isEntitled(r.start) || isEntitled(&r.world)
		if wasOrIsEntitled && !r.throughout(isEntitled) {
			return // it raced with the departure, so either outcome is right
		}
		if wasOrIsEntitled && heir == nil {
			heir = o
		}
	}

	// The departing owner's policy may be in doubt: blank, or changed in a race with its departure.
	policyAtStart := r.start.ownerWithUID(departed.uid).settings["deletion-policy"]
	policyInDoubt := policyAtStart != departed.settings["deletion-policy"] || departed.isBlank("deletion-policy")
	cleanedUp := departed.finalizer && !r.notes[note{what: removedByForce, owner: departed.uid}]
	switch {
	case successor == heir:
	case policyInDoubt && r.notes.hasOldRequestFor(lb):
	case successor != nil && r.whyNoHeir(successor, departed, lb) != "":
		r.fail(handingOver, "a load balancer goes without a grant to an owner that "+r.whyNoHeir(successor, departed, lb),
			"%s, of %s, went to %s", lb.ID, departed, successor)
	case !cleanedUp:
	case successor == nil && heir.isShared() && !slices.ContainsFunc(r.naming(heir), (*owner).wantsLB): // it takes nothing until it has a member
	default:
		r.fail(handingOver, "a load balancer does not go to the oldest asker, which is "+r.describeAsker(heir, departed),
			"%s, of %s, should have gone to %s", lb.ID, departed, heir)
	}
}

// whyNoHeir returns "" if an owner may have a departing owner's load balancer without a grant.
func (w *world) whyNoHeir(o, departing *owner, lb *loadBalancer) string {
	isOld := w.notes[note{what: askedLongAgo, owner: o.uid, lb: lb.ID}]
	switch {
	case o.cluster != departing.cluster || o.key == departing.key || !o.asksFor(lb):
		return "does not ask for it"
	case !o.isShared() && o.namespace != departing.namespace:
		return "is in another namespace"
	case o.settings["network"] == "INTERNAL" && !isInternal(lb), o.mayKeepOut(stranger):
		return "adoption would refuse"
	case isOld && departing.settings["deletion-policy"] == "retain":
		return "is probably a forgotten copy"
	}
	return ""
}

// hasOldRequestFor reports whether the deletion policy can make a difference to who gets a load balancer.
func (n notes) hasOldRequestFor(lb *loadBalancer) bool {
	for entry := range n {
		if entry.what == askedLongAgo && entry.lb == lb.ID {
			return true
		}
	}
	return false
}
