package e2e

import (
	"testing"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestDriftIsRepairedContestedOrReported(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Cloud.AddCertificate(godo.Certificate{Name: "site", Type: "custom"})
		controller := e.Start()
		web := e.CreateService(
			"web",
			harness.Ports(harness.TCP(443)),
			harness.Annotate("certificate-name", "site"),
			harness.Annotate("tls-cipher-policy", "STRONG"),
		)
		lb := web.WaitReady()
		proxy := func(lb *godo.LoadBalancer) { lb.EnableProxyProtocol = true }
		waitRepaired := func() {
			t.Helper()
			e.WaitLB(lb.ID, "no PROXY protocol", func(lb godo.LoadBalancer) bool { return !lb.EnableProxyProtocol })
		}

		t.Log("Two repairs.")
		e.Cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) {
			proxy(lb)
			lb.ForwardingRules[0].EntryPort, lb.DropletIDs = 81, lb.DropletIDs[:1]
		})
		web.WaitEvent("LoadBalancerDrifted", lb.ID, "repaired", "PROXY protocol", "forwarding rules", "backends")
		e.Equal("the repaired load balancer", e.WaitBackends(lb.ID, e.Nodes...).ForwardingRules, lb.ForwardingRules)
		e.Cloud.EditLB(lb.ID, proxy)
		waitRepaired()

		t.Log("The third is a fight. Backends still follow, and a change to the Service resumes repairs.")
		e.Cloud.EditLB(lb.ID, proxy)
		web.WaitEvent("LoadBalancerContested", "PROXY protocol")
		web.WaitCondition(harness.Synced, false, "PROXY protocol")
		nodes := append(e.Nodes, e.AddNode("third"))
		e.Equal("the contested field", e.WaitBackends(lb.ID, nodes...).EnableProxyProtocol, true)
		e.Equal("updates", len(e.CloudWrites().Where(harness.Updates()).Effective()), 3)
		web.Update(harness.Annotate("example.com/retry", "1"))
		waitRepaired()
		web.WaitCondition(harness.Synced, true)

		t.Log("Under report, drift outlasts changes to Nodes and to other fields.")
		controller.Kill()
		e.Cloud.EditLB(lb.ID, proxy)
		controller.Restart(harness.Setting("LB_DRIFT_POLICY", "report"))
		web.WaitEvent("LoadBalancerDrifted", "PROXY protocol", "LB_DRIFT_POLICY")
		web.Update(harness.Named("renamed"))
		nodes[2].Delete()
		e.WaitLBName(lb.ID, "renamed")
		e.WaitBackends(lb.ID, e.Nodes...)
		e.Settled()
		e.Equal("the reported field", e.LB(lb.ID).EnableProxyProtocol, true)
		e.Cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.EnableProxyProtocol = false })
		web.WaitCondition(harness.Synced, true) // so the fields that this API does not echo are not drift
		e.WantTotals(1, 0)
	}, harness.WithCloud(dosim.Config{Quirks: dosim.Quirks{HideCipherPolicy: true, HideNetworkStack: true, HideHealthCheckProxyProtocol: true, ReorderRules: true}}))
}

func TestLostLoadBalancerIsReplacedAndErroredOneIsKept(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		web := e.CreateService("web", harness.Named("shop"))
		lost := web.WaitReady()

		e.Cloud.SetLBLimit(0) // so that no new address can hide a dead one
		e.Cloud.DeleteLB(lost.ID)
		web.WaitEvent("LoadBalancerMissing", lost.ID, lost.IP)
		e.Wait("the dead address to leave the status", func() bool { return len(web.Addresses()) == 0 })
		web.WaitCondition(harness.Ready, false, "quota")

		e.Cloud.SetLBLimit(dosim.Unlimited)
		lb := web.WaitReady()
		e.Equal("name", lb.Name, "shop")
		e.Equal("addresses", web.Addresses(), []string{lb.IP})
		e.Wait("the new ID annotation", func() bool { return web.Get().Annotations[harness.IDAnnotation] == lb.ID })

		e.Cloud.SetLBStatus(lb.ID, "errored")
		web.WaitEvent("LoadBalancerErrored", lb.ID, "not replaced")
		web.WaitCondition(harness.Ready, false, "errored")
		e.Equal("addresses while errored", web.Addresses(), []string{lb.IP})
		e.Cloud.SetLBStatus(lb.ID, "active")
		e.Equal("ID", web.WaitReady().ID, lb.ID)
		e.WantTotals(2, 0)
	})
}
