package plugin

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

// ownerReader reads a Service or a SharedLoadBalancer.
type ownerReader func(ctx context.Context, key claim.Key) (*claim.Owner, error)

// waitTargets is what a wait is for.
type waitTargets struct {
	all []*awaited
	// newRound returns the reader for one look at each of them.
	newRound func(context.Context) ownerReader
}

// add leaves out one that is there already.
func (t *waitTargets) add(key claim.Key) {
	if !slices.ContainsFunc(t.all, func(other *awaited) bool { return other.key == key }) {
		t.all = append(t.all, &awaited{Namespace: key.Qualified().Namespace, Service: key.Name, key: key})
	}
}

// waitTargets connects, and finds what the arguments and flags name.
func (s *session) waitTargets(ctx context.Context, f waitFlags, args []string) (waitTargets, error) {
	byFile := len(f.input.paths) > 0
	// After -f the arguments are more files, which is what a shell makes of -f *.yaml.
	byName := len(args) > 0 && !byFile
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
		key := s.parseKey(arg)
		if !isName(key.Qualified().Namespace) || !isName(key.Name) {
			return waitTargets{}, usagef("%s cannot name a Service; write NAME, NAMESPACE/NAME or slb/NAME, in lower case",
				word(arg))
		}
		targets.add(key)
	}
	return targets, nil
}

func isName(text string) bool { return len(validation.IsDNS1123Subdomain(text)) == 0 }

func (s *session) targetsInFiles(input files, args []string) (waitTargets, error) {
	set, err := s.readApplicable(input, args)
	if err != nil {
		return waitTargets{}, err
	}
	var owners []*claim.Owner
	for _, m := range set.Shared {
		owners = append(owners, view.OwnerOf(m.Object))
	}
	for _, svc := range set.Services {
		if svc.Object.Spec.Type != corev1.ServiceTypeLoadBalancer {
			continue
		}
		svc.Object.Namespace, err = s.namespaceOf(svc)
		if err != nil {
			return waitTargets{}, err
		}
		owners = append(owners, view.OwnerOf(svc.Object))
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

// targetsAmong picks those that Mooring is to give a load balancer.
// It says why it leaves out any other that wants one.
func (s *session) targetsAmong(
	owners []*claim.Owner,
	newRound func(context.Context) ownerReader,
) (waitTargets, error) {
	cfg, err := s.local.Offline()
	if err != nil {
		return waitTargets{}, err
	}
	targets := waitTargets{newRound: newRound}
	for _, owner := range owners {
		name, class := ownerName(owner.Key), owner.Class
		switch {
		case !owner.IsLoadBalancer:
		case isGoing(owner):
			s.notef("Not waiting for %s, which is being deleted.", name)
		case owner.Settings.Identity.Disown:
			s.notef("Not waiting for %s, which is disowned.", name)
		case class != cfg.Class && !isMooringClass(class):
			s.notef("Not waiting for %s, because LB_CLASS does not cover %s.", name, describeClass(class))
		default:
			targets.add(owner.Key)
		}
	}
	return targets, nil
}

// listOwners lists the matching Services of the namespace, or with -A of all, and the matching SharedLoadBalancers.
func (s *session) listOwners(ctx context.Context, selector labels.Selector) ([]*claim.Owner, error) {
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
	owners := view.OwnersOf(services.Items)
	// --all in one namespace leaves out the SharedLoadBalancers, which belong to the whole cluster.
	if selector.Empty() && !s.allNamespaces {
		return owners, nil
	}
	shared, err := s.sharedLBs.List(ctx, options)
	// A tenant may not list them. The conditions of its own Services then tell all that concerns it.
	if apierrors.IsNotFound(err) || apierrors.IsForbidden(err) {
		return owners, nil
	}
	if err != nil {
		return nil, fmt.Errorf("listing %ss: %w", v1alpha1.SharedKind, err)
	}
	return append(owners, view.OwnersOf(shared.Items)...), nil
}

// listOnce returns a reader that answers from one list, so that a look at many Services is not a request for each.
func (s *session) listOnce(ctx context.Context, selector labels.Selector) ownerReader {
	owners, err := s.listOwners(ctx, selector)
	listed := map[claim.Key]*claim.Owner{}
	for _, owner := range owners {
		listed[owner.Key] = owner
	}
	return func(ctx context.Context, key claim.Key) (*claim.Owner, error) {
		owner := listed[key]
		if owner == nil && err == nil {
			return s.owner(ctx, key) // it has been deleted, or has only lost its labels
		}
		return owner, err
	}
}
