package desired

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Pods names the Nodes that have a Service's Pods. A terminating Pod can serve without being ready.
type Pods struct{ Ready, Serving sets.Set[string] }

// Checks is what a load balancer's health checks have had time to find out.
type Checks struct {
	// Passed are the backends that have had a ready Pod for long enough to count as healthy.
	Passed sets.Set[model.DropletID]
	// Outdated is set while a backend could pass for healthy by the check from before the Service became Local.
	Outdated bool
	// Joins is that of the last Result for this load balancer, and Now is the time to compare it with.
	Joins Joins
	Now   time.Time
}

// staying returns the Nodes that are backends wherever the Pods are.
func (b *builder) staying(usable []*Node, live []model.DropletID) []*Node {
	isLive := func(n *Node) bool { return slices.Contains(live, n.Droplet.ID) }
	isReady := func(n *Node) bool { return n.Ready }
	nodes := where(usable, func(n *Node) bool { return !n.Leaving })
	working := where(usable, func(n *Node) bool { return n.works() && isLive(n) })
	if len(nodes) == 0 {
		return nil
	}
	// kube-proxy passes the health check before a new Node's network works.
	allCount := len(working) == 0 && !slices.ContainsFunc(nodes, isReady)
	admitted := func(n *Node) bool { return allCount || n.Ready || n.WasReady || isLive(n) }
	if annotation.DrainCordoned.Get(b.settings) {
		// Those that have gone already count, and come first, so that no drain leads to another and no further cordon brings one back.
		nodes = where(nodes, func(n *Node) bool { return n.Cordoned || admitted(n) })
		cordoned := where(nodes, func(n *Node) bool { return n.Cordoned })
		cordoned = slices.Concat(where(cordoned, func(n *Node) bool { return !admitted(n) }),
			where(cordoned, func(n *Node) bool { return admitted(n) && !isLive(n) }), where(cordoned, isLive))
		drained := cordoned[:min(len(cordoned), len(nodes)/2)]
		nodes = where(nodes, func(n *Node) bool { return !slices.Contains(drained, n) })
	}
	nodes = where(nodes, admitted)
	if !slices.ContainsFunc(nodes, isReady) {
		return append(nodes, working...) // the last backends that work, though they are due to go
	}
	return nodes
}

// awaitingRelief returns the leaving backends of a Cluster Service that must stay for now,
// because every Ready backend that stays joined after them and cannot have passed its checks yet.
func (b *builder) awaitingRelief(usable, staying []*Node, live []model.DropletID) []*Node {
	isLive := func(n *Node) bool { return slices.Contains(live, n.Droplet.ID) }
	return where(usable, func(n *Node) bool {
		isLeaving := (n.Leaving || n.Cordoned) && !slices.Contains(staying, n)
		if !isLeaving || !n.works() || !isLive(n) {
			return false
		}
		return !slices.ContainsFunc(staying, func(other *Node) bool {
			return other.Ready && isLive(other) && b.Joins.canReplace(other.Droplet.ID, n.Droplet.ID)
		})
	})
}

// followPods returns the backends of a Local Service, whose Nodes forward only to their own Pods.
func (b *builder) followPods(usable, staying []*Node, live []model.DropletID) []*Node {
	isLive := func(n *Node) bool { return slices.Contains(live, n.Droplet.ID) }
	leaving := where(usable, func(n *Node) bool { return (n.Leaving || n.Cordoned) && !slices.Contains(staying, n) })
	if b.Pods == nil {
		return append(where(leaving, isLive), staying...) // any of them may have the only Pod
	}
	serves := func(n *Node) bool { return b.Pods.Serving.Has(n.Name) }
	successors := where(staying, func(n *Node) bool { return b.Pods.Ready.Has(n.Name) })
	b.WithReadyPods = idsOf(where(successors, isLive))
	nodes := staying
	if !slices.ContainsFunc(b.WithReadyPods, b.Checks.Passed.Has) {
		nodes = append(
			where(leaving, func(n *Node) bool { return serves(n) && (isLive(n) || len(successors) == 0) }),
			staying...)
	}
	if b.Checks.Outdated || TurnsLocal(b.Owner, b.Live, HealthCheckPorts(b.Owner)[1]) {
		if withPods := where(nodes, serves); len(withPods) > 0 {
			return withPods
		}
	}
	return nodes
}

// TurnsLocal reports whether a health check of a port would be a load balancer's first to tell the Nodes with a Service's Pods from the rest.
func TurnsLocal(owner *claim.Owner, live *model.LoadBalancer, port int) bool {
	return live != nil && !live.Unknown.Has(model.HealthCheckField) && port == int(owner.Spec.HealthCheckNodePort) &&
		port != live.HealthCheck.Port
}

// unreached names a Node that the user has left out, if no other has a Pod of a Local Service.
func (b *builder) unreached(selects func(*Node) bool) string {
	if b.Pods == nil {
		return ""
	}
	left := b.Excluded.Intersection(b.Pods.Serving)
	for i := range b.Nodes {
		if n := &b.Nodes[i]; b.Pods.Serving.Has(n.Name) && !selects(n) {
			left.Insert(n.Name)
		}
	}
	if len(left) == 0 || len(left) < len(b.Pods.Serving) {
		return ""
	}
	return sets.List(left)[0]
}

func where(nodes []*Node, keep func(*Node) bool) []*Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *Node) bool { return !keep(n) })
}

func idsOf(nodes []*Node) []model.DropletID {
	ids := make([]model.DropletID, len(nodes))
	for i, n := range nodes {
		ids[i] = n.Droplet.ID
	}
	return ids
}
