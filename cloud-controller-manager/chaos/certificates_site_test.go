package chaos

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

// This file has what a user does to serve a certificate from a Secret.

const (
	day       = 24 * time.Hour
	tlsSecret = "shop-tls"
	// collected is how long an unused upload may stay, with the default resync period.
	collected = 2*time.Minute + 20*time.Second
)

func secretsOn() settings { return settings{"LB_CERTIFICATE_NAMESPACES": namespace} }

// https gives a Service the ports 80 and 443, and a certificate from a Secret.
func https(secret string) edit {
	return func(svc *corev1.Service) {
		svc.Spec.Ports = append(svc.Spec.Ports[:1], corev1.ServicePort{Port: 443, Protocol: corev1.ProtocolTCP})
		set(annotation.KeyCertificateSecret, secret)(svc)
		set(annotation.HTTPPorts.Key, "80")(svc)
		set(annotation.RedirectToHTTPS.Key, "true")(svc)
	}
}

func (c *site) putSecret(name string, leaf testca.Certificate) testca.Certificate {
	secret := leaf.Secret(namespace, name)
	if kubesim.Edit(c.kube, secret, func(s *corev1.Secret) { s.Data = secret.Data }) != nil {
		c.must(c.kube.Create(secret))
	}
	return leaf
}

func (c *site) issue() testca.Certificate { return c.putSecret(tlsSecret, testca.New().Issue()) }

// editSecrets is the churn's user of TLS. Its Services are its own, and share two Secrets.
func (ch *churn) editSecrets(c *site) {
	service, secret := fmt.Sprint("tls-", ch.secretDice.IntN(2)), fmt.Sprint("secret-", ch.secretDice.IntN(2))
	switch svc, roll := c.service(service), ch.secretDice.IntN(10); {
	case svc == nil:
		c.create(service, https(secret))
	case roll < 5:
		c.putSecret(secret, testca.New().Issue())
	case roll == 5:
		c.putSecret(secret, testca.Certificate{PEM: "junk"})
	case roll == 6:
		_ = c.kube.Delete(&corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: secret},
		}) // there may be none
	case roll == 7:
		c.remove(service)
	default:
		c.edit(service, set(annotation.KeyCertificateSecret, secret))
	}
}
