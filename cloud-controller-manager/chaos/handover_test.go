package chaos

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// These tests are about the invariants for deleting and handing over: no ordinary edit loses an IP.

// moveTime is how long a Service may take to move to another load balancer.
const moveTime = 3 * time.Minute

func regional() edit { return set(annotation.KeyType, "REGIONAL") }

// shows checks that a Service publishes the address of a load balancer.
func (c *site) shows(service string, lb godo.LoadBalancer) func() error {
	return func() error {
		got := addressesOf(c.service(service))
		return expect(slices.Contains(got, lb.IP), "%s publishes %v, without %q", service, got, lb.IP)
	}
}

// serveShared creates edge with the member web on port 80, and returns its load balancer once all has settled.
func (c *site) serveShared(edits ...specEdit) godo.LoadBalancer {
	c.t.Helper()
	c.share("REGIONAL", edits...)
	c.join("web", 80)
	c.settle()
	return c.sharedLB(edge)
}

func TestAnAskerThatHasAnLBIsHandedTheOther(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		lb := c.serve("web")
		c.serve("web-v2")
		c.edit("web-v2", set(annotation.KeyID, lb.ID))
		c.await(patience, c.says("web-v2", report.OwnershipConflict,
			"Service shop/web holds it. Wait until that Service is deleted"))
		c.remove("web")
		c.await(moveTime, c.shows("web-v2", lb))
		c.await(moveTime, c.settled)
		c.wantTotals(2, 0)
	})
}

func TestARenamedSharedLoadBalancerIsHandedTheLB(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		lb := c.serveShared()
		c.shareAs("front", "REGIONAL", asking(lb.ID))
		c.edit("web", set(annotation.KeyShared, "front"))
		c.must(c.kube.Delete(c.object(edge)))
		c.await(moveTime, func() error { return expect(c.sharedLB("front").ID == lb.ID, "front does not have it") })
		c.await(moveTime, c.settled)
		c.must(c.shows("web", lb)())
		c.wantTotals(1, 0)
	})
}

func TestAnAskerInAnotherNamespaceStopsTheDeletionAndNeedsAGrant(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		old := c.manifest("old", named("shop"), func(svc *corev1.Service) { svc.Namespace = "legacy" })
		c.must(c.kube.Create(old))
		time.Sleep(patience)
		lb, _ := c.cloud.LBNamed("shop")
		c.create("web", named("shop"), set(annotation.KeyAdoptByName, "true"))
		c.must(c.kube.Delete(old))
		c.await(patience, c.parked(lb))
		c.await(patience, c.says("web", report.OwnershipConflict, "kubectl mooring adopt"))
		time.Sleep(2 * resync)
		c.must(c.publishes("web")())

		c.grant("web", lb.ID)
		c.await(moveTime, c.shows("web", lb))
		c.wantTotals(1, 0)
	})
}

func TestAnLBThatWasTakenAMomentAgoIsNotDeleted(t *testing.T) {
	t.Parallel()
	plainly(t, func(blue *site) {
		green := blue.addCluster("green", nil)
		lb := blue.serve("web")
		green.serve("web", set(annotation.KeyID, lb.ID))
		blue.edit("web", port(81)) // so that the first cluster has only just seen it as its own
		blue.await(patience, blue.hasPort("web", 81))
		green.grant("web", lb.ID)
		green.await(patience, green.hasBackends("web", green.backends()...))
		blue.remove("web")
		blue.await(patience, blue.isGone("web"))
		green.settle()
		green.wantTotals(1, 0)
	})
}

func TestASharedLBOutlivesAMistakenDeletionAndItsRecreatedMember(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		lb := c.serveShared()
		// Applying the manifest again does not undo the deletion, which waits for the member.
		c.must(c.kube.Delete(c.object(edge)))
		time.Sleep(10 * resync)
		c.remove("web")
		c.await(patience, func() error { return expect(c.object(edge) == nil, "edge is still there") })
		c.await(patience, c.isGone("web"))
		c.serveShared()
		c.must(c.shows("web", lb)())
		c.wantTotals(1, 0)
	})
}

func TestARetainedSharedLBSaysThatItsDeletionHadToWait(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		c.serveShared()
		c.must(c.kube.Delete(c.object(edge)))
		c.settle()
		c.remove("web")
		c.await(patience, func() error { return c.hasEvent(report.Retained, "had to wait for members") })
	})
}

func TestAForgottenCopyIsNotHandedARetainedLB(t *testing.T) {
	t.Parallel()
	forget := func(*site) { time.Sleep(61 * resync) }
	upgrade := func(c *site) {
		c.whileStopped(func() {
			// Earlier versions kept no record of requests.
			c.must(kubesim.Edit(c.kube, c.binding("copy"), func(b *binding.Binding) { b.Spec.Request = nil }))
		})
	}
	for name, test := range map[string]struct {
		policy    string
		meanwhile func(*site)
		winner    string
	}{
		"an old request":                 {"retain", forget, "web"},
		"a request found at the upgrade": {"retain", upgrade, "web"},
		"a recent request":               {"retain", func(*site) { time.Sleep(50 * resync) }, "copy"},
		"an old request without retain":  {"delete", forget, "copy"},
	} {
		t.Run(name, func(t *testing.T) {
			plainly(t, func(c *site) {
				lb := c.serve("web", set(annotation.KeyDeletionPolicy, test.policy))
				c.serve("copy", set(annotation.KeyID, lb.ID))
				test.meanwhile(c)
				c.remove("web")
				c.await(patience, c.isGone("web"))
				time.Sleep(2 * resync)
				c.serve("web")
				c.must(c.shows(test.winner, lb)())
			})
		})
	}
}

func TestAnAskerThatTheWatchHasYetToShowStopsTheDeletion(t *testing.T) {
	t.Parallel()
	type owner struct {
		resource string
		// serve returns its load balancer, an edit that makes the controller read it, and its deletion.
		serve func(*site) (lb godo.LoadBalancer, touch, remove func())
		// ask has the Service heir get a load balancer through an owner of this kind.
		ask func(*site, godo.LoadBalancer)
	}
	service := owner{
		resource: "services",
		serve: func(c *site) (godo.LoadBalancer, func(), func()) {
			lb := c.serve("web", regional())
			return lb, func() { c.edit("web", set(annotation.KeyID, c.handMade("spare"))) }, func() {
				c.edit("web", set(annotation.KeyID, lb.ID))
				c.remove("web")
			}
		},
		ask: func(c *site, lb godo.LoadBalancer) { c.create("heir", set(annotation.KeyID, lb.ID)) },
	}
	shared := owner{
		resource: "sharedloadbalancers",
		serve: func(c *site) (godo.LoadBalancer, func(), func()) {
			lb := c.serveShared()
			c.remove("web")
			c.settle()
			return lb, func() { c.editShared(asking(c.handMade("spare"))) }, func() {
				c.editShared(asking(""))
				c.must(c.kube.Delete(c.object(edge)))
			}
		},
		ask: func(c *site, lb godo.LoadBalancer) {
			c.shareAs("front", "REGIONAL", asking(lb.ID))
			c.create("heir", set(annotation.KeyShared, "front"))
		},
	}
	for name, test := range map[string]struct {
		departing, asker owner
		needsGrant       bool
	}{
		"Service to Service":                       {service, service, false},
		"Service to SharedLoadBalancer":            {service, shared, false},
		"SharedLoadBalancer to SharedLoadBalancer": {shared, shared, false},
		"SharedLoadBalancer to Service":            {shared, service, true},
	} {
		t.Run(name, func(t *testing.T) {
			plainly(t, func(c *site) {
				const lag = 20 * time.Second
				lb, touch, remove := test.departing.serve(c)
				c.kube.SetWatchLag(test.asker.resource, lag)
				if test.departing.resource == test.asker.resource {
					// One watch shows both in order, so only a read can show the departure first.
					touch()
					time.Sleep(lag / 2)
				}
				test.asker.ask(c, lb)
				remove()
				time.Sleep(3 * lag)
				c.kube.SetWatchLag(test.asker.resource, 0)
				c.wantTotals(1, 0)
				if test.needsGrant {
					c.must(errors.Join(c.says("heir", report.OwnershipConflict)(), c.publishes("heir")()))
					c.grant("heir", lb.ID)
				}
				c.await(moveTime, c.shows("heir", lb))
			})
		})
	}
}
