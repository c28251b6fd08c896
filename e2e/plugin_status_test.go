package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/e2e/controlplane"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

const statusConfigMap = "configmaps/mooring-controller-status"

// statusWait runs the plugin without a token, until it prints all of the texts.
func statusWait(e *harness.Env, args string, texts ...string) {
	e.Eventually(fmt.Sprintf("%q to print %q", args, texts), func() error {
		out, _ := statusRun(e, args).CombinedOutput() // it may well exit with 3
		for _, text := range texts {
			if !strings.Contains(string(out), text) {
				return fmt.Errorf("it prints:\n%s", out)
			}
		}
		return nil
	})
}

func statusRun(e *harness.Env, args string) pluginRun {
	return pluginCommand(e, strings.Fields(args)...).with("DO_ACCESS_TOKEN=")
}

// statusTenant lets the user "tenant" read the Services of the default namespace, and nothing else.
func statusTenant(e *harness.Env) {
	e.Kubectl("create", "role", "tenant", "--verb=get,list", "--resource=services")
	e.Kubectl("create", "rolebinding", "tenant", "--role=tenant", "--user=tenant")
	e.Eventually("the tenant's rights", func() error { return statusRun(e, "list --as=tenant").Run() })
}

func TestPluginKnowsWhetherTheControllerRuns(t *testing.T) {
	e := harness.New(t)
	controller := e.Start(harness.Elected())
	e.Start(harness.ServeClass(harness.Class))
	web, classy := e.CreateService("web"), e.CreateService("classy", harness.OfClass(harness.Class))
	web.WithPods().WaitReady()
	classy.WithPods().WaitReady()
	statusTenant(e)
	statusWait(e, "why web -o json", `"token": "Accepted"`)
	statusWait(e, "why classy -o json", `"token": "Accepted"`)
	holder := leaseHolder(e)
	e.Settled()
	e.Equal(
		"writes of the status, for two controllers",
		len(slices.DeleteFunc(e.KubeWrites(), func(r controlplane.Request) bool {
			return r.Resource+"/"+r.Name != statusConfigMap || r.Status >= http.StatusBadRequest
		})),
		2,
	)
	statusRun(e, "why web").want(0, "default/web: Healthy", "led by "+holder)
	statusRun(e, "why classy").want(0, "Healthy", "Cannot tell whether the controller runs", "without leader election")
	statusRun(e, "why web --as=tenant").want(0, "Healthy", "you may not read Lease kube-system/cloud-controller-manager")
	statusRun(e, "status").want(0, "default ", "class="+harness.Class, holder, "nothing that needs a person")
	e.Equal(
		"a tenant is told to install a controller",
		strings.Contains(statusRun(e, "why classy --as=tenant").want(0), "Install"),
		false,
	)

	e.Cloud.RevokeToken(dosim.Token)
	statusWait(
		e,
		"list --as=tenant -o wide",
		"Warning: DigitalOcean refuses the controller's token",
		"Class "+harness.Class+": DigitalOcean refuses",
	)
	for _, args := range []string{"why web", "why classy", "why web --as=tenant"} {
		statusRun(e, args).want(pluginFound, ": TokenRefused", "Put a valid one in its Secret")
	}
	statusRun(e, "status").want(pluginFound, "Refused", "Needs a person")
	published := e.Kubectl("-n", "kube-system", "get", statusConfigMap, "-o", "yaml", "--as=tenant")
	host, _, _ := strings.Cut(holder, "_")
	for _, secret := range []string{dosim.Token, holder, host + "_", e.CloudURL} {
		e.Equal("every user can read "+secret, strings.Contains(published, secret), false)
	}

	// A leader that publishes nothing, as v0.1.0 does, is not judged by its predecessor's record.
	controller.Kill()
	patchLease := func(spec string) {
		e.Kubectl("-n", "kube-system", "patch", "lease", "cloud-controller-manager", "-p", `{"spec":`+spec+`}`)
	}
	patchLease(`{"holderIdentity":"successor"}`)
	statusRun(e, "why web").want(0, "Healthy", "led by successor", "it has published no status")

	patchLease(`{"renewTime":"2020-01-01T00:00:00.000000Z"}`)
	statusRun(e, "why web").want(pluginFound, "default/web: ControllerStopped", "The controller is not running")
	e.Cloud.AddToken(dosim.Token)
	patchLease(`{"holderIdentity":null}`)
	controller = e.Start(harness.Elected())
	statusWait(e, "why web -o json", `"health": "Healthy"`, `"token": "Accepted"`)
	statusWait(e, "why classy", ": Healthy")
	controller.Stop()
	type row struct{ Service, Health string }
	e.Equal("list", pluginItems[row](statusRun(e, "list"), 0), []row{{"classy", "Healthy"}, {"web", "ControllerStopped"}})
	statusRun(e, "status").want(pluginFound, "Stopped", "The controller is not running")

	// Without a record the Lease still tells, and a running controller publishes its own again.
	e.Kubectl("-n", "kube-system", "delete", statusConfigMap)
	statusRun(e, "why web").want(pluginFound, "ControllerStopped")
	statusWait(e, "why classy -o json", `"token": "Accepted"`)
}

func TestControllerThatCannotWatchOrReadIsNotHealthy(t *testing.T) {
	e := harness.New(t)
	// The chart's account may never be refused anything, so this one's rights are the test's.
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "own"}, Rules: []rbacv1.PolicyRule{
		{
			APIGroups: []string{"*"},
			Resources: []string{"*"},
			Verbs:     []string{"get", "list", "create", "update", "patch", "delete"},
		},
		{
			APIGroups: []string{"*"},
			Resources: []string{"services", "endpointslices", "loadbalancerbindings", "sharedloadbalancers"},
			Verbs:     []string{"watch"},
		},
		{APIGroups: []string{""}, Resources: []string{"nodes"}, Verbs: []string{"watch"}},
	}}
	e.Create(role)
	e.Kubectl("create", "clusterrolebinding", "own", "--clusterrole=own", "--serviceaccount=kube-system:own")
	e.Eventually("the role to take effect", func() error {
		return e.Command(e.Tool("kubectl"), "auth", "can-i", "watch", "nodes", "--as=system:serviceaccount:kube-system:own").
			Run()
	})
	debug := e.FreeAddr()
	e.Start(
		harness.AsServiceAccount("kube-system", "own"),
		harness.Setting("DEBUG_ADDR", debug),
		harness.Setting("LB_RESYNC_PERIOD", "1s"),
	)
	e.CreateService("web").WithPods().WaitReady()
	statusWait(e, "why web -o json", `"token": "Accepted"`)

	rules := role.Rules
	role.Rules = rules[:2]
	e.Must(e.Kube.Update(e.Context(), role))
	statusWait(e, "list", "CannotWatch")
	statusRun(
		e,
		"why web",
	).want(pluginFound, "default/web: CannotWatch", "cannot watch nodes", "Apply its RBAC objects again")
	monitoringGet(e, http.DefaultClient, "http://"+debug+"/healthz", http.StatusInternalServerError, "cannot watch nodes")
	role.Rules = rules
	e.Must(e.Kube.Update(e.Context(), role))

	e.Cloud.AddToken(dosim.Token, dosim.ScopesWithout("load_balancer:read")...)
	statusWait(e, "why web", "default/web: AccountUnreadable", "Give it load_balancer:read")
	statusRun(e, "why web").want(pluginFound)
	e.Cloud.AddToken(dosim.Token)
	outage := e.Cloud.Inject(dosim.Fault{Status: http.StatusBadGateway})
	statusWait(e, "why web", "default/web: AccountUnreadable", "the API fails")
	outage.Remove()
	statusWait(e, "why web", "default/web: Healthy")
	monitoringGet(e, http.DefaultClient, "http://"+debug+"/healthz", http.StatusOK)
}

func TestPluginSumsUpTheCluster(t *testing.T) {
	e := harness.New(t)
	pluginCommand(e, "status").want(pluginFound, "No Mooring controller has reported")
	controller := e.Start()
	e.CreateService("big", harness.InNamespace("shop"), harness.Annotate("type", "REGIONAL"), harness.Annotate("size-unit", "3")).
		WaitReady()
	e.CreateService("foreign", harness.OfClass("example.com/other"))
	pluginRetained(e, "kept")
	statusWait(e, "status", "Accepted")
	pluginCommand(e, "status").want(0, "Retained", "default.kept", "nothing that needs a person")

	ends := time.Now().Add(72 * time.Hour).UTC().Format(time.RFC3339)
	e.Cloud.AddCertificate(godo.Certificate{Name: "site", Type: "custom", NotAfter: ends})
	tls := e.CreateService("tls", harness.Ports(harness.TCP(443)), harness.Annotate("certificate-name", "site"))
	e.CreateService("typo", harness.Annotate("type", "LOCAL")).WaitCondition(harness.Synced, false)
	moved := e.CreateService("moved")
	moved.WaitReady()
	next := e.AddLB(godo.LoadBalancerRequest{Name: "next"})
	moved.Update(harness.WithID(next.ID))
	e.Wait("the move", func() bool { b := moved.Binding(); return b != nil && b.Spec.LoadBalancerID == next.ID })
	tls.WaitCondition(harness.Synced, true, "expires")
	statusWait(e, "status", "Orphaned, and still billed: 1 load balancer")

	type usage struct {
		Namespace                string
		LoadBalancers, SizeUnits int
	}
	type expiry struct{ Service, Certificate, NotAfter string }
	type named struct{ Service string }
	var got struct {
		Controllers        []struct{ Version, State, Token, Allowance string }
		Services           map[string]int
		Namespaces         []usage
		Retained, Orphaned []named
		Certificates       []expiry
	}
	e.Must(json.Unmarshal([]byte(pluginCommand(e, "status", "-o", "json").want(pluginFound)), &got))
	version := strings.TrimPrefix(
		strings.TrimSpace(pluginCommand(e, "version").with("KUBECONFIG="+e.Path("none")).want(0)),
		"kubectl mooring version ",
	)
	e.Equal("controllers", fmt.Sprint(got.Controllers), "[{"+version+" Unknown Accepted Ample}]")
	e.Equal("invalid Services", got.Services["InvalidConfiguration"], 1)
	e.Equal("another controller's Services", got.Services["Unreported"], 0)
	e.Equal("namespaces", got.Namespaces, []usage{{"default", 4, 4}, {"shop", 1, 3}})
	e.Equal("retained and orphaned", [][]named{got.Retained, got.Orphaned}, [][]named{{{"kept"}}, {{"moved"}}})
	e.Equal("certificates", got.Certificates, []expiry{{"default/tls", "site", ends}})
	statusRun(
		e,
		"status",
	).want(pluginFound, "A certificate of default/tls is near its end", "InvalidConfiguration: default/typo")
	pluginCommand(e, "status", "-n", "shop", "-o", "yaml").want(0, "Healthy: 1", "sizeUnits: 3", "problems: []")

	e.CreateService("unserved", harness.InNamespace("edge"), harness.OfClass(harness.Class))
	statusRun(e, "status -n edge").want(pluginFound, "edge/unserved: No Mooring controller was found for the class")

	e.Cloud.Configure(func(c *dosim.Config) { c.RatePerMinute, c.RatePerHour = dosim.Unlimited, 100000 })
	e.Cloud.SpendAllowance(dosim.Token, 90000)
	statusWait(e, "status -n shop", "Low", "little of its hourly allowance")

	e.Cloud.AddAccount("dop_v1_stranger")
	controller.Restart(harness.Setting("DO_ACCESS_TOKEN", "dop_v1_stranger"))
	statusWait(e, "status -n shop", "sees none of this cluster's Droplets")
}

func TestPluginShowsBackendsAndOpenNodePorts(t *testing.T) {
	e := harness.New(t)
	private := e.AddNodeOn(dosim.Droplet{Name: "private", NoPublicIP: true})
	controller := e.Start()
	regional := harness.Annotate("type", "REGIONAL")
	db := e.CreateService("db", regional, harness.Annotate("network", "INTERNAL"))
	listed := e.CreateService("listed", regional, harness.Annotate("allow-rules", "ip:192.0.2.7"))
	lb := e.CreateService("web", regional).WithPods().WaitReady()
	db.WithPods().WaitReady()
	listed.WithPods().WaitReady()
	why := func(args ...string) pluginRun { return pluginCommand(e, append([]string{"why"}, args...)...) }

	e.Equal(
		"an open Service is warned",
		strings.Contains(why("web").want(0, "Healthy", "no recent samples"), "nodePorts"),
		false,
	)
	e.Cloud.SetBackendHealth(lb.ID, false, harness.DropletIDs(e.Nodes...)...)
	why("web").want(pluginFound, "NoHealthyBackend", "0 of 3 Nodes pass; failing: node-1, node-2")
	e.Cloud.SetBackendHealth(lb.ID, true, private.Droplet.ID)
	why("web", "-o", "wide").want(0, "1 of 3 Nodes pass", "Backend private: Healthy")
	e.Cloud.SetBackendHealth(lb.ID, false, private.Droplet.ID)
	e.Cloud.SetBackendHealth(lb.ID, true, 999999) // it has left
	why(
		"web",
	).want(pluginFound, "default/web: NoHealthyBackend", "healthz-bind-address", "Cilium", "rollouts drop connections", "TCP port 10256")
	why("web", "-o", "json").want(pluginFound, `"node": "private"`, `"health": "Unhealthy"`)
	e.Cloud.AddToken("dop_v1_narrow", dosim.ScopesWithout("monitoring:read", "firewall:read")...)
	why("web").with("DO_ACCESS_TOKEN=dop_v1_narrow").want(0, "Healthy", "Give it monitoring:read")

	port := fmt.Sprint(db.Get().Spec.Ports[0].NodePort)
	why("db").want(0, "is INTERNAL", "nodePorts ("+port+")", "public addresses of node-1, node-2. ")
	why("db").with("DO_ACCESS_TOKEN=dop_v1_narrow").want(0, "which was not checked")
	statusTenant(e)
	statusRun(e, "why listed --as=tenant").want(0, "has an allow-list", "which was not checked")
	cover := func(node *harness.Node, ports string) {
		_, err := e.Cloud.CreateFirewall(
			godo.FirewallRequest{Name: node.Name, DropletIDs: harness.DropletIDs(node), InboundRules: []godo.InboundRule{
				{Protocol: "tcp", PortRange: ports, Sources: &godo.Sources{Addresses: []string{"0.0.0.0/0"}}},
				{Protocol: "tcp", PortRange: "all", Sources: &godo.Sources{Addresses: []string{"10.0.0.0/8"}}},
			}},
		)
		e.Must(err)
	}
	cover(e.Nodes[0], "22")
	cover(e.Nodes[1], port)
	why("db").want(0, "public addresses of node-2. ")
	e.Equal("closed node ports are warned of", strings.Contains(why("listed").want(0), "nodePorts"), false)

	e.CreateService("guest", harness.Annotate("shared", "none")).WaitCondition(harness.Synced, false)
	why("guest").want(pluginFound, "Asks for ports on: slb/none")

	// The controller's token is tried, whatever it has last published. The user's own says nothing of it.
	statusWait(e, "why db -o json", `"token": "Accepted"`)
	controller.Kill()
	e.Kubectl("apply", "-f", e.RepoPath("e2e/testdata/chart/incumbent.yaml"))
	e.Kubectl(
		"-n",
		"kube-system",
		"create",
		"secret",
		"generic",
		"digitalocean",
		"--from-literal=access-token=dop_v1_revoked",
	)
	why("db").with("DO_ACCESS_TOKEN=dop_v1_mistyped").want(0, "Healthy", "unauthorized")
	statusRun(e, "why db").want(pluginFound, "default/db: TokenRefused")

	for _, args := range [][]string{{"--help"}, {"why", "--help"}} {
		help := pluginCommand(e, args...).want(0, "--namespace", "kubectl mooring options")
		e.Equal("the help has kubectl's connection flags", strings.Contains(help, "--client-key"), false)
		e.Equal("the help has the controller's settings", strings.Contains(help, "--lb-adoption"), false)
	}
	options := pluginCommand(e, "options").want(0, "--client-key", "--context", "--lb-adoption", "--controller")
	e.Equal("the options have Markdown", strings.Contains(options, ".md)"), false)
}
