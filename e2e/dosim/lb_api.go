package dosim

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/digitalocean/godo"
)

func (c *call) visibleLB(id string) *loadBalancer {
	if lb := c.lbByID[id]; lb != nil && !c.now.Before(lb.visibleAt) {
		return lb
	}
	return nil
}

// updatableLB finds the path's LB and decodes the request that would change it.
func (c *call) updatableLB(req any) (*loadBalancer, *apiError) {
	lb := c.visibleLB(c.req.ResourceID)
	if lb == nil {
		return nil, notFound()
	}
	if lb.isBusy(c.now) || lb.status(c.now) == statusNew {
		return nil, c.busyError()
	}
	return lb, c.decode(req)
}

func (c *call) showLB(status int, lb *loadBalancer) (reply, *apiError) {
	if c.req.ValidateOnly && c.quirks().BareValidateOnly {
		return reply{status, object{}}, nil
	}
	return reply{status, object{"load_balancer": c.viewer(c.now).onWire(lb)}}, nil
}

func (c *call) listLBs() (reply, *apiError) {
	names, ids := c.req.Query["names"], c.req.Query["uuids"]
	if c.quirks().IgnoreListFilters {
		names, ids = nil, nil
	}
	lbs := filter(c.lbs, func(lb *loadBalancer) bool {
		return !c.now.Before(lb.visibleAt) && !c.now.Before(lb.listedAt) &&
			(names == nil || slices.Contains(names, lb.Name)) &&
			(ids == nil || slices.Contains(ids, lb.ID))
	})
	if w, limit := c.window(len(lbs)), c.sim.cfg.MaxLBPage; limit > 0 && w.to-w.from > limit {
		return reply{}, statusError(http.StatusInternalServerError)
	}
	v := c.viewer(c.now)
	return list(c, "load_balancers", lbs, func(lb *loadBalancer) any { return v.onWire(lb) })
}

func (c *call) getLB() (reply, *apiError) {
	lb := c.visibleLB(c.req.ResourceID)
	if lb == nil {
		return reply{}, notFound()
	}
	return c.showLB(http.StatusOK, lb)
}

func (c *call) createLB() (reply, *apiError) {
	var req godo.LoadBalancerRequest
	if err := c.decode(&req); err != nil {
		return reply{}, err
	}
	if len(req.Tags) > 0 {
		if err := c.require("tag:create"); err != nil {
			return reply{}, err
		}
	}
	spec, err := c.specForCreate(&req)
	if err != nil {
		return reply{}, err
	}
	if c.lbLimit != Unlimited && len(c.lbs) >= c.lbLimit {
		return reply{}, refuse(http.StatusTooManyRequests,
			"You have reached your load balancer limit, maximum allowed %d. Please contact support to raise it.", c.lbLimit)
	}
	ciphersSet := req.TLSCipherPolicy != ""
	if !c.req.ValidateOnly {
		lb := c.addLB(spec, c.now)
		lb.ciphersSet = ciphersSet
		c.provision(lb, c.now)
		c.totals.Created++
		c.req.ResourceID, spec = lb.ID, lb.LoadBalancer
	}
	spec.Status = statusNew
	return c.showLB(http.StatusAccepted, &loadBalancer{LoadBalancer: spec, ciphersSet: ciphersSet})
}

func (c *call) updateLB() (reply, *apiError) {
	var req godo.LoadBalancerRequest
	lb, err := c.updatableLB(&req)
	if err != nil {
		return reply{}, err
	}
	if req.DropletIDs == nil && req.Tag == "" && c.quirks().PUTKeepsDroplets {
		req.DropletIDs, req.Tag = lb.DropletIDs, lb.Tag
	}
	next := *lb
	if next.LoadBalancer, err = c.specForUpdate(&req, &lb.LoadBalancer); err != nil {
		return reply{}, err
	}
	next.ciphersSet = req.TLSCipherPolicy != "" || lb.ciphersSet && !c.quirks().PUTResetsCipherPolicy
	if next.SizeUnit != lb.SizeUnit {
		if every := c.resizeInterval(); c.now.Before(lb.resizedAt.Add(every)) {
			return reply{}, invalid("Load Balancer can only be resized once every %s", every)
		}
		next.resizedAt = c.now
	}
	if !c.req.ValidateOnly {
		c.updated(&next, c.now)
		*lb = next
	}
	return c.showLB(http.StatusOK, &next)
}

func (a *Account) resizeInterval() time.Duration {
	usual := time.Minute
	if a.quirks().HourlyResize {
		usual = time.Hour
	}
	return cmp.Or(a.sim.cfg.ResizeInterval, usual)
}

func (c *call) deleteLB() (reply, *apiError) {
	lb, q := c.visibleLB(c.req.ResourceID), c.quirks()
	if lb == nil {
		return reply{}, notFound()
	}
	if q.UndeletableWhileNew && lb.status(c.now) == statusNew || q.UndeletableWhileBusy && lb.isBusy(c.now) {
		return reply{}, c.busyError()
	}
	c.removeLB(lb)
	c.totals.Deleted++
	return noContent()
}

func (c *call) changeLBDroplets() (reply, *apiError) {
	var req struct {
		IDs []int `json:"droplet_ids"`
	}
	lb, err := c.updatableLB(&req)
	switch {
	case err != nil:
		return reply{}, err
	case lb.Tag != "":
		return reply{}, invalid("droplets can not be added to or removed from a Load Balancer that has a tag")
	case len(req.IDs) == 0:
		return reply{}, invalid("droplet_ids is required")
	case c.req.Method == http.MethodDelete:
		lb.DropletIDs = without(lb.DropletIDs, req.IDs...)
	default:
		if err := c.checkBackends(&lb.LoadBalancer, req.IDs); err != nil {
			return reply{}, err
		}
		lb.DropletIDs = sortedSet(append(req.IDs, lb.DropletIDs...))
	}
	c.updated(lb, c.now)
	return noContent()
}

func (c *call) changeLBRules() (reply, *apiError) {
	var req struct {
		Rules []godo.ForwardingRule `json:"forwarding_rules"`
	}
	lb, err := c.updatableLB(&req)
	if err != nil {
		return reply{}, err
	}
	rules := slices.Concat(lb.ForwardingRules, req.Rules)
	if c.req.Method == http.MethodDelete {
		rules = without(rules, req.Rules...)
	}
	if err := c.checkRules(lb.Type, rules); err != nil {
		return reply{}, err
	}
	lb.ForwardingRules = rules
	c.updated(lb, c.now)
	return noContent()
}
