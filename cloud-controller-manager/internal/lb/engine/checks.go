package engine

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// checkTimes is what can be told of a load balancer's health checks without seeing their results.
type checkTimes struct {
	// passesAt has, for each backend with a ready Pod of a Local Service, when it must count as healthy.
	passesAt map[model.DropletID]time.Time
	// outdatedUntil is when the last backend without a Pod must have failed a check that is new.
	outdatedUntil time.Time
	// joins says which backends are too new to have passed their checks.
	joins desired.Joins
}

func (t checkTimes) at(now time.Time) desired.Checks {
	checks := desired.Checks{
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

// observed starts the clock for the backends that have just joined, or have just got a ready Pod.
func (t checkTimes) observed(want desired.Result, live *model.LoadBalancer, now time.Time) checkTimes {
	next := checkTimes{outdatedUntil: t.outdatedUntil, joins: want.Joins}
	if len(want.WithReadyPods) == 0 || live.IP == "" {
		return next
	}
	next.passesAt = make(map[model.DropletID]time.Time, len(want.WithReadyPods))
	for _, id := range want.WithReadyPods {
		next.passesAt[id] = cmp.Or(t.passesAt[id], now.Add(want.Spec.HealthCheck.TimeToHealthy()))
	}
	return next
}

// awaitChecks wakes the claim when a backend that is kept as an exception may no longer be needed.
func awaitChecks(f *Facts) Result {
	if !f.Desired.Exceptional() {
		return Result{}
	}
	checks := f.Memory.lb.checks
	times := slices.AppendSeq([]time.Time{checks.outdatedUntil}, maps.Values(checks.passesAt))
	for _, join := range checks.joins.Recent {
		times = append(times, join.HealthyAt)
	}
	times = slices.DeleteFunc(times, f.hasReached)
	if len(times) == 0 {
		return Result{}
	}
	return wakeAt(slices.MinFunc(times, time.Time.Compare))
}
