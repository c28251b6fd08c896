package chaos

import (
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// A seed's story changes whenever the churn does, so each bug that it found is also told here in full.

func TestLBDeletedBeforeItShowsIsNotLeaked(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.cloud.Configure(func(cfg *dosim.Config) { cfg.InvisibleFor = 15 * time.Second })
		c.create("web")
		c.awaitLB("web")
		c.remove("web")
		c.settle()
		c.wantTotals(1, 1)
	})
}

func TestResultOfALostCreateIsNotAdoptedByAnother(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.cloud.Inject(dosim.Fault{
			Match:       dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs},
			Count:       1,
			Hang:        true,
			AfterEffect: true,
		})
		c.create("web")
		time.Sleep(10 * time.Second)
		id := c.cloud.LBs()[0].ID
		c.create("rival", named("rival"), set(annotation.KeyID, id))
		c.settle()
		c.must(c.says("rival", report.OwnershipConflict, "shop/web")())
		c.must(expect(c.lb("web").ID == id, "web did not get the load balancer that it created"))
	})
}

// An intent overlooks destroyed Droplets. With all of them gone, they no longer tell its result from a stranger's.
func TestLostCreateWhoseDropletsAreAllDestroyed(t *testing.T) {
	lostCreate := func(c *site, took bool) {
		c.cloud.Inject(dosim.Fault{
			Match:       dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs},
			Count:       1,
			Hang:        true,
			AfterEffect: took,
		})
		c.create("web", named("web"))
		time.Sleep(5 * time.Second)
		c.stop()
		c.remove("web")
		c.replaceNodes()
	}
	t.Run("its result is cleaned up", func(t *testing.T) {
		inBothModes(t, func(c *site) {
			lostCreate(c, true)
			time.Sleep(time.Hour)
			c.start()
			c.settle()
			c.wantTotals(1, 1)
		})
	})
	for name, stranger := range map[string]struct {
		after time.Duration
		check *godo.HealthCheck
	}{
		"a stranger's is spared": {},
		"a later twin is spared": {10 * time.Minute, &godo.HealthCheck{Protocol: "http", Port: 10256, Path: "/healthz"}},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				lostCreate(c, false)
				time.Sleep(stranger.after)
				theirs, err := c.cloud.CreateLB(godo.LoadBalancerRequest{
					Name: "web", Type: "REGIONAL_NETWORK", HealthCheck: stranger.check,
				})
				c.must(err)
				c.start()
				c.settle()
				_, stands := c.cloud.LB(theirs.ID)
				c.must(expect(stands, "the stranger's load balancer is gone"))
			})
		})
	}
}

func TestSecondResultOfAResentCreateIsNotLeaked(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.cloud.Inject(dosim.Fault{
			Match:       dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs},
			Count:       1,
			EffectDelay: 15 * time.Second,
		})
		c.create("web", named("web"))
		first := c.awaitLB("web")
		c.cloud.EditLB(first.ID, func(lb *godo.LoadBalancer) { lb.Name = "renamed" })
		c.cloud.Inject(dosim.Fault{
			Match: dosim.Match{Method: http.MethodPut}, Status: http.StatusBadGateway,
		}) // so that the name stays free
		time.Sleep(20 * time.Second)
		c.cloud.ClearFaults()
		c.settle()
		c.wantTotals(2, 0)
		c.must(expect(c.lb("web").ID == first.ID, "web has not kept its load balancer"))
		c.wantEvents(report.OwnershipConflict, 1)
	})
}

func TestResultOfALostCreateOutlastsAnUnreadableDisown(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.cloud.Inject(dosim.Fault{
			Match:       dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs},
			Count:       1,
			Hang:        true,
			AfterEffect: true,
		})
		c.create("web", named("web"))
		time.Sleep(5 * time.Second)
		c.current.Load().kill()
		c.edit("web", set(annotation.KeyDisown, "perhaps"))
		time.Sleep(time.Minute)
		c.staysQuiet(10 * time.Minute)
		c.edit("web", unset(annotation.KeyDisown))
		c.settle()
		c.wantTotals(1, 0)
	})
}

func TestDeletionThatIsSeenLateGetsNoWarning(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		c.kube.SetWatchLag("services", 2*time.Second)
		c.remove("web")
		c.settle()
		for _, event := range kubesim.List[*corev1.Event](c.kube) {
			c.must(expect(event.Type != corev1.EventTypeWarning, "%s warns: %s", event.Source.Component, event.Message))
		}
	})
}

func TestDeadAddressLeavesAServiceThatCannotHaveAnotherLB(t *testing.T) {
	inBothModes(t, func(c *site) {
		other, lost := c.serve("other"), c.serve("web")
		c.cloud.DeleteLB(lost.ID)
		c.edit("web", port(8080)) // which has the loss noticed
		time.Sleep(2 * time.Second)
		c.cloud.Inject(dosim.Fault{
			Match: dosim.Match{Method: http.MethodGet, Path: dosim.PathLB},
			Count: 1,
			Before: func(dosim.Request) {
				c.edit("web", set(annotation.KeyID, other.ID))
			},
		})
		c.settle()
		c.must(c.says("web", report.OwnershipConflict, "shop/other")())
		c.must(expect(len(addressesOf(c.service("web"))) == 0, "the dead address is still published"))
	})
}

func TestServiceGoesAheadThoughTheReplyToItsFinalizerIsLost(t *testing.T) {
	inBothModes(t, func(c *site) {
		failAt := func(s side) {
			c.clearInterceptors()
			c.onCall(func(call call) error { return expect(call.what != "PATCH services" || call.side != s, "lost") })
		}
		failAt(before)
		c.create("web")
		time.Sleep(11 * time.Minute) // long enough for any back-off to reach its limit
		failAt(after)
		c.await(withinResync, func() error { return expect(len(c.service("web").Finalizers) > 0, "web has no finalizer") })
		c.clearInterceptors()
		c.await(resync+20*time.Second, c.settled)
	})
}

func TestAMemberThatWaitsForARefusedAllowListIsServedOnceThatIsAccepted(t *testing.T) {
	t.Parallel()
	for name, number := range map[string]int32{"the same port": 80, "another port": 5432} {
		t.Run(name, func(t *testing.T) {
			plainly(t, func(c *site) {
				c.serveShared()
				refusal := c.refuseWritesWith(office)
				c.editShared(setting("allow-rules", office))
				c.join("db", number)
				c.await(patience, c.warned(edge, report.CloudRefused))
				c.remove("web")
				c.await(patience, c.isGone("web"))
				time.Sleep(2 * resync)
				refusal.Remove()
				c.await(10*resync, c.settled)
			})
		})
	}
}

func TestARecreatedObjectGetsItsLBBackThoughAFormerMemberShowsTheAddress(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		c.join("db", 5432)
		lb := c.serveShared()
		c.edit("db", set(annotation.KeyShared, ""))
		c.must(c.kube.Delete(c.object(edge)))
		c.settle()
		c.remove("web")
		c.await(patience, func() error { return expect(c.object(edge) == nil, "edge is still there") })
		c.await(patience, c.isGone("web"))
		c.share("REGIONAL")
		c.join("web", 80)
		c.await(moveTime, c.shows("web", lb))
	})
}

func TestAServiceThatHadAnLBCanLeaveARestrictedSharedOne(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		c.serve("web", regional())
		c.share("REGIONAL", setting("allow-rules", office))
		c.edit("web", joining())
		c.await(moveTime, c.settled)
		c.edit("web", unset(annotation.KeyShared))
		c.await(moveTime, func() error {
			return errors.Join(c.says("web", report.Synced)(), c.shows("web", c.lb("web"))())
		})
		c.must(c.allows("web", office)())
	})
}

func TestOne404LetsNoMemberOfAnOrphanedLBGo(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		c.join("db", 5432)
		c.serveShared()
		c.forceRemoveObject()
		time.Sleep(resync)
		c.cloud.Inject(dosim.Fault{
			Match: dosim.Match{Method: http.MethodPut, Path: dosim.PathLB}, Status: http.StatusNotFound, Count: 1,
		})
		c.remove("db")
		c.await(3*resync, c.isGone("db"))
		c.must(c.forwards(80)())
	})
}

func TestAMemberOfAnOrphanedLBPublishesNoAddressThatHasLostItsBackends(t *testing.T) {
	byIDAndByTag(t, func(c *site) {
		c.serveShared()
		c.forceRemoveObject()
		time.Sleep(resync)
		c.replaceNodes()
		time.Sleep(3 * resync)
		c.must(c.slipSettled(c.service("web")))
	})
}

func TestAFormerNodeStaysOursWhileAnUnansweredCreateMayHaveIt(t *testing.T) {
	byIDAndByTag(t, func(c *site) {
		c.cloud.Configure(func(cfg *dosim.Config) { cfg.InvisibleFor = 20 * time.Second })
		c.crashAt(crashPoint{side: after, what: "POST load_balancers", nth: 1})
		c.create("web", retained())
		c.await(patience, c.hasCreated(1))
		time.Sleep(2 * downtime)
		c.removeNode()
		c.remove("web")
		c.await(patience, c.isGone("web"))
		c.await(2*resync, c.parked(c.lb("web")))
	})
}
