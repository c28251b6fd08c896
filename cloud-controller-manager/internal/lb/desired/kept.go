package desired

import (
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Narrow works out what a retained or orphaned load balancer should be like while it still reaches the cluster.
// It keeps
// its settings, and follows only the Nodes, the node ports, narrower access and a renewed certificate.
// limit has further lists that it must respect. ok is false if it cannot be made safe, and so must be parked.
func Narrow(in Input, limit model.Firewall) (narrowed Result, ok bool) {
	narrowed = Build(in)
	spec := narrowed.Fallback
	open := OpenRules(narrowed.Renewed, spec.Type)
	if in.AllMembers == nil {
		open = RulesOn(open, PortsOf(in.Owner))
	}
	// The API wants at least one rule, even if that leads nowhere.
	spec.Rules = narrowed.Renewed
	if len(open) > 0 {
		spec.Rules = open
	}
	if len(limit.Allow)+len(limit.Deny) > 0 {
		spec.Firewall, spec.Unknown = Narrowed(spec.Firewall, limit), 0
	}
	narrowed.Spec, narrowed.Restrained = spec, true

	// Two allow-lists that have no client in common cannot be combined, because an empty list admits everyone.
	respectsLists := respects(spec.Firewall.Allow, narrowed.Stated.Allow) && respects(spec.Firewall.Allow, limit.Allow)
	return narrowed, len(open) > 0 && respectsLists
}

// OpenRules returns the rules that lead somewhere, and not to the port that stands in for a missing node port.
func OpenRules(rules []model.Rule, kind model.Type) []model.Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(r model.Rule) bool {
		return kind == model.Regional && r.TargetPort == closedPort
	})
}

// respects reports whether an allow-list admits nobody whom another keeps out. An empty one admits everyone.
func respects(allow, limit []string) bool {
	if len(limit) == 0 || admitsEveryone(limit) {
		return true
	}
	return len(allow) > 0 && within(allow, limit)
}

// within reports whether every item lies within a list.
func within(items, list []string) bool {
	covered := coveredBy(list)
	return !slices.ContainsFunc(items, func(item string) bool { return !covered(item) })
}
