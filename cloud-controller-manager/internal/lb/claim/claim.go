// Package claim turns what users write into the owners and claims that the engine works on.
//
// An owner is a Service or a SharedLoadBalancer. A claim is one owner's right to one load balancer.
package claim

import (
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Claim is one owner's right to one load balancer, recorded by one binding.
type Claim struct {
	// Binding is the name of that binding, which need not exist yet.
	Binding string
	// Owner is nil once the owner has gone, or is no longer this controller's concern.
	Owner *Owner
	// LastOwner is whatever now has the name of the binding's last owner, whether or not it is this controller's concern.
	LastOwner *Owner
	// Members are the Services that name a SharedLoadBalancer or hold its ports, ordered by name.
	Members []Member
}

// Member is a Service that names a SharedLoadBalancer, or holds some of its ports.
type Member struct {
	*Owner
	// Joins is set if the Service asks to be on that SharedLoadBalancer now.
	Joins bool
}

// Standing is how things stand for a member. The SharedLoadBalancer's claim works it out, and the member's own claim
// acts on it.
type Standing struct {
	// Digest is that of the version of the Service which it is about.
	Digest string
	// Served is set once the shared load balancer forwards a port of the Service.
	Served bool
	// Takes is the member's own load balancer, if the SharedLoadBalancer asks for it and would forward all its ports.
	Takes model.LBID
	// Report is what the Service is to be told.
	Report report.Report
}
