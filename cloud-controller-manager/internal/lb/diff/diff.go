// Package diff compares a desired load balancer with a live one, by meaning
// rather than by bytes, and says which fields must change.
package diff

import (
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Change is one field that differs, with both values in canonical text. The text
// may be long, and holds what users typed: shorten and quote it before showing it.
type Change struct {
	Field    Field
	From, To string
}

// Fields lists the mutable fields, in the order that Changes reports them.
func Fields() []Field {
	all := make([]Field, len(fields))
	for i, f := range fields {
		all[i] = f.name
	}
	return all
}

// Changes lists the mutable fields in which live differs from desired.
func Changes(desired, live model.Spec) []Change {
	var changes []Change
	for _, f := range fields {
		isSettled := f.settled != nil && f.settled(&desired, &live)
		if isSettled || desired.Unknown.Has(f.flags) {
			continue
		}
		from, to := f.text(&live), f.text(&desired)
		if from != to {
			changes = append(changes, Change{Field: f.name, From: from, To: to})
		}
	}
	return changes
}

// Value is the canonical text of one field: equal for specs that mean the same.
func Value(spec model.Spec, name Field) string {
	for _, f := range fields {
		if f.name == name {
			return f.text(&spec)
		}
	}
	return ""
}

// ValueBuffer is the size of a buffer for AppendValue that holds the IDs of several hundred Droplets.
const ValueBuffer = 8 << 10

// AppendValue appends a field's Value to a buffer.
func AppendValue(buffer []byte, spec model.Spec, name Field) []byte {
	if name == Backends {
		return appendBackends(buffer, spec.Backends)
	}
	return append(buffer, Value(spec, name)...)
}

// Apply returns live with just the named fields taken from desired.
func Apply(live, desired model.Spec, names ...Field) model.Spec {
	// A reply may leave out the health check's PROXY setting, and a request without it would reset it.
	if live.HealthCheck.ProxyProtocol == nil && live.HealthCheck.Probe() == desired.HealthCheck.Probe() {
		live.HealthCheck.ProxyProtocol = desired.HealthCheck.ProxyProtocol
	}
	for _, f := range fields {
		if slices.Contains(names, f.name) {
			f.take(&live, &desired)
			live.Unknown = live.Unknown&^f.flags | desired.Unknown&f.flags
		}
	}
	return live
}

// Unknown lists the fields that desired has a value for, and that live does not show.
func Unknown(desired, live model.Spec) []Field {
	// With a tag, the list of Droplets does not matter. Without one, the tag does not.
	if desired.Backends.Tag != "" || live.Backends.Tag != "" {
		live.Unknown &^= model.DropletsField
	}
	if desired.Backends.Tag == "" {
		live.Unknown &^= model.TagField
	}
	var unknown []Field
	for _, f := range fields {
		if live.Unknown.Has(f.flags) && !desired.Unknown.Has(f.flags) {
			unknown = append(unknown, f.name)
		}
	}
	return unknown
}

// FieldsOf lists the fields that some changes touch.
func FieldsOf(changes []Change) []Field {
	fields := make([]Field, len(changes))
	for i, change := range changes {
		fields[i] = change.Field
	}
	return fields
}

// List names some fields in a sentence.
func List(fields []Field) string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = string(field)
	}
	return strings.Join(names, ", ")
}

// Except returns some fields without some others.
func Except(fields []Field, others ...Field) []Field {
	return slices.DeleteFunc(slices.Clone(fields), func(field Field) bool { return slices.Contains(others, field) })
}

// Among returns those of some fields that are among some others.
func Among(fields []Field, others ...Field) []Field {
	return slices.DeleteFunc(slices.Clone(fields), func(field Field) bool { return !slices.Contains(others, field) })
}

// SameRules reports whether two lists of rules mean the same.
func SameRules(a, b []model.Rule) bool { return rulesText(a) == rulesText(b) }
