package hops

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const day = 24 * time.Hour

func (f Facts) ports() Hop {
	hop := Hop{Name: Ports, State: OK}
	why := f.unread(model.RulesField)
	if why != "" {
		return hop.unchecked(why)
	}
	var lines []string
	for _, target := range f.Targets {
		for _, port := range target.Service.Spec.Ports {
			if desired.Transport(port) == "" {
				continue // DigitalOcean does not carry it, as a condition says.
			}
			rules := f.rulesOn(port)
			if len(rules) == 0 {
				lines = append(lines, fmt.Sprintf("%d/%s -> nothing", port.Port, desired.Transport(port)))
			}
			for _, rule := range rules {
				lines = append(lines, f.describeRule(rule))
			}
			hop = f.judgePort(hop, target, port, rules)
		}
	}
	hop.Detail = cmp.Or(strings.Join(lines, "\n"), "none")
	return hop
}

func (f Facts) rulesOn(port corev1.ServicePort) []model.Rule {
	wanted := desired.PortOf(model.Rule{EntryProtocol: desired.Transport(port), EntryPort: int(port.Port)})
	return desired.RulesOn(f.LB.Rules, []desired.Port{wanted})
}

func (f Facts) judgePort(hop Hop, target Target, port corev1.ServicePort, rules []model.Rule) Hop {
	if len(rules) == 0 {
		return hop.broken(NoForwardingRule,
			"The load balancer has no rule for port %d of %s. %s", port.Port, target.name(), repairAdvice)
	}
	// A network load balancer passes packets on unchanged, so they arrive at the Service's own port.
	listening := int(port.NodePort)
	if f.LB.Type == model.RegionalNetwork {
		listening = int(port.Port)
	}
	if !slices.ContainsFunc(rules, func(r model.Rule) bool { return r.TargetPort == listening }) {
		return hop.broken(WrongTargetPort, "Port %d leads to port %d on the Nodes, and %s is at %d. %s",
			port.Port, rules[0].TargetPort, target.name(), listening, repairAdvice)
	}
	for _, rule := range rules {
		if rule.Certificate != "" && f.CertificatesUnread != "" {
			hop = hop.unchecked(f.CertificatesUnread)
		}
		cert := f.certificate(rule.Certificate)
		if f.hasExpired(cert) {
			hop = hop.broken(CertificateExpired,
				"Certificate %s has expired, so clients refuse port %d. Renew it, or name another.", cert.Name, port.Port)
		}
	}
	return hop
}

func (f Facts) describeRule(rule model.Rule) string {
	destination := "node port"
	if f.LB.Type == model.RegionalNetwork {
		destination = "port"
	}
	text := fmt.Sprintf("%d/%s -> %s %d", rule.EntryPort, rule.EntryProtocol, destination, rule.TargetPort)
	if f.LB.ProxyProtocol {
		text += ", with PROXY protocol"
	}
	if rule.Certificate == "" {
		return text
	}
	cert := f.certificate(rule.Certificate)
	text += "; certificate " + cmp.Or(cert.Name, string(rule.Certificate))
	switch {
	case cert.NotAfter.IsZero():
		return text
	case f.hasExpired(cert):
		return text + ", expired on " + cert.NotAfter.UTC().Format(time.DateOnly)
	case cert.NotAfter.Sub(f.Now) < 2*day:
		return text + ", valid until " + cert.NotAfter.UTC().Format(time.RFC3339)
	}
	return fmt.Sprintf("%s, valid for %d days", text, cert.NotAfter.Sub(f.Now)/day)
}

// certificate returns the zero Certificate for one that is not known.
func (f Facts) certificate(id model.CertificateID) model.Certificate {
	account := model.Account{Certificates: f.Certificates}
	return account.Certificate(id)
}

func (f Facts) hasExpired(cert model.Certificate) bool {
	return !cert.NotAfter.IsZero() && f.Now.After(cert.NotAfter)
}
