package firewall

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// needs is what one Service needs of the firewall.
type needs struct {
	// open is what is known to be needed.
	open access
	// keep is for ports whose need is in doubt. Each stays open to those of these addresses,
	// which may be none, and to the load balancers, that the Service had it open to before.
	keep access
	// lb is the Service's network load balancer, if that is known. No other is then kept.
	lb model.LBID
	// unreadable are the settings that caused the doubt, if any did.
	unreadable annotation.Problems
	// denyTooLong is set if the deny list could not be cut out of the sources.
	denyTooLong bool
}

// needsOf works out a Service's needs.
func (in input) needsOf(service *corev1.Service) needs {
	c := needs{open: access{}, keep: access{}}
	// The firewall is kept by the controller of the Services without a class. Others have their own defaults.
	defaults, otherClass := in.defaults, service.Spec.LoadBalancerClass != nil
	if otherClass {
		defaults = annotation.Defaults{}
	}
	svc := claim.Filter{Defaults: defaults}.Service(service)
	settings := svc.Settings
	if !annotation.FirewallManaged.Get(settings) {
		return c
	}
	unmanaged := append(
		settings.Problems.About(annotation.KeyFirewallManaged).Only(annotation.Invalid),
		settings.Problems.Resembling(annotation.KeyFirewallManaged)...)

	if svc.Spec.Type == corev1.ServiceTypeNodePort {
		c.unreadable = unmanaged
		for _, p := range svc.Spec.Ports {
			c.add(desired.Transport(p), int(p.NodePort), everyone(), len(unmanaged) == 0)
		}
		return c
	}

	var known bool
	b := in.binding(svc.BindingName())
	// A member keeps a load balancer of its own until the shared one serves it.
	if in.addShare(&c, svc, len(unmanaged) == 0) && !svc.IsBoundBy(b) {
		c.unreadable = unmanaged
		return c
	}
	if c.lb, known = networkLB(svc, b); c.lb == "" && known {
		return c
	}
	live := in.lb(c.lb)
	var inForce model.Firewall
	if live != nil && !live.Unknown.Has(model.FirewallField) {
		inForce = live.Firewall
	} else if known {
		inForce = model.Firewall{Allow: b.Status.Allow.Sources, Deny: b.Status.Deny.Sources}
	}
	lists, unreadable := sourcesOf(svc, inForce)
	from, exact := clients(lists)
	c.unreadable = append(unreadable, unmanaged...)
	// A public load balancer is not what the Service wants, so it gets no new port.
	internal := settings.Asks(annotation.Network.Key) || len(settings.Guesses(annotation.Network.Key)) > 0 ||
		settings.Unreadable(annotation.Network.Key)
	sure := known && len(c.unreadable) == 0 && !internal && (live != nil || !otherClass)
	c.denyTooLong = sure && !exact
	for _, p := range svc.Spec.Ports {
		// Invalid settings give the load balancer no new port, so the Nodes get none either.
		forwarded := live != nil &&
			slices.ContainsFunc(live.Rules, func(r model.Rule) bool { return r.EntryPort == int(p.Port) })
		c.add(desired.Transport(p), int(p.Port), from, sure && (forwarded || !settings.Problems.Invalid()))
	}

	// The load balancer can lag behind the Service for any time: an edit may be invalid, refused or waiting.
	checked := desired.HealthCheckPorts(svc)
	if live != nil && !live.Unknown.Has(model.RulesField|model.HealthCheckField) {
		checked = append(checked, live.HealthCheck.Port)
		for _, rule := range live.Rules {
			c.add(rule.TargetProtocol, rule.TargetPort, from, false)
		}
	} else {
		in.keepForUnseen(c, svc, from)
	}
	for _, number := range checked {
		if known && len(unmanaged) == 0 {
			c.add(model.TCP, number, model.Peers{LBs: []model.LBID{c.lb}}, true)
		} else {
			c.add(model.TCP, number, everyone(), false)
		}
	}
	return c
}

// keepForUnseen keeps whatever a load balancer that cannot be looked at may still be using.
func (in input) keepForUnseen(c needs, svc *claim.Owner, from model.Peers) {
	for _, number := range desired.CheckablePorts(svc) {
		c.add(model.TCP, number, model.Peers{}, false)
	}
	if c.lb != "" && !in.gone(c.lb) {
		for p := range in.before[svc.UID] {
			c.add(p.protocol, p.number, from, false)
		}
	}
}

func (c needs) add(protocol model.Protocol, number int, from model.Peers, sure bool) {
	switch p := (port{protocol, number}); {
	case protocol == "" || number == 0:
	case sure:
		c.open.allow(p, from)
	default:
		c.keep[p] = union(c.keep[p], from)
	}
}

// sourcesOf returns the lists that limit a Service's clients, and the settings that put them in doubt.
// Where the Service cannot tell, the lists in force do, which outlive a restart.
func sourcesOf(
	svc *claim.Owner,
	inForce model.Firewall,
) (model.Firewall, annotation.Problems) {
	settings := svc.Settings
	stated, doubts := desired.Sources(svc, inForce)
	if len(doubts) > 0 || settings.Problems.Invalid() {
		return desired.Narrowed(inForce, stated), doubts
	}
	return desired.Either(stated, inForce), nil
}

// networkLB returns the Service's external network load balancer, if it has one. Other kinds reach
// the Nodes from inside the VPC. Without a binding that is not known, unless nothing suggests one.
func networkLB(
	svc *claim.Owner, b *v1alpha1.LoadBalancerBinding,
) (id model.LBID, known bool) {
	settings := svc.Settings
	if svc.IsBoundBy(b) && b.Status.Type != "" && b.Status.Network != "" {
		if desired.UsesWorkerFirewall(
			model.Spec{Type: model.Type(b.Status.Type), Network: model.Network(b.Status.Network)},
		) {
			id = model.LBID(b.Spec.LoadBalancerID)
		}
		return id, true
	}
	// A cluster-wide default says nothing of a load balancer that is older than it.
	otherKind := settings.Asks(annotation.KeyType) && annotation.Type.Get(settings) == model.Regional ||
		settings.Asks(annotation.Network.Key)
	return "", len(svc.Status.LoadBalancer.Ingress) == 0 || otherKind
}
