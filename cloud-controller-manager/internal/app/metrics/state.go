package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/certificates"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// otherReason stands for any reason that we did not write, so that the label stays bounded.
const otherReason = "Other"

// State is a prometheus.Collector that reads its gauges from the caches at each scrape.
type State struct {
	Allowance func() (remaining int, known bool)
	Troubles  func() (troubles []status.Trouble, known bool)
	// Managed returns what this controller looks after. A replica that is not the leader does not know.
	Managed func() (services []*corev1.Service, bindings []*v1alpha1.LoadBalancerBinding, known bool)
	// Shared returns the SharedLoadBalancers among that.
	Shared   func() []*v1alpha1.SharedLoadBalancer
	Expiries func() []certificates.Expiry
}

// Describe implements prometheus.Collector.
func (s State) Describe(out chan<- *prometheus.Desc) {
	names := []string{
		apiAllowance, trouble, bindings, services, notReady, notSynced,
		sharedLBs, sharedNotSynced, sharedMembers, certificateExpiry, certificateWarning,
	}
	for _, name := range names {
		out <- newDesc(name)
	}
}

// Collect implements prometheus.Collector.
func (s State) Collect(out chan<- prometheus.Metric) {
	gauge := func(name string, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(newDesc(name), prometheus.GaugeValue, value, labels...)
	}
	gauges := func(name string, counts map[string]int) {
		for label, count := range counts {
			gauge(name, float64(count), label)
		}
	}

	remaining, hasAllowance := s.Allowance()
	if hasAllowance {
		gauge(apiAllowance, float64(remaining))
	}
	troubles, wereExamined := s.Troubles()
	if wereExamined {
		present := map[status.Reason]float64{}
		for _, t := range troubles {
			present[t.Reason] = 1
		}
		for _, reason := range status.Published() {
			gauge(trouble, present[reason], string(reason))
		}
	}
	served, held, known := s.Managed()
	if !known {
		return
	}
	gauges(bindings, byPhase(held))

	var ofServices [][]metav1.Condition
	for _, svc := range served {
		ofServices = append(ofServices, svc.Status.Conditions)
	}
	gauge(services, float64(len(served)))
	gauges(notReady, byReason(ofServices, report.ConditionReady))
	gauges(notSynced, byReason(ofServices, report.ConditionSynced))

	var ofShared [][]metav1.Condition
	members := 0
	for _, object := range s.Shared() {
		ofShared = append(ofShared, object.Status.Conditions)
		members += object.Status.Members
	}
	gauge(sharedLBs, float64(len(ofShared)))
	gauge(sharedMembers, float64(members))
	gauges(sharedNotSynced, byReason(ofShared, report.ConditionSynced))

	for _, e := range s.Expiries() {
		labels := []string{e.Service.Namespace, e.Service.Name, e.Certificate}
		gauge(certificateExpiry, float64(e.NotAfter.Unix()), labels...)
		gauge(certificateWarning, float64(e.WarnFrom.Unix()), labels...)
	}
}

func byPhase(all []*v1alpha1.LoadBalancerBinding) map[string]int {
	counts := map[string]int{}
	for _, phase := range []v1alpha1.Phase{v1alpha1.Pending, v1alpha1.Bound, v1alpha1.Retained, v1alpha1.Orphaned} {
		counts[string(phase)] = 0
	}
	for _, b := range all {
		counts[string(b.Phase())]++
	}
	return counts
}

// byReason counts the owners whose condition is not true. It takes the conditions of each.
func byReason(owners [][]metav1.Condition, condition string) map[string]int {
	counts := map[string]int{}
	for _, d := range report.Declarations() {
		if d.Event != report.Normal && d.Reason != report.Serving && d.Reason != report.Synced {
			counts[string(d.Reason)] = 0
		}
	}
	for _, conditions := range owners {
		c := meta.FindStatusCondition(conditions, condition)
		if c == nil {
			counts[string(report.Waiting)]++
			continue
		}
		if c.Status == metav1.ConditionTrue {
			continue
		}
		reason := c.Reason
		_, ours := counts[reason]
		if !ours {
			reason = otherReason
		}
		counts[reason]++
	}
	return counts
}
