package doapi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/netip"
	"slices"
	"time"
	"unique"

	"github.com/digitalocean/godo"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// lbReply tells what a reply left out from what it shows as false or empty, which godo's type cannot.
type lbReply struct {
	godo.LoadBalancer
	Tag           *string    `json:"tag"`
	Redirect      *bool      `json:"redirect_http_to_https"`
	ProxyProtocol *bool      `json:"enable_proxy_protocol"`
	Keepalive     *bool      `json:"enable_backend_keepalive"`
	Rules         []wireRule `json:"forwarding_rules"`
	// DropletIDs is left for dropletLists to read.
	DropletIDs listText `json:"droplet_ids"`
}

// listText is the JSON of a list of Droplets. Equal texts share their memory. It is zero if a reply leaves the list out.
type listText struct{ unique.Handle[string] }

// UnmarshalJSON implements json.Unmarshaler.
func (t *listText) UnmarshalJSON(text []byte) error {
	t.Handle = unique.Make(string(text))
	return nil
}

// dropletLists has the lists of Droplets that have been read, by their text. Most load balancers of a cluster have the
// same list. It is most of a reply, so it is read once, and they share it.
type dropletLists map[listText][]model.DropletID

// read returns the sorted IDs, or nil if the reply leaves the list out.
func (known dropletLists) read(text listText) ([]model.DropletID, error) {
	ids, isKnown := known[text]
	if isKnown || text == (listText{}) {
		return ids, nil
	}
	if err := json.Unmarshal([]byte(text.Value()), &ids); err != nil {
		return nil, fmt.Errorf("%w: a load balancer's droplet_ids: %w", errMalformed, err)
	}
	slices.Sort(ids)
	ids = slices.Clip(ids)
	known[text] = ids
	return ids, nil
}

// fromWire sorts what the API shuffles, so that two reads of an unchanged load balancer are equal.
func (known dropletLists) fromWire(w *lbReply) (*model.LoadBalancer, error) {
	if w == nil || w.ID == "" {
		return nil, fmt.Errorf("%w: a load balancer lacks its ID", errMalformed)
	}
	droplets, err := known.read(w.DropletIDs)
	if err != nil {
		return nil, err
	}
	lb := &model.LoadBalancer{
		ID: model.LBID(w.ID), Status: w.status(), IP: w.IP, IPv6: w.IPv6,
		Spec: model.Spec{
			Name:               w.Name,
			Size:               cmp.Or(int(w.SizeUnit), model.SizeOfSlug(w.SizeSlug)),
			Project:            w.ProjectID,
			Ciphers:            model.CipherPolicy(w.TLSCipherPolicy),
			Type:               w.kind(),
			Network:            w.network(),
			Stack:              model.Stack(w.NetworkStack),
			Region:             ptr.Deref(w.Region, godo.Region{}).Slug,
			VPC:                w.VPCUUID,
			Subnet:             w.VPCSubnetUUID,
			RedirectToHTTPS:    ptr.Deref(w.Redirect, false),
			ProxyProtocol:      ptr.Deref(w.ProxyProtocol, false),
			BackendKeepalive:   ptr.Deref(w.Keepalive, false),
			NoLetsEncryptDNS:   ptr.Deref(w.DisableLetsEncryptDNSRecords, false),
			IdleTimeoutSeconds: int(ptr.Deref(w.HTTPIdleTimeoutSeconds, 0)),
			Backends:           model.Backends{Tag: ptr.Deref(w.Tag, ""), Droplets: droplets},
		},
	}
	lb.Created, _ = time.Parse(time.RFC3339, w.Created) // zero means unknown
	for _, r := range w.Rules {
		lb.Rules = append(lb.Rules, model.Rule{
			EntryProtocol: model.Protocol(r.EntryProtocol), EntryPort: ptr.Deref(r.EntryPort, 0),
			TargetProtocol: model.Protocol(r.TargetProtocol), TargetPort: ptr.Deref(r.TargetPort, 0),
			Certificate: model.CertificateID(r.CertificateID), Passthrough: r.TlsPassthrough,
		})
	}
	slices.SortFunc(lb.Rules, func(a, b model.Rule) int {
		return cmp.Or(a.EntryPort-b.EntryPort, cmp.Compare(a.EntryProtocol, b.EntryProtocol))
	})
	h := w.HealthCheck
	if h != nil {
		lb.HealthCheck = model.HealthCheck{
			Protocol: model.Protocol(h.Protocol), Port: h.Port, Path: h.Path,
			IntervalSeconds: h.CheckIntervalSeconds, TimeoutSeconds: h.ResponseTimeoutSeconds,
			HealthyThreshold: h.HealthyThreshold, UnhealthyThreshold: h.UnhealthyThreshold,
			ProxyProtocol: h.ProxyProtocol,
		}
	}
	s := w.StickySessions
	if s != nil && s.Type == "cookies" {
		lb.StickySessions = model.StickySessions{Cookies: true, CookieName: s.CookieName, TTLSeconds: s.CookieTtlSeconds}
	}
	f := w.Firewall
	if f != nil {
		lb.Firewall = model.Firewall{
			Allow: slices.Sorted(slices.Values(f.Allow)),
			Deny:  slices.Sorted(slices.Values(f.Deny)),
		}
	}
	lb.Unknown = w.unknown(&lb.Spec)
	return lb, nil
}

// status goes by the address if the reply has no status. A load balancer has an address only once it has been active.
func (w *lbReply) status() model.Status {
	switch {
	case w.Status == "error":
		return model.Errored
	case w.Status != "":
		return model.Status(w.Status)
	case w.IP != "":
		return model.Active
	}
	return model.New
}

// kind goes by the settings that only a global load balancer has, if the reply has no type.
func (w *lbReply) kind() model.Type {
	hasGlobalSettings := w.GLBSettings != nil || len(w.Domains) > 0 || len(w.TargetLoadBalancerIDs) > 0
	if w.Type == "" && hasGlobalSettings {
		return model.Global
	}
	return model.Type(w.Type)
}

// network goes by the address too: an internal load balancer's is in its VPC's private range.
func (w *lbReply) network() model.Network {
	ip, err := netip.ParseAddr(w.IP)
	switch {
	case w.Network != "" || err != nil:
		return model.Network(w.Network)
	case ip.IsPrivate():
		return model.Internal
	}
	return model.External
}

// unknown returns the fields that are missing, or that lack a part which they cannot be without.
func (w *lbReply) unknown(s *model.Spec) (fields model.Fields) {
	mark := func(field model.Fields, unknown bool) {
		if unknown {
			fields |= field
		}
	}
	h, sticky := s.HealthCheck, s.StickySessions
	mark(model.DropletsField, s.Backends.Droplets == nil)
	mark(model.TagField, w.Tag == nil)
	lacksCertificate := func(r model.Rule) bool { return r.EndsTLS() && r.Certificate == "" }
	mark(model.RulesField, len(w.Rules) == 0)
	mark(model.RulesField, slices.ContainsFunc(w.Rules, wireRule.lacksPortOrProtocol))
	mark(model.RulesField, slices.ContainsFunc(s.Rules, lacksCertificate))
	lacksPath := h.Protocol != model.TCP && h.Path == ""
	lacksNumber := min(h.Port, h.IntervalSeconds, h.TimeoutSeconds, h.HealthyThreshold, h.UnhealthyThreshold) == 0
	mark(model.HealthCheckField, h.Protocol == "" || lacksPath || lacksNumber)
	lacksCookie := sticky.Cookies && (sticky.CookieName == "" || sticky.TTLSeconds == 0)
	mark(model.StickySessionsField, w.StickySessions == nil || w.StickySessions.Type == "" || lacksCookie)
	mark(model.FirewallField, w.Firewall == nil)
	mark(model.RedirectField, w.Redirect == nil)
	mark(model.ProxyProtocolField, w.ProxyProtocol == nil)
	mark(model.KeepaliveField, w.Keepalive == nil)
	mark(model.LetsEncryptDNSField, w.DisableLetsEncryptDNSRecords == nil)
	mark(model.IdleTimeoutField, w.HTTPIdleTimeoutSeconds == nil)
	return fields
}
