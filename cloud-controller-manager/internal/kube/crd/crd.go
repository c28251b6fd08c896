// Package crd installs and updates Mooring's CRDs, and makes clients for them.
package crd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/klog/v2"
	"sigs.k8s.io/yaml"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
)

// Management says how much Mooring may do about the CRD.
type Management string

// The values of CRD_MANAGEMENT.
const (
	Update  Management = "update"
	Install Management = "install"
	None    Management = "none"
)

const (
	// Name is that of the LoadBalancerBinding CRD.
	Name = v1alpha1.Resource + "." + v1alpha1.Group
	// SharedName is that of the SharedLoadBalancer CRD.
	SharedName = v1alpha1.SharedResource + "." + v1alpha1.Group

	revisionAnnotation = v1alpha1.Group + "/schema-revision"
)

// ErrMissing means that the CRD is not there, or is too old, and Mooring may not install it.
var ErrMissing = errors.New(
	"the CRD " + Name + " or " + SharedName + " is missing or older than this release, " +
		"and CRD_MANAGEMENT does not let Mooring install it: apply the CRDs of this release, " +
		"or set CRD_MANAGEMENT to update",
)

// Ensure does what management allows to bring the CRDs up to this binary's. It never downgrades one.
func Ensure(ctx context.Context, client dynamic.Interface, management Management) error {
	if management == None {
		return nil
	}
	return cmp.Or(
		ensure(ctx, client, management, Name, v1alpha1.CRD()),
		ensure(ctx, client, management, SharedName, v1alpha1.SharedCRD()),
	)
}

func ensure(ctx context.Context, client dynamic.Interface, management Management, name, manifest string) error {
	want := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(manifest), &want.Object); err != nil {
		return fmt.Errorf("reading the built-in CRD: %w", err)
	}
	crds := client.Resource(schema.GroupVersionResource{
		Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions",
	})

	live, err := crds.Get(ctx, name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		klog.FromContext(ctx).Info("Installing the CRD", "name", name)
		_, err = crds.Create(ctx, want, metav1.CreateOptions{})
		if apierrors.IsAlreadyExists(err) {
			err = nil
		}
	case err == nil && management == Update && revision(live) < revision(want):
		klog.FromContext(ctx).Info("Updating the CRD", "name", name, "from", revision(live), "to", revision(want))
		live.Object["spec"] = want.Object["spec"]
		meta := metav1.ObjectMeta{Annotations: live.GetAnnotations()}
		metav1.SetMetaDataAnnotation(&meta, revisionAnnotation, strconv.Itoa(revision(want)))
		live.SetAnnotations(meta.Annotations)
		_, err = crds.Update(ctx, live, metav1.UpdateOptions{})
	case err == nil && revision(live) < revision(want):
		return ErrMissing
	case err == nil && revision(live) > revision(want):
		klog.FromContext(ctx).
			Info("Keeping the CRD, which is newer than this release", "name", name, "revision", revision(live))
	}
	if err != nil {
		return fmt.Errorf("ensuring the CRD %s: %w", name, err)
	}
	return nil
}

func revision(crd *unstructured.Unstructured) int {
	n, _ := strconv.Atoi(crd.GetAnnotations()[revisionAnnotation]) // none counts as the oldest
	return n
}
