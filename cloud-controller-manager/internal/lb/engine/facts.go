package engine

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/kept"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/update"
)

// Facts is everything that the stages need to know. They change none of it.
type Facts struct {
	status.Facts
	// Memory is the claim's memory, brought up to date with the snapshot.
	Memory  Memory
	Backoff AccountBackoff
	// Began is when the reconcile began.
	Began time.Time
	// InheritedAt is when this process took over a load balancer that the claim had already, or zero.
	InheritedAt time.Time
	// Unconfirmed is set while it is unknown whether the last write of the binding took effect.
	Unconfirmed bool
	// RateLimited is set while the claim queues for its turn in the API's rate limit.
	RateLimited bool

	// Priority is that of the claim's work, when calls to the API are scarce.
	Priority model.Priority

	// Update is the next request for a load balancer that the owner has, and that can be updated.
	Update update.Plan
	// KeptLB is the load balancer of a retained or orphaned binding, or the one that the owner is moving away from.
	// It is nil if there is none, or it does not show. Kept says what to do about it.
	KeptLB *model.LoadBalancer
	Kept   kept.Plan
	// RestartedOverlap is set if a switch has been recorded, and the Service's status is late to follow it.
	// It is the binding of the load balancer that the Service has left, with its overlap beginning now.
	RestartedOverlap *binding
}

// Observe works out the facts. Only it and Record change a claim's memory.
func Observe(in Input) *Facts {
	s := in.Snapshot
	f := &Facts{
		Facts:   status.Facts{Snapshot: s, Owner: s.Claim.Owner},
		Memory:  in.Memory,
		Backoff: in.Backoff,
		Began:   in.Began, InheritedAt: in.InheritedAt, Unconfirmed: in.Unconfirmed, RateLimited: in.RateLimited,
		Priority: model.ForPolling,
	}
	f.Binding = s.OwnBinding()
	f.Memory.applied = f.Memory.applied.caughtUp(f.Binding, f.Memory.lb.created)
	if f.Owner != nil {
		observeOwner(f)
	}

	switch {
	case f.IsWanted():
		observeWanted(f)
	case f.Owner != nil:
		observeDeparture(f)
	}
	observeMove(f)
	f.RestartedOverlap = f.restartedOverlap()
	observeKept(f)
	return f
}

func observeOwner(f *Facts) {
	if f.Owner.IsShared() {
		f.Owner = sharing.WithMembers(f.Claim)
	}
	f.Priority = model.ForUsers
	f.Memory = f.Memory.caughtUp(f.Owner, f.Binding, f.Now)
	f.Memory.status = f.Memory.status.At(f.Now, f.Policy.ResyncPeriod)

	listing := f.Memory.tries[op(AllCertificates)]
	f.CertificatesAreStale = listing.err != nil && f.LBs.CertificatesAt.Before(listing.at)
}

func observeWanted(f *Facts) {
	checks := f.Memory.lb.checks.at(f.Now)
	var allotment sharing.Allotment
	if f.Owner.IsShared() {
		f.Assessment, allotment = sharing.Assess(f.Snapshot, f.Owner, checks)
	} else {
		f.Assessment = assess.Service(f.Snapshot, f.Owner, checks)
	}
	if f.Owns() {
		f.Memory.lb.checks = f.Memory.lb.checks.observed(f.Desired, f.Live, f.Now)
		f.Memory.applied = f.followedApplied()
	}
	observeName(f)
	observeAddress(f)
	observeRejection(f)

	if f.Owner.IsShared() {
		f.Sharing = &sharing.Progress{
			Allotment: allotment, Snapshot: f.Snapshot, Assessment: f.Assessment,
			Applied: f.Memory.applied.record, Memory: f.Memory.lb.update, Began: f.Began,
		}
	}
	if f.Owns() {
		observeUpdate(f)
	}
}

func observeUpdate(f *Facts) {
	if f.isVacant() {
		// The load balancer is to be parked, and the loss of its backends is no drift.
		f.Memory.applied = f.Memory.applied.withoutBackends()
	}
	if !f.canBeUpdated() {
		return
	}
	f.Update = update.Make(f.updateInput())
	f.Memory.lb.update = f.Memory.lb.update.Pruned(f.Update)
	switch {
	case slices.Contains(f.Update.Asked, diff.Backends) && !f.isVacant():
		f.Priority = model.ForBackends
	case len(f.Update.Asked) == 0 && len(f.Update.Request.Changed) > 0:
		f.Priority = model.ForDrift
	}
	observeBatching(f)
}

// isVacant reports whether the owner is a SharedLoadBalancer on which no member has a rule, or can get one now.
func (f *Facts) isVacant() bool { return f.Sharing != nil && f.Sharing.IsVacant() }

// namedCertificates returns what has been found of each certificate in DigitalOcean that the owner or a member names.
func (f *Facts) namedCertificates() []certificate.Result {
	if f.Sharing == nil {
		if assess.NamesCertificate(f.Owner.Settings) {
			return []certificate.Result{f.Certificate}
		}
		return nil
	}
	var found []certificate.Result
	for _, m := range f.Sharing.Members {
		if assess.NamesCertificate(m.Settings) {
			found = append(found, m.Certificate)
		}
	}
	return found
}

func (f *Facts) namesCertificate() bool { return len(f.namedCertificates()) > 0 }

// lacksCertificate reports whether a certificate that the owner or a member names has not been found in the list.
func (f *Facts) lacksCertificate() bool {
	return slices.ContainsFunc(f.namedCertificates(), func(c certificate.Result) bool { return c.ID == "" || c.Unlisted })
}

// NeededSecrets returns the TLS Secrets that must be uploaded for the claim's load balancer.
func (f *Facts) NeededSecrets() []types.NamespacedName {
	names := append(slices.Clone(f.Kept.Secrets), f.SecretName)
	if f.Successor != nil {
		names = append(names, f.Successor.SecretName)
	}
	if f.Sharing != nil {
		for _, m := range f.Sharing.Members {
			names = append(names, m.SecretName)
		}
	}
	return slices.DeleteFunc(names, func(name types.NamespacedName) bool { return name.Name == "" })
}

// Maintains reports whether the claim has a load balancer, and an owner that wants it. Live and Binding are then set.
// The owner may be a SharedLoadBalancer, and the load balancer may still be being built.
func (f *Facts) Maintains() bool { return f.IsWanted() && f.Owns() }

// unansweredAt is the last time at which an update may have been left without a reply, or zero. The process before
// this one may have ended with one under way.
func (f *Facts) unansweredAt() time.Time {
	return later(f.Memory.lb.update.UnansweredAt, f.InheritedAt)
}

func (f *Facts) hasReached(at time.Time) bool { return !f.Now.Before(at) }

// StillHolds reports whether a decision holds for the owner as the API server has it now, which is nil if it has gone.
// It is asked just before a create or a delete is sent.
func (f *Facts) StillHolds(live *claim.Owner) bool {
	was := f.Claim.LastOwner
	if was == nil || live == nil {
		return was == live
	}
	return was.Digest == live.Digest && was.HasFinalizer == live.HasFinalizer
}
