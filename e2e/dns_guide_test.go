package e2e

import (
	"strings"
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
	lines := strings.Split(e.RunGuide(page, "Give a Service", nil), "\n")
	e.Equal("the addresses", lines[len(lines)-1], old.IP)

	web.Update(
		harness.Annotate("type", "REGIONAL"),
		harness.Annotate("replacement-overlap", "1h"),
		harness.Annotate("healthcheck-healthy-threshold", "2"), // for an earlier switch
	)
	e.RunGuide(page, "When the IP changes", nil)
	next := e.LB(web.Binding().Spec.LoadBalancerID)
	e.Equal("the new type", next.Type, "REGIONAL")
	e.Equal("the target", web.Get().Annotations["external-dns.kubernetes.io/target"], next.IP)
	addresses := web.Addresses()
	e.Equal("the last address", addresses[len(addresses)-1], old.IP)
	web.WantNoWarnings()
}
