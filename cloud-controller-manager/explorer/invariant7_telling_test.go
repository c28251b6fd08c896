package explorer

import (
	"slices"
	"strings"
)

// checkTelling checks that each Service is told what changes its address or stops its traffic.
func (r *run) checkTelling() {
	for _, svc := range r.services() {
		if !svc.wantsLB() {
			continue
		}
		r.checkPublishesOnlyItsOwn(svc)
		r.checkToldOfNewAddress(svc)
		r.checkToldOfDeadPorts(svc)
		if object := r.named(svc); object != nil && svc.address() != "" {
			r.checkMemberIsTold(svc, object)
		}
	}
}

func (r *run) checkPublishesOnlyItsOwn(svc *owner) {
	for _, ingress := range svc.status.LoadBalancer.Ingress {
		lb := r.account.at(ingress.IP)
		if lb == nil {
			r.fail(telling, "a Service publishes the address of a load balancer that has gone", "%s", svc)
			continue
		}
		if r.isTakenFrom(lb, svc.cluster) {
			continue // it keeps the address, which may be serving the same site, and is not Ready
		}
		hasPort := slices.ContainsFunc(svc.ports, func(p port) bool {
			return slices.ContainsFunc(lb.Rules, func(rule rule) bool { return leadsTo(lb, rule, p) })
		})
		// A Service's own load balancer keeps its address even while a setting holds up all its ports.
		h, _ := r.holder(svc.cluster, lb.ID)
		isOwn := h.uid == svc.uid && !h.kept
		if !isOwn && (!hasPort || !r.hasDropletOf(lb, svc.cluster)) {
			r.fail(telling, "a Service publishes the address of a load balancer on which it has no port",
				"%s publishes %s", svc, lb.ID)
		}
	}
}

func (r *run) checkToldOfNewAddress(svc *owner) {
	was := r.start.ownerWithUID(svc.uid)
	if was == nil || was.address() == "" || svc.address() == "" || was.address() == svc.address() {
		return
	}
	// Ensured says only that the Service is served. That is enough if the Service itself has asked for the change.
	wasEdited := slices.ContainsFunc(r.edited, func(w *world) bool { return !sameSpec(w.ownerWithUID(svc.uid), was) })
	told := slices.ContainsFunc(r.events, func(e event) bool {
		return e.on == svc.uid && (wasEdited || e.reason != "EnsuredLoadBalancer")
	})
	if !told {
		r.fail(telling, "a Service's address changes, and no event says so",
			"%s went from %s to %s", svc, was.address(), svc.address())
	}
}

func (r *run) checkToldOfDeadPorts(svc *owner) {
	lb := r.presentLB(svc)
	var alive []int
	if lb != nil {
		alive = r.portsOn(lb, svc)
	}
	if len(alive) == len(svc.ports) {
		return
	}
	if svc.complaint() == "" {
		r.fail(telling, "a port gets no traffic, and its Service says that all is well", "%s has only %v", svc, alive)
	}

	// On a network load balancer one port that another member holds costs a Service all its others too.
	object := r.named(svc)
	if object == nil || len(alive) > 0 {
		return
	}
	whole := r.presentLB(object)
	if whole == nil || !isNetworkLB(whole) {
		return
	}
	clashes := 0
	for _, p := range svc.ports {
		isHeld := slices.ContainsFunc(r.naming(object), func(other *owner) bool {
			return slices.Contains(r.portsOn(whole, other), p.number)
		})
		if isHeld {
			clashes++
		}
	}
	if clashes > 0 && clashes < len(svc.ports) && !strings.Contains(svc.complaint(), "REGIONAL") {
		r.fail(telling, "one clash kills all of a member's ports, and it is not told that REGIONAL would work",
			"%s says %q", svc, svc.complaint())
	}
}

// checkMemberIsTold checks that the troubles of a SharedLoadBalancer reach a member that it serves.
func (r *run) checkMemberIsTold(svc, object *owner) {
	if svc.address() != object.address() {
		return
	}
	complaint := strings.ToLower(svc.complaint())
	if object.deleting && !strings.Contains(complaint, "delet") {
		r.fail(telling, "a member is not told that its SharedLoadBalancer is being deleted", "%s, of %s", svc, object)
	}
	source := r.owner(object.healthSource)
	failsChecks := source != nil && source.local && source.noPods && source.wantsLB() && r.named(source) == object
	if failsChecks && svc != source && !strings.Contains(complaint, "pod") {
		r.fail(telling, "a member is not told that the health source has no Pods", "%s, of %s", svc, object)
	}
}
