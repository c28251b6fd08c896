package e2e

import (
	"net/http"
	"testing"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// retentionDeleteNamespace does the work of the namespace controller, which does not run here.
func retentionDeleteNamespace(e *harness.Env, only *harness.Service) {
	namespaces := e.Plane.Client.CoreV1().Namespaces()
	e.Must(namespaces.Delete(e.Context(), only.Namespace, metav1.DeleteOptions{}))
	only.Delete().WaitGone()
	namespace, err := namespaces.Get(e.Context(), only.Namespace, metav1.GetOptions{})
	e.Must(err)
	namespace.Spec.Finalizers = nil
	_, err = namespaces.Finalize(e.Context(), namespace, metav1.UpdateOptions{})
	e.Must(err)
	e.Wait("the namespace to go", func() bool {
		return e.Kubectl("get", "namespace", only.Namespace, "--ignore-not-found", "-o", "name") == ""
	})
}

func TestRetainedAndOrphanedLoadBalancersComeBackWithTheirIP(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		controller := e.Start()
		retain := harness.Annotate("deletion-policy", "retain")
		deleted, retyped := e.CreateService("deleted", retain, harness.Named("shop")), e.CreateService("retyped", retain)
		evicted, stripped := e.CreateService("evicted", retain, harness.InNamespace("tenant")), e.CreateService("stripped")
		lbs := map[string]godo.LoadBalancer{}
		for _, s := range []*harness.Service{deleted, retyped, evicted, stripped} {
			lbs[s.Name] = s.WaitReady()
		}
		waitPhase := func(s *harness.Service, phase string) {
			t.Helper()
			e.Wait(s.Name+" to be "+phase, func() bool {
				b := s.Binding()
				return b != nil && string(b.Status.Phase) == phase
			})
			e.Equal("the IP in the binding of "+s.Name, s.Binding().Status.IP, lbs[s.Name].IP)
		}

		t.Log("Three ways to leave with retain.")
		deleted.Delete().WaitGone()
		deleted.WaitEvent("LoadBalancerRetained", lbs["deleted"].ID)
		retyped.Update(func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeClusterIP })
		e.Wait("the address and finalizer to go", func() bool {
			return len(retyped.Addresses())+len(retyped.Get().Finalizers) == 0
		})
		retentionDeleteNamespace(e, evicted)
		for _, s := range []*harness.Service{deleted, retyped, evicted} {
			waitPhase(s, "Retained")
		}

		t.Log("A deletion sticks, and somebody strips the finalizer.")
		stuck := e.Cloud.Inject(dosim.Fault{Match: harness.Deletes(), Status: http.StatusServiceUnavailable})
		stripped.Delete().WaitEvent("CloudUnavailable")
		stripped.Update(func(s *corev1.Service) { s.Finalizers = nil })
		waitPhase(stripped, "Orphaned")
		stuck.Remove()

		t.Log("They are parked, and then left alone, after a restart too. Nobody else can have them.")
		for _, lb := range lbs {
			e.WaitBackends(lb.ID)
		}
		mark := e.Cloud.Mark()
		controller.Restart()
		thief := e.CreateService("thief", harness.WithID(lbs["deleted"].ID))
		thief.WaitEvent("LoadBalancerOwnershipConflict", "default.deleted")
		thief.Delete().WaitGone()
		nodes := append(e.Nodes, e.AddNode("third"))
		e.Settled()
		e.WantNoWrites(e.Cloud.Since(mark))

		t.Log("The same namespace and name get them back, and manage them as usual.")
		retyped.Update(harness.OfClass(e.Class), func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeLoadBalancer })
		deleted = e.CreateService("deleted", harness.Named("shop"), harness.Ports(harness.TCP(8080)))
		for _, s := range []*harness.Service{deleted, retyped, e.CreateService("evicted", harness.InNamespace("tenant")), e.CreateService("stripped")} {
			lb := lbs[s.Name]
			e.Equal("the ID of "+s.Name, s.WaitReady().ID, lb.ID)
			e.Equal("the addresses of "+s.Name, s.Addresses(), []string{lb.IP})
			e.WaitBackends(lb.ID, nodes...)
		}
		e.WaitLB(lbs["deleted"].ID, "the new port", func(lb godo.LoadBalancer) bool {
			return lb.ForwardingRules[0].EntryPort == 8080
		})
		e.WantTotals(4, 0)

		t.Log("The successor deletes it only if it says so.")
		deleted.Update(harness.Annotate("deletion-policy", "delete"))
		deleted.Delete().WaitGone()
		e.WantTotals(4, 1)
	})
}
