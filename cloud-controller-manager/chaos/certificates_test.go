package chaos

import (
	"bytes"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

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

func (c *site) wantCloudWrites(since dosim.Mark, want ...string) {
	c.t.Helper()
	var got []string
	for _, r := range c.cloud.Since(since).Writes() {
		got = append(got, r.Method+" "+strings.Split(r.Path, "/")[2])
	}
	c.must(expect(slices.Equal(got, want), "the writes were %v, want %v", got, want))
}

// restartsQuietly checks that a restart writes nothing to the cloud, and changes no status.
func (c *site) restartsQuietly() {
	c.t.Helper()
	c.takeWrites()
	c.current.Load().kill()
	time.Sleep(2 * collected)
	writes := slices.DeleteFunc(c.takeWrites(), isEvent)
	c.must(expect(len(writes) == 0, "a restart wrote %v", writes))
}

func TestASecretFromFirstIssueToCleanUp(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		w.cloud.AddCertificate(godo.Certificate{Name: "mooring-by-hand", Type: "custom"})
		c.create("web", https(tlsSecret), retained())
		w.settle()
		c.create("only", port(443), set(annotation.KeyCertificateSecret, tlsSecret))
		w.await(patience, c.says("only", report.CertificateUnavailable, "shop/shop-tls", "does not exist"))
		c.restartsQuietly()
		w.wantTotals(1, 0)

		first := c.issue()
		w.await(15*time.Second, c.serves(first, "web", "only"))
		time.Sleep(patience)
		c.restartsQuietly()

		mark := w.cloud.Mark()
		second := c.issue()
		w.await(3*time.Second, c.serves(second, "web", "only"))
		time.Sleep(2*time.Minute - 5*time.Second)
		w.must(w.hasCertificates(3)())
		w.await(patience, w.hasCertificates(2))
		c.wantCloudWrites(mark, "POST certificates", "PUT load_balancers", "PUT load_balancers", "DELETE certificates")

		// The last good certificate outlasts a broken Secret, a restart, and the load balancer itself.
		c.putSecret(tlsSecret, testca.New().IssueFor(nil, time.Now().Add(-2*day), day))
		w.await(patience, c.says("web", report.CertificateUnavailable, "shop/shop-tls", "expired"))
		time.Sleep(time.Second)
		c.restartsQuietly()
		w.cloud.DeleteLB(c.lb("only").ID)
		w.await(3*patience, c.serves(second, "web", "only"))

		c.remove("web")
		c.remove("only")
		time.Sleep(3 * collected)
		w.must(w.hasCertificates(2)())
		w.cloud.DeleteLB(c.lb("web").ID)
		w.await(2*collected, w.hasCertificates(1))
	})
}

func TestALingeringRefusalIsNoWarning(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.AllQuirks()), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		c.issue()
		c.create("web", https(tlsSecret))
		w.settle()
		w.cloud.Inject(dosim.Fault{
			Match:       dosim.Match{Method: http.MethodPost, Path: dosim.PathCertificates},
			Count:       1,
			Drop:        true,
			AfterEffect: true,
		})
		c.issue()
		w.settle()
		w.collect()
		w.must(
			expect(
				len(w.cloud.Log().WithStatus(http.StatusForbidden)) > 0 &&
					w.cloud.Log().Count(http.MethodPost, dosim.PathCertificates) == 2,
				"the calls were %v",
				w.cloud.Log().Writes(),
			),
		)
		w.must(expect(!c.warnings().Has(string(report.CloudRefused)), "the Warnings are %v", c.warnings()))
	})
}

func TestAnUnansweredUploadIsFoundWithoutItsSecret(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		c.create("web", https(tlsSecret))
		w.settle()
		w.cloud.Inject(dosim.Fault{
			Match:       dosim.Match{Method: http.MethodPost, Path: dosim.PathCertificates},
			Count:       1,
			Drop:        true,
			AfterEffect: true,
		})
		leaf := c.issue()
		time.Sleep(500 * time.Millisecond) // the retry comes after a second
		w.must(
			errors.Join(
				w.hasCertificates(1)(),
				c.says("web", report.CloudUnavailable)(),
				c.kube.Delete(leaf.Secret(namespace, tlsSecret)),
			),
		)
		w.await(patience, c.serves(leaf, "web"))
	})
}

func TestWhatASecretLacksIsSaid(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		off, c := w.addCluster("test", nil), w.addCluster("prod", secretsOn())
		off.onCall(func(call call) error {
			if strings.HasSuffix(call.what, " secrets") {
				w.failf("Secrets are off, and there was a %s", call.what)
			}
			return nil
		})
		off.issue()
		off.create("web", https(tlsSecret))
		w.cloud.AddToken(c.token(), dosim.ScopesWithout("certificate:create")...)
		leaf := c.issue()
		c.create("web", https(tlsSecret))
		time.Sleep(patience)
		w.must(
			errors.Join(
				off.says("web", report.IneffectiveAnnotation, "LB_CERTIFICATE_NAMESPACES")(),
				c.says("web", report.CloudRefused, "shop/shop-tls", "certificate:create")(),
			),
		)
		w.must(
			expect(
				len(addressesOf(off.service("web"))) > 0 && len(addressesOf(c.service("web"))) > 0,
				"the other ports do not serve",
			),
		)

		w.cloud.AddToken(c.token(), dosim.ScopesWithout("certificate:delete")...)
		w.await(2*patience, c.serves(leaf, "web"))
		leaf = c.issue()
		w.await(2*collected, c.says("web", report.CloudRefused, "certificate:delete"))
		w.cloud.AddToken(c.token())
		w.await(2*collected, c.says("web", report.Synced))

		c.kube.Forbid("secrets")
		w.await(2*patience, c.says("web", report.CertificateUnavailable, "Role", "goes on serving"))
		w.must(c.serves(leaf, "web")())

		c.edit("web", set(annotation.KeyCertificateName, "site"))
		w.await(patience, c.says("web", report.InvalidConfiguration, "contradicts"))
	})
}

func TestSecretsAsIssuersWriteThem(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		ca := testca.New()

		// External Secrets writes the type Opaque. This bundle also has an expired copy of its intermediate.
		leaf := ca.Issue()
		stale := ca.Upper.Sign(ca.Issuer, func(old *x509.Certificate) { old.NotAfter = time.Now().Add(-day) })
		leaf.Chain = stale.PEM + leaf.Chain
		opaque := leaf.Secret(namespace, tlsSecret)
		opaque.Type = corev1.SecretTypeOpaque
		w.must(c.kube.Create(opaque))
		c.create("web", https(tlsSecret))
		w.await(patience, c.serves(leaf, "web"))
		pair, _ := w.cloud.KeyPair(certificateOf(c.lb("web")))
		w.must(expect(bytes.Equal(pair.Certificate[1], ca.Issuer.X509.Raw), "the expired intermediate is served"))
		w.settle()

		// cert-manager's temporary certificate replaces nothing, also after a restart.
		mark := w.cloud.Mark()
		c.putSecret(tlsSecret, testca.Temporary())
		w.await(patience, c.says("web", report.CertificateUnavailable, "temporary certificate", "goes on serving"))
		time.Sleep(time.Second)
		c.restartsQuietly()
		c.wantCloudWrites(mark)
		w.must(c.serves(leaf, "web")())
		w.await(patience, c.serves(c.issue(), "web"))

		// Another type of Secret is not read as a certificate.
		token := ca.Issue().Secret(namespace, "token")
		token.Type = corev1.SecretTypeServiceAccountToken
		w.must(c.kube.Create(token))
		c.edit("web", set(annotation.KeyCertificateSecret, token.Name))
		w.await(patience, c.says("web", report.CertificateUnavailable, "is not of the type"))
	})
}

func TestOneCertificateInTwoSecrets(t *testing.T) {
	t.Parallel()
	for _, refused := range []bool{false, true} {
		simulate(t, ordinaryCloud(dosim.Quirks{RefuseDuplicateCertificate: refused}), func(w *world) {
			c := w.addCluster("prod", secretsOn())
			leaf := c.issue()
			c.serve("web", https(tlsSecret))
			w.await(patience, c.serves(leaf, "web"))
			first := w.cloud.Certificates()[0].Name

			c.putSecret("copy", leaf)
			c.create("blog", https("copy"))
			if refused {
				apiSaid, cause := "has the same fingerprint", fmt.Sprintf("already has this certificate as %q", first)
				w.await(patience, c.says("blog", report.CloudRefused, "shop/copy", apiSaid, cause, "Name that Secret"))
				c.edit("blog", set(annotation.KeyCertificateSecret, tlsSecret))
			}
			w.await(patience, c.serves(leaf, "web", "blog"))
		})
	}
}

func TestAnotherNamespaceCannotUseAnUpload(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		leaf := c.issue()
		c.create("web", https(tlsSecret))
		w.settle()
		upload, lb := w.cloud.Certificates()[0], c.lb("web")
		c.create("neighbour", port(443), set(annotation.KeyCertificateName, upload.Name))
		w.await(patience, c.serves(leaf, "neighbour"))
		c.edit("web", set(annotation.KeyDisown, "true"))
		time.Sleep(patience)

		for name, edits := range map[string][]edit{
			"by-name": {set(annotation.KeyCertificateName, upload.Name)},
			"by-id":   {set(annotation.KeyCertificateID, upload.ID)},
			"by-lb":   {set(annotation.KeyCertificateName, "nothing"), set(annotation.KeyID, lb.ID)},
		} {
			c.create(name, append(edits, port(443), func(svc *corev1.Service) { svc.Namespace = "other" })...)
			time.Sleep(patience)
			said := condition(kubesim.Get[*corev1.Service](c.kube, "other", name), report.ConditionSynced).Message
			w.must(expect(strings.Contains(said, "another namespace"), "%s says %q", name, said))
		}
		w.wantTotals(2, 0)
	})
}

func TestRenewalOutlastsAnUnreadableListOfPorts(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		c.issue()
		c.serve("web", https(tlsSecret))
		c.edit("web", set(annotation.TLSPorts.Key, "44e"))
		time.Sleep(resync)
		w.await(patience, c.serves(c.issue(), "web"))
	})
}

func TestExpiryIsWarnedOfAndExported(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		// Both are ten minutes from their Warning.
		c.putSecret(tlsSecret, testca.New().IssueFor(nil, time.Now().Add(10*time.Minute-5*day), 6*day))
		w.cloud.AddCertificate(godo.Certificate{
			Name:     "site",
			Type:     "custom",
			NotAfter: time.Now().Add(10*time.Minute + 14*day).Format(time.RFC3339),
		})
		c.create("short", https(tlsSecret))
		c.create("by-hand", port(443), set(annotation.KeyCertificateName, "site"))
		time.Sleep(9 * time.Minute)
		c.wantEvents(report.CertificateExpiring, 0)
		time.Sleep(2 * time.Minute)
		w.must(
			errors.Join(
				c.says("short", report.CertificateExpiring, "shop/shop-tls")(),
				c.says("by-hand", report.CertificateExpiring, "site")(),
			),
		)
		expiries := c.current.Load().controller.Load().Certificates.Expiries()
		w.must(expect(len(expiries) == 2, "the expiries are %v", expiries))
	})
}

func TestAFlappingSecretCannotUseUpTheAllowance(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		c.create("web", https(tlsSecret))
		for range 120 {
			c.issue()
			time.Sleep(time.Second)
		}
		uploads := w.cloud.Log().Count(http.MethodPost, dosim.PathCertificates)
		w.must(expect(uploads <= 8, "%d uploads", uploads))
		w.await(2*patience, w.settled)
		w.collect()
	})
}

func TestAMoveFromPassthroughToASecret(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		c.create("web", https(""), set(annotation.KeyTLSPassthrough, "true"), set(annotation.KeyType, "REGIONAL"))
		time.Sleep(patience)
		mark := w.cloud.Mark()
		c.edit("web", unset(annotation.KeyTLSPassthrough), set(annotation.KeyCertificateSecret, tlsSecret))
		w.await(patience, c.says("web", report.CertificateUnavailable))
		c.wantCloudWrites(mark)
		w.await(patience, c.serves(c.issue(), "web"))

		// A renewal does not wait for an invalid setting.
		c.edit("web", set(annotation.KeySizeUnit, "two"))
		w.await(patience, c.says("web", report.InvalidConfiguration))
		w.await(patience, c.serves(c.issue(), "web"))
		w.must(expect(!c.warnings().Has(string(report.Drifted)), "the renewal was taken for drift"))
	})
}
