package view

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

func TestALoadBalancerBehindAHostnameIsInUse(t *testing.T) {
	cluster := Cluster{Bindings: ownership.NewIndex(), Owners: OwnersOf([]corev1.Service{
		{
			ObjectMeta: metav1.ObjectMeta{
				Annotations: map[string]string{
					string(annotation.KeyHostname): "shop.example.com",
					string(annotation.KeyDisown):   "true",
				},
			},
			Spec: corev1.ServiceSpec{
				Type:  corev1.ServiceTypeLoadBalancer,
				Ports: []corev1.ServicePort{{Port: 80, NodePort: 30080}},
			},
			Status: corev1.ServiceStatus{
				LoadBalancer: corev1.LoadBalancerStatus{Ingress: []corev1.LoadBalancerIngress{{Hostname: "shop.example.com"}}},
			},
		},
	})}
	for target, used := range map[int]bool{30080: true, 30081: false} {
		lb := &model.LoadBalancer{
			ID: "x",
			Spec: model.Spec{
				Name:  "from-a-template",
				Type:  model.Regional,
				Rules: []model.Rule{{EntryPort: 80, TargetPort: target}},
			},
		}
		if got := cluster.User(lb) != nil; got != used {
			t.Errorf("forwarding to %d: in use is %t", target, got)
		}
	}
}
