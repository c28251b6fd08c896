package harness

import (
	"fmt"

	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// WithPods gives the Service a ready Pod on each of the Nodes that the Env began with.
func (s *Service) WithPods() *Service {
	s.env.t.Helper()
	return s.PlacePods(true, s.env.Nodes...)
}

// PlacePods writes the Service's EndpointSlice anew, with one Pod on each Node. No kubelet runs, so nothing else does.
func (s *Service) PlacePods(ready bool, nodes ...*Node) *Service {
	s.env.t.Helper()
	slice := &discoveryv1.EndpointSlice{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: s.Namespace,
			Name:      s.Name,
			Labels:    map[string]string{discoveryv1.LabelServiceName: s.Name},
		},
		AddressType: discoveryv1.AddressTypeIPv4,
	}
	for _, port := range s.Get().Spec.Ports {
		slice.Ports = append(slice.Ports, discoveryv1.EndpointPort{Name: &port.Name, Port: &port.Port})
	}
	for i, node := range nodes {
		slice.Endpoints = append(slice.Endpoints, discoveryv1.Endpoint{
			Addresses:  []string{fmt.Sprint("10.244.0.", i+1)},
			Conditions: discoveryv1.EndpointConditions{Ready: &ready},
			NodeName:   &node.Name,
		})
	}
	s.env.Must(client.IgnoreNotFound(s.env.Kube.Delete(s.env.ctx, slice)))
	s.env.Create(slice)
	return s
}
