package desired

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const (
	regional = "type=REGIONAL; "
	withCert = regional + "certificate-name=site-cert; "
	cookies  = "sticky-sessions-type=cookies; sticky-sessions-cookie-name=sid; sticky-sessions-cookie-ttl=60; "
)

func TestAPlainServiceGetsANetworkLoadBalancer(t *testing.T) {
	wantEqual(t, Build(input(service("", tcp(53), udp(53)), "")), Result{
		BackendRule: "public-ipv4;", Ordinary: ids{1, 2},
		Spec: model.Spec{
			Name:    "a123456789abcdef0123456789abcdef",
			Type:    model.RegionalNetwork,
			Network: model.External,
			Stack:   model.IPv4,
			Region:  "fra1",
			VPC:     "vpc",
			Rules: []model.Rule{
				{EntryProtocol: model.TCP, EntryPort: 53, TargetProtocol: model.TCP, TargetPort: 53},
				{EntryProtocol: model.UDP, EntryPort: 53, TargetProtocol: model.UDP, TargetPort: 53},
			},
			HealthCheck: model.HealthCheck{
				Protocol: model.HTTP, Port: 10256, Path: "/healthz", ProxyProtocol: new(false),
				IntervalSeconds: 3, TimeoutSeconds: 5, HealthyThreshold: 5, UnhealthyThreshold: 3,
			},
			IdleTimeoutSeconds: 60,
			Backends:           model.Backends{Droplets: []model.DropletID{1, 2}},
		},
	})
}

func TestSettingsReachTheSpec(t *testing.T) {
	for _, tc := range []struct {
		annotations string
		field       diff.Field
		want        string
	}{
		{"name=Shop.1", diff.Name, "Shop.1"},
		{"size-unit=4", diff.Size, "4"},
		{"size-unit=0; size-slug=lb-medium", diff.Size, "3"},
		{"project-id=p1", diff.Project, "p1"},
		{withCert + "tls-cipher-policy=strong", diff.Ciphers, "STRONG"},
		{withCert + "protocol=http; target-protocol=https", diff.Rules, "http:80 to https:30080, https:443 to https:30443 with certificate C"},
		{withCert + "protocol=http; target-protocol=443:http2", diff.Rules, "http:80 to http:30080, https:443 to http2:30443 with certificate C"},
		{withCert + "target-protocol=https", diff.Rules, "https:443 to https:30443 with certificate C, tcp:80 to tcp:30080"},
		{withCert + "tls-ports=80; protocol=http3; http3-port=443", diff.Rules, "http3:443 to http:30443 with certificate C, https:80 to http:30080 with certificate C"},
		{"override-health-check=; healthcheck-port=443; healthcheck-protocol=https", diff.HealthCheck, "https:30443 / every 3s, timeout 5s, healthy after 5, unhealthy after 3"},
		{"protocol=http; " + cookies, diff.StickySessions, "cookie sid for 60s"},
		{string(annotation.KeySourceRanges) + "=10.0.0.0/8; deny-rules=10.0.0.1", diff.Firewall, "allow 10.0.0.0/8; deny 10.0.0.1/32"},
		{"allow-rules=2001:db8::/32", diff.Firewall, "allow 2001:db8::/32; deny none"},
		{"node-selector=pool=edge", diff.Backends, "2"},
	} {
		t.Run(tc.annotations, func(t *testing.T) {
			got := Build(input(service(tc.annotations), ""))
			wantProblems(t, got.Problems)
			wantEqual(t, strings.ReplaceAll(diff.Value(&got.Spec, tc.field), siteCert, "C"), tc.want)
		})
	}
}

func TestMistakesAreExplained(t *testing.T) {
	for _, tc := range []struct {
		annotations string
		ports       []corev1.ServicePort
		want        string
	}{
		{regional + "tls-ports=443", nil, "invalid tls-ports: certificate-name"},
		{regional + "tls-ports=443; tls-passthrough=si", nil, "invalid tls-passthrough: boolean"},
		{withCert + "tls-passthrough=true", nil, "invalid tls-passthrough: contradicts"},
		{withCert + "tls-ports=443; http2-ports=443", nil, "invalid http2-ports: port 443"},
		{regional + "tls-passthrough=true; http3-port=443", nil, "invalid http3-port: needs a certificate"},
		{"certificate-name=nope", nil, "invalid certificate-name: not a certificate"},
		{"sticky-sessions-type=cookies; sticky-sessions-cookie-name=a; protocol=http", nil, "invalid sticky-sessions-type: cookie-ttl"},
		{"network=INTERNAL; network-stack=DUALSTACK", nil, "invalid network-stack: use IPV4"},
		{"network-stack=DUALSTACK", nil, `invalid network-stack: Node "node-1"`},
		{"override-health-check=; healthcheck-port=53", ports(tcp(80), udp(53)), "invalid healthcheck-port: TCP port"},
		{"override-health-check=", ports(udp(53)), "invalid override-health-check: has none"},
		{"", ports(corev1.ServicePort{Port: 9, Protocol: corev1.ProtocolSCTP}), "invalid spec.ports: 9/SCTP"},
		{"type=regionl; protocol=http", nil, "invalid type: REGIONAL"},

		{"protocol=http", nil, "ineffective protocol: -type to REGIONAL"},
		{"type=REGIONAL_NETWORK; certificate-name=nope", nil, "unmet certificate-name: network load balancer"},
		{"type=REGIONAL_NETWORK; hostname=a.example", nil, "ineffective hostname: both are published"},
		{"ip-mode=Proxy", nil, "ineffective ip-mode: network load balancer"},
		{"hostname=a.example; ip-mode=VIP", nil, "ineffective ip-mode: hides the IP"},
		{"algorithm=least_connections", nil, "ineffective algorithm: round robin"},
		{"adopt-by-name=true", nil, "ineffective adopt-by-name: no name"},
		{"healthcheck-path=/x", nil, "ineffective healthcheck-path: override-health-check"},
		{"override-health-check=false", nil, "ineffective override-health-check: turns the override on"},
		{"override-health-check=; healthcheck-protocol=tcp; healthcheck-path=/x", nil, "ineffective healthcheck-path: TCP check"},
		{regional + "tls-ports=443", ports(tcp(80)), "ineffective tls-ports: port 443"},
		{regional + "http-ports=53,54", ports(udp(53)), "ineffective http-ports: port 53 and 1 more"},
		{regional + "protocol=http", ports(udp(53)), "ineffective protocol: UDP"},
		{withCert + "http3-port=444", nil, "ineffective http3-port: port 444"},
		{withCert + "protocol=http2", nil, "ineffective protocol: add 443 to"},
		{withCert + "protocol=http3", nil, "ineffective protocol: http3-port"},
		{withCert + "http-ports=443", nil, "ineffective http-ports: tls-ports"},
		{withCert, ports(tcp(80)), "ineffective certificate-name: no port speaks TLS"},
		{withCert + "certificate-id=" + siteCert, nil, "ineffective certificate-name: overruled"},
		{withCert + "redirect-http-to-https=true", nil, "ineffective redirect-http-to-https: http-ports"},
		{withCert + "target-protocol=80:https", nil, "ineffective target-protocol: port 80, where"},
		{withCert + "target-protocol=81:https", nil, "ineffective target-protocol: port 81, which"},
		{regional + "tls-passthrough=true; target-protocol=http2", nil, "ineffective target-protocol: does not read HTTP"},
		{regional + "tls-cipher-policy=STRONG", nil, "ineffective tls-cipher-policy: certificate"},
		{regional + "sticky-sessions-cookie-name=a", nil, "ineffective sticky-sessions-cookie-name: to cookies"},
		{cookies, nil, "ineffective sticky-sessions-type: reads HTTP on no port"},
		{"node-selector=pool=gpu", nil, "ineffective node-selector: matches no Node"},
	} {
		t.Run(tc.annotations, func(t *testing.T) {
			wantProblems(t, Build(input(service(tc.annotations, tc.ports...), "")).Problems, tc.want)
		})
	}
}

func TestSpellingOutADefaultDoesNotWarn(t *testing.T) {
	svc := service(
		"protocol=tcp; tls-passthrough=false; enable-proxy-protocol=no; sticky-sessions-type=none; ip-mode=VIP",
	)
	wantProblems(t, Build(input(svc, "")).Problems)
}

func TestDefaultsThatDoNotSuitAServiceAreQuiet(t *testing.T) {
	for _, tc := range []struct{ defaults, annotations string }{
		{"protocol=http,tls-cipher-policy=STRONG,ip-mode=Proxy,healthcheck-path=/x,algorithm=x", ""},
		{"tls-ports=8443,certificate-name=site-cert,redirect-http-to-https=true,target-protocol=9:https", ""},
		{"network-stack=DUALSTACK", "network=INTERNAL"},
		{"network-stack=DUALSTACK", ""},
		{"http3-port=443", regional},
		{"override-health-check=,healthcheck-port=9", ""},
		{"http-ports=80", withCert + "tls-ports=80"},
		{"tls-ports=80", regional + "http-ports=80"},
	} {
		t.Run(tc.defaults, func(t *testing.T) {
			wantProblems(t, Build(input(service(tc.annotations), tc.defaults)).Problems)
		})
	}
	in := input(service(""), "type=REGIONAL,network=INTERNAL,subnet-uuid=s")
	in.Live = edited("", "").Live
	wantProblems(t, Build(in).Problems)
	wantProblems(
		t,
		Build(input(service(""), "certificate-name=nope")).Problems,
		"invalid certificate-name: from LB_DEFAULT_ANNOTATIONS",
	)
}

func TestTypeOfANewLoadBalancer(t *testing.T) {
	const proxy, network = "enable-proxy-protocol=true", model.RegionalNetwork
	for _, tc := range []struct {
		annotations, defaults   string
		former, byCluster, want model.Type
		reason                  string
	}{
		{annotations: "enable-proxy-protocol=false", want: network},
		{annotations: proxy, want: model.Regional, reason: "enable-proxy-protocol"},
		{defaults: proxy, want: model.Regional, reason: "enable-proxy-protocol"},
		{annotations: "certificate-id=" + siteCert, want: model.Regional, reason: "certificate-id"},
		{annotations: cookies, want: model.Regional, reason: "sticky-sessions-type"},
		{annotations: "hostname=a.example", want: model.Regional, reason: "hostname"},
		{annotations: proxy, byCluster: network, want: network},
		{defaults: "type=REGIONAL", byCluster: network, want: model.Regional},
		{defaults: "type=REGIONAL", former: network, want: network},
		{annotations: regional, former: network, want: model.Regional},
	} {
		in := input(service(tc.annotations), tc.defaults)
		in.Former.Type, in.Cluster.DefaultType = tc.former, tc.byCluster
		got := Build(in)
		if got.Spec.Type != tc.want || (got.RegionalFor == "") != (tc.reason == "") ||
			!strings.Contains(string(got.RegionalFor), tc.reason) {
			t.Errorf("%+v: got %s because %q", tc, got.Spec.Type, got.RegionalFor)
		}
	}
}

func TestImmutableFieldsOnlyWarn(t *testing.T) {
	in := edited(
		regional,
		"type=REGIONAL_NETWORK; network=INTERNAL; network-stack=IPV4; subnet-uuid=s; ip=192.0.2.7; size-unit=2",
	)
	in.Owner.Spec.LoadBalancerIP = "192.0.2.8"
	got, want := Build(in), in.Live.Spec
	want.Size = 2
	wantEqual(t, got.Spec, want)
	wantProblems(t, got.Problems, "unmet ip: 203.0.113.1", "unmet network: STILL OPEN", "unmet network-stack: DUALSTACK",
		"unmet subnet-uuid: none", "unmet type: replacement-overlap: 1h", "ineffective spec.loadBalancerIP: 203.0.113.1")

	in = edited(regional, "network-stack=IPV4; ip=203.0.113.1")
	in.Live.Stack = "" // not echoed
	wantProblems(t, Build(in).Problems)
	in.Live.IPv6 = "2001:db8::1"
	wantProblems(t, Build(in).Problems, "unmet network-stack: DUALSTACK")
}

func TestRequestedIP(t *testing.T) {
	for _, tc := range []struct {
		annotations, field, want string
		problems                 []string
	}{
		{"ip=192.0.2.7", "", "192.0.2.7", nil},
		{"", "192.0.2.7", "192.0.2.7", nil},
		{"ip=192.0.2.7", "192.0.2.7", "192.0.2.7", nil},
		{"ip=192.0.2.7", "192.0.2.8", "192.0.2.7", []string{"ineffective spec.loadBalancerIP: overruled"}},
		{"", "auto", "", []string{"ineffective spec.loadBalancerIP: not an IP"}},
	} {
		in := input(service(tc.annotations), "")
		in.Owner.Spec.LoadBalancerIP = tc.field
		got := Build(in)
		wantEqual(t, got.Spec.RequestedIP, tc.want)
		wantProblems(t, got.Problems, tc.problems...)
	}
}

func TestRemovedAnnotations(t *testing.T) {
	in := edited(
		withCert+"name=kept; size-unit=3; project-id=p; tls-cipher-policy=STRONG; enable-proxy-protocol=true; deny-rules=10.0.0.1",
		"",
	)
	want := Build(input(service(regional), "")).Spec
	want.Name, want.Size, want.Project, want.Ciphers = "kept", 3, "p", model.StrongCiphers
	wantEqual(t, Build(in).Spec, want)

	in.ResetName = true
	wantEqual(t, Build(in).Spec.Name, UIDName(in.Owner))
}

func TestInvalidSettingsKeepTheLiveOnesWhileNodesJoin(t *testing.T) {
	in := edited(regional+"enable-proxy-protocol=true; allow-rules=10.0.0.0/8", "name=new; allow-rules=10.0.0.0/88")
	want := in.Live.Spec
	want.Backends.Droplets = []model.DropletID{1, 2, 3}
	in.Live.HealthCheck.ProxyProtocol = nil
	in.Nodes = append(in.Nodes, node(3, "new"))
	wantEqual(t, Build(in).Spec, want)
}

func TestCertificateOnALiveLoadBalancer(t *testing.T) {
	in := edited(withCert, "certificate-name=nope; size-unit=2")
	got := Build(in)
	wantProblems(t, got.Problems, "unmet certificate-name: goes on serving")
	wantEqual(t, diff.Differing(got.Spec, in.Live.Spec), []diff.Field{diff.Size})
	wantEqual(t, got.Spec.Size, 2)

	wantProblems(
		t,
		Build(edited(regional, "certificate-name=nope")).Problems,
		"invalid certificate-name: not a certificate",
	)

	in = edited(withCert, "certificate-id="+siteCert)
	in.Certificate = certificate.Result{ID: "next", LetsEncryptName: "site-cert", Renewed: true}
	got = Build(in)
	wantProblems(t, got.Problems, `ineffective certificate-id: certificate-name: "site-cert"`)
	wantEqual(t, certificate.Served(got.Spec.Rules), "next")
}

func TestManifestsWithoutNodePortsOrNodes(t *testing.T) {
	for annotations, refusals := range map[string][]string{
		"network-stack=DUALSTACK": nil,
		regional:                  {"invalid spec.allocateLoadBalancerNodePorts: nodePort"},
		"override-health-check=":  {"invalid spec.allocateLoadBalancerNodePorts: nodePort"},
	} {
		in := input(
			service(annotations+"; node-selector=a=b", corev1.ServicePort{Port: 80}, corev1.ServicePort{Port: 81}),
			"",
		)
		in.Nodes = nil
		wantProblems(t, Build(in).Problems)
		in.Owner.Spec.AllocateLoadBalancerNodePorts = new(false)
		wantProblems(t, Build(in).Problems, refusals...)
	}
}

func TestAMisspeltListStaysOnTheLoadBalancer(t *testing.T) {
	const both = "allow-rules=10.0.0.1; deny-rules=10.0.0.2"
	allow, deny := []string{"ip:10.0.0.1"}, []string{"ip:10.0.0.2"}
	for after, want := range map[string]model.Firewall{
		"allow-rule=10.0.0.1":                       {Allow: allow, Deny: deny},
		"deny-rule=10.0.0.2":                        {Allow: allow, Deny: deny},
		"allow-rule=10.0.0.1; allow-rules=10.0.0.2": {Allow: deny},
		"size-units=2":                              {},
	} {
		wantEqual(t, Build(edited(both, after)).Spec.Firewall, want)
	}

	in := input(service("allow-rule=10.0.0.1"), "allow-rules=10.0.0.0/8")
	in.Live = edited(both, "").Live
	wantEqual(t, Build(in).Spec.Firewall, model.Firewall{Allow: allow, Deny: deny})
	wantProblems(t, Build(in).Problems, "unmet allow-rule: no more clients than it does now")
}

func TestSources(t *testing.T) {
	const standard = string(annotation.KeySourceRanges)
	for _, tc := range []struct {
		annotations string
		field, want []string
		problems    []string
	}{
		{"", nil, nil, nil},
		{"allow-rules=192.0.2.1", []string{" 10.0.0.0/8 "}, []string{"cidr:10.0.0.0/8"}, []string{"ineffective allow-rules: spec.loadBalancerSourceRanges"}},
		{"allow-rules=192.0.2.1; " + standard + "=10.0.0.0/8", nil, []string{"ip:192.0.2.1"}, []string{"ineffective " + standard + ": allow-rules"}},
		{"", []string{"10.0.0.0/8", "x"}, nil, []string{`invalid spec.loadBalancerSourceRanges: has "x"`}},
		{"", []string{""}, nil, []string{"invalid spec.loadBalancerSourceRanges: admits everyone"}},
		{"deny-rules=x", nil, nil, []string{"invalid deny-rules: not an address"}},
	} {
		in := input(service(tc.annotations), "")
		in.Owner.Spec.LoadBalancerSourceRanges = tc.field
		got := Build(in)
		wantEqual(t, got.Stated.Allow, tc.want)
		wantProblems(t, got.Problems, tc.problems...)
	}
}

func TestStatus(t *testing.T) {
	both := func(hostname string, mode corev1.LoadBalancerIPMode) []corev1.LoadBalancerIngress {
		return []corev1.LoadBalancerIngress{
			{IP: "203.0.113.1", Hostname: hostname, IPMode: &mode},
			{IP: "2001:db8::1", IPMode: &mode},
		}
	}
	for _, tc := range []struct {
		live, annotations string
		want              []corev1.LoadBalancerIngress
	}{
		{regional, "enable-proxy-protocol=true", both("", "VIP")},
		{regional + "tls-passthrough=true", "", both("", "VIP")},
		{"enable-proxy-protocol=true", "", both("", "Proxy")},
		{withCert, "", both("", "Proxy")},
		{withCert, "ip-mode=vip", both("", "VIP")},
		{regional, "ip-mode=proxy", both("", "Proxy")},
		{regional, "hostname=A.example", []corev1.LoadBalancerIngress{{Hostname: "a.example"}}},
		{regional, "hostname=a b", both("", "VIP")},
		{"type=REGIONAL_NETWORK; enable-proxy-protocol=true", "hostname=a.example; ip-mode=Proxy", both("a.example", "VIP")},
	} {
		in := edited(tc.live, tc.annotations)
		in.Owner.Spec.IPFamilies = []corev1.IPFamily{corev1.IPv4Protocol, corev1.IPv6Protocol}
		in.Live.IPv6 = "2001:db8::1"
		wantEqual(t, Status(in.Owner, in.Live).Ingress, tc.want)
		in.Live.IP = ""
		wantEqual(t, Status(in.Owner, in.Live).Ingress, nil)
	}
}
