package chaos

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/history"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// These tests are about the cluster's history: which Droplets are ours, and what happens when its ConfigMap fails.

// forgettingTakes is how long a Droplet may stay ours after its Node has gone, if nothing is wrong.
const forgettingTakes = 15 * time.Second

func (c *site) history() *corev1.ConfigMap {
	return kubesim.Get[*corev1.ConfigMap](c.kube, metav1.NamespaceSystem, history.Name)
}

func (c *site) editHistory(edit func(*corev1.ConfigMap)) {
	c.must(kubesim.Edit(c.kube, c.history(), edit))
}

// remembers checks that the history has the Droplets of the present Nodes, these former ones, and no others.
func (c *site) remembers(former ...int) func() error {
	return func() error {
		var got, want []string
		if cm := c.history(); cm != nil {
			got = strings.Fields(cm.Data["droplets"])
		}
		for _, id := range slices.Concat(c.backends(), former) {
			want = append(want, strconv.Itoa(id))
		}
		slices.Sort(got)
		slices.Sort(want)
		return expect(slices.Equal(got, want), "the history has the Droplets %.200s, want %v", fmt.Sprint(got), want)
	}
}

// removeNode deletes the first Node, and returns its Droplet, which lives on.
func (c *site) removeNode() int {
	node := c.nodes()[0]
	c.must(c.kube.Delete(node))
	return dropletOf(node)
}

func isHistoryWrite(change kubesim.Change) bool {
	return change.New.GetName() == history.Name
}

func TestAWorkerThatMovesBecomesTheOtherClusters(t *testing.T) {
	for name, trouble := range map[string]func(*site){
		"no trouble":         func(*site) {},
		"history is refused": func(c *site) { c.refuse(byPolicy(), isHistoryWrite) },
	} {
		t.Run(name, func(t *testing.T) {
			byIDAndByTag(t, func(blue *site) {
				green := blue.addCluster("green", settings{"LB_CLASS": blue.env["LB_CLASS"]})
				lb := blue.serve("web")
				blue.serve("other") // so that nothing is forgotten before a reply shows this one
				trouble(blue)
				worker := blue.nodes()[0]
				blue.removeNode()
				time.Sleep(forgettingTakes)
				green.must(green.kube.Create(&corev1.Node{
					ObjectMeta: metav1.ObjectMeta{Name: worker.Name},
					Spec:       worker.Spec,
					Status:     worker.Status,
				}))
				green.serve("web", set(annotation.KeyID, lb.ID))
				green.grant("web", lb.ID)
				green.await(patience, green.hasBackends("web", green.backends()...))

				mark := blue.cloud.Mark()
				time.Sleep(2 * resync)
				blue.current.Load().kill() // a history that was refused still has the worker
				time.Sleep(2 * resync)
				blue.must(blue.says("web", report.OwnershipConflict, "Another cluster has taken")())
				blue.remove("web")
				blue.await(patience, blue.isGone("web"))
				blue.wantNoWriteTo(lb.ID, mark)
				blue.wantTotals(2, 0)
			})
		})
	}
}

func TestAFormerNodeIsForgottenThoughAKeptLBIsParkedOrGone(t *testing.T) {
	byIDAndByTag(t, func(c *site) {
		c.serve("web")
		c.serve("parked", retained())
		gone := c.serve("gone", retained())
		c.remove("parked")
		c.remove("gone")
		c.settle()
		c.cloud.DeleteLB(gone.ID)
		time.Sleep(withinResync)
		c.removeNode()
		c.await(forgettingTakes+5*time.Second, c.remembers()) // proof of absence takes 5 s
	})
}

func TestAFormerNodeStaysOursWhileAnLBMayHaveIt(t *testing.T) {
	for name, hide := range map[string]func(*site) (show func()){
		"updates fail": func(c *site) func() {
			return c.cloud.Inject(dosim.Fault{Match: dosim.Match{Writes: true}, Status: 503}).Remove
		},
		"the API is down": func(c *site) func() { return c.cloud.Inject(dosim.Fault{Status: 503}).Remove },
		"replies leave out the Droplets": func(c *site) func() {
			c.cloud.OmitFields("load_balancer.droplet_ids")
			return func() { c.cloud.OmitFields() }
		},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				c.serve("web")
				show := hide(c)
				time.Sleep(withinResync)
				former := c.removeNode()
				time.Sleep(2 * resync)
				c.current.Load().kill()
				time.Sleep(2 * resync)
				c.must(c.remembers(former)())
				show()
				c.await(2*withinResync, c.remembers())
			})
		})
	}
}

func TestATagComesOffAFormerNodeThatIsNoLongerOurs(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		c := w.addCluster("prod", settings{"LB_BACKEND_MODE": "tag"})
		tag := c.serve("web").Tag
		c.remove("web")
		c.settle()
		former := c.removeNode() // no load balancer has it, and it still carries the tag
		c.await(forgettingTakes, c.remembers())

		lb := c.serve("next")
		droplet, _ := c.cloud.Droplet(former)
		c.must(errors.Join(
			expect(lb.Tag == tag, "the load balancer has the tag %q, want %q", lb.Tag, tag),
			expect(len(droplet.Tags) == 0, "the former Node has the tags %v", droplet.Tags),
		))
	})
}

func TestADamagedHistoryGetsThePresentNodesAgain(t *testing.T) {
	for name, damage := range map[string]func(*site){
		"deleted":     func(c *site) { c.must(c.kube.Delete(c.history())) },
		"no data":     func(c *site) { c.editHistory(func(cm *corev1.ConfigMap) { cm.Data = nil }) },
		"no Droplets": func(c *site) { c.editHistory(func(cm *corev1.ConfigMap) { cm.Data["droplets"] = "" }) },
		"other Droplets": func(c *site) {
			c.editHistory(func(cm *corev1.ConfigMap) { cm.Data["droplets"] = "1 2 three" })
		},
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				c.serve("web")
				damage(c)
				c.await(2*resync+forgettingTakes, c.remembers())
			})
		})
	}
}

// limitHistory has Kubernetes refuse a history that is larger than it is now, as it does beyond 1 MiB.
func (c *site) limitHistory() {
	size := func(cm *corev1.ConfigMap) int { return len(fmt.Sprint(cm.Data)) + len(cm.BinaryData["junk"]) }
	limit := size(c.history())
	c.refuse(apierrors.NewRequestEntityTooLargeError("the limit is 1 MiB"), func(change kubesim.Change) bool {
		return isHistoryWrite(change) && size(change.New.(*corev1.ConfigMap)) > limit
	})
}

func TestAFullHistoryMakesRoomForThePresentNodes(t *testing.T) {
	var numbers strings.Builder
	for i := range 500 {
		fmt.Fprint(&numbers, " ", i+1)
	}
	for name, fill := range map[string]func(*corev1.ConfigMap){
		"Droplets":       func(cm *corev1.ConfigMap) { cm.Data["droplets"] += numbers.String() },
		"load balancers": func(cm *corev1.ConfigMap) { cm.Data["letGo"] += strings.TrimSpace(numbers.String()) },
		"binary data":    func(cm *corev1.ConfigMap) { cm.BinaryData = map[string][]byte{"junk": make([]byte, 500)} },
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				c.serve("web")
				c.editHistory(fill)
				c.limitHistory()
				c.addNode()
				c.await(4*resync, c.remembers())
			})
		})
	}
}

func TestAHistoryThatCannotBeWrittenBlocksNoDeletion(t *testing.T) {
	for name, refuse := range map[string]func(*site){
		"full":           (*site).limitHistory,
		"a policy":       func(c *site) { c.refuse(byPolicy(), isHistoryWrite) },
		"a dead webhook": func(c *site) { c.refuse(byDeadWebhook(), isHistoryWrite) },
		"no access":      func(c *site) { c.kube.Forbid("configmaps") },
	} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, func(c *site) {
				letGo := []godo.LoadBalancer{c.serve("kept", retained()), c.serve("disowned")}
				c.serve("plain")
				refuse(c)
				c.addNode()
				c.edit("disowned", set(annotation.KeyDisown, "true"))
				for _, service := range []string{"kept", "disowned", "plain"} {
					c.remove(service)
				}
				c.await(patience, func() error { return expect(len(c.services()) == 0, "a deletion still waits") })
				c.wantTotals(3, 1)

				c.kube.SetAdmission(nil)
				c.kube.Forbid()
				c.await(withinResync, c.remembers())
				for _, lb := range letGo {
					c.must(expect(strings.Contains(c.history().Data["letGo"], lb.ID), "%s is not on record", lb.Name))
				}
			})
		})
	}
}

func TestAFormerNodeStaysOursWhileItMayYetBeTagged(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", settings{"LB_BACKEND_MODE": "tag"})
		c.serve("web")
		late := c.cloud.Inject(dosim.Fault{
			Count:       1,
			EffectDelay: 14 * time.Second,
			Match:       dosim.Match{Method: http.MethodPost, Path: dosim.PathTagResources},
		})
		leaver := c.addNode().ID
		c.await(patience, func() error { return expect(late.Hits() == 1, "no tagging went unanswered") })
		c.must(c.kube.Delete(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: nodeName(leaver)}}))
		time.Sleep(15 * time.Second)
		c.must(c.hasBackend("web", leaver)())

		// The former Node is now the only backend.
		c.replaceNodes()
		c.settle()
		c.must(c.hasBackends("web", c.backends()...)())
		c.wantEvents(report.OwnershipConflict, 0)
	})
}
