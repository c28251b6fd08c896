package doapi

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/digitalocean/godo"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
)

// fromWire fills in the API's defaults and sorts what it shuffles, so that two
// reads of an unchanged load balancer are equal.
func fromWire(w *godo.LoadBalancer) (*cloud.LoadBalancer, error) {
	if w == nil || w.ID == "" || w.Name == "" || w.Status == "" {
		return nil, fmt.Errorf("%w: a load balancer lacks its ID, name or status", errMalformed)
	}
	lb := &cloud.LoadBalancer{
		ID: cloud.LBID(w.ID), Status: statusFromWire(w.Status), IP: w.IP, IPv6: w.IPv6,
		Spec: cloud.Spec{
			Name:               w.Name,
			Size:               cmp.Or(int(w.SizeUnit), cloud.SizeOfSlug(w.SizeSlug)),
			Project:            w.ProjectID,
			Ciphers:            cloud.CipherPolicy(w.TLSCipherPolicy),
			Type:               cmp.Or(cloud.Type(w.Type), cloud.Regional),
			Network:            cmp.Or(cloud.Network(w.Network), cloud.External),
			Stack:              cloud.Stack(w.NetworkStack),
			Region:             ptr.Deref(w.Region, godo.Region{}).Slug,
			VPC:                w.VPCUUID,
			Subnet:             w.VPCSubnetUUID,
			RedirectToHTTPS:    w.RedirectHttpToHttps,
			ProxyProtocol:      w.EnableProxyProtocol,
			BackendKeepalive:   w.EnableBackendKeepalive,
			NoLetsEncryptDNS:   ptr.Deref(w.DisableLetsEncryptDNSRecords, false),
			IdleTimeoutSeconds: cmp.Or(int(ptr.Deref(w.HTTPIdleTimeoutSeconds, 0)), cloud.DefaultIdleTimeoutSeconds),
			Backends:           cloud.Backends{Tag: w.Tag},
		},
	}
	lb.Created, _ = time.Parse(time.RFC3339, w.Created) // zero means unknown
	for _, r := range w.ForwardingRules {
		lb.Rules = append(lb.Rules, cloud.Rule{
			EntryProtocol: cloud.Protocol(r.EntryProtocol), EntryPort: r.EntryPort,
			TargetProtocol: cloud.Protocol(r.TargetProtocol), TargetPort: r.TargetPort,
			Certificate: cloud.CertificateID(r.CertificateID), Passthrough: r.TlsPassthrough,
		})
	}
	slices.SortFunc(lb.Rules, func(a, b cloud.Rule) int {
		return cmp.Or(a.EntryPort-b.EntryPort, cmp.Compare(a.EntryProtocol, b.EntryProtocol))
	})
	if h := w.HealthCheck; h != nil {
		lb.HealthCheck = cloud.HealthCheck{
			Protocol: cloud.Protocol(h.Protocol), Port: h.Port, Path: h.Path,
			IntervalSeconds: h.CheckIntervalSeconds, TimeoutSeconds: h.ResponseTimeoutSeconds,
			HealthyThreshold: h.HealthyThreshold, UnhealthyThreshold: h.UnhealthyThreshold,
			ProxyProtocol: h.ProxyProtocol,
		}
	}
	if s := w.StickySessions; s != nil && s.Type == "cookies" {
		lb.StickySessions = cloud.StickySessions{Cookies: true, CookieName: s.CookieName, TTLSeconds: s.CookieTtlSeconds}
	}
	if f := w.Firewall; f != nil {
		lb.Firewall = cloud.Firewall{Allow: slices.Sorted(slices.Values(f.Allow)), Deny: slices.Sorted(slices.Values(f.Deny))}
	}
	lb.Backends.Droplets = make([]cloud.DropletID, len(w.DropletIDs))
	for i, id := range w.DropletIDs {
		lb.Backends.Droplets[i] = cloud.DropletID(id)
	}
	slices.Sort(lb.Backends.Droplets)
	return lb, nil
}

func statusFromWire(status string) cloud.Status {
	if status == "error" {
		return cloud.Errored
	}
	return cloud.Status(status)
}

func toWire(s cloud.Spec) *godo.LoadBalancerRequest {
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
		VPCSubnetUUID:                s.Subnet,
		RedirectHttpToHttps:          s.RedirectToHTTPS,
		EnableProxyProtocol:          s.ProxyProtocol,
		EnableBackendKeepalive:       s.BackendKeepalive,
		DisableLetsEncryptDNSRecords: &s.NoLetsEncryptDNS,
		StickySessions:               &godo.StickySessions{Type: "none"},
		// Always present: an omitted firewall is kept, not cleared.
		Firewall: &godo.LBFirewall{Allow: s.Firewall.Allow, Deny: s.Firewall.Deny},
		HealthCheck: &godo.HealthCheck{
			Protocol: string(h.Protocol), Port: h.Port, Path: h.Path,
			CheckIntervalSeconds: h.IntervalSeconds, ResponseTimeoutSeconds: h.TimeoutSeconds,
			HealthyThreshold: h.HealthyThreshold, UnhealthyThreshold: h.UnhealthyThreshold,
			ProxyProtocol: h.ProxyProtocol,
		},
		Tag: s.Backends.Tag,
	}
	r.SizeSlug, r.SizeUnit = sizeToWire(s.Region, s.Size)
	if s.IdleTimeoutSeconds > 0 {
		r.HTTPIdleTimeoutSeconds = new(uint64(s.IdleTimeoutSeconds))
	}
	if c := s.StickySessions; c.Cookies {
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

// sizeToWire gives one of the two, as a request may not hold both. Three old regions take only
// slugs. A size that has none goes as it is, for the API to judge, and is never rounded.
func sizeToWire(region string, size int) (slug string, units uint32) {
	if slices.Contains([]string{"ams2", "nyc2", "sfo1"}, region) {
		for _, slug := range []string{"lb-small", "lb-medium", "lb-large"} {
			if cloud.SizeOfSlug(slug) == size {
				return slug, 0
			}
		}
	}
	return "", uint32(size)
}
