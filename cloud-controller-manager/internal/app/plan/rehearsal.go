package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// maxSteps is far more than any reconcile needs.
const maxSteps = 100

// Sandbox is a copy of what one controller sees, on which the engine is run. Its account refuses a name that is taken,
// and accepts everything else.
type Sandbox struct {
	caches  snapshot.Caches
	owners  *snapshot.Edited
	backoff engine.AccountBackoff
	now     time.Time
	// standings has the last word of each SharedLoadBalancer on its members.
	standings map[claim.Key]map[claim.Key]claim.Standing
	// unowned has the rehearsals of bindings that no owner has, by the bindings' names.
	unowned map[string]*Rehearsal
}

// NewSandbox returns a sandbox that starts as some caches are. It changes nothing in them.
func NewSandbox(caches snapshot.Caches, now time.Time) *Sandbox {
	s := &Sandbox{
		caches:    caches,
		owners:    snapshot.Edit(caches.Owners),
		standings: map[claim.Key]map[claim.Key]claim.Standing{},
		unowned:   map[string]*Rehearsal{},
	}
	s.caches.Owners = s.owners
	s.caches.Standing = func(shared, member claim.Key) claim.Standing { return s.standings[shared][member] }
	s.setClock(now)
	return s
}

// Account is the account as the rehearsals so far have left it.
func (s *Sandbox) Account() *model.Account { return s.caches.LBs }

// setClock also makes the lists fresh, so that the engine asks for no new ones.
func (s *Sandbox) setClock(now time.Time) {
	account := *s.caches.LBs
	account.ListedAt, account.CertificatesAt = now, now
	s.now, s.caches.LBs = now, &account
}

// Rehearsal is what the engine did for one claim.
type Rehearsal struct {
	// First is how the owner was found.
	First *engine.Facts
	// Planned is what the first write to a load balancer went by or, without one, the last step.
	Planned *engine.Facts
	// Steps are those that succeeded.
	Steps []engine.Step
	// Last is the last decision that was about the owner, and Owner is the owner as that leaves it.
	Last  engine.Decision
	Owner *claim.Owner
	// Joined is the load balancer of the SharedLoadBalancer that the Service names, or nil.
	Joined *model.LoadBalancer

	binding string
	memory  engine.Memory
	// acquired says why the owner got a load balancer that exists, if it did.
	acquired ownership.Proof
	// held are the bindings in which the Service had ports at first.
	held     []*v1alpha1.LoadBalancerBinding
	hasWrite bool
	// hasMoved is set once the Service has begun to move to another load balancer.
	hasMoved bool
	// replaced is the binding as it was when a replacement for its load balancer was created, or nil.
	replaced *v1alpha1.LoadBalancerBinding
	// parting is the fate of a departing owner's load balancer.
	parting ownership.Parting
}

// Apply puts an owner in the sandbox as if a user had applied it, and returns it as the sandbox's controller reads it.
// The owner gets the finalizer, because only that shows whose a Service is once its type has changed.
func (s *Sandbox) Apply(owner *claim.Owner) *claim.Owner {
	finalizer := s.finalizerOf(owner)
	return s.edit(owner, func(object editable) {
		if !slices.Contains(object.GetFinalizers(), finalizer) {
			object.SetFinalizers(append(object.GetFinalizers(), finalizer))
		}
	})
}

// Rehearse applies an owner, and runs the engine for it until that waits.
func (s *Sandbox) Rehearse(owner *claim.Owner) (*Rehearsal, error) {
	r := s.begin(s.Apply(owner))
	return r, s.run(r)
}

func (s *Sandbox) begin(owner *claim.Owner) *Rehearsal {
	return &Rehearsal{Owner: owner, binding: owner.BindingName(), held: s.caches.Bindings.Sharing(owner.Key)}
}

// run takes the engine's steps for a claim until it waits.
func (s *Sandbox) run(r *Rehearsal) error {
	var last engine.Action
	for range maxSteps {
		d := engine.Next(engine.Input{
			Snapshot: s.caches.Take(r.binding, s.ownerOf(r), s.now), Memory: r.memory, Backoff: s.backoff, Began: s.now,
		})
		r.note(d)
		last = d.Action
		_, waits := d.Action.(engine.Wait)
		if waits {
			r.memory, s.backoff = engine.Record(s.backoff, d.Step, engine.Outcome{At: s.now})
			if d.Facts.Sharing != nil {
				s.standings[r.Owner.Key] = maps.Clone(d.Standings)
			}
			return nil
		}
		outcome, err := s.take(d.Action, r)
		if err != nil {
			return err
		}
		if outcome.Err == nil {
			r.Steps = append(r.Steps, d.Step)
		}
		r.memory, s.backoff = engine.Record(s.backoff, d.Step, outcome)
	}
	const text = "planning for LoadBalancerBinding %s repeats the step %T without end; please report this as a bug"
	return fmt.Errorf(text, r.binding, last)
}

// ownerOf returns a rehearsal's owner, or nil once the controller has let it go.
func (s *Sandbox) ownerOf(r *Rehearsal) *claim.Owner {
	if r.Owner == nil {
		return nil
	}
	hasBegun := r.First != nil
	if hasBegun && r.Owner.Departing && !r.Owner.HasFinalizer {
		return nil
	}
	return r.Owner
}

// note keeps of a decision what the summary will need.
func (r *Rehearsal) note(d engine.Decision) {
	if d.Facts.Owner == nil {
		return
	}
	r.Last = d
	r.hasMoved = r.hasMoved || r.isMoving()
	create, isCreate := d.Action.(engine.Create)
	if isCreate && create.Replacement != nil {
		r.replaced = d.Facts.Binding
	}
	if d.Facts.Parting.Why != "" {
		r.parting = d.Facts.Parting
	}
	if r.First == nil {
		r.First = d.Facts
	}
	if !r.hasWrite {
		r.Planned, r.hasWrite = d.Facts, d.WritesLB()
	}
	found := d.Facts.Decision
	if found.Verdict == ownership.Adopt || found.Verdict == ownership.Reclaim {
		r.acquired = found.Proof
	}
}

// Notes returns what the owner would be told: the Warnings on the way, and then what stands.
func (r *Rehearsal) Notes() []report.Note {
	var notes []report.Note
	for _, step := range r.Steps {
		// An announcement repeats notes that stood then. Those that still stand follow.
		announce, isAnnounce := step.Action.(engine.Announce)
		if isAnnounce && announce.IsReport {
			continue
		}
		for _, event := range step.Events {
			stands := slices.ContainsFunc(r.Last.Report.Notes, func(note report.Note) bool {
				return note.Reason == event.Reason && strings.Contains(event.Text, note.Text)
			})
			if event.Reason.EventType() == report.Warning && event.Reason != report.Drifted && !stands {
				event.Minor = true
				notes = append(notes, event)
			}
		}
	}
	return append(notes, r.Last.Report.Notes...)
}
