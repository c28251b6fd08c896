package chaos

import (
	"errors"
	"testing"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// These tests disturb a Service while it moves from one load balancer to another.

// beginReplacing has a new Service named web ask for a REGIONAL load balancer, and returns just before the switch.
func (c *site) beginReplacing(edits ...edit) (old, next godo.LoadBalancer) {
	c.t.Helper()
	old = c.serve("web", edits...)
	c.edit("web", replacedBy(regionalType, "5m"))
	c.await(patience, c.says("web", report.Waiting, "switches to"))
	return old, c.lb("web")
}

func (c *site) stillExists(id string) error {
	_, exists := c.cloud.LB(id)
	return expect(exists, "load balancer %s has been deleted", id)
}

func TestADisturbedReplacementEndsWithOneLB(t *testing.T) {
	t.Parallel()
	for name, disturb := range map[string]func(c *site, old, next godo.LoadBalancer){
		"the old one is lost": func(c *site, old, _ godo.LoadBalancer) { c.cloud.DeleteLB(old.ID) },
		"the new one is lost": func(c *site, _, next godo.LoadBalancer) { c.cloud.DeleteLB(next.ID) },
		"the name is edited":  func(c *site, _, _ godo.LoadBalancer) { c.edit("web", named("store")) },
		"the new one is lost in the overlap": func(c *site, old, next godo.LoadBalancer) {
			c.await(patience, c.hasSwitchedFrom("web", old))
			c.cloud.DeleteLB(next.ID)
		},
	} {
		t.Run(name, func(t *testing.T) {
			plainly(t, func(c *site) {
				old, next := c.beginReplacing(named("shop"))
				disturb(c, old, next)
				time.Sleep(15 * time.Minute)
				c.must(c.hasOnlyLBOfType("web", regionalType)())
				c.must(expect(c.lb("web").Name == valueOf(c.service("web"), annotation.KeyName), "it has %v", c.lb("web")))
			})
		})
	}
}

func TestOtherSettingsDoNotHinderAReplacement(t *testing.T) {
	t.Parallel()
	for name, setting := range map[string]edit{
		"adopt-by-name": set(annotation.KeyAdoptByName, "true"),
		"hostname":      set(annotation.Prefix+"hostname", "shop.example.com"),
	} {
		for from, to := range map[string]string{regionalType: networkType, networkType: regionalType} {
			t.Run(name+" to "+to, func(t *testing.T) {
				plainly(t, func(c *site) {
					c.create("web", named("shop"), setting, set(annotation.KeyType, from))
					time.Sleep(patience)
					old := c.lb("web")
					c.edit("web", replacedBy(to, "10m"))
					time.Sleep(8 * time.Minute)
					c.must(expect(c.leadsTo(old.IP, c.service("web")), "the old address does not work for the whole overlap"))
					c.await(10*time.Minute, c.hasLBs(1))
					c.must(expect(c.lb("web").Name == "shop" && c.lb("web").Type == to, "it has %v", c.lb("web")))
					c.wantTotals(2, 1)
				})
			})
		}
	}
}

func TestAdoptingInTheMiddleOfAReplacementLeaksNothing(t *testing.T) {
	plainly(t, func(c *site) {
		old, _ := c.beginReplacing()
		id := c.handMade("terraform")
		c.edit("web", set(annotation.KeyID, id))
		c.awaitServing(2*patience, "web", c.hasSwitchedFrom("web", old))
		c.await(20*time.Minute, c.hasOnlyLBOfType("web", regionalType))
		c.must(expect(c.lb("web").ID == id, "it has %v", c.lb("web")))
	})
}

func TestAnLBAdoptedInThePlaceOfALostReplacementIsNeverDeleted(t *testing.T) {
	plainly(t, func(c *site) {
		_, next := c.beginReplacing()
		id := c.handMade("terraform")
		c.refuseWritesWith("-next-")
		c.whileStopped(func() { c.cloud.DeleteLB(next.ID) })
		c.await(2*patience, c.says("web", report.CloudRefused))

		c.edit("web", set(annotation.KeyID, id))
		c.await(patience, func() error { return expect(c.lb("web").ID == id, "it has not been adopted") })
		c.edit("web", unset(annotation.ReplacementOverlap.Key))
		time.Sleep(5 * time.Minute)
		c.must(errors.Join(c.stillExists(id), expect(c.lb("web").ID == id, "it has %v", c.lb("web"))))
		c.cloud.ClearFaults()
	})
}

func TestALostLBsSuccessorCanBeReplacedWithAnEarlierValue(t *testing.T) {
	plainly(t, func(c *site) {
		_, next := c.beginReplacing()
		c.await(15*time.Minute, c.hasOnlyLBOfType("web", regionalType))
		c.edit("web", unset(annotation.ReplacementOverlap.Key), set(annotation.KeyType, networkType))
		c.cloud.DeleteLB(next.ID)
		c.await(15*time.Minute, c.hasOnlyLBOfType("web", networkType))

		c.edit("web", replacedBy(regionalType, "0s"))
		c.await(15*time.Minute, c.hasOnlyLBOfType("web", regionalType))
	})
}

func TestGivingUpInTheMiddleOfAReplacementKeepsTheOldLB(t *testing.T) {
	t.Parallel()
	for name, giveUp := range map[string]edit{"disown": set(annotation.KeyDisown, "true"), "ClusterIP": clusterIP} {
		t.Run(name, func(t *testing.T) {
			plainly(t, func(c *site) {
				old, _ := c.beginReplacing(retained())
				c.edit("web", giveUp)
				time.Sleep(10 * time.Minute)
				c.must(errors.Join(c.stillExists(old.ID), c.hasLBs(1)()))
			})
		})
	}
}

func TestARestoreInTheMiddleOfAReplacementKeepsTheOldAddress(t *testing.T) {
	plainly(t, func(c *site) {
		old, next := c.beginReplacing(named("shop"))
		svc := c.service("web")
		c.whileStopped(func() {
			c.forceRemove("web")
			c.restoreService(svc)
		})
		time.Sleep(3 * time.Minute)
		c.must(expect(c.leadsTo(old.IP, c.service("web")), "the old address has stopped working"))
		c.must(errors.Join(expect(c.lb("web").ID == old.ID, "it has %v", c.lb("web")), c.stillExists(next.ID)))

		// On a restored Service, the ID annotation counts as typed.
		c.edit("web", unset(annotation.KeyID))
		c.await(patience, c.says("web", report.NameConflict, "delete-orphan"))

		c.cloud.DeleteLB(next.ID)
		c.awaitServing(20*time.Minute, "web", c.hasSwitchedFrom("web", old))
	})
}

func TestAPreviousLBThatItsServiceAsksForIsKept(t *testing.T) {
	plainly(t, func(c *site) {
		old, _ := c.beginReplacing(named("shop"))
		c.await(patience, c.hasSwitchedFrom("web", old))
		c.edit("web", set(annotation.KeyType, networkType), set(annotation.KeyID, old.ID))
		time.Sleep(20 * time.Minute)
		c.must(errors.Join(c.stillExists(old.ID), c.hasEvent(report.Retained, old.ID, "asks for it")))

		c.grant("web", old.ID)
		c.await(10*time.Minute, c.publishes("web", old.IP))
	})
}

func TestAReplacementThatFailsToProvisionIsMadeAgain(t *testing.T) {
	plainly(t, func(c *site) {
		c.serve("web", named("shop"))
		c.cloud.FailProvisioning(1)
		c.edit("web", replacedBy(regionalType, "0s"))
		c.awaitServing(time.Hour, "web", c.hasOnlyLBOfType("web", regionalType))
		c.wantTotals(3, 2)
	})
}

func TestAServiceGoesBackToItsLBIfTheOneThatItAdoptsIsLost(t *testing.T) {
	plainly(t, func(c *site) {
		old := c.serve("web")
		id := c.handMade("terraform")
		c.edit("web", set(annotation.KeyID, id))
		c.await(patience, c.says("web", report.Waiting, "switches to"))
		c.whileStopped(func() { c.cloud.DeleteLB(id) })
		time.Sleep(5 * time.Minute)
		c.must(errors.Join(
			c.publishes("web", old.IP)(),
			expect(c.lb("web").ID == old.ID && len(c.bindings()) == 1, "it has %v", c.lb("web")),
		))
	})
}

func TestAChangeOfNetworkStackReplacesOnce(t *testing.T) {
	plainly(t, func(c *site) {
		old := c.serve("web", regional(), set(annotation.NetworkStack.Key, "IPV4"))
		c.edit("web", set(annotation.NetworkStack.Key, "DUALSTACK"), overlapOf("0s"))
		c.awaitServing(2*patience, "web", c.hasSwitchedFrom("web", old))
		time.Sleep(10 * time.Minute)
		c.must(expect(c.lb("web").IPv6 != "", "it has %v", c.lb("web")))
		c.wantTotals(2, 1)
	})
}

func TestAReplacementThatNeverWorksIsGivenUp(t *testing.T) {
	plainly(t, func(c *site) {
		old := c.serve("web")
		c.cloud.FailProvisioning(100)
		c.edit("web", replacedBy(regionalType, "0s"))
		time.Sleep(time.Hour)
		c.wantTotals(2+model.MaxErroredRetries, model.MaxErroredRetries)
		c.must(errors.Join(c.publishes("web", old.IP)(), expect(c.leadsTo(old.IP, c.service("web")), "it is dark")))

		c.edit("web", unset(annotation.KeyType))
		c.awaitServing(patience, "web", c.hasOnlyLBOfType("web", networkType))
	})
}

func TestTheSuccessorOfALostReplacementKeepsClientsOut(t *testing.T) {
	plainly(t, func(c *site) {
		old := c.serve("web", set(annotation.Network.Key, "INTERNAL"))
		c.setListInConsole(old.ID, office)
		c.edit("web", unset(annotation.Network.Key))
		time.Sleep(2 * resync)
		c.edit("web", replacedBy(regionalType, "0s"))
		c.await(patience, c.says("web", report.Waiting, "switches to"))
		next := c.lb("web")
		c.whileStopped(func() { c.cloud.DeleteLB(next.ID) })

		c.awaitServing(10*time.Minute, "web", c.hasOnlyLBOfType("web", regionalType))
		c.must(errors.Join(expect(c.lb("web").Network == "INTERNAL", "it is public"), c.allows("web", office)()))
	})
}

func TestAPreviousLBFollowsRenewals(t *testing.T) {
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		c.issue()
		old := c.serve("web", regional(), https(tlsSecret), set(annotation.NetworkStack.Key, "IPV4"))
		c.edit("web", set(annotation.NetworkStack.Key, "DUALSTACK"), overlapOf("10m"))
		for _, stage := range []func() error{c.says("web", report.Waiting, "switches to"), c.hasSwitchedFrom("web", old)} {
			c.await(2*patience, stage)
			c.await(patience, c.serves(c.issue(), "web"))
			c.await(patience, func() error {
				return expect(certificateOf(c.now(old)) == certificateOf(c.lb("web")), "the old one has not followed")
			})
		}
		c.await(15*time.Minute, c.hasOnlyLBOfType("web", regionalType))
	})
}

func TestAServiceIsToldThatThePublishedLBIsLostBeforeTheSwitch(t *testing.T) {
	plainly(t, func(c *site) {
		old := c.serve("web")
		c.cloud.FailProvisioning(100)
		c.edit("web", replacedBy(regionalType, "0s"))
		c.await(patience, c.hasLBs(2))
		c.cloud.DeleteLB(old.ID)
		c.await(4*time.Minute, c.warned("web", report.Missing, old.ID, old.IP))
		c.cloud.FailProvisioning(0)
		c.await(time.Hour, c.hasOnlyLBOfType("web", regionalType))
	})
}

func TestAReplacementThatAnotherClusterTakesLeavesTheOldLBServing(t *testing.T) {
	plainly(t, func(c *site) {
		old, next := c.beginReplacing()
		stranger := c.cloud.AddDroplet(dosim.Droplet{})
		c.whileStopped(func() {
			c.cloud.EditLB(next.ID, func(lb *godo.LoadBalancer) { lb.DropletIDs = []int{stranger.ID} })
		})
		c.awaitServing(2*patience, "web", c.says("web", report.OwnershipConflict, "has taken"))
		c.edit("web", unset(annotation.KeyType))
		c.awaitServing(patience, "web", c.says("web", report.Synced))
		c.must(errors.Join(c.publishes("web", old.IP)(), c.stillExists(next.ID)))
	})
}

func TestASwitchGoesAheadThoughARestoredBindingHoldsTheOldLB(t *testing.T) {
	plainly(t, func(c *site) {
		c.serve("db", retained())
		c.remove("db")
		c.settle()
		backup := c.binding("db")
		old, next := c.beginReplacing()
		c.whileStopped(func() {
			backup.Name, backup.Spec.Service.Name, backup.Spec.LoadBalancerID = namespace+".api", "api", old.ID
			c.restoreBinding(backup)
		})
		c.await(2*patience, c.publishes("web", next.IP))
		c.must(c.stillExists(old.ID))
	})
}

func TestTheSuccessorOfAnAdoptedLBIsDeletedWithAServiceThatLeavesDuringTheCreate(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		adopted := c.serve("web", retained())
		c.remove("web")
		c.await(patience, c.isGone("web"))
		late := c.cloud.Inject(dosim.Fault{Match: lbCreates(), Count: 1, Hang: true, AfterEffect: true})
		c.create("web", replacedBy(regionalType, "0s"))
		c.await(patience, func() error { return expect(late.Hits() == 1, "no create went unanswered") })
		c.remove("web")
		c.await(3*patience, c.isGone("web"))
		c.wantTotals(2, 1)
		c.must(expect(c.now(adopted).ID != "", "the adopted load balancer has gone"))
	})
}
