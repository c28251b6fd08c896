package ownership

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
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
func (s Surroundings) IsOurs(id model.DropletID) bool {
	return s.Droplets.Has(id) || s.Past.Droplets.Has(id)
}

// UseOf classifies a load balancer's backends.
func (s Surroundings) UseOf(lb *model.LoadBalancer) Use {
	ours, all := 0, len(lb.Backends.Droplets)
	for _, id := range lb.Backends.Droplets {
		if s.IsOurs(id) {
			ours++
		}
	}
	switch tag := lb.Backends.Tag; {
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

// HasOurs reports whether a load balancer has a Droplet of this cluster.
func (u Use) HasOurs() bool { return u == Ours || u == Mixed }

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
		"its type is %q, and Mooring manages only %s and %s",
		lb.Type,
		model.Regional,
		model.RegionalNetwork,
	)
}

// Elsewhere says why a load balancer is not a regional one in the cluster's region and VPC, if so.
func (s Surroundings) Elsewhere(lb *model.LoadBalancer) string {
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
func (s Surroundings) IsTaken(b *v1alpha1.LoadBalancerBinding, lb *model.LoadBalancer) bool {
	if b.Spec.Taken {
		// A former Node does not give it back: it may have moved to the other cluster.
		return !slices.ContainsFunc(lb.Backends.Droplets, s.Droplets.Has)
	}
	return s.UseOf(lb) == Foreign && s.AllNodes
}

// busy says why a load balancer that is asked for is not idle, if so.
func (e Evidence) busy(lb *model.LoadBalancer) string {
	b, held := e.Binding, e.heldID() == lb.ID
	holder := e.Bindings.Holder(lb.ID, e.bindingName())
	switch use := e.UseOf(lb); {
	case use == Ours && (held || holder != nil || e.wasLetGo(lb)):
		return ""
	case use != Empty:
		return "it " + use.String()
	case held && b.Spec.Taken || b != nil && b.Spec.AwaitedID == string(lb.ID):
		return "it has been in use elsewhere, and may have no backends only for now"
	case lb.Region == "" || lb.VPC == "" && e.VPC != "":
		return "DigitalOcean does not show its region or VPC"
	}
	return ""
}

// wasLetGo goes by the record, and by the disowned Services that it may not have yet.
func (e Evidence) wasLetGo(lb *model.LoadBalancer) bool {
	return e.Past.LetGo.Has(lb.ID) || slices.ContainsFunc(e.Mentioning(lb), func(svc *corev1.Service) bool {
		return annotation.IdentityOf(svc.Annotations).Disown && slices.Contains(e.ServedBy(svc), lb)
	})
}

// ServedBy returns the load balancers that serve a Service of any class, going by the Service alone.
func (s Surroundings) ServedBy(svc *corev1.Service) []*model.LoadBalancer {
	id := annotation.IdentityOf(svc.Annotations)
	e := Evidence{
		Surroundings: s,
		Service:      svc,
		Identity:     id,
		Judged:       report.Judged(svc),
		UIDName:      lbspec.UIDName(svc),
		Name:         id.Name,
	}
	return slices.DeleteFunc(
		e.candidates(),
		func(lb *model.LoadBalancer) bool { return !s.UseOf(lb).HasOurs() || !e.serves(lb) },
	)
}

// ShownBy returns the Services, of any class, whose status has a load balancer's address. A hostname does not tell
// which load balancer it stands for, so namesake, which may be nil, is looked at too.
func (s Surroundings) ShownBy(lb *model.LoadBalancer, namesake *corev1.Service) []*corev1.Service {
	return slices.DeleteFunc(append(s.Mentioning(lb), namesake), func(svc *corev1.Service) bool {
		if svc == nil || svc.Spec.Type != corev1.ServiceTypeLoadBalancer || svc.Namespace == v1alpha1.SharedNamespace {
			return true
		}
		return !Publishes(svc, annotation.IdentityOf(svc.Annotations).Hostname, lb)
	})
}
