package e2e

import (
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// This checks Mooring's side only. external-dns does not run.
func TestExternalDNSGuide(t *testing.T) {
	const page = "docs/guides/use-external-dns.md"
	e := harness.New(t)
	e.Start()
	web := e.CreateService("web")
	old := web.WaitReady()
	e.Equal("the addresses", e.RunGuide(page, "Give a Service", nil), old.IP)

	web.Update(harness.Annotate("type", "REGIONAL"), harness.Annotate("replacement-overlap", "1h"),
		harness.Annotate("healthcheck-healthy-threshold", "2"))
	e.RunGuide(page, "When the IP changes", nil)
	next := e.LB(web.Binding().Spec.LoadBalancerID)
	e.Equal("the new type", next.Type, "REGIONAL")
	e.Equal("the target", web.Get().Annotations["external-dns.kubernetes.io/target"], next.IP)
	e.Equal("the last address", web.Addresses()[len(web.Addresses())-1], old.IP)
	web.WantNoWarnings()
}
