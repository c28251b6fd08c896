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
	Recent map[model.DropletID]Join

	looked   bool
	backends []model.DropletID // sorted
}

// Join is when a Droplet became a backend, and when it must have passed its checks.
type Join struct{ At, HealthyAt time.Time }

// anyPassedBy reports whether one of the recent backends has had time to pass its checks.
func (j Joins) anyPassedBy(now time.Time) bool {
	for _, join := range j.Recent {
		if !now.Before(join.HealthyAt) {
			return true
		}
	}
	return false
}

// updateJoins compares the live backends with those of the last look.
func (b *builder) updateJoins() Joins {
	last := b.Checks.Joins
	if b.Live == nil || b.Live.Unknown.Has(model.DropletsField) {
		return last
	}
	next := Joins{looked: true, backends: b.Live.Backends.Droplets}
	if last.looked && !last.anyPassedBy(b.Checks.Now) && slices.Equal(last.backends, next.backends) {
		next.Recent = last.Recent
		return next
	}

	var estimates map[model.DropletID]time.Time
	if !last.looked {
		estimates = b.estimateJoins()
	}
	wait := b.timeToHealthy()
	for _, id := range next.backends {
		join := last.Recent[id]
		_, wasBackend := slices.BinarySearch(last.backends, id)
		switch {
		case !last.looked:
			join = Join{At: estimates[id], HealthyAt: estimates[id].Add(wait)}
		case !wasBackend:
			join = Join{At: b.Checks.Now, HealthyAt: b.Checks.Now.Add(wait)}
		}
		if !b.Checks.Now.Before(join.HealthyAt) {
			continue
		}
		if next.Recent == nil {
			next.Recent = map[model.DropletID]Join{}
		}
		next.Recent[id] = join
	}
	return next
}

// estimateJoins says when each Node may have joined, for a controller that has just started. That often
// happens while Nodes are replaced, because the controller's own Pod is evicted from a leaving Node.
func (b *builder) estimateJoins() map[model.DropletID]time.Time {
	estimates := make(map[model.DropletID]time.Time, len(b.Nodes))
	for i := range b.Nodes {
		node := &b.Nodes[i]
		earliest := node.ReadySince
		if b.Live.Created.After(earliest) {
			earliest = b.Live.Created
		}
		estimate := earliest.Add(usualJoinDelay)
		if estimate.After(b.Checks.Now) {
			estimate = b.Checks.Now
		}
		estimates[node.Droplet.ID] = estimate
	}
	return estimates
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
	join, isRecent := j.Recent[backend]
	return !isRecent || !join.At.After(j.Recent[leaving].At)
}
