package hops

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/prose"
)

func (f Facts) pods() Hop {
	hop := Hop{Name: Pods, State: OK}
	if len(f.Targets) == 0 && f.Binding == nil {
		return hop.unchecked("The members are not known.")
	}
	if len(f.Targets) == 0 {
		hop.Detail = "no Service is a member"
		return hop.broken(NoEndpoints, "No Service has a port on this load balancer. Have one join it.")
	}
	var lines []string
	for _, target := range f.Targets {
		if target.PodsUnread != "" {
			hop = hop.unchecked(target.PodsUnread)
			continue
		}
		text := fmt.Sprintf("%d of %d ready", target.Pods.Ready, target.Pods.Total)
		if len(f.Targets) > 1 {
			text = target.name() + ": " + text
		}
		lines = append(lines, text)
		hop = f.judgePods(hop, target)
	}
	hop.Detail = strings.Join(lines, "\n")
	return hop
}

func (f Facts) judgePods(hop Hop, t Target) Hop {
	selector := labels.Set(t.Service.Spec.Selector).String()
	switch {
	case t.Pods.Ready == 0 && selector == "":
		return hop.broken(NoEndpoints,
			"%s has no ready endpoint, and no selector. Give it spec.selector. Or add a ready endpoint to its EndpointSlice.",
			t.name())
	case t.Pods.Total == 0:
		return hop.broken(NoEndpoints,
			"No running Pod matches the selector of %s. Check the selector and the replicas: kubectl -n %s get pods -l %s",
			t.name(), t.Service.Namespace, selector)
	case t.Pods.Ready == 0:
		return hop.broken(NoEndpoints,
			"No Pod of %s is ready. Look at their readiness probes and events: kubectl -n %s describe pods -l %s",
			t.name(), t.Service.Namespace, selector)
	case f.podsAreOutOfReach(t):
		return hop.broken(NoLocalEndpoints,
			"%s has externalTrafficPolicy Local, and its ready Pods are only on Nodes that are not backends: %s. "+
				"Move the Pods to a backend. Or make those Nodes backends, by their labels or node-selector.",
			t.name(), prose.Some(sets.List(t.Pods.Nodes)))
	}
	for _, port := range t.Service.Spec.Ports {
		if !t.Pods.Ports.Has(port.Name) {
			const text = "No ready Pod of %s has the targetPort %s of port %d. " +
				"Give a container's port that name. Or correct targetPort."
			return hop.broken(NoTargetPort, text, t.name(), port.TargetPort.String(), port.Port)
		}
	}
	return hop
}

// podsAreOutOfReach reports whether a Local Service has ready Pods, but none on a backend.
func (f Facts) podsAreOutOfReach(t Target) bool {
	if !t.isLocal() || t.Pods.Nodes.Len() == 0 || f.LB == nil {
		return false
	}
	backends := f.backendNodes(func(Node) bool { return true })
	return len(backends) > 0 && !slices.ContainsFunc(backends, t.Pods.Nodes.Has)
}
