package hops

import (
	"net/netip"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/prose"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func (f Facts) access() Hop {
	hop := Hop{Name: Access, State: OK}
	if f.LB == nil {
		return hop.unchecked(f.unread(model.FirewallField))
	}
	lists := f.LB.Firewall
	// A reply leaves the lists out when both are empty, and the binding has what was last sent.
	if f.Binding != nil {
		lists = desired.ListsIn(f.Binding).InForce(f.LB)
	}
	allow, deny := rangesOf(lists.Allow), rangesOf(lists.Deny)

	hop.Detail = "everyone"
	if len(allow) > 0 {
		hop.Detail = listRanges(allow)
	}
	if f.LB.Network == model.Internal {
		hop.Detail += " inside the VPC"
	}
	if len(deny) > 0 {
		hop.Detail += ", except " + listRanges(deny)
	}

	if len(allow) == 0 {
		allow = []netip.Prefix{netip.PrefixFrom(netip.IPv4Unspecified(), 0)}
	}
	somebodyEnters := slices.ContainsFunc(allow, func(allowed netip.Prefix) bool { return !covers(deny, allowed) })
	if !somebodyEnters {
		return hop.broken(NobodyAllowed,
			"The deny list covers every client that is allowed. Narrow it in %s.", annotation.DenyRules.Key)
	}
	return hop
}

func rangesOf(sources []string) []netip.Prefix {
	var ranges []netip.Prefix
	for _, source := range sources {
		prefix, ok := annotation.ParseSource(source)
		if ok {
			ranges = append(ranges, prefix)
		}
	}
	return ranges
}

func listRanges(ranges []netip.Prefix) string {
	var texts []string
	for _, prefix := range ranges {
		texts = append(texts, prefix.String())
	}
	return prose.Some(texts)
}

// covers reports whether one of the ranges has all of inner.
func covers(ranges []netip.Prefix, inner netip.Prefix) bool {
	return slices.ContainsFunc(ranges, func(outer netip.Prefix) bool {
		return outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr())
	})
}
