package engine

import (
	"fmt"
	"testing"
)

// BenchmarkDecision measures one decision for a Service that has its load balancer, as the controller takes it.
func BenchmarkDecision(b *testing.B) {
	for _, nodes := range []int{10, 500} {
		r := newRig(b, "web")
		r.SetNodes(nodes)
		r.settle()
		decide := func(b *testing.B) {
			b.ReportAllocs()
			key := r.claims[0]
			for b.Loop() {
				d := Next(Input{Snapshot: r.Snapshot(key), Memory: r.memory[key], Began: r.Now, RateLimited: true})
				d.Topics()
				r.memory[key], _ = Record(AccountBackoff{}, d.Step, Outcome{At: r.Now})
			}
		}
		b.Run(fmt.Sprint(nodes, " Nodes, at rest"), decide)
		r.SetNodes(nodes + 1)
		b.Run(fmt.Sprint(nodes, " Nodes, one joins"), decide)
	}
}
