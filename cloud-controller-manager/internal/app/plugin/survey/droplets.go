package survey

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// NodeDroplets returns the Droplet of each Node that has one, by the Node's name. Unlike World.Nodes, it has tags and excluded Nodes.
func (s *Survey) NodeDroplets(ctx context.Context) (map[string]model.Droplet, error) {
	list, err := s.kube.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, fmt.Errorf("listing Nodes: %w", err)
	}
	droplets := map[string]model.Droplet{}
	for node := range each(list.Items) {
		id, _ := nodes.DropletOf(
			ctx,
			s.inventory.Droplets,
			node,
			time.Hour,
		) // Take has read them; a Node without one is left out
		if droplet, _ := s.inventory.Droplets.Peek(id); droplet.ID != 0 {
			droplets[node.Name] = droplet
		}
	}
	return droplets, nil
}
