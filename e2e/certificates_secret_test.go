package e2e

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

func TestCertificateFromASecret(t *testing.T) {
	e := harness.New(t)
	ca, metricsAddr := testca.New(), e.FreeAddr()
	first, second := ca.Issue(), ca.Issue()
	allowed := e.AllowSecrets("default")
	plugin := func(args ...string) string {
		p := e.Launch(harness.PluginBinary, allowed, harness.Args(args...))
		p.WaitExit()
		return p.Log()
	}
	controller := e.Start(
		allowed,
		harness.Args("-v=10", "--feature-gates=ContextualLogging=false"),
		harness.Setting("METRICS_ADDR", metricsAddr),
	)
	s := e.CreateService(
		"shop",
		harness.Ports(harness.TCP(80), harness.TCP(443)),
		harness.Annotate("certificate-secret", "shop-tls"),
	)
	e.Equal("rules before the first issue", len(s.WaitReady().ForwardingRules), 1)
	s.WaitEvent("CertificateUnavailable", "default/shop-tls", "does not exist")

	// The API refuses the first upload, and quotes the key.
	refusal, err := json.Marshal(map[string]string{"id": "unprocessable_entity", "message": "cannot use " + first.Key})
	e.Must(err)
	refusing := e.Cloud.Inject(dosim.Fault{
		Match:  dosim.Match{Method: http.MethodPost, Path: dosim.PathCertificates},
		Status: http.StatusUnprocessableEntity,
		Body:   string(refusal),
	})
	e.PutSecret(first.Secret("default", "shop-tls"))
	s.WaitEvent("CloudRefused", "default/shop-tls", "withheld")
	refusing.Remove()
	s.WaitServing(first.X509.Raw)

	broken := second
	broken.Key = first.Key
	e.PutSecret(broken.Secret("default", "shop-tls"))
	s.WaitCondition(harness.Synced, false, "default/shop-tls", "not the key", "goes on serving")
	why := plugin("why", "shop", "-n", "default")
	s.WaitServing(first.X509.Raw)

	e.PutSecret(second.Secret("default", "shop-tls"))
	s.WaitServing(second.X509.Raw)
	s.WaitCondition(harness.Synced, true)
	e.Wait("the old upload to be deleted", func() bool { return len(e.Cloud.Certificates()) == 1 })

	metrics := monitoringWait(
		e,
		metricsAddr,
		fmt.Sprintf(
			`mooring_certificate_expiry_timestamp_seconds{certificate=%q,service_name="shop",service_namespace="default"} %g`,
			e.Cloud.Certificates()[0].Name,
			float64(second.X509.NotAfter.Unix()),
		),
	)

	manifest := e.WriteFile("shop.yaml", e.Kubectl("get", "service", "shop", "-n", "default", "-o", "yaml"))
	places := map[string]string{
		"the log":     controller.Log(),
		"the metrics": metrics,
		"the objects": e.Kubectl("get", "events,services,configmaps,loadbalancerbindings", "-A", "-o", "json"),
		"why":         why,
		"plan":        plugin("plan"),
		"lint":        plugin("lint", "--strict", "-f", manifest),
		"annotate":    plugin("annotate", "--dry-run"),
	}
	e.Contains("the log", places["the log"], "secrets/shop-tls", "Response Body")
	e.Contains("why", places["why"], "not the key")
	e.Contains("plan", places["plan"], "was not checked")
	e.Equal("plan calls that a warning", strings.Contains(places["plan"], "warning (Waiting)"), false)
	e.Contains("lint", places["lint"], `Not checked: Secret "shop-tls"`, "0 errors, 0 warnings")
	e.Contains(
		"annotate",
		places["annotate"],
		"error: the other controller does not know "+harness.Prefix+"certificate-secret",
	)
	for place, text := range places {
		for _, key := range []string{first.Key, second.Key} {
			// As text, in two pieces because a hex dump breaks lines, and as JSON holds a Secret.
			for _, trace := range []string{key[76:84], key[84:92], base64.StdEncoding.EncodeToString([]byte(key))[110:140], "PRIVATE KEY"} {
				if strings.Contains(text, trace) {
					t.Errorf("%s has a part of a private key", place)
				}
			}
		}
		if strings.Contains(text, "kubernetes.io/tls") {
			t.Errorf("%s has the body of a Secret", place)
		}
	}
}

func TestAdmissionOfACertificateFromASecret(t *testing.T) {
	e := harness.New(t)
	e.Start()
	a := startFullAdmission(t, e, harness.Setting("LB_CERTIFICATE_NAMESPACES", "default"))
	https, secret := harness.Ports(harness.TCP(443)), harness.Annotate("certificate-secret", "shop-tls")
	a.apply(e.NewService("web", https, secret), admissionDryRun).wantAllowed("default/shop-tls", "was not checked")
	a.apply(e.NewService("web", https, secret, harness.InNamespace("kube-public")), admissionDryRun).
		wantAllowed("LB_CERTIFICATE_NAMESPACES")
	a.apply(e.NewService("web", https, harness.Annotate("certificate-secret", "other/shop-tls"))).
		wantDenied("own namespace")
	for key, value := range map[string]string{"certificate-name": "shop", "certificate-id": siteCertID, "tls-passthrough": "true"} {
		a.apply(e.NewService("web", https, secret, harness.Annotate(key, value))).wantDenied("contradicts")
	}
}

// The resync period is too long to help here, so only the watch can show the renewal.
func TestTheWatchOnASecretSurvivesAQuietCluster(t *testing.T) {
	e := harness.New(t)
	ca := testca.New()
	first, second := ca.Issue(), ca.Issue()
	e.PutSecret(first.Secret("default", "shop-tls"))
	e.Start(e.AllowSecrets("default"), harness.Setting("LB_RESYNC_PERIOD", "1h"))
	s := e.CreateService("shop", harness.Ports(harness.TCP(443)), harness.Annotate("certificate-secret", "shop-tls"))
	s.WaitServing(first.X509.Raw)

	// The API server gives its cache of Secrets three seconds to catch up with etcd, and then ends a watch that needs that.
	time.Sleep(4 * time.Second)
	e.PutSecret(second.Secret("default", "shop-tls"))
	s.WaitServing(second.X509.Raw)
}
