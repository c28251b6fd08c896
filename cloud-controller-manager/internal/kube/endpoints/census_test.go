package endpoints

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/sets"
)

func TestCensusCountsEachPodOnce(t *testing.T) {
	pod := func(name, address string, ready *bool) discoveryv1.Endpoint {
		return discoveryv1.Endpoint{
			Addresses:  []string{address},
			TargetRef:  &corev1.ObjectReference{Name: name},
			NodeName:   new("node-of-" + name),
			Conditions: discoveryv1.EndpointConditions{Ready: ready},
		}
	}
	offering := func(port string, pods ...discoveryv1.Endpoint) discoveryv1.EndpointSlice {
		return discoveryv1.EndpointSlice{Ports: []discoveryv1.EndpointPort{{Name: &port}}, Endpoints: pods}
	}
	got := censusOf([]discoveryv1.EndpointSlice{
		offering("http", pod("a", "10.0.0.1", new(true)), pod("b", "10.0.0.2", nil)),
		offering("http", pod("a", "fd00::1", new(true))),
		offering("admin", pod("c", "10.0.0.3", new(false))),
		offering("http", discoveryv1.Endpoint{Addresses: []string{"192.0.2.1"}}),
	})
	want := Census{Total: 4, Ready: 3, Nodes: sets.New("node-of-a", "node-of-b"), Ports: sets.New("http")}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
