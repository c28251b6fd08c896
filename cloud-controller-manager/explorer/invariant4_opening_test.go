package explorer

import (
	"slices"
	"strings"
)

// checkOpening checks that a write lets no client reach a port, unless its Service plainly asks for that.
func (r *run) checkOpening(w write) {
	for _, svc := range r.services() {
		// While the watch is behind, the engine may rightly go by any version since the start.
		if r.watchIsBehind && !r.throughout(func(at *world) bool { return sameAccess(at, &r.world, svc) }) {
			continue
		}
		for _, lb := range r.account.lbs {
			r.checkOpeningOf(svc, lb, w.before)
		}
	}
}

func (r *run) checkOpeningOf(svc *owner, lb *loadBalancer, before *world) {
	var portsBefore []int
	lbBefore, svcBefore := before.account.lb(lb.ID), before.ownerWithUID(svc.uid)
	if lbBefore != nil && svcBefore != nil {
		portsBefore = before.exposedPorts(lbBefore, svcBefore)
	}
	ports := r.exposedPorts(lb, svc)
	if len(portsBefore) == 0 && len(ports) > 0 && r.getsUnexpectedHeader(lb, svc) && !r.proxyCameLast(svc) {
		r.fail(opening, "a new member gets a PROXY header that it has not said it expects", "%s, on %s", svc, lb.ID)
	}
	for _, number := range ports {
		for _, c := range clients {
			couldBefore := slices.Contains(portsBefore, number) && admits(lbBefore, c)
			if couldBefore || !admits(lb, c) {
				continue
			}
			if why := r.whyKeptOut(svc, lb, c); why != "" {
				r.fail(opening, "a port opens though "+why, "%s lets %s reach port %d of %s", lb.ID, c, number, svc)
			}
		}
	}
}

// exposedPorts is portsOn, but takes a load balancer that was made for a Service to be open from its creation. An edit
// that comes while it is being provisioned is an edit to a Service that has a load balancer, which is then published.
func (w *world) exposedPorts(lb *loadBalancer, svc *owner) []int {
	if w.notes[note{what: madeFor, owner: svc.uid, lb: lb.ID}] {
		return w.forwardedPorts(lb, svc)
	}
	return w.portsOn(lb, svc)
}

// sameAccess reports whether a Service, and the SharedLoadBalancer that it names, are the same in two worlds.
func sameAccess(then, now *world, svc *owner) bool {
	earlier := then.ownerWithUID(svc.uid)
	if earlier == nil || !sameSpec(earlier, svc) {
		return false
	}
	was, is := then.named(earlier), now.named(svc)
	return was == is || was != nil && is != nil && sameSpec(was, is)
}

// whyKeptOut returns "" if a Service has plainly asked for a client to be let in by a load balancer.
func (w *world) whyKeptOut(svc *owner, lb *loadBalancer, c client) string {
	switch {
	case svc.isBlank("shared"):
		return "the Service's shared is blank"
	case svc.mayKeepOut(c):
		return "it is unclear who may connect"
	case svc.networkKeepsOut(c):
		return "the Service is INTERNAL"
	case svc.listKeepsOut(c):
		return "the Service's allow-list keeps the client out"
	}
	if object := w.sharedOwnerOf(svc.cluster, lb); object != nil {
		if object.mayKeepOut(c) || object.networkKeepsOut(c) || object.listKeepsOut(c) {
			return "the SharedLoadBalancer keeps the client out"
		}
		return ""
	}
	inheritsNetwork := w.notes[note{what: wasInternal, owner: svc.uid}] && svc.settings["network"] == ""
	inheritsList := w.notes[note{what: hadAllowList, owner: svc.uid}] && svc.settings["allow-rules"] == ""
	switch {
	case inheritsNetwork && c != neighbour:
		return "the Service has left an INTERNAL shared load balancer, and states no network"
	case inheritsList && c != office:
		return "the Service has left a shared load balancer with an allow-list, and states none"
	}
	return ""
}

// noteInheritance remembers the access that a member must keep when it leaves, until it states its own.
func (w *world) noteInheritance(svc *owner) {
	network, list := note{what: wasInternal, owner: svc.uid}, note{what: hadAllowList, owner: svc.uid}
	if lb := w.presentLB(svc); lb != nil && w.sharedOwnerOf(svc.cluster, lb) != nil {
		// One that is leaving has already started with what the shared load balancer had then.
		if _, isMember := svc.settings["shared"]; isMember {
			w.notes.set(network, isInternal(lb))
			w.notes.set(list, len(lb.Firewall.Allow) > 0)
		}
		return
	}
	if svc.settings["network"] != "" {
		w.notes.set(network, false)
	}
	if svc.settings["allow-rules"] != "" {
		w.notes.set(list, false)
	}
}

func (w *world) getsUnexpectedHeader(lb *loadBalancer, svc *owner) bool {
	isShared := w.sharedOwnerOf(svc.cluster, lb) != nil
	return isShared && lb.ProxyProtocol && svc.settings["enable-proxy-protocol"] != "true"
}

// proxyCameLast reports whether a Service had asked to join before its SharedLoadBalancer asked for PROXY protocol.
// It may then hold its ports already, though their rules are yet to be added.
func (r *run) proxyCameLast(svc *owner) bool {
	object := r.beforeLastMove.named(svc)
	return object != nil && object.settings["enable-proxy-protocol"] != "true"
}

// checkProxyWarning checks that a member which keeps its ports without expecting PROXY protocol is warned.
func (r *run) checkProxyWarning() {
	for _, svc := range r.services() {
		lb := r.presentLB(svc)
		if lb == nil || !svc.wantsLB() || !r.getsUnexpectedHeader(lb, svc) {
			continue
		}
		if !strings.Contains(strings.ToLower(svc.complaint()), "proxy") {
			r.fail(opening, "a member is not warned of a PROXY header that it has not said it expects",
				"%s, on %s", svc, lb.ID)
		}
	}
}

// checkMembersKeepPorts checks that a member whose shared names no existing object keeps its ports where they are.
func (r *run) checkMembersKeepPorts() {
	for _, was := range r.start.services() {
		lb := r.start.presentLB(was)
		if lb == nil || r.start.sharedOwnerOf(was.cluster, lb) == nil {
			continue
		}
		object := r.start.sharedOwnerOf(was.cluster, lb)
		onlyMistyped := r.throughout(func(w *world) bool {
			svc, whole := w.ownerWithUID(was.uid), w.ownerWithUID(object.uid)
			if svc == nil || whole == nil || !svc.wantsLB() || !whole.wantsLB() || w.account.lb(lb.ID) == nil {
				return false
			}
			_, hasKey := svc.settings["shared"]
			staysPut := hasKey && (w.named(svc) == nil || w.named(svc) == whole)
			// Narrower access still closes a member's ports.
			return staysPut && svc.settings["network"] == "" && svc.settings["allow-rules"] == ""
		})
		is := r.ownerWithUID(was.uid)
		if !onlyMistyped || r.named(is) != nil {
			continue
		}
		kept := r.portsOn(r.account.lb(lb.ID), is)
		for _, number := range r.start.portsOn(lb, was) {
			if is.hasPort(number) && !slices.Contains(kept, number) {
				r.fail(opening, "a member loses a port because its shared names no object", "port %d of %s", number, is)
			}
		}
	}
}
