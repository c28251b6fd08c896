// Package testca issues certificates for tests, from a root through two intermediates.
package testca

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Host is the name that every leaf is for.
const Host = "app.test"

// Certificate is in PEM, with its key in PKCS#8.
type Certificate struct {
	PEM, Key string
	// Chain has the intermediates above it, nearest first.
	Chain string
	X509  *x509.Certificate

	signer crypto.Signer
}

// CA is a root, an intermediate below it, and the intermediate that signs leaves.
type CA struct{ Root, Upper, Issuer Certificate }

// New returns a new CA. Like all of this package, it panics if the standard library fails.
func New() CA {
	root := authority("root", nil)
	upper := authority("upper", &root)
	issuer := authority("issuer", &upper)
	issuer.Chain = upper.PEM
	return CA{Root: root, Upper: upper, Issuer: issuer}
}

func authority(name string, parent *Certificate) Certificate {
	return sign(&x509.Certificate{
		Subject: pkix.Name{CommonName: name}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
		NotBefore: time.Now().AddDate(-10, 0, 0), NotAfter: time.Now().AddDate(100, 0, 0),
	}, newKey(), parent)
}

// Temporary returns a leaf like the one that cert-manager stores until the real one is issued.
func Temporary() Certificate {
	leaf := CA{Issuer: authority("cert-manager.local", nil)}.Issue()
	leaf.Chain = ""
	return leaf
}

// Sign issues another certificate for the name and key of an existing one, as a renewal or a cross-signature does.
func (c Certificate) Sign(existing Certificate, edits ...func(*x509.Certificate)) Certificate {
	template := *existing.X509
	template.SerialNumber = nil // It gets a random one.
	for _, edit := range edits {
		edit(&template)
	}
	return sign(&template, existing.signer, &c)
}

// Issue returns an ECDSA leaf that is valid for 90 days from now.
func (ca CA) Issue() Certificate { return ca.IssueFor(nil, time.Now(), 90*24*time.Hour) }

// IssueFor returns a leaf for a key, or with nil for a new one.
func (ca CA) IssueFor(key crypto.Signer, from time.Time, life time.Duration) Certificate {
	if key == nil {
		key = newKey()
	}
	leaf := sign(
		&x509.Certificate{
			Subject:   pkix.Name{CommonName: Host},
			DNSNames:  []string{Host},
			NotBefore: from,
			NotAfter:  from.Add(life),
		},
		key,
		&ca.Issuer,
	)
	leaf.Chain = ca.Issuer.PEM + ca.Issuer.Chain
	return leaf
}

// Client trusts only the root, so a server has to send both intermediates.
func (ca CA) Client() *tls.Config {
	roots := x509.NewCertPool()
	roots.AddCert(ca.Root.X509)
	return &tls.Config{RootCAs: roots, ServerName: Host}
}

// Secret is the certificate as cert-manager stores it.
func (c Certificate) Secret(namespace, name string) *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Type: corev1.SecretTypeTLS,
		Data: map[string][]byte{corev1.TLSCertKey: []byte(c.PEM + c.Chain), corev1.TLSPrivateKeyKey: []byte(c.Key)},
	}
}

// Encode returns one PEM block.
func Encode(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}

func newKey() crypto.Signer { return must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)) }

func sign(template *x509.Certificate, key crypto.Signer, parent *Certificate) Certificate {
	if parent == nil {
		parent = &Certificate{X509: template, signer: key}
	}
	der := must(x509.CreateCertificate(rand.Reader, template, parent.X509, key.Public(), parent.signer))
	return Certificate{
		PEM:    Encode("CERTIFICATE", der),
		Key:    Encode("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key))),
		X509:   must(x509.ParseCertificate(der)),
		signer: key,
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
