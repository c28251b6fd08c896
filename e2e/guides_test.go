package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/cel-go/cel"
	lua "github.com/yuin/gopher-lua"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

// guideConfirm runs the commands under a heading as a reader who says yes to every question.
func guideConfirm(t *testing.T, e *harness.Env, page, heading string, edit *strings.Replacer) string {
	// Each run of the plugin gets an answer of its own, since one may read ahead.
	const answering = `kubectl() { if [ "$2" = delete-orphan ]; then echo y | command kubectl "$@"; else command kubectl "$@"; fi; }` + "\n"
	return e.Output(e.Shell(answering + edit.Replace(harness.CodeBlocks(t, page, heading, "sh")[0])))
}

func TestPipelineGuide(t *testing.T) {
	const page = "docs/guides/deploy-from-a-pipeline.md"
	e := harness.New(t)
	e.Install("helm", e.Tool("helm"))
	e.AddForeignLB("taken")
	e.Start()
	argo, flux := pipelineArgoCheck(t, e, page), pipelineFluxCheck(t, e, page)
	wantHealth := func(what string, service *corev1.Service, status, message string) {
		fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(service)
		e.Must(err)
		e.Equal("Flux's answer "+what, flux(fields), status == "Healthy")
		e.Contains("Argo CD's answer "+what, argo(fields), status+": ", message)
	}
	script := harness.CodeBlocks(t, page, "Helm", "sh")[0]
	// A name can be taken between the plan and the upgrade. Leaving the plan out stands for that.
	unplanned := regexp.MustCompile(`kubectl mooring plan .*\n`).ReplaceAllString(script, "")
	deploy := func(script, service string, options ...harness.ServiceOption) pluginRun {
		options = append(options, func(s *corev1.Service) {
			s.Labels = map[string]string{"app.kubernetes.io/instance": "web"}
		})
		e.WriteFile("chart/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}")
		e.WriteFile("chart/templates/web.yaml", pluginManifest(e, service, options...))
		return pluginRun{e.Shell(script), e}
	}

	deploy(script, "web", harness.Named("taken")).want(pluginFound, "default/web: refuse", "LoadBalancerNameConflict")
	e.Equal("the Service after a failed plan", e.Kubectl("get", "service", "web", "--ignore-not-found"), "")

	t.Log("Helm is content without a load balancer, and only the wait fails.")
	deploy(unplanned, "web", harness.Named("taken")).want(pluginFound, "STATUS: deployed", "LoadBalancerNameConflict")
	web := e.Service("default", "web")
	e.Equal("addresses", web.Addresses(), []string{})
	wantHealth("without a load balancer", web.Get(), "Degraded", `"taken" is taken`)
	chartWantRefused(e, []string{"upgrade", "web", "./chart", "--wait=legacy", "--timeout=1s"}, "UPGRADE FAILED")

	deploy(script, "web", harness.Named("shop")).want(0)
	e.Equal("load balancers", len(e.Cloud.LBs()), 2)
	wantHealth("with one", web.Get(), "Healthy", "")
	for _, condition := range []string{harness.Ready, harness.Synced} {
		waiting := web.Get()
		meta.SetStatusCondition(&waiting.Status.Conditions,
			metav1.Condition{Type: condition, Status: metav1.ConditionFalse, Reason: "Provisioning", Message: "soon"})
		wantHealth("while waiting for "+condition, waiting, "Progressing", "soon")
	}

	t.Log("The plan stops a rename that would lose the IP.")
	lost := harness.CodeBlocks(t, page, "When the plan says", "console")[0]
	deploy(script, "renamed", harness.Named("shop")).want(pluginFound, strings.Replace(lost, "web-old", "web", 1))

	t.Log("Both of Helm's waits pass an edit that is refused.")
	deploy(unplanned, "web", harness.Named("taken")).want(pluginFound, "STATUS: deployed", "LoadBalancerNameConflict")
	e.Helm("upgrade", "web", "./chart", "--wait=legacy")
	wantHealth("after a refused edit", web.Get(), "Degraded", `"taken" is taken`)
	e.WantTotals(1, 0)

	wantHealth("before Mooring has looked", e.NewService("new"), "Progressing", "Waiting for Mooring")
	wantHealth("for a ClusterIP Service", e.Service("default", "kubernetes").Get(), "Healthy", "")
}

// pipelineArgoCheck returns the page's script, run as Argo CD does it: by gopher-lua, without most libraries.
func pipelineArgoCheck(t *testing.T, e *harness.Env, page string) func(map[string]any) string {
	var data map[string]string
	e.Must(yaml.Unmarshal([]byte(harness.CodeBlocks(t, page, "Argo CD", "yaml")[0]), &data))
	return func(fields map[string]any) string {
		state := lua.NewState(lua.Options{SkipOpenLibs: true})
		defer state.Close()
		lua.OpenBase(state)
		state.SetGlobal("obj", pipelineLuaValue(state, fields))
		e.Must(state.DoString(data["resource.customizations.health.Service"]))
		return fmt.Sprint(state.GetField(state.Get(-1), "status"), ": ", state.GetField(state.Get(-1), "message"))
	}
}

func pipelineLuaValue(state *lua.LState, value any) lua.LValue {
	table := state.NewTable()
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			table.RawSetString(key, pipelineLuaValue(state, item))
		}
	case []any:
		for _, item := range value {
			table.Append(pipelineLuaValue(state, item))
		}
	default:
		return lua.LString(fmt.Sprint(value)) // The script reads only texts.
	}
	return table
}

// pipelineFluxCheck returns the page's expression, parsed as Flux does it: unchecked, and with optional types.
func pipelineFluxCheck(t *testing.T, e *harness.Env, page string) func(map[string]any) any {
	var spec struct{ HealthCheckExprs []struct{ Current string } }
	e.Must(yaml.Unmarshal([]byte(harness.CodeBlocks(t, page, "Flux", "yaml")[0]), &spec))
	env, err := cel.NewEnv(cel.OptionalTypes())
	e.Must(err)
	ast, issues := env.Parse(spec.HealthCheckExprs[0].Current)
	e.Must(issues.Err())
	program, err := env.Program(ast)
	e.Must(err)
	return func(fields map[string]any) any {
		result, _, err := program.Eval(fields)
		e.Must(err)
		return result.Value()
	}
}

func TestIngressGuide(t *testing.T) {
	const page = "docs/guides/expose-an-ingress.md"
	e := harness.New(t)
	e.Start()
	for _, test := range []struct {
		heading, path, namespace, name, kind string
		mode                                 corev1.LoadBalancerIPMode
	}{
		{"ingress-nginx", "controller.service", "ingress", "prod-nginx", "REGIONAL", corev1.LoadBalancerIPModeProxy},
		{"Traefik", "service", "traefik", "prod-traefik", "REGIONAL_NETWORK", corev1.LoadBalancerIPModeVIP},
		{"Gateway API", "spec.infrastructure", "gateway", "prod-gateway", "REGIONAL_NETWORK", corev1.LoadBalancerIPModeVIP},
	} {
		var values map[string]any
		e.Must(yaml.Unmarshal([]byte(harness.CodeBlocks(t, page, test.heading, "yaml")[0]), &values))
		annotations, _, err := unstructured.NestedStringMap(values, strings.Split(test.path+".annotations", ".")...)
		e.Must(err)
		service := e.CreateService(
			"controller",
			harness.InNamespace(test.namespace),
			harness.Ports(harness.TCP(80), harness.TCP(443)),
			func(s *corev1.Service) {
				s.Annotations, s.Spec.ExternalTrafficPolicy = annotations, corev1.ServiceExternalTrafficPolicyLocal
			},
		)
		lb := service.WithPods().WaitReady()
		service.WaitCondition(harness.Synced, true)
		e.Equal(
			test.heading,
			[]any{lb.Name, lb.Type, lb.EnableProxyProtocol, *service.Get().Status.LoadBalancer.Ingress[0].IPMode},
			[]any{test.name, test.kind, test.kind == "REGIONAL", test.mode},
		)
		service.WantNoWarnings()
		if test.namespace == "ingress" {
			e.Contains("the check", e.RunGuide(page, "Check", nil), "ingress/controller")
		}
		service.Delete().WaitGone()
	}
	e.WantTotals(3, 0)

	gateway := harness.CodeBlocks(t, page, "Gateway API", "yaml")[0]
	pluginCommand(e, "lint", "--strict", "-f", "-").input(gateway).want(0, "1 other object: 0 errors")
	misspelt := strings.Replace(gateway, "deletion-policy: retain", "netwrok: INTERNAL", 1)
	pluginCommand(e, "lint", "-f", "-").input(misspelt).want(pluginFound, "Gateway prod", "did you mean")
}

func TestRetireGuide(t *testing.T) {
	e := harness.New(t)
	stranger := e.AddForeignLB("legacy")
	e.Cloud.AddTags("workers")
	e.PutSecret(testca.New().Issue().Secret("default", "tls"))
	e.Start(e.AllowSecrets("default"), harness.Setting("LB_BACKEND_MODE", "tag"), harness.Setting("CLUSTER_NAME", "prod"),
		harness.Setting("PUBLIC_ACCESS_FIREWALL_NAME", "nodes"), harness.Setting("PUBLIC_ACCESS_FIREWALL_TAGS", "workers"))
	e.CreateShared("edge", nil)
	disowned := e.CreateService("disowned", harness.Named("let-go"))
	for _, service := range []*harness.Service{
		e.CreateService("kept", harness.Annotate("deletion-policy", "retain"), harness.Annotate("certificate-secret", "tls"), harness.Ports(harness.TCP(443))),
		e.CreateService("web", harness.InNamespace("shop")), e.CreateService("member", harness.Joining("edge", 80)), disowned,
	} {
		service.WaitCondition(harness.Ready, true)
	}
	left := disowned.WaitReady()
	disowned.Update(harness.Disowned())
	e.Wait("it to be let go", func() bool { return disowned.Binding() == nil })
	e.Equal("uploads", len(e.Cloud.Certificates()), 1)

	output := guideConfirm(t, e, "docs/guides/retire-a-cluster.md", "1. Delete", strings.NewReplacer())
	e.Contains("the output", output, left.ID, stranger.ID)
	e.WantTotals(4, 3)
	e.WantUntouched(stranger)
	e.Service("default", "kubernetes")

	e.Cloud.DeleteLB(left.ID) // in the control panel
	e.Eventually("the clean-up", func() error {
		if tags, uploads := slices.Sorted(
			slices.Values(e.Cloud.Tags()),
		), e.Cloud.Certificates(); len(uploads) > 0 ||
			!slices.Equal(tags, []string{"k8s-cluster:prod", "workers"}) {
			return fmt.Errorf("there are the tags %q and %d uploads", tags, len(uploads))
		}
		return nil
	})
	e.Equal("firewalls", len(e.Cloud.Firewalls()), 1)
}
