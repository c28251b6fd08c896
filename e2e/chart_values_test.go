package e2e

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/digitalocean/godo"
	"sigs.k8s.io/yaml"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

type chartSchema struct{ Properties map[string]chartSchema }

func TestChartValues(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	template := []string{"template", "mooring", e.Chart(), "--namespace=kube-system"}
	for set, want := range map[string]string{
		"replicas=2":                                      "replicas",
		"settings.LB_ADOPTON=never":                       "LB_ADOPTON",
		"settings.LB_ADOPTION=sometimes":                  "LB_ADOPTION",
		"settings.DO_ACCESS_TOKEN=x":                      "DO_ACCESS_TOKEN",
		"metrics.alerts.enabled=true":                     "need metrics.enabled=true",
		"webhook.enabled=true,webhook.tlsSecretName=mine": "go together",
	} {
		chartWantRefused(e, append(slices.Clip(template), "--set="+set), want)
	}

	// Every value that is passed through must make objects that the API server takes.
	values := e.WriteFile("values.yaml", `
image: {repository: localhost/other, tag: "1", digest: "sha256:`+strings.Repeat("0", 64)+`", pullSecrets: [pull]}
token: {secretName: "123", secretKey: "true"}
settings: {LB_NAME_TEMPLATE: "{namespace}-{name}", DO_API_RATE_LIMIT_QPS: 0.5, WORKER_NODE_LABELS: "a=b", LB_DEFAULT_ANNOTATIONS: "protocol: \"http\"\n# c"}
extraEnv: [{name: HTTPS_PROXY, value: "http://127.0.0.1:3128"}]
controller: &pod
  replicas: 2
  extraArgs: [-v=2]
  priorityClassName: system-node-critical
  nodeSelector: {pool: system}
  nodeAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      nodeSelectorTerms: [{matchExpressions: [{key: spot, operator: DoesNotExist}]}]
  tolerations: [{key: dedicated, operator: Exists}]
  podAnnotations: {note: "1"}
  podLabels: {team: "true", app: ignored}
nodeAgent: {enabled: true, nodeSelector: {pool: edge}, podLabels: {team: "true"}, podAnnotations: {note: "1"}}
webhook: {<<: *pod, enabled: true, tlsSecretName: mine, caBundle: pem}
metrics: {enabled: true, dashboard: {enabled: true}}
`)
	for _, class := range []string{"", chartClass} {
		rendered := e.Helm(append(slices.Clip(template), "--values", values, "--set=loadBalancerClass="+class)...)
		applied := e.Kubectl(
			"create",
			"--dry-run=server",
			"--validate=strict",
			"--output=json",
			"--filename",
			e.WriteFile("rendered.yaml", rendered),
		)
		e.Contains(
			"the objects",
			applied,
			`"localhost/other:1@sha256:000`,
			`"protocol: \"http\"\n# c"`,
			`"0.5"`,
			`"dedicated"`,
			`"spot"`,
			`"pool": "system"`,
			`"pool": "edge"`,
			`"HTTPS_PROXY"`,
		)
	}

	var schema chartSchema
	e.Must(json.Unmarshal([]byte(e.RepoFile("releases/chart/values.schema.json")), &schema))
	settings := []string{
		"DO_ACCESS_TOKEN_FILE",
		"LB_CERTIFICATE_NAMESPACES",
		"LB_CLASS",
		"METRICS_ADDR",
	} // These have values of their own.
	settings = slices.AppendSeq(settings, maps.Keys(schema.Properties["settings"].Properties))
	known := []string{"CLUSTER_NAME"} // Its flag is the framework's.
	help := e.Output(e.Command(e.Binary(harness.ControllerBinary), "--help"))
	for _, match := range regexp.MustCompile(`\[([A-Z][A-Z_]+)\]`).FindAllStringSubmatch(help, -1) {
		known = append(known, match[1])
	}
	e.Equal("the schema's settings", slices.Sorted(slices.Values(settings)), slices.Sorted(slices.Values(known)))

	manual := e.RepoFile("docs/reference/chart.md")
	for _, section := range []string{"image", "token", "controller", "nodeAgent", "webhook", "metrics"} {
		for name := range schema.Properties[section].Properties {
			if !strings.Contains(manual, "."+name) {
				t.Errorf("docs/reference/chart.md does not describe the value %s.%s", section, name)
			}
		}
	}
}

func TestChartMonitoring(t *testing.T) {
	e := harness.New(t)
	promtool := optionalTool(t, "promtool")
	e.Output(e.Command(promtool, "test", "rules", e.RepoPath("releases/alerts_test.yaml")))

	chartInstallCRDs(e, "monitoring.coreos.com", "ServiceMonitor", "PrometheusRule")
	release, address := chartRelease{e, "mooring", "kube-system"}, e.FreeAddr()
	e.Cloud.AddTags("workers")
	release.helm(
		"install",
		"--set=settings.PUBLIC_ACCESS_FIREWALL_NAME=workers,settings.PUBLIC_ACCESS_FIREWALL_TAGS=workers",
	)
	chartRunDocumented(e, "monitor.md", "helm upgrade")
	get := func(kind, path string) string {
		return e.Kubectl(
			"get",
			kind,
			"--namespace=kube-system",
			"--selector=app.kubernetes.io/component=metrics",
			"--output=jsonpath={.items[0]"+path+"}",
		)
	}

	type rule struct {
		Record string `json:"record"`
		Expr   string `json:"expr"`
	}
	var alerts struct{ Groups []struct{ Rules []rule } }
	e.Must(json.Unmarshal([]byte(get("prometheusrules", ".spec")), &alerts))
	queries := alerts.Groups[0].Rules
	job := get("services", ".metadata.name")
	for _, query := range queries {
		e.Contains("an alert's query", query.Expr, fmt.Sprintf("job=%q", job))
	}
	var dashboard struct{ Panels []struct{ Targets []rule } }
	e.Must(json.Unmarshal([]byte(get("configmaps", `.data.mooring\.json`)), &dashboard))
	for _, panel := range dashboard.Panels {
		queries = append(queries, panel.Targets...)
	}
	for i := range queries {
		queries[i].Record = fmt.Sprint("query_", i)
	}
	parsed, err := yaml.Marshal(map[string]any{"groups": []any{map[string]any{"name": "all", "rules": queries}}})
	e.Must(err)
	e.Output(e.Command(promtool, "check", "rules", e.WriteFile("queries.yaml", string(parsed))))

	release.start(e.WriteFile("token", dosim.Token), harness.Setting("METRICS_ADDR", address))
	e.Cloud.AddCertificate(godo.Certificate{Name: "site"})
	e.CreateService("web", harness.Ports(harness.TCP(443)), harness.Annotate("certificate-name", "site")).WaitReady()
	e.Eventually("every metric and label that a query names", func() error {
		exposed, err := chartGet("http://" + address + "/metrics")
		if err != nil {
			return err
		}
		for _, query := range queries {
			if err := chartCheckQuery(query.Expr, exposed); err != nil {
				return fmt.Errorf("%s: %w", query.Expr, err)
			}
		}
		return nil
	})
}

// chartCheckQuery wants a series for each metric of the query, with the labels that it groups by and compares.
func chartCheckQuery(query, exposed string) error {
	var series string
	// A metric is a name with an underscore that is not a function's, a grouping label's or a label's value.
	for _, match := range regexp.MustCompile(`by \(.*?\)|([a-z]+_[a-z_]+)([("]?)`).FindAllStringSubmatch(query, -1) {
		if match[1] == "" || match[2] != "" {
			continue
		}
		lines := regexp.MustCompile(`(?m)^`+match[1]+`[{ ].*`).FindAllString(exposed, -1)
		if len(lines) == 0 {
			return fmt.Errorf("there is no metric %s", match[1])
		}
		series += strings.Join(lines, "\n")
	}
	if series == "" {
		return errors.New("it names no metric")
	}
	var wanted []string
	for _, match := range regexp.MustCompile(`by \((.*?)\)|(\w+)(?:!?=("\w+")|=~)`).FindAllStringSubmatch(query, -1) {
		for label := range strings.SplitSeq(match[1]+match[2], ", ") {
			wanted = append(wanted, label+"="+match[3])
		}
	}
	for _, label := range wanted {
		if !strings.HasPrefix(label, "job=") && !strings.Contains(series, label) {
			return fmt.Errorf("no series has %s", label)
		}
	}
	return nil
}

func TestChartManual(t *testing.T) {
	const token = "dop_v1_documented"
	e := harness.New(
		t,
		harness.WithNodes(0),
		harness.WithSetting("REGISTRY", "registry.example.com/team"),
		harness.WithSetting("DIGITALOCEAN_TOKEN", token),
	)
	get := func(object, path string) string {
		return e.Kubectl("get", "--namespace=kube-system", object, "--output=jsonpath={"+path+"}")
	}
	const images = ".items[*].spec.template.spec.containers[0].image"
	image := "localhost/mooring:" + e.Version()

	for _, text := range []string{"create secret", "kubectl replace", "helm install mooring ", "helm install mooring-class"} {
		chartRunDocumented(e, "install.md", text)
	}
	chartRunDocumented(e, "upgrade.md", "helm upgrade")
	e.Equal(
		"the token",
		get("secret/digitalocean", ".data.access-token"),
		base64.StdEncoding.EncodeToString([]byte(token)),
	)
	e.Equal("images", get("deployments", images), image+" "+image)

	chartInstallCRDs(e, "cert-manager.io", "Issuer", "Certificate")
	chartRunDocumented(e, "check-at-apply.md", "helm upgrade")
	e.Equal("images with the webhook", get("deployments", images), strings.Join([]string{image, image, image}, " "))

	chartRunDocumented(e, "install.md", "helm uninstall")
	e.Kubectl("delete", "crd", "issuers.cert-manager.io", "certificates.cert-manager.io")
	e.Equal("what is left", get("deployments", ".items[*].metadata.name"), "mooring-class")
	for _, text := range []string{e.Version() + ".yml", "mooring.dev_loadbalancerbindings.yaml"} {
		chartRunDocumented(e, "install.md", text)
	}
	e.Equal("images", get("deployments", images), "registry.example.com/team/mooring:"+e.Version()+" "+image)
	e.Contains("the CRDs", e.Kubectl("get", "crd", "--output=name"), "loadbalancerbindings", "sharedloadbalancers")

	controller := e.Start()
	e.AddNode("node")
	e.CreateShared("edge", nil).WaitServing(e.CreateService("web", harness.Joining("edge", 80)))
	controller.Kill()
	e.Kubectl("delete", "--filename", e.Manifest(harness.ControllerBinary))
	e.Equal("bindings", len(e.Bindings()), 1)
	chartRunDocumented(e, "install.md", "delete crd")
	e.Equal("the CRDs", e.Kubectl("get", "crd", "--output=name"), "")
	e.WantTotals(1, 0)
}

func TestChartGrantsSecretsOnlyWhereAsked(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	for namespaces, want := range map[string][]string{`[]`: nil, `["shop","123"]`: {"Role shop", "Role 123"}, `["shop","*"]`: {"ClusterRole "}} {
		var got []string
		for _, object := range e.Objects(e.Helm("template", "mooring", e.Chart(), "--set=webhook.enabled=true", "--set-json=certificates.namespaces="+namespaces)) {
			if strings.Contains(fmt.Sprint(object.Object["rules"]), "secrets") {
				got = append(got, object.GetKind()+" "+object.GetNamespace())
			}
		}
		e.Equal("who may read Secrets with "+namespaces, got, want)
	}
}
