package harness

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	cloudproviderapi "k8s.io/cloud-provider/api"

	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// Node is a handle on a Node, and the Droplet that it was made for.
type Node struct {
	Name    string
	Droplet dosim.Droplet

	env *Env
}

// NodeOption edits a Node, at creation or in Node.Update.
type NodeOption func(*corev1.Node)

// Uninitialized makes the Node as a kubelet registers it: tainted, with no
// providerID and no address. The default is a Node that is already initialised.
func Uninitialized() NodeOption {
	return func(n *corev1.Node) {
		n.Spec.ProviderID, n.Status.Addresses = "", nil
		n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{
			Key: cloudproviderapi.TaintExternalCloudProvider, Value: "true", Effect: corev1.TaintEffectNoSchedule,
		})
	}
}

// NotReady makes the Node's kubelet silent.
func NotReady() NodeOption {
	return func(n *corev1.Node) {
		n.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionUnknown}}
	}
}

// AddNode adds a Droplet of that name and a Ready Node for it.
func (e *Env) AddNode(name string, options ...NodeOption) *Node {
	e.t.Helper()
	return e.AddNodeOn(dosim.Droplet{Name: name}, options...)
}

// AddNodes adds the Nodes prefix-1 to prefix-n.
func (e *Env) AddNodes(prefix string, n int, options ...NodeOption) []*Node {
	e.t.Helper()
	nodes := make([]*Node, n)
	for i := range nodes {
		nodes[i] = e.AddNode(fmt.Sprint(prefix, "-", i+1), options...)
	}
	return nodes
}

// AddNodeOn is AddNode for a particular kind of Droplet, which it adds too.
func (e *Env) AddNodeOn(droplet dosim.Droplet, options ...NodeOption) *Node {
	e.t.Helper()
	droplet = e.Cloud.AddDroplet(droplet)
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: droplet.Name},
		Spec:       corev1.NodeSpec{ProviderID: droplet.ProviderID()},
		Status: corev1.NodeStatus{
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
			Addresses: slices.DeleteFunc([]corev1.NodeAddress{
				{Type: corev1.NodeHostName, Address: droplet.Name},
				{Type: corev1.NodeInternalIP, Address: droplet.PrivateIPv4},
				{Type: corev1.NodeExternalIP, Address: droplet.PublicIPv4},
				{Type: corev1.NodeExternalIP, Address: droplet.PublicIPv6},
			}, func(a corev1.NodeAddress) bool { return a.Address == "" }),
		},
	}
	for _, option := range options {
		option(node)
	}
	e.Create(node)
	return &Node{Name: node.Name, Droplet: droplet, env: e}
}

// DropletIDs returns the Nodes' Droplets, sorted.
func DropletIDs(nodes ...*Node) []int {
	ids := make([]int, len(nodes))
	for i, node := range nodes {
		ids[i] = node.Droplet.ID
	}
	slices.Sort(ids)
	return ids
}

// Get returns the Node as it is now.
func (n *Node) Get() *corev1.Node {
	n.env.t.Helper()
	var node corev1.Node
	n.env.Must(n.env.Kube.Get(n.env.ctx, types.NamespacedName{Name: n.Name}, &node))
	return &node
}

// Exists reports whether the Node is still there.
func (n *Node) Exists() bool {
	n.env.t.Helper()
	return n.env.exists(types.NamespacedName{Name: n.Name}, &corev1.Node{})
}

// HasTaint reports whether the Node has a taint with that key.
func (n *Node) HasTaint(key string) bool {
	n.env.t.Helper()
	return slices.ContainsFunc(n.Get().Spec.Taints, func(t corev1.Taint) bool { return t.Key == key })
}

// Update edits the Node's metadata and spec.
func (n *Node) Update(options ...NodeOption) {
	n.env.t.Helper()
	update(n.env, n.Get, "", options)
}

// UpdateStatus edits the Node's status.
func (n *Node) UpdateStatus(options ...NodeOption) {
	n.env.t.Helper()
	update(n.env, n.Get, "status", options)
}

// Delete removes the Node, and leaves its Droplet.
func (n *Node) Delete() {
	n.env.t.Helper()
	n.env.Must(n.env.Kube.Delete(n.env.ctx, n.Get()))
}
