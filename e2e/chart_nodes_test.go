package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// The real scheduler is offered one Node at a time, for a Pod of the controller and one of the node agent.
func TestChartTolerations(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	release := chartRelease{e, "mooring", "kube-system"}
	release.helm("install")
	chartLaunch(t, e, "kube-scheduler", chartSchedulerFlag)
	controller, agent := release.deployment().Spec.Template, release.agent().Spec.Template

	const uninitialized = "node.cloudprovider.kubernetes.io/uninitialized:NoSchedule"
	for _, node := range []struct {
		name   string
		taints []string
		usable bool
	}{
		{"kubeadm", []string{
			uninitialized, "node-role.kubernetes.io/control-plane:NoSchedule", "node-role.kubernetes.io/master:NoSchedule",
			"node.kubernetes.io/not-ready:NoSchedule", "node.kubernetes.io/not-ready:NoExecute",
			"node.kubernetes.io/network-unavailable:NoSchedule",
		}, true},
		{"cluster-api", []string{uninitialized, "node.cluster.x-k8s.io/uninitialized:NoSchedule"}, true},
		{"k3s", []string{uninitialized, "CriticalAddonsOnly:NoExecute"}, true},
		{"cilium", []string{
			uninitialized, "node.cilium.io/agent-not-ready:NoSchedule", "node.cilium.io/agent-not-ready:NoExecute",
		}, true},
		{"drained", []string{"node.kubernetes.io/unschedulable:NoSchedule"}, false},
		{"unreachable", []string{"node.kubernetes.io/unreachable:NoSchedule"}, false},
		{"powered-off", []string{"node.cloudprovider.kubernetes.io/shutdown:NoSchedule"}, false},
		{"out-of-service", []string{"node.kubernetes.io/out-of-service:NoSchedule"}, false},
		{"scaled-down", []string{"ToBeDeletedByClusterAutoscaler:NoSchedule"}, false},
		{"disrupted", []string{"karpenter.sh/disrupted:NoSchedule"}, false},
	} {
		e.AddNode(node.name, chartSchedulable, func(n *corev1.Node) {
			for _, taint := range node.taints {
				key, effect, _ := strings.Cut(taint, ":")
				n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{Key: key, Effect: corev1.TaintEffect(effect)})
			}
		})
		// Once the agent's Pod is on it, the scheduler knows the Node, and can only refuse it for its taints.
		onNode := chartOffer(e, agent, node.name)
		e.Wait("the agent's Pod to be on "+node.name, func() bool { return onNode().Spec.NodeName == node.name })
		offered := chartOffer(e, controller, node.name)
		e.Wait("the scheduler to judge "+node.name, func() bool { return len(offered().Status.Conditions) > 0 })
		e.Equal("whether the controller's Pod goes to "+node.name, offered().Spec.NodeName == node.name, node.usable)
	}
}

// chartOffer creates a Pod that fits only one Node, and returns a function that reads it.
func chartOffer(e *harness.Env, template corev1.PodTemplateSpec, node string) func() *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: *template.ObjectMeta.DeepCopy(), Spec: *template.Spec.DeepCopy()}
	pod.Namespace, pod.GenerateName = metav1.NamespaceSystem, node+"-"
	pod.Spec.NodeSelector[corev1.LabelHostname] = node
	e.Create(pod)
	return func() *corev1.Pod {
		e.Must(e.Kube.Get(e.Context(), client.ObjectKeyFromObject(pod), pod))
		return pod
	}
}

func TestChartConfinesTheNodeAgent(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	e.Create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "mooring"}})
	release := chartRelease{e, "mooring", "mooring"}
	release.helm("install", "--values", e.WriteFile("values.yaml", `
controller: {apiServer: {host: 10.110.0.2}}
extraEnv: [{name: DO_ACCESS_TOKEN, valueFrom: {secretKeyRef: {name: other, key: token}}}]
extraVolumes: [{name: roots, hostPath: {path: /etc/ssl}}]
extraVolumeMounts: [{name: roots, mountPath: /etc/ssl}]
`))
	pod := release.agent().Spec.Template.Spec
	container := pod.Containers[0]
	e.Equal("host network, PID and IPC", []bool{pod.HostNetwork, pod.HostPID, pod.HostIPC}, []bool{true, false, false})
	e.Equal("the user", *pod.SecurityContext.RunAsUser, int64(0))
	e.Equal("the container's privileges", container.SecurityContext, &corev1.SecurityContext{
		AllowPrivilegeEscalation: new(false),
		ReadOnlyRootFilesystem:   new(true),
		Capabilities: &corev1.Capabilities{
			Drop: []corev1.Capability{"ALL"},
			Add:  []corev1.Capability{"NET_ADMIN"},
		},
	})
	e.Equal("volumes", len(pod.Volumes), 0)
	e.Equal("the command", container.Command, []string{"/bin/" + harness.AgentBinary})
	e.Equal("variables", container.Env, []corev1.EnvVar{
		{Name: "KUBERNETES_SERVICE_HOST", Value: "10.110.0.2"},
		{Name: "KUBERNETES_SERVICE_PORT", Value: "6443"},
	})

	may := func(verb, resource, name string) bool {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: "system:serviceaccount:mooring:" + pod.ServiceAccountName,
			ResourceAttributes: &authorizationv1.ResourceAttributes{
				Namespace: metav1.NamespaceSystem, Verb: verb, Resource: resource, Name: name,
			},
		}}
		e.Create(review)
		return review.Status.Allowed
	}
	e.Wait("the agent's role", func() bool { return may("watch", "configmaps", "mooring-node-routes") })
	e.Equal("may it write its ConfigMap", may("update", "configmaps", "mooring-node-routes"), false)
	e.Equal("may it list all ConfigMaps", may("list", "configmaps", ""), false)
	e.Equal("may it read a Secret", may("get", "secrets", "digitalocean"), false)

	for _, test := range []struct {
		set  string
		want []string
	}{
		{"nodeAgent.enabled=false", nil},
		{"nodeAgent=null", []string{"mooring-node-agent"}}, // As after an upgrade with --reuse-values.
		{"loadBalancerClass=" + chartClass, nil},
		{"loadBalancerClass=" + chartClass + ",nodeAgent.enabled=true", []string{"mooring-edge-node-agent"}},
	} {
		var names []string
		for _, object := range e.Objects(e.Helm("template", "edge", e.Chart(), "--set="+test.set)) {
			if object.GetLabels()["app.kubernetes.io/component"] == "node-agent" {
				names = append(names, object.GetName())
			}
		}
		e.Equal("the agent's objects with "+test.set, slices.Compact(names), test.want)
	}
}

func (r chartRelease) agent() *appsv1.DaemonSet {
	var list appsv1.DaemonSetList
	r.Must(r.Kube.List(r.Context(), &list, client.InNamespace(r.namespace)))
	if len(list.Items) != 1 {
		r.Must(fmt.Errorf("%s has %d DaemonSets", r.namespace, len(list.Items)))
	}
	return &list.Items[0]
}
