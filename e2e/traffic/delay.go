package traffic

import (
	"reflect"
	"time"

	"github.com/digitalocean/godo"
)

// delayLine gives each version of a load balancer's record effect a fixed time after it was first seen.
type delayLine struct {
	delay           time.Duration
	current, latest godo.LoadBalancer
	pending         []pendingRecord
}

type pendingRecord struct {
	record godo.LoadBalancer
	due    time.Time
}

// pass takes in the record as the API has it now, and returns the one in force.
func (d *delayLine) pass(record godo.LoadBalancer, now time.Time) godo.LoadBalancer {
	if !reflect.DeepEqual(record, d.latest) {
		d.latest = record
		d.pending = append(d.pending, pendingRecord{record: record, due: now.Add(d.delay)})
	}
	for len(d.pending) > 0 && !d.pending[0].due.After(now) {
		d.current, d.pending = d.pending[0].record, d.pending[1:]
	}
	return d.current
}
