package dosim

import (
	"cmp"

	"github.com/digitalocean/godo"
)

// specForCreate turns a request into the LB to store, or refuses it.
func (a *Account) specForCreate(req *godo.LoadBalancerRequest) (godo.LoadBalancer, *apiError) {
	if err := cmp.Or(checkRequest(req), a.checkIdleTimeout(req)); err != nil {
		return godo.LoadBalancer{}, err
	}
	lb := a.withDefaults(req)
	if lb.VPCUUID == "" {
		lb.VPCUUID = a.defaultVPC(lb.Region.Slug)
	}
	return lb, cmp.Or(checkTagNames(lb.Tags...), a.checkOwnIP(lb.IP), a.checkLB(&lb))
}

// specForUpdate turns a request into the LB that replaces live, or refuses it.
func (a *Account) specForUpdate(req *godo.LoadBalancerRequest, live *godo.LoadBalancer) (godo.LoadBalancer, *apiError) {
	if err := cmp.Or(checkRequest(req), a.checkIdleTimeout(req)); err != nil {
		return godo.LoadBalancer{}, err
	}
	lb, q := a.withDefaults(req), a.quirks()
	lb.ID, lb.Status, lb.Created, lb.IPv6, lb.Tags = live.ID, live.Status, live.Created, live.IPv6, live.Tags

	for _, f := range []struct {
		name        string
		field       *string
		asked, live string
		mutable     bool
	}{
		{"network", &lb.Network, req.Network, live.Network, false},
		{"network_stack", &lb.NetworkStack, req.NetworkStack, live.NetworkStack, false},
		{"ip", &lb.IP, req.IP, live.IP, false},
		{"type", &lb.Type, req.Type, live.Type, q.MutablePlacement},
		{"region", &lb.Region.Slug, req.Region, live.Region.Slug, q.MutablePlacement},
		{"vpc_uuid", &lb.VPCUUID, req.VPCUUID, live.VPCUUID, q.MutablePlacement},
		{"subnet_uuid", &lb.VPCSubnetUUID, req.VPCSubnetUUID, subnetOf(live), q.MutablePlacement},
	} {
		switch changed := f.asked != "" && f.asked != f.live; {
		case changed && f.mutable:
		case changed && !q.IgnoreImmutable:
			return lb, invalid("%s cannot be updated", f.name)
		default:
			*f.field = f.live
		}
	}
	if lb.VPCSubnetUUID == subnetOf(live) {
		lb.VPCSubnetUUID = live.VPCSubnetUUID // the default subnet is not stored
	}
	lb.Region = region(lb.Region.Slug)
	keepOmitted(&lb, req, live, q)
	return lb, a.checkLB(&lb)
}

func (a *Account) checkIdleTimeout(req *godo.LoadBalancerRequest) *apiError {
	if a.quirks().NetworkLBRefusesIdleTimeout && req.Type == "REGIONAL_NETWORK" && req.HTTPIdleTimeoutSeconds != nil {
		return invalid("http_idle_timeout_seconds is not supported by a network load balancer")
	}
	return nil
}

// keepOmitted holds the exceptions to the rule that a PUT resets what it omits.
func keepOmitted(lb *godo.LoadBalancer, req *godo.LoadBalancerRequest, live *godo.LoadBalancer, q *Quirks) {
	if req.Firewall == nil {
		lb.Firewall = live.Firewall
	}
	if req.SizeUnit == 0 && req.SizeSlug == "" && !q.PUTResetsSize {
		lb.SizeUnit = live.SizeUnit
	}
	if req.ProjectID == "" && !q.PUTResetsProject {
		lb.ProjectID = live.ProjectID
	}
	if req.TLSCipherPolicy == "" && !q.PUTResetsCipherPolicy {
		lb.TLSCipherPolicy = live.TLSCipherPolicy
	}
	if req.HTTPIdleTimeoutSeconds == nil && !q.PUTResetsIdleTimeout {
		lb.HTTPIdleTimeoutSeconds = live.HTTPIdleTimeoutSeconds
	}
}

func (a *Account) withDefaults(req *godo.LoadBalancerRequest) godo.LoadBalancer {
	lb := godo.LoadBalancer{
		Name:                         req.Name,
		IP:                           req.IP,
		Region:                       region(cmp.Or(req.Region, Region)),
		VPCUUID:                      req.VPCUUID,
		VPCSubnetUUID:                req.VPCSubnetUUID,
		Type:                         req.Type,
		Network:                      req.Network,
		NetworkStack:                 req.NetworkStack,
		ProjectID:                    req.ProjectID,
		SizeUnit:                     cmp.Or(req.SizeUnit, sizeUnits(req.SizeSlug)),
		DropletIDs:                   req.DropletIDs,
		Tag:                          req.Tag,
		Tags:                         req.Tags,
		ForwardingRules:              req.ForwardingRules,
		HealthCheck:                  req.HealthCheck,
		StickySessions:               req.StickySessions,
		Firewall:                     req.Firewall,
		TLSCipherPolicy:              req.TLSCipherPolicy,
		HTTPIdleTimeoutSeconds:       req.HTTPIdleTimeoutSeconds,
		RedirectHttpToHttps:          req.RedirectHttpToHttps,
		EnableProxyProtocol:          req.EnableProxyProtocol,
		EnableBackendKeepalive:       req.EnableBackendKeepalive,
		DisableLetsEncryptDNSRecords: req.DisableLetsEncryptDNSRecords,
		Domains:                      req.Domains,
		GLBSettings:                  req.GLBSettings,
		TargetLoadBalancerIDs:        req.TargetLoadBalancerIDs,
	}
	a.normalize(&lb)
	return lb
}

// normalize fills in the API's defaults and drops what it does not store.
func (a *Account) normalize(lb *godo.LoadBalancer) {
	lb.Region = cmp.Or(lb.Region, region(Region))
	lb.Type = cmp.Or(lb.Type, typeRegional)
	lb.Network = cmp.Or(lb.Network, external)
	lb.NetworkStack = cmp.Or(lb.NetworkStack, ipv4Only)
	lb.SizeUnit = cmp.Or(lb.SizeUnit, 1)
	lb.ProjectID = cmp.Or(lb.ProjectID, a.project)
	lb.TLSCipherPolicy = cmp.Or(lb.TLSCipherPolicy, defaultCiphers)
	lb.HTTPIdleTimeoutSeconds = cmp.Or(lb.HTTPIdleTimeoutSeconds, new(uint64(60)))
	lb.DisableLetsEncryptDNSRecords = cmp.Or(lb.DisableLetsEncryptDNSRecords, new(false))
	lb.Firewall = cmp.Or(lb.Firewall, &godo.LBFirewall{})
	lb.DropletIDs = sortedSet(lb.DropletIDs)
	if lb.Tag != "" {
		lb.DropletIDs = nil
	}
	if s := lb.StickySessions; s == nil || s.Type == "" || s.Type == "none" {
		lb.StickySessions = &godo.StickySessions{Type: "none"}
	}

	lb.HealthCheck = cmp.Or(lb.HealthCheck, &godo.HealthCheck{})
	h := lb.HealthCheck
	h.Protocol, h.Port, h.Path = cmp.Or(h.Protocol, "http"), cmp.Or(h.Port, 80), cmp.Or(h.Path, "/")
	h.CheckIntervalSeconds, h.ResponseTimeoutSeconds = cmp.Or(
		h.CheckIntervalSeconds,
		10,
	), cmp.Or(
		h.ResponseTimeoutSeconds,
		5,
	)
	h.UnhealthyThreshold, h.HealthyThreshold = cmp.Or(h.UnhealthyThreshold, 5), cmp.Or(h.HealthyThreshold, 3)
	if h.Protocol == "tcp" {
		h.Path = ""
	}
}
