package explorer

import (
	"fmt"
	"reflect"
	"slices"
	"time"
)

// run takes a world at rest through one move, or the two of a race, until it is at rest again.
// Like a world, it is copied by assignment.
type run struct {
	world
	// start is the world at rest, and edited has it just after each move.
	start  *world
	edited []*world
	// beforeLastMove is the world just before the last move.
	beforeLastMove *world
	// lastWrite is when each cluster last changed a load balancer.
	lastWrite [len(clusters)]time.Time

	// lastProof is when the engine last asked whether a load balancer has gone. It will ask again before it acts.
	lastProof time.Time

	events     []event
	violations []violation
	// atRest is set once the engine has finished. A step that breaks an invariant ends the run before that.
	atRest bool

	// onPause, if set, is given the run at each point where a second move is worth trying, with words for that point.
	onPause func(paused run, when func() string)
	// trace, if set, is given a line for each step and event.
	trace func(string)
}

type event struct {
	on           uid
	reason, text string
	warning      bool
}

// An engine that needs more than these does not come to rest.
const (
	maxSteps  = 300
	maxRounds = 40
)

func begin(w *world) run { return run{world: *w, start: w} }

// play makes a move, and reports whether that was possible and changed anything.
func (r *run) play(m move) bool {
	before := r.world
	r.now = r.now.Add(time.Millisecond)
	if !m.apply(&r.world) {
		return false
	}
	r.beforeLastMove, r.edited = &before, append(slices.Clip(r.edited), new(r.world))
	return true
}

// settle runs the controllers until a whole resync period has changed nothing, and then checks the state.
func (r *run) settle() {
	if r.watchIsBehind {
		r.work()
		r.catchUp()
	}
	r.work()
	r.pause(r.world, func() string { return "when the engine first waits" })

	quietSince := r.now
	for round := 0; len(r.violations) == 0 && r.now.Sub(quietSince) < resyncPeriod; round++ {
		if round == maxRounds {
			r.fail(restless, "the engine does not come to rest", "it has been woken %d times", maxRounds)
			return
		}
		before := r.world
		r.sleep(quietSince.Add(resyncPeriod))
		r.work()
		if r.differsFrom(&before) || r.lastProof.After(before.now) {
			quietSince = r.now
		}
	}
	if len(r.violations) > 0 {
		return
	}
	r.atRest = true
	r.checkAtRest()

	// The next move finds a list of load balancers that is a second old, and so will pass for fresh.
	for _, c := range clusters {
		r.list(c)
	}
	r.now = r.now.Add(time.Second)
}

// sleep lets time pass until a claim is woken, a load balancer is ready, or the next resync.
func (r *run) sleep(resync time.Time) {
	poll := earliest(resync, r.account.nextProvisioned())
	wake := earliest(poll, r.nextWake())
	if wake.After(r.now) {
		r.now = wake
	}
	r.now = r.now.Add(time.Millisecond)
	if !r.now.Before(poll) {
		r.account.provision(r.now)
		for _, c := range clusters {
			r.list(c)
		}
	}
}

// differsFrom reports whether anything has been written since. Trying a refused request again does not count, though
// a create leaves an intent in the binding for a moment.
func (w *world) differsFrom(earlier *world) bool {
	for _, c := range clusters {
		if !reflect.DeepEqual(w.controllers[c].stored(), earlier.controllers[c].stored()) {
			return true
		}
	}
	return !slices.Equal(w.owners, earlier.owners) || !slices.Equal(w.account.lbs, earlier.account.lbs)
}

// work takes steps, one claim at a time, until every claim waits.
func (r *run) work() {
	steps := 0
	for _, c := range clusters {
		// waiting has the claims that have found nothing to do since the last news.
		var waiting []string
		for {
			names := r.claimNames(c)
			i := slices.IndexFunc(names, func(name string) bool { return !slices.Contains(waiting, name) })
			if i < 0 {
				break
			}
			for waits := false; !waits; steps++ {
				if steps == maxSteps {
					r.fail(restless, "the engine spins", "%s has taken %d steps without a wait", names[i], maxSteps)
				}
				if len(r.violations) > 0 {
					return
				}
				s := r.step(c, names[i])
				if s.news {
					waiting = nil
				}
				waits = s.waits
			}
			waiting = append(waiting, names[i])
		}
	}
}

// step takes one step of a claim, and checks it.
func (r *run) step(c cluster, claim string) step {
	before := r.world
	s := r.takeStep(c, claim)
	if s.waits {
		return s
	}
	if s.seeksProof {
		r.lastProof = r.now
	}
	if s.writes {
		r.pause(before, func() string { return fmt.Sprintf("just before the step %q", s) })
	}
	r.events = append(slices.Clip(r.events), s.events...)
	if r.trace != nil {
		r.trace(fmt.Sprintf("%s %s", r.now.Format(time.TimeOnly), s))
		for _, e := range s.events {
			r.trace(fmt.Sprintf("           event %s: %s", e.reason, e.text))
		}
	}

	was, is := changed(&before.account, &r.account)
	if was != nil || is != nil || !slices.Equal(before.owners, r.owners) {
		r.checkWrite(write{by: s.by, before: new(before), was: was, is: is})
	}
	if was != nil || is != nil {
		r.lastWrite[c] = r.now
	}
	return s
}

func (r *run) pause(at world, when func() string) {
	if r.onPause != nil {
		paused := *r
		paused.world, paused.onPause = at, nil
		r.onPause(paused, when)
	}
}

// throughout reports whether something was true at the start, after each move, and is true now.
func (r *run) throughout(holds func(*world) bool) bool {
	return holds(r.start) && holds(&r.world) && !slices.ContainsFunc(r.edited, func(w *world) bool { return !holds(w) })
}
