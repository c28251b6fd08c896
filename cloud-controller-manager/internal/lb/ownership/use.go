package ownership

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Use says whom a load balancer sends its traffic to.
type Use int

// The uses.
const (
	// UnknownUse is that of a load balancer whose backends the API does not show.
	UnknownUse Use = iota
	Empty
	// Reserved has no Droplets, and a tag that is not of Mooring's making.
	Reserved
	// Ours has only Droplets that are or were Nodes here, Foreign only others, and Mixed both.
	Ours
	Mixed
	Foreign
)

// IsOurs reports whether a Droplet is or was a Node here.
func (s Snapshot) IsOurs(id model.DropletID) bool {
	return s.Droplets.Has(id) || s.Past.Droplets.Has(id)
}

// UseOf classifies a load balancer's backends.
func (s Snapshot) UseOf(lb *model.LoadBalancer) Use {
	ours, all := 0, len(lb.Backends.Droplets)
	for _, id := range lb.Backends.Droplets {
		if s.IsOurs(id) {
			ours++
		}
	}
	tag := lb.Backends.Tag
	switch {
	case ours > 0 && ours == all:
		return Ours
	case ours > 0:
		return Mixed
	case all > 0:
		return Foreign
	case lb.Unknown.Has(model.DropletsField | model.TagField):
		return UnknownUse
	case tag != "" && !strings.HasPrefix(tag, model.BackendTagPrefix):
		return Reserved
	}
	return Empty
}

// HasOurDroplet reports whether the use is Ours or Mixed. Unlike UseOf, it need not look at every Droplet.
func (s Snapshot) HasOurDroplet(lb *model.LoadBalancer) bool {
	return slices.ContainsFunc(lb.Backends.Droplets, s.IsOurs)
}

// isForeign reports whether the use is Foreign.
func (s Snapshot) isForeign(lb *model.LoadBalancer) bool {
	return len(lb.Backends.Droplets) > 0 && !s.HasOurDroplet(lb)
}

// String completes a sentence that begins "it".
func (u Use) String() string {
	return [...]string{
		UnknownUse: "may be in use: DigitalOcean does not show its backends",
		Empty:      "has no backends",
		Reserved:   "waits for Droplets that somebody else tags",
		Ours:       "is in use on this cluster's Droplets",
		Mixed:      "is in use on this cluster's Droplets and on others",
		Foreign:    "serves Droplets that are not this cluster's",
	}[u]
}

// unsupportedType says why Mooring leaves a load balancer of an unsupported type alone.
func unsupportedType(lb *model.LoadBalancer) string {
	return fmt.Sprintf(
		"its type is %q, and Mooring manages only %s and %s", lb.Type, model.Regional, model.RegionalNetwork)
}

// Elsewhere says why a load balancer is not a regional one in the cluster's region and VPC, if so.
func (s Snapshot) Elsewhere(lb *model.LoadBalancer) string {
	switch {
	case lb.Type.Unsupported():
		return unsupportedType(lb)
	case lb.Region != s.Region && lb.Region != "":
		return fmt.Sprintf("it is in region %q, and the cluster is in %q", lb.Region, s.Region)
	case lb.VPC != s.VPC && lb.VPC != "" && s.VPC != "":
		return fmt.Sprintf("it is in VPC %q, and the cluster is in %q", lb.VPC, s.VPC)
	}
	return ""
}

// IsTaken reports whether another cluster has taken the load balancer that a binding holds.
func (s Snapshot) IsTaken(b *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer) bool {
	if b.Spec.Taken {
		// Only a present Node shows that it is ours again. A former Node may have moved to the other cluster.
		return !slices.ContainsFunc(lb.Backends.Droplets, s.Droplets.Has)
	}
	return s.isForeign(lb) && s.AllNodes
}

// Forwards reports whether a load balancer may send traffic to this cluster, now or once it is built.
func (s Snapshot) Forwards(lb *model.LoadBalancer) bool {
	use := s.UseOf(lb)
	nextNodeJoins := use == Empty && lb.Backends.Tag != ""
	neverWorked := lb.Status == model.Errored && lb.IP == ""
	return (s.HasOurDroplet(lb) || use == UnknownUse || nextNodeJoins) && !neverWorked
}

// Mentioning returns the owners that have a load balancer's ID, name or address.
func (s Snapshot) Mentioning(lb *model.LoadBalancer) []*claim.Owner {
	keys := claim.MentionsOfLB(lb)
	return slices.DeleteFunc(slices.Clone(s.Owners), func(owner *claim.Owner) bool {
		return !slices.ContainsFunc(owner.Mentions(), func(key claim.Mention) bool { return slices.Contains(keys, key) })
	})
}

// wasLetGo reports whether an owner in this cluster has let go of a load balancer.
// The cluster's history may not have it yet, so it also counts if it still serves a disowned owner.
func (s Snapshot) wasLetGo(lb *model.LoadBalancer) bool {
	return s.Past.LetGo.Has(lb.ID) || slices.ContainsFunc(s.Mentioning(lb), func(owner *claim.Owner) bool {
		return owner.Settings.Identity.Disown && slices.Contains(s.ServedBy(owner), lb)
	})
}

// ServedBy returns the load balancers that serve an owner of any class, going by the owner alone.
func (s Snapshot) ServedBy(owner *claim.Owner) []*model.LoadBalancer {
	f := Facts{Snapshot: s, Owner: owner, Name: owner.Settings.Identity.Name}
	return slices.DeleteFunc(f.Candidates(), func(lb *model.LoadBalancer) bool {
		return !s.HasOurDroplet(lb) || !f.serves(lb)
	})
}

// ShownBy returns the Services, of any class, whose status has a load balancer's address. A hostname does not tell
// which load balancer it stands for, so lastOwner, which may be nil, is looked at too.
func (s Snapshot) ShownBy(lb *model.LoadBalancer, lastOwner *claim.Owner) []*claim.Owner {
	return slices.DeleteFunc(append(s.Mentioning(lb), lastOwner), func(owner *claim.Owner) bool {
		return owner == nil || owner.IsShared() || !owner.IsLoadBalancer || !Publishes(owner, lb)
	})
}
