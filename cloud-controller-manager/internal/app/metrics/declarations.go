package metrics

import "github.com/prometheus/client_golang/prometheus"

// Kind is a metric's type.
type Kind string

// The kinds.
const (
	Counter   Kind = "counter"
	Gauge     Kind = "gauge"
	Histogram Kind = "histogram"
)

// Declaration documents a metric. Every label takes its values from a fixed list, but for those of certificates.
type Declaration struct {
	Name   string
	Kind   Kind
	Labels []string
	// Help is in Markdown.
	Help string
}

const (
	apiCalls           = "mooring_api_calls_total"
	apiDuration        = "mooring_api_call_duration_seconds"
	apiAllowance       = "mooring_api_allowance_remaining"
	trouble            = "mooring_controller_trouble"
	bindings           = "mooring_bindings"
	services           = "mooring_services"
	notReady           = "mooring_services_not_ready"
	notSynced          = "mooring_services_not_synced"
	timeToAddress      = "mooring_time_to_address_seconds"
	driftRepairs       = "mooring_drift_repairs_total"
	certificateExpiry  = "mooring_certificate_expiry_timestamp_seconds"
	certificateWarning = "mooring_certificate_warning_timestamp_seconds"
	firewallUnfit      = "mooring_firewall_services_left_out"
	sharedLBs          = "mooring_shared_load_balancers"
	sharedNotSynced    = "mooring_shared_load_balancers_not_synced"
	sharedMembers      = "mooring_shared_load_balancer_members"

	firewallCalls             = "firewall_api_operations_total"
	firewallCallDuration      = "firewall_api_operation_duration_seconds"
	firewallSyncs             = "firewall_resource_syncs_total"
	firewallSyncDuration      = "firewall_resource_sync_duration_seconds"
	firewallReconciles        = "firewall_reconciles_total"
	firewallReconcileDuration = "firewall_reconcile_duration_seconds"
)

// Declarations lists every metric.
func Declarations() []Declaration {
	firewallCall := []string{"operation", "result", "http_response_code"}
	served := []string{"service_namespace", "service_name", "certificate"}
	return []Declaration{
		{
			apiCalls,
			Counter,
			[]string{"operation", "result"},
			"Requests sent to DigitalOcean. The result is `success`, `not_found`, `busy`, `quota`, `throttled`, " +
				"`unauthorized`, `missing_scope`, `invalid` or `unavailable`.",
		},
		{
			apiDuration,
			Histogram,
			[]string{"operation"},
			"How long requests to DigitalOcean took, without the time spent waiting for the rate limit.",
		},
		{
			apiAllowance,
			Gauge,
			nil,
			"Requests that the token has left this hour, as of the API's last reply. Absent before the first.",
		},
		{
			trouble,
			Gauge,
			[]string{"reason"},
			"1 while the controller cannot do its work, for the reason `TokenRefused`, `AccountUnreadable`, " +
				"`CannotWatch` or `ControllerNotStarted`. Leader only.",
		},
		{
			bindings,
			Gauge,
			[]string{"phase"},
			"LoadBalancerBindings that are `Pending`, `Bound`, `Retained` or `Orphaned`. Leader only.",
		},
		{services, Gauge, nil, "Services that want a load balancer from this controller. Leader only."},
		{
			notReady,
			Gauge,
			[]string{"reason"},
			"Services whose `LoadBalancerReady` condition is not true, by its reason. " +
				"A Service that has no condition yet counts as `Waiting`. Leader only.",
		},
		{
			notSynced,
			Gauge,
			[]string{"reason"},
			"Services whose `LoadBalancerSynced` condition is not true, by its reason. Leader only.",
		},
		{sharedLBs, Gauge, nil, "SharedLoadBalancers of this controller's class. Leader only."},
		{
			sharedNotSynced,
			Gauge,
			[]string{"reason"},
			"SharedLoadBalancers whose `LoadBalancerSynced` condition is not true, by its reason. Leader only.",
		},
		{sharedMembers, Gauge, nil, "Members of SharedLoadBalancers. `mooring_services` counts them too. Leader only."},
		{timeToAddress, Histogram, nil, "Time from the creation of a load balancer to its first address."},
		{
			driftRepairs,
			Counter,
			[]string{"field"},
			"Edits made outside Kubernetes that were undone, by the load balancer's field.",
		},
		{
			certificateExpiry,
			Gauge,
			served,
			"When each certificate that a bound load balancer serves expires, whoever made it. Leader only.",
		},
		{
			certificateWarning,
			Gauge,
			served,
			"When each certificate's Service starts to get the Warning `CertificateExpiring`. Leader only.",
		},
		{firewallUnfit, Gauge, nil, "Services whose ports do not fit in the worker firewall."},

		{
			firewallCalls,
			Counter,
			firewallCall,
			"Requests about the worker firewall. The operation is `get_by_id`, `get_by_list`, `create` or `update`. " +
				"The result is `succeeded` or `failed`. The code is 0 if there was no reply.",
		},
		{firewallCallDuration, Histogram, firewallCall, "How long requests about the worker firewall took."},
		{
			firewallSyncs,
			Counter,
			[]string{"result"},
			"Reads of the worker firewall that look for manual edits. The result is `updated`, `failed` or `canceled`.",
		},
		{firewallSyncDuration, Histogram, []string{"result"}, "How long reads of the worker firewall took."},
		{
			firewallReconciles,
			Counter,
			[]string{"result", "error_type"},
			"Comparisons of the worker firewall with the Services. The result is `reconciled` after a write, " +
				"and otherwise `skipped` or `failed`. The error type is empty, `generic` or `timeout`.",
		},
		{
			firewallReconcileDuration,
			Histogram,
			[]string{"result", "error_type"},
			"How long comparisons of the worker firewall took, including their writes.",
		},
	}
}

func declared(name string) Declaration {
	for _, d := range Declarations() {
		if d.Name == name {
			return d
		}
	}
	panic("undeclared metric " + name)
}

func newCounter(name string) *prometheus.CounterVec {
	d := declared(name)
	return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: d.Help}, d.Labels)
}

func newHistogram(name string, buckets []float64) *prometheus.HistogramVec {
	d := declared(name)
	return prometheus.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: d.Help, Buckets: buckets}, d.Labels)
}

func newDesc(name string) *prometheus.Desc {
	d := declared(name)
	return prometheus.NewDesc(name, d.Help, d.Labels, nil)
}
