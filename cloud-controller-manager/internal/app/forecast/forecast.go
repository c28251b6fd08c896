// Package forecast says what a controller would do, by running its engine in memory. It is pure.
package forecast

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Together forecasts steps that are taken at once on a cluster that has some Services. Those of other
// classes than the scene's get no outcome. Where two ask for one name, the first gets it.
func Together(scene Scene, services []corev1.Service, steps []Step, workerFirewall bool) map[Step]Outcome {
	before := scene.World
	named := map[types.NamespacedName]*corev1.Service{}
	note := func(svc *corev1.Service) { named[types.NamespacedName{Namespace: svc.Namespace, Name: svc.Name}] = svc }
	for i := range services {
		note(&services[i])
	}
	for _, s := range steps {
		if StandsIn(s.After) {
			continue
		}
		note(s.After)
		// A Service that is disowned, or is to be created anew, lets go first, whichever controller has it.
		b := before.Bindings.Get(v1alpha1.BindingName(s.After.Namespace, s.After.Name))
		if s.Before != nil && ownership.IsCurrent(b, s.Before) &&
			(s.Recreated || annotation.IdentityOf(s.After.Annotations).Disown) {
			scene.World.Bindings = scene.World.Bindings.Without(b.Name)
			scene.letGo(model.LBID(b.Spec.LoadBalancerID))
		}
		if s.Recreated {
			for _, lb := range before.Surroundings().ServedBy(s.Before) {
				scene.letGo(lb.ID)
			}
		}
	}
	scene.World.Mentions, scene.ServiceNamed = assess.MentionsOf(
		maps.Values(named),
	), func(key types.NamespacedName) *corev1.Service { return named[key] }
	for _, lb := range before.LBs.Where(func(lb *model.LoadBalancer) bool { return lb.Status == model.New }) {
		built := *lb
		built.Status = model.Active // what waits for that is foretold too
		scene.World.LBs = scene.World.LBs.With(&built, scene.Now)
	}

	rehearsals := map[Step]*Rehearsal{}
	for _, departing := range []bool{true, false} { // a departure may free a name, or hand a load balancer over
		for _, s := range steps {
			if s.Class() == before.Class && s.departs() == departing {
				var r Rehearsal
				r, scene = scene.Rehearse(s.After)
				if rehearsals[s] = &r; r.departed && s.After.DeletionTimestamp != nil {
					delete(named, types.NamespacedName{Namespace: s.After.Namespace, Name: s.After.Name})
					scene.World.Mentions = assess.MentionsOf(maps.Values(named))
				}
			}
		}
	}
	var inOrder []*Rehearsal
	for _, s := range steps {
		if r := rehearsals[s]; r != nil {
			r.held, inOrder = before.Bindings.Sharing(s.After), append(inOrder, r)
		}
	}
	scene.settleSharing(inOrder)
	// What stood in one Service's way may have been given up by a later one.
	for range steps {
		was := scene.World
		for _, s := range steps {
			if r := rehearsals[s]; r != nil && slices.ContainsFunc(r.Last.Notes, isConflict) {
				scene.resume(r)
			}
		}
		if scene.World.LBs == was.LBs && scene.World.Bindings == was.Bindings {
			break
		}
	}

	outcomes := map[Step]Outcome{}
	for s, r := range rehearsals {
		if StandsIn(s.After) {
			r.mergeRules()
		}
		outcome := summary(s, *r, lbOf(before, s.Before), scene.World.LBs, workerFirewall)
		outcome.notePortHandOver(r.held, scene.World.Bindings)
		outcomes[s] = outcome
	}
	return outcomes
}

func isConflict(n report.Note) bool {
	return n.Reason == report.NameConflict || n.Reason == report.OwnershipConflict
}

// lbOf returns the load balancer that a live Service is bound to or, if it has an address, names. It may be nil.
func lbOf(w assess.World, svc *corev1.Service) *model.LoadBalancer {
	if svc == nil {
		return nil
	}
	if b := w.Bindings.Get(v1alpha1.BindingName(svc.Namespace, svc.Name)); ownership.IsCurrent(b, svc) {
		return w.LBs.Get(model.LBID(b.Spec.LoadBalancerID))
	}
	if !addressed(svc) {
		return nil
	}
	return w.LBs.Get(annotation.IdentityOf(svc.Annotations).ID)
}
