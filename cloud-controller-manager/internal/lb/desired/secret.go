package desired

import (
	"cmp"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// holdBackTLS leaves out the ports that await a certificate from a Secret, and the redirect to them: an HTTP-01
// challenge needs the load balancer first. A port that passes TLS through goes on doing so meanwhile.
func (b *builder) holdBackTLS() {
	if b.Joint != nil && b.Joint.AwaitsTLS &&
		!slices.ContainsFunc(b.Joint.Rules, func(r model.Rule) bool { return r.EntryPort == httpsPort && r.SpeaksTLS() }) {
		b.Spec.RedirectToHTTPS = b.Spec.RedirectToHTTPS && b.Live != nil && b.Live.RedirectToHTTPS
	}
	if !b.UsesSecret || b.Certificate.ID != "" {
		return
	}
	var live model.Spec
	if b.Live != nil {
		live = b.Live.Spec
	}
	var rules []model.Rule
	for _, r := range b.Spec.Rules {
		switch i := slices.IndexFunc(live.Rules, samePort(r)); {
		case !r.EndsTLS():
			rules = append(rules, r)
		case i >= 0 && live.Rules[i].Passthrough && r.EntryProtocol != model.HTTP3:
			kept := live.Rules[i]
			kept.TargetPort = r.TargetPort
			rules = append(rules, kept)
		}
	}
	if b.AwaitsSecret = len(rules) == 0 || b.Certificate.Pending; len(rules) > 0 {
		b.Spec.Rules = rules
	}
	b.Spec.RedirectToHTTPS = b.Spec.RedirectToHTTPS && live.RedirectToHTTPS &&
		slices.ContainsFunc(rules, model.Rule.SpeaksTLS)
}

// renewed gives the Secret's certificate to the rules that have one. An invalid setting elsewhere must not let it expire.
func (b *builder) renewed(rules []model.Rule) []model.Rule {
	renews := b.UsesSecret && b.Certificate.ID != "" && !b.Problems.About(annotation.KeyCertificateSecret).Invalid()
	rules = slices.Clone(rules)
	for i, r := range rules {
		switch {
		case r.Certificate == "":
		case b.Joint != nil: // each member has its own
			rules[i].Certificate = cmp.Or(certificate.Served(RulesOn(b.Joint.Rules, []Port{PortOf(r)})), r.Certificate)
		case renews:
			rules[i].Certificate = b.Certificate.ID
		}
	}
	return rules
}
