package engine

import (
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/kept"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/update"
)

// This file carries out what package kept decides for a retained or orphaned load balancer.

// handOverPatience is how long parking waits for an owner that is entitled to take the load balancer.
// It is short, because meanwhile the load balancer forwards to node ports that any Service may be given.
const handOverPatience = 15 * time.Second

// keptMemory is about a retained or orphaned load balancer.
type keptMemory struct {
	id model.LBID
	// since is when it was first seen to be kept.
	since time.Time
	// isRefused is set once the API has refused to narrow it.
	isRefused bool
}

func (m keptMemory) afterNarrowing(request Update, outcome Outcome) keptMemory {
	m.isRefused = apierr.Is(outcome.Err, apierr.Invalid) && !slices.Contains(request.Changed, diff.Backends)
	return m
}

func observeKept(f *Facts) {
	if !f.isUnattended() || f.Binding.Spec.Released == "" {
		return
	}
	f.Memory.applied.record = f.Memory.applied.record.WithoutBackends() // parking is no drift
	f.KeptLB = f.Held(f.Binding)
	if f.KeptLB == nil {
		return
	}
	if f.Memory.kept.id != f.KeptLB.ID {
		f.Memory.kept = keptMemory{id: f.KeptLB.ID, since: f.Now}
	}
	f.Kept = kept.Assess(f.Snapshot, f.KeptLB)
	if f.Kept.Narrowed == nil {
		return
	}
	// It still carries a Service's traffic.
	f.Priority = model.ForUsers
	if f.Memory.kept.isRefused {
		f.Kept = kept.Plan{WhyParked: "DigitalOcean refused to narrow it"}
	}
}

// recordKept stores whether another cluster has taken the load balancer, and what it has been narrowed to.
func recordKept(f *Facts) Result {
	b := markTaken(f.Binding, f.IsTaken(f.Binding, f.KeptLB))
	if len(b.Spec.Holders) > 0 {
		b = setHolders(b, sharing.RemainingHolders(f.Snapshot, f.KeptLB))
	}
	if f.Kept.Narrowed != nil {
		b = setApplied(b, f.Memory.applied.record, f.listsToStore(f.KeptLB, *f.Kept.Narrowed))
	}
	return f.save(b, nil)
}

func narrowOrPark(f *Facts) Result {
	if f.Kept.Narrowed != nil {
		return narrow(f)
	}
	if f.Kept.WhyParked == "" {
		return Result{}
	}
	patienceEnds := f.Memory.kept.since.Add(handOverPatience)
	if !f.hasReached(patienceEnds) && f.IsBeingHandedOver(f.Binding, f.KeptLB) {
		return wakeAt(patienceEnds)
	}
	return f.park(f.KeptLB, f.Kept.WhyParked)
}

func narrow(f *Facts) Result {
	lb, want := f.KeptLB, *f.Kept.Narrowed
	asked, drifted, _ := f.Memory.applied.record.Classify(want.Spec, lb.Spec)
	changed := diff.Among(diff.FieldsOf(slices.Concat(asked, drifted)),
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
		ours := slices.DeleteFunc(slices.Clone(lb.Backends.Droplets), func(id model.DropletID) bool { return !f.IsOurs(id) })
		return f.attempt(Detach{Live: lb, Droplets: ours, Why: why}, []Read{f.liveLB(lb)})
	}
	if lb.Unknown.Has(model.RulesField | model.HealthCheckField) {
		return Result{} // an update would reset them
	}
	// Other load balancers need the tag, so this one first names its Droplets by ID.
	spec := lb.Spec
	spec.Backends.Tag, spec.Unknown = "", model.FirewallField
	request := update.Request{Spec: spec, Changed: []diff.Field{diff.Backends}}
	return f.attempt(Update{Request: request, Live: lb, Purpose: ToPark}, []Read{f.liveLB(lb)})
}
