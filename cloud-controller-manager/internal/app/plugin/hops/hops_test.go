package hops

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/endpoints"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const localCheckPort = 31000

func target(name string) Target {
	return Target{
		Service: &corev1.Service{
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name},
			Spec: corev1.ServiceSpec{
				Selector: map[string]string{"app": name},
				Ports:    []corev1.ServicePort{{Name: "https", Protocol: corev1.ProtocolTCP, Port: 443, NodePort: 32418}},
			},
		},
		Pods: endpoints.Census{Total: 2, Ready: 2, Nodes: sets.New("a"), Ports: sets.New("https")},
	}
}

// serving returns the facts of a Service that answers.
func serving() Facts {
	now := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	return Facts{
		Now:      now,
		Targets:  []Target{target("web")},
		Assigned: true,
		Binding:  &v1alpha1.LoadBalancerBinding{Spec: v1alpha1.BindingSpec{LoadBalancerID: "id"}},
		LB: &model.LoadBalancer{ID: "id", Status: model.Active, IP: "198.18.0.7", Spec: model.Spec{
			Name:        "shop",
			Type:        model.Regional,
			Size:        1,
			Rules:       []model.Rule{{EntryProtocol: model.HTTPS, EntryPort: 443, TargetPort: 32418, Certificate: "c"}},
			Firewall:    model.Firewall{Allow: []string{"cidr:192.0.2.0/24"}},
			HealthCheck: model.HealthCheck{Protocol: model.HTTP, Port: 10256, Path: "/healthz"},
			Backends:    model.Backends{Droplets: []model.DropletID{1, 2}},
		}},
		Certificates: []model.Certificate{{ID: "c", Name: "shop-tls", NotAfter: now.Add(61 * day)}},
		Nodes: map[string]Node{
			"a":     {Droplet: model.Droplet{ID: 1}, Ready: true},
			"b":     {Droplet: model.Droplet{ID: 2}, Ready: true},
			"spare": {Droplet: model.Droplet{ID: 3}, Ready: true},
		},
		Samples: map[string]bool{"node-1": true, "node-2": true},
	}
}

type edit func(*Facts)

func makeLocal(svc *corev1.Service) {
	svc.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyLocal
	svc.Spec.HealthCheckNodePort = localCheckPort
}

func local(f *Facts) {
	makeLocal(f.Targets[0].Service)
	f.LB.HealthCheck.Port = localCheckPort
}

func network(f *Facts) {
	f.LB.Type = model.RegionalNetwork
	f.LB.Rules = []model.Rule{{EntryProtocol: model.TCP, EntryPort: 443, TargetPort: 443}}
}

func sourceDown(f *Facts) {
	f.HealthSource = new(target("ingress"))
	f.HealthSource.Pods.Ready = 0
}

func localSource(f *Facts) {
	makeLocal(f.HealthSource.Service)
	f.LB.HealthCheck.Port = localCheckPort
}

func nodesDown(f *Facts) {
	f.Nodes["a"] = Node{Droplet: model.Droplet{ID: 1}}
	f.Nodes["b"] = Node{Droplet: model.Droplet{ID: 2, Off: true}, Ready: true}
}

func noAgent(f *Facts) {
	f.Nodes["b"] = Node{Droplet: model.Droplet{ID: 2}, Ready: true, LacksAgent: true}
}

func failing(f *Facts)     { f.Samples = map[string]bool{"node-1": false, "node-2": false, "node-9": true} }
func unready(f *Facts)     { f.Targets[0].Pods.Ready = 0 }
func noToken(f *Facts)     { f.LB, f.LBUnread = nil, "There is no token." }
func overridden(f *Facts)  { f.LB.HealthCheck = model.HealthCheck{Protocol: model.TCP, Port: 32418} }
func podsOnSpare(f *Facts) { f.Targets[0].Pods.Nodes = sets.New("spare") }

func denying(source string) edit { return func(f *Facts) { f.LB.Firewall.Deny = []string{source} } }

func differs(field diff.Field) edit { return func(f *Facts) { f.Differences = []diff.Field{field} } }

func following(edits ...edit) Path {
	f := serving()
	for _, edit := range edits {
		edit(&f)
	}
	return Follow(f)
}

func TestAServingServiceShowsEveryHop(t *testing.T) {
	var got []string
	for _, hop := range following() {
		got = append(got, fmt.Sprintf("%s: %s: %s", hop.State, hop.Name, hop.Detail))
	}
	const want = `OK: Load balancer: shop, REGIONAL, 198.18.0.7, size 1, $12 a month at list price; deleted with the Service
OK: Who may enter: 192.0.2.0/24
OK: Ports: 443/https -> node port 32418; certificate shop-tls, valid for 61 days
OK: Nodes: 2 of 2 ready
OK: Health check: http:10256 /healthz; 2 of 2 Nodes pass
OK: Pods: 2 of 2 ready`
	if strings.Join(got, "\n") != want {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), want)
	}
}

func TestTheFirstBrokenHopIsNamed(t *testing.T) {
	for _, test := range []struct {
		name           string
		hop            Name
		reason, advice string
		edits          []edit
	}{
		{"never created", LoadBalancer, NoLoadBalancer, "", []edit{noToken, func(f *Facts) { f.Assigned = false }}},
		{"deleted", LoadBalancer, "LoadBalancerMissing", "IP is lost", []edit{func(f *Facts) { f.LB = nil }}},
		{"errored", LoadBalancer, "LoadBalancerErrored", "support", []edit{func(f *Facts) { f.LB.Status = model.Errored }}},
		{"being built", LoadBalancer, "Provisioning", "building", []edit{func(f *Facts) { f.LB.IP = "" }}},
		{"all denied", Access, NobodyAllowed, "deny-rules", []edit{denying("cidr:192.0.0.0/16"), unready}},
		{"no rule", Ports, NoForwardingRule, "port 443", []edit{func(f *Facts) { f.LB.Rules[0].EntryPort = 80 }}},
		{"only UDP", Ports, NoForwardingRule, "port 443", []edit{func(f *Facts) { f.LB.Rules[0].EntryProtocol = model.UDP }}},
		{"old node port", Ports, WrongTargetPort, "is at 32418", []edit{func(f *Facts) { f.LB.Rules[0].TargetPort = 9 }}},
		{"expired", Ports, CertificateExpired, "shop-tls", []edit{func(f *Facts) { f.Now = f.Now.Add(62 * day) }}},
		{"emptied", Nodes, NoBackends, "no backends", []edit{func(f *Facts) { f.LB.Backends.Droplets = nil }}},
		{"taken", Nodes, NoBackends, "another cluster", []edit{func(f *Facts) { f.Nodes = nil }}},
		{"Nodes down", Nodes, NoReadyNode, "describe node a", []edit{nodesDown, failing}},
		{"checks fail", HealthCheck, NoHealthyBackend, "healthz-bind-address", []edit{failing, unready}},
		{"no agent", HealthCheck, NoHealthyBackend, "agent is not running on b.", []edit{network, noAgent, failing}},
		{"source down", HealthCheck, HealthSourceDown, "default/ingress", []edit{sourceDown, localSource, failing}},
		{"source down, no token", HealthCheck, HealthSourceDown, "healthSource", []edit{sourceDown, localSource, noToken}},
		{"no Pod ready", Pods, NoEndpoints, "describe pods -l app=web", []edit{unready}},
		{"no Pod ready, no token", Pods, NoEndpoints, "describe pods", []edit{unready, noToken}},
		{"no Pod ready, Local", Pods, NoEndpoints, "describe pods", []edit{local, unready, failing}},
		{"no Pod", Pods, NoEndpoints, "selector", []edit{func(f *Facts) { f.Targets[0].Pods = endpoints.Census{} }}},
		{"Pods off the backends", Pods, NoLocalEndpoints, "spare", []edit{local, podsOnSpare, failing}},
		{"no such port", Pods, NoTargetPort, "port 443", []edit{func(f *Facts) { f.Targets[0].Pods.Ports = nil }}},
		{"no member", Pods, NoEndpoints, "join", []edit{func(f *Facts) { f.Targets = nil }}},
	} {
		got := following(test.edits...).First(Broken)
		if got == nil || got.Name != test.hop || got.Reason != test.reason {
			t.Errorf("%s: got %+v, want %s at %s", test.name, got, test.reason, test.hop)
		} else if !strings.Contains(strings.Join(got.Advice, "\n"), test.advice) {
			t.Errorf("%s: the advice lacks %q: %q", test.name, test.advice, got.Advice)
		}
	}
}

func TestWhatStopsNoRequestIsNotBroken(t *testing.T) {
	for name, edits := range map[string][]edit{
		"a network load balancer":               {network},
		"a route that somebody else keeps":      {network, noAgent},
		"some clients denied":                   {denying("ip:192.0.2.7")},
		"silent kubelets that still forward":    {nodesDown},
		"Cluster, with Pods off the backends":   {podsOnSpare},
		"a source that uses kube-proxy's check": {sourceDown},
		"one backend failing":                   {func(f *Facts) { f.Samples["node-1"] = false }},
		"no samples":                            {func(f *Facts) { f.Samples = nil }},
		"a reply that leaves everything out":    {func(f *Facts) { f.LB.Spec = model.Spec{Unknown: model.AllFields} }},
	} {
		if got := following(edits...).First(Broken); got != nil {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestADifferenceMarksItsHop(t *testing.T) {
	for field, want := range map[diff.Field]Name{
		diff.Size: LoadBalancer, diff.Firewall: Access, diff.ProxyProtocol: Ports,
		diff.Backends: Nodes, diff.HealthCheck: HealthCheck,
	} {
		if got := following(differs(field)).First(Differs); got == nil || got.Name != want || got.Reason != OutOfSync {
			t.Errorf("%s: got %+v, want %s", field, got, want)
		}
	}
}

func TestWhatCannotBeReadIsUnchecked(t *testing.T) {
	path := following(noToken, func(f *Facts) { f.Targets[0] = Target{Service: f.Targets[0].Service, PodsUnread: "No."} })
	for _, hop := range path {
		if hop.State != Unchecked || hop.Unread == "" {
			t.Errorf("got %+v", hop)
		}
	}
}

func TestUsualCausesFitTheTypeAndThePolicy(t *testing.T) {
	for _, test := range []struct {
		edits          []edit
		want, unwanted string
	}{
		{[]edit{noAgent}, "healthz-bind-address", "route"},
		{[]edit{network}, "local route for 198.18.0.7", "not running"},
		{[]edit{local}, "only a Node that has a ready Pod", "nodePortAddresses"},
		{[]edit{local, network}, "nodePortAddresses", "healthz-bind-address"},
		{[]edit{local, overridden}, "rollouts drop connections", "healthz-bind-address"},
		{[]edit{overridden}, "a ready Pod that answers tcp:32418", "Local"},
	} {
		got := strings.Join(following(append(test.edits, failing)...).First(Broken).Advice, "\n")
		if !strings.Contains(got, test.want) || strings.Contains(got, test.unwanted) {
			t.Errorf("want %q without %q, got\n%s", test.want, test.unwanted, got)
		}
	}
}

func TestABackendIsFoundUnderEachLikelyName(t *testing.T) {
	f := serving()
	f.LB.Backends.Droplets = []model.DropletID{7}
	f.Nodes = map[string]Node{
		"worker": {Droplet: model.Droplet{ID: 7, Name: "Worker-A", PrivateIPv4: "10.0.0.7", PublicIPv4: "192.0.2.7"}},
	}
	const matched = "[{worker 7  Healthy}]"
	for server, want := range map[string]string{
		"node-7": matched, "7": matched, "Worker-A": matched, "10.0.0.7": matched, "192.0.2.7": matched,
		"x77": "[{worker 7  Unknown} { 0 x77 Healthy}]",
	} {
		f.Samples = map[string]bool{server: true}
		if got := fmt.Sprint(f.Backends()); got != want {
			t.Errorf("%s: got %s, want %s", server, got, want)
		}
	}
}
