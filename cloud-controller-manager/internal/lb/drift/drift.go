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

func digest(spec *model.Spec, f diff.Field) string {
	sum := sha256.Sum256([]byte(diff.Value(spec, f)))
	return hex.EncodeToString(sum[:5])
}

// entryOf returns a field's entry for a desired value that the API has accepted.
func entryOf(desired, live *model.Spec, f diff.Field) string {
	asked := digest(desired, f)
	if diff.IdenticalIn(desired, live, f) {
		return asked + ":" + asked
	}
	return asked + ":" + digest(live, f)
}

// notShown stands in for the digest of a field that the reply to our write left out.
const notShown = "unknown"

// Has reports whether the desired value of a field is the one that was last applied.
func (l LastApplied) Has(desired model.Spec, f diff.Field) bool {
	return l.hasEntry(f) && strings.HasPrefix(l[string(f)], digest(new(desired), f)+":")
}

// hasEntry reports whether any value of a field has been applied.
func (l LastApplied) hasEntry(f diff.Field) bool { return l[string(f)] != "" }

// differences returns the fields in which live differs from desired. That includes a field that the Service has
// emptied and the API does not show: it looks empty already, and only the record tells that it is not.
func (l LastApplied) differences(desired, live model.Spec) []diff.Field {
	differing := diff.Differing(desired, live)
	for _, f := range diff.Unknown(desired, live) {
		hadOtherValue := l.hasEntry(f) && !l.Has(desired, f)
		if hadOtherValue && !slices.Contains(differing, f) {
			differing = append(differing, f)
		}
	}
	return differing
}

// Classify splits the differences between desired and live. Those that are unechoed
// are as the API left them after our own write, so writing again would not help.
func (l LastApplied) Classify(desired, live model.Spec) (asked, drifted, unechoed []diff.Field) {
	for _, f := range l.differences(desired, live) {
		switch {
		case !l.Has(desired, f):
			asked = append(asked, f)
		case l.isAsLastShown(desired, live, f):
			unechoed = append(unechoed, f)
		default:
			drifted = append(drifted, f)
		}
	}
	return asked, drifted, unechoed
}

// isAsLastShown reports whether the API shows a field as it did in its reply to our last write.
func (l LastApplied) isAsLastShown(desired, live model.Spec, f diff.Field) bool {
	_, shown, _ := strings.Cut(l[string(f)], ":")
	if shown == notShown {
		return slices.Contains(diff.Unknown(desired, live), f)
	}
	return shown == digest(&live, f)
}

// Record returns the record after seeing live. If live is the reply to a write, sent has the fields that were written.
//
// A field whose new value is not applied yet loses its entry, so that going back to the old value is a change too.
// A field that the API does not show keeps its entry, because nothing else tells what value it has.
func (l LastApplied) Record(desired, live model.Spec, sent ...diff.Field) LastApplied {
	differing, unknown := l.differences(desired, live), diff.Unknown(desired, live)
	fields := diff.Fields()
	next := make(LastApplied, len(fields))
	for _, f := range fields {
		isHidden, wasSent := slices.Contains(unknown, f), slices.Contains(sent, f)
		switch {
		case isHidden && wasSent:
			next[string(f)] = digest(&desired, f) + ":" + notShown
		case wasSent || !slices.Contains(differing, f):
			next[string(f)] = entryOf(&desired, &live, f)
		case l.Has(desired, f) || isHidden && l.hasEntry(f):
			next[string(f)] = l[string(f)]
		}
	}
	return next
}

// Follow is Record for a Service's desired load balancer.
//
// While a setting is invalid, the desired Spec only repeats the live values. The entries of those fields then stay as
// they are, so that a change which was drift before is still drift once the setting is corrected.
func (l LastApplied) Follow(desired desired.Result, live model.Spec, sent ...diff.Field) LastApplied {
	next := l.Record(desired.Spec, live, sent...)
	if !desired.Restrained {
		return next
	}
	for _, f := range diff.Fields() {
		if f == diff.Backends || slices.Contains(sent, f) {
			continue
		}
		delete(next, string(f))
		if l.hasEntry(f) {
			next[string(f)] = l[string(f)]
		}
	}
	return next
}

// WithoutBackends returns the record to store.
// With the backends in it, each change of a Node would write every binding.
func (l LastApplied) WithoutBackends() LastApplied {
	l = maps.Clone(l)
	delete(l, string(diff.Backends))
	return l
}

// Presumed makes up a record for a load balancer that has none. By it, every difference is drift, except in the
// fields that are given as asked.
func Presumed(desired, live model.Spec, asked ...diff.Field) LastApplied {
	l := LastApplied{}.Record(desired, desired)
	for _, f := range asked {
		delete(l, string(f))
	}
	return l.Record(desired, live)
}

// Complete makes a request from spec, which is the live load balancer with some fields changed.
//
// A PUT resets what it leaves out, so a field that the API does not show is sent as it was last applied. The record has
// only digests, so that works only while the Service still asks for that value. Otherwise ok is false.
func (l LastApplied) Complete(spec, desired, live model.Spec, changed []diff.Field) (request model.Spec, ok bool) {
	_, _, unechoed := l.Classify(desired, live)
	for _, f := range slices.Concat(diff.Unknown(desired, live), unechoed) {
		if slices.Contains(changed, f) || f == diff.Firewall {
			continue
		}
		// Without an entry the desired value is the best guess. Rules are never guessed, because they open ports.
		mayGuess := !l.hasEntry(f) && f != diff.Rules
		if !l.Has(desired, f) && !mayGuess {
			return spec, false
		}
		spec = diff.Apply(spec, desired, f)
	}
	if !slices.Contains(changed, diff.Firewall) {
		spec.Unknown |= model.FirewallField // it is the one field that the API keeps if a request leaves it out
	}
	spec.FillIn(desired)
	hasBackends := spec.Backends.Tag != "" || len(spec.Backends.Droplets) > 0
	return spec, hasBackends || !live.Unknown.Has(model.DropletsField)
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

// ContestedUntil is when a field may be repaired again. If it drifts sooner, another tool is changing it too.
func (r Repairs) ContestedUntil(f diff.Field) time.Time {
	if len(r[f]) < maxRepairs {
		return time.Time{}
	}
	return r[f][0].Add(repairWindow)
}
