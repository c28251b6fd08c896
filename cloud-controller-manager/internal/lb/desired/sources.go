package desired

import (
	"fmt"
	"slices"
	"strings"

	"go4.org/netipx"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Sources returns the allow and deny lists that a Service states, and the problems that put them in doubt.
// With any, the lists may be incomplete and must only narrow what is in force: an empty Allow admits everyone.
// annotation.ParseSource turns an item into a range.
func Sources(
	owner *claim.Owner,
	inForce model.Firewall,
) (stated model.Firewall, doubts annotation.Problems) {
	r := report{settings: owner.Settings}
	return r.sources(owner, inForce)
}

func (r *report) sources(
	owner *claim.Owner,
	inForce model.Firewall,
) (stated model.Firewall, doubts annotation.Problems) {
	s := r.settings
	stated.Deny = annotation.DenyRules.Get(s)
	doubts = append(
		s.Problems.About(annotation.KeyAllowRules, annotation.KeySourceRanges, annotation.DenyRules.Key).
			Only(annotation.Invalid),
		s.Guesses(annotation.DenyRules.Key)...)

	var winner annotation.Key
	if ranges := owner.Spec.LoadBalancerSourceRanges; len(ranges) > 0 {
		winner = fieldSourceRanges
		list := strings.Join(ranges, ",")
		var err error
		if stated.Allow, err = annotation.ParseAllowList(list); err != nil {
			doubts = append(
				doubts,
				annotation.Problem{Severity: annotation.Invalid, Key: winner, Value: list, Detail: err.Error()},
			)
		}
	}
	for _, a := range []annotation.Annotation[[]string]{annotation.AllowRules, annotation.SourceRanges} {
		switch list := a.Get(s); {
		case !s.Given(a.Key):
		case winner == "":
			winner, stated.Allow = a.Key, list
		case s.Asks(a.Key) && admitsEveryone(stated.Allow) && !admitsEveryone(list):
			doubts = append(doubts, s.Problem(
				annotation.Invalid,
				a.Key,
				fmt.Sprintf(
					"contradicts %s, which replaces it and admits everyone; list the clients there, or remove one of the two",
					winner,
				),
			))
			if len(inForce.Allow) > 0 && !admitsEveryone(inForce.Allow) { // what is open may be meant to be
				stated.Allow = list
			}
		default:
			r.ineffective(a.Key, "is replaced by %s; list all the clients there, and remove this annotation", winner)
		}
	}
	// A list that admits everyone may be a chart's default, so only a real allow-rules key excuses a misspelt one.
	if winner == "" || s.Inherited(winner) || winner != annotation.KeyAllowRules && admitsEveryone(stated.Allow) {
		doubts = append(doubts, s.Problems.Resembling(annotation.KeyAllowRules, annotation.KeySourceRanges)...)
	}
	return stated, doubts
}

// allowKey is the setting that the stated allow-list comes from.
func (b *builder) allowKey() annotation.Key {
	switch {
	case len(b.Owner.Spec.LoadBalancerSourceRanges) > 0:
		return fieldSourceRanges
	case b.settings.Given(annotation.KeyAllowRules):
		return annotation.KeyAllowRules
	}
	return annotation.KeySourceRanges
}

// admitsEveryone reports whether a list has a whole address family.
func admitsEveryone(allow []string) bool {
	return slices.Contains(allow, "cidr:0.0.0.0/0") || slices.Contains(allow, "cidr:::/0")
}

// Lists are the allow and deny lists that a binding has on record.
type Lists struct{ Allow, Deny v1alpha1.SourceList }

// ListsIn returns the lists that a binding has on record.
func ListsIn(b *v1alpha1.LoadBalancerBinding) Lists {
	return Lists{Allow: b.Status.Allow, Deny: b.Status.Deny}
}

// InForce returns the lists that a load balancer has. If it is nil, or DigitalOcean does not show them, they are
// taken to be as they were last recorded.
func (l Lists) InForce(lb *model.LoadBalancer) model.Firewall {
	if lb == nil || lb.Unknown.Has(model.FirewallField) {
		return model.Firewall{Allow: l.Allow.Sources, Deny: l.Deny.Sources}
	}
	return lb.Firewall
}

// firewall is the stated lists. Where the Service states none, one that Mooring did not set for it stays.
func (b *builder) firewall() {
	var doubts annotation.Problems
	current := b.Lists.InForce(b.Live)
	b.Stated, doubts = b.sources(b.Owner, current)
	b.doubt(doubts...)
	// A request sets both lists, so a deny list alone would wipe an allow-list that was never shown.
	if b.Adopted && b.Live.Unknown.Has(model.FirewallField) && len(b.Stated.Allow)+len(current.Allow) == 0 &&
		len(b.Stated.Deny) > 0 &&
		!b.Lists.Deny.Own {
		b.add(
			annotation.Unmet,
			annotation.DenyRules.Key,
			"is not applied, because DigitalOcean does not show whether the load balancer has an allow-list; state one too, such as 0.0.0.0/0,::/0 for everyone",
		)
		b.Stated.Deny = nil
	}
	if !isOwn(current.Allow, b.Lists.Allow) {
		b.Foreign.Allow = current.Allow
	}
	if !isOwn(current.Deny, b.Lists.Deny) {
		b.Foreign.Deny = current.Deny
	}
	b.Spec.Firewall = Either(b.Stated, b.Foreign)
	b.limitSources(current)
}

// Either takes each list from the first firewall that has it.
func Either(first, second model.Firewall) model.Firewall {
	if len(first.Allow) == 0 {
		first.Allow = second.Allow
	}
	if len(first.Deny) == 0 {
		first.Deny = second.Deny
	}
	return first
}

func isOwn(list []string, recorded v1alpha1.SourceList) bool {
	return recorded.Own && sameSources(list, recorded.Sources)
}

func sameSources(a, b []string) bool {
	return diff.Value(
		model.Spec{Firewall: model.Firewall{Allow: a}},
		diff.Firewall,
	) == diff.Value(
		model.Spec{Firewall: model.Firewall{Allow: b}},
		diff.Firewall,
	)
}

// Record returns the record once a load balancer is known to have some lists.
func (l Lists) Record(inForce model.Firewall, desired Result) Lists {
	next := func(was v1alpha1.SourceList, list, stated, wanted []string) v1alpha1.SourceList {
		narrowed := was.Own && len(stated) > 0 && sameSources(list, wanted)
		if len(list) == 0 {
			return v1alpha1.SourceList{}
		}
		return v1alpha1.SourceList{Sources: list, Own: isOwn(list, was) || sameSources(list, stated) || narrowed}
	}
	return Lists{
		Allow: next(l.Allow, inForce.Allow, desired.Stated.Allow, desired.Spec.Firewall.Allow),
		Deny:  next(l.Deny, inForce.Deny, desired.Stated.Deny, desired.Spec.Firewall.Deny),
	}
}

// Narrowed returns the lists that admit only those whom both current and stated admit.
// If that is nobody, the allow-list stays as it is, because an empty one would admit everyone.
func Narrowed(current, stated model.Firewall) model.Firewall {
	deny := slices.Concat(current.Deny, slices.DeleteFunc(slices.Clone(stated.Deny), coveredBy(current.Deny)))
	narrowed := model.Firewall{Allow: current.Allow, Deny: deny}
	uncovered := func(by []string) func(string) bool {
		covered := coveredBy(by)
		return func(item string) bool { return !covered(item) }
	}
	// Two ranges are disjoint, or one contains the other.
	staying := slices.DeleteFunc(slices.Clone(current.Allow), uncovered(stated.Allow))
	inside := slices.DeleteFunc(
		slices.DeleteFunc(slices.Clone(stated.Allow), uncovered(current.Allow)),
		coveredBy(staying),
	)
	if both := slices.Concat(staying, inside); len(both) > 0 {
		narrowed.Allow = both
	}
	return Either(narrowed, stated)
}

// coveredBy returns a test for whether an item lies within a list.
func coveredBy(list []string) func(string) bool {
	var builder netipx.IPSetBuilder
	for _, item := range list {
		if prefix, ok := annotation.ParseSource(item); ok {
			builder.AddPrefix(prefix)
		}
	}
	set, _ := builder.IPSet() // fails only on a prefix that does not parse
	return func(item string) bool {
		prefix, ok := annotation.ParseSource(item)
		return ok && set.ContainsPrefix(prefix)
	}
}
