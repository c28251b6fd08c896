package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// The incumbent's manifest turns leader election off, so only Kubernetes can keep the two apart. The
// real Deployment controller and scheduler run here; the test is the kubelet.
func TestChartNeverRunsBesideTheIncumbent(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	e.AddNodes("node", 3, harness.Uninitialized(), chartSchedulable, func(n *corev1.Node) {
		cilium := corev1.Taint{Key: "node.cilium.io/agent-not-ready", Effect: corev1.TaintEffectNoSchedule}
		n.Spec.Taints = append(n.Spec.Taints, cilium)
	})
	chartLaunch(t, e, "kube-controller-manager", "--controllers=deployment-controller,replicaset-controller")
	chartLaunch(t, e, "kube-scheduler", chartSchedulerFlag)
	k := chartKubelet{e}
	const incumbent = "localhost/incumbent"
	mooring, incumbentManifest := "localhost/mooring:"+e.Version(), e.RepoPath("e2e/testdata/chart/incumbent.yaml")
	e.Kubectl("apply", "--filename", incumbentManifest)
	k.run(incumbent)

	e.Kubectl("apply", "--filename", e.Manifest(harness.ControllerBinary))
	container := k.handOver(incumbent, mooring).Spec.Containers[0]
	e.Equal("the command", container.Command, []string{"/bin/" + harness.ControllerBinary})
	e.Contains("the arguments", strings.Join(container.Args, " "), "--leader-elect=true")
	e.Equal("variables", len(container.Env), 1)

	// Mooring's own Pods have the lease, so they may overlap.
	const deployment = "deployment/" + harness.ControllerBinary
	e.Kubectl("set", "image", "--namespace=kube-system", deployment, "*=localhost/mooring:next")
	k.run("localhost/mooring:next")
	k.finish(k.waitTerminating(mooring))

	// The way back. The incumbent's manifest surges, so it would wait for ever beside a running Mooring.
	e.Kubectl("scale", "--namespace=kube-system", deployment, "--replicas=0")
	k.waitTerminating("localhost/mooring:next")
	e.Kubectl("apply", "--filename", incumbentManifest)
	old, held := k.wantHeldBack("localhost/mooring:next", incumbent)
	k.finish(old)
	k.finish(held) // The scheduler may take five minutes to look at it again, and sees its successor at once.
	k.run(incumbent)

	install := []string{"install", "mooring", e.Chart(), "--namespace=kube-system", "--take-ownership"}
	if !strings.HasPrefix(e.Helm("version", "--short"), "v3.") {
		install = append(install, "--force-conflicts")
	}
	chartWantRefused(e, append(slices.Clip(install), "--set=controller.replicas=2"), "controller.replicas must be 1")
	e.Helm(install...)
	container = k.handOver(incumbent, mooring).Spec.Containers[0]
	e.Equal("the command under helm", container.Command, []string{"/bin/" + harness.ControllerBinary})

	// The way back from Helm: nothing of the chart's may stay on the old controller.
	e.Helm("uninstall", "mooring", "--namespace=kube-system")
	e.Kubectl("apply", "--filename", incumbentManifest)
	restored := e.Kubectl("get", "--namespace=kube-system", deployment, "--output=jsonpath={.spec}")
	if strings.Contains(restored, "mooring") || strings.Contains(restored, "--leader-elect=true") {
		t.Errorf("the restored Deployment has the chart's settings: %s", restored)
	}
}

// chartSchedulerFlag is needed because the API server has that API off.
const chartSchedulerFlag = "--feature-gates=DynamicResourceAllocation=false"

// chartLaunch runs a part of the real control plane.
func chartLaunch(t *testing.T, e *harness.Env, name, flag string) {
	args := harness.Args(flag, "--kubeconfig="+e.Plane.Kubeconfig, "--leader-elect=false", "--secure-port=0")
	e.Launch(name, harness.Program(optionalTool(t, name)), args)
}

// chartSchedulable gives a Node what a kubelet would, for the scheduler.
func chartSchedulable(n *corev1.Node) {
	n.Labels = map[string]string{corev1.LabelOSStable: "linux", corev1.LabelHostname: n.Name}
	n.Status.Allocatable = corev1.ResourceList{
		"cpu":    resource.MustParse("2"),
		"memory": resource.MustParse("4Gi"),
		"pods":   resource.MustParse("110"),
	}
}

// chartKubelet moves Pods along, and knows them by their image.
type chartKubelet struct{ *harness.Env }

func (k chartKubelet) handOver(from, to string) *corev1.Pod {
	old, _ := k.wantHeldBack(from, to)
	k.finish(old)
	return k.run(to)
}

// wantHeldBack wants every Node to refuse the new Pod while the old one terminates.
func (k chartKubelet) wantHeldBack(from, to string) (old, held *corev1.Pod) {
	old = k.waitTerminating(from)
	held = k.wait(to, "judged by the scheduler", func(pod *corev1.Pod) bool { return len(pod.Status.Conditions) > 0 })
	k.Equal("the new Pod's Node while the old one terminates", held.Spec.NodeName, "")
	k.Contains("why it waits", held.Status.Conditions[0].Message, "0/3 nodes are available", "anti-affinity")
	return old, held
}

func (k chartKubelet) run(image string) *corev1.Pod {
	pod := k.wait(image, "scheduled", func(pod *corev1.Pod) bool { return pod.Spec.NodeName != "" })
	ready := `{"status":{"phase":"Running","conditions":[{"type":"Ready","status":"True"}]}}`
	k.Kubectl("patch", "--namespace=kube-system", "pod/"+pod.Name, "--subresource=status", "--patch", ready)
	return pod
}

func (k chartKubelet) waitTerminating(image string) *corev1.Pod {
	return k.wait(image, "terminating", func(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil })
}

func (k chartKubelet) finish(pod *corev1.Pod) {
	k.Must(k.Kube.Delete(k.Context(), pod, client.GracePeriodSeconds(0)))
}

func (k chartKubelet) wait(image, state string, ok func(*corev1.Pod) bool) (found *corev1.Pod) {
	k.Eventually(fmt.Sprintf("a Pod of %s to be %s", image, state), func() error {
		var pods corev1.PodList
		k.Must(k.Kube.List(k.Context(), &pods))
		var seen []string
		for _, pod := range pods.Items {
			if pod.Spec.Containers[0].Image == image && ok(&pod) {
				found = &pod
				return nil
			}
			seen = append(seen, fmt.Sprint(pod.Spec.Containers[0].Image, pod.Status.Conditions))
		}
		return fmt.Errorf("the Pods are %q", seen)
	})
	return found
}
