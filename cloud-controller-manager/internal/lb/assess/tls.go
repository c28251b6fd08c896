package assess

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// TLS is what has been found of the certificate that a Service asks for.
type TLS struct {
	Certificate certificate.Result
	// SecretName is the TLS Secret that the load balancer needs, if any, and Secret what has come of it.
	SecretName types.NamespacedName
	Secret     certificate.Secret
}

// foreignTo returns a test for whether a rule serves what was uploaded from another namespace than a Service's.
func (w World) foreignTo(svc *corev1.Service) func(model.Rule) bool {
	return func(r model.Rule) bool {
		return r.Certificate != "" && certificate.Foreign(w.LBs.Certificate(r.Certificate), svc.Namespace)
	}
}

func (w World) tlsFor(
	svc *corev1.Service,
	settings annotation.Settings,
	live *model.LoadBalancer,
	remembered *v1alpha1.CertificateReference,
) (found TLS) {
	wanted := certificate.Input{Known: w.LBs.Certificates}
	if wanted.ID, wanted.Name = settings.Certificate(); remembered != nil && remembered.ID == string(wanted.ID) {
		wanted.RememberedName = remembered.Name
	}
	if live != nil {
		wanted.Live = slices.DeleteFunc(slices.Clone(live.Rules), w.foreignTo(svc))
		wanted.KnownIsNewer = !w.LBs.CertificatesAt.Before(w.LBs.LBs[live.ID].ChangedAt)
	}
	if name := annotation.CertificateSecret.Get(settings); name != "" {
		found.SecretName = types.NamespacedName{Namespace: svc.Namespace, Name: name}
		found.Certificate, found.Secret = w.Secrets.Resolve(found.SecretName, w.LBs, wanted.Live)
	} else if NamesCertificate(settings) {
		if found.Certificate = certificate.Resolve(
			wanted,
		); certificate.Foreign(
			w.LBs.Certificate(found.Certificate.ID),
			svc.Namespace,
		) {
			found.Certificate = certificate.Result{Foreign: true}
		}
	}
	return found
}

// Remember returns what to store of a Let's Encrypt certificate that is asked for by an ID, which a renewal ends. It is nil for any other.
func Remember(settings annotation.Settings, found certificate.Result) *v1alpha1.CertificateReference {
	if id, _ := settings.Certificate(); id != "" && found.LetsEncryptName != "" {
		return &v1alpha1.CertificateReference{ID: string(id), Name: found.LetsEncryptName}
	}
	return nil
}

// NamesCertificate reports whether some settings name a certificate in DigitalOcean.
func NamesCertificate(settings annotation.Settings) bool {
	id, name := settings.Certificate()
	return id != "" || name != ""
}

// Certificates returns what has been found of each certificate that the Service, or a member, names.
func (a Assessment) Certificates() (found []certificate.Result) {
	if a.Seats == nil && NamesCertificate(a.Settings) {
		found = append(found, a.Certificate)
	}
	for _, seat := range a.Seats {
		if NamesCertificate(seat.Settings) {
			found = append(found, seat.Certificate)
		}
	}
	return found
}

// WantsCertificate reports whether there is any.
func (a Assessment) WantsCertificate() bool { return len(a.Certificates()) > 0 }

// SecretNames lists the TLS Secrets that the load balancer needs.
func (a Assessment) SecretNames() []types.NamespacedName {
	names := []types.NamespacedName{a.SecretName}
	for _, seat := range a.Seats {
		names = append(names, seat.SecretName)
	}
	return slices.DeleteFunc(names, func(key types.NamespacedName) bool { return key.Name == "" })
}
