// Package plan says what a controller would do, by running its engine in memory. It is pure.
package plan

import (
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// Plan is what one controller would do.
type Plan struct {
	// Outcomes has one for each step of the controller's class.
	Outcomes map[Step]Outcome
	// Kept lists the retained and orphaned load balancers that would be narrowed or parked.
	Kept []KeptChange
}

// Together plans some steps that are taken at once. Where two ask for one name, the first gets it.
// workerFirewall says whether the controller keeps the worker firewall.
func Together(before snapshot.Caches, steps []Step, now time.Time, workerFirewall bool) (Plan, error) {
	s := NewSandbox(before, now)
	rehearsals := map[Step]*Rehearsal{}
	var inOrder []*Rehearsal
	for _, step := range steps {
		s.letGoFirst(step, before)
		if step.Class() != before.Filter.Class {
			s.edit(step.After, func(editable) {})
			continue
		}
		rehearsals[step] = s.begin(s.Apply(step.After))
		inOrder = append(inOrder, rehearsals[step])
	}
	// What waits for a load balancer that is being built now is foretold too.
	for _, lb := range before.LBs.Where(func(lb *model.LoadBalancer) bool { return lb.Status == model.New }) {
		built := *lb
		built.Status = model.Active
		s.caches.LBs = s.caches.LBs.With(&built, now)
	}

	if err := s.runAll(inOrder); err != nil {
		return Plan{}, err
	}
	kept, err := s.keptChanges(inOrder)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Outcomes: map[Step]Outcome{}, Kept: kept}
	for step, r := range rehearsals {
		outcome := summary(step, r, lbOf(before, step.Before), s.Account(), workerFirewall)
		outcome.notePortHandOver(step, r.held, s.caches.Bindings)
		plan.Outcomes[step] = outcome
	}
	return plan, nil
}

// letGoFirst has an owner that is disowned, or is to be created anew, let go of its load balancer before anything else
// happens, whichever controller has it.
func (s *Sandbox) letGoFirst(step Step, before snapshot.Caches) {
	if step.Before == nil {
		return
	}
	b := before.Bindings.Get(step.Before.BindingName())
	if step.Before.Has(b) && (step.Recreated || step.After.Settings.Identity.Disown) {
		s.caches.Bindings = s.caches.Bindings.Without(b.Name)
		s.letGo(model.LBID(b.Spec.LoadBalancerID))
	}
	if step.Recreated {
		for _, lb := range before.Ownership().ServedBy(step.Before) {
			s.letGo(lb.ID)
		}
	}
}

func (s *Sandbox) runAll(rehearsals []*Rehearsal) error {
	// A departure may free a name, or hand a load balancer over, so those come first.
	for _, departing := range []bool{true, false} {
		if err := s.runThose(rehearsals, func(r *Rehearsal) bool { return departs(r.Owner) == departing }); err != nil {
			return err
		}
	}
	if err := s.settle(rehearsals); err != nil {
		return err
	}
	// What stood in one owner's way may have been given up by a later one.
	for range rehearsals {
		lbs, bindings := s.caches.LBs, s.caches.Bindings
		if err := s.runThose(rehearsals, (*Rehearsal).hasConflict); err != nil {
			return err
		}
		if s.caches.LBs == lbs && s.caches.Bindings == bindings {
			break
		}
	}
	// A Service that has got its next load balancer only now has yet to switch to it.
	if slices.ContainsFunc(rehearsals, (*Rehearsal).isMoving) {
		return s.settle(rehearsals)
	}
	return nil
}

func (s *Sandbox) runThose(rehearsals []*Rehearsal, isDue func(*Rehearsal) bool) error {
	for _, r := range rehearsals {
		if !isDue(r) {
			continue
		}
		if err := s.run(r); err != nil {
			return err
		}
		if err := s.awaitPrevious(r); err != nil {
			return err
		}
	}
	return nil
}

func (r *Rehearsal) hasConflict() bool {
	return slices.ContainsFunc(r.Last.Report.Notes, func(note report.Note) bool {
		return note.Reason == report.NameConflict || note.Reason == report.OwnershipConflict
	})
}

// lbOf returns the load balancer that a live owner is bound to or, if it has an address, names.
// The owner and the result may be nil.
func lbOf(caches snapshot.Caches, owner *claim.Owner) *model.LoadBalancer {
	if owner == nil {
		return nil
	}
	b := caches.Bindings.Get(owner.BindingName())
	if owner.Has(b) {
		return caches.LBs.Get(model.LBID(b.Spec.LoadBalancerID))
	}
	if !owner.HasAddress() {
		return nil
	}
	return caches.LBs.Get(owner.Settings.Identity.ID)
}
