package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// update applies whatever differs, in one request if the API takes it.
func (r *reconcile) update() *Step {
	if r.vacant() {
		return r.park(r.Live, "no member has a port on it")
	}
	desired, live := r.Desired.Spec, r.Live.Spec
	asked, drifted := r.differences()
	if step := r.prefer(r.lookalikes(asked, drifted)...); step != nil {
		return step
	}
	if r.certificatesStale() { // a stale list could undo a renewal
		drifted = slices.DeleteFunc(drifted, func(f diff.Field) bool { return f == diff.Rules })
	}
	repairs := r.repairable(drifted)
	batch, spec, changed := r.nextBatch(r.dueParts(slices.Concat(asked, repairs)))
	if t := r.Memory.tries[opUpdate]; t.subject == settingsOnly && slices.Equal(changed, []diff.Field{diff.Backends}) {
		t.until = time.Time{} // the back-off of a setting holds up no backend
		r.Memory.tries = with(r.Memory.tries, opUpdate, t)
	}
	if r.gathering(changed) || len(changed) == 0 || r.mustWait(opUpdate) {
		return nil
	}
	if len(asked) == 0 {
		r.priority = model.ForDrift
	}

	if name := r.Settings.Identity.Name; name != "" && r.Binding.Spec.LastName == "" &&
		slices.Contains(changed, diff.Name) {
		if step := r.save(rename(r.Binding, name), nil); step != nil {
			return step
		}
	}
	if spec.Backends.Tag != live.Backends.Tag && spec.Backends.Tag != "" {
		if step, ok := r.fillTag(desired.Backends); !ok {
			return step
		}
	}
	request := Update{
		Live:    r.Live,
		Spec:    spec,
		Changed: changed,
		parts:   batch,
		desired: r.Desired,
		nodes:   r.World.Nodes.Generation,
	}
	request.turnsLocal = lbspec.TurnsLocal(r.svc, r.Live, spec.HealthCheck.Port) && r.Desired.Exceptional()
	request.Repaired = slices.DeleteFunc(repairs, func(f diff.Field) bool { return !slices.Contains(changed, f) })
	return r.attempt(request, []Read{r.liveLB(r.Live)}, r.updatedEvents(request)...)
}

// differences returns the fields that the Service has changed, and those that were changed behind its back.
func (r *reconcile) differences() (asked, drifted []diff.Field) {
	desired, live := r.Desired.Spec, r.Live.Spec
	askedChanges, driftChanges, unechoed := r.Memory.lb.applied.Classify(desired, live)
	asked = diff.FieldsOf(askedChanges)
	if len(r.ConsoleRules) > 0 {
		r.report.Add(report.Notef(report.Drifted,
			"Load balancer %s has forwarding rules that no member asks for: %s. LB_DRIFT_POLICY is report, so they stay. "+
				"Remove them in the console.", r.Live.ID, diff.Value(model.Spec{Rules: r.ConsoleRules}, diff.Rules)))
	}
	if r.Desired.Restrained { // what the API does not show cannot be restrained, and must wait
		unknown := diff.Unknown(desired, live)
		asked = slices.DeleteFunc(asked, func(f diff.Field) bool {
			return f != diff.Backends && f != diff.Firewall && slices.Contains(unknown, f)
		})
	}
	switch want := desired.Firewall; {
	case !slices.Contains(diff.FieldsOf(unechoed), diff.Firewall) || len(want.Allow)+len(want.Deny) == 0:
	case live.Unknown.Has(model.FirewallField):
		r.report.Add(
			report.Minorf(
				report.CloudRefused,
				"DigitalOcean accepted the allow and deny lists, but does not show them. Check in its console that they are in force.",
			),
		)
	case len(want.Allow) > 0 && len(live.Firewall.Allow) == 0 || len(want.Deny) > 0 && len(live.Firewall.Deny) == 0:
		r.report.Add(report.Notef(
			report.CloudRefused,
			"DigitalOcean accepted an allow or deny list, and then showed it empty. THE LOAD BALANCER MAY BE OPEN TO EVERYONE: check it in the console, and ask DigitalOcean's support.",
		))
	}
	return asked, diff.FieldsOf(driftChanges)
}

// lookalikes reads the two things that look like a difference and are none: a destroyed Droplet that has dropped out, and a renewed certificate.
func (r *reconcile) lookalikes(asked, drifted []diff.Field) (reads []Read) {
	changedAt := r.World.LBs.LBs[r.Live.ID].ChangedAt
	if missing := without(
		r.Desired.Spec.Backends.Droplets,
		r.Live.Backends.Droplets,
	); slices.Contains(drifted, diff.Backends) &&
		len(missing) > 0 {
		reads = append(reads, Read{Source: SomeDroplets, Droplets: missing, Since: changedAt})
	}
	if r.WantsCertificate() && slices.Contains(drifted, diff.Rules) {
		reads = append(reads, Read{Source: AllCertificates, Since: changedAt})
	}
	if r.WantsCertificate() && slices.ContainsFunc(asked, func(f diff.Field) bool { return f != diff.Backends }) {
		reads = append(reads, r.sinceEdit(AllCertificates))
	}
	return reads
}

// repairable returns the drifted fields that are to be repaired, and tells the Service of the others.
func (r *reconcile) repairable(drifted []diff.Field) (repairs []diff.Field) {
	if len(drifted) > 0 && r.Policy.Drift == drift.Report {
		r.report.Add(
			report.Notef(
				report.Drifted,
				"Load balancer %s was changed outside Kubernetes: %s. LB_DRIFT_POLICY is report, so it stays that way. Undo it, or make the Service ask for it.",
				r.Live.ID,
				fieldList(drifted),
			),
		)
		return nil
	}
	var contested []diff.Field
	for _, f := range drifted {
		if r.reached(r.Memory.lb.repairs.ContestedUntil(f)) {
			repairs = append(repairs, f)
		} else {
			contested = append(contested, f)
		}
	}
	if len(contested) > 0 {
		r.report.Add(
			report.Notef(
				report.Contested,
				"Something else keeps changing load balancer %s: %s. Repairs have stopped until the Service changes or the hour passes. Stop the other tool, or set %s to leave the load balancer to it.",
				r.Live.ID,
				fieldList(contested),
				annotation.KeyDisown,
			),
		)
	}
	return repairs
}

// dueParts divides the change of some fields into parts, and leaves out those that must wait.
func (r *reconcile) dueParts(fields []diff.Field) []part {
	m := &r.Memory.lb
	var members []part
	if i := slices.Index(fields, diff.Rules); i >= 0 && r.shared() {
		fields, members = slices.Delete(fields, i, i+1), r.memberParts()
	}
	all := append(split(fields, r.Desired.Spec, r.Live.Spec), members...)
	slices.SortStableFunc(all, func(a, b part) int { return int(a.key.kind - b.key.kind) })
	if i := slices.IndexFunc(all, func(p part) bool { return p.key.kind == newSettings }); i >= 0 && r.suspect(all[i]) {
		all = slices.Insert(all, i, fallbackParts(all[i], r.Desired, r.Live.Spec)...)
	}
	m.refused = maps.Clone(m.refused)
	maps.DeleteFunc(m.refused, func(key partKey, _ refusal) bool {
		return !slices.ContainsFunc(all, func(p part) bool { return p.key == key })
	})
	return slices.DeleteFunc(
		all,
		func(p part) bool { return p.key.kind == newName && r.renameMustWait(p.value.Name) || r.refused(p) },
	)
}

// renameMustWait keeps the old name taken while an earlier create could still land under it.
func (r *reconcile) renameMustWait(to string) bool {
	if intents := r.intents(); len(intents) > 0 {
		r.report.Add(report.Note{Reason: report.Waiting, Text: ownership.AwaitingIntent(intents[0].Name)})
		return true
	}
	return r.nameMustWait(to)
}

// request returns the request for some parts, and what it changes: nothing, if it cannot be sent.
func (r *reconcile) request(parts []part) (model.Spec, []diff.Field) {
	desired, live, applied := r.Desired.Spec, r.Live.Spec, r.Memory.lb.applied
	spec, changed := compose(parts, desired, live)
	if r.shared() && len(changed) > 0 {
		spec.Rules = r.jointRules(parts, slices.Contains(changed, diff.Firewall) || applied.Has(desired, diff.Firewall))
		changed = slices.DeleteFunc(
			changed,
			func(f diff.Field) bool { return f == diff.Rules && !live.Unknown.Has(model.RulesField) },
		)
		if !slices.Contains(changed, diff.Rules) && diff.Value(spec, diff.Rules) != diff.Value(live, diff.Rules) {
			changed = append(changed, diff.Rules)
		}
		if len(spec.Rules) == 0 {
			return spec, nil
		}
	}
	// A load balancer that does not reach this cluster yet must not do so ahead of the Service's lists.
	arriving := !r.World.Surroundings().UseOf(r.Live).HasOurs() && !live.Unknown.Has(model.DropletsField) &&
		r.Binding.Spec.Adopted
	if len(changed) == 0 ||
		arriving && !slices.Contains(changed, diff.Firewall) && !applied.Has(desired, diff.Firewall) &&
			len(r.Desired.Stated.Allow) > 0 {
		return spec, nil
	}
	spec, ok := applied.Complete(spec, desired, live, changed)
	if !ok {
		r.report.Add(
			report.Notef(
				report.Waiting,
				"Nothing is written, because DigitalOcean does not show all of load balancer %s, and a write would reset the rest.",
				r.Live.ID,
			),
		)
		return spec, nil
	}
	return spec, changed
}

// afterUpdate also reports whether a failure is about the request's content, and so needs no back-off.
func (m lbMemory) afterUpdate(request Update, outcome Outcome) (_ lbMemory, rejected bool) {
	m.nodes = request.nodes
	m.search.requests, m.gatheringSince = m.search.requests+1, time.Time{}
	failure := apierr.Of(outcome.Err)
	if failure != nil && !failure.Definite() {
		m.unansweredAt = outcome.At
	}
	switch {
	case len(request.parts) == 0: // parking
	case outcome.Err == nil:
		outstanding := diff.FieldsOf(diff.Changes(request.desired.Spec, request.Spec))
		complete := slices.DeleteFunc(
			slices.Clone(request.Changed),
			func(f diff.Field) bool { return slices.Contains(outstanding, f) },
		)
		m.applied = m.applied.Follow(request.desired, outcome.LB.Spec, complete...)
		if outcome.At.Sub(
			m.unansweredAt,
		) > model.ShowsWithin { // else the other writer may be our own request, landing late
			m.repairs = m.repairs.With(outcome.At, request.Repaired...)
		}
		if check := request.Spec.HealthCheck; request.turnsLocal {
			m.checks.outdatedUntil = outcome.At.Add(check.TimeToUnhealthy())
		}
	case failure == nil:
	// A scope can be missing for one setting alone, such as the project.
	case failure.Kind == apierr.Invalid || failure.Kind == apierr.Quota || failure.Kind == apierr.MissingScope && slices.ContainsFunc(request.parts, part.isSetting):
		m.search.rejected = &rejection{parts: request.parts, failure: failure, at: outcome.At}
		return m, true
	}
	return m, false
}

func (r *reconcile) updatedEvents(request Update) (events []report.Note) {
	lb := request.Live
	if slices.Contains(request.Changed, diff.Name) && !slices.Contains(request.Repaired, diff.Name) {
		events = append(
			events,
			report.Notef(
				report.Renamed,
				"Renamed load balancer %s from %s to %s.",
				lb.ID,
				annotation.Quote(lb.Name),
				annotation.Quote(request.Spec.Name),
			),
		)
	}
	updated := slices.DeleteFunc(
		slices.Clone(request.Changed),
		func(f diff.Field) bool { return f == diff.Name || slices.Contains(request.Repaired, f) },
	)
	if len(updated) > 0 {
		event := report.Notef(report.Updated, "Updated load balancer %s: %s.", lb.ID, fieldList(updated))
		if foreign, stated := r.Desired.Foreign, r.Desired.Stated; slices.Contains(updated, diff.Firewall) &&
			!r.Desired.Restrained {
			if len(foreign.Allow) > 0 && len(stated.Allow) > 0 {
				event.Text += fmt.Sprintf(" The Service's allow-list replaces %.400q.", strings.Join(foreign.Allow, ","))
			}
			if len(foreign.Deny) > 0 && len(stated.Deny) > 0 {
				event.Text += fmt.Sprintf(" The Service's deny list replaces %.400q.", strings.Join(foreign.Deny, ","))
			}
		}
		events = append(events, event)
	}
	if len(request.Repaired) > 0 {
		events = append(events, report.Notef(
			report.Drifted,
			"Load balancer %s was changed outside Kubernetes, and has been repaired: %s. To keep such a change, make it on the Service.",
			lb.ID,
			fieldList(request.Repaired),
		))
	}
	if slices.Contains(request.Changed, diff.Rules) || slices.Contains(request.Changed, diff.NoLetsEncryptDNS) {
		events = append(events, r.dnsWarnings(lb.Spec, request.Spec)...)
	}
	return events
}
