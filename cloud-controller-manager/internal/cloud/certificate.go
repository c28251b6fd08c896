package cloud

import "time"

// CertificateID identifies a certificate. Renewal gives a Let's Encrypt
// certificate a new ID under the same name.
type CertificateID string

// Certificate is a TLS certificate stored with DigitalOcean.
type Certificate struct {
	ID          CertificateID
	Name        string
	LetsEncrypt bool
	Created     time.Time
}
