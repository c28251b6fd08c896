package chaos

import (
	"testing"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func makeGlobal(lb *godo.LoadBalancer) {
	lb.Type, lb.Domains = "GLOBAL", []*godo.LBDomain{{Name: "example.com"}}
}

func TestAGlobalLBIsRefusedEvenWithAGrant(t *testing.T) {
	for name, omitted := range map[string][]string{"whole replies": nil, "no type": {"load_balancer.type"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
				c := w.addCluster("prod", settings{"LB_ADOPTION": "allow"})
				id := c.handMade("world")
				c.cloud.EditLB(id, makeGlobal)
				c.cloud.OmitFields(omitted...)
				c.create("web", set(annotation.KeyID, id))
				refused := c.says("web", report.OwnershipConflict, `its type is "GLOBAL"`)
				c.await(resync, refused)
				c.grant("web", id)
				time.Sleep(2 * resync)
				c.must(refused())
				c.wantNoCloudWrite()
			})
		})
	}
}

// v0.2.0 could adopt a global load balancer, so a binding may hold one.
func TestABoundGlobalLBIsNeverChangedParkedOrDeleted(t *testing.T) {
	plainly(t, func(c *site) {
		c.serve("web", set(annotation.KeyDeletionPolicy, "delete"))
		c.whileStopped(func() {
			c.cloud.EditLB(c.lb("web").ID, makeGlobal)
			c.env["LB_TAGS"] = "team:shop"
			c.takeWrites()
		})
		c.addNode()
		c.await(resync, c.says("web", report.OwnershipConflict, `its type is "GLOBAL"`))
		time.Sleep(resync)
		c.remove("web")
		c.await(resync, c.isGone("web"))
		time.Sleep(2 * resync)
		c.wantNoCloudWrite()
		c.wantTotals(1, 0)
	})
}
