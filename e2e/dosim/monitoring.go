package dosim

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"
)

const (
	sampleSeconds = 120
	maxSamples    = 1000
)

// SetBackendHealth says how Droplets fare in an LB's health check. One that was never
// named has no samples, and one that has left the LB keeps those that it had.
func (a *Account) SetBackendHealth(id string, healthy bool, droplets ...int) bool {
	return a.withLB(id, func(lb *loadBalancer, _ time.Time) {
		if lb.health == nil {
			lb.health = map[int]bool{}
		}
		for _, droplet := range droplets {
			lb.health[droplet] = healthy
		}
	})
}

// getLBHealth has no 404, as in the spec. The form of the label "server" is a guess.
func (c *call) getLBHealth() (reply, *apiError) {
	id := c.req.Query.Get("lb_id")
	start, startErr := strconv.ParseInt(c.req.Query.Get("start"), 10, 64)
	end, endErr := strconv.ParseInt(c.req.Query.Get("end"), 10, 64)
	if id == "" || errors.Join(startErr, endErr) != nil {
		return reply{}, refuse(http.StatusBadRequest, "lb_id, start and end are required")
	}
	result := []object{}
	if lb := c.lbByID[id]; lb != nil {
		for _, droplet := range slices.Sorted(maps.Keys(lb.health)) {
			var values [][]any
			for at := start; at <= min(end, c.now.Unix()) && len(values) < maxSamples; at += sampleSeconds {
				values = append(values, []any{at, map[bool]string{true: "100", false: "0"}[lb.health[droplet]]})
			}
			if len(values) > 0 {
				result = append(result, object{
					"metric": object{"lb_id": id, "server": fmt.Sprint("node-", droplet)}, "values": values,
				})
			}
		}
	}
	return reply{
		http.StatusOK,
		object{"status": "success", "data": object{"resultType": "matrix", "result": result}},
	}, nil
}
