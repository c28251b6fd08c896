package e2e

import (
	"regexp"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

// guideManifest returns a Service with the metadata of a guide's YAML laid over it.
func guideManifest(e *harness.Env, fragment string, options ...harness.ServiceOption) string {
	overlay := func(s *corev1.Service) { e.Must(yaml.Unmarshal([]byte(fragment), s)) }
	return pluginManifest(e, "web", append(options, overlay)...)
}

// runGuideAsShown runs the commands under a heading, and checks that they print what the guide says.
// Addresses and times may differ.
func runGuideAsShown(t *testing.T, e *harness.Env, page, heading string, files map[string]string) {
	t.Helper()
	varying := regexp.MustCompile(`\d+(\.\d+){3}|\d{4}-\S+Z`)
	output := varying.ReplaceAllString(e.RunGuide(page, heading, files), "")
	shown := varying.ReplaceAllString(harness.CodeBlocks(t, page, heading, "console")[0], "")
	for line := range strings.Lines(shown) {
		e.Contains("the output under "+heading, output, strings.TrimRight(line, " …\n"))
	}
}

// One load balancer goes through the guides in turn, and keeps its IP.
func TestNamingAndKeepingGuides(t *testing.T) {
	const page = "docs/guides/keep-or-move-an-ip.md"
	e := harness.New(t)
	e.Start()
	lb := e.CreateService("web").WaitReady()

	e.RunGuide("docs/guides/name-a-load-balancer.md", "Set the name", nil)
	e.Equal("the name, as soon as the wait is over", e.LB(lb.ID).Name, "prod-web")

	named := harness.Named("prod-web")
	retaining := harness.CodeBlocks(t, page, "Keep it", "yaml")[0]
	runGuideAsShown(t, e, page, "Keep it", map[string]string{"web.yaml": guideManifest(e, retaining, named)})
	e.Equal("the next Service's IP", e.CreateService("web", named).WaitReady().IP, lb.IP)

	renamed := harness.CodeBlocks(t, page, "Rename", "yaml")[0]
	runGuideAsShown(t, e, page, "Rename", map[string]string{"store.yaml": guideManifest(e, renamed)})
	e.Equal("the addresses under the new name", e.Service("default", "store").Addresses(), []string{lb.IP})

	e.Kubectl("create", "namespace", "shop")
	edits := harness.CodeBlocks(t, page, "Move it", "yaml")
	disown := func(s *corev1.Service) { e.Must(yaml.Unmarshal([]byte(edits[0]), s)) }
	runGuideAsShown(t, e, page, "Move it", map[string]string{
		"store.yaml": guideManifest(e, renamed, disown),
		"shop.yaml":  guideManifest(e, edits[1]),
	})
	e.Equal("the addresses in the other namespace", e.Service("shop", "web").Addresses(), []string{lb.IP})
	e.Settled()
	e.WantTotals(1, 0)
}

func TestChangeTypeGuide(t *testing.T) {
	const page = "docs/guides/change-type-or-network.md"
	e := harness.New(t)
	e.Start()
	options := []harness.ServiceOption{harness.Named("prod-web"), harness.Annotate("healthcheck-healthy-threshold", "2")}
	pluginApply(e, pluginManifest(e, "web", options...))
	web := e.Service("default", "web").WithPods()
	old := web.WaitReady()

	edited := guideManifest(e, harness.CodeBlocks(t, page, "1. Edit", "yaml")[0], options...)
	runGuideAsShown(t, e, page, "2. See", map[string]string{"web.yaml": edited})
	e.WantTotals(1, 0)
	runGuideAsShown(t, e, page, "3. Apply", nil)
	next := e.LB(web.Binding().Spec.LoadBalancerID)
	e.Equal("the new load balancer", []string{next.Name, next.Type}, []string{"prod-web", "REGIONAL"})
	e.Equal("the addresses", web.Addresses(), []string{next.IP, old.IP})
	e.Contains("the old one's name", e.LB(old.ID).Name, "prod-web-previous-")

	web.Update(harness.Annotate("replacement-overlap", "0s"))
	e.Wait("the old load balancer to go", func() bool { return len(e.Bindings()) == 1 && len(web.Addresses()) == 1 })
	e.WantTotals(2, 1)
}

func TestHTTPSGuide(t *testing.T) {
	const page = "docs/guides/serve-https.md"
	e := harness.New(t)
	e.Kubectl("create", "namespace", "shop")
	e.Start(e.AllowSecrets("shop"))
	e.RunGuide(page, "Name the Secret", nil)
	ingress := e.Service("shop", "ingress")
	before := ingress.WaitReady()
	e.Equal(
		"before the first issue",
		[]any{before.Type, len(before.ForwardingRules), before.RedirectHttpToHttps},
		[]any{"REGIONAL", 1, false},
	)

	// The reader waits while cert-manager works, so a missing Secret must not end the wait.
	pluginCommand(
		e,
		"wait",
		"shop/ingress",
		"--timeout=3s",
	).want(pluginFound, "not ready after 3s", "CertificateUnavailable")
	e.PutSecret(testca.New().Issue().Secret("shop", "shop-tls"))
	e.RunGuide(page, "Have the certificate issued", nil)
	after := e.LB(before.ID)
	e.Equal("once the wait is over", []any{len(after.ForwardingRules), after.RedirectHttpToHttps}, []any{2, true})
}
