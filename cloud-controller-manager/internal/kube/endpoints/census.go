package endpoints

import (
	"context"
	"fmt"

	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes"
	"k8s.io/utils/ptr"
)

// Census counts the endpoints of one Service. The zero value is that of a Service without any.
type Census struct {
	Total, Ready int
	// Nodes are those with a ready endpoint.
	Nodes sets.Set[string]
	// Ports has the names of the Service's ports that some ready endpoint offers.
	Ports sets.Set[string]
}

// Count takes the census of one Service.
func Count(ctx context.Context, client kubernetes.Interface, service types.NamespacedName) (Census, error) {
	found, err := list(ctx, client, service)
	return censusOf(found), err
}

// CountAll takes the census of every Service in a namespace, or with "" in all, with one request.
func CountAll(
	ctx context.Context,
	client kubernetes.Interface,
	namespace string,
) (map[types.NamespacedName]Census, error) {
	found, err := client.DiscoveryV1().EndpointSlices(namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, fmt.Errorf("listing EndpointSlices: %w", err)
	}
	byService := map[types.NamespacedName][]discoveryv1.EndpointSlice{}
	for _, s := range found.Items {
		byService[serviceOf(&s)] = append(byService[serviceOf(&s)], s)
	}
	all := make(map[types.NamespacedName]Census, len(byService))
	for service, own := range byService {
		all[service] = censusOf(own)
	}
	return all, nil
}

func censusOf(all []discoveryv1.EndpointSlice) Census {
	census := Census{Nodes: sets.New[string](), Ports: sets.New[string]()}
	pods, readyPods := sets.New[string](), sets.New[string]()
	for _, s := range all {
		for _, e := range s.Endpoints {
			pods.Insert(podOf(e))
			if !ptr.Deref(e.Conditions.Ready, true) {
				continue
			}
			readyPods.Insert(podOf(e))
			if e.NodeName != nil {
				census.Nodes.Insert(*e.NodeName)
			}
			for _, port := range s.Ports {
				census.Ports.Insert(ptr.Deref(port.Name, ""))
			}
		}
	}
	census.Total, census.Ready = pods.Len(), readyPods.Len()
	return census
}

// podOf identifies an endpoint. A dual-stack Pod is in two slices, and must count once.
func podOf(e discoveryv1.Endpoint) string {
	if e.TargetRef != nil {
		return e.TargetRef.Name
	}
	return fmt.Sprint(e.Addresses)
}
