package explorer

import "slices"

// discardPort is where Mooring points a rule that must lead nowhere, since the API wants at least one rule.
const discardPort = 9

// checkForwarding checks each load balancer that a cluster holds and that has its Droplets.
func (r *run) checkForwarding() {
	for _, c := range clusters {
		for _, lb := range r.account.lbs {
			h, held := r.holder(c, lb.ID)
			if !held || !r.hasDropletOf(lb, c) {
				continue
			}
			services := r.servicesOf(h, lb)
			r.checkRulesLeadToServices(lb, h, services)
			for _, svc := range services {
				r.checkAdmitsNobodyKeptOut(lb, h, svc)
			}
			if h.kept {
				r.checkParked(lb, services)
			}
		}
	}
}

func describeHolding(h holding) string {
	if h.kept {
		return "a kept load balancer"
	}
	return "a bound load balancer"
}

func (r *run) checkRulesLeadToServices(lb *loadBalancer, h holding, services []*owner) {
	for _, rule := range lb.Rules {
		leadsToService := slices.ContainsFunc(services, func(svc *owner) bool {
			return slices.ContainsFunc(svc.ports, func(p port) bool { return leadsTo(lb, rule, p) })
		})
		closed := rule.TargetPort == discardPort && !h.kept
		if leadsToService || closed || rule.EntryPort == consolePort {
			continue
		}
		kind := describeHolding(h) + " forwards a port that its Services no longer have"
		if len(services) == 0 {
			kind = describeHolding(h) + " has no Service, and is not parked"
		}
		r.fail(forwarding, kind, "%s, of %s, forwards %d to %d", lb.ID, h.owner, rule.EntryPort, rule.TargetPort)
	}
}

func (r *run) checkAdmitsNobodyKeptOut(lb *loadBalancer, h holding, svc *owner) {
	// A Service's own present load balancer is never parked. Invariant 6 sees to its list.
	isOwnAndPresent := !h.kept && !h.owner.isShared()
	if isOwnAndPresent || len(r.portsOn(lb, svc)) == 0 {
		return
	}
	for _, c := range clients {
		byList := svc.listKeepsOut(c) && !r.account.refused[firewallField]
		if admits(lb, c) && (byList || svc.networkKeepsOut(c)) {
			r.fail(forwarding, describeHolding(h)+" admits a client that its Service keeps out",
				"%s lets %s reach %s", lb.ID, c, svc)
			return
		}
	}
}

// checkParked is for a retained or orphaned load balancer that still has the cluster's Droplets.
func (r *run) checkParked(lb *loadBalancer, services []*owner) {
	for _, svc := range services {
		present := r.presentLB(svc)
		if present != nil && isInternal(present) && !isInternal(lb) && len(r.portsOn(lb, svc)) > 0 {
			r.fail(forwarding, "a kept load balancer is public though its Service's present one is internal",
				"%s still leads to %s, which is on %s", lb.ID, svc, present.ID)
		}
	}
	isShown := slices.ContainsFunc(r.services(), func(svc *owner) bool { return svc.shows(lb) })
	if isNetworkLB(lb) && !isShown {
		r.fail(forwarding, "a kept network load balancer is not parked though no Service shows its address", "%s", lb.ID)
	}
}
