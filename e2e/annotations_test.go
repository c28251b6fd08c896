package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

const (
	regionalKind = "REGIONAL EXTERNAL DUALSTACK"
	networkKind  = "REGIONAL_NETWORK EXTERNAL IPV4"
)

// These are Services that users of the incumbent reported trouble with.
func TestAnnotationsAsPeopleWriteThem(t *testing.T) {
	const regional, p = "type=REGIONAL; ", harness.Prefix
	cases := map[string]struct {
		annotations string
		option      harness.ServiceOption
		want        facts
		created     string   // in the LoadBalancerCreated event
		warning     []string // in an event and in the condition
	}{
		"proxy-protocol": {
			annotations: "enable-proxy-protocol=true", created: p + "enable-proxy-protocol",
			want: facts{"kind": regionalKind, "proxy": "true", "status": "v4/Proxy v6/Proxy"},
		},
		"certificate": {
			annotations: "certificate-name=site",
			created:     p + "certificate-name",
			want: facts{
				"kind":   regionalKind,
				"rules":  "https:443>http:n443+site tcp:80>tcp:n80",
				"status": "v4/Proxy v6/Proxy",
			},
		},
		"hostname-on-network": {
			annotations: "type=REGIONAL_NETWORK; hostname=LB.example.com",
			want: facts{
				"kind":   networkKind,
				"status": "v4/VIP lb.example.com",
			},
			warning: []string{p + "hostname", "REGIONAL"},
		},
		"path-without-override": {
			annotations: "healthcheck-path=/ready",
			want: facts{
				"check": "http:10256/healthz",
			},
			warning: []string{p + `healthcheck-path: "/ready"`, p + "override-health-check"},
		},
		"override-false": {
			annotations: "override-health-check=false",
			want: facts{
				"check": "tcp:n80",
			},
			warning: []string{p + `override-health-check: "false"`, "turns the override on"},
		},
		"absent-tls-port": {
			annotations: regional + "tls-ports=443", option: harness.Ports(harness.TCP(80)),
			want: facts{"rules": "tcp:80>tcp:n80"}, warning: []string{p + `tls-ports: "443"`, "spec.ports"},
		},
		"http2-on-443": {
			annotations: withSiteCert + "protocol=http2", option: harness.Ports(harness.TCP(443)),
			want: facts{"rules": "https:443>http:n443+site"}, warning: []string{p + `protocol: "http2"`, p + "http2-ports"},
		},
		"loosely-typed": {
			annotations: "type=regional\n; protocol=HTTP; tls-ports=443, 8443,; tls-passthrough=Yes; size-unit=; deny-rules=192.0.2.1 10.0.0.0/8",
			option:      harness.Ports(harness.TCP(80), harness.TCP(443), harness.TCP(8443)),
			want: facts{
				"rules": "http:80>http:n80 https:443>https:n443+passthrough https:8443>https:n8443+passthrough",
				"deny":  "cidr:10.0.0.0/8 ip:192.0.2.1", "status": "v4/VIP v6/VIP",
			},
		},
		"https-to-backends": {
			annotations: withSiteCert + "target-protocol=https",
			want:        facts{"rules": "https:443>https:n443+site tcp:80>tcp:n80"},
		},
		"own-ip": {
			option: func(s *corev1.Service) { s.Spec.LoadBalancerIP = "192.0.2.77" },
			want:   facts{"ip": "192.0.2.77"},
		},
		"placed": {
			annotations: "ip=192.0.2.78; subnet-uuid=" + otherUUID,
			want:        facts{"ip": "192.0.2.78", "subnet": otherUUID},
		},
		"other-clouds": {
			annotations: "service.beta.kubernetes.io/aws-load-balancer-type=nlb",
			want:        facts{"kind": networkKind},
		},
		"id-key": {annotations: "id=x", warning: []string{p + "id", harness.IDAnnotation}},
		"name-key": {
			annotations: "kubernetes.digitalocean.com/load-balancer-name=x",
			warning:     []string{"load-balancer-name", p + "name"},
		},
		"several-keys": {
			annotations: "health-check-path=/; healthcheck-interval-seconds=9; floating-ip=true",
			want: facts{
				"interval": "3",
			},
			warning: []string{p + "healthcheck-path", p + "healthcheck-check-interval-seconds", p + "floating-ip"},
		},
	}
	e := harness.New(t)
	addCertificates(e)
	for name, tc := range cases {
		if tc.option == nil {
			createAnnotated(e, name, tc.annotations)
		} else {
			createAnnotated(e, name, tc.annotations, tc.option)
		}
	}
	// The type is fixed at creation, so a near miss of its key creates nothing.
	typeKey := createAnnotated(e, "type-key", "service.beta.kubernetes.io/do-load-balancer-type=REGIONAL")
	e.Start()
	typeKey.WaitEvent("InvalidConfiguration", p+"type")
	typeKey.WaitCondition(harness.Synced, false, p+"type")
	for name, tc := range cases {
		s := e.Service("default", name)
		waitFacts(e, s, s.WaitReady().ID, tc.want)
		s.WaitEvent("LoadBalancerCreated", tc.created)
		s.WaitCondition(harness.Synced, true, tc.warning...)
		for _, text := range tc.warning {
			s.WaitEvent("IneffectiveAnnotation", text)
		}
	}
	e.Settled()
	for name, tc := range cases {
		if tc.warning == nil {
			e.Service("default", name).WantNoWarnings(letsEncryptDNS)
		}
	}
	e.Equal("cloud writes", len(e.CloudWrites()), len(cases))
}

func TestABadEditKeepsTheLastGoodSettingsWhileNodesJoin(t *testing.T) {
	e := harness.New(t, roomyCloud(dosim.Quirks{HideHealthCheckProxyProtocol: true, RefuseIPv6Sources: true}))
	e.Start()
	const good = "enable-proxy-protocol=true; allow-rules=10.0.0.0/8; protocol=http; http-idle-timeout-seconds=90"
	web := createAnnotated(e, "web", good)
	id := web.WaitReady().ID
	before := factsOf(e, web, id)

	for i, bad := range []struct {
		annotations, reason string
		texts               []string
	}{
		{"protocol=htp; allow-rules=10.0.0.0/88; http-idle-timeout-seconds=99", "InvalidConfiguration", []string{`protocol: "htp"`, `allow-rules: "10.0.0.0/88"`}},
		{"deny-rules=" + strings.Repeat("192.0.2.1\n", 7000), "InvalidConfiguration", []string{"deny-rules", "64 KiB"}},
		// Only the API can judge these two.
		{"http-idle-timeout-seconds=9000", "CloudRefused", []string{"idle"}},
		{"allow-rules=2001:db8::/32", "CloudRefused", []string{"2001:db8::/32"}},
	} {
		web.Update(
			append([]harness.ServiceOption{harness.Unannotate("deny-rules")}, annotated(good+"; "+bad.annotations)...)...)
		web.WaitCondition(harness.Synced, false, bad.texts...)
		for _, text := range bad.texts {
			web.WaitEvent(bad.reason, text)
		}
		before["backends"] += " " + e.AddNode(fmt.Sprint("node-", 3+i)).Name
		waitFacts(e, web, id, before)
		if sent := e.LB(id).HealthCheck.ProxyProtocol; sent == nil || *sent {
			t.Errorf("after %s, kube-proxy's health check is sent with PROXY protocol", bad.texts)
		}
	}
	web.Update(annotated(good + "; protocol=tcp")...)
	waitFacts(e, web, id, before.with(facts{"rules": "tcp:443>tcp:n443 tcp:80>tcp:n80"}))
	web.WaitCondition(harness.Synced, true)

	web.Update(harness.Unannotate("allow-rules"))
	waitFacts(e, web, id, facts{"allow": ""})
	web.Update(harness.Annotate("allow-rules", "10.0.0.0/8, 2001:db8::/32"))
	web.WaitEvent("CloudRefused", "STILL OPEN TO EVERYONE")
	web.Update(annotated(good)...)
	waitFacts(e, web, id, before)

	// Neither kind of mistake may give a new Service a load balancer that is open to everyone.
	createAnnotated(e, "unreadable", "allow-rules=office").WaitEvent("InvalidConfiguration", `"office"`)
	refused := createAnnotated(e, "refused", "allow-rules=2001:db8::/32")
	refused.WaitEvent("CloudRefused", "2001:db8::/32")
	refused.Delete().WaitGone() // or it is tried again at each resync
	e.Settled()
	e.WantTotals(1, 0)
	for _, event := range e.Events() {
		if len(event.Message) >= 1024 || strings.Contains(event.Message, "192.0.2.1\n") {
			t.Errorf("an event is too long, or has raw text: %s", event)
		}
	}
}

func TestNodeSelectorFollowsLabels(t *testing.T) {
	e := harness.New(t)
	first, second := e.Nodes[0], e.Nodes[1]
	e.Start()
	web := createAnnotated(e, "web", "node-selector=pool=edge")
	web.WaitCondition(harness.Synced, false, "matches no Node")
	e.WantTotals(0, 0)

	first.Update(inPool("edge"))
	id := web.WaitReady().ID
	e.WaitBackends(id, first)
	second.Update(inPool("edge"))
	e.WaitBackends(id, first, second)
	first.Update(inPool("batch"))
	e.WaitBackends(id, second)

	web.Update(harness.Annotate("node-selector", "pool in (edge"))
	web.WaitEvent("InvalidConfiguration", "not a label selector")
	third := e.AddNode("node-3", inPool("edge"))
	e.WaitBackends(id, second, third)

	web.Update(harness.Annotate("node-selector", "pool=gpu"))
	web.WaitCondition(harness.Synced, false, `"pool=gpu"`, "matches no Node")
	e.Settled()
	e.Equal("the backends", e.LB(id).DropletIDs, harness.DropletIDs(second, third))
}

func TestDefaultAnnotations(t *testing.T) {
	e := harness.New(t)
	bad := e.Start(harness.Setting("LB_DEFAULT_ANNOTATIONS", "name=shared,protocol=htp,size-unti=2"))
	if bad.WaitExit() == 0 {
		t.Error("the controller accepted bad defaults")
	}
	e.Contains("the error", bad.Log(), "LB_DEFAULT_ANNOTATIONS", harness.Prefix+"name", "htp", harness.Prefix+"size-unit")

	e.Start(
		harness.Setting(
			"LB_DEFAULT_ANNOTATIONS",
			"size-unit=2,protocol=http,deny-rules=192.0.2.1,192.0.2.2,deletion-policy=retain",
		),
	)
	// The default protocol means nothing to the first, a network load balancer.
	plain := createAnnotated(e, "plain", "")
	own := createAnnotated(e, "own", "type=REGIONAL; size-slug=lb-large; deny-rules=192.0.2.9; deletion-policy=delete")
	kept := plain.WaitReady().ID
	waitFacts(e, plain, kept, facts{"kind": networkKind, "size": "2", "deny": "ip:192.0.2.1 ip:192.0.2.2"})
	waitFacts(e, own, own.WaitReady().ID, facts{
		"size": "6", "deny": "ip:192.0.2.9", "rules": "http:443>http:n443 http:80>http:n80",
	})
	for _, s := range []*harness.Service{plain, own} {
		s.WaitCondition(harness.Synced, true)
		s.WantNoWarnings()
		s.Delete().WaitGone()
	}
	e.WantTotals(2, 1)
	e.Equal("the retained load balancer", e.LB(kept).Status, "active")
}

func TestExampleServices(t *testing.T) {
	examples := map[string]struct {
		service string
		want    facts
	}{
		"ingress-proxy-protocol.yaml": {
			"ingress",
			facts{"proxy": "true", "status": "v4/Proxy v6/Proxy", "binding": "retain"},
		},
		"tls.yaml": {
			"shop",
			facts{"rules": "http:80>http:n80 https:443>http:n443+site", "redirect": "true", "ciphers": "STRONG"},
		},
		"grpc.yaml":     {"grpc", facts{"rules": "http2:443>http2:n443+site", "idle": "600"}},
		"udp.yaml":      {"dns", facts{"kind": networkKind, "rules": "tcp:53>tcp:53 udp:53>udp:53"}},
		"internal.yaml": {"postgres", facts{"kind": "REGIONAL INTERNAL IPV4", "allow": "cidr:10.110.0.0/20"}},
	}
	e := harness.New(t)
	e.Cloud.AddCertificate(godo.Certificate{ID: siteCertID, Name: "example-cert"})
	e.Start()
	folder, err := filepath.Abs("../docs/examples/services")
	e.Must(err)
	e.Kubectl("apply", "-f", folder)
	files, err := filepath.Glob(folder + "/*")
	e.Must(err)
	for _, file := range files {
		example, ok := examples[filepath.Base(file)]
		if !ok {
			t.Fatalf("say here what %s should give", file)
		}
		s := e.Service("default", example.service)
		waitFacts(e, s, s.WaitReady().ID, example.want)
		s.WaitCondition(harness.Synced, true)
		s.WantNoWarnings()
	}
	e.WantTotals(len(examples), 0)
}
