package status

import (
	"cmp"
	"fmt"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// secretNotes says why a Service's Secret is not being served, if it is not.
func secretNotes(tls assess.TLS) []report.Note {
	if !tls.NeedsSecret() {
		return nil
	}
	who := "Secret " + annotation.Quote(tls.SecretName.String())
	meanwhile := "The last good certificate goes on serving."
	if tls.Certificate.ID == "" {
		meanwhile = "The TLS ports, and any redirect to them, wait for it."
	}

	var note report.Note
	secret := tls.Secret
	switch {
	case secret.Unchecked:
		note = report.Minorf(report.Waiting, "%s was not checked, because only the controller reads Secrets.", who)
		note.Unchecked = true
	case secret.Off: // no issuer will mend that
		note = report.Notef(report.IneffectiveAnnotation, "%s %s. %s", who, secret.Problem, meanwhile)
	case secret.Problem != "":
		note = report.Notef(report.CertificateUnavailable, "%s %s. %s", who, secret.Problem, meanwhile)
	case secret.Failure != nil:
		note = report.OfFailure(fmt.Sprintf("%s is not uploaded. %s", who, meanwhile), secret.Failure)
	case secret.Undeleted != nil:
		note = report.OfFailure("Old uploads of Secrets stay in the account.", secret.Undeleted)
		note.Minor = true
	default:
		return nil
	}
	return []report.Note{note}
}

// expiryNotes warns of the served certificates that are near their end.
func (e *explanation) expiryNotes(tls assess.TLS, served model.Spec) []report.Note {
	var notes []report.Note
	for _, id := range served.Certificates() {
		c := e.LBs.Certificate(id)
		if c.NotAfter.IsZero() {
			continue
		}
		warnFrom := certificate.WarnFrom(c, tls.Secret)
		e.recheckAt(warnFrom)
		e.recheckAt(c.NotAfter)
		if e.Now.Before(warnFrom) {
			continue
		}
		verb := "expired"
		if e.Now.Before(c.NotAfter) {
			verb = "expires"
		}
		notes = append(notes, report.Minorf(report.CertificateExpiring, "Certificate %s %s at %s. %s",
			annotation.Quote(cmp.Or(c.Name, string(id))), verb, report.Time(c.NotAfter), howToRenew(tls, c)))
	}
	return notes
}

func howToRenew(tls assess.TLS, c model.Certificate) string {
	secret := annotation.Quote(tls.SecretName.String())
	switch {
	case tls.NeedsSecret() && (tls.Secret.Problem != "" || tls.Secret.Failure != nil):
		return fmt.Sprintf("The next one must come from Secret %s, which is not being served. Fix that first.", secret)
	case tls.NeedsSecret():
		return fmt.Sprintf("Have Secret %s renewed.", secret)
	case c.LetsEncrypt && !c.TypeUnknown:
		return "DigitalOcean should have renewed it. Check that it still manages the domains' DNS. Or name another."
	}
	return "Renew it, or name another."
}
