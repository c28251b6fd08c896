// Package update decides which request brings a load balancer closer to what is desired, given what the API has refused.
//
// An update is one PUT of the whole load balancer. If the API refuses it, the change is divided into parts and halved
// until the refused parts stand alone. Those wait for a resync period, and the others go ahead.
package update

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Input is all that decides an update.
type Input struct {
	Desired desired.Result
	Live    *model.LoadBalancer
	// Settings are the owner's, for naming a refused one.
	Settings annotation.Settings
	Applied  drift.LastApplied
	Memory   Memory
	Drift    drift.Policy
	// Shared is set for a SharedLoadBalancer.
	Shared *SharedRules

	// Began is when the reconcile began.
	Now, Began time.Time
	// LastFailed is set if the last update failed for another reason than its content.
	LastFailed bool
	// CertificatesAreStale is set if the last attempt to list the certificates failed.
	CertificatesAreStale bool
	// AddsFirstDroplets is set for an adopted load balancer that does not reach this cluster yet.
	AddsFirstDroplets bool
	// NameBlockers say why the desired name cannot be asked for now, if it cannot.
	NameBlockers []report.Blocker
}

// Plan is the next request, with what was found on the way.
type Plan struct {
	// Asked are the fields that the owner has changed, and Drifted those that were changed behind its back.
	Asked, Drifted []diff.Field
	Request        Request
	// Refused says what is left out of the request because the API has refused it, and Blocked what else is, and why.
	Refused, Blocked []report.Blocker

	// parts are all that differ, whether they are sent now or not.
	parts []Part
}

// Make plans the next request.
func Make(in Input) Plan {
	var plan Plan
	var unechoed []diff.Field
	plan.Asked, plan.Drifted, unechoed = in.differences()
	plan.Blocked = in.unconfirmedLists(unechoed)

	repairs, unrepaired := in.repairs(plan.Drifted)
	plan.Blocked = append(plan.Blocked, unrepaired...)
	plan.parts = in.divide(slices.Concat(plan.Asked, repairs))

	var due []Part
	for _, part := range plan.parts {
		switch {
		case part.Key.Kind == Name && len(in.NameBlockers) > 0:
			plan.Blocked = append(plan.Blocked, in.NameBlockers...)
		case !in.Memory.StandsRefused(part, in.Began):
			due = append(due, part)
		case !part.isMembers(): // a member's refusal is told to that member alone
			plan.Refused = append(plan.Refused, in.Refusal(part))
		}
	}

	for _, batch := range in.batches(due) {
		request, blocked := in.request(batch, due)
		plan.Blocked = append(plan.Blocked, blocked...)
		if len(request.Changed) > 0 {
			request.Repaired = diff.Among(repairs, request.Changed...)
			plan.Request = request
			break
		}
	}
	return plan
}

func (in Input) differences() (asked, drifted, unechoed []diff.Field) {
	want, live := in.Desired.Spec, in.Live.Spec
	asked, drifted, unechoed = in.Applied.Classify(want, live)
	// While the settings are invalid, a field must keep its live value. One that the API does not show has to wait.
	if in.Desired.Restrained {
		asked = diff.Except(asked, diff.Except(diff.Unknown(want, live), diff.Backends, diff.Firewall)...)
	}
	return asked, drifted, unechoed
}

// unconfirmedLists warns if the API has accepted the allow and deny lists, and does not show them as they were sent.
func (in Input) unconfirmedLists(unechoed []diff.Field) []report.Blocker {
	want, shown := in.Desired.Spec.Firewall, in.Live.Firewall
	if !slices.Contains(unechoed, diff.Firewall) || len(want.Allow)+len(want.Deny) == 0 {
		return nil
	}
	if in.Live.Unknown.Has(model.FirewallField) {
		return []report.Blocker{{Note: report.Minorf(report.CloudRefused,
			"DigitalOcean accepted the allow and deny lists, but does not show them. "+
				"Check in its control panel that they are in force.")}}
	}
	lostAllow := len(want.Allow) > 0 && len(shown.Allow) == 0
	lostDeny := len(want.Deny) > 0 && len(shown.Deny) == 0
	if !lostAllow && !lostDeny {
		return nil
	}
	return []report.Blocker{{Note: report.Notef(report.CloudRefused,
		"DigitalOcean accepted an allow or deny list, and then showed it empty. "+
			"THE LOAD BALANCER MAY BE OPEN TO EVERYONE: check it in the control panel, and ask DigitalOcean's support.")}}
}

// repairs returns the drifted fields that are to be repaired, and says why the others are not.
func (in Input) repairs(drifted []diff.Field) (repairs []diff.Field, blocked []report.Blocker) {
	// With an old list of certificates, a renewal by Let's Encrypt looks like drift, and a repair would undo it.
	if in.CertificatesAreStale {
		drifted = diff.Except(drifted, diff.Rules)
	}
	if len(drifted) == 0 {
		return nil, nil
	}
	if in.Drift == drift.Report {
		return nil, []report.Blocker{{Note: report.Notef(report.Drifted,
			"Load balancer %s was changed outside Kubernetes: %s. LB_DRIFT_POLICY is report, so it stays that way. "+
				"Undo it. Or make the Service ask for it.", in.Live.ID, diff.List(drifted))}}
	}

	var contested []diff.Field
	var firstFree time.Time
	for _, field := range drifted {
		until := in.Memory.repairs.ContestedUntil(field)
		if in.Now.Before(until) {
			contested, firstFree = append(contested, field), report.Earliest(firstFree, until)
		}
	}
	if len(contested) == 0 {
		return drifted, nil
	}
	return diff.Except(drifted, contested...), []report.Blocker{{Until: firstFree, Note: report.Notef(report.Contested,
		"Something else keeps changing load balancer %s: %s. Repairs have stopped until the Service changes or the hour "+
			"passes. Stop the other tool. Or set %s to leave the load balancer to it.",
		in.Live.ID, diff.List(contested), annotation.KeyDisown)}}
}

// divide returns the parts of the change of some fields, in the order in which they are tried.
func (in Input) divide(fields []diff.Field) []Part {
	var parts []Part
	if in.Shared != nil && slices.Contains(fields, diff.Rules) {
		fields = diff.Except(fields, diff.Rules)
		parts = append(parts, Part{Key: PartKey{Kind: BaselineRules}, Fields: []diff.Field{diff.Rules}})
		parts = append(parts, in.Shared.Parts...)
	}
	for _, part := range split(fields, in.Desired.Spec, in.Live.Spec) {
		parts = append(parts, part)
		if part.Key.Kind == Settings && in.isSuspect(part) {
			parts = append(parts, fallbackParts(part, in.Desired, in.Live.Spec)...)
		}
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return cmp.Compare(a.Key.Kind, b.Key.Kind) })
	return parts
}

// isSuspect reports whether a part was refused before, or is a setting after any failure.
func (in Input) isSuspect(part Part) bool {
	return in.Memory.wasRefused(part) || part.isSetting() && in.LastFailed
}

// batches groups parts into requests. New parts go together, and first. Suspects go apart, to hold up no backend.
func (in Input) batches(parts []Part) [][]Part {
	byPath := map[string][]Part{}
	for _, part := range parts {
		path := in.Memory.search.halves[part.Key]
		if in.isSuspect(part) {
			path = fmt.Sprintf("suspect %02d %s", part.Key.Kind, path)
		}
		byPath[path] = append(byPath[path], part)
	}
	var batches [][]Part
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		batches = append(batches, byPath[path])
	}
	return batches
}
