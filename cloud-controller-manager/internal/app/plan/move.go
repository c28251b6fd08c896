package plan

import (
	"fmt"
	"strings"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// This file foretells a Service's move from one load balancer to another. The time passes until just after the switch,
// and not to the end of an overlap, which may be a week away.

// isMoving reports whether the Service waits for the switch to its next load balancer.
func (r *Rehearsal) isMoving() bool { return r.Last.Facts != nil && r.Last.Facts.Move != nil }

// lastSwitch returns when the last of some Services may switch, or now if none waits only for that time.
func lastSwitch(rehearsals []*Rehearsal, now time.Time) time.Time {
	last := now
	for _, r := range rehearsals {
		if r.isMoving() && r.Last.Facts.Move.SwitchAt.After(last) {
			last = r.Last.Facts.Move.SwitchAt
		}
	}
	return last
}

// runPrevious runs the claims of the load balancers that a Service has left. One of them may have to give up its name.
func (s *Sandbox) runPrevious(service *claim.Owner) error {
	for _, b := range s.caches.Bindings.All() {
		isSetAside := b.Name == ownership.OrphanName(model.LBID(b.Spec.LoadBalancerID))
		if !isSetAside || b.Spec.Service.UID != service.UID || b.Spec.Class != s.caches.Filter.Class {
			continue
		}
		if err := s.run(s.ownerless(b.Name)); err != nil {
			return err
		}
	}
	return nil
}

// finishDeparture goes on with a departing Service that waits until its previous load balancers have been dealt with.
func (s *Sandbox) finishDeparture(r *Rehearsal) error {
	if !departs(r.Owner) || len(s.caches.Bindings.PreviousOf(r.Owner.UID)) == 0 {
		return nil
	}
	if err := s.runPrevious(r.Owner); err != nil {
		return err
	}
	return s.run(r)
}

// ownerless returns the rehearsal of a binding that no owner has.
func (s *Sandbox) ownerless(binding string) *Rehearsal {
	if s.unowned[binding] == nil {
		s.unowned[binding] = &Rehearsal{binding: binding}
	}
	return s.unowned[binding]
}

// replacement corrects the outcome of a Service whose load balancer is replaced, or was about to be.
func (o *Outcome) replacement(s Step, r *Rehearsal) {
	if departs(s.After) {
		for _, b := range r.First.Bindings.PreviousOf(s.After.UID) {
			o.Reason += fmt.Sprintf(" The overlap of its previous address, %s, ends now.", b.Status.IP)
		}
		return
	}
	first, last := r.First.Binding, r.Last.Facts
	old := ownership.StillPublished(first)
	wasUnderWay := old != nil && assess.IsReplacing(first)

	switch {
	case r.replaced != nil:
		o.replace(r, r.replaced)
	case wasUnderWay && assess.StillWants(r.First.Owner, first.Spec.Replacement):
		o.replace(r, old)
	case wasUnderWay && string(last.LiveID()) == old.Spec.LoadBalancerID:
		o.Action, o.IP, o.LoadBalancer = Update, Kept, describe(last.Live)
		o.Reason = "The replacement is no longer asked for. The new load balancer was never published, and is deleted."
	}

	// These Services wait, with a note that says for what. A pipeline must still learn that their IP is going to change.
	if last.ReplacementWaits {
		o.IP = Lost
	} else if last.Successor != nil {
		o.IP = AtRisk
	}
}

// replace says that the load balancer of a binding gives way to a new one.
func (o *Outcome) replace(r *Rehearsal, old *v1alpha1.LoadBalancerBinding) {
	o.Action, o.IP = Replace, Lost
	// The new one is made under a temporary name, which is of no interest.
	if next := r.Last.Facts.Live; next != nil && o.LoadBalancer != nil {
		o.LoadBalancer.Name = next.Name
		for i := range o.Changes {
			if o.Changes[i].Field == diff.Name {
				o.Changes[i].To = next.Name
			}
		}
	}

	overlap, _ := r.Owner.Settings.Overlap()
	meanwhile := "forwards for " + shortDuration(overlap)
	becomesInternal := r.Last.Facts.Desired.Spec.Network == model.Internal && old.Status.Network != string(model.Internal)
	if becomesInternal {
		meanwhile = "stops forwarding, because it is public. It stays for " + shortDuration(overlap)
	}
	fate := "deleted"
	if ownership.DeletionPolicy(old.Spec, r.Owner) == v1alpha1.Retain {
		fate = "retained"
	}
	o.Reason = fmt.Sprintf("It replaces the load balancer at %s. After the switch, that one %s, and is then %s.",
		old.Status.IP, meanwhile, fate)
}

// shortDuration writes 1h0m0s as 1h.
func shortDuration(d time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.String())
}
