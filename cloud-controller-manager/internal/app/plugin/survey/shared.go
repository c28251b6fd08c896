package survey

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/shared"
)

// ReadShared adds the SharedLoadBalancers. Without the CRD there are none, and without the permission they are hidden.
func (c *Cluster) ReadShared(ctx context.Context, client shared.Client) error {
	list, err := client.List(ctx, metav1.ListOptions{})
	switch {
	case apierrors.IsNotFound(err):
	case apierrors.IsForbidden(err):
		c.SharedHidden = err
	case err != nil:
		return fmt.Errorf("listing SharedLoadBalancers: %w", err)
	default:
		c.Shared = list.Items
	}
	return nil
}

// Owners returns all that can own a load balancer: a stand-in for each SharedLoadBalancer, and the Services.
func (c Cluster) Owners() (owners []*corev1.Service) {
	for object := range each(c.Shared) {
		owners = append(owners, plan.StandIn(object))
	}
	return slices.AppendSeq(owners, each(c.Services))
}

// SharedNamed returns a SharedLoadBalancer, or nil.
func (c Cluster) SharedNamed(name string) *v1alpha1.SharedLoadBalancer {
	if i := slices.IndexFunc(c.Shared, func(o v1alpha1.SharedLoadBalancer) bool { return o.Name == name }); i >= 0 {
		return &c.Shared[i]
	}
	return nil
}

// MembersOf returns the Services that name a SharedLoadBalancer.
func (c Cluster) MembersOf(name string) []*corev1.Service {
	return slices.DeleteFunc(
		slices.Collect(each(c.Services)),
		func(svc *corev1.Service) bool { return plan.Joins(svc) != name },
	)
}
