// Package nodes matches Nodes to Droplets, and says which of them may be backends.
package nodes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// usableFor is how long a Droplet that was found is taken to be there. The node controller rereads it sooner.
const usableFor = time.Hour

// ProviderIDs returns the Droplets that some Nodes name themselves.
func ProviderIDs(nodes []*corev1.Node) []model.DropletID {
	var ids []model.DropletID
	for _, node := range nodes {
		id, err := model.ParseProviderID(node.Spec.ProviderID)
		if err == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// Witnesses returns what the cluster's Nodes can tell of a token's account.
func Witnesses(list func() []*corev1.Node) inventory.Witnesses {
	return inventory.Witnesses{
		Droplets: func() []model.DropletID { return ProviderIDs(list()) },
		HasNodes: func() bool { return len(list()) > 0 },
		Running: func() bool {
			ready := slices.DeleteFunc(slices.Clone(list()), func(n *corev1.Node) bool { return !Ready(n) })
			return len(ProviderIDs(ready)) > 0
		},
	}
}

// Resolve takes a snapshot. Whatever was not found is looked for again, after retryAfter
// at the soonest. With an error the snapshot still serves for backends, but may lack some Droplets.
func Resolve(
	ctx context.Context,
	droplets *inventory.Droplets,
	nodes []*corev1.Node,
	retryAfter time.Duration,
) (*desired.Nodes, error) {
	nodes = slices.SortedFunc(slices.Values(nodes), func(a, b *corev1.Node) int {
		return strings.Compare(a.Name, b.Name)
	})
	s := &desired.Nodes{
		Candidates:    make([]*desired.Node, 0, len(nodes)),
		ExcludedNames: sets.New[string](),
		Droplets:      make(sets.Set[model.DropletID], len(nodes)),
		Doubtful:      sets.New[model.DropletID](),
	}
	var failure error
	var excluded []*desired.Node
	for i, m := range matchAll(ctx, droplets, nodes, retryAfter) {
		node, id, err := nodes[i], m.id, m.err
		n := new(summary(node))
		n.Droplet.ID = id
		switch {
		case apierr.Of(err) != nil || errors.Is(err, inventory.ErrUnchecked):
			failure, err = err, errors.New("its Droplet could not be looked up")
			n.Doubtful = id == 0
		case errors.Is(err, inventory.ErrWrongAccount):
			failure, n.Doubtful = err, id == 0
		case errors.Is(err, inventory.ErrIncomplete):
			n.Doubtful = id == 0
		}
		if id == 0 {
			n.Unusable = err.Error()
		} else {
			s.Droplets.Insert(id)
		}
		if isExcluded(node) {
			excluded = append(excluded, n)
			s.ExcludedNames.Insert(n.Name)
		} else {
			s.Candidates = append(s.Candidates, n)
		}
	}

	ids := sets.List(s.Droplets)
	unfit := slices.DeleteFunc(slices.Clone(ids), func(id model.DropletID) bool {
		droplet, sighting := droplets.Peek(id)
		return sighting == inventory.Found && !droplet.Archived && droplet.HasIPv4() && droplet.Region != ""
	})
	failure = cmp.Or(failure, droplets.Load(ctx, ids, usableFor), droplets.Load(ctx, unfit, retryAfter))
	for _, n := range s.Candidates {
		if n.Droplet.ID == 0 {
			continue
		}
		describe(n, droplets)
		if n.Doubtful {
			s.Doubtful.Insert(n.Droplet.ID)
		}
	}
	for _, n := range excluded {
		if len(s.Candidates) == 0 && n.Droplet.ID != 0 {
			describe(n, droplets)
			s.Excluded = append(s.Excluded, n)
		}
	}
	return s, failure
}

func describe(n *desired.Node, droplets *inventory.Droplets) {
	id := n.Droplet.ID
	droplet, sighting := droplets.Peek(id)
	switch {
	case sighting == inventory.Unread:
		n.Unusable = fmt.Sprintf("Droplet %d could not be read yet", id)
		n.Doubtful = true
	case sighting == inventory.Missing:
		n.Unusable = fmt.Sprintf("the token sees no Droplet %d; delete the Node, or check the token's account", id)
		n.Doubtful = true
	case droplet.Archived:
		n.Unusable = fmt.Sprintf("Droplet %d is being destroyed; delete the Node", id)
	default:
		n.Droplet = droplet
		// These do not matter for a backend, and a change of them must not cause a new snapshot.
		n.Droplet.Tags, n.Droplet.Off = nil, false
		n.Droplet.Region = cmp.Or(droplet.Region, n.Labels[corev1.LabelTopologyRegion])
		if droplet.UnknownIPv4 {
			n.Unusable = fmt.Sprintf("DigitalOcean's replies leave out the addresses of Droplet %d", id)
			n.Doubtful = true
		}
	}
}
