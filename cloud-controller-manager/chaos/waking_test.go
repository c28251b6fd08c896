package chaos

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// decisions notes which claims the engine is asked about.
type decisions struct {
	sync.Mutex
	bindings map[string]bool
}

func (d *decisions) next(in engine.Input) engine.Decision {
	d.Lock()
	defer d.Unlock()
	d.bindings[in.Snapshot.Claim.Binding] = true
	return engine.Next(in)
}

func (d *decisions) take() []string {
	d.Lock()
	defer d.Unlock()
	defer clear(d.bindings)
	return slices.Sorted(maps.Keys(d.bindings))
}

// watchDecisions restarts the controller, and notes the decisions from then on.
func (c *site) watchDecisions() *decisions {
	decided := &decisions{bindings: map[string]bool{}}
	c.stop()
	time.Sleep(time.Second)
	c.next = decided.next
	c.start()
	return decided
}

func TestAChangeWakesOnlyTheClaimsThatItConcerns(t *testing.T) {
	t.Parallel()
	for _, m := range modes()[:2] {
		t.Run(m.name, func(t *testing.T) {
			simulate(t, ordinaryCloud(m.quirks), func(w *world) {
				env := settings{"LB_RESYNC_PERIOD": "1h"}
				maps.Copy(env, m.env)
				c := w.addCluster("prod", env)
				decided := c.watchDecisions()
				c.create("web")
				c.create("other")
				c.serve("picky", set(annotation.NodeSelector.Key, "pool!=batch"))
				time.Sleep(time.Minute)

				wakes := func(what string, change func(), want ...string) {
					decided.take()
					change()
					time.Sleep(20 * time.Second)
					got := decided.take()
					c.must(expect(slices.Equal(got, want), "%s woke %v, want %v", what, got, want))
				}
				wakes("a Service's label", func() {
					c.edit("web", func(svc *corev1.Service) { metav1.SetMetaDataLabel(&svc.ObjectMeta, "team", "a") })
				})
				wakes("an edit", func() { c.edit("web", port(8080)) }, "shop.web")
				wakes("a new Service", func() { c.create("new") }, "shop.new")
				wakes("a deletion", func() { c.remove("new") }, "shop.new")
				wakes("a Node's label", func() {
					c.must(kubesim.Edit(c.kube, c.nodes()[0], func(node *corev1.Node) {
						metav1.SetMetaDataLabel(&node.ObjectMeta, "team", "a")
					}))
				}, "shop.picky")
				wakes("a new Node", func() { c.addNode() }, "shop.other", "shop.picky", "shop.web")

				const lag = 5 * time.Second
				time.Sleep(time.Minute)
				c.kube.SetWatchLag("services", lag)
				c.must(c.kube.EditStatus(c.service("web"), func(svc *corev1.Service) { svc.Status.Conditions = nil }))
				time.Sleep(lag + time.Second)
				c.must(expect(len(c.service("web").Status.Conditions) > 0, "the conditions were not written again"))
				wakes("the echo of that write", func() {})
			})
		})
	}
}

func TestANewClaimIsNotWokenByTheWriteOfItsOwnBinding(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(modes()[0].quirks), func(w *world) {
		c := w.addCluster("prod", settings{"LB_RESYNC_PERIOD": "1h"})
		decided := c.watchDecisions()
		time.Sleep(time.Minute)

		wokenMeanwhile := make(chan []string, 1)
		c.onCall(func(call call) error {
			// One step writes the binding and then creates the load balancer. The create is held up, so that the news
			// of the binding arrives during that step.
			switch {
			case call.side != before:
			case strings.HasSuffix(call.what, " loadbalancerbindings"):
				decided.take()
			case call.what == "POST load_balancers":
				time.Sleep(2 * time.Second)
				wokenMeanwhile <- decided.take()
			}
			return nil
		})
		c.serve("web")
		woken := <-wokenMeanwhile
		c.must(expect(len(woken) == 0, "the write woke %v", woken))
	})
}

func TestAMemberDoesNotWaitForOneThatIsEditedAllTheTime(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.share("REGIONAL")
		c.join("restless", 1000)
		c.settle()
		edits := int32(0)
		keepEditing := func(d time.Duration) {
			for range d / (time.Second / 2) {
				edits++
				c.edit("restless", port(1000+edits))
				time.Sleep(time.Second / 2)
			}
		}
		wantPort80 := func(want bool) {
			keepEditing(6500 * time.Millisecond)
			got := false
			for _, rule := range c.sharedLB(edge).ForwardingRules {
				got = got || rule.EntryPort == 80
			}
			c.must(expect(got == want, "port 80 is forwarded: %t, want %t", got, want))
		}

		keepEditing(45 * time.Second)
		mark := c.cloud.Mark()
		for i := range 2 {
			name := fmt.Sprint("quiet-", i)
			c.join(name, 80)
			wantPort80(true)
			c.remove(name)
			wantPort80(false)
			c.must(c.isGone(name)())
			keepEditing(10 * time.Second)
		}
		c.wantAtMost(25, busiestMinute(c.cloud.Since(mark).Writes()), "writes in a minute")
	})
}
