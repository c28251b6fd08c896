package desired

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// whyNoBackends says what leaves every Node out, and the ways to let one in.
// It names no Node, so that replacing one does not make a new Warning.
func (b *builder) whyNoBackends(selects func(*Node) bool, needs reach) string {
	var causes, fixes []string
	add := func(cause, fix string) {
		if !slices.Contains(causes, cause) {
			causes = append(causes, cause)
		}
		if fix != "" && !slices.Contains(fixes, fix) {
			fixes = append(fixes, fix)
		}
	}
	if len(b.Excluded) > 0 {
		add("has the label "+corev1.LabelNodeExcludeBalancers, "take that label off a Node")
	}
	for _, node := range b.Nodes {
		switch {
		case !selects(node):
			key := annotation.NodeSelector.Key
			cause := fmt.Sprintf("is left out by %s %s", key, annotation.Quote(b.settings.Text(key)))
			add(cause, "label a Node to match, or correct the selector")
		case node.Taint != "":
			add("has the taint "+node.Taint, "have the autoscaler keep a Node")
		case node.Shutdown != NoShutdown:
			add("is shutting down", "")
		case node.Leaving:
			add("is being deleted", "")
		case b.Live == nil && needs == publicIPv4 && b.unfit(node, someIPv4) == "":
			fix := fmt.Sprintf("set %s to %s, which reaches private Nodes", annotation.KeyType, model.Regional)
			add("lacks a public IPv4 address", fix)
		default:
			add("is skipped, as its own message says", "")
		}
	}
	if len(causes) == 0 {
		return "The cluster has no Node; add one"
	}
	slices.Sort(causes)
	slices.Sort(fixes)
	fixes = append(fixes, "add a Node that can be one")
	return fmt.Sprintf("Every Node %s; %s", strings.Join(causes, ", or "), strings.Join(fixes, ", or "))
}
