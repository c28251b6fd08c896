package claim

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
)

// Kind is the kind of object that an owner is.
type Kind string

// The kinds of owner.
const (
	KindService Kind = "Service"
	KindShared  Kind = v1alpha1.SharedKind
)

// Key names an owner. A SharedLoadBalancer has no namespace.
type Key struct {
	Kind            Kind
	Namespace, Name string
}

// ServiceKey names a Service.
func ServiceKey(namespace, name string) Key {
	return Key{Kind: KindService, Namespace: namespace, Name: name}
}

// SharedKey names a SharedLoadBalancer.
func SharedKey(name string) Key { return Key{Kind: KindShared, Name: name} }

// KeyOf names a Service or a SharedLoadBalancer.
func KeyOf(object metav1.Object) Key {
	_, isShared := object.(*v1alpha1.SharedLoadBalancer)
	if isShared {
		return SharedKey(object.GetName())
	}
	return ServiceKey(object.GetNamespace(), object.GetName())
}

// KeyIn names the owner that a binding is for, or was last for.
func KeyIn(b *v1alpha1.LoadBalancerBinding) Key {
	return FromQualified(b.Spec.Service.NamespacedName())
}

// HolderKey names the Service that holds some ports.
func HolderKey(holder v1alpha1.PortHolder) Key {
	namespace, name, _ := strings.Cut(holder.Service, "/")
	return ServiceKey(namespace, name)
}

// FromQualified is the reverse of Qualified.
func FromQualified(name types.NamespacedName) Key {
	if name.Namespace == v1alpha1.SharedNamespace {
		return SharedKey(name.Name)
	}
	return ServiceKey(name.Namespace, name.Name)
}

// Qualified is the key as bindings store it, and as the plugin reads and prints it.
// There, the resource's name stands in the place of a SharedLoadBalancer's namespace.
func (k Key) Qualified() types.NamespacedName {
	if k.IsShared() {
		return types.NamespacedName{Namespace: v1alpha1.SharedNamespace, Name: k.Name}
	}
	return types.NamespacedName{Namespace: k.Namespace, Name: k.Name}
}

// IsShared reports whether the key names a SharedLoadBalancer.
func (k Key) IsShared() bool { return k.Kind == KindShared }

// BindingName is the name of the owner's binding.
func (k Key) BindingName() string {
	name := k.Qualified()
	return v1alpha1.BindingName(name.Namespace, name.Name)
}

// String is the key as a user types it after kubectl mooring.
func (k Key) String() string { return k.Qualified().String() }

// Describe names the owner in a sentence.
func (k Key) Describe() string {
	if k.IsShared() {
		return string(k.Kind) + " " + k.Name
	}
	return string(k.Kind) + " " + k.String()
}

// DescribeTo names the owner in a message for another owner, whose users may not be allowed to see other namespaces.
func (k Key) DescribeTo(reader Key) string {
	mayBeSeen := k.IsShared() || reader.IsShared() || k.Namespace == reader.Namespace
	if !mayBeSeen {
		return "a Service in another namespace"
	}
	return k.Describe()
}
