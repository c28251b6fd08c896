package firewall

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// see makes the only load balancer in sight one that checks a port and forwards others.
func (w *fixture) see(id model.LBID, checked int, forwarded ...int) *model.LoadBalancer {
	lb := &model.LoadBalancer{ID: id, Spec: model.Spec{HealthCheck: model.HealthCheck{Port: checked}}}
	for _, n := range forwarded {
		lb.Rules = append(lb.Rules, model.Rule{
			EntryProtocol: model.TCP, EntryPort: n, TargetProtocol: model.TCP, TargetPort: n,
		})
	}
	w.lb = func(asked model.LBID) *model.LoadBalancer { return map[model.LBID]*model.LoadBalancer{id: lb}[asked] }
	return lb
}

func (w *fixture) restart() { w.before = nil }

func TestWhatTheLiveLoadBalancerNeedsStaysOpenUntilItChanges(t *testing.T) {
	const web, proxy, app, local = "tcp 80 all", "tcp 10256 lb-web", "tcp 31000 lb-web", "tcp 32000 lb-web"
	for name, test := range map[string]struct {
		overridden     bool
		edit           func(*corev1.Service)
		waiting, after []string
		checked        int // once the edit is applied
	}{
		"a check of a port that the Service lacks": {
			overridden: true, edit: func(s *corev1.Service) { annotate(s, "healthcheck-port", "8080") },
			waiting: []string{web, proxy, app}, checked: 10256, after: []string{web, proxy},
		},
		"the override is removed": {
			overridden: true, edit: func(s *corev1.Service) { s.Annotations = nil },
			waiting: []string{web, proxy, app}, checked: 10256, after: []string{web, proxy},
		},
		"traffic turns local": {
			edit:    func(s *corev1.Service) { s.Spec.HealthCheckNodePort = 32000 },
			waiting: []string{web, proxy, local}, checked: 32000, after: []string{web, local},
		},
		"traffic turns local beside a bad value": {
			edit:    func(s *corev1.Service) { s.Spec.HealthCheckNodePort = 32000; annotate(s, "size-unit", "big") },
			waiting: []string{web, proxy, local}, checked: 32000, after: []string{web, local},
		},
		"the port moves and the sources narrow": {
			edit:    func(s *corev1.Service) { s.Spec.Ports[0].Port = 81; annotate(s, "allow-rules", "10.0.0.0/8") },
			waiting: []string{"tcp 80 10.0.0.0/8", "tcp 81 10.0.0.0/8", proxy}, checked: 10256, after: []string{"tcp 81 10.0.0.0/8", proxy},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newFixture()
			svc, _ := w.network("web", 80)
			checked := 10256
			if test.overridden {
				annotate(svc, "override-health-check", "")
				checked = 31000
			}
			w.see("lb-web", checked, 80)
			w.build()

			test.edit(svc)
			check(t, "rules after the edit", show(w.build().rules), test.waiting)
			w.restart()
			check(t, "rules after a restart", show(w.build().rules), test.waiting)
			w.see("lb-other", 0)
			check(t, "rules while it is out of sight", show(w.build().rules), test.waiting)
			w.see("lb-web", test.checked, int(svc.Spec.Ports[0].Port))
			check(t, "rules once it has changed", show(w.build().rules), test.after)
		})
	}
}

func TestALoadBalancerEditedByHandOpensNothingToClients(t *testing.T) {
	w := newFixture()
	w.network("web", 80)
	w.see("lb-web", 9000, 80, 22)
	check(t, "rules", show(w.build().rules), []string{"tcp 80 all", "tcp 9000 lb-web", "tcp 10256 lb-web"})
}

func TestAnUnseenLoadBalancerKeepsItsOwnCheckOverARestart(t *testing.T) {
	w := newFixture()
	svc, _ := w.network("web", 80)
	w.network("deleted", 81)
	annotate(svc, "override-health-check", "")
	w.build()

	w.services, svc.Annotations, svc.Spec.HealthCheckNodePort = w.services[:1], nil, 32000
	w.restart()
	check(t, "rules", show(w.build().rules), []string{
		"tcp 80 all", "tcp 10256 lb-web", "tcp 31000 lb-web", "tcp 32000 lb-web",
	})
	w.gone = func(model.LBID) bool { return true }
	check(t, "rules once it is gone", show(w.build().rules), []string{"tcp 80 all", "tcp 32000 lb-web"})
}

func TestADisownedLoadBalancerKeepsItsCheck(t *testing.T) {
	w := newFixture()
	svc, _ := w.network("web", 80)
	w.build()
	clear(w.bindings)
	svc.Spec.HealthCheckNodePort = 32000
	for range 2 {
		check(t, "rules", show(w.build().rules), []string{"tcp 80 all", "tcp 10256 lb-web"})
		w.restart()
	}
}

func TestAMisspeltSourceKeyLetsNobodyNewIn(t *testing.T) {
	for key, typo := range map[string]string{
		"allow-rules":                      "allow-rule",
		"deny-rules":                       "deny_rules",
		string(annotation.KeySourceRanges): "service.beta.kubernetes.io/load-balancer-source-range",
	} {
		t.Run(typo, func(t *testing.T) {
			w := newFixture()
			svc, _ := w.network("web", 80)
			annotate(svc, key, "128.0.0.0/1")
			want := show(w.build().rules)

			svc.Annotations = nil
			annotate(svc, typo, "128.0.0.0/1")
			w.see("lb-web", 10256, 80) // which has dropped its list
			for range 2 {
				r := w.build()
				check(t, "rules", show(r.rules), want)
				check(t, "warnings", reasons(r, "web"), []report.Reason{report.InvalidConfiguration})
				w.restart()
			}

			svc.Spec.Type = corev1.ServiceTypeNodePort
			check(t, "rules of a NodePort Service, which has no sources", show(w.build().rules), []string{"tcp 31000 all"})
		})
	}
}

func TestAnotherClassHasItsOwnDefaults(t *testing.T) {
	for _, ours := range []string{"allow-rules=192.0.2.0/24", "deny-rules=10.0.0.0/9", managed + "=false", "override-health-check=true"} {
		t.Run(ours, func(t *testing.T) {
			w := newFixture()
			var err error
			if w.defaults, err = annotation.ParseDefaults(ours); err != nil {
				t.Fatal(err)
			}
			svc, b := w.network("web", 80)
			svc.Spec.LoadBalancerClass, b.Spec.Class = new("other"), "other"
			check(t, "rules before its lists are seen", show(w.build().rules), []string{"tcp 10256 lb-web"})
			w.see("lb-web", 10256, 80).Firewall.Allow = []string{"cidr:10.0.0.0/8"}
			check(t, "rules", show(w.build().rules), []string{"tcp 80 10.0.0.0/8", "tcp 10256 lb-web"})
		})
	}
}

// scattered lists addresses from all over the IPv4 space.
func scattered(count int) string {
	random, addresses := rand.New(rand.NewPCG(1, 0)), make([]string, count)
	for i := range addresses {
		addresses[i] = fmt.Sprintf("%d.%d.%d.1", random.IntN(224), random.IntN(256), random.IntN(256))
	}
	return strings.Join(addresses, ",")
}

func TestALongDenyListIsLeftToTheLoadBalancer(t *testing.T) {
	w := newFixture()
	svc, _ := w.network("web", 80)
	for _, n := range span(82, 5, 2) {
		svc.Spec.Ports = append(svc.Spec.Ports, corev1.ServicePort{Port: int32(n)})
	}
	annotate(svc, "allow-rules", "0.0.0.0/1")
	want := show(w.build().rules)

	annotate(svc, "deny-rules", scattered(500))
	w.nodePort("later", 30000)
	r := w.build()
	if len(r.rules) != len(want)+1 {
		t.Fatalf("%d rules, want %d", len(r.rules), len(want)+1)
	}
	check(t, "rules", show(r.rules), append(want, "tcp 30000 all"))
	check(t, "warnings", reasons(r, "web"), []report.Reason{report.IneffectiveAnnotation})

	annotate(svc, "deny-rules", scattered(30)+",10.0.0.1")
	r = w.build()
	denied := func(p netip.Prefix) bool { return p.Contains(netip.MustParseAddr("10.0.0.1")) }
	check(t, "a short list lets the denied in", slices.ContainsFunc(r.rules[0].Peers.Ranges, denied), false)
	check(t, "warnings about a short list", reasons(r, "web"), []report.Reason{})
}

func TestALongAllowListDoesNotCloseASharedPort(t *testing.T) {
	w := newFixture()
	long, _ := w.network("long", 80)
	long.Spec.Ports = append(long.Spec.Ports, corev1.ServicePort{Port: 443})
	short, _ := w.network("short", 443)
	annotate(short, "allow-rules", "240.0.0.0/8")
	w.nodePort("filler", span(30000, 44, 2)...)
	w.build()

	annotate(long, "allow-rules", scattered(1500))
	r := w.build()
	check(t, "Services left out", r.leftOut, 1)
	check(
		t,
		"the other's clients are let in",
		covers(admitted(r.rules, port{model.TCP, 443}), model.Peers{Ranges: parseRanges([]string{"240.0.0.0/8"})}),
		true,
	)
}
