package desired

import (
	"cmp"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// certificateKey is the key that names the certificate, or "".
func certificateKey(s annotation.Settings) annotation.Key {
	for _, key := range []annotation.Key{annotation.KeyCertificateSecret, annotation.KeyCertificateID, annotation.KeyCertificateName} {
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
		b.invalid(
			annotation.KeyTLSPassthrough,
			"contradicts %s, because TLS ends either at the load balancer or at the backends; remove one of the two",
			cert,
		)
	case cert == "" && e.protocol == model.HTTP3:
		b.invalid(
			e.by,
			"asks for HTTP/3, which needs a certificate and cannot be passed through; set %s",
			annotation.KeyCertificateName,
		)
	case cert == "" && !passthrough && !s.Unreadable(annotation.KeyTLSPassthrough):
		b.invalid(
			e.by,
			"asks for TLS with no way to serve it; set %s or %s, or set %s to true",
			annotation.KeyCertificateName,
			annotation.KeyCertificateSecret,
			annotation.KeyTLSPassthrough,
		)
	}
}

// certify gives a certificate to the rules that end TLS.
func (b *builder) certify(rules []model.Rule) {
	unusable, fix := "is not a certificate in this DigitalOcean account", "correct it (doctl compute certificate list shows them), or create the certificate"
	if state := b.Certificate.Unissued; state != "" {
		unusable, fix = "is a certificate in the state "+string(
			state,
		), "it is served once DigitalOcean has verified it, so wait, and check its domains' DNS if that lasts"
		if state == model.CertificateFailed {
			fix = "DigitalOcean could not issue it, so check its domains' DNS and create it again, or name another"
		}
	}
	if b.Certificate.Foreign {
		unusable, fix = "was uploaded from a Secret of another namespace", "name a Secret of this one in "+string(
			annotation.KeyCertificateSecret,
		)
	}
	key := certificateKey(b.settings)
	var served model.CertificateID
	if b.Live != nil {
		served = certificate.Served(slices.DeleteFunc(slices.Clone(b.Live.Rules), b.foreign))
	}
	if key == "" || b.settings.Unreadable(key) {
		return
	}
	if !slices.ContainsFunc(rules, model.Rule.EndsTLS) {
		// An unreadable list of ports leaves the live rules as they are, and those must go on being renewed.
		b.UsesSecret = key == annotation.KeyCertificateSecret && served != "" && b.settings.Problems.Invalid()
		return
	}
	id := cmp.Or(b.Certificate.ID, served)
	switch b.UsesSecret = key == annotation.KeyCertificateSecret; {
	case b.UsesSecret: // what is wrong with a Secret is no fault of the settings
	case id == "":
		b.invalid(key, "%s; %s", unusable, fix)
	case b.Certificate.ID == "":
		b.add(annotation.Unmet, key, "%s, so certificate %s goes on serving; %s", unusable, id, fix)
	case b.Certificate.Renewed:
		b.ineffective(
			key,
			"was renewed by Let's Encrypt, and its successor %s is being served; replace this annotation with %s: %s, which renewal does not change",
			id,
			annotation.KeyCertificateName,
			annotation.Quote(b.Certificate.LetsEncryptName),
		)
	}
	if !b.UsesSecret && b.Certificate.Unissued == model.CertificatePending { // its problem has just been added
		b.found[len(b.found)-1].Passing = true
	}
	for i, r := range rules {
		if r.EndsTLS() {
			rules[i].Certificate = id
		}
	}
}
