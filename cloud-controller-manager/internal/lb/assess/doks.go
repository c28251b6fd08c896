package assess

import (
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
)

// DOKSNodeLabel is on every Node of DigitalOcean Kubernetes (DOKS).
const DOKSNodeLabel = "doks.digitalocean.com/node-id"

// onDOKS reports whether any possible backend is managed by DOKS, which would take a backend tag off its Droplet.
func (w World) onDOKS() bool {
	return slices.ContainsFunc(w.Nodes.Candidates, func(n lbspec.Node) bool { return n.Labels[DOKSNodeLabel] != "" })
}

// tagModeOnDOKS names no Node, so that replacing one does not make a new Warning.
func tagModeOnDOKS() annotation.Problem {
	return annotation.Problem{
		Severity: annotation.Ineffective,
		Key:      "LB_BACKEND_MODE",
		Value:    "tag",
		Detail:   "cannot work on DigitalOcean Kubernetes, which takes unknown tags off its Droplets, so the backends go by Droplet IDs; remove the setting from the controller",
	}
}
