package lbspec

import (
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

func TestFirewallManagedWarnsWhereNothingIsOpened(t *testing.T) {
	const off = string(annotation.KeyFirewallManaged) + "=false"
	for _, kind := range []string{regional, "network=INTERNAL; "} {
		wantProblems(
			t,
			Build(input(service(kind+off), "")).Problems,
			"ineffective "+string(annotation.KeyFirewallManaged)+": opens nothing",
		)
		wantProblems(t, Build(input(service(kind), off)).Problems)
	}
	wantProblems(t, Build(input(service(off), "")).Problems)
}
