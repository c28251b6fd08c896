package plugin

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/bill"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/manifest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// isSharedKind reports whether text is one of kubectl's names for a SharedLoadBalancer.
func isSharedKind(text string) bool {
	kind := strings.TrimSuffix(strings.ToLower(text), "."+v1alpha1.Group)
	kind = strings.TrimSuffix(kind, "."+v1alpha1.GroupVersion().Version)
	return slices.Contains([]string{"slb", strings.ToLower(v1alpha1.SharedKind), v1alpha1.SharedResource}, kind)
}

// ownerName names an owner with its kind, safely for a terminal.
func ownerName(key claim.Key) string {
	if key.IsShared() {
		return string(key.Kind) + " " + word(key.Name)
	}
	return string(key.Kind) + " " + word(key.String())
}

// ownerNameIn is ownerName for the text of a key, as the plugin's JSON has it. A manifest's may lack the namespace.
func ownerNameIn(text string) string {
	namespace, name, hasNamespace := strings.Cut(text, "/")
	if !hasNamespace {
		return string(claim.KindService) + " " + word(text)
	}
	return ownerName(claim.FromQualified(types.NamespacedName{Namespace: namespace, Name: name}))
}

// read reads the Services of a namespace, or with "" of all, every binding, and the SharedLoadBalancers if it may.
func (s *session) read(ctx context.Context, namespace string) (view.Cluster, error) {
	s.accounts = map[string]*view.Account{}
	cluster, err := view.ReadCluster(ctx, s.kube, s.bindings, namespace)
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
func usesSharing(cluster view.Cluster) bool {
	isMember := func(owner *claim.Owner) bool { return owner.JoinsShared() != "" }
	isShared := func(b *binding.Binding) bool { return claim.KeyIn(b).IsShared() }
	return slices.ContainsFunc(cluster.Owners, isMember) || slices.ContainsFunc(cluster.Bindings.All(), isShared)
}

// owner reads a Service or a SharedLoadBalancer.
func (s *session) owner(ctx context.Context, key claim.Key) (*claim.Owner, error) {
	var object metav1.Object
	var err error
	if key.IsShared() {
		object, err = s.sharedLBs.Get(ctx, key.Name, metav1.GetOptions{})
	} else {
		object, err = s.kube.CoreV1().Services(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	}
	if err != nil {
		return nil, err
	}
	return view.OwnerOf(object), nil
}

// ownerEntry shows an owner's own load balancer or, for a member, the one on which it holds ports.
func ownerEntry(owner *claim.Owner, bindings *ownership.Index) entry {
	own := bindings.Get(owner.BindingName())
	e := ownEntry(owner, own)
	e.Shared = owner.JoinsShared()
	if e.Shared == "" || owner.IsBoundBy(own) {
		return e
	}
	e.ID = "" // A member's ID annotation has no effect.
	for _, b := range bindings.Sharing(owner.Key) {
		if b.Spec.Service.Name == e.Shared {
			whole := bindingEntry(b)
			whole.Namespace, whole.Service, whole.Shared, whole.Health = e.Namespace, e.Service, e.Shared, e.Health
			// The price is the SharedLoadBalancer's, and must not count once more for each member.
			whole.Item, whole.owner = bill.Item{}, owner
			return whole
		}
	}
	return e
}

// withSharing adds to some steps those that go with them: the members of a SharedLoadBalancer, and the
// SharedLoadBalancer that a Service joins or leaves.
func withSharing(cluster view.Cluster, steps []plan.Step) []plan.Step {
	all, planned := slices.Clone(steps), sets.New[claim.Key]()
	for _, step := range steps {
		planned.Insert(step.After.Key)
	}
	add := func(owner *claim.Owner) {
		if owner != nil && !planned.Has(owner.Key) {
			planned.Insert(owner.Key)
			all = append(all, plan.Standing(owner))
		}
	}
	for _, step := range steps {
		if step.After.IsShared() {
			for _, member := range cluster.MembersOf(step.After.Name) {
				add(member)
			}
		}
		joined := step.After.JoinsShared()
		if joined != "" {
			add(cluster.Owner(claim.SharedKey(joined)))
		}
		for _, b := range cluster.Bindings.Sharing(step.After.Key) {
			add(cluster.Owner(claim.KeyIn(b)))
		}
	}
	return all
}

// unseen is the outcome for a member whose SharedLoadBalancer may not be read.
func unseen(step plan.Step, why error) plan.Outcome {
	o := plan.Ignored(step, fmt.Sprintf("Nothing can be foretold without its SharedLoadBalancer: %v", why))
	o.Action, o.Shared = plan.Wait, step.After.JoinsShared()
	return o
}

// applyingShared returns a step for each SharedLoadBalancer that the API server accepts, and an outcome for each
// that it refuses.
func (s *session) applyingShared(
	ctx context.Context,
	set *manifest.Set,
	cluster view.Cluster,
) (steps []plan.Step, refused []plan.Outcome, err error) {
	seen := map[string]manifest.Position{}
	for _, m := range set.Shared {
		name := m.Object.Name
		first, repeated := seen[name]
		if repeated {
			return nil, nil, fmt.Errorf("%s: SharedLoadBalancer %s is at %s too; give each once",
				m.Position, word(name), first)
		}
		seen[name] = m.Position
		if cluster.SharedHidden != nil {
			return nil, nil, fmt.Errorf("%s: %w", m.Position, cluster.SharedHidden)
		}
		step := plan.Step{Before: cluster.Owner(claim.SharedKey(name)), After: view.OwnerOf(m.Object)}
		after, err := s.previewShared(ctx, m, step.Before)
		switch {
		case err == nil:
			step.After = view.OwnerOf(after)
			steps = append(steps, step)
		case refusesManifest(err):
			refused = append(refused, turnedDown(step, err))
		default:
			return nil, nil, dryRunFailed(m.Position, err)
		}
	}
	return steps, refused, nil
}

// previewShared returns the object with the manifest's spec, once a dry run has accepted that. live may be nil.
func (s *session) previewShared(
	ctx context.Context,
	m manifest.Shared,
	live *claim.Owner,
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
