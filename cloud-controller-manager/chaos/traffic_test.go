package chaos

import (
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// atOnce allows for the Nodes' debounce and a few calls, but not for a round of health checks.
const atOnce = 4 * time.Second

// writeDelay is how long a write was seen to take to reach a real load balancer.
const writeDelay = 19 * time.Second

// withThreeNodes runs a test with backends by ID, and by tag. The Service "other" shares the tag.
func withThreeNodes(t *testing.T, test func(c *site, n []int)) {
	t.Parallel()
	for _, mode := range []string{"ids", "tag"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
				c := w.addCluster("prod", settings{"LB_BACKEND_MODE": mode})
				c.addNode()
				c.serve("other")
				test(c, c.backends())
				c.settle()
				for _, lb := range c.cloud.LBs() {
					c.must(expect((lb.Tag != "") == (mode == "tag"), "%s ends with the tag %q", lb.Name, lb.Tag))
				}
			})
		})
	}
}

// serveLocal returns once the Pods have passed their checks, and every view of the cluster shows them.
func (c *site) serveLocal(all pods, edits ...edit) {
	c.serve("web", append(edits, local)...)
	c.setPods("web", all)
	time.Sleep(2 * staleness)
}

// keeps checks a Service's backends throughout some time.
func (c *site) keeps(d time.Duration, service string, want ...int) {
	c.t.Helper()
	for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(100 * time.Millisecond) {
		c.must(c.hasBackends(service, want...)())
	}
}

func (c *site) timeToPass(service string) time.Duration {
	check := c.lb(service).HealthCheck
	return writeDelay + time.Duration(check.CheckIntervalSeconds*check.HealthyThreshold)*time.Second
}

func waysToLeave() map[string]func(*site, int) {
	return map[string]func(*site, int){
		"autoscaler":        func(c *site, id int) { c.editNode(id, scaleDown) },
		"karpenter":         func(c *site, id int) { c.editNode(id, disrupt) },
		"karpenter's label": func(c *site, id int) { c.editNode(id, terminate) },
		"shutdown":          func(c *site, id int) { c.editNode(id, shutDown) },
		"deleted": func(c *site, id int) {
			c.editNode(id, func(node *corev1.Node) { node.Finalizers = []string{"example.com/drain"} })
			c.must(c.kube.Delete(nodeRef(nodeName(id))))
		},
	}
}

func TestLeavingNodeStaysUntilItsPodIsRelieved(t *testing.T) {
	for name, leave := range waysToLeave() {
		t.Run(name, func(t *testing.T) {
			withThreeNodes(t, func(c *site, n []int) {
				c.serveLocal(pods{n[0]: running})
				leave(c, n[0])
				c.keeps(atOnce, "web", n...)
				c.must(c.hasBackends("other", n[1:]...)())
				c.setPods("web", pods{n[0]: terminating, n[1]: starting})
				c.keeps(2*resync, "web", n...)
				c.setPods("web", pods{n[0]: terminating, n[1]: running})
				c.keeps(c.timeToPass("web"), "web", n...)
				c.await(2*atOnce, c.hasBackends("web", n[1:]...))
			})
		})
	}
}

func TestLeavingNodeGoesWhenItsPodStops(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		c.serveLocal(pods{n[0]: running})
		c.editNode(n[0], scaleDown)
		c.keeps(resync, "web", n...)
		c.setPods("web", pods{})
		c.await(atOnce, c.hasBackends("web", n[1:]...))
	})
}

func TestLeavingNodeThatIsNotNeededGoesAtOnce(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		c.setPods("other", pods{n[0]: running})
		c.serveLocal(pods{n[0]: running, n[1]: running})
		c.editNode(n[0], disrupt)
		c.await(atOnce, c.hasBackends("web", n[1:]...))
		c.await(time.Second, c.hasBackends("other", n[1:]...))
	})
}

func TestLeavingNodeStaysWhileNoOtherIsReady(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		c.setPods("other", pods{n[0]: running})
		booting := c.addNode(notReady).ID
		for _, id := range n {
			c.editNode(id, scaleDown)
		}
		c.keeps(2*resync, "other", n...)
		c.editNode(booting, ready)
		c.await(atOnce, c.hasBackends("other", append(n, booting)...))
		c.keeps(c.timeToPass("other"), "other", append(n, booting)...)
		c.await(2*atOnce, c.hasBackends("other", booting))
	})
}

func TestLeavingNodeWaitsForItsReliefThroughARestart(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		time.Sleep(2 * resync)
		fresh := c.addNode().ID
		all := append(n, fresh)
		c.await(atOnce, c.hasBackends("other", all...))
		for _, id := range n {
			c.editNode(id, scaleDown)
		}
		c.current.Load().kill()
		c.keeps(c.timeToPass("other"), "other", all...)
		c.await(resync, c.hasBackends("other", fresh))
	})
}

func TestNewNodeJoinsOnceItsNetworkIsAvailable(t *testing.T) {
	network := func(unavailable corev1.ConditionStatus) func(*corev1.Node) {
		return func(node *corev1.Node) {
			condition := corev1.NodeCondition{Type: corev1.NodeNetworkUnavailable, Status: unavailable}
			node.Status.Conditions = append(node.Status.Conditions[:1], condition)
		}
	}
	withThreeNodes(t, func(c *site, n []int) {
		fresh := c.addNode(network(corev1.ConditionTrue)).ID
		c.keeps(resync, "other", n...)
		c.editNode(fresh, network(corev1.ConditionFalse))
		c.await(atOnce, c.hasBackends("other", c.backends()...))
		c.editNode(fresh, network(corev1.ConditionTrue))
		c.keeps(resync, "other", c.backends()...)
	})
}

func TestNodeThatShutsDownLeavesUntilItIsReadyAgain(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		c.editNode(n[0], shutDown)
		c.await(atOnce, c.hasBackends("other", n[1:]...))
		c.editNode(n[0], reportsReady(corev1.ConditionUnknown, "Kubelet stopped posting node status."))
		c.keeps(resync, "other", n[1:]...)
		c.current.Load().kill()
		c.editNode(n[0], reportsReady(corev1.ConditionFalse, "container runtime is down"))
		c.keeps(resync, "other", n[1:]...)
		c.editNode(n[0], ready)
		c.await(atOnce, c.hasBackends("other", n...))
	})
}

func TestNeededNodeOutlastsFailingUpdates(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		c.serveLocal(pods{n[0]: running})
		c.cloud.Inject(dosim.Fault{Status: http.StatusInternalServerError, Match: dosim.Match{Method: http.MethodPut}})
		c.editNode(n[0], scaleDown)
		c.keeps(3*resync, "web", n...)
		c.cloud.ClearFaults()
		c.keeps(2*resync, "web", n...)
		c.must(c.hasBackends("other", n[1:]...)())
		c.editNode(n[0], reprieve)
		c.keeps(resync, "web", n...)
	})
}

func TestNeededNodeOutlastsRestarts(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		c.serveLocal(pods{n[0]: running})
		c.current.Load().kill()
		c.editNode(n[0], scaleDown)
		c.keeps(resync, "web", n...)
		c.must(c.hasBackends("other", n[1:]...)())

		c.setPods("web", pods{n[0]: running, n[1]: running})
		c.keeps(time.Second, "web", n...)
		c.current.Load().kill()
		c.keeps(c.timeToPass("web"), "web", n...)
		c.await(resync, c.hasBackends("web", n[1:]...))

		c.current.Load().kill()
		c.keeps(resync, "web", n[1:]...)
	})
}

func TestNoNodeGoesWhileThePodsAreUnknown(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		c.serveLocal(pods{n[0]: running})
		c.onCall(func(call call) error { return expect(call.what != "GET endpointslices", "refused") })
		c.current.Load().kill()
		c.editNode(n[0], scaleDown)
		c.editNode(n[1], scaleDown)
		c.keeps(resync, "web", n...)
		c.must(c.hasBackends("other", n[2])())
		c.clearInterceptors()
		c.await(2*resync, c.hasBackends("web", n[0], n[2]))
		c.setPods("web", pods{})
		time.Sleep(atOnce)
	})
}

func TestPodsAreKnownOfAServiceThatBecomesOurs(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		c.create("web", clusterIP)
		c.setPods("web", pods{n[0]: running})
		time.Sleep(resync)
		c.edit("web", c.exposed, local)
		c.settle()
		c.editNode(n[0], scaleDown)
		c.editNode(n[1], scaleDown)
		c.await(atOnce, c.hasBackends("web", n[0], n[2]))
		c.keeps(resync, "web", n[0], n[2])
		c.setPods("web", pods{})
		c.await(atOnce, c.hasBackends("web", n[2]))
	})
}

func TestNewNodeJoinsOnceReadyAndStays(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		booting := c.addNode(notReady).ID
		c.keeps(resync, "other", n...)
		c.editNode(booting, ready)
		c.await(atOnce, c.hasBackends("other", c.backends()...))
		c.editNode(booting, notReady)
		c.keeps(resync, "other", c.backends()...)
		c.current.Load().kill()
		c.keeps(resync, "other", c.backends()...)

		for _, id := range n {
			c.editNode(id, notReady)
		}
		c.addNode(notReady)
		c.await(atOnce, c.hasBackends("other", c.backends()...))
	})
}

func TestCordonedNodesAreDrainedDownToHalf(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		c.serve("api", draining())
		c.serveLocal(pods{n[1]: running}, draining())
		c.editNode(n[1], cordon)
		c.await(atOnce, c.hasBackends("api", n[0], n[2]))
		c.keeps(resync, "web", n...)
		c.setPods("web", pods{n[1]: running, n[2]: running})
		c.await(resync, c.hasBackends("web", n[0], n[2]))

		c.editNode(n[0], cordon)
		c.editNode(n[2], cordon)
		c.current.Load().kill()
		c.keeps(resync, "api", n[0], n[2])
		c.must(c.hasBackends("other", n...)())
	})
}

func TestTurningLocalCutsTheBackendsInTheSameWrite(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		c.setPods("web", pods{n[0]: running, n[1]: starting})
		c.serve("web")
		var once sync.Once
		first := make(chan godo.LoadBalancerRequest, 1)
		c.cloud.Inject(dosim.Fault{
			Match: dosim.Match{Method: http.MethodPut},
			After: func(r dosim.Request) { once.Do(func() { first <- c.requestOf(r) }) },
		})
		c.edit("web", local)
		c.await(time.Second, c.hasBackends("web", n[0]))
		write := <-first
		c.must(
			expect(
				slices.Equal(write.DropletIDs, n[:1]) &&
					write.HealthCheck.Port == int(c.service("web").Spec.HealthCheckNodePort),
				"the first write is %v",
				write,
			),
		)
		c.keeps(
			writeDelay+time.Duration(write.HealthCheck.CheckIntervalSeconds*write.HealthCheck.UnhealthyThreshold)*time.Second,
			"web",
			n[0],
		)
		c.must(c.hasBackends("other", n...)())
		c.await(3*atOnce, c.hasBackends("web", n...))
	})
}

func TestRollingReplacementAlwaysLeavesAWay(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		all := pods{n[0]: running, n[1]: running}
		c.setPods("other", all)
		c.serveLocal(all)
		for _, old := range n {
			fresh := c.addNode(notReady).ID
			c.editNode(old, scaleDown)
			time.Sleep(atOnce)
			c.editNode(fresh, ready)
			if all[old] == running {
				all[old], all[fresh] = terminating, running
			}
			c.setPods("web", all)
			for _, name := range []string{"web", "other"} {
				c.await(resync, func() error {
					backends := c.lb(name).DropletIDs
					c.must(
						expect(
							slices.ContainsFunc(backends, func(id int) bool { return all[id].serves() }),
							"%s has the backends %v, and the Pods %v",
							name,
							backends,
							all,
						),
					)
					return expect(
						!slices.Contains(backends, old) && slices.Contains(backends, fresh),
						"%s has the backends %v",
						name,
						backends,
					)
				})
			}
			delete(all, old)
			c.setPods("web", all)
			c.cloud.DestroyDroplet(old)
			c.must(c.kube.Delete(nodeRef(nodeName(old))))
		}
		time.Sleep(atOnce)
	})
}

func TestUsersWordWinsWithAWarning(t *testing.T) {
	for name, tc := range map[string]struct{ selector, label string }{
		"selector": {selector: "!batch", label: "batch"},
		"label":    {label: corev1.LabelNodeExcludeBalancers},
	} {
		t.Run(name, func(t *testing.T) {
			withThreeNodes(t, func(c *site, n []int) {
				c.serveLocal(pods{n[0]: running})
				if tc.selector != "" {
					c.edit("web", set(annotation.NodeSelector.Key, tc.selector))
				}
				c.editNode(n[0], func(node *corev1.Node) { node.Labels = map[string]string{tc.label: "true"} })
				c.await(atOnce, c.hasBackends("web", n[1:]...))
				c.await(atOnce, c.says("web", report.NodeSkipped, "No backend has a Pod", nodeName(n[0])))
				c.setPods("web", pods{n[0]: running, n[1]: running})
				c.await(atOnce, c.says("web", report.Synced))
				c.wantEvents(report.NodeSkipped, 1)
				c.editNode(n[0], func(node *corev1.Node) { node.Labels = nil })
				time.Sleep(atOnce)
			})
		})
	}
}

func TestPodChurnCostsNoWrite(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		c.serveLocal(pods{n[0]: running})
		c.takeWrites()
		for i := range 12 {
			from, to := n[i%3], n[(i+1)%3]
			for _, all := range []pods{{from: running, to: starting}, {from: terminating, to: running}, {}, {to: running}} {
				c.setPods("web", all)
				c.setPods("other", all)
				time.Sleep(time.Duration(i) * 2 * time.Second)
			}
		}
		writes := c.takeWrites()
		c.must(expect(len(writes) == 0, "moving Pods cost %v", writes))
	})
}

func TestLocalServiceTakesNoBackendFromOthersWhenAllNodesLeave(t *testing.T) {
	withThreeNodes(t, func(c *site, n []int) {
		c.serveLocal(pods{n[0]: running})
		for _, id := range n {
			c.editNode(id, scaleDown)
		}
		c.keeps(resync, "other", n...)
		c.must(c.hasBackends("web", n[0])())
		for _, id := range n {
			c.editNode(id, reprieve)
		}
	})
}
