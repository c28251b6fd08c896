package chaos

import (
	"errors"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func TestClusterWithoutProviderIDsOutlastsItsOnlyLB(t *testing.T) {
	for name, retain := range map[string]bool{"bound": false, "retained": true} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				for _, node := range c.nodes() {
					c.must(c.kube.Delete(node))
				}
				worker := c.cloud.AddDroplet(dosim.Droplet{Name: "worker"})
				c.past.droplets.Insert(worker.ID) // no providerID tells the checks that it is the cluster's
				c.must(c.kube.Create(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "worker"}}))
				c.create("web", retained())
				c.await(patience, c.hasBackends("web", worker.ID))
				time.Sleep(resync)
				if retain {
					c.remove("web")
					time.Sleep(resync)
				}

				c.cloud.DeleteLB(c.lb("web").ID)
				c.current.Load().kill()
				c.create("new")
				c.await(resync/2, c.hasBackends("new", worker.ID))
				if !retain {
					c.await(resync/2, c.hasBackends("web", worker.ID))
				}
			})
		})
	}
}

func TestNamesakeInAnotherAccountDoesNotVouchForItsToken(t *testing.T) {
	for name, providerIDs := range map[string]bool{"one Node has no providerID": true, "none has one": false} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				web := c.serve("web")
				c.serve("api")
				c.stop()
				if !providerIDs {
					for _, node := range c.nodes() {
						c.must(c.kube.Delete(node))
					}
				}
				c.cloud.AddDroplet(dosim.Droplet{Name: "worker"})
				c.must(c.kube.Create(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "worker"}}))
				staging := c.cloud.AddAccount("staging")
				staging.AddDroplet(dosim.Droplet{Name: "worker"})
				c.env["DO_ACCESS_TOKEN"] = "staging"
				c.onCall(func(call call) error { // the Nodes are matched before the bindings are in
					if call.collection && call.side == after && call.what == "GET loadbalancerbindings" {
						time.Sleep(2 * time.Second)
					}
					return nil
				})
				c.create("new") // a load balancer made for it would be a witness too
				mark := c.cloud.Mark()
				c.start()

				time.Sleep(5 * resync)
				c.must(errors.Join(
					c.says("web", report.CloudRefused, "another account")(),
					expect(c.lb("web").ID == web.ID, "web has lost its load balancer"),
					expect(
						len(c.cloud.Since(mark).Writes()) == 0,
						"wrote to the other account:\n%s",
						c.cloud.Since(mark).Writes(),
					),
				))
			})
		})
	}
}
