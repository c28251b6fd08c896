package plugin

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/manifest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/survey"
)

// pruning returns a step that deletes each live Service and SharedLoadBalancer that matches a selector and is not in
// the input. It marks those SharedLoadBalancers in the cluster as being deleted. The input's namespaces must be set.
func (s *session) pruning(set *manifest.Set, cluster *survey.Cluster, selector labels.Selector) []plan.Step {
	now := time.Now()
	matched := false
	var steps []plan.Step

	servicesInInput := map[string]bool{}
	for _, svc := range set.Services {
		servicesInInput[svc.Name()] = true
	}
	for i := range cluster.Services {
		svc := &cluster.Services[i]
		if !s.covers(svc.Namespace) || !selector.Matches(labels.Set(svc.Labels)) {
			continue
		}
		matched = true
		if !servicesInInput[svc.Namespace+"/"+svc.Name] {
			steps = append(steps, plan.Pruned(svc, now))
		}
	}

	// A SharedLoadBalancer has no namespace, so -n does not leave it out.
	for i := range cluster.Shared {
		object := &cluster.Shared[i]
		if !selector.Matches(labels.Set(object.Labels)) {
			continue
		}
		matched = true
		inInput := slices.ContainsFunc(set.Shared, func(m manifest.Shared) bool { return m.Object.Name == object.Name })
		if !inInput {
			steps = append(steps, plan.Pruned(plan.StandIn(object), now))
			object.DeletionTimestamp = new(metav1.NewTime(now))
		}
	}

	if !matched {
		s.notef("Nothing in the cluster matches -l %s. Unless this is a first install, check the selector.", selector)
	}
	return steps
}
