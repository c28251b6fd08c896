package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestChartPointsTheControllerButNotTheWebhookAtTheAPIServer(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	template := []string{"template", "mooring", e.Chart(), "--set=webhook.enabled=true"}
	address := func(component, set string) string {
		rendered := e.Helm(
			append(slices.Clip(template), "--set="+set, "--show-only=templates/"+component+"/deployment.yaml")...)
		var found []string
		for _, match := range regexp.MustCompile(`name: (KUBERNETES_\w+)\s+value: "(.*)"`).FindAllStringSubmatch(rendered, -1) {
			found = append(found, match[1]+"="+match[2])
		}
		return strings.Join(found, " ")
	}
	for set, want := range map[string]string{
		"controller.apiServer.port=443":                                   "",
		"controller.apiServer.host=10.110.0.2":                            "KUBERNETES_SERVICE_HOST=10.110.0.2 KUBERNETES_SERVICE_PORT=6443",
		"controller.apiServer.host=fd00::2,controller.apiServer.port=443": "KUBERNETES_SERVICE_HOST=fd00::2 KUBERNETES_SERVICE_PORT=443",
	} {
		e.Equal("the controller with "+set, address("controller", set), want)
	}
	e.Equal("the webhook", address("webhook", "controller.apiServer.host=10.110.0.2"), "")
	for _, host := range []string{"https://api.example", "10.110.0.2:6443"} {
		chartWantRefused(e, append(slices.Clip(template), "--set=controller.apiServer.host="+host), "apiServer")
	}
}
