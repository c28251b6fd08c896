package e2e

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// inRelease labels a Service as Helm's charts do.
func inRelease(name string) harness.ServiceOption {
	return func(s *corev1.Service) { metav1.SetMetaDataLabel(&s.ObjectMeta, "release", name) }
}

// noServices is a release that has objects left, but no load balancer.
const noServices = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}\n"

func pruningPlan(e *harness.Env, release, manifests string, flags ...string) pluginRun {
	args := append([]string{"plan", "-f", "-", "--prune", "-l", "release=" + release}, flags...)
	return pluginCommand(e, args...).input(manifests)
}

func TestPluginPlansWhatPruningLoses(t *testing.T) {
	e := harness.New(t)
	e.Start()
	web := inRelease("web")
	current := pluginManifest(e, "old", web, harness.Named("shop"))
	pluginApply(e, current)
	e.CreateService("kept", inRelease("kept"), harness.Named("kept"), harness.Annotate("deletion-policy", "retain"))
	e.CreateService("inner", web, func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeClusterIP })
	e.CreateService("foreign", inRelease("foreign"), harness.OfClass("example.com/other")).
		UpdateStatus(func(s *corev1.Service) {
			s.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: "192.0.2.1"}}
		})
	old := e.Service("default", "old")
	lb := old.WaitReady()
	pluginCommand(e, "wait", "--all").want(0, "default/old: Serving", "default/kept: Serving")

	e.Equal("the same chart", pluginPlan(pruningPlan(e, "web", current, "--strict"), 0), map[string]string{
		"old": "keep kept",
	})
	pruningPlan(e, "wbe", current).want(0, "Nothing in the cluster matches -l release=wbe")
	pruningPlan(e, "web", noServices, "-n", "elsewhere").want(0, "No Services of type LoadBalancer")
	pruningPlan(e, "kept", noServices).want(0, "default/kept: retain, IP kept")
	successor := pluginManifest(e, "next", harness.Named("kept"), harness.Annotate("adopt-by-name", "true"))
	pruningPlan(e, "kept", successor).want(0, "default/kept: retain, IP kept", "default/next: adopt, IP kept")
	pruningPlan(e, "foreign", noServices).want(pluginFound, "default/foreign: ignore, IP AT RISK")

	t.Log("A renamed Service loses its IP, which only --prune can see.")
	renamed := pluginManifest(e, "new", web)
	pluginCommand(e, "plan", "-f", "-").input(renamed).want(0, "0 IPs lost", "Deletions were not considered")
	pruningPlan(e, "web", renamed).want(pluginFound, "default/old: delete, IP LOST", "not in the input", "1 IP lost")
	pruningPlan(e, "web", renamed, "--fail-on=refusal,warning").want(0)
	pruningPlan(e, "web", renamed, "--fail-on=warning", "--fail-on=ip-loss").want(pluginFound)

	t.Log("One that asks for the load balancer is handed it, as the plan says.")
	heir := pluginManifest(e, "new", web, harness.Named("shop"), harness.Annotate("adopt-by-name", "true"))
	pruningPlan(e, "web", heir).want(0, "default/old: retain, IP kept", "default/new: adopt, IP kept", "0 IPs lost")
	pruningPlan(e, "web", heir, "--fail-on=change").want(pluginFound)
	e.Equal("the plans deleted the Service", old.Get().DeletionTimestamp != nil, false)
	pluginApply(e, heir)
	e.Service("default", "new").WaitCondition(harness.Synced, false)
	old.Delete()
	e.Equal("the IP", e.Service("default", "new").WaitReady().IP, lb.IP)
	e.WantTotals(2, 0)
}

func TestPluginPlansThePruningOfSharedLoadBalancers(t *testing.T) {
	e := harness.New(t)
	e.Start()
	edge := e.CreateShared("edge", nil)
	e.Kubectl("label", "slb", "edge", "release=edge")
	member := e.CreateService("old", inRelease("web"), harness.Joining("edge", 80))
	edge.WaitServing(member)
	pluginCommand(e, "wait", "-l", "release").want(0, "SharedLoadBalancer edge: Serving", "default/old: Serving")

	pruningPlan(e, "web", noServices).want(pluginFound, "default/old: leave, IP LOST")
	renamed := pluginManifest(e, "new", inRelease("web"), harness.Joining("edge", 80))
	pruningPlan(e, "web", renamed).want(0, "default/old: leave, IP kept", "default/new: join")
	pruningPlan(e, "edge", noServices).want(pluginFound, "/edge: refuse, IP kept", "The deletion waits")

	member.Update(inRelease("edge"))
	pruningPlan(e, "edge", noServices).want(pluginFound, "default/old: leave, IP LOST", "/edge: delete, IP LOST")
	member.Delete().WaitGone()
	e.Kubectl("delete", "slb", "edge")
	e.WantTotals(1, 1)
}

func TestPluginWaitsForARelease(t *testing.T) {
	e := harness.New(t)
	e.Start()
	wait := func(args ...string) pluginRun {
		return pluginCommand(e, append([]string{"wait", "--timeout=2m"}, args...)...)
	}
	web := inRelease("web")
	chart := pluginManifest(e, "web", web) +
		pluginManifest(e, "inner", web, func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeClusterIP }) +
		pluginManifest(e, "foreign", web, harness.OfClass("example.com/other")) +
		pluginManifest(e, "disowned", web, harness.Disowned())
	wait("-f", "-", "--timeout=0").input(chart).want(pluginFound, "default/web: NotFound")
	wait("-l", "release=web").want(pluginFound, "no Service matches")
	wait("-f", "-").input(noServices).want(0, "no load balancer to wait for")

	pluginApply(e, chart)
	e.CreateService("broken", harness.InNamespace("other"), harness.Annotate("size-unit", "many"))
	for _, run := range []pluginRun{wait("-f", "-").input(chart), wait("-l", "release=web", "-A"), wait("--all")} {
		run.want(
			0,
			"default/web: Serving",
			"Not waiting for Service default/foreign",
			"default/disowned, which is disowned",
		)
	}
	wait("--all", "-A").want(pluginFound, "waiting will not help", "other/broken: InvalidConfiguration")

	t.Log("To be serving, it needs a ready endpoint too.")
	wait("web", "--for=serving", "--timeout=0").want(pluginFound, "not ready after", "NoEndpoints", "its selector")
	e.Create(&discoveryv1.EndpointSlice{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: "default",
			Name:      "web",
			Labels:    map[string]string{discoveryv1.LabelServiceName: "web"},
		},
		AddressType: discoveryv1.AddressTypeIPv4,
		Endpoints: []discoveryv1.Endpoint{
			{Addresses: []string{"10.244.0.5"}, Conditions: discoveryv1.EndpointConditions{Ready: new(false)}},
		},
	})
	shows, exits := pluginOnTerminal(wait("-l", "release=web", "--for=serving"))
	shows("readiness")
	ready := `[{"op": "replace", "path": "/endpoints/0/conditions/ready", "value": true}]`
	e.Kubectl("patch", "endpointslice", "web", "--type=json", "--patch", ready)
	exits(0)
}
