package assess

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// TLS is what has been found of the certificate that a Service asks for.
type TLS struct {
	Certificate certificate.Result
	// SecretName is the TLS Secret that the load balancer needs, if any, and Secret is what has come of it.
	SecretName types.NamespacedName
	Secret     certificate.Secret
}

// NeedsSecret reports whether the load balancer is to serve the certificate of a Secret.
func (t TLS) NeedsSecret() bool { return t.SecretName.Name != "" }

// ForeignTo returns a test for whether a rule serves a certificate that was uploaded from another namespace.
func ForeignTo(s *snapshot.Snapshot, service *claim.Owner) func(model.Rule) bool {
	return func(rule model.Rule) bool {
		return rule.Certificate != "" && certificate.Foreign(s.LBs.Certificate(rule.Certificate), service.Namespace)
	}
}

// FindTLS finds the certificate that a Service names. live and remembered may be nil.
func FindTLS(
	s *snapshot.Snapshot, service *claim.Owner, live *model.LoadBalancer, remembered *v1alpha1.CertificateReference,
) TLS {
	wanted := certificate.Input{Known: s.LBs.Certificates}
	wanted.ID, wanted.Name = service.Settings.Certificate()
	if remembered != nil && remembered.ID == string(wanted.ID) {
		wanted.RememberedName = remembered.Name
	}
	if live != nil {
		wanted.Live = slices.DeleteFunc(slices.Clone(live.Rules), ForeignTo(s, service))
		wanted.KnownIsNewer = !s.LBs.CertificatesAt.Before(s.LBs.LBs[live.ID].ChangedAt)
	}

	found := TLS{SecretName: snapshot.SecretOf(service)}
	if found.NeedsSecret() {
		found.Certificate, found.Secret = s.Secrets.Resolve(found.SecretName, s.LBs, wanted.Live)
		return found
	}
	if !NamesCertificate(service.Settings) {
		return found
	}
	found.Certificate = certificate.Resolve(wanted)
	if certificate.Foreign(s.LBs.Certificate(found.Certificate.ID), service.Namespace) {
		found.Certificate = certificate.Result{Foreign: true}
	}
	return found
}

// Remember returns what to store of a Let's Encrypt certificate that is asked for by its ID, which a renewal ends.
// It is nil for any other certificate.
func Remember(settings annotation.Settings, found certificate.Result) *v1alpha1.CertificateReference {
	id, _ := settings.Certificate()
	if id == "" || found.LetsEncryptName == "" {
		return nil
	}
	return &v1alpha1.CertificateReference{ID: string(id), Name: found.LetsEncryptName}
}

// NamesCertificate reports whether some settings name a certificate in DigitalOcean.
func NamesCertificate(settings annotation.Settings) bool {
	id, name := settings.Certificate()
	return id != "" || name != ""
}
