package status

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
)

// This file is what a SharedLoadBalancer's claim reports: to the object, and for each of its members.

// describeMembers must come after the object's own notes, some of which the members are told too.
func (e *explanation) describeMembers() {
	e.Notes = append(e.Notes, e.notesOnWhole()...)
	forMembers := e.Owner.RewordAll(e.Notes)
	if e.Owner.IsDeleting() {
		forMembers = append(forMembers, report.Minorf(report.SharingRefused,
			"SharedLoadBalancer %s is being deleted. It serves this Service only until no Service names it, "+
				"even for a moment. Move this Service to another load balancer, or expect to create the "+
				"SharedLoadBalancer again.", e.Owner.Name).AlsoForMembers())
	}
	e.Notes = append(e.Notes, e.notesOnObject()...)

	e.Members = map[claim.Key]report.Report{}
	for _, m := range e.Sharing.Members {
		// One that is leaving is reported on by its own claim.
		if m.Joins {
			var r report.Report
			r.Notes, r.Behind = e.memberNotes(m, forMembers)
			e.describeMembersAddress(m, &r)
			e.Members[m.Key] = r
		}
	}
}

func (e *explanation) notesOnWhole() []report.Note {
	var notes []report.Note
	rules := e.Sharing.ConsoleRules
	if len(rules) > 0 {
		notes = append(notes, report.Notef(report.Drifted,
			"Load balancer %s has forwarding rules that no member asks for: %s. LB_DRIFT_POLICY is report, so they stay. "+
				"Remove them in the control panel.", e.Live.ID, diff.Value(&model.Spec{Rules: rules}, diff.Rules)))
	}
	if e.Sharing.SourceHasNoPods {
		notes = append(notes, report.Minorf(report.NodeSkipped,
			"No Node passes the health check of SharedLoadBalancer %s, so no member gets traffic: its spec.healthSource "+
				"has no ready Pod. Start that Service's Pods. Or name another health source.", e.Owner.Name).AlsoForMembers())
	}
	return notes
}

// notesOnObject are for the object's own users alone.
func (e *explanation) notesOnObject() []report.Note {
	var notes []report.Note
	source := e.Owner.SharedLB.Spec.HealthSource
	isSource := func(m sharing.Member) bool { return m.String() == source }
	switch {
	case len(e.Sharing.Members) == 0 && e.Live == nil:
		notes = append(notes, report.Minorf(report.Waiting,
			"No Service has joined, so there is no load balancer yet. "+
				"On a Service in one of spec.allowedNamespaces, set %s to %s.",
			annotation.KeyShared, e.Owner.Name))
	case e.Sharing.IsVacant():
		notes = append(notes, report.Minorf(report.Waiting,
			"No member has a port to forward, so there is no load balancer yet, or it has no backends and keeps its IP."))
	case source != "" && !slices.ContainsFunc(e.Sharing.Members, isSource):
		notes = append(notes, report.Notef(report.SharingRefused,
			"spec.healthSource %s is not a member, so the health check is kube-proxy's. Have it join. Or name another.",
			source))
	}
	if e.Owner.IsDeleting() {
		notes = append(notes, report.Notef(report.SharingRefused,
			"The deletion waits until the last member has left. Delete those Services. Or remove their %s.",
			annotation.KeyShared))
	}
	return notes
}

// memberNotes returns a member's notes, and whether its last edit has yet to be tried in full.
func (e *explanation) memberNotes(m sharing.Member, ofWhole []report.Note) (notes []report.Note, isBehind bool) {
	notes = slices.Concat(e.problemNotes(m.Problems), m.Denials, secretNotes(m.TLS))
	if m.Certificate.Pending && len(m.LastGood) == 0 {
		notes = append(notes, report.Notef(report.Waiting,
			"Secret %s is being uploaded.", annotation.Quote(m.SecretName.String())))
	}
	if e.Owns() {
		notes = append(notes, e.expiryNotes(m.TLS, model.Spec{Rules: m.LastGood})...)
	}
	if e.Sharing.StandsRefused(m) {
		notes = append(notes, e.refusalNote(m))
	}

	awaitsRules, awaitsWhole := e.Sharing.AwaitsRules(m), e.Sharing.AwaitsWhole(m)
	waits := awaitsRules || awaitsWhole
	isBehind = m.NeedsSecret() && m.Certificate.Pending || waits && e.Behind
	for _, note := range ofWhole {
		// A name conflict always concerns the members, because Terraform finds their load balancer by its name.
		concernsEveryMember := note.ForMembers || note.Reason == report.NameConflict
		mayBeWhyItWaits := waits && !note.Minor
		if concernsEveryMember || mayBeWhyItWaits {
			notes = append(notes, note)
		}
	}

	isUnfinished := awaitsRules || awaitsWhole && !isBehind || !m.HasFinalizer
	isExplained := slices.ContainsFunc(notes, func(note report.Note) bool { return !note.Minor })
	if isUnfinished && !isExplained {
		notes = append(notes, report.Notef(report.Waiting,
			"SharedLoadBalancer %s is about to apply this Service's ports and settings.", e.Owner.Name))
	}
	return notes, isBehind
}

func (e *explanation) refusalNote(m sharing.Member) report.Note {
	refusal := e.Sharing.Memory.RefusalOf(e.Sharing.PartOf(m).Key)
	e.RecheckAt = report.Earliest(e.RecheckAt, refusal.RetryAt)
	// The reply may be about another member, whose users must not see it.
	if refusal.WithOthers {
		return report.Notef(report.Waiting,
			"DigitalOcean refused a change for several members. This Service's part is tried again.")
	}
	return report.OfFailure("This Service's forwarding rules are not applied.", refusal.Failure)
}

// describeMembersAddress lets a member publish the load balancer's address only while it has a port there.
func (e *explanation) describeMembersAddress(m sharing.Member, r *report.Report) {
	verdict := e.Decision.Verdict
	hasNoLB := verdict == ownership.None && !e.Partial || verdict == ownership.Lost || verdict == ownership.Taken
	switch {
	case e.Sharing.Serves(m):
		r.Ingress = ingressOf(m, e.Live)
		r.Ready = serving(fmt.Sprintf("SharedLoadBalancer %s serves at %s.", e.Owner.Name, e.Live.IP))
	case e.Owns() && e.Live.IP != "" && len(m.LastGood) > 0:
		r.Ready = e.Ready // an update has made the load balancer new again, or it is errored
	case e.Owns() || hasNoLB:
		r.Ingress, r.NoLB = &corev1.LoadBalancerStatus{}, true
	default:
		r.NoLB = !m.HasAddress()
	}
}

func ingressOf(m sharing.Member, shared *model.LoadBalancer) *corev1.LoadBalancerStatus {
	lb := *shared
	lb.Rules = desired.RulesOn(lb.Rules, m.Ports)
	status := desired.Status(m.Owner, &lb)
	for i, ingress := range status.Ingress {
		// With the address as a VIP, kube-proxy would give this Service the other member's traffic.
		if m.Clashes && ingress.IP != "" {
			status.Ingress[i].IPMode = new(corev1.LoadBalancerIPModeProxy)
		}
	}
	return &status
}

// use is what a SharedLoadBalancer's status shows besides its conditions and addresses.
func (f *Facts) use() v1alpha1.SharedUse {
	var use v1alpha1.SharedUse
	if f.Sharing != nil {
		for _, m := range f.Sharing.Members {
			if m.Joins {
				use.Members++
			}
		}
	}
	if f.HasOwnBinding() {
		use.Name = f.Binding.Status.Name
		for _, holder := range f.Binding.Spec.Holders {
			use.Holders = append(use.Holders, v1alpha1.PortHolder{Service: holder.Service, Ports: holder.Ports})
		}
	}
	if f.Live != nil && f.Forwards(f.Live) {
		use.Rules = len(f.Live.Rules)
	}
	return use
}
