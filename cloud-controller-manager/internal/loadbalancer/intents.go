package loadbalancer

import (
	"context"
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/ownership"
)

// awaitIntents looks for the result of creates whose outcome is unknown, and drops those that can have none.
func (p *pass) awaitIntents(ctx context.Context) error {
	if p.first(readIntents) {
		var err error
		if p.lookedAt, err = p.lookForResult(ctx, p.Binding); err == nil || !p.bound() {
			return again(err)
		}
		p.unsaved = err
	}
	b := p.draft()
	if dropEnded(b, p.lookedAt) && p.unsaved == nil {
		p.unsaved = p.save(ctx, b)
		return errAgain
	}
	if p.unsaved == nil {
		p.wakeBy(ownership.IntentEnd(b.Spec.Intents[0]))
	}
	return nil
}

// lookForResult reads all that it takes to recognise the result of a binding's intents. If it
// is not recognised then, intents that ended by the time returned had no effect.
func (r *Reconciler) lookForResult(ctx context.Context, b *binding.Binding) (time.Time, error) {
	lbs, now, intent := r.Inventory.LBs, time.Now(), b.Spec.Intents[0]
	var conclusive time.Time
	if !now.Before(ownership.IntentEnd(intent)) {
		if err := lbs.List(ctx, now); err != nil {
			return time.Time{}, err
		}
		if err := lbs.FetchNamed(ctx, intent.Name); err != nil {
			return time.Time{}, err
		}
		if err := lbs.CheckAccount(ctx); err != nil {
			return time.Time{}, err
		}
		conclusive = now
	}
	for _, intent := range b.Spec.Intents {
		for _, lb := range lbs.Named(intent.Name) {
			if lacks, ok := ownership.Resembles(intent, lb); ok {
				if err := r.Inventory.Droplets.Load(ctx, lacks, inventory.Fresh); err != nil {
					return time.Time{}, err
				}
			}
		}
	}
	return conclusive, nil
}

// dropEnded removes the intents that had ended by a conclusive look, and reports whether there were any.
func dropEnded(b *binding.Binding, lookedAt time.Time) bool {
	before := len(b.Spec.Intents)
	b.Spec.Intents = slices.DeleteFunc(b.Spec.Intents, func(i v1alpha1.Intent) bool { return !lookedAt.Before(ownership.IntentEnd(i)) })
	return len(b.Spec.Intents) < before
}
