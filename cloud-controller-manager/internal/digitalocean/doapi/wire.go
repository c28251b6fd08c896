package doapi

import (
	"slices"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// wireRule tells port 0, which stands for every port, from a port that is left out. godo's type cannot.
type wireRule struct {
	godo.ForwardingRule
	EntryPort  *int `json:"entry_port"`
	TargetPort *int `json:"target_port"`
}

func (r wireRule) lacksPortOrProtocol() bool {
	return r.EntryProtocol == "" || r.TargetProtocol == "" || r.EntryPort == nil || r.TargetPort == nil
}

// requestBody is a request whose rules state their ports, even port 0.
type requestBody struct {
	*godo.LoadBalancerRequest
	Rules []wireRule `json:"forwarding_rules,omitempty"`
}

func bodyOf(request *godo.LoadBalancerRequest) requestBody {
	body := requestBody{LoadBalancerRequest: request}
	for _, rule := range request.ForwardingRules {
		body.Rules = append(body.Rules, wireRule{rule, &rule.EntryPort, &rule.TargetPort})
	}
	return body
}

// toCreate adds to a request what only a create can set.
func toCreate(s model.Spec, tags []string) *godo.LoadBalancerRequest {
	r := toWire(s)
	r.Tags, r.IP, r.VPCSubnetUUID = tags, s.RequestedIP, s.Subnet
	return r
}

func toWire(s model.Spec) *godo.LoadBalancerRequest {
	h := s.HealthCheck
	r := &godo.LoadBalancerRequest{
		Name:                         s.Name,
		ProjectID:                    s.Project,
		TLSCipherPolicy:              string(s.Ciphers),
		Type:                         string(s.Type),
		Network:                      string(s.Network),
		NetworkStack:                 string(s.Stack),
		Region:                       s.Region,
		VPCUUID:                      s.VPC,
		RedirectHttpToHttps:          s.RedirectToHTTPS,
		EnableProxyProtocol:          s.ProxyProtocol,
		EnableBackendKeepalive:       s.BackendKeepalive,
		DisableLetsEncryptDNSRecords: &s.NoLetsEncryptDNS,
		StickySessions:               &godo.StickySessions{Type: "none"},
		HealthCheck: &godo.HealthCheck{
			Protocol: string(h.Protocol), Port: h.Port, Path: h.Path,
			CheckIntervalSeconds: h.IntervalSeconds, ResponseTimeoutSeconds: h.TimeoutSeconds,
			HealthyThreshold: h.HealthyThreshold, UnhealthyThreshold: h.UnhealthyThreshold,
			ProxyProtocol: h.ProxyProtocol,
		},
		Tag: s.Backends.Tag,
	}
	r.SizeSlug, r.SizeUnit = sizeToWire(s.Region, s.Size)
	if !s.Unknown.Has(model.FirewallField) {
		r.Firewall = &godo.LBFirewall{Allow: s.Firewall.Allow, Deny: s.Firewall.Deny}
	}
	// A network load balancer reads no HTTP, and may refuse the settings for it.
	if s.Type == model.RegionalNetwork {
		r.TLSCipherPolicy = ""
	} else if s.IdleTimeoutSeconds > 0 {
		r.HTTPIdleTimeoutSeconds = new(uint64(s.IdleTimeoutSeconds))
	}
	c := s.StickySessions
	if c.Cookies {
		r.StickySessions = &godo.StickySessions{Type: "cookies", CookieName: c.CookieName, CookieTtlSeconds: c.TTLSeconds}
	}
	for _, rule := range s.Rules {
		r.ForwardingRules = append(r.ForwardingRules, godo.ForwardingRule{
			EntryProtocol: string(rule.EntryProtocol), EntryPort: rule.EntryPort,
			TargetProtocol: string(rule.TargetProtocol), TargetPort: rule.TargetPort,
			CertificateID: string(rule.Certificate), TlsPassthrough: rule.Passthrough,
		})
	}
	if r.Tag == "" { // a request may hold only one of the two
		for _, id := range s.Backends.Droplets {
			r.DropletIDs = append(r.DropletIDs, int(id))
		}
	}
	return r
}

// sizeToWire returns a slug or a number of units, because a request may not hold both. Three old regions take only
// slugs. There, a size that has no slug is sent as it is, for the API to refuse. It is never rounded.
func sizeToWire(region string, size int) (slug string, units uint32) {
	if slices.Contains([]string{"ams2", "nyc2", "sfo1"}, region) {
		for _, slug := range []string{"lb-small", "lb-medium", "lb-large"} {
			if model.SizeOfSlug(slug) == size {
				return slug, 0
			}
		}
	}
	return "", uint32(size)
}
