package chaos

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func (c *site) hasBackend(service string, droplet int) func() error {
	return func() error {
		return expect(slices.Contains(c.lb(service).DropletIDs, droplet), "%s lacks Droplet %d", service, droplet)
	}
}

func (c *site) hasPort(service string, number int) func() error {
	return func() error {
		return expect(c.lb(service).ForwardingRules[0].EntryPort == number, "%s lacks port %d", service, number)
	}
}

func TestFailedWriteIsExplainedBacksOffAndRecovers(t *testing.T) {
	t.Parallel()
	const outage = 10 * time.Minute
	failures := []struct {
		name   string
		fault  dosim.Fault
		reason report.Reason
		phrase string
	}{
		{"busy", dosim.Fault{Status: http.StatusForbidden, Message: dosim.MsgBusy}, report.Waiting, "is busy"},
		{
			"quota",
			dosim.Fault{
				Status:  http.StatusTooManyRequests,
				Message: "You have reached your load balancer limit, maximum allowed 2.",
			},
			report.CloudRefused,
			"quota",
		},
		{
			"throttled",
			dosim.Fault{Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"1"}}},
			report.CloudUnavailable,
			"rate limit",
		},
		{"unauthorised", dosim.Fault{Status: http.StatusUnauthorized}, report.CloudRefused, "DO_ACCESS_TOKEN"},
		{
			"missing scope",
			dosim.Fault{Status: http.StatusForbidden, Message: dosim.MsgMissingScope},
			report.CloudRefused,
			"Give it load_balancer:",
		},
		{
			"invalid",
			dosim.Fault{Status: http.StatusUnprocessableEntity, Message: "entry port is invalid"},
			report.CloudRefused,
			"entry port is invalid",
		},
		{"unavailable", dosim.Fault{Status: http.StatusServiceUnavailable}, report.CloudUnavailable, "unavailable"},
	}
	writes := map[string]func(*site){
		http.MethodPost:   func(c *site) { c.create("web") },
		http.MethodPut:    func(c *site) { c.edit("web", port(8080)) },
		http.MethodDelete: func(c *site) { c.remove("web") },
	}
	for i, failure := range failures {
		for method, provoke := range writes {
			t.Run(failure.name+"/"+method, func(t *testing.T) {
				m := modes()[i%2]
				simulate(t, ordinaryCloud(m.quirks), func(w *world) {
					c := w.addCluster("prod", m.env)
					if method != http.MethodPost {
						c.serve("web")
					}
					failure.fault.Match = dosim.Match{Method: method}
					fault := w.cloud.Inject(failure.fault)
					provoke(c)
					w.await(5*time.Second, c.says("web", failure.reason, failure.phrase, failure.fault.Message, "request ID"))
					message := condition(c.service("web"), report.ConditionSynced).Message
					isQuoted := func(r dosim.Request) bool { return r.Faulted && strings.Contains(message, r.ID) }
					w.must(expect(slices.ContainsFunc(w.cloud.Log(), isQuoted), "no failed request has the ID in %q", message))
					for _, other := range failures {
						readsLikeIt := other.name != failure.name && strings.Contains(message, other.phrase)
						w.must(expect(!readsLikeIt, "the message reads like the failure %s: %s", other.name, message))
					}
					time.Sleep(outage)
					// Once a period, after a few quick tries. A create without the scope is also tried without its tags.
					w.must(
						expect(fault.Hits() <= 2*int(outage/resync)+2, "the request was sent %d times in %v", fault.Hits(), outage),
					)

					mark := w.cloud.Mark()
					fault.Remove()
					w.await(withinResync, func() error {
						return expect(len(w.cloud.Since(mark).Effective()) > 0, "the request is not sent again")
					})
					w.settle()
				})
			})
		}
	}
}

func TestHungCallDelaysNoOtherService(t *testing.T) {
	hangs := map[string]func(stuck string) dosim.Match{
		"update": func(stuck string) dosim.Match {
			return dosim.Match{Method: http.MethodPut, Path: dosim.PathLBs + "/" + stuck}
		},
		"list": func(string) dosim.Match { return dosim.Match{Method: http.MethodGet, Path: dosim.PathLBs} },
	}
	for name, match := range hangs {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				c.serve("web")
				hang := c.cloud.Inject(dosim.Fault{Match: match(c.serve("stuck").ID), Hang: true, Count: 1})
				c.edit("stuck", port(8080))
				c.await(time.Second, func() error { return expect(hang.Hits() == 1, "no call hangs") })

				c.edit("web", port(8080))
				c.await(4*time.Second, c.hasPort("web", 8080))
				c.create("new")
				c.await(5*time.Second, c.hasBackend("web", c.addNode().ID))
				c.must(expect(c.lb("new").ID != "", "the new Service has no load balancer"))
				c.await(30*time.Second, c.settled) // by the call's deadline
			})
		})
	}
}

func TestHungDropletReadDelaysNoOtherService(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		hang := c.cloud.Inject(dosim.Fault{Match: dosim.Match{Path: dosim.PathDroplet}, Hang: true, Count: 1})
		c.addNode()
		c.await(5*time.Second, func() error { return expect(hang.Hits() == 1, "no call hangs") })
		c.edit("web", port(8080))
		c.await(2*time.Second, c.hasPort("web", 8080))
		c.await(patience, c.settled)
	})
}

func TestQuotaSlowsNobodyElse(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		c.cloud.SetLBLimit(1)
		for i := range 2 * workers {
			c.create(fmt.Sprint("over-", i))
		}
		c.await(3*time.Second, c.says(fmt.Sprint("over-", 2*workers-1), report.CloudRefused, "quota"))
		c.edit("web", port(8080))
		c.await(time.Second, c.hasPort("web", 8080))
		c.cloud.SetLBLimit(dosim.Unlimited)
		c.await(resync+20*time.Second, c.settled)
	})
}

func TestOwnDeletionMakesRoomInTheQuotaAtOnce(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		c.cloud.SetLBLimit(1)
		c.create("next")
		c.await(3*time.Second, c.says("next", report.CloudRefused, "quota"))
		c.remove("web")
		c.await(5*time.Second, c.hasCreated(2))
	})
}

func TestRefusedResizeHoldsUpNothingAndIsRetried(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.cloud.Configure(func(cfg *dosim.Config) { cfg.ResizeInterval = 10 * time.Minute })
		allowed := time.Now().Add(10 * time.Minute) // creation counts as a resize
		c.serve("web")
		c.edit("web", set(annotation.KeySizeUnit, "3"), port(8080))
		c.await(5*time.Second, c.hasPort("web", 8080))
		c.await(
			5*time.Second,
			c.says("web", report.Waiting, string(annotation.KeySizeUnit), "resized", "Waiting is enough"),
		)
		c.await(10*time.Second, c.hasBackend("web", c.addNode().ID))

		c.await(time.Until(allowed)+withinResync, func() error {
			return expect(c.lb("web").SizeUnit == 3, "it is not resized")
		})
		refused := len(c.cloud.Log().WithStatus(http.StatusUnprocessableEntity))
		c.must(expect(refused <= 12, "%d refusals in ten minutes", refused))
		c.settle()
		c.wantEvents(report.CloudRefused, 1)
	})
}

func TestRetainSetWhileADeleteWaitsItsTurnIsHonoured(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("other")
		c.serve("web")
		c.cloud.Inject(dosim.Fault{
			Match:  dosim.Match{Method: http.MethodPut},
			Count:  1,
			Status: http.StatusTooManyRequests,
			Header: http.Header{"Retry-After": {"15"}},
		})
		c.edit("other", port(8080))
		time.Sleep(time.Second)
		c.remove("web")
		time.Sleep(5 * time.Second)
		c.edit("web", retained())
		c.settle()
		c.wantTotals(2, 0)
	})
}

func TestNothingIsCreatedWithoutTheFinalizer(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		// The Service is back just before its finalizer goes, so the queue next sees it with the finalizer still on.
		c.kube.SetWatchLag("services", time.Second)
		var once sync.Once
		c.onCall(func(call call) error {
			if call.what == "PATCH services" && call.side == after && len(c.service("web").Status.Conditions) == 0 {
				once.Do(func() {
					c.edit("web", c.exposed)
					c.kube.SetWatchLag("services", 5*time.Second)
				})
			}
			if call.what == "POST load_balancers" && len(c.service("web").Finalizers) == 0 {
				c.failf("a load balancer is created for a Service without the finalizer")
			}
			return nil
		})
		c.edit("web", clusterIP)
		time.Sleep(20 * time.Second)
		c.settle()
		c.wantTotals(2, 1)
	})
}

func TestFinalizerFollowsWithinAPeriodOfKubernetesRecovering(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("old")
		c.onCall(func(call call) error { return expect(call.what != "PATCH services", "Kubernetes is down") })
		c.remove("old")
		c.create("new")
		time.Sleep(11 * time.Minute) // long enough for any back-off to reach its limit
		c.clearInterceptors()
		c.await(withinResync, func() error {
			return expect(c.service("old") == nil && c.lb("new").ID != "", "a Service still waits for its finalizer")
		})
	})
}

// TestStaleLeaderFailsItsFence freezes a leader on its way to a write, lets another take over, and thaws it.
func TestStaleLeaderFailsItsFence(t *testing.T) {
	cases := map[string]struct {
		given, provoke, meanwhile func(*site)
		fence                     string
	}{
		"create": {
			provoke: func(c *site) { c.create("web", named("first")) }, fence: "POST loadbalancerbindings",
			meanwhile: func(c *site) { c.edit("web", named("second")) },
		},
		"delete": {
			given:   func(c *site) { c.serve("web") },
			provoke: func(c *site) { c.edit("web", clusterIP) }, fence: "PUT loadbalancerbindings",
			meanwhile: func(c *site) { c.edit("web", c.exposed, named("back")) },
		},
		"delete, and nothing else changes": {
			given:   func(c *site) { c.serve("web") },
			provoke: func(c *site) { c.edit("web", clusterIP) }, fence: "PUT loadbalancerbindings",
			meanwhile: func(c *site) { c.edit("web", c.exposed) },
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				if tc.given != nil {
					tc.given(c)
				}
				c.settle()
				stale, frozen, thawed := c.current.Load(), make(chan struct{}), make(chan struct{})
				c.onCall(func(call call) error {
					if call.from == stale && call.what == tc.fence && !happened(frozen) {
						close(frozen)
					}
					if call.from == stale && happened(frozen) {
						select {
						case <-thawed:
						case <-stale.alive.Done():
						}
					}
					return nil
				})
				tc.provoke(c)
				c.await(5*time.Second, func() error { return expect(happened(frozen), "the leader did not reach its fence") })

				tc.meanwhile(c)
				defer c.spawn(c.t.Context()).kill()
				time.Sleep(15 * time.Second) // less than the deadline of the frozen call, which would stop it too
				c.must(c.settled())
				mark := c.cloud.Mark()
				close(thawed)
				time.Sleep(time.Second)
				c.stop()
				log := c.cloud.Since(mark)
				c.must(
					expect(
						log.Count(http.MethodPost, dosim.PathLBs)+log.Count(http.MethodDelete, dosim.PathLB) == 0,
						"the stale leader sent:\n%v",
						log.Writes(),
					),
				)
				c.settle()
				c.wantTotals(1, 0)
			})
		})
	}
}
