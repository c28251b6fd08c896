// Package routes decides which addresses the Nodes must claim with a local route, and publishes them for the node
// agent.
//
// A missing route stops a network load balancer's traffic. A route too many cuts the cluster off from
// whoever really has that address. So an entry is added, and removed, only on evidence.
package routes

import (
	"cmp"
	"net/netip"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/routelist"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// List returns the network load balancers that have a Droplet of this cluster, and that one of this controller's
// bindings holds or the history records as let go. Where the account leaves doubt, the previous list stands.
// isShown reports whether any owner publishes an IP. The result is ordered by ID.
func List(s ownership.Snapshot, isShown func(ip string) bool, previous []routelist.Entry) []routelist.Entry {
	listed := make(map[model.LBID]routelist.Entry, len(previous))
	for _, entry := range previous {
		listed[model.LBID(entry.ID)] = entry
	}
	ids := sets.KeySet(listed).Union(s.Past.LetGo)
	for _, b := range s.Bindings.All() {
		for _, held := range ownership.Exclusives(b) {
			if held.LB != "" {
				ids.Insert(held.LB)
			}
		}
	}

	var entries []routelist.Entry
	for _, id := range sets.List(ids) {
		if s.LBs.Absent(id) {
			continue
		}
		c := candidate{Snapshot: s, isShown: isShown, id: id, lb: s.LBs.Get(id), holder: s.Bindings.Holder(id, "")}
		c.previous, c.wasListed = listed[id]
		entry, needed := c.entry()
		if needed {
			entries = append(entries, entry)
		}
	}
	return entries
}

// candidate is a load balancer that may need a route.
type candidate struct {
	ownership.Snapshot
	isShown func(ip string) bool
	id      model.LBID
	// lb is nil if the account has not been read, or the latest list left it out.
	lb *model.LoadBalancer
	// holder is nil if no binding holds it.
	holder    *v1alpha1.LoadBalancerBinding
	previous  routelist.Entry
	wasListed bool
}

func (c candidate) entry() (entry routelist.Entry, needed bool) {
	if !c.isOursToList() {
		return routelist.Entry{}, false
	}
	if c.lb == nil {
		return c.previous, c.wasListed
	}
	if !c.isNetworkLB() || !c.sendsToOurDroplets() {
		return routelist.Entry{}, false
	}
	// A reply may leave out any field, and a load balancer's addresses and network never change.
	entry = routelist.Entry{
		ID:       string(c.id),
		IPv4:     cmp.Or(address(c.lb.IP), c.previous.IPv4),
		IPv6:     cmp.Or(address(c.lb.IPv6), c.previous.IPv6),
		Internal: c.lb.Network == model.Internal || c.previous.Internal,
	}
	return entry, entry.Validate() == nil
}

func (c candidate) isOursToList() bool {
	if c.holder != nil && c.holder.Spec.Class == c.Class {
		return true
	}
	if c.holder == nil && c.Past.LetGo.Has(c.id) {
		return true
	}
	// The binding was deleted by mistake, or is moving to another class. The Service's traffic must not stop meanwhile.
	return c.wasListed && c.isShown(c.previous.IPv4.String())
}

func (c candidate) isNetworkLB() bool {
	if c.lb.Type != "" {
		return c.lb.Type == model.RegionalNetwork
	}
	return c.wasListed || c.inUse() && model.Type(c.holder.Status.Type) == model.RegionalNetwork
}

func (c candidate) sendsToOurDroplets() bool {
	backends := c.lb.Backends
	switch {
	case slices.ContainsFunc(backends.Droplets, c.IsOurs):
		return true
	case c.holder != nil && c.holder.Spec.Taken:
		return false
	case len(backends.Droplets) > 0:
		// One of them may belong to a Node whose Droplet could not be looked up.
		return c.wasListed && !c.AllNodes
	case c.lb.Unknown.Has(model.DropletsField):
		return c.wasListed || c.inUse()
	default:
		// Droplets join by tag without a write to the load balancer, so the last reply may not show them yet.
		return backends.Tag != "" && c.inUse()
	}
}

func (c candidate) inUse() bool { return c.holder != nil && isInUse(c.holder, c.id) }

// isInUse reports whether the controller keeps this cluster's Droplets on a load balancer that a binding holds.
func isInUse(b *v1alpha1.LoadBalancerBinding, id model.LBID) bool {
	return b.Spec.LoadBalancerID == string(id) && b.Spec.Released == "" && !b.Spec.Taken
}

// lastSeen stands in for a previous list that is missing or damaged. It has what the bindings last saw.
func lastSeen(s ownership.Snapshot) []routelist.Entry {
	var entries []routelist.Entry
	for _, b := range s.Bindings.All() {
		entry := routelist.Entry{
			ID:       b.Spec.LoadBalancerID,
			IPv4:     address(b.Status.IP),
			IPv6:     address(b.Status.IPv6),
			Internal: model.Network(b.Status.Network) == model.Internal,
		}
		// Until a new load balancer has an address, the status may show that of the one before.
		serving := isInUse(b, model.LBID(entry.ID)) && b.Spec.ProvisioningSince == nil && entry.Validate() == nil
		if serving && b.Spec.Class == s.Class && model.Type(b.Status.Type) == model.RegionalNetwork {
			entries = append(entries, entry)
		}
	}
	return entries
}

// address returns the zero value for text that is not an IP address.
func address(text string) netip.Addr {
	addr, _ := netip.ParseAddr(text)
	return addr
}
