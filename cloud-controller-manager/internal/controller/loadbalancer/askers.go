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

// checkAskers fails unless the caches have every owner that asked for a load balancer before its own owner departed.
//
// A watch delivers changes in order, so a cache that has the departure has all earlier changes of that kind of object.
// Only the other kind has to be listed.
func (r *Reconciler) checkAskers(ctx context.Context, departing claim.Key, lb *model.LoadBalancer) error {
	if !r.cacheShowsDeparture(departing) {
		return errWatchBehind
	}
	var others runtime.Object
	var err error
	if departing.IsShared() {
		others, err = r.Kube.CoreV1().Services(metav1.NamespaceAll).List(ctx, metav1.ListOptions{})
	} else {
		others, err = r.SharedLBs.List(ctx, metav1.ListOptions{})
	}
	if err != nil {
		return fmt.Errorf("looking for owners that ask for load balancer %s: %w", lb.ID, err)
	}

	asks := func(object metav1.Object) bool {
		return object != nil && r.options.Filter.Read(object, &claim.Memo{}).AsksFor(lb)
	}
	return meta.EachListItem(others, func(item runtime.Object) error {
		live := item.(metav1.Object)
		if asks(live) && !asks(r.owners.Object(claim.KeyOf(live))) {
			return errWatchBehind
		}
		return nil
	})
}

func (r *Reconciler) cacheShowsDeparture(key claim.Key) bool {
	cached := r.owners.Object(key)
	if svc, isService := cached.(*corev1.Service); isService {
		return !r.options.Filter.Wants(svc)
	}
	return cached != nil && cached.GetDeletionTimestamp() != nil
}
