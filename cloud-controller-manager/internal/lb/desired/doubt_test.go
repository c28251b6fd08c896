package desired

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func TestWhatStopsANewLoadBalancer(t *testing.T) {
	const aws = "service.beta.kubernetes.io/aws-load-balancer-"
	for annotations, invalid := range map[string]bool{
		"netwrok=INTERNAL": true, "internal=true": true, "public=false": true, "network=": true,
		"netwrok=EXTERNAL": false, "internal=false": false, "netwrok=INTERNAL; network=INTERNAL": false,
		aws + "internal=true": true, aws + "scheme=internal": true, aws + "internal=false": false, aws + "scheme=internet-facing": false,
		aws + "internal=true; network=EXTERNAL":         false,
		"networking.gke.io/load-balancer-type=Internal": true, "cloud.google.com/load-balancer-type=Internal": true,
		"service.beta.kubernetes.io/azure-load-balancer-internal=true": true,

		"allow-rule=10.0.0.1": true, "allow-list=10.0.0.1": true, "denylist=10.0.0.1": true, "allow-rules=": true,
		"network-type=INTERNAL": true, "external=false": true, "acl=10.0.0.0/8": true, "firewall=cidr:10.0.0.0/8": true,
		"allow-rules=; " + string(annotation.KeySourceRanges) + "=0.0.0.0/0":         true,
		"allow-list=10.0.0.1; allow-rules=10.0.0.1":                                  false,
		"allow-rules=0.0.0.0/0; " + string(annotation.KeySourceRanges) + "=10.0.0.1": true,

		"certificate-nmae=site-cert": true, "tpye=REGIONAL": true, "proxy-protocol=true": true, "network-stak=IPV4": true,
		"certificate-nmae=site-cert; type=REGIONAL": false, "proxy-protocol=false": false, "size-units=2": false, "floating-ip=true": false,
	} {
		if got := Build(input(service(annotations), "")).Problems; got.Invalid() != invalid {
			t.Errorf("%s: invalid should be %t, and the problems are %q", annotations, invalid, got)
		}
	}
}

func TestListsOnlyNarrowWhileSomethingIsInvalid(t *testing.T) {
	for _, tc := range []struct{ before, after, want string }{
		{"allow-rules=10.0.0.0/8,192.0.2.1", "allow-rules=10.0.0.0/8", "allow 10.0.0.0/8; deny none"},
		{"allow-rules=10.0.0.0/8", "allow-rules=10.1.0.0/16,192.0.2.1", "allow 10.1.0.0/16; deny none"},
		{"allow-rules=10.1.0.0/16", "allow-rules=10.0.0.0/8", "allow 10.1.0.0/16; deny none"},
		{"allow-rules=10.0.0.0/8", "allow-rules=192.0.2.1", "allow 10.0.0.0/8; deny none"},
		{"allow-rules=10.0.0.0/8", "", "allow 10.0.0.0/8; deny none"},
		{"", "allow-rules=10.0.0.0/8", "allow 10.0.0.0/8; deny none"},
		{"deny-rules=10.0.0.1", "deny-rules=10.0.0.2", "allow everyone; deny 10.0.0.1/32, 10.0.0.2/32"},
	} {
		wantEqual(t, diff.Value(new(Build(edited(tc.before, tc.after+"; size-unit=two")).Spec), diff.Firewall), tc.want)
	}
}

func TestAllocatedPortsAreFollowedWhileSomethingIsInvalid(t *testing.T) {
	in := edited(regional, regional+"size-unit=two")
	in.Owner.Spec.Ports = []corev1.ServicePort{{Port: 80, NodePort: 31000}, tcp(5432)}
	in.Owner.Spec.HealthCheckNodePort = 32000
	got := Build(in).Spec
	wantEqual(t, diff.Value(&got, diff.Rules), "tcp:80 to tcp:31000")
	wantEqual(t, got.HealthCheck.Port, 32000)

	in.Owner.Spec.Ports = ports(tcp(5432))
	wantEqual(t, diff.Value(new(Build(in).Spec), diff.Rules), "tcp:80 to tcp:9")
}

func TestAnInvalidServiceNarrowsARuleForEveryPort(t *testing.T) {
	everyPort := plainRule(model.UDP, 0, 0)
	for name, tc := range map[string]struct {
		ports      []corev1.ServicePort
		live, want []model.Rule
	}{
		"to its UDP ports": {
			ports(udp(53), tcp(53)), []model.Rule{everyPort}, []model.Rule{plainRule(model.UDP, 53, 53)},
		},
		"without repeating a rule": {
			ports(udp(53)), []model.Rule{everyPort, plainRule(model.UDP, 53, 53)}, []model.Rule{plainRule(model.UDP, 53, 53)},
		},
		"to another rule, if it must keep one": {
			ports(tcp(80)), []model.Rule{everyPort, plainRule(model.TCP, 22, 22)}, []model.Rule{plainRule(model.TCP, 22, 22)},
		},
	} {
		t.Run(name, func(t *testing.T) {
			in := input(service("size-unit=many", tc.ports...), "")
			in.Live = stored(Build(input(service(""), "")).Spec)
			in.Live.Rules = tc.live
			wantEqual(t, Build(in).Spec.Rules, tc.want)
		})
	}
}
