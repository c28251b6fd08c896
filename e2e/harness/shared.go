package harness

import (
	"fmt"
	"slices"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
)

// Shared is a handle on a SharedLoadBalancer. Its methods read the live object.
type Shared struct {
	Name string

	env *Env
}

// Joining makes a Service a member of a SharedLoadBalancer, with one TCP port.
func Joining(name string, port int32) ServiceOption {
	return func(s *corev1.Service) {
		Annotate("shared", name)(s)
		Ports(TCP(port))(s)
	}
}

// CreateShared creates a SharedLoadBalancer of the Env's class for the namespace "default", once a controller has
// installed the CRD.
func (e *Env) CreateShared(name string, settings map[string]string) *Shared {
	e.t.Helper()
	e.Eventually("the SharedLoadBalancer "+name+" to be created", func() error {
		return e.Kube.Create(e.ctx, &v1alpha1.SharedLoadBalancer{
			ObjectMeta: metav1.ObjectMeta{Name: name},
			Spec: v1alpha1.SharedSpec{
				AllowedNamespaces: []string{"default"},
				Settings:          settings,
				LoadBalancerClass: e.Class,
			},
		})
	})
	return e.Shared(name)
}

// Shared returns a handle on a SharedLoadBalancer.
func (e *Env) Shared(name string) *Shared { return &Shared{Name: name, env: e} }

// Get returns the object as it is now.
func (s *Shared) Get() *v1alpha1.SharedLoadBalancer {
	s.env.t.Helper()
	var object v1alpha1.SharedLoadBalancer
	s.env.Must(s.env.Kube.Get(s.env.ctx, types.NamespacedName{Name: s.Name}, &object))
	return &object
}

// Exists reports whether the object is still there, if only for its finalizer.
func (s *Shared) Exists() bool {
	s.env.t.Helper()
	return s.env.exists(types.NamespacedName{Name: s.Name}, &v1alpha1.SharedLoadBalancer{})
}

// WaitCondition waits until the condition has that status for the object's present generation, and a message with all
// of the texts.
func (s *Shared) WaitCondition(conditionType string, status bool, texts ...string) metav1.Condition {
	s.env.t.Helper()
	return s.env.waitCondition(s.Name, conditionType, status, texts, func() ([]metav1.Condition, int64) {
		object := s.Get()
		return object.Status.Conditions, object.Generation
	})
}

// WaitEvent waits for an event on the object whose message has all of the texts. An empty reason matches any.
func (s *Shared) WaitEvent(reason string, texts ...string) Event {
	s.env.t.Helper()
	uid := string(s.Get().UID)
	return s.env.waitEvent(s.Name, reason, texts, func() []Event {
		return s.env.Events(client.MatchingFields{"involvedObject.uid": uid})
	})
}

// WaitServing waits until the object's load balancer has the rules of exactly
// those members, and each of them is ready with its IP. It returns the load balancer.
func (s *Shared) WaitServing(members ...*Service) (lb godo.LoadBalancer) {
	s.env.t.Helper()
	s.env.Eventually(fmt.Sprintf("%s to serve %d members", s.Name, len(members)), func() error {
		object, binding := s.Get(), s.env.Binding("slb.mooring.dev."+s.Name)
		isBound := binding != nil && binding.Spec.LoadBalancerID != ""
		if !isBound || !meta.IsStatusConditionTrue(object.Status.Conditions, Ready) {
			return fmt.Errorf("its status is %+v", object.Status)
		}
		lb = s.env.LB(binding.Spec.LoadBalancerID)
		var want, got []int
		for _, member := range members {
			service := member.Get()
			ingress := service.Status.LoadBalancer.Ingress
			showsIP := len(ingress) > 0 && ingress[0].IP == lb.IP
			if !showsIP || !meta.IsStatusConditionTrue(service.Status.Conditions, Ready) {
				return fmt.Errorf("the status of %s is %s", member, &service.Status)
			}
			for _, port := range service.Spec.Ports {
				want = append(want, int(port.Port))
			}
		}
		for _, rule := range lb.ForwardingRules {
			got = append(got, rule.EntryPort)
		}
		slices.Sort(want)
		slices.Sort(got)
		if !slices.Equal(got, want) || object.Status.Rules != len(want) {
			return fmt.Errorf("it forwards %v, not %v, and counts %d rules", got, want, object.Status.Rules)
		}
		return nil
	})
	return lb
}
