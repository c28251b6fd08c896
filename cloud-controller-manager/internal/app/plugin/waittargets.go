package plugin

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

// ownerReader reads a Service or a SharedLoadBalancer.
type ownerReader func(ctx context.Context, namespace, name string) (*corev1.Service, error)

// waitTargets is what a wait is for.
type waitTargets struct {
	all []*awaited
	// newRound returns the reader for one look at each of them.
	newRound func(context.Context) ownerReader
}

// add leaves out one that is there already.
func (t *waitTargets) add(namespace, name string) {
	a := &awaited{Namespace: namespace, Service: name}
	if !slices.ContainsFunc(t.all, func(other *awaited) bool { return other.key() == a.key() }) {
		t.all = append(t.all, a)
	}
}

// waitTargets connects, and finds what the arguments and flags name.
func (s *session) waitTargets(ctx context.Context, f waitFlags, args []string) (waitTargets, error) {
	byFile := len(f.input.paths) > 0
	byName := len(args) > 0 && !byFile // after -f they are more files, as a shell makes of -f *.yaml
	ways := slices.DeleteFunc([]bool{byName, byFile, f.selector != "", f.all}, func(given bool) bool { return !given })
	if len(ways) != 1 {
		return waitTargets{}, usagef("say what to wait for in exactly one way: by name, with -f, with -l, or with --all")
	}
	if err := s.connect(); err != nil {
		return waitTargets{}, err
	}
	switch {
	case byName:
		return s.targetsByName(args)
	case byFile:
		return s.targetsInFiles(f.input, args)
	case f.all:
		return s.targetsMatching(ctx, labels.Everything())
	}
	selector, err := parseSelector(f.selector)
	if err != nil {
		return waitTargets{}, err
	}
	return s.targetsMatching(ctx, selector)
}

// getEach reads each by its name, which needs no right to list.
func (s *session) getEach(context.Context) ownerReader { return s.owner }

func (s *session) targetsByName(args []string) (waitTargets, error) {
	targets := waitTargets{newRound: s.getEach}
	for _, arg := range args {
		namespace, name := s.serviceKey(arg)
		if len(validation.IsDNS1123Subdomain(namespace))+len(validation.IsDNS1123Subdomain(name)) > 0 {
			return waitTargets{}, usagef("%s cannot name a Service; write NAME, NAMESPACE/NAME or slb/NAME, in lower case",
				word(arg))
		}
		targets.add(namespace, name)
	}
	return targets, nil
}

func (s *session) targetsInFiles(input files, args []string) (waitTargets, error) {
	set, err := s.readApplicable(input, args)
	if err != nil {
		return waitTargets{}, err
	}
	var owners []*corev1.Service
	for _, m := range set.Shared {
		owners = append(owners, plan.StandIn(m.Object))
	}
	for _, svc := range set.Services {
		if !isLoadBalancer(svc.Object) {
			continue
		}
		svc.Object.Namespace, err = s.namespaceOf(svc)
		if err != nil {
			return waitTargets{}, err
		}
		owners = append(owners, svc.Object)
	}
	return s.targetsAmong(owners, s.getEach)
}

func (s *session) targetsMatching(ctx context.Context, selector labels.Selector) (waitTargets, error) {
	owners, err := s.listOwners(ctx, selector)
	if err != nil {
		return waitTargets{}, err
	}
	// A misspelt selector must not pass for a release that is ready.
	if len(owners) == 0 && !selector.Empty() {
		message := fmt.Sprintf("no Service matches -l %s; check the selector and the namespace", selector)
		return waitTargets{}, &exitError{exitFound, message}
	}
	return s.targetsAmong(owners, func(ctx context.Context) ownerReader { return s.listOnce(ctx, selector) })
}

// targetsAmong picks those that Mooring is to give a load balancer, and says why it leaves out any other that wants one.
func (s *session) targetsAmong(
	owners []*corev1.Service,
	newRound func(context.Context) ownerReader,
) (waitTargets, error) {
	cfg, err := s.local.Offline()
	if err != nil {
		return waitTargets{}, err
	}
	targets := waitTargets{newRound: newRound}
	for _, owner := range owners {
		name, class := ownerName(owner.Namespace+"/"+owner.Name), plan.ClassOf(owner)
		switch {
		case !isLoadBalancer(owner):
		case owner.DeletionTimestamp != nil:
			s.notef("Not waiting for %s, which is being deleted.", name)
		case annotation.IdentityOf(owner.Annotations).Disown:
			s.notef("Not waiting for %s, which is disowned.", name)
		case class != cfg.Class && !isMooringClass(class):
			s.notef("Not waiting for %s, because LB_CLASS does not cover %s.", name, describeClass(class))
		default:
			targets.add(owner.Namespace, owner.Name)
		}
	}
	return targets, nil
}

// listOwners lists the matching Services of the namespace, or with -A of all, and the matching SharedLoadBalancers.
func (s *session) listOwners(ctx context.Context, selector labels.Selector) ([]*corev1.Service, error) {
	ctx, cancel := context.WithTimeout(ctx, waitReadLimit)
	defer cancel()
	namespace := s.namespace
	if s.allNamespaces {
		namespace = metav1.NamespaceAll
	}
	options := metav1.ListOptions{LabelSelector: selector.String()}
	services, err := s.kube.CoreV1().Services(namespace).List(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("listing Services: %w", err)
	}
	var owners []*corev1.Service
	for i := range services.Items {
		owners = append(owners, &services.Items[i])
	}
	// All of one namespace does not take in the objects of the whole cluster.
	if selector.Empty() && !s.allNamespaces {
		return owners, nil
	}
	shared, err := s.sharedLBs.List(ctx, options)
	// A tenant may not list them. Its members' conditions cover what concerns it.
	if apierrors.IsNotFound(err) || apierrors.IsForbidden(err) {
		return owners, nil
	}
	if err != nil {
		return nil, fmt.Errorf("listing %ss: %w", v1alpha1.SharedKind, err)
	}
	for i := range shared.Items {
		owners = append(owners, plan.StandIn(&shared.Items[i]))
	}
	return owners, nil
}

// listOnce returns a reader that answers from one list, so that a look at many Services is not a request for each.
func (s *session) listOnce(ctx context.Context, selector labels.Selector) ownerReader {
	owners, err := s.listOwners(ctx, selector)
	listed := map[types.NamespacedName]*corev1.Service{}
	for _, owner := range owners {
		listed[types.NamespacedName{Namespace: owner.Namespace, Name: owner.Name}] = owner
	}
	return func(ctx context.Context, namespace, name string) (*corev1.Service, error) {
		owner := listed[types.NamespacedName{Namespace: namespace, Name: name}]
		if owner == nil && err == nil {
			return s.owner(ctx, namespace, name) // it has been deleted, or has only lost its labels
		}
		return owner, err
	}
}
