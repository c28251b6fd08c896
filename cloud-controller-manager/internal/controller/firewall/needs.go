package firewall

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// needs is what one Service needs of the firewall.
type needs struct {
	// open is what is known to be needed.
	open access
	// keep has the ports whose need is in doubt. Such a port stays open to a client that could reach it before, if the
	// client is also listed here. It is opened to nobody new.
	keep access
	// present is the Service's present network load balancer, if that is known.
	present model.LBID
	// lbs are all the network load balancers that forward for the Service, the present one included.
	lbs []model.LBID
	// unreadable are the settings that caused the doubt, if any did.
	unreadable annotation.Problems
	// denyTooLong is set if the deny list could not be cut out of the sources.
	denyTooLong bool
}

// needsOf works out a Service's needs.
func (in input) needsOf(service *corev1.Service) needs {
	n := needs{open: access{}, keep: access{}}
	// The controller of the Services without a class keeps the firewall. Its defaults do not apply to other classes.
	defaults := in.defaults
	if service.Spec.LoadBalancerClass != nil {
		defaults = annotation.Defaults{}
	}
	svc := claim.Filter{Defaults: defaults}.Service(service)
	if !annotation.FirewallManaged.Get(svc.Settings) {
		return n
	}
	problems := svc.Settings.Problems
	n.unreadable = slices.Concat(
		problems.About(annotation.KeyFirewallManaged).Only(annotation.Invalid),
		problems.Resembling(annotation.KeyFirewallManaged),
	)
	surelyManaged := len(n.unreadable) == 0

	if svc.Spec.Type == corev1.ServiceTypeNodePort {
		for _, p := range svc.Spec.Ports {
			n.add(desired.Transport(p), int(p.NodePort), everyone(), surelyManaged)
		}
		return n
	}

	showsAnotherLB := false
	for _, other := range in.otherLBs(svc) {
		in.addOther(&n, svc, other, surelyManaged)
		showsAnotherLB = showsAnotherLB || other.live != nil && ownership.PublishesIP(svc, other.live)
	}
	// A Service that is not bound may still have a load balancer of its own, as when it is disowned.
	hasNoOwnLB := !svc.IsBoundBy(in.bindings.Get(svc.BindingName())) && (showsAnotherLB || in.joinsKnownLB(svc))
	if !hasNoOwnLB {
		in.addOwn(&n, svc, surelyManaged)
	}
	return n
}

// addOwn adds what a Service needs for the load balancer of its own binding.
func (in input) addOwn(n *needs, svc *claim.Owner, surelyManaged bool) {
	b := in.bindings.Get(svc.BindingName())
	id, known := in.networkLB(svc, b)
	if id == "" && known {
		if len(n.lbs) == 0 {
			n.unreadable = nil // The firewall has nothing to do for this Service, so the setting does not matter.
		}
		return
	}
	n.present = id
	live := in.lb(id)
	var inForce model.Firewall
	if known {
		n.lbs = append(n.lbs, id)
		inForce = desired.ListsIn(b).InForce(live)
	}
	lists, unreadable := sourcesOf(svc, inForce)
	from, exact := clients(lists)
	n.unreadable = append(unreadable, n.unreadable...)

	// Another class has its own defaults, so only its load balancer can show which lists they give.
	listsAreKnown := live != nil || svc.Spec.LoadBalancerClass == nil
	sure := known && listsAreKnown && len(n.unreadable) == 0 && !mayWantInternal(svc.Settings)
	n.denyTooLong = n.denyTooLong || sure && !exact
	for _, p := range svc.Spec.Ports {
		// Invalid settings give the load balancer no new port, so the Nodes get none either.
		listensOnPort := func(r model.Rule) bool { return r.EntryPort == int(p.Port) }
		isForwarded := live != nil && slices.ContainsFunc(live.Rules, listensOnPort)
		mayOpen := isForwarded || !svc.Settings.Problems.Invalid()
		n.add(desired.Transport(p), int(p.Port), from, sure && mayOpen)
	}

	// The load balancer can lag behind the Service for any time: an edit may be invalid, refused or waiting.
	checked := desired.HealthCheckPorts(svc)
	if live != nil && !live.Unknown.Has(model.RulesField|model.HealthCheckField) {
		checked = append(checked, live.HealthCheck.Port)
		for _, rule := range live.Rules {
			n.add(rule.TargetProtocol, rule.TargetPort, from, false)
		}
	} else {
		in.keepForUnseen(n, svc, id, from)
	}
	for _, number := range checked {
		if known && surelyManaged {
			n.add(model.TCP, number, model.Peers{LBs: []model.LBID{id}}, true)
		} else {
			n.add(model.TCP, number, everyone(), false)
		}
	}
}

// mayWantInternal reports whether a Service may mean to be internal. Its public load balancer then gets no new port.
func mayWantInternal(settings annotation.Settings) bool {
	key := annotation.Network.Key
	return settings.Asks(key) || len(settings.Guesses(key)) > 0 || settings.Unreadable(key)
}

// keepForUnseen keeps whatever a load balancer that cannot be looked at may still be using.
func (in input) keepForUnseen(n *needs, svc *claim.Owner, id model.LBID, from model.Peers) {
	for _, number := range desired.CheckablePorts(svc) {
		n.add(model.TCP, number, model.Peers{}, false)
	}
	if id != "" && !in.gone(id) {
		for p := range in.before[svc.UID] {
			n.add(p.protocol, p.number, from, false)
		}
	}
}

// add opens a port if the need is sure. Otherwise the port only stays as it was.
func (n *needs) add(protocol model.Protocol, number int, from model.Peers, sure bool) {
	if protocol == "" || number == 0 {
		return
	}
	p := port{protocol, number}
	if sure {
		n.open.allow(p, from)
		return
	}
	n.keep[p] = union(n.keep[p], from)
}

// sourcesOf returns the lists that limit a Service's clients, and the settings that put them in doubt.
// Where the Service's settings are missing or unclear, it goes by the lists that the load balancer has.
func sourcesOf(svc *claim.Owner, inForce model.Firewall) (model.Firewall, annotation.Problems) {
	settings := svc.Settings
	stated, doubts := desired.Sources(svc, inForce)
	if len(doubts) > 0 || settings.Problems.Invalid() {
		return desired.Narrowed(inForce, stated), doubts
	}
	return desired.Either(stated, inForce), nil
}

// networkLB returns the external network load balancer of a Service's own binding, if it has one. Other kinds reach
// the Nodes from inside the VPC. known is false if the Service has no binding, and yet may have such a load balancer.
func (in input) networkLB(svc *claim.Owner, b *v1alpha1.LoadBalancerBinding) (id model.LBID, known bool) {
	if svc.IsBoundBy(b) {
		spec := in.specOf(b)
		if desired.UsesWorkerFirewall(spec) {
			return model.LBID(b.Spec.LoadBalancerID), true
		}
		if kindIsKnown(spec) {
			return "", true
		}
	}
	// Only the Service's own annotations count: its load balancer may be older than a cluster-wide default.
	settings := svc.Settings
	asksForRegional := settings.Asks(annotation.KeyType) && annotation.Type.Get(settings) == model.Regional
	asksForInternal := settings.Asks(annotation.Network.Key)
	return "", !svc.HasAddress() || asksForRegional || asksForInternal
}

// specOf describes a binding's load balancer. The reply comes first, as the binding's status lags behind a new one.
func (in input) specOf(b *v1alpha1.LoadBalancerBinding) model.Spec {
	live := ownership.FilledIn(in.lb(model.LBID(b.Spec.LoadBalancerID)), b)
	if live == nil {
		return ownership.LastShown(b)
	}
	return live.Spec
}

func kindIsKnown(spec model.Spec) bool { return spec.Type != "" && spec.Network != "" }
