package webhook

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// manifest has neither a UID nor node ports. Its arguments are key=value, with bare keys.
func manifest(annotations ...string) *corev1.Service {
	svc := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "web", Annotations: map[string]string{}},
		Spec: corev1.ServiceSpec{
			Type:  corev1.ServiceTypeLoadBalancer,
			Ports: []corev1.ServicePort{{Port: 443, Protocol: corev1.ProtocolTCP}},
		},
	}
	for _, pair := range annotations {
		key, value, _ := strings.Cut(pair, "=")
		if !strings.Contains(key, "/") {
			key = string(annotation.Prefix) + key
		}
		svc.Annotations[key] = value
	}
	return svc
}

const withID = string(annotation.KeyID) + "=some-id"

func TestWhichEditsAreReviewed(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*corev1.Service)
		want   bool
	}{
		"label":          {func(s *corev1.Service) { s.Labels = map[string]string{"a": "b"} }, false},
		"target port":    {func(s *corev1.Service) { s.Spec.Ports[0].TargetPort.IntVal = 8443 }, false},
		"ID removed":     {func(s *corev1.Service) { delete(s.Annotations, string(annotation.KeyID)) }, false},
		"ID changed":     {func(s *corev1.Service) { s.Annotations[string(annotation.KeyID)] = "other" }, true},
		"port":           {func(s *corev1.Service) { s.Spec.Ports[0].Port = 80 }, true},
		"node port":      {func(s *corev1.Service) { s.Spec.Ports[0].NodePort = 31234 }, true},
		"source ranges":  {func(s *corev1.Service) { s.Spec.LoadBalancerSourceRanges = []string{"10.0.0.0/8"} }, true},
		"requested IP":   {func(s *corev1.Service) { s.Spec.LoadBalancerIP = "203.0.113.7" }, true},
		"traffic policy": {func(s *corev1.Service) { s.Spec.HealthCheckNodePort = 31000 }, true},
	} {
		old := manifest(withID, "node-selector=pool in (a,b)")
		svc := old.DeepCopy()
		c.change(svc)
		if got := editOf(config.Config{}, old, svc) != nil; got != c.want {
			t.Errorf("%s: reviewed is %t, want %t", name, got, c.want)
		}
	}
}

func TestWithoutTheCloudOnlyCertainNewFaultsAreDenied(t *testing.T) {
	for name, c := range map[string]struct {
		old, svc *corev1.Service
		denials  int
	}{
		"two bad values":           {nil, manifest("healthcheck-healthy-threshold=bogus", "size-unit=many"), 2},
		"one of them new":          {manifest("healthcheck-healthy-threshold=bogus"), manifest("healthcheck-healthy-threshold=bogus", "size-unit=many"), 1},
		"the ID beside a fault":    {manifest("healthcheck-healthy-threshold=bogus"), manifest("healthcheck-healthy-threshold=bogus", withID), 0},
		"an unseen certificate":    {nil, manifest("certificate-name=shop"), 0},
		"invalid only when new":    {nil, manifest("network=INTERNAL", "network-stack=DUALSTACK"), 0},
		"cookies with no name set": {nil, manifest("sticky-sessions-type=cookies", "sticky-sessions-cookie-ttl=60"), 1},
	} {
		v, p := judge(config.Config{}, editOf(config.Config{}, c.old, c.svc), facts{gaps: []string{"no cloud"}})
		if len(v.denials) != c.denials || len(v.warnings) == 0 || p != nil {
			t.Errorf("%s: got %+v and probe %v, want %d denials, a warning and no probe", name, v, p, c.denials)
		}
	}
}

func TestAManifestWithoutUIDOrNodePortsMakesAWholeRequest(t *testing.T) {
	caches := snapshot.Caches{
		Policy:   snapshot.Policy{ResyncPeriod: time.Minute},
		Cluster:  desired.Cluster{Region: "nyc3"},
		Nodes:    &desired.Nodes{},
		LBs:      &model.Account{},
		Bindings: ownership.NewIndex(),
		Owners:   snapshot.Listed(),
	}
	e := editOf(config.Config{}, nil, manifest("type=REGIONAL"))
	v, p := judge(config.Config{}, e, facts{caches: &caches, now: time.Now()})
	if len(v.denials) > 0 || p == nil {
		t.Fatalf("got %+v and probe %v, want only a probe", v, p)
	}
	if spec := p.after.spec; len(spec.Name) != 32 || spec.Rules[0].TargetPort != firstNodePort {
		t.Errorf("the request is %+v", spec)
	}
}

func TestARefusalDeniesOnlyIfTheServiceWasAcceptedBefore(t *testing.T) {
	refused, down := &apierr.Error{Kind: apierr.Invalid}, &apierr.Error{Kind: apierr.Unavailable}
	for name, c := range map[string]struct {
		after, before error
		mayDeny       bool
		denied        bool
	}{
		"newly refused":      {refused, nil, true, true},
		"refused before too": {refused, refused, true, false},
		"no telling":         {refused, down, true, false},
		"uncertain evidence": {refused, nil, false, false},
		"unavailable":        {down, nil, true, false},
	} {
		var v verdict
		p := probe{
			after:   request{spec: model.Spec{Name: "after"}},
			before:  &request{spec: model.Spec{Name: "before"}},
			mayDeny: c.mayDeny,
		}
		p.ask(&v, func(r request) error { return map[string]error{"after": c.after, "before": c.before}[r.spec.Name] })
		if len(v.denials) > 0 != c.denied || len(v.denials)+len(v.warnings) != 1 {
			t.Errorf("%s: got %+v, want denied=%t", name, v, c.denied)
		}
	}
}
