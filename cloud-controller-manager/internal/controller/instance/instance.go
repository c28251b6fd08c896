// Package instance answers the node controllers' questions about Droplets.
package instance

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	corelisters "k8s.io/client-go/listers/core/v1"
	cloudprovider "k8s.io/cloud-provider"
	cloudproviderapi "k8s.io/cloud-provider/api"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const (
	// newNodeAge is how old an answer may be about a Node that is joining, whose Droplet may still be changing.
	newNodeAge = 5 * time.Second
	// The framework asks about each Node that is not Ready every few seconds. One read answers for all of them, and is
	// repeated after unreadyAge. If it takes many calls, it is repeated less often: one call in each unreadyCallGap.
	unreadyAge     = 10 * time.Second
	unreadyCallGap = 4 * time.Second
	// searchCallGap replaces unreadyCallGap for Nodes without a providerID. It is longer, because such a Node is never
	// proved gone, and so may be asked about for ever.
	searchCallGap = 15 * time.Second
)

// Instances implements cloudprovider.InstancesV2.
type Instances struct {
	Droplets *inventory.Droplets
	Nodes    corelisters.NodeLister
	Labels   Labels
	// StatusPeriod is how often the node controller goes over all Nodes. Each round shares one read.
	StatusPeriod time.Duration
}

var _ cloudprovider.InstancesV2 = (*Instances)(nil)

// InstanceMetadata describes a Node's Droplet.
func (i *Instances) InstanceMetadata(ctx context.Context, node *corev1.Node) (*cloudprovider.InstanceMetadata, error) {
	priority, maxAge := model.ForDrift, i.StatusPeriod*4/5
	peers := func(*corev1.Node) bool { return true }
	if joining(node) {
		priority, maxAge, peers = model.ForBackends, newNodeAge, joining
	}
	droplet, sighting, err := i.look(doapi.WithPriority(ctx, priority), node, maxAge, peers)
	switch {
	case err != nil:
		return nil, err
	case sighting != inventory.Found:
		return nil, fmt.Errorf(
			"the token sees no Droplet %d for Node %s: check its providerID, and the token's account",
			droplet.ID,
			node.Name,
		)
	case droplet.UnknownIPv4:
		return nil, fmt.Errorf(
			"DigitalOcean's reply leaves out the addresses of Droplet %d, so Node %s is left as it is",
			droplet.ID,
			node.Name,
		)
	case droplet.Tags == nil && len(i.Labels.Pools) > 0 && joining(node):
		return nil, fmt.Errorf(
			"DigitalOcean's reply leaves out the tags of Droplet %d, so the pool of Node %s is unknown",
			droplet.ID,
			node.Name,
		)
	case !droplet.HasIPv4():
		return nil, fmt.Errorf("the Droplet %d of Node %s has no address yet", droplet.ID, node.Name)
	}

	addresses := slices.DeleteFunc([]corev1.NodeAddress{
		{Type: corev1.NodeHostName, Address: droplet.Name},
		{Type: corev1.NodeInternalIP, Address: droplet.PrivateIPv4},
		{Type: corev1.NodeExternalIP, Address: droplet.PublicIPv4},
		{Type: corev1.NodeExternalIP, Address: droplet.PublicIPv6},
	}, func(a corev1.NodeAddress) bool { return a.Address == "" })
	// If the reply leaves out the IPv6 addresses, the Node keeps those that it has.
	for _, a := range node.Status.Addresses {
		isPublicIPv6 := a.Type == corev1.NodeExternalIP && strings.Contains(a.Address, ":")
		if droplet.UnknownIPv6 && isPublicIPv6 && !slices.Contains(addresses, a) {
			addresses = append(addresses, a)
		}
	}
	return &cloudprovider.InstanceMetadata{
		ProviderID: droplet.ID.ProviderID(), InstanceType: droplet.Size, Region: droplet.Region,
		NodeAddresses: addresses, AdditionalLabels: i.Labels.For(node, droplet),
	}, nil
}

// InstanceExists is false only with proof, because one false deletes the Node.
func (i *Instances) InstanceExists(ctx context.Context, node *corev1.Node) (bool, error) {
	ctx = doapi.WithPriority(ctx, model.ForPolling)
	droplet, sighting, err := i.lookAtUnready(ctx, node)
	if err != nil || sighting != inventory.Missing {
		return true, err
	}
	// Without a providerID, the missing Droplet is only a guess from the name. Another may have that name by now.
	if node.Spec.ProviderID == "" {
		return true, nil
	}
	absent, err := i.Droplets.ProveAbsent(ctx, droplet.ID)
	return !absent, err
}

// InstanceShutdown reports whether the Droplet is off.
func (i *Instances) InstanceShutdown(ctx context.Context, node *corev1.Node) (bool, error) {
	droplet, _, err := i.lookAtUnready(doapi.WithPriority(ctx, model.ForPolling), node)
	return droplet.Off, err
}

func (i *Instances) lookAtUnready(ctx context.Context, node *corev1.Node) (model.Droplet, inventory.Sighting, error) {
	droplet, sighting, err := i.look(ctx, node, max(unreadyAge, i.paceOf(node)), unready)
	if errors.Is(err, nodes.ErrNoMatch) {
		err = nil // without an ID there can be no proof, so the Node stays
	}
	return droplet, sighting, err
}

// paceOf returns how long to reuse an answer about a Node that is not Ready. The more calls it takes to ask about all
// such Nodes, the longer that is.
func (i *Instances) paceOf(node *corev1.Node) time.Duration {
	if node.Spec.ProviderID != "" {
		return time.Duration(i.Droplets.Cost(len(i.dropletsOf(unready)))) * unreadyCallGap
	}
	var names []string
	for _, n := range i.nodesWhere(unready) {
		if n.Spec.ProviderID == "" {
			names = append(names, n.Name)
		}
	}
	return time.Duration(i.Droplets.SearchCost(names)) * searchCallGap
}

// look returns a Node's Droplet. If that takes a read, it covers the Node's peers, who are asked about next.
func (i *Instances) look(
	ctx context.Context,
	node *corev1.Node,
	maxAge time.Duration,
	peers func(*corev1.Node) bool,
) (model.Droplet, inventory.Sighting, error) {
	id, err := nodes.DropletOf(ctx, i.Droplets, node, maxAge)
	ids := []model.DropletID{id}
	if err == nil && len(i.Droplets.Stale(ids, maxAge)) > 0 {
		ids = append(ids, i.dropletsOf(peers)...)
		slices.Sort(ids)
		err = i.Droplets.Load(ctx, slices.Compact(ids), maxAge)
	}
	if err != nil {
		return model.Droplet{}, inventory.Unread, fmt.Errorf("finding the Droplet of Node %s: %w", node.Name, err)
	}
	droplet, sighting := i.Droplets.Peek(id)
	return droplet, sighting, nil
}

func (i *Instances) dropletsOf(keep func(*corev1.Node) bool) []model.DropletID {
	return nodes.ProviderIDs(i.nodesWhere(keep))
}

func (i *Instances) nodesWhere(keep func(*corev1.Node) bool) []*corev1.Node {
	all, _ := i.Nodes.List(labels.Everything()) // a lister cannot fail
	return slices.DeleteFunc(all, func(n *corev1.Node) bool { return !keep(n) })
}

func joining(node *corev1.Node) bool {
	return slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool {
		return t.Key == cloudproviderapi.TaintExternalCloudProvider
	})
}

func unready(node *corev1.Node) bool { return !nodes.Ready(node) }
