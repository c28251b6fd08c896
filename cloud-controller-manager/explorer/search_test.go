package explorer

import (
	"fmt"
	"slices"
)

// raceCost is how many moves of the depth a race uses up.
const raceCost = 3

// transition leads from one state at rest to the next.
type transition struct {
	first move
	// second is set for a race. timing says when it is made, and pause which of the run's pauses that is.
	second *move
	timing timing
	pause  int
}

type timing int

const (
	// together has the watch deliver both moves before the engine takes a step.
	together timing = iota
	// readEarly has the engine read the second move from the API server while the watch has delivered neither.
	readEarly
	// atPause makes the second move between two steps of the engine, and holds the watch back until all claims wait.
	atPause
)

// state is a world at rest, with a shortest way to it.
type state struct {
	world *world
	path  []transition
}

// finding is a shortest sequence that ends in one kind of violation.
type finding struct {
	violation
	depth int
	path  []transition
}

type search struct {
	moves []move
	seen  map[fingerprint]bool
	// levels has the states that were first reached at each depth.
	levels    [][]state
	sequences int
	findings  []finding
}

// explore tries every sequence of some moves, up to a depth.
func explore(start *world, moves []move, depth int) *search {
	s := &search{moves: moves, seen: map[fingerprint]bool{start.fingerprint(): true}}
	s.levels = [][]state{{{world: start}}}
	for level := 1; level <= depth; level++ {
		s.levels = append(s.levels, nil)
		for _, from := range s.levels[level-1] {
			s.tryMoves(from)
		}
		if level >= raceCost {
			for _, from := range s.levels[level-raceCost] {
				s.tryRaces(from)
			}
		}
	}
	return s
}

func (s *search) tryMoves(from state) {
	for _, m := range s.moves {
		if r := begin(from.world); r.play(m) {
			s.finish(from, transition{first: m}, r)
		}
	}
}

func (s *search) tryRaces(from state) {
	for _, first := range s.moves {
		if first.slow {
			continue
		}
		pauses := pausesOf(begin(from.world), first)
		for _, second := range s.moves {
			if second.slow {
				continue
			}
			races := []transition{{first, &second, together, 0}, {first, &second, readEarly, 0}}
			for i := range pauses {
				races = append(races, transition{first, &second, atPause, i})
			}
			for _, race := range races {
				if r, ok := race.play(begin(from.world), pauses); ok {
					s.finish(from, race, r)
				}
			}
		}
	}
}

// pause is a run that has been stopped between two steps.
type pause struct {
	run  run
	when func() string
}

// pausesOf returns the points at which a second move can interrupt the engine's work on a first.
func pausesOf(r run, first move) (pauses []pause) {
	r.onPause = func(paused run, when func() string) { pauses = append(pauses, pause{paused, when}) }
	if r.play(first) {
		r.settle()
	}
	return pauses
}

// play makes the moves of a transition, and reports whether they are possible. pauses are those of its first move.
func (t transition) play(r run, pauses []pause) (run, bool) {
	if t.second == nil {
		ok := r.play(t.first)
		return r, ok
	}
	switch t.timing {
	case together:
		ok := r.play(t.first) && r.play(*t.second)
		return r, ok
	case readEarly:
		r.stallWatch()
		ok := r.play(t.first) && r.play(*t.second) && t.first.edits != (key{}) && t.second.edits != (key{})
		r.readLive(t.second.edits)
		return r, ok && t.first.edits != t.second.edits
	default:
		r = pauses[t.pause].run
		r.stallWatch()
		ok := r.play(*t.second)
		return r, ok
	}
}

// finish lets a run come to rest, and keeps its state or its violations if they are new.
func (s *search) finish(from state, t transition, r run) {
	s.sequences++
	r.settle()
	depth, path := len(s.levels)-1, append(slices.Clip(from.path), t)
	for _, v := range r.violations {
		if !slices.ContainsFunc(s.findings, func(f finding) bool { return f.kind == v.kind }) {
			s.findings = append(s.findings, finding{v, depth, path})
		}
	}
	if !r.atRest {
		return
	}
	reached := r.fingerprint()
	if !s.seen[reached] {
		s.seen[reached] = true
		s.levels[depth] = append(s.levels[depth], state{new(r.world), path})
	}
}

// replay returns a sequence in words, with or without the steps of the engine.
func replay(start *world, path []transition, withSteps bool) (lines []string) {
	say := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	trace := func(line string) {
		if withSteps {
			say("      %s", line)
		}
	}
	w := start
	for _, t := range path {
		say("%s", t.first.text)
		r := begin(w)
		var pauses []pause
		switch {
		case t.second == nil:
		case t.timing == together:
			say("%s   # at the same moment", t.second.text)
		case t.timing == readEarly:
			say("%s   # the engine reads this before its watch has shown either", t.second.text)
		default:
			// Only the steps up to the pause belong to this sequence.
			var linesAt []int
			r.trace = trace
			r.onPause = func(paused run, when func() string) {
				pauses, linesAt = append(pauses, pause{paused, when}), append(linesAt, len(lines))
			}
			r.play(t.first)
			r.settle()
			lines = lines[:linesAt[t.pause]]
			say("%s   # %s, with the watch behind", t.second.text, pauses[t.pause].when())
		}
		r, _ = t.play(begin(w), pauses)
		r.trace = trace
		r.settle()
		w = &r.world
	}
	return lines
}
