// Package preflight finds out at start, in one go, what Kubernetes will not let Mooring do.
package preflight

import (
	"context"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"
	authorizationv1 "k8s.io/api/authorization/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/cluster"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/crd"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/history"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/routelist"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/status"
)

// need is some verbs on one resource.
type need struct {
	on    authorizationv1.ResourceAttributes
	verbs []string
}

// Duties are the parts of the process that need permissions only if they run.
type Duties struct {
	CRD crd.Management
	// InitialiseNodes and DeleteNodes are the framework's two node controllers.
	InitialiseNodes, DeleteNodes bool
	// Lease is that of leader election, if that is on.
	Lease types.NamespacedName
}

func needs(d Duties) []need {
	type on = authorizationv1.ResourceAttributes
	all := []need{
		{on{Resource: "services"}, []string{"get", "list", "watch", "patch"}},
		{on{Resource: "services", Subresource: "status"}, []string{"patch"}},
		{on{Resource: "nodes"}, []string{"list", "watch"}},
		{on{Group: discoveryv1.GroupName, Resource: "endpointslices"}, []string{"list", "watch"}},
		{on{Resource: "events"}, []string{"create", "patch"}},
		{on{Resource: "namespaces", Namespace: metav1.NamespaceSystem, Name: metav1.NamespaceSystem}, []string{"get"}},
		{on{Resource: "configmaps", Namespace: metav1.NamespaceSystem}, []string{"create"}},
		{on{Resource: "configmaps", Namespace: metav1.NamespaceSystem, Name: cluster.InfoName}, []string{"get", "update"}},
		{on{Resource: "configmaps", Namespace: metav1.NamespaceSystem, Name: history.Name}, []string{"get", "update"}},
		{on{Resource: "configmaps", Namespace: metav1.NamespaceSystem, Name: status.Name}, []string{"get", "update"}},
		{on{Resource: "configmaps", Namespace: metav1.NamespaceSystem, Name: routelist.Name}, []string{"get", "update"}},
		{
			on{Group: v1alpha1.Group, Resource: v1alpha1.Resource},
			[]string{"get", "list", "watch", "create", "update", "delete"},
		},
		{on{Group: v1alpha1.Group, Resource: v1alpha1.SharedResource}, []string{"get", "list", "watch", "patch"}},
		{on{Group: v1alpha1.Group, Resource: v1alpha1.SharedResource, Subresource: "status"}, []string{"update"}},
	}
	if d.InitialiseNodes {
		all = append(
			all,
			need{on{Resource: "nodes"}, []string{"update"}},
			need{on{Resource: "nodes", Subresource: "status"}, []string{"patch"}},
		)
	}
	if d.DeleteNodes {
		all = append(all, need{on{Resource: "nodes"}, []string{"get", "patch", "delete"}})
	}
	if d.Lease.Name != "" {
		leases := on{Group: "coordination.k8s.io", Resource: "leases", Namespace: d.Lease.Namespace}
		lease := leases
		lease.Name = d.Lease.Name
		all = append(all, need{leases, []string{"create"}}, need{lease, []string{"get", "update"}})
	}
	verbs := map[crd.Management][]string{crd.Update: {"get", "update"}, crd.Install: {"get"}}[d.CRD]
	if verbs == nil {
		return all
	}
	crds := on{Group: "apiextensions.k8s.io", Resource: "customresourcedefinitions"}
	for _, name := range []string{crd.Name, crd.SharedName} {
		named := crds
		named.Name = name
		all = append(all, need{named, verbs})
	}
	all = append(all, need{crds, []string{"create"}})
	return all
}

// DeniedError lists the permissions that Mooring lacks.
type DeniedError struct{ Missing []string }

func (e *DeniedError) Error() string {
	return "Mooring's Kubernetes account lacks permissions:\n  - " + strings.Join(e.Missing, "\n  - ") +
		"\nApply the RBAC objects of this release's manifest or chart: " +
		"swapping only the image of an earlier controller cannot work. " +
		"The permissions on customresourcedefinitions are not needed with CRD_MANAGEMENT=none."
}

// CheckPermissions returns a DeniedError if any permission is missing.
func CheckPermissions(ctx context.Context, client kubernetes.Interface, duties Duties) error {
	all := needs(duties)
	denied := make([][]string, len(all))
	var checks errgroup.Group
	for i, n := range all {
		checks.Go(func() error {
			for _, verb := range n.verbs {
				n.on.Verb = verb
				review := &authorizationv1.SelfSubjectAccessReview{
					Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &n.on},
				}
				review, err := client.AuthorizationV1().SelfSubjectAccessReviews().Create(ctx, review, metav1.CreateOptions{})
				if err != nil {
					return fmt.Errorf("asking Kubernetes for Mooring's permissions: %w", err)
				}
				if !review.Status.Allowed {
					denied[i] = append(denied[i], verb)
				}
			}
			return nil
		})
	}
	if err := checks.Wait(); err != nil {
		return err
	}
	var missing []string
	for i, verbs := range denied {
		if len(verbs) > 0 {
			missing = append(missing, strings.Join(verbs, ", ")+" on "+describe(all[i].on))
		}
	}
	if len(missing) > 0 {
		return &DeniedError{Missing: missing}
	}
	return nil
}

func describe(on authorizationv1.ResourceAttributes) string {
	text := on.Resource
	if on.Group != "" {
		text += "." + on.Group
	}
	if on.Subresource != "" {
		text += "/" + on.Subresource
	}
	if on.Name != "" {
		text += " named " + on.Name
	}
	if on.Namespace != "" && on.Namespace != on.Name {
		text += " in " + on.Namespace
	}
	return text
}
