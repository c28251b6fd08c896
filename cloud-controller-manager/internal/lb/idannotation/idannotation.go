// Package idannotation decides what the ID annotation on a Service means, and when Mooring writes it.
//
// The annotation has two writers. A user writes it to ask for a load balancer. Mooring writes it once for each load
// balancer that it binds, for other tools to read. The binding remembers enough to tell the two apart:
//
//	spec.idAnnotation      "" if it is not Mooring's to write, Due before Mooring's write, and Written after it
//	spec.outdatedID        the ID of an earlier load balancer that Mooring wrote, and has yet to replace
//	spec.lastIDAnnotation  the last value that was acted on, so that a refused request is not tried again
//
// Only this package reads or changes those three fields.
package idannotation

import (
	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// State is what an owner's ID annotation means now.
type State int

// The states.
const (
	// Absent has no value.
	Absent State = iota
	// Current names the load balancer that the owner has.
	Current
	// Outdated was written by Mooring for an earlier load balancer, and is about to be replaced.
	Outdated
	// Settled was written by a user, and has been refused or passed over.
	Settled
	// Requested asks for a load balancer, and has not been acted on.
	Requested
)

// StateOf returns the state of an owner's annotation. b is the binding of the owner's name, or nil.
func StateOf(owner *claim.Owner, b *v1alpha1.LoadBalancerBinding) State {
	id := valueOf(owner)
	switch {
	case id == "":
		return Absent
	case b == nil || b.Spec.Service.UID != owner.UID:
		return Requested
	case id == b.Spec.LoadBalancerID:
		// A Service that has given up its load balancer asks for it again, unless the value is only Mooring's leftover.
		if owner.IsBoundBy(b) || b.Spec.IDAnnotation == v1alpha1.AnnotationWritten {
			return Current
		}
		return Requested
	case b.Spec.IDAnnotation != "" && (id == b.Spec.OutdatedID || id == b.Spec.LostID):
		return Outdated
	case id == b.Spec.LastIDAnnotation:
		return Settled
	}
	return Requested
}

func valueOf(owner *claim.Owner) string { return string(owner.Settings.Identity.ID) }

// IsMoorings reports whether the annotation is Mooring's own writing, which it may replace or remove.
// Changing a value that a manifest declares would make the user's next apply fail.
func IsMoorings(owner *claim.Owner, b *v1alpha1.LoadBalancerBinding) bool {
	state := StateOf(owner, b)
	isOfOurLB := state == Current || state == Outdated
	return isOfOurLB && b.Spec.IDAnnotation != "" && !owner.DeclaresID
}

// IsDue reports whether Mooring has yet to write the ID of the load balancer that a binding holds.
func IsDue(owner *claim.Owner, b *v1alpha1.LoadBalancerBinding) bool {
	state := StateOf(owner, b)
	return b.Spec.IDAnnotation == v1alpha1.AnnotationDue && (state == Absent || state == Outdated)
}

// The functions below are parts of a binding's transitions. Each changes next, which is the binding being made from was.

// OnNewOwner forgets what an earlier owner of the same name asked for.
func OnNewOwner(next *v1alpha1.BindingSpec) { next.LastIDAnnotation, next.OutdatedID = "", "" }

// OnBind is for a binding that has come to hold a load balancer for an owner. was may be nil.
func OnBind(next *v1alpha1.BindingSpec, was *v1alpha1.LoadBalancerBinding, owner *claim.Owner) {
	id := valueOf(owner)
	if id == next.LoadBalancerID {
		next.LastIDAnnotation = id
	}
	isSameOwner := was != nil && was.Spec.Service.UID == owner.UID
	if isSameOwner && was.Spec.LoadBalancerID == next.LoadBalancerID {
		return
	}
	switch {
	case id == "":
		next.IDAnnotation, next.OutdatedID = v1alpha1.AnnotationDue, ""
	case IsMoorings(owner, was):
		next.IDAnnotation, next.OutdatedID = v1alpha1.AnnotationDue, id
	default:
		next.IDAnnotation, next.OutdatedID = "", ""
	}
}

// OnLoss is for a binding whose load balancer is proved not to exist.
func OnLoss(next *v1alpha1.BindingSpec, was *v1alpha1.LoadBalancerBinding, owner *claim.Owner) {
	id := valueOf(owner)
	if id == was.Spec.LoadBalancerID {
		next.LastIDAnnotation = id
	}
	if IsMoorings(owner, was) {
		next.OutdatedID = id
	} else {
		next.IDAnnotation, next.OutdatedID = "", ""
	}
}

// OnRetain is for a binding whose owner has departed. If Mooring has taken the annotation back from a Service that lives
// on, it writes it again when that Service wants the load balancer back.
func OnRetain(next *v1alpha1.BindingSpec, owner *claim.Owner) {
	if next.IDAnnotation != "" && valueOf(owner) == "" && !owner.IsDeleting() {
		next.IDAnnotation = v1alpha1.AnnotationDue
	}
}

// Sighting is what a reconcile has found that bears on the annotation.
type Sighting struct {
	LB *model.LoadBalancer
	// Refused is set if the annotation asks for another load balancer, which the owner cannot have.
	Refused bool
	// Tried is set if Mooring's write of the annotation has been accepted or refused. It gets only one try, because
	// nothing depends on it and a webhook can undo it.
	Tried bool
}

// OnSighting is for a binding whose owner has been seen with its load balancer.
func OnSighting(next *v1alpha1.BindingSpec, was *v1alpha1.LoadBalancerBinding, owner *claim.Owner, seen Sighting) {
	state := StateOf(owner, was)
	if state == Current && seen.LB.Status == model.New {
		return // this can go with the write of the binding that the first IP brings
	}
	if state != Outdated {
		next.OutdatedID = ""
	}
	if state == Absent || state == Current || seen.Refused {
		next.LastIDAnnotation = valueOf(owner)
	}
	if next.IDAnnotation != v1alpha1.AnnotationDue {
		return
	}
	if state == Current {
		next.IDAnnotation = v1alpha1.AnnotationWritten
	} else if !IsDue(owner, was) || seen.Tried {
		next.IDAnnotation = ""
	}
}
