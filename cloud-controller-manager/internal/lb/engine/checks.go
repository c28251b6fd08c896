package engine

import (
	"cmp"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// checkTimes is what can be told of a load balancer's health checks without seeing their results.
type checkTimes struct {
	// passesAt has, for each backend with a ready Pod of a Local Service, when it must count as healthy.
	passesAt map[model.DropletID]time.Time
	// outdatedUntil is when the last backend without a Pod must have failed a check that is new.
	outdatedUntil time.Time
	// joins says which backends are too new to have passed their checks.
	joins lbspec.Joins
}

func (t checkTimes) at(now time.Time) lbspec.Checks {
	checks := lbspec.Checks{
		Passed:   sets.New[model.DropletID](),
		Outdated: now.Before(t.outdatedUntil),
		Joins:    t.joins,
		Now:      now,
	}
	for id, at := range t.passesAt {
		if !now.Before(at) {
			checks.Passed.Insert(id)
		}
	}
	return checks
}

// timeChecks starts the clock for the backends that have just joined or got a ready Pod,
// and wakes the claim when an exception may end.
func (r *reconcile) timeChecks() {
	t, wait := &r.Memory.lb.checks, r.Desired.Spec.HealthCheck.TimeToHealthy()
	t.joins = r.Desired.Joins
	before := t.passesAt
	t.passesAt = nil
	if len(r.Desired.WithReadyPods) > 0 && r.Live.IP != "" {
		t.passesAt = make(map[model.DropletID]time.Time, len(r.Desired.WithReadyPods))
		for _, id := range r.Desired.WithReadyPods {
			t.passesAt[id] = cmp.Or(before[id], r.Now.Add(wait))
		}
	}
	if !r.Desired.Exceptional() {
		return
	}
	r.reached(t.outdatedUntil)
	for _, at := range t.passesAt {
		r.reached(at)
	}
	for _, join := range t.joins.Recent {
		r.reached(join.HealthyAt)
	}
}
