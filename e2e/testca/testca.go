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

// CA is a root, and the intermediate that signs leaves.
type CA struct{ Root, Issuer Certificate }

// New returns a new CA. Like all of this package, it panics if the standard library fails.
func New() CA {
	authority := func(name string, parent *Certificate) Certificate {
		return sign(&x509.Certificate{
			Subject: pkix.Name{CommonName: name}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
			NotBefore: time.Now().AddDate(-10, 0, 0), NotAfter: time.Now().AddDate(100, 0, 0),
		}, newKey(), parent)
	}
	root := authority("root", nil)
	upper := authority("upper", &root)
	issuer := authority("issuer", &upper)
	issuer.Chain = upper.PEM
	return CA{root, issuer}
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
