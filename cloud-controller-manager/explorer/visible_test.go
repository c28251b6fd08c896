package explorer

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
)

// This file answers the checks' questions from what a user can see.

// services returns the Services of both clusters.
func (w *world) services() []*owner {
	return slices.DeleteFunc(slices.Clone(w.owners), func(o *owner) bool { return o.isShared() })
}

func (o *owner) disowned() bool { return o.settings["disown"] == "true" }

// wantsLB reports whether Mooring is to keep a load balancer up for the owner.
func (o *owner) wantsLB() bool { return !o.deleting && !o.disowned() }

func (o *owner) hasPort(number int) bool {
	return slices.ContainsFunc(o.ports, func(p port) bool { return p.number == number })
}

// isBlank reports whether the owner has a key with an empty value.
func (o *owner) isBlank(name string) bool {
	value, has := o.settings[name]
	return has && value == ""
}

// asksFor reports whether the owner has the load balancer's ID, or its name with adopt-by-name.
func (o *owner) asksFor(lb *loadBalancer) bool {
	if !o.wantsLB() || o.settings["shared"] != "" {
		return false
	}
	byName := o.settings["adopt-by-name"] == "true" && o.settings["name"] == lb.Name
	return byName || o.settings["id"] == string(lb.ID)
}

// named returns the SharedLoadBalancer that a Service names, or nil if there is none of that name.
func (w *world) named(svc *owner) *owner {
	return w.owner(key{cluster: svc.cluster, name: svc.settings["shared"]})
}

// naming returns the Services that name a SharedLoadBalancer.
func (w *world) naming(object *owner) []*owner {
	return slices.DeleteFunc(w.services(), func(svc *owner) bool { return w.named(svc) != object })
}

func (o *owner) shows(lb *loadBalancer) bool {
	return slices.ContainsFunc(o.status.LoadBalancer.Ingress, func(in corev1.LoadBalancerIngress) bool {
		return in.IP != "" && in.IP == lb.IP
	})
}

// address returns the first address in the owner's status, or "".
func (o *owner) address() string {
	if ingress := o.status.LoadBalancer.Ingress; len(ingress) > 0 {
		return ingress[0].IP
	}
	return ""
}

// presentLB returns the load balancer at the owner's address, or nil.
func (w *world) presentLB(o *owner) *loadBalancer { return w.account.at(o.address()) }

// sharedOwnerOf returns the SharedLoadBalancer that a load balancer is bound to in a cluster, or nil.
func (w *world) sharedOwnerOf(c cluster, lb *loadBalancer) *owner {
	h, held := w.holder(c, lb.ID)
	for _, o := range w.owners {
		isBound := held && !h.kept && h.uid == o.uid
		isAboutToBeBound := !held && w.notes[note{what: madeFor, owner: o.uid, lb: lb.ID}] && !o.disowned()
		if o.isShared() && o.cluster == c && (isBound || isAboutToBeBound) {
			return o
		}
	}
	return nil
}

// servicesOf returns the Services that a binding's load balancer is, or was, for.
func (w *world) servicesOf(h holding, lb *loadBalancer) []*owner {
	return slices.DeleteFunc(w.services(), func(svc *owner) bool {
		if !h.owner.isShared() {
			return svc.uid != h.uid
		}
		isMember := svc.settings["shared"] == h.owner.name || svc.shows(lb) || w.isStillLeaving(svc, h)
		return svc.cluster != h.owner.cluster || !isMember
	})
}

// isStillLeaving reports whether a former member holds ports of a SharedLoadBalancer, and is yet to be served elsewhere.
func (w *world) isStillLeaving(svc *owner, h holding) bool {
	object := w.ownerWithUID(h.uid)
	if object == nil || !svc.wantsLB() || svc.complaint() == "" {
		return false
	}
	for _, holder := range object.use.Holders {
		if holder.Service == svc.namespace+"/"+svc.name {
			return true
		}
	}
	return false
}

func isNetworkLB(lb *loadBalancer) bool { return lb.Type == "REGIONAL_NETWORK" }

func isInternal(lb *loadBalancer) bool { return lb.Network == "INTERNAL" }

func hasRuleOn(lb *loadBalancer, number int) bool {
	return slices.ContainsFunc(lb.Rules, func(r rule) bool { return r.EntryPort == number })
}

func (w *world) hasDropletOf(lb *loadBalancer, c cluster) bool {
	return slices.ContainsFunc(lb.Backends.Droplets, func(id dropletID) bool { return w.nodes[id-1] == c })
}

// isTakenFrom reports whether a load balancer has Nodes of the other cluster, and none of this one.
func (w *world) isTakenFrom(lb *loadBalancer, c cluster) bool {
	return w.hasDropletOf(lb, c.other()) && !w.hasDropletOf(lb, c)
}

// leadsTo reports whether a rule is for a port of a Service. A network load balancer does not use node ports.
func leadsTo(lb *loadBalancer, r rule, p port) bool {
	return r.EntryPort == p.number && (isNetworkLB(lb) || r.TargetPort == p.nodePort)
}

// portsOn returns the ports of a Service that get traffic from a load balancer.
func (w *world) portsOn(lb *loadBalancer, svc *owner) []int {
	if isNetworkLB(lb) && !svc.acceptsPacketsFor(lb) {
		return nil
	}
	return w.forwardedPorts(lb, svc)
}

// forwardedPorts returns the ports of a Service for which a load balancer sends traffic to its Nodes.
func (w *world) forwardedPorts(lb *loadBalancer, svc *owner) (numbers []int) {
	if !w.hasDropletOf(lb, svc.cluster) {
		return nil
	}
	for _, p := range svc.ports {
		if slices.ContainsFunc(lb.Rules, func(r rule) bool { return leadsTo(lb, r, p) }) {
			numbers = append(numbers, p.number)
		}
	}
	return numbers
}

// acceptsPacketsFor reports whether kube-proxy gives the Service the packets for a network load balancer's address.
func (o *owner) acceptsPacketsFor(lb *loadBalancer) bool {
	return slices.ContainsFunc(o.status.LoadBalancer.Ingress, func(in corev1.LoadBalancerIngress) bool {
		proxied := in.IPMode != nil && *in.IPMode == corev1.LoadBalancerIPModeProxy
		return in.IP != "" && in.IP == lb.IP && !proxied
	})
}

// client is somebody who tries to connect. These three tell apart all the access settings that the moves make.
type client string

const (
	stranger  client = "198.51.100.7"
	office    client = "203.0.113.7"
	neighbour client = "10.0.0.99" // in the VPC
)

var clients = [...]client{stranger, office, neighbour}

func (c client) String() string {
	return map[client]string{stranger: "a stranger", office: "the office", neighbour: "a Droplet in the VPC"}[c]
}

// isOn reports whether a client is on an allow-list. An empty list has everyone.
func (c client) isOn(allow []string) bool {
	return len(allow) == 0 || slices.ContainsFunc(allow, func(item string) bool {
		return netip.MustParsePrefix(strings.TrimPrefix(item, "cidr:")).Contains(netip.MustParseAddr(string(c)))
	})
}

func admits(lb *loadBalancer, c client) bool {
	return (c == neighbour || !isInternal(lb)) && c.isOn(lb.Firewall.Allow)
}

func (o *owner) networkKeepsOut(c client) bool {
	return o.settings["network"] == "INTERNAL" && c != neighbour
}

func (o *owner) listKeepsOut(c client) bool {
	list := o.settings["allow-rules"]
	return list != "" && !c.isOn(strings.Split(list, ","))
}

// mayKeepOut reports whether the owner has a blank or mistyped key that may be meant to keep a client out.
func (o *owner) mayKeepOut(c client) bool {
	mistyped := o.settings["alow-rules"] != "" && o.settings["allow-rules"] == ""
	mayBeInternal := o.isBlank("network") && c != neighbour
	return mistyped || mayBeInternal || o.isBlank("allow-rules") || o.isBlank("shared")
}

// complaint returns what the owner's conditions say is the matter, or "" if they say that all is well.
func (o *owner) complaint() (text string) {
	ready := meta.FindStatusCondition(o.status.Conditions, "LoadBalancerReady")
	if ready != nil && ready.Status != "True" {
		text = ready.Reason + ": " + ready.Message + "\n"
	}
	synced := meta.FindStatusCondition(o.status.Conditions, "LoadBalancerSynced")
	if synced != nil && synced.Reason != "Synced" {
		text += synced.Reason + ": " + synced.Message
	}
	return text
}

func describeStatus(status corev1.ServiceStatus) string {
	var addresses []string
	for _, in := range status.LoadBalancer.Ingress {
		addresses = append(addresses, in.IP)
	}
	text := fmt.Sprintf("addresses=%v", addresses)
	for _, c := range status.Conditions {
		if c.Type != "LoadBalancerObserved" {
			text += fmt.Sprintf(" %s=%s/%s", strings.TrimPrefix(c.Type, "LoadBalancer"), c.Status, c.Reason)
		}
	}
	return text
}

func describeSpec(spec lbSpec) string {
	var rules []string
	for _, r := range spec.Rules {
		text := fmt.Sprintf("%s:%d→%d %s", r.EntryProtocol, r.EntryPort, r.TargetPort, r.Certificate)
		rules = append(rules, strings.TrimSpace(text))
	}
	return fmt.Sprintf("%s %s rules=[%s] allow=%v droplets=%v",
		spec.Type, spec.Network, strings.Join(rules, ", "), spec.Firewall.Allow, spec.Backends.Droplets)
}
