// Package drift tells a change that the Service asks for from one made behind its
// back, and notices when repairing the latter has become a fight.
package drift

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/plan"
)

// Policy says what to do about drift.
type Policy string

// The values of LB_DRIFT_POLICY.
const (
	Repair Policy = "repair"
	Report Policy = "report"
)

// Ledger has, for each field that was applied, "<asked>:<shown>": digests of the
// value that we wanted and of the one that the API then showed.
type Ledger map[string]string

func digest(spec cloud.Spec, f plan.Field) string {
	sum := sha256.Sum256([]byte(plan.Value(spec, f)))
	return hex.EncodeToString(sum[:5])
}

// Classify splits the differences between desired and live. One that is as the API left
// it after our own write is in neither list: the API does not echo that field.
func (l Ledger) Classify(desired, live cloud.Spec) (asked, drifted []plan.Change) {
	for _, change := range plan.Diff(desired, live) {
		wanted, shown, _ := strings.Cut(l[string(change.Field)], ":")
		switch {
		case wanted != digest(desired, change.Field):
			asked = append(asked, change)
		case shown != digest(live, change.Field):
			drifted = append(drifted, change)
		}
	}
	return asked, drifted
}

// Record returns the ledger after seeing live, which is the reply to a write of the sent fields, if any.
// A field whose new value is not applied yet loses its entry: going back to the old value is then a change too.
func (l Ledger) Record(desired, live cloud.Spec, sent ...plan.Field) Ledger {
	differs := FieldsOf(plan.Diff(desired, live))
	next := Ledger{}
	for _, f := range plan.Fields() {
		wanted := digest(desired, f) + ":"
		switch {
		case !slices.Contains(differs, f) || slices.Contains(sent, f):
			next[string(f)] = wanted + digest(live, f)
		case strings.HasPrefix(l[string(f)], wanted):
			next[string(f)] = l[string(f)]
		}
	}
	return next
}

// FieldsOf lists the fields that some changes touch.
func FieldsOf(changes []plan.Change) []plan.Field {
	fields := make([]plan.Field, len(changes))
	for i, change := range changes {
		fields[i] = change.Field
	}
	return fields
}

const (
	maxRepairs   = 2
	repairWindow = time.Hour
)

// Repairs has the times of each field's latest repairs.
type Repairs map[plan.Field][]time.Time

// Add counts a repair.
func (r Repairs) Add(f plan.Field, now time.Time) {
	times := append(r[f], now)
	r[f] = times[max(len(times)-maxRepairs, 0):]
}

// ContestedUntil is when a field may be repaired again. Needing it sooner means that it has another manager.
func (r Repairs) ContestedUntil(f plan.Field) time.Time {
	if len(r[f]) < maxRepairs {
		return time.Time{}
	}
	return r[f][0].Add(repairWindow)
}
