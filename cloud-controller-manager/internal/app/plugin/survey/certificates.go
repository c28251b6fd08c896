package survey

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Certificates returns those of the account. They are listed at most once.
func (s *Survey) Certificates(ctx context.Context) ([]model.Certificate, error) {
	if err := s.inventory.Certificates.List(ctx, time.Time{}); err != nil {
		return nil, err
	}
	return s.inventory.Account().Certificates, nil
}

// UnusedUploads returns the certificates that any cluster's Mooring has uploaded, and no load balancer serves.
func (s *Survey) UnusedUploads(ctx context.Context) ([]model.Certificate, error) {
	all, err := s.Certificates(ctx)
	if err != nil {
		return nil, err
	}
	served := sets.New[model.CertificateID]()
	for _, lb := range s.inventory.LBs.All() {
		served.Insert(lb.Certificates()...)
	}
	var unused []model.Certificate
	for _, cert := range all {
		if certificate.IsUpload(cert) && !served.Has(cert.ID) {
			unused = append(unused, cert)
		}
	}
	return unused, nil
}
