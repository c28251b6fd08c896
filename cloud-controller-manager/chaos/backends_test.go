package chaos

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

func (c *site) hasBackends(service string, want ...int) func() error {
	return func() error {
		return expect(
			slices.Equal(c.lb(service).DropletIDs, want),
			"%s has the backends %v, want %v",
			service,
			c.lb(service).DropletIDs,
			want,
		)
	}
}

// failDropletReads spares the list of a tag's members.
func (w *world) failDropletReads() {
	w.cloud.Inject(dosim.Fault{Status: http.StatusBadGateway, Match: dosim.Match{If: func(r dosim.Request) bool {
		return strings.HasPrefix(r.Path, dosim.PathDroplets) && !r.Query.Has("tag_name")
	}}})
}

func TestLBIsNotPointedAtATagThatCannotBeFilledYet(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.Quirks{}), func(w *world) {
		c := w.addCluster("prod", settings{"REGION": "nyc3"})
		c.serve("web")
		c.stop()
		time.Sleep(time.Second)
		c.env["LB_BACKEND_MODE"] = "tag"
		c.failDropletReads()
		c.start()
		time.Sleep(2 * time.Minute)
		c.must(c.hasBackends("web", c.backends()...)())
		c.cloud.ClearFaults()
		c.await(2*withinResync, func() error { return expect(c.lb("web").Tag != "", "web does not go by tag") })
		c.settle()
	})
}

func TestNodeLeavesPastAnUnknownIDAndFailingDropletReads(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web", set(annotation.KeyID, "00000000-0000-4000-8000-000000000000"))
		c.failDropletReads()
		c.addNode()
		c.must(c.kube.Delete(c.nodes()[1]))
		c.await(withinResync, c.hasBackends("web", dropletOf(c.nodes()[0])))
	})
}

func TestBackendsFollowPastASettingThatAlwaysFails(t *testing.T) {
	inBothModes(t, func(c *site) {
		c.serve("web")
		c.cloud.Inject(dosim.Fault{
			Status: http.StatusInternalServerError,
			Match: dosim.Match{Method: http.MethodPut, If: func(r dosim.Request) bool {
				return strings.Contains(string(r.Body), "8080")
			}},
		})
		c.edit("web", port(8080))
		time.Sleep(10 * time.Minute)
		c.addNode()
		c.await(withinResync, c.hasBackends("web", c.backends()...))
		c.cloud.ClearFaults()
		time.Sleep(resync)
		c.settle()
	})
}

func TestLastReadableSelectorOutlastsItsNodesAndARestart(t *testing.T) {
	inBothModes(t, func(c *site) {
		toEdge := func(node *corev1.Node) {
			c.must(
				kubesim.Edit(c.kube, node, func(node *corev1.Node) {
					node.Labels = map[string]string{"pool": "edge", "serial": node.Name}
				}),
			)
		}
		toEdge(c.nodes()[0])
		c.create("web", set(annotation.NodeSelector.Key, "pool=edge"))
		c.await(patience, c.hasBackends("web", dropletOf(c.nodes()[0])))
		c.edit("web", set(annotation.NodeSelector.Key, "pool in (edge"))
		c.current.Load().kill()
		c.replaceNodes()
		time.Sleep(time.Minute)
		edge := c.addNode()
		toEdge(c.nodes()[1])
		c.await(withinResync, c.hasBackends("web", edge.ID))
	})
}
