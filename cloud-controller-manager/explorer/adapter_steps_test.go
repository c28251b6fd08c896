package explorer

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file takes the engine's steps in the world, as controller/loadbalancer/steps.go does for real.

// proofGap is the least time between the two 404s that prove a load balancer gone.
const proofGap = 5 * time.Second

// step is what the rest of the package needs to know of a step of the engine.
type step struct {
	// by is the owner that the claim is named for.
	by key
	// waits is set if the claim has nothing to do now, and news if other claims may have something to do as a result.
	waits, news bool
	// writes is set for a write to a load balancer, a binding or a finalizer.
	writes bool
	// seeksProof is set for one of the two reads that prove a load balancer gone.
	seeksProof bool
	events     []event

	action engine.Action
	err    error
}

// takeStep asks the engine for a claim's next step, and takes it.
func (w *world) takeStep(in cluster, name string) step {
	ctl := &w.controllers[in]
	c := new(*ctl.claims[name])
	ctl.claims = with(ctl.claims, name, c)
	c.began = cmp.Or(c.began, w.now)

	decision := engine.Next(w.input(name, c))
	next := decision.Step
	var o *owner
	if decision.Facts.Owner != nil {
		o = w.subject(c.key)
		c.served = o.uid
	}
	taken := step{by: c.key, action: next.Action}

	if wait, ok := next.Action.(engine.Wait); ok {
		c.memory, ctl.backoff = engine.Record(ctl.backoff, next, engine.Outcome{})
		taken.waits, taken.news = true, !reflect.DeepEqual(c.standings, decision.Standings)
		c.began, c.wakeAt, c.standings = time.Time{}, wait.Until, decision.Standings
		if o == nil && ctl.bindings.Get(name) == nil && wait.Until.IsZero() && !w.watchIsBehind {
			ctl.claims = without(ctl.claims, name)
		}
		return taken
	}

	w.now = w.now.Add(time.Millisecond)
	ctl.backoff = ctl.backoff.Sending(next)
	outcome := w.perform(decision, c, o)
	outcome.At = w.now
	if next.CallsCloud() {
		outcome.Calls = 1
	}
	c.memory, ctl.backoff = engine.Record(ctl.backoff, next, outcome)
	w.keepHistory(in)

	read, _ := next.Action.(engine.Read)
	taken.seeksProof = read.Source == engine.Absence
	taken.news, taken.writes, taken.err = true, isWrite(next), outcome.Err
	if outcome.Err != nil {
		return taken
	}
	for _, note := range next.Events {
		warning := note.Reason.EventType() == report.Warning
		for _, recipient := range decision.Facts.Recipients(note) {
			taken.events = append(taken.events, event{uid(recipient.UID), string(note.Reason), note.Text, warning})
		}
	}
	return taken
}

func isWrite(s engine.Step) bool {
	switch a := s.Action.(type) {
	case engine.WriteBinding, engine.DropBinding:
		return true
	case engine.PatchOwner:
		return a.Finalizer != nil
	}
	return s.WritesLB()
}

// perform carries out an action that was decided for a version of an owner, which may be nil.
func (w *world) perform(decision engine.Decision, c *claimState, o *owner) (outcome engine.Outcome) {
	in := c.key.cluster
	ctl := &w.controllers[in]
	switch a := decision.Action.(type) {
	case engine.Read:
		if a.Source == engine.TheAskers {
			outcome.Err = w.checkAskers(c, &loadBalancer{ID: a.ID, Spec: lbSpec{Name: a.Name}})
		} else {
			w.read(a, c)
		}
	case engine.WriteBinding:
		ctl.letGo(a.LetGo)
		outcome.Err = w.saveBinding(in, a.Binding)
	case engine.DropBinding:
		ctl.letGo(a.LetGo)
		ctl.bindings = ctl.bindings.Without(a.Binding.Name)
	case engine.Create:
		if outcome.Err = w.fence(c, decision.Facts, a.Intend(w.now)); outcome.Err == nil {
			lb, err := w.createLB(c.key, a.Spec)
			outcome = w.replied(in, lb, err)
		}
		outcome.Intended = w.now
	case engine.Update:
		lb, err := w.account.update(a.Live.ID, a.Spec)
		outcome = w.replied(in, lb, err)
	case engine.Detach:
		_, err := w.account.detach(a.Live.ID, a.Droplets)
		outcome.Err = w.replied(in, a.Result(), err).Err
	case engine.Delete:
		if outcome.Err = w.fence(c, decision.Facts, a.Binding); outcome.Err == nil {
			w.account.delete(a.Live.ID)
			ctl.inventory = ctl.inventory.Without(a.Live.ID)
		}
	case engine.PatchOwner:
		outcome = w.patch(a, c, o)
	case engine.Announce:
	default:
		panic(fmt.Sprintf("the explorer cannot take the step %T: add a case to perform", a))
	}
	return outcome
}

// replied passes on the account's reply to a write.
func (w *world) replied(in cluster, lb *loadBalancer, err error) engine.Outcome {
	if err == nil {
		w.see(in, lb.ID, lb)
		return engine.Outcome{LB: lb}
	}
	failure := &apierr.Error{Kind: apierr.Invalid, Status: 422, Message: err.Error(), Operation: "a write"}
	if errors.Is(err, errNotFound) {
		failure.Kind, failure.Status = apierr.NotFound, 404
		w.list(in)
	}
	return engine.Outcome{Err: failure}
}

// nextWake returns the earliest time at which a claim wants another look, or zero.
func (w *world) nextWake() (at time.Time) {
	for _, in := range clusters {
		for _, c := range w.controllers[in].claims {
			at = earliest(at, c.wakeAt)
		}
	}
	return at
}

// fence is the last thing before a create or a delete.
func (w *world) fence(c *claimState, facts *engine.Facts, b *v1alpha1.LoadBalancerBinding) error {
	if err := w.saveBinding(c.key.cluster, b); err != nil {
		return err
	}
	var live *claim.Owner
	if o := w.fetch(c); o != nil {
		live = o.read()
	}
	if !facts.StillHolds(live) {
		return engine.ErrSuperseded
	}
	return nil
}

func conflict(name string) error {
	return apierrors.NewConflict(schema.GroupResource{}, name, errors.New("another write came first"))
}

func (w *world) patch(patch engine.PatchOwner, c *claimState, decidedFor *owner) engine.Outcome {
	live := w.fetch(c)
	if live == nil || live.uid != decidedFor.uid {
		return engine.Outcome{Err: engine.ErrSuperseded}
	}
	checksVersion := live.isShared() || patch.ID != nil || patch.Finalizer != nil
	if checksVersion && live.version != decidedFor.version {
		return engine.Outcome{Err: conflict(live.name)}
	}
	patched := w.update(c.key, func(o *owner) {
		if patch.Status != nil {
			o.status = *patch.Status
		}
		if patch.Use != nil {
			o.use = *patch.Use
		}
		if patch.Finalizer != nil {
			o.finalizer = *patch.Finalizer
		}
		if patch.ID != nil {
			o.settings["id"] = string(*patch.ID)
		}
		if patch.ID != nil && *patch.ID == "" {
			delete(o.settings, "id")
		}
	})
	if w.watchIsBehind {
		c.fetched = patched
	}
	return engine.Outcome{Status: &patched.read().Status}
}

// saveBinding refuses, as kube/binding does, to give a load balancer or a create a second holder.
func (w *world) saveBinding(in cluster, b *v1alpha1.LoadBalancerBinding) error {
	ctl := &w.controllers[in]
	had := ownership.Exclusives(ctl.bindings.Get(b.Name))
	for _, wanted := range ownership.Exclusives(b) {
		other := ctl.bindings.Having(wanted, b.Name)
		if other == nil || slices.Contains(had, wanted) {
			continue
		}
		setsAside := other.Spec.DisplacedID == string(wanted.LB) && b.Name == ownership.OrphanName(wanted.LB)
		if !setsAside {
			return conflict(b.Name)
		}
	}

	b = b.DeepCopy()
	if b.ResourceVersion == "" {
		b.CreationTimestamp = metav1.NewTime(w.now)
	}
	b.ResourceVersion, b.Status.Phase = "1", b.Phase()
	if b.Status.Phase != v1alpha1.Pending {
		b.Status.Reason, b.Status.Message = "", ""
	}
	ctl.bindings = ctl.bindings.With(b)
	if b.Spec.Adopted || b.Spec.Released != "" {
		ctl.letGo(lbID(b.Spec.LoadBalancerID))
	}
	return nil
}

// grant does what kubectl mooring adopt does, and returns the load balancer granted. That is empty if there is none.
func (w *world) grant(o *owner) lbID {
	fresh := *w // the plugin lists the account for itself
	fresh.list(o.cluster)
	lb, b := engine.Grantable(fresh.caches(o.cluster).For(o.read(), w.now))
	if lb == nil || w.saveBinding(o.cluster, b) != nil {
		return ""
	}
	return lb.ID
}

func (c *controller) letGo(id lbID) {
	if id != "" && !c.history.LetGo.Has(id) {
		c.history.LetGo = with(c.history.LetGo, id, sets.Empty{})
	}
}

// keepHistory stands in for the keeper of kube/history, which records the Nodes and forgets those that have left.
func (w *world) keepHistory(in cluster) {
	ctl, nodes := &w.controllers[in], w.droplets(in)
	for _, id := range nodes {
		if !ctl.history.Droplets.Has(id) {
			ctl.history.Droplets = with(ctl.history.Droplets, id, sets.Empty{})
		}
	}
	if len(ctl.history.Droplets) == len(nodes) {
		ctl.leftAt = nil
		return
	}
	leftAt := map[dropletID]time.Time{}
	for id := range ctl.history.Droplets {
		if !slices.Contains(nodes, id) {
			leftAt[id] = cmp.Or(ctl.leftAt[id], w.now)
		}
	}
	ctl.leftAt = leftAt
	ctl.history.Droplets = ctl.history.Droplets.Difference(w.caches(in).Ownership().NoLongerOurs(leftAt))
}

// String describes the step for a trace.
func (s step) String() string {
	text := strings.TrimPrefix(fmt.Sprintf("%T", s.action), "engine.")
	switch a := s.action.(type) {
	case engine.Read:
		text += fmt.Sprintf(" %s %s", a.Source, a.ID)
	case engine.WriteBinding:
		text += fmt.Sprintf(" %s: %s %s", a.Binding.Name, a.Binding.Phase(), a.Binding.Spec.LoadBalancerID)
	case engine.DropBinding:
		text += " " + a.Binding.Name
	case engine.Create:
		text += " " + describeSpec(a.Spec)
	case engine.Update:
		text += fmt.Sprintf(" %s %v: %s", a.Live.ID, a.Changed, describeSpec(a.Spec))
	case engine.Detach:
		text += fmt.Sprintf(" %s %v", a.Live.ID, a.Droplets)
	case engine.Delete:
		text += " " + string(a.Live.ID)
	case engine.PatchOwner:
		if a.Finalizer != nil {
			text += fmt.Sprintf(" finalizer=%t", *a.Finalizer)
		}
		if a.ID != nil {
			text += fmt.Sprintf(" id=%q", *a.ID)
		}
		if a.Status != nil {
			text += " " + describeStatus(*a.Status)
		}
	}
	if s.err != nil {
		text += " FAILED: " + s.err.Error()
	}
	return fmt.Sprintf("%s: %s", s.by, text)
}
