package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/testca"
)

const certificatesPath = "/v2/certificates"

func (p *prober) certificates() {
	leaf := testca.New().Issue()
	// The name is as long as Mooring's own.
	name := fmt.Sprintf("%s%0*d", p.prefix, max(1, 56-len(p.prefix)), 0)
	upload := func(name string) reply {
		return p.call(http.MethodPost, certificatesPath, godo.CertificateRequest{
			Name:             name,
			Type:             "custom",
			LeafCertificate:  leaf.PEM,
			CertificateChain: leaf.Chain,
			PrivateKey:       leaf.Key,
		})
	}
	made := upload(name)
	if p.record("Uploading an ECDSA certificate with a PKCS#8 key and no root", made); !made.ok() {
		return
	}
	id := made.Certificate.ID
	p.record("The state of a new upload", made.Certificate.State)
	listed := p.must(http.MethodGet, certificatesPath+"?name="+name, nil).Certificates
	p.record(
		"A new upload is listed at once",
		yesNo(slices.ContainsFunc(listed, func(c godo.Certificate) bool { return c.ID == id })),
	)
	p.record("Reusing a certificate's name", upload(name))
	p.record("Uploading one certificate under a second name", upload(p.prefix+"copy"))

	used := p.update(func(r *godo.LoadBalancerRequest) {
		r.ForwardingRules = []godo.ForwardingRule{
			{EntryProtocol: "https", EntryPort: 443, TargetProtocol: "http", TargetPort: 80, CertificateID: id},
		}
	})
	p.record("Serving a new upload", used)
	p.record("Deleting a certificate that is in use", p.call(http.MethodDelete, certificatesPath+"/"+id, nil))
	p.restore()
	p.active()
	p.record("Deleting a certificate that was just in use", p.call(http.MethodDelete, certificatesPath+"/"+id, nil))
}

// cleanUpCertificates deletes the run's uploads. DigitalOcean may call one in use for a quarter of an hour after it was.
func cleanUpCertificates(ctx context.Context, g *guard) error {
	account := newAPI(g)
	err := pollFor(ctx, patience+5*time.Minute, "the certificates to be deleted", func(ctx context.Context) (err error) {
		g.mu.Lock()
		names := g.uploads.UnsortedList()
		g.mu.Unlock()
		for _, name := range names {
			listed, failure := account.must(ctx, http.MethodGet, certificatesPath+"?name="+name, nil)
			for _, c := range listed.Certificates {
				if c.Name == name {
					_, failure = account.must(ctx, http.MethodDelete, certificatesPath+"/"+c.ID, nil)
				}
			}
			err = errors.Join(err, failure)
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("delete the certificates named %s* yourself: %w", g.prefix, err)
	}
	return nil
}
