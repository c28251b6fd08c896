package drift_test

import (
	"maps"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func TestLastAppliedTellsChangesFromDrift(t *testing.T) {
	// A moment is the idle timeout that the Service wants, the one that the API shows, and whether that is the reply to a write.
	type moment struct {
		wanted, shown int
		sent          bool
	}
	for name, test := range map[string]struct {
		history        []moment
		asked, drifted int
	}{
		"never seen before":                  {[]moment{{90, 60, false}}, 1, 0},
		"the Service changed":                {[]moment{{60, 60, false}, {90, 60, false}}, 1, 0},
		"the load balancer changed":          {[]moment{{60, 60, false}, {60, 90, false}}, 0, 1},
		"drift stays drift":                  {[]moment{{60, 60, false}, {60, 90, false}, {60, 90, false}}, 0, 1},
		"both changed":                       {[]moment{{60, 60, false}, {90, 120, false}}, 1, 0},
		"not echoed":                         {[]moment{{90, 60, true}, {90, 60, false}}, 0, 0},
		"not echoed, then changed":           {[]moment{{90, 60, true}, {120, 60, false}}, 1, 0},
		"undone after a write without reply": {[]moment{{60, 60, false}, {90, 60, false}, {60, 90, false}}, 1, 0},
	} {
		t.Run(name, func(t *testing.T) {
			var applied drift.LastApplied
			var desired, live model.Spec
			for _, m := range test.history {
				desired.IdleTimeoutSeconds, live.IdleTimeoutSeconds = m.wanted, m.shown
				var sent []diff.Field
				if m.sent {
					sent = append(sent, diff.IdleTimeout)
				}
				applied = applied.Record(desired, live, sent...)
			}
			asked, drifted, _ := applied.Classify(desired, live)
			if len(asked) != test.asked || len(drifted) != test.drifted {
				t.Errorf("asked %v, drifted %v; want %d and %d", asked, drifted, test.asked, test.drifted)
			}
		})
	}
}

func TestAFieldIsContestedAfterTwoRepairsInAnHour(t *testing.T) {
	start, repairs := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), drift.Repairs{}
	for _, step := range []struct {
		at        time.Duration
		contested bool
	}{{0, false}, {10 * time.Minute, false}, {20 * time.Minute, true}, {time.Hour, false}, {65 * time.Minute, true}, {3 * time.Hour, false}} {
		now := start.Add(step.at)
		got := now.Before(repairs.ContestedUntil(diff.Rules))
		if got != step.contested || now.Before(repairs.ContestedUntil(diff.Name)) {
			t.Fatalf("at %s: contested is %t, or another field is", step.at, got)
		}
		if !step.contested {
			repairs = repairs.With(now, diff.Rules)
		}
	}
}

// The engine relies on this to leave the record alone while nothing changes.
func TestASecondLookAtTheSameChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	someSpec := func() model.Spec {
		return model.Spec{
			Size:               random.IntN(3),
			IdleTimeoutSeconds: 60 * random.IntN(3),
			Firewall:           model.Firewall{Allow: []string{"ip:192.0.2.1"}[:random.IntN(2)]},
			Backends:           model.Backends{Droplets: []model.DropletID{1, 2}[:random.IntN(3)]},
			Unknown:            model.Fields(random.Uint32()&random.Uint32()) & model.AllFields,
		}
	}
	var applied drift.LastApplied
	for i := range 2000 {
		want, live := desired.Result{Spec: someSpec(), Restrained: random.IntN(4) == 0}, someSpec()
		if random.IntN(3) == 0 {
			applied = applied.Follow(want, live, diff.Differing(want.Spec, live)...)
		}
		applied = applied.Follow(want, live)
		if again := applied.Follow(want, live); !maps.Equal(again, applied) {
			t.Fatalf("at step %d, a second look made %v of %v", i, again, applied)
		}
	}
}
