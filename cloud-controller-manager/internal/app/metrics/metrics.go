// Package metrics declares and collects Mooring's Prometheus metrics.
package metrics

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
)

// Metrics counts what happens. What can be read from the caches instead is in State.
type Metrics struct {
	calls, repairs        *prometheus.CounterVec
	callTime, addressTime *prometheus.HistogramVec
	leftOut               prometheus.Gauge

	firewallCalls, firewallSyncs, firewallReconciles timed
}

// timed is a counter and a histogram with the same labels.
type timed struct {
	count *prometheus.CounterVec
	time  *prometheus.HistogramVec
}

func (t timed) record(d time.Duration, labels ...string) {
	t.count.WithLabelValues(labels...).Inc()
	t.time.WithLabelValues(labels...).Observe(d.Seconds())
}

// New returns registered Metrics.
func New(registry prometheus.Registerer) (*Metrics, error) {
	callBuckets := []float64{.05, .1, .25, .5, 1, 2.5, 5, 10, doapi.Deadline.Seconds()}
	m := &Metrics{
		calls: newCounter(apiCalls), callTime: newHistogram(apiDuration, callBuckets),
		repairs:     newCounter(driftRepairs),
		addressTime: newHistogram(timeToAddress, []float64{15, 30, 60, 90, 120, 180, 300, 600, 1800}),
		leftOut:     prometheus.NewGauge(prometheus.GaugeOpts{Name: firewallUnfit, Help: declared(firewallUnfit).Help}),

		firewallCalls:      timed{newCounter(firewallCalls), newHistogram(firewallCallDuration, callBuckets)},
		firewallSyncs:      timed{newCounter(firewallSyncs), newHistogram(firewallSyncDuration, callBuckets)},
		firewallReconciles: timed{newCounter(firewallReconciles), newHistogram(firewallReconcileDuration, callBuckets)},
	}
	// increase() misses the first event of a series that did not start at zero.
	m.addressTime.WithLabelValues()
	for _, field := range diff.Fields() {
		m.repairs.WithLabelValues(string(field))
	}

	all := []prometheus.Collector{m.calls, m.callTime, m.repairs, m.addressTime, m.leftOut}
	for _, t := range []timed{m.firewallCalls, m.firewallSyncs, m.firewallReconciles} {
		all = append(all, t.count, t.time)
	}
	for _, c := range all {
		if err := registry.Register(c); err != nil {
			return nil, fmt.Errorf("registering metrics: %w", err)
		}
	}
	return m, nil
}

// Called records a request to DigitalOcean.
func (m *Metrics) Called(call doapi.Call) {
	m.calls.WithLabelValues(call.Operation, cmp.Or(string(call.Failure), "success")).Inc()
	m.callTime.WithLabelValues(call.Operation).Observe(call.Duration.Seconds())

	operation := firewallOperation(call.Operation)
	if operation != "" {
		result := "succeeded"
		if call.Failure != "" {
			result = "failed"
		}
		m.firewallCalls.record(call.Duration, operation, result, strconv.Itoa(call.Status))
	}
}

// firewallOperation is the name that dashboards from before Mooring know a firewall call by.
func firewallOperation(name string) string {
	switch name {
	case "get_firewall":
		return "get_by_id"
	case "list_firewalls":
		return "get_by_list"
	case "create_firewall":
		return "create"
	case "update_firewall":
		return "update"
	}
	return ""
}

// Addressed records the time from a create to the load balancer's first address.
func (m *Metrics) Addressed(d time.Duration) { m.addressTime.WithLabelValues().Observe(d.Seconds()) }

// Repaired records that drift was undone.
func (m *Metrics) Repaired(field diff.Field) { m.repairs.WithLabelValues(string(field)).Inc() }

// FirewallRead records a read of the worker firewall.
func (m *Metrics) FirewallRead(d time.Duration, err error) {
	result := "updated"
	if errors.Is(err, context.Canceled) {
		result = "canceled"
	} else if err != nil {
		result = "failed"
	}
	m.firewallSyncs.record(d, result)
}

// FirewallReconciled records a reconcile of the worker firewall.
func (m *Metrics) FirewallReconciled(d time.Duration, wrote bool, err error) {
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		m.firewallReconciles.record(d, "failed", "timeout")
	case err != nil:
		m.firewallReconciles.record(d, "failed", "generic")
	case wrote:
		m.firewallReconciles.record(d, "reconciled", "")
	default:
		m.firewallReconciles.record(d, "skipped", "")
	}
}

// FirewallLeftOut records how many Services do not fit in the worker firewall.
func (m *Metrics) FirewallLeftOut(services int) { m.leftOut.Set(float64(services)) }
