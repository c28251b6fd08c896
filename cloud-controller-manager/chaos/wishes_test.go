package chaos

import (
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// In these tests a Service has a setting that cannot be met, which should block no more than it must.

const wishedIP = "203.0.113.7"

func wishFor(ip string) edit { return func(svc *corev1.Service) { svc.Spec.LoadBalancerIP = ip } }

// refuseWishedIP makes it an address that the account has not brought.
func (w *world) refuseWishedIP() {
	w.cloud.Inject(
		dosim.Fault{Status: http.StatusUnprocessableEntity, Message: "ip " + wishedIP + " is invalid", Match: dosim.Match{
			Method: http.MethodPost, Path: dosim.PathLBs,
			If: func(r dosim.Request) bool {
				request, err := r.LB()
				return err == nil && request.IP == wishedIP
			},
		}},
	)
}

func TestRefusedLoadBalancerIPIsGivenUpOnEveryCreate(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.refuseWishedIP()
		c.create("web", wishFor(wishedIP))
		for created := range 2 {
			mark := c.cloud.Mark()
			c.await(5*resync, c.hasCreated(created+1))
			creates := c.cloud.Since(mark).Where(dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs})
			tried := creates[len(creates)-1].Time.Sub(creates[0].Time)
			c.must(expect(tried >= 2*resync && tried <= 2*resync+withinResync, "the address was given up after %v", tried))
			c.await(patience, func() error {
				return errors.Join(
					c.publishes("web", c.lb("web").IP)(),
					c.says("web", report.IneffectiveAnnotation, "loadBalancerIP", wishedIP)(),
				)
			})
			c.must(c.warned("web", report.IneffectiveAnnotation, "loadBalancerIP", wishedIP)())
			c.cloud.DeleteLB(c.lb("web").ID)
		}
	})
}

func TestLoadBalancerIPIsMetOnceTheObstacleGoes(t *testing.T) {
	for name, obstacle := range map[string]godo.LoadBalancerRequest{
		"another load balancer has the address": {Name: "theirs", IP: wishedIP},
		"only the name is refused":              {Name: "shop"},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				theirs, err := c.cloud.CreateLB(obstacle)
				c.must(err)
				c.create("web", named("shop"), wishFor(wishedIP))
				time.Sleep(10 * resync)
				c.wantTotals(0, 0)
				c.must(expect(c.warnings().Len() > 0, "web waits without a Warning"))
				c.cloud.DeleteLB(theirs.ID)
				c.await(2*withinResync, c.publishes("web", wishedIP))
				c.settle()
			})
		})
	}
}

func TestIPAnnotationStaysStrict(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.refuseWishedIP()
		c.create("web", set(annotation.IP.Key, wishedIP))
		c.create("both", set(annotation.IP.Key, wishedIP), wishFor(wishedIP))
		time.Sleep(10 * resync)
		c.wantTotals(0, 0)
		c.must(errors.Join(c.says("web", report.CloudRefused, wishedIP)(), c.says("both", report.CloudRefused, wishedIP)()))
	})
}

func TestLoadBalancerIPOfAnExistingLBIsIneffective(t *testing.T) {
	inBothModes(t, func(c *site) {
		lb := c.serve("web")
		c.edit("web", wishFor(wishedIP), port(8080))
		c.await(5*time.Second, c.says("web", report.IneffectiveAnnotation, "loadBalancerIP"))
		c.await(5*time.Second, c.hasPort("web", 8080))
		time.Sleep(5 * resync)
		c.must(errors.Join(c.publishes("web", lb.IP)(), c.warned("web", report.IneffectiveAnnotation, "loadBalancerIP")()))
		c.wantTotals(1, 0)
	})
}

func TestUnreadableValueBlocksOnlyWhereItsKeyHasAnEffect(t *testing.T) {
	const protocol annotation.Key = annotation.Prefix + "protocol"
	inBothModes(t, func(c *site) {
		c.create("network", set(annotation.KeyType, "REGIONAL_NETWORK"), set(protocol, "udp"))
		c.create("regional", set(annotation.KeyType, "REGIONAL"), set(protocol, "udp"))
		time.Sleep(resync)
		c.must(errors.Join(
			c.hasLB("network")(),
			c.says("network", report.IneffectiveAnnotation, string(protocol))(),
			c.says("regional", report.InvalidConfiguration, string(protocol))(),
		))
		c.edit("network", port(8080))
		c.await(5*time.Second, c.hasPort("network", 8080))
		c.wantTotals(1, 0)
	})
}
