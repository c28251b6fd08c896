package chaos

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// These tests are about members that go while a request that got no reply may still bring their rules back.

func TestAMemberThatLeavesDuringAnUnansweredWriteLeavesNoRule(t *testing.T) {
	for _, method := range []string{http.MethodPost, http.MethodPut} {
		t.Run(method, func(t *testing.T) {
			forBothTypes(t, func(c *site, kind string) {
				c.share(kind)
				var want []int
				if method == http.MethodPut {
					c.join("web", 80)
					want = []int{80}
				}
				c.settle()
				fault := c.cloud.Inject(dosim.Fault{
					Count:       1,
					EffectDelay: 8 * time.Second,
					Match: dosim.Match{Method: method, If: func(r dosim.Request) bool {
						return strings.Contains(string(r.Body), `"entry_port":5432`)
					}},
				})
				c.join("db", 5432)
				for end := time.Now().Add(patience); fault.Hits() == 0 && time.Now().Before(end); {
					time.Sleep(10 * time.Millisecond)
				}
				c.remove("db")
				c.await(patience, c.isGone("db"))
				for range 15 {
					c.must(errors.Join(expect(fault.Hits() == 1, "no write went unanswered"), c.forwards(want...)()))
					time.Sleep(time.Second)
				}
				c.settle()
			})
		})
	}
}

// The next process does not know of the update, and must allow for one.
func TestAMemberWaitsForAnUpdateThatTheLastProcessLeftUnanswered(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind)
		c.join("web", 80)
		c.settle()
		late := c.cloud.Inject(dosim.Fault{
			Count: 1, EffectDelay: 12 * time.Second, Match: dosim.Match{Method: http.MethodPut},
		})
		c.join("db", 5432)
		for end := time.Now().Add(patience); late.Hits() == 0 && time.Now().Before(end); {
			time.Sleep(10 * time.Millisecond)
		}
		c.current.Load().kill()
		c.remove("db")
		c.await(patience, c.isGone("db"))
		for range 15 {
			c.must(errors.Join(expect(late.Hits() == 1, "no write went unanswered"), c.forwards(80)()))
			time.Sleep(time.Second)
		}
	})
}

// In tag mode, parking begins with an update.
func TestTheLastMemberWaitsForAnUnansweredUpdateThatParks(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", settings{"LB_BACKEND_MODE": "tag"})
		c.serveShared()
		late := c.cloud.Inject(dosim.Fault{
			Count: 1, EffectDelay: 8 * time.Second, Match: dosim.Match{Method: http.MethodPut},
		})
		c.remove("web")
		c.await(patience, c.isGone("web"))
		for range 15 {
			c.must(errors.Join(expect(late.Hits() == 1, "no write went unanswered"), c.forwards()()))
			time.Sleep(time.Second)
		}
	})
}

func TestAMemberWaitsForAnUnansweredCreateAlthoughItsSharedLoadBalancerGoes(t *testing.T) {
	t.Parallel()
	for name, isForced := range map[string]bool{"deleted": false, "deleted by force": true} {
		t.Run(name, func(t *testing.T) {
			plainly(t, func(c *site) {
				late := c.cloud.Inject(dosim.Fault{Match: lbCreates(), Count: 1, EffectDelay: 8 * time.Second})
				c.share(regionalType)
				c.join("web", 80)
				c.await(patience, func() error { return expect(late.Hits() == 1, "no create went unanswered") })
				c.must(c.kube.Delete(c.object(edge)))
				if isForced {
					c.must(kubesim.Edit(c.kube, c.object(edge), func(o *v1alpha1.SharedLoadBalancer) { o.Finalizers = nil }))
				}
				c.remove("web")

				c.await(3*patience, c.isGone("web"))
				c.must(c.hasCreated(1)())
				for _, lb := range c.cloud.LBs() {
					c.must(expect(len(lb.DropletIDs) == 0, "the member has gone, and %s still forwards", lb.Name))
				}
			})
		})
	}
}
