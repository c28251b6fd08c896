package plugin

import (
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/prose"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// parseKey reads name, namespace/name or, as kubectl writes it, service/name or slb/name.
func (s *session) parseKey(arg string) claim.Key {
	before, after, qualified := strings.Cut(arg, "/")
	switch {
	case !qualified:
		return claim.ServiceKey(s.namespace, arg)
	case before == "service" || before == "services" || before == "svc":
		return claim.ServiceKey(s.namespace, after)
	case isSharedKind(before):
		return claim.SharedKey(after)
	}
	return claim.ServiceKey(before, after)
}

// subject finds what an argument means: a Service of that name or, failing that, the owner of the
// load balancer with that IP, name or ID.
func (s *session) subject(ctx context.Context, bindings *ownership.Index, arg string) (*claim.Owner, error) {
	key := s.parseKey(arg)
	owner, err := s.owner(ctx, key)
	if err == nil {
		return owner, nil
	}
	notFound := apierrors.IsNotFound(err)
	err = fmt.Errorf("reading %s: %w", ownerName(key), err)

	mayBeLB := !strings.Contains(arg, "/") && (notFound || apierrors.IsForbidden(err))
	if mayBeLB {
		holders := bindingsShowing(bindings, arg)
		if len(holders) > 0 {
			return s.ownerOfOne(ctx, holders, arg)
		}
		owner := s.serviceShowing(ctx, arg)
		if owner != nil {
			return owner, nil
		}
	}
	b := bindings.Get(key.BindingName())
	if b != nil && notFound {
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
		old := ownership.StillPublished(b)
		if old != nil {
			shown = append(shown, old.Spec.LoadBalancerID, old.Status.Name, old.Status.IP, old.Status.IPv6)
		}
		isShown := text != "" && b.Spec.LoadBalancerID != "" && slices.Contains(shown, text)
		return !isShown
	})
}

func (s *session) ownerOfOne(ctx context.Context, holders []*binding.Binding, arg string) (*claim.Owner, error) {
	if len(holders) > 1 {
		var ids []string
		for _, b := range holders {
			ids = append(ids, b.Spec.LoadBalancerID)
		}
		return nil, fmt.Errorf("%s fits several load balancers; give one of their IDs: %s", word(arg), prose.Some(ids))
	}
	b := holders[0]
	if b.Spec.Released != "" && b.Spec.Overlap == nil {
		return nil, leftBehind(b)
	}
	owner, err := s.owner(ctx, claim.KeyIn(b))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", ownerName(claim.KeyIn(b)), err)
	}
	return owner, nil
}

func leftBehind(b *binding.Binding) error {
	return fmt.Errorf("no Service has the load balancer of LoadBalancerBinding %s any more. It is %s. "+
		"To see it, run: kubectl mooring orphans", b.Name, b.Phase())
}

// serviceShowing is for a user who may not list bindings.
// It finds the Service of the current namespace that shows an IP, name or ID, and returns nil on failure.
func (s *session) serviceShowing(ctx context.Context, text string) *claim.Owner {
	list, err := s.kube.CoreV1().Services(s.namespace).List(ctx, metav1.ListOptions{})
	if err != nil || text == "" {
		return nil
	}
	for _, owner := range view.OwnersOf(list.Items) {
		// A Service without an address may only be asking for the name or the ID.
		for _, in := range owner.Status.LoadBalancer.Ingress {
			id := owner.Settings.Identity
			if slices.Contains([]string{in.IP, in.Hostname, id.Name, string(id.ID)}, text) {
				return owner
			}
		}
	}
	return nil
}
