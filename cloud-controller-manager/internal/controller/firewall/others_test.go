package firewall

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// move is a Service on port 80 whose present load balancer is a REGIONAL one, so that all rules are for the other.
type move struct {
	*fixture
	svc        *corev1.Service
	own, other *v1alpha1.LoadBalancerBinding
	lb         *model.LoadBalancer
}

// newMove gives the Service an orphaned network load balancer, which also has a rule for a port that it gave up.
func newMove() move {
	m := move{fixture: newFixture()}
	m.svc, m.own = m.network("web", 80)
	m.other = m.own.DeepCopy()
	m.other.Spec.LoadBalancerID, m.other.Spec.Released = "old", v1alpha1.Orphaned
	m.bindings["lb-old"] = m.other
	m.own.Status.Type = string(model.Regional)
	m.lb = m.see("old", 10256, 80, 22)
	m.lb.Backends.Droplets = []model.DropletID{ourDroplet}
	return m
}

func (m move) holdPortsOfShared() {
	m.other.Spec = v1alpha1.BindingSpec{
		LoadBalancerID: "old",
		Holders:        []v1alpha1.PortHolder{{Service: "ns/web", Ports: []string{"80/tcp", "22/tcp"}}},
	}
	delete(m.bindings, "lb-old")
	m.bindings["slb.mooring.dev.edge"] = m.other
}

// publishUntilTheSwitch leaves the other load balancer in the Service's own binding, as during a replacement.
func (m move) publishUntilTheSwitch() {
	delete(m.bindings, "lb-old")
	m.own.Spec.DisplacedID = "old"
	m.own.Spec.Displaced = &v1alpha1.DisplacedLB{Published: true, Status: m.other.Status}
}

func TestAPreviousLoadBalancerIsServedWhileItForwards(t *testing.T) {
	served := []string{"tcp 80 all", "tcp 10256 old"}
	office := []string{"cidr:192.0.2.0/24"}
	servedToOffice := []string{"tcp 80 192.0.2.0/24", "tcp 10256 old"}
	for name, test := range map[string]struct {
		edit func(move)
		want []string
	}{
		"orphaned": {func(move) {}, served},
		"retained under the Service's name": {func(m move) {
			m.other.Spec.Released = v1alpha1.Retained
			m.bindings["ns.web"] = m.other
			delete(m.bindings, "lb-old")
		}, served},
		"beside a new network load balancer": {
			func(m move) { m.own.Status.Type = string(model.RegionalNetwork) },
			[]string{"tcp 80 all", "tcp 10256 lb-web old"},
		},
		"a port that it has no rule for": {
			func(m move) { m.svc.Spec.Ports = append(m.svc.Spec.Ports, corev1.ServicePort{Port: 443}) },
			served,
		},
		"a rule for every UDP port": {func(m move) {
			m.svc.Spec.Ports[0].Protocol = corev1.ProtocolUDP
			m.lb.Rules = []model.Rule{{EntryProtocol: model.UDP, TargetProtocol: model.UDP}}
		}, []string{"tcp 10256 old", "udp 80 all"}},
		"its own list": {func(m move) { m.lb.Firewall.Allow = office }, servedToOffice},
		"its list on record": {func(m move) {
			m.lb.Unknown, m.other.Status.Allow.Sources = model.FirewallField, office
		}, servedToOffice},
		"its own health check":                   {func(m move) { m.lb.HealthCheck.Port = 32000 }, []string{"tcp 80 all", "tcp 32000 old"}},
		"a shared one that the Service has left": {move.holdPortsOfShared, served},
		"still published":                        {move.publishUntilTheSwitch, served},
		"still published, with its list on record": {func(m move) {
			m.lb.Unknown, m.other.Status.Allow.Sources = model.FirewallField, office
			m.publishUntilTheSwitch()
		}, servedToOffice},
		"a retained shared one": {func(m move) {
			m.holdPortsOfShared()
			m.other.Spec.Released = v1alpha1.Retained
		}, served},

		"parked":                {func(m move) { m.lb.Backends.Droplets = nil }, nil},
		"taken":                 {func(m move) { m.lb.Backends.Droplets = []model.DropletID{foreignDroplet} }, nil},
		"of an earlier Service": {func(m move) { m.other.Spec.Service.UID = "earlier" }, nil},
		"REGIONAL":              {func(m move) { m.lb.Type = model.Regional }, nil},
		"REGIONAL, and still published": {func(m move) {
			m.lb.Type = model.Regional
			m.publishUntilTheSwitch()
		}, nil},
		"internal":          {func(m move) { m.lb.Network = model.Internal }, nil},
		"no port in common": {func(m move) { m.svc.Spec.Ports[0].Port = 81 }, nil},
		"unmanaged":         {func(m move) { annotate(m.svc, managed, "false") }, nil},
	} {
		m := newMove()
		test.edit(m)
		check(t, name, show(m.build().rules), test.want)
	}
}

func TestDoubtAboutAPreviousLoadBalancerOpensAndClosesNothing(t *testing.T) {
	for name, doubt := range map[string]func(move){
		"it is not in the list": func(m move) { m.see("another", 0) },
		"no Droplets are shown": func(m move) { m.lb.Unknown, m.lb.Backends.Droplets = model.DropletsField, nil },
		"no rules are shown":    func(m move) { m.lb.Unknown, m.lb.Rules = model.RulesField, nil },
		"it has no binding of its own yet": func(m move) {
			delete(m.bindings, "lb-old")
			m.own.Spec.DisplacedID = "old"
		},
	} {
		closed := newMove()
		doubt(closed)
		check(t, name+", and it was closed", show(closed.build().rules), []string{})

		open := newMove()
		want := show(open.build().rules)
		doubt(open)
		check(t, name, show(open.build().rules), want)
		open.restart()
		check(t, name+", after a restart", show(open.build().rules), want)
	}
}

func TestANewLoadBalancerIsServedBeforeItsBindingShowsIt(t *testing.T) {
	w := newFixture()
	_, b := w.network("web", 80)
	b.Status.Type = string(model.Regional) // that of the one before
	w.see("lb-web", 10256, 80).Type = model.RegionalNetwork
	check(t, "rules", show(w.build().rules), []string{"tcp 80 all", "tcp 10256 lb-web"})
}

func TestALeavingMemberFollowsTheSharedLists(t *testing.T) {
	m := newMove()
	m.holdPortsOfShared()
	delete(m.bindings, "ns.web")
	m.lb.IP = m.svc.Status.LoadBalancer.Ingress[0].IP
	m.build()
	m.lb.Firewall.Allow = []string{"cidr:192.0.2.0/24"}
	check(t, "rules", show(m.build().rules), []string{"tcp 80 192.0.2.0/24", "tcp 10256 old"})
}
