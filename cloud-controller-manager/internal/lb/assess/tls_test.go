package assess

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func TestAnotherNamespacesUploadLeadsNowhere(t *testing.T) {
	upload := model.Certificate{
		ID:   "theirs",
		Name: certificate.Uploader("cluster").Name(types.NamespacedName{Namespace: "bank", Name: "tls"}, model.KeyPair{}),
	}
	rule := model.Rule{
		EntryProtocol:  model.HTTPS,
		EntryPort:      443,
		TargetProtocol: model.HTTP,
		TargetPort:     31000,
		Certificate:    upload.ID,
	}
	lb := &model.LoadBalancer{
		ID:     "lb",
		Status: model.Active,
		IP:     "192.0.2.1",
		Spec:   model.Spec{Type: model.Regional, Rules: []model.Rule{rule}},
	}
	w := World{Nodes: &desired.Nodes{}, LBs: &model.Account{Certificates: []model.Certificate{upload}}}
	for namespace, reaches := range map[string]bool{"bank": true, "shop": false} {
		svc := &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{
				Namespace:   namespace,
				Annotations: map[string]string{string(annotation.KeyCertificateName): "unknown"},
			},
			Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 443, NodePort: 30443}}},
		}
		settings := annotation.Parse(svc.Annotations, annotation.Defaults{})
		seat := Seat{Applicant: Applicant{Service: svc, Settings: settings}}
		w.buildShare(&seat, nil, lb, slices.Clone(lb.Rules), desired.Whole{Spec: lb.Spec})
		for how, rules := range map[string][]model.Rule{"alone": w.desire(svc, Assessment{Settings: settings, Live: lb}, nil).Desired.Spec.Rules, "as a member": seat.Rules} {
			if got := slices.ContainsFunc(
				rules,
				func(r model.Rule) bool { return r.Certificate == upload.ID && r.TargetPort == 30443 },
			); got != reaches {
				t.Errorf("a Service of %s, %s, gets the rules %v", namespace, how, rules)
			}
		}
	}
}
