package agent

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/routelist"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/version"
)

// newInformer calls changed with the data of each version of the ConfigMap, and with nil when it is deleted.
func newInformer(config *rest.Config, changed func(data map[string]string)) (cache.Controller, error) {
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(corev1.SchemeGroupVersion, &corev1.ConfigMap{}, &corev1.ConfigMapList{})
	metav1.AddToGroupVersion(scheme, corev1.SchemeGroupVersion)
	config = rest.CopyConfig(config)
	config.APIPath, config.GroupVersion = "/api", &corev1.SchemeGroupVersion
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	config.UserAgent = program + "/" + version.Version()
	client, err := rest.RESTClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("making a client for the API server: %w", err)
	}

	// RBAC allows the list and the watch only with this selector.
	byName := fields.OneTermEqualSelector(metav1.ObjectNameField, routelist.Name)
	source := cache.NewListWatchFromClient(client, "configmaps", metav1.NamespaceSystem, byName)
	list := source.ListWithContextFunc
	source.ListWithContextFunc = func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		// An API server's cache may be behind, and an old list would remove the newest routes.
		options.ResourceVersion = ""
		return list(ctx, options)
	}
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: source,
		ObjectType:    &corev1.ConfigMap{},
		Handler: cache.ResourceEventHandlerFuncs{
			AddFunc:    func(obj any) { changed(obj.(*corev1.ConfigMap).Data) },
			UpdateFunc: func(_, obj any) { changed(obj.(*corev1.ConfigMap).Data) },
			DeleteFunc: func(any) { changed(nil) },
		},
	})
	return informer, nil
}
