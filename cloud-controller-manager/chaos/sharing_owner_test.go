package chaos

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// This file follows the load balancer of a SharedLoadBalancer: how it is made, taken over, lost and given up.

func TestASharedLBLivesFromItsFirstMemberUntilItsObjectGoes(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind)
		c.settle()
		c.wantTotals(0, 0)
		c.join("web", 80)
		c.join("dns", 80, func(svc *corev1.Service) { svc.Spec.Ports[0].Protocol = corev1.ProtocolUDP })
		c.settle()
		lb, status := c.sharedLB(edge), c.object(edge).Status
		c.must(errors.Join(
			c.forwards(80, 80)(),
			expect(lb.Name == edge && lb.Type == kind, "the load balancer is %v", lb),
			expect(
				status.Name == edge && c.holderOf("80/tcp") == "web" && c.holderOf("80/udp") == "dns" &&
					meta.IsStatusConditionTrue(status.Conditions, report.ConditionReady),
				"the status is %+v",
				status,
			),
			expect(valueOf(c.service("web"), annotation.KeyID) == "", "a member has the ID annotation"),
		))

		c.remove("web")
		c.edit("dns", clusterIP)
		c.settle()
		c.must(c.parked(lb)())
		c.join("db", 5432)
		c.settle()
		c.must(
			errors.Join(
				c.forwards(5432)(),
				expect(
					c.sharedLB(edge).IP == lb.IP && c.warnings().Len() == 0,
					"the IP has changed, or there were the Warnings %v",
					c.warnings(),
				),
			),
		)

		c.must(c.kube.Delete(c.object(edge)))
		c.await(patience, c.warned(edge, report.SharingRefused, "deletion waits"))
		c.settle()
		c.remove("db")
		c.settle()
		c.must(errors.Join(
			expect(c.object(edge) == nil, "the object is left"),
			c.hasEvent(report.Retained, lb.ID),
			c.parked(lb)(),
		))

		// Only a stated policy deletes it after such a wait.
		c.share(kind, setting("deletion-policy", "delete"))
		c.join("db", 5432)
		c.settle()
		c.must(c.kube.Delete(c.object(edge)))
		c.settle()
		c.remove("db")
		c.settle()
		c.must(expect(c.object(edge) == nil && len(c.bindings()) == 0, "the object or a binding is left"))
		c.wantTotals(1, 1)
	})
}

func TestASharedLBGoesWithAnObjectThatHasNoMembers(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		c.share("REGIONAL")
		c.join("web", 80)
		c.settle()
		c.remove("web")
		c.settle()
		c.must(c.kube.Delete(c.object(edge)))
		c.settle()
		c.wantTotals(1, 1)
	})
}

func TestARetainedSharedLBComesBackOnlyWithAMember(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind, setting("deletion-policy", "retain"))
		c.join("web", 80)
		c.settle()
		lb := c.sharedLB(edge)
		c.must(c.kube.Delete(c.object(edge)))
		c.remove("web")
		c.settle()
		c.share(kind)
		c.settle()
		c.must(
			errors.Join(
				c.parked(lb)(),
				expect(c.sharedBinding(edge).Spec.Released == v1alpha1.Retained, "it is bound again without a member"),
			),
		)
		c.join("db", 5432)
		c.settle()
		c.must(c.forwards(5432)())
		c.must(c.kube.Delete(c.object(edge)))
		c.remove("db")
		c.settle()
		c.wantTotals(1, 0) // it was not made for the second object
	})
}

func TestTheObjectsTroubleIsToldToWaitingMembers(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.join("web", 80)
		c.await(patience, c.warned("web", report.SharingRefused, "does not exist"))
		stranger := c.handMade(edge)
		c.share(kind, setting("size-unit", "two"))
		c.await(patience, c.warned(edge, report.InvalidConfiguration, "size-unit"))
		c.editShared(setting("size-unit", "2"))
		c.await(patience, c.warned(edge, report.NameConflict))
		c.await(patience, c.warned("web", report.NameConflict))
		c.cloud.DeleteLB(stranger)
		time.Sleep(resync)
		c.settle()
		c.must(expect(c.sharedLB(edge).SizeUnit == 2, "the load balancer is %v", c.sharedLB(edge)))
	})
}

func TestAnObjectOfAnotherClassIsLeftAlone(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind, func(spec *v1alpha1.SharedSpec) { spec.LoadBalancerClass = otherClass })
		c.join("web", 80)
		c.await(patience, c.warned("web", report.SharingRefused, otherClass))
		c.must(
			expect(len(c.object(edge).Finalizers)+len(c.object(edge).Status.Conditions) == 0, "the object was written to"),
		)
		c.wantTotals(0, 0)
	})
}

func TestAServiceSharesItsLBWithoutAGap(t *testing.T) {
	for _, objectFirst := range []bool{true, false} {
		t.Run(fmt.Sprint("objectFirst=", objectFirst), func(t *testing.T) {
			forBothTypes(t, func(c *site, kind string) {
				lb := c.serve("web", set(annotation.KeyType, kind))
				moves := []func(){
					func() { c.edit("web", joining()) },
					func() { c.share(kind, asking(lb.ID)); c.join("db", 5432) },
				}
				if objectFirst {
					slices.Reverse(moves)
				}
				c.kube.SetAdmission(func(change kubesim.Change) error {
					if svc, ok := change.New.(*corev1.Service); ok && svc.Name == "web" &&
						!slices.Contains(addressesOf(svc), lb.IP) {
						c.failf("web lost its address")
					}
					return nil
				})
				c.cloud.After(dosim.Match{Writes: true}, func(r dosim.Request) {
					now, _ := c.cloud.LB(lb.ID)
					if len(now.DropletIDs) == 0 || !slices.Contains(now.ForwardingRules, lb.ForwardingRules[0]) {
						c.failf("%v cut web off", r)
					}
				})
				for _, move := range moves {
					move()
					time.Sleep(20 * time.Second)
				}
				c.settle()
				now := c.sharedLB(edge)
				c.must(
					errors.Join(
						c.forwards(80, 5432)(),
						expect(now.ID == lb.ID && now.Name == lb.Name, "the load balancer is %v", now),
						expect(
							valueOf(c.service("web"), annotation.KeyID) == "" && c.binding("web") == nil,
							"web keeps its ID annotation or its binding",
						),
					),
				)
				c.editShared(setting("name", "front"))
				c.await(patience, func() error { return expect(c.sharedLB(edge).Name == "front", "it is not renamed") })
				c.wantTotals(1, 0)
			})
		})
	}
}

func TestJoiningOrphansAnLBAndLeavingGetsOne(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		own := c.serve("web", set(annotation.KeyType, kind))
		c.share(kind)
		c.edit("web", joining())
		c.join("db", 5432)
		c.settle()
		c.must(errors.Join(
			c.warned("web", report.OwnershipConflict, own.ID, "left running")(),
			expect(c.binding("web").Spec.Released == v1alpha1.Orphaned, "its load balancer is not orphaned"),
		))
		if kind == "REGIONAL" {
			c.must(c.hasBackends("web", c.backends()...)()) // so that DNS can move
		} else {
			c.await(patience, c.parked(own)) // kube-proxy ignores the packets for an address that no Service shows
		}
		c.edit("db", unset(annotation.KeyShared))
		c.settle()
		c.must(
			errors.Join(c.forwards(80)(), expect(c.lb("db").ID != c.sharedLB(edge).ID, "db has the shared load balancer")),
		)
		c.wantTotals(3, 0)
	})
}

func TestATakenNameOrIDPointsToSharing(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind)
		c.join("member", 80)
		lb := c.serve("web", named("web"))
		c.create("by-name", named("web"))
		c.create("by-id", set(annotation.KeyID, lb.ID))
		c.create("by-shared-id", set(annotation.KeyID, c.sharedLB(edge).ID))
		c.settle()
		c.must(
			errors.Join(
				c.warned("by-name", report.NameConflict, "join a SharedLoadBalancer")(),
				c.warned("by-id", report.OwnershipConflict, "join a SharedLoadBalancer")(),
				c.warned("by-shared-id", report.OwnershipConflict, string(annotation.KeyShared)+" to edge")(),
			),
		)
	})
}

func TestAServiceThatSharesItsLBKeepsItsPortAndItsAllowList(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.join("older", 80)
		time.Sleep(2 * time.Second)
		lb := c.serve("web", set(annotation.KeyType, kind), set(annotation.KeyAllowRules, office))
		c.share(kind, asking(lb.ID))
		c.edit("web", joining())
		c.settle()
		now := c.sharedLB(edge)
		c.must(
			expect(
				now.ID == lb.ID && c.holderOf("80/tcp") == "web" && slices.Equal(now.Firewall.Allow, []string{office}),
				"%s holds the port of %v",
				c.holderOf("80/tcp"),
				now,
			),
		)
	})
}

// forceRemoveObject deletes edge, and strips its finalizer.
func (c *site) forceRemoveObject() {
	object := c.object(edge)
	c.must(c.kube.Delete(object))
	c.must(kubesim.Edit(c.kube, object, func(object *v1alpha1.SharedLoadBalancer) { object.Finalizers = nil }))
}

func TestAMemberOfAnObjectRemovedByForceStillWaitsForItsRules(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind)
		c.join("web", 80)
		c.join("db", 5432)
		c.settle()
		c.forceRemoveObject()
		c.remove("db")
		c.await(patience, c.isGone("db"))
		c.must(c.forwards(80)())
		c.await(patience, c.warned("web", report.SharingRefused, "does not exist"))
		c.must(expect(slices.Contains(addressesOf(c.service("web")), c.sharedLB(edge).IP), "web has lost its address"))
		c.share(kind)
		c.settle()
		c.must(c.forwards(80)())
		c.forceRemoveObject()
		c.remove("web")
		c.await(patience, c.isGone("web"))
		c.must(c.forwards()())
		c.wantTotals(1, 0)
	})
}

func TestAnObjectAdoptsWithAGrantAndAMember(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		lb, err := c.cloud.CreateLB(godo.LoadBalancerRequest{Name: "terraform", Type: kind})
		c.must(err)
		c.share(kind, asking(lb.ID))
		c.join("web", 80)
		c.await(patience, c.warned(edge, report.OwnershipConflict, "adopt slb.mooring.dev/edge"))
		c.give(lb.ID, c)
		uid := c.object(edge).UID
		c.must(
			c.kube.Create(&v1alpha1.LoadBalancerBinding{
				ObjectMeta: metav1.ObjectMeta{Name: v1alpha1.BindingName(v1alpha1.SharedNamespace, edge)},
				Spec: v1alpha1.BindingSpec{
					Service: v1alpha1.ServiceReference{
						Namespace: v1alpha1.SharedNamespace,
						Name:      edge,
						UID:       uid,
					},
					Class: c.env["LB_CLASS"],
					Grant: &v1alpha1.Grant{LoadBalancerID: lb.ID, ServiceUID: uid},
				},
			}),
		)
		c.settle()
		c.must(errors.Join(c.forwards(80)(), expect(c.sharedLB(edge).ID == lb.ID, "it has %v", c.sharedLB(edge))))
	})
}

func TestASharedLBIsFoundAgainWithoutItsBinding(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind)
		c.join("older", 81)
		time.Sleep(2 * time.Second)
		c.join("web", 80)
		c.settle()
		c.edit("older", port(80))
		c.settle()
		c.whileStopped(func() { c.must(c.kube.Delete(c.sharedBinding(edge))) })
		time.Sleep(resync)
		c.settle()
		c.must(expect(c.holderOf("80/tcp") == "web", "%s holds the port", c.holderOf("80/tcp")))
		c.wantTotals(1, 0)
	})
}

func TestALostSharedLBIsReplaced(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind)
		c.join("web", 80)
		c.join("db", 5432)
		c.settle()
		c.cloud.DeleteLB(c.sharedLB(edge).ID)
		time.Sleep(2 * resync)
		c.settle()
		c.must(errors.Join(c.forwards(80, 5432)(), c.warned(edge, report.Missing)()))
	})
}
