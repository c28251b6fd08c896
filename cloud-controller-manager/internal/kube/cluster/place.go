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

// Locate fills in what the settings leave open from the Nodes. Where Nodes disagree,
// the place recorded earlier decides if it is among theirs. With an error, Place has what is known.
func Locate(set, recorded Place, nodes []desired.Node) (Place, error) {
	place := set
	var err error
	agree := func(what, setting, before string, of func(desired.Node) string) string {
		values := sets.New[string]()
		for _, node := range nodes {
			values.Insert(of(node))
		}
		switch list := sets.List(values.Delete("")); {
		case len(list) == 0:
		case len(list) == 1:
			return list[0]
		case slices.Contains(list, before):
			return before
		default:
			err = fmt.Errorf("the Nodes disagree on the cluster's %s: %q; set %s", what, list, setting)
		}
		return ""
	}

	if place.Region == "" {
		place.Region = agree(
			"region",
			"REGION",
			recorded.Region,
			func(n desired.Node) string { return n.Labels[corev1.LabelTopologyRegion] },
		)
	}
	if place.Region == "" && err == nil {
		place.Region = agree("region", "REGION", recorded.Region, func(n desired.Node) string { return n.Droplet.Region })
	}
	if place.Region == "" && err == nil {
		// The metadata service tells where this process runs, so it may not answer for Droplets that are only unread.
		if err = errNoRegion; slices.ContainsFunc(nodes, func(n desired.Node) bool { return n.Doubtful }) {
			err = errUnread
		}
	}
	if place.VPC != "" || err != nil {
		return place, err
	}
	place.VPC = agree("VPC", "DO_CLUSTER_VPC_ID", recorded.VPC, func(n desired.Node) string {
		if n.Droplet.Region != place.Region {
			return ""
		}
		return n.Droplet.VPC
	})
	// Droplets from before VPCs have none, and leave the choice to the API. A reply may also leave it out.
	inRegion := func(n desired.Node) bool { return n.Droplet.Region == place.Region }
	if err == nil && !slices.ContainsFunc(nodes, inRegion) {
		err = fmt.Errorf(
			"%w: no Node has a Droplet in the region %q; add a Node, correct REGION, or set DO_CLUSTER_VPC_ID",
			errNoVPC,
			place.Region,
		)
	}
	if err == nil && place.VPC == "" && recorded.Region == place.Region {
		place.VPC = recorded.VPC
	}
	return place, err
}
