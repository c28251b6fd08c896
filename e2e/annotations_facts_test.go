package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/digitalocean/godo"
	"github.com/google/go-cmp/cmp"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// The certificates that addCertificates adds. Both are from Let's Encrypt.
const (
	siteCertID = "11111111-1111-4111-8111-111111111111"
	blogCertID = "22222222-2222-4222-8222-222222222222"
)

// roomyCloud lets a test make many edits in a short time.
func roomyCloud(quirks dosim.Quirks) harness.Option {
	return harness.WithCloud(dosim.Config{
		Quirks: quirks, ResizeInterval: dosim.Unlimited, RatePerMinute: dosim.Unlimited,
	})
}

// letsEncryptDNS is the Warning that comes with either certificate of addCertificates.
const letsEncryptDNS = "LetsEncryptDNSRecords"

func addCertificates(e *harness.Env) {
	e.Cloud.AddCertificate(godo.Certificate{ID: siteCertID, Name: "site"})
	e.Cloud.AddCertificate(godo.Certificate{ID: blogCertID, Name: "blog"})
}

// annotated sets annotations written as "key=value; key=value".
func annotated(pairs string) []harness.ServiceOption {
	var options []harness.ServiceOption
	for pair := range strings.SplitSeq(pairs, "; ") {
		if key, value, ok := strings.Cut(pair, "="); ok {
			options = append(options, harness.Annotate(key, value))
		}
	}
	return options
}

// createAnnotated creates a Service with the TCP ports 80 and 443, unless the options say otherwise.
func createAnnotated(e *harness.Env, name, pairs string, options ...harness.ServiceOption) *harness.Service {
	web := []harness.ServiceOption{harness.Ports(harness.TCP(80), harness.TCP(443))}
	return e.CreateService(name, slices.Concat(web, annotated(pairs), options)...)
}

// facts is all that annotations can decide about a Service, in short texts. A
// nodePort reads as "n" and its Service port, and a Droplet as its name.
type facts map[string]string

func factsOf(e *harness.Env, s *harness.Service, lbID string) facts {
	service, lb := s.Get(), e.LB(lbID)
	port := func(number int) string {
		for _, p := range service.Spec.Ports {
			if int(p.NodePort) == number {
				return fmt.Sprint("n", p.Port)
			}
		}
		return fmt.Sprint(number)
	}
	var rules, backends, status []string
	for _, r := range lb.ForwardingRules {
		rule := fmt.Sprintf("%s:%d>%s:%s", r.EntryProtocol, r.EntryPort, r.TargetProtocol, port(r.TargetPort))
		if r.CertificateID != "" {
			rule += "+" + strings.NewReplacer(siteCertID, "site", blogCertID, "blog").Replace(r.CertificateID)
		}
		if r.TlsPassthrough {
			rule += "+passthrough"
		}
		rules = append(rules, rule)
	}
	for _, id := range lb.DropletIDs {
		droplet, _ := e.Cloud.Droplet(id)
		backends = append(backends, droplet.Name)
	}
	for _, in := range service.Status.LoadBalancer.Ingress {
		if family := map[string]string{lb.IPv6: "v6", lb.IP: "v4"}[in.IP]; in.IPMode != nil {
			status = append(status, family+"/"+string(*in.IPMode))
		}
		if in.Hostname != "" {
			status = append(status, in.Hostname)
		}
	}
	sorted := func(texts []string) string { return strings.Join(slices.Sorted(slices.Values(texts)), " ") }
	firewall := godo.LBFirewall{}
	if lb.Firewall != nil {
		firewall = *lb.Firewall
	}
	check, sticky := lb.HealthCheck, lb.StickySessions
	return facts{
		"name":      lb.Name,
		"size":      fmt.Sprint(lb.SizeUnit),
		"project":   lb.ProjectID,
		"ciphers":   lb.TLSCipherPolicy,
		"kind":      lb.Type + " " + lb.Network + " " + lb.NetworkStack,
		"subnet":    lb.VPCSubnetUUID,
		"ip":        lb.IP,
		"rules":     sorted(rules),
		"backends":  sorted(backends),
		"status":    strings.Join(status, " "),
		"allow":     sorted(firewall.Allow),
		"deny":      sorted(firewall.Deny),
		"check":     check.Protocol + ":" + port(check.Port) + check.Path,
		"interval":  fmt.Sprint(check.CheckIntervalSeconds),
		"timeout":   fmt.Sprint(check.ResponseTimeoutSeconds),
		"healthy":   fmt.Sprint(check.HealthyThreshold),
		"unhealthy": fmt.Sprint(check.UnhealthyThreshold),
		"sticky": strings.TrimSuffix(
			fmt.Sprintf("%s %s %d", sticky.Type, sticky.CookieName, sticky.CookieTtlSeconds),
			"  0",
		),
		"redirect": fmt.Sprint(
			lb.RedirectHttpToHttps,
		),
		"proxy":     fmt.Sprint(lb.EnableProxyProtocol),
		"keepalive": fmt.Sprint(lb.EnableBackendKeepalive),
		"no DNS":    fmt.Sprint(*lb.DisableLetsEncryptDNSRecords),
		"idle":      fmt.Sprint(*lb.HTTPIdleTimeoutSeconds),
		"binding":   bindingFact(s),
	}
}

func bindingFact(s *harness.Service) string {
	switch binding := s.Binding(); {
	case binding == nil:
		return "none"
	case strings.EqualFold(string(binding.Spec.DeletionPolicy), "retain"):
		return "retain"
	default:
		return "delete"
	}
}

func (f facts) with(changes facts) facts {
	all := maps.Clone(f)
	maps.Copy(all, changes)
	return all
}

// waitFacts waits until the wanted facts hold, whatever the others are, and returns them all.
func waitFacts(e *harness.Env, s *harness.Service, lbID string, want facts) (got facts) {
	e.Eventually("the load balancer of "+s.String(), func() error {
		got = factsOf(e, s, lbID)
		for name := range want {
			if _, known := got[name]; !known {
				e.Must(fmt.Errorf("there is no fact %q: add it to factsOf", name))
			}
		}
		if diff := cmp.Diff(got.with(want), got); diff != "" {
			return fmt.Errorf("it differs (-want +got):\n%s", diff)
		}
		return nil
	})
	return got
}
