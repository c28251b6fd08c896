package loadbalancer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/frontend"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/services"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/shared"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

var errWatchBehind = errors.New("the watch of Services or SharedLoadBalancers is behind")

// mentions returns the Services and SharedLoadBalancers that have a key of assess.MentionedBy.
func (r *Reconciler) mentions(key string) []*corev1.Service {
	found := services.Mentions(r.Services.Informer().GetIndexer())(key)
	return append(found, shared.Mentions(r.sharedLBs.GetIndexer())(key)...)
}

// checkAskers fails unless the caches have every owner that asked for a load balancer before its own owner departed.
//
// A watch delivers changes in order, so a cache that has the departure has all earlier changes of that kind of object.
// Only the other kind has to be listed.
func (r *Reconciler) checkAskers(ctx context.Context, c *claim, lb *model.LoadBalancer) error {
	var others []*corev1.Service
	switch cached := r.cachedObject(c.service).(type) {
	case *corev1.Service:
		if r.options.Filter.Wants(cached) {
			return errWatchBehind
		}
		list, err := r.SharedLBs.List(ctx, metav1.ListOptions{})
		if err != nil {
			return fmt.Errorf("listing SharedLoadBalancers: %w", err)
		}
		for i := range list.Items {
			others = append(others, frontend.Asker(&list.Items[i]))
		}
	case *v1alpha1.SharedLoadBalancer:
		if cached.DeletionTimestamp == nil {
			return errWatchBehind
		}
		list, err := r.Kube.CoreV1().Services(metav1.NamespaceAll).List(ctx, metav1.ListOptions{})
		if err != nil {
			return fmt.Errorf("listing Services: %w", err)
		}
		for i := range list.Items {
			others = append(others, &list.Items[i])
		}
	default:
		return errWatchBehind
	}

	known := r.Surroundings().Askers(lb)
	for _, owner := range others {
		isKnown := slices.ContainsFunc(known, func(asker *corev1.Service) bool { return asker.UID == owner.UID })
		if !isKnown && ownership.AsksFor(owner, lb) {
			return errWatchBehind
		}
	}
	return nil
}
