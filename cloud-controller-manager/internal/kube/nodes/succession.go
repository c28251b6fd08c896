package nodes

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// succeed adds to a new snapshot what only the last one can tell, and reports whether the two differ.
func succeed(last, next *desired.Nodes) (differs bool) {
	previous := make(map[model.DropletID]*desired.Node, len(last.Candidates))
	for _, n := range last.Candidates {
		previous[n.Droplet.ID] = n
	}
	delete(previous, 0) // a Node without a Droplet has no history
	for _, n := range next.Candidates {
		earlier := previous[n.Droplet.ID]
		if earlier == nil {
			earlier = &desired.Node{}
		}
		*n = withHistory(*n, *earlier)
	}

	next.Generation = last.Generation + 1
	if last.Generation == 0 || !isSameButForLabels(last, next) {
		return true
	}
	next.OnlyLabelsSince = cmp.Or(last.OnlyLabelsSince, last.Generation)
	hasSameLabels := func(a, b *desired.Node) bool { return maps.Equal(a.Labels, b.Labels) }
	return !slices.EqualFunc(last.Candidates, next.Candidates, hasSameLabels)
}

func isSameButForLabels(a, b *desired.Nodes) bool {
	isSameSets := maps.Equal(a.Droplets, b.Droplets) && maps.Equal(a.Doubtful, b.Doubtful) &&
		maps.Equal(a.ExcludedNames, b.ExcludedNames)
	var x, y desired.Node // outside the loop, so that they are allocated once
	isSameNode := func(ofA, ofB *desired.Node) bool {
		x, y = *ofA, *ofB
		x.Labels, y.Labels = nil, nil
		return reflect.DeepEqual(&x, &y)
	}
	return isSameSets && reflect.DeepEqual(a.Excluded, b.Excluded) &&
		slices.EqualFunc(a.Candidates, b.Candidates, isSameNode)
}
