package cli

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/binding"
)

func TestHandingBackNeverDropsAnAllowListSilently(t *testing.T) {
	b := &binding.Binding{Spec: v1alpha1.BindingSpec{LoadBalancerID: "x"}, Status: v1alpha1.BindingStatus{Type: "REGIONAL"}}
	svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{string(annotation.KeySourceRanges): "10.0.0.0/8"}}}
	if h := handbackOf(svc, b, false); !strings.Contains(h.Error, "spec.loadBalancerSourceRanges") {
		t.Errorf("with the annotation alone: %+v", h)
	}
	svc.Spec.LoadBalancerSourceRanges = []string{"10.0.0.0/8"}
	if h := handbackOf(svc, b, false); h.Error != "" || len(h.Set) != 2 {
		t.Errorf("with the field too: %+v", h)
	}
}
