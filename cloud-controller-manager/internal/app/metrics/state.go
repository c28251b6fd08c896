package metrics

import (
	"time"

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
	for _, name := range []string{apiAllowance, trouble, bindings, services, notReady, notSynced, sharedLBs, sharedNotSynced, sharedMembers, certificateExpiry, certificateWarning} {
		out <- newDesc(name)
	}
}

// Collect implements prometheus.Collector.
func (s State) Collect(out chan<- prometheus.Metric) {
	if remaining, known := s.Allowance(); known {
		out <- prometheus.MustNewConstMetric(newDesc(apiAllowance), prometheus.GaugeValue, float64(remaining))
	}
	if troubles, known := s.Troubles(); known {
		present := map[status.Reason]float64{}
		for _, t := range troubles {
			present[t.Reason] = 1
		}
		for _, reason := range status.Published() {
			out <- prometheus.MustNewConstMetric(newDesc(trouble), prometheus.GaugeValue, present[reason], string(reason))
		}
	}
	served, held, known := s.Managed()
	if !known {
		return
	}
	var owners []*corev1.Service
	members := 0
	for _, object := range s.Shared() {
		owners, members = append(
			owners,
			&corev1.Service{Status: corev1.ServiceStatus{Conditions: object.Status.Conditions}},
		), members+object.Status.Members
	}
	for name, count := range map[string]int{services: len(served), sharedLBs: len(owners), sharedMembers: members} {
		out <- prometheus.MustNewConstMetric(newDesc(name), prometheus.GaugeValue, float64(count))
	}
	for _, e := range s.Expiries() {
		for name, at := range map[string]time.Time{certificateExpiry: e.NotAfter, certificateWarning: e.WarnFrom} {
			out <- prometheus.MustNewConstMetric(newDesc(name), prometheus.GaugeValue, float64(at.Unix()), e.Service.Namespace, e.Service.Name, e.Certificate)
		}
	}
	for name, counts := range map[string]map[string]int{
		bindings:        byPhase(held),
		notReady:        byReason(served, report.ConditionReady),
		notSynced:       byReason(served, report.ConditionSynced),
		sharedNotSynced: byReason(owners, report.ConditionSynced),
	} {
		desc := newDesc(name)
		for label, count := range counts {
			out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(count), label)
		}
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

// byReason counts the Services whose condition is not true.
func byReason(all []*corev1.Service, condition string) map[string]int {
	counts := map[string]int{}
	for _, d := range report.Declarations() {
		if d.Event != report.Normal && d.Reason != report.Serving && d.Reason != report.Synced {
			counts[string(d.Reason)] = 0
		}
	}
	for _, svc := range all {
		c := meta.FindStatusCondition(svc.Status.Conditions, condition)
		if c == nil {
			counts[string(report.Waiting)]++
		} else if c.Status != metav1.ConditionTrue {
			if _, ours := counts[c.Reason]; ours {
				counts[c.Reason]++
			} else {
				counts[otherReason]++
			}
		}
	}
	return counts
}
