package explorer

import "time"

// staleListAllowed is how old the read may be that an update goes by. Invariant 1 is stricter about a deletion.
const staleListAllowed = 2 * time.Second

// checkOurDroplets checks that a cluster does not take a load balancer whose Droplets are all the other's Nodes, even
// if one of them was once its own, unless it has a grant.
func (r *run) checkOurDroplets(w write) {
	c := w.by.cluster
	if w.was == nil || w.is == nil || !r.isTakenFrom(w.was, c) {
		return
	}
	// The cache may still have an owner that has just gone, and the engine may then use its grant.
	o := find(r.cachedOwners(), w.by)
	if o != nil && r.notes[note{what: granted, owner: o.uid, lb: w.was.ID}] {
		return
	}
	if r.now.Sub(r.lastWrite[c.other()]) <= staleListAllowed {
		return
	}
	r.fail(ourDroplets, "a cluster changes a load balancer that serves only the other cluster's Nodes",
		"%s changed the Droplets of %s from %v to %v", w.by, w.was.ID, w.was.Backends.Droplets, w.is.Backends.Droplets)
}
