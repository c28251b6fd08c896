package plugin

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

func TestHandingBackNeverDropsAnAllowListSilently(t *testing.T) {
	b := &binding.Binding{
		Spec:   v1alpha1.BindingSpec{LoadBalancerID: "x"},
		Status: v1alpha1.BindingStatus{Type: "REGIONAL"},
	}
	svc := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{string(annotation.KeySourceRanges): "10.0.0.0/8"}},
	}
	if h := handbackOf(
		svc,
		b,
		annotation.Defaults{},
		false,
	); !strings.Contains(
		h.Error,
		"spec.loadBalancerSourceRanges",
	) {
		t.Errorf("with the annotation alone: %+v", h)
	}
	svc.Spec.LoadBalancerSourceRanges = []string{"10.0.0.0/8"}
	if h := handbackOf(svc, b, annotation.Defaults{}, false); h.Error != "" || len(h.Set) != 2 {
		t.Errorf("with the field too: %+v", h)
	}
}

func TestHandingBackReportsWhatOnlyMooringReads(t *testing.T) {
	b := &binding.Binding{
		Spec:   v1alpha1.BindingSpec{LoadBalancerID: "x"},
		Status: v1alpha1.BindingStatus{Type: "REGIONAL"},
	}
	for _, tc := range []struct{ own, defaults, fault, warning string }{
		{own: "protocol=HTTP", fault: `write "http"`},
		{own: "network=internal", fault: `write "INTERNAL"`},
		{own: "size-slug=LB-Small", fault: `write "lb-small"`},
		{own: "size-unit=2\n", fault: `write "2"`},
		{own: "name= shop", fault: `write "shop"`},
		{own: "hostname=a.example.", fault: `write "a.example"`},
		{own: "tls-ports=443, 8443", fault: `write "443,8443"`},
		{own: "tls-passthrough=yes", fault: `write "true"`},
		{own: "allow-rules=10.0.0.0/8", fault: `write "cidr:10.0.0.0/8"`},
		{own: "deny-rules=ip:192.0.2.1 ip:192.0.2.2", fault: `write "ip:192.0.2.1,ip:192.0.2.2"`},
		{own: "allow-rule=ip:192.0.2.1", fault: "write " + string(annotation.KeyAllowRules)},
		{own: "tls-ports=8443,443"},
		{own: "tls-passthrough=True"},
		{own: "hostname=A.example"},
		{own: "type=regional"},
		{own: "override-health-check=yes"},
		{own: "deny-rules=ip:192.0.2.1, cidr:10.0.0.0/8"},
		{own: "enable-backend-keepalive=si", warning: "may refuse"},
		{own: "ip-mode=proxy", warning: "ignores"},

		{defaults: "allow-rules=10.0.0.0/8", fault: "LB_DEFAULT_ANNOTATIONS"},
		{defaults: "deny-rules=10.0.0.0/8", fault: "LB_DEFAULT_ANNOTATIONS"},
		{defaults: "load-balancer-source-ranges=10.0.0.0/8", fault: "spec.loadBalancerSourceRanges"},
		{defaults: "allow-rules=10.0.0.0/8", own: "allow-rules=ip:192.0.2.1"},
		{defaults: "protocol=HTTP", warning: "put it on the Service"},
		{defaults: "type=REGIONAL_NETWORK"},
	} {
		defaults, err := annotation.ParseDefaults(tc.defaults)
		if err != nil {
			t.Fatal(err)
		}
		svc := &corev1.Service{}
		if key, value, ok := strings.Cut(tc.own, "="); ok {
			svc.Annotations = map[string]string{annotation.Prefix + key: value}
		}
		h := handbackOf(svc, b, defaults, false)
		says := func(got, want string) bool { return (got == "") == (want == "") && strings.Contains(got, want) }
		if !says(h.Error, tc.fault) || !says(strings.Join(h.Warnings, "\n"), tc.warning) ||
			(len(h.Set) == 2) != (tc.fault == "") {
			t.Errorf("%+v: got %+v", tc, h)
		}
	}
}
