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
	cloudproviderapi "k8s.io/cloud-provider/api"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// ErrNoMatch means that a Node without a providerID is named like no Droplet.
var ErrNoMatch = errors.New(
	"it has no providerID, and no Droplet has its name as name or address; rename one of them, " +
		"or set kubelet's --provider-id",
)

type match struct {
	id  model.DropletID
	err error
}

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
			"it has no providerID, and a Droplet's name is not enough while %w; if the token is right, "+
				"set the Node's providerID",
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

// narrow picks a Node's Droplet from several of the same name: by the Node's addresses, then by its region and VPC,
// then by letter case. A cluster may span regions, so a Droplet elsewhere is ruled out only if the Node has addresses
// and none of them is that Droplet's.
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
		kept := where(prefer)
		if len(kept) > 0 {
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

// holds reports whether a match is still good, given what has been read since it was made.
func (m match) holds(droplets *inventory.Droplets, node *corev1.Node) bool {
	if node.Spec.ProviderID != "" {
		return true
	}
	if m.id == 0 {
		return false
	}
	droplet, _ := droplets.Peek(m.id)
	return droplet.AnswersTo(node.Name) && !droplet.Archived && !droplets.Elsewhere(m.id)
}

// matchAll finds each Node's Droplet. Names without a good match are searched for again. The more of them there are,
// the less often that happens, so that all the searches together cost about two calls in each retryAfter.
func matchAll(
	ctx context.Context,
	droplets *inventory.Droplets,
	nodes []*corev1.Node,
	retryAfter time.Duration,
) []match {
	known := ProviderIDs(nodes)
	if len(known) < len(nodes) {
		// These Droplets show the cluster's region and VPC, which narrow the search. Resolve reports any error.
		_ = droplets.Load(ctx, known, usableFor)
	}
	matches := make([]match, len(nodes))
	var unmatched []string
	for i, node := range nodes {
		m := &matches[i]
		m.id, m.err = DropletOf(ctx, droplets, node, usableFor)
		if !m.holds(droplets, node) {
			unmatched = append(unmatched, node.Name)
		}
	}
	retryAfter *= time.Duration(droplets.SearchCost(unmatched) / 2)
	for i, node := range nodes {
		m := &matches[i]
		if !m.holds(droplets, node) {
			m.id, m.err = DropletOf(ctx, droplets, node, retryAfter)
		}
	}
	return matches
}
