package e2e

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/tools"
)

const chartClass = "mooring.dev/digitalocean"

func TestChartLifecycle(t *testing.T) {
	e := harness.New(t)
	token := e.WriteFile("token", dosim.Token)

	// Both modes, side by side.
	whole := chartRelease{e, "mooring", "kube-system"}
	whole.helm("install", "--set=settings.CLUSTER_NAME=prod")
	controller := whole.start(token)
	web := e.CreateService("web", harness.Named("web"))
	lb := web.WaitReady()

	e.Create(&corev1.Namespace{
		ObjectMeta: metav1.ObjectMeta{
			Name:   "edge",
			Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
		},
	})
	class := chartRelease{e, "edge", "edge"}
	class.helm("install", "--set=loadBalancerClass="+chartClass, "--set=settings.CRD_MANAGEMENT=none")
	template := class.deployment().Spec.Template
	e.Must(
		e.Kube.Create(
			e.Context(),
			&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "restricted", Namespace: "edge"}, Spec: template.Spec},
			client.DryRunAll,
		),
	)
	classController := class.start(token)
	shop := e.CreateService("shop", harness.OfClass(chartClass))
	shop.WaitReady()
	for _, asked := range []authorizationv1.ResourceAttributes{
		{Verb: "patch", Resource: "nodes"},
		{Verb: "delete", Resource: "nodes"},
		{Verb: "create", Group: apiextensionsv1.GroupName, Resource: "customresourcedefinitions"},
		{Verb: "update", Group: "coordination.k8s.io", Resource: "leases", Namespace: "kube-system", Name: "cloud-controller-manager"},
		{Verb: "get", Resource: "secrets", Namespace: "edge"},
	} {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: "system:serviceaccount:edge:" + template.Spec.ServiceAccountName, ResourceAttributes: &asked,
		}}
		e.Create(review)
		e.Equal("in class mode, "+asked.Verb+" on "+asked.Resource, review.Status.Allowed, false)
	}

	// The kubelet delivers a new token to the running Pods.
	const rotated = "dop_v1_rotated"
	e.Cloud.AddToken(rotated)
	e.WriteFile("token", rotated)
	e.Cloud.RevokeToken(dosim.Token)
	web.Update(harness.Named("www"))
	e.WaitLBName(lb.ID, "www")

	whole.helm("upgrade", "--values", e.WriteFile("values.yaml", `
settings:
  CLUSTER_NAME: prod
  ANNOTATE_SERVICES: false
  LB_TAGS: [team:web, env:prod]
  LB_DEFAULT_ANNOTATIONS: {enable-backend-keepalive: "true", type: REGIONAL}
`))
	controller.Kill()
	e.Kubectl("delete", "lease", "--namespace=kube-system", "cloud-controller-manager") // Spares the wait for its expiry.
	controller = whole.start(token)
	api := e.CreateService("api")
	made := api.WaitReady()
	e.Equal("default annotations", []any{made.Type, made.EnableBackendKeepalive}, []any{"REGIONAL", true})
	e.Equal("tags", slices.Sorted(slices.Values(made.Tags)), []string{"env:prod", "k8s-cluster:prod", "team:web"})
	e.Equal("annotations", api.Get().Annotations, map[string]string{})

	controller.Kill()
	classController.Kill()
	mark := e.Cloud.Mark()
	whole.helm("uninstall")
	class.helm("uninstall")
	e.Equal(
		"what is left of the releases",
		e.Kubectl("get", "deployments,daemonsets,serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings",
			"--all-namespaces", "--selector=app.kubernetes.io/name=mooring", "--output=name"),
		"",
	)
	e.Equal("bindings", len(e.Bindings()), 3)

	web.Update(func(s *corev1.Service) { s.Finalizers = append(s.Finalizers, "example.com/another") })
	chartRunDocumented(e, "install.md", "deleteFromPrimitiveList")
	e.Equal("finalizers", web.Get().Finalizers, []string{"example.com/another"})
	api.Delete().WaitGone()
	e.Equal("finalizers of the other mode", shop.Get().Finalizers, []string{"mooring.dev/load-balancer-cleanup"})
	e.WantNoWrites(e.Cloud.Since(mark))
	e.WantTotals(3, 0)
}

func TestChartWebhook(t *testing.T) {
	e := harness.New(t)
	chartInstallCRDs(e, "cert-manager.io", "Issuer", "Certificate")
	e.Kubectl("apply", "--dry-run=server", "--filename", e.Manifest(harness.AdmissionBinary))
	chartWebhookInterceptsOnlyItsClass(e)

	// No cluster IP is routed here, so the rendered webhook is pointed at loopback.
	address, ca := e.FreeAddr(), e.WriteFile("ca.crt", string(e.ServingCert()))
	var deployment appsv1.Deployment
	var configuration admissionv1.ValidatingWebhookConfiguration
	for _, object := range e.Objects(e.Helm("template", "mooring", e.Chart(), "--namespace=kube-system",
		"--set=webhook.enabled=true,webhook.tlsSecretName=mine", "--set-file=webhook.caBundle="+ca)) {
		switch {
		case object.GetKind() == "ValidatingWebhookConfiguration":
			e.Must(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &configuration))
		case object.GetKind() == "Deployment" && object.GetName() == harness.AdmissionBinary:
			e.Must(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &deployment))
		}
	}
	to := &configuration.Webhooks[0].ClientConfig
	to.URL, to.Service = new("https://"+address+*to.Service.Path), nil
	e.Create(&configuration)

	e.Start().WaitStarted()
	e.Launch(harness.AdmissionBinary, harness.Args("--host=127.0.0.1", "--port="+chartPort(e, address)))
	chartWaitProbes(e, &deployment, address)
	e.Eventually("a bad Service to be denied", func() error {
		err := e.Kube.Create(e.Context(), e.NewService("bad", harness.Annotate("type", "LOCAL")), client.DryRunAll)
		if err == nil || !strings.Contains(err.Error(), "LOCAL") {
			return fmt.Errorf("the answer is %w", err)
		}
		return nil
	})
	e.CreateService("good").WaitReady()
}

// With failurePolicy Fail and no server, exactly the Services that a webhook intercepts are refused.
func chartWebhookInterceptsOnlyItsClass(e *harness.Env) {
	classes := []string{"", chartClass, "example.com/other"}
	for i, served := range classes[:2] {
		var configuration admissionv1.ValidatingWebhookConfiguration
		rendered := e.Helm(
			"template",
			"mooring",
			e.Chart(),
			"--namespace=kube-system",
			"--show-only=templates/webhook/configuration.yaml",
			"--set=webhook.enabled=true,webhook.failurePolicy=Fail,loadBalancerClass="+served,
		)
		e.Must(runtime.DefaultUnstructuredConverter.FromUnstructured(e.Objects(rendered)[0].Object, &configuration))
		configuration.Name = fmt.Sprint("absent-", i)
		labels, webhook := map[string]string{"webhook": configuration.Name}, &configuration.Webhooks[0]
		webhook.ObjectSelector = &metav1.LabelSelector{MatchLabels: labels}
		webhook.ClientConfig = admissionv1.WebhookClientConfig{URL: new("https://" + e.FreeAddr())}
		e.Create(&configuration)

		intercepted := func(class string) bool {
			err := e.Kube.Create(
				e.Context(),
				e.NewService("web", harness.OfClass(class), func(s *corev1.Service) { s.Labels = labels }),
				client.DryRunAll,
			)
			if err != nil {
				e.Contains("the refusal", err.Error(), "failed calling webhook")
			}
			return err != nil
		}
		e.Wait("the webhook to be called", func() bool { return intercepted(served) })
		for _, class := range classes {
			e.Equal(fmt.Sprintf("class %q intercepted for class %q", class, served), intercepted(class), class == served)
		}
	}
}

// chartRelease is an installation of the chart.
type chartRelease struct {
	*harness.Env
	name, namespace string
}

func (r chartRelease) helm(verb string, args ...string) {
	if verb != "uninstall" {
		args = append(args, r.Chart(), "--set=controller.healthPort="+chartPort(r.Env, r.FreeAddr()))
	}
	r.Helm(append([]string{verb, r.name, "--namespace=" + r.namespace}, args...)...)
}

func (r chartRelease) deployment() *appsv1.Deployment {
	var list appsv1.DeploymentList
	r.Must(r.Kube.List(r.Context(), &list, client.InNamespace(r.namespace),
		client.MatchingLabels{"app.kubernetes.io/name": "mooring", "app.kubernetes.io/component": "controller"}))
	if len(list.Items) != 1 {
		r.Must(fmt.Errorf("%s has %d controller Deployments", r.namespace, len(list.Items)))
	}
	return &list.Items[0]
}

// start does the kubelet's job: it runs the container, with its token in a file, and probes it.
func (r chartRelease) start(tokenFile string, options ...harness.ProcessOption) *harness.Process {
	deployment := r.deployment()
	r.WaitGranted(deployment, r.Objects(r.Helm("get", "manifest", r.name, "--namespace="+r.namespace)))
	container := deployment.Spec.Template.Spec.Containers[0]
	mounted := filepath.Join(
		container.VolumeMounts[0].MountPath,
		deployment.Spec.Template.Spec.Volumes[0].Secret.Items[0].Path,
	)
	r.Equal("the token's variable", container.Env[0], corev1.EnvVar{Name: "DO_ACCESS_TOKEN_FILE", Value: mounted})

	process := r.Start(append([]harness.ProcessOption{
		harness.AsDeployed(
			deployment,
		),
		harness.Elected(),
		harness.Setting("DO_ACCESS_TOKEN", ""),
		harness.Setting("DO_ACCESS_TOKEN_FILE", tokenFile),
	}, options...)...)
	chartWaitProbes(r.Env, deployment, fmt.Sprint("127.0.0.1:", container.Ports[0].ContainerPort))
	return process
}

func chartWaitProbes(e *harness.Env, deployment *appsv1.Deployment, address string) {
	container := deployment.Spec.Template.Spec.Containers[0]
	for _, probe := range []*corev1.Probe{container.StartupProbe, container.LivenessProbe, container.ReadinessProbe} {
		e.Equal("the probe's port", probe.HTTPGet.Port.String(), container.Ports[0].Name)
		url := strings.ToLower(string(probe.HTTPGet.Scheme)) + "://" + address + probe.HTTPGet.Path
		e.Eventually("the probe "+url, func() error {
			_, err := chartGet(url)
			return err
		})
	}
}

// chartGet, like the kubelet, has no credentials and takes any certificate.
func chartGet(url string) (string, error) {
	transport := &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}
	response, err := (&http.Client{Transport: transport}).Get(url)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("%s: %s", response.Status, body)
	}
	return string(body), err
}

func chartPort(e *harness.Env, address string) string {
	_, port, err := net.SplitHostPort(address)
	e.Must(err)
	return port
}

// chartRunDocumented runs the block of a guide that has the text, in the repository's root.
func chartRunDocumented(e *harness.Env, guide, text string) {
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(e.RepoFile("docs/guides/"+guide), -1) {
		if strings.Contains(block[1], text) {
			e.Install("helm", e.Tool("helm"))
			cmd := e.Shell(block[1])
			cmd.Dir = e.RepoPath(".")
			e.Output(cmd)
			return
		}
	}
	e.Must(fmt.Errorf("%s has no commands with %q", guide, text))
}

// chartInstallCRDs stands in for another operator's CRDs, without their schemas.
func chartInstallCRDs(e *harness.Env, group string, kinds ...string) {
	for _, kind := range kinds {
		plural := strings.ToLower(kind) + "s"
		e.Create(&apiextensionsv1.CustomResourceDefinition{
			ObjectMeta: metav1.ObjectMeta{Name: plural + "." + group},
			Spec: apiextensionsv1.CustomResourceDefinitionSpec{
				Group: group, Scope: apiextensionsv1.NamespaceScoped,
				Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: kind, Plural: plural},
				Versions: []apiextensionsv1.CustomResourceDefinitionVersion{
					{
						Name:    "v1",
						Served:  true,
						Storage: true,
						Schema: &apiextensionsv1.CustomResourceValidation{
							OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)},
						},
					},
				},
			},
		})
		e.Eventually(plural+" to be served", func() error {
			return e.Command(e.Tool("kubectl"), "get", plural+"."+group).Run()
		})
	}
}

// chartWantRefused fails the test unless helm fails with all of the texts.
func chartWantRefused(e *harness.Env, args []string, texts ...string) {
	output, err := e.Command(e.Tool("helm"), args...).CombinedOutput()
	e.Equal(fmt.Sprint("whether helm refuses ", args), err != nil, true)
	e.Contains("helm's output", string(output), texts...)
}

// optionalTool skips the test if the tool cannot be had, except in CI.
func optionalTool(t *testing.T, name string) string {
	t.Helper()
	path, err := tools.Find(t.Context(), name)
	if err != nil && os.Getenv("CI") == "" {
		t.Skipf("this test needs %s: %v", name, err)
	} else if err != nil {
		t.Fatal(err)
	}
	return path
}
