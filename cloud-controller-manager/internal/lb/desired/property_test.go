package desired

import (
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"
	"pgregory.net/rapid"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

var fragments = []string{
	regional,
	regional,
	withCert,
	withCert,
	cookies,
	"type=REGIONAL_NETWORK",
	"network=INTERNAL",
	"network-stack=DUALSTACK",
	"name=a",
	"name=b",
	"size-unit=2",
	"size-slug=lb-large",
	"project-id=p",
	"subnet-uuid=s",
	"ip=192.0.2.7",
	"hostname=a.example",
	"certificate-id=nope",
	"protocol=http",
	"protocol=http2",
	"protocol=http3",
	"http-ports=80,443",
	"tls-ports=8443",
	"http2-ports=443",
	"http3-port=443",
	"tls-passthrough=true",
	"tls-cipher-policy=STRONG",
	"target-protocol=https",
	"target-protocol=443:http2",
	"redirect-http-to-https=true",
	"enable-proxy-protocol=true",
	"http-idle-timeout-seconds=90",
	"override-health-check=",
	"healthcheck-path=/x",
	"healthcheck-port=443",
	"healthcheck-protocol=tcp",
	"allow-rules=10.1.2.3/8 192.0.2.1",
	"deny-rules=::1",
	"node-selector=pool=edge",
	"node-selector=(",
	"protocol=" + strings.Repeat("\x00", 999),
	"sticky-sessions-type=cookies",
	"ip-mode=Proxy",
	"tls-ports=" + strings.Repeat(
		"x",
		999,
	),
	"tls-passthrough=si",
	"sticky-sessions-cookie-ttl=0",
	"healthcheck-port=http",
}

var anyInput = rapid.Custom(func(t *rapid.T) Input {
	annotations := rapid.SliceOfN(rapid.SampledFrom(fragments), 0, 6).Draw(t, "annotations")
	servicePorts := rapid.SliceOfNDistinct(rapid.SampledFrom(ports(tcp(80), tcp(443), tcp(8443), udp(53), udp(443))), 1, 4, rapid.ID).
		Draw(t, "ports")
	in := input(
		service(strings.Join(annotations, "; "), servicePorts...),
		rapid.SampledFrom([]string{"", "", "type=REGIONAL", "tls-ports=80,size-unit=5"}).Draw(t, "defaults"),
	)
	in.Nodes = nil
	for _, id := range rapid.SliceOfN(rapid.IntRange(1, 6), 0, 5).Draw(t, "nodes") {
		in.Nodes = append(in.Nodes, node(model.DropletID(id), []string{"edge", "web"}[id%2]))
	}
	return in
})

// echo is a reply to the request, as unlike it as the API may make it.
func echo(t *rapid.T, spec model.Spec) *model.LoadBalancer {
	spec.Rules = rapid.Permutation(spec.Rules).Draw(t, "rules")
	spec.Firewall.Allow = rapid.Permutation(spec.Firewall.Allow).Draw(t, "allow")
	spec.Size = max(spec.Size, 1)
	if rapid.Bool().Draw(t, "terse") {
		spec.Stack, spec.HealthCheck.ProxyProtocol = "", nil
	}
	return stored(spec)
}

func TestOneWriteSettlesAnyEdit(t *testing.T) {
	creatable := anyInput.Filter(func(in Input) bool { return !Build(in).Problems.Invalid() })
	rapid.Check(t, func(t *rapid.T) {
		in := creatable.Draw(t, "first")
		live := echo(t, Build(in).Spec)
		for range 8 {
			in.Live = live
			if changes := diff.Differing(Build(in).Spec, live.Spec); len(changes) > 0 {
				t.Fatalf("%v still plans %v", in.Owner.Service.Annotations, changes)
			}

			in = anyInput.Draw(t, "edit")
			in.Live = live
			got := Build(in)
			fields := diff.Differing(got.Spec, live.Spec)
			if got.Problems.Invalid() &&
				(widens(live.Spec, got.Spec) || !sets.New(diff.Backends, diff.Rules, diff.HealthCheck, diff.Firewall).HasAll(fields...)) {
				t.Fatalf("%v changes %v in spite of %v", in.Owner.Service.Annotations, fields, got.Problems)
			}
			if s := got.Spec; s.Type != live.Type || s.Network != live.Network || s.Stack != live.Stack ||
				s.Subnet != live.Subnet ||
				s.RequestedIP != "" {
				t.Fatalf("an immutable field moved from %+v to %+v", live.Spec, s)
			}
			for _, p := range got.Problems {
				if line := p.String(); strings.HasSuffix(line, "...") || strings.Contains(line, "%!") {
					t.Fatalf("the fix is cut off or garbled: %s", line)
				}
			}
			live = echo(t, diff.Apply(live.Spec, got.Spec, fields...))
		}
	})
}

func TestValidSettingsGiveRulesThatTheAPIAccepts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			got := Build(anyInput.Draw(t, "input"))
			if got.Problems.Invalid() {
				continue
			}
			for _, r := range got.Spec.Rules {
				secured := r.Certificate != "" || r.Passthrough
				if secured != r.SpeaksTLS() || r.Certificate != "" && r.Passthrough || r.TargetProtocol == model.HTTP3 ||
					(r.EntryProtocol == model.UDP) != (r.TargetProtocol == model.UDP) {
					t.Fatalf("impossible rule %+v", r)
				}
			}
		}
	})
}

// widens reports whether a port is new, or a client is.
func widens(from, to model.Spec) bool {
	newPort := slices.ContainsFunc(to.Rules, func(r model.Rule) bool {
		return !slices.ContainsFunc(from.Rules, entersAs(r.EntryProtocol, r.EntryPort))
	})
	known := coveredBy(from.Firewall.Allow)
	return newPort ||
		len(from.Firewall.Allow) > 0 &&
			(len(to.Firewall.Allow) == 0 || slices.ContainsFunc(to.Firewall.Allow, func(s string) bool { return !known(s) })) ||
		!sets.New(to.Firewall.Deny...).HasAll(from.Firewall.Deny...)
}
