package traffic

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/process"
)

// Node is a Node with a network namespace, in which kube-proxy runs.
type Node struct {
	*harness.Node

	rig *Rig
	ns  netns
	// podPrefix is the first three parts of its Pods' addresses.
	podPrefix string
	kubeProxy *process.Process
	off       bool
}

// AddNodes adds that many Nodes, and returns once their kube-proxies have synced.
func (r *Rig) AddNodes(count int, options ...harness.NodeOption) []*Node {
	r.t.Helper()
	nodes := make([]*Node, count)
	for i := range nodes {
		nodes[i] = r.bootNode(options)
	}
	for _, n := range nodes {
		n.waitSynced(lastSyncMetric, 0)
		n.Update(func(node *corev1.Node) { delete(node.Labels, corev1.LabelNodeExcludeBalancers) })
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
		Node: r.AddNode(name, append([]harness.NodeOption{excluded}, options...)...),
		rig:  r, ns: netns(name), podPrefix: fmt.Sprintf("10.244.%d.", number),
	}
	r.nodes = append(r.nodes, n)

	ip, id := n.Droplet.PrivateIPv4, n.Droplet.ID
	r.Must(outside.ip("netns add " + name))
	r.Must(n.ns.forward())
	r.Must(outside.ip(
		fmt.Sprintf("link add %s master vpc up type veth peer name eth0 netns %[1]s", name),
		fmt.Sprintf("route add %s0/24 via %s", n.podPrefix, ip),
		// A packet that is marked with the Droplet's ID goes to the Droplet, as from a network load balancer.
		fmt.Sprintf("route add default via %s table %d", ip, id),
		fmt.Sprintf("rule add fwmark %d table %[1]d", id),
	))
	r.Must(
		n.ns.ip("link set lo up", "link set eth0 up", "address add "+ip+"/16 dev eth0", "route add default via "+gatewayIP),
	)
	n.startKubeProxy()
	return n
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
	n.rig.Must(outside.ip("link set " + n.Name + " down"))
	n.kubeProxy.Kill()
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
