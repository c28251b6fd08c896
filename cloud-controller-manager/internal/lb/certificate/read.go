package certificate

import (
	"bytes"
	"crypto/sha1" //nolint:gosec // DigitalOcean's fingerprint of a certificate.
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const (
	// clockSkew is how far an issuer's clock may be ahead.
	clockSkew = 5 * time.Minute
	// temporaryIssuer is the throwaway CA with which cert-manager fills a Secret until the real certificate is issued.
	temporaryIssuer = "cert-manager.local"
)

// ErrTemporary is the error for cert-manager's temporary certificate, which no client trusts.
var ErrTemporary = errors.New("has only cert-manager's temporary certificate")

// Read checks the two files of a TLS Secret, and returns them in the form that DigitalOcean takes.
// Its errors quote neither file: people put keys in both.
func Read(crt, key []byte, now time.Time) (model.KeyPair, error) {
	b := parseBundle(crt)
	if len(b.certs) == 0 {
		return model.KeyPair{}, errors.New("tls.crt is not a series of whole PEM certificates")
	}
	keyPEM, err := privateKey(key)
	if err != nil {
		return model.KeyPair{}, err
	}
	leaf, err := b.leaf(keyPEM, now)
	if err != nil {
		return model.KeyPair{}, err
	}
	chain, err := b.intermediates(leaf, now)
	if err != nil {
		return model.KeyPair{}, err
	}
	return model.KeyPair{
		Leaf:        encode(leaf),
		Chain:       encode(chain...),
		Key:         model.PrivateKey(keyPEM),
		NotBefore:   leaf.NotBefore,
		Fingerprint: fmt.Sprintf("%x", sha1.Sum(leaf.Raw)), //nolint:gosec // It only names the certificate.
	}, nil
}

// privateKey returns the first key of a tls.key, in plain PEM.
func privateKey(text []byte) ([]byte, error) {
	blocks := blocksOf(text, "PRIVATE KEY")
	// An encrypted key says so in its type, or in a header.
	encrypted := bytes.Contains(text, []byte("BEGIN ENCRYPTED")) || bytes.Contains(text, []byte("4,ENCRYPTED"))
	if len(blocks) == 0 || encrypted {
		return nil, errors.New("tls.key is not an unencrypted PEM private key")
	}
	return pem.EncodeToMemory(blocks[0]), nil
}

// leaf returns the certificate of a key. An issuer may reuse a key, so of several that can be
// served it returns the one that lasts longest.
func (b bundle) leaf(keyPEM []byte, now time.Time) (*x509.Certificate, error) {
	var matching []*x509.Certificate
	for _, cert := range b.certs {
		if _, err := tls.X509KeyPair([]byte(encode(cert)), keyPEM); err == nil {
			matching = append(matching, cert)
		}
	}
	if len(matching) == 0 && len(b.unreadable) > 0 {
		return nil, fmt.Errorf("tls.key is not the key of any readable certificate, and %w", b.unreadable[0].err())
	}
	if len(matching) == 0 {
		return nil, errors.New("tls.key is not the key of any certificate in tls.crt")
	}
	slices.SortStableFunc(matching, func(x, y *x509.Certificate) int { return y.NotAfter.Compare(x.NotAfter) })
	for _, cert := range matching {
		if checkLeaf(cert, now) == nil {
			return cert, nil
		}
	}
	return nil, checkLeaf(matching[0], now)
}

func checkLeaf(leaf *x509.Certificate, now time.Time) error {
	if leaf.Issuer.CommonName == temporaryIssuer {
		return ErrTemporary
	}
	return checkDates("its certificate", leaf, now)
}

func checkDates(what string, cert *x509.Certificate, now time.Time) error {
	if now.After(cert.NotAfter) {
		return fmt.Errorf("%s expired at %s", what, cert.NotAfter.UTC().Format(time.RFC3339))
	}
	if now.Add(clockSkew).Before(cert.NotBefore) {
		return fmt.Errorf("%s is not valid before %s", what, cert.NotBefore.UTC().Format(time.RFC3339))
	}
	return nil
}

func (u unreadable) err() error {
	return fmt.Errorf("certificate %d of tls.crt is cut short or is not valid X.509", u.position)
}
