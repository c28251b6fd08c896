package firewall

import (
	"net/netip"
	"slices"

	"go4.org/netipx"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
)

// The functions here return peers in canonical form: the fewest ranges, and everything sorted.

func everyone() cloud.Peers {
	return cloud.Peers{Ranges: []netip.Prefix{netip.PrefixFrom(netip.IPv4Unspecified(), 0), netip.PrefixFrom(netip.IPv6Unspecified(), 0)}}
}

// clients is who a load balancer's allow and deny lists let in. A Cloud Firewall's
// rules only allow, so what is denied is cut out of the ranges. That may leave nobody.
// Each cut adds some twenty ranges, so if the cuts would take a further rule on every port, none is made.
func clients(lists cloud.Firewall) (peers cloud.Peers, exact bool) {
	allowed := everyone()
	if len(lists.Allow) > 0 {
		allowed.Ranges = subtract(parseRanges(lists.Allow), nil)
	}
	left := cloud.Peers{Ranges: subtract(allowed.Ranges, parseRanges(lists.Deny))}
	if len(split(left)) > len(split(allowed)) {
		return allowed, false
	}
	return left, true
}

func parseRanges(items []string) []netip.Prefix {
	var ranges []netip.Prefix
	for _, item := range items {
		if prefix, ok := annotation.ParseSource(item); ok {
			ranges = append(ranges, prefix)
		}
	}
	return ranges
}

func subtract(from, cut []netip.Prefix) []netip.Prefix {
	var b netipx.IPSetBuilder
	for _, prefix := range from {
		b.AddPrefix(prefix)
	}
	for _, prefix := range cut {
		b.RemovePrefix(prefix)
	}
	set, _ := b.IPSet() // fails only on a prefix that does not parse
	return set.Prefixes()
}

func union(all ...cloud.Peers) cloud.Peers {
	var sum cloud.Peers
	for _, p := range all {
		sum.Ranges, sum.LBs, sum.Foreign = append(sum.Ranges, p.Ranges...), append(sum.LBs, p.LBs...), sum.Foreign || p.Foreign
	}
	slices.Sort(sum.LBs)
	sum.Ranges, sum.LBs = subtract(sum.Ranges, nil), slices.Compact(sum.LBs)
	return sum
}

// without returns the peers of a that are not in b.
func without(a, b cloud.Peers) cloud.Peers {
	return cloud.Peers{
		Ranges: subtract(a.Ranges, b.Ranges),
		LBs:    slices.DeleteFunc(slices.Clone(a.LBs), func(id cloud.LBID) bool { return slices.Contains(b.LBs, id) }),
	}
}

func intersection(a, b cloud.Peers) cloud.Peers { return without(a, without(a, b)) }

func covers(a, b cloud.Peers) bool { return size(without(b, a)) == 0 }

func size(p cloud.Peers) int { return len(p.Ranges) + len(p.LBs) }

func equal(a, b cloud.Peers) bool {
	return slices.Equal(a.Ranges, b.Ranges) && slices.Equal(a.LBs, b.LBs) && a.Foreign == b.Foreign
}

// split divides peers among as few rules as the API allows.
func split(p cloud.Peers) []cloud.Peers {
	var parts []cloud.Peers
	for size(p) > 0 {
		ranges := min(len(p.Ranges), cloud.MaxRulePeers)
		lbs := min(len(p.LBs), cloud.MaxRulePeers-ranges)
		parts = append(parts, cloud.Peers{Ranges: p.Ranges[:ranges], LBs: p.LBs[:lbs]})
		p.Ranges, p.LBs = p.Ranges[ranges:], p.LBs[lbs:]
	}
	return parts
}
