package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// summary puts a rehearsal into words. had is the load balancer that the owner had before, or nil.
func summary(s Step, r *Rehearsal, had *model.LoadBalancer, account *model.Account, workerFirewall bool) Outcome {
	o := outcomeOf(s)
	o.Action, o.LoadBalancer = Keep, describe(cmp.Or(r.Planned.Live, had))
	hadIP := had != nil && had.IP != ""
	if hadIP || addressed(s.Before) {
		o.IP = Kept
	}
	o.identity(s, r, had, workerFirewall)
	o.writes(s, r, had)
	o.replacement(s, r)
	// If the IP is new or lost, that says all there is to say about the address.
	lbExists := o.LoadBalancer != nil && o.LoadBalancer.ID != ""
	if o.IP == Kept && lbExists && !departs(s.After) {
		o.publication(s.Before, r.Owner)
	}
	o.add(r.Notes())
	o.unfinishedMove(r)
	if o.Action == Create || o.Action == Rename {
		o.warnOfLetterCase(r.Planned.Desired.Spec.Name, account)
	}
	if s.Recreated {
		o.recreate(s, had)
		o.warnOfLeftoverRetry(s)
	}
	if slices.ContainsFunc(o.Notes, func(n Note) bool { return n.Blocking && n.Reason != report.Waiting }) {
		o.Action = Refuse
	} else if o.blocked() {
		o.Action = Wait
	}
	return o
}

// identity says which load balancer the owner would have.
func (o *Outcome) identity(s Step, r *Rehearsal, had *model.LoadBalancer, workerFirewall bool) {
	live := r.Planned.Live
	switch {
	case r.First.Decision.Verdict == ownership.Disown:
		o.Action = Disown
		o.Reason = fmt.Sprintf("%s is true, so no load balancer is created, adopted or changed.", annotation.KeyDisown)
	case r.Last.Facts.Owner.Departing:
		o.departure(r)
	case r.Last.Facts.Decision.Verdict == ownership.Member:
		o.asMember(s, r, had)
	case live != nil && r.Planned.Decision.Verdict != ownership.Frozen:
		o.IP = fate(s.Before, had, live.IP)
		if r.acquired == "" {
			return
		}
		o.Action, o.Reason = Adopt, fmt.Sprintf("It becomes the Service's because %s.", r.acquired)
		if workerFirewall && addressed(s.Before) {
			o.narrowing(r.Planned)
		}
	case addressed(s.Before) && !addressed(r.Owner):
		o.IP = Lost
	}
}

// writes adds what would be sent to DigitalOcean for the owner's load balancer.
func (o *Outcome) writes(s Step, r *Rehearsal, had *model.LoadBalancer) {
	for _, step := range r.Steps {
		switch a := step.Action.(type) {
		case engine.Create:
			// A shared load balancer is created with one member, and is shown with the rules of all.
			built := r.Last.Facts.Live
			if built != nil && s.After.IsShared() {
				a.Spec.Rules = built.Rules
			}
			o.Changes = []Change{} // Those so far were to a load balancer that is being replaced.
			o.creation(a.Spec, r.Planned.Desired.RegionalFor)
			o.IP = fate(s.Before, had, a.Spec.RequestedIP)
		case engine.Update:
			if a.Purpose == engine.ToMaintain && !IsUnbuilt(a.Live) {
				o.update(a)
			}
		}
	}
}

// warnOfLetterCase warns of a name that differs from another only in letter case.
// Only the API can say whether they clash.
func (o *Outcome) warnOfLetterCase(name string, account *model.Account) {
	for _, lb := range account.Named(name) {
		if lb.Name != name {
			o.warn(report.NameConflict,
				"Load balancer %s is named %s. DigitalOcean may refuse a name that differs only in letter case.",
				lb.ID, annotation.Quote(lb.Name))
		}
	}
}

// asMember sums up a Service whose load balancer is a SharedLoadBalancer's.
// The changes to that load balancer are in the outcome of the SharedLoadBalancer.
func (o *Outcome) asMember(s Step, r *Rehearsal, had *model.LoadBalancer) {
	o.Shared = s.After.JoinsShared()
	isJoined := func(b *v1alpha1.LoadBalancerBinding) bool { return claim.KeyIn(b).Name == o.Shared }
	if !slices.ContainsFunc(r.held, isJoined) {
		o.Action = Join
	}
	if r.Joined == nil || !addressed(r.Owner) {
		if addressed(s.Before) && !addressed(r.Owner) {
			o.IP = Lost
		}
		return
	}
	o.LoadBalancer = describe(r.Joined)
	o.IP = fate(s.Before, had, o.LoadBalancer.IP)
	if o.IP == Kept && !addressed(s.Before) && had == nil {
		o.IP = New
	}
}

func (o *Outcome) add(notes []report.Note) {
	for _, n := range notes {
		if n.Unchecked {
			o.Unchecked = append(o.Unchecked, n.Text)
			continue
		}
		switch n.Reason {
		case report.Provisioning, report.Disowned:
			// The outcome's action says so already.
		case report.Drifted, report.Errored, report.Stalled:
			// These do not stand in the way of what the Service asks for.
			o.warn(n.Reason, "%s", n.Text)
		default:
			o.Notes = append(o.Notes, Note{Blocking: !n.Minor, Reason: n.Reason, Message: n.Text})
		}
	}
}

func (o *Outcome) departure(r *Rehearsal) {
	const lead = "The Service no longer wants a load balancer"
	for _, step := range r.Steps {
		switch a := step.Action.(type) {
		case engine.Delete:
			o.Action, o.IP, o.Reason = Delete, Lost, lead+"."
		case engine.WriteBinding:
			if a.LetGo != "" {
				o.Action, o.Reason = Retain, lead+". It is kept, because "+r.parting.Why+"."
			}
		}
	}
	if o.Action != Keep {
		return
	}
	if len(r.held) > 0 {
		o.Action, o.IP = Leave, Lost
		o.Reason = lead + ", and gives up its ports on " + claim.KeyIn(r.held[0]).Describe() + "."
	} else if len(r.Last.Report.Notes) == 0 {
		o.IP, o.LoadBalancer = NoIP, nil
		o.Reason = lead + ", and has none to delete."
	}
}

func (o *Outcome) creation(spec model.Spec, regionalFor annotation.Key) {
	o.Action, o.LoadBalancer = Create, &LoadBalancer{Name: spec.Name, Type: spec.Type, IP: spec.RequestedIP}
	o.Reason = cmp.Or(desired.WhyRegional(regionalFor), o.Reason)
	for _, fixed := range []Change{
		{Field: "network", To: string(spec.Network)}, {Field: "network stack", To: string(spec.Stack)},
		{Field: "region", To: spec.Region}, {Field: "VPC", To: spec.VPC}, {Field: "subnet", To: spec.Subnet},
	} {
		if fixed.To != "" {
			o.Changes = append(o.Changes, fixed)
		}
	}
	for _, field := range diff.Differing(spec, model.Spec{}) {
		o.Changes = append(o.Changes, Change{Field: field, To: shown(spec, field)})
	}
}

func (o *Outcome) update(u engine.Update) {
	o.Changes = append(o.Changes, changesOf(u)...)
	if slices.Contains(u.Changed, diff.Name) && o.Action != Adopt {
		o.Action = Rename
	} else if o.Action == Keep {
		o.Action = Update
	}
}

func changesOf(u engine.Update) []Change {
	var changes []Change
	for _, field := range u.Changed {
		changes = append(changes, Change{
			Field: field,
			From:  diff.Value(&u.Live.Spec, field),
			To:    shown(u.Spec, field),
			Drift: slices.Contains(u.Repaired, field),
		})
	}
	return changes
}

// shown writes a field's value, with a placeholder for a node port that is yet to be allocated.
func shown(spec model.Spec, f diff.Field) string {
	if f != diff.Rules && f != diff.HealthCheck {
		return diff.Value(&spec, f)
	}
	return strings.ReplaceAll(diff.Value(&spec, f), fmt.Sprint(":", unallocated), ":<new nodePort>")
}

func addressed(owner *claim.Owner) bool { return owner != nil && owner.HasAddress() }

// fate compares the IP that a Service would get with the one that it has.
func fate(before *claim.Owner, had *model.LoadBalancer, ip string) Fate {
	var ips []string
	if before != nil {
		for _, in := range before.Status.LoadBalancer.Ingress {
			if in.IP != "" {
				ips = append(ips, in.IP)
			}
		}
	}
	if len(ips) == 0 && had != nil && had.IP != "" {
		ips = append(ips, had.IP)
	}
	switch {
	case ip == "" && len(ips) == 0 && !addressed(before):
		return New
	case ip != "" && (len(ips) == 0 || slices.Contains(ips, ip)):
		return Kept
	}
	return Lost
}

// recreate adds what a change of class takes.
// The rest of the outcome is that of the Service which replaces the live one.
func (o *Outcome) recreate(s Step, had *model.LoadBalancer) {
	o.Reason = "A Service's loadBalancerClass cannot change, so this plan deletes the live Service first. " + o.Reason
	if had == nil && !addressed(s.Before) {
		return
	}
	if o.IP == Lost && had != nil {
		o.warn(report.OwnershipConflict,
			"To keep load balancer %s and its IP, set %s to that ID in the manifest.", had.ID, annotation.KeyID)
	}
	if o.Action == Disown {
		o.block(report.Disowned, "Remove %s from the manifest: it belongs on the live Service only.", annotation.KeyDisown)
	}
	if !s.Before.Settings.Identity.Disown {
		o.block(report.OwnershipConflict,
			"The live Service is not disowned, so deleting it now may delete its load balancer. "+
				"First run: kubectl -n %s annotate service %s %s=true",
			s.Before.Namespace, s.Before.Name, annotation.KeyDisown)
	}
	if o.blocked() && o.IP == Kept {
		o.IP = AtRisk
	}
}
