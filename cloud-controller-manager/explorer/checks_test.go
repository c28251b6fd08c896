package explorer

import (
	"fmt"
	"maps"
	"slices"
)

// The names under which violations are reported.
const (
	deleting    = "Invariant 1, deleting"
	handingOver = "Invariant 2, handing over"
	forwarding  = "Invariant 3, forwarding"
	opening     = "Invariant 4, opening"
	ourDroplets = "Invariant 5, our Droplets"
	following   = "Invariant 6, following"
	telling     = "Invariant 7, telling"
	drifting    = "LB_DRIFT_POLICY=report"
	restless    = "Coming to rest"
)

// write is a step that has changed a load balancer or an owner.
type write struct {
	// by is the owner for which it was taken, and before the world just before it.
	by     key
	before *world
	// was and is are the load balancer before and after, each nil if there is none.
	was, is *loadBalancer
}

// checkWrite runs the checks of what must never happen, even for a moment.
func (r *run) checkWrite(w write) {
	r.noteWrite(w)
	r.checkDeletion(w)
	r.checkOpening(w)
	r.checkOurDroplets(w)
	r.checkConsoleRuleStays(w)
}

// checkAtRest runs the checks of what must be true once the engine has finished.
func (r *run) checkAtRest() {
	r.checkDeletionEnds()
	r.checkHandingOver()
	r.checkForwarding()
	r.checkMembersKeepPorts()
	r.checkProxyWarning()
	r.checkFollowing()
	r.checkTelling()
	r.noteRest()
}

// violation is a broken invariant. The search reports one sequence for each kind.
type violation struct{ invariant, kind, detail string }

func (r *run) fail(invariant, kind, format string, args ...any) {
	r.violations = append(slices.Clip(r.violations), violation{invariant, kind, fmt.Sprintf(format, args...)})
}

// notes are what a user would remember of the past, where an invariant depends on that.
type notes map[note]bool

type note struct {
	what  fact
	owner uid
	lb    lbID
}

type fact int

const (
	// madeFor says that the load balancer was created for this very owner.
	madeFor fact = iota + 1
	// wasPublished says that the load balancer's address has been the Service's first.
	wasPublished
	// granted says that an admin has granted the load balancer to the owner, which has yet to get it.
	granted
	// askedLongAgo says that the owner has asked for the load balancer in vain for over 60 resync periods.
	askedLongAgo
	// hadToWait says that the deletion of a SharedLoadBalancer has waited for a member.
	hadToWait
	removedByForce
	// wasInternal and hadAllowList describe the shared load balancer that a Service was last a member of.
	wasInternal
	hadAllowList
)

func (n *notes) add(entry note) { n.set(entry, true) }

func (n *notes) set(entry note, holds bool) {
	switch {
	case (*n)[entry] == holds:
	case holds:
		*n = with(*n, entry, true)
	default:
		*n = without(*n, entry)
	}
}

func (r *run) noteWrite(w write) {
	if o := r.owner(w.by); o != nil && w.was == nil && w.is != nil {
		r.notes.add(note{what: madeFor, owner: o.uid, lb: w.is.ID})
	}
	for _, svc := range r.services() {
		r.noteInheritance(svc)
		if lb := r.presentLB(svc); lb != nil {
			r.notes.add(note{what: wasPublished, owner: svc.uid, lb: lb.ID})
		}
	}
}

func (r *run) noteRest() {
	for _, o := range r.owners {
		if o.isShared() && o.deleting && len(r.naming(o)) > 0 {
			r.notes.add(note{what: hadToWait, owner: o.uid})
		}
		if !o.isShared() {
			r.noteInheritance(o)
		}
	}
	r.notes = maps.Clone(r.notes)
	maps.DeleteFunc(r.notes, func(n note, _ bool) bool { return r.isSpent(n) })
}

// isSpent reports whether a note can no longer matter.
func (w *world) isSpent(n note) bool {
	o, lb := w.ownerWithUID(n.owner), w.account.lb(n.lb)
	if o == nil || n.lb != "" && lb == nil {
		return true
	}
	switch n.what {
	case granted:
		return w.presentLB(o) == lb && w.hasDropletOf(lb, o.cluster)
	case askedLongAgo:
		return !o.asksFor(lb) || w.presentLB(o) == lb
	default:
		return false
	}
}
