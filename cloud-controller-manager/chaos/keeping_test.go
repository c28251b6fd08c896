package chaos

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// These tests are about which load balancers go with their Service, and which stay.

func (c *site) hasEvent(reason report.Reason, phrases ...string) error {
	return expect(slices.ContainsFunc(kubesim.List[*corev1.Event](c.kube), func(e *corev1.Event) bool {
		return e.Reason == string(reason) &&
			!slices.ContainsFunc(phrases, func(p string) bool { return !strings.Contains(e.Message, p) })
	}), "there is no %s event with %q", reason, phrases)
}

func TestWhatWasAdoptedOrBoundAgainIsRetained(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("adopted", set(annotation.KeyID, c.handMade("terraform")))
		c.serve("reinstalled", retained())
		c.remove("reinstalled")
		c.settle()
		c.serve("reinstalled")

		c.edit("adopted", clusterIP)
		c.remove("reinstalled")
		c.settle()
		c.wantTotals(1, 0)
		c.must(c.hasEvent(report.Retained, "not made for this Service", "kubectl mooring delete-orphan shop.adopted"))

		c.serve("reinstalled", set(annotation.KeyDeletionPolicy, "delete"))
		c.remove("reinstalled")
		c.settle()
		c.wantTotals(1, 1)
	})
}

func TestARenamedServiceIsHandedTheLB(t *testing.T) {
	for _, adoption := range []string{"idle", "never"} {
		t.Run(adoption, func(t *testing.T) {
			t.Parallel()
			simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
				c := w.addCluster("prod", settings{"LB_ADOPTION": adoption})
				lb := c.serve("old")
				c.serve("zebra", set(annotation.KeyID, lb.ID))
				c.create("apple", set(annotation.KeyID, lb.ID))
				c.remove("old")
				c.settle()
				c.must(expect(c.lb("zebra").IP == lb.IP && c.binding("old") == nil, "the oldest that asked did not get it"))
				c.wantTotals(1, 0)
			})
		})
	}
}

func TestAHostnameThatMooringPublishedProvesNothing(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		c := w.addCluster("prod", settings{"LB_ADOPTION": "never"})
		c.create("web", set(annotation.KeyHostname, "shop.example.com"))
		c.await(patience, c.says("web", report.Synced))
		rules := c.lb("web").ForwardingRules
		c.edit("web", set(annotation.KeyDisown, "true"))
		c.await(patience, c.says("web", report.Disowned))
		for i, droplets := range [][]int{nil, c.backends()} {
			theirs, err := c.cloud.CreateLB(godo.LoadBalancerRequest{
				Name: fmt.Sprint("theirs-", i), ForwardingRules: rules, DropletIDs: droplets,
			})
			c.must(err)
			c.edit("web", unset(annotation.KeyDisown), set(annotation.KeyID, theirs.ID))
			c.await(patience, c.says("web", report.OwnershipConflict, theirs.ID))
		}
		c.remove("web")
		c.settle()
		c.wantTotals(1, 0)
	})
}

func TestNoRetryDeletesWhatTheFirstTryRetained(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web", retained())
		c.onCall(func(call call) error { return expect(call.what != "PATCH services", "refused") })
		c.remove("web")
		c.await(patience, func() error { return expect(c.binding("web").Spec.Released != "", "it is not retained yet") })
		c.must(c.kube.Delete(c.binding("web")))
		c.edit("web", unset(annotation.KeyDeletionPolicy))
		time.Sleep(2 * resync)
		c.current.Load().kill()
		c.clearInterceptors()
		time.Sleep(resync)
		c.settle()
		c.wantTotals(1, 0)
		c.must(expect(len(c.bindings()) == 0, "the released binding is back"))
	})
}

func TestATypedIDOutlivesItsLB(t *testing.T) {
	inBothModes(t, func(c *site) {
		id := c.handMade("terraform")
		c.serve("web", set(annotation.KeyID, id))
		for range 2 {
			c.cloud.DeleteLB(c.lb("web").ID)
			time.Sleep(2 * resync)
			c.settle()
			c.must(expect(valueOf(c.service("web"), annotation.KeyID) == id, "the typed ID was overwritten"))
			c.must(c.says("web", report.IneffectiveAnnotation, id, "names no load balancer")())
			c.must(c.warned("web", report.IneffectiveAnnotation, string(annotation.KeyID), id)())
		}
	})
}

func TestWithoutARecordDifferencesAreOnlyReported(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		c := w.addCluster("prod", settings{"LB_DRIFT_POLICY": "report"})
		id := c.serve("web", set(annotation.KeyType, "REGIONAL")).ID
		c.stop()
		c.cloud.EditLB(id, func(lb *godo.LoadBalancer) { lb.EnableProxyProtocol = true })
		c.must(kubesim.Edit(c.kube, c.binding("web"), func(b *binding.Binding) { b.Status = v1alpha1.BindingStatus{} }))
		c.addNode()
		c.start()
		c.await(patience, c.says("web", report.Drifted, "PROXY protocol"))
		c.await(patience, c.hasBackends("web", c.backends()...))
		c.must(expect(c.lb("web").EnableProxyProtocol, "the console's edit was overwritten"))
	})
}

func TestANameConflictSaysWhatHasTheName(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("gone", named("kept"), retained())
		c.remove("gone")
		for _, request := range []godo.LoadBalancerRequest{
			{Name: "used", DropletIDs: []int{c.cloud.AddDroplet(dosim.Droplet{}).ID}}, {Name: "api", DropletIDs: c.backends()}, {Name: "far", Region: "ams3"}, {Name: "empty"},
		} {
			_, err := c.cloud.CreateLB(request)
			c.must(err)
		}
		for name, what := range map[string]string{"kept": "Retained", "used": "another cluster", "api": "in use", "far": "ams3", "empty": "no backends"} {
			c.serve(name, named(name))
			c.must(c.says(name, report.NameConflict, what)())
			message := condition(c.service(name), report.ConditionSynced).Message
			c.must(expect(strings.Contains(message, "delete") == (name == "kept"), "the advice for %s is: %s", name, message))
		}
	})
}
