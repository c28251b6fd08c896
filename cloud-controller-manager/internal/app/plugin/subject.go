package plugin

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/prose"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// serviceKey reads name, namespace/name or, as kubectl writes it, service/name or slb/name.
func (s *session) serviceKey(arg string) (namespace, name string) {
	before, after, qualified := strings.Cut(arg, "/")
	switch {
	case !qualified:
		return s.namespace, arg
	case before == "service" || before == "services" || before == "svc":
		return s.namespace, after
	case isSharedKind(before):
		return v1alpha1.SharedNamespace, after
	}
	return before, after
}

// subject finds what an argument means: a Service of that name or, failing that, the owner of the
// load balancer with that IP, name or ID.
func (s *session) subject(ctx context.Context, bindings *ownership.Index, arg string) (*corev1.Service, error) {
	namespace, name := s.serviceKey(arg)
	svc, err := s.owner(ctx, namespace, name)
	if err == nil {
		return svc, nil
	}
	notFound := apierrors.IsNotFound(err)
	err = fmt.Errorf("reading %s: %w", ownerName(namespace+"/"+name), err)

	mayBeLB := !strings.Contains(arg, "/") && (notFound || apierrors.IsForbidden(err))
	if mayBeLB {
		if holders := bindingsShowing(bindings, arg); len(holders) > 0 {
			return s.ownerOfOne(ctx, holders, arg)
		}
		if svc := s.serviceShowing(ctx, arg); svc != nil {
			return svc, nil
		}
	}
	if b := bindings.Get(v1alpha1.BindingName(namespace, name)); b != nil && notFound {
		return nil, leftBehind(b)
	}
	if mayBeLB {
		return nil, fmt.Errorf("%w. No load balancer that you can see here has that IP, name or ID either. "+
			"To list the rest of the account, run: kubectl mooring orphans --account", err)
	}
	return nil, err
}

// bindingsShowing returns the bindings whose load balancer has an IP, name or ID.
func bindingsShowing(bindings *ownership.Index, text string) []*binding.Binding {
	return slices.DeleteFunc(bindings.All(), func(b *binding.Binding) bool {
		shown := []string{b.Spec.LoadBalancerID, b.Status.Name, b.Status.IP, b.Status.IPv6}
		return text == "" || b.Spec.LoadBalancerID == "" || !slices.Contains(shown, text)
	})
}

func (s *session) ownerOfOne(ctx context.Context, holders []*binding.Binding, arg string) (*corev1.Service, error) {
	if len(holders) > 1 {
		var ids []string
		for _, b := range holders {
			ids = append(ids, b.Spec.LoadBalancerID)
		}
		return nil, fmt.Errorf("%s fits several load balancers; give one of their IDs: %s", word(arg), prose.Some(ids))
	}
	b := holders[0]
	if b.Spec.Released != "" {
		return nil, leftBehind(b)
	}
	svc, err := s.owner(ctx, b.Spec.Service.Namespace, b.Spec.Service.Name)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", ownerName(b.Spec.Service.NamespacedName().String()), err)
	}
	return svc, nil
}

func leftBehind(b *binding.Binding) error {
	return fmt.Errorf("no Service has the load balancer of LoadBalancerBinding %s any more. It is %s. "+
		"To see it, run: kubectl mooring orphans", b.Name, b.Phase())
}

// serviceShowing is for a user who may not list bindings. It looks in the current namespace, and returns nil on failure.
func (s *session) serviceShowing(ctx context.Context, text string) *corev1.Service {
	list, err := s.kube.CoreV1().Services(s.namespace).List(ctx, metav1.ListOptions{})
	if err != nil || text == "" {
		return nil
	}
	for i := range list.Items {
		svc := &list.Items[i]
		// A Service without an address may only be asking for the name or the ID.
		for _, in := range svc.Status.LoadBalancer.Ingress {
			id := annotation.IdentityOf(svc.Annotations)
			if slices.Contains([]string{in.IP, in.Hostname, id.Name, string(id.ID)}, text) {
				return svc
			}
		}
	}
	return nil
}
