package e2e

import (
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestLeaderKilledInMidCreateLeavesOneLoadBalancer(t *testing.T) {
	const standbyToken = "dop_v1_standby"
	// The lease keeps its default times: with shorter ones, a leader on a busy machine would lose it.
	elect := harness.Args("--leader-elect=true")
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Cloud.AddToken(standbyToken)
		leader := e.Start(elect).WaitStarted()
		standby := e.Start(elect, harness.Setting("DO_ACCESS_TOKEN", standbyToken))
		standby.WaitLog("to acquire leader lease")
		settled := e.CreateService("settled")
		untouched := settled.WaitReady()
		for _, r := range e.KubeWrites() {
			if r.User == standby.User && r.Resource != "selfsubjectaccessreviews" {
				t.Errorf("the standby wrote to Kubernetes: %v", r)
			}
		}

		// The successor's first lists may not show the result yet.
		e.Cloud.Configure(func(c *dosim.Config) { c.InvisibleFor = 20 * time.Second })
		leader.KillAfter(harness.Creates())
		web := e.CreateService("web", harness.Named("shop"))
		leader.WaitExit()
		e.WantNoWrites(e.Cloud.Log().Where(dosim.Match{Token: standbyToken}))
		made, _ := e.Cloud.LBNamed("shop")
		e.Equal("the binding's load balancer at the kill", web.Binding().Spec.LoadBalancerID, "")

		e.Equal("ID", web.WaitReady().ID, made.ID)
		nodes := append(e.Nodes, e.AddNode("third"))
		e.WaitBackends(made.ID, nodes...)
		e.WaitBackends(untouched.ID, nodes...)
		e.WantTotals(2, 0)
	})
}
