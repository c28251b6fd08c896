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
// If there are doubts, the lists may be incomplete. They must then only narrow what is in force, because an empty
// allow-list admits everyone.
func Sources(owner *claim.Owner, inForce model.Firewall) (stated model.Firewall, doubts annotation.Problems) {
	r := report{settings: owner.Settings}
	return r.sources(owner, inForce)
}

func (r *report) sources(owner *claim.Owner, inForce model.Firewall) (model.Firewall, annotation.Problems) {
	s, denyKey := r.settings, annotation.DenyRules.Key
	unreadable := s.Problems.About(annotation.KeyAllowRules, annotation.KeySourceRanges, denyKey).Only(annotation.Invalid)
	allow, allowDoubts := r.allowList(owner, inForce.Allow)
	stated := model.Firewall{Allow: allow, Deny: annotation.DenyRules.Get(s)}
	return stated, slices.Concat(unreadable, s.Guesses(denyKey), allowDoubts)
}

// allowList returns the list from the first of the three settings for it that is given.
func (r *report) allowList(owner *claim.Owner, inForce []string) (allow []string, doubts annotation.Problems) {
	s := r.settings
	var winner annotation.Key
	if len(owner.Spec.LoadBalancerSourceRanges) > 0 {
		winner = fieldSourceRanges
		text := strings.Join(owner.Spec.LoadBalancerSourceRanges, ",")
		var err error
		allow, err = annotation.ParseAllowList(text)
		if err != nil {
			problem := annotation.Problem{Severity: annotation.Invalid, Key: winner, Value: text, Detail: err.Error()}
			doubts = append(doubts, problem)
		}
	}
	for _, a := range []annotation.Annotation[[]string]{annotation.AllowRules, annotation.SourceRanges} {
		if !s.Given(a.Key) {
			continue
		}
		list := a.Get(s)
		switch {
		case winner == "":
			winner, allow = a.Key, list
		case s.Asks(a.Key) && admitsEveryone(allow) && !admitsEveryone(list):
			doubts = append(doubts, s.Problem(annotation.Invalid, a.Key, fmt.Sprintf(
				"contradicts %s, which replaces it and admits everyone; list the clients there, or remove one of the two",
				winner)))
			// Go by the stricter list only if the load balancer is restricted already. An open one may be meant to be open.
			if len(inForce) > 0 && !admitsEveryone(inForce) {
				allow = list
			}
		default:
			r.ineffective(a.Key, "is replaced by %s; list all the clients there, and remove this annotation", winner)
		}
	}

	// A misspelt allow-list does no harm beside a real one. But a list that admits everyone may be only a chart's
	// default, so it does not count as real unless it is in allow-rules.
	statesList := winner != "" && !s.Inherited(winner)
	mayBeChartsDefault := winner != annotation.KeyAllowRules && admitsEveryone(allow)
	if !statesList || mayBeChartsDefault {
		doubts = append(doubts, s.Problems.Resembling(annotation.KeyAllowRules, annotation.KeySourceRanges)...)
	}
	return allow, doubts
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

// firewall sets the lists that the Service states. Where it states none, a list that somebody else has set stays.
func (b *builder) firewall() {
	var doubts annotation.Problems
	current := b.Lists.InForce(b.Live)
	b.Stated, doubts = b.sources(b.Owner, current)
	b.doubt(doubts...)
	// A request sets both lists, so a deny list alone would wipe an allow-list that was never shown.
	mayHaveHiddenList := b.Adopted && b.Live.Unknown.Has(model.FirewallField) && len(current.Allow) == 0
	addsOnlyDenyList := len(b.Stated.Allow) == 0 && len(b.Stated.Deny) > 0 && !b.Lists.Deny.Own
	if mayHaveHiddenList && addsOnlyDenyList {
		b.add(annotation.Unmet, annotation.DenyRules.Key,
			"is not applied, because DigitalOcean does not show whether the load balancer has an allow-list; "+
				"state one too, such as 0.0.0.0/0,::/0 for everyone")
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

// isOwn reports whether a list is the one that Mooring has set for the Service.
func isOwn(list []string, recorded v1alpha1.SourceList) bool {
	return recorded.Own && sameSources(list, recorded.Sources)
}

func sameSources(a, b []string) bool {
	text := func(list []string) string {
		return diff.Value(&model.Spec{Firewall: model.Firewall{Allow: list}}, diff.Firewall)
	}
	return text(a) == text(b)
}

// Record returns what to store once a load balancer is known to have some lists.
// A list counts as the Service's own if it was so before, is as the Service states it, or is an own list narrowed.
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
	// Two ranges overlap only if one contains the other. So keep each range that lies within the other list.
	staying := slices.DeleteFunc(slices.Clone(current.Allow), uncovered(stated.Allow))
	inside := slices.DeleteFunc(slices.Clone(stated.Allow), uncovered(current.Allow))
	both := slices.Concat(staying, slices.DeleteFunc(inside, coveredBy(staying)))
	if len(both) > 0 {
		narrowed.Allow = both
	}
	return Either(narrowed, stated)
}

// coveredBy returns a test for whether an item lies within a list.
func coveredBy(list []string) func(string) bool {
	var builder netipx.IPSetBuilder
	for _, item := range list {
		prefix, ok := annotation.ParseSource(item)
		if ok {
			builder.AddPrefix(prefix)
		}
	}
	set, _ := builder.IPSet() // fails only on a prefix that does not parse
	return func(item string) bool {
		prefix, ok := annotation.ParseSource(item)
		return ok && set.ContainsPrefix(prefix)
	}
}
