package e2e

import (
	"testing"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// The new load balancer's health check is so slow that the Service stays before the switch until the test shortens it.
func TestPluginAndWebhookFollowAReplacement(t *testing.T) {
	e := harness.New(t)
	e.Start()
	a := startFullAdmission(t, e)
	plugin := func(args ...string) pluginRun { return pluginCommand(e, args...) }
	manifest := func(options ...harness.ServiceOption) string {
		return pluginManifest(e, "web", append(options, harness.Named("shop"))...)
	}
	plan := func(manifest string, flags ...string) pluginRun {
		return plugin(append([]string{"plan", "-f", "-"}, flags...)...).input(manifest)
	}
	apply := func(manifest string) pluginRun {
		return pluginRun{e.Command(e.Tool("kubectl"), "apply", "--validate=false", "-f", "-"), e}.input(manifest)
	}
	regional, overlap := harness.Annotate("type", "REGIONAL"), harness.Annotate("replacement-overlap", "90m")
	slow := harness.Annotate("healthcheck-check-interval-seconds", "300")
	twoPorts := harness.Ports(harness.TCP(80), harness.TCP(8080))

	apply(manifest()).want(0)
	web := e.Service("default", "web").WithPods()
	old := web.WaitReady()
	plan(manifest(regional)).want(pluginFound, "default/web: refuse, IP kept", "replacement-overlap")
	plan(manifest(regional, overlap), "--fail-on=ip-loss").
		want(pluginFound, "default/web: replace, IP LOST", "shop (REGIONAL)", "forwards for 1h30m", "Plan: 1 to replace.")
	plan(manifest(regional, overlap, harness.Annotate("deletion-policy", "retain")), "--fail-on=refusal,warning").
		want(0, "is then retained")
	plan(manifest(overlap, harness.Annotate("network", "INTERNAL"))).want(pluginFound, "replace", "stops forwarding")
	apply(manifest(regional, overlap, harness.Annotate("size-unit", "many"))).want(1, "denied", "size-unit")

	t.Log("Before the switch, everything shows the address that clients have.")
	apply(manifest(regional, overlap, slow, twoPorts)).want(0, "the Service's IP changes from "+old.IP)
	web.WaitCondition(harness.Synced, false, "This Service switches to")
	var next godo.LoadBalancer
	e.Wait("the binding to show the new address", func() bool {
		next = e.LB(web.Binding().Spec.LoadBalancerID)
		return web.Binding().Status.IP == next.IP
	})
	type entry struct{ Name, IP, Health string }
	e.Equal("list", pluginItems[entry](plugin("list"), 0), []entry{{"shop", old.IP, "Moving"}})
	plugin("status", "-o", "json").want(0, `"loadBalancers": 2`, `"monthlyListPrice": 27`)
	plugin("why", old.IP).want(0, "default/web: Moving", "shop, REGIONAL_NETWORK, "+old.IP, "Next address: "+next.IP)
	plugin("wait", "web", "--timeout=0").want(pluginFound, "not ready after", next.IP)
	e.Equal("the plan", pluginPlan(plugin("plan"), pluginFound), map[string]string{"web": "replace lost; name"})
	plan(manifest()).want(0, "default/web: update, IP kept", "never published")

	t.Log("During the overlap, the old load balancer is no waste.")
	quick := harness.Annotate("healthcheck-healthy-threshold", "2")
	a.eventually(e.NewService("rival", harness.Named("shop")), false, "is taken")
	output, err := apply(manifest(regional, overlap, quick)).CombinedOutput()
	e.Equal("the output of an edit on the way", string(output), "service/web configured\n")
	e.Must(err)
	plugin("wait", "web", "--timeout=3m").want(0, next.IP)
	e.Equal("list", pluginItems[entry](plugin("list"), 0), []entry{{"shop", next.IP, "Healthy"}})
	plugin("list").want(0, "default/web: Previous address: "+old.IP)
	plugin("why", old.IP).want(0, "default/web: Healthy", next.IP, "Previous address: "+old.IP+", whose overlap ends at")
	plugin("delete-orphan", "--all", "-y").want(pluginRefused, "until its overlap ends")
	e.Equal("the plan", pluginPlan(plugin("plan", "--strict"), 0), map[string]string{"web": "keep kept"})
	plan(manifest(harness.Annotate("type", "REGIONAL_NETWORK"), overlap, quick)).
		want(pluginFound, "default/web: wait, IP LOST")
	e.WantTotals(2, 0)
}
