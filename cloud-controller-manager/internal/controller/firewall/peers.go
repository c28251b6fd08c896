package firewall

import (
	"net/netip"
	"slices"

	"go4.org/netipx"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// The functions here return peers in canonical form: the fewest ranges, and everything sorted.

func everyone() model.Peers {
	return model.Peers{
		Ranges: []netip.Prefix{netip.PrefixFrom(netip.IPv4Unspecified(), 0), netip.PrefixFrom(netip.IPv6Unspecified(), 0)},
	}
}

// clients returns who a load balancer's allow and deny lists let in, which may be nobody. A Cloud Firewall's rules
// only allow, so denied addresses are cut out of the allowed ranges. Each cut adds about twenty ranges. If the result
// would need one more rule on every port, the deny list is left out and exact is false.
func clients(lists model.Firewall) (peers model.Peers, exact bool) {
	allowed := everyone()
	if len(lists.Allow) > 0 {
		allowed.Ranges = subtract(parseRanges(lists.Allow), nil)
	}
	left := model.Peers{Ranges: subtract(allowed.Ranges, parseRanges(lists.Deny))}
	if len(split(left)) > len(split(allowed)) {
		return allowed, false
	}
	return left, true
}

func parseRanges(items []string) []netip.Prefix {
	var ranges []netip.Prefix
	for _, item := range items {
		prefix, ok := annotation.ParseSource(item)
		if ok {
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

func union(all ...model.Peers) model.Peers {
	var sum model.Peers
	for _, p := range all {
		sum.Ranges = append(sum.Ranges, p.Ranges...)
		sum.LBs = append(sum.LBs, p.LBs...)
		sum.Foreign = sum.Foreign || p.Foreign
	}
	slices.Sort(sum.LBs)
	sum.Ranges, sum.LBs = subtract(sum.Ranges, nil), slices.Compact(sum.LBs)
	return sum
}

// without returns the peers of a that are not in b.
func without(a, b model.Peers) model.Peers {
	return model.Peers{
		Ranges: subtract(a.Ranges, b.Ranges),
		LBs:    slices.DeleteFunc(slices.Clone(a.LBs), func(id model.LBID) bool { return slices.Contains(b.LBs, id) }),
	}
}

func intersection(a, b model.Peers) model.Peers { return without(a, without(a, b)) }

func covers(a, b model.Peers) bool { return size(without(b, a)) == 0 }

func size(p model.Peers) int { return len(p.Ranges) + len(p.LBs) }

func equal(a, b model.Peers) bool {
	return slices.Equal(a.Ranges, b.Ranges) && slices.Equal(a.LBs, b.LBs) && a.Foreign == b.Foreign
}

// split divides peers among as few rules as the API allows.
func split(p model.Peers) []model.Peers {
	var parts []model.Peers
	for size(p) > 0 {
		ranges := min(len(p.Ranges), model.MaxRulePeers)
		lbs := min(len(p.LBs), model.MaxRulePeers-ranges)
		parts = append(parts, model.Peers{Ranges: p.Ranges[:ranges], LBs: p.LBs[:lbs]})
		p.Ranges, p.LBs = p.Ranges[ranges:], p.LBs[lbs:]
	}
	return parts
}
