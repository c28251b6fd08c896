package chaos

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

// This file checks which certificates are served, and which uploads are kept.

func certificateOf(lb godo.LoadBalancer) string {
	for _, rule := range lb.ForwardingRules {
		if rule.CertificateID != "" {
			return rule.CertificateID
		}
	}
	return ""
}

// serves checks that some Services' load balancers serve a leaf, with both intermediates.
func (c *site) serves(leaf testca.Certificate, services ...string) func() error {
	return func() (err error) {
		for _, name := range services {
			pair, found := c.cloud.KeyPair(certificateOf(c.lb(name)))
			err = errors.Join(
				err,
				expect(
					found && bytes.Equal(pair.Leaf.Raw, leaf.X509.Raw) && len(pair.Certificate) == 3,
					"%s does not serve the certificate",
					name,
				),
			)
		}
		return err
	}
}

func (w *world) hasCertificates(want int) func() error {
	return func() error {
		got := len(w.cloud.Certificates())
		return expect(got == want, "the account has %d certificates, want %d", got, want)
	}
}

func (w *world) inUse(certificate string) bool {
	return slices.ContainsFunc(w.cloud.LBs(), func(lb godo.LoadBalancer) bool {
		return slices.ContainsFunc(lb.ForwardingRules, func(rule godo.ForwardingRule) bool {
			return rule.CertificateID == certificate
		})
	})
}

// checkCertificateWrite is an invariant: a certificate that is in use is not even asked to go, nor one of somebody else's.
func (c *site) checkCertificateWrite(r dosim.Request) {
	if id, ok := strings.CutPrefix(r.Path, dosim.PathCertificates+"/"); ok {
		if maker := c.makerOf(id); maker != c {
			c.failf("%s deleted a certificate that it did not upload: %v", c.name, r)
		}
		if c.inUse(id) {
			c.failf("%s deleted a certificate that is in use: %v", c.name, r)
		}
	}
}

// secretSettled checks a Service that https has edited. It must serve its Secret's certificate or, if that is broken, say so.
func (c *site) secretSettled(svc *corev1.Service, lb godo.LoadBalancer) error {
	name := valueOf(svc, annotation.KeyCertificateSecret)
	for _, rule := range lb.ForwardingRules {
		if rule.EntryPort == 443 && rule.CertificateID == "" {
			return errors.New("serves port 443 in the clear")
		}
	}
	secret := kubesim.Get[*corev1.Secret](c.kube, namespace, name)
	if secret == nil || len(secret.Data[corev1.TLSPrivateKeyKey]) == 0 {
		return errors.Join(
			c.says(svc.Name, report.CertificateUnavailable, name)(),
			expect(lb.RedirectHttpToHttps == (certificateOf(lb) != ""), "redirects wrongly"),
		)
	}
	pair, found := c.cloud.KeyPair(certificateOf(lb))
	return errors.Join(
		expect(condition(svc, report.ConditionSynced).Status == metav1.ConditionTrue, "is not synced"),
		expect(
			found && lb.RedirectHttpToHttps &&
				bytes.HasPrefix(secret.Data[corev1.TLSCertKey], []byte(testca.Encode("CERTIFICATE", pair.Leaf.Raw))),
			"does not serve its Secret",
		),
	)
}

// noUploadLeaked allows the uploads that are in use, and one for each Secret that a Service names and cannot serve.
func (w *world) noUploadLeaked() error {
	var unused []string
	for _, cert := range w.cloud.Certificates() {
		if w.makerOf(cert.ID) != nil && !w.inUse(cert.ID) {
			unused = append(unused, cert.Name)
		}
	}
	unserved := map[string]bool{}
	for _, c := range w.clusters {
		for _, svc := range c.services() {
			secret, reason := valueOf(
				svc,
				annotation.KeyCertificateSecret,
			), report.Reason(
				condition(svc, report.ConditionSynced).Reason,
			)
			if secret != "" && (reason == report.CertificateUnavailable || reason == report.OwnershipConflict) {
				unserved[c.name+secret] = true
			}
		}
	}
	return expect(len(unused) <= len(unserved), "uploads are leaked: %v", unused)
}

// collect waits out the clean-up, and the API's lingering refusal.
func (w *world) collect() { w.await(dosim.CertificateLinger+2*collected, w.noUploadLeaked) }
