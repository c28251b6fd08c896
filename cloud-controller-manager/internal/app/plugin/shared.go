package plugin

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/bill"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/manifest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/survey"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// isSharedKind reports whether text is one of kubectl's names for a SharedLoadBalancer.
func isSharedKind(text string) bool {
	kind := strings.TrimSuffix(
		strings.TrimSuffix(strings.ToLower(text), "."+v1alpha1.Group),
		"."+v1alpha1.GroupVersion().Version,
	)
	return slices.Contains([]string{"slb", strings.ToLower(v1alpha1.SharedKind), v1alpha1.SharedResource}, kind)
}

// ownerName names a Service, or the SharedLoadBalancer that stands in its place, with its kind.
func ownerName(key string) string {
	if name, ok := strings.CutPrefix(key, v1alpha1.SharedNamespace+"/"); ok {
		return v1alpha1.SharedKind + " " + word(name)
	}
	return "Service " + word(key)
}

// read reads the Services of a namespace, or with "" of all, every binding, and the SharedLoadBalancers if it may.
func (s *session) read(ctx context.Context, namespace string) (survey.Cluster, error) {
	s.surveys = map[string]*survey.Survey{}
	cluster, err := survey.ReadCluster(ctx, s.kube, s.bindings, namespace)
	if err != nil || namespace != metav1.NamespaceAll {
		return cluster, err
	}
	err = cluster.ReadShared(ctx, s.sharedLBs)
	if cluster.SharedHidden != nil && usesSharing(cluster) {
		s.notef("Warning: SharedLoadBalancers are left out: %v", cluster.SharedHidden)
	}
	return cluster, err
}

// usesSharing reports whether a Service or a binding shows that the cluster has SharedLoadBalancers.
func usesSharing(cluster survey.Cluster) bool {
	isMember := func(svc corev1.Service) bool { return plan.Joins(&svc) != "" }
	isShared := func(b *binding.Binding) bool { return b.Spec.Service.Namespace == v1alpha1.SharedNamespace }
	return slices.ContainsFunc(cluster.Services, isMember) || slices.ContainsFunc(cluster.Bindings.All(), isShared)
}

// owner reads a Service, or a SharedLoadBalancer as its stand-in.
func (s *session) owner(ctx context.Context, namespace, name string) (*corev1.Service, error) {
	if namespace != v1alpha1.SharedNamespace {
		return s.kube.CoreV1().Services(namespace).Get(ctx, name, metav1.GetOptions{})
	}
	object, err := s.sharedLBs.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	return plan.StandIn(object), nil
}

// ownerEntry is serviceEntry, but a member shows the load balancer on which it holds ports.
func ownerEntry(svc *corev1.Service, bindings *ownership.Index) entry {
	own := bindings.Get(v1alpha1.BindingName(svc.Namespace, svc.Name))
	e := serviceEntry(svc, own)
	e.Shared = plan.Joins(svc)
	if e.Shared == "" || ownership.IsBound(own, svc) {
		return e
	}
	e.ID = "" // a typed one has no effect
	for _, b := range bindings.Sharing(svc) {
		if b.Spec.Service.Name == e.Shared {
			whole := bindingEntry(b)
			whole.Namespace, whole.Service, whole.Shared, whole.Health = e.Namespace, e.Service, e.Shared, e.Health
			// The price is the SharedLoadBalancer's, and must not count once more for each member.
			whole.Item, whole.service = bill.Item{}, svc
			return whole
		}
	}
	return e
}

// withSharing adds to some steps those that go with them: the members of a SharedLoadBalancer, and the one that a Service joins or leaves.
func withSharing(cluster survey.Cluster, steps []plan.Step) []plan.Step {
	all := slices.Clone(steps)
	add := func(svc *corev1.Service) {
		if svc != nil &&
			!slices.ContainsFunc(
				all,
				func(s plan.Step) bool { return s.After.Namespace == svc.Namespace && s.After.Name == svc.Name },
			) {
			all = append(all, plan.Standing(svc))
		}
	}
	for _, step := range steps {
		if plan.StandsIn(step.After) {
			for _, member := range cluster.MembersOf(step.After.Name) {
				add(member)
			}
		}
		add(cluster.Service(v1alpha1.SharedNamespace, plan.Joins(step.After)))
		for _, b := range cluster.Bindings.Sharing(step.After) {
			add(cluster.Service(v1alpha1.SharedNamespace, b.Spec.Service.Name))
		}
	}
	return all
}

// unseen is the outcome for a member whose SharedLoadBalancer may not be read.
func unseen(step plan.Step, why error) plan.Outcome {
	o := plan.Ignored(step, fmt.Sprintf("Nothing can be foretold without its SharedLoadBalancer: %v", why))
	o.Action, o.Shared = plan.Wait, plan.Joins(step.After)
	return o
}

// applyingShared is applying for the SharedLoadBalancers, which it also puts into the cluster as they would be.
func (s *session) applyingShared(
	ctx context.Context,
	set *manifest.Set,
	cluster *survey.Cluster,
) (steps []plan.Step, refused []plan.Outcome, err error) {
	seen := map[string]manifest.Position{}
	for _, m := range set.Shared {
		name := m.Object.Name
		if first, repeated := seen[name]; repeated {
			return nil, nil, fmt.Errorf(
				"%s: SharedLoadBalancer %s is at %s too; give each once",
				m.Position,
				word(name),
				first,
			)
		}
		if seen[name] = m.Position; cluster.SharedHidden != nil {
			return nil, nil, fmt.Errorf("%s: %w", m.Position, cluster.SharedHidden)
		}
		step := plan.Step{Before: cluster.Service(v1alpha1.SharedNamespace, name), After: plan.StandIn(m.Object)}
		switch after, err := s.previewShared(ctx, m, cluster.SharedNamed(name)); {
		case err == nil:
			cluster.Shared = append(
				slices.DeleteFunc(cluster.Shared, func(o v1alpha1.SharedLoadBalancer) bool { return o.Name == name }),
				*after,
			)
			step.After = plan.StandIn(after)
			steps = append(steps, step)
		case refusesManifest(err):
			refused = append(refused, turnedDown(step, err))
		default:
			return nil, nil, fmt.Errorf(
				"%s: the dry run failed; plan -f needs the permissions of kubectl diff: %w",
				m.Position,
				err,
			)
		}
	}
	return steps, refused, nil
}

// previewShared returns the object with the manifest's spec, once a dry run has accepted that. live may be nil.
func (s *session) previewShared(
	ctx context.Context,
	m manifest.Shared,
	live *v1alpha1.SharedLoadBalancer,
) (*v1alpha1.SharedLoadBalancer, error) {
	dryRun := []string{metav1.DryRunAll}
	if live != nil {
		patch, err := json.Marshal([]map[string]any{{"op": "add", "path": "/spec", "value": m.Object.Spec}})
		if err != nil {
			return nil, fmt.Errorf("encoding the manifest: %w", err)
		}
		return s.sharedLBs.Patch(ctx, live.Name, types.JSONPatchType, patch, metav1.PatchOptions{DryRun: dryRun})
	}
	object := &v1alpha1.SharedLoadBalancer{ObjectMeta: metav1.ObjectMeta{Name: m.Object.Name}, Spec: m.Object.Spec}
	created, err := s.sharedLBs.Create(ctx, object, metav1.CreateOptions{DryRun: dryRun})
	if apierrors.IsNotFound(err) {
		s.notef("%s: the CRD is not installed yet, so the API server has not checked this SharedLoadBalancer.", m.Position)
		object.UID, object.CreationTimestamp = "<uid>", metav1.Now()
		return object, nil
	}
	return created, err
}
