// Package drift tells a change that the Service asks for from one made behind its
// back, and notices when repairing the latter has become a fight.
package drift

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Policy says what to do about drift.
type Policy string

// The values of LB_DRIFT_POLICY.
const (
	Repair Policy = "repair"
	Report Policy = "report"
)

// LastApplied has, for each field that was applied, "<asked>:<shown>": digests of the
// value that we wanted and of the one that the API then showed.
type LastApplied map[string]string

func digest(spec model.Spec, f diff.Field) string {
	sum := sha256.Sum256([]byte(diff.Value(spec, f)))
	return hex.EncodeToString(sum[:5])
}

// notShown stands in for the digest of a field that the reply to our write left out.
const notShown = "unknown"

// Has reports whether the desired value of a field is the one that was last applied.
func (l LastApplied) Has(desired model.Spec, f diff.Field) bool {
	return strings.HasPrefix(l[string(f)], digest(desired, f)+":")
}

// differences adds to diff.Changes the fields that the Service has emptied and the API does not show, as those look empty already.
func (l LastApplied) differences(desired, live model.Spec) []diff.Change {
	changes := diff.Changes(desired, live)
	for _, f := range diff.Unknown(desired, live) {
		if l[string(f)] != "" && !l.Has(desired, f) && !slices.Contains(diff.FieldsOf(changes), f) {
			changes = append(changes, diff.Change{Field: f, From: notShown, To: diff.Value(desired, f)})
		}
	}
	return changes
}

// Classify splits the differences between desired and live. Those that are unechoed
// are as the API left them after our own write, so writing again would not help.
func (l LastApplied) Classify(desired, live model.Spec) (asked, drifted, unechoed []diff.Change) {
	for _, change := range l.differences(desired, live) {
		switch _, shown, _ := strings.Cut(l[string(change.Field)], ":"); {
		case !l.Has(desired, change.Field):
			asked = append(asked, change)
		case shown == digest(live, change.Field) || shown == notShown && slices.Contains(diff.Unknown(desired, live), change.Field):
			unechoed = append(unechoed, change)
		default:
			drifted = append(drifted, change)
		}
	}
	return asked, drifted, unechoed
}

// Record returns the record after seeing live, which is the reply to a write of the sent fields, if any.
// A field whose new value is not applied yet loses its entry: going back to the old value is then a change too.
// An unknown one keeps it, as nothing else tells what it has.
func (l LastApplied) Record(desired, live model.Spec, sent ...diff.Field) LastApplied {
	differs, unknown := diff.FieldsOf(l.differences(desired, live)), diff.Unknown(desired, live)
	next := LastApplied{}
	for _, f := range diff.Fields() {
		switch hidden := slices.Contains(unknown, f); {
		case hidden && slices.Contains(sent, f):
			next[string(f)] = digest(desired, f) + ":" + notShown
		case !slices.Contains(differs, f) || slices.Contains(sent, f):
			next[string(f)] = digest(desired, f) + ":" + digest(live, f)
		case l.Has(desired, f) || hidden && l[string(f)] != "":
			next[string(f)] = l[string(f)]
		}
	}
	return next
}

// Follow is Record for a Service's desired load balancer. Restrained settings ask for little,
// so the entries of the other fields wait: what was drift before must be drift after.
func (l LastApplied) Follow(desired desired.Result, live model.Spec, sent ...diff.Field) LastApplied {
	next := l.Record(desired.Spec, live, sent...)
	for _, f := range diff.Fields() {
		if !desired.Restrained || f == diff.Backends || slices.Contains(sent, f) {
			continue
		}
		if delete(next, string(f)); l[string(f)] != "" {
			next[string(f)] = l[string(f)]
		}
	}
	return next
}

// WithoutBackends is for storing. With the backends, each Node change would write every binding.
func (l LastApplied) WithoutBackends() LastApplied {
	l = maps.Clone(l)
	delete(l, string(diff.Backends))
	return l
}

// Presumed is the record for a load balancer that has none, with every difference as drift but those in asked.
func Presumed(desired, live model.Spec, asked ...diff.Field) LastApplied {
	l := LastApplied{}.Record(desired, desired)
	for _, f := range asked {
		delete(l, string(f))
	}
	return l.Record(desired, live)
}

// Complete turns live, with some fields changed, into a request. A PUT resets what it leaves out, so a field that the
// API does not show goes as it was last applied. That is not possible, and ok is false, if the Service now asks for something else.
func (l LastApplied) Complete(spec, desired, live model.Spec, changed []diff.Field) (request model.Spec, ok bool) {
	_, _, unechoed := l.Classify(desired, live)
	for _, f := range slices.Concat(diff.Unknown(desired, live), diff.FieldsOf(unechoed)) {
		switch {
		case slices.Contains(changed, f) || f == diff.Firewall:
		case l.Has(desired, f) || l[string(f)] == "" && f != diff.Rules:
			spec = diff.Apply(spec, desired, f)
		default:
			return spec, false
		}
	}
	if !slices.Contains(changed, diff.Firewall) {
		spec.Unknown |= model.FirewallField // the one field that the API keeps
	}
	spec.FillIn(desired)
	return spec, spec.Backends.Tag != "" || len(spec.Backends.Droplets) > 0 || !live.Unknown.Has(model.DropletsField)
}

const (
	maxRepairs   = 2
	repairWindow = time.Hour
)

// Repairs has the times of each field's latest repairs.
type Repairs map[diff.Field][]time.Time

// With returns the repairs with one more of each field.
func (r Repairs) With(now time.Time, fields ...diff.Field) Repairs {
	next := Repairs{}
	maps.Copy(next, r)
	for _, f := range fields {
		times := append(slices.Clip(r[f]), now)
		next[f] = times[max(len(times)-maxRepairs, 0):]
	}
	return next
}

// ContestedUntil is when a field may be repaired again. Needing it sooner means that it has another manager.
func (r Repairs) ContestedUntil(f diff.Field) time.Time {
	if len(r[f]) < maxRepairs {
		return time.Time{}
	}
	return r[f][0].Add(repairWindow)
}
