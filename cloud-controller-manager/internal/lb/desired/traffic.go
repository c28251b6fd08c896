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
	// Outdated is set just after the Service became Local, while a backend without a Pod may still count as healthy.
	Outdated bool
	// Joins is that of the last Result for this load balancer, and Now is the time to compare it with.
	Joins Joins
	Now   time.Time
}

// staying returns the Nodes that are backends wherever the Pods are.
func (b *builder) staying(usable []*Node, live []model.DropletID) []*Node {
	nodes := where(usable, func(n *Node) bool { return !n.Leaving })
	if len(nodes) == 0 {
		return nil
	}
	isLive := among(live)
	isReady := func(n *Node) bool { return n.Ready }
	isWorkingBackend := func(n *Node) bool { return n.works() && isLive(n) }

	// A new Node joins only once it is Ready, because kube-proxy passes the health check before the Node's network works.
	// If no Node works at all, there is nothing to lose by adding every one.
	noneWorks := !slices.ContainsFunc(nodes, isReady) && !slices.ContainsFunc(usable, isWorkingBackend)
	isAdmitted := func(n *Node) bool { return noneWorks || n.Ready || n.WasReady || isLive(n) }
	if annotation.DrainCordoned.Get(b.settings) {
		nodes = withoutDrained(nodes, isAdmitted, isLive)
	}
	nodes = where(nodes, isAdmitted)
	if !slices.ContainsFunc(nodes, isReady) {
		// These are due to go, but they are the last backends that work.
		return append(nodes, where(usable, isWorkingBackend)...)
	}
	return nodes
}

// withoutDrained takes out cordoned Nodes, but at most half of all the Nodes.
// Those that are out already count towards that half, and are taken first. Otherwise draining one would make room for
// draining the next, and a further cordon could bring one back.
func withoutDrained(nodes []*Node, isAdmitted, isLive func(*Node) bool) []*Node {
	nodes = where(nodes, func(n *Node) bool { return n.Cordoned || isAdmitted(n) })
	cordoned := slices.Concat(
		where(nodes, func(n *Node) bool { return n.Cordoned && !isAdmitted(n) }),
		where(nodes, func(n *Node) bool { return n.Cordoned && isAdmitted(n) && !isLive(n) }),
		where(nodes, func(n *Node) bool { return n.Cordoned && isLive(n) }),
	)
	drained := cordoned[:min(len(cordoned), len(nodes)/2)]
	return where(nodes, func(n *Node) bool { return !slices.Contains(drained, n) })
}

// leavingOf returns the usable Nodes that are due to go.
func leavingOf(usable, staying []*Node) []*Node {
	return where(usable, func(n *Node) bool { return (n.Leaving || n.Cordoned) && !slices.Contains(staying, n) })
}

// awaitingReplacement returns the leaving backends of a Cluster Service that must stay for now,
// because every Ready backend that stays joined after them and cannot have passed its checks yet.
func (b *builder) awaitingReplacement(usable, staying []*Node, live []model.DropletID) []*Node {
	isLive := among(live)
	return where(leavingOf(usable, staying), func(n *Node) bool {
		replacesIt := func(other *Node) bool {
			return other.Ready && isLive(other) && b.Joins.canReplace(other.Droplet.ID, n.Droplet.ID)
		}
		return n.works() && isLive(n) && !slices.ContainsFunc(staying, replacesIt)
	})
}

// followPods returns the backends of a Local Service, whose Nodes forward only to their own Pods.
func (b *builder) followPods(usable, staying []*Node, live []model.DropletID) []*Node {
	isLive, leaving := among(live), leavingOf(usable, staying)
	if b.Pods == nil {
		return append(where(leaving, isLive), staying...) // any of them may have the only Pod
	}
	serves := func(n *Node) bool { return b.Pods.Serving.Has(n.Name) }
	successors := where(staying, func(n *Node) bool { return b.Pods.Ready.Has(n.Name) })
	b.WithReadyPods = idsOf(where(successors, isLive))

	// A leaving Node with a Pod stays until a Node that is staying has had time to pass the health check.
	nodes := staying
	if !slices.ContainsFunc(b.WithReadyPods, b.Checks.Passed.Has) {
		isNeeded := func(n *Node) bool { return serves(n) && (isLive(n) || len(successors) == 0) }
		nodes = append(where(leaving, isNeeded), staying...)
	}

	// Until the health check of a Service that has just become Local takes effect, Nodes without a Pod would
	// drop traffic.
	checkIsOutdated := b.Checks.Outdated || TurnsLocal(b.Owner, b.Live, HealthCheckPorts(b.Owner)[1])
	if checkIsOutdated && slices.ContainsFunc(nodes, serves) {
		return where(nodes, serves)
	}
	return nodes
}

// TurnsLocal reports whether checking a port would switch a live load balancer to the check of a Local Service,
// which only the Nodes with its Pods pass.
func TurnsLocal(owner *claim.Owner, live *model.LoadBalancer, port int) bool {
	if live == nil || live.Unknown.Has(model.HealthCheckField) {
		return false
	}
	return port == int(owner.Spec.HealthCheckNodePort) && port != live.HealthCheck.Port
}

// unreached applies if all the Pods of a Local Service are on Nodes that the user has left out. It names one such Node.
func (b *builder) unreached(selects func(*Node) bool) string {
	if b.Pods == nil {
		return ""
	}
	left := b.Excluded.Intersection(b.Pods.Serving)
	for _, n := range b.Nodes {
		if b.Pods.Serving.Has(n.Name) && !selects(n) {
			left.Insert(n.Name)
		}
	}
	if len(left) == 0 || len(left) < len(b.Pods.Serving) {
		return ""
	}
	return sets.List(left)[0]
}

// among returns a test for whether a Node's Droplet is one of some.
func among(ids []model.DropletID) func(*Node) bool {
	ids = model.Sorted(ids)
	return func(n *Node) bool {
		_, found := slices.BinarySearch(ids, n.Droplet.ID)
		return found
	}
}

// where returns the Nodes that pass a test. Usually all do, and then it makes no copy.
func where(nodes []*Node, keep func(*Node) bool) []*Node {
	fails := func(n *Node) bool { return !keep(n) }
	if !slices.ContainsFunc(nodes, fails) {
		return slices.Clip(nodes)
	}
	var kept []*Node
	for _, n := range nodes {
		if keep(n) {
			kept = append(kept, n)
		}
	}
	return kept
}

func idsOf(nodes []*Node) []model.DropletID {
	ids := make([]model.DropletID, len(nodes))
	for i, n := range nodes {
		ids[i] = n.Droplet.ID
	}
	return ids
}
