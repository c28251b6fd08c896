package controllerconfig

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/fake"
)

func TestFindingTheOldController(t *testing.T) {
	const image = "image: localhost:5000/mirror/" + DefaultName
	old := func(key, container string, pods int32) *appsv1.Deployment {
		d := deployment(t, key, container)
		d.Labels, d.Status.Replicas = nil, pods
		return d
	}
	daemons := func(pods int32) *appsv1.DaemonSet {
		d := old("kube-system/"+DefaultName, "name: any", 0)
		return &appsv1.DaemonSet{
			ObjectMeta: d.ObjectMeta,
			Spec:       appsv1.DaemonSetSpec{Template: d.Spec.Template},
			Status:     appsv1.DaemonSetStatus{CurrentNumberScheduled: pods},
		}
	}
	static := func(name string, phase corev1.PodPhase) *corev1.Pod {
		d := old("kube-system/"+name, image, 0)
		d.Annotations = map[string]string{corev1.MirrorPodAnnotationKey: "hash"}
		return &corev1.Pod{ObjectMeta: d.ObjectMeta, Spec: d.Spec.Template.Spec, Status: corev1.PodStatus{Phase: phase}}
	}
	mooring := deployment(t, "kube-system/mooring", "name: any")
	type objects = []runtime.Object
	for name, test := range map[string]struct {
		named   string
		objects objects
		want    string
	}{
		"a DaemonSet":          {"", objects{daemons(3)}, "DaemonSet kube-system/" + DefaultName + " []"},
		"by its image":         {"", objects{old("kube-system/ccm", image+":v1@sha256:00", 1)}, "Deployment kube-system/ccm []"},
		"by its command":       {"", objects{old("kube-system/ccm", "command: [/bin/"+DefaultName+"]", 1)}, "Deployment kube-system/ccm []"},
		"in another namespace": {"", objects{old("cloud/ccm", image, 1), old("cloud/web", "image: web", 1)}, "Deployment cloud/ccm []"},
		"static Pods":          {"", objects{static("a", corev1.PodPending), static("b", corev1.PodRunning), static("c", corev1.PodFailed)}, "Pod kube-system/b []"},
		"the admission server": {"", objects{old("kube-system/hook", image+", command: [/bin/"+DefaultName+"-admission-server]", 1)}, " []"},
		"a hosted cluster's":   {"", objects{old("guest/ccm", image+", args: [--kubeconfig=/guest]", 1)}, " []"},
		"stopped for Mooring":  {"", objects{daemons(0), mooring}, "Deployment kube-system/mooring []"},
		"beside Mooring": {"", objects{daemons(1), mooring},
			"Deployment kube-system/mooring [DaemonSet kube-system/" + DefaultName + " still runs another controller for the same Services. Stop it.]"},
		"the one that runs": {"", objects{daemons(0), old("kube-system/ccm", image, 1)}, "Deployment kube-system/ccm []"},
		"two that run":      {"", objects{daemons(1), old("kube-system/ccm", image, 1)}, "both DaemonSet"},
		"named":             {DefaultName, objects{daemons(0), mooring}, "DaemonSet kube-system/" + DefaultName + " []"},
		"misnamed":          {"a/b", objects{mooring}, `reading the controller's Deployment or DaemonSet: deployments.apps "b" not found`},
	} {
		found, err := Find(t.Context(), fake.NewClientset(test.objects...), test.named, Local{
			Flags: &pflag.FlagSet{}, Getenv: func(string) string { return "" },
		})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(found[0].Workload, " ", found[0].Config.Warnings)
		}
		if !strings.HasPrefix(got, test.want) || len(found) > 1 {
			t.Errorf("%s: got %d controllers and %q, want %q", name, len(found), got, test.want)
		}
	}
}
