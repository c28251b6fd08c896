package desired

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Node is a candidate backend.
type Node struct {
	Name    string
	Labels  map[string]string
	Droplet model.Droplet // ID 0 if unresolved
	// Unusable says why the Node is not a usable Droplet.
	Unusable string
	// Doubtful, with Unusable, means that the Droplet could not be read or was
	// not found. The Node stays if it is a backend already, but does not join.
	Doubtful bool
	// Leaving is set for a Node that is being deleted or shut down, or that an autoscaler is about to remove.
	Leaving, Cordoned bool
	// Taint is the autoscaler's, if that is why it is leaving.
	Taint string
	// Shutdown is how far the Node has come in shutting down.
	Shutdown Shutdown
	// Ready is set if the kubelet is Ready and the Node's network is available.
	// WasReady is set if this process has ever seen that.
	Ready, WasReady bool
	// ReadySince is zero unless the Node is Ready, and its conditions say since when.
	ReadySince time.Time
}

// Shutdown is a stage of a Node's graceful shutdown.
type Shutdown int

// The stages of a shutdown.
const (
	// NoShutdown is the stage of a Node that has reported none since it was last Ready.
	NoShutdown Shutdown = iota
	// ShuttingDown lasts while the kubelet reports it. The Node still forwards traffic.
	ShuttingDown
	// ShutDown follows, until the Node is Ready again.
	ShutDown
)

// works reports whether the Node can be expected to forward traffic.
func (n *Node) works() bool { return n.Ready || n.Shutdown == ShuttingDown }

// Nodes is the cluster's Nodes at one moment. It never changes.
type Nodes struct {
	// Generation orders the snapshots of one process.
	Generation int
	// OnlyLabelsSince is the earliest generation from which this one differs in nothing but the Candidates' labels.
	// It is zero if more than that has changed since the last.
	OnlyLabelsSince int
	// Candidates are the Nodes that no label excludes, ordered by name.
	Candidates []*Node
	// Excluded are the other Nodes, but only while there is no candidate: they can still tell where the cluster is.
	Excluded []*Node
	// ExcludedNames has the names of all the other Nodes.
	ExcludedNames sets.Set[string]
	// Droplets are those of all Nodes, candidates or not.
	Droplets sets.Set[model.DropletID]
	// Doubtful are the Droplets that could not be read, or were not found.
	Doubtful sets.Set[model.DropletID]
}

// Skip is a Node that would be a backend but cannot.
type Skip struct{ Node, Why string }

// reach is what a load balancer needs of its backends' addresses.
type reach string

const (
	anyAddress reach = "any"
	someIPv4   reach = "ipv4"
	publicIPv4 reach = "public-ipv4"
)

// backends chooses the Droplets. It returns the name of one of their Nodes that has no public IPv6 address, or "".
func (b *builder) backends() (ipv4Only string) {
	live := b.liveSpec().Backends.Droplets
	selects, rule := b.selection(live)
	needs := b.reach()
	b.BackendRule = b.placement() + string(needs) + ";" + rule
	if annotation.DrainCordoned.Get(b.settings) {
		b.BackendRule += ";not cordoned"
	}

	selected := where(b.Nodes, selects)
	if len(selected) == 0 && len(b.Nodes) > 0 && !b.settings.Unreadable(annotation.NodeSelector.Key) {
		b.add(annotation.Ineffective, annotation.NodeSelector.Key,
			"matches no Node that can be a backend; label some Nodes, or correct the selector")
	}

	usable, ipv4Only := b.usable(selected, needs)
	b.chooseAmong(usable, b.unidentifiedBackends(selected))
	if len(b.Spec.Backends.Droplets) == 0 {
		b.NoBackends, b.WhyNoBackends = true, b.whyNoBackends(selects, needs)
		b.Spec.Backends.Droplets = slices.Clone(live)
	} else if b.Owner.IsLocal() {
		b.Unreached = b.unreached(selects)
	}
	return ipv4Only
}

// liveSpec returns the live load balancer's settings, which are empty if there is none.
func (b *builder) liveSpec() model.Spec {
	if b.Live == nil {
		return model.Spec{}
	}
	return b.Live.Spec
}

// usable returns those of the selected Nodes that can be backends, and records why the others cannot.
// ipv4Only is the first by name that is not leaving, and has no public IPv6 address.
func (b *builder) usable(selected []*Node, needs reach) (usable []*Node, ipv4Only string) {
	unusable := sets.New[*Node]()
	for _, node := range selected {
		why := b.unfit(node, needs)
		switch {
		case why == "":
			lacksIPv6 := !node.Leaving && node.Droplet.PublicIPv6 == ""
			if lacksIPv6 && (ipv4Only == "" || node.Name < ipv4Only) {
				ipv4Only = node.Name
			}
		case node.Doubtful && b.mayBeBackend(node.Droplet.ID):
			// It stays usable, so that a failed read takes no backend off.
		case node.Leaving:
			unusable.Insert(node)
		default:
			unusable.Insert(node)
			b.Skipped = append(b.Skipped, Skip{Node: node.Name, Why: why})
		}
	}
	slices.SortFunc(b.Skipped, func(x, y Skip) int { return cmp.Compare(x.Node, y.Node) })
	return where(selected, func(n *Node) bool { return !unusable.Has(n) }), ipv4Only
}

// mayBeBackend reports whether the live load balancer has a Droplet, or may have it without showing it.
func (b *builder) mayBeBackend(id model.DropletID) bool {
	live := b.liveSpec()
	return slices.Contains(live.Backends.Droplets, id) || live.Unknown.Has(model.DropletsField) && id != 0
}

// unidentifiedBackends returns the live backends that may belong to a selected Node whose Droplet is not known.
func (b *builder) unidentifiedBackends(selected []*Node) []model.DropletID {
	isUnidentified := func(n *Node) bool { return n.Doubtful && n.Droplet.ID == 0 }
	if !slices.ContainsFunc(selected, isUnidentified) {
		return nil
	}
	isOfKnownNode := func(id model.DropletID) bool {
		return slices.ContainsFunc(b.Nodes, func(n *Node) bool { return n.Droplet.ID == id })
	}
	return slices.DeleteFunc(slices.Clone(b.liveSpec().Backends.Droplets), isOfKnownNode)
}

// chooseAmong picks the backends from the usable Nodes. The unidentified Droplets stay in any case.
func (b *builder) chooseAmong(usable []*Node, unidentified []model.DropletID) {
	dropletsOf := func(nodes []*Node) []model.DropletID {
		ids := append(idsOf(nodes), unidentified...)
		slices.Sort(ids)
		ids = slices.Compact(ids)
		// A claim remembers what was desired. Sharing the live list saves a copy of it for each load balancer.
		if len(ids) > 0 && slices.Equal(ids, b.liveSpec().Backends.Droplets) {
			return slices.Clip(b.liveSpec().Backends.Droplets)
		}
		return ids
	}
	live := b.liveSpec()
	present := live.Backends.Droplets
	if live.Unknown.Has(model.DropletsField) {
		present = idsOf(usable) // DigitalOcean does not show the backends, so any usable Node may be one
	}

	staying := b.staying(usable, present)
	b.Ordinary = dropletsOf(staying)
	b.Spec.Backends.Droplets = b.Ordinary
	b.Joins = b.updateJoins()
	if b.Owner.IsLocal() {
		b.Spec.Backends.Droplets = dropletsOf(b.followPods(usable, staying, present))
		return
	}
	if len(staying) == 0 {
		return
	}
	waiting := b.awaitingReplacement(usable, staying, present)
	if len(waiting) > 0 {
		b.Spec.Backends.Droplets = dropletsOf(slices.Concat(staying, waiting))
	}
}

func (b *builder) reach() reach {
	switch {
	case b.Spec.Network == model.Internal:
		return anyAddress
	case b.isNetwork():
		return publicIPv4
	default:
		return someIPv4
	}
}

// placement names the load balancer's region and VPC if they are not the cluster's. Otherwise it is empty.
func (b *builder) placement() string {
	if differ(b.Spec.Region, b.Cluster.Region) || differ(b.Spec.VPC, b.Cluster.VPC) {
		return b.Spec.Region + "/" + b.Spec.VPC + ";"
	}
	return ""
}

// differ reports whether two values are both known, and are not the same.
func differ(a, b string) bool { return a != "" && b != "" && a != b }

// unfit says why the Node cannot be a backend, or nothing if it can.
func (b *builder) unfit(node *Node, needs reach) string {
	d := &node.Droplet
	switch {
	case node.Unusable != "":
		return node.Unusable
	case d.ID == 0:
		return "it matches no Droplet"
	case d.Archived:
		return "its Droplet is being destroyed"
	case differ(d.Region, b.Spec.Region):
		return fmt.Sprintf("its Droplet is in region %s, and the load balancer in %s", d.Region, b.Spec.Region)
	case differ(d.VPC, b.Spec.VPC):
		return fmt.Sprintf("its Droplet is in VPC %s, and the load balancer in %s", d.VPC, b.Spec.VPC)
	case needs == anyAddress || d.PublicIPv4 != "":
		return ""
	case needs == publicIPv4:
		return "its Droplet has no public IPv4 address, which an external network load balancer needs"
	case d.PublicIPv6 != "":
		return "its Droplet's only public address is IPv6"
	case d.PrivateIPv4 == "":
		return "its Droplet has no IPv4 address"
	}
	return ""
}

// selection returns the test that a Node's labels must pass, and its canonical text.
func (b *builder) selection(live []model.DropletID) (selects func(*Node) bool, rule string) {
	selector := annotation.NodeSelector.Get(b.settings)
	if b.Live != nil && b.settings.Unreadable(annotation.NodeSelector.Key) {
		last, err := labels.Parse(ptr.Deref(b.LastSelector, ""))
		if err != nil || b.LastSelector == nil {
			return b.likeBackends(live), "like the backends of " + string(b.Live.ID)
		}
		selector = last
	}
	if selector == nil {
		return func(*Node) bool { return true }, ""
	}
	requirements, _ := selector.Requirements()
	texts := make([]string, len(requirements))
	for i := range requirements {
		texts[i] = strings.Replace(requirements[i].String(), "==", "=", 1)
	}
	slices.Sort(texts)
	selects = func(n *Node) bool { return selector.Matches(labels.Set(n.Labels)) }
	return selects, strings.Join(slices.Compact(texts), ",")
}

// likeBackends is the test to use when the selector cannot be read, and no earlier one is on record.
// It admits the live backends, and any Node that has exactly the labels of one of them, apart from the hostname.
// The selector that chose that backend would have chosen such a Node too.
func (b *builder) likeBackends(live []model.DropletID) func(*Node) bool {
	byHostname := strings.Contains(b.settings.Text(annotation.NodeSelector.Key), "hostname")
	profile := func(n *Node) string {
		set := maps.Clone(n.Labels)
		if !byHostname {
			delete(set, corev1.LabelHostname)
		}
		return labels.Set(set).String()
	}
	admitted := map[string]bool{}
	for _, node := range b.Nodes {
		if slices.Contains(live, node.Droplet.ID) {
			admitted[profile(node)] = true
		}
	}
	return func(n *Node) bool { return admitted[profile(n)] }
}
