package model

import (
	"slices"
	"time"
)

// CertificateID identifies a certificate. Renewal gives a Let's Encrypt
// certificate a new ID under the same name.
type CertificateID string

// Certificate is a TLS certificate stored with DigitalOcean.
type Certificate struct {
	ID    CertificateID
	Name  string
	State CertificateState
	// LetsEncrypt is also set with TypeUnknown, because the certificate may then be renewed.
	LetsEncrypt, TypeUnknown bool
	// Domains lists the names that it covers, for messages.
	Domains string
	// Fingerprint is the SHA-1 of the leaf in lower-case hex, or empty if the reply left it out.
	Fingerprint string
	// Created and NotAfter are zero if the reply left them out.
	Created, NotAfter time.Time
}

// CertificateState is "pending", "verified" or "error", or empty if the reply left it out.
type CertificateState string

// The states in which a certificate has nothing to serve.
const (
	CertificatePending CertificateState = "pending"
	CertificateFailed  CertificateState = "error"
)

// Unissued reports whether the certificate is known to have nothing to serve.
func (s CertificateState) Unissued() bool { return s == CertificatePending || s == CertificateFailed }

// KeyPair is a certificate to upload, in PEM.
type KeyPair struct {
	Leaf, Chain string
	Key         PrivateKey
	NotBefore   time.Time
	// Fingerprint is the one that the Certificate will have.
	Fingerprint string
}

// PrivateKey is in PEM, and does not print.
type PrivateKey string

func (PrivateKey) String() string { return "[private key]" }

// Certificates returns the certificates that the rules serve, each once.
func (s Spec) Certificates() (ids []CertificateID) {
	for _, r := range s.Rules {
		if r.Certificate != "" && !slices.Contains(ids, r.Certificate) {
			ids = append(ids, r.Certificate)
		}
	}
	return ids
}

// Certificate returns the certificate with an ID, or the zero Certificate.
func (a *Account) Certificate(id CertificateID) Certificate {
	return a.findCertificate(string(id), func(c *Certificate) bool { return c.ID == id })
}

// CertificateNamed returns the certificate with a name, or the zero Certificate.
func (a *Account) CertificateNamed(name string) Certificate {
	return a.findCertificate(name, func(c *Certificate) bool { return name != "" && c.Name == name })
}

// findCertificate returns the first certificate that passes a test which only those with an ID or a name can pass.
func (a *Account) findCertificate(idOrName string, match func(*Certificate) bool) Certificate {
	if a.CertificateDirectory == nil {
		for i := range a.Certificates {
			if match(&a.Certificates[i]) {
				return a.Certificates[i]
			}
		}
	}
	for _, c := range a.CertificateDirectory[idOrName] {
		if match(c) {
			return *c
		}
	}
	return Certificate{}
}

// CertificateDirectory has certificates by their IDs and by their names.
type CertificateDirectory map[string][]*Certificate

// NewCertificateDirectory returns the directory of some certificates, which must not change afterwards.
func NewCertificateDirectory(all []Certificate) CertificateDirectory {
	directory := make(CertificateDirectory, 2*len(all))
	for i := range all {
		c := &all[i]
		directory[string(c.ID)] = append(directory[string(c.ID)], c)
		directory[c.Name] = append(directory[c.Name], c)
	}
	return directory
}
