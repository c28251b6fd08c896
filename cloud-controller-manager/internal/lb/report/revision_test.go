package report

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

// observedService has been reported on, with the load balancer lb-1.
func observedService() *corev1.Service {
	svc := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:   "shop",
			Name:        "web",
			UID:         "uid",
			Generation:  7,
			Annotations: map[string]string{string(annotation.KeyName): "shop"},
		},
		Spec: corev1.ServiceSpec{
			Type:  corev1.ServiceTypeLoadBalancer,
			Ports: []corev1.ServicePort{{Port: 80, Protocol: corev1.ProtocolTCP, NodePort: 30080}},
		},
	}
	svc.Status = *Report{Observed: RevisionOf(svc).Record("lb-1")}.Status(svc.Status, svc.Generation, time.Now())
	return svc
}

// A plugin and a controller of different versions must agree on it.
func TestTheRecordIsAStoredFormat(t *testing.T) {
	for _, c := range observedService().Status.Conditions {
		if want := "revision=3dc679fa50afbe7f loadBalancerID=lb-1"; c.Type == "LoadBalancerObserved" && c.Message != want {
			t.Errorf("got %q, want %q", c.Message, want)
		}
		if c.ObservedGeneration != 0 {
			t.Errorf("%s has an observedGeneration", c.Type)
		}
	}
}

func TestOnlyEditsThatConcernMooringOutdateTheConditions(t *testing.T) {
	type edit = func(*corev1.Service)
	annotate := func(key, value string) edit { return func(s *corev1.Service) { s.Annotations[key] = value } }
	outdating := map[string]edit{
		"a namesake":         func(s *corev1.Service) { s.UID = "other" },
		"type":               func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeNodePort },
		"port":               func(s *corev1.Service) { s.Spec.Ports[0].Port++ },
		"node port":          func(s *corev1.Service) { s.Spec.Ports[0].NodePort++ },
		"protocol":           func(s *corev1.Service) { s.Spec.Ports[0].Protocol = corev1.ProtocolUDP },
		"source ranges":      func(s *corev1.Service) { s.Spec.LoadBalancerSourceRanges = []string{"192.0.2.0/24"} },
		"traffic policy":     func(s *corev1.Service) { s.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyLocal },
		"IP":                 func(s *corev1.Service) { s.Spec.LoadBalancerIP = "192.0.2.1" },
		"IP families":        func(s *corev1.Service) { s.Spec.IPFamilies = []corev1.IPFamily{corev1.IPv6Protocol} },
		"affinity":           func(s *corev1.Service) { s.Spec.SessionAffinity = corev1.ServiceAffinityClientIP },
		"a removed key":      func(s *corev1.Service) { s.Annotations = nil },
		"a misspelt key":     annotate("service.beta.kubernetes.io/do-laodbalancer-allow-rules", "x"),
		"a key of no domain": annotate("do-loadbalancer-name", "x"),
		"AWS's internal":     annotate("service.beta.kubernetes.io/aws-load-balancer-scheme", "internal"),
	}
	for _, info := range annotation.Catalogue() {
		outdating[string(info.Key)] = annotate(string(info.Key), "other")
	}
	for want, edits := range map[bool]map[string]edit{false: outdating, true: {
		"its own ID":     annotate(string(annotation.KeyID), "lb-1"),
		"last applied":   annotate(corev1.LastAppliedConfigAnnotation, "{}"),
		"Argo CD":        annotate("argocd.argoproj.io/tracking-id", "x"),
		"a page of docs": annotate("example.com/docs", "x"),
		"AWS's type":     annotate("service.beta.kubernetes.io/aws-load-balancer-type", "nlb"),
		"a label":        func(s *corev1.Service) { s.Labels = map[string]string{"a": "b"} },
		"selector":       func(s *corev1.Service) { s.Spec.Selector = map[string]string{"a": "b"} },
		"target port":    func(s *corev1.Service) { s.Spec.Ports[0].TargetPort = intstr.FromInt32(8080) },
		"finalizer":      func(s *corev1.Service) { s.Finalizers = []string{"x"} },
	}} {
		for name, edit := range edits {
			svc := observedService()
			edit(svc)
			observed := meta.FindStatusCondition(svc.Status.Conditions, ConditionObserved)
			if RevisionOf(svc).Matches(observed.Message) != want {
				t.Errorf("%s: current is %t", name, !want)
			}
		}
	}
}
