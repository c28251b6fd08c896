package chaos

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func TestKeyThatMadeAnLBRegionalIsRemembered(t *testing.T) {
	inBothModes(t, func(c *site) {
		key := string(annotation.ProxyProtocol.Key)
		creationNamesKey := func() error {
			id := c.lb("web").ID
			return errors.Join(
				expect(id != "", "web has no load balancer"),
				c.wasTold("web", id+"). Mooring chose the type REGIONAL to support "+key)(),
			)
		}
		c.create("web", set(annotation.ProxyProtocol.Key, "true"))
		c.await(patience, creationNamesKey)
		c.edit("web", unset(annotation.ProxyProtocol.Key))
		time.Sleep(resync)
		ready := condition(c.service("web"), report.ConditionReady).Message
		c.must(expect(!strings.Contains(ready, "REGIONAL"), "the condition repeats the reason: %s", ready))
		c.cloud.DeleteLB(c.lb("web").ID)
		c.await(resync+patience, c.hasCreated(2))
		c.await(patience, creationNamesKey)

		other, err := c.cloud.CreateLB(godo.LoadBalancerRequest{Name: "hand-made"})
		c.must(err)
		time.Sleep(patience) // until it shows
		c.edit("web", set(annotation.KeyID, other.ID))
		c.await(patience, c.publishes("web", other.IP))
		c.must(expect(c.binding("web").Spec.RegionalFor == "", "the key is remembered for an adopted load balancer"))
	})
}

func TestLetsEncryptWarningComesOnlyWhenTheRecordDoes(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.cloud.AddCertificate(godo.Certificate{Name: "site", DNSNames: []string{"example.com"}})
		c.cloud.AddCertificate(godo.Certificate{Name: "bought", Type: "custom"})
		key := annotation.NoLetsEncryptDNS.Key
		c.serve("custom", port(443), set(annotation.KeyCertificateName, "bought"))
		c.serve("prevented", port(443), set(annotation.KeyCertificateName, "site"), set(key, "true"))
		c.serve("accepted", port(443), set(annotation.KeyCertificateName, "site"), set(key, "false"))
		c.edit("accepted", unset(key))
		time.Sleep(resync)
		c.wantEvents(report.LetsEncryptDNSRecords, 0)

		c.edit("custom", set(annotation.KeyCertificateName, "site"))
		c.edit("prevented", unset(key))
		time.Sleep(resync)
		c.wantEvents(report.LetsEncryptDNSRecords, 2)

		c.cloud.RenewCertificate("site")
		c.addNode()
		time.Sleep(5 * resync)
		c.wantEvents(report.LetsEncryptDNSRecords, 2)
	})
}

func TestRefusedListOfAnInvalidServiceHoldsUpNoNodePort(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web", set(annotation.KeyType, "REGIONAL"))
		c.cloud.Inject(
			dosim.Fault{Status: http.StatusUnprocessableEntity, Message: "too many firewall rules", Match: dosim.Match{
				Method: http.MethodPut,
				Path:   dosim.PathLB,
				If:     func(r dosim.Request) bool { return strings.Contains(string(r.Body), "192.0.2.1") },
			}},
		)
		c.edit(
			"web",
			set(annotation.KeySizeUnit, "many"),
			set(annotation.KeyAllowRules, "192.0.2.1"),
			func(svc *corev1.Service) { svc.Spec.Ports[0].NodePort = 32000 },
		)
		c.await(5*time.Second, func() error {
			return errors.Join(
				c.says("web", report.InvalidConfiguration, "STILL OPEN")(),
				expect(c.lb("web").ForwardingRules[0].TargetPort == 32000, "the node port is stale"),
			)
		})
	})
}
