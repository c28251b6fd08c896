// Package v1alpha1 holds LoadBalancerBinding, the record that ties a Service to its load balancer, and SharedLoadBalancer.
//
// +kubebuilder:object:generate=true
// +groupName=mooring.dev
package v1alpha1

import (
	_ "embed" // for the CRD

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

//go:generate go run sigs.k8s.io/controller-tools/cmd/controller-gen@v0.22.0 object crd paths=. output:crd:dir=.

// The API's coordinates.
const (
	Group    = "mooring.dev"
	Version  = "v1alpha1"
	Kind     = "LoadBalancerBinding"
	Resource = "loadbalancerbindings"

	SharedKind     = "SharedLoadBalancer"
	SharedResource = "sharedloadbalancers"
)

//go:embed mooring.dev_loadbalancerbindings.yaml
var crd string

//go:embed mooring.dev_sharedloadbalancers.yaml
var sharedCRD string

// SharedCRD returns the CustomResourceDefinition of SharedLoadBalancer as YAML.
func SharedCRD() string { return sharedCRD }

// CRD returns the CustomResourceDefinition of LoadBalancerBinding as YAML.
func CRD() string { return crd }

// GroupVersion returns the API's group and version.
func GroupVersion() schema.GroupVersion { return schema.GroupVersion{Group: Group, Version: Version} }

// AddToScheme registers the API's types.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(
		GroupVersion(),
		&LoadBalancerBinding{},
		&LoadBalancerBindingList{},
		&SharedLoadBalancer{},
		&SharedLoadBalancerList{},
	)
	metav1.AddToGroupVersion(scheme, GroupVersion())
	return nil
}
