package firewall

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

const managed = string(annotation.KeyFirewallManaged)

const ourDroplet, foreignDroplet model.DropletID = 1, 2

// fixture builds again and again, as a Keeper whose writes all succeed.
type fixture struct {
	input
	bindings map[string]*v1alpha1.LoadBalancerBinding
}

func newFixture() *fixture {
	w := &fixture{bindings: map[string]*v1alpha1.LoadBalancerBinding{}}
	w.isOurs = func(id model.DropletID) bool { return id == ourDroplet }
	w.gone = func(id model.LBID) bool { return id == "lb-gone" }
	w.lb = func(model.LBID) *model.LoadBalancer { return nil }
	return w
}

func (w *fixture) index() *ownership.Index {
	var all []*v1alpha1.LoadBalancerBinding
	for name, b := range w.bindings {
		b.Name = name
		all = append(all, b)
	}
	return ownership.NewIndex(all...)
}

func (w *fixture) build() result {
	w.input.bindings = indexBindings(w.index())
	r := build(w.input)
	w.live, w.before = r.rules, r.grants
	return r
}

// nodePort adds a NodePort Service that is younger than all before it.
func (w *fixture) nodePort(name string, numbers ...int) *corev1.Service {
	svc := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:         "ns",
			Name:              name,
			UID:               types.UID(name),
			CreationTimestamp: metav1.NewTime(time.Unix(int64(len(w.services)), 0)),
		},
		Spec: corev1.ServiceSpec{Type: corev1.ServiceTypeNodePort},
	}
	for _, n := range numbers {
		svc.Spec.Ports = append(svc.Spec.Ports, corev1.ServicePort{Port: int32(n), NodePort: int32(n)})
	}
	w.services = append(w.services, svc)
	return svc
}

// network adds a Service that is bound to the external network load balancer lb-<name>, with nodePort 31000.
func (w *fixture) network(name string, number int) (*corev1.Service, *v1alpha1.LoadBalancerBinding) {
	svc := w.nodePort(name, number)
	svc.Spec.Type, svc.Spec.Ports[0].NodePort = corev1.ServiceTypeLoadBalancer, 31000
	svc.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: "192.0.2.1"}}
	b := &v1alpha1.LoadBalancerBinding{
		Spec:   v1alpha1.BindingSpec{Service: v1alpha1.ServiceReference{UID: svc.UID}, LoadBalancerID: "lb-" + name},
		Status: v1alpha1.BindingStatus{Type: string(model.RegionalNetwork), Network: string(model.External)},
	}
	w.bindings["ns."+name] = b
	return svc, b
}

func annotate(svc *corev1.Service, pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		key := pairs[i]
		if !strings.Contains(key, "/") {
			key = annotation.Prefix + key
		}
		metav1.SetMetaDataAnnotation(&svc.ObjectMeta, key, pairs[i+1])
	}
}

func show(rules []model.FirewallRule) []string {
	var lines []string
	for _, r := range rules {
		line := fmt.Sprint(r.Protocol, " ", r.First)
		if r.Last != r.First {
			line += fmt.Sprint("-", r.Last)
		}
		for _, prefix := range r.Peers.Ranges {
			line += " " + prefix.String()
		}
		for _, id := range r.Peers.LBs {
			line += " " + string(id)
		}
		lines = append(lines, strings.Replace(line, "0.0.0.0/0 ::/0", "all", 1))
	}
	return lines
}

func reasons(r result, name string) []report.Reason {
	var all []report.Reason
	for _, note := range r.notes[types.UID(name)] {
		all = append(all, note.Reason)
	}
	return all
}

func check(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestOneService(t *testing.T) {
	type (
		svc     = *corev1.Service
		binding = *v1alpha1.LoadBalancerBinding
	)
	const probe = "tcp 10256 lb-web"
	unbind := func(_ svc, b binding) { b.Spec.LoadBalancerID = "" }
	nodePort := func(s svc, _ binding) { s.Spec.Type = corev1.ServiceTypeNodePort }
	officeOnly := []model.FirewallRule{
		{Protocol: model.TCP, First: 22, Last: 80, Peers: model.Peers{Ranges: parseRanges([]string{"10.0.0.0/8"})}},
		{Protocol: model.TCP, First: 10256, Last: 10256, Peers: model.Peers{LBs: []model.LBID{"lb-gone", "lb-web"}}},
	}
	office := []string{"tcp 80 10.0.0.0/8", probe}

	for name, test := range map[string]struct {
		annotations []string
		defaults    string
		edit        func(svc, binding)
		live        []model.FirewallRule
		want        []string
		invalid     bool
	}{
		"network":                             {want: []string{"tcp 80 all", probe}},
		"regional":                            {annotations: []string{"type", "REGIONAL_NETWORK"}, edit: func(_ svc, b binding) { b.Status.Type = "REGIONAL" }, live: officeOnly},
		"internal":                            {edit: func(_ svc, b binding) { b.Status.Network = "INTERNAL" }},
		"the binding outranks the annotation": {annotations: []string{"type", "REGIONAL"}, want: []string{"tcp 80 all", probe}},
		"a bad type":                          {annotations: []string{"type", "bogus"}, want: []string{probe}},
		"a misspelt firewall-managed":         {annotations: []string{"kubernetes.digitalocean.com/firewall-manged", "false"}, edit: nodePort, invalid: true},
		"another class's binding":             {edit: func(_ svc, b binding) { b.Spec.Class = "other" }, want: []string{"tcp 80 all", probe}},
		"a namesake's binding":                {edit: func(_ svc, b binding) { b.Spec.Service.UID = "earlier" }},
		"UDP and SCTP": {
			edit: func(s svc, _ binding) {
				s.Spec.Ports = []corev1.ServicePort{{Port: 53, Protocol: "UDP"}, {Port: 9, Protocol: "SCTP"}}
			},
			want: []string{probe, "udp 53 all"},
		},
		"local traffic":    {edit: func(s svc, _ binding) { s.Spec.HealthCheckNodePort = 32000 }, want: []string{"tcp 80 all", "tcp 32000 lb-web"}},
		"overridden check": {annotations: []string{"override-health-check", ""}, want: []string{"tcp 80 all", probe, "tcp 31000 lb-web"}},

		"source ranges outrank allow rules": {
			annotations: []string{"allow-rules", "ip:192.0.2.9"}, want: office,
			edit: func(s svc, _ binding) { s.Spec.LoadBalancerSourceRanges = []string{"10.0.0.0/8"} },
		},
		"allow rules":         {annotations: []string{"allow-rules", "ip:192.0.2.9,cidr:2001:db8::/32"}, want: []string{"tcp 80 192.0.2.9/32 2001:db8::/32", probe}},
		"default allow rules": {defaults: "allow-rules=10.0.0.0/8", want: office},
		"deny rules":          {annotations: []string{"deny-rules", "cidr:64.0.0.0/2"}, want: []string{"tcp 80 0.0.0.0/2 128.0.0.0/1 ::/0", probe}},
		"all is denied":       {annotations: []string{"allow-rules", "10.1.0.0/16", "deny-rules", "10.0.0.0/8"}, want: []string{probe}},
		"unmanaged":           {annotations: []string{managed, "false"}, live: officeOnly},

		"unreadable allow rules open nothing": {annotations: []string{"allow-rules", "the office"}, want: []string{probe}, invalid: true},
		"unreadable allow rules keep":         {annotations: []string{"allow-rules", "0.0.0.0/0,oops"}, live: officeOnly, want: office, invalid: true},
		"unreadable deny rules keep":          {annotations: []string{"deny-rules", "oops"}, live: officeOnly, want: office, invalid: true},
		"an empty allow list":                 {annotations: []string{"allow-rules", ","}, want: []string{probe}, invalid: true},
		"unreadable firewall-managed":         {annotations: []string{managed, "nope"}, invalid: true},

		"unbound opens nothing":           {edit: unbind},
		"unbound keeps":                   {edit: unbind, live: officeOnly, want: office},
		"unbound narrows":                 {edit: unbind, annotations: []string{"allow-rules", "10.1.0.0/16,11.0.0.0/8"}, live: officeOnly, want: []string{"tcp 80 10.1.0.0/16", probe}},
		"unbound under a default type":    {edit: unbind, defaults: "type=REGIONAL", live: officeOnly, want: office},
		"unbound and regional":            {edit: unbind, annotations: []string{"type", "REGIONAL"}, live: officeOnly},
		"unbound without an address":      {edit: func(s svc, b binding) { unbind(s, b); s.Status = corev1.ServiceStatus{} }, live: officeOnly},
		"a restored binding lacks status": {edit: func(_ svc, b binding) { b.Status = v1alpha1.BindingStatus{} }, live: officeOnly, want: office},

		"NodePort":                      {edit: nodePort, want: []string{"tcp 31000 all"}},
		"NodePort unmanaged by default": {edit: nodePort, defaults: managed + "=false"},
		"NodePort against the default":  {edit: nodePort, defaults: managed + "=false", annotations: []string{managed, "true"}, want: []string{"tcp 31000 all"}},
		"NodePort unreadable":           {edit: nodePort, annotations: []string{managed, "nope"}, invalid: true},
	} {
		t.Run(name, func(t *testing.T) {
			w := newFixture()
			s, b := w.network("web", 80)
			annotate(s, test.annotations...)
			if test.edit != nil {
				test.edit(s, b)
			}
			var err error
			if w.defaults, err = annotation.ParseDefaults(test.defaults); err != nil {
				t.Fatal(err)
			}
			w.live = test.live
			var want []report.Reason
			if test.invalid {
				want = append(want, report.InvalidConfiguration)
			}
			for _, round := range []string{"first", "second"} {
				r := w.build()
				check(t, round+" rules", show(r.rules), test.want)
				check(t, round+" warnings", reasons(r, "web"), want)
			}
		})
	}
}

func TestDoubtInheritsNothingFromANeighbourOrAManualEdit(t *testing.T) {
	w := newFixture()
	private, _ := w.network("private", 443)
	annotate(private, "allow-rules", "10.0.0.0/8")
	w.network("public", 443)
	r := w.build()
	check(t, "shared rules", show(r.rules), []string{"tcp 443 all", "tcp 10256 lb-private lb-public"})
	check(t, "warnings of the narrower", reasons(r, "private"), []report.Reason{report.IneffectiveAnnotation})
	check(t, "warnings of the wider", reasons(r, "public"), []report.Reason{})

	annotate(private, "allow-rules", "oops")
	w.build()
	w.services, w.live = w.services[:1], outbound()
	check(t, "rules", show(w.build().rules), []string{"tcp 443 10.0.0.0/8", "tcp 10256 lb-private"})
}

func span(first, count, step int) []int {
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = first + i*step
	}
	return numbers
}

func TestPortsAreMergedOnlyAtTheLimit(t *testing.T) {
	w := newFixture()
	w.nodePort("many", span(30000, 47, 1)...)
	check(t, "rules for 47 ports", len(w.build().rules), 47)
	neighbour, _ := w.network("neighbour", 30047)
	annotate(neighbour, "allow-rules", "10.0.0.0/8")
	check(t, "rules", show(w.build().rules), []string{
		"tcp 10256 lb-neighbour", "tcp 30000-30046 all", "tcp 30047 10.0.0.0/8",
	})
}

func TestWhatIsOpenStaysOpenAtTheLimit(t *testing.T) {
	w := newFixture()
	oldest := w.nodePort("oldest", 30000)
	w.nodePort("scattered", span(30100, 46, 2)...)
	full := show(w.build().rules)

	oldest.Spec.Ports = append(oldest.Spec.Ports, corev1.ServicePort{NodePort: 30050})
	r := w.build()
	check(t, "rules", show(r.rules), full)
	check(t, "Services left out", r.leftOut, 1)
	check(t, "warnings of the other", reasons(r, "scattered"), []report.Reason{})
	if text := r.notes["oldest"][0].Text; !strings.Contains(text, "no room for 30050/tcp:") {
		t.Errorf("the warning is %q", text)
	}

	w.nodePort("bridge", 30101)
	check(t, "Services left out once two rules join", w.build().leftOut, 0)
}

func TestLongSourceListsSpanRules(t *testing.T) {
	w := newFixture()
	svc, _ := w.network("web", 80)
	var addresses []string
	for i := range 1200 {
		addresses = append(addresses, fmt.Sprintf("10.%d.%d.1", i/256, i%256))
	}
	annotate(svc, "allow-rules", strings.Join(addresses, ","))
	var sizes []int
	for _, rule := range w.build().rules {
		sizes = append(sizes, size(rule.Peers))
	}
	check(t, "sources in each rule", sizes, []int{1000, 200, 1})
}

func TestSame(t *testing.T) {
	rule := func(first, last int, ranges ...string) model.FirewallRule {
		return model.FirewallRule{
			Protocol: model.TCP,
			First:    first,
			Last:     last,
			Peers:    model.Peers{Ranges: parseRanges(ranges)},
		}
	}
	type firewall = *model.DropletFirewall
	for name, test := range map[string]struct {
		edit func(firewall)
		want bool
	}{
		"cut up otherwise": {func(f firewall) {
			f.Inbound = []model.FirewallRule{rule(81, 81, "10.0.0.0/8"), rule(80, 80, "10.128.0.0/9"), rule(80, 81, "10.0.0.0/9")}
		}, true},
		"tags reordered":  {func(f firewall) { f.Tags = []string{"b", "a"} }, true},
		"a port more":     {func(f firewall) { f.Inbound[0].Last++ }, false},
		"another range":   {func(f firewall) { f.Inbound[0] = rule(80, 81, "10.0.0.0/7") }, false},
		"UDP":             {func(f firewall) { f.Inbound[0].Protocol = model.UDP }, false},
		"a tag as source": {func(f firewall) { f.Inbound[0].Peers.Foreign = true }, false},
		"no ICMP":         {func(f firewall) { f.Outbound = f.Outbound[:2] }, false},
		"a Droplet":       {func(f firewall) { f.Droplets = []model.DropletID{1} }, false},
		"a tag less":      {func(f firewall) { f.Tags = f.Tags[:1] }, false},
		"renamed":         {func(f firewall) { f.Name = "other" }, false},
	} {
		fresh := func() firewall {
			return &model.DropletFirewall{
				Name:     "f",
				Tags:     []string{"a", "b"},
				Inbound:  []model.FirewallRule{rule(80, 81, "10.0.0.0/8")},
				Outbound: outbound(),
			}
		}
		edited := fresh()
		test.edit(edited)
		check(t, name, same(fresh(), edited), test.want)
	}
}

func TestAfterARestartUnreadableSourcesDoNotInheritAnothersAccess(t *testing.T) {
	w := newFixture()
	svc, _ := w.network("web", 443)
	annotate(svc, "allow-rules", "10.0.0.0/88")
	w.live = []model.FirewallRule{{Protocol: model.TCP, First: 443, Last: 443, Peers: everyone()}}
	w.lb = func(id model.LBID) *model.LoadBalancer {
		lists := model.Firewall{Allow: []string{"cidr:10.0.0.0/8"}}
		return &model.LoadBalancer{ID: id, Spec: model.Spec{Firewall: lists}}
	}
	check(t, "rules", show(w.build().rules), []string{"tcp 443 10.0.0.0/8", "tcp 10256 lb-web"})
}
