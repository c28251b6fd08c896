package e2e

import (
	"testing"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestPluginPlansByADryRun(t *testing.T) {
	e := harness.New(t)
	e.Start()
	regional, allow := harness.Annotate("type", "REGIONAL"), harness.Annotate("allow-rules", "cidr:203.0.113.0/24")
	plan := func(manifest string, flags ...string) pluginRun {
		return pluginCommand(e, append([]string{"plan", "-f", "-"}, flags...)...).input(manifest)
	}
	apply := func(manifest string, flags ...string) {
		e.Kubectl(append([]string{"apply", "-f", e.WriteFile("applied.yaml", manifest)}, flags...)...)
	}
	restricted := func(lb godo.LoadBalancer) bool { return lb.Firewall != nil && len(lb.Firewall.Allow) > 0 }
	gitops := []string{"--server-side", "--field-manager=gitops"}

	// Each drops an allow-list, and the plan must say what kubectl then does.
	for name, test := range map[string]struct {
		first, planned, second []string
		opens                  bool
	}{
		"server-side":     {first: gitops, second: gitops, opens: true},
		"client-side":     {opens: true},
		"migrated":        {planned: []string{"--server-side"}, second: []string{"--server-side", "--force-conflicts"}, opens: true},
		"another-manager": {first: gitops, planned: []string{"--field-manager=other"}, second: []string{"--server-side", "--field-manager=other", "--force-conflicts"}},
		"no-record":       {first: gitops, planned: []string{"--server-side=false"}},
	} {
		apply(pluginManifest(e, name, regional, allow), test.first...)
		svc, open := e.Service("default", name), pluginManifest(e, name, regional)
		lb := svc.WaitReady()
		e.Settled()
		want := map[bool]string{true: "update kept; firewall", false: "keep kept"}[test.opens]
		e.Equal("the plan of "+name, pluginPlan(plan(open, test.planned...), 0)[name], want)
		e.Equal("the list after the plan", svc.Get().Annotations[harness.Prefix+"allow-rules"] != "", true)
		apply(open, test.second...)
		e.Equal("the list is dropped by "+name, svc.Get().Annotations[harness.Prefix+"allow-rules"] == "", test.opens)
		e.WaitLB(lb.ID, "what was planned", func(lb godo.LoadBalancer) bool { return restricted(lb) != test.opens })
	}

	e.Kubectl("annotate", "service", "server-side", harness.Prefix+"name=by-hand")
	plan(pluginManifest(e, "server-side", regional, harness.Named("by-git"))).want(0, "--force-conflicts", "+ by-git")
	plan(
		pluginManifest(e, "server-side", regional, harness.OfClass("mooring.dev/other")),
		"--lb-class=mooring.dev/other",
	).want(pluginFound, "this plan deletes the live Service first")

	local := func(s *corev1.Service) { s.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyLocal }
	fresh := pluginManifest(e, "fresh", regional, local)
	made := []string{"fresh: create", "a<uid>", "tcp:80 to tcp:<new nodePort>", "http:<new nodePort>"}
	plan(fresh).want(0, made...)
	plan(
		"{apiVersion: v1, kind: Service, metadata: {name: fresh, namespace: later}, spec: {type: LoadBalancer, ports: [{port: 80}]}}",
	).want(0, "namespace later does not exist yet", "later/fresh: create", "a<uid>")
	plan(
		pluginManifest(e, "fresh", regional, func(s *corev1.Service) { s.Spec.Ports[0].NodePort = 30001 }),
	).want(0, "tcp:80 to tcp:30001")
	plan(
		fresh+pluginManifest(e, "bad", harness.Ports(harness.TCP(70000))),
	).want(pluginFound, "fresh: create", "bad: refuse", "Kubernetes refuses the manifest", "70000")
	e.Equal("Services that a plan made", e.Kubectl("get", "service", "fresh", "--ignore-not-found"), "")

	e.Kubectl(
		"create",
		"clusterrole",
		"reader",
		"--verb=get,list",
		"--resource=services,nodes,namespaces,configmaps,loadbalancerbindings.mooring.dev",
	)
	e.Kubectl("create", "clusterrolebinding", "reader", "--clusterrole=reader", "--user=reader")
	e.Eventually("the reader's rights", func() error { return pluginCommand(e, "plan", "--as=reader").Run() })
	plan(fresh, "--as=reader").want(pluginFailed, "the permissions of kubectl diff")
}
