package engine

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func TestEditLimit(t *testing.T) {
	for name, c := range map[string]struct {
		edits       int
		apart       time.Duration
		least, most int
	}{
		"one edit is not delayed":    {1, time.Second, 1, 1},
		"nor is a short burst":       {10, 100 * time.Millisecond, 10, 10},
		"nor are edits at leisure":   {100, 10 * time.Second, 100, 100},
		"ten a second, for a minute": {600, 100 * time.Millisecond, 10, 25},
		"one a second, for an hour":  {3600, time.Second, 400, 500},
	} {
		t.Run(name, func(t *testing.T) {
			r, writes := newRig(t, "web"), 0
			r.reconcile(0)
			for i := range c.edits {
				r.rename(fmt.Sprint("name-", i+1))
				writes += r.reconcile(c.apart)
			}
			if writes < c.least || writes > c.most {
				t.Errorf("%d writes, want %d to %d", writes, c.least, c.most)
			}
			r.SetNodes(2)
			if r.reconcile(time.Millisecond); len(r.live().Backends.Droplets) != 2 {
				t.Error("a new Node has to wait")
			}
			if r.reconcile(time.Minute); r.live().Name != fmt.Sprint("name-", c.edits) {
				t.Errorf("the last edit did not land: the name is %s", r.live().Name)
			}
		})
	}
}

func TestARefusalOfTheAccountIsProbedByOneServiceForAll(t *testing.T) {
	for name, c := range map[string]struct {
		refusal *apierr.Error
		// want counts the creates of five Services at first, after a half, one and two periods, and once the API takes them.
		want []int
	}{
		"quota":                         {&apierr.Error{Kind: apierr.Quota}, []int{1, 0, 1, 1, 5}},
		"name":                          {&apierr.Error{Kind: apierr.Invalid, Message: "name is not unique"}, []int{1, 0, 1, 1, 5}},
		"a token is tried again sooner": {&apierr.Error{Kind: apierr.Unauthorized}, []int{1, 1, 1, 1, 5}},
	} {
		t.Run(name, func(t *testing.T) {
			var shared AccountBackoff
			var rigs []*rig
			refusing := true
			for i := range 5 {
				r := newRig(t, fmt.Sprint("web-", i))
				r.rename("taken")
				r.fail = func(a Action) error {
					if refusing && a.op() == opCreate {
						return c.refusal
					}
					return nil
				}
				rigs = append(rigs, r)
			}
			creates := func(after time.Duration) (n int) {
				for _, r := range rigs {
					r.backoff = shared
					n += r.reconcile(after)
					shared = r.backoff
				}
				return n
			}
			got := []int{creates(0), creates(period / 2), creates(period / 2), creates(period)}
			refusing = false
			if got = append(got, creates(period)); !slices.Equal(got, c.want) {
				t.Errorf("creates in each round: %v, want %v", got, c.want)
			}
		})
	}
}

func TestARefusedUpdateIsHalvedUntilTheCauseStandsAlone(t *testing.T) {
	for name, c := range map[string]struct {
		refused, want []model.DropletID
		writes        int
	}{
		"none":     {nil, []model.DropletID{1, 2, 3, 4, 5, 6, 7, 8, 9}, 1},
		"one":      {[]model.DropletID{4}, []model.DropletID{1, 2, 3, 5, 6, 7, 8, 9}, 7},
		"the ends": {[]model.DropletID{2, 9}, []model.DropletID{1, 3, 4, 5, 6, 7, 8}, 11},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "web")
			r.reconcile(0)
			r.fail = func(a Action) error {
				if u, ok := a.(Update); ok && sets.New(u.Spec.Backends.Droplets...).HasAny(c.refused...) {
					return &apierr.Error{Kind: apierr.Invalid}
				}
				return nil
			}
			r.SetNodes(9)
			writes := r.reconcile(time.Second)
			if got := r.live().Backends.Droplets; writes != c.writes || !slices.Equal(got, c.want) {
				t.Errorf("%v after %d writes, want %v after %d", got, writes, c.want, c.writes)
			}
			if writes := r.reconcile(period / 2); writes > 0 {
				t.Errorf("%d more writes within the period", writes)
			}
			r.fail = func(Action) error { return nil }
			if r.reconcile(period); len(r.live().Backends.Droplets) != 9 {
				t.Errorf("once the API takes them all, it has %v", r.live().Backends.Droplets)
			}
		})
	}
}
