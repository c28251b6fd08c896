package engine

import (
	"cmp"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

const (
	// lookEvery spaces the calls that look for the result of an unanswered create.
	lookEvery = 5 * time.Second
	// intentsPerLook is how many intents one conclusive look may settle. It costs a list of the whole account.
	intentsPerLook = 6
)

// intents are the creates whose outcome is unknown.
func (r *reconcile) intents() []v1alpha1.Intent {
	if r.Binding == nil {
		return nil
	}
	return r.Binding.Spec.Intents
}

// settleIntents looks for the result of creates whose outcome is unknown, and withdraws those that can have none.
func (r *reconcile) settleIntents() *Step {
	b, intents := r.Binding, r.intents()
	if len(intents) == 0 || b.Spec.Class != r.World.Class {
		return nil
	}
	result := ownership.ResultOf(r.World.Surroundings(), b)
	if result != nil && b.Spec.LoadBalancerID == "" {
		if b.Spec.Released == "" {
			return nil // its Service binds it, or the binding is orphaned first
		}
		return r.save(fulfil(b, 0, result), nil)
	}

	end := ownership.IntentEnd(intents[min(len(intents), intentsPerLook)-1])
	named := Read{Source: NamedLBs, Name: intents[0].Name, Since: intents[0].Time.Time}
	if !r.reached(end) {
		var look *Step
		// Looking early is not worth it if creates keep failing, or if the API ignores the name and sends the whole list.
		if b.Spec.LoadBalancerID == "" && r.Memory.tries[opCreate].failures <= 2 && r.Memory.tries[named.op()].calls <= 1 {
			look = r.every(lookEvery, named)
		}
		return cmp.Or(look, r.prefer(r.lacking(named.Since)...))
	}
	// A list can skip an item, the filter by name is undocumented, and another account's token would see neither.
	named.Since = end
	if step, ok := r.need(
		append([]Read{{Source: AllLBs, Since: end}, named, {Source: TheAccount, Since: end}}, r.lacking(end)...)...); !ok {
		return step
	}
	if result != nil { // a late request takes effect if the name has been freed meanwhile
		step, _ := r.setAside(
			result.ID,
			"An unanswered create request took effect late, and made a second load balancer. That one",
		)
		return step
	}
	return r.save(withdraw(b, func(i v1alpha1.Intent) bool { return !ownership.IntentEnd(i).After(end) }), nil)
}

// lacking reads the Droplets without which a load balancer would be an intent's result. They may have been destroyed.
func (r *reconcile) lacking(since time.Time) []Read {
	var ids []model.DropletID
	for _, intent := range r.intents() {
		for _, lb := range r.World.LBs.Named(intent.Name) {
			if lacks, ok := ownership.Resembles(intent, lb); ok {
				ids = append(ids, lacks...)
			}
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return []Read{{Source: SomeDroplets, Droplets: ids, Since: since}}
}
