package engine

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/kept"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/update"
)

// This file carries out what package kept decides for a retained or orphaned load balancer.

// parkingPatience is how long parking waits for an owner that is entitled to take the load balancer, or a deletion.
// It is short, because meanwhile the load balancer forwards to node ports that any Service may be given.
const parkingPatience = 15 * time.Second

// keptMemory is about a load balancer that is retained or orphaned, or that its Service is moving away from.
type keptMemory struct {
	applied lastApplied
	// since is when it was first seen as such.
	since time.Time
	// isRefused is set if the API has refused the last request to narrow it.
	isRefused bool
}

func (m keptMemory) afterNarrowing(request Update, outcome Outcome) keptMemory {
	if outcome.Err == nil {
		m.applied = m.applied.afterUpdate(request, outcome.LB)
	}
	m.isRefused = apierr.Is(outcome.Err, apierr.Invalid) && !slices.Contains(request.Changed, diff.Backends)
	return m
}

// caughtUp starts afresh if the memory is about another load balancer than a binding's.
func (m keptMemory) caughtUp(b *binding, now time.Time) keptMemory {
	if m.applied.id == model.LBID(b.Spec.LoadBalancerID) {
		return m
	}
	applied := lastApplied{}.caughtUp(b, nil)
	applied = applied.withoutBackends()
	return keptMemory{applied: applied, since: now}
}

func observeKept(f *Facts) {
	if !f.isUnattended() || f.Binding.Spec.Released == "" {
		return
	}
	// If an owner takes the load balancer back, it goes by what the binding has recorded by then.
	f.Memory.applied = lastApplied{}
	if f.Owner == nil && f.Claim.LastOwner != nil {
		// A Service's previous load balancer has a claim of its own, and can be deleted when the Service departs.
		f.Memory = f.Memory.noticingDeparture(f.Claim.LastOwner, f.Now)
	}
	f.KeptLB = f.Held(f.Binding)
	if f.KeptLB == nil {
		return
	}
	f.Memory.kept = f.Memory.kept.caughtUp(f.Binding, f.Now)
	f.Kept = kept.Assess(f.Snapshot, f.KeptLB)
	if f.Kept.Narrowed != nil || f.Kept.NewName != "" || f.Binding.Spec.Overlap != nil {
		f.Priority = model.ForUsers // a Service still depends on it
	}
	if f.Kept.Narrowed != nil && f.Memory.kept.isRefused {
		f.Kept.Narrowed, f.Kept.WhyParked = nil, "DigitalOcean refused to narrow it"
	}
}

// recordKept stores whether another cluster has taken the load balancer, and what it has been narrowed to.
func recordKept(f *Facts) Result {
	b := markTaken(f.Binding, f.IsTaken(f.Binding, f.KeptLB))
	if len(b.Spec.Holders) > 0 {
		b = setHolders(b, sharing.RemainingHolders(f.Snapshot, f.KeptLB))
	}
	return f.save(f.withNarrowing(b), nil)
}

// withNarrowing returns the binding of the kept load balancer with what that has been narrowed to.
func (f *Facts) withNarrowing(b *binding) *binding {
	if f.Kept.Narrowed == nil {
		return b
	}
	applied := f.Memory.kept.applied
	return setApplied(b, applied.record.WithoutBackends(), applied.listsToStore(b, f.KeptLB, *f.Kept.Narrowed))
}

// freeName renames a load balancer whose Service needs its name for the next one.
func freeName(f *Facts) Result {
	if f.Kept.NewName == "" {
		return Result{}
	}
	lb := f.KeptLB
	spec := lb.Spec
	spec.Name, spec.Unknown = f.Kept.NewName, model.FirewallField
	request := Update{Request: update.Request{Spec: spec, Changed: []diff.Field{diff.Name}}, Live: lb, Purpose: ToRename}
	return f.attempt(request, []Read{f.liveLB(lb)}, report.Notef(report.Renamed,
		"Renamed this Service's previous load balancer, %s, from %s to %s.",
		lb.ID, annotation.Quote(lb.Name), annotation.Quote(spec.Name)))
}

func narrowOrPark(f *Facts) Result {
	if f.Kept.Narrowed != nil {
		return narrow(f)
	}
	if f.Kept.WhyParked == "" {
		return Result{}
	}
	patienceEnds := f.Memory.kept.since.Add(parkingPatience)
	// If a deletion by hand is refused, it is to leave the load balancer as it was.
	isBeingDeleted := f.Binding.Spec.Deleting && f.Binding.Spec.Overlap == nil
	if !f.hasReached(patienceEnds) && (isBeingDeleted || f.IsBeingHandedOver(f.Binding, f.KeptLB)) {
		return wakeAt(patienceEnds)
	}
	return f.park(f.KeptLB, f.Kept.WhyParked)
}

func narrow(f *Facts) Result {
	lb, want := f.KeptLB, *f.Kept.Narrowed
	asked, drifted, _ := f.Memory.kept.applied.record.Classify(want.Spec, lb.Spec)
	changed := diff.Among(slices.Concat(asked, drifted),
		diff.Rules, diff.HealthCheck, diff.Firewall, diff.Backends)
	if len(changed) == 0 {
		return Result{}
	}
	spec := want.Spec
	// The backends go in a request of their own, so that a refused Droplet is not taken for a refused narrowing.
	if len(changed) > 1 {
		changed, spec.Backends = diff.Except(changed, diff.Backends), lb.Backends
	}
	if !slices.Contains(changed, diff.Firewall) {
		spec.Unknown |= model.FirewallField // the API keeps a firewall that a request leaves out
	}
	request := Update{Request: update.Request{Spec: spec, Changed: changed}, Live: lb, Purpose: ToNarrow, desired: want}
	return f.attempt(request, []Read{f.liveLB(lb)})
}

// park takes this cluster's Droplets off a load balancer. why completes "it is parked, because …".
func (f *Facts) park(lb *model.LoadBalancer, why string) Result {
	if !f.Reaches(lb) {
		return Result{}
	}
	if lb.Backends.Tag == "" {
		ours := slices.DeleteFunc(slices.Clone(lb.Backends.Droplets), func(id model.DropletID) bool {
			return !f.IsOurs(id)
		})
		return f.attempt(Detach{Live: lb, Droplets: ours, Why: why}, []Read{f.liveLB(lb)})
	}
	if lb.Unknown.Has(model.RulesField | model.HealthCheckField) {
		return Result{} // an update would reset them
	}
	// Other load balancers need the tag, so this one first names its Droplets by ID.
	spec := lb.Spec
	spec.Backends.Tag, spec.Unknown = "", model.FirewallField
	// A request that names no Droplet would leave the tag in place. So it names one of ours, which the next step takes
	// off again, long before it can have passed a health check.
	if len(spec.Backends.Droplets) == 0 {
		ours := sets.List(f.Droplets)
		if len(ours) == 0 {
			return Result{}
		}
		spec.Backends.Droplets = ours[:1]
	}

	request := update.Request{Spec: spec, Changed: []diff.Field{diff.Backends}}
	return f.attempt(Update{Request: request, Live: lb, Purpose: ToPark}, []Read{f.liveLB(lb)})
}
