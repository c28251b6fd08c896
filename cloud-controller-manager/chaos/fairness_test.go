package chaos

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// In these tests some Services are a burden, under the API's real limits, and the others must not feel it.

func (c *site) createMany(prefix string, n int, edits ...edit) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprint(prefix, "-", i))
		c.create(names[i], edits...)
	}
	return names
}

func (w *world) addForeignLBs(n int) {
	for i := range n {
		_, err := w.cloud.CreateLB(godo.LoadBalancerRequest{Name: fmt.Sprint("foreign-", i)})
		w.must(err)
	}
}

// wantAtMost logs a count, and fails the test if it is over the limit.
func (w *world) wantAtMost(limit, got int, what string) {
	w.t.Helper()
	w.t.Logf("%d %s", got, what)
	if got > limit {
		w.failf("%d %s, want at most %d", got, what, limit)
	}
}

// busiestMinute is the most requests in any 60 seconds of a log.
func busiestMinute(log dosim.Log) (most int) {
	first := 0
	for last, r := range log {
		for r.Time.Sub(log[first].Time) >= time.Minute {
			first++
		}
		most = max(most, last-first+1)
	}
	return most
}

// takeWritesTo counts the writes to some resources of Kubernetes, refused ones too, since writes were last taken.
func (c *site) takeWritesTo(resources ...string) int {
	return len(
		slices.DeleteFunc(c.takeWrites(), func(write string) bool {
			return !slices.Contains(resources, strings.Fields(write)[1])
		}),
	)
}

func (c *site) eventsOn(service string) []*corev1.Event {
	return slices.DeleteFunc(kubesim.List[*corev1.Event](c.kube), func(e *corev1.Event) bool {
		return e.InvolvedObject.Name != service
	})
}

// warned checks that a Service has had a Warning with all of the phrases.
func (c *site) warned(service string, reason report.Reason, phrases ...string) func() error {
	return func() error {
		var others []string
		for _, e := range c.eventsOn(service) {
			if e.Type != corev1.EventTypeWarning {
				continue
			}
			if e.Reason == string(reason) &&
				!slices.ContainsFunc(phrases, func(p string) bool { return !strings.Contains(e.Message, p) }) {
				return nil
			}
			others = append(others, e.Reason+": "+e.Message)
		}
		return fmt.Errorf("%s has no Warning %s with %q, but %q", service, reason, phrases, others)
	}
}

func (c *site) hasLB(service string) func() error {
	return func() error { return expect(c.lb(service).ID != "", "%s has no load balancer", service) }
}

func (c *site) hasCreated(n int) func() error {
	return func() error {
		return expect(c.cloud.Totals().Created >= n, "%d load balancers are created, want %d", c.cloud.Totals().Created, n)
	}
}

func TestNodeJoinsPastAThousandWaitingServices(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		c.createMany("new", 1000)
		time.Sleep(30 * time.Second) // those that have been created serve by now, and need the Node too
		c.await(5*time.Second, c.hasBackend("web", c.addNode().ID))
		created := c.cloud.Totals().Created
		c.must(
			expect(
				created > 50 && created < 500,
				"%d load balancers are created, so the allowance is not what the rest wait for",
				created,
			),
		)
		c.wantAtMost(0, len(c.cloud.Log().Throttled()), "throttled calls")
	})
}

// The list that the writes wait for has several pages, and each page needs some of the allowance too.
func TestNodeJoinsPastTheRateLimitWithoutBeingThrottled(t *testing.T) {
	plainly(t, func(c *site) {
		const services, perMinute, minutes = 600, 250, 3
		c.createMany("web", services)
		time.Sleep(10 * time.Minute)
		mark := c.cloud.Mark()
		c.takeWrites()
		joined := c.addNode().ID
		time.Sleep(minutes * time.Minute)

		for _, lb := range c.cloud.LBs() {
			c.must(expect(slices.Contains(lb.DropletIDs, joined), "%s lacks the new Node", lb.Name))
		}
		calls := c.cloud.Since(mark)
		c.wantAtMost(0, len(calls.Throttled()), "throttled calls")
		c.wantAtMost(services+minutes*10, len(calls), "calls")
		// Only a Service that waits for more than one minute's allowance is told that it waits, and then that it is synced.
		waitLong := len(calls) - 2*perMinute
		c.wantAtMost(2*waitLong, c.takeWritesTo("services", "services/status"), "writes to Services")
	})
}

// Each write then needs a read of its own.
func TestNodeJoinsPastTheRateLimitWhileTheListFails(t *testing.T) {
	plainly(t, func(c *site) {
		c.createMany("web", 300)
		time.Sleep(10 * time.Minute)
		c.cloud.Inject(dosim.Fault{Status: 500, Match: dosim.Match{Method: http.MethodGet, Path: dosim.PathLBs}})
		time.Sleep(2 * resync)
		mark := c.cloud.Mark()
		joined := c.addNode().ID
		time.Sleep(5 * time.Minute)

		for _, lb := range c.cloud.LBs() {
			c.must(expect(slices.Contains(lb.DropletIDs, joined), "%s lacks the new Node", lb.Name))
		}
		c.wantAtMost(0, len(c.cloud.Since(mark).Throttled()), "throttled calls")
	})
}

func TestRestlessServiceGetsATenthOfTheAllowance(t *testing.T) {
	inBothModes(t, func(c *site) {
		const edits = 900
		c.serve("web")
		c.serve("calm")
		c.edit("web", port(8080))
		c.await(time.Second, c.hasPort("web", 8080))

		mark := c.cloud.Mark()
		for i := range int32(edits) {
			time.Sleep(100 * time.Millisecond)
			c.edit("web", port(1001+i))
		}
		c.wantAtMost(25, busiestMinute(c.cloud.Since(mark).Writes()), "writes in a minute")
		c.edit("calm", port(8080))
		c.await(time.Second, c.hasPort("calm", 8080))
		c.await(withinResync, c.hasPort("web", 1000+edits))

		time.Sleep(2 * resync)
		c.edit("web", port(8080))
		c.await(time.Second, c.hasPort("web", 8080))
	})
}

func TestServicesOverTheQuotaShareOneProbe(t *testing.T) {
	inBothModes(t, func(c *site) {
		const periods = 5
		c.serve("web")
		c.cloud.SetLBLimit(1)
		over := c.createMany("over", 100)
		time.Sleep(2 * resync)
		mark := c.cloud.Mark()
		time.Sleep(periods * resync)
		c.wantAtMost(periods+1, c.cloud.Since(mark).Count(http.MethodPost, dosim.PathLBs), "creates in five periods")
		c.wantAtMost(4*periods, len(c.cloud.Since(mark)), "calls in five periods")
		for _, name := range over {
			c.must(c.says(name, report.CloudRefused, "quota")())
		}

		c.cloud.SetLBLimit(dosim.Unlimited)
		c.await(withinResync, c.hasCreated(2))
		c.await(resync/2, c.hasCreated(1+len(over)))
	})
}

func TestTakenNameIsTriedOnceForAll(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.addForeignLBs(1)
		rivals := c.createMany("rival", 100, named("foreign-0"))
		time.Sleep(3 * resync)
		creates := c.cloud.Log().Where(dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs})
		c.wantAtMost(1, len(creates), "doomed creates")
		c.must(expect(len(creates) > 0, "the API was never asked"))
		for _, name := range rivals {
			c.must(c.warned(name, report.NameConflict, creates[0].Message)())
		}

		c.cloud.DeleteLB(c.cloud.LBs()[0].ID)
		c.await(withinResync, c.hasCreated(1))
	})
}

func TestFailingCreateIsCheapInALargeAccount(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.addForeignLBs(1000)
		c.serve("web")
		fault := c.cloud.Inject(dosim.Fault{
			Match:  dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs},
			Status: http.StatusInternalServerError,
		})
		mark := c.cloud.Mark()
		c.create("new")
		time.Sleep(3 * time.Minute)
		c.wantAtMost(40, busiestMinute(c.cloud.Since(mark)), "calls in a minute")
		c.must(expect(fault.Hits() > 1, "the create is not tried again"))
		fault.Remove()
		c.await(2*withinResync, c.hasLB("new"))
		c.wantTotals(2, 0)
	})
}

func TestRefusedBindingsUseNoAllowance(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		c.refuse(byPolicy(), func(change kubesim.Change) bool {
			return isBindingWrite(change) && strings.Contains(change.New.GetName(), "refused")
		})
		mark := c.cloud.Mark()
		c.createMany("refused", 60)
		for i := range 6 {
			time.Sleep(10 * time.Second)
			name := fmt.Sprint("other-", i)
			c.create(name)
			c.edit("web", port(int32(8080+i)))
			c.await(2*time.Second, func() error { return errors.Join(c.hasLB(name)(), c.hasPort("web", 8080+i)()) })
		}
		c.wantAtMost(6, c.cloud.Since(mark).Count(http.MethodPost, dosim.PathLBs), "creates")
	})
}

func TestFightOverTheAddressBacksOffAndWarns(t *testing.T) {
	inBothModes(t, func(c *site) {
		lb := c.serve("web")
		fight := func(d, every time.Duration) (writes int) {
			c.takeWrites()
			for range d / every {
				c.publish("web", "203.0.113.9")
				time.Sleep(every)
			}
			return c.takeWritesTo("services")
		}
		c.wantAtMost(20, fight(15*time.Second, 50*time.Millisecond), "writes in the first 15 s")
		c.must(c.warned("web", report.Contested)())
		c.wantAtMost(30, fight(10*time.Minute, time.Second), "writes in the next ten minutes")
		c.await(5*time.Second, c.hasBackend("web", c.addNode().ID))

		c.await(30*time.Minute, c.publishes("web", lb.IP))
	})
}

func TestThousandsOfUnknownKeysAreCappedAndCounted(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		mark := c.cloud.Mark()
		c.edit("web", func(svc *corev1.Service) {
			for i := range 4200 {
				set(annotation.Key(fmt.Sprint(annotation.Prefix, "x", i)), "1")(svc)
			}
		})
		time.Sleep(3 * resync)
		message := condition(c.service("web"), report.ConditionSynced).Message
		c.must(expect(regexp.MustCompile(`4,\d{3} more`).MatchString(message), "the problems are not counted: %s", message))
		c.wantAtMost(30, len(c.eventsOn("web")), "events")
		c.wantAtMost(10, len(c.cloud.Since(mark)), "calls in three periods")
		c.await(5*time.Second, c.hasBackend("web", c.addNode().ID))
	})
}

func TestBackendsFollowThoughTheListFailsAfterARestart(t *testing.T) {
	inBothModes(t, func(c *site) {
		names := c.createMany("web", 5)
		c.settle()
		c.cloud.Inject(dosim.Fault{
			Match:  dosim.Match{Method: http.MethodGet, Path: dosim.PathLBs},
			Status: http.StatusInternalServerError,
		})
		c.current.Load().kill()
		mark := c.cloud.Mark()
		for range 2 {
			time.Sleep(resync)
			joined := c.addNode()
			for _, name := range names {
				c.await(5*time.Second, c.hasBackend(name, joined.ID))
			}
		}
		c.wantAtMost(60, busiestMinute(c.cloud.Since(mark)), "calls in a minute")
		c.wantTotals(len(names), 0)
	})
}

func TestNewServiceCostsSixWritesToKubernetes(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.createMany("web", 100)
		time.Sleep(3 * resync)
		c.must(c.settled())
		c.wantAtMost(600, c.takeWritesTo("services", "loadbalancerbindings"), "writes to Services and bindings")
	})
}

func TestOneFailedListDoesNotShrinkLaterPages(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.addForeignLBs(150)
		c.serve("web")
		lists := dosim.Match{Method: http.MethodGet, Path: dosim.PathLBs}
		pagesInFivePeriods := func() int {
			time.Sleep(2 * resync)
			mark := c.cloud.Mark()
			time.Sleep(5 * resync)
			return len(c.cloud.Since(mark).Where(lists))
		}
		usual := pagesInFivePeriods()
		fault := c.cloud.Inject(dosim.Fault{Match: lists, Count: 1, Status: http.StatusInternalServerError})
		c.wantAtMost(usual+1, pagesInFivePeriods(), "pages in five periods")
		c.must(expect(fault.Hits() == 1, "no list has failed"))
	})
}

// The repair of drift is the least urgent work, and a change of backends the most.
func TestBackendsThatChangeDuringARepairGoAheadOfNewServices(t *testing.T) {
	plainly(t, func(c *site) {
		c.addNode()
		lb := c.serve("web", set(annotation.NodeSelector.Key, "pool!=batch"))
		var isRepairing atomic.Bool
		c.onCall(func(call call) error {
			isRepair := call.side == before && call.what == "PUT load_balancers" && !isRepairing.Swap(true)
			isWriteToKubernetes := call.side == before && call.write && !call.cloud
			switch {
			case isRepair:
				time.Sleep(5 * time.Second)
			case isWriteToKubernetes:
				time.Sleep(time.Second) // so that the new Services keep all the workers busy
			}
			return nil
		})
		c.cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.ForwardingRules[0].EntryPort = 81 })
		c.await(patience, func() error { return expect(isRepairing.Load(), "the drift is not being repaired") })

		c.createMany("new", 100)
		leaving := c.nodes()[0]
		c.must(kubesim.Edit(c.kube, leaving, func(node *corev1.Node) {
			metav1.SetMetaDataLabel(&node.ObjectMeta, "pool", "batch")
		}))
		staying := slices.DeleteFunc(c.backends(), func(id int) bool { return id == dropletOf(leaving) })
		c.await(20*time.Second, c.hasBackends("web", staying...))
	})
}
