package controllerconfig

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/kubernetes"
)

// DefaultName is that of the binary and, as a rule, of its image, container and workload.
// The old controller has it too.
const DefaultName = "digitalocean-cloud-controller-manager"

func chartLabels() labels.Set {
	return labels.Set{"app.kubernetes.io/name": "mooring", "app.kubernetes.io/component": "controller"}
}

// workload is a Deployment, a DaemonSet or a static Pod.
type workload struct {
	metav1.ObjectMeta
	kind            string
	spec            corev1.PodSpec
	pods, available int32
}

func (w workload) String() string { return w.kind + " " + w.Namespace + "/" + w.Name }

func (w workload) isMooring() bool { return chartLabels().AsSelector().Matches(labels.Set(w.Labels)) }

func (w workload) isSystem() bool { return w.Namespace == metav1.NamespaceSystem }

// container is the controller's, or else the first.
func (w workload) container() corev1.Container {
	return w.spec.Containers[max(0, slices.IndexFunc(w.spec.Containers, runsController))]
}

// isController reports whether a workload is this cluster's controller.
// One that is outside kube-system and has a kubeconfig serves another cluster, which is hosted here.
func (w workload) isController() bool {
	c := w.container()
	isKubeconfigFlag := func(arg string) bool { return strings.HasPrefix(arg, "--kubeconfig") }
	servesAnotherCluster := !w.isSystem() && slices.ContainsFunc(slices.Concat(c.Command, c.Args), isKubeconfigFlag)
	hasUsualName := w.isSystem() && w.Name == DefaultName
	return w.isMooring() || hasUsualName || runsController(c) && !servesAnotherCluster
}

// runsController goes by the image only without a command, because the admission server may share the image.
func runsController(c corev1.Container) bool {
	program, _, _ := strings.Cut(path.Base(strings.ReplaceAll(c.Image, "@", ":")), ":")
	if len(c.Command) > 0 {
		program = path.Base(c.Command[0])
	}
	return program == DefaultName || c.Name == DefaultName
}

// byPrecedence puts kube-system first, because anyone with a namespace can label a workload.
// Then Mooring goes before the old controller, and an old one that runs before one that was stopped.
func byPrecedence(a, b workload) int { return a.rank() - b.rank() }

func (w workload) rank() int {
	switch {
	case w.isSystem() && w.isMooring():
		return 0
	case w.isSystem() && w.pods > 0:
		return 1
	case w.isSystem():
		return 2
	case w.isMooring():
		return 3
	case w.pods > 0:
		return 4
	}
	return 5
}

// workloads returns the one that is named, or else the controllers that the user may see, in order of precedence.
func workloads(ctx context.Context, kube kubernetes.Interface, named string) ([]workload, error) {
	s := search{kube: kube}
	if named != "" {
		namespace, name, qualified := strings.Cut(named, "/")
		if !qualified {
			namespace, name = metav1.NamespaceSystem, named
		}
		s.get(ctx, namespace, name)
		if len(s.found) == 0 {
			return nil, fmt.Errorf("reading the controller's Deployment or DaemonSet: %w", cmp.Or(s.err, s.unseen))
		}
		return s.found[:1], nil
	}

	s.get(ctx, metav1.NamespaceSystem, DefaultName) // for a user who may not list
	s.list(ctx, metav1.NamespaceSystem, "")
	s.list(ctx, metav1.NamespaceAll, chartLabels().String())
	// The remaining lists can be long, so they are the last resort.
	if len(s.controllers()) == 0 {
		s.list(ctx, metav1.NamespaceAll, "")
		s.listStaticPods(ctx)
	}
	if s.err != nil {
		return nil, fmt.Errorf("looking for the controllers: %w", s.err)
	}
	return s.controllers(), nil
}
