package controlplane

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
)

// Wipe deletes every object made since Start, CRDs included, ignoring
// finalizers. It does not undo edits to the API server's own objects. Stop all
// clients first.
func (p *Plane) Wipe(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	var last error
	err := wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		var found int
		found, last = p.wiper.sweep(ctx)
		return found == 0 && last == nil, nil
	})
	if err != nil {
		return fmt.Errorf("wipe the control plane: %w", errors.Join(err, last))
	}
	return p.audit.forgetAfter(0)
}

type wiper struct {
	client    kubernetes.Interface
	meta      metadata.Interface
	resources []schema.GroupVersionResource
	original  sets.Set[types.UID]
}

func newWiper(ctx context.Context, config *rest.Config, client kubernetes.Interface) (*wiper, error) {
	meta, err := metadata.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	w := &wiper{client: client, meta: meta, original: sets.New[types.UID]()}

	// The API server makes some of its own objects after it reports healthy.
	err = wait.PollUntilContextTimeout(
		ctx,
		100*time.Millisecond,
		2*time.Minute,
		true,
		func(ctx context.Context) (bool, error) {
			_, noService := client.CoreV1().Services("default").Get(ctx, "kubernetes", metav1.GetOptions{})
			_, noConfig := client.CoreV1().
				ConfigMaps("kube-system").
				Get(ctx, "extension-apiserver-authentication", metav1.GetOptions{})
			return noService == nil && noConfig == nil, nil
		},
	)
	if err != nil {
		return nil, fmt.Errorf("wait for the API server's own objects: %w", err)
	}

	lists, err := client.Discovery().ServerPreferredResources()
	if err != nil {
		return nil, err
	}
	resources, err := discovery.GroupVersionResources(
		discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "delete"}}, lists),
	)
	if err != nil {
		return nil, err
	}
	for resource := range resources {
		switch {
		case slices.Contains([]string{"apiservices", "ipaddresses"}, resource.Resource), resource.Group == "events.k8s.io":
			// These follow CRDs, Services and core Events.
		case resource.Group == "admissionregistration.k8s.io":
			w.resources = slices.Insert(w.resources, 0, resource) // A dead webhook would block the rest.
		default:
			w.resources = append(w.resources, resource)
		}
	}
	for _, resource := range w.resources {
		list, err := meta.Resource(resource).List(ctx, metav1.ListOptions{})
		if err != nil {
			return nil, err
		}
		for _, object := range list.Items {
			w.original.Insert(object.UID)
		}
	}
	return w, nil
}

// sweep deletes what it finds, and says how many objects that was.
func (w *wiper) sweep(ctx context.Context) (found int, err error) {
	var errs []error
	// Its objects have a finalizer, for which the deletion of their CRD would wait.
	shared := v1alpha1.GroupVersion().WithResource(v1alpha1.SharedResource)
	for _, resource := range append(slices.Clip(w.resources), shared) {
		list, err := w.meta.Resource(resource).List(ctx, metav1.ListOptions{})
		if resource == shared && apierrors.IsNotFound(err) {
			continue
		}
		if err != nil {
			return found, err
		}
		for _, object := range list.Items {
			if w.original.Has(object.UID) || object.Labels["apiserver.kubernetes.io/identity"] != "" {
				continue
			}
			found++
			if err := w.remove(ctx, resource, object.ObjectMeta); err != nil && !apierrors.IsNotFound(err) {
				errs = append(errs, fmt.Errorf("%s %s: %w", resource.Resource, object.Name, err))
			}
		}
	}
	return found, errors.Join(errs...)
}

func (w *wiper) remove(ctx context.Context, resource schema.GroupVersionResource, object metav1.ObjectMeta) error {
	objects := w.meta.Resource(resource).Namespace(object.Namespace)
	// A CRD's finalizer is what deletes its custom resources.
	if len(object.Finalizers) > 0 && resource.Resource != "customresourcedefinitions" {
		_, err := objects.Patch(
			ctx,
			object.Name,
			types.MergePatchType,
			[]byte(`{"metadata":{"finalizers":null}}`),
			metav1.PatchOptions{},
		)
		if err != nil {
			return err
		}
	}
	if object.DeletionTimestamp == nil {
		options := metav1.DeleteOptions{
			GracePeriodSeconds: new(int64(0)),
			PropagationPolicy:  new(metav1.DeletePropagationBackground),
		}
		return objects.Delete(ctx, object.Name, options)
	}
	if resource.Resource == "namespaces" { // No namespace controller runs to finish it.
		_, err := w.client.CoreV1().
			Namespaces().
			Finalize(ctx, &corev1.Namespace{ObjectMeta: object}, metav1.UpdateOptions{})
		return err
	}
	return nil
}
