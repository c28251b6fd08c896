package plan

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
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

// awaitPrevious goes on with a Service that may be waiting for a load balancer which it has left: to give up its name,
// or to be dealt with before the Service departs.
func (s *Sandbox) awaitPrevious(r *Rehearsal) error {
	waits := slices.ContainsFunc(r.Last.Report.Notes, func(n report.Note) bool { return n.Reason == report.Waiting })
	if !waits || r.Owner.IsShared() {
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
	wasUnderWay := old != nil && ownership.IsReplacing(first)

	switch {
	case r.replaced != nil:
		o.replace(r, r.replaced)
	case wasUnderWay && assess.StillWants(r.First.Owner, first.Spec.Replacement):
		o.replace(r, old)
	case wasUnderWay && string(last.LiveID()) == old.Spec.LoadBalancerID:
		o.Action, o.IP, o.LoadBalancer = Update, Kept, describe(last.Live)
		o.Reason = "The replacement is no longer asked for. The new load balancer was never published, and is deleted."
	}
}

// unfinishedMove gives the IP's fate for a Service that has yet to switch at the end of its rehearsal.
func (o *Outcome) unfinishedMove(r *Rehearsal) {
	last := r.Last.Facts
	awaitsReplacement := last.Successor != nil || last.ReplacementWaits
	if !awaitsReplacement && !r.isMoving() {
		return
	}
	needsAnotherEdit := slices.ContainsFunc(o.Notes, func(n Note) bool {
		return n.Blocking && n.Reason == report.InvalidConfiguration
	})
	if needsAnotherEdit {
		o.IP = Kept // The plan of that edit will show the loss.
	} else if awaitsReplacement {
		o.IP = Lost // It goes ahead by itself, so a pipeline must learn of it now.
	}
}

// replace says that the load balancer of a binding gives way to a new one.
func (o *Outcome) replace(r *Rehearsal, old *v1alpha1.LoadBalancerBinding) {
	o.Action, o.IP = Replace, Lost
	// The new one is made under a temporary name, which is of no interest.
	next := r.Last.Facts.Live
	if next != nil && o.LoadBalancer != nil {
		o.LoadBalancer.Name = next.Name
		for i := range o.Changes {
			if o.Changes[i].Field == diff.Name {
				o.Changes[i].To = next.Name
			}
		}
	}

	overlap, _ := r.Owner.Settings.Overlap()
	meanwhile := "forwards for " + shortDuration(overlap)
	if ownership.NetworkOf(old).IsMoreOpenThan(r.Last.Facts.Desired.Spec.Network) {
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
