package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func faultsCreateOf(name string) dosim.Match {
	match := harness.Creates()
	match.If = func(r dosim.Request) bool {
		request, err := r.LB()
		return err == nil && request.Name == name
	}
	return match
}

func TestEachKindOfFailureHasItsOwnMessage(t *testing.T) {
	kinds := []struct {
		name         string
		fault        dosim.Fault
		reason, says string
	}{
		{
			"quota",
			dosim.Fault{
				Status:  http.StatusTooManyRequests,
				Message: "You have reached your load balancer limit, maximum allowed 2.",
			},
			"CloudRefused",
			"raise the limit",
		},
		{"unauthorised", dosim.Fault{Status: http.StatusUnauthorized}, "CloudRefused", "DO_ACCESS_TOKEN"},
		{
			"scope",
			dosim.Fault{Status: http.StatusForbidden, Message: dosim.MsgMissingScope},
			"CloudRefused",
			"load_balancer:create",
		},
		{
			"invalid",
			dosim.Fault{Status: http.StatusUnprocessableEntity, Message: "that will not do"},
			"CloudRefused",
			"as invalid",
		},
		{"unavailable", dosim.Fault{Status: http.StatusInternalServerError}, "CloudUnavailable", "was unavailable"},
		{
			"throttled",
			dosim.Fault{Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"1"}}},
			"CloudUnavailable",
			"rate limit",
		},
	}
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Cloud.Inject(dosim.Fault{Match: faultsCreateOf("hung"), Nth: 1, Hang: true})
		e.Start()
		hung := e.CreateService("hung", harness.Named("hung"))
		var faults []*dosim.Injection
		var services []*harness.Service
		for _, kind := range kinds {
			kind.fault.Match = faultsCreateOf(kind.name)
			faults = append(faults, e.Cloud.Inject(kind.fault))
			services = append(services, e.CreateService(kind.name, harness.Named(kind.name)))
		}
		healthy := e.CreateService("healthy")
		lb := healthy.WaitReady()

		for i, kind := range kinds {
			event := services[i].WaitEvent(kind.reason, kind.says, kind.fault.Message)
			e.Wait("a retry for "+kind.name, func() bool { return faults[i].Hits() >= 2 })
			faults[i].Remove()
			tries := e.Cloud.Log().Where(faultsCreateOf(kind.name))
			if !slices.ContainsFunc(tries, func(r dosim.Request) bool { return strings.Contains(event.Message, r.ID) }) {
				t.Errorf("the event has the ID of none of its requests: %s", event)
			}
			// A slow machine can only widen the gap.
			if gap := tries[1].Time.Sub(tries[0].Time); kind.reason == "CloudRefused" && gap < time.Second {
				t.Errorf("the %s request was resent after only %s", kind.name, gap)
			}
			for _, other := range kinds {
				if other.name != kind.name && strings.Contains(event.Message, other.says) {
					t.Errorf("%s reads like %s: %s", kind.name, other.name, event)
				}
			}
		}
		for _, s := range services {
			s.WaitReady()
			s.WaitCondition(harness.Synced, true)
		}

		t.Log("Busy is a wait, under either status.")
		e.Cloud.SetLBBusy(lb.ID, true)
		healthy.Update(harness.Named("renamed"))
		healthy.WaitCondition(harness.Synced, false, dosim.MsgBusy, "request ID")
		e.Cloud.SetQuirks(dosim.Quirks{BusyIs422: true})
		e.Wait("a 422", func() bool { return len(e.Cloud.Log().For(lb.ID).WithStatus(http.StatusUnprocessableEntity)) > 0 })
		e.Cloud.SetLBBusy(lb.ID, false)
		healthy.WaitEvent("LoadBalancerRenamed")
		for _, warning := range healthy.Warnings() {
			if !strings.Contains(warning.Message, "rate limit") { // throttling does concern every Service
				t.Errorf("unwanted Warning: %s", warning)
			}
		}

		t.Log("The call that hung meets its deadline.")
		hung.WaitEvent("CloudUnavailable", "deadline")
		hung.WaitReady()
		e.WantTotals(len(kinds)+2, 0)
	})
}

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
