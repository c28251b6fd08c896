package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestBackendsFollowNodesPastARefusal(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		web := e.CreateService("web", harness.Annotate("type", "REGIONAL"))
		lb := web.WaitReady()

		t.Log("A refused resize, then a Node change.")
		web.Update(harness.Annotate("size-unit", "3"))
		web.WaitEvent("CloudRefused", "size-unit", "resized once")
		third := e.AddNode("third")
		e.Equal("size", e.WaitBackends(lb.ID, e.Nodes[0], e.Nodes[1], third).SizeUnit, lb.SizeUnit)
		e.Cloud.Configure(func(c *dosim.Config) { c.ResizeInterval = time.Nanosecond })
		e.WaitLB(lb.ID, "size 3", func(lb godo.LoadBalancer) bool { return lb.SizeUnit == 3 })

		t.Log("A Droplet has gone, and its Node remains.")
		gone := e.Nodes[0]
		e.Cloud.DestroyDroplet(gone.Droplet.ID)
		fourth := e.AddNode("fourth")
		e.WaitBackends(lb.ID, e.Nodes[1], third, fourth)
		web.WaitEvent("NodeSkipped", gone.Name)
		e.Equal("the Node exists", gone.Exists(), true)

		t.Log("Another is still readable while it is being destroyed.")
		e.Cloud.BeginDestroy(third.Droplet.ID)
		e.WaitBackends(lb.ID, e.Nodes[1], fourth, e.AddNode("fifth"))
		gone.Delete()
		third.Delete()
		web.WaitCondition(harness.Synced, true, "All settings are applied")
		e.WantTotals(1, 0)
	}, harness.WithCloud(dosim.Config{ResizeInterval: time.Hour}))
}

func TestTokenFileIsFollowedWithoutARestart(t *testing.T) {
	e := harness.New(t)
	const rotated = "dop_v1_rotated"
	start := e.Cloud.Inject(dosim.Fault{Status: http.StatusBadGateway})
	controller := e.Start(
		harness.Setting("DO_ACCESS_TOKEN", ""),
		harness.Setting("DO_ACCESS_TOKEN_FILE", e.WriteFile("token", dosim.Token+"\n")),
	)
	web := e.CreateService("web")
	web.WaitEvent("CloudUnavailable", "502")
	start.Remove()
	lb := web.WaitReady()

	e.WriteFile("token", "")
	controller.WaitLog("Keeping the previous token")
	web.Update(harness.Named("before"))
	e.WaitLBName(lb.ID, "before")

	e.Cloud.AddToken(rotated)
	e.Cloud.RevokeToken(dosim.Token)
	web.Update(harness.Named("after"))
	web.WaitEvent("CloudRefused", "unauthorized", "DO_ACCESS_TOKEN_FILE")
	e.Equal("addresses", web.Addresses(), []string{lb.IP})

	e.WriteFile("token", " "+rotated+"\r\n")
	e.WaitLBName(lb.ID, "after")
	web.WaitCondition(harness.Synced, true)
	e.WantTotals(1, 0)
}
