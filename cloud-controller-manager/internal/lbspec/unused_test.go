package lbspec

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
)

const onNetwork = "type=REGIONAL_NETWORK; "

func TestAnUnreadableValueWithoutEffectOnlyWarns(t *testing.T) {
	for _, tc := range []struct {
		rest, bad string
		ports     []corev1.ServicePort
		key       string
		why, flaw string
	}{
		{"", "protocol=udp", ports(udp(53)), "protocol", "network load balancer", "not a known value"},
		{onNetwork, "protocol=udp", ports(udp(53)), "protocol", "network load balancer", "not a known value"},
		{onNetwork, "tls-ports=https", nil, "tls-ports", "network load balancer", "not a port"},
		{onNetwork, "certificate-id=a b", nil, "certificate-id", "network load balancer", "not one ID"},
		{onNetwork, "enable-proxy-protocol=v2", nil, "enable-proxy-protocol", "network load balancer", "not a boolean"},
		{onNetwork, "sticky-sessions-type=cookie", nil, "sticky-sessions-type", "network load balancer", "none, cookies"},
		{"", "sticky-sessions-cookie-ttl=0", nil, "sticky-sessions-cookie-ttl", "network load balancer", "above 0"},
		{"", "ip-mode=direct", nil, "ip-mode", "network load balancer", "VIP, Proxy"},
		{"", "healthcheck-port=http", nil, "healthcheck-port", "override-health-check", "not a port"},
		{regional, "healthcheck-protocol=grpc", nil, "healthcheck-protocol", "override-health-check", "not a known value"},
		{regional + "sticky-sessions-type=none; ", "sticky-sessions-cookie-ttl=0", nil, "sticky-sessions-cookie-ttl", "without sticky sessions", "above 0"},
		{regional, "sticky-sessions-type=cookie", nil, "sticky-sessions-type", "reads HTTP on no port", "none, cookies"},
		{regional, "target-protocol=grpc", nil, "target-protocol", "reads HTTP on no port", "cannot be read"},
		{regional, "protocol=udp", ports(udp(53)), "protocol", "UDP port", "not a known value"},
		{regional, "http-ports=http", ports(udp(53)), "http-ports", "UDP port", "not a port"},
		{regional, "tls-passthrough=si", ports(tcp(80)), "tls-passthrough", "no port speaks TLS", "not a boolean"},
		{regional, "certificate-id=a b", ports(tcp(80)), "certificate-id", "no port speaks TLS", "not one ID"},
		{regional, "tls-cipher-policy=weak", nil, "tls-cipher-policy", "with a certificate", "DEFAULT, STRONG"},
		{"hostname=a.example; ", "ip-mode=direct", nil, "ip-mode", "hides the IP", "VIP, Proxy"},
	} {
		t.Run(tc.rest+tc.bad, func(t *testing.T) {
			without := Build(input(service(tc.rest, tc.ports...), ""))
			in := input(service(tc.rest+tc.bad, tc.ports...), "")
			wantEqual(t, Build(in).Spec, without.Spec)
			for _, in.Live = range []*cloud.LoadBalancer{nil, stored(without.Spec)} {
				got := Build(in).Problems
				wantProblems(t, got, "ineffective "+tc.key+": "+tc.why)
				wantProblems(t, got, "ineffective "+tc.key+": "+tc.flaw)
			}
		})
	}
}

func TestAnUnreadableValueThatMayMatterIsInvalid(t *testing.T) {
	for _, tc := range []struct {
		annotations string
		ports       []corev1.ServicePort
		key         string
	}{
		// It may have been meant to choose the type.
		{"enable-proxy-protocol=v2", nil, "enable-proxy-protocol"},
		{"sticky-sessions-type=cookie", nil, "sticky-sessions-type"},
		{"certificate-id=a b", ports(tcp(80)), "certificate-id"},
		{"hostname=a b", nil, "hostname"},
		// It is in use, or would be with another value.
		{regional + "protocol=udp", ports(tcp(53), udp(53)), "protocol"},
		{regional + "tls-passthrough=si", nil, "tls-passthrough"},
		{regional + "certificate-id=a b", nil, "certificate-id"},
		{regional + "protocol=http; sticky-sessions-type=cookie", nil, "sticky-sessions-type"},
		{onNetwork + cookies + "sticky-sessions-cookie-ttl=0", nil, "sticky-sessions-cookie-ttl"},
		{onNetwork + "hostname=a b", nil, "hostname"},
		{"override-health-check=; healthcheck-port=http", nil, "healthcheck-port"},
		// It restricts access, or says which load balancer is meant.
		{regional + string(annotation.KeyFirewallManaged) + "=flase", nil, string(annotation.KeyFirewallManaged)},
		{"allow-rules=10.0.0.1; " + string(annotation.KeySourceRanges) + "=office", nil, string(annotation.KeySourceRanges)},
		{"adopt-by-name=si", nil, "adopt-by-name"},
	} {
		t.Run(tc.annotations, func(t *testing.T) {
			got := Build(input(service(tc.annotations, tc.ports...), ""))
			var invalid []string
			for _, p := range got.Problems {
				if p.Severity == annotation.Invalid {
					invalid = append(invalid, p.Key.Short())
				}
			}
			wantEqual(t, invalid, []string{tc.key})
		})
	}
}

func TestFirewallManagedWarnsWhereNothingIsOpened(t *testing.T) {
	const off = string(annotation.KeyFirewallManaged) + "=false"
	for _, kind := range []string{regional, "network=INTERNAL; "} {
		wantProblems(t, Build(input(service(kind+off), "")).Problems, "ineffective "+string(annotation.KeyFirewallManaged)+": opens nothing")
		wantProblems(t, Build(input(service(kind), off)).Problems)
	}
	wantProblems(t, Build(input(service(off), "")).Problems)
}
