package dosim

import (
	"crypto/sha1" //nolint:gosec // The API's fingerprint.
	"crypto/tls"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/digitalocean/godo"
)

// The API's two wordings for a certificate that is in use.
const (
	MsgCertificateInUse = "Make sure the certificate is not in use before deleting it"
	MsgCertificateUsed  = "This certificate is being used by one or more load balancers"
)

// CertificateLinger is how long Quirks.CertificateLingers lasts.
const CertificateLinger = 15 * time.Minute

// upload is what the account keeps of a custom certificate, and never shows.
type upload struct {
	pair   tls.Certificate
	usedAt time.Time
}

// Certificates returns the account's certificates, oldest first.
func (a *Account) Certificates() []godo.Certificate {
	a.sim.lock()
	defer a.sim.unlock()
	return deepCopy(a.certs)
}

// KeyPair returns what an LB serves for an uploaded certificate.
func (a *Account) KeyPair(id string) (pair tls.Certificate, found bool) {
	a.sim.lock()
	defer a.sim.unlock()
	if u := a.uploads[id]; u != nil {
		return u.pair, true
	}
	return pair, false
}

func (c *call) createCertificate() (reply, *apiError) {
	var r godo.CertificateRequest
	if err := c.decode(&r); err != nil {
		return reply{}, err
	}
	pair, err := tls.X509KeyPair([]byte(r.LeafCertificate+"\n"+r.CertificateChain), []byte(r.PrivateKey))
	switch {
	case r.Name == "" || r.Type != "" && r.Type != "custom":
		return reply{}, invalid("a certificate needs a name, and only the type custom is simulated")
	case slices.ContainsFunc(c.certs, func(cert godo.Certificate) bool { return cert.Name == r.Name }):
		return reply{}, invalid("%s", MsgNameNotUnique)
	case err != nil:
		return reply{}, invalid("the certificate or its key is not valid: %v", err)
	case c.now.After(pair.Leaf.NotAfter):
		return reply{}, invalid("the certificate has expired")
	}
	fingerprint := fmt.Sprintf("%x", sha1.Sum(pair.Leaf.Raw)) //nolint:gosec // The API's fingerprint.
	same := slices.IndexFunc(c.certs, func(cert godo.Certificate) bool { return cert.SHA1Fingerprint == fingerprint })
	if same >= 0 && c.quirks().RefuseDuplicateCertificate {
		// The wording is a guess.
		return reply{}, invalid("certificate %s has the same fingerprint, %s", c.certs[same].Name, fingerprint)
	}
	cert := c.issue(godo.Certificate{
		Name: r.Name, Type: "custom", DNSNames: pair.Leaf.DNSNames, NotAfter: pair.Leaf.NotAfter.UTC().Format(time.RFC3339),
		SHA1Fingerprint: fingerprint,
	}, c.now)
	c.certs, c.uploads[cert.ID], c.req.ResourceID = append(c.certs, cert), &upload{pair: pair}, cert.ID
	return reply{http.StatusCreated, object{"certificate": cert}}, nil
}

func (c *call) deleteCertificate() (reply, *apiError) {
	id := c.req.ResourceID
	switch u := c.uploads[id]; {
	case c.certIndex(id) < 0:
		return reply{}, notFound()
	case c.serves(id):
		return reply{}, refuse(http.StatusForbidden, MsgCertificateUsed)
	case u != nil && c.quirks().CertificateLingers && c.now.Sub(u.usedAt) < CertificateLinger:
		return reply{}, refuse(http.StatusForbidden, MsgCertificateInUse)
	}
	c.certs = slices.Delete(c.certs, c.certIndex(id), c.certIndex(id)+1)
	delete(c.uploads, id)
	return noContent()
}

func (a *Account) serves(id string) bool {
	return slices.ContainsFunc(a.lbs, func(lb *loadBalancer) bool {
		return slices.ContainsFunc(lb.ForwardingRules, func(r godo.ForwardingRule) bool { return r.CertificateID == id })
	})
}

// noteUse comes before each write, which may be the one that lets go of an upload.
func (c *call) noteUse() {
	for id, u := range c.uploads {
		if c.serves(id) {
			u.usedAt = c.now
		}
	}
}
