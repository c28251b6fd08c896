package plan

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
)

// KeptChange is a change to a retained or orphaned load balancer. It is part of the plugin's JSON.
type KeptChange struct {
	// Namespace and Service name its last owner, as in an Outcome.
	Namespace string `json:"namespace"`
	Service   string `json:"service"`
	// Binding is the name of the LoadBalancerBinding that holds it.
	Binding      string        `json:"binding"`
	LoadBalancer *LoadBalancer `json:"loadBalancer"`
	// Action is Park or Narrow.
	Action  Action   `json:"action"`
	Reason  string   `json:"reason"`
	Changes []Change `json:"changes"`
}

// LastOwner names the owner that last had the load balancer.
func (c KeptChange) LastOwner() claim.Key {
	return claim.FromQualified(types.NamespacedName{Namespace: c.Namespace, Name: c.Service})
}

// keptChanges runs the claims of all retained and orphaned load balancers, and lists what is done to those.
func (s *Sandbox) keptChanges(rehearsed []*Rehearsal) ([]KeptChange, error) {
	byBinding := map[string]*Rehearsal{}
	for _, r := range rehearsed {
		byBinding[r.binding] = r
	}
	var changes []KeptChange
	for _, b := range s.caches.Bindings.All() {
		isKeptHere := b.Spec.Released != "" && b.Spec.Class == s.caches.Filter.Class
		if !isKeptHere || s.caches.Ownership().Held(b) == nil {
			continue
		}
		r := byBinding[b.Name]
		if r == nil {
			r = s.ownerless(b.Name)
		}
		if err := s.run(r); err != nil {
			return nil, err
		}
		change := keptChangeIn(r)
		if change.Action != "" {
			change.Namespace, change.Service = b.Spec.Service.Namespace, b.Spec.Service.Name
			changes = append(changes, change)
		}
	}
	return changes, nil
}

// keptChangeIn sums up what a rehearsal did to a kept load balancer. It has no Action if that was nothing.
func keptChangeIn(r *Rehearsal) KeptChange {
	change := KeptChange{Binding: r.binding, Changes: []Change{}}
	for _, step := range r.Steps {
		switch a := step.Action.(type) {
		case engine.Detach:
			change.Action, change.LoadBalancer = Park, describe(a.Live)
			change.Reason = "It loses this cluster's Droplets and keeps its IP, because " + a.Why + "."
			change.Changes = []Change{}
		case engine.Update:
			// A load balancer that only gives its name to its successor is not narrowed.
			isOnlyRenamed := slices.Equal(a.Changed, []diff.Field{diff.Name})
			if a.Purpose == engine.ToNarrow && !isOnlyRenamed {
				change.Action, change.LoadBalancer = Narrow, describe(a.Live)
				change.Reason = "It still forwards to this cluster, so it follows its Service's ports, lists and Nodes."
				change.Changes = slices.Concat(change.Changes, changesOf(a))
			}
		}
	}
	return change
}
