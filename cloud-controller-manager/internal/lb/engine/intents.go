package engine

import (
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// An intent is the record of a create that is about to be sent. It stays in the binding while the outcome is unknown.

const (
	// lookEvery spaces the calls that look for the result of an unanswered create.
	lookEvery = 5 * time.Second
	// intentsPerLook is how many intents one conclusive look may settle. It costs a list of the whole account.
	intentsPerLook = 6
	// maxFailuresToLookEarly ends the early looks once creates keep failing.
	maxFailuresToLookEarly = 2
)

func (f *Facts) intents() []v1alpha1.Intent {
	if f.Binding == nil {
		return nil
	}
	return f.Binding.Spec.Intents
}

// settleIntents looks for the result of creates whose outcome is unknown, and withdraws those that can have none.
//
// Until an intent ends, its request may still take effect, so finding nothing proves nothing. After that, the account
// is read again. A result becomes an orphan if the binding holds another load balancer already. If there is no result,
// the intent is removed.
func settleIntents(f *Facts) Result {
	b, intents := f.Binding, f.intents()
	if len(intents) == 0 || b.Spec.Class != f.Class {
		return Result{}
	}
	found := f.ResultOf(b)
	if found != nil && b.Spec.LoadBalancerID == "" {
		if b.Spec.Released == "" {
			return Result{} // a later stage binds it for its owner, or orphans the binding first
		}
		// The binding is retained or orphaned. It holds the result all the same, so that it is not leaked.
		return f.save(fulfilIntent(b, 0, found), nil)
	}

	if found != nil && f.HasOwnBinding() && replacesPresentLB(b) {
		bound := bindCreated(b, f.Owner, f.Class, found, 0, nil)
		return f.save(bound, nil, f.createdEvents(found)...)
	}

	// Wait until several intents have ended, so that one list of the account settles them all.
	end := ownership.IntentEnd(intents[min(len(intents), intentsPerLook)-1])
	if !f.hasReached(end) {
		return wakeAt(end).then(f.lookEarly(intents[0]))
	}
	// A list can skip an item, the filter by name is undocumented, and another account's token would see neither.
	reads := []Read{
		{Source: AllLBs, Since: end},
		{Source: NamedLBs, Name: intents[0].Name, Since: end},
		{Source: TheAccount, Since: end},
	}
	result, areFresh := f.need(append(reads, f.lackingDroplets(end)...)...)
	if !areFresh {
		return result
	}
	if found != nil {
		// A late request takes effect if its name has been freed meanwhile. Once a binding holds its result, the next
		// decision no longer finds that, and withdraws the intent.
		orphan := newOrphan(b, found.ID, found)
		which := "An unanswered create request took effect late, and made a second load balancer. That one"
		return f.attempt(WriteBinding{Binding: orphan}, nil, leftRunning(which, orphan))
	}
	hasEnded := func(intent v1alpha1.Intent) bool { return !ownership.IntentEnd(intent).After(end) }
	return f.save(withdrawIntents(b, hasEnded), nil)
}

// cannotLookForResult reports whether one of the reads that settle an intent has failed, and is backing off.
func (f *Facts) cannotLookForResult() bool {
	return slices.ContainsFunc([]Source{AllLBs, NamedLBs, TheAccount, SomeDroplets}, func(source Source) bool {
		return f.backoffOf(Read{Source: source}) != nil
	})
}

// replacesPresentLB reports whether a binding's first intent is for the successor of the load balancer that it holds.
func replacesPresentLB(b *binding) bool {
	replacement := b.Spec.Intents[0].Replacement
	return replacement != nil && replacement.LoadBalancerID == b.Spec.LoadBalancerID
}

// lookEarly looks for an intent's result before its absence would prove anything, so that the owner gets it sooner.
func (f *Facts) lookEarly(intent v1alpha1.Intent) Result {
	named := Read{Source: NamedLBs, Name: intent.Name, Since: intent.Time.Time}
	createsKeepFailing := f.Memory.tries[opCreate].failures > maxFailuresToLookEarly
	// If the API ignores the name, each look costs the whole list.
	looksAreCostly := f.Memory.tries[named.op()].calls > 1

	var result Result
	needsResult := f.Binding.Spec.LoadBalancerID == "" || replacesPresentLB(f.Binding)
	if needsResult && !createsKeepFailing && !looksAreCostly {
		result = f.every(lookEvery, named)
	}
	return result.then(f.prefer(f.lackingDroplets(named.Since)...))
}

// lackingDroplets reads the Droplets that a load balancer lacks, if it is otherwise just like an intent's result.
// They may have been destroyed.
func (f *Facts) lackingDroplets(since time.Time) []Read {
	var ids []model.DropletID
	for _, intent := range f.intents() {
		for _, lb := range f.LBs.Named(intent.Name) {
			lacks, resembles := ownership.Resembles(intent, lb)
			if resembles {
				ids = append(ids, lacks...)
			}
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return []Read{{Source: SomeDroplets, Droplets: ids, Since: since}}
}
