package idannotation_test

import (
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/idannotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
)

type spec = v1alpha1.BindingSpec

const due, written = v1alpha1.AnnotationDue, v1alpha1.AnnotationWritten

// serviceWith returns Service web with an ID annotation, unless that is empty.
func serviceWith(id string) *claim.Owner {
	return claim.Filter{}.Service(lbtest.Service("web", lbtest.Set(annotation.KeyID, id)))
}

// bindingOf returns web's binding.
func bindingOf(s spec) *v1alpha1.LoadBalancerBinding {
	s.Service = serviceWith("").Reference()
	return &v1alpha1.LoadBalancerBinding{Spec: s}
}

func TestWhatTheAnnotationMeans(t *testing.T) {
	for name, tc := range map[string]struct {
		id                string
		binding           spec
		state             idannotation.State
		isMoorings, isDue bool
	}{
		"Mooring has yet to write it": {
			binding: spec{LoadBalancerID: "own", IDAnnotation: due}, state: idannotation.Absent, isDue: true,
		},
		"Mooring has written it": {
			id: "own", binding: spec{LoadBalancerID: "own", IDAnnotation: written},
			state: idannotation.Current, isMoorings: true,
		},
		"a user has removed it, and it stays removed": {
			binding: spec{LoadBalancerID: "own", IDAnnotation: written}, state: idannotation.Absent,
		},
		"a user wrote it to adopt the load balancer": {
			id: "own", binding: spec{LoadBalancerID: "own"}, state: idannotation.Current,
		},
		"Mooring wrote it for an earlier load balancer": {
			id: "old", binding: spec{LoadBalancerID: "own", IDAnnotation: due, OutdatedID: "old"},
			state: idannotation.Outdated, isMoorings: true, isDue: true,
		},
		"a user asks for another": {
			id: "other", binding: spec{LoadBalancerID: "own", IDAnnotation: due}, state: idannotation.Requested,
		},
		"that request has been refused": {
			id: "other", binding: spec{LoadBalancerID: "own", LastIDAnnotation: "other"}, state: idannotation.Settled,
		},
		"a user asks for the retained one again": {
			id: "own", binding: spec{LoadBalancerID: "own", Released: v1alpha1.Retained}, state: idannotation.Requested,
		},
		"Mooring's leftover is no such request": {
			id: "own", binding: spec{LoadBalancerID: "own", Released: v1alpha1.Retained, IDAnnotation: written},
			state: idannotation.Current, isMoorings: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			owner, b := serviceWith(tc.id), bindingOf(tc.binding)
			lbtest.WantEqual(t, "the state", idannotation.StateOf(owner, b), tc.state)
			lbtest.WantEqual(t, "is Mooring's", idannotation.IsMoorings(owner, b), tc.isMoorings)
			lbtest.WantEqual(t, "is due", idannotation.IsDue(owner, b), tc.isDue)

			owner.DeclaresID = true
			lbtest.WantEqual(t, "is Mooring's, once the manifest has it", idannotation.IsMoorings(owner, b), false)
		})
	}
}

func TestWithoutABindingOfItsOwnAnyValueIsARequest(t *testing.T) {
	namesakes := bindingOf(spec{LoadBalancerID: "own", IDAnnotation: written})
	namesakes.Spec.Service.UID = "earlier"
	for _, b := range []*v1alpha1.LoadBalancerBinding{nil, namesakes} {
		lbtest.WantEqual(t, "the state", idannotation.StateOf(serviceWith("own"), b), idannotation.Requested)
	}
}

func TestWhatTheBindingRemembers(t *testing.T) {
	type transition func(*spec, *v1alpha1.LoadBalancerBinding, *claim.Owner)
	bindsNew := func(next *spec, was *v1alpha1.LoadBalancerBinding, owner *claim.Owner) {
		next.LoadBalancerID = "new"
		idannotation.OnBind(next, was, owner)
	}
	retains := func(next *spec, _ *v1alpha1.LoadBalancerBinding, owner *claim.Owner) {
		idannotation.OnRetain(next, owner)
	}
	sees := func(seen idannotation.Sighting) transition {
		seen.LB = lbtest.LB("own")
		return func(next *spec, was *v1alpha1.LoadBalancerBinding, owner *claim.Owner) {
			idannotation.OnSighting(next, was, owner, seen)
		}
	}
	type record struct {
		State          v1alpha1.AnnotationState
		Outdated, Last string
	}
	for name, tc := range map[string]struct {
		id         string
		was        v1alpha1.AnnotationState
		transition transition
		want       record
	}{
		"a new load balancer's ID is due":    {"", "", bindsNew, record{State: due}},
		"it is to replace Mooring's earlier": {"own", written, bindsNew, record{State: due, Outdated: "own"}},
		"but never a user's":                 {"own", "", bindsNew, record{}},
		"a request that is met is a user's":  {"new", written, bindsNew, record{Last: "new"}},

		"Mooring's ID of a lost one is outdated": {"own", written, idannotation.OnLoss, record{written, "own", "own"}},
		"a user's is settled":                    {"own", "", idannotation.OnLoss, record{Last: "own"}},
		"one that was taken back is due again":   {"", written, retains, record{State: due}},

		"a write that shows is done":        {"own", due, sees(idannotation.Sighting{}), record{State: written, Last: "own"}},
		"one that was not tried stays due":  {"", due, sees(idannotation.Sighting{}), record{State: due}},
		"one that was undone is given up":   {"", due, sees(idannotation.Sighting{Tried: true}), record{}},
		"a refused request is not repeated": {"other", "", sees(idannotation.Sighting{Refused: true}), record{Last: "other"}},
	} {
		t.Run(name, func(t *testing.T) {
			was := bindingOf(spec{LoadBalancerID: "own", IDAnnotation: tc.was})
			next := was.Spec
			tc.transition(&next, was, serviceWith(tc.id))
			lbtest.WantEqual(t, "the record", record{next.IDAnnotation, next.OutdatedID, next.LastIDAnnotation}, tc.want)
		})
	}
}
