package chaos

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// resync is the default LB_RESYNC_PERIOD, and withinResync allows besides for the calls that follow it.
const (
	resync       = time.Minute
	withinResync = resync + 3*time.Second
)

// inBothModes runs a test in default and class mode, and with the API's quirks off and on.
func inBothModes(t *testing.T, test func(*site)) {
	t.Parallel()
	for _, m := range modes()[:2] {
		t.Run(m.name, func(t *testing.T) {
			simulate(t, ordinaryCloud(m.quirks), func(w *world) { test(w.addCluster("prod", m.env)) })
		})
	}
}

// serve creates a Service, and returns its load balancer once all has settled.
func (c *site) serve(name string, edits ...edit) godo.LoadBalancer {
	c.t.Helper()
	c.create(name, edits...)
	c.settle()
	return c.lb(name)
}

func TestReportedDriftOfBackendsOutlastsARestart(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		c := w.addCluster("prod", settings{"LB_DRIFT_POLICY": "report"})
		id := c.serve("web").ID
		c.addNode()
		c.settle()
		c.cloud.EditLB(id, func(lb *godo.LoadBalancer) { lb.DropletIDs = lb.DropletIDs[:1] })
		c.current.Load().kill()
		c.await(patience, c.says("web", report.Drifted, "backends"))
		c.staysQuiet(10 * time.Minute)
		c.must(expect(len(c.lb("web").DropletIDs) == 1, "the backends were repaired"))
		c.addNode()
		c.settle()
	})
}

func TestCertificateThatWasJustUploadedIsServedAtOnce(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.cloud.AddCertificate(godo.Certificate{Name: "old", Type: "custom"})
		c.serve("web", port(443), set(annotation.KeyCertificateName, "old"))
		next := c.cloud.AddCertificate(godo.Certificate{Name: "next", Type: "custom"})
		c.edit("web", set(annotation.KeyCertificateName, "next"))
		time.Sleep(3 * time.Second)
		c.must(
			expect(
				c.lb("web").ForwardingRules[0].CertificateID == next.ID && len(c.warnings()) == 0,
				"the rules are %v, and the Warnings %v",
				c.lb("web").ForwardingRules,
				c.warnings(),
			),
		)
	})
}

func TestErroredLBIsReplacedAfterFiveMinutesAtMostTwice(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.cloud.FailProvisioning(dosim.Unlimited)
		c.create("web", named("web"))
		for replaced := range 2 {
			c.await(patience, c.says("web", report.Errored, c.awaitLB("web").ID, "never had an IP"))
			c.must(c.publishes("web")())
			time.Sleep(2 * time.Minute)
			c.current.Load().kill() // neither the five minutes nor the count may start again
			time.Sleep(3*time.Minute - 5*time.Second)
			c.wantTotals(replaced+1, replaced)
			time.Sleep(10 * time.Second)
			c.wantTotals(replaced+2, replaced+1)
			c.await(patience, c.warned("web", report.Errored, fmt.Sprint(replaced+1, " of at most 2")))
		}
		c.await(patience, c.says("web", report.Errored, "no more are tried"))
		time.Sleep(time.Minute)
		c.staysQuiet(30 * time.Minute)
		c.wantTotals(3, 2)
		c.wantEvents(report.Missing, 0)
	})
}

func (c *site) awaitLB(service string) godo.LoadBalancer {
	c.t.Helper()
	c.await(patience, func() error { return expect(c.lb(service).ID != "", "%s has no load balancer", service) })
	return c.lb(service)
}

func TestErroredLBThatHadAnIPIsKept(t *testing.T) {
	inBothModes(t, func(c *site) {
		lb := c.serve("web")
		c.cloud.SetLBStatus(lb.ID, "new") // which takes its address away
		c.cloud.SetLBStatus(lb.ID, "errored")
		c.await(withinResync, c.says("web", report.Errored, "not replaced"))
		c.current.Load().kill()
		time.Sleep(20 * time.Minute)
		c.cloud.SetLBStatus(lb.ID, "active")
		c.await(withinResync, c.settled)
		c.wantTotals(1, 0)
	})
}

func TestErroredLBThatTurnsActiveIsKept(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.cloud.FailProvisioning(1)
		c.create("web")
		c.await(patience, c.says("web", report.Errored))
		time.Sleep(5*time.Minute - 3*time.Second) // too late for a poll to see it
		c.cloud.SetLBStatus(c.lb("web").ID, "active")
		c.settle()
		c.staysQuiet(10 * time.Minute)
		c.wantTotals(1, 0)
	})
}

func TestContestedLBIsLeftAloneForTheHour(t *testing.T) {
	inBothModes(t, func(c *site) {
		lb := c.serve("web")
		meddle := func() {
			c.cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.HealthCheck.CheckIntervalSeconds = 77 })
		}
		repaired := func() error {
			return expect(c.lb("web").HealthCheck.CheckIntervalSeconds != 77, "the health check is not repaired")
		}
		fight := func() (firstRepair time.Time) {
			for i := range 2 {
				meddle()
				c.await(withinResync, repaired)
				if i == 0 {
					firstRepair = time.Now()
				}
			}
			meddle()
			c.await(withinResync, c.says("web", report.Contested, "health check"))
			return firstRepair
		}

		// Reconciles then go now by the informer's trimmed copy of the Service, now by the reply to their own write.
		c.kube.SetWatchLag("services", 2*time.Second)
		firstRepair := fight()
		c.wantEvents(report.Drifted, 2)
		added := c.addNode()
		c.await(10*time.Second, c.hasBackend("web", added.ID))
		time.Sleep(10 * time.Second)
		c.staysQuiet(time.Until(firstRepair.Add(time.Hour - 5*time.Second)))
		c.wantEvents(report.Contested, 2) // it is repeated after half an hour
		c.must(expect(repaired() != nil, "it was repaired within the hour"))
		c.await(10*time.Second, repaired)

		time.Sleep(time.Hour)
		fight()
		c.edit("web", port(8080))
		c.await(5*time.Second, repaired)
	})
}

func TestLostLBIsReplacedOnlyOnProof(t *testing.T) {
	inBothModes(t, func(c *site) {
		lb := c.serve("web", named("web"))

		// A list that lacks it, and then a 404, are not enough.
		c.cloud.Inject(dosim.Fault{
			Match: dosim.Match{Method: http.MethodGet, Path: dosim.PathLBs},
			Count: 1,
			Body:  `{"load_balancers":[],"meta":{"total":0}}`,
		})
		spurious := c.cloud.Inject(dosim.Fault{
			Match:  dosim.Match{Method: http.MethodGet, Path: dosim.PathLB},
			Count:  1,
			Status: http.StatusNotFound,
		})
		c.await(withinResync, func() error { return expect(spurious.Hits() == 1, "it was not looked for") })
		c.settle()
		c.wantEvents(report.Missing, 0)
		c.wantTotals(1, 0)

		c.cloud.DeleteLB(lb.ID)
		c.cloud.SetLBLimit(0)
		c.await(withinResync+5*time.Second, func() error {
			return expect(len(addressesOf(c.service("web"))) == 0, "the dead address is still published")
		})
		c.cloud.SetLBLimit(dosim.Unlimited)
		c.await(resync+patience, c.settled)
		c.wantEvents(report.Missing, 1)
		c.wantTotals(2, 0)
	})
}

func TestSettledHourHasNoWrite(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.create("plain")
		c.create("taken", named("web"))
		// With the quirks on, the API echoes none of these.
		c.create("unechoed", set(annotation.KeyType, "REGIONAL"), set(annotation.Prefix+"network-stack", "DUALSTACK"),
			set(annotation.Prefix+"tls-cipher-policy", "STRONG"), set(annotation.Prefix+"enable-proxy-protocol", "true"),
			set(annotation.KeyAllowRules, "cidr:10.0.0.0/8,cidr:192.168.0.0/16"))
		c.settle()
		c.serve("second", named("web"))
		c.staysQuiet(time.Hour)

		c.remove("second") // a new process would ask for its name once more
		c.settle()
		mark := c.cloud.Mark()
		c.current.Load().kill()
		time.Sleep(3 * resync)
		c.must(expect(len(c.cloud.Since(mark).Writes()) == 0, "a restart wrote:\n%v", c.cloud.Since(mark).Writes()))
		c.must(
			expect(
				c.cloud.Log().Count(http.MethodPut, dosim.PathLB) == 0,
				"a load balancer was updated, though nothing changed",
			),
		)
		c.wantEvents(report.Drifted, 0)
	})
}
