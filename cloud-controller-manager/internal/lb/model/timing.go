package model

import "time"

// WriteDelay is how long a write may take to reach the load balancer after the API has accepted it.
// DigitalOcean does not document it. This is what one user has measured.
const WriteDelay = 19 * time.Second

// TimeToHealthy is how long after the write that adds it a working backend is sure to get traffic.
func (h HealthCheck) TimeToHealthy() time.Duration {
	return WriteDelay + h.timeFor(h.HealthyThreshold)
}

// TimeToUnhealthy is how long after the write that sets this check a backend that fails it is sure to get no traffic.
func (h HealthCheck) TimeToUnhealthy() time.Duration {
	return WriteDelay + h.timeFor(h.UnhealthyThreshold) + time.Duration(h.TimeoutSeconds)*time.Second
}

// timeFor is how long some checks in a row take. The first may be a whole interval away.
func (h HealthCheck) timeFor(checks int) time.Duration {
	return time.Duration(h.IntervalSeconds*(checks+1)) * time.Second
}

const (
	// ErroredPatience is how long a new load balancer may stay errored before it is replaced. One was seen to turn active
	// after all.
	ErroredPatience = 5 * time.Minute
	// MaxErroredRetries is how often in a row such a load balancer is replaced.
	MaxErroredRetries = 2
)
