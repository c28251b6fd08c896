package nodes

import (
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
)

const (
	autoscalerTaint = "ToBeDeletedByClusterAutoscaler"
	karpenterTaint  = "karpenter.sh/disrupted"
	// karpenterExclusion is the value that Karpenter gives the exclusion label when it begins to terminate a Node.
	karpenterExclusion = "karpenter"
	// shutdownMessage is in the Ready condition's message during a graceful shutdown, beside any other errors.
	// The condition's reason does not tell: it is KubeletNotReady for every cause.
	shutdownMessage = "node is shutting down"
)

// Ready reports whether a Node's kubelet says that it is.
func Ready(node *corev1.Node) bool {
	return conditionOf(node, corev1.NodeReady).Status == corev1.ConditionTrue
}

// isExcluded reads the exclusion label as the framework does. Karpenter's value is no user's wish, and means leaving.
func isExcluded(node *corev1.Node) bool {
	value, labelled := node.Labels[corev1.LabelNodeExcludeBalancers]
	if !labelled || value == karpenterExclusion {
		return false
	}
	excluded, err := strconv.ParseBool(value)
	return excluded || err != nil
}

// summary is all that a snapshot takes from a Node, but for its Droplet.
func summary(node *corev1.Node) desired.Node {
	n := desired.Node{Name: node.Name, Labels: node.Labels, Taint: removalTaint(node), Cordoned: node.Spec.Unschedulable}

	kubelet, noNetwork := conditionOf(node, corev1.NodeReady), conditionOf(node, corev1.NodeNetworkUnavailable)
	n.Ready = kubelet.Status == corev1.ConditionTrue && noNetwork.Status != corev1.ConditionTrue
	if n.Ready {
		n.ReadySince = kubelet.LastTransitionTime.Time
		if noNetwork.LastTransitionTime.After(n.ReadySince) {
			n.ReadySince = noNetwork.LastTransitionTime.Time
		}
	}
	if kubelet.Status == corev1.ConditionFalse && strings.Contains(kubelet.Message, shutdownMessage) {
		n.Shutdown = desired.ShuttingDown
	}

	terminating := node.DeletionTimestamp != nil || node.Labels[corev1.LabelNodeExcludeBalancers] == karpenterExclusion
	n.Leaving = terminating || n.Taint != "" || n.Shutdown == desired.ShuttingDown
	return n
}

// withHistory adds to a Node what only its entry in the previous snapshot can tell.
func withHistory(n, previous desired.Node) desired.Node {
	n.WasReady = n.Ready || previous.WasReady
	// The kubelet's message is replaced once the Node is off, and again while it boots.
	if previous.Shutdown != desired.NoShutdown && n.Shutdown == desired.NoShutdown && !n.Ready {
		n.Shutdown, n.Leaving = desired.ShutDown, true
	}
	return n
}

// removalTaint returns the key of the taint by which an autoscaler announces a Node's removal, or "".
func removalTaint(node *corev1.Node) string {
	for _, taint := range node.Spec.Taints {
		if taint.Key == autoscalerTaint || taint.Key == karpenterTaint {
			return taint.Key
		}
	}
	return ""
}

// conditionOf returns the zero condition if the Node has none of that type.
func conditionOf(node *corev1.Node, kind corev1.NodeConditionType) corev1.NodeCondition {
	i := slices.IndexFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool { return c.Type == kind })
	if i < 0 {
		return corev1.NodeCondition{}
	}
	return node.Status.Conditions[i]
}
