package chaos

import (
	"errors"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

func plainly(t *testing.T, test func(*site)) {
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) { test(w.addCluster("prod", nil)) })
}

func asksForPort(number int) func(dosim.Request) bool {
	return func(r dosim.Request) bool {
		lb, err := r.LB()
		return err == nil && len(lb.ForwardingRules) > 0 && lb.ForwardingRules[0].EntryPort == number
	}
}

// runIntoRateLimit edits a Service, and has the API answer that no request may be sent for some time.
func (c *site) runIntoRateLimit(service string, pause time.Duration) {
	c.cloud.Inject(dosim.Fault{
		Status: http.StatusTooManyRequests,
		Count:  1,
		Header: http.Header{"Retry-After": {strconv.Itoa(int(pause.Seconds()))}},
		Match:  dosim.Match{Method: http.MethodPut},
	})
	c.edit(service, port(81))
	time.Sleep(500 * time.Millisecond)
}

func TestFlippingToARefusedValueIsLimitedToo(t *testing.T) {
	plainly(t, func(c *site) {
		c.serve("web")
		c.cloud.Inject(dosim.Fault{
			Status: 422, Message: "bad port", Match: dosim.Match{Method: http.MethodPut, If: asksForPort(9999)},
		})
		mark := c.cloud.Mark()
		for range 100 {
			c.edit("web", port(9999))
			time.Sleep(300 * time.Millisecond)
			c.edit("web", port(80))
			time.Sleep(300 * time.Millisecond)
		}
		c.wantAtMost(25, busiestMinute(c.cloud.Since(mark).Writes()), "writes in a minute")
	})
}

func TestFlippingTheTypeIsLimitedToo(t *testing.T) {
	plainly(t, func(c *site) {
		c.serve("web")
		mark := c.cloud.Mark()
		for range 60 {
			c.edit("web", func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeNodePort })
			time.Sleep(500 * time.Millisecond)
			c.edit("web", c.exposed)
			time.Sleep(500 * time.Millisecond)
		}
		c.wantAtMost(25, busiestMinute(c.cloud.Since(mark).Writes()), "writes in a minute")
	})
}

func TestMissingScopeForCreatesIsProbedByOne(t *testing.T) {
	plainly(t, func(c *site) {
		c.serve("web")
		c.cloud.Inject(dosim.Fault{Status: 403, Match: dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs}})
		c.createMany("new", 50)
		time.Sleep(2 * resync)
		mark := c.cloud.Mark()
		time.Sleep(3 * resync)
		c.wantAtMost(4, c.cloud.Since(mark).Count(http.MethodPost, dosim.PathLBs), "creates in three periods")
	})
}

func TestLBIsParkedWhenItsServiceGivesUpItsNodePorts(t *testing.T) {
	plainly(t, func(c *site) {
		lb := c.serve("web", retained())
		c.edit("web", func(s *corev1.Service) {
			s.Spec.Type, s.Spec.ExternalName = corev1.ServiceTypeExternalName, "example.com"
			s.Spec.Ports[0].NodePort = 0
		})
		c.await(3*resync, c.parked(lb))
	})
}

func TestFailingSettingDelaysNoBackend(t *testing.T) {
	plainly(t, func(c *site) {
		c.serve("web")
		fault := c.cloud.Inject(dosim.Fault{Status: 500, Match: dosim.Match{Method: http.MethodPut, If: asksForPort(9999)}})
		c.edit("web", port(9999))
		time.Sleep(5 * resync)
		hits := fault.Hits()
		c.await(2*resync, func() error { return expect(fault.Hits() > hits, "no retry") })
		c.await(5*time.Second, c.hasBackend("web", c.addNode().ID))
	})
}

func TestStrayUnauthorizedDelaysNoBackend(t *testing.T) {
	plainly(t, func(c *site) {
		c.serve("web")
		c.serve("other")
		c.cloud.Inject(dosim.Fault{Status: 401, Count: 1, Match: dosim.Match{Method: http.MethodPut}})
		c.edit("other", port(81))
		time.Sleep(2 * time.Second)
		c.await(5*time.Second, c.hasBackend("web", c.addNode().ID))
	})
}

func TestWebhookThatDropsTheFinalizerCausesNoLoop(t *testing.T) {
	plainly(t, func(c *site) {
		c.serve("web")
		c.kube.SetAdmission(func(change kubesim.Change) error {
			if svc, ok := change.New.(*corev1.Service); ok {
				svc.Finalizers = nil
			}
			return nil
		})
		c.edit("web", withoutFinalizers)
		c.takeWrites()
		id := c.addNode().ID
		time.Sleep(20 * time.Second)
		c.must(errors.Join(c.hasBackend("web", id)(), c.warned("web", report.KubernetesRefused, "finalizer")()))
		c.wantAtMost(20, c.takeWritesTo("services"), "writes in 20 s")
	})
}

func TestDeleteThatWaitedReadsAgain(t *testing.T) {
	plainly(t, func(c *site) {
		lb := c.serve("web")
		c.serve("other")
		c.runIntoRateLimit("other", 10*time.Minute)
		c.remove("web")
		time.Sleep(10 * time.Second)
		theirs := []int{c.cloud.AddDroplet(dosim.Droplet{}).ID}
		c.cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.DropletIDs = theirs })
		mark := c.cloud.Mark()
		time.Sleep(15 * time.Minute)
		c.wantNoWriteTo(lb.ID, mark)
	})
}

func TestRetriesAgainstADeadWebhookHoldNoWorker(t *testing.T) {
	plainly(t, func(c *site) {
		c.serve("web")
		c.onCall(func(call call) error {
			if call.side == before && call.what == "PATCH services" {
				time.Sleep(10 * time.Second)
				return byDeadWebhook()
			}
			return nil
		})
		c.createMany("new", 3*workers)
		time.Sleep(time.Minute) // each has failed once
		c.await(5*time.Second, c.hasBackend("web", c.addNode().ID))
	})
}

func TestManyFailingCreatesFitTheAllowance(t *testing.T) {
	plainly(t, func(c *site) {
		c.serve("web")
		c.cloud.Inject(dosim.Fault{Status: 500, Match: dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs}})
		c.createMany("new", 30)
		time.Sleep(5 * resync)
		mark := c.cloud.Mark()
		time.Sleep(3 * resync)
		c.wantAtMost(3*83, len(c.cloud.Since(mark)), "calls in three minutes (5,000 an hour is 83 a minute)")
	})
}

func TestFinalizerIsPutBackWhileAWriteWaits(t *testing.T) {
	plainly(t, func(c *site) {
		c.serve("web")
		c.serve("other")
		c.runIntoRateLimit("other", 5*time.Minute)
		c.edit("web", port(82))
		time.Sleep(5 * time.Second)
		c.refuse(byDeadWebhook(), isFinalizerWrite)
		c.edit("web", withoutFinalizers)
		time.Sleep(500 * time.Millisecond)
		c.kube.SetAdmission(nil)
		c.await(5*time.Second, func() error { return expect(len(c.service("web").Finalizers) == 1, "no finalizer") })
	})
}

func TestBackendsFollowHoweverTheListFails(t *testing.T) {
	for name, fault := range map[string]dosim.Fault{"hang": {Hang: true}, "404": {Status: 404}, "422": {Status: 422}, "empty": {Body: "{}"}} {
		t.Run(name, func(t *testing.T) {
			plainly(t, func(c *site) {
				c.serve("web")
				fault.Match = dosim.Match{Method: http.MethodGet, Path: dosim.PathLBs}
				c.cloud.Inject(fault)
				c.current.Load().kill()
				time.Sleep(3 * resync)
				c.await(5*time.Second, c.hasBackend("web", c.addNode().ID))
			})
		})
	}
}

func TestUpdateThatWaitedReadsAgain(t *testing.T) {
	plainly(t, func(c *site) {
		lb := c.serve("web")
		c.serve("other")
		c.runIntoRateLimit("other", 10*time.Minute)
		c.edit("web", port(82))
		time.Sleep(10 * time.Second)
		theirs := []int{c.cloud.AddDroplet(dosim.Droplet{}).ID}
		c.cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.DropletIDs = theirs })
		mark := c.cloud.Mark()
		time.Sleep(15 * time.Minute)
		c.wantNoWriteTo(lb.ID, mark)
	})
}
