package desired

import (
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// usualJoinDelay is how long after it turns Ready a Node has normally been added to a load balancer.
const usualJoinDelay = 15 * time.Second

// Joins records which of a load balancer's backends are too new to have passed their health checks.
// The zero value means that the load balancer has not been looked at yet. It never changes.
type Joins struct {
	// Recent has the new backends. Any other backend joined before all of them, and has had time to pass.
	Recent []Join

	looked   bool
	backends []model.DropletID // sorted
}

// Join is when some Droplets became backends, and when they must have passed their checks.
type Join struct {
	At, HealthyAt time.Time
	droplets      []model.DropletID // sorted
}

// updateJoins compares the live backends with those of the last look.
func (b *builder) updateJoins() Joins {
	last, now := b.Checks.Joins, b.Checks.Now
	if b.Live == nil || b.Live.Unknown.Has(model.DropletsField) {
		return last
	}
	next := Joins{looked: true, backends: b.Live.Backends.Droplets}
	if !last.looked {
		next.Recent = b.estimateJoins()
		return next
	}

	var joined, left []model.DropletID
	if !slices.Equal(last.backends, next.backends) {
		joined, left = model.Without(next.backends, last.backends), model.Without(last.backends, next.backends)
	}
	for _, join := range last.Recent {
		if len(left) > 0 {
			join.droplets = model.Without(join.droplets, left)
		}
		if now.Before(join.HealthyAt) && len(join.droplets) > 0 {
			next.Recent = append(next.Recent, join)
		}
	}
	if len(joined) > 0 {
		next.Recent = append(next.Recent, Join{At: now, HealthyAt: now.Add(b.timeToHealthy()), droplets: joined})
	}
	return next
}

// estimateJoins says which backends may have joined lately, for a controller that has just started. That often
// happens while Nodes are replaced, because the controller's own Pod is evicted from a leaving Node.
func (b *builder) estimateJoins() []Join {
	now, wait, isBackend := b.Checks.Now, b.timeToHealthy(), among(b.Live.Backends.Droplets)
	var joins []Join
	for _, node := range b.Nodes {
		earliest := node.ReadySince
		if b.Live.Created.After(earliest) {
			earliest = b.Live.Created
		}
		estimate := earliest.Add(usualJoinDelay)
		if estimate.After(now) {
			estimate = now
		}
		if !now.Before(estimate.Add(wait)) || !isBackend(node) {
			continue
		}
		at := slices.IndexFunc(joins, func(join Join) bool { return join.At.Equal(estimate) })
		if at < 0 {
			at, joins = len(joins), append(joins, Join{At: estimate, HealthyAt: estimate.Add(wait)})
		}
		joins[at].droplets = append(joins[at].droplets, node.Droplet.ID)
	}
	for _, join := range joins {
		slices.Sort(join.droplets)
	}
	return joins
}

// timeToHealthy goes by the slower of the live health check and the one that the Service asks for.
func (b *builder) timeToHealthy() time.Duration {
	asked := model.HealthCheck{
		IntervalSeconds:  annotation.HealthCheckInterval.Get(b.settings),
		HealthyThreshold: annotation.HealthyThreshold.Get(b.settings),
	}
	return max(asked.TimeToHealthy(), b.Live.HealthCheck.TimeToHealthy())
}

// canReplace reports whether a backend has had time to pass its checks, or at least as much time as the leaving one.
func (j Joins) canReplace(backend, leaving model.DropletID) bool {
	return !j.joinedAt(backend).After(j.joinedAt(leaving))
}

// joinedAt is zero for a backend that is not recent.
func (j Joins) joinedAt(backend model.DropletID) time.Time {
	for _, join := range j.Recent {
		_, found := slices.BinarySearch(join.droplets, backend)
		if found {
			return join.At
		}
	}
	return time.Time{}
}
