package e2e

import (
	"strings"
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

const sharingGuide = "docs/guides/share-a-load-balancer.md"

// sharingInstall returns once kubectl knows the kind.
func sharingInstall(e *harness.Env) *harness.Process {
	controller := e.Start()
	e.Eventually("the CRD", func() error { return e.Kube.List(e.Context(), &v1alpha1.SharedLoadBalancerList{}) })
	return controller
}

func TestSharingGuideSetsUpAndDeletes(t *testing.T) {
	e := harness.New(t)
	sharingInstall(e)
	e.RunGuide(sharingGuide, "Set up", nil)
	edge, web, mqtt := e.Shared("edge"), e.Service("default", "web"), e.Service("default", "mqtt")
	lb := edge.WaitServing(web, mqtt)
	e.Equal("the load balancer", []any{lb.Name, lb.Type, int(lb.SizeUnit)}, []any{"edge", "REGIONAL", 2})
	e.Contains(
		"the table",
		strings.Join(strings.Fields(e.Kubectl("get", "slb")), " "),
		"NAME LB NAME IP MEMBERS RULES READY AGE edge edge "+lb.IP+" 2 2 True",
	)
	edge.WaitEvent("LoadBalancerCreated", lb.ID)
	e.Contains("the description", e.Kubectl("describe", "slb", "edge"), "default/mqtt", "1883/tcp", "LoadBalancerCreated")
	for _, member := range []*harness.Service{web, mqtt} {
		e.Equal("the ID annotation", member.Get().Annotations[harness.IDAnnotation], "")
		member.WantNoWarnings()
	}

	e.RunGuide(sharingGuide, "Leave and delete", nil)
	e.Wait("an IP of its own", func() bool { return web.Binding() != nil && web.WaitReady().IP != lb.IP })
	_, exists := e.Cloud.LB(lb.ID)
	e.Equal("the shared load balancer exists", exists, false)
	e.Equal("bindings", len(e.Bindings()), 1)
	e.WantTotals(2, 1)
}

func TestSharingGuideKeepsTheIP(t *testing.T) {
	e := harness.New(t)
	sharingInstall(e)
	web := e.CreateService("web", harness.Annotate("type", "REGIONAL"))
	before := web.WaitReady()
	e.Wait("the ID annotation", func() bool { return web.Get().Annotations[harness.IDAnnotation] == before.ID })

	mark := e.Cloud.Mark()
	e.RunGuide(sharingGuide, "Share the load balancer", nil)
	edge := e.Shared("edge")
	e.Equal("the load balancer", edge.WaitServing(web), before)
	e.Settled()
	e.WantNoWrites(e.Cloud.Since(mark))
	e.Equal("the ID annotation", web.Get().Annotations[harness.IDAnnotation], "")
	web.WantNoWarnings()

	other := e.CreateService("other", harness.Ports(harness.TCP(81)))
	own := other.WaitReady()
	other.Update(harness.Annotate("shared", "edge"))
	e.Equal("the IP", edge.WaitServing(web, other).IP, before.IP)
	other.WaitEvent("LoadBalancerOwnershipConflict", own.ID, "billed")
	e.WantTotals(2, 0)
}

func TestSharingGuideGoesBackWithTheIP(t *testing.T) {
	for _, kind := range []string{"REGIONAL", "REGIONAL_NETWORK"} {
		t.Run(kind, func(t *testing.T) {
			e := harness.New(t)
			sharingInstall(e)
			edge := e.CreateShared("edge", map[string]string{"type": kind})
			web := e.CreateService("web", harness.Joining("edge", 80))
			shared := edge.WaitServing(web)
			e.Settled()

			mark := e.Cloud.Mark()
			e.RunGuide(sharingGuide, "Go back", nil)
			e.Equal("the load balancer", web.WaitReady(), shared)
			e.Settled()
			// No write means that the load balancer forwarded throughout.
			e.WantNoWrites(e.Cloud.Since(mark))
			e.Equal("bindings", len(e.Bindings()), 1)
			e.Equal("the deletion policy", web.Binding().Spec.DeletionPolicy, v1alpha1.Retain)
		})
	}
}

func TestSharedObjectReportsEditsAndWaitsForItsMembers(t *testing.T) {
	e := harness.New(t)
	sharingInstall(e)
	edge := e.CreateShared("edge", nil)
	edge.WaitCondition(harness.Ready, false)
	e.WantTotals(0, 0)
	web := e.CreateService("web", harness.Joining("edge", 80))
	lb := edge.WaitServing(web)

	set := func(settings string) {
		e.Kubectl("patch", "slb", "edge", "--type=merge", "--patch", `{"spec":{"settings":`+settings+`}}`)
	}
	set(`{"size-unit":"many"}`)
	edge.WaitEvent("InvalidConfiguration", "size-unit", "many")
	e.Equal("observedGeneration", edge.WaitCondition(harness.Synced, false, "many").ObservedGeneration, int64(2))
	set(`{"size-unit":null,"name":"front"}`)
	e.WaitLBName(lb.ID, "front")
	e.Equal("observedGeneration", edge.WaitCondition(harness.Synced, true).ObservedGeneration, int64(3))

	e.Kubectl("delete", "slb", "edge", "--wait=false")
	edge.WaitEvent("SharingRefused", "waits until the last member")
	e.Settled()
	edge.WaitServing(web)
	e.WantTotals(1, 0)
	web.WaitEvent("SharingRefused", "is being deleted")
	web.Delete().WaitGone()
	e.Wait("the object to go", func() bool { return !edge.Exists() })
	bindings := e.Bindings()
	e.Equal("bindings", len(bindings), 1)
	e.Equal("the binding's phase", bindings[0].Phase(), v1alpha1.Retained)
	e.WaitBackends(lb.ID)
	e.WantTotals(1, 0)
}

func TestSharedObjectIsValidated(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	e.Kubectl("create", "--filename", e.WriteFile("crd.yaml", v1alpha1.SharedCRD()))
	e.CreateShared("edge", nil)
	for _, test := range []struct{ name, spec, refusal string }{
		{strings.Repeat("a", 63), "", ""},
		{strings.Repeat("a", 64), "", "at most 63 characters"},
		{"other", "spec: {healthSource: web}", "spec.healthSource"},
		{"other", "spec: {settings: [2]}", "must be of type object"},
		{"unquoted", "spec: {settings: {size-unit: 2, enable-proxy-protocol: true, name: [a]}}", ""},
		{"edge", "spec: {healthSource: default/web}", ""},
		{"edge", "spec: {loadBalancerClass: example.com/a}", "cannot change"},
		{"classed", "spec: {loadBalancerClass: example.com/a}", ""},
		{"classed", "spec: {loadBalancerClass: example.com/b}", "cannot change"},
		{"classed", "", "cannot change"},
	} {
		manifest := "apiVersion: mooring.dev/v1alpha1\nkind: SharedLoadBalancer\nmetadata: {name: " + test.name + "}\n" + test.spec
		output, err := e.Command(e.Tool("kubectl"), "apply", "--validate=false", "--filename", e.WriteFile("slb.yaml", manifest)).
			CombinedOutput()
		if (err != nil) != (test.refusal != "") || !strings.Contains(string(output), test.refusal) {
			t.Errorf("%s with %q: got %v, %s; want the refusal %q", test.name, test.spec, err, output, test.refusal)
		}
	}
	e.Equal("unquoted settings", e.Shared("unquoted").Get().Spec.Settings,
		v1alpha1.Settings{"size-unit": "2", "enable-proxy-protocol": "true", "name": `["a"]`})
}

func TestBackupGuideRestoresASharedLoadBalancer(t *testing.T) {
	lost := harness.New(t)
	controller := lost.Start()
	edge := lost.CreateShared("edge", nil)
	// The rival comes first in the restore, and the port stays with its holder.
	holder, rival := pluginManifest(
		lost,
		"web",
		harness.Joining("edge", 80),
	), pluginManifest(
		lost,
		"rival",
		harness.Joining("edge", 80),
	)
	pluginApply(lost, holder)
	lb := edge.WaitServing(lost.Service("default", "web"))
	files := backupFiles(lost, rival+holder)
	backupLose(lost, controller)

	e := lost.Neighbour()
	sharingInstall(e)
	e.RunGuide(backupGuide, "Restore", files)
	e.Equal("the IP", e.Shared("edge").WaitServing(e.Service("default", "web")).IP, lb.IP)
	e.Service("default", "rival").WaitEvent("SharingRefused", "80/tcp", "default/web")
	e.WaitBackends(lb.ID, e.Nodes...)
	e.WantTotals(1, 0)
}
