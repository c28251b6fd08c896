package chaos

import (
	"errors"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

func (c *site) allows(service string, want ...string) func() error {
	return func() error {
		got := c.lb(service).Firewall.Allow
		return expect(sets.New(got...).Equal(sets.New(want...)), "%s allows %v, want %v", service, got, want)
	}
}

func (c *site) setListInConsole(id string, allow ...string) {
	c.cloud.EditLB(id, func(lb *godo.LoadBalancer) { lb.Firewall = &godo.LBFirewall{Allow: allow} })
}

func TestAnAllowListIsClearedOnlyByRemovingItsKey(t *testing.T) {
	inBothModes(t, func(c *site) {
		allow := annotation.KeyAllowRules
		c.serve("web", set(allow, office))
		c.edit("web", set(allow, ""))
		c.await(patience, c.says("web", report.IneffectiveAnnotation, "is empty"))
		c.edit("web", unset(allow), set(annotation.Prefix+"whitelist", office))
		c.await(patience, c.says("web", report.IneffectiveAnnotation, "whitelist"))
		c.edit("web", unset(annotation.Prefix+"whitelist"), set(allow, office), func(svc *corev1.Service) {
			svc.Spec.LoadBalancerSourceRanges = []string{"0.0.0.0/0"}
		})
		c.await(patience, c.says("web", report.InvalidConfiguration, "admits everyone"))
		c.current.Load().kill()
		time.Sleep(resync)
		c.must(c.allows("web", office)())

		c.edit("web", unset(allow), func(svc *corev1.Service) { svc.Spec.LoadBalancerSourceRanges = nil })
		c.await(patience, c.allows("web"))
	})
}

func TestAGuessedRetainKeyBlocksTheDeletion(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web", set(annotation.Prefix+"retain-policy", "retain"))
		c.remove("web")
		c.await(patience, c.says("web", report.InvalidConfiguration, "retain-policy"))
		c.wantTotals(1, 0)
	})
}

func TestAPublicLBNeverWidensForAnInternalService(t *testing.T) {
	inBothModes(t, func(c *site) {
		internal := set(annotation.Network.Key, "INTERNAL")
		c.serve("db", retained(), func(svc *corev1.Service) {
			svc.Spec.LoadBalancerSourceRanges = []string{"192.0.2.0/24"}
		})
		c.edit("db", internal, func(svc *corev1.Service) {
			svc.Spec.LoadBalancerSourceRanges, svc.Spec.Ports = nil, append(svc.Spec.Ports, corev1.ServicePort{
				Port: 5432, Protocol: corev1.ProtocolTCP,
			})
		})
		c.settle()
		c.must(c.allows("db", office)())
		c.must(expect(len(c.lb("db").ForwardingRules) == 1, "the rules are %v", c.lb("db").ForwardingRules))

		c.remove("db")
		c.settle()
		c.serve("db", internal)
		public, err := c.cloud.CreateLB(godo.LoadBalancerRequest{Name: "public"})
		c.must(err)
		c.serve("adopter", internal, set(annotation.KeyID, public.ID))
		c.must(
			errors.Join(
				c.says("db", report.OwnershipConflict, "not INTERNAL")(),
				c.says("adopter", report.OwnershipConflict, "not INTERNAL")(),
			),
		)
	})
}

func TestNarrowingAndNodePortsApplyWhateverElseIsWrong(t *testing.T) {
	for name, fault := range map[string]edit{
		"an unreadable value": set(annotation.KeySizeUnit, "two"),
		"a refused value":     set(annotation.HealthCheckInterval.Key, "9999"),
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				c.serve("web", set(annotation.KeyType, "REGIONAL"), set(annotation.KeyAllowRules, office+","+branch))
				c.edit("web", fault, set(annotation.KeyAllowRules, office), func(svc *corev1.Service) {
					svc.Spec.Ports[0].NodePort, svc.Spec.ExternalTrafficPolicy, svc.Spec.HealthCheckNodePort = 31000, corev1.ServiceExternalTrafficPolicyLocal, 32000
				})
				c.await(20*time.Second, func() error {
					lb := c.lb("web")
					return errors.Join(
						c.allows("web", office)(),
						expect(
							lb.ForwardingRules[0].TargetPort == 31000 && lb.HealthCheck.Port == 32000,
							"the ports are %v and %v",
							lb.ForwardingRules,
							lb.HealthCheck,
						),
					)
				})
			})
		})
	}
}

func TestAListThatMooringDidNotSetStays(t *testing.T) {
	inBothModes(t, func(c *site) {
		adopted := c.handMade("terraform")
		c.setListInConsole(adopted, office)
		c.serve("adopter", set(annotation.KeyID, adopted))
		c.setListInConsole(c.serve("web").ID, office)
		c.addNode()
		c.edit("web", port(8080))
		time.Sleep(resync)
		c.settle()
		c.must(errors.Join(c.allows("web", office)(), c.allows("adopter", office)()))

		c.edit("web", set(annotation.KeyAllowRules, branch))
		c.settle()
		c.must(c.hasEvent(report.Updated, "replaces", office))
	})
}

func TestTheSuccessorOfALostLBIsNoMoreOpen(t *testing.T) {
	inBothModes(t, func(c *site) {
		lost, err := c.cloud.CreateLB(godo.LoadBalancerRequest{
			Name:     "db",
			Type:     "REGIONAL",
			Network:  "INTERNAL",
			Firewall: &godo.LBFirewall{Allow: []string{office}},
		})
		c.must(err)
		c.give(lost.ID, c)
		c.serve("db", set(annotation.KeyID, lost.ID))
		c.cloud.DeleteLB(lost.ID)
		time.Sleep(2 * resync)
		c.settle()
		lb := c.lb("db")
		c.must(
			errors.Join(
				c.allows("db", office)(),
				expect(lb.Name == "db" && lb.Type == "REGIONAL" && lb.Network == "INTERNAL", "the successor is %v", lb),
			),
		)
	})
}

func TestAListThatIsAcceptedAndShownEmptyIsNotSynced(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.cloud.OmitFields("load_balancer.firewall.allow")
		c.create("web", set(annotation.KeyAllowRules, office))
		c.await(patience, c.says("web", report.CloudRefused, "showed it empty"))
		c.must(expect(condition(c.service("web"), report.ConditionSynced).Status == "False", "it is synced"))
		time.Sleep(resync)
		c.staysQuiet(10 * time.Minute)
	})
}

func TestAnEmptyDeletionPolicyLeavesRetainInForce(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web", retained())
		c.edit("web", set(annotation.KeyDeletionPolicy, ""))
		c.await(patience, c.says("web", report.IneffectiveAnnotation, "is empty"))
		c.remove("web")
		c.settle()
		c.wantTotals(1, 0)
	})
}

func TestAnAdoptionWaitsUntilItsAllowListCanBeApplied(t *testing.T) {
	inBothModes(t, func(c *site) {
		id := c.handMade("terraform")
		c.setListInConsole(id, branch)
		c.create(
			"web",
			set(annotation.KeyID, id),
			set(annotation.KeyAllowRules, office),
			set(annotation.KeySizeUnit, "two"),
		)
		c.await(patience, c.says("web", report.InvalidConfiguration, "size-unit"))
		c.wantNoCloudWrite()
		c.edit("web", unset(annotation.KeySizeUnit))
		c.settle()
		c.must(c.allows("web", office)())
	})
}
