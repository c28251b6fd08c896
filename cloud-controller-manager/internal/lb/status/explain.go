// Package status turns what the engine has found into an owner's conditions, address and events.
//
// It is the home of the invariant about telling: whatever changes a Service's address or stops its traffic is reported
// on that Service, members included. No stage of the engine reads the report that this package makes.
package status

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// Facts is what follows from a snapshot for one claim, as far as it is reported.
type Facts struct {
	*snapshot.Snapshot
	// Owner is nil for a binding whose owner has gone.
	Owner *claim.Owner
	assess.Assessment
	// Sharing is set for a SharedLoadBalancer that wants a load balancer.
	Sharing *sharing.Progress
	// CertificatesAreStale is set if the last attempt to list the certificates failed.
	CertificatesAreStale bool
	// Move is set while a Service has yet to switch from the load balancer that it publishes to its next one.
	Move *Move
	// HasNoLBLeft is set once a departing owner is known to have no load balancer left.
	HasNoLBLeft bool
}

// IsWanted reports whether the claim has an owner that wants a load balancer.
func (f *Facts) IsWanted() bool { return f.Owner != nil && !f.Owner.Departing }

// HasOwnBinding reports whether the binding is this controller's, for this very owner, and is not retained or orphaned.
// It may hold no load balancer yet.
func (f *Facts) HasOwnBinding() bool {
	return f.Owner != nil && f.Owner.Has(f.Binding) && f.Binding.Spec.Class == f.Class
}

// IsBound reports whether this very owner has a load balancer.
func (f *Facts) IsBound() bool { return f.Owner != nil && f.Owner.IsBoundBy(f.Binding) }

// IsJoining reports whether the owner is a Service that wants to be a member of a SharedLoadBalancer.
func (f *Facts) IsJoining() bool { return f.IsWanted() && f.Owner.JoinsShared() != "" }

// IsListed reports whether the account's load balancers have been listed.
func (f *Facts) IsListed() bool { return !f.LBs.ListedAt.IsZero() }

// Report is how things stand for an owner.
type Report struct {
	report.Report
	// Members has what each member of a SharedLoadBalancer is to be told.
	Members map[claim.Key]report.Report
	// Withheld is set if the owner is to be told nothing yet.
	Withheld bool
	// RecheckAt is when the report changes by time alone, or zero.
	RecheckAt time.Time
}

// explanation is a Report that is being written.
type explanation struct {
	*Facts
	Report
}

// Explain turns what was found, and what had to wait, into a report.
func Explain(f *Facts, blocked []report.Blocker) Report {
	if f.Owner == nil {
		return Report{Withheld: true}
	}
	e := explanation{Facts: f}
	for _, blocker := range blocked {
		e.Partial = e.Partial || blocker.Partial
		e.Behind = e.Behind || blocker.Behind
		if blocker.Note.Reason != "" {
			e.Add(blocker.Note)
		}
	}
	e.NoLB = !f.IsBound() && !f.Owner.HasAddress()

	switch {
	case f.Decision.Verdict == ownership.Disown:
		e.describeDisowned()
	case f.Owner.Departing:
		e.describeDeparture()
	default:
		e.describeWanted()
	}
	e.Notes = f.Owner.RewordAll(e.Notes)
	return e.Report
}

// recheckAt notes a time at which the report changes, unless that has passed.
func (e *explanation) recheckAt(at time.Time) {
	if e.Now.Before(at) {
		e.RecheckAt = report.Earliest(e.RecheckAt, at)
	}
}

func (e *explanation) withdrawAddress() { e.Ingress, e.NoLB = &corev1.LoadBalancerStatus{}, true }

func (e *explanation) describeDisowned() {
	if !e.HasOwnBinding() {
		note := report.Notef(report.Disowned,
			"%s is true, so no load balancer is created, adopted or changed for this Service. Remove it to have one managed.",
			annotation.KeyDisown)
		// It comes first, because the condition's reason may be all that remembers that the owner was disowned.
		e.Notes = slices.Insert(e.Notes, 0, note)
		if e.Owner.HasAddress() {
			e.Ready = &report.Readiness{
				Status:  metav1.ConditionUnknown,
				Reason:  note.Reason,
				Message: e.Owner.Reword(note.Text),
			}
		}
	}
	if e.Sharing != nil {
		e.describeMembers()
	}
	e.Withheld = e.Owner.Departing && (len(e.Notes) == 0 || !e.Owner.HasFinalizer)
}

// describeDeparture says something only while the departure is held up.
func (e *explanation) describeDeparture() {
	if e.HasNoLBLeft {
		e.withdrawAddress()
	}
	e.Withheld = len(e.Notes) == 0
}

func (e *explanation) describeWanted() {
	if e.Decision.Verdict != ownership.Member {
		e.describeSettings()
		e.describeAddress()
	}
	if e.Sharing != nil {
		e.describeMembers()
	}
	if e.IsJoining() {
		e.describeAsMember()
	}
	e.describeMove()
	e.describeOverlap()
	// The upload's outcome comes in a moment, and a restart must not make the conditions flap meanwhile.
	next := e.next()
	e.Withheld = e.Withheld || next.NeedsSecret() && next.Certificate.Pending
}

// next is the assessment that the owner's settings are judged by: that of its load balancer's successor, if one is due.
func (f *Facts) next() *assess.Assessment {
	if f.Successor != nil {
		return &f.Successor.Assessment
	}
	return &f.Assessment
}

func (e *explanation) describeSettings() {
	e.Notes = append(e.Notes, e.problemNotes(e.next().Problems)...)
	if e.Owns() || e.Decision.Verdict == ownership.None && e.IsListed() {
		e.Notes = append(e.Notes, e.nodeNotes(e.next())...)
	}
	e.Notes = append(e.Notes, secretNotes(e.next().TLS)...)
	if e.IsListed() {
		e.Notes = append(e.Notes, e.idAnnotationNotes()...)
	}
	if !e.Owns() {
		return
	}
	e.Notes = append(e.Notes, e.stillPublicNotes()...)
	e.Notes = append(e.Notes, e.tagNotes()...)
	// The members of a shared load balancer are each told of their own certificates.
	if !e.Owner.IsShared() {
		e.Notes = append(e.Notes, e.expiryNotes(e.TLS, e.Live.Spec)...)
	}
}

func (e *explanation) describeAddress() {
	verdict := e.Decision.Verdict
	hasLostLB := verdict == ownership.Lost || !e.IsBound() && e.Binding != nil && e.Binding.Spec.LostID != ""
	showsOthersAddress := verdict == ownership.None &&
		(e.Decision.UnknownID || e.showsSharedAddress() || e.showsDeadAddress())
	switch {
	case e.Live != nil && e.IsBound() && string(e.Live.ID) == e.Binding.Spec.LoadBalancerID:
		e.describeLive()
	case hasLostLB || showsOthersAddress:
		e.withdrawAddress()
	case verdict == ownership.None:
		e.NoLB = e.NoLB || e.IsListed() && !e.Partial
	case verdict == ownership.Conflict:
		e.NoLB = e.NoLB || e.IsListed()
	case verdict == ownership.Taken:
		e.NoLB = true
	}
}

// showsSharedAddress reports whether a Service that has left a SharedLoadBalancer still publishes its address.
func (f *Facts) showsSharedAddress() bool {
	isShared := func(lb *model.LoadBalancer) bool {
		holder := f.Bindings.Holder(lb.ID, "")
		return holder != nil && claim.KeyIn(holder).IsShared()
	}
	return slices.ContainsFunc(f.Owner.Status.LoadBalancer.Ingress, func(in corev1.LoadBalancerIngress) bool {
		return slices.ContainsFunc(f.LBs.At(in.IP), isShared)
	})
}

// showsDeadAddress reports whether an owner without a load balancer publishes an address that Mooring gave it, and that
// no load balancer has any more.
func (f *Facts) showsDeadAddress() bool {
	showsOurAddress := f.Owner.HasAddress() && report.Judged(f.Owner.Status)
	if !f.IsListed() || !showsOurAddress || f.Owner.Settings.Identity.ID != "" {
		return false
	}
	ip := f.Owner.Status.LoadBalancer.Ingress[0].IP
	return ip != "" && len(f.LBs.At(ip)) == 0
}
