package binding

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// Save writes a binding, checked by its resourceVersion. It fails with a conflict if that would give a load balancer,
// or a create, a second holder.
func (s *Store) Save(ctx context.Context, b *Binding) (*Binding, error) {
	b = b.DeepCopy()
	derive(b)
	if err := s.reserve(b); err != nil {
		return nil, err
	}
	saved, err := s.send(ctx, b)
	if apierrors.IsAlreadyExists(err) {
		err = cmp.Or(s.lingering(ctx, b.Name), err)
	}
	if err != nil {
		_ = s.Confirm(ctx, b.Name) // if this fails too, the claims stay reserved
		return nil, fmt.Errorf("writing LoadBalancerBinding %s: %w", b.Name, err)
	}
	saved.ManagedFields = nil
	s.edit(func() {
		s.accept(saved)
		delete(s.unconfirmed, b.Name)
	})
	return saved, nil
}

// send creates or updates a binding. It asks for strict validation, so that an old CRD drops no field unseen.
func (s *Store) send(ctx context.Context, b *Binding) (*Binding, error) {
	if b.ResourceVersion != "" {
		return s.client.Update(ctx, b, metav1.UpdateOptions{FieldValidation: metav1.FieldValidationStrict})
	}
	strictly := metav1.CreateOptions{FieldValidation: metav1.FieldValidationStrict}
	saved, err := s.client.Create(ctx, b, strictly)
	if !lacksCRD(err) || s.options.MissingCRD == nil {
		return saved, err
	}
	s.edit(func() { s.crdLost = time.Now() })
	if err := s.options.MissingCRD(ctx); err != nil {
		return nil, err
	}
	return s.client.Create(ctx, b, strictly)
}

// lingering fails if an earlier binding of a name was deleted, and somebody's finalizer keeps it in the way.
func (s *Store) lingering(ctx context.Context, name string) error {
	old, _ := s.client.Get(ctx, name, metav1.GetOptions{})
	if old != nil && old.DeletionTimestamp != nil {
		return apierrors.NewBadRequest(
			fmt.Sprintf("an earlier one is still being deleted, and waits for the finalizers %q", old.Finalizers),
		)
	}
	return nil
}

// derive fills in what only repeats the spec.
func derive(b *Binding) {
	b.Status.Phase = b.Phase()
	if b.Status.Phase != v1alpha1.Pending {
		b.Status.Reason, b.Status.Message = "", ""
	}
	b.Status.Service = b.Spec.Service.NamespacedName().String()
	delete(b.Labels, v1alpha1.LoadBalancerIDLabel)
	id := model.LBID(b.Spec.LoadBalancerID)
	if id.Plausible() {
		metav1.SetMetaDataLabel(&b.ObjectMeta, v1alpha1.LoadBalancerIDLabel, string(id))
	}
}

// reserve makes a binding that is about to be written count as a holder, unless another has what it is to get.
func (s *Store) reserve(b *Binding) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	had := ownership.Exclusives(s.known[b.Name])
	for _, c := range ownership.Exclusives(b) {
		other := s.index().Having(c, b.Name)
		if other == nil || slices.Contains(had, c) {
			continue
		}
		isBeingSetAside := other.Spec.DisplacedID == string(c.LB) && b.Name == ownership.OrphanName(c.LB)
		if !isBeingSetAside {
			return claimed(b.Name, other.Name)
		}
	}
	s.unconfirmed[b.Name] = b
	if !slices.Equal(had, ownership.Exclusives(b)) || len(b.Spec.Holders) > 0 {
		s.isIndexed = false
	}
	return nil
}

// Confirm settles a write whose outcome is unknown, by reading the binding. Without one it does nothing.
func (s *Store) Confirm(ctx context.Context, name string) error {
	s.mu.Lock()
	pending, known := s.unconfirmed[name], s.known[name]
	s.mu.Unlock()
	if pending == nil {
		return nil
	}
	live, err := s.client.Get(ctx, name, metav1.GetOptions{})
	if err != nil && !apierrors.IsNotFound(err) {
		return fmt.Errorf("reading LoadBalancerBinding %s: %w", name, err)
	}
	s.edit(func() {
		delete(s.unconfirmed, name)
		if err == nil {
			s.accept(live)
		} else if known != nil && !ownership.Vanished(known) {
			s.dropped.Insert(known.UID)
			s.vanish(name, known.UID)
		}
	})
	return nil
}

// Drop deletes a binding, checked by its resourceVersion.
func (s *Store) Drop(ctx context.Context, b *Binding) error {
	if !ownership.Vanished(b) {
		err := s.client.Delete(ctx, b.Name, metav1.DeleteOptions{
			Preconditions: &metav1.Preconditions{UID: &b.UID, ResourceVersion: &b.ResourceVersion},
		})
		if err != nil && !apierrors.IsNotFound(err) {
			return fmt.Errorf("deleting LoadBalancerBinding %s: %w", b.Name, err)
		}
	}
	s.edit(func() {
		known := s.known[b.Name]
		switch {
		case ownership.Vanished(known):
			// The watch saw the deletion first, and no later event will remove what the store has kept.
			s.set(b.Name, nil)
		case known != nil && known.UID == b.UID:
			s.dropped.Insert(b.UID)
			s.set(b.Name, nil)
		}
		// Any other binding of this name is a new one, which somebody else has made meanwhile.
	})
	return nil
}

// CheckSoleHolder asks the API server, not the cache, whether another binding holds
// the same load balancer. Save cannot see a claim that another process made a moment ago.
func (s *Store) CheckSoleHolder(ctx context.Context, b *Binding) error {
	selector := labels.Set{v1alpha1.LoadBalancerIDLabel: b.Spec.LoadBalancerID}
	list, err := s.client.List(ctx, metav1.ListOptions{LabelSelector: selector.String()})
	if err != nil {
		return fmt.Errorf("listing the holders of load balancer %s: %w", b.Spec.LoadBalancerID, err)
	}
	for _, other := range list.Items {
		if other.Name != b.Name {
			s.edit(func() { s.accept(&other) }) // so that the load balancer no longer looks like b's alone
			return claimed(b.Name, other.Name)
		}
	}
	return nil
}

// CheckUnchanged fails if a binding was not stored as it was written, or it would be written again and again.
func CheckUnchanged(written, stored *Binding) error {
	written = written.DeepCopy()
	derive(written)
	if equality.Semantic.DeepEqual(written.Spec, stored.Spec) &&
		equality.Semantic.DeepEqual(written.Status, stored.Status) {
		return nil
	}
	refusal := apierrors.NewBadRequest("a mutating webhook changes it")
	return fmt.Errorf("writing LoadBalancerBinding %s: %w", written.Name, refusal)
}

// claimed is the conflict with a binding that got there first.
func claimed(name, by string) error {
	return apierrors.NewConflict(
		v1alpha1.GroupVersion().WithResource(v1alpha1.Resource).GroupResource(),
		name,
		fmt.Errorf("binding %s got there first", by),
	)
}
