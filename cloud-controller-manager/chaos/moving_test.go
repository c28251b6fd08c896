package chaos

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// These tests are about the invariants for forwarding and opening: a Service that joins or leaves a shared load
// balancer, on purpose or by a slip, becomes no more reachable than it has asked to be.

// entryPorts returns the ports on which a load balancer listens, in order.
func entryPorts(lb godo.LoadBalancer) []int {
	var ports []int
	for _, rule := range lb.ForwardingRules {
		ports = append(ports, rule.EntryPort)
	}
	slices.Sort(ports)
	return ports
}

func firstPortOnly(svc *corev1.Service) { svc.Spec.Ports = svc.Spec.Ports[:1] }

func TestJoiningAnInternalLBParksThePublicOne(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		own := c.serve("web", regional())
		c.share("REGIONAL", setting("network", "INTERNAL"))
		c.edit("web", joining())
		c.await(moveTime, c.parked(own))
		c.await(moveTime, c.settled)
		c.wantTotals(2, 0)
	})
}

func TestTheLBThatAMemberHadIsNarrowed(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		c.create("web", regional(), morePorts(81))
		c.await(patience, c.says("web", report.Synced))
		own := c.lb("web")
		forwards := func(allow []string, ports ...int) func() error {
			return func() error {
				lb, _ := c.cloud.LB(own.ID)
				isAsWanted := slices.Equal(entryPorts(lb), ports) && slices.Equal(lb.Firewall.Allow, allow)
				return expect(isAsWanted && slices.Equal(lb.DropletIDs, c.backends()), "the old load balancer is %v", lb)
			}
		}
		c.share("REGIONAL")
		c.edit("web", joining())
		c.await(moveTime, c.settled)
		c.must(forwards(nil, 80, 81)())

		c.edit("web", firstPortOnly, morePorts(82))
		c.await(patience, forwards(nil, 80))
		c.editShared(setting("allow-rules", office))
		c.await(2*resync, forwards([]string{office}, 80))
		c.addNode()
		c.await(2*resync, forwards([]string{office}, 80))
		c.must(c.keptLBsAreSafe())

		c.edit("web", port(8080))
		c.await(patience, c.parked(own))
	})
}

func TestASlipInTheSharedAnnotationMovesNothing(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		value  string
		reason report.Reason
		phrase string
	}{
		"empty":    {"", report.InvalidConfiguration, "is empty"},
		"mistyped": {"egde", report.SharingRefused, "does not exist"},
	} {
		t.Run(name, func(t *testing.T) {
			plainly(t, func(c *site) {
				lb := c.serveShared(setting("network", "INTERNAL"))
				mark := c.cloud.Mark()
				c.edit("web", set(annotation.KeyShared, test.value))
				c.await(patience, c.says("web", test.reason, test.phrase))
				c.current.Load().kill()
				time.Sleep(moveTime)
				c.must(errors.Join(c.forwards(80)(), c.shows("web", lb)()))

				c.edit("web", joining())
				c.settle()
				c.wantCloudWrites(mark)
			})
		})
	}
}

func TestALeavingMemberKeepsItsPortsAndItsRestrictions(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		c.join("db", 5432)
		shared := c.serveShared(
			setting("network", "INTERNAL"),
			setting("allow-rules", office),
			setting("deny-rules", branch),
		)
		c.edit("web", unset(annotation.KeyShared), regional())
		c.await(moveTime, func() error {
			err := c.shows("web", c.lb("web"))()
			if err != nil {
				c.must(errors.Join(c.forwards(80, 5432)(), c.shows("web", shared)()))
			}
			return err
		})
		c.await(moveTime, c.forwards(5432))
		c.await(moveTime, c.settled)
		own := c.lb("web")
		c.must(errors.Join(
			expect(own.ID != shared.ID && own.Network == "INTERNAL", "its own load balancer is %v", own),
			expect(slices.Equal(own.Firewall.Deny, []string{branch}), "it denies %v", own.Firewall.Deny),
			c.allows("web", office)(),
			c.hasEvent(report.AddressChanged, shared.IP, own.IP),
		))
	})
}

func TestANewMemberMustExpectProxyProtocol(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		expects := set(annotation.ProxyProtocol.Key, "true")
		c.share("REGIONAL", setting("enable-proxy-protocol", "true"))
		c.join("web", 80, expects)
		c.join("db", 5432)
		c.await(patience, c.says("db", report.InvalidConfiguration, "PROXY header", string(annotation.ProxyProtocol.Key)))
		time.Sleep(resync)
		c.must(errors.Join(c.forwards(80)(), c.publishes("db")()))

		c.edit("db", expects)
		c.await(patience, c.forwards(80, 5432))

		// A member that has ports keeps them.
		c.edit("web", unset(annotation.ProxyProtocol.Key))
		c.await(patience, c.warned("web", report.IneffectiveAnnotation, "PROXY header"))
		time.Sleep(resync)
		c.must(c.forwards(80, 5432)())
	})
}

// The number of the member's rules stays the same, so counting them would not show the new port.
func TestAPortThatReplacesHTTP3WaitsForTheAllowList(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		c.cloud.AddCertificate(godo.Certificate{Name: "shop"})
		c.share("REGIONAL")
		c.join("web", 443, set(annotation.KeyCertificateName, "shop"), set(annotation.HTTP3Port.Key, "443"))
		c.await(patience, c.forwards(443, 443))
		refusal := c.refuseWritesWith(office)
		c.editShared(setting("allow-rules", office))
		c.await(patience, c.warned(edge, report.CloudRefused))

		c.edit("web", unset(annotation.HTTP3Port.Key), morePorts(22))
		for range 120 {
			time.Sleep(time.Second)
			c.must(expect(!slices.Contains(entryPorts(c.sharedLB(edge)), 22), "port 22 is open to everyone"))
		}
		refusal.Remove()
		c.await(10*resync, c.forwards(22, 443))
	})
}
