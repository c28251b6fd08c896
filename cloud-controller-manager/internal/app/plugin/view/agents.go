package view

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
)

// agentSelector has the labels that the chart gives the node agent's Pods.
const agentSelector = "app.kubernetes.io/name=mooring,app.kubernetes.io/component=node-agent"

// NodeAgents has the names of the Nodes on which the node agent runs.
type NodeAgents sets.Set[string]

// NodeAgents finds the node agent's ready Pods, in every namespace.
func (a *Account) NodeAgents(ctx context.Context) (NodeAgents, error) {
	pods, err := a.kube.CoreV1().Pods(metav1.NamespaceAll).List(ctx, metav1.ListOptions{LabelSelector: agentSelector})
	if err != nil {
		return nil, fmt.Errorf("listing the node agent's Pods: %w", err)
	}
	running := sets.New[string]()
	for _, pod := range pods.Items {
		if slices.ContainsFunc(pod.Status.Conditions, isReady) {
			running.Insert(pod.Spec.NodeName)
		}
	}
	return NodeAgents(running), nil
}

func isReady(c corev1.PodCondition) bool {
	return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
}

// MissingOn reports whether a Node needs the agent, and lacks it. DigitalOcean Kubernetes keeps the routes itself.
func (a NodeAgents) MissingOn(node *corev1.Node) bool {
	return !sets.Set[string](a).Has(node.Name) && node.Labels[assess.DOKSNodeLabel] == ""
}
