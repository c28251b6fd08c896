package view

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Certificates returns those of the account. They are listed at most once.
func (a *Account) Certificates(ctx context.Context) ([]model.Certificate, error) {
	if err := a.inventory.Certificates.List(ctx, time.Time{}); err != nil {
		return nil, err
	}
	return a.inventory.Account().Certificates, nil
}

// UnusedUploads returns the certificates that any cluster's Mooring has uploaded, and no load balancer serves.
func (a *Account) UnusedUploads(ctx context.Context) ([]model.Certificate, error) {
	all, err := a.Certificates(ctx)
	if err != nil {
		return nil, err
	}
	served := sets.New[model.CertificateID]()
	for _, lb := range a.inventory.LBs.All() {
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
