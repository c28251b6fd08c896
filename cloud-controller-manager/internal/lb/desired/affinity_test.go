package desired

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
)

func TestClientIPAffinityWarnsBehindARegionalLoadBalancer(t *testing.T) {
	const warning = "ineffective spec.sessionAffinity: REGIONAL_NETWORK, which keeps the client's address"
	for name, tc := range map[string]struct {
		in   Input
		want []string
	}{
		"REGIONAL":            {input(service(regional), ""), []string{warning}},
		"REGIONAL by need":    {input(service("enable-proxy-protocol=true"), ""), []string{warning}},
		"REGIONAL as it runs": {edited(regional, ""), []string{warning}},
		"network":             {input(service(""), ""), nil},
	} {
		t.Run(name, func(t *testing.T) {
			tc.in.Owner.Spec.SessionAffinity = corev1.ServiceAffinityNone
			wantProblems(t, Build(tc.in).Problems)
			tc.in.Owner.Spec.SessionAffinity = corev1.ServiceAffinityClientIP
			wantProblems(t, Build(tc.in).Problems, tc.want...)
		})
	}
}
