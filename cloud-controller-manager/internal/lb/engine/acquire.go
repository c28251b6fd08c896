package engine

import (
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
)

// This file gets an owner a load balancer that exists already.

// recordRequest stores since when the owner has asked for a load balancer that another owner has.
func recordRequest(f *Facts) Result {
	b := f.Binding
	isOtherControllers := b != nil && b.Spec.Class != f.Class
	if !f.IsWanted() || !f.IsListed() || isOtherControllers {
		return Result{}
	}
	for _, lb := range f.AskedFor {
		// A retained or orphaned load balancer may get its Service back, and that may depart later.
		holder := f.Bindings.Holder(lb.ID, f.Claim.Binding)
		if holder != nil && holder.Spec.Heir != f.Owner.UID && ownership.GrantOf(b, f.Owner, lb.ID) == nil {
			request := ownership.RequestFor(b, f.Owner, lb.ID, f.Now)
			return f.save(setRequest(b, f.Owner, f.Class, &request), []Read{f.liveOwner()})
		}
	}
	if b == nil || b.Spec.Request == nil {
		return Result{}
	}
	isRecorded := func(lb *model.LoadBalancer) bool { return string(lb.ID) == b.Spec.Request.LoadBalancerID }
	if slices.ContainsFunc(f.AskedFor, isRecorded) {
		return Result{}
	}
	return f.save(setRequest(b, f.Owner, f.Class, nil), nil)
}

// acquire binds the existing load balancer that the decision names.
func acquire(f *Facts) Result {
	if f.Decision.Verdict != ownership.Adopt {
		return f.bindOrTakeOver([]Read{f.liveOwner(), f.allNodes()})
	}
	if f.isVacant() {
		return Result{}
	}
	adoption := f.bindOrTakeOver(f.readsToJudgeUse())
	if len(f.Live.Certificates()) == 0 {
		return adoption
	}
	// One of them may be another namespace's. A token that may not list certificates has uploaded none.
	listing := f.prefer(Read{Source: AllCertificates})
	if apierr.Is(f.Memory.tries[op(AllCertificates)].err, apierr.MissingScope) {
		return listing.then(adoption)
	}
	return listing.before(adoption)
}

func (f *Facts) bindOrTakeOver(reads []Read) Result {
	holder := f.Bindings.Holder(f.Live.ID, f.Claim.Binding)
	if holder != nil {
		return f.takeFrom(holder, reads)
	}
	d, lb := f.Decision, f.Live
	b := bindExisting(f.Binding, f.Owner, f.Class, lb, f.acquisition())
	events := []report.Note{report.Notef(report.Adopted,
		"Adopted load balancer %s (%s), because %s.", annotation.Quote(lb.Name), lb.ID, d.Proof)}
	if d.Proof == ownership.ByIntent {
		events = f.createdEvents(lb)
	}
	events = append(events, f.resetWarnings(b.Status.Applied)...)
	if b.Spec.Adopted && f.Owner.Settings.Identity.DeletionPolicy == "" {
		events = append(events, f.policyEvents(b)...)
	}
	return f.attempt(WriteBinding{Binding: b, Contested: f.adoptsStranger()}, reads, events...)
}

// adoptsStranger reports whether the load balancer that is being bound was neither the owner's nor a namesake's.
func (f *Facts) adoptsStranger() bool {
	return f.Decision.Verdict == ownership.Adopt && f.Decision.Proof != ownership.ByNamesake
}

// acquisition says how the owner comes by a load balancer that exists.
type acquisition struct {
	proof ownership.Proof
	// isAdopted is set if the load balancer was not made for this very owner.
	isAdopted bool
	// isServing is set if it reaches this cluster already, and so has passed its health checks.
	isServing bool
	// needsGrant is set if it would look taken by another cluster until the first write.
	needsGrant bool
	// applied is the record to start with, unless the binding has one for this load balancer.
	applied drift.LastApplied
	// holders and leftoverPorts are for a SharedLoadBalancer.
	holders       []v1alpha1.PortHolder
	leftoverPorts []string
}

func (f *Facts) acquisition() acquisition {
	d, lb := f.Decision, f.Live
	adopts, isOwnCreate := d.Verdict == ownership.Adopt, d.Proof == ownership.ByIntent
	hasGrant := ownership.GrantOf(f.Binding, f.Owner, lb.ID) != nil
	how := acquisition{
		proof:      d.Proof,
		isServing:  f.HasOurDroplet(lb) && !isOwnCreate,
		isAdopted:  adopts || !isOwnCreate && f.Past.LetGo.Has(lb.ID),
		needsGrant: adopts && !f.HasOurDroplet(lb) && (hasGrant || len(lb.Backends.Droplets) > 0),
	}
	// Whatever differs on such a load balancer is asked for by the owner, and is no drift.
	if f.IsWanted() && (f.adoptsStranger() || isOwnCreate) {
		how.applied = drift.LastApplied{}.Record(f.Desired.Spec, lb.Spec).WithoutBackends()
	}
	if f.Sharing != nil {
		how.holders, how.leftoverPorts = f.Sharing.Holders, sharing.UnheldPorts(lb, f.Sharing.Holders)
	} else if f.HasOwnBinding() {
		// A departing SharedLoadBalancer allots no ports, but its members must still wait for their rules to go.
		how.holders, how.leftoverPorts = f.Binding.Spec.Holders, f.Binding.Spec.LeftoverPorts
	}
	return how
}

// takeFrom drops the retained or orphaned binding of a load balancer that the owner is entitled to.
// It first records that right as a grant, which outlasts that binding and a crash.
func (f *Facts) takeFrom(holder *binding, reads []Read) Result {
	lb := f.Live
	if !ownership.Yields(holder, lb.ID) {
		return telling(report.Notef(report.Waiting,
			"Load balancer %s is still held by %s.", lb.ID, ownership.DescribeHolder(f.Owner.Key, holder)))
	}
	if ownership.GrantOf(f.Binding, f.Owner, lb.ID) == nil {
		return f.save(addGrant(f.Binding, f.Owner, f.Class, lb), reads)
	}
	return f.attempt(DropBinding{Binding: holder, LetGo: lb.ID}, reads)
}
