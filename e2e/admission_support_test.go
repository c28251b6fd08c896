package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"testing"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

const (
	// admissionToken tells the admission server's calls from the controller's.
	admissionToken   = "dop_v1_admission"
	admissionAccount = "admission"
	admissionDryRun  = "--dry-run=server"
)

// admissionRig is an admission server that the API server calls, and a user with kubectl.
type admissionRig struct {
	*harness.Env
	t      *testing.T
	server *harness.Process
	url    string
	https  *http.Client
}

// startAdmission registers the webhook with failure policy Fail, so that a server
// that is slow or down cannot pass for one that allows.
func startAdmission(t *testing.T, e *harness.Env, options ...harness.ProcessOption) *admissionRig {
	t.Helper()
	e.Cloud.AddToken(admissionToken)
	bundle, addr := e.ServingCert(), e.FreeAddr()
	host, port, err := net.SplitHostPort(addr)
	e.Must(err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(bundle)
	a := &admissionRig{Env: e, t: t, url: "https://" + addr}
	a.https = &http.Client{
		Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true},
	}
	a.server = e.Launch(harness.AdmissionBinary, append([]harness.ProcessOption{
		harness.Args("--host="+host, "--port="+port, "-v", "2"),
		harness.Setting("DO_ACCESS_TOKEN", admissionToken),
		harness.AsServiceAccount("kube-system", admissionAccount),
	}, options...)...)

	e.Create(&registrationv1.ValidatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: "mooring"},
		Webhooks: []registrationv1.ValidatingWebhook{
			{
				Name:         "services.mooring.dev",
				ClientConfig: registrationv1.WebhookClientConfig{URL: new(a.url + "/lb-service"), CABundle: bundle},
				Rules: []registrationv1.RuleWithOperations{
					{
						Operations: []registrationv1.OperationType{registrationv1.OperationAll},
						Rule: registrationv1.Rule{
							APIGroups:   []string{""},
							APIVersions: []string{"v1"},
							Resources:   []string{"services"},
						},
					},
				},
				FailurePolicy: new(
					registrationv1.Fail,
				),
				SideEffects:             new(registrationv1.SideEffectClassNone),
				AdmissionReviewVersions: []string{"v1"},
			},
		},
	})
	a.waitServing()
	return a
}

func (a *admissionRig) waitServing() {
	a.t.Helper()
	a.Eventually("/healthz", func() error {
		resp, err := a.https.Get(a.url + "/healthz")
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		if resp.StatusCode != http.StatusOK {
			return errors.New(resp.Status)
		}
		return nil
	})
	a.Eventually("the API server to call the webhook", func() error {
		err := a.Kube.Create(a.Context(), a.NewService("probe", harness.Annotate("size-unit", "probe")), client.DryRunAll)
		if !strings.Contains(fmt.Sprint(err), "denied the request") {
			return fmt.Errorf("an invalid Service got: %w", err)
		}
		return nil
	})
}

// grantAdmissionRights gives the admission server all that it is documented to need, and no more.
func grantAdmissionRights(e *harness.Env) {
	name := metav1.ObjectMeta{Name: admissionAccount}
	read := []string{"get", "list", "watch"}
	e.Create(&rbacv1.ClusterRole{ObjectMeta: name, Rules: []rbacv1.PolicyRule{
		{APIGroups: []string{""}, Resources: []string{"services", "nodes"}, Verbs: read},
		{APIGroups: []string{"mooring.dev"}, Resources: []string{"loadbalancerbindings"}, Verbs: read},
		{APIGroups: []string{"mooring.dev"}, Resources: []string{"sharedloadbalancers"}, Verbs: []string{"list"}},
		{
			APIGroups:     []string{""},
			Resources:     []string{"configmaps"},
			ResourceNames: []string{"mooring-cluster-info", "mooring-cluster-history"},
			Verbs:         []string{"get"},
		},
		{
			APIGroups:     []string{""},
			Resources:     []string{"namespaces"},
			ResourceNames: []string{"kube-system"},
			Verbs:         []string{"get"},
		},
	}}, &rbacv1.ClusterRoleBinding{
		ObjectMeta: name, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: admissionAccount},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: "kube-system", Name: admissionAccount}},
	})
}

// startFullAdmission returns once the server can read all that it needs. A controller must be running, for the CRD.
func startFullAdmission(t *testing.T, e *harness.Env, options ...harness.ProcessOption) *admissionRig {
	t.Helper()
	grantAdmissionRights(e)
	a := startAdmission(t, e, options...)
	a.eventually(a.NewService("probe"), true)
	return a
}

// admissionAnswer is what the user saw.
type admissionAnswer struct {
	t       *testing.T
	allowed bool
	stderr  string
}

func (a *admissionRig) kubectl(stdin string, args ...string) admissionAnswer {
	a.t.Helper()
	var stderr strings.Builder
	cmd := a.Command(a.Tool("kubectl"), args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		a.Must(err)
	}
	if strings.Contains(stderr.String(), admissionToken) {
		a.t.Errorf("kubectl printed the token: %s", &stderr)
	}
	return admissionAnswer{t: a.t, allowed: err == nil, stderr: stderr.String()}
}

func (a *admissionRig) apply(svc *corev1.Service, flags ...string) admissionAnswer {
	a.t.Helper()
	svc.APIVersion, svc.Kind = "v1", "Service"
	manifest, err := json.Marshal(svc)
	a.Must(err)
	return a.kubectl(string(manifest), append([]string{"apply", "--validate=false", "-f", "-"}, flags...)...)
}

// annotate takes kubectl's key=value and key-, with bare keys.
func (a *admissionRig) annotate(service string, changes ...string) admissionAnswer {
	a.t.Helper()
	for i, change := range changes {
		if !strings.Contains(change, "/") {
			changes[i] = harness.Prefix + change
		}
	}
	return a.kubectl("", slices.Concat([]string{"annotate", "--overwrite", "service", service}, changes)...)
}

// eventually repeats a dry run until it gets that answer, for what the server learns with a delay.
func (a *admissionRig) eventually(svc *corev1.Service, allowed bool, texts ...string) {
	a.t.Helper()
	a.Eventually("the answer to "+svc.Name, func() error { return a.apply(svc, admissionDryRun).check(allowed, texts) })
}

func (a *admissionRig) callsSince(mark dosim.Mark) dosim.Log {
	return a.Cloud.Since(mark).Where(dosim.Match{Token: admissionToken})
}

// wantOnlyReads checks that the server has changed nothing, anywhere.
func (a *admissionRig) wantOnlyReads() {
	a.t.Helper()
	a.WantNoWrites(a.callsSince(0))
	for _, r := range a.KubeWrites() {
		if r.User == a.server.User {
			a.t.Errorf("the admission server wrote to Kubernetes: %v", r)
		}
	}
}

func (r admissionAnswer) check(allowed bool, texts []string) error {
	switch {
	case !allowed:
		texts = append(texts, "denied the request")
	case len(texts) > 0:
		texts = append(texts, "Warning: ")
	case r.stderr != "":
		return fmt.Errorf("kubectl should say nothing, but says:\n%s", r.stderr)
	}
	if r.allowed != allowed ||
		slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(r.stderr, text) }) {
		return fmt.Errorf("want allowed=%t with %q, got allowed=%t with:\n%s", allowed, texts, r.allowed, r.stderr)
	}
	return nil
}

// wantAllowed expects warnings with those texts or, without texts, none.
func (r admissionAnswer) wantAllowed(texts ...string) {
	r.t.Helper()
	if err := r.check(true, texts); err != nil {
		r.t.Fatal(err)
	}
}

func (r admissionAnswer) wantDenied(texts ...string) {
	r.t.Helper()
	if err := r.check(false, texts); err != nil {
		r.t.Fatal(err)
	}
}
