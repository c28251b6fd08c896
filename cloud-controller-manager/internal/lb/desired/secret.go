package desired

import (
	"cmp"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// holdBackTLS leaves out the ports that wait for the certificate of a Secret, and the redirect to them.
// The other ports go ahead, because the certificate's issuer may need port 80 for an HTTP-01 challenge.
func (b *builder) holdBackTLS() {
	live := b.liveSpec()
	isHTTPS := func(r model.Rule) bool { return r.EntryPort == httpsPort && r.SpeaksTLS() }
	if b.AllMembers != nil && b.AllMembers.AwaitsTLS && !slices.ContainsFunc(b.AllMembers.Rules, isHTTPS) {
		b.Spec.RedirectToHTTPS = b.Spec.RedirectToHTTPS && live.RedirectToHTTPS
	}
	if !b.UsesSecret || b.Certificate.ID != "" {
		return
	}

	rules := withoutCertificate(b.Spec.Rules, live.Rules)
	b.AwaitsSecret = len(rules) == 0 || b.Certificate.Pending
	if len(rules) > 0 {
		b.Spec.Rules = rules
	}
	redirectStillWorks := live.RedirectToHTTPS && slices.ContainsFunc(rules, model.Rule.SpeaksTLS)
	b.Spec.RedirectToHTTPS = b.Spec.RedirectToHTTPS && redirectStillWorks
}

// withoutCertificate returns the wanted rules that need no certificate.
// A port that needs one, and passes TLS through now, goes on passing it through.
func withoutCertificate(wanted, live []model.Rule) []model.Rule {
	var rules []model.Rule
	for _, r := range wanted {
		if !r.EndsTLS() {
			rules = append(rules, r)
			continue
		}
		i := slices.IndexFunc(live, samePort(r))
		if i >= 0 && live[i].Passthrough && r.EntryProtocol != model.HTTP3 {
			kept := live[i]
			kept.TargetPort = r.TargetPort
			rules = append(rules, kept)
		}
	}
	return rules
}

// renewed gives the Secret's certificate to the rules that have a certificate.
// This happens even while another setting is invalid, or the served certificate would expire.
func (b *builder) renewed(rules []model.Rule) []model.Rule {
	renews := b.UsesSecret && b.Certificate.ID != "" && !b.Problems.About(annotation.KeyCertificateSecret).Invalid()
	rules = slices.Clone(rules)
	for i, r := range rules {
		switch {
		case r.Certificate == "":
		case b.AllMembers != nil: // each member has its own
			rules[i].Certificate = cmp.Or(certificate.Served(RulesOn(b.AllMembers.Rules, []Port{PortOf(r)})), r.Certificate)
		case renews:
			rules[i].Certificate = b.Certificate.ID
		}
	}
	return rules
}
