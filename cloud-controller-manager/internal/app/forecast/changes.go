package forecast

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// summary puts a rehearsal into words. had is the load balancer that the Service had before, or nil.
func summary(s Step, r Rehearsal, had *model.LoadBalancer, account *model.Account, workerFirewall bool) Outcome {
	o, live := outcomeOf(s), r.Planned.Live
	o.Action, o.LoadBalancer = Keep, describe(cmp.Or(live, had))
	if addressed(s.Before) || had != nil && had.IP != "" {
		o.IP = Kept
	}
	switch {
	case r.First.Decision.Verdict == ownership.Disown:
		o.Action, o.Reason = Disown, fmt.Sprintf(
			"%s is true, so no load balancer is created, adopted or changed.",
			annotation.KeyDisown,
		)
	case s.departs():
		o.departure(r)
	case r.Last.Decision.Verdict == ownership.Member:
		o.membership(s, r, had)
	case live != nil && r.Planned.Decision.Verdict != ownership.Frozen:
		o.IP = fate(s.Before, had, live.IP)
		if r.acquired != "" {
			o.Action, o.Reason = Adopt, fmt.Sprintf("It becomes the Service's because %s.", r.acquired)
			if workerFirewall && addressed(s.Before) {
				o.narrowing(s.After, r.Planned)
			}
		}
	case addressed(s.Before) && !addressed(r.Service):
		o.IP = Lost
	}

	for _, step := range r.Steps {
		switch a := step.Action.(type) {
		case engine.Create:
			o.creation(a.Spec, r.Planned.Desired.RegionalFor)
			o.IP = fate(s.Before, had, a.Spec.RequestedIP)
		case engine.Update:
			if !s.departs() {
				o.update(a)
			}
		}
	}
	if o.IP == Kept && o.LoadBalancer != nil && o.LoadBalancer.ID != "" { // any other fate says it all
		o.publication(s.Before, r.Service)
	}
	o.add(r.Notes())
	// Only the API can say whether such names clash.
	if name := r.Planned.Desired.Spec.Name; o.Action == Create || o.Action == Rename {
		for _, lb := range account.Named(name) {
			if lb.Name != name {
				o.warn(
					report.NameConflict,
					"Load balancer %s is named %s. DigitalOcean may refuse a name that differs only in letter case.",
					lb.ID,
					annotation.Quote(lb.Name),
				)
			}
		}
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

func (o *Outcome) add(notes []report.Note) {
	for _, n := range notes {
		if n.Unchecked {
			o.Unchecked = append(o.Unchecked, n.Text)
			continue
		}
		switch n.Reason {
		case report.Provisioning, report.Disowned: // the action says it
		case report.Drifted, report.Errored, report.Stalled: // they do not stand in the way of what the Service asks for
			o.warn(n.Reason, "%s", n.Text)
		default:
			o.Notes = append(o.Notes, Note{Blocking: !n.Minor, Reason: n.Reason, Message: n.Text})
		}
	}
}

func (o *Outcome) departure(r Rehearsal) {
	const lead = "The Service no longer wants a load balancer"
	for _, step := range r.Steps {
		switch a := step.Action.(type) {
		case engine.Delete:
			o.Action, o.IP, o.Reason = Delete, Lost, lead+"."
		case engine.WriteBinding:
			if a.LetGo != "" {
				o.Action, o.Reason = Retain, lead+". It is kept, because "+r.First.Parting.Why+"."
			}
		}
	}
	if o.Action == Keep && len(r.held) > 0 {
		o.Action, o.IP, o.Reason = Leave, Lost, lead+", and gives up its ports on SharedLoadBalancer "+r.held[0].Spec.Service.Name+"."
	} else if o.Action == Keep && len(r.Last.Notes) == 0 {
		o.IP, o.LoadBalancer, o.Reason = NoIP, nil, lead+", and has none to delete."
	}
}

func (o *Outcome) creation(spec model.Spec, regionalFor annotation.Key) {
	o.Action, o.LoadBalancer = Create, &LoadBalancer{Name: spec.Name, Type: spec.Type, IP: spec.RequestedIP}
	o.Reason = cmp.Or(lbspec.WhyRegional(regionalFor), o.Reason)
	for _, fixed := range []Change{
		{Field: "network", To: string(spec.Network)}, {Field: "network stack", To: string(spec.Stack)},
		{Field: "region", To: spec.Region}, {Field: "VPC", To: spec.VPC}, {Field: "subnet", To: spec.Subnet},
	} {
		if fixed.To != "" {
			o.Changes = append(o.Changes, fixed)
		}
	}
	for _, c := range diff.Changes(spec, model.Spec{}) {
		o.Changes = append(o.Changes, Change{Field: c.Field, To: shown(spec, c.Field)})
	}
}

func (o *Outcome) update(u engine.Update) {
	for _, f := range u.Changed {
		o.Changes = append(
			o.Changes,
			Change{Field: f, From: diff.Value(u.Live.Spec, f), To: shown(u.Spec, f), Drift: slices.Contains(u.Repaired, f)},
		)
		if f == diff.Name && o.Action != Adopt {
			o.Action = Rename
		} else if o.Action == Keep {
			o.Action = Update
		}
	}
}

func shown(spec model.Spec, f diff.Field) string {
	if f != diff.Rules && f != diff.HealthCheck {
		return diff.Value(spec, f)
	}
	return strings.ReplaceAll(diff.Value(spec, f), fmt.Sprint(":", unallocated), ":<new nodePort>")
}

func addressed(svc *corev1.Service) bool {
	return svc != nil && len(svc.Status.LoadBalancer.Ingress) > 0
}

// fate compares the IP that a Service would get with the one that it has.
func fate(before *corev1.Service, had *model.LoadBalancer, ip string) Fate {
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

// recreate adds what a change of class takes. The rest of the outcome is that of the Service which replaces the live one.
func (o *Outcome) recreate(s Step, had *model.LoadBalancer) {
	o.Reason = "A Service's loadBalancerClass cannot change, so this plan deletes the live Service first. " + o.Reason
	if had == nil && !addressed(s.Before) {
		return
	}
	if o.IP == Lost && had != nil {
		o.warn(
			report.OwnershipConflict,
			"To keep load balancer %s and its IP, set %s to that ID in the manifest.",
			had.ID,
			annotation.KeyID,
		)
	}
	if o.Action == Disown {
		o.block(report.Disowned, "Remove %s from the manifest: it belongs on the live Service only.", annotation.KeyDisown)
	}
	if !annotation.IdentityOf(s.Before.Annotations).Disown {
		o.block(
			report.OwnershipConflict,
			"The live Service is not disowned, so deleting it now may delete its load balancer. First run: kubectl -n %s annotate service %s %s=true",
			s.Before.Namespace,
			s.Before.Name,
			annotation.KeyDisown,
		)
	}
	if o.blocked() && o.IP == Kept {
		o.IP = AtRisk
	}
}
