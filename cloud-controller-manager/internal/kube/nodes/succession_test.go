package nodes

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func TestWhatASnapshotKnowsOfTheLast(t *testing.T) {
	snapshot := func() *desired.Nodes {
		node := desired.Node{Name: "a", Labels: map[string]string{"team": "x"}, Droplet: model.Droplet{ID: 1}}
		return &desired.Nodes{Candidates: []*desired.Node{new(node)}, Droplets: sets.New(node.Droplet.ID)}
	}
	relabel := func(n *desired.Nodes) { n.Candidates[0].Labels = map[string]string{"team": "y"} }
	for name, tc := range map[string]struct {
		edit func(*desired.Nodes)
		// The last snapshot is of generation 5, and lastSince is its OnlyLabelsSince.
		lastSince, wantSince int
		isSame               bool
	}{
		"nothing":            {edit: func(*desired.Nodes) {}, isSame: true},
		"a label":            {edit: relabel, wantSince: 5},
		"a label, once more": {edit: relabel, lastSince: 3, wantSince: 3},
		"a cordon":           {edit: func(n *desired.Nodes) { n.Candidates[0].Cordoned = true }, lastSince: 3},
		"an address":         {edit: func(n *desired.Nodes) { n.Candidates[0].Droplet.PublicIPv6 = "2001:db8::1" }},
		"one Node fewer":     {edit: func(n *desired.Nodes) { n.Candidates = nil }},
		"another Droplet":    {edit: func(n *desired.Nodes) { n.Droplets.Insert(2) }},
		"a doubt":            {edit: func(n *desired.Nodes) { n.Doubtful = n.Droplets }},
		"an excluded name":   {edit: func(n *desired.Nodes) { n.ExcludedNames = sets.New("b") }},
		"an excluded Node":   {edit: func(n *desired.Nodes) { n.Excluded = n.Candidates }},
	} {
		last, next := snapshot(), snapshot()
		last.Generation, last.OnlyLabelsSince = 5, tc.lastSince
		tc.edit(next)
		differs := succeed(last, next)
		if differs == tc.isSame {
			t.Errorf("%s: the snapshots differ: %t", name, differs)
		}
		if differs && (next.Generation != 6 || next.OnlyLabelsSince != tc.wantSince) {
			t.Errorf("%s: got generation %d, with only labels since %d; want 6 and %d",
				name, next.Generation, next.OnlyLabelsSince, tc.wantSince)
		}
	}
}
