package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

const movingChart = `apiVersion: v1
kind: Service
metadata:
  name: {{ .Values.name }}
  labels:
    app.kubernetes.io/instance: {{ .Release.Name }}
  annotations: {{ toJson .Values.annotations }}
spec:
  type: LoadBalancer
  ports:
    - port: 80
`

// Nothing changes the cluster here but helm and the pipeline guide's commands.
func TestHelmReleaseChangesTypeNameAndNamespace(t *testing.T) {
	e := harness.New(t)
	e.Install("helm", e.Tool("helm"))
	e.Start()
	e.WriteFile("chart/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}")
	e.WriteFile("chart/templates/web.yaml", movingChart)
	script := harness.CodeBlocks(t, "docs/guides/deploy-from-a-pipeline.md", "Helm", "sh")[0]
	pipeline := func(script, namespace, service string, annotations []string) pluginRun {
		values := fmt.Sprintf("name: %s\nannotations:\n  %s\n", service, strings.Join(annotations, "\n  "))
		e.WriteFile("chart/values.yaml", values)
		script = strings.Replace(script, "--install", "--install --create-namespace", 1)
		return pluginRun{e.Shell(strings.ReplaceAll(script, "\n", " -n "+namespace+"\n")), e}
	}

	annotations := []string{
		harness.Prefix + "name: prod-web",
		harness.Prefix + `adopt-by-name: "true"`,
		harness.Prefix + `healthcheck-healthy-threshold: "2"`,
	}
	pipeline(script, "default", "web", annotations).want(0, "default/web: create, new IP")
	web := e.Service("default", "web")
	first := web.WaitReady()

	t.Log("A change of type loses the IP, so the plan stops it until that is accepted.")
	annotations = append(annotations, harness.Prefix+"type: REGIONAL", harness.Prefix+"replacement-overlap: 1h")
	pipeline(script, "default", "web", annotations).want(pluginFound, "default/web: replace, IP LOST")
	e.WantTotals(1, 0)
	accepting := strings.Replace(script, "--prune", "--fail-on=refusal --prune", 1)
	pipeline(accepting, "default", "web", annotations).want(0, "default/web: replace, IP LOST", "default/web: Serving")
	second := e.LB(web.Binding().Spec.LoadBalancerID)
	e.Equal("the new load balancer", []string{second.Name, second.Type}, []string{"prod-web", "REGIONAL"})
	e.Equal("the first address, as soon as the wait is over", web.Addresses()[0], second.IP)
	e.Equal("the old load balancer's backends", e.LB(first.ID).DropletIDs, first.DropletIDs)

	t.Log("A rename keeps the IP. The old Service takes its previous load balancer along.")
	pipeline(script, "default", "store", annotations).want(0,
		"default/web: retain, IP kept", first.IP+", ends now", "default/store: adopt, IP kept", "default/store: Serving")
	e.Equal("the addresses after the rename", e.Service("default", "store").Addresses(), []string{second.IP})
	web.WaitGone()

	t.Log("So does a move to another namespace.")
	disowned := append([]string{harness.DisownAnnotation + `: "true"`}, annotations...)
	pipeline(script, "default", "store", disowned).want(0, "default/store: disown, IP kept")
	e.Settled()
	pipeline(script, "shop", "store", annotations).want(0, "shop/store: adopt, IP kept", "shop/store: Serving")
	e.Helm("uninstall", "web", "--namespace=default", "--wait")
	e.Settled()
	moved := e.Service("shop", "store")
	e.Equal("the addresses after the move", moved.Addresses(), []string{second.IP})
	e.Equal("the target port", e.LB(second.ID).ForwardingRules[0].TargetPort, int(moved.Get().Spec.Ports[0].NodePort))
	e.WantTotals(2, 1)
	e.Equal("bindings", len(e.Bindings()), 1)
}
