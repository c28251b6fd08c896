package chaos

import (
	"errors"
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// awaitSynced waits as kubectl mooring wait does, and makes a check at the first moment at which that would pass.
func (c *site) awaitSynced(service string, check func() error) {
	c.t.Helper()
	for end := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		synctest.Wait()
		svc := c.service(service)
		if isReportedOn(svc) && condition(svc, report.ConditionReady).Status == "True" &&
			condition(svc, report.ConditionSynced).Status == "True" {
			c.must(check())
			return
		}
		c.must(expect(time.Now().Before(end), "%s is not synced: %v", service, svc.Status.Conditions))
	}
}

func TestAnEditIsSyncedOnlyOnceItHasReachedTheLB(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.create("web")
		for i := range int32(20) { // the later ones wait for the Service's share of the allowance
			c.edit("web", port(1000+i))
			c.awaitSynced("web", func() error {
				rules := c.lb("web").ForwardingRules
				return expect(
					len(rules) == 1 && rules[0].EntryPort == int(1000+i),
					"edit %d is synced, with the rules %v",
					i,
					rules,
				)
			})
		}
	})
}

func TestAnEditCostsOneWriteOfTheStatusAndOthersNone(t *testing.T) {
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		c := w.addCluster("prod", nil)
		c.create("web")
		c.await(patience, c.settled)
		time.Sleep(resync)
		c.takeWrites()
		c.edit("web", port(81))
		time.Sleep(resync)
		c.must(c.settled())
		c.wantAtMost(1, c.takeWritesTo("services"), "writes to the Service")
		c.edit("web", set("example.com/owner", "shop"), unset(annotation.KeyID))
		time.Sleep(resync)
		c.must(c.settled())
		c.wantAtMost(0, c.takeWritesTo("services"), "writes to the Service")
	})
}

func TestARefusalFromBeforeAnEditIsNoVerdictOnIt(t *testing.T) {
	inBothModes(t, func(c *site) {
		refusal := c.cloud.Inject(dosim.Fault{
			Status: http.StatusForbidden, Match: dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs},
		})
		c.create("web")
		c.await(patience, c.says("web", report.CloudRefused))
		c.must(expect(isReportedOn(c.service("web")), "the refusal is not about the Service as it is"))
		refusal.Remove()
		c.edit("web", port(81))
		time.Sleep(time.Second)
		c.must(c.says("web", report.CloudRefused)())
		c.must(expect(!isReportedOn(c.service("web")), "the edit is refused without a try"))
		c.await(resync+patience, c.settled)
	})
}

func TestAMembersEditIsSyncedOnlyOnceItHasReachedTheLB(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.share("REGIONAL", func(spec *v1alpha1.SharedSpec) { spec.HealthSource = namespace + "/web" })
		c.join(
			"web",
			80,
			morePorts(81),
			set(annotation.OverrideHealthCheck.Key, ""),
			set(annotation.HealthCheckProtocol.Key, "http"),
		)
		c.create("db", port(5432))
		c.awaitSynced("web", c.forwards(80, 81))
		c.awaitSynced("db", func() error { return expect(c.lb("db").IP != "", "db has no load balancer") })

		c.edit("db", joining())
		c.awaitSynced("db", c.forwards(80, 81, 5432))
		c.edit("web", func(svc *corev1.Service) { svc.Spec.Ports = svc.Spec.Ports[:1] })
		c.awaitSynced("web", c.forwards(80, 5432))
		for i := range 20 {
			path := fmt.Sprint("/", i)
			c.edit("web", set(annotation.HealthCheckPath.Key, path))
			c.awaitSynced("web", func() error {
				return expect(
					c.sharedLB(edge).HealthCheck.Path == path,
					"%s is synced, with the health check %v",
					path,
					c.sharedLB(edge).HealthCheck,
				)
			})
		}
	})
}

func TestAMemberIsNotSyncedUntilWhatItStatesOfTheWholeIsInForce(t *testing.T) {
	for key, value := range map[annotation.Key]string{annotation.KeyAllowRules: "192.0.2.0/24", annotation.DenyRules.Key: "192.0.2.0/24", annotation.ProxyProtocol.Key: "true"} {
		t.Run(key.Short(), func(t *testing.T) {
			inBothModes(t, func(c *site) {
				c.share("REGIONAL")
				c.join("web", 80)
				c.join("db", 5432)
				c.awaitSynced("db", c.forwards(80, 5432))
				refusal := c.cloud.Inject(dosim.Fault{
					Status: http.StatusUnprocessableEntity,
					Match:  dosim.Match{Method: http.MethodPut, Path: dosim.PathLB},
				})
				c.editShared(setting(key.Short(), value))
				c.edit("web", set(key, value))
				time.Sleep(patience)
				// The refusal is not db's trouble. But db has not said that it expects a PROXY header.
				dbSays := report.Synced
				if key == annotation.ProxyProtocol.Key {
					dbSays = report.IneffectiveAnnotation
				}
				c.must(errors.Join(c.says("web", report.CloudRefused)(), c.says("db", dbSays)(), c.forwards(80, 5432)()))

				refusal.Remove()
				time.Sleep(resync)
				c.awaitSynced("web", func() error {
					lb := c.sharedLB(edge)
					return expect(
						lb.EnableProxyProtocol || lb.Firewall != nil && len(lb.Firewall.Allow)+len(lb.Firewall.Deny) > 0,
						"it is synced without the setting",
					)
				})
			})
		})
	}
}

// isReportedOn reports whether a Service's conditions are about it as it is now.
func isReportedOn(svc *corev1.Service) bool { return claim.Filter{}.Service(svc).StatusIsCurrent() }
