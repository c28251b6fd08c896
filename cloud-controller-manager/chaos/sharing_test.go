package chaos

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

func TestAPortStaysWithItsHolder(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind, allowing("*"))
		c.join("older", 81)
		time.Sleep(2 * time.Second)
		c.join("web", 80)
		c.settle()
		c.whileStopped(func() { c.edit("older", port(80)) })
		c.join("far", 80, func(svc *corev1.Service) { svc.Namespace = "other" })
		c.settle()
		c.must(
			errors.Join(
				c.forwards(80)(),
				c.says("older", report.SharingRefused, "80/tcp", "shop/web")(),
				c.warned("far", report.SharingRefused, "80/tcp", "another namespace")(),
			),
		)
		c.wantNoWarningOn("web")
		c.remove("web")
		c.settle()
		c.must(expect(c.holderOf("80/tcp") == "older", "%s holds the port", c.holderOf("80/tcp")))

		c.editShared(allowing("other"))
		c.settle()
		c.must(
			errors.Join(
				c.says("older", report.SharingRefused, "allowedNamespaces")(),
				expect(c.holderOf("80/tcp") == "far", "%s holds the port", c.holderOf("80/tcp")),
			),
		)
	})
}

func TestAPortStaysWithItsHolderThroughARestore(t *testing.T) {
	t.Parallel()
	// b is the binding, o the object, h the holder and r its rival.
	for _, order := range []string{"borh", "bohr", "brho", "obrh", "robh", "rbho", "hrbo", "rhbo", "ohrb", "rohb"} {
		t.Run(order, func(t *testing.T) {
			forBothTypes(t, func(c *site, kind string) {
				c.share(kind)
				c.join("web", 80)
				c.settle()
				c.join("rival", 80)
				c.settle()
				b, lb := c.sharedBinding(edge), c.sharedLB(edge)
				c.destroy()
				next := c.addCluster("next", settings{
					"LB_CLASS": c.env["LB_CLASS"], "LB_BACKEND_MODE": c.env["LB_BACKEND_MODE"],
				})
				c.give(lb.ID, next)
				for _, what := range order {
					map[rune]func(){
						'b': func() { next.restoreBinding(b) }, 'o': func() { next.share(kind) },
						'h': func() { next.join("web", 80) }, 'r': func() { next.join("rival", 80) },
					}[what]()
					time.Sleep(15 * time.Second)
				}
				next.settle()
				c.must(
					expect(
						next.holderOf("80/tcp") == "web" && next.sharedLB(edge).IP == lb.IP,
						"%s holds the port of %v",
						next.holderOf("80/tcp"),
						next.sharedLB(edge),
					),
				)
				c.wantTotals(1, 0)
			})
		})
	}
}

func TestOneMembersTroubleIsItsOwn(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.cloud.Inject(dosim.Fault{
			Status:  http.StatusUnprocessableEntity,
			Message: "that port will not do",
			Match: dosim.Match{Writes: true, If: func(r dosim.Request) bool {
				return strings.Contains(string(r.Body), `"entry_port":666`)
			}},
		})
		c.share(kind)
		c.join("bad", 666)
		c.join("web", 80)
		c.join("db", 5432)
		c.join("mail", 25)
		c.await(patience, c.forwards(25, 80, 5432))
		c.await(patience, c.says("bad", report.CloudRefused, "will not do"))
		c.edit("db", morePorts(5433), set(annotation.KeyHostname, notAName))
		c.await(patience, c.says("db", report.InvalidConfiguration))
		c.join("api", 8080)
		c.remove("mail")
		c.await(patience, c.isGone("mail"))
		c.await(patience, c.forwards(80, 5432, 8080))
		node := c.addNode()
		c.await(patience, func() error {
			return expect(slices.Contains(c.sharedLB(edge).DropletIDs, node.ID), "the new Node is no backend")
		})
		c.edit("db", unset(annotation.KeyHostname))
		c.remove("bad")
		c.settle()
		for _, other := range []string{"web", "api", "mail"} {
			c.wantNoWarningOn(other)
		}
	})
}

func TestAMemberLeavesWhileTheObjectIsInvalid(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind)
		c.join("web", 80)
		c.join("db", 5432)
		c.settle()
		c.editShared(setting("size-unit", "two"))
		c.await(patience, c.warned(edge, report.InvalidConfiguration))
		c.remove("db")
		c.settle()
		c.must(c.forwards(80)())
	})
}

func TestMembersBringTheirOwnProtocolsAndCertificates(t *testing.T) {
	inBothModes(t, func(c *site) {
		one, two := c.cloud.AddCertificate(godo.Certificate{
			Name: "one",
		}), c.cloud.AddCertificate(godo.Certificate{
			Name: "two",
		})
		c.share("REGIONAL")
		c.join("web", 443, set(annotation.KeyCertificateName, "one"))
		c.join("api", 8443, set(annotation.KeyCertificateID, two.ID), set(annotation.Prefix+"tls-ports", "8443"))
		c.join("plain", 80, set(annotation.Protocol.Key, "http"))
		c.settle()
		c.join("named", 81, set(annotation.KeyHostname, "shop.example.com"))
		c.await(patience, func() error {
			ingress := c.service("named").Status.LoadBalancer.Ingress
			return expect(len(ingress) == 1 && ingress[0].Hostname == "shop.example.com", "it publishes %v", ingress)
		})
		want := map[int]string{443: "https" + one.ID, 8443: "https" + two.ID, 80: "http", 81: "tcp"}
		for _, rule := range c.sharedLB(edge).ForwardingRules {
			c.must(expect(want[rule.EntryPort] == rule.EntryProtocol+rule.CertificateID, "there is the rule %v", rule))
		}
		c.must(c.forwards(80, 81, 443, 8443)())
	})
}

func TestAMemberNeverChangesTheWhole(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind)
		c.join("web", 80, set(annotation.KeyType, kind))
		c.join("big", 81, set(annotation.KeySizeUnit, "3"), named("mine"))
		c.join("ranges", 82, set(annotation.KeyAllowRules, office))
		c.join("inside", 83, set(annotation.Network.Key, "INTERNAL"))
		c.join("proxied", 84, set(annotation.ProxyProtocol.Key, "true"))
		c.join("typed", 85, set(annotation.KeyID, c.handMade("other")))
		c.await(patience, func() error {
			return errors.Join(
				c.forwards(80, 81, 85)(),
				c.warned("big", report.IneffectiveAnnotation, "size-unit")(),
				c.warned("typed", report.IneffectiveAnnotation, "load-balancer-id")(),
				c.says(
					"ranges",
					report.InvalidConfiguration,
					"allow-rules",
				)(),
				c.says("inside", report.InvalidConfiguration, "network")(),
				c.says("proxied", report.InvalidConfiguration, "proxy")(),
			)
		})
		lb := c.sharedLB(edge)
		c.must(
			expect(
				lb.Name == edge && lb.SizeUnit <= 1 && len(lb.Firewall.Allow) == 0 && !lb.EnableProxyProtocol,
				"the load balancer is %v",
				lb,
			),
		)
		c.wantNoWarningOn("web")

		c.editShared(setting("allow-rules", office))
		c.await(patience, c.forwards(80, 81, 82, 85))
		c.editShared(setting("allow-rules", office+","+branch))
		c.await(patience, c.forwards(80, 81, 85))
	})
}

// The port of a member with source ranges is never open on a load balancer that lets in more.
func TestAGuardedMemberIsNeverExposed(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind)
		c.join("web", 80)
		c.join("db", 5432)
		c.settle()
		c.cloud.Inject(dosim.Fault{
			Status:  http.StatusUnprocessableEntity,
			Message: "no such list",
			Match: dosim.Match{Writes: true, If: func(r dosim.Request) bool {
				return strings.Contains(string(r.Body), office)
			}},
		})
		c.editShared(setting("allow-rules", office))
		c.join("admin", 22, set(annotation.KeyAllowRules, office))
		c.await(patience, c.warned(edge, report.CloudRefused, "no such list"))
		c.remove("db")
		c.await(patience, c.isGone("db"))
		time.Sleep(resync)
		c.must(c.forwards(80)())
		c.cloud.ClearFaults()
		time.Sleep(resync)
		c.settle()
	})
}

func TestLocalMembersNeedTheHealthSource(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		local := func(app string, check int32) edit {
			return func(svc *corev1.Service) {
				svc.Spec.ExternalTrafficPolicy, svc.Spec.HealthCheckNodePort, svc.Spec.Selector = corev1.ServiceExternalTrafficPolicyLocal, check, map[string]string{
					"app": app,
				}
			}
		}
		checks := func(want int) error {
			return expect(c.sharedLB(edge).HealthCheck.Port == want, "the health check is %v", c.sharedLB(edge).HealthCheck)
		}
		c.share(kind)
		c.join("plain", 80)
		c.join("source", 81, local("ingress", 32001))
		c.join("twin", 82, local("ingress", 32002))
		c.join("other", 83, local("other", 32003))
		c.await(patience, c.forwards(80))
		c.await(patience, c.says("source", report.InvalidConfiguration, "healthSource"))
		c.must(checks(10256))
		c.editShared(func(spec *v1alpha1.SharedSpec) { spec.HealthSource = "shop/source" })
		c.await(patience, c.forwards(80, 81, 82))
		c.must(errors.Join(checks(32001), c.says("other", report.InvalidConfiguration, "healthSource")()))
		c.remove("source")
		c.await(patience, c.isGone("source"))
		c.must(checks(10256))
	})
}

func TestTheFortyFirstRuleIsRefused(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		var many []int32
		for number := range int32(38) {
			many = append(many, 1000+number)
		}
		c.share(kind)
		c.join("many", 80, morePorts(many...))
		c.settle()
		c.join("two", 81, morePorts(82))
		c.await(patience, c.says("two", report.SharingRefused, "39 of at most 40"))
		c.join("one", 83)
		c.await(patience, func() error {
			return expect(len(c.sharedLB(edge).ForwardingRules) == 40, "the last rule is not given out")
		})
		c.remove("many")
		c.settle()
		c.must(c.forwards(81, 82, 83)())
	})
}

func TestMembersThatArriveTogetherShareWrites(t *testing.T) {
	for _, existing := range []bool{false, true} {
		t.Run(fmt.Sprint("existing=", existing), func(t *testing.T) {
			forBothTypes(t, func(c *site, kind string) {
				c.share(kind)
				if existing {
					c.join("web", 80)
				}
				c.settle()
				mark := c.cloud.Mark()
				for i := range int32(30) {
					c.join(fmt.Sprint("member-", i), 1000+i)
					time.Sleep(200 * time.Millisecond)
				}
				c.settle()
				c.must(
					expect(
						len(c.lbWritesSince(mark)) <= 5 && c.warnings().Len() == 0,
						"30 members cost %v, and the Warnings %v",
						c.lbWritesSince(mark),
						c.warnings(),
					),
				)
				mark = c.cloud.Mark()
				c.addNode()
				c.settle()
				c.must(expect(len(c.cloud.Since(mark).Writes()) == 1, "a Node cost %v", c.cloud.Since(mark).Writes()))
			})
		})
	}
}

func TestManyRefusedMembersPutNoBlameOnOthers(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind)
		c.join("web", 80)
		c.settle()
		c.cloud.Inject(dosim.Fault{
			Status:  http.StatusUnprocessableEntity,
			Message: "that port will not do",
			Match: dosim.Match{Writes: true, If: func(r dosim.Request) bool {
				return strings.Contains(string(r.Body), `"entry_port":666`)
			}},
		})
		want := []int{80}
		for i := range 20 {
			if i%5 == 0 {
				c.join(fmt.Sprintf("m%02d", i), int32(6660+i/5))
			} else {
				c.join(fmt.Sprintf("m%02d", i), int32(1000+i))
				want = append(want, 1000+i)
			}
		}
		c.await(10*time.Minute, c.forwards(want...))
		for i := range 20 {
			if name := fmt.Sprintf("m%02d", i); i%5 == 0 {
				c.await(10*time.Minute, c.warned(name, report.CloudRefused, "will not do"))
				c.remove(name)
			} else {
				c.wantNoWarningOn(name)
			}
		}
		c.settle()
	})
}

func TestEachMemberServesTheCertificateOfItsOwnSecret(t *testing.T) {
	simulate(t, ordinaryCloud(dosim.AllQuirks()), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		serves := func(number int, leaf testca.Certificate) func() error {
			return func() error {
				for _, rule := range c.sharedLB(edge).ForwardingRules {
					pair, found := c.cloud.KeyPair(rule.CertificateID)
					if found && rule.EntryPort == number && pair.Leaf.Equal(leaf.X509) {
						return nil
					}
				}
				return fmt.Errorf("port %d does not serve its certificate", number)
			}
		}
		c.share("REGIONAL")
		shop := c.putSecret("shop-tls", testca.New().Issue())
		c.join("shop", 443, set(annotation.KeyCertificateSecret, "shop-tls"))
		c.join("blog", 8443, set(annotation.KeyCertificateSecret, "blog-tls"), set(annotation.TLSPorts.Key, "8443"))
		c.await(patience, serves(443, shop))
		c.await(patience, c.warned("blog", report.CertificateUnavailable, "blog-tls"))
		c.must(c.forwards(443)())

		c.await(patience, serves(8443, c.putSecret("blog-tls", testca.New().Issue())))
		c.editShared(setting("size-unit", "many")) // a renewal does not wait for the object to be valid
		c.await(patience, serves(8443, c.putSecret("blog-tls", testca.New().Issue())))
		c.must(serves(443, shop)())
		c.collect()
		c.must(w.hasCertificates(2)())
		c.restartsQuietly()
		c.wantNoWarningOn("shop")
	})
}

func TestRestlessMemberDelaysNoOther(t *testing.T) {
	forBothTypes(t, func(c *site, kind string) {
		c.share(kind)
		c.join("web", 80)
		c.join("restless", 1000)
		c.settle()
		mark := c.cloud.Mark()
		for i := range int32(600) {
			c.edit("restless", port(1001+i))
			time.Sleep(200 * time.Millisecond)
		}
		c.wantAtMost(25, busiestMinute(c.lbWritesSince(mark)), "writes in a minute")
		c.edit("web", port(81))
		c.await(8*time.Second, c.forwards(81, 1600))
	})
}
