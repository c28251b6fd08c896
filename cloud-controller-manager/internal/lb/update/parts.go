package update

import (
	"reflect"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Part is a piece of a change that the API can refuse without the rest having to wait.
type Part struct {
	Key    PartKey
	Fields []diff.Field
	// Value has what the part asks for, and nothing else. A refusal stands only while it is the same.
	Value model.Spec

	// Ports is set for a member's part. Its rules replace those on these ports, and leave the other members' alone.
	Ports []desired.Port
	// OpensPort is set for a member's part that must not go ahead of the allow-list.
	OpensPort bool
	// Waits is set for a member's part that cannot be sent yet.
	Waits bool
}

// PartKey identifies a part from one decision to the next.
type PartKey struct {
	Kind PartKind
	// Droplet is set for JoiningBackend, and Member for MemberRenewal and MemberRules.
	Droplet model.DropletID
	Member  claim.Key
}

// PartKind says what a part is about. Once a request has to be split, the kinds are tried in this order.
type PartKind int

// The kinds of part.
const (
	// JoiningBackend adds one Droplet.
	JoiningBackend PartKind = iota
	// OtherBackends removes Droplets, or switches to or from a tag.
	OtherBackends
	// NodePorts, Renewal and NarrowerLists are parts of their own only while the API refuses Settings.
	NodePorts
	Renewal
	NarrowerLists
	// BaselineRules makes a shared load balancer's rules no more than what its members may keep.
	BaselineRules
	// MemberRenewal is a member's renewed certificate, in case the rest of its change cannot be made.
	MemberRenewal
	MemberRules
	// Settings stay together, because a new port must not open without the allow-list that came with it.
	Settings
	Size
	Name
	// WholeLB is a create, which cannot be divided.
	WholeLB
)

// Whole is the part that stands for a create.
func Whole(spec model.Spec) Part { return Part{Key: PartKey{Kind: WholeLB}, Value: spec} }

func (p Part) isSetting() bool { return p.Key.Kind > OtherBackends }

func (p Part) isMembers() bool { return p.Key.Kind == MemberRenewal || p.Key.Kind == MemberRules }

func partOf(kind PartKind, want model.Spec, fields ...diff.Field) Part {
	return Part{Key: PartKey{Kind: kind}, Fields: fields, Value: diff.Apply(model.Spec{}, want, fields...)}
}

// split divides the change of some fields into parts.
func split(fields []diff.Field, want, live model.Spec) []Part {
	var parts []Part
	var settings []diff.Field
	for _, field := range fields {
		switch field {
		case diff.Name:
			parts = append(parts, partOf(Name, want, field))
		case diff.Size:
			parts = append(parts, partOf(Size, want, field))
		case diff.Backends:
			parts = append(parts, backendParts(want, live)...)
		default:
			settings = append(settings, field)
		}
	}
	if len(settings) > 0 {
		parts = append(parts, partOf(Settings, want, settings...))
	}
	return parts
}

// backendParts gives each joining Droplet a part of its own, because the API may refuse any one of them.
func backendParts(want, live model.Spec) []Part {
	others := partOf(OtherBackends, want, diff.Backends)
	joining := model.Without(want.Backends.Droplets, live.Backends.Droplets)
	if replacesBackends(want, live) || len(joining) == 0 {
		return []Part{others}
	}
	var parts []Part
	for _, id := range joining {
		parts = append(parts, Part{Key: PartKey{Kind: JoiningBackend, Droplet: id}})
	}
	if len(model.Without(live.Backends.Droplets, want.Backends.Droplets)) > 0 {
		parts = append(parts, others)
	}
	return parts
}

// replacesBackends reports whether the backends can only be changed as a whole.
func replacesBackends(want, live model.Spec) bool {
	return want.Backends.Tag != "" || live.Backends.Tag != "" || live.Unknown.Has(model.DropletsField)
}

// fallbackParts is the home of the invariant about following. It returns the parts that must be sent even while the API
// refuses some settings: the node ports, a renewed certificate and narrower lists. Each can be refused without the others.
func fallbackParts(settings Part, want desired.Result, live model.Spec) []Part {
	fallback := want.Fallback
	renewed := fallback
	renewed.Rules = want.Renewed

	var parts []Part
	add := func(kind PartKind, from, to model.Spec, candidates ...diff.Field) {
		fields := slices.DeleteFunc(diff.Differing(to, from), func(field diff.Field) bool {
			isHeldUp := slices.Contains(candidates, field) && slices.Contains(settings.Fields, field)
			return !isHeldUp || slices.Contains(diff.Unknown(to, live), field)
		})
		part := partOf(kind, to, fields...)
		isAllOfTheSettings := slices.Equal(fields, settings.Fields) && reflect.DeepEqual(part.Value, settings.Value)
		if len(fields) > 0 && !isAllOfTheSettings {
			parts = append(parts, part)
		}
	}
	add(NodePorts, live, fallback, diff.Rules, diff.HealthCheck)
	add(Renewal, fallback, renewed, diff.Rules)
	add(NarrowerLists, live, fallback, diff.Firewall)
	return parts
}
