// Package endpoints knows which Nodes have a Service's Pods.
package endpoints

import (
	"context"
	"fmt"
	"sync/atomic"
	"unique"

	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
)

// slice is the little that is kept of an EndpointSlice.
type slice struct {
	metav1.ObjectMeta
	service types.NamespacedName
	// nodes is nil if we did not serve the Service when the slice arrived. It is filled in when somebody asks for it.
	nodes atomic.Pointer[nodeNames]
}

type nodeNames struct{ ready, serving []string }

func serviceOf(s *discoveryv1.EndpointSlice) types.NamespacedName {
	return types.NamespacedName{Namespace: s.Namespace, Name: s.Labels[discoveryv1.LabelServiceName]}
}

func nodesOf(s *discoveryv1.EndpointSlice) *nodeNames {
	ready, serving := sets.New[string](), sets.New[string]()
	for _, e := range s.Endpoints {
		if e.NodeName == nil {
			continue
		}
		name, isReady := unique.Make(*e.NodeName).Value(), ptr.Deref(e.Conditions.Ready, true)
		if isReady {
			ready.Insert(name)
		}
		if isReady || ptr.Deref(e.Conditions.Serving, false) {
			serving.Insert(name)
		}
	}
	return &nodeNames{ready: sets.List(ready), serving: sets.List(serving)}
}

func podsOf(all []*nodeNames) *desired.Pods {
	pods := &desired.Pods{Ready: sets.New[string](), Serving: sets.New[string]()}
	for _, nodes := range all {
		pods.Ready.Insert(nodes.ready...)
		pods.Serving.Insert(nodes.serving...)
	}
	return pods
}

func list(
	ctx context.Context,
	client kubernetes.Interface,
	service types.NamespacedName,
) ([]discoveryv1.EndpointSlice, error) {
	selector := labels.Set{discoveryv1.LabelServiceName: service.Name}
	found, err := client.DiscoveryV1().
		EndpointSlices(service.Namespace).
		List(ctx, metav1.ListOptions{LabelSelector: selector.String()})
	if err != nil {
		return nil, fmt.Errorf("listing the EndpointSlices of %s: %w", service, err)
	}
	return found.Items, nil
}

// Read finds a Service's Pods once.
func Read(ctx context.Context, client kubernetes.Interface, service types.NamespacedName) (*desired.Pods, error) {
	found, err := list(ctx, client, service)
	if err != nil {
		return nil, err
	}
	var all []*nodeNames
	for i := range found {
		all = append(all, nodesOf(&found[i]))
	}
	return podsOf(all), nil
}
