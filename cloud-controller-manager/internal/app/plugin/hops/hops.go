// Package hops follows a request from a load balancer to a Pod, and says where it stops. It is pure.
package hops

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/endpoints"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Facts is what was read.
// Each field that ends in Unread says, as a sentence, why the field above it is not known.
type Facts struct {
	Now time.Time
	// Targets has the Service, or the members of a SharedLoadBalancer.
	Targets []Target
	// HealthSource is the member whose health check a shared load balancer uses, or nil.
	HealthSource *Target

	// Binding holds the load balancer. It is nil if there is none, or it may not be read.
	Binding *v1alpha1.LoadBalancerBinding
	// Assigned is set if the binding or the Service says that there is a load balancer.
	Assigned bool
	// LB is a live read. It is nil, without LBUnread, if the load balancer does not exist.
	LB       *model.LoadBalancer
	LBUnread string
	// Differences are the fields that the controller has yet to write.
	Differences []diff.Field

	Certificates       []model.Certificate
	CertificatesUnread string
	// Nodes has those with a Droplet, by name.
	Nodes map[string]Node
	// Samples has DigitalOcean's last health check of each backend, by its name for that.
	Samples       map[string]bool
	SamplesUnread string
}

// Target is a Service that requests are meant for.
type Target struct {
	Service    *corev1.Service
	Pods       endpoints.Census
	PodsUnread string
}

func (t Target) name() string { return t.Service.Namespace + "/" + t.Service.Name }

func (t Target) isLocal() bool {
	return t.Service.Spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal
}

func (t Target) hasNoReadyPod() bool { return t.PodsUnread == "" && t.Pods.Ready == 0 }

// Node is a Node with its Droplet.
type Node struct {
	Droplet model.Droplet
	Ready   bool
	// LacksAgent is set if the Node needs the node agent, and is known not to run it.
	LacksAgent bool
}

// Name identifies a hop.
type Name string

// The hops.
const (
	LoadBalancer Name = "Load balancer"
	Access       Name = "Who may enter"
	Ports        Name = "Ports"
	Nodes        Name = "Nodes"
	HealthCheck  Name = "Health check"
	Pods         Name = "Pods"
)

// State says whether requests get through a hop.
type State string

// The states.
const (
	OK     State = "OK"
	Broken State = "Broken"
	// Differs is not known to stop requests, but is not what the Service asks for.
	Differs   State = "Differs"
	Unchecked State = "Unchecked"
)

// The reasons for which a hop is not OK, besides those that conditions have too.
const (
	NoLoadBalancer     = "NoLoadBalancer"
	NobodyAllowed      = "NobodyAllowed"
	NoForwardingRule   = "NoForwardingRule"
	WrongTargetPort    = "WrongTargetPort"
	CertificateExpired = "CertificateExpired"
	NoBackends         = "NoBackends"
	NoReadyNode        = "NoReadyNode"
	NoHealthyBackend   = "NoHealthyBackend"
	HealthSourceDown   = "HealthSourceDown"
	NoEndpoints        = "NoEndpoints"
	NoLocalEndpoints   = "NoLocalEndpoints"
	NoTargetPort       = "NoTargetPort"
	OutOfSync          = "OutOfSync"
)

// repairAdvice is for whatever the controller puts right by itself.
const repairAdvice = "The controller repairs that within LB_RESYNC_PERIOD, unless LB_DRIFT_POLICY is report " +
	"or a condition says what stops it."

// Hop is one step of a request's way.
type Hop struct {
	Name   Name   `json:"name"`
	State  State  `json:"state"`
	Detail string `json:"detail,omitempty"`
	// Reason is set if the hop is broken or differs.
	Reason string `json:"reason,omitempty"`
	// Unread says why all or a part of the hop was not checked.
	Unread string `json:"unread,omitempty"`
	// Advice gives the cause and the fix, for a hop that has a Reason.
	Advice []string `json:"-"`
}

// broken returns the hop as broken. One that is broken already keeps its first reason.
func (h Hop) broken(reason, format string, args ...any) Hop {
	if h.State != Broken {
		h.State, h.Reason, h.Advice = Broken, reason, []string{fmt.Sprintf(format, args...)}
	}
	return h
}

// unchecked returns the hop as not fully checked. One that is broken stays so.
func (h Hop) unchecked(why string) Hop {
	if h.State != Broken {
		h.State, h.Unread = Unchecked, why
	}
	return h
}

// Path has the hops in the order that a request takes them.
type Path []Hop

// First returns the first hop in a state, or nil.
func (p Path) First(state State) *Hop {
	i := slices.IndexFunc(p, func(h Hop) bool { return h.State == state })
	if i < 0 {
		return nil
	}
	return &p[i]
}

// Named returns a hop, or the zero Hop.
func (p Path) Named(name Name) Hop {
	for _, hop := range p {
		if hop.Name == name {
			return hop
		}
	}
	return Hop{}
}

// Follow judges each hop.
func Follow(f Facts) Path {
	path := Path{f.loadBalancer(), f.access(), f.ports(), f.nodes(), f.healthCheck(), f.pods()}
	for i, hop := range path {
		path[i] = hop.differing(f.Differences)
	}
	return path
}

func (h Hop) differing(differences []diff.Field) Hop {
	for _, field := range differences {
		if hopOf(field) != h.Name || h.State == Broken {
			continue
		}
		h.State, h.Reason = Differs, OutOfSync
		advice := fmt.Sprintf("The load balancer differs from what is asked for, in its %s. %s", field, repairAdvice)
		h.Advice = append(h.Advice, advice)
	}
	return h
}

func hopOf(field diff.Field) Name {
	switch field {
	case diff.Firewall:
		return Access
	case diff.Rules, diff.Ciphers, diff.RedirectToHTTPS, diff.ProxyProtocol:
		return Ports
	case diff.Backends:
		return Nodes
	case diff.HealthCheck:
		return HealthCheck
	}
	return LoadBalancer
}

// unread says why some fields of the load balancer are not known. It is empty if they are.
func (f Facts) unread(fields model.Fields) string {
	switch {
	case f.LB == nil && f.Assigned && f.LBUnread != "":
		return f.LBUnread
	case f.LB == nil:
		return "There is no load balancer."
	case f.LB.Unknown.Has(fields):
		return "DigitalOcean's reply leaves that out."
	}
	return ""
}
