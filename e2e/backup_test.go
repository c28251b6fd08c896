package e2e

import (
	"fmt"
	"os"
	"testing"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

const backupGuide = "docs/guides/back-up-and-restore.md"

// backupOf serves a Service, and returns what a backup has.
func backupOf(e *harness.Env) (*harness.Service, godo.LoadBalancer, map[string]string) {
	manifest := pluginManifest(e, "web", harness.Annotate("type", "REGIONAL"))
	pluginApply(e, manifest)
	web := e.Service("default", "web")
	lb := web.WaitReady()
	return web, lb, backupFiles(e, manifest)
}

func backupFiles(e *harness.Env, manifest string) map[string]string {
	e.RunGuide(backupGuide, "Back up", nil)
	bindings, err := os.ReadFile(e.Path("bindings.yaml"))
	e.Must(err)
	return map[string]string{"web.yaml": manifest, "bindings.yaml": string(bindings)}
}

func backupLose(e *harness.Env, controller *harness.Process) {
	controller.Kill()
	for _, node := range e.Nodes {
		e.Cloud.DestroyDroplet(node.Droplet.ID)
	}
}

func TestBackupGuideRestores(t *testing.T) {
	lost := harness.New(t)
	controller := lost.Start()
	_, lb, files := backupOf(lost)
	backupLose(lost, controller)

	e := lost.Neighbour()
	e.Start()
	e.CreateService("first").WaitReady() // Mooring is installed
	pluginCommand(e, "orphans").want(0, "Suspect", lb.ID)
	pluginCommand(e, "delete-orphan", "--all", "--yes").want(pluginRefused, "another cluster may be keeping it")
	e.RunGuide(backupGuide, "Restore", files)
	e.Equal("the IP", e.Service("default", "web").WaitReady().IP, lb.IP)
	e.WaitBackends(lb.ID, e.Nodes...)
}

func TestBackupGuideMovesToASecondCluster(t *testing.T) {
	blue := harness.New(t)
	blue.Start()
	web, lb, files := backupOf(blue)
	green := blue.Neighbour()
	green.Start()
	green.CreateService("first").WaitReady()

	output := green.RunGuide(backupGuide, "Move", files)
	green.Contains(
		"the output",
		output,
		"default/web: refuse",
		"kubectl mooring adopt default/web",
		fmt.Sprintf("lose its traffic: %d, %d.", blue.Nodes[0].Droplet.ID, blue.Nodes[1].Droplet.ID),
		"tcp:80",
	)
	green.WaitBackends(lb.ID, green.Nodes...)
	web.WaitCondition(harness.Ready, false, "Another cluster has taken")

	t.Log("And back.")
	pluginCommand(blue, "adopt", "web").input("n\n").want(pluginRefused, "lose its traffic", "not confirmed")
	pluginCommand(blue, "adopt", "--all").input("y\n").want(0, "Granted")
	blue.WaitBackends(lb.ID, blue.Nodes...)
	copied := green.Service("default", "web")
	copied.WaitCondition(harness.Ready, false, "Another cluster has taken")
	mark := green.Cloud.Mark()
	copied.Delete().WaitGone()
	green.Equal("the phase", copied.Binding().Status.Phase, v1alpha1.Orphaned)
	pluginCommand(green, "delete-orphan", "default.web", "--yes").want(pluginRefused)
	green.Settled()
	green.WantNoWrites(green.Cloud.Since(mark))
}

func TestAdoptTakesFromARetainedBindingAndNeverFromABoundOne(t *testing.T) {
	e := harness.New(t)
	e.Start()
	old := e.CreateService("old", harness.Annotate("deletion-policy", "retain"), harness.InNamespace("other"))
	lb := old.WaitReady()
	web := e.CreateService("web", harness.WithID(lb.ID))
	web.WaitEvent("LoadBalancerOwnershipConflict", lb.ID)
	pluginCommand(e, "adopt", "web", "--yes").want(pluginRefused, "holds it")
	pluginCommand(e, "adopt", "--all", "--yes").want(0, "No Service waits")
	pluginCommand(e, "adopt").want(pluginUsage)

	old.Delete().WaitGone()
	web.WaitEvent("LoadBalancerOwnershipConflict", "kubectl mooring adopt default/web")
	e.Settled()
	pluginCommand(e, "adopt", "web", "--yes").want(0, "other.old gives it up")
	e.Equal("the IP", web.WaitReady().IP, lb.IP)
	e.Equal("bindings", len(e.Bindings()), 1)
}

func TestAnIDInAManifestIsNeverOverwritten(t *testing.T) {
	e := harness.New(t)
	e.Start()
	apply := func(options ...harness.ServiceOption) {
		e.Kubectl("apply", "--server-side", "--filename", e.WriteFile("web.yaml", pluginManifest(e, "web", options...)))
	}
	apply()
	web := e.Service("default", "web")
	lb := web.WaitReady()
	e.Wait("the ID annotation", func() bool { return web.Get().Annotations[harness.IDAnnotation] == lb.ID })
	apply(harness.WithID(lb.ID)) // what Mooring wrote is copied into Git

	e.Cloud.DeleteLB(lb.ID)
	web.WaitCondition(harness.Synced, true, lb.ID, "names no load balancer")
	e.Settled()
	apply(harness.WithID(lb.ID))
	e.WantTotals(2, 0)
}

func TestNothingIsForgottenWithTheCRD(t *testing.T) {
	e := harness.New(t)
	e.Start()
	e.CreateService("web").WaitReady()
	kept := e.CreateService("kept", harness.Annotate("deletion-policy", "retain"))
	kept.WaitReady()
	kept.Delete().WaitGone()
	e.Settled()
	specs := func() (specs []v1alpha1.BindingSpec) {
		var list v1alpha1.LoadBalancerBindingList
		_ = e.Kube.List(e.Context(), &list) // it fails while the CRD is missing
		for _, b := range list.Items {
			specs = append(specs, b.Spec)
		}
		return specs
	}
	before := specs()

	e.Kubectl("delete", "crd", "loadbalancerbindings.mooring.dev", "--wait=false")
	e.Wait("the CRD to go and come back", func() bool {
		return e.Kubectl(
			"get",
			"crd",
			"loadbalancerbindings.mooring.dev",
			"--ignore-not-found",
			"--output=jsonpath={.metadata.name}{.metadata.deletionTimestamp}",
		) == "loadbalancerbindings.mooring.dev"
	})
	e.Wait("the bindings", func() bool { return len(specs()) == len(before) })
	e.Equal("the bindings", specs(), before)
}

func TestWhyShowsAListThatWasSetInTheConsole(t *testing.T) {
	e := harness.New(t)
	e.Start()
	web := e.CreateService("web").WithPods()
	e.Cloud.EditLB(web.WaitReady().ID, func(lb *godo.LoadBalancer) {
		lb.Firewall = &godo.LBFirewall{Allow: []string{"ip:192.0.2.7"}}
	})
	e.Wait("the list to be seen", func() bool { return len(web.Binding().Status.Allow.Sources) > 0 })
	pluginCommand(e, "why", "web").want(0, "did not set: ip:192.0.2.7")
	pluginCommand(
		e,
		"lint",
		"-f",
		"-",
	).input(pluginManifest(e, "db", harness.Annotate("netwrok", "INTERNAL"))).
		want(pluginFound, "error", "did you mean")
}
