package engine

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/dump"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
)

// checkedNext is Next, and fails the test if that changes anything or gives two answers to one input.
func checkedNext(t *testing.T, in Input) Decision {
	t.Helper()
	input, observed := dump.ForHash(in), Observe(in)
	decision, again := Next(in), Next(in)
	if !reflect.DeepEqual(decision, again) {
		t.Fatalf("one input gave %+v and %+v", decision.Action, again.Action)
	}
	// The decision has the very Facts that the stages and Explain were given.
	if !reflect.DeepEqual(decision.Facts, observed) {
		t.Fatalf("the facts changed on the way to %+v", decision.Action)
	}
	refused := Outcome{At: in.Snapshot.Now, Err: &apierr.Error{Kind: apierr.Invalid}}
	Record(in.Backoff.Sending(decision.Step), decision.Step, refused)
	if dump.ForHash(in) != input {
		t.Fatalf("the input changed on the way to %+v", decision.Action)
	}
	return decision
}

// failAtRandom fails a quarter of all actions.
func failAtRandom(dice *rand.Rand) func(Action) error {
	kinds := []apierr.Kind{apierr.Invalid, apierr.Invalid, apierr.Quota, apierr.Unavailable}
	return func(a Action) error {
		switch {
		case dice.IntN(4) > 0:
			return nil
		case a.op().callsCloud():
			return &apierr.Error{Kind: kinds[dice.IntN(len(kinds))]}
		}
		return errors.New("refused")
	}
}

func TestNextIsDeterministicAndChangesNothing(t *testing.T) {
	for name, tc := range map[string]struct {
		seeds uint64
		rig   func(*testing.T) *rig
		// edit makes a random edit, and end has every owner depart.
		edit    func(*rig, *rand.Rand)
		end     func(*rig)
		reaches []string
	}{
		"a Service": {
			seeds:   8,
			rig:     func(t *testing.T) *rig { return newRig(t, "web") },
			edit:    func(r *rig, dice *rand.Rand) { r.rename(fmt.Sprint("name-", dice.IntN(3))) },
			end:     func(r *rig) { r.Edit("web", lbtest.Deleted) },
			reaches: []string{"engine.Create", "engine.Update", "engine.Delete", "engine.DropBinding", "engine.Announce"},
		},
		"a SharedLoadBalancer": {
			seeds: 3,
			rig:   func(t *testing.T) *rig { return newSharedRig(t, "allow-rules=10.0.0.0/8") },
			edit: func(r *rig, dice *rand.Rand) {
				edits := []lbtest.Edit{leave, lbtest.Joining("edge"), lbtest.Ports(80, 82), lbtest.Ports(81)}
				r.Edit("db", edits[dice.IntN(len(edits))])
			},
			end: func(r *rig) {
				r.Edit("web", lbtest.Deleted)
				r.Edit("db", lbtest.Deleted)
				r.settle()
				r.deleteEdge()
			},
			reaches: []string{"engine.Create", "engine.Update", "engine.Detach", "engine.Delete", "engine.Announce"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			seen := sets.New[string]()
			for seed := range tc.seeds {
				t.Logf("seed %d", seed)
				r, dice := tc.rig(t), rand.New(rand.NewPCG(seed, 0))
				r.fail = failAtRandom(dice)
				r.next = func(in Input) Decision {
					decision := checkedNext(t, in)
					seen.Insert(fmt.Sprintf("%T", decision.Action))
					return decision
				}
				reconcile := func() { r.reconcile(time.Duration(1+dice.IntN(90)) * time.Second) }
				for range 17 {
					switch dice.IntN(3) {
					case 0:
						tc.edit(r, dice)
					case 1:
						r.SetNodes(1 + dice.IntN(4))
					}
					reconcile()
				}
				tc.end(r)
				for range 3 {
					reconcile()
				}
			}
			if !seen.HasAll(tc.reaches...) {
				t.Errorf("the seeds reach only %v", sets.List(seen))
			}
		})
	}
}
