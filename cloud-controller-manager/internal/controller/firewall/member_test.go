package firewall

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func TestAMemberOpensOnlyThePortsThatItHolds(t *testing.T) {
	type member struct {
		svc   *corev1.Service
		whole *v1alpha1.LoadBalancerBinding
		lb    *model.LoadBalancer
	}
	const probe = "tcp 10256 lb-edge"
	for name, test := range map[string]struct {
		edit func(member)
		want []string
	}{
		"its own, and not the one that another holds": {func(member) {}, []string{"tcp 80 all", probe}},
		"the whole's list":                            {func(m member) { m.lb.Firewall.Allow = []string{"cidr:192.0.2.0/24"} }, []string{"tcp 80 192.0.2.0/24", probe}},
		"the list on record": {func(m member) {
			m.lb.Unknown, m.whole.Status.Allow.Sources = model.FirewallField, []string{"cidr:192.0.2.0/24"}
		}, []string{"tcp 80 192.0.2.0/24", probe}},
		"a reply without rules":      {func(m member) { m.lb.Unknown, m.lb.Rules = model.RulesField, nil }, []string{"tcp 80 all", probe}},
		"the source's check":         {func(m member) { m.lb.HealthCheck.Port = 32000 }, []string{"tcp 80 all", "tcp 32000 lb-edge"}},
		"a type of its own":          {func(m member) { annotate(m.svc, "type", "REGIONAL") }, []string{"tcp 80 all", probe}},
		"held, but not forwarded":    {func(m member) { m.lb.Rules = m.lb.Rules[1:] }, nil},
		"not a holder":               {func(m member) { m.whole.Spec.Holders = m.whole.Spec.Holders[1:] }, nil},
		"a REGIONAL whole":           {func(m member) { m.whole.Status.Type = string(model.Regional) }, nil},
		"an internal whole":          {func(m member) { m.whole.Status.Network = string(model.Internal) }, nil},
		"unmanaged":                  {func(m member) { annotate(m.svc, managed, "false") }, nil},
		"it names an unknown object": {func(m member) { annotate(m.svc, "shared", "other") }, []string{"tcp 80 all", probe}},
		"it names none":              {func(m member) { m.svc.Annotations = nil }, []string{"tcp 80 all", probe}},
	} {
		w := newFixture()
		svc, b := w.network("web", 80)
		svc.Spec.Ports = append(svc.Spec.Ports, corev1.ServicePort{Port: 443})
		annotate(svc, "shared", "edge")
		b.Spec = v1alpha1.BindingSpec{LoadBalancerID: "lb-edge", Holders: []v1alpha1.PortHolder{
			{Service: "ns/web", Ports: []string{"80/tcp"}}, {Service: "ns/other", Ports: []string{"443/tcp"}},
		}}
		w.bindings = map[string]*v1alpha1.LoadBalancerBinding{"slb.mooring.dev.edge": b}
		test.edit(member{svc, b, w.see("lb-edge", 10256, 80, 443)})
		check(t, name, show(w.build().rules), test.want)
	}
}

func TestPortsStayOpenWhileALoadBalancerIsHandedToBeShared(t *testing.T) {
	w := newFixture()
	svc, b := w.network("web", 80)
	w.see("lb-web", 10256, 80)
	want := []string{"tcp 80 all", "tcp 10256 lb-web"}
	annotate(svc, "shared", "edge")
	check(t, "while it is the Service's", show(w.build().rules), want)
	clear(w.bindings)
	check(t, "while it is nobody's", show(w.build().rules), want)
	b.Spec.Holders = []v1alpha1.PortHolder{{Service: "ns/web", Ports: []string{"80/tcp"}}}
	w.bindings["slb.mooring.dev.edge"] = b
	check(t, "once it is shared", show(w.build().rules), want)
}
