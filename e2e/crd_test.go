package e2e

import (
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	cloudproviderapi "k8s.io/cloud-provider/api"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestCRDManagement(t *testing.T) {
	const name, revision = "loadbalancerbindings.mooring.dev", "mooring.dev/schema-revision"
	e := harness.New(t)
	read := func() *apiextensionsv1.CustomResourceDefinition {
		var crd apiextensionsv1.CustomResourceDefinition
		e.Must(e.Kube.Get(e.Context(), types.NamespacedName{Name: name}, &crd))
		return &crd
	}
	// otherRelease makes the CRD that of another revision, which lacks the short name.
	otherRelease := func(n string) {
		e.Kubectl(
			"patch",
			"crd",
			name,
			"--type=merge",
			"-p",
			`{"metadata":{"annotations":{"`+revision+`":"`+n+`","example.com/own":"kept"}},"spec":{"names":{"shortNames":null}}}`,
		)
	}

	const missing = "is missing or older than this release"
	controller := e.Start(harness.Setting("CRD_MANAGEMENT", "none"))
	web := e.CreateService("web")
	controller.WaitLog(name, missing, "apply the CRD")
	node := e.AddNode("joining", harness.Uninitialized())
	e.Wait("a Node to be initialised without the CRD", func() bool {
		return !node.HasTaint(cloudproviderapi.TaintExternalCloudProvider)
	})
	e.WantNoWrites(e.Cloud.Log())
	e.Kubectl("create", "-f", e.WriteFile("crd.yaml", v1alpha1.CRD()))
	e.Settled()
	e.WantNoWrites(e.Cloud.Log()) // one of the two is not enough
	e.Kubectl("create", "-f", e.WriteFile("crd.yaml", v1alpha1.SharedCRD()))
	web.WaitReady()
	e.Equal("messages about the missing CRD", strings.Count(controller.Log(), missing), 1)
	ours := read().Annotations[revision]

	otherRelease("0")
	controller = controller.Restart(harness.Setting("CRD_MANAGEMENT", "install"))
	controller.WaitLog(missing, "set CRD_MANAGEMENT to update")
	e.Equal("short names under install", read().Spec.Names.ShortNames, []string{})

	// Without the right to read the CRD, one that cannot hold the new fields is found out by a dry run.
	e.Kubectl(
		"patch",
		"crd",
		name,
		"--type=json",
		"-p",
		`[{"op":"remove","path":"/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/adopted"}]`,
	)
	controller = controller.Restart(harness.Setting("CRD_MANAGEMENT", "none"))
	controller.WaitLog(missing)

	controller = controller.Restart(harness.Setting("CRD_MANAGEMENT", ""))
	web.WaitCondition(harness.Synced, true)
	e.Wait("the CRD to be updated", func() bool { return read().Annotations[revision] == ours })
	e.Equal("short names after the update", read().Spec.Names.ShortNames, []string{"lbb"})
	e.Equal("the user's annotation", read().Annotations["example.com/own"], "kept")

	otherRelease("1000")
	controller.Restart().WaitLog("Keeping the CRD")
	e.CreateService("second").WaitReady()
	e.Equal("revision of a newer CRD", read().Annotations[revision], "1000")
	e.Equal("short names of a newer CRD", read().Spec.Names.ShortNames, []string{})
	e.WantTotals(2, 0)
}

func TestCRDAndOtherPermissionsThatTheIncumbentLacksGiveOneMessage(t *testing.T) {
	const account, role = "cloud-controller-manager", "system:cloud-controller-manager"
	e := harness.New(t, harness.WithNodes(0))
	core := func(resource string, verbs ...string) rbacv1.PolicyRule {
		return rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{resource}, Verbs: verbs}
	}
	e.Create(
		&rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: role}, Rules: []rbacv1.PolicyRule{
			core("events", "create", "patch", "update"), core("nodes", "*"), core("nodes/status", "patch"),
			core("services", "list", "patch", "update", "watch"), core("services/status", "list", "patch", "update", "watch"),
		}},
		&rbacv1.ClusterRoleBinding{
			ObjectMeta: metav1.ObjectMeta{Name: role}, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: role},
			Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: "kube-system", Name: account}},
		})
	e.Wait("the role to take effect", func() bool {
		return e.Command(e.Tool("kubectl"), "auth", "can-i", "list", "nodes", "--as=system:serviceaccount:kube-system:"+account).
			Run() ==
			nil
	})

	controller := e.Start(harness.AsServiceAccount("kube-system", account))
	e.Equal("exit code", controller.WaitExit(), 1)
	e.Contains(
		"the message",
		controller.Log(),
		"- get on services\n",
		"list, watch on endpointslices.discovery.k8s.io",
		"configmaps",
		"loadbalancerbindings.mooring.dev",
		"get, list, watch, patch on sharedloadbalancers.mooring.dev",
		"create on customresourcedefinitions",
		"swapping only the image",
	)
	for text, want := range map[string]int{"lacks permissions": 1, "forbidden": 0, "on nodes": 0, "on leases": 0} {
		e.Equal("mentions of "+text, strings.Count(controller.Log(), text), want)
	}

	controller = controller.Restart(harness.Setting("CRD_MANAGEMENT", "none"), harness.Args("--leader-elect=true"))
	e.Equal("exit code", controller.WaitExit(), 1)
	e.Contains(
		"the message",
		controller.Log(),
		"get, update on leases.coordination.k8s.io named cloud-controller-manager in kube-system",
	)
	e.Equal(
		"mentions of rights on CRDs under none",
		strings.Count(controller.Log(), "on customresourcedefinitions.apiextensions"),
		0,
	)
	e.Equal("cloud requests", len(e.Cloud.Log()), 0)
}
