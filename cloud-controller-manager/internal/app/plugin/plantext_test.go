package plugin

import (
	"strings"
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func TestPlanListsKeptLoadBalancers(t *testing.T) {
	result := planResult{items: itemsOf[plan.Outcome](nil), Kept: []plan.KeptChange{{
		Binding:      "lb-1",
		LoadBalancer: &plan.LoadBalancer{ID: "1", Name: "shop", Type: model.Regional, IP: "192.0.2.1"},
		Action:       plan.Narrow,
		Reason:       "It follows its Service.",
		Changes:      []plan.Change{{Field: diff.Rules, From: "80, 443", To: "443"}},
	}}}
	want := `LoadBalancerBinding lb-1: narrow, IP kept
  Load balancer shop (1, REGIONAL, 192.0.2.1)
  It follows its Service.
  ~ ` + string(diff.Rules) + `
      - 80, 443
      + 443

Plan: 1 to narrow. 1 load balancer written to, 0 IPs lost or at risk.
`
	var got strings.Builder
	writePlan(&got, result, "", 0)
	if got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", got.String(), want)
	}
	for _, finding := range allPlanFindings() {
		if fails := (&failOn{finding}).matches(result); fails != (finding == foundChange) {
			t.Errorf("with --fail-on=%s, the plan fails: %t", finding, fails)
		}
	}
}

func TestPlanWrapsItsNotesOnlyInATerminal(t *testing.T) {
	outcome := plan.Outcome{Namespace: "shop", Service: "web", Action: plan.Refuse, Notes: []plan.Note{
		{Blocking: true, Reason: "Taken", Message: "The name is taken. Rename it. Or adopt it."},
	}}
	for width, want := range map[screen]string{
		0:  "shop/web: refuse\n  error (Taken): The name is taken. Rename it. Or adopt it.\n",
		40: "shop/web: refuse\n  error (Taken): The name is taken.\n      1. Rename it.\n      2. Or adopt it.\n",
	} {
		var got strings.Builder
		writeOutcome(&got, outcome, "", width)
		if got.String() != want {
			t.Errorf("at width %d: got\n%s\nwant\n%s", width, got.String(), want)
		}
	}
}
