package assess

import (
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// This file decides when a load balancer names its backends by a Droplet tag, and which Droplets that tag must be on.

// DOKSNodeLabel is on every Node of DigitalOcean Kubernetes (DOKS).
const DOKSNodeLabel = "doks.digitalocean.com/node-id"

func withBackendTag(s *snapshot.Snapshot, a Assessment) Assessment {
	switch {
	case a.Desired.NoBackends && a.Live != nil:
		a.Desired.Spec.Backends = a.Live.Backends
	case s.BackendTags == nil:
	case isDOKS(s.Nodes):
		a.Desired.Problems = append(a.Desired.Problems, tagModeOnDOKS()).Sorted()
		a.Problems = append(slices.Clone(a.Problems), tagModeOnDOKS()).Sorted()
	case !a.Desired.NoBackends:
		tag, isUsable := s.BackendTags.For(a.Desired.BackendRule)
		a.BackendTag = tag
		// A Droplet that cannot be read is not tagged, and would drop out in a move to the tag.
		movesToTag := a.Live != nil && a.Live.Backends.Tag != tag
		wouldLoseDroplet := movesToTag && s.Nodes.Doubtful.HasAny(a.Desired.Spec.Backends.Droplets...)
		if isUsable && !a.Desired.Exceptional() && !wouldLoseDroplet {
			a.Desired.Spec.Backends.Tag = tag
		}
	}
	a.Desired.Fallback.Backends = a.Desired.Spec.Backends
	return a
}

// isDOKS reports whether any possible backend is managed by DOKS, which would take a backend tag off its Droplet.
func isDOKS(nodes *desired.Nodes) bool {
	return slices.ContainsFunc(nodes.Candidates, func(n *desired.Node) bool { return n.Labels[DOKSNodeLabel] != "" })
}

// tagModeOnDOKS names no Node, so that replacing one does not make a new Warning.
func tagModeOnDOKS() annotation.Problem {
	return annotation.Problem{
		Severity: annotation.Ineffective,
		Key:      "LB_BACKEND_MODE",
		Value:    "tag",
		Detail: "cannot work on DigitalOcean Kubernetes, which takes unknown tags off its Droplets, " +
			"so the backends go by Droplet IDs; remove the setting from the controller",
	}
}

// TagNeeds returns the Droplets that BackendTag must be on.
// Until the load balancer has left the tag for an exception, that includes the exception's Droplets.
func (a Assessment) TagNeeds() []model.DropletID {
	if a.Live != nil && a.Live.Backends.Tag == a.BackendTag {
		return slices.Concat(a.Desired.Ordinary, a.Desired.Spec.Backends.Droplets)
	}
	return a.Desired.Ordinary
}

// Unaccounted returns the leaving Nodes' Droplets that no tag may lose yet. A Local Service may need them, and TagNeeds
// cannot tell if its load balancer does not show, or is on a tag that the Service has no say in.
func (a Assessment) Unaccounted(s *snapshot.Snapshot) []model.DropletID {
	owner := s.Claim.Owner
	if owner == nil || !owner.IsLocal() || !owner.IsBoundBy(a.Binding) {
		return nil
	}
	isHidden := a.Live == nil && a.Decision.Verdict == ownership.Unsure
	isOnOtherTag := a.Live != nil && a.Live.Backends.Tag != "" && (!a.Owns() || a.Live.Backends.Tag != a.BackendTag)
	if !isHidden && !isOnOtherTag {
		return nil
	}
	var ids []model.DropletID
	pods := s.Pods[owner.Key]
	for _, node := range s.Nodes.Candidates {
		mayServe := pods == nil || pods.Serving.Has(node.Name)
		if (node.Leaving || node.Cordoned) && mayServe {
			ids = append(ids, node.Droplet.ID)
		}
	}
	return ids
}
