package e2e

import (
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestAdmissionTellsAMemberWhatTheControllerWould(t *testing.T) {
	e := harness.New(t)
	e.Start()
	e.CreateService("other", harness.Named("taken")).WaitReady()
	a := startFullAdmission(t, e)
	answer := func(port int32, option harness.ServiceOption, allowed bool, texts ...string) {
		t.Helper()
		a.eventually(e.NewService("new", append(pluginMember("edge", port), option)...), allowed, texts...)
	}
	plain := harness.InNamespace("default")
	answer(80, plain, true, `SharedLoadBalancer "edge" does not exist`)
	pluginApply(e, pluginShared("edge", pluginOpenToAll, "settings: {type: REGIONAL}"))
	answer(80, plain, true)

	e.CreateService("web", pluginMember("edge", 80)...).WaitCondition("LoadBalancerReady", true)
	answer(81, plain, true)
	answer(80, plain, true, "Port 80/tcp is held by Service default/web")
	answer(81, harness.Named("taken"), true, "concerns the whole load balancer")
	answer(81, harness.Annotate("size-unit", "many"), true, "size-unit")
	answer(81, harness.Annotate("allow-rules", "cidr:192.0.2.0/24"), true, "keeps out clients")
	answer(81, harness.Annotate("protocol", "gopher"), false, "gopher")

	e.Kubectl(
		"patch",
		"clusterrole",
		admissionAccount,
		"--type=json",
		`--patch=[{"op": "replace", "path": "/rules/2/verbs", "value": ["get"]}]`,
	)
	answer(80, plain, true, "Only partly checked", "sharedloadbalancers")
	a.eventually(e.NewService("alone"), true)
	a.wantOnlyReads()
}
