package harness

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/mooring-ccm/mooring/e2e/controlplane"
)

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
		e.apply(object)
	}
	e.WaitGranted(&deployment, rbac)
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
		sentWithChartAccount := func(p *Process) bool { return p.account != "" && p.User == r.User }
		return !r.Forbidden || !slices.ContainsFunc(e.processes, sentWithChartAccount)
	})
	if len(refused) > 0 {
		e.t.Errorf("the chart's RBAC does not allow:%s", lines(tail(refused, 10)))
	}
}
