package firewall

import (
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// fit returns as much of the grants as fits into room rules. Ports that are open already come first, so that a change
// to one Service never closes a working port of another. The rest follow in the order of the grants.
func fit(grants []access, live []model.FirewallRule, room int) access {
	wanted := access{}
	for _, grant := range grants {
		for p, peers := range grant {
			wanted.allow(p, peers)
		}
	}
	if len(wanted.rules(room)) <= room {
		return wanted
	}

	// Health checks come first, because many load balancers share one. Ports that are to be narrowed come last.
	var checks, unchanged, changed []port
	still := access{}
	for _, p := range wanted.ports() {
		open := admitted(live, p)
		still[p] = intersection(wanted[p], open)
		switch {
		case len(still[p].LBs) > 0:
			checks = append(checks, p)
		case covers(still[p], open):
			unchanged = append(unchanged, p)
		default:
			changed = append(changed, p)
		}
	}
	l := layout{access: access{}, room: room}
	for _, p := range slices.Concat(checks, unchanged) {
		l.try(p, still[p])
	}
	// Each port gets one rule before any gets a second, so that a long list cannot close a port that others share.
	for _, p := range changed {
		l.try(p, oneRule(grants, p, still[p]))
	}
	for _, p := range changed {
		l.try(p, still[p])
	}
	// A port that joins two ranges frees a rule, so go round until nothing more fits.
	for progress := true; progress; {
		progress = false
		for _, grant := range grants {
			for _, p := range grant.ports() {
				// If the clients of all Services do not fit on the port, those of this one still may.
				if l.try(p, wanted[p]) || l.try(p, union(l.access[p], grant[p])) {
					progress = true
				}
			}
		}
	}
	return l.access
}

// oneRule returns the peers of a port if they fit into one rule. Otherwise it returns those of as many grants as fit.
func oneRule(grants []access, p port, peers model.Peers) model.Peers {
	if size(peers) <= model.MaxRulePeers {
		return peers
	}
	var some model.Peers
	for _, grant := range grants {
		if size(grant[p]) == 0 {
			continue
		}
		more := union(some, intersection(grant[p], peers))
		if size(more) <= model.MaxRulePeers {
			some = more
		}
	}
	return some
}

// layout is the ports that have been opened so far, and how many more rules there is room for.
type layout struct {
	access access
	room   int
}

// try widens a port to peers, and reports whether that was both a change and possible.
func (l *layout) try(p port, peers model.Peers) bool {
	extra := l.cost(p, peers) - l.cost(p, l.access[p])
	if equal(peers, l.access[p]) || extra > l.room {
		return false
	}
	l.access[p] = peers
	l.room -= extra
	return true
}

// cost is how many rules it adds to open a closed port to peers.
func (l *layout) cost(p port, peers model.Peers) int {
	ranges := 1
	for _, neighbour := range []int{p.number - 1, p.number + 1} {
		if equal(l.access[port{p.protocol, neighbour}], peers) {
			ranges--
		}
	}
	return ranges * len(split(peers))
}
