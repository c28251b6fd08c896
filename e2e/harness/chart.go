package harness

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/e2e/controlplane"
	"github.com/mooring-ccm/mooring/e2e/tools"
)

// RepoPath returns the absolute path of a file of the repository.
func (e *Env) RepoPath(path string) string {
	e.t.Helper()
	root, err := tools.Root()
	e.Must(err)
	return filepath.Join(root, path)
}

// RepoFile returns the text of a file of the repository.
func (e *Env) RepoFile(path string) string {
	e.t.Helper()
	text, err := os.ReadFile(e.RepoPath(path))
	e.Must(err)
	return string(text)
}

// Chart returns the path of the Helm chart.
func (e *Env) Chart() string { return e.RepoPath("releases/chart") }

// Version returns the version being released.
func (e *Env) Version() string {
	e.t.Helper()
	text, err := os.ReadFile(filepath.Join(e.Chart(), "Chart.yaml"))
	e.Must(err)
	var chart struct{ AppVersion string }
	e.Must(yaml.Unmarshal(text, &chart))
	return chart.AppVersion
}

// Manifest returns the path of a binary's plain manifest.
func (e *Env) Manifest(binary string) string {
	return e.RepoPath(filepath.Join("releases", binary, e.Version()+".yml"))
}

// Helm runs helm as an administrator and returns its stdout.
func (e *Env) Helm(args ...string) string {
	e.t.Helper()
	return e.Output(e.Command(e.Tool("helm"), args...))
}

// Objects decodes a stream of YAML documents.
func (e *Env) Objects(manifest string) (objects []*unstructured.Unstructured) {
	e.t.Helper()
	for decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(manifest)); ; {
		var fields map[string]any
		err := decoder.Decode(&fields)
		if errors.Is(err, io.EOF) {
			return objects
		}
		e.Must(err)
		if fields != nil {
			objects = append(objects, &unstructured.Unstructured{Object: fields})
		}
	}
}

// AsDeployed runs the program as the Deployment's ServiceAccount, with its
// container's arguments and variables. Later options override them. The
// account's RBAC objects must be in force: see WaitGranted.
func AsDeployed(deployment *appsv1.Deployment) ProcessOption {
	return func(s *processSpec) {
		pod := deployment.Spec.Template.Spec
		s.useAccount(deployment.Namespace, pod.ServiceAccountName)
		s.args = slices.Concat(s.args, pod.Containers[0].Command[1:], pod.Containers[0].Args)
		for _, variable := range pod.Containers[0].Env {
			s.settings[variable.Name] = variable.Value
		}
	}
}

// useAccount authenticates as the ServiceAccount, but keeps the process's own
// name in the audit log, so that tests can tell replicas apart.
func (s *processSpec) useAccount(namespace, name string) {
	s.account = serviceAccountUser(namespace, name)
	s.groups = append(serviceAccountGroups(namespace), controlplane.AliasGroup+s.user)
}

func serviceAccountUser(namespace, name string) string {
	return fmt.Sprintf("system:serviceaccount:%s:%s", namespace, name)
}

func serviceAccountGroups(namespace string) []string {
	return []string{"system:serviceaccounts", "system:serviceaccounts:" + namespace}
}

// confine gives the controller, the admission server or the node agent the account and the
// arguments that a default installation does, unless the test chose an account.
func (e *Env) confine(binary string, spec *processSpec) {
	e.t.Helper()
	component, deployed := map[string]string{
		ControllerBinary: "controller",
		AdmissionBinary:  "webhook",
		AgentBinary:      "node-agent",
	}[binary]
	if !deployed || !slices.Contains(spec.groups, adminGroup) {
		return
	}
	var deployment appsv1.Deployment
	var rbac []*unstructured.Unstructured
	for _, object := range e.Objects(e.shipped(binary, strings.TrimSpace(spec.settings["LB_CLASS"]))) {
		switch {
		case object.GetLabels()["app.kubernetes.io/component"] != component:
		case object.GetKind() == "Deployment" || object.GetKind() == "DaemonSet": // Both have the fields used here.
			e.Must(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &deployment))
		case object.GroupVersionKind().Group == rbacv1.GroupName:
			rbac = append(rbac, object)
		}
	}
	pod := deployment.Spec.Template.Spec
	spec.useAccount(deployment.Namespace, pod.ServiceAccountName)
	spec.args = slices.Concat(pod.Containers[0].Args, spec.args)

	if slices.ContainsFunc(e.processes, func(p *Process) bool { return p.account == spec.account }) {
		return
	}
	for _, object := range rbac {
		e.Must(
			e.Kube.Apply(
				e.ctx,
				client.ApplyConfigurationFromUnstructured(object),
				client.FieldOwner("e2e"),
				client.ForceOwnership,
			),
		)
	}
	e.WaitGranted(&deployment, rbac)
}

// shipped returns the plain manifest, so that the demo needs no helm. A class has none, and is rendered once.
func (e *Env) shipped(binary, class string) string {
	e.t.Helper()
	if binary == AgentBinary {
		binary, class = ControllerBinary, "" // It is in the controller's manifest, and serves every class.
	}
	if class == "" {
		text, err := os.ReadFile(e.Manifest(binary))
		e.Must(err)
		return string(text)
	}
	helm, chart := e.Tool("helm"), e.Chart()
	release := releaseName(class)
	text, err := locate(release, func(ctx context.Context, _ string) (string, error) {
		return tools.Run(ctx, chart, helm, "template", release, ".", "--namespace=kube-system",
			"--set=webhook.enabled=true", "--set-literal=loadBalancerClass="+class)
	})
	e.Must(err)
	return text
}

// releaseName is that of the Helm release whose account a controller of the class runs as.
func releaseName(class string) string {
	if class == "" {
		return "mooring"
	}
	return fmt.Sprintf("mooring-%08x", crc32.ChecksumIEEE([]byte(class)))
}

// WaitGranted waits until the API server's authorizer has seen those of the
// objects that are the roles of the Deployment's component.
func (e *Env) WaitGranted(deployment *appsv1.Deployment, objects []*unstructured.Unstructured) {
	e.t.Helper()
	const component = "app.kubernetes.io/component"
	user := serviceAccountUser(deployment.Namespace, deployment.Spec.Template.Spec.ServiceAccountName)
	for _, object := range objects {
		if !strings.HasSuffix(object.GetKind(), "Role") || object.GetLabels()[component] != deployment.Labels[component] {
			continue
		}
		var role rbacv1.Role
		e.Must(runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &role))
		rule := role.Rules[len(role.Rules)-1]
		asked := authorizationv1.ResourceAttributes{
			Namespace: role.Namespace,
			Group:     rule.APIGroups[0],
			Resource:  rule.Resources[0],
			Verb:      rule.Verbs[0],
		}
		if len(rule.ResourceNames) > 0 {
			asked.Name = rule.ResourceNames[0]
		}
		e.Wait(user+" to have the role "+role.Name, func() bool {
			review := &authorizationv1.SubjectAccessReview{
				Spec: authorizationv1.SubjectAccessReviewSpec{User: user, ResourceAttributes: &asked},
			}
			e.Create(review)
			return review.Status.Allowed
		})
	}
}

// checkPermissions fails the test for what RBAC refused to one of the chart's accounts.
func (e *Env) checkPermissions() {
	e.t.Helper()
	refused := slices.DeleteFunc(e.KubeRequests(), func(r controlplane.Request) bool {
		return !r.Forbidden ||
			!slices.ContainsFunc(e.processes, func(p *Process) bool { return p.account != "" && p.User == r.User })
	})
	if len(refused) > 0 {
		e.t.Errorf("the chart's RBAC does not allow:%s", lines(tail(refused, 10)))
	}
}
