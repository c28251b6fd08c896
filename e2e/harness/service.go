package harness

import (
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
)

// Service is a handle on a Service. Its methods read the live object.
type Service struct {
	types.NamespacedName
	UID types.UID

	env *Env
}

// NewService builds, but does not create, a Service of type LoadBalancer in
// the namespace "default", with TCP port 80 and the Env's class.
func (e *Env) NewService(name string, options ...ServiceOption) *corev1.Service {
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name},
		Spec:       corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer, Ports: []corev1.ServicePort{TCP(80)}},
	}
	OfClass(e.Class)(service)
	for _, option := range options {
		option(service)
	}
	return service
}

// CreateService creates what NewService builds.
func (e *Env) CreateService(name string, options ...ServiceOption) *Service {
	e.t.Helper()
	service := e.NewService(name, options...)
	if service.Namespace != "default" {
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: service.Namespace}}
		e.Must(client.IgnoreAlreadyExists(e.Kube.Create(e.ctx, namespace)))
	}
	e.Create(service)
	return e.Service(service.Namespace, name)
}

// Service returns a handle on a Service that exists.
func (e *Env) Service(namespace, name string) *Service {
	e.t.Helper()
	s := &Service{NamespacedName: types.NamespacedName{Namespace: namespace, Name: name}, env: e}
	s.UID = s.Get().UID
	return s
}

// Get returns the Service as it is now.
func (s *Service) Get() *corev1.Service {
	s.env.t.Helper()
	var service corev1.Service
	s.env.Must(s.env.Kube.Get(s.env.ctx, s.NamespacedName, &service))
	return &service
}

// Update applies the options in one write.
func (s *Service) Update(options ...ServiceOption) {
	s.env.t.Helper()
	update(s.env, s.Get, "", options)
}

// UpdateStatus is Update for the status.
func (s *Service) UpdateStatus(options ...ServiceOption) {
	s.env.t.Helper()
	update(s.env, s.Get, "status", options)
}

// update reads, edits and writes an object until no other writer interferes.
func update[O client.Object, Edit ~func(O)](e *Env, get func() O, subresource string, edits []Edit) {
	e.t.Helper()
	e.Eventually("an update without a conflict", func() (err error) {
		object := get()
		for _, edit := range edits {
			edit(object)
		}
		if subresource == "" {
			err = e.Kube.Update(e.ctx, object)
		} else {
			err = e.Kube.SubResource(subresource).Update(e.ctx, object)
		}
		if !apierrors.IsConflict(err) {
			e.Must(err)
		}
		return err
	})
}

// Delete asks for the Service's deletion, and does not wait for it.
func (s *Service) Delete() *Service {
	s.env.t.Helper()
	s.env.Must(s.env.Kube.Delete(s.env.ctx, s.Get()))
	return s
}

// Exists reports whether the Service is still there, if only for its finalizers.
func (s *Service) Exists() bool {
	s.env.t.Helper()
	return s.env.exists(s.NamespacedName, &corev1.Service{})
}

// WaitGone waits until the Service's deletion is complete.
func (s *Service) WaitGone() {
	s.env.t.Helper()
	s.env.Wait(s.String()+" to go", func() bool { return !s.Exists() })
}

// Addresses returns the IPs and hostnames in the Service's status, in order.
func (s *Service) Addresses() []string {
	s.env.t.Helper()
	var addresses []string
	for _, ingress := range s.Get().Status.LoadBalancer.Ingress {
		addresses = append(addresses, ingress.IP, ingress.Hostname)
	}
	return slices.DeleteFunc(addresses, func(a string) bool { return a == "" })
}

// WaitCondition waits until the condition has that status, and a message with all of the texts.
// A Service has no generation, so it may be from before an edit.
func (s *Service) WaitCondition(conditionType string, status bool, texts ...string) metav1.Condition {
	s.env.t.Helper()
	return s.env.waitCondition(s.String(), conditionType, status, texts, func() ([]metav1.Condition, int64) {
		service := s.Get()
		return service.Status.Conditions, service.Generation
	})
}

func (e *Env) waitCondition(
	object, conditionType string,
	status bool,
	texts []string,
	read func() ([]metav1.Condition, int64),
) (found metav1.Condition) {
	e.t.Helper()
	want := metav1.ConditionFalse
	if status {
		want = metav1.ConditionTrue
	}
	e.Eventually(fmt.Sprintf("%s=%s with %q on %s", conditionType, want, texts, object), func() error {
		conditions, generation := read()
		c := meta.FindStatusCondition(conditions, conditionType)
		if c == nil {
			return errors.New("it has no such condition")
		}
		if c.Status != want || c.ObservedGeneration != generation || !containsAll(c.Message, texts) {
			return fmt.Errorf(
				"it is %s (%s) for generation %d of %d: %s",
				c.Status,
				c.Reason,
				c.ObservedGeneration,
				generation,
				c.Message,
			)
		}
		found = *c
		return nil
	})
	return found
}

// Binding returns the binding of the Service's namespace and name, or nil.
func (s *Service) Binding() *v1alpha1.LoadBalancerBinding {
	s.env.t.Helper()
	return s.env.Binding(s.Namespace + "." + s.Name)
}

// Binding returns the binding of that name, or nil.
func (e *Env) Binding(name string) *v1alpha1.LoadBalancerBinding {
	e.t.Helper()
	var binding v1alpha1.LoadBalancerBinding
	if !e.exists(types.NamespacedName{Name: name}, &binding) {
		return nil
	}
	return &binding
}

// Bindings returns all bindings, by name.
func (e *Env) Bindings() []v1alpha1.LoadBalancerBinding {
	e.t.Helper()
	var list v1alpha1.LoadBalancerBindingList
	e.Must(ignoreAbsence(e.Kube.List(e.ctx, &list)))
	return list.Items
}

func (e *Env) exists(key types.NamespacedName, into client.Object) bool {
	e.t.Helper()
	err := e.Kube.Get(e.ctx, key, into)
	e.Must(ignoreAbsence(err))
	return err == nil
}

// ignoreAbsence drops the error for a missing object or CRD.
func ignoreAbsence(err error) error {
	if meta.IsNoMatchError(err) {
		return nil
	}
	return client.IgnoreNotFound(err)
}
