package doapi

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/digitalocean/godo"
	"github.com/digitalocean/godo/metrics"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// healthWindow spans a few samples, which come about every two minutes.
const healthWindow = 6 * time.Minute

// BackendHealth says, by DigitalOcean's name for each backend, whether it passed its last sampled health check.
// It is empty while there are no samples.
func (c *Client) BackendHealth(ctx context.Context, id model.LBID) (map[string]bool, error) {
	healthy, now := map[string]bool{}, time.Now()
	op := operation{"get_backend_health", "monitoring:read"}
	err := c.call(ctx, op, nil, func(ctx context.Context) (*godo.Response, error) {
		reply, resp, err := c.godo.Monitoring.GetLoadBalancerDropletsHealthChecks(
			ctx,
			&godo.LoadBalancerMetricsRequest{LoadBalancerID: string(id), Start: now.Add(-healthWindow), End: now},
		)
		if err != nil {
			return resp, err
		}
		if reply.Status == "error" {
			return resp, fmt.Errorf("%w: the query failed", errMalformed)
		}
		for _, series := range reply.Data.Result {
			server := string(series.Metric["server"])
			if server == "" || len(series.Values) == 0 {
				continue
			}
			last := slices.MaxFunc(series.Values, byTime)
			healthy[server] = healthy[server] || last.Value > 0
		}
		return resp, nil
	})
	return healthy, err
}

func byTime(a, b metrics.SamplePair) int { return cmp.Compare(a.Timestamp, b.Timestamp) }
