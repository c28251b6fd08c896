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
	cloudproviderapi "k8s.io/cloud-provider/api"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// usableFor is how long a Droplet that was found is taken to be there. The node controller rereads it sooner.
const usableFor = time.Hour

// ErrNoMatch means that a Node without a providerID is named like no Droplet.
var ErrNoMatch = errors.New(
	"it has no providerID, and no Droplet has its name as name or address; rename one of them, or set kubelet's --provider-id",
)

// DropletOf finds a Node's Droplet by its providerID, else by its name, in an answer up to maxAge old.
// When the API fails it returns the error with the last answer, if there is one.
func DropletOf(
	ctx context.Context,
	droplets *inventory.Droplets,
	node *corev1.Node,
	maxAge time.Duration,
) (model.DropletID, error) {
	if node.Spec.ProviderID != "" {
		return model.ParseProviderID(node.Spec.ProviderID)
	}
	ids, err := droplets.Matching(ctx, node.Name, maxAge)
	if errors.Is(err, inventory.ErrWrongAccount) {
		err = fmt.Errorf(
			"it has no providerID, and a Droplet's name is not enough while %w; if the token is right, set the Node's providerID",
			err,
		)
	}
	ids = narrow(ids, droplets, node)
	switch len(ids) {
	case 0:
		return 0, cmp.Or(err, ErrNoMatch)
	case 1:
		return ids[0], err
	}
	return 0, cmp.Or(
		err,
		fmt.Errorf("it has no providerID, and Droplets %v all match its name; set kubelet's --provider-id", ids),
	)
}

// narrow tells a Node's Droplet from its namesakes: by the Node's addresses, then by its place, then by letter case.
// A cluster may span regions, so the only Droplet of a name counts wherever it is, unless the Node's addresses are not its.
func narrow(ids []model.DropletID, droplets *inventory.Droplets, node *corev1.Node) []model.DropletID {
	where := func(keep func(model.Droplet) bool) []model.DropletID {
		return slices.DeleteFunc(slices.Clone(ids), func(id model.DropletID) bool {
			droplet, _ := droplets.Peek(id)
			return !keep(droplet)
		})
	}
	addresses := addressesOf(node)
	hasAddress := func(d model.Droplet) bool { return slices.ContainsFunc(addresses, d.HasAddress) }
	inCluster := func(d model.Droplet) bool { return !droplets.Elsewhere(d.ID) }
	ids = where(func(d model.Droplet) bool { return inCluster(d) || hasAddress(d) || len(addresses) == 0 })
	for _, prefer := range []func(model.Droplet) bool{
		hasAddress,
		func(d model.Droplet) bool { return !droplets.Destroyed(d.ID) },
		func(d model.Droplet) bool { return !d.Outside(node.Labels[corev1.LabelTopologyRegion], "") },
		inCluster,
		func(d model.Droplet) bool { return d.Name == node.Name },
	} {
		if kept := where(prefer); len(kept) > 0 {
			ids = kept
		}
	}
	return ids
}

// addressesOf returns the IP addresses that a Node's kubelet has reported.
func addressesOf(node *corev1.Node) []string {
	addresses := strings.FieldsFunc(
		node.Annotations[cloudproviderapi.AnnotationAlphaProvidedIPAddr],
		func(r rune) bool { return r == ',' },
	)
	for _, a := range node.Status.Addresses {
		if a.Type == corev1.NodeInternalIP || a.Type == corev1.NodeExternalIP {
			addresses = append(addresses, a.Address)
		}
	}
	return addresses
}

// ProviderIDs returns the Droplets that some Nodes name themselves.
func ProviderIDs(nodes []*corev1.Node) []model.DropletID {
	var ids []model.DropletID
	for _, node := range nodes {
		if id, err := model.ParseProviderID(node.Spec.ProviderID); err == nil {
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
			return len(
				ProviderIDs(slices.DeleteFunc(slices.Clone(list()), func(n *corev1.Node) bool { return !Ready(n) })),
			) > 0
		},
	}
}

type match struct {
	id  model.DropletID
	err error
}

// holds reports whether a match can go on being remembered: nothing that has been read since speaks against it.
func (m match) holds(droplets *inventory.Droplets, node *corev1.Node) bool {
	droplet, _ := droplets.Peek(m.id)
	return node.Spec.ProviderID != "" ||
		m.id != 0 && droplet.AnswersTo(node.Name) && !droplet.Archived && !droplets.Elsewhere(m.id)
}

// matchAll finds each Node's Droplet. The more names lack a match that holds, the less often each is
// searched for: together they cost what one would, which is two calls each retryAfter.
func matchAll(
	ctx context.Context,
	droplets *inventory.Droplets,
	nodes []*corev1.Node,
	retryAfter time.Duration,
) []match {
	if known := ProviderIDs(nodes); len(known) < len(nodes) {
		_ = droplets.Load(ctx, known, usableFor) // they tell where to look; Resolve meets any error again
	}
	matches := make([]match, len(nodes))
	var unmatched []string
	for i, node := range nodes {
		m := &matches[i]
		if m.id, m.err = DropletOf(ctx, droplets, node, usableFor); !m.holds(droplets, node) {
			unmatched = append(unmatched, node.Name)
		}
	}
	retryAfter *= time.Duration(droplets.SearchCost(unmatched) / 2)
	for i, node := range nodes {
		if m := &matches[i]; !m.holds(droplets, node) {
			m.id, m.err = DropletOf(ctx, droplets, node, retryAfter)
		}
	}
	return matches
}

// Resolve takes a snapshot. Whatever was not found is looked for again, after retryAfter
// at the soonest. With an error the snapshot still serves for backends, but may lack some Droplets.
func Resolve(
	ctx context.Context,
	droplets *inventory.Droplets,
	nodes []*corev1.Node,
	retryAfter time.Duration,
) (*desired.Nodes, error) {
	nodes = slices.SortedFunc(
		slices.Values(nodes),
		func(a, b *corev1.Node) int { return strings.Compare(a.Name, b.Name) },
	)
	s := &desired.Nodes{
		ExcludedNames: sets.New[string](),
		Droplets:      sets.New[model.DropletID](),
		Doubtful:      sets.New[model.DropletID](),
	}
	var failure error
	var excluded []desired.Node
	for i, m := range matchAll(ctx, droplets, nodes, retryAfter) {
		node, id, err := nodes[i], m.id, m.err
		n := summary(node)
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
			excluded, s.ExcludedNames = append(excluded, n), s.ExcludedNames.Insert(n.Name)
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
	for i := range s.Candidates {
		if n := &s.Candidates[i]; n.Droplet.ID != 0 {
			describe(n, droplets)
			if n.Doubtful {
				s.Doubtful.Insert(n.Droplet.ID)
			}
		}
	}
	for _, n := range excluded {
		if len(s.Candidates) == 0 && n.Droplet.ID != 0 {
			describe(&n, droplets)
			s.Excluded = append(s.Excluded, n)
		}
	}
	return s, failure
}

func describe(n *desired.Node, droplets *inventory.Droplets) {
	id := n.Droplet.ID
	switch droplet, sighting := droplets.Peek(id); {
	case sighting == inventory.Unread:
		n.Unusable, n.Doubtful = fmt.Sprintf("Droplet %d could not be read yet", id), true
	case sighting == inventory.Missing:
		n.Unusable, n.Doubtful = fmt.Sprintf(
			"the token sees no Droplet %d; delete the Node, or check the token's account",
			id,
		), true
	case droplet.Archived:
		n.Unusable = fmt.Sprintf("Droplet %d is being destroyed; delete the Node", id)
	default:
		n.Droplet = droplet
		n.Droplet.Tags, n.Droplet.Off = nil, false // no concern of a backend, and they would make snapshots differ
		n.Droplet.Region = cmp.Or(droplet.Region, n.Labels[corev1.LabelTopologyRegion])
		if droplet.UnknownIPv4 {
			n.Unusable, n.Doubtful = fmt.Sprintf("DigitalOcean's replies leave out the addresses of Droplet %d", id), true
		}
	}
}
