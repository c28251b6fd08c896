package traffic

import (
	"fmt"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/process"
)

// Node is a Node with a network namespace, in which kube-proxy and the node agent run.
type Node struct {
	*harness.Node
	// Agent is the node agent that was started last, or nil.
	Agent *harness.Process

	rig *Rig
	ns  netns
	// podPrefix is the first three parts of its Pods' addresses.
	podPrefix string
	kubeProxy *process.Process
	off       bool
	// cutOff is set while the Node cannot reach the API server.
	cutOff atomic.Bool
}

// AddNodes adds that many Nodes, and returns once their kube-proxies and agents have synced.
// The first call also starts the controller.
func (r *Rig) AddNodes(count int, options ...harness.NodeOption) []*Node {
	r.t.Helper()
	nodes := make([]*Node, count)
	for i := range nodes {
		nodes[i] = r.bootNode(options)
	}
	for _, n := range nodes {
		if n.kubeProxy != nil {
			n.waitSynced(lastSyncMetric, 0)
		}
		n.Update(func(node *corev1.Node) { delete(node.Labels, corev1.LabelNodeExcludeBalancers) })
	}
	// A controller that ran earlier would see these Nodes a moment late, and warn the first Service of having none.
	if r.controller == nil {
		r.controller = r.Start(r.options...)
	}
	for _, n := range nodes {
		if n.Agent != nil {
			n.Agent.WaitLog("Read the list")
		}
	}
	return nodes
}

func (r *Rig) bootNode(options []harness.NodeOption) *Node {
	r.t.Helper()
	number := len(r.nodes) + 1
	name := fmt.Sprint("node-", number)
	// kube-proxy needs its Node in order to start, and may be slow to. Until then the Node is no backend.
	excluded := func(node *corev1.Node) { node.Labels = map[string]string{corev1.LabelNodeExcludeBalancers: "true"} }
	n := &Node{
		Node: r.AddNodeOn(
			dosim.Droplet{Name: name, IPv6: r.WithIPv6},
			append([]harness.NodeOption{excluded}, options...)...),
		rig:       r,
		ns:        netns(name),
		podPrefix: fmt.Sprintf("10.244.%d.", number),
	}
	r.nodes = append(r.nodes, n)

	r.Must(outside.ip("netns add " + name))
	r.Must(n.ns.forward())
	r.Must(n.ns.ip("link set lo up"))
	n.connectPublic()
	n.connectPrivate()
	n.relayAPIServer()
	if !r.WithoutKubeProxy {
		n.startKubeProxy()
	}
	if !r.WithoutAgent {
		n.StartAgent()
	}
	return n
}

// connectPublic adds eth0, which has the default route, as on a Droplet.
func (n *Node) connectPublic() {
	n.rig.t.Helper()
	ip, link := n.Droplet.PublicIPv4, n.Name+"-public"
	n.rig.Must(outside.ip(
		fmt.Sprintf("link add %s up type veth peer name eth0 netns %s", link, n.ns),
		fmt.Sprintf("address add %s peer %s dev %s", publicGatewayIP, ip, link),
	))
	n.rig.Must(n.ns.ip(
		"link set eth0 up",
		fmt.Sprintf("address add %s peer %s dev eth0", ip, publicGatewayIP),
		"route add default via "+publicGatewayIP,
	))
	n.routeMarked(ip, markOf(n.Droplet.ID, false))
	if n.Droplet.IPv6 { // The rig sends no IPv6 packet, but the agent's routes need an interface.
		n.rig.Must(n.ns.ip("address add "+n.Droplet.PublicIPv6+"/128 dev eth0", "route add ::/0 dev eth0"))
	}
}

// connectPrivate adds eth1, which is in the VPC and carries the Pod network.
func (n *Node) connectPrivate() {
	n.rig.t.Helper()
	ip := n.Droplet.PrivateIPv4
	n.rig.Must(outside.ip(
		fmt.Sprintf("link add %s-private master vpc up type veth peer name eth1 netns %s", n.Name, n.ns),
		fmt.Sprintf("route add %s0/24 via %s", n.podPrefix, ip),
	))
	n.rig.Must(n.ns.ip(
		"link set eth1 up",
		"address add "+ip+"/16 dev eth1",
		// The metric leaves room for the route of CutPodNetwork.
		fmt.Sprintf("route add %s via %s metric 100", podCIDR, gatewayIP),
	))
	n.routeMarked(ip, markOf(n.Droplet.ID, true))
}

func (n *Node) routeMarked(ip string, mark int) {
	n.rig.t.Helper()
	n.rig.Must(outside.ip(
		fmt.Sprintf("route add default via %s table %d", ip, mark),
		fmt.Sprintf("rule add fwmark %d table %[1]d", mark),
	))
}

// IP runs a command of ip(8) on the Node.
func (n *Node) IP(command string) {
	n.rig.t.Helper()
	n.rig.Must(n.ns.ip(command))
}

// CutPodNetwork keeps the Node from reaching other Nodes' Pods, as before its
// network plugin runs, until the returned function is called.
func (n *Node) CutPodNetwork() (restore func()) {
	n.IP("route add blackhole " + podCIDR)
	return func() { n.IP("route delete blackhole " + podCIDR) }
}

// PowerOff silences the Node. Neither Kubernetes nor the cloud is told.
func (n *Node) PowerOff() {
	n.rig.t.Helper()
	// The links go down on the Node's side, so that the routes towards it stay and its packets are simply lost.
	n.rig.Must(n.ns.ip("link set eth0 down", "link set eth1 down"))
	n.kubeProxy.Kill()
	if n.Agent != nil {
		n.Agent.Kill()
	}
	n.off = true
}

// Remove destroys the Droplet of a Node that is off, and deletes the Node.
func (n *Node) Remove() {
	n.rig.t.Helper()
	n.rig.Cloud.DestroyDroplet(n.Droplet.ID)
	node := n.Get()
	n.Update(func(node *corev1.Node) { node.Finalizers = nil })
	n.rig.Must(client.IgnoreNotFound(n.rig.Kube.Delete(n.rig.Context(), node)))
}

func dropletIDs(nodes []*Node) []int {
	plain := make([]*harness.Node, len(nodes))
	for i, n := range nodes {
		plain[i] = n.Node
	}
	return harness.DropletIDs(plain...)
}
