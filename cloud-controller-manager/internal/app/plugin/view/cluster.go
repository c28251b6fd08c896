// Package view reads a cluster and its DigitalOcean account once, into the view that a controller keeps up to date.
// It only reads.
package view

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/shared"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// Cluster is the owners and bindings of a cluster.
type Cluster struct {
	// Owners has the SharedLoadBalancers, once ReadShared has added them, and then the Services of every type.
	Owners []*claim.Owner
	// Bindings is empty while the CRD is not installed.
	Bindings *ownership.Index
	// SharedHidden says why the SharedLoadBalancers may not be read.
	SharedHidden error
}

// OwnerOf reads a Service or a SharedLoadBalancer as it is written, without any controller's default annotations.
func OwnerOf(object metav1.Object) *claim.Owner { return claim.Filter{}.Read(object, &claim.Memo{}) }

// OwnersOf is OwnerOf for the items of a list.
func OwnersOf[T any, P interface {
	*T
	metav1.Object
}](items []T) []*claim.Owner {
	var owners []*claim.Owner
	for i := range items {
		owners = append(owners, OwnerOf(P(&items[i])))
	}
	return owners
}

// ReadCluster reads the Services of a namespace, or with "" of all, and every binding.
func ReadCluster(
	ctx context.Context,
	kube kubernetes.Interface,
	client binding.Client,
	namespace string,
) (Cluster, error) {
	services, err := kube.CoreV1().Services(namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return Cluster{}, fmt.Errorf("listing Services: %w", err)
	}
	bindings, err := ReadBindings(ctx, client)
	return Cluster{Owners: OwnersOf(services.Items), Bindings: bindings}, err
}

// ReadBindings reads every binding. Without the CRD there are none.
func ReadBindings(ctx context.Context, client binding.Client) (*ownership.Index, error) {
	list, err := client.List(ctx, metav1.ListOptions{})
	if apierrors.IsNotFound(err) {
		return ownership.NewIndex(), nil
	}
	if err != nil {
		return ownership.NewIndex(), fmt.Errorf("listing LoadBalancerBindings: %w", err)
	}
	return ownership.NewIndex(pointersTo(list.Items)...), nil
}

// ReadShared adds the SharedLoadBalancers. Without the CRD there are none, and without the permission they are hidden.
func (c *Cluster) ReadShared(ctx context.Context, client shared.Client) error {
	list, err := client.List(ctx, metav1.ListOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	if apierrors.IsForbidden(err) {
		c.SharedHidden = err
		return nil
	}
	if err != nil {
		return fmt.Errorf("listing SharedLoadBalancers: %w", err)
	}
	c.Owners = append(OwnersOf(list.Items), c.Owners...)
	return nil
}

// Owner returns a Service or a SharedLoadBalancer, or nil.
func (c Cluster) Owner(key claim.Key) *claim.Owner {
	for _, owner := range c.Owners {
		if owner.Key == key {
			return owner
		}
	}
	return nil
}

// BindingOf returns the binding that has an owner's name, or nil.
func (c Cluster) BindingOf(owner *claim.Owner) *binding.Binding {
	return c.Bindings.Get(owner.BindingName())
}

// MembersOf returns the Services that name a SharedLoadBalancer.
func (c Cluster) MembersOf(name string) []*claim.Owner {
	return slices.DeleteFunc(slices.Clone(c.Owners), func(owner *claim.Owner) bool { return owner.JoinsShared() != name })
}

func pointersTo[T any](items []T) []*T {
	var pointers []*T
	for i := range items {
		pointers = append(pointers, &items[i])
	}
	return pointers
}
