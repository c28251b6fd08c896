package chaos

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// firewallAdmitsChecksOf reports whether the worker firewall lets in a load balancer's health checks.
func (c *site) firewallAdmitsChecksOf(id string) bool {
	firewall, _ := c.cloud.FirewallNamed(keptFirewall)
	return slices.ContainsFunc(firewall.InboundRules, func(r godo.InboundRule) bool {
		return slices.Contains(r.Sources.LoadBalancerUIDs, id)
	})
}

// firewallServes checks that the worker firewall is open for port 80, and for a load balancer's health checks.
func (c *site) firewallServes(id string) error {
	firewall, _ := c.cloud.FirewallNamed(keptFirewall)
	isOpen := slices.ContainsFunc(firewall.InboundRules, func(r godo.InboundRule) bool { return r.PortRange == "80" })
	return expect(isOpen && c.firewallAdmitsChecksOf(id), "%s is cut off by the rules %v", id, firewall.InboundRules)
}

func TestFirewallServesBothLBsWhileAServiceMoves(t *testing.T) {
	t.Parallel()
	network := set(annotation.KeyType, "REGIONAL_NETWORK")
	for name, move := range map[string]func(*site) (old godo.LoadBalancer, next func() godo.LoadBalancer){
		"it joins": func(c *site) (godo.LoadBalancer, func() godo.LoadBalancer) {
			old := c.serve("web", network)
			c.share("REGIONAL_NETWORK")
			c.edit("web", joining())
			return old, func() godo.LoadBalancer { return c.sharedLB(edge) }
		},
		"it leaves": func(c *site) (godo.LoadBalancer, func() godo.LoadBalancer) {
			c.share("REGIONAL_NETWORK")
			c.join("web", 80)
			c.settle()
			c.edit("web", unset(annotation.KeyShared), network)
			return c.sharedLB(edge), func() godo.LoadBalancer { return c.lb("web") }
		},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
				c := w.addFirewalledCluster(settings{})
				old, next := move(c)
				c.await(patience, func() error { return expect(next().ID != "", "there is no new load balancer") })
				c.await(5*time.Second, func() error { return c.firewallServes(next().ID) })
				c.must(expect(next().Status == "new", "the new load balancer was served only once it was active"))

				c.await(moveTime, func() error {
					lb, _ := c.cloud.LB(old.ID)
					if len(lb.DropletIDs) == 0 {
						return nil
					}
					c.must(c.firewallServes(old.ID))
					return errors.New("the old load balancer still forwards")
				})
				c.await(patience, func() error {
					return expect(!c.firewallAdmitsChecksOf(old.ID), "the parked load balancer is still let in")
				})
				c.must(c.firewallServes(next().ID))
			})
		})
	}
}

func TestFirewallServesTheNetworkLBOfAReplacement(t *testing.T) {
	t.Parallel()
	network, regional := set(annotation.KeyType, "REGIONAL_NETWORK"), set(annotation.KeyType, "REGIONAL")
	overlap := set(annotation.ReplacementOverlap.Key, "10s")
	t.Run("the old one, until it goes", func(t *testing.T) {
		simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
			c := w.addFirewalledCluster(settings{})
			old := c.serve("web", network)
			c.edit("web", regional, overlap)
			c.await(2*moveTime, func() error {
				lb, _ := c.cloud.LB(old.ID)
				if len(lb.DropletIDs) == 0 {
					return nil
				}
				c.must(c.firewallServes(old.ID))
				return errors.New("the old load balancer still forwards")
			})
			c.await(patience, func() error {
				return expect(!c.firewallAdmitsChecksOf(old.ID), "the old load balancer is still let in")
			})
		})
	})
	t.Run("the new one, before it is active", func(t *testing.T) {
		simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
			c := w.addFirewalledCluster(settings{})
			old := c.serve("web", regional)
			c.edit("web", network, overlap)
			c.await(patience, func() error { return expect(c.lb("web").ID != old.ID, "there is no new load balancer") })
			c.await(5*time.Second, func() error { return c.firewallServes(c.lb("web").ID) })
			c.must(expect(c.lb("web").Status == "new", "the new load balancer was served only once it was active"))
		})
	})
}
