package desired

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func TestWhatANetworkLoadBalancerCannotGive(t *testing.T) {
	for annotations, want := range map[string][]string{
		"certificate-name=site-cert":                {"unmet certificate-name: ends no TLS; remove it, or create a new Service"},
		"certificate-id=not one":                    {"unmet certificate-id: ends no TLS"},
		"certificate-secret=tls":                    {"unmet certificate-secret: ends no TLS"},
		"enable-proxy-protocol=true":                {"unmet enable-proxy-protocol: sends no PROXY header"},
		"protocol=https":                            {"unmet protocol: ends no TLS"},
		"tls-ports=443; http2-ports=80":             {"unmet http2-ports: ends no TLS", "unmet tls-ports: ends no TLS"},
		"tls-passthrough=true; http3-port=443":      {"unmet http3-port: ends no TLS", "ineffective tls-passthrough: no effect"},
		"tls-passthrough=true; tls-ports=443":       {"ineffective tls-passthrough: no effect", "ineffective tls-ports: no effect"},
		"tls-passthrough=true; protocol=https":      {"ineffective protocol: no effect", "ineffective tls-passthrough: no effect"},
		"protocol=udp; enable-proxy-protocol=false": {"ineffective protocol: no effect"},
	} {
		t.Run(annotations, func(t *testing.T) {
			in := edited("", annotations)
			in.Owner.Spec.Ports, in.Nodes = ports(tcp(80), tcp(443), tcp(8080)), append(in.Nodes, node(3, "web"))
			got := Build(in)
			wantProblems(t, got.Problems, want...)
			wantEqual(t, len(got.Spec.Rules), 3)
			wantEqual(t, got.Spec.Backends.Droplets, ids{1, 2, 3})
		})
	}
}

func TestWhatAMemberOfANetworkLoadBalancerCannotHave(t *testing.T) {
	for annotations, want := range map[string]string{
		"certificate-name=site-cert": "unmet certificate-name: join a SharedLoadBalancer",
		"enable-proxy-protocol=true": "unmet enable-proxy-protocol: sends no PROXY header",
	} {
		wantProblems(t, MemberProblemsOn(model.RegionalNetwork, input(service("shared=edge; "+annotations), "")), want)
		wantProblems(t, MemberProblemsOn(model.Regional, input(service("shared=edge; "+annotations), "")))
	}
}

func TestAPublicLoadBalancerIsFirstSaidToBeStillOpen(t *testing.T) {
	const awsInternal = "service.beta.kubernetes.io/aws-load-balancer-internal=true"
	for _, test := range []struct {
		before, after string
		isOpen        bool
	}{
		{"", "network=INTERNAL", true},
		{"", "network=INTERNL", true},
		{"", "netwrk=INTERNAL", true},
		{"", awsInternal, true},
		{"", "allow-rule=10.0.0.1", true},
		{"", "allow-rules=nonsense", true},
		{"allow-rules=10.0.0.1", "allow-rule=10.0.0.1", false},
		{"network=INTERNAL", "netwrk=INTERNAL", false},
		{"", "shard=edge", false},
	} {
		problems := Build(edited(test.before, test.after)).Problems
		if len(problems) != 1 || strings.HasPrefix(problems[0].Detail, stillOpen) != test.isOpen {
			t.Errorf("%+v: got %q", test, problems)
		}
	}
}

func TestAMemberIsNeverToldToLetMoreClientsIn(t *testing.T) {
	public := SharedLB{Name: "edge", Spec: Build(input(service(""), "")).Spec}
	for _, annotations := range []string{"allow-rules=10.0.0.0/8", "deny-rules=10.0.0.1", "network=INTERNAL"} {
		problems := BuildMemberPart(input(service("shared=edge; "+annotations), ""), public).Problems
		if len(problems) != 1 {
			t.Fatalf("%s: got %q", annotations, problems)
		}
		_, removed, _ := strings.Cut(problems[0].String(), "remove ")
		wantEqual(t, removed, string(annotation.KeyShared))
	}
}

func manyPorts(n int) (all []corev1.ServicePort) {
	for i := range n {
		all = append(all, tcp(int32(443+i)))
	}
	return all
}

func manySources(network, n int) string {
	all := make([]string, n)
	for i := range all {
		all[i] = fmt.Sprintf("10.%d.%d.%d/32", network, i/256, i%256)
	}
	return strings.Join(all, ",")
}

func TestLimits(t *testing.T) {
	for name, tc := range map[string]struct {
		annotations, ranges string
		ports               int
		want                []string
	}{
		"at the limits":      {annotations: withCert + "http3-port=443; allow-rules=" + manySources(1, 499) + "; deny-rules=192.0.2.1", ports: 39},
		"ports":              {ports: 41, want: []string{"invalid spec.ports: needs 41 forwarding rules, and DigitalOcean allows a load balancer at most 40"}},
		"HTTP/3 adds a rule": {annotations: withCert + "http3-port=443", ports: 40, want: []string{"invalid spec.ports: 41 forwarding rules"}},
		"two HTTP/3 rules":   {annotations: withCert + "protocol=http3; tls-ports=443", ports: 3, want: []string{"invalid protocol: makes 2 HTTP/3 rules"}},
		"allow-list":         {annotations: "allow-rules=" + manySources(1, 501), want: []string{"invalid allow-rules: 501 allow entries, and DigitalOcean allows a load balancer at most 500"}},
		"source ranges":      {ranges: manySources(1, 501), want: []string{"invalid spec.loadBalancerSourceRanges: at most 500"}},
		"both lists full":    {annotations: "allow-rules=" + manySources(1, 500) + "; deny-rules=" + manySources(2, 500)},
		"deny list":          {annotations: "allow-rules=" + manySources(1, 200) + "; deny-rules=" + manySources(2, 501), want: []string{"invalid deny-rules: 501 deny entries"}},
		"both lists":         {annotations: "allow-rules=" + manySources(1, 501) + "; deny-rules=" + manySources(2, 502), want: []string{"invalid allow-rules: 501 allow", "invalid deny-rules: 502 deny"}},
		"repeats count once": {annotations: "allow-rules=" + manySources(1, 300) + "," + manySources(1, 300)},
	} {
		t.Run(name, func(t *testing.T) {
			in := input(service(tc.annotations, manyPorts(tc.ports)...), "")
			in.Owner.Spec.LoadBalancerSourceRanges = strings.FieldsFunc(tc.ranges, func(r rune) bool { return r == ',' })
			got := Build(in)
			wantProblems(t, got.Problems, tc.want...)

			// A load balancer that DigitalOcean has let go over a limit is taken as it is.
			in.Live = stored(got.Spec)
			taken := Build(in)
			wantProblems(t, taken.Problems)
			wantEqual(t, diff.Differing(taken.Spec, got.Spec), nil)
		})
	}
	wantProblems(t, MemberProblems(input(service("shared=edge", manyPorts(41)...), "")), "invalid spec.ports: at most 40")
}

func TestHostnameThatExternalDNSPublishes(t *testing.T) {
	const alpha, stable = "external-dns.alpha.kubernetes.io/", "external-dns.kubernetes.io/"
	for annotations, warns := range map[string]bool{
		alpha + "hostname=lb.example.com":                                    true,
		stable + "hostname=lb.example.com":                                   true,
		alpha + "hostname=www.example.com, LB.Example.com. ,api.example.com": true,
		alpha + "hostname=www.example.com,sub.lb.example.com":                false,
		alpha + "hostname=lb.example.com; " + alpha + "target=192.0.2.1":     false,
		alpha + "internal-hostname=lb.example.com":                           false,
	} {
		var want []string
		if warns {
			want = append(want, "ineffective hostname: CNAME of itself")
		}
		wantProblems(t, Build(input(service("hostname=lb.Example.com.; "+annotations), "")).Problems, want...)
	}
	wantProblems(t, Build(input(service(alpha+"hostname=lb.example.com,"), "")).Problems)
}

func TestResets(t *testing.T) {
	const check = regional + "override-health-check=; healthcheck-path=/up; healthcheck-check-interval-seconds=30"
	for _, tc := range []struct{ before, after, want string }{
		{withCert + cookies, withCert + cookies, ""},
		{regional, withCert + "protocol=http; enable-proxy-protocol=true", ""},
		{regional + "size-unit=3; name=old; allow-rules=192.0.2.1", "", ""},
		{regional + "enable-proxy-protocol=true; protocol=http", "enable-proxy-protocol=false; protocol=tcp", ""},
		{regional + "enable-proxy-protocol=true; http-idle-timeout-seconds=120", "", `PROXY protocol "on" (enable-proxy-protocol) idle timeout "120s" (http-idle-timeout-seconds)`},
		{regional + "protocol=http; " + cookies, "protocol=http", `sticky sessions "cookie sid for 60s" (sticky-sessions-type)`},
		{regional + "enable-backend-keepalive=true", "size-unit=many", `backend keepalive "on" (enable-backend-keepalive)`},
		{withCert, "", `forwarding rules "https:443 to http:30443 with certificate ` + siteCert + `" (spec.ports, protocol and the TLS keys)`},
		{check, check, ""},
		{check, "", `health check "http:30080 /up every 30s, timeout 5s, healthy after 5, unhealthy after 3" (override-health-check with healthcheck-path, healthcheck-check-interval-seconds)`},
	} {
		in := edited(tc.before, tc.after)
		wantEqual(t, Build(in).Resets, nil)
		in.TakingOver = true
		wantEqual(t, strings.Trim(fmt.Sprint(Build(in).Resets), "[]"), tc.want)
	}

	in := edited(regional, "")
	in.TakingOver, in.Owner.Spec.Ports = true, ports(tcp(80))
	in.Live.HealthCheck = model.HealthCheck{
		Protocol:           model.HTTP,
		Port:               80,
		Path:               "/",
		IntervalSeconds:    10,
		TimeoutSeconds:     5,
		HealthyThreshold:   3,
		UnhealthyThreshold: 5,
	}
	wantEqual(
		t,
		fmt.Sprint(Build(in).Resets),
		`[forwarding rules "tcp:443 to tcp:30443" (spec.ports, protocol and the TLS keys)]`,
	)
}

func TestWhyNoNodeIsABackend(t *testing.T) {
	const add = "add a Node that can be one"
	tainted, deleted, private, foreign := node(1, "web"), node(2, "web"), node(3, "web"), node(4, "web")
	tainted.Leaving, tainted.Taint, deleted.Leaving, private.Droplet.PublicIPv4, foreign.Droplet.VPC = true, "karpenter.sh/disrupted", true, "", "other"
	for _, tc := range []struct {
		annotations string
		nodes       []*Node
		excluded    sets.Set[string]
		want        string
	}{
		{want: "The cluster has no Node; add one"},
		{excluded: sets.New("a"), want: "Every Node has the label " + corev1.LabelNodeExcludeBalancers + "; take that label off a Node, or " + add},
		{nodes: []*Node{tainted, deleted}, want: "Every Node has the taint karpenter.sh/disrupted, or is being deleted; have the autoscaler keep a Node, or " + add},
		{nodes: []*Node{private}, want: "Every Node lacks a public IPv4 address; set " + string(annotation.KeyType) + " to REGIONAL, which reaches private Nodes, or " + add},
		{nodes: []*Node{foreign}, want: "Every Node is skipped, as its own message says; " + add},
		{annotations: "node-selector=pool=gpu", nodes: []*Node{tainted}, want: "Every Node is left out by " + string(annotation.NodeSelector.Key) + ` "pool=gpu"; label a Node to match, or correct the selector, or ` + add},
		{nodes: []*Node{tainted, node(5, "web")}, excluded: sets.New("a")},
	} {
		in := input(service(tc.annotations), "")
		in.Nodes, in.Excluded = tc.nodes, tc.excluded
		wantEqual(t, Build(in).WhyNoBackends, tc.want)
	}
}

func TestOnlyALocalServiceHearsWhatTheOverrideCosts(t *testing.T) {
	in := input(service("healthcheck-path=/up"), "")
	wantProblems(t, Build(in).Problems, "ineffective healthcheck-path: override-health-check, or remove this annotation")
	in.Owner.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyLocal
	wantProblems(t, Build(in).Problems, "ineffective healthcheck-path: so rollouts drop connections")
}
