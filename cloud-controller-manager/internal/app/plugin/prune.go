package plugin

import (
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/manifest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

// pruning returns a step that deletes each live owner that matches a selector and is not in the input.
// The input's namespaces must be set.
func (s *session) pruning(set *manifest.Set, cluster view.Cluster, selector labels.Selector) []plan.Step {
	inInput := sets.New[claim.Key]()
	for _, svc := range set.Services {
		inInput.Insert(claim.KeyOf(svc.Object))
	}
	for _, shared := range set.Shared {
		inInput.Insert(claim.KeyOf(shared.Object))
	}

	now, matched := time.Now(), false
	var services, shared []plan.Step
	for _, owner := range cluster.Owners {
		// A SharedLoadBalancer has no namespace, so -n does not leave it out.
		isCovered := owner.IsShared() || s.covers(owner.Namespace)
		if !isCovered || !selector.Matches(labels.Set(owner.Object().GetLabels())) {
			continue
		}
		matched = true
		if inInput.Has(owner.Key) {
			continue
		}
		if owner.IsShared() {
			shared = append(shared, plan.Pruned(owner, now))
		} else {
			services = append(services, plan.Pruned(owner, now))
		}
	}
	if !matched {
		s.notef("Nothing in the cluster matches -l %s. Unless this is a first install, check the selector.", selector)
	}
	return append(services, shared...)
}
