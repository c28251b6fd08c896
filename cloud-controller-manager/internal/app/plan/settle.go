package plan

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Some changes take several claims and some time: a member joins or leaves, or a Service moves to another load
// balancer. This file lets those claims answer each other, and lets the time pass.

const (
	// unaddressed begins what stands for the IP of a load balancer that is yet to be created.
	unaddressed = "<new IP"
	// settlingRounds is enough for the longest exchange, in which a member hands its load balancer over.
	settlingRounds = 5
	// roundTime is longer than the engine waits for more members.
	roundTime = 10 * time.Second
)

// RehearseMember is Rehearse for a Service that names a SharedLoadBalancer, whose claim has its rules.
func (s *Sandbox) RehearseMember(service *claim.Owner) (*Rehearsal, error) {
	member := s.begin(s.Apply(service))
	rehearsals := []*Rehearsal{member}
	shared := s.owners.Get(claim.SharedKey(service.JoinsShared()))
	if shared != nil && !shared.ServedElsewhere {
		rehearsals = []*Rehearsal{s.begin(s.Apply(shared)), member}
	}
	return member, s.settle(rehearsals)
}

// takesTime reports whether a rehearsal must go on past its first wait.
func (r *Rehearsal) takesTime() bool {
	return r.Owner.IsShared() || r.Owner.JoinsShared() != "" || len(r.held) > 0 || r.isMoving()
}

func (s *Sandbox) settle(rehearsals []*Rehearsal) error {
	rehearsals = slices.DeleteFunc(slices.Clone(rehearsals), func(r *Rehearsal) bool { return !r.takesTime() })
	if len(rehearsals) == 0 {
		return nil
	}
	if err := s.exchange(rehearsals); err != nil {
		return err
	}
	if slices.ContainsFunc(rehearsals, func(r *Rehearsal) bool { return r.hasMoved }) {
		s.setClock(lastSwitch(rehearsals, s.now))
		if err := s.exchange(rehearsals); err != nil {
			return err
		}
	}
	for _, r := range rehearsals {
		b := s.caches.Bindings.Get(claim.SharedKey(r.Owner.JoinsShared()).BindingName())
		if b != nil {
			r.Joined = s.caches.Ownership().Held(b)
		}
	}
	return nil
}

// exchange runs some claims in turn, until they have had time to answer each other.
func (s *Sandbox) exchange(rehearsals []*Rehearsal) error {
	for range settlingRounds {
		for _, r := range rehearsals {
			if err := s.run(r); err != nil {
				return err
			}
			s.finishBuilding(r.Last.Facts.LiveID())
			if !r.hasMoved {
				continue
			}
			if err := s.runPrevious(r.Owner); err != nil {
				return err
			}
		}
		s.setClock(s.now.Add(roundTime))
	}
	return nil
}

// finishBuilding makes a new load balancer active, with an address.
func (s *Sandbox) finishBuilding(id model.LBID) {
	lb := s.caches.LBs.Get(id)
	if lb == nil || lb.Serving() || lb.Status == model.Errored {
		return
	}
	built := *lb
	built.Status, built.IP = model.Active, cmp.Or(lb.IP, fmt.Sprintf("%s of %s>", unaddressed, lb.Name))
	s.caches.LBs = s.caches.LBs.With(&built, s.now)
}
