package doapi

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// ListCertificates returns the account's certificates.
func (c *Client) ListCertificates(ctx context.Context) ([]model.Certificate, error) {
	op := operation{"list_certificates", "certificate:read"}
	certificates, _, err := getAll(ctx, c, op, MaxPage, c.godo.Certificates.List, certificateFromWire)
	return certificates, err
}

func certificateFromWire(w *godo.Certificate) (model.Certificate, error) {
	if w == nil || w.ID == "" {
		return model.Certificate{}, fmt.Errorf("%w: a certificate lacks its ID", errMalformed)
	}
	c := model.Certificate{
		ID:          model.CertificateID(w.ID),
		Name:        w.Name,
		State:       model.CertificateState(w.State),
		LetsEncrypt: w.Type != "custom",
		Fingerprint: strings.ToLower(strings.ReplaceAll(w.SHA1Fingerprint, ":", "")),
	}
	c.TypeUnknown = w.Type == ""
	c.Domains = strings.Join(w.DNSNames, ", ")
	c.Created, _ = time.Parse(time.RFC3339, w.Created) // zero means unknown
	c.NotAfter, _ = time.Parse(time.RFC3339, w.NotAfter)
	return c, nil
}

// keyLike matches what may be a part of a PEM key.
var keyLike = regexp.MustCompile(`-----|[A-Za-z0-9+/]{24}`)

// harmless matches what looks like a part of a key and is not: the name of an upload, or a SHA-1 fingerprint.
var harmless = regexp.MustCompile(`\bmooring(-[0-9a-f]+){3}\b|\b[0-9a-fA-F]{40}\b`)

func mayQuoteKey(message string) bool {
	return keyLike.MatchString(harmless.ReplaceAllString(message, " "))
}

// withholdKey replaces the message of a refusal that may quote the private key.
func withholdKey(err error) {
	reply, ok := errors.AsType[*godo.ErrorResponse](err)
	if ok && mayQuoteKey(reply.Message) {
		reply.Message = "its message is withheld, because it may quote the private key"
	}
}

// UploadCertificate adds a custom certificate.
func (c *Client) UploadCertificate(
	ctx context.Context,
	name string,
	pair model.KeyPair,
) (made model.Certificate, err error) {
	request := &godo.CertificateRequest{
		Name:             name,
		Type:             "custom",
		LeafCertificate:  pair.Leaf,
		CertificateChain: pair.Chain,
		PrivateKey:       string(pair.Key),
	}
	op := operation{"create_certificate", "certificate:create"}
	err = c.call(ctx, op, nil, func(ctx context.Context) (*godo.Response, error) {
		created, resp, err := c.godo.Certificates.Create(ctx, request)
		if err != nil {
			withholdKey(err)
			return resp, err
		}
		made, err = certificateFromWire(created)
		made.Name = name
		return resp, err
	})
	return made, err
}

// DeleteCertificate deletes a certificate. It fails as Busy for one that is in use, or lately was.
func (c *Client) DeleteCertificate(ctx context.Context, id model.CertificateID) error {
	op := operation{"delete_certificate", "certificate:delete"}
	return c.call(ctx, op, nil, func(ctx context.Context) (*godo.Response, error) {
		return c.godo.Certificates.Delete(ctx, string(id))
	})
}
