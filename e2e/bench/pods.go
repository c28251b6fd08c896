package main

import (
	"fmt"
	"net/netip"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/client-go/util/workqueue"
)

// endpoint is the nth Pod of the cluster, which is ready. Pods go to the Nodes in turn.
func (r *rig) endpoint(n int) discoveryv1.Endpoint {
	return discoveryv1.Endpoint{
		Addresses:  []string{netip.AddrFrom4([4]byte{10, 128 + byte(n>>16), byte(n >> 8), byte(n)}).String()},
		Conditions: discoveryv1.EndpointConditions{Ready: new(true), Serving: new(true), Terminating: new(false)},
		NodeName:   &r.Nodes[n%len(r.Nodes)].Name,
		TargetRef: &corev1.ObjectReference{
			Kind:      "Pod",
			Namespace: "default",
			Name:      fmt.Sprint("web-7d4b9c6f5-", n),
			UID:       uuid.NewUUID(),
		},
	}
}

// addPods gives each of the first Services named web an EndpointSlice.
func (r *rig) addPods(services, podsEach int) []*discoveryv1.EndpointSlice {
	all := make([]*discoveryv1.EndpointSlice, services)
	workqueue.ParallelizeUntil(r.Context(), setupWorkers, services, func(i int) {
		name := fmt.Sprint("web-", i+1)
		all[i] = &discoveryv1.EndpointSlice{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: "default",
				Name:      name,
				Labels:    map[string]string{discoveryv1.LabelServiceName: name},
			},
			AddressType: discoveryv1.AddressTypeIPv4,
			Ports:       []discoveryv1.EndpointPort{{Port: new(int32(8080))}},
		}
		for pod := range podsEach {
			all[i].Endpoints = append(all[i].Endpoints, r.endpoint(i*podsEach+pod))
		}
		r.Create(all[i])
	})
	return all
}

// rollout replaces each Pod with one on a Node that had none of its Service's.
func rollout(r *rig) []row {
	const podsEach = 10
	workqueue.ParallelizeUntil(r.Context(), setupWorkers, fleet, func(i int) {
		r.CreateService(fmt.Sprint("web-", i+1), func(s *corev1.Service) {
			s.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyLocal
		})
	})
	all := r.addPods(fleet, podsEach)
	c, _ := r.start()
	defer c.stop()
	addresses := watchAddresses(r)
	r.Wait("every Service to have an address", func() bool { return len(addresses()) >= fleet })
	c.waitQuiet()

	m := c.measure()
	workqueue.ParallelizeUntil(r.Context(), setupWorkers, fleet, func(i int) {
		s := all[i]
		for pod := range podsEach {
			s.Endpoints = append(s.Endpoints, r.endpoint((fleet+i+1)*podsEach+pod))
			r.Must(r.Kube.Update(r.Context(), s))
			s.Endpoints[0].Conditions = discoveryv1.EndpointConditions{
				Ready:       new(false),
				Serving:     new(true),
				Terminating: new(true),
			}
			r.Must(r.Kube.Update(r.Context(), s))
			s.Endpoints = s.Endpoints[1:]
			r.Must(r.Kube.Update(r.Context(), s))
		}
	})
	return []row{
		{
			work:    "A rolling update of 1,000 Pods behind 100 `Local` Services, 50 Nodes",
			figures: m.settle(time.Now()),
			target:  []limit{noWrite()},
		},
	}
}
