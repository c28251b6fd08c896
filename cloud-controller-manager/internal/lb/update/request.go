package update

import (
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Request is one PUT.
type Request struct {
	Spec model.Spec
	// Changed are the fields in which Spec differs from the live load balancer. It is empty if there is nothing to send.
	Changed []diff.Field
	// Repaired are those of them that had drifted.
	Repaired []diff.Field

	parts []Part
}

// request returns the request for some parts. If that cannot be sent it changes nothing, and there may be a blocker.
// due are all the parts that may be sent now.
func (in Input) request(parts, due []Part) (Request, []report.Blocker) {
	want, live := in.Desired.Spec, in.Live.Spec
	spec, changed := in.compose(parts)
	// The API wants a rule in every request. If all the members wait for the lists, their rules go with those.
	if in.Shared != nil && len(spec.Rules) == 0 && slices.Contains(changed, diff.Firewall) {
		ofMembers := slices.DeleteFunc(slices.Clone(due), func(part Part) bool { return !part.isMembers() })
		spec, changed = in.compose(slices.Concat(ofMembers, parts))
	}
	if len(changed) == 0 || in.Shared != nil && len(spec.Rules) == 0 {
		return Request{}, nil
	}
	// Adding our Droplets before the allow-list would expose the Service.
	if in.AddsFirstDroplets && len(in.Desired.Stated.Allow) > 0 && !in.listsAreInForceAfter(changed) {
		return Request{}, nil
	}
	spec, isComplete := in.Applied.Complete(spec, want, live, changed)
	if !isComplete {
		return Request{}, []report.Blocker{{Note: report.Notef(
			report.Waiting,
			"Nothing is written, because DigitalOcean does not show all of load balancer %s, and a write would reset the rest.",
			in.Live.ID,
		)}}
	}
	return Request{Spec: spec, Changed: changed, parts: parts}, nil
}

func (in Input) listsAreInForceAfter(changed []diff.Field) bool {
	return slices.Contains(changed, diff.Firewall) || in.Applied.Has(in.Desired.Spec, diff.Firewall)
}

// compose returns the live load balancer with some parts of the change applied, and the fields that this changes.
func (in Input) compose(parts []Part) (model.Spec, []diff.Field) {
	live := in.Live.Spec
	spec := diff.Apply(live, in.Desired.Spec)
	var changed []diff.Field
	for _, part := range parts {
		if part.isSetting() {
			changed = append(changed, part.Fields...)
			spec = diff.Apply(spec, part.Value, part.Fields...)
		}
	}

	backends, areReplaced := in.composeBackends(parts)
	spec.Backends = backends
	if areReplaced || !slices.Equal(backends.Droplets, live.Backends.Droplets) {
		changed = append(changed, diff.Backends)
	}

	if in.Shared != nil && len(changed) > 0 {
		spec.Rules = in.Shared.compose(parts, in.listsAreInForceAfter(changed))
		// Rules that DigitalOcean does not show can only be assumed to change.
		if !live.Unknown.Has(model.RulesField) {
			changed = diff.Except(changed, diff.Rules)
		}
		if !diff.SameRules(spec.Rules, live.Rules) {
			changed = append(changed, diff.Rules)
		}
	}
	return spec, diff.Among(diff.Fields(), changed...)
}

// composeBackends never removes the last backend. areReplaced is set if the backends are changed as a whole.
func (in Input) composeBackends(parts []Part) (_ model.Backends, areReplaced bool) {
	want, live := in.Desired.Spec, in.Live.Spec
	backends := live.Backends
	for _, part := range parts {
		switch {
		case part.isSetting():
		case part.Key.Kind == JoiningBackend:
			backends.Droplets = append(slices.Clip(backends.Droplets), part.Key.Droplet)
		case replacesBackends(want, live):
			backends, areReplaced = want.Backends, true
		default:
			leaving := model.Without(live.Backends.Droplets, want.Backends.Droplets)
			staying := model.Without(backends.Droplets, leaving)
			if len(staying) > 0 {
				backends.Droplets = staying
			}
		}
	}
	backends.Droplets = model.Sorted(backends.Droplets)
	return backends, areReplaced
}

// SharedRules is a change of a shared load balancer's rules, divided so that the API's refusal of one member's rules
// holds up no other member.
type SharedRules struct {
	// Baseline are the rules that every request starts from, whatever else it changes.
	Baseline []model.Rule
	// Parts are the changes of single members.
	Parts []Part
}

func (s *SharedRules) compose(parts []Part, listsAreInForce bool) []model.Rule {
	rules := s.Baseline
	for _, part := range parts {
		opensPortTooSoon := part.OpensPort && !listsAreInForce
		if !part.isMembers() || part.Waits || opensPortTooSoon {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(rules), func(rule model.Rule) bool {
			return slices.Contains(part.Ports, desired.PortOf(rule))
		})
		rules = append(others, part.Value.Rules...)
	}
	return rules
}
