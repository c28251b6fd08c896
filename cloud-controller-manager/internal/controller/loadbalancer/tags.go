package loadbalancer

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// This file gathers which Droplets each backend tag belongs on. A Droplet loses a tag only if no claim needs it there.

// tagNeed is what one claim needs of the backend tags.
type tagNeed struct {
	// tag must be on droplets. It is empty if the claim needs no tag.
	tag      string
	droplets []model.DropletID
	// spared keep whatever tags they have.
	spared []model.DropletID
}

// noteTagNeed stores what a claim needs. The caller holds mu.
func (r *Reconciler) noteTagNeed(c *claimState, f *engine.Facts) {
	need := tagNeed{spared: f.Unaccounted(f.Snapshot)}
	// A rule that picks no Node leaves its tag as it is.
	if f.Maintains() && f.BackendTag != "" && len(f.Desired.Ordinary) > 0 {
		need.tag, need.droplets = f.BackendTag, f.TagNeeds()
	}
	if !reflect.DeepEqual(need, c.tagNeed) {
		c.tagNeed = need
		r.News.Raise() // the next round passes it on
	}
}

// tellTagNeeds passes on what all claims need together. Each must have been decided on since the Nodes last changed.
func (r *Reconciler) tellTagNeeds(nodes *desired.Nodes) {
	if !r.options.BackendsByTag {
		return
	}
	wanted, spared := r.gatherTagNeeds()
	if len(spared) > 0 {
		nodes = new(*nodes)
		nodes.Doubtful = nodes.Doubtful.Clone().Insert(spared...)
	}
	for tag, lists := range wanted {
		r.BackendTags.Want(tag, sets.List(sets.New(slices.Concat(lists...)...)), nodes)
	}
}

// gatherTagNeeds returns the distinct lists of Droplets for each tag. Most claims have the same one.
func (r *Reconciler) gatherTagNeeds() (wanted map[string][][]model.DropletID, spared []model.DropletID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	wanted = map[string][][]model.DropletID{}
	for _, c := range r.claims {
		need := c.tagNeed
		spared = append(spared, need.spared...)
		isSame := func(droplets []model.DropletID) bool { return slices.Equal(droplets, need.droplets) }
		if need.tag != "" && !slices.ContainsFunc(wanted[need.tag], isSame) {
			wanted[need.tag] = append(wanted[need.tag], need.droplets)
		}
	}
	return wanted, spared
}
