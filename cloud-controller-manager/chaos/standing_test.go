package chaos

import (
	"slices"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// These tests are about what a Service shows while it cannot go ahead.

const stalled report.Reason = "LoadBalancerStalled"

func TestStandingWarningIsRepeated(t *testing.T) {
	t.Parallel()
	for period, every := range map[string]time.Duration{"20s": 10 * time.Minute, "1m": 30 * time.Minute, "7m": 30 * time.Minute} {
		for _, m := range modes()[:2] {
			t.Run(period+"/"+m.name, func(t *testing.T) {
				simulate(t, ordinaryCloud(m.quirks), func(w *world) {
					w.addForeignLBs(1)
					c := w.addCluster("prod", settings{"LB_CLASS": m.env["LB_CLASS"], "LB_RESYNC_PERIOD": period})
					c.create("web", named("foreign-0"))
					time.Sleep(every - time.Minute)
					c.wantEvents(report.NameConflict, 1)
					time.Sleep(every + 3*time.Minute)
					c.wantEvents(report.NameConflict, 3)

					c.edit("web", named("free"))
					c.settle()
					time.Sleep(2 * every)
					c.wantEvents(report.NameConflict, 3)
				})
			})
		}
	}
}

func TestLBThatStaysNewGetsAWarning(t *testing.T) {
	for name, restart := range map[string]bool{"in one life": false, "across a restart": true} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				c.create("web")
				lb := c.awaitLB("web")
				c.cloud.SetLBStatus(lb.ID, "new")
				time.Sleep(9 * time.Minute)
				c.must(expect(c.warnings().Len() == 0, "there are Warnings already: %v", c.warnings()))
				if restart {
					c.current.Load().kill()
				}
				c.await(time.Minute+withinResync, c.warned("web", stalled, lb.ID))
				c.cloud.SetLBStatus(lb.ID, "active")
				c.await(withinResync, c.settled)
				c.wantTotals(1, 0)
			})
		})
	}
}

func TestLoserOfAnAdoptionRaceNeverShowsTheAddress(t *testing.T) {
	inBothModes(t, func(c *site) {
		id := c.handMade("idle")
		c.onCall(func(call call) error { // so that all have decided before one has won
			if call.what == "POST loadbalancerbindings" {
				time.Sleep(time.Second)
			}
			return nil
		})
		rivals := c.createMany("rival", workers, set(annotation.KeyID, id))
		time.Sleep(resync)
		c.settle()

		losers := slices.DeleteFunc(rivals, func(name string) bool { return c.lb(name).ID == id })
		c.must(expect(len(losers) == workers-1, "the losers are %v", losers))
		for _, name := range losers {
			c.wantNoAddressEver(name)
		}
	})
}

func TestLoserOfARaceWithAnotherClassNeverShowsTheAddress(t *testing.T) {
	inBothModes(t, func(c *site) {
		id := c.handMade("idle")
		c.kube.SetWatchLag("loadbalancerbindings", 2*time.Second)
		winner := &binding.Binding{
			ObjectMeta: metav1.ObjectMeta{
				Name:   v1alpha1.BindingName(namespace, "winner"),
				Labels: map[string]string{v1alpha1.LoadBalancerIDLabel: id},
			},
			Spec: v1alpha1.BindingSpec{
				Service:        v1alpha1.ServiceReference{Namespace: namespace, Name: "winner", UID: "theirs"},
				Class:          otherClass,
				LoadBalancerID: id,
			},
		}
		win := sync.OnceValue(func() error { return c.kube.Create(winner) })
		c.onCall(func(call call) error {
			if call.write && call.what == "POST loadbalancerbindings" {
				return win()
			}
			return nil
		})
		c.create("loser", set(annotation.KeyID, id))
		time.Sleep(resync)
		c.wantNoAddressEver("loser")
		c.wantNoWriteTo(id, 0)
		c.must(c.says("loser", report.OwnershipConflict, "shop/winner")())
		c.must(expect(c.lb("loser").ID == "", "the loser still holds the load balancer"))
	})
}

func (c *site) wantNoAddressEver(service string) {
	c.t.Helper()
	uid := c.service(service).UID
	c.past.Lock()
	defer c.past.Unlock()
	if slices.ContainsFunc(c.past.versions[uid], func(d dated[*corev1.Service]) bool {
		return len(addressesOf(d.value)) > 0
	}) {
		c.failf("%s has shown the winner's address", service)
	}
}

func TestNamesakeGoesAheadWhenTheRetainedLBVanishes(t *testing.T) {
	for _, after := range []time.Duration{0, 100 * time.Millisecond, 2 * resync} {
		t.Run(after.String(), func(t *testing.T) {
			inBothModes(t, func(c *site) {
				lb := c.serve("web", retained())
				c.remove("web")
				time.Sleep(resync)
				c.cloud.DeleteLB(lb.ID)
				time.Sleep(after)
				c.create("web")
				c.await(3*resync, c.hasCreated(2))
				c.settle()
			})
		})
	}
}
