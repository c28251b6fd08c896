package explorer

import "strings"

// checkDeletion checks that a load balancer is deleted only if its policy says so, no other owner asks for it, and no
// other cluster has taken it.
func (r *run) checkDeletion(w write) {
	lb := w.was
	if lb == nil || w.is != nil {
		return
	}
	o := w.before.owner(w.by)
	if o != nil && r.isUnpublishedReplacement(o, lb) {
		return
	}
	if o == nil || !o.deleting && !r.hasLeftWithOverlap(o, lb) {
		r.fail(deleting, "a load balancer is deleted though its owner is not", "%s, of %s", lb.ID, w.by)
		return
	}
	if why := r.whyRetained(o, lb); why != "" {
		r.fail(deleting, "a load balancer is deleted though "+why, "%s, of %s", lb.ID, o)
	}

	// No controller can act on what happens between its last read and its request. So a change counts only if it came
	// before the last move, or the watch has delivered it.
	for _, asker := range r.owners {
		if asker.cluster != o.cluster || asker.uid == o.uid || !asker.asksFor(lb) {
			continue
		}
		earlier := r.beforeLastMove.ownerWithUID(asker.uid)
		if !r.watchIsBehind || earlier != nil && earlier.asksFor(lb) {
			kind := "a load balancer is deleted though " + r.describeAsker(asker, o) + " asks for it"
			r.fail(deleting, kind, "%s, of %s, is asked for by %s", lb.ID, o, asker)
		}
	}
	earlier := r.beforeLastMove.account.lb(lb.ID)
	if earlier != nil && r.isTakenFrom(earlier, o.cluster) && r.isTakenFrom(lb, o.cluster) {
		r.fail(deleting, "a load balancer is deleted though another cluster has taken it", "%s, by %s", lb.ID, o)
	}
}

// isUnpublishedReplacement reports whether a load balancer was made for a Service that has had another all along.
func (w *world) isUnpublishedReplacement(o *owner, lb *loadBalancer) bool {
	isMadeForIt := w.notes[note{what: madeFor, owner: o.uid, lb: lb.ID}]
	return isMadeForIt && strings.Contains(lb.Name, "-next-") &&
		!w.notes[note{what: wasPublished, owner: o.uid, lb: lb.ID}]
}

// hasLeftWithOverlap reports whether a Service publishes another load balancer, and has asked for this one to go then.
func (r *run) hasLeftWithOverlap(o *owner, lb *loadBalancer) bool {
	hasOverlap := func(w *world) bool {
		svc := w.ownerWithUID(o.uid)
		return svc != nil && svc.settings["replacement-overlap"] != ""
	}
	present := r.presentLB(o)
	return present != nil && present.ID != lb.ID &&
		(hasOverlap(&r.world) || r.watchIsBehind && hasOverlap(r.beforeLastMove))
}

// whyRetained returns "" if the deletion policy of an owner's load balancer is delete.
func (w *world) whyRetained(o *owner, lb *loadBalancer) string {
	switch policy := o.settings["deletion-policy"]; {
	case o.disowned():
		return "it is disowned"
	case policy == "delete":
		return ""
	case policy != "":
		return "its deletion policy is not delete"
	case !w.notes[note{what: madeFor, owner: o.uid, lb: lb.ID}]:
		return "it was not made for its owner"
	case w.notes[note{what: hadToWait, owner: o.uid}]:
		return "its SharedLoadBalancer's deletion had to wait"
	}
	return ""
}

func (w *world) describeAsker(asker, departing *owner) string {
	switch {
	case asker.isShared():
		return "a SharedLoadBalancer"
	case asker.namespace != departing.namespace:
		return "a Service of another namespace"
	case asker.address() != "":
		return "a Service that has another"
	case find(w.cachedOwners(), asker.key) == nil:
		return "a Service that the watch has yet to show"
	}
	return "a Service"
}

// checkDeletionEnds checks that a SharedLoadBalancer's deletion waits only for Services that still name it.
func (r *run) checkDeletionEnds() {
	for _, o := range r.owners {
		if o.isShared() && o.deleting && len(r.naming(o)) == 0 {
			r.fail(deleting, "a SharedLoadBalancer's deletion waits though no Service names it", "%s: %s", o, o.complaint())
		}
	}
}
