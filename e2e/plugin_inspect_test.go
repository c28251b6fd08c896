package e2e

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/digitalocean/godo"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// pluginOddName has what a terminal, HCL or JSON would act on.
const pluginOddName = "a\"b\\ ${x} $${y} %{if} \x1b[31m\u009b\u202e\n# é 🙂"

func TestPluginListsAndExplains(t *testing.T) {
	e := harness.New(t)
	e.Start()
	web := e.CreateService(
		"web",
		harness.Named("shop"),
		harness.Annotate("type", "REGIONAL"),
		harness.Annotate("hostname", "shop.example.com"),
	)
	lb := web.WithPods().WaitReady()
	web.WaitCondition(harness.Synced, true)
	kept := pluginRetained(e, "kept")["kept"]
	e.CreateService("clash", harness.Named("shop")).WaitCondition(harness.Synced, false, "taken")
	e.CreateService("typo", harness.InNamespace("team"), harness.Annotate("type", "REGIONAL"), harness.Annotate("protocol", pluginOddName)).
		WaitCondition(harness.Synced, false, "protocol")
	e.CreateService("other", harness.InNamespace("team"), harness.OfClass("example.com/other"))

	type row struct{ Service, Name, ID, IP, Phase, Health string }
	want := []row{
		{Service: "clash", Phase: "Pending", Health: "LoadBalancerNameConflict"},
		{"kept", "kept", kept.ID, kept.IP, "Retained", "NoService"},
		{"web", "shop", lb.ID, lb.IP, "Bound", "Healthy"},
	}
	e.Equal("list", pluginItems[row](pluginCommand(e, "list"), 0), want)
	var inYAML struct{ Items []row }
	e.Must(yaml.Unmarshal([]byte(pluginCommand(e, "list", "-A", "-o", "yaml").want(0)), &inYAML))
	e.Equal(
		"list -A",
		inYAML.Items,
		append(want, row{Service: "other", Health: "Unreported"}, row{Service: "typo", Health: "InvalidConfiguration"}),
	)
	table := strings.Split(pluginCommand(e, "list", "-o", "wide").want(0), "\n")
	e.Equal("a wide row", strings.Fields(table[3]), []string{
		"default/web",
		"shop",
		lb.ID,
		lb.IP,
		"Bound",
		"Healthy",
		"REGIONAL",
		lb.IPv6,
		"<none>",
		"default.web",
		"<none>",
		"1",
		"$12",
		"delete",
	})
	pluginCommand(e, "list", "-n", "empty", "-o", "json").want(0, `"items": []`)

	pluginCommand(e, "why", "service/web").want(0, "default/web: Healthy", lb.IP)
	pluginCommand(
		e,
		"why",
		"clash",
	).want(pluginFound, "is taken by load balancer "+lb.ID, "What to do:", "Choose another name")
	pluginCommand(
		e,
		"why",
		"team/typo",
	).want(pluginFound, "InvalidConfiguration", harness.Prefix+"protocol", "Correct the setting")
	pluginCommand(
		e,
		"why",
		"other",
		"-n",
		"team",
		"-o",
		"json",
	).want(pluginFound, "No Mooring controller was found for the class example.com/other")
	pluginCommand(e, "why", "kept").want(pluginFailed, "Retained")
	pluginCommand(e, "why", "nothing").want(pluginFailed, "not found")
	pluginCommand(e, "why").want(pluginUsage, "See 'kubectl mooring why --help'")
	pluginCommand(e, "list", "-o", "xml").want(pluginUsage, "json, yaml, wide")
	pluginCommand(e, "lsit").want(pluginUsage, "Did you mean this?\n  li")
	pluginCommand(e, "list", "--context", "nowhere").want(pluginFailed, `"nowhere"`)

	// A tenant may read no more than the Services of one namespace, and has no token.
	e.Create(
		&rbacv1.Role{
			ObjectMeta: metav1.ObjectMeta{Namespace: "team", Name: "tenant"},
			Rules: []rbacv1.PolicyRule{
				{APIGroups: []string{""}, Resources: []string{"services"}, Verbs: []string{"get", "list"}},
			},
		},
		&rbacv1.RoleBinding{
			ObjectMeta: metav1.ObjectMeta{Namespace: "team", Name: "tenant"},
			RoleRef: rbacv1.RoleRef{
				Kind: "Role",
				Name: "tenant",
			},
			Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: "tenant"}},
		},
	)
	e.Eventually("the tenant's rights", func() error {
		return pluginCommand(e, "list", "-n", "team", "--as=tenant").Run()
	})
	pluginCommand(
		e,
		"why",
		"team/typo",
		"--as=tenant",
	).with("DO_ACCESS_TOKEN=").
		want(pluginFound, "Correct the setting", "Not checked")

	// kubectl finds the plugin, and its completion, on PATH.
	e.Must(os.Mkdir(e.Path("bin"), 0o700))
	for _, name := range []string{"kubectl-mooring", "kubectl_complete-mooring"} {
		e.Must(os.Symlink(e.Binary(harness.PluginBinary), e.Path("bin/"+name)))
	}
	kubectl := func(args ...string) pluginRun {
		return pluginRun{e.Command(e.Tool("kubectl"), args...), e}.with("PATH=" + e.Path("bin"))
	}
	kubectl("mooring", "list").want(0, lb.ID)
	kubectl("__complete", "mooring", "why", "").want(0, "clash\nweb\n")
	pluginCommand(e, "completion", "bash").want(0, "complete -o default")
}

func TestPluginWritesTerraform(t *testing.T) {
	e := harness.New(t)
	tf := newTerraform(t, e, "example", "load_balancer:read")
	e.Start()
	web := e.CreateService("web", harness.InNamespace("1st"), harness.Named("Prod.web")).WaitReady()
	service := e.CreateService("odd")
	odd := service.WithPods().WaitReady()
	e.Cloud.EditLB(odd.ID, func(lb *godo.LoadBalancer) { lb.Name = pluginOddName })
	e.Wait("the name to show", func() bool { return service.Binding().Status.Name == pluginOddName })

	e.WriteFile("example/generated.tf", pluginCommand(e, "terraform").want(0))
	e.WriteFile("example/outputs.tf", `terraform {
  required_providers {
    digitalocean = { source = "digitalocean/digitalocean" }
  }
}
output "ips" {
  value = [data.digitalocean_loadbalancer._1st_web.ip, data.digitalocean_loadbalancer.default_odd.ip]
}
`)
	tf.run("fmt -check generated.tf")
	tf.mirror()
	tf.run("init")
	tf.run("apply")
	var ips []string
	e.Must(json.Unmarshal([]byte(tf.run("output -json ips")), &ips))
	e.Equal("IPs", ips, []string{web.IP, odd.IP})
	e.Equal(
		"blocks of one namespace",
		strings.Count(pluginCommand(e, "terraform", "-n", "1st").want(0, "Prod.web"), "data "),
		1,
	)

	e.Equal("the name in JSON", pluginItems[struct{ Name string }](pluginCommand(e, "list"), 0)[0].Name, pluginOddName)
	for _, args := range [][]string{{"list"}, {"list", "-o", "yaml"}, {"why", "odd"}, {"plan"}} {
		pluginCommand(e, args...).want(0, "[31m")
	}
}

func TestPluginLintsOffline(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	lint := func(args ...string) pluginRun {
		return pluginCommand(e, append([]string{"lint"}, args...)...).with("KUBECONFIG="+e.Path("none"), "DO_ACCESS_TOKEN=")
	}
	e.Must(os.CopyFS(e.Path("examples"), os.DirFS("../docs/examples/services")))
	lint("--strict", "-f", "examples").want(0, "Services: 0 errors, 0 warnings")

	const faulty = `# Source: chart/templates/all.yaml
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, annotations: {count: 1}}
---
apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    service.beta.kubernetes.io/do-loadbalancer-enable-proxy-protocol: true
    service.beta.kubernetes.io/do-loadbalancer-http-ports: 443
    service.beta.kubernetes.io/do-loadbalancer-protocol: "\e[31m"
    service.beta.kubernetes.io/do-loadbalancer-floating-ip: "203.0.113.7"
spec:
  type: LoadBalancer
  ports: [{port: 443}]
`
	e.WriteFile("app/deep/web.yml", "\ufeff"+strings.ReplaceAll(faulty, "\n", "\r\n"))
	lint("-f", "app").want(pluginFound,
		`app/deep/web.yml:12: error: Service web: the value of "`+harness.Prefix+`enable-proxy-protocol" is a boolean`,
		`web.yml:13: error`, `quote it: "443"`, "web.yml:14: error", "web.yml:15: warning", "Checked 1 Service: 3 errors, 1 warning.")
	lint("-f", "-", "-o", "json").input(faulty).want(pluginFound, `"file": "<stdin>"`, `"line": 12`, `"errors": 3`)

	http := pluginManifest(e, "web", harness.Annotate("protocol", "http"))
	lint("-f", "-").input(http).want(0, "0 errors, 1 warning")
	lint("-f", "-", "--strict").input(http).want(pluginFound)
	lint("-f", "-", "--strict").with("DEFAULT_LB_TYPE=REGIONAL").input(http).want(0)
	lint("-f", "-").with("CLUSTER_NAME=gke_my-project_europe-west1_prod").input(http).want(0)
	lint(
		"-f",
		"-",
	).input(pluginManifest(e, "a", harness.Named("twin"))+pluginManifest(e, "b", harness.Named("twin"))).
		want(0, "is asked for at <stdin>:6 too")

	values := e.WriteFile("prod.yaml", "service: {type: LoadBalancer}\n")
	lint("-f", values).want(pluginFailed, "no Kubernetes objects", "helm template", "kustomize build")
	template := e.WriteFile("template.yaml", "kind: Service\nmetadata:\n  name: {{ .Release.Name }}\n")
	lint("-f", template).want(pluginFound, "template.yaml:1: error", "helm template")

	lint("-f", "-").input(strings.Repeat("#", 64<<20+1)).want(pluginFailed, "over 64 MiB")
	lint("-f", "-").input(strings.Repeat("[", 1<<20)).want(pluginFound, "exceeded max depth")
	lint("-f", "-").want(pluginFailed, "no Kubernetes objects")
	lint("-f", "missing.yaml").want(pluginFailed, "missing.yaml")
	lint().want(pluginUsage, "-f")
	e.Equal("requests to the cloud", len(e.Cloud.Log()), 0)
}
