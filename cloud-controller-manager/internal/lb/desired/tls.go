package desired

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// certificateKey is the key that names the certificate, or "".
func certificateKey(s annotation.Settings) annotation.Key {
	keys := []annotation.Key{annotation.KeyCertificateSecret, annotation.KeyCertificateID, annotation.KeyCertificateName}
	for _, key := range keys {
		if s.Given(key) {
			return key
		}
	}
	return ""
}

// tlsKey is the key that says how TLS is served, or "".
func tlsKey(s annotation.Settings) annotation.Key {
	if annotation.TLSPassthrough.Get(s) {
		return annotation.KeyTLSPassthrough
	}
	return certificateKey(s)
}

// checkTLS requires exactly one way to serve a TLS port.
func (b *builder) checkTLS(e entry) {
	s := b.settings
	cert, passthrough := certificateKey(s), annotation.TLSPassthrough.Get(s)
	switch {
	case cert != "" && passthrough:
		b.invalid(annotation.KeyTLSPassthrough,
			"contradicts %s, because TLS ends either at the load balancer or at the backends; remove one of the two", cert)
	case cert == "" && e.protocol == model.HTTP3:
		b.invalid(e.by,
			"asks for HTTP/3, which needs a certificate and cannot be passed through; set %s",
			annotation.KeyCertificateName)
	case cert == "" && !passthrough && !s.Unreadable(annotation.KeyTLSPassthrough):
		b.invalid(e.by,
			"asks for TLS with no way to serve it; set %s or %s, or set %s to true",
			annotation.KeyCertificateName, annotation.KeyCertificateSecret, annotation.KeyTLSPassthrough)
	}
}

// certify gives a certificate to the rules that end TLS. If the one that is named cannot be had, the live one stays.
func (b *builder) certify(rules []model.Rule) {
	key := certificateKey(b.settings)
	if key == "" || b.settings.Unreadable(key) {
		return
	}
	served := certificate.Served(slices.DeleteFunc(slices.Clone(b.liveSpec().Rules), b.foreign))
	namesSecret := key == annotation.KeyCertificateSecret
	if !slices.ContainsFunc(rules, model.Rule.EndsTLS) {
		// An unreadable list of ports leaves the live rules as they are, and those must go on being renewed.
		b.UsesSecret = namesSecret && served != "" && b.settings.Problems.Invalid()
		return
	}

	id := cmp.Or(b.Certificate.ID, served)
	for i, r := range rules {
		if r.EndsTLS() {
			rules[i].Certificate = id
		}
	}
	b.UsesSecret = namesSecret
	// What is wrong with a Secret is no fault of the settings, and is reported separately.
	if !namesSecret {
		b.explainCertificate(key, id)
	}
}

// explainCertificate says why the certificate that a key names is not the one that is served, if it is not.
func (b *builder) explainCertificate(key annotation.Key, served model.CertificateID) {
	found := b.Certificate
	if found.ID != "" {
		if found.Renewed {
			b.ineffective(key, "was renewed by Let's Encrypt, and its successor %s is being served; "+
				"replace this annotation with %s: %s, which renewal does not change",
				served, annotation.KeyCertificateName, annotation.Quote(found.LetsEncryptName))
		}
		return
	}

	cause, fix := whyUnusable(found)
	severity := annotation.Invalid
	if served != "" {
		severity, cause = annotation.Unmet, fmt.Sprintf("%s, so certificate %s goes on serving", cause, served)
	}
	problem := b.settings.Problem(severity, key, cause+"; "+fix)
	problem.Passing = found.Unissued == model.CertificatePending
	b.found = append(b.found, problem)
}

func whyUnusable(found certificate.Result) (cause, fix string) {
	inState := "is a certificate in the state " + string(found.Unissued)
	switch {
	case found.Foreign:
		return "was uploaded from a Secret of another namespace",
			"name a Secret of this one in " + string(annotation.KeyCertificateSecret)
	case found.Unissued == model.CertificateFailed:
		return inState, "DigitalOcean could not issue it, so check its domains' DNS and create it again, or name another"
	case found.Unissued != "":
		return inState, "it is served once DigitalOcean has verified it, so wait, and check its domains' DNS if that lasts"
	}
	return "is not a certificate in this DigitalOcean account",
		"correct it (doctl compute certificate list shows them), or create the certificate"
}
