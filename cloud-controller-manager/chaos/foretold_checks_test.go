package chaos

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// This file works out what a change really did, and compares that with what plan foretold.

// priorAccount is the account just before a change.
type priorAccount struct {
	lbs map[string]godo.LoadBalancer
	// held has the ID that each Service was bound to.
	held map[string]string
	// retained are the names under which a load balancer had been left behind.
	retained sets.Set[string]
	mark     dosim.Mark
}

func (p *planner) heldBy(svc *corev1.Service) string {
	if b := p.binding(svc.Name); b != nil && b.Spec.Service.UID == svc.UID && b.Spec.Released == "" {
		return b.Spec.LoadBalancerID
	}
	return ""
}

// raced reports whether a Service and another ask for a name or an ID that neither keeps. Either may win.
func (p *planner) raced(step plan.Step, steps []plan.Step, before priorAccount) bool {
	asks := func(s plan.Step) sets.Set[string] {
		if !wantsLB(s.After.Service) || isDisowned(s.After.Service) {
			return nil
		}
		id, own := valueOf(s.After.Service, annotation.KeyID), before.lbs[before.held[s.After.Name]]
		return sets.New(valueOf(s.After.Service, annotation.KeyName), before.lbs[id].Name).Delete("", own.Name)
	}
	return slices.ContainsFunc(steps, func(other plan.Step) bool {
		return other != step && asks(step).Intersection(asks(other)).Len() > 0
	})
}

// effect is what a plan and the facts must agree on.
type effect struct {
	Action  plan.Action
	IP      plan.Fate
	Created bool
	// Changed are the fields of an existing load balancer.
	Changed string
}

func effectOf(o plan.Outcome) effect {
	e, changed := effect{
		Action:  o.Action,
		IP:      o.IP,
		Created: o.LoadBalancer != nil && o.LoadBalancer.ID == "",
	}, sets.New[diff.Field]()
	for _, c := range o.Changes {
		if !e.Created && !c.OfStatus() {
			changed.Insert(c.Field)
		}
	}
	e.Changed = fmt.Sprint(sets.List(changed))
	return e
}

// observe goes by the simulators alone.
func (p *planner) observe(step plan.Step, before priorAccount) effect {
	name, writes := step.After.Name, p.cloud.Since(before.mark).Effective()
	svc, had := cmp.Or(p.service(name), serviceRef(name)), before.lbs[before.held[name]]
	has, _ := p.cloud.LB(p.heldBy(svc))
	e, changed := effect{
		Created: has.ID != "" && writes.For(has.ID).Count(http.MethodPost, dosim.PathLBs) > 0,
	}, sets.New[diff.Field]()
	if has.ID != "" && !e.Created && len(writes.For(has.ID)) > 0 {
		changed = changedFields(before.lbs[has.ID], has)
	}
	e.Changed = fmt.Sprint(sets.List(changed))

	unedited := serviceRef(name)
	if step.Before != nil {
		unedited = step.Before.Service
	}
	was, is := addressesOf(unedited), addressesOf(svc)
	deleted := had.ID != "" && writes.For(had.ID).Count(http.MethodDelete, dosim.PathLB) > 0
	switch {
	case p.isRefused(svc):
		e.Action = plan.Refuse
	case condition(svc, report.ConditionSynced).Reason == string(report.Waiting):
		e.Action = plan.Wait
	case isDisowned(step.After.Service) && (wantsLB(step.After.Service) || !before.retained.Has(name)): // else there is nothing left to disown
		e.Action = plan.Disown
	case deleted:
		e.Action = plan.Delete
	case had.ID != "" && has.ID == "":
		e.Action = plan.Retain
	case e.Created && had.ID != "" && p.binding(name).Spec.Replacement != nil:
		e.Action = plan.Replace
	case e.Created:
		e.Action = plan.Create
	case has.ID != had.ID:
		e.Action = plan.Adopt
	case changed.Has(diff.Name):
		e.Action = plan.Rename
	case changed.Len() > 0:
		e.Action = plan.Update
	default:
		e.Action = plan.Keep
	}

	switch {
	case e.Action == plan.Retain, e.Action == plan.Disown && len(was) > 0: // the load balancer has it still
		e.IP = plan.Kept
	case isToBeReplaced(svc):
		e.IP = plan.Lost
	case len(was) == 0 && e.Created:
		e.IP = plan.New
	case had.ID == "" && len(is) == 0 && (len(was) == 0 || !wantsLB(step.After.Service)):
		e.IP = plan.NoIP
	case !deleted && (len(was) == 0 || slices.Equal(was, is) || has.IP == was[0]):
		e.IP = plan.Kept
	default:
		e.IP = plan.Lost
	}
	return e
}

// isToBeReplaced reports whether a Service says that its load balancer will be replaced without another edit.
func isToBeReplaced(svc *corev1.Service) bool {
	synced := condition(svc, report.ConditionSynced)
	isAnnounced := regexp.MustCompile(`is replaced once|is to be replaced`).MatchString(synced.Message)
	return isAnnounced && synced.Reason != string(report.InvalidConfiguration)
}

func changedFields(was, is godo.LoadBalancer) sets.Set[diff.Field] {
	fields := func(lb godo.LoadBalancer) map[diff.Field]any {
		backends := any(sets.List(sets.New(lb.DropletIDs...)))
		if lb.Tag != "" {
			backends = lb.Tag
		}
		return map[diff.Field]any{
			diff.Name:           lb.Name,
			diff.Size:           lb.SizeUnit,
			diff.Rules:          lb.ForwardingRules,
			diff.HealthCheck:    lb.HealthCheck,
			diff.StickySessions: lb.StickySessions,
			diff.Firewall: cmp.Or(
				lb.Firewall,
				&godo.LBFirewall{},
			),
			diff.ProxyProtocol: lb.EnableProxyProtocol,
			diff.Backends:      backends,
		}
	}
	text := func(v any) string { return strings.ReplaceAll(godo.Stringify(v), "Allow:[], Deny:[]", "") }
	changed, now := sets.New[diff.Field](), fields(is)
	for field, value := range fields(was) {
		if text(value) != text(now[field]) {
			changed.Insert(field)
		}
	}
	return changed
}

// isRefused reports whether a Service lacks something that it asks for. Drift that is only reported is no refusal, but can hide one in the condition's reason.
func (p *planner) isRefused(svc *corev1.Service) bool {
	synced := condition(svc, report.ConditionSynced)
	if synced.Reason == string(report.Drifted) {
		return regexp.MustCompile(`cannot be applied|is not applied|is taken by|is not this Service's`).
			MatchString(synced.Message)
	}
	return synced.Status == metav1.ConditionFalse && synced.Reason != string(report.Waiting) &&
		synced.Reason != string(report.Disowned)
}

// compareNotes checks that each refusal was foretold in its own words, and that each that was foretold stands.
func (p *planner) compareNotes(o plan.Outcome) {
	unforeseeable := regexp.MustCompile(`\. DigitalOcean said: .*?\)|\bnew-\d+|\b[0-9a-f]{8}-[0-9a-f-]{27}`)
	synced := condition(cmp.Or(p.service(o.Service), serviceRef(o.Service)), report.ConditionSynced)
	standing, foretold := sets.New[string](), sets.New[string]()
	if synced.Reason != string(report.Synced) {
		standing.Insert(strings.Split(unforeseeable.ReplaceAllString(synced.Message, ""), "\n")...).Delete("")
	}
	for _, n := range o.Notes {
		text := unforeseeable.ReplaceAllString(n.Message, "")
		if foretold.Insert(text); n.Blocking && !standing.Has(text) {
			p.failf("plan said of %s %q, and it says %q", o.Service, text, sets.List(standing))
		}
	}
	for text := range standing.Difference(foretold) {
		if !strings.HasPrefix(text, string(annotation.KeyDisown)+" is true") { // the action says it
			p.failf("plan did not say of %s %q", o.Service, text)
		}
	}
}
