package chaos

import (
	"bytes"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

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

func TestUploadsThatFollowEachOtherShareOneList(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		w.settle()
		mark := w.cloud.Mark()
		for _, name := range []string{"a", "b", "c", "d", "e"} {
			c.putSecret(name, testca.New().Issue())
			c.create(name, https(name))
			time.Sleep(3 * time.Second)
		}
		w.must(w.hasCertificates(5)())
		lists := w.cloud.Since(mark).Where(dosim.Match{Method: http.MethodGet, Path: dosim.PathCertificates})
		w.must(expect(len(lists) <= 1, "want at most one list of the certificates, got:\n%s", lists))
	})
}

// A watch outlives its Role, and most Secrets are read only every ten periods.
func TestEveryServiceSoonHearsThatTheRoleHasGone(t *testing.T) {
	t.Parallel()
	simulate(t, ordinaryCloud(dosim.NoQuirks()), func(w *world) {
		c := w.addCluster("prod", secretsOn())
		services := []string{"a", "b", "c", "d", "e"}
		for _, name := range services {
			leaf := c.putSecret(name, testca.New().Issue())
			c.create(name, https(name))
			w.await(2*patience, c.serves(leaf, name))
		}
		w.settle()

		c.kube.Forbid("secrets")
		time.Sleep(time.Minute + 5*time.Second)
		for _, name := range services {
			w.must(c.says(name, report.CertificateUnavailable, "Role", "goes on serving")())
		}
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
