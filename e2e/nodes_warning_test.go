package e2e

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	cloudproviderapi "k8s.io/cloud-provider/api"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestNodeThatCannotBeInitialisedIsWarned(t *testing.T) {
	e := harness.New(t, harness.WithNodes(1))
	nodeIP := func(ip string) harness.NodeOption {
		return func(n *corev1.Node) {
			n.Annotations = map[string]string{cloudproviderapi.AnnotationAlphaProvidedIPAddr: ip}
		}
	}
	warnings := func(node *harness.Node) []harness.Event {
		return slices.DeleteFunc(e.Events(), func(event harness.Event) bool {
			return event.Object != "Node /"+node.Name || event.Type != corev1.EventTypeWarning
		})
	}
	initialised := func(node *harness.Node) {
		e.Wait(node.Name+" to be initialised", func() bool {
			return !node.HasTaint(cloudproviderapi.TaintExternalCloudProvider)
		})
	}
	joining := harness.Uninitialized()
	plain := e.AddNode("plain", joining)
	right := e.AddNodeOn(dosim.Droplet{Name: "right", PrivateIPv4: "10.110.9.1"}, joining, nodeIP("10.110.9.1"))
	wrong := e.AddNodeOn(dosim.Droplet{Name: "wrong", PrivateIPv4: "10.110.9.2"}, joining, nodeIP("100.64.0.7"))
	causes := map[*harness.Node][]string{
		wrong: {`--node-ip is "100.64.0.7"`, "10.110.9.2", wrong.Droplet.PublicIPv4},
		e.AddNodeOn(dosim.Droplet{Name: "half", PrivateIPv4: "10.110.9.3"}, joining, nodeIP("10.110.9.3,fd00::3")): {
			"fd00::3",
		},
		e.AddNode("droplet", joining, func(n *corev1.Node) { n.Name = "misnamed" }): {
			"no Droplet has its name",
			"--provider-id",
		},
		e.AddNode("gone", joining, func(n *corev1.Node) { n.Spec.ProviderID = "digitalocean://987654" }): {
			"no Droplet 987654",
		},
		e.AddNode("k3s", joining, func(n *corev1.Node) { n.Spec.ProviderID = "k3s://k3s" }): {
			"k3s://k3s",
		},
	}
	e.Start()

	for node, texts := range causes {
		e.Wait("a Warning on "+node.Name, func() bool { return len(warnings(node)) > 0 })
		first := warnings(node)[0]
		e.Equal("the reason on "+node.Name, first.Reason, "NodeInitializationFailed")
		e.Contains("the Warning on "+node.Name, first.Message, texts...)
	}
	wrong.Update(nodeIP("10.110.9.2"))
	for _, node := range []*harness.Node{plain, right, wrong} {
		initialised(node)
	}
	e.Equal("Warnings on the Nodes that were right", len(warnings(plain))+len(warnings(right)), 0)
	e.Equal("Warnings for all the retries of one cause", len(warnings(wrong)), 1)
	e.Equal("its count", warnings(wrong)[0].Count, int32(1))
}
