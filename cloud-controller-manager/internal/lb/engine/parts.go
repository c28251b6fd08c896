package engine

import (
	"reflect"
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// part is a piece of a change that the API can refuse without the rest having to wait.
type part struct {
	key    partKey
	fields []diff.Field
	// value has what the part asks for, and nothing else. A refusal stands only while it is the same.
	value model.Spec
}

type partKey struct {
	kind    partKind
	droplet model.DropletID
	member  string
}

type partKind int

// In the order in which they are tried once a PUT has to be split.
const (
	joiningBackend partKind = iota
	otherBackends           // those that leave, or a switch to or from a tag
	// nodePorts, renewal and narrowerLists go apart only while the other settings cannot be applied.
	nodePorts
	renewal
	narrowerLists
	// leftRules are those of a SharedLoadBalancer that have no member.
	leftRules
	// memberRenewal is a member's renewed certificate, in case the rest of its change cannot be made.
	memberRenewal
	memberRules
	// newSettings stay together: a new port must not open without the allow-list that came with it.
	newSettings
	newSize
	newName
	wholeLB
)

func (p part) isSetting() bool { return p.key.kind > otherBackends }

// wholeOf is a create, which cannot be divided.
func wholeOf(spec model.Spec) part { return part{key: partKey{kind: wholeLB}, value: spec} }

// split divides the change of some fields into parts.
func split(fields []diff.Field, desired, live model.Spec) []part {
	var parts []part
	add := func(kind partKind, fields ...diff.Field) {
		parts = append(
			parts,
			part{key: partKey{kind: kind}, fields: fields, value: diff.Apply(model.Spec{}, desired, fields...)},
		)
	}
	var rest []diff.Field
	for _, f := range fields {
		switch f {
		case diff.Name:
			add(newName, f)
		case diff.Size:
			add(newSize, f)
		case diff.Backends:
			joining := without(desired.Backends.Droplets, live.Backends.Droplets)
			if replacesBackends(desired, live) {
				joining = nil
			}
			for _, id := range joining {
				parts = append(parts, part{key: partKey{kind: joiningBackend, droplet: id}})
			}
			if len(joining) == 0 || len(without(live.Backends.Droplets, desired.Backends.Droplets)) > 0 {
				add(otherBackends, f)
			}
		default:
			rest = append(rest, f)
		}
	}
	if len(rest) > 0 {
		add(newSettings, rest...)
	}
	return parts
}

// replacesBackends reports whether the backends can only be changed as a whole.
func replacesBackends(desired, live model.Spec) bool {
	return desired.Backends.Tag != "" || live.Backends.Tag != "" || live.Unknown.Has(model.DropletsField)
}

// fallbackParts returns the parts that must follow even while the API refuses some settings: the node ports, a renewed
// certificate and narrower lists. Each can be refused without the others.
func fallbackParts(settings part, desired lbspec.Result, live model.Spec) []part {
	fallback := desired.Fallback
	renewed := fallback
	renewed.Rules = desired.Renewed

	var parts []part
	add := func(kind partKind, from, to model.Spec, candidates ...diff.Field) {
		fields := slices.DeleteFunc(diff.FieldsOf(diff.Changes(to, from)), func(f diff.Field) bool {
			isHeldUp := slices.Contains(candidates, f) && slices.Contains(settings.fields, f)
			return !isHeldUp || slices.Contains(diff.Unknown(to, live), f)
		})
		p := part{key: partKey{kind: kind}, fields: fields, value: diff.Apply(model.Spec{}, to, fields...)}
		isAllOfTheSettings := slices.Equal(fields, settings.fields) && reflect.DeepEqual(p.value, settings.value)
		if len(fields) > 0 && !isAllOfTheSettings {
			parts = append(parts, p)
		}
	}
	add(nodePorts, live, fallback, diff.Rules, diff.HealthCheck)
	add(renewal, fallback, renewed, diff.Rules)
	add(narrowerLists, live, fallback, diff.Firewall)
	return parts
}

// compose returns live with some parts of the desired change applied, and the fields that this changes. It never empties the backends.
func compose(parts []part, desired, live model.Spec) (model.Spec, []diff.Field) {
	var fields []diff.Field
	spec, backends := diff.Apply(live, desired), live.Backends
	for _, part := range parts {
		switch {
		case part.key.kind == joiningBackend:
			backends.Droplets = append(slices.Clip(backends.Droplets), part.key.droplet)
		case part.key.kind != otherBackends:
			fields, spec = append(fields, part.fields...), diff.Apply(spec, part.value, part.fields...)
		case replacesBackends(desired, live):
			fields, backends = append(fields, diff.Backends), desired.Backends
		default:
			if staying := without(
				backends.Droplets,
				without(live.Backends.Droplets, desired.Backends.Droplets),
			); len(
				staying,
			) > 0 {
				backends.Droplets = staying
			}
		}
	}
	spec.Backends = model.Backends{Tag: backends.Tag, Droplets: slices.Sorted(slices.Values(backends.Droplets))}
	if !slices.Equal(spec.Backends.Droplets, live.Backends.Droplets) {
		fields = append(fields, diff.Backends)
	}
	return spec, slices.DeleteFunc(diff.Fields(), func(f diff.Field) bool { return !slices.Contains(fields, f) })
}

// without returns ids less those in sorted.
func without(ids, sorted []model.DropletID) []model.DropletID {
	return slices.DeleteFunc(slices.Clone(ids), func(id model.DropletID) bool {
		_, found := slices.BinarySearch(sorted, id)
		return found
	})
}

func fieldList(fields []diff.Field) string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = string(f)
	}
	return strings.Join(names, ", ")
}
