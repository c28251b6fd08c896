package binding

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/crd"
)

// Binding is short for the API's type.
type Binding = v1alpha1.LoadBalancerBinding

// Client reads and writes bindings in Kubernetes.
type Client interface {
	Get(ctx context.Context, name string, opts metav1.GetOptions) (*Binding, error)
	List(ctx context.Context, opts metav1.ListOptions) (*v1alpha1.LoadBalancerBindingList, error)
	Watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error)
	Create(ctx context.Context, b *Binding, opts metav1.CreateOptions) (*Binding, error)
	Update(ctx context.Context, b *Binding, opts metav1.UpdateOptions) (*Binding, error)
	Delete(ctx context.Context, name string, opts metav1.DeleteOptions) error
}

// NewClient returns a Client for a cluster.
func NewClient(config *rest.Config) (Client, error) {
	return crd.NewClient(
		config,
		v1alpha1.Resource,
		func() *Binding { return &Binding{} },
		func() *v1alpha1.LoadBalancerBindingList { return &v1alpha1.LoadBalancerBindingList{} },
	)
}
