package chaos

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// These tests are about the invariants for following and telling: a refusal holds up no renewal, and a member hears of
// whatever stops its traffic.

// refuseWritesWith has the API refuse every write whose body has some text.
func (w *world) refuseWritesWith(text string) *dosim.Injection {
	return w.cloud.Inject(dosim.Fault{
		Status:  http.StatusUnprocessableEntity,
		Message: "that will not do",
		Match: dosim.Match{
			Writes: true,
			If:     func(r dosim.Request) bool { return strings.Contains(string(r.Body), text) },
		},
	})
}

func TestARenewalIsServedWhileAnotherChangeIsRefused(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		isMember bool
		change   edit
		refused  string
	}{
		"a setting":       {false, set(annotation.ProxyProtocol.Key, "true"), `"enable_proxy_protocol":true`},
		"a port":          {false, morePorts(666), `"entry_port":666`},
		"a member's port": {true, morePorts(666), `"entry_port":666`},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
				c := w.addCluster("prod", secretsOn())
				edits := []edit{https(tlsSecret)}
				if test.isMember {
					c.share("REGIONAL")
					edits = []edit{joining(), port(443), set(annotation.KeyCertificateSecret, tlsSecret)}
				}
				c.issue()
				c.serve("web", edits...)
				c.refuseWritesWith(test.refused)
				c.edit("web", test.change)
				c.await(patience, c.says("web", report.CloudRefused, "will not do"))

				renewed := c.issue()
				c.await(patience, func() error {
					pair, found := c.cloud.KeyPair(certificateOf(c.presentLB(c.service("web"))))
					return expect(found && pair.Leaf.Equal(renewed.X509), "the renewal is not served")
				})
				c.await(patience, c.says("web", report.CloudRefused, "will not do"))
			})
		})
	}
}

func TestMembersAreToldWhatStopsTheirTraffic(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		mishap func(*site)
		reason report.Reason
		phrase string
	}{
		"the health source has no Pods": {
			func(c *site) { c.setPods("web", pods{}) }, report.NodeSkipped, "no ready Pod",
		},
		"the load balancer is lost": {
			func(c *site) { c.cloud.DeleteLB(c.sharedLB(edge).ID) }, report.Missing, "no longer exists",
		},
		"the object is being deleted": {
			func(c *site) { c.must(c.kube.Delete(c.object(edge))) }, report.SharingRefused, "is being deleted",
		},
	} {
		t.Run(name, func(t *testing.T) {
			plainly(t, func(c *site) {
				c.setPods("web", pods{c.backends()[0]: running})
				c.share("REGIONAL", func(spec *v1alpha1.SharedSpec) { spec.HealthSource = namespace + "/web" })
				c.join("web", 80, local)
				c.join("db", 5432)
				c.settle()
				c.wantNoWarningOn("db")
				test.mishap(c)
				for _, member := range []string{"web", "db"} {
					c.await(3*resync, c.warned(member, test.reason, test.phrase))
				}
			})
		})
	}
}

func TestAClashOnANetworkLBIsExplainedInFull(t *testing.T) {
	t.Parallel()
	plainly(t, func(c *site) {
		c.share("REGIONAL_NETWORK")
		c.join("first", 80, morePorts(15021))
		c.settle()
		c.join("second", 81, morePorts(15021))
		c.await(
			patience,
			c.says("second", report.SharingRefused, "15021/tcp", "all of this Service's ports", "type REGIONAL"),
		)
		time.Sleep(resync)
		c.must(errors.Join(c.publishes("second")(), c.forwards(80, 15021)()))
	})
}

func TestARuleFromTheConsoleStaysOnASharedLBWhileDriftIsOnlyReported(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", settings{"LB_DRIFT_POLICY": "report"})
		id := c.serveShared().ID
		c.cloud.EditLB(id, func(lb *godo.LoadBalancer) {
			ssh := godo.ForwardingRule{EntryProtocol: "tcp", EntryPort: 22, TargetProtocol: "tcp", TargetPort: 2222}
			lb.ForwardingRules = append(lb.ForwardingRules, ssh)
		})
		c.await(2*resync, c.warned(edge, report.Drifted, "22"))
		c.join("db", 5432)
		c.await(patience, c.forwards(22, 80, 5432))
		c.current.Load().kill()
		c.remove("web")
		c.await(patience, c.forwards(22, 5432))
	})
}
