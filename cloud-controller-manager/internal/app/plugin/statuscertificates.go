package plugin

import (
	"cmp"
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// expiry is a served certificate that is near its end. If the account cannot be read, only its Service is known.
type expiry struct {
	Service     string      `json:"service"`
	Certificate string      `json:"certificate,omitempty"`
	NotAfter    metav1.Time `json:"notAfter,omitzero"`
}

// addCertificates adds those that the load balancers of one class serve, and that are near their end.
func (a *audit) addCertificates(ctx context.Context, o *overview, seen *view.Account, class string) error {
	servedFor := map[model.CertificateID][]string{}
	for _, b := range a.held {
		lb := seen.Caches.LBs.Get(model.LBID(b.Spec.LoadBalancerID))
		if lb == nil || b.Spec.Class != class || b.Phase() != v1alpha1.Bound {
			continue
		}
		for _, id := range lb.Certificates() {
			servedFor[id] = append(servedFor[id], b.Spec.Service.NamespacedName().String())
		}
	}
	if len(servedFor) == 0 {
		return nil
	}
	all, err := seen.Certificates(ctx)
	if err != nil {
		return err
	}
	for _, cert := range all {
		if cert.NotAfter.IsZero() || !a.clock.now().After(certificate.WarnFrom(cert, certificate.Secret{})) {
			continue
		}
		name, end := cmp.Or(cert.Name, string(cert.ID)), metav1.NewTime(cert.NotAfter)
		for _, service := range servedFor[cert.ID] {
			o.Certificates = append(o.Certificates, expiry{Service: service, Certificate: name, NotAfter: end})
		}
	}
	return nil
}

// addUnnamedCertificate goes by a Service's condition, unless the account has told more.
func (o *overview) addUnnamedCertificate(service string) {
	if !slices.ContainsFunc(o.Certificates, func(x expiry) bool { return x.Service == service }) {
		o.Certificates = append(o.Certificates, expiry{Service: service})
	}
}

func (o *overview) addCertificateProblems() {
	for _, x := range o.Certificates {
		if x.Certificate == "" {
			o.problemf("A certificate of %s is near its end. Renew it; kubectl mooring why %[1]s names it.", x.Service)
			continue
		}
		end := x.NotAfter.UTC().Format(time.RFC3339)
		o.problemf("Certificate %s of %s ends at %s. Renew it.", word(x.Certificate), x.Service, end)
	}
}
