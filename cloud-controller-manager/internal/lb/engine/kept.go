package engine

import (
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// handOverPatience is how long parking waits for an owner that is entitled to take the load balancer.
// It is short, because meanwhile the load balancer forwards to node ports that any Service may be given.
const handOverPatience = 15 * time.Second

// keptMemory is about a retained or orphaned load balancer.
type keptMemory struct {
	id model.LBID
	// since is when it was first seen to be kept.
	since time.Time
	// applied and lists are what the last narrowing left it with, if there was one.
	applied drift.LastApplied
	lists   lbspec.Lists
	// refused is set once the API has refused to narrow it.
	refused bool
}

func (m keptMemory) afterUpdate(request Update, outcome Outcome) (_ keptMemory, rejected bool) {
	if outcome.Err == nil {
		m.applied = m.applied.Follow(request.desired, outcome.LB.Spec, request.Changed...)
		if slices.Contains(request.Changed, diff.Firewall) {
			m.lists = m.lists.Record(request.Spec.Firewall, request.desired)
		}
		return m, false
	}
	m.refused = apierr.Is(outcome.Err, apierr.Invalid) && !slices.Contains(request.Changed, diff.Backends)
	return m, m.refused
}

// narrowOrPark keeps a retained or orphaned load balancer from forwarding what its Service no longer accepts.
func (r *reconcile) narrowOrPark(lb *model.LoadBalancer) *Step {
	b := r.Binding
	if lb.Status == model.New || lb.Type.Unsupported() || b.Spec.Deleting {
		return nil
	}
	if r.Memory.kept.id != lb.ID {
		lists := lbspec.Lists{Allow: b.Status.Allow, Deny: b.Status.Deny}
		r.Memory.kept = keptMemory{id: lb.ID, since: r.Now, applied: b.Status.Applied, lists: lists}
	}
	memory := r.Memory.kept
	if len(memory.applied) > 0 {
		if step := r.save(recordNarrowing(b, memory.applied, memory.lists), nil); step != nil {
			return step
		}
	}

	kept := r.World.Kept(b, lb, r.ServiceNamed)
	r.keptSecrets = kept.Secrets
	if kept.Narrowed != nil && memory.refused {
		kept.WhyParked = "DigitalOcean refused to narrow it"
	}
	if kept.WhyParked != "" {
		if r.World.Surroundings().IsBeingHandedOver(b, lb) && !r.reached(memory.since.Add(handOverPatience)) {
			return nil
		}
		return r.park(lb, kept.WhyParked)
	}
	if kept.Narrowed == nil {
		return nil
	}
	return r.narrow(lb, *kept.Narrowed)
}

func (r *reconcile) narrow(lb *model.LoadBalancer, desired lbspec.Result) *Step {
	asked, drifted, _ := r.Memory.kept.applied.Classify(desired.Spec, lb.Spec)
	changed := slices.DeleteFunc(diff.FieldsOf(slices.Concat(asked, drifted)), func(f diff.Field) bool {
		return !slices.Contains([]diff.Field{diff.Rules, diff.HealthCheck, diff.Firewall, diff.Backends}, f)
	})
	if len(changed) == 0 {
		return nil
	}
	spec := desired.Spec
	// The backends go in a request of their own, so that a refused Droplet is not taken for a refused narrowing.
	if len(changed) > 1 {
		changed = slices.DeleteFunc(changed, func(f diff.Field) bool { return f == diff.Backends })
		spec.Backends = lb.Backends
	}
	if !slices.Contains(changed, diff.Firewall) {
		spec.Unknown |= model.FirewallField // the API keeps a firewall that a request leaves out
	}
	r.priority = min(r.priority, model.ForUsers)
	request := Update{Live: lb, Spec: spec, Changed: changed, Narrows: true, desired: desired}
	return r.attempt(request, []Read{r.liveLB(lb)})
}

// park takes this cluster's Droplets off a load balancer. why completes "it is parked, because …".
func (r *reconcile) park(lb *model.LoadBalancer, why string) *Step {
	s := r.World.Surroundings()
	ours := slices.DeleteFunc(slices.Clone(lb.Backends.Droplets), func(id model.DropletID) bool { return !s.IsOurs(id) })
	if len(ours) == 0 {
		return nil
	}
	if lb.Backends.Tag == "" {
		return r.attempt(Detach{Live: lb, Droplets: ours, Why: why}, []Read{r.liveLB(lb)})
	}
	if lb.Unknown.Has(model.RulesField | model.HealthCheckField) {
		return nil // an update would reset them
	}
	// Other load balancers need the tag, so this one goes by IDs first.
	spec := lb.Spec
	spec.Backends.Tag, spec.Unknown = "", model.FirewallField
	return r.attempt(Update{Live: lb, Spec: spec, Changed: []diff.Field{diff.Backends}}, []Read{r.liveLB(lb)})
}
