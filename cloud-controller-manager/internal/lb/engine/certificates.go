package engine

import (
	"cmp"
	"fmt"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// describeSecret says why the Service's Secret is not being served, if it is not.
func describeSecret(rep *report.Report, tls assess.TLS) {
	if tls.SecretName.Name == "" {
		return
	}
	who := "Secret " + annotation.Quote(tls.SecretName.String())
	meanwhile := "The last good certificate goes on serving."
	if tls.Certificate.ID == "" {
		meanwhile = "The TLS ports, and any redirect to them, wait for it."
	}
	switch s := tls.Secret; {
	case s.Unchecked:
		note := report.Minorf(report.Waiting, "%s was not checked, because only the controller reads Secrets.", who)
		note.Unchecked = true
		rep.Add(note)
	case s.Off: // no issuer will mend that
		rep.Add(report.Notef(report.IneffectiveAnnotation, "%s %s. %s", who, s.Problem, meanwhile))
	case s.Problem != "":
		rep.Add(report.Notef(report.CertificateUnavailable, "%s %s. %s", who, s.Problem, meanwhile))
	case s.Failure != nil:
		rep.Add(report.OfFailure(fmt.Sprintf("%s is not uploaded. %s", who, meanwhile), s.Failure))
	case s.Undeleted != nil:
		note := report.OfFailure("Old uploads of Secrets stay in the account.", s.Undeleted)
		note.Minor = true
		rep.Add(note)
	}
}

// describeExpiry warns of the served certificates that are near their end.
func (r *reconcile) describeExpiry(rep *report.Report, tls assess.TLS, served model.Spec) {
	for _, id := range served.Certificates() {
		c := r.World.LBs.Certificate(id)
		if c.NotAfter.IsZero() || !r.reached(certificate.WarnFrom(c, tls.Secret)) {
			continue
		}
		verb, fix := "expires", "Renew it, or name another."
		if r.reached(c.NotAfter) {
			verb = "expired"
		}
		switch secret := annotation.Quote(tls.SecretName.String()); {
		case tls.SecretName.Name != "" && (tls.Secret.Problem != "" || tls.Secret.Failure != nil):
			fix = fmt.Sprintf("Its successor must come from Secret %s, which is not being served: see to that first.", secret)
		case tls.SecretName.Name != "":
			fix = fmt.Sprintf("Have Secret %s renewed.", secret)
		case c.LetsEncrypt && !c.TypeUnknown:
			fix = "DigitalOcean should have renewed it: check that it still manages the domains' DNS, or name another."
		}
		rep.Add(
			report.Minorf(
				report.CertificateExpiring,
				"Certificate %s %s at %s. %s",
				annotation.Quote(cmp.Or(c.Name, string(id))),
				verb,
				c.NotAfter.UTC().Format(time.RFC3339),
				fix,
			),
		)
	}
}
