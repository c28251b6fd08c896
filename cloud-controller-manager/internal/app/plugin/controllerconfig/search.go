package controllerconfig

import (
	"cmp"
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
)

// search gathers the workloads that the user may read.
type search struct {
	kube  kubernetes.Interface
	found []workload
	// unseen is the first answer that something is missing or forbidden, and err the first other failure.
	unseen, err error
}

// record remembers an error, and reports whether the read succeeded.
func (s *search) record(err error) bool {
	if apierrors.IsNotFound(err) || apierrors.IsForbidden(err) {
		s.unseen = cmp.Or(s.unseen, err)
	} else {
		s.err = cmp.Or(s.err, err)
	}
	return err == nil
}

func (s *search) get(ctx context.Context, namespace, name string) {
	deployment, err := s.kube.AppsV1().Deployments(namespace).Get(ctx, name, metav1.GetOptions{})
	if s.record(err) {
		s.addDeployments(*deployment)
	}
	if s.err != nil {
		return
	}
	daemonSet, err := s.kube.AppsV1().DaemonSets(namespace).Get(ctx, name, metav1.GetOptions{})
	if s.record(err) {
		s.addDaemonSets(*daemonSet)
	}
}

func (s *search) list(ctx context.Context, namespace, selector string) {
	if s.err != nil {
		return
	}
	options := metav1.ListOptions{LabelSelector: selector}
	deployments, err := s.kube.AppsV1().Deployments(namespace).List(ctx, options)
	if s.record(err) {
		s.addDeployments(deployments.Items...)
	}
	daemonSets, err := s.kube.AppsV1().DaemonSets(namespace).List(ctx, options)
	if s.record(err) {
		s.addDaemonSets(daemonSets.Items...)
	}
}

// listStaticPods adds one Pod for them all, as each control-plane Node has a copy.
func (s *search) listStaticPods(ctx context.Context) {
	if s.err != nil {
		return
	}
	list, err := s.kube.CoreV1().Pods(metav1.NamespaceSystem).List(ctx, metav1.ListOptions{})
	if !s.record(err) {
		return
	}
	var chosen workload
	for _, p := range list.Items {
		w := workload{ObjectMeta: p.ObjectMeta, kind: "Pod", spec: p.Spec, pods: 1}
		if p.Status.Phase == corev1.PodRunning {
			w.available = 1
		}
		isStatic := metav1.HasAnnotation(p.ObjectMeta, corev1.MirrorPodAnnotationKey)
		if isStatic && w.isController() && chosen.available == 0 {
			chosen = w
		}
	}
	if chosen.pods > 0 {
		s.add(chosen)
	}
}

func (s *search) addDeployments(items ...appsv1.Deployment) {
	for _, d := range items {
		s.add(workload{d.ObjectMeta, "Deployment", d.Spec.Template.Spec, d.Status.Replicas, d.Status.AvailableReplicas})
	}
}

func (s *search) addDaemonSets(items ...appsv1.DaemonSet) {
	for _, d := range items {
		pods, available := d.Status.CurrentNumberScheduled, d.Status.NumberAvailable
		s.add(workload{d.ObjectMeta, "DaemonSet", d.Spec.Template.Spec, pods, available})
	}
}

func (s *search) add(w workload) {
	if !slices.ContainsFunc(s.found, func(known workload) bool { return known.UID == w.UID }) {
		s.found = append(s.found, w)
	}
}

func (s *search) controllers() []workload {
	found := slices.DeleteFunc(slices.Clone(s.found), func(w workload) bool { return !w.isController() })
	slices.SortStableFunc(found, byPrecedence)
	return found
}
