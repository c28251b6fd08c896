package loadbalancer

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/services"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/shared"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
)

// This file reads and writes owners in Kubernetes.

// fetch reads an owner from the API server. It returns nil if there is none.
func (r *Reconciler) fetch(ctx context.Context, key claim.Key) (*claim.Owner, error) {
	r.mu.Lock()
	known := r.owners.Get(key)
	r.mu.Unlock()

	var object metav1.Object
	var err error
	if key.IsShared() {
		object, err = r.SharedLBs.Get(ctx, key.Name, metav1.GetOptions{})
	} else {
		object, err = r.Kube.CoreV1().Services(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	}
	if apierrors.IsNotFound(err) {
		return r.noteFetched(key, known, nil), nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", key, err)
	}
	return r.noteFetched(key, known, object), nil
}

func (r *Reconciler) noteFetched(key claim.Key, known *claim.Owner, object metav1.Object) *claim.Owner {
	r.mu.Lock()
	defer r.mu.Unlock()
	var previous metav1.Object
	if known != nil {
		previous = known.Object()
	}
	// Other claims see the fetched object too, and the informer may be slow to show it.
	if previous == nil || object == nil || binding.Newer(object, previous) {
		r.News.addOwner(previous, object)
	}
	return r.owners.noteFetched(key, known, object)
}

// patch changes what is Mooring's on an owner, and returns the status that it then has.
func (r *Reconciler) patch(
	ctx context.Context, owner *claim.Owner, change engine.PatchOwner,
) (*corev1.ServiceStatus, error) {
	var patched metav1.Object
	var err error
	if owner.IsShared() {
		patched, err = shared.Patch(ctx, r.SharedLBs, owner.SharedLB, change)
	} else {
		patched, err = services.Patch(ctx, r.Kube, owner.Service, r.options.Filter.Finalizer(), change)
	}
	if err == nil {
		return &r.noteFetched(owner.Key, owner, patched).Status, nil
	}
	live, fetchErr := r.fetch(ctx, owner.Key)
	if fetchErr == nil && (live == nil || live.UID != owner.UID) {
		return nil, engine.ErrSuperseded
	}
	return nil, err
}

// cachedService returns the informer's Service, or nil.
func (r *Reconciler) cachedService(name types.NamespacedName) *corev1.Service {
	svc, _ := r.owners.Object(claim.ServiceKey(name.Namespace, name.Name)).(*corev1.Service)
	return svc
}

// Served returns the SharedLoadBalancers of this controller's class.
func (r *Reconciler) Served() []*v1alpha1.SharedLoadBalancer {
	var objects []*v1alpha1.SharedLoadBalancer
	for _, item := range r.sharedLBs.GetStore().List() {
		object := item.(*v1alpha1.SharedLoadBalancer)
		if object.Spec.LoadBalancerClass == r.options.Filter.Class {
			objects = append(objects, object)
		}
	}
	return objects
}

// IsShown reports whether any owner publishes an IP.
func (r *Reconciler) IsShown(ip string) bool {
	return slices.ContainsFunc(claim.MentionOfIP(ip), func(mention claim.Mention) bool {
		return len(r.owners.Mentioning(mention)) > 0
	})
}
