package explorer

import (
	"flag"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"testing"
)

var (
	depth     = flag.Int("depth", 4, "how many moves to explore from each start state")
	showSteps = flag.Bool("steps", false, "print each step of the engine in a sequence that fails")
)

func TestExplore(t *testing.T) {
	// The search makes much garbage and keeps little, so it is faster with fewer collections.
	was := debug.SetGCPercent(1000)
	t.Cleanup(func() { debug.SetGCPercent(was) })

	var states, sequences atomic.Int64
	t.Cleanup(func() { t.Logf("In all, depth %d: %d states, %d sequences", *depth, states.Load(), sequences.Load()) })

	for _, sc := range scenarios() {
		t.Run(sc.name, func(t *testing.T) {
			t.Parallel()
			start := sc.start(t)
			s := explore(start, sc.moves, *depth)
			t.Logf("depth %d, %d moves: %d states, %d sequences", *depth, len(sc.moves), len(s.seen), s.sequences)
			states.Add(int64(len(s.seen)))
			sequences.Add(int64(s.sequences))
			if len(s.findings) > 0 {
				t.Logf("Each sequence starts from:\n  %s", strings.Join(textsOf(sc.setup), "\n  "))
			}
			for _, f := range s.findings {
				sequence := strings.Join(replay(start, f.path, *showSteps), "\n  ")
				t.Errorf("%s: %s (depth %d)\n  %s\n  => %s", f.invariant, f.kind, f.depth, sequence, f.detail)
			}
		})
	}
}

// start builds the scenario's start state, in which every Service of the home cluster must be served.
func (sc scenario) start(t *testing.T) *world {
	w := new(newWorld())
	w.reportsDrift = sc.reportsDrift
	for _, m := range sc.setup {
		r := begin(w)
		if !r.play(m) {
			t.Fatalf("The setup cannot make this move: %s", m.text)
		}
		r.settle()
		if len(r.violations) > 0 {
			t.Fatalf("The setup fails at %s: %+v", m.text, r.violations)
		}
		w = &r.world
	}
	for _, svc := range w.services() {
		lb := w.presentLB(svc)
		served := lb != nil && len(w.portsOn(lb, svc)) == len(svc.ports)
		if svc.cluster == home && !served {
			t.Fatalf("After the setup, %s is not served: %s", svc, describeStatus(svc.status))
		}
	}
	return w
}

func textsOf(moves []move) (texts []string) {
	for _, m := range moves {
		texts = append(texts, m.text)
	}
	return texts
}
