package crd

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/gentype"
	"k8s.io/client-go/rest"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
)

type object interface {
	runtime.Object
	metav1.Object
}

// NewClient returns a client for one of Mooring's resources.
func NewClient[T object, L runtime.Object](
	config *rest.Config,
	resource string,
	blank func() T,
	blankList func() L,
) (*gentype.ClientWithList[T, L], error) {
	scheme := runtime.NewScheme()
	if err := v1alpha1.AddToScheme(scheme); err != nil {
		return nil, fmt.Errorf("registering Mooring's types: %w", err)
	}
	config = rest.CopyConfig(config)
	config.GroupVersion = new(v1alpha1.GroupVersion())
	config.APIPath = "/apis"
	// The framework's clients speak protobuf, which custom resources do not.
	config.ContentType, config.AcceptContentTypes = runtime.ContentTypeJSON, runtime.ContentTypeJSON
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	client, err := rest.RESTClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("creating the client for %s: %w", resource, err)
	}
	return gentype.NewClientWithList(resource, client, runtime.NewParameterCodec(scheme), "", blank, blankList), nil
}
