package dosim

import (
	"slices"

	"github.com/digitalocean/godo"
)

// wireLB spells out the empty values that the API sends and godo would omit.
type wireLB struct {
	godo.LoadBalancer
	IP                     string              `json:"ip"`
	Tag                    string              `json:"tag"`
	DropletIDs             []int               `json:"droplet_ids"`
	ForwardingRules        []wireRule          `json:"forwarding_rules"`
	HealthCheck            wireHealthCheck     `json:"health_check"`
	Firewall               map[string][]string `json:"firewall,omitzero"`
	RedirectHTTPToHTTPS    bool                `json:"redirect_http_to_https"`
	EnableProxyProtocol    bool                `json:"enable_proxy_protocol"`
	EnableBackendKeepalive bool                `json:"enable_backend_keepalive"`
}

type wireRule struct {
	godo.ForwardingRule
	EntryPort      int    `json:"entry_port"`
	TargetPort     int    `json:"target_port"`
	CertificateID  string `json:"certificate_id"`
	TLSPassthrough bool   `json:"tls_passthrough"`
}

type wireHealthCheck struct {
	godo.HealthCheck
	Path string `json:"path"`
}

// onWire returns an LB as the API tells it, which is less than the truth.
func (v viewer) onWire(stored *loadBalancer) *wireLB {
	lb, q := v.view(stored), v.quirks()
	lb.Tags = nil
	if q.ShortErrorStatus && lb.Status == statusErrored {
		lb.Status = "error"
	}
	lb.VPCSubnetUUID = subnetOf(&lb)
	if q.HideNetwork || lb.Network == external && !q.ShowDefaults {
		lb.Network = ""
	}
	if q.HideNetworkStack {
		lb.NetworkStack = ""
	}
	ciphersNeverSet := lb.TLSCipherPolicy == defaultCiphers && !stored.ciphersSet
	if q.HideCipherPolicy || ciphersNeverSet && !q.ShowDefaults {
		lb.TLSCipherPolicy = ""
	}
	w := &wireLB{
		LoadBalancer: lb, IP: lb.IP, Tag: lb.Tag,
		DropletIDs:             reorder(lb.DropletIDs, stored.revision),
		HealthCheck:            wireHealthCheck{*lb.HealthCheck, lb.HealthCheck.Path},
		Firewall:               firewallOnWire(lb.Firewall, q),
		RedirectHTTPToHTTPS:    lb.RedirectHttpToHttps,
		EnableProxyProtocol:    lb.EnableProxyProtocol,
		EnableBackendKeepalive: lb.EnableBackendKeepalive,
	}
	if q.HideHealthCheckProxyProtocol {
		w.HealthCheck.ProxyProtocol = nil
	}
	for _, r := range ruleOrder(lb.ForwardingRules, q) {
		w.ForwardingRules = append(w.ForwardingRules, wireRule{
			r, r.EntryPort, r.TargetPort, r.CertificateID, r.TlsPassthrough,
		})
	}
	return w
}

// subnetOf returns the subnet that an LB was given, or else the default one of its VPC.
func subnetOf(lb *godo.LoadBalancer) string {
	const prefix = "5ab4e700"
	if lb.VPCSubnetUUID != "" || len(lb.VPCUUID) < len(prefix) {
		return lb.VPCSubnetUUID
	}
	return prefix + lb.VPCUUID[len(prefix):]
}

// reorder puts sorted IDs in an order that is never ascending, and that
// changes with each update.
func reorder(ids []int, revision int) []int {
	out := make([]int, len(ids))
	shift := revision % max(1, len(ids)-1)
	for i, id := range ids {
		out[(len(ids)-1-i+shift)%len(ids)] = id
	}
	return out
}

func ruleOrder[T any](rules []T, q *Quirks) []T {
	if q.ReorderRules {
		rules = slices.Clone(rules)
		slices.Reverse(rules)
	}
	return rules
}

func firewallOnWire(fw *godo.LBFirewall, q *Quirks) map[string][]string {
	if !q.ShowDefaults && len(fw.Allow)+len(fw.Deny) == 0 {
		return nil
	}
	out := map[string][]string{}
	if len(fw.Allow) > 0 || q.EmptyFirewallLists {
		out["allow"] = orEmpty(ruleOrder(fw.Allow, q))
	}
	if len(fw.Deny) > 0 || q.EmptyFirewallLists {
		out["deny"] = orEmpty(ruleOrder(fw.Deny, q))
	}
	return out
}
