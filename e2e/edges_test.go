package e2e

import (
	"net/http"
	"slices"
	"testing"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func toClusterIP(s *corev1.Service) {
	s.Spec.Type, s.Spec.LoadBalancerClass = corev1.ServiceTypeClusterIP, nil
}

// replaced is what kubectl replace does to a Service's metadata.
func replaced(s *corev1.Service) { s.Finalizers, s.Annotations = nil, nil }

func TestATypeChangeByReplaceFollowsTheDeletionPolicy(t *testing.T) {
	harness.Scenario(t, func(_ *testing.T, e *harness.Env) {
		controller := e.Start(harness.Setting("LB_DEFAULT_ANNOTATIONS", "deletion-policy=delete"))
		watched, unwatched := e.CreateService("watched"), e.CreateService("unwatched")
		kept := e.CreateService("kept", harness.Annotate("deletion-policy", "retain"))
		watched.WaitReady()
		unwatched.WaitReady()
		lb := kept.WaitReady()

		watched.Update(toClusterIP, replaced)
		kept.Update(toClusterIP, replaced)
		e.Wait("the conditions to go", func() bool {
			return len(watched.Get().Status.Conditions)+len(kept.Get().Status.Conditions) == 0
		})
		controller.Kill()
		unwatched.Update(toClusterIP, replaced)
		controller.Restart()
		e.Wait("the conditions to go", func() bool { return len(unwatched.Get().Status.Conditions) == 0 })
		e.Settled()
		e.WantTotals(3, 2)
		e.Equal(
			"what is left",
			[]string{kept.Binding().Spec.LoadBalancerID, string(kept.Binding().Status.Phase)},
			[]string{lb.ID, "Retained"},
		)
	})
}

func TestAServiceChangesClassWhileItsControllerIsAway(t *testing.T) {
	e := harness.New(t)
	const second = "example.com/second"
	away := e.Start()
	e.Start(harness.ServeClass(harness.Class))
	e.Start(harness.ServeClass(second))
	bystander := e.CreateService("bystander", harness.OfClass(second))
	service := e.CreateService("web", harness.Annotate("deletion-policy", "retain"))
	lb := service.WaitReady()
	bystander.WaitReady()

	away.Kill()
	service.Update(toClusterIP)
	service.Update(harness.OfClass(harness.Class), func(s *corev1.Service) {
		s.Spec.Type = corev1.ServiceTypeLoadBalancer
	})
	service.WaitCondition(harness.Synced, false, "previous class")
	away.Restart()
	e.Wait("the class to take over", func() bool { return service.Binding().Spec.Class == harness.Class })
	e.Equal("ID", service.WaitReady().ID, lb.ID)
	e.Settled()
	e.Equal("finalizers", service.Get().Finalizers, []string{classFinalizer})
	e.Equal("the bystander's finalizers", len(bystander.Get().Finalizers), 1)
	e.WantTotals(2, 0)
}

func TestAnUnreadableHostnameOrModeLeavesTheAddress(t *testing.T) {
	e := harness.New(t)
	e.Start()
	for key, values := range map[string][2]string{"hostname": {"shop.example.com", "shop example"}, "ip-mode": {"Proxy", "Proxi"}} {
		service := e.CreateService(key, harness.Annotate("type", "REGIONAL"), harness.Annotate(key, values[0]))
		service.WaitReady()
		before := service.Get().Status.LoadBalancer
		service.Update(harness.Annotate(key, values[1]))
		service.WaitCondition(harness.Synced, false, values[1])
		e.Equal("the address with a bad "+key, service.Get().Status.LoadBalancer, before)
	}
}

func TestBackendsOutlastAFailedLookupAndAForbiddenSetting(t *testing.T) {
	e := harness.New(t)
	nodes := append(e.Nodes, e.AddNode("by-name", func(n *corev1.Node) { n.Spec.ProviderID = "" }))
	controller := e.Start()
	service := e.CreateService("web", harness.Annotate("type", "REGIONAL"))
	id := service.WaitReady().ID
	e.WaitBackends(id, nodes...)

	controller.Kill()
	mark := e.Cloud.Mark()
	lookups := e.Cloud.Inject(dosim.Fault{
		Match:  dosim.Match{If: func(r dosim.Request) bool { return r.Query.Has("name") }},
		Status: http.StatusBadGateway,
	})
	controller.Restart()
	service.WaitEvent("NodeSkipped", "by-name")
	lookups.Remove()
	service.WaitCondition(harness.Synced, true, "All settings")
	e.WantNoWrites(e.Cloud.Since(mark))

	e.Cloud.Inject(dosim.Fault{
		Status:  http.StatusForbidden,
		Message: dosim.MsgMissingScope,
		Match: dosim.Match{Method: http.MethodPut, If: func(r dosim.Request) bool {
			request, err := r.LB()
			return err == nil && request.EnableProxyProtocol
		}},
	})
	service.Update(harness.Annotate("enable-proxy-protocol", "true"))
	service.WaitEvent("CloudRefused", "scope")
	joined := e.AddNode("joined")
	e.WaitLB(id, "the new Node", func(lb godo.LoadBalancer) bool {
		return slices.Contains(lb.DropletIDs, harness.DropletIDs(joined)[0])
	})
}
