package e2e

import (
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

// One load balancer goes through the guides in turn, and keeps its IP.
func TestNamingAndKeepingGuides(t *testing.T) {
	const keeping = "docs/guides/keep-or-move-an-ip.md"
	e := harness.New(t)
	e.Start()
	lb := e.CreateService("web").WaitReady()

	e.RunGuide("docs/guides/name-a-load-balancer.md", "Set the name", nil)
	e.Equal("the name, as soon as the wait is over", e.LB(lb.ID).Name, "prod-web")

	e.Contains("the orphans", e.RunGuide(keeping, "Keep it", nil), "Retained", lb.ID)
	e.Equal("the next Service's IP", e.CreateService("web").WaitReady().IP, lb.IP)

	e.Kubectl("create", "namespace", "shop")
	e.RunGuide(keeping, "Move it", map[string]string{"shop.yaml": pluginManifest(e, "web", harness.InNamespace("shop"))})
	e.Equal("the addresses in the other namespace", e.Service("shop", "web").Addresses(), []string{lb.IP})
	e.Settled()
	e.WantTotals(1, 0)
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
