package chaos

import (
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// In these tests, something that was once evidence of ownership has stopped being so.

func TestDisownedLBSurvivesAnEditThatStripsTheAnnotationAndTheType(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web") // its default name would prove it the Service's own
		c.edit("web", set(annotation.KeyDisown, "true"))
		c.settle()
		// The first try at letting go fails, and the second crashes.
		crashed := c.crashAt(crashPoint{side: before, nth: 2, what: "PATCH services"})
		var failed atomic.Bool
		c.onCall(func(call call) error { return expect(call.what != "PATCH services" || failed.Swap(true), "lost") })
		c.edit("web", clusterIP, func(svc *corev1.Service) { svc.Annotations = nil })
		time.Sleep(2 * resync)
		c.settle()
		c.must(expect(happened(crashed), "there was no crash"))
		c.wantTotals(1, 0)
		c.staysQuiet(5 * time.Minute)
	})
}

func TestOwnIDAnnotationDoesNotAskForARetainedLBThatAnotherClusterUses(t *testing.T) {
	for name, patchFails := range map[string]bool{"it is removed": false, "it cannot be removed": true} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				lb := c.serve("web", retained())
				c.onCall(func(call call) error { return expect(!patchFails || call.what != "PATCH services", "lost") })
				c.edit("web", clusterIP)
				time.Sleep(5 * time.Second)
				c.clearInterceptors()
				time.Sleep(resync)
				c.settle()
				c.must(
					expect(
						(valueOf(c.service("web"), annotation.KeyID) != "") == patchFails,
						"the annotations are %v",
						c.service("web").Annotations,
					),
				)

				theirs := []int{c.cloud.AddDroplet(dosim.Droplet{}).ID}
				c.cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.DropletIDs = theirs })
				c.edit("web", c.exposed)
				c.await(patience, c.says("web", report.OwnershipConflict, "not this cluster's"))
				c.must(expect(slices.Equal(c.lb("web").DropletIDs, theirs), "the other cluster's backends were replaced"))

				c.cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.DropletIDs = nil })
				time.Sleep(3 * resync)
				c.must(c.says("web", report.OwnershipConflict, "only for now")())
				c.grant("web", lb.ID)
				c.settle()
				c.must(
					expect(
						c.lb("web").ID == lb.ID && valueOf(c.service("web"), annotation.KeyID) == lb.ID,
						"web has not got back its load balancer and its ID",
					),
				)
			})
		})
	}
}

func TestUnprovedLBIsNotReplacedSilently(t *testing.T) {
	inBothModes(t, func(c *site) {
		old := c.serve("web", named("old"))
		c.stop()
		c.must(c.kube.Delete(c.binding("web")))
		c.edit("web", named("new"), unset(annotation.KeyID))
		c.cloud.EditLB(old.ID, func(lb *godo.LoadBalancer) { lb.DropletIDs = nil }) // with them, its address would be proof
		c.start()
		c.await(patience, func() error { return expect(c.lb("web").IP != "", "web has no load balancer") })
		c.wantTotals(2, 0)
		c.must(
			expect(
				c.warnings().Equal(sets.New(string(report.OwnershipConflict))),
				"the Warnings about %s are %v",
				old.ID,
				c.warnings(),
			),
		)
	})
}
