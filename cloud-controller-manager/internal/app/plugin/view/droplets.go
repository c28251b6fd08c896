package view

import (
	"context"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// NodeDroplets returns the Droplet of each Node that has one, by the Node's name.
// Unlike Caches.Nodes, it has tags and excluded Nodes.
func (a *Account) NodeDroplets(ctx context.Context) map[string]model.Droplet {
	droplets := map[string]model.Droplet{}
	for _, node := range a.Nodes {
		// ReadAccount has read the Droplets already, so an error only means that this Node has none.
		id, _ := nodes.DropletOf(ctx, a.inventory.Droplets, node, time.Hour)
		droplet, _ := a.inventory.Droplets.Peek(id)
		if droplet.ID != 0 {
			droplets[node.Name] = droplet
		}
	}
	return droplets
}
