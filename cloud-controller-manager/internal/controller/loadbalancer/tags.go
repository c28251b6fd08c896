package loadbalancer

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/tagging"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// tagNeeds gathers which Droplets each tag belongs on. A Droplet loses a tag only once every claim has had its say.
type tagNeeds struct {
	nodes  *desired.Nodes
	wanted map[string]sets.Set[model.DropletID]
	// spared keep whatever tags they have.
	spared []model.DropletID
}

func newTagNeeds(nodes *desired.Nodes) *tagNeeds {
	return &tagNeeds{nodes: nodes, wanted: map[string]sets.Set[model.DropletID]{}}
}

// add takes in a claim's facts, which are nil if it could not be decided on.
func (n *tagNeeds) add(f *engine.Facts) {
	if f == nil {
		return
	}
	n.spared = append(n.spared, f.Unaccounted(f.Snapshot)...)
	// A rule that picks no Node leaves its tag as it is.
	if !f.Maintains() || f.BackendTag == "" || len(f.Desired.Ordinary) == 0 {
		return
	}
	if n.wanted[f.BackendTag] == nil {
		n.wanted[f.BackendTag] = sets.New[model.DropletID]()
	}
	n.wanted[f.BackendTag].Insert(f.TagNeeds()...)
}

func (n *tagNeeds) tell(tags *tagging.Backends) {
	if len(n.spared) > 0 {
		n.nodes = new(*n.nodes)
		n.nodes.Doubtful = n.nodes.Doubtful.Clone().Insert(n.spared...)
	}
	for tag, droplets := range n.wanted {
		tags.Want(tag, sets.List(droplets), n.nodes)
	}
}
