// Package shared reads SharedLoadBalancers, and writes what is Mooring's on them.
package shared

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/gentype"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/crd"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/owners"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
)

// Client reads and writes SharedLoadBalancers in Kubernetes.
type Client = *gentype.ClientWithList[*v1alpha1.SharedLoadBalancer, *v1alpha1.SharedLoadBalancerList]

// NewClient returns a Client for a cluster.
func NewClient(config *rest.Config) (Client, error) {
	return crd.NewClient(
		config,
		v1alpha1.SharedResource,
		func() *v1alpha1.SharedLoadBalancer { return &v1alpha1.SharedLoadBalancer{} },
		func() *v1alpha1.SharedLoadBalancerList { return &v1alpha1.SharedLoadBalancerList{} },
	)
}

// NewInformer returns an informer that has yet to be run.
func NewInformer(client Client) cache.SharedIndexInformer {
	return cache.NewSharedIndexInformer(&cache.ListWatch{
		ListWithContextFunc: func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
			return client.List(ctx, opts)
		},
		WatchFuncWithContext: client.Watch,
	}, &v1alpha1.SharedLoadBalancer{}, 0, owners.Indexers())
}

// Patch changes the finalizer if the change asks for that, and otherwise the status. It fails with a conflict if the
// object has changed since it was read.
func Patch(
	ctx context.Context,
	client Client,
	object *v1alpha1.SharedLoadBalancer,
	change engine.PatchOwner,
) (*v1alpha1.SharedLoadBalancer, error) {
	object = object.DeepCopy()
	if change.Finalizer == nil {
		object.Status = change.SharedStatus()
		patched, err := client.UpdateStatus(ctx, object, metav1.UpdateOptions{})
		if err != nil {
			return nil, fmt.Errorf("writing the SharedLoadBalancer's status: %w", err)
		}
		return patched, nil
	}

	object.Finalizers = slices.DeleteFunc(object.Finalizers, func(f string) bool { return f == claim.SharedFinalizer })
	if *change.Finalizer {
		object.Finalizers = append(object.Finalizers, claim.SharedFinalizer)
	}
	body, err := json.Marshal(map[string]map[string]any{
		"metadata": {"resourceVersion": object.ResourceVersion, "finalizers": object.Finalizers},
	})
	if err == nil {
		object, err = client.Patch(ctx, object.Name, types.MergePatchType, body, metav1.PatchOptions{})
	}
	if err == nil && *change.Finalizer && !slices.Contains(object.Finalizers, claim.SharedFinalizer) {
		err = apierrors.NewBadRequest("a mutating webhook undoes it")
	}
	if err != nil {
		return nil, fmt.Errorf("writing the SharedLoadBalancer's finalizer: %w", err)
	}
	return object, nil
}
