package plugin

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func TestABackendIsFoundUnderEachLikelyName(t *testing.T) {
	nodes := map[string]model.Droplet{
		"worker": {ID: 7, Name: "Worker-A", PrivateIPv4: "10.0.0.7", PublicIPv4: "192.0.2.7"},
	}
	const matched = "[{worker 7  Healthy}]"
	for server, want := range map[string]string{
		"node-7": matched, "7": matched, "Worker-A": matched, "10.0.0.7": matched, "192.0.2.7": matched,
		"x77": "[{worker 7  Unknown} { 0 x77 Healthy}]",
	} {
		if got := fmt.Sprint(backendsOf([]model.DropletID{7}, nodes, map[string]bool{server: true})); got != want {
			t.Errorf("%s: got %s, want %s", server, got, want)
		}
	}
}

func TestUsualCausesFitTheCheck(t *testing.T) {
	for _, c := range []struct {
		localPort, checked int
		want, unwanted     string
	}{
		{0, 10256, "healthz-bind-address", "ready Pod"},
		{31000, 31000, "only a Node that has a ready Pod", "override"},
		{31000, 30080, "rollouts drop connections", "healthz-bind-address"},
		{0, 30080, "a ready Pod that answers tcp:30080", "Local"},
	} {
		svc := &corev1.Service{Spec: corev1.ServiceSpec{HealthCheckNodePort: int32(c.localPort)}}
		lb := &model.LoadBalancer{Spec: model.Spec{HealthCheck: model.HealthCheck{Protocol: model.TCP, Port: c.checked}}}
		if got := strings.Join(
			usualCauses(svc, lb),
			"\n",
		); !strings.Contains(got, c.want) ||
			strings.Contains(got, c.unwanted) {
			t.Errorf("%+v: got\n%s", c, got)
		}
	}
}
