package chaos

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func optionalLBFields() []string {
	return strings.Fields(
		`name status ip ipv6 created_at size size_unit project_id type network network_stack region region.slug vpc_uuid tls_cipher_policy
		tag droplet_ids firewall firewall.allow firewall.deny redirect_http_to_https enable_proxy_protocol enable_backend_keepalive
		disable_lets_encrypt_dns_records http_idle_timeout_seconds sticky_sessions sticky_sessions.type sticky_sessions.cookie_name
		health_check health_check.protocol health_check.port health_check.path health_check.healthy_threshold health_check.proxy_protocol
		forwarding_rules forwarding_rules.target_port forwarding_rules.certificate_id forwarding_rules.tls_passthrough`,
	)
}

// TestAnyFieldOfAnLBMayBeLeftOut hides each field while Nodes join and the controller restarts. The seed picks the rest.
func TestAnyFieldOfAnLBMayBeLeftOut(t *testing.T) {
	t.Parallel()
	for i, field := range optionalLBFields() {
		for seed := uint64(4 * i); seed < uint64(4*i+4) && (!raceDetector || seed%16 == 0); seed++ {
			t.Run(fmt.Sprint(field, ", seed ", seed), func(t *testing.T) {
				t.Parallel()
				dice := rand.New(rand.NewPCG(seed, 0))
				simulate(t, ordinaryCloud(dosim.RandomQuirks(seed)), func(w *world) {
					env := settings{
						"LB_BACKEND_MODE": []string{"ids", "tag"}[seed%2],
						"LB_DRIFT_POLICY": pick(dice, "repair", "report"),
					}
					leaveOut(w.addCluster("prod", env), "load_balancer."+field, seed&2 != 0)
				})
			})
		}
	}
}

func leaveOut(c *site, field string, forGood bool) {
	c.cloud.AddCertificate(godo.Certificate{Name: "site"})
	c.create("plain", set(annotation.Network.Key, "INTERNAL"))
	c.serve("rich", port(443), func(svc *corev1.Service) {
		for key, value := range map[annotation.Key]string{
			"certificate-name": "site", "enable-proxy-protocol": "true", "enable-backend-keepalive": "true", "http-idle-timeout-seconds": "90",
			"sticky-sessions-type": "cookies", "sticky-sessions-cookie-name": "id", "sticky-sessions-cookie-ttl": "60", "size-unit": "2",
			"disable-lets-encrypt-dns-records": "true", "tls-cipher-policy": "STRONG", "allow-rules": office, "deny-rules": "ip:192.0.2.1",
		} {
			set(annotation.Prefix+key, value)(svc)
		}
	})
	c.setListInConsole(c.lb("plain").ID, branch)
	time.Sleep(2 * resync)
	state := func() (lines []string) {
		for _, lb := range c.cloud.LBs() {
			c.must(
				expect(
					slices.Equal(lb.DropletIDs, c.backends()),
					"%s has the backends %v, want %v",
					lb.Name,
					lb.DropletIDs,
					c.backends(),
				),
			)
			lb.DropletIDs = nil
			lines = append(lines, lb.String())
		}
		for _, svc := range c.services() {
			lines = append(
				lines,
				fmt.Sprint(addressesOf(svc), condition(svc, report.ConditionReady).Status, c.binding(svc.Name).Status.Network),
			)
		}
		return lines
	}
	before := state()

	c.cloud.OmitFields(field)
	for _, step := range []func(){func() {}, func() { c.addNode() }, func() { c.current.Load().kill() }, func() { c.addNode() }} {
		step()
		time.Sleep(2 * resync)
		c.must(expect(cmp.Equal(before, state()), "something was lost or opened:\n%s", cmp.Diff(before, state())))
	}
	if !forGood {
		c.cloud.OmitFields()
		time.Sleep(2 * resync)
		c.must(c.settled())
	}
	c.staysQuiet(10 * time.Minute)
	c.wantTotals(2, 0)
}

func TestAnUpdateCarriesNoMoreThanKeepsTheLB(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web", set(annotation.KeyAllowRules, office))
		mark := c.cloud.Mark()
		c.cloud.Inject(dosim.Fault{
			Match:   dosim.Match{Method: http.MethodPut},
			Count:   1,
			Status:  http.StatusUnprocessableEntity,
			Message: "project_id cannot be updated",
		})
		for range 2 {
			c.addNode()
			c.settle()
		}
		var carried []string
		for _, r := range c.cloud.Since(mark) {
			for _, field := range []string{"project_id", "subnet_uuid", "firewall", "http_idle_timeout_seconds", "tls_cipher_policy"} {
				if r.Method == http.MethodPut && strings.Contains(string(r.Body), field) {
					carried = append(carried, field)
				}
			}
		}
		c.must(
			expect(
				slices.Equal(carried, []string{"project_id"}) && c.warnings().Len() == 0,
				"the updates carried %v, with the Warnings %v",
				carried,
				c.warnings(),
			),
		)
	})
}
