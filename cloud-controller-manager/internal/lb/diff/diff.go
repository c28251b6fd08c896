// Package diff compares a desired load balancer with a live one, by meaning
// rather than by bytes, and says which fields must change.
package diff

import (
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Fields lists the mutable fields, in the order that Differing reports them.
func Fields() []Field {
	all := make([]Field, len(fields))
	for i, f := range fields {
		all[i] = f.name
	}
	return all
}

// Differing lists the mutable fields in which live differs from desired.
func Differing(desired, live model.Spec) []Field {
	var differing []Field
	for _, f := range fields {
		if desired.Unknown.Has(f.flags) || f.isIdentical(&desired, &live) {
			continue
		}
		if !f.isSettled(&desired, &live) {
			differing = append(differing, f.name)
		}
	}
	return differing
}

// Identical reports whether two specs have the very same mutable fields, and leave the same ones out.
// Specs that are not identical may still mean the same.
func Identical(a, b *model.Spec) bool {
	differs := func(f field) bool { return !f.isIdentical(a, b) }
	return a.Unknown == b.Unknown && !slices.ContainsFunc(fields, differs)
}

// IdenticalIn reports whether two specs have the very same value of one field, and so the same Value.
func IdenticalIn(a, b *model.Spec, name Field) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return f.name == name && f.isIdentical(a, b) })
}

// Value is the canonical text of one field: equal for specs that mean the same.
// It may be long, and holds what users typed: shorten and quote it before showing it.
func Value(spec *model.Spec, name Field) string {
	for _, f := range fields {
		if f.name == name {
			return f.text(spec)
		}
	}
	return ""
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
