package chaos

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// In these tests two clusters share a VPC, and one gets what the other has: from Git, or from a backup.

func withTwoClusters(t *testing.T, test func(blue, green *site)) {
	inBothModes(t, func(blue *site) { test(blue, blue.addCluster("green", settings{"LB_CLASS": blue.env["LB_CLASS"]})) })
}

// wantNoCloudWrite fails the test if the cluster has sent one since its writes were last taken.
func (c *site) wantNoCloudWrite() {
	c.t.Helper()
	writes := slices.DeleteFunc(c.takeWrites(), func(w string) bool {
		return !strings.HasSuffix(w, "load_balancers") && !strings.HasSuffix(w, "tags")
	})
	c.must(expect(len(writes) == 0, "%s wrote to the cloud: %v", c.name, writes))
}

func (c *site) destroy() {
	c.stop()
	for _, node := range c.nodes() {
		c.cloud.DestroyDroplet(dropletOf(node))
	}
	c.gone = true
}

func TestACopiedServiceWaitsAndDeletesNothing(t *testing.T) {
	for name, copyTo := range map[string]func(blue, green *site){
		"by ID":   func(blue, green *site) { green.create("web", set(annotation.KeyID, blue.lb("web").ID)) },
		"by name": func(_, green *site) { green.create("web", named("shop"), set(annotation.KeyAdoptByName, "true")) },
		"with its binding": func(blue, green *site) {
			green.restoreBinding(blue.binding("web"))
			green.restoreService(blue.service("web"))
		},
		"with its binding and the cluster's history": func(blue, green *site) {
			green.stop()
			record := kubesim.Get[*corev1.ConfigMap](blue.kube, metav1.NamespaceSystem, "mooring-cluster-history")
			green.must(kubesim.Edit(green.kube, record, func(cm *corev1.ConfigMap) { cm.Data = maps.Clone(record.Data) }))
			green.restoreBinding(blue.binding("web"))
			green.restoreService(blue.service("web"))
			green.start()
		},
	} {
		t.Run(name, func(t *testing.T) {
			withTwoClusters(t, func(blue, green *site) {
				blue.serve("web", named("shop"))
				copyTo(blue, green)
				green.await(
					patience,
					green.says("web", report.OwnershipConflict, "kubectl mooring adopt shop/web", "Or for a new load balancer"),
				)

				// Emptying is not enough.
				blue.stop()
				blue.replaceNodes()
				time.Sleep(3 * resync)
				green.current.Load().kill()
				time.Sleep(resync)
				blue.start()
				green.remove("web")
				green.settle()
				green.wantNoCloudWrite()
				green.wantTotals(1, 0)
			})
		})
	}
}

func TestAfterAGrantTheFirstClusterWritesNoMore(t *testing.T) {
	disown, undo := set(annotation.KeyDisown, "true"), unset(annotation.KeyDisown)
	for name, test := range map[string]struct{ before, after []edit }{
		"untouched":       {},
		"edited":          {after: []edit{port(8080)}},
		"type changed":    {after: []edit{clusterIP}},
		"disown undone":   {before: []edit{disown}, after: []edit{undo}},
		"disown, no type": {before: []edit{disown}, after: []edit{undo, clusterIP}},
	} {
		t.Run(name, func(t *testing.T) {
			withTwoClusters(t, func(blue, green *site) {
				lb := blue.serve("web", set(annotation.KeyDeletionPolicy, "delete"))
				blue.edit("web", test.before...)
				green.serve("web", set(annotation.KeyID, lb.ID))
				green.grant("web", lb.ID)
				green.await(patience, green.hasBackends("web", green.backends()...))
				time.Sleep(3 * time.Second) // well before the first cluster's next list
				blue.takeWrites()
				blue.edit("web", test.after...)
				blue.addNode()
				time.Sleep(2 * resync)
				green.settle()
				green.must(expect(green.binding("web").Spec.Grant == nil, "the grant is not used up"))

				green.stop()
				green.replaceNodes()
				blue.current.Load().kill()
				time.Sleep(2 * resync)
				blue.remove("web")
				time.Sleep(resync)
				green.start()
				green.settle()
				blue.wantNoCloudWrite()
				green.must(expect(green.lb("web").IP == lb.IP, "the second cluster has lost the IP"))
			})
		})
	}
}

func TestAGrantGivesATakenLBBack(t *testing.T) {
	withTwoClusters(t, func(blue, green *site) {
		lb := blue.serve("web")
		green.serve("web", set(annotation.KeyID, lb.ID))
		for _, c := range []*site{green, blue} {
			c.grant("web", lb.ID)
			time.Sleep(2 * resync)
			c.settle()
			c.must(c.hasBackends("web", c.backends()...)())
		}
		blue.staysQuiet(10 * time.Minute)
	})
}

func TestARestoreKeepsTheIPOnceTheFirstClusterIsDestroyed(t *testing.T) {
	for _, order := range []string{"Service", "Service binding", "binding Service", "bare-binding Service"} {
		t.Run(order, func(t *testing.T) {
			withTwoClusters(t, func(blue, green *site) {
				lb := blue.serve("web", set(annotation.KeyType, "REGIONAL"), set(annotation.KeyAllowRules, office))
				blue.destroy()
				for object := range strings.FieldsSeq(order) {
					switch b := blue.binding("web").DeepCopy(); object {
					case "Service":
						green.restoreService(blue.service("web"))
					case "bare-binding":
						b.Status = v1alpha1.BindingStatus{}
						fallthrough
					default:
						green.restoreBinding(b)
					}
					time.Sleep(2 * resync)
				}
				green.settle()
				green.must(expect(green.lb("web").IP == lb.IP, "the IP is lost"))

				green.remove("web") // it was not made for this very Service
				green.settle()
				green.wantTotals(1, 0)
			})
		})
	}
}

func TestAnLBInFrontOfTheAPIServerIsNotTaken(t *testing.T) {
	inBothModes(t, func(c *site) {
		lb, err := c.cloud.CreateLB(godo.LoadBalancerRequest{Name: "kube-api", DropletIDs: c.backends()[:1]})
		c.must(err)
		c.serve("web", set(annotation.KeyID, lb.ID))
		c.must(c.says("web", report.OwnershipConflict, "in use on this cluster's Droplets", "kubectl mooring adopt")())
		c.wantNoCloudWrite()
	})
}

func TestAClusterThatHasLostAllItsNodesStillDeletesItsLB(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		c.stop()
		for _, node := range c.nodes() {
			c.must(c.kube.Delete(node)) // the Droplets stay on the load balancer
		}
		c.remove("web")
		c.start()
		c.settle()
		c.wantTotals(1, 1)
	})
}

func TestATagThatOthersCarryIsLeftAlone(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		c := w.addCluster("prod", settings{"LB_BACKEND_MODE": "tag"})
		tag := c.serve("web").Tag
		theirs := c.cloud.AddDroplet(dosim.Droplet{Tags: []string{tag}})
		time.Sleep(2 * resync)
		joined := c.addNode()
		c.settle()
		c.must(c.says("web", report.OwnershipConflict, tag)())
		c.remove("web")
		time.Sleep(10 * resync)
		for id, want := range map[int]bool{theirs.ID: true, joined.ID: false} {
			droplet, _ := c.cloud.Droplet(id)
			c.must(expect(slices.Contains(droplet.Tags, tag) == want, "Droplet %d has the tags %v", id, droplet.Tags))
		}
	})
}
