package sharing

import (
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/update"
)

// maxFirstMembers bounds how many members one reconcile tries to create the load balancer with.
const maxFirstMembers = 3

// Progress compares an allotment with the live load balancer, and with what the API has refused.
type Progress struct {
	Allotment
	Snapshot   *snapshot.Snapshot
	Assessment assess.Assessment
	Applied    drift.LastApplied
	Memory     update.Memory
	// Began is when the reconcile began.
	Began time.Time
}

// PartOf returns a member's rules as a part of a change.
func (p *Progress) PartOf(m Member) update.Part {
	rules := desired.RulesOn(p.Assessment.Desired.Spec.Rules, m.Ports)
	return p.rulesPart(update.MemberRules, m, rules)
}

func (p *Progress) rulesPart(kind update.PartKind, m Member, rules []model.Rule) update.Part {
	return update.Part{
		Key:       update.PartKey{Kind: kind, Member: m.Key},
		Fields:    []diff.Field{diff.Rules},
		Value:     model.Spec{Rules: rules},
		Ports:     m.Ports,
		OpensPort: desired.OpensPort(m.LastGood, rules),
	}
}

// StandsRefused reports whether the API has refused a member's rules, and they are not to be tried again yet.
func (p *Progress) StandsRefused(m Member) bool { return p.Memory.StandsRefused(p.PartOf(m), p.Began) }

// isInPlace reports whether a member's rules on the live load balancer are as they are to be.
func (p *Progress) isInPlace(m Member) bool {
	live := p.Assessment.Live
	if live.Unknown.Has(model.RulesField) {
		return p.Applied.Has(p.Assessment.Desired.Spec, diff.Rules)
	}
	return diff.SameRules(p.PartOf(m).Value.Rules, desired.RulesOn(live.Rules, m.Ports))
}

// IsVacant reports whether no member has a rule, or can get one now.
func (p *Progress) IsVacant() bool {
	// No port opens ahead of the allow-list.
	listsStandRefused := p.Memory.ListsStandRefused(p.Assessment.Desired.Spec, p.Began)
	return !slices.ContainsFunc(p.Members, func(m Member) bool {
		canGetRule := len(p.PartOf(m).Value.Rules) > 0 && !p.StandsRefused(m) && !listsStandRefused
		return len(m.LastGood) > 0 || canGetRule
	})
}

// Rules divides the change of the live load balancer's rules by member.
func (p *Progress) Rules() *update.SharedRules {
	rules := &update.SharedRules{}
	// Rules that DigitalOcean does not show cannot be kept as they are, so every request has all that are desired.
	areHidden := p.Assessment.Live.Unknown.Has(model.RulesField)
	for _, m := range p.Members {
		change, isInPlace := p.PartOf(m), p.isInPlace(m)
		if areHidden || isInPlace {
			rules.Baseline = append(rules.Baseline, change.Value.Rules...)
		} else {
			rules.Baseline = append(rules.Baseline, m.LastGood...)
		}
		if isInPlace {
			continue
		}
		// A port opens only once it is on record.
		change.Waits = !Holds(p.Assessment.Binding.Spec.Holders, m.Key, m.Ports)
		rules.Parts = append(rules.Parts, change)

		isRenewed := !diff.SameRules(m.Renewed, m.LastGood)
		if isRenewed && !areHidden && !diff.SameRules(m.Renewed, change.Value.Rules) {
			rules.Parts = append(rules.Parts, p.rulesPart(update.MemberRenewal, m, m.Renewed))
		}
	}
	rules.Baseline = append(rules.Baseline, p.ConsoleRules...)
	return rules
}

// FirstMember picks the one member to create the load balancer with, so that a refusal is known to be about it.
// The others follow in an update. It returns nil if there is none for now, and when to look again if that will change.
func (p *Progress) FirstMember() (first *update.Part, retryAt time.Time) {
	now := p.Snapshot.Now
	waiting := slices.DeleteFunc(p.Memory.MemberRetries(), func(at time.Time) bool { return !now.Before(at) })
	if len(waiting) > 0 {
		retryAt = slices.MinFunc(waiting, time.Time.Compare)
	}
	if len(waiting) >= maxFirstMembers {
		return nil, retryAt
	}
	for _, m := range p.Members {
		part := p.PartOf(m)
		if len(part.Value.Rules) == 0 || p.StandsRefused(m) {
			continue
		}
		// The one that was refused longest ago, or never, has its turn.
		if first == nil || p.Memory.RefusalOf(part.Key).RetryAt.Before(p.Memory.RefusalOf(first.Key).RetryAt) {
			first = &part
		}
	}
	return first, retryAt
}

// AwaitsMember reports whether the load balancer that is asked for is a member's, which hands it over once it is admitted.
func (p *Progress) AwaitsMember() bool {
	holder := p.Snapshot.Bindings.Holder(p.Assessment.Decision.ID, p.Snapshot.Claim.Binding)
	return slices.ContainsFunc(p.Members, func(m Member) bool { return m.Joins && m.IsBoundBy(holder) })
}

// forwards reports whether the load balancer is the owner's, has an address, and reaches the cluster.
func (p *Progress) forwards() bool {
	live := p.Assessment.Live
	return p.Assessment.Owns() && live.IP != "" && p.Snapshot.Forwards(live)
}

// AwaitsRules reports whether a member has rules that are yet to be sent.
func (p *Progress) AwaitsRules(m Member) bool {
	if len(m.Rules) == 0 || p.StandsRefused(m) {
		return false
	}
	hasAllRules := p.forwards() && p.isInPlace(m) && len(p.PartOf(m).Value.Rules) == len(m.Rules)
	return !hasAllRules
}

// AwaitsWhole reports whether a member waits for something besides its rules: for a port that it gave up to be closed,
// or for a setting of the whole load balancer that it needs.
func (p *Progress) AwaitsWhole(m Member) bool {
	a := p.Assessment
	if !a.Owns() {
		return false
	}
	holder := ownership.HolderIn(a.Binding, m.Key)
	if holder != nil && p.Snapshot.Forwards(a.Live) {
		isStillAskedFor := func(port desired.Port) bool { return slices.Contains(m.Ports, port) }
		givenUp := slices.DeleteFunc(PortsOf(*holder), isStillAskedFor)
		if len(desired.RulesOn(a.Live.Rules, givenUp)) > 0 {
			return true
		}
	}
	if len(m.Needs) == 0 {
		return false
	}
	asked, drifted, _ := p.Applied.Classify(a.Desired.Spec, a.Live.Spec)
	return len(diff.Among(slices.Concat(asked, drifted), m.Needs...)) > 0
}

// Serves reports whether the load balancer forwards a port of a member.
func (p *Progress) Serves(m Member) bool {
	gotItsRules := len(m.Rules) > 0 && !p.AwaitsRules(m) && !p.StandsRefused(m)
	return p.forwards() && p.Assessment.Live.Serving() && (len(m.LastGood) > 0 || gotItsRules)
}

// Standings returns what the claim of each Service that names the SharedLoadBalancer needs to know.
// reports has what each is to be told, and is only passed on.
func (p *Progress) Standings(reports map[claim.Key]report.Report) map[claim.Key]claim.Standing {
	standings := map[claim.Key]claim.Standing{}
	for _, m := range p.Members {
		if !m.Joins {
			continue
		}
		standing := claim.Standing{Digest: m.Digest, Served: p.Serves(m), Report: reports[m.Key]}
		isFullyAdmitted := len(m.Denials) == 0 && !m.Problems.Invalid() && len(m.Ports) == len(desired.PortsOf(m.Owner))
		if isFullyAdmitted && p.AwaitsMember() && !p.Assessment.Problems.Invalid() {
			standing.Takes = p.Assessment.Decision.ID
		}
		standings[m.Key] = standing
	}
	return standings
}
