package chaos

import (
	"errors"
	"net/http"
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

// A load balancer that outlives its Service is parked: it stops forwarding to node ports that another Service may be given.

func byIDAndByTag(t *testing.T, test func(*site)) {
	t.Parallel()
	for _, backends := range []string{"droplets", "tag"} {
		for _, m := range modes()[:2] {
			env := settings{"LB_CLASS": m.env["LB_CLASS"], "LB_ADOPTION": "never"} // so that to ask is not to get
			if backends == "tag" {
				env["LB_BACKEND_MODE"] = backends
			}
			t.Run(backends+"/"+m.name, func(t *testing.T) {
				simulate(t, ordinaryCloud(m.quirks), func(w *world) { test(w.addCluster("prod", env)) })
			})
		}
	}
}

// parked checks that a load balancer has kept its address, and has no backends but the given ones.
func (w *world) parked(was godo.LoadBalancer, others ...int) func() error {
	return func() error {
		lb, _ := w.cloud.LB(was.ID)
		return expect(lb.IP == was.IP && lb.Tag == "" && slices.Equal(lb.DropletIDs, others),
			"the load balancer is not parked: it has the IP %q, the tag %q and the Droplets %v", lb.IP, lb.Tag, lb.DropletIDs)
	}
}

func (w *world) wantNoWriteTo(id string, since dosim.Mark) {
	w.t.Helper()
	writes := w.cloud.Since(since).For(id).Writes()
	w.must(expect(len(writes) == 0, "the load balancer was written to:\n%v", writes))
}

func TestLBWithoutItsServiceIsParkedUntilItIsBoundAgain(t *testing.T) {
	for name, leave := range map[string]func(*site){
		"retained": func(c *site) {
			c.edit("web", retained())
			c.remove("web")
		},
		"orphaned": func(c *site) {
			c.forceRemove("web")
			c.start()
		},
		"retained by a release that did not park": func(c *site) {
			c.edit("web", retained())
			c.forceRemove("web")
			c.must(kubesim.Edit(c.kube, c.binding("web"), func(b *binding.Binding) {
				b.Spec.Released, b.Spec.DeletionPolicy = v1alpha1.Retained, v1alpha1.Retain
				b.Status.Phase = b.Phase()
			}))
			c.start()
		},
	} {
		t.Run(name, func(t *testing.T) {
			byIDAndByTag(t, func(c *site) {
				asked := []edit{named("shop"), set(annotation.KeyType, "REGIONAL"), set(annotation.KeyAllowRules, office)}
				lb := c.serve("web", asked...)
				c.serve("other")
				mark := c.cloud.Mark()
				leave(c)
				c.await(15*time.Second, c.parked(lb))
				c.settle()
				c.must(c.hasBackends("other", c.backends()...)())
				c.wantAtMost(0, c.cloud.Since(mark).Count(http.MethodDelete, dosim.PathTagResources), "requests to untag")
				c.wantAtMost(2, len(c.cloud.Since(mark).For(lb.ID).Effective()), "writes to park")

				mark = c.cloud.Mark()
				c.addNode()
				c.current.Load().kill()
				time.Sleep(3 * resync)
				c.wantNoWriteTo(lb.ID, mark)
				c.must(c.parked(lb)())

				back := c.serve("web", asked...)
				c.must(
					expect(
						back.IP == lb.IP && back.Tag == lb.Tag,
						"web has the IP %q and the tag %q, want %q and %q",
						back.IP,
						back.Tag,
						lb.IP,
						lb.Tag,
					),
				)
				c.wantEvents(report.Drifted, 0)
				c.wantTotals(2, 0)
			})
		})
	}
}

func ofOtherClass(svc *corev1.Service) { svc.Spec.LoadBalancerClass = new(otherClass) }

func TestLBThatAServiceOfAnotherClassShowsIsNotParked(t *testing.T) {
	byIDAndByTag(t, func(c *site) {
		lb := c.serve("web")
		mark := c.cloud.Mark()
		c.forceRemove("web")
		c.create("live", ofOtherClass)
		c.publish("live", lb.IP)
		c.kube.SetWatchLag("services", time.Second)
		c.start()
		time.Sleep(5 * resync)
		c.wantNoWriteTo(lb.ID, mark)
		c.remove("live")
		c.await(withinResync, c.parked(lb))
	})
}

// Anybody who can write a Service can write an annotation, and so could keep a stale rule open.
func TestAnAnnotationDoesNotPutOffParking(t *testing.T) {
	for name, ask := range map[string]func(godo.LoadBalancer) []edit{
		"another class has its ID": func(lb godo.LoadBalancer) []edit {
			return []edit{ofOtherClass, set(annotation.KeyID, lb.ID)}
		},
		"asked for by ID": func(lb godo.LoadBalancer) []edit { return []edit{set(annotation.KeyID, lb.ID)} },
		"asked for by name": func(lb godo.LoadBalancer) []edit {
			return []edit{named(lb.Name), set(annotation.KeyAdoptByName, "true")}
		},
	} {
		t.Run(name, func(t *testing.T) {
			byIDAndByTag(t, func(c *site) {
				lb := c.serve("web", named("shop"))
				c.forceRemove("web")
				c.create("live", ask(lb)...)
				c.start()
				c.await(withinResync, c.parked(lb))
			})
		})
	}
}

func TestLBThatAnotherClusterHasTakenIsNotParked(t *testing.T) {
	for name, noticed := range map[string]time.Duration{"a moment ago": 3 * time.Second, "long ago": 2 * resync} {
		t.Run(name, func(t *testing.T) {
			byIDAndByTag(t, func(c *site) {
				lb := c.serve("web", retained())
				theirs := []int{c.cloud.AddDroplet(dosim.Droplet{}).ID}
				c.cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.Tag, lb.DropletIDs = "", theirs })
				mark := c.cloud.Mark()
				time.Sleep(noticed)
				c.remove("web")
				time.Sleep(2 * resync)
				c.current.Load().kill()
				time.Sleep(2 * resync)
				c.must(expect(c.service("web") == nil, "web is still there"))
				c.wantNoWriteTo(lb.ID, mark)
			})
		})
	}
}

func TestParkingLeavesForeignDroplets(t *testing.T) {
	inBothModes(t, func(c *site) {
		lb := c.serve("web")
		c.forceRemove("web")
		theirs := c.cloud.AddDroplet(dosim.Droplet{}).ID
		c.cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.DropletIDs = append(lb.DropletIDs, theirs) })
		c.start()
		c.await(withinResync, c.parked(lb, theirs))
		time.Sleep(2 * resync)
		c.staysQuiet(5 * resync)
	})
}

func TestOutageDelaysParkingButNotTheDeletion(t *testing.T) {
	byIDAndByTag(t, func(c *site) {
		lb := c.serve("web", retained())
		outage := c.cloud.Inject(dosim.Fault{Status: http.StatusServiceUnavailable})
		c.remove("web")
		c.await(2*time.Second, func() error { return expect(c.service("web") == nil, "web is still there") })
		time.Sleep(10 * resync)
		outage.Remove()
		c.await(2*withinResync, c.parked(lb))
	})
}

func TestParkingOutlastsACrash(t *testing.T) {
	for _, at := range []side{before, after} {
		t.Run(string(at), func(t *testing.T) {
			byIDAndByTag(t, func(c *site) {
				lb := c.serve("web", retained())
				crashed := c.crashAt(crashPoint{side: at, what: "DELETE load_balancers", nth: 1})
				c.remove("web")
				time.Sleep(withinResync)
				c.must(errors.Join(c.parked(lb)(), expect(happened(crashed), "there was no crash")))
				c.must(expect(c.serve("web").IP == lb.IP, "web has not got its IP back"))
			})
		})
	}
}

func TestOnlyADeletedLBIsSaidToBeDeleted(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("kept", retained())
		c.serve("retyped", retained())
		c.serve("deleted")
		c.remove("kept")
		c.edit("retyped", clusterIP)
		c.remove("deleted")
		time.Sleep(resync)
		c.wantTotals(3, 1)
		wants := map[string]bool{"kept": false, "retyped": false, "deleted": true}
		for name, want := range wants {
			said := slices.ContainsFunc(c.eventsOn(name), func(e *corev1.Event) bool {
				return e.Reason == "DeletedLoadBalancer" || strings.Contains(e.Message, "Deleted load balancer")
			})
			if said != want {
				c.failf("the events of %s say that its load balancer is deleted: %t, want %t", name, said, want)
			}
		}
		c.wantEvents(report.Retained, 2)
	})
}
