package e2e

import (
	"testing"
	"time"

	"github.com/digitalocean/godo"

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

func leaseHolder(e *harness.Env) string {
	return e.Kubectl(
		"-n",
		"kube-system",
		"get",
		"lease",
		"cloud-controller-manager",
		"-o",
		"jsonpath={.spec.holderIdentity}",
	)
}

func TestStoppedLeaderHandsOverItsLease(t *testing.T) {
	e := harness.New(t)
	// The lease outlasts the test, so only its release lets a standby act.
	leader := e.Start(harness.Elected()).WaitStarted()
	holder := leaseHolder(e)
	lb := e.CreateService("web").WaitReady()
	standby, spare := e.Start(harness.Elected()), e.Start(harness.Elected())
	standby.WaitLog("to acquire leader lease")
	spare.WaitLog("to acquire leader lease")
	e.Equal("a standby's exit code", spare.Stop(), 0)
	e.Equal("the holder after a standby has stopped", leaseHolder(e), holder)

	e.Equal("the leader's exit code", leader.Stop(), 0)
	e.WaitBackends(lb.ID, append(e.Nodes, e.AddNode("third"))...)
	e.WantTotals(1, 0)
}

func TestLeaderWithoutItsLeaseWritesNothing(t *testing.T) {
	e := harness.New(t)
	leader := e.Start(harness.Elected(), harness.Args("--v=2")).WaitStarted()
	web := e.CreateService("web")
	lb := web.WaitReady()
	e.Settled()
	setHolder := func(holder string) {
		e.Kubectl(
			"-n",
			"kube-system",
			"patch",
			"lease",
			"cloud-controller-manager",
			"-p",
			`{"spec":{"holderIdentity":"`+holder+`"}}`,
		)
	}
	writes := func() (count int) {
		for _, r := range e.KubeRequests() {
			if r.User == leader.User && r.IsWrite() && r.Resource != "leases" {
				count++
			}
		}
		return count
	}

	// The framework runs on until the renew deadline, which is minutes away.
	holder := leaseHolder(e)
	setHolder("another")
	leader.WaitLog("Failed to update lease optimistically")
	mark, before := e.Cloud.Mark(), writes()
	nodes := append(e.Nodes, e.AddNode("third"))
	fresh := e.CreateService("fresh")
	e.Cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.DropletIDs = nil })
	leader.WaitLog("does not hold the lease", "update_load_balancer")
	e.WantNoWrites(e.Cloud.Since(mark))
	e.Equal("writes to Kubernetes", writes(), before)

	setHolder(holder)
	e.WaitBackends(fresh.WaitReady().ID, nodes...)
	e.WaitBackends(lb.ID, nodes...)

	setHolder("another")
	leader.Stop()
	e.Equal("the holder after the former leader has stopped", leaseHolder(e), "another")
}
