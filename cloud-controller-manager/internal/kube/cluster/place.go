// Package cluster works out who and where the cluster is, and publishes it.
package cluster

import (
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
)

// Place is where the cluster's load balancers go.
type Place struct{ Region, VPC string }

var (
	errNoRegion = errors.New(
		"the cluster's region is unknown: no Node has the " + corev1.LabelTopologyRegion + " label or a Droplet, " +
			"and the metadata service gave no answer; set REGION",
	)
	errUnread = errors.New(
		"the cluster's region is unknown: the Nodes' Droplets cannot be read; check the token, or set REGION",
	)
	errNoVPC = errors.New("the cluster's VPC is unknown")
)

// Locate takes from the Nodes what the settings leave open. Where Nodes disagree, the place that was recorded earlier
// decides, if some of them are there. With an error, Place has what is known.
func Locate(set, recorded Place, nodes []*desired.Node) (Place, error) {
	place := set
	var err error
	if place.Region == "" {
		place.Region, err = regionOf(nodes, recorded.Region)
	}
	if err != nil || place.VPC != "" {
		return place, err
	}

	vpcs := sets.New[string]()
	for _, node := range nodes {
		if node.Droplet.Region == place.Region {
			vpcs.Insert(node.Droplet.VPC)
		}
	}
	if len(vpcs) == 0 {
		return place, fmt.Errorf(
			"%w: no Node has a Droplet in the region %q; add a Node, correct REGION, or set DO_CLUSTER_VPC_ID",
			errNoVPC, place.Region)
	}
	place.VPC, err = agreed(vpcs, recorded.VPC, "VPC", "DO_CLUSTER_VPC_ID")
	// A reply may leave out the VPC. Droplets from before VPCs have none at all, and then the API chooses.
	if err == nil && place.VPC == "" && recorded.Region == place.Region {
		place.VPC = recorded.VPC
	}
	return place, err
}

// regionOf goes by the Nodes' labels and, if none has the label, by their Droplets.
func regionOf(nodes []*desired.Node, recorded string) (string, error) {
	byLabel, byDroplet := sets.New[string](), sets.New[string]()
	for _, node := range nodes {
		byLabel.Insert(node.Labels[corev1.LabelTopologyRegion])
		byDroplet.Insert(node.Droplet.Region)
	}
	for _, regions := range []sets.Set[string]{byLabel, byDroplet} {
		region, err := agreed(regions, recorded, "region", "REGION")
		if region != "" || err != nil {
			return region, err
		}
	}
	// After errNoRegion the metadata service is asked. That tells only where this process runs, so it must not answer
	// for Droplets that exist and could not be read.
	if slices.ContainsFunc(nodes, func(n *desired.Node) bool { return n.Doubtful }) {
		return "", errUnread
	}
	return "", errNoRegion
}

// agreed returns the value that the Nodes have, or "" if they have none. Of several, it returns the recorded one.
func agreed(values sets.Set[string], recorded, what, setting string) (string, error) {
	list := sets.List(values.Delete(""))
	switch {
	case len(list) == 0:
		return "", nil
	case len(list) == 1:
		return list[0], nil
	case slices.Contains(list, recorded):
		return recorded, nil
	}
	return "", fmt.Errorf("the Nodes disagree on the cluster's %s: %q; set %s", what, list, setting)
}
