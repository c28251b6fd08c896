package loadbalancer

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

var errWatchBehind = errors.New("the watch of Services or SharedLoadBalancers is behind")

// checkAskers fails unless the caches have every owner that asks for a load balancer which its own owner gives up.
//
// A watch delivers changes in order. So a cache that has a Service's departure has all earlier changes of Services,
// and those need not be listed.
func (r *Reconciler) checkAskers(ctx context.Context, giver claim.Key, lb *model.LoadBalancer) error {
	showsDeparture := r.cacheShowsDeparture(giver)
	if !showsDeparture || giver.IsShared() {
		list, err := r.Kube.CoreV1().Services(metav1.NamespaceAll).List(ctx, metav1.ListOptions{})
		if err != nil {
			return fmt.Errorf("listing the Services that may ask for load balancer %s: %w", lb.ID, err)
		}
		if err := r.checkCached(list, lb); err != nil {
			return err
		}
	}
	// A SharedLoadBalancer may depart because of a change to a Service, which says nothing of how fresh its own kind is.
	list, err := r.SharedLBs.List(ctx, metav1.ListOptions{})
	if err != nil {
		return fmt.Errorf("listing the SharedLoadBalancers that may ask for load balancer %s: %w", lb.ID, err)
	}
	return r.checkCached(list, lb)
}

// checkCached fails if an owner in a list asks for a load balancer, and its cached copy does not.
func (r *Reconciler) checkCached(list runtime.Object, lb *model.LoadBalancer) error {
	asks := func(object metav1.Object) bool {
		return object != nil && r.options.Filter.Read(object, &claim.Memo{}).AsksFor(lb)
	}
	return meta.EachListItem(list, func(item runtime.Object) error {
		live := item.(metav1.Object)
		if asks(live) && !asks(r.owners.Object(claim.KeyOf(live))) {
			return errWatchBehind
		}
		return nil
	})
}

func (r *Reconciler) cacheShowsDeparture(key claim.Key) bool {
	cached := r.owners.Object(key)
	svc, isService := cached.(*corev1.Service)
	if isService {
		return !r.options.Filter.Wants(svc)
	}
	return cached != nil && cached.GetDeletionTimestamp() != nil
}
