package chaos

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// These tests are about replacing a Service's load balancer, and about the overlap after any move.

const (
	regionalType = "REGIONAL"
	networkType  = "REGIONAL_NETWORK"
)

func overlapOf(duration string) edit { return set(annotation.ReplacementOverlap.Key, duration) }

func replacedBy(kind, overlap string) edit {
	return func(svc *corev1.Service) {
		set(annotation.KeyType, kind)(svc)
		overlapOf(overlap)(svc)
	}
}

// beginReplacement asks for a load balancer of another type, and returns while the Service waits to switch to it.
func (c *site) beginReplacement(service, kind, overlap string) {
	c.t.Helper()
	c.edit(service, replacedBy(kind, overlap))
	c.awaitServing(patience, service, c.says(service, report.Waiting, "switches to"))
}

// hasOnlyLBOfType checks that a Service publishes its load balancer, and that the account has no other.
func (c *site) hasOnlyLBOfType(service, kind string) func() error {
	return func() error {
		lb, all := c.lb(service), c.cloud.LBs()
		return errors.Join(
			c.says(service, report.Synced)(),
			expect(len(all) == 1 && lb.Type == kind, "%s has %v, and the account %d load balancers", service, lb, len(all)),
		)
	}
}

// awaitServing is await, and checks all the while that each address of a Service leads to it.
func (c *site) awaitServing(limit time.Duration, service string, check func() error) {
	c.t.Helper()
	c.await(limit, func() error {
		svc := c.service(service)
		c.must(expect(len(addressesOf(svc)) > 0, "%s has no address", service))
		for _, address := range addressesOf(svc) {
			c.must(expect(c.leadsTo(address, svc), "%s publishes %s, which does not lead to it", service, address))
		}
		return check()
	})
}

func (c *site) leadsTo(address string, svc *corev1.Service) bool {
	return slices.ContainsFunc(c.cloud.LBs(), func(lb godo.LoadBalancer) bool {
		hasRule := slices.ContainsFunc(lb.ForwardingRules, func(rule godo.ForwardingRule) bool { return isFor(rule, svc) })
		return (lb.IP == address || lb.IPv6 == address) && hasRule && len(lb.DropletIDs) > 0
	})
}

// hasSwitchedFrom checks that a Service is synced, and sends its clients elsewhere than to a load balancer.
func (c *site) hasSwitchedFrom(service string, old godo.LoadBalancer) func() error {
	return func() error {
		svc := c.service(service)
		synced := isReportedOn(svc) && condition(svc, report.ConditionSynced).Status == "True"
		return expect(synced && addressesOf(svc)[0] != old.IP, "%s has not switched: %s", service, serviceText(svc))
	}
}

// now returns a load balancer as it is now. Its ID is empty if it has gone.
func (c *site) now(lb godo.LoadBalancer) godo.LoadBalancer {
	lb, _ = c.cloud.LB(lb.ID)
	return lb
}

func (c *site) hasLBs(want int) func() error {
	return func() error {
		return expect(len(c.cloud.LBs()) == want, "there are %d load balancers, want %d", len(c.cloud.LBs()), want)
	}
}

func TestAReplacementServesThroughout(t *testing.T) {
	t.Parallel()
	for from, to := range map[string]string{regionalType: networkType, networkType: regionalType} {
		t.Run("to "+to, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				old := c.serve("web", named("shop"), set(annotation.KeyType, from))
				c.beginReplacement("web", to, "10m")
				c.must(expect(c.now(old).Name == "shop", "the name has moved before the switch"))
				c.addNode()
				c.awaitServing(20*time.Second, "web", func() error {
					return expect(len(c.now(old).DropletIDs) == 3, "the old one does not follow its Nodes")
				})

				c.awaitServing(patience, "web", c.hasSwitchedFrom("web", old))
				svc, next := c.service("web"), c.lb("web")
				c.must(errors.Join(
					expect(next.Type == to && next.Name == "shop" && addressesOf(svc)[0] == next.IP, "the new one is %v", next),
					expect(strings.HasPrefix(c.now(old).Name, "shop-previous-"), "the old one is named %s", c.now(old).Name),
					expect(valueOf(svc, annotation.KeyID) == next.ID, "the ID annotation has not followed"),
					expect(slices.Contains(addressesOf(svc), old.IP) == (from == networkType), "it shows %v", addressesOf(svc)),
					c.hasEvent(report.Switched, old.IP, next.IP, "is then deleted"),
				))

				c.settle()
				c.staysQuiet(9 * time.Minute)
				c.must(expect(c.leadsTo(old.IP, svc), "the old address does not work for the whole overlap"))
				c.awaitServing(patience, "web", c.hasOnlyLBOfType("web", to))
				c.settle()
				c.staysQuiet(5 * time.Minute)
				c.wantTotals(2, 1)
				c.wantNoWarningOn("web")
			})
		})
	}
}

func TestOnlyAStatedValueWithAnOverlapReplaces(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web", set(annotation.KeyType, regionalType))
		c.edit("web", set(annotation.KeyType, networkType))
		c.await(patience, c.says("web", report.IneffectiveAnnotation, "type: "+networkType, "replacement-overlap: 1h"))

		c.edit("web", unset(annotation.KeyType), overlapOf("0s"))
		c.settle()
		c.staysQuiet(5 * time.Minute)
		c.wantTotals(1, 0)
	})
}

func TestAReplacementKeepsWhatTheServiceDoesNotState(t *testing.T) {
	inBothModes(t, func(c *site) {
		const project, subnet = "11111111-1111-4111-8111-111111111111", "22222222-2222-4222-8222-222222222222"
		old := c.serve("db", overlapOf("0s"), set(annotation.Network.Key, "INTERNAL"), set(annotation.KeySizeUnit, "2"),
			set(annotation.Project.Key, project), set(annotation.Subnet.Key, subnet))
		c.setListInConsole(old.ID, office)
		c.edit("db", unset(annotation.Network.Key), unset(annotation.KeySizeUnit),
			unset(annotation.Project.Key), unset(annotation.Subnet.Key))
		time.Sleep(2 * resync)

		c.edit("db", set(annotation.KeyType, regionalType))
		c.awaitServing(2*patience, "db", func() error {
			return errors.Join(c.hasSwitchedFrom("db", old)(), c.hasLBs(1)())
		})
		next := c.lb("db")
		c.must(errors.Join(
			expect(next.Network == "INTERNAL" && next.Name == old.Name && next.SizeUnit == 2, "the new one is %v", next),
			expect(next.ProjectID == project && next.VPCSubnetUUID == subnet, "the new one is %v", next),
			c.allows("db", office)(),
		))
	})
}

func TestAReplacementNeedsNoIDAnnotation(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", settings{"ANNOTATE_SERVICES": "false"})
		old := c.serve("web", named("shop"))
		c.edit("web", replacedBy(regionalType, "10m"))
		c.awaitServing(2*patience, "web", c.hasSwitchedFrom("web", old))
		time.Sleep(9 * time.Minute)
		c.must(expect(c.leadsTo(old.IP, c.service("web")), "the old address does not work for the whole overlap"))

		c.awaitServing(2*time.Minute, "web", c.hasOnlyLBOfType("web", regionalType))
		c.must(expect(valueOf(c.service("web"), annotation.KeyID) == "", "the Service has got an ID annotation"))
		c.wantTotals(2, 1)
	})
}

func TestARevertedReplacementLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	for name, revert := range map[string]edit{
		"the old type": set(annotation.KeyType, networkType),
		"no type":      unset(annotation.KeyType),
		"no overlap":   unset(annotation.ReplacementOverlap.Key),
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				old := c.serve("web", named("shop"), retained())
				c.beginReplacement("web", regionalType, "1h")
				c.edit("web", revert)
				c.awaitServing(patience, "web", c.hasLBs(1))
				c.settle()
				c.must(errors.Join(
					expect(c.lb("web").ID == old.ID && c.lb("web").Name == "shop", "it has %v", c.lb("web")),
					expect(valueOf(c.service("web"), annotation.KeyID) == old.ID, "the ID annotation has changed"),
					expect(len(c.bindings()) == 1, "there are %d bindings", len(c.bindings())),
				))
				c.staysQuiet(5 * time.Minute)
			})
		})
	}
}

func TestTheOldLBGoesOnIfItsReplacementIsRefused(t *testing.T) {
	inBothModes(t, func(c *site) {
		old := c.serve("web", named("shop"))
		refusal := c.refuseWritesWith("-next-")
		c.edit("web", replacedBy(regionalType, "0s"))
		c.awaitServing(patience, "web", c.says("web", report.CloudRefused, "that will not do"))
		c.addNode()
		c.awaitServing(patience, "web", func() error {
			return expect(len(c.now(old).DropletIDs) == 3, "the old one does not follow its Nodes")
		})
		c.awaitServing(patience, "web", func() error {
			return expect(condition(c.service("web"), report.ConditionReady).Status == "True", "it is not Ready")
		})

		refusal.Remove()
		c.awaitServing(15*time.Minute, "web", c.hasOnlyLBOfType("web", regionalType))
		c.wantTotals(2, 1)
	})
}

func TestATypedIDBlocksAReplacement(t *testing.T) {
	inBothModes(t, func(c *site) {
		id := c.handMade("terraform")
		old := c.serve("web", set(annotation.KeyID, id))
		c.edit("web", replacedBy(networkType, "0s"))
		c.await(patience, c.warned("web", report.IneffectiveAnnotation, string(annotation.KeyID), "remove"))
		c.wantTotals(0, 0)

		// It was not made for this Service, so it is retained at the end.
		c.edit("web", unset(annotation.KeyID))
		c.awaitServing(2*patience, "web", c.hasSwitchedFrom("web", old))
		c.settle()
		c.must(c.hasEvent(report.Retained, id, "delete-orphan"))
		c.wantTotals(1, 0)
	})
}

func TestAPublicLBIsParkedWhenAnInternalOneReplacesIt(t *testing.T) {
	inBothModes(t, func(c *site) {
		old := c.serve("db", set(annotation.KeyType, regionalType))
		c.edit("db", set(annotation.Network.Key, "INTERNAL"), overlapOf("1h"))
		c.await(patience, c.says("db", report.Waiting, "STILL OPEN", "switches to"))
		c.await(patience, c.hasSwitchedFrom("db", old))
		c.await(2*time.Second, func() error { return expect(len(c.now(old).DropletIDs) == 0, "it still forwards") })
		c.must(c.hasEvent(report.Switched, "stops forwarding now"))
		c.await(61*time.Minute, c.hasOnlyLBOfType("db", regionalType))
	})
}

func TestASecondEditWaitsForTheOverlapToEnd(t *testing.T) {
	inBothModes(t, func(c *site) {
		first := c.serve("web", named("shop"))
		c.edit("web", replacedBy(regionalType, "10m"))
		c.awaitServing(patience, "web", c.hasSwitchedFrom("web", first))
		second := c.lb("web")

		c.edit("web", set(annotation.KeyType, networkType))
		c.await(patience, c.says("web", report.Waiting, "last move has ended"))
		time.Sleep(8 * time.Minute)
		c.wantTotals(2, 0)
		c.awaitServing(5*time.Minute, "web", c.hasSwitchedFrom("web", second))
		c.must(expect(c.lb("web").Name == "shop", "the third is named %s", c.lb("web").Name))
		c.wantTotals(3, 1)
	})
}

func TestDeletingAServiceDealsWithBothLBs(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		policy      string
		afterSwitch bool
		left        int
	}{
		"before the switch":           {policy: "delete"},
		"during the overlap":          {policy: "delete", afterSwitch: true},
		"retained before the switch":  {policy: "retain", left: 1},
		"retained during the overlap": {policy: "retain", afterSwitch: true, left: 2},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				old := c.serve("web", set(annotation.KeyDeletionPolicy, tc.policy))
				c.edit("web", replacedBy(regionalType, "1h"))
				c.await(patience, c.says("web", report.Waiting, "switches to"))
				if tc.afterSwitch {
					c.await(patience, c.hasSwitchedFrom("web", old))
				}
				c.remove("web")
				c.settle()
				c.must(errors.Join(
					c.hasLBs(tc.left)(),
					expect(tc.left == 0 || c.now(old).ID != "", "the one that clients know has gone"),
					expect(len(c.bindings()) == tc.left, "there are %d bindings", len(c.bindings())),
					c.keptLBsAreSafe(),
				))
			})
		})
	}
}

func TestAMemberThatLeavesKeepsItsPortsForTheOverlap(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind)
		c.join("web", 80)
		c.join("db", 5432)
		c.settle()
		shared := c.sharedLB(edge)

		c.edit("web", unset(annotation.KeyShared), overlapOf("5m"))
		c.awaitServing(patience, "web", c.hasSwitchedFrom("web", shared))
		time.Sleep(4 * time.Minute)
		c.must(c.forwards(80, 5432)())
		c.await(2*time.Minute, c.forwards(5432))
		c.settle()
		c.must(expect(!slices.Contains(addressesOf(c.service("web")), shared.IP), "it still shows the shared address"))
	})
}

func TestAServiceThatJoinsOrAdoptsWithAnOverlapLosesItsOwnLB(t *testing.T) {
	t.Parallel()
	for name, move := range map[string]func(*site) edit{
		"joining": func(c *site) edit {
			c.share(regionalType)
			c.settle() // or the Service could be seen to name it first, which is worth a Warning
			return joining()
		},
		"adopting": func(c *site) edit { return set(annotation.KeyID, c.handMade("terraform")) },
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				old := c.serve("web")
				c.edit("web", move(c), overlapOf("5m"))
				c.awaitServing(patience, "web", c.hasSwitchedFrom("web", old))
				time.Sleep(4 * time.Minute)
				c.must(expect(c.leadsTo(old.IP, c.service("web")), "the old address does not work for the whole overlap"))
				c.awaitServing(2*time.Minute, "web", c.hasLBs(1))
				c.settle()
				c.wantNoWarningOn("web")
			})
		})
	}
}

func TestTheOverlapCountsFromWhenTheNewAddressIsPublished(t *testing.T) {
	t.Parallel()
	for name, first := range map[string]edit{"replacing": set(annotation.KeyType, regionalType), "leaving": joining()} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				c.share(regionalType)
				c.serve("web", first)
				old := c.presentLB(c.service("web"))
				c.edit("web", unset(annotation.KeyShared), replacedBy(networkType, "2m"))
				c.awaitServing(patience, "web", c.says("web", report.Waiting, "switches to"))

				c.onCall(func(call call) error { return expect(call.what != "PATCH services", "refused") })
				time.Sleep(10 * time.Minute)
				c.clearInterceptors()
				c.awaitServing(2*patience, "web", c.hasSwitchedFrom("web", old))
				time.Sleep(110 * time.Second)
				c.must(expect(c.leadsTo(old.IP, c.service("web")), "the old address does not work for the whole overlap"))
			})
		})
	}
}

func TestNobodyTakesTheNameWhileItPassesToTheNextLB(t *testing.T) {
	inBothModes(t, func(c *site) {
		old := c.serve("web", named("shop"))
		c.serve("rival", named("shop"))
		// The second of the two renames fails for a while, which leaves the name free.
		c.edit("web", replacedBy(regionalType, "1h"))
		c.await(patience, c.says("web", report.Waiting, "switches to"))
		outage := c.cloud.Inject(dosim.Fault{
			Status: http.StatusServiceUnavailable,
			Match:  dosim.Match{Method: http.MethodPut, Path: dosim.PathLBs + "/" + c.lb("web").ID},
		})
		time.Sleep(3 * resync)
		c.must(expect(c.now(old).Name != "shop", "the old load balancer has not given up the name"))
		outage.Remove()
		c.settle()
		c.must(expect(c.lb("web").Name == "shop", "the name has gone to the rival"))
		c.await(patience, c.says("rival", report.NameConflict))
	})
}
