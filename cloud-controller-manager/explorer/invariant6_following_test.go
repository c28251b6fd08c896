package explorer

import "slices"

// checkFollowing checks that each load balancer in use has followed its Nodes, narrower access and renewed
// certificates, whatever else is wrong. Invariant 3 has checked its node ports.
func (r *run) checkFollowing() {
	for _, c := range clusters {
		for _, lb := range r.account.lbs {
			h, held := r.holder(c, lb.ID)
			if !held || !r.hasDropletOf(lb, c) {
				continue
			}
			if nodes := r.droplets(c); !h.kept && !slices.Equal(lb.Backends.Droplets, nodes) {
				r.fail(following, "a load balancer does not follow its Nodes",
					"%s has the Droplets %v, and the Nodes are %v", lb.ID, lb.Backends.Droplets, nodes)
			}
			if o := r.ownerWithUID(h.uid); o != nil && !h.kept {
				r.checkListFollows(lb, o)
			}
			r.checkCertificateFollows(lb, h)
		}
	}
}

func (r *run) checkListFollows(lb *loadBalancer, o *owner) {
	if r.account.refused[firewallField] {
		return
	}
	for _, c := range clients {
		if admits(lb, c) && o.listKeepsOut(c) {
			r.fail(following, "a load balancer does not follow a narrower allow-list", "%s, of %s, admits %s", lb.ID, o, c)
			return
		}
	}
}

func (r *run) checkCertificateFollows(lb *loadBalancer, h holding) {
	newest := certificateName(r.renewals)
	for _, rule := range lb.Rules {
		if rule.Certificate != "" && string(rule.Certificate) != newest {
			r.fail(following, "a renewed certificate is not served",
				"%s, of %s, serves %s and not %s", lb.ID, h.owner, rule.Certificate, newest)
			return
		}
	}
}
