package e2e

import (
	"slices"
	"strings"
	"testing"

	coordinationv1 "k8s.io/api/coordination/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

const (
	classFinalizer    = "mooring.dev/load-balancer-cleanup"
	standardFinalizer = "service.kubernetes.io/load-balancer-cleanup"
	classToken        = "dop_v1_of_the_class_controller"
)

// startBothModes runs a controller in each mode, with a token each so that the request log tells them apart.
func startBothModes(e *harness.Env, options ...harness.ProcessOption) {
	e.Cloud.AddToken(classToken)
	e.Start(options...)
	e.Start(append(options, harness.ServeClass(harness.Class), harness.Setting("DO_ACCESS_TOKEN", classToken))...)
}

func TestTwoControllersServeOnlyTheirOwnServices(t *testing.T) {
	e := harness.New(t)
	startBothModes(e, harness.Elected())
	ours := harness.OfClass(harness.Class)
	plain, classed := e.CreateService(
		"plain",
		harness.Named("plain"),
	), e.CreateService(
		"classed",
		harness.Named("classed"),
		ours,
	)
	neither := e.CreateService("neither", harness.OfClass("example.com/other"))
	plainLB, classedLB := plain.WaitReady(), classed.WaitReady()
	e.Equal("finalizers without a class", plain.Get().Finalizers, []string{standardFinalizer})
	e.Equal("finalizers with the class", classed.Get().Finalizers, []string{classFinalizer})

	var leases coordinationv1.LeaseList
	e.Must(e.Kube.List(e.Context(), &leases, client.InNamespace("kube-system")))
	for _, name := range []string{"cloud-controller-manager", "mooring-mooring-dev-digitalocean"} {
		if !slices.ContainsFunc(leases.Items, func(l coordinationv1.Lease) bool { return l.Name == name }) {
			t.Errorf("there is no lease %s", name)
		}
	}

	node := e.AddNode("third")
	e.WaitBackends(plainLB.ID, append(e.Nodes, node)...)
	e.WaitBackends(classedLB.ID, append(e.Nodes, node)...)

	// Each asks for the other's name, then for the other's ID.
	mark := e.Cloud.Mark()
	for _, rival := range []*harness.Service{
		e.CreateService("rival-a", harness.Named("plain"), ours),
		e.CreateService("rival-b", harness.Named("classed")),
	} {
		rival.WaitEvent("LoadBalancerNameConflict", dosim.MsgNameTaken)
		rival.Delete().WaitGone()
	}
	for _, rival := range []*harness.Service{
		e.CreateService("rival-c", harness.WithID(plainLB.ID), ours),
		e.CreateService("rival-d", harness.WithID(classedLB.ID)),
	} {
		rival.WaitEvent("LoadBalancerOwnershipConflict")
		rival.Delete().WaitGone()
	}
	e.WantNoWrites(e.Cloud.Since(mark).Effective())

	// A change of type drops the class.
	classed.Update(toClusterIP)
	e.Wait("the finalizer to go", func() bool { return len(classed.Get().Finalizers) == 0 })
	plain.Delete().WaitGone()
	e.WantTotals(2, 2)
	e.WantNoWrites(e.Cloud.Log().For(plainLB.ID).Where(dosim.Match{Token: classToken}))
	e.WantNoWrites(e.Cloud.Log().For(classedLB.ID).Where(dosim.Match{Token: dosim.Token}))
	if svc := neither.Get(); len(svc.Finalizers)+len(svc.Status.Conditions)+len(e.Bindings()) > 0 {
		t.Errorf("a Service of a third class was touched, or bindings are left: %v, %v", svc, e.Bindings())
	}
}

func TestAServiceMovesToTheClassWithItsIP(t *testing.T) {
	e := harness.New(t)
	startBothModes(e)
	chartRelease{
		e,
		"class",
		"kube-system",
	}.helm(
		"install",
		"--set=loadBalancerClass="+harness.Class,
	) // for the plugin to find
	old := e.CreateService("web", harness.Named("shop"))
	lb := old.WaitReady()

	manifest := func(name string) string {
		return pluginManifest(
			e,
			name,
			harness.Annotate("type", lb.Type),
			harness.WithID(lb.ID),
			harness.OfClass(harness.Class),
		)
	}

	// Under the old name, a leftover retry of the managed controller could delete the load balancer.
	old.Update(harness.Disowned())
	old.WaitEvent("LoadBalancerRetained")
	sameName := pluginPlan(pluginCommand(e, "plan", "-f", "-").input(manifest("web")), pluginFound)
	e.Contains("the plan for the old name", sameName["web"], "adopt at-risk", "ServiceNameReused")

	files := map[string]string{"web-mooring.yaml": manifest("web-mooring")}
	e.Contains("the plan", e.RunGuide("docs/guides/run-on-doks.md", "Move a Service", files), "IP kept")
	old.WaitGone()
	moved := e.Service("default", "web-mooring")
	e.Equal("ID", moved.WaitReady().ID, lb.ID)
	e.Equal("addresses", moved.Addresses(), []string{lb.IP})
	e.Equal("the binding's class", moved.Binding().Spec.Class, harness.Class)
	e.Settled()
	e.WantTotals(1, 0)
	moved.WantNoWarnings()
}

// The managed controller keeps no bindings: all that speaks for it is its Services.
func TestTheManagedControllersLoadBalancersAreForeign(t *testing.T) {
	e := harness.New(t, harness.InClass(harness.Class))
	joining := e.AddNode("joining", harness.Uninitialized())
	byAddress := e.CreateService("by-address", harness.OfClass(""), harness.Named("managed"))
	first := byAddress.LeaveAsIncumbent()
	second := e.AddForeignLB("pending")
	byID := e.CreateService("by-id", harness.OfClass(""), harness.WithID(second.ID))
	e.Start(
		harness.Setting("PUBLIC_ACCESS_FIREWALL_NAME", "workers"),
		harness.Setting("PUBLIC_ACCESS_FIREWALL_TAGS", "k8s"),
	).WaitLog("Ignoring PUBLIC_ACCESS_FIREWALL_NAME")

	wantsFirst := e.CreateService("wants-first", harness.Named("managed"), harness.Annotate("adopt-by-name", "true"))
	wantsSecond := e.CreateService("wants-second", harness.WithID(second.ID))
	wantsFirst.WaitEvent("LoadBalancerOwnershipConflict", byAddress.Name, "disown")
	wantsSecond.WaitEvent("LoadBalancerOwnershipConflict", byID.Name, "disown")
	wantsSecond.Delete().WaitGone()
	e.Settled()
	e.WantNoWrites(e.Cloud.Log())

	byAddress.Update(harness.Disowned())
	e.Equal("ID", wantsFirst.WaitReady().ID, first.ID)
	e.Settled()
	e.WantUntouched(second)
	e.Equal("the managed Service's finalizers", byAddress.Get().Finalizers, []string{standardFinalizer})
	e.Equal("the joining Node's providerID", joining.Get().Spec.ProviderID, "")
	for _, request := range e.Cloud.Log() {
		if strings.HasPrefix(request.Path, dosim.PathFirewalls) {
			t.Errorf("class mode made a call about firewalls: %s", request)
		}
	}
}
