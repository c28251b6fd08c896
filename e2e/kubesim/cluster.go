// Package kubesim simulates the parts of the Kubernetes API that ownership rests on:
// resourceVersions, UIDs, finalizers, patches, the status subresource and watches.
//
// A Cluster is an http.RoundTripper for real clients. It starts no goroutine, so it works
// inside a testing/synctest bubble, which a real kube-apiserver cannot.
package kubesim

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
)

// Object is anything that a Cluster stores. What it hands out is shared, and never changes.
type Object interface {
	metav1.Object
	runtime.Object
}

// Change is a write that took effect. Old is nil for a creation, and New for a removal.
type Change struct {
	Old, New Object
	// ByClient is set for a request, and not for this package's functions, which stand for the user.
	ByClient bool
}

// Cluster is one Kubernetes API server. It is safe for concurrent use.
type Cluster struct {
	name    string
	observe func(Change)

	mu        sync.Mutex
	objects   map[reflect.Type]map[types.NamespacedName]Object
	history   []record // the resourceVersion of history[i] is i+1
	news      chan struct{}
	lag       map[string]time.Duration
	nodePort  int32
	admit     func(Change) error
	forbidden []string
}

// New returns an empty Cluster. It calls observe, which must not call back, for each change in order.
func New(name string, observe func(Change)) *Cluster {
	return &Cluster{
		name: name, observe: observe, objects: map[reflect.Type]map[types.NamespacedName]Object{},
		news: make(chan struct{}), lag: map[string]time.Duration{}, nodePort: 30000,
	}
}

// Get returns an object, or nil.
func Get[T Object](c *Cluster, namespace, name string) T {
	c.mu.Lock()
	defer c.mu.Unlock()
	obj, _ := c.objects[reflect.TypeFor[T]()][types.NamespacedName{Namespace: namespace, Name: name}].(T)
	return obj
}

// List returns the objects of a type, ordered by namespace and name.
func List[T Object](c *Cluster) []T {
	c.mu.Lock()
	defer c.mu.Unlock()
	var all []T
	for _, obj := range c.all(reflect.TypeFor[T]()) {
		all = append(all, obj.(T))
	}
	return all
}

// Edit changes the latest version of an object, but for a Service's status.
func Edit[T Object](c *Cluster, obj T, edit func(T)) error {
	return editAs(c, obj, edit, write{})
}

// EditStatus changes a Service's status, as another controller would.
func (c *Cluster) EditStatus(svc *corev1.Service, edit func(*corev1.Service)) error {
	return editAs(c, svc, edit, write{status: true})
}

func editAs[T Object](c *Cluster, obj T, edit func(T), w write) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	old, err := c.find(obj)
	if err != nil {
		return err
	}
	next := old.DeepCopyObject().(T)
	edit(next)
	_, err = c.update(old, next, w)
	return err
}

// Create adds an object.
func (c *Cluster) Create(obj Object) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, err := c.create(obj.DeepCopyObject().(Object), write{})
	return err
}

// Delete removes an object, or marks it while it has finalizers.
func (c *Cluster) Delete(obj Object) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	old, err := c.find(obj)
	if err == nil {
		c.delete(old, write{})
	}
	return err
}

// SetWatchLag delays the watch events of a resource, such as "services", from now on.
func (c *Cluster) SetWatchLag(resource string, lag time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lag[resource] = lag
}

// Forbid refuses every request for some resources from now on, as RBAC does.
func (c *Cluster) Forbid(resources ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.forbidden = resources
}

// SetAdmission has admit judge each create and update that a client asks for, as a policy
// or a webhook does. Its error is the reply. It must not call back. Nil admits everything.
func (c *Cluster) SetAdmission(admit func(Change) error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.admit = admit
}

func (c *Cluster) admitted(old, next Object, w write) error {
	if c.admit == nil || !w.byClient {
		return nil
	}
	return c.admit(Change{Old: old, New: next, ByClient: true})
}

// write is how a change arrives.
type write struct{ byClient, status bool }

func kindOf(t reflect.Type) schema.GroupVersionKind {
	if t.Elem().PkgPath() == reflect.TypeFor[v1alpha1.LoadBalancerBinding]().PkgPath() {
		return v1alpha1.GroupVersion().WithKind(t.Elem().Name())
	}
	if t == reflect.TypeFor[*discoveryv1.EndpointSlice]() {
		return discoveryv1.SchemeGroupVersion.WithKind(t.Elem().Name())
	}
	return corev1.SchemeGroupVersion.WithKind(t.Elem().Name())
}

func resourceOf(obj Object) schema.GroupResource {
	kind := kindOf(reflect.TypeOf(obj))
	return schema.GroupResource{Group: kind.Group, Resource: strings.ToLower(kind.Kind) + "s"}
}

func keyOf(obj Object) types.NamespacedName {
	return types.NamespacedName{Namespace: obj.GetNamespace(), Name: obj.GetName()}
}

func (c *Cluster) all(t reflect.Type) []Object {
	return slices.SortedFunc(maps.Values(c.objects[t]), func(a, b Object) int {
		return strings.Compare(keyOf(a).String(), keyOf(b).String())
	})
}

func (c *Cluster) find(like Object) (Object, error) {
	if obj := c.objects[reflect.TypeOf(like)][keyOf(like)]; obj != nil {
		return obj, nil
	}
	return nil, apierrors.NewNotFound(resourceOf(like), like.GetName())
}

func (c *Cluster) create(obj Object, w write) (Object, error) {
	if err := c.admitted(nil, obj, w); err != nil {
		return nil, err
	}
	// Events are named by the nanosecond, which only a fake clock gives to two of them.
	if _, ok := obj.(*corev1.Event); ok {
		obj.SetName(fmt.Sprint(obj.GetName(), ".", len(c.history)))
	}
	if _, err := c.find(obj); err == nil {
		return nil, apierrors.NewAlreadyExists(resourceOf(obj), obj.GetName())
	}
	if obj.GetResourceVersion() != "" {
		return nil, apierrors.NewBadRequest("resourceVersion should not be set on objects to be created")
	}
	obj.SetUID(types.UID(fmt.Sprintf("%08x-0000-4000-8000-%012x", len(c.history)+1, c.name)))
	obj.SetCreationTimestamp(metav1.Now().Rfc3339Copy())
	if svc, ok := obj.(*corev1.Service); ok {
		svc.Status = corev1.ServiceStatus{}
		c.prepareSpec(svc)
	}
	if shared, ok := obj.(*v1alpha1.SharedLoadBalancer); ok {
		shared.Generation, shared.Status = 1, v1alpha1.SharedStatus{}
	}
	c.commit(watch.Added, nil, obj, w)
	return obj, nil
}

func (c *Cluster) update(old, next Object, w write) (Object, error) {
	if err := check(old, next.GetUID(), next.GetResourceVersion()); err != nil {
		return nil, err
	}
	if old.GetDeletionTimestamp() != nil && !sets.New(old.GetFinalizers()...).HasAll(next.GetFinalizers()...) {
		return nil, forbidden(old, "metadata.finalizers", "no new finalizers can be added if the object is being deleted")
	}
	next.SetUID(old.GetUID())
	next.SetResourceVersion(old.GetResourceVersion())
	next.SetCreationTimestamp(old.GetCreationTimestamp())
	next.SetDeletionTimestamp(old.GetDeletionTimestamp())
	next.GetObjectKind().SetGroupVersionKind(kindOf(reflect.TypeOf(next)))
	if svc, ok := next.(*corev1.Service); ok {
		if err := c.prepareUpdate(old.(*corev1.Service), svc, w); err != nil {
			return nil, err
		}
	}
	if shared, ok := next.(*v1alpha1.SharedLoadBalancer); ok {
		prepareShared(old.(*v1alpha1.SharedLoadBalancer).DeepCopy(), shared, w)
	}
	if err := c.admitted(old, next, w); err != nil {
		return nil, err
	}
	switch {
	case equality.Semantic.DeepEqual(old, next):
		return old, nil // no new resourceVersion, and no event
	case next.GetDeletionTimestamp() != nil && len(next.GetFinalizers()) == 0:
		c.commit(watch.Deleted, old, next, w)
	default:
		c.commit(watch.Modified, old, next, w)
	}
	return next, nil
}

func (c *Cluster) delete(old Object, w write) {
	next := old.DeepCopyObject().(Object)
	switch {
	case len(old.GetFinalizers()) == 0:
		c.commit(watch.Deleted, old, next, w)
	case old.GetDeletionTimestamp() == nil:
		next.SetDeletionTimestamp(new(metav1.Now().Rfc3339Copy()))
		if generation := old.GetGeneration(); generation > 0 {
			next.SetGeneration(generation + 1)
		}
		c.commit(watch.Modified, old, next, w)
	}
}

// check applies the preconditions that are set.
func check(old Object, uid types.UID, resourceVersion string) error {
	if uid != "" && uid != old.GetUID() || resourceVersion != "" && resourceVersion != old.GetResourceVersion() {
		return apierrors.NewConflict(resourceOf(old), old.GetName(), errors.New("the object has been modified"))
	}
	return nil
}

func forbidden(obj Object, path, why string) error {
	return apierrors.NewInvalid(kindOf(reflect.TypeOf(obj)).GroupKind(), obj.GetName(), field.ErrorList{
		field.Forbidden(field.NewPath(path), why),
	})
}

func (c *Cluster) prepareUpdate(old, svc *corev1.Service, w write) error {
	if !w.status {
		svc.Status = *old.Status.DeepCopy()
		c.prepareSpec(svc)
		return nil
	}
	svc.Spec = *old.Spec.DeepCopy()
	if svc.Spec.Type != corev1.ServiceTypeLoadBalancer && len(svc.Status.LoadBalancer.Ingress) > 0 {
		return forbidden(svc, "status.loadBalancer.ingress", "may only be used when `spec.type` is 'LoadBalancer'")
	}
	return nil
}

// prepareShared keeps the status apart from the rest, and counts the changes of the spec.
func prepareShared(old, next *v1alpha1.SharedLoadBalancer, w write) {
	if w.status {
		next.ObjectMeta, next.Spec = old.ObjectMeta, old.Spec
		return
	}
	next.Status, next.Generation = old.Status, old.Generation
	if !equality.Semantic.DeepEqual(old.Spec, next.Spec) {
		next.Generation++
	}
}

// prepareSpec allocates what a Service's type needs, and drops what it cannot have.
func (c *Cluster) prepareSpec(svc *corev1.Service) {
	for i := range svc.Spec.Ports {
		switch port := &svc.Spec.Ports[i]; {
		case svc.Spec.Type == corev1.ServiceTypeClusterIP:
			port.NodePort = 0
		case port.NodePort == 0:
			c.nodePort++
			port.NodePort = c.nodePort
		}
	}
	switch {
	case svc.Spec.Type != corev1.ServiceTypeLoadBalancer || svc.Spec.ExternalTrafficPolicy != corev1.ServiceExternalTrafficPolicyLocal:
		svc.Spec.HealthCheckNodePort = 0
	case svc.Spec.HealthCheckNodePort == 0:
		c.nodePort++
		svc.Spec.HealthCheckNodePort = c.nodePort
	}
	if svc.Spec.Type != corev1.ServiceTypeLoadBalancer {
		svc.Spec.LoadBalancerClass, svc.Spec.LoadBalancerSourceRanges = nil, nil
		svc.Status.LoadBalancer = corev1.LoadBalancerStatus{}
	}
}

func (c *Cluster) commit(event watch.EventType, old, obj Object, w write) {
	t := reflect.TypeOf(obj)
	obj.SetResourceVersion(strconv.Itoa(len(c.history) + 1))
	obj.GetObjectKind().SetGroupVersionKind(kindOf(t))
	c.history = append(c.history, record{event: event, obj: obj, due: time.Now().Add(c.lag[resourceOf(obj).Resource])})
	if c.objects[t] == nil {
		c.objects[t] = map[types.NamespacedName]Object{}
	}
	change := Change{Old: old, ByClient: w.byClient}
	if event == watch.Deleted {
		delete(c.objects[t], keyOf(obj))
	} else {
		c.objects[t][keyOf(obj)], change.New = obj, obj
	}
	c.observe(change)
	close(c.news)
	c.news = make(chan struct{})
}

func encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // API types always encode
	}
	return data
}
