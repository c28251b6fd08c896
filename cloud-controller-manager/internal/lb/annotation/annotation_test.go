package annotation

import (
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func full(key string) Key {
	if strings.Contains(key, "/") {
		return Key(key)
	}
	return Key(Prefix + key)
}

// annotate takes keys, short or full, and values by turns.
func annotate(pairs ...string) map[string]string {
	m := map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		m[string(full(pairs[i]))] = pairs[i+1]
	}
	return m
}

func TestValuesAreReadAsMeant(t *testing.T) {
	for _, tc := range []struct {
		key, text string
		want      any // nil: unset
	}{
		{"protocol", "HTTP", model.HTTP},
		{"protocol", " http2\n", model.HTTP2},
		{"protocol", " \n", nil},
		{"type", "regional_network", model.RegionalNetwork},
		{"tls-passthrough", "Yes", true},
		{"tls-passthrough", "ON", true},
		{"tls-passthrough", "1", true},
		{"tls-passthrough", "off", false},
		{"tls-passthrough", "F", false},
		{"tls-ports", "443, 8443", []int{443, 8443}},
		{"tls-ports", "8443\n443\t443,,", []int{443, 8443}},
		{"tls-ports", ",", nil},
		{"size-unit", "0", nil},
		{"size-unit", "250", 250},
		{"size-slug", "LB-Large", 6},
		{"healthcheck-check-interval-seconds", "900", 900},
		{"override-health-check", "", true},
		{"override-health-check", "false", true},
		{"name", " My.LB-1. ", "My.LB-1."},
		{"name", strings.Repeat("a", 255), strings.Repeat("a", 255)},
		{"certificate-name", "My Cert", "My Cert"},
		{"project-id", "AAAAAAAA-1111-4111-8111-111111111111", "aaaaaaaa-1111-4111-8111-111111111111"},
		{"hostname", "LB.Example.com.", "lb.example.com"},
		{"ip", "203.0.113.7", netip.MustParseAddr("203.0.113.7")},
		{"allow-rules", "203.0.113.7 10.0.0.0/8", []string{"cidr:10.0.0.0/8", "ip:203.0.113.7"}},
		{"allow-rules", "IP: 203.0.113.7,ip:203.0.113.7,", []string{"ip:203.0.113.7"}},
		{"allow-rules", "ip:10.1.2.3/8, cidr:192.0.2.1", []string{"cidr:10.0.0.0/8", "ip:192.0.2.1"}},
		{"allow-rules", "128.0.0.0/1 ::/0", []string{"cidr:128.0.0.0/1", "cidr:::/0"}},
		{"allow-rules", "2001:DB8::/32, ip:::1", []string{"cidr:2001:db8::/32", "ip:::1"}},
		{"target-protocol", "HTTPS", Targets{EveryPort: model.HTTPS}},
		{"target-protocol", "443: https, 8443:http2 443:https", Targets{443: model.HTTPS, 8443: model.HTTP2}},
	} {
		s := Parse(annotate(tc.key, tc.text), Defaults{})
		diff := cmp.Diff(tc.want, s.values[full(tc.key)].parsed, cmpopts.EquateComparable(netip.Addr{}))
		if diff != "" || len(s.Problems) > 0 {
			t.Errorf("%s: %q: problems %v, value (-want +got):\n%s", tc.key, tc.text, s.Problems, diff)
		}
		if given := s.Given(full(tc.key)); given != (tc.want != nil) {
			t.Errorf("%s: %q: Given is %v", tc.key, tc.text, given)
		}
	}
}

func TestUnreadableValuesNameKeyValueAndFix(t *testing.T) {
	for _, tc := range []struct{ key, text, fix string }{
		{"protocol", "htp", "tcp, http, https, http2, http3"},
		{"type", "GLOBAL", "REGIONAL, REGIONAL_NETWORK"},
		{"tls-passthrough", "enabled", `"true" or "false"`},
		{"sticky-sessions-type", "cookie", "none, cookies"},
		{"tls-ports", "443,https", `has "https"`},
		{"tls-ports", "0", "1 to 65535"},
		{"http3-port", "443,8443", "one of the Service's ports"},
		{"http3-port", "65536", "1 to 65535"},
		{"size-unit", "-1", "above 0"},
		{"size-unit", "99999999999", "whole number"},
		{"http-idle-timeout-seconds", "60s", "no unit"},
		{"healthcheck-healthy-threshold", "0", "above 0"},
		{"size-slug", "small", "lb-small"},
		{"name", "my_lb", "letters, digits"},
		{"name", "-lb", "starting with"},
		{"name", "lb-", "not ending"},
		{"name", "a\nb", "letters, digits"},
		{"name", strings.Repeat("a", 256), "at most 255"},
		{"hostname", "https://lb.example.com", "no scheme"},
		{"hostname", "203.0.113.7", "DNS name"},
		{"ip", "203.0.113.0/24", "IP address"},
		{"certificate-id", "a,b", "single UUID"},
		{"allow-rules", "10.0.0.0/8, office", `has "office"`},
		{"allow-rules", ",", "admits everyone"},
		{"allow-rules", "cidr:203.0.113.0/2", "would mean all of 192.0.0.0/2"},
		{"allow-rules", "10.0.0.0/8, 203.0.113.7/0", "would mean all of 0.0.0.0/0"},
		{"deny-rules", "2001:db8::/6", "would mean all of 2000::/6"},
		{"deny-rules", "ip:", "ip:203.0.113.7"},
		{"deny-rules", "fe80::1%eth0", "not an address"},
		{"target-protocol", "grpc", "http2"},
		{"target-protocol", "x:https", "443:https"},
		{"target-protocol", "443:http,443:https", "keep one"},
		{"node-selector", "pool in edge", "kubectl -l"},
		{"deny-rules", strings.Repeat("192.0.2.1,", 7000), "64 KiB"},
	} {
		key := full(tc.key)
		s := Parse(annotate(tc.key, tc.text), Defaults{})
		if len(s.Problems) != 1 || !s.Problems.Invalid() || !s.Unreadable(key) {
			t.Errorf("%s: %s: want one invalid problem, got %v", tc.key, Quote(tc.text), s.Problems)
			continue
		}
		for _, want := range []string{string(key), Quote(tc.text), tc.fix} {
			if got := s.Problems[0].String(); !strings.Contains(got, want) {
				t.Errorf("%s\nlacks %s", got, want)
			}
		}
	}
}

func TestAllProblemsComeAtOnceWorstFirst(t *testing.T) {
	s := Parse(
		annotate("type", "x", "protocol", "y", "floating-ip", "z", "size-unit", "2", "size-slug", "lb-small"),
		Defaults{},
	)
	var got []string
	for _, p := range s.Problems {
		got = append(got, p.Severity.String()+" "+p.Key.Short())
	}
	want := []string{"invalid protocol", "invalid size-slug", "invalid type", "ineffective floating-ip"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnEmptyDenyListIsUnsetAndWarns(t *testing.T) {
	s := Parse(annotate("deny-rules", " , "), Defaults{})
	if s.Given(DenyRules.Key) || s.Problems.Invalid() || len(s.Problems.Resembling(DenyRules.Key)) != 1 {
		t.Errorf("Given is %t, with problems %v", s.Given(DenyRules.Key), s.Problems)
	}
}

func TestUnknownKeysGetTheNearestRealOne(t *testing.T) {
	for typed, meant := range map[string]Key{
		Prefix + "id": KeyID,
		"kubernetes.digitalocean.com/load-balancer-name":            KeyName,
		"kubernetes.digitalocean.com/loadbalancer-id":               KeyID,
		"kubernetes.digitalocean.com/firewall-manged":               KeyFirewallManaged,
		"service.beta.kubernetes.io/do-load-balancer-type":          KeyType,
		"service.beta.kubernetes.io/do-loadbalncer-name":            KeyName,
		"service.beta.kubernetes.io/do-lb-name":                     KeyName,
		"service.beta.kubernetes.io/digitalocean-loadbalancer-name": KeyName,
		"service.beta.kubernetes.io/do-load-balancer-internal":      Network.Key,
		"service.beta.kubernetes.io/loadbalancer-source-ranges":     KeySourceRanges,
		"service.kubernetes.io/do-loadbalancer-protocol":            Protocol.Key,
		"do-loadbalancer-name":                                      KeyName,
		"service.beta.kubernetes.io/do-protocol":                    Protocol.Key,
		Prefix + "Name":                                             KeyName,
		Prefix + "tpye":                                             KeyType,
		Prefix + "size_unit":                                        KeySizeUnit,
		Prefix + "health-check-path":                                HealthCheckPath.Key,
		Prefix + "healthcheck-interval-seconds":                     HealthCheckInterval.Key,
		Prefix + "proxy-protocol":                                   ProxyProtocol.Key,
		Prefix + "https-ports":                                      TLSPorts.Key,
		Prefix + "firewall-managed":                                 KeyFirewallManaged,
		Prefix + "allow-list":                                       KeyAllowRules,
		Prefix + "whitelist-source-range":                           KeyAllowRules,
		Prefix + "blocklist":                                        DenyRules.Key,
		Prefix + "private":                                          Network.Key,
		Prefix + "keep":                                             KeyDeletionPolicy,
		Prefix + "prevent-deletion":                                 KeyDeletionPolicy,
		Prefix + "retain-policy":                                    KeyDeletionPolicy,
		Prefix + "floating-ip":                                      "",
		Prefix + "tag":                                              "",
		Prefix:                                                      "",
	} {
		problems := Parse(map[string]string{typed: "x"}, Defaults{}).Problems
		if len(problems) != 1 || problems[0].Severity != Ineffective || problems[0].Meant != meant ||
			!strings.Contains(problems[0].Detail, string(meant)) {
			t.Errorf("%s: got %+v, want it taken for %q", typed, problems, meant)
		}
	}
}

func TestOtherToolsKeysAreLeftAlone(t *testing.T) {
	for _, key := range []string{
		"service.beta.kubernetes.io/aws-load-balancer-type",
		"service.beta.kubernetes.io/azure-load-balancer-internal",
		"service.kubernetes.io/topology-mode",
		"load-balancer.hetzner.cloud/name",
		"external-dns.alpha.kubernetes.io/hostname",
		"kubectl.kubernetes.io/last-applied-configuration",
		"doks.digitalocean.com/managed",
		"example.com/deletion-policy",
		"example.com/docs",
		"name",
	} {
		if s := Parse(map[string]string{key: "x"}, Defaults{}); len(s.Problems) > 0 || s.Identity != (Identity{}) {
			t.Errorf("%s: got %v and %+v", key, s.Problems, s.Identity)
		}
	}
}

func TestIdentity(t *testing.T) {
	blocked := Identity{BlocksDeletion: true}
	frozen := Identity{BlocksDeletion: true, DisownUnreadable: true}
	for _, tc := range []struct {
		annotations map[string]string
		want        Identity
	}{
		{nil, Identity{}},
		{
			annotate("name", " Web ", string(KeyID), " not/an id ", "hostname", "A.example", "adopt-by-name", "yes", "deletion-policy", "Retain"),
			Identity{Name: "Web", ID: "not/an id", Hostname: "a.example", AdoptByName: true, DeletionPolicy: PolicyRetain},
		},
		{annotate("name", "a b"), Identity{NameUnreadable: true}},
		{annotate(string(KeyDisown), "true"), Identity{Disown: true}},
		{annotate("disown", "true"), Identity{Disown: true}},
		{annotate("disown", "on", string(KeyDisown), "true"), Identity{Disown: true}},
		{annotate("disown", "false", "deletion-policy", "delete"), Identity{DeletionPolicy: PolicyDelete}},
		{annotate("disown", "false", string(KeyDisown), "true"), frozen},
		{annotate("disown", "ture"), frozen},
		{annotate(string(KeyDisown), "ture"), frozen},
		{annotate("deletion-policy", "keep"), blocked},
		{annotate("delete-policy", "retain"), blocked},
		{annotate("deletionPolicy", "retain"), blocked},
		{annotate("retention-policy", "retain"), blocked},
		{annotate("retain", "true"), blocked},
		{annotate("disowned", "true"), blocked},
		{annotate("disown-on-delete", "true"), blocked},
		{annotate("service.kubernetes.io/do-loadbalancer-deletion-policy", "retain"), blocked},
		{annotate("service.kubernetes.io/do-loadbalancer-disonw", "true"), blocked},
		{annotate("service.kubernetes.io/loadbalancer-disown", "true"), blocked},
		{annotate("kubernetes.digitalocean.com/disown", "true"), blocked},
		{annotate("mooring.dev/deletion-policy", "retain"), blocked},
		{map[string]string{"deletion-policy": "retain"}, blocked},
		{annotate("protocol", "bogus", "floating-ip", "true"), Identity{}},
	} {
		if got := IdentityOf(tc.annotations); got != tc.want {
			t.Errorf("%v:\n got %+v\nwant %+v", tc.annotations, got, tc.want)
		}
	}
}

func TestCertificateIDWinsOverName(t *testing.T) {
	if id, name := Parse(
		annotate("certificate-id", "abc", "certificate-name", "site"),
		Defaults{},
	).Certificate(); id != "abc" ||
		name != "" {
		t.Errorf("got %q and %q", id, name)
	}
}

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		"web":                      `"web"`,
		"a\n\x1b[31m\"%s":          `"a\n\x1b[31m\"%s"`,
		strings.Repeat("é", 61):    `"` + strings.Repeat("é", 60) + `"...`,
		strings.Repeat("\xff", 31): `"` + strings.Repeat(`\xff`, 30) + `"...`,
	} {
		if got := Quote(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEveryDeclarationIsUniqueAndDocumented(t *testing.T) {
	for _, info := range catalogue {
		if find(info.Key) != info {
			t.Errorf("%s is declared twice", info.Key)
		}
		if !slices.Contains(sections, info.Section) || info.Doc == "" ||
			strings.ContainsAny(info.Doc+info.Values+info.Absent, "|\n") {
			t.Errorf("%s needs a section, and a doc that fits a table cell", info.Key)
		}
	}
}
