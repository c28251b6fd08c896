package traffic

import (
	"fmt"
	"os"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// StartAgent starts the node agent with the capabilities that the chart gives it by default.
func (n *Node) StartAgent() {
	n.rig.t.Helper()
	n.StartAgentWith(n.rig.shippedCapabilities()...)
}

// StartAgentWith starts the node agent as in a container on the host's network: with only
// those capabilities, and with a read-only /proc/sys.
func (n *Node) StartAgentWith(capabilities ...corev1.Capability) {
	n.rig.t.Helper()
	bounds := "-all"
	for _, capability := range capabilities {
		bounds += ",+" + strings.ToLower(string(capability))
	}
	n.Agent = n.rig.StartAgent(
		"nsenter", "--net="+n.ns.path(),
		"unshare", "--mount", "sh", "-c", `mount --bind -o ro /proc/sys /proc/sys && exec "$@"`, "sh",
		"setpriv", "--no-new-privs", "--inh-caps=-all", "--bounding-set="+bounds,
	)
}

// shippedCapabilities reads the plain manifest, which is the chart with its default values.
func (r *Rig) shippedCapabilities() []corev1.Capability {
	r.t.Helper()
	manifest, err := os.ReadFile(r.Manifest(harness.ControllerBinary))
	r.Must(err)
	for _, object := range r.Objects(string(manifest)) {
		if object.GetKind() == "DaemonSet" {
			var agent appsv1.DaemonSet
			r.Must(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &agent))
			return agent.Spec.Template.Spec.Containers[0].SecurityContext.Capabilities.Add
		}
	}
	r.t.Fatal("the manifest has no DaemonSet")
	return nil
}

// AgentRoutes returns the local routes that an agent added, each as "<address> dev <interface>", sorted.
func (n *Node) AgentRoutes() []string {
	n.rig.t.Helper()
	return n.LocalRoutes("77")
}

// LocalRoutes is AgentRoutes for another protocol of ip-route(8).
func (n *Node) LocalRoutes(protocol string) []string {
	n.rig.t.Helper()
	// Only with "table all" does ip show both IP families.
	text, err := n.ns.ipOutput("route show table all type local proto " + protocol)
	n.rig.Must(err)
	var routes []string
	for line := range strings.Lines(text) {
		fields := strings.Fields(strings.TrimPrefix(line, "local "))
		routes = append(routes, strings.Join(fields[:3], " "))
	}
	slices.Sort(routes)
	return routes
}

// WaitAgentRoutes waits until AgentRoutes returns exactly those.
func (n *Node) WaitAgentRoutes(want ...string) {
	n.rig.t.Helper()
	want = slices.Sorted(slices.Values(want))
	n.rig.Eventually(fmt.Sprintf("the agent's routes on %s to be %q", n.Name, want), func() error {
		if got := n.AgentRoutes(); !slices.Equal(got, want) {
			return fmt.Errorf("they are %q", got)
		}
		return nil
	})
}

// Sysctl returns one of the Node's settings, by its path under /proc/sys.
func (n *Node) Sysctl(path string) string {
	n.rig.t.Helper()
	var value []byte
	n.rig.Must(n.ns.do(func() (err error) {
		value, err = os.ReadFile("/proc/sys/" + path)
		return err
	}))
	return strings.TrimSpace(string(value))
}
