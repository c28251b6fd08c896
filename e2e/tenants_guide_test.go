package e2e

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/digitalocean/godo"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestTenantsGuide(t *testing.T) {
	const page, policy, refusal = "docs/guides/limit-tenants.md", "docs/examples/tenant-policy.yaml", "Only trusted namespaces may"
	e := harness.New(t)
	idle := e.AddLB(godo.LoadBalancerRequest{Name: "idle"})
	e.Start()
	earlier := e.CreateService("earlier", harness.Named("earlier"), harness.Annotate("adopt-by-name", "true"))

	// The API server takes a moment to act on a policy, and to stop. The next test must not meet it.
	ctx := context.WithoutCancel(t.Context())
	create := func(options ...harness.ServiceOption) error {
		return e.Kube.Create(ctx, e.NewService("probe", options...), client.DryRunAll)
	}
	refused := func(err error) bool { return strings.Contains(fmt.Sprint(err), refusal) }
	e.RunGuide(page, "Apply the policy", map[string]string{policy: e.RepoFile(policy)})
	defer func() {
		e.Must(e.Kube.DeleteAllOf(ctx, &admissionv1.ValidatingAdmissionPolicyBinding{}))
		e.Eventually("the policy to end", func() error { return create(harness.WithID(idle.ID)) })
	}()
	e.Wait("the policy to act", func() bool { return refused(create(harness.WithID(idle.ID))) })

	pluginRun{
		e.Shell(harness.CodeBlocks(t, page, "Try it", "sh")[0]),
		e,
	}.want(
		1,
		strings.TrimSpace(harness.CodeBlocks(t, page, "Try it", "text")[0]),
	)
	web := e.Service("tenant", "web")
	own := web.WaitReady()
	e.Wait("Mooring to write the ID", func() bool { return web.Get().Annotations[harness.IDAnnotation] == own.ID })
	edit := func(service *harness.Service, option harness.ServiceOption) error {
		edited := service.Get()
		before := client.MergeFrom(edited.DeepCopy())
		option(edited)
		return e.Kube.Patch(ctx, edited, before, client.DryRunAll)
	}

	trusted := e.CreateService("edge", harness.InNamespace("ingress"), harness.WithID(idle.ID))
	e.Equal("what a trusted namespace adopts", trusted.WaitReady().ID, idle.ID)
	requests := map[string]harness.ServiceOption{
		"an ID":          harness.WithID(" " + strings.ToUpper(idle.ID)),
		"ip":             harness.Annotate("ip", "192.0.2.7"),
		"project-id":     harness.Annotate("project-id", e.Cloud.DefaultProject()),
		"loadBalancerIP": func(s *corev1.Service) { s.Spec.LoadBalancerIP = "192.0.2.7" },
	}
	for _, yes := range []string{"true", "True", " yes ", "ON", "t", "1"} {
		requests["adopt-by-name "+yes] = harness.Annotate("adopt-by-name", yes)
	}
	for name, request := range requests {
		e.Equal(name+" is refused in a new Service", refused(create(request)), true)
		e.Equal(name+" is refused in an edit", refused(edit(web, request)), true)
		e.Must(edit(trusted, request))
	}
	e.Equal(
		"an ID is refused ahead of a change of type",
		refused(create(harness.WithID(idle.ID), func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeClusterIP })),
		true,
	)
	e.Equal("a new name is refused beside adopt-by-name", refused(edit(earlier, harness.Named("idle"))), true)

	t.Log("Everyday edits pass, and so do Mooring's.")
	e.Must(edit(earlier, harness.Ports(harness.TCP(81))))
	e.Must(edit(web, harness.Unannotate(harness.IDAnnotation)))
	web.Update(harness.Named("shop"), harness.Ports(harness.TCP(81)))
	e.WaitLBName(own.ID, "shop")
	web.WantNoWarnings()
	web.Delete().WaitGone()
	earlier.WaitReady()
	earlier.Delete().WaitGone()
	e.WantTotals(2, 2)
}
