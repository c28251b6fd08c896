package e2e

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// pluginShared returns a SharedLoadBalancer as YAML, with some fields of its spec.
func pluginShared(name string, spec ...string) string {
	return fmt.Sprintf(
		"---\napiVersion: mooring.dev/v1alpha1\nkind: SharedLoadBalancer\nmetadata: {name: %s}\nspec: {%s}\n",
		name,
		strings.Join(spec, ", "),
	)
}

func pluginMember(shared string, port int32) []harness.ServiceOption {
	return []harness.ServiceOption{harness.Annotate("shared", shared), harness.Ports(harness.TCP(port))}
}

const pluginOpenToAll = `allowedNamespaces: ["*"]`

func TestPluginKnowsSharedLoadBalancers(t *testing.T) {
	e := harness.New(t)
	plugin := func(args ...string) pluginRun { return pluginCommand(e, args...) }
	plan := func(code int, manifests ...string) map[string]string {
		return pluginPlan(plugin("plan", "-f", "-").input(strings.Join(manifests, "")), code)
	}
	member := func(name string, port int32) string { return pluginManifest(e, name, pluginMember("edge", port)...) }
	e.Equal("without the CRDs", plan(0, pluginShared("edge", pluginOpenToAll), member("web", 80), member("db", 5432)),
		map[string]string{"edge": "create new", "web": "join new", "db": "join new"})
	plugin(
		"plan",
		"-f",
		"-",
	).input(pluginShared("edge", pluginOpenToAll)+member("web", 80)+member("db", 5432)).
		want(0, "tcp:80 to", "tcp:5432 to", "1 load balancer written to")
	plugin("list", "-A").want(0, "No load balancers")

	metrics := e.FreeAddr()
	e.Start(harness.Setting("METRICS_ADDR", metrics))
	pluginApply(
		e,
		pluginManifest(e, "web", harness.Named("shop"))+pluginManifest(e, "db", harness.Ports(harness.TCP(5432))),
	)
	web, db := e.Service("default", "web"), e.Service("default", "db")
	lb, dbLB := web.WithPods().WaitReady(), db.WithPods().WaitReady()

	edge := pluginShared("edge", pluginOpenToAll, "loadBalancerID: "+lb.ID)
	e.Equal("the move", plan(0, edge, member("web", 80)), map[string]string{"edge": "adopt kept", "web": "join kept"})
	pluginApply(e, edge+member("web", 80))
	e.Eventually("the move", func() error { return plugin("why", "slb/edge").Run() })
	e.Equal("joining", plan(pluginFound, member("db", 5432)), map[string]string{
		"edge": "update kept; forwarding rules", "db": "join lost; LoadBalancerOwnershipConflict",
	})
	e.Equal("a rival", plan(pluginFound, member("rival", 80))["rival"], "refuse none; SharingRefused")
	pluginApply(e, member("db", 5432))
	db.WaitCondition("LoadBalancerReady", true, "SharedLoadBalancer edge")

	e.Equal("as it stands", pluginPlan(plugin("plan", "--strict"), 0), map[string]string{
		"edge": "keep kept", "web": "keep kept", "db": "keep kept",
	})
	e.Equal(
		"the namespace off the list",
		plan(pluginFound, pluginShared("edge", "loadBalancerID: "+lb.ID))["web"],
		"refuse lost; SharingRefused",
	)
	e.Equal(
		"a spec that the API server refuses",
		plan(pluginFound, pluginShared("edge", "healthSource: nonsense")),
		map[string]string{"edge": "refuse none"},
	)

	type entry struct{ Service, IP, Shared, Health string }
	e.Equal("list", pluginItems[entry](plugin("list", "-A"), 0), []entry{
		{
			"db",
			lb.IP,
			"edge",
			"Healthy",
		},
		{"web", lb.IP, "edge", "Healthy"},
		{"edge", lb.IP, "", "Healthy"},
	})
	plugin("list").want(0, "have left 1 load balancer behind")
	plugin("why", "db").want(0, "Member of: slb/edge", lb.ID)
	plugin("terraform").want(0, "# SharedLoadBalancer edge, Bound", `"slb_mooring_dev_edge"`, `name = "shop"`)
	plugin("annotate").want(pluginFound, "member of SharedLoadBalancer", "2 not ready")
	e.Equal("a member's ID", web.Get().Annotations[harness.IDAnnotation], "")
	plugin("release", "slb/edge", "-y").want(pluginRefused, "to SharedLoadBalancer edge")
	plugin("delete-orphan", lb.ID, "-y").want(pluginRefused, "to SharedLoadBalancer edge")
	plugin("orphans").want(0, dbLB.ID)
	plugin("delete-orphan", "default.db", "-y").want(0, "Deleted load balancer "+dbLB.ID)
	e.Equal(
		"leaving",
		plan(pluginFound, pluginManifest(e, "db", harness.Ports(harness.TCP(5432)))),
		map[string]string{"edge": "update kept; forwarding rules", "db": "create lost"},
	)
	e.Equal(
		"wanting none",
		plan(pluginFound, pluginManifest(e, "db", func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeClusterIP })),
		map[string]string{"edge": "update kept; forwarding rules", "db": "leave lost"},
	)
	monitoringWait(e, metrics, "mooring_shared_load_balancers 1", "mooring_shared_load_balancer_members 2")

	e.Kubectl(
		"create",
		"clusterrole",
		"reader",
		"--verb=get,list",
		"--resource=services,nodes,namespaces,configmaps,loadbalancerbindings.mooring.dev",
	)
	e.Kubectl("create", "clusterrolebinding", "reader", "--clusterrole=reader", "--user=reader")
	e.Eventually("the reader's rights", func() error { return plugin("orphans", "--as=reader").Run() })
	plugin("list", "-A", "--as=reader").want(0, "SharedLoadBalancers are left out", "Unknown")
	plugin("plan", "--as=reader").want(pluginFound, "default/web: wait", "forbidden", "0 IPs lost")
}

func TestPluginGrantsALoadBalancerToASharedLoadBalancer(t *testing.T) {
	e := harness.New(t)
	e.Start()
	e.CreateService("first").WaitReady()
	foreign := e.AddForeignLB("theirs")
	pluginApply(
		e,
		pluginShared(
			"edge",
			pluginOpenToAll,
			"loadBalancerID: "+foreign.ID,
			`settings: {allow-rules: "cidr:192.0.2.0/24", deletion-policy: Retain}`,
		),
	)
	web := e.CreateService("web", pluginMember("edge", 80)...)
	web.WaitCondition("LoadBalancerReady", false, "adopt")
	pluginCommand(
		e,
		"why",
		"sharedloadbalancers.mooring.dev/edge",
	).want(pluginFound, "kubectl mooring adopt slb.mooring.dev/edge")
	pluginCommand(e, "adopt", "web", "-y").want(pluginRefused, "adopt slb/edge")
	pluginCommand(e, "adopt", "slb/egde", "-y").want(1, "found no SharedLoadBalancer egde")
	pluginCommand(e, "adopt", "slb/edge", "-y").want(0, "Granted "+foreign.ID)
	web.WaitCondition("LoadBalancerReady", true, foreign.IP)

	web.Delete().WaitGone()
	e.Kubectl("delete", "slb", "edge", "--timeout=60s")
	pluginCommand(e, "orphans").want(0, "Retained", "slb.mooring.dev.edge")
	pluginCommand(
		e,
		"release",
		"slb/edge",
	).input("y\n").
		want(0, "of SharedLoadBalancer edge", "Released load balancer "+foreign.ID)
}
