package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestCopiedIDAnnotationIsRefused(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		lb := e.CreateService("web").WaitReady()
		mark := e.Cloud.Mark()

		copied := e.CreateService("copied", harness.WithID(lb.ID), harness.Ports(harness.TCP(8080)))
		copied.WaitEvent("LoadBalancerOwnershipConflict", lb.ID)
		copied.WaitCondition(harness.Ready, false)
		e.Equal("addresses", copied.Addresses(), []string{})
		copied.Delete().WaitGone()
		e.Settled()
		e.WantNoWrites(e.Cloud.Since(mark))
		e.Equal("the load balancer", e.LB(lb.ID), lb)
	})
}

func TestMoveToAnotherService(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		old := e.CreateService("old", harness.Named("shop"))
		lb := old.WaitReady()

		old.Update(harness.Disowned())
		old.WaitEvent("", lb.ID, "disown")
		e.Wait("the binding to go", func() bool { return old.Binding() == nil })
		e.Equal("addresses of the disowned Service", old.Addresses(), []string{lb.IP})

		successor := e.CreateService(
			"new",
			harness.InNamespace("other"),
			harness.WithID(lb.ID),
			harness.Ports(harness.TCP(8080)),
		)
		successor.WaitEvent("LoadBalancerAdopted", lb.ID)
		successor.WaitCondition(harness.Synced, true)
		old.Delete().WaitGone()
		e.Settled()

		moved := successor.WaitReady()
		e.Equal("ID, IP and name", []string{moved.ID, moved.IP, moved.Name}, []string{lb.ID, lb.IP, "shop"})
		e.Equal("rules", moved.ForwardingRules, []godo.ForwardingRule{harness.Rule("tcp", 8080, 8080)})
		e.WantTotals(1, 0)
	})
}

func TestDisownWithTheUsualPrefix(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		web := e.CreateService("web")
		web.WaitReady()
		web.Update(harness.Annotate("disown", "true"))
		web.Delete().WaitGone()
		e.WantTotals(1, 0)
		e.Equal("bindings", len(e.Bindings()), 0)
	})
}

func TestUnreadableDisownBlocksTheDeletion(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		web := e.CreateService("web")
		web.WaitReady()
		web.Update(harness.Annotate(harness.DisownAnnotation, "ture"))
		web.Delete()
		web.WaitEvent("", harness.DisownAnnotation, "ture")
		e.Settled()
		e.Equal("the Service exists", web.Exists(), true)

		web.Update(harness.Disowned())
		web.WaitGone()
		e.WantTotals(1, 0)
	})
}

func TestCreatedDisownedSaysWhyItWaits(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		lb := e.AddLB(godo.LoadBalancerRequest{Name: "spare"})
		e.Start()
		web := e.CreateService("web", harness.WithID(lb.ID), harness.Disowned())
		web.WaitCondition(harness.Ready, false, harness.DisownAnnotation)
		e.Settled()
		e.WantNoWrites(e.Cloud.Log())

		web.Update(harness.Unannotate(harness.DisownAnnotation))
		e.Equal("ID", web.WaitReady().ID, lb.ID)
	})
}

func TestAdoptByName(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		lb := e.AddLB(godo.LoadBalancerRequest{Name: "spare"})
		e.Start()
		web := e.CreateService("web", harness.Named("spare"))
		web.WaitEvent("LoadBalancerNameConflict", lb.ID, "adopt")
		e.WantUntouched(lb) // Idle and of the right name is still not proof.

		web.Update(harness.Annotate("adopt-by-name", "true"))
		web.WaitEvent("LoadBalancerAdopted", lb.ID)
		e.Equal("IP", web.WaitReady().IP, lb.IP)
		e.WaitBackends(lb.ID, e.Nodes...)

		rival := e.CreateService("rival", harness.Named("spare"), harness.Annotate("adopt-by-name", "true"))
		rival.WaitEvent("LoadBalancerOwnershipConflict", lb.ID)
		rival.Delete().WaitGone()
		e.WantTotals(0, 0)
	})
}

func TestAdoptionPolicy(t *testing.T) {
	t.Parallel()
	for policy, adopted := range map[string][]string{"allow": {"idle", "in-use"}, "idle": {"idle"}, "never": {}} {
		t.Run(policy, func(t *testing.T) {
			harness.Scenario(t, func(t *testing.T, e *harness.Env) {
				lbs := []godo.LoadBalancer{
					e.AddLB(godo.LoadBalancerRequest{Name: "idle"}),
					e.AddForeignLB("in-use"),
					e.AddLB(godo.LoadBalancerRequest{Name: "other-region", Region: "ams3"}),
					e.AddLB(godo.LoadBalancerRequest{Name: "other-vpc", VPCUUID: e.Cloud.AddVPC(dosim.Region)}),
				}
				e.Start(harness.Setting("LB_ADOPTION", policy))
				for _, lb := range lbs {
					service := e.CreateService(lb.Name, harness.WithID(lb.ID))
					if slices.Contains(adopted, lb.Name) {
						e.Equal("ID of "+lb.Name, service.WaitReady().ID, lb.ID)
						e.WaitBackends(lb.ID, e.Nodes...)
						continue
					}
					service.WaitEvent("LoadBalancerOwnershipConflict", lb.ID)
					service.Delete().WaitGone()
					e.WantUntouched(lb)
				}
				e.WantTotals(0, 0)
			})
		})
	}
}

func TestPointingTheIDElsewhereOrphansTheOldLoadBalancer(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		spare := e.AddLB(godo.LoadBalancerRequest{Name: "spare"})
		e.Start()
		web := e.CreateService("web", harness.Annotate("deletion-policy", "delete"))
		old := web.WaitReady()

		web.Update(harness.WithID(spare.ID))
		e.Wait("the new address", func() bool { return slices.Contains(web.Addresses(), spare.IP) })
		e.Wait("a Warning about the old one", func() bool {
			return slices.ContainsFunc(web.Warnings(), func(w harness.Event) bool {
				return strings.Contains(w.Message, old.ID)
			})
		})
		web.Delete().WaitGone()

		bindings := e.Bindings()
		if len(bindings) != 1 || bindings[0].Name != "lb-"+old.ID || bindings[0].Status.Phase != "Orphaned" {
			t.Errorf("bindings = %+v, want one orphan for %s", bindings, old.ID)
		}
		old.DropletIDs = nil
		e.WaitLB(old.ID, "to be parked", func(lb godo.LoadBalancer) bool { return len(lb.DropletIDs) == 0 })
		e.Equal("remaining load balancers", e.Cloud.LBs(), []godo.LoadBalancer{old})
	})
}
