package metrics

import (
	"context"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/certificates"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

func TestWhatIsDeclaredIsWhatIsServed(t *testing.T) {
	registry := prometheus.NewPedanticRegistry()
	m, err := New(registry)
	if err != nil {
		t.Fatal(err)
	}
	registry.MustRegister(State{
		Allowance: func() (int, bool) { return 1, true },
		Troubles:  func() ([]status.Trouble, bool) { return nil, true },
		Managed:   func() ([]*corev1.Service, []*v1alpha1.LoadBalancerBinding, bool) { return nil, nil, true },
		Expiries:  func() []certificates.Expiry { return []certificates.Expiry{{Certificate: "site"}} },
		Shared:    func() []*v1alpha1.SharedLoadBalancer { return nil },
	})
	m.Called(doapi.Call{Operation: "get_firewall"})
	m.FirewallRead(time.Second, context.Canceled)
	m.FirewallReconciled(time.Second, false, context.DeadlineExceeded)

	families, err := registry.Gather()
	served, want := map[string]Kind{}, map[string]Kind{}
	for _, family := range families {
		served[family.GetName()] = Kind(strings.ToLower(family.GetType().String()))
	}
	for _, d := range Declarations() {
		want[d.Name] = d.Kind
	}
	if err != nil || !maps.Equal(served, want) {
		t.Errorf("got %v, %v; want %v", served, err, want)
	}
}

func TestServicesAreCountedByAFixedListOfReasons(t *testing.T) {
	services := [][]metav1.Condition{nil}
	for reason, status := range map[string]metav1.ConditionStatus{
		"IneffectiveAnnotation": metav1.ConditionTrue, "CloudRefused": metav1.ConditionFalse, "Disowned": metav1.ConditionUnknown,
		"Invented": metav1.ConditionFalse, "InventedToo": metav1.ConditionFalse,
	} {
		conditions := []metav1.Condition{{Type: report.ConditionSynced, Status: status, Reason: reason}}
		services = append(services, conditions)
	}
	got := byReason(services, report.ConditionSynced)
	maps.DeleteFunc(got, func(_ string, count int) bool { return count == 0 })
	if want := map[string]int{"Waiting": 1, "CloudRefused": 1, "Disowned": 1, "Other": 2}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
