// Package assess finds which load balancer an owner has, and what that one should be like.
//
// It joins two packages: ownership says whose a load balancer is, and desired builds the settings.
package assess

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// Assessment is what an owner has, and what it should have.
type Assessment struct {
	// Binding is the one of the owner's name, or nil.
	Binding  *v1alpha1.LoadBalancerBinding
	Decision ownership.Decision
	// AskedFor are the load balancers that the owner asks for, and does not have.
	AskedFor []*model.LoadBalancer
	// Live is the load balancer that the owner has or is about to get, or nil.
	Live *model.LoadBalancer
	// Problems are what is wrong with the owner's settings, as far as that can be told. Until it is known which load
	// balancer the owner has, they are only those that would be wrong for any.
	Problems annotation.Problems
	TLS
	Desired desired.Result
	// Parting is set for a departing owner that has a load balancer, or is found to have one.
	Parting ownership.Parting
	// BackendTag is the tag for the owner's backends, even while Desired cannot use it.
	BackendTag string
	// Successor is set if the load balancer is to be replaced now. ReplacementWaits is set if that must wait.
	Successor        *Successor
	ReplacementWaits bool
}

// LiveID is the ID of the load balancer that the owner has or is about to get, or empty.
func (a Assessment) LiveID() model.LBID {
	if a.Live == nil {
		return ""
	}
	return a.Live.ID
}

// Owns reports whether the owner has a load balancer that Mooring may write to.
func (a Assessment) Owns() bool { return a.Decision.Verdict == ownership.Own }

// Service assesses a Service that wants a load balancer.
func Service(s *snapshot.Snapshot, owner *claim.Owner, checks desired.Checks) Assessment {
	a := Find(s, owner)
	if a.Decision.Verdict == ownership.Member {
		return a
	}
	return Desire(s, owner, a, checks, nil)
}

// Find finds the load balancer of an owner that wants one. It leaves Desired empty.
func Find(s *snapshot.Snapshot, owner *claim.Owner) Assessment {
	facts := s.FactsFor(owner)
	return decided(facts, ownership.Decide(facts))
}

// Departing assesses an owner that no longer wants a load balancer. Nothing is desired.
func Departing(s *snapshot.Snapshot, owner *claim.Owner) Assessment {
	facts := s.FactsFor(owner)
	a := decided(facts, ownership.DecideDeletion(facts))
	id := a.LiveID()
	if owner.IsBoundBy(a.Binding) {
		id = model.LBID(a.Binding.Spec.LoadBalancerID)
	}
	if id != "" {
		a.Parting = ownership.Part(facts, id, s.Now, s.Policy.ResyncPeriod)
	}
	return a
}

func decided(facts ownership.Facts, decision ownership.Decision) Assessment {
	a := Assessment{
		Binding:  facts.Binding,
		Decision: decision,
		AskedFor: facts.AskedFor(),
		Problems: facts.Owner.Settings.Problems,
	}
	switch decision.Verdict {
	case ownership.Own, ownership.Reclaim, ownership.Adopt, ownership.Frozen:
		a.Live = ownership.FilledIn(facts.LBs.Get(decision.ID), a.Binding)
	}
	return a
}

// Desire adds to what Find has found what the load balancer should be like. allMembers is set for a SharedLoadBalancer.
func Desire(
	s *snapshot.Snapshot, owner *claim.Owner, a Assessment, checks desired.Checks, allMembers *desired.AllMembers,
) Assessment {
	in := InputFor(s, owner, a.Live)
	in.Checks, in.AllMembers = checks, allMembers
	recall(&in, a)
	replace := replacementOf(s, owner, a)
	in.Replacing, in.AwaitsSwitch, in.WhyNotReplaced = replace.isAsked, replace.awaitsSwitch, replace.whyNot

	a = build(s, in, a)
	if replace.isAsked && !replace.mustWait {
		a.Successor = successorOf(s, owner, a)
	}
	a.ReplacementWaits = replace.mustWait
	if a.Decision.Verdict == ownership.None && ownership.IsReplacing(a.Binding) {
		a.Desired.Spec.Name = nameBeside(a.Desired.Spec.Name, s.LBs.Get(model.LBID(a.Binding.Spec.DisplacedID)))
	}
	return a
}

// build adds to an assessment the certificate, the desired load balancer and its problems.
func build(s *snapshot.Snapshot, in desired.Input, a Assessment) Assessment {
	owner, allMembers := in.Owner, in.AllMembers
	if allMembers == nil {
		a.TLS = FindTLS(s, owner, a.Live, rememberedCertificate(a.Binding))
		in.Certificate, in.IsForeign = a.Certificate, ForeignTo(s, owner)
	} else if allMembers.Source != nil {
		in.Pods = s.Pods[allMembers.Source.Key]
	}
	a.Desired = desired.Build(in)

	isListed := !s.LBs.ListedAt.IsZero()
	if a.Owns() || a.Decision.Verdict == ownership.None && isListed {
		a.Problems = a.Desired.Problems
	}
	// Before the first list it is unknown whether the load balancer can end TLS.
	isLBUnknown := a.Live == nil && !isListed
	if !a.Desired.UsesSecret || a.Decision.Verdict == ownership.Disown || isLBUnknown {
		a.SecretName = types.NamespacedName{}
	}
	why := whyAdoptionWaits(a, in)
	if why != "" {
		a.Live, a.Problems = nil, a.Desired.Problems
		a.Decision = ownership.Decision{Verdict: ownership.Conflict, Why: why}
	}
	return withBackendTag(s, a)
}

// InputFor returns what the snapshot has for building an owner's load balancer. live is nil if it has none yet.
func InputFor(s *snapshot.Snapshot, owner *claim.Owner, live *model.LoadBalancer) desired.Input {
	return desired.Input{
		Owner:    owner,
		Live:     live,
		Cluster:  s.Cluster,
		Nodes:    s.Nodes.Candidates,
		Excluded: s.Nodes.ExcludedNames,
		Pods:     s.Pods[owner.Key],
	}
}

// recall adds to an input what the decision says and the binding remembers.
func recall(in *desired.Input, a Assessment) {
	adopts := a.Decision.Verdict == ownership.Adopt
	reclaims := a.Decision.Verdict == ownership.Reclaim && a.Decision.Proof != ownership.ByIntent
	in.TakingOver, in.Adopted = adopts || reclaims, adopts
	b := a.Binding
	if b == nil {
		return
	}
	in.Adopted = adopts || a.Live != nil && b.Spec.Adopted
	in.ResetName, in.LastSelector = nameWasRemoved(in.Owner, b, a.Live), b.Spec.NodeSelector
	if in.Owner.Has(b) && b.Spec.Replacement != nil && !in.TakingOver {
		in.PassedName = b.Spec.Replacement.Name
	}
	if b.Spec.LostID != "" || b.Spec.LoadBalancerID == "" {
		in.Former = ownership.LastShown(b)
	}
	if b.Spec.LoadBalancerID == string(a.LiveID()) {
		in.Lists = desired.ListsIn(b)
		if !in.Owner.Has(b) {
			in.Lists.Allow.Own, in.Lists.Deny.Own = false, false
		}
	}
}

// nameWasRemoved reports whether the load balancer has a name from an annotation that the owner no longer has.
func nameWasRemoved(owner *claim.Owner, b *v1alpha1.LoadBalancerBinding, live *model.LoadBalancer) bool {
	id := owner.Settings.Identity
	hasNameAnnotation := id.Name != "" || id.NameUnreadable
	if !owner.Has(b) || hasNameAnnotation || id.Shared != "" {
		return false
	}
	wasBeingRenamed := live != nil && b.Spec.RenamingTo != "" && b.Spec.RenamingTo == live.Name
	return b.Spec.LastName != "" || wasBeingRenamed
}

func rememberedCertificate(b *v1alpha1.LoadBalancerBinding) *v1alpha1.CertificateReference {
	if b == nil {
		return nil
	}
	return b.Spec.Certificate
}

// whyAdoptionWaits says why an adoption that ownership allows would not be safe yet. It is empty if it would be.
func whyAdoptionWaits(a Assessment, in desired.Input) string {
	if a.Decision.Verdict != ownership.Adopt {
		return ""
	}
	// Until the owner's own allow-list can be applied, the load balancer would let in clients that it excludes.
	if !in.Owner.IsBoundBy(a.Binding) && a.Desired.Restrained && len(a.Desired.Stated.Allow) > 0 {
		return fmt.Sprintf(
			"Load balancer %s is adopted once the Service's settings are valid, so that its allow-list applies from the start.",
			a.Decision.ID,
		)
	}
	if in.IsForeign != nil && slices.ContainsFunc(a.Desired.Spec.Rules, in.IsForeign) {
		return fmt.Sprintf(
			"Load balancer %s serves another namespace's certificate, and is adopted once the Service has valid settings "+
				"and a certificate of its own.", a.Decision.ID)
	}
	return ""
}

// Alone assesses an owner without any memory of its health checks, and a SharedLoadBalancer without its members.
func Alone(s *snapshot.Snapshot, owner *claim.Owner) Assessment {
	if owner.IsShared() {
		return Desire(s, owner, Find(s, owner), desired.Checks{}, &desired.AllMembers{})
	}
	return Service(s, owner, desired.Checks{})
}
