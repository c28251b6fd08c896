package agent

import (
	"maps"
	"net/netip"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/routelist"
)

// loopbackLink is the index of lo in every network namespace.
const loopbackLink = 1

// wanted is what the controllers ask for.
type wanted struct {
	// addresses says of each whether its load balancer is internal.
	addresses map[netip.Addr]bool
	// complete is set if every list could be read. Only then may a route be removed.
	complete bool
}

// next takes in a version of the ConfigMap. If some of it cannot be read, all that was wanted before stays wanted.
func (w wanted) next(data map[string]string) (wanted, error) {
	entries, err := routelist.DecodeAll(data)
	next := wanted{addresses: map[netip.Addr]bool{}, complete: err == nil}
	if !next.complete {
		maps.Copy(next.addresses, w.addresses)
	}
	for _, entry := range entries {
		for _, address := range entry.Addresses() {
			next.addresses[address] = entry.Internal
		}
	}
	return next, err
}

// localRoute makes the Node accept packets for one address.
type localRoute struct {
	address netip.Addr
	link    int
}

// unicastRoute is an ordinary route of the main table.
type unicastRoute struct {
	to           netip.Prefix
	link, metric int
}

// tables is what the kernel's routing tables hold.
type tables struct {
	// ours are the local routes that an agent added, and foreign all others.
	ours, foreign []localRoute
	unicast       []unicastRoute
}

// linkTowards returns the interface through which the Node would reach an address that it did not claim. On a Droplet
// that is eth1 for an internal load balancer and otherwise eth0, as in DigitalOcean's guide, whatever they are named.
func (t tables) linkTowards(address netip.Addr) int {
	best := unicastRoute{link: loopbackLink}
	for _, route := range t.unicast {
		longer := route.to.Bits() > best.to.Bits()
		cheaper := route.to.Bits() == best.to.Bits() && route.metric < best.metric
		if (longer || cheaper) && route.to.Contains(address) {
			best = route
		}
	}
	return best.link
}

// plan is what has to change on the Node.
type plan struct {
	// privateLinks lead to internal load balancers, and need arp_announce.
	privateLinks []int
	add, remove  []localRoute
}

func makePlan(w wanted, t tables) plan {
	var p plan
	claimed := map[netip.Addr]bool{}
	for _, route := range slices.Concat(t.ours, t.foreign) {
		claimed[route.address] = true
	}
	for _, address := range slices.SortedFunc(maps.Keys(w.addresses), netip.Addr.Compare) {
		if !claimed[address] {
			p.add = append(p.add, localRoute{address: address, link: t.linkTowards(address)})
		}
		isInternal := w.addresses[address]
		if !isInternal {
			continue
		}
		link := t.linkTowards(address)
		if link != loopbackLink && !slices.Contains(p.privateLinks, link) {
			p.privateLinks = append(p.privateLinks, link)
		}
	}
	for _, route := range t.ours {
		_, listed := w.addresses[route.address]
		if w.complete && !listed {
			p.remove = append(p.remove, route)
		}
	}
	return p
}
