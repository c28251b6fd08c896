package certificate

import (
	"bytes"
	"cmp"
	"crypto/x509"
	"errors"
	"slices"
	"time"
)

// intermediates returns the certificates that a server must send with a leaf, nearest first.
// It leaves out the root, which a client has to have already.
func (b bundle) intermediates(leaf *x509.Certificate, now time.Time) ([]*x509.Certificate, error) {
	path, err := b.bestPath(leaf, now)
	if err != nil {
		return nil, err
	}
	if err := b.checkUnreadable(path); err != nil {
		return nil, err
	}
	return withoutRoot(path[1:]), nil
}

// bestPath returns a path that crypto/x509 accepts, from the leaf up as far as the bundle goes.
func (b bundle) bestPath(leaf *x509.Certificate, now time.Time) ([]*x509.Certificate, error) {
	alone := []*x509.Certificate{leaf}
	issuers := withoutRoot(b.issuersAbove(alone))
	if len(issuers) == 0 {
		return alone, nil
	}

	// Which roots the clients trust is not known, so a path may end at any certificate of the bundle.
	pool := x509.NewCertPool()
	for _, cert := range b.certs {
		if !cert.Equal(leaf) {
			pool.AddCert(cert)
		}
	}
	at := now
	if at.Before(leaf.NotBefore) { // The issuer's clock is a little ahead.
		at = leaf.NotBefore
	}
	paths, err := leaf.Verify(x509.VerifyOptions{Roots: pool, Intermediates: pool, CurrentTime: at})
	if err != nil {
		return nil, cmp.Or(checkDates("its intermediate certificate", issuers[0], now), explainRejection(err))
	}

	// Prefer a path that goes as far up as the bundle does. If there is none, clients refuse the last issuer, as when an
	// old cross-signature has expired, and a shorter path is the best there is.
	stopsShort := func(path []*x509.Certificate) bool {
		return !isRoot(path[len(path)-1]) && len(b.issuersAbove(path)) > 0
	}
	whole := slices.DeleteFunc(slices.Clone(paths), stopsShort)
	if len(whole) > 0 {
		paths = whole
	}
	return slices.MinFunc(paths, b.compareByPosition), nil
}

// explainRejection puts an error of Verify in words that quote nothing from the certificates.
func explainRejection(err error) error {
	_, hasUnknownExtension := errors.AsType[x509.UnhandledCriticalExtension](err)
	if hasUnknownExtension {
		return errors.New("its chain has a critical extension that clients do not know")
	}
	invalid, ok := errors.AsType[x509.CertificateInvalidError](err)
	if ok && invalid.Reason == x509.IncompatibleUsage {
		return errors.New("its chain is not for TLS servers: an extended key usage lacks serverAuth")
	}
	return errors.New("clients would refuse its chain: the intermediate may not issue it, or signed it with SHA-1")
}

// compareByPosition prefers the path whose certificates come first in the file, as that is the order
// in which issuers state their own preference. If one path continues the other, it prefers the longer.
func (b bundle) compareByPosition(x, y []*x509.Certificate) int {
	x, y = withoutRoot(x), withoutRoot(y)
	for i := range min(len(x), len(y)) {
		if !x[i].Equal(y[i]) {
			return cmp.Compare(slices.IndexFunc(b.certs, x[i].Equal), slices.IndexFunc(b.certs, y[i].Equal))
		}
	}
	return cmp.Compare(len(y), len(x))
}

// checkUnreadable fails if a block that cannot be read seems to be the next intermediate of a path.
func (b bundle) checkUnreadable(path []*x509.Certificate) error {
	top := path[len(path)-1]
	if isRoot(top) || slices.ContainsFunc(b.issuersAbove(path), isRoot) {
		return nil
	}
	for _, block := range b.unreadable {
		isNext := bytes.Equal(block.subject, top.RawIssuer) && !bytes.Equal(block.subject, block.issuer)
		// A leaf nearly always has an intermediate, so a block without a name is taken for the missing one.
		mayBeFirst := block.subject == nil && len(path) == 1
		if isNext || mayBeFirst {
			return block.err()
		}
	}
	return nil
}

// issuersAbove returns the certificates that signed the top of a path and are not on it, valid or not.
func (b bundle) issuersAbove(path []*x509.Certificate) []*x509.Certificate {
	var issuers []*x509.Certificate
	for _, cert := range b.certs {
		if issued(cert, path[len(path)-1]) && !slices.ContainsFunc(path, cert.Equal) {
			issuers = append(issuers, cert)
		}
	}
	return issuers
}

func withoutRoot(certs []*x509.Certificate) []*x509.Certificate {
	return slices.DeleteFunc(slices.Clone(certs), isRoot)
}

func isRoot(cert *x509.Certificate) bool { return issued(cert, cert) }

func issued(parent, child *x509.Certificate) bool {
	return bytes.Equal(parent.RawSubject, child.RawIssuer) &&
		parent.CheckSignature(child.SignatureAlgorithm, child.RawTBSCertificate, child.Signature) == nil
}
