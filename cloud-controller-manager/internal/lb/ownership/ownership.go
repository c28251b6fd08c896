// Package ownership answers "whose load balancer is it?" from a snapshot alone.
// The rules are in rules.go.
package ownership

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Adoption says which existing load balancers a Service may ask for.
type Adoption string

// The values of LB_ADOPTION.
const (
	AdoptAny   Adoption = "allow"
	AdoptIdle  Adoption = "idle"
	AdoptNever Adoption = "never"
)

// Past is what the cluster remembers beyond its Nodes, Services and bindings. The sets are shared, and never change.
type Past struct {
	// Droplets are or were Nodes here. NoLongerOurs says when one is forgotten.
	Droplets sets.Set[model.DropletID]
	// LetGo are the load balancers that a Service here has adopted or let go. Otherwise one of them could later be
	// mistaken for one that was made for a Service, and be deleted.
	LetGo sets.Set[model.LBID]
}

// Snapshot is what has been read of the cluster and the account, as far as ownership depends on it.
type Snapshot struct {
	// Class is the loadBalancerClass that this controller serves.
	Class    string
	Adoption Adoption
	// Region and VPC are the cluster's, or empty while unknown.
	Region, VPC string
	// Droplets are those of all the cluster's Nodes. AllNodes is set unless a Node's Droplet could not be looked up.
	Droplets sets.Set[model.DropletID]
	AllNodes bool
	Past     Past
	LBs      *model.Account
	Bindings *Index
	// Owners has at least the owners, of any class, that mention a load balancer which is being decided on.
	Owners []*claim.Owner
	// Destroyed has those Droplets of unanswered creates that were found to be gone.
	Destroyed sets.Set[model.DropletID]
}

// Facts is what follows from a Snapshot for one owner.
type Facts struct {
	Snapshot
	Owner *claim.Owner
	// Binding is the one of the owner's name, or nil. It may be that of an earlier owner of that name, a namesake.
	Binding *v1alpha1.LoadBalancerBinding
	// Name is the name that a new load balancer would get.
	Name string
}

// FactsFor returns the facts for an owner. name is the name that a new load balancer of that owner would get.
func (s Snapshot) FactsFor(owner *claim.Owner, name string) Facts {
	return Facts{Snapshot: s, Owner: owner, Binding: s.Bindings.Get(owner.BindingName()), Name: name}
}

// Verdict is what to do about a Service's load balancer.
type Verdict string

// The verdicts.
const (
	// Disown lets go of the load balancer without touching it.
	Disown Verdict = "disown"
	// Own has it bound already.
	Own Verdict = "own"
	// Reclaim binds one that is the Service's own by proof.
	Reclaim Verdict = "reclaim"
	// Adopt binds one because the Service asks for it.
	Adopt Verdict = "adopt"
	// Lost gives up one that is proved not to exist.
	Lost Verdict = "lost"
	// None has no load balancer: create one, or when deleting, do nothing.
	None Verdict = "none"
	// Conflict waits, because the one that the Service asks for cannot be had.
	Conflict Verdict = "conflict"
	// Taken makes no write, because another cluster has taken the load balancer.
	Taken Verdict = "taken"
	// Unsure waits, because what has been read so far does not decide it.
	Unsure Verdict = "unsure"
	// Member has no load balancer of its own, because it names a SharedLoadBalancer.
	Member Verdict = "member"
	// Frozen makes no write, because the Service may have been disowned.
	Frozen Verdict = "frozen"
)

// Proof is how a load balancer came to be the Service's.
type Proof string

// The proofs. Each completes "it is this Service's because …".
const (
	ByID       Proof = "the Service asks for its ID"
	ByBinding  Proof = "it is bound to the Service"
	ByNamesake Proof = "it last served a Service of this namespace and name"
	ByIntent   Proof = "it is the result of a create request whose reply was lost"
	ByReturn   Proof = "it is the Service's lost load balancer, and exists after all"
	ByUIDName  Proof = "it is named after the Service's UID"
	ByServing  Proof = "it already serves the Service"
	ByName     Proof = "the Service asks to adopt it by name"
)

// Decision is a verdict with its particulars.
type Decision struct {
	Verdict Verdict
	// ID is the load balancer concerned. With Unsure, it is one that can neither be seen nor be called absent.
	ID    model.LBID
	Proof Proof
	// Awaited is a load balancer that the Service asks for, and that is in use.
	Awaited model.LBID
	// Why explains Conflict, Taken and Unsure to the Service's owner.
	Why string
	// Refusal explains why a bound Service does not get the load balancer that its ID annotation names.
	Refusal string
	// UnknownID is set when the ID annotation names no load balancer, and was passed over.
	UnknownID bool
}

// ForbidsWrites reports whether a verdict leaves nothing to do but wait.
func (v Verdict) ForbidsWrites() bool {
	return v == Conflict || v == Taken || v == Unsure || v == Frozen
}
