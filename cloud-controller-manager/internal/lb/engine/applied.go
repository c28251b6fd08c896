package engine

import (
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// lastApplied is what Mooring last applied to the load balancer that the claim's binding holds. It tells an edit of the
// owner from drift. This is the copy that decisions go by. The binding stores it for the next process, and is read only
// when the claim gets another load balancer.
type lastApplied struct {
	id     model.LBID
	record drift.LastApplied
	// followed has the inputs of the last Follow, or is nil. Follow can be skipped for as long as they stay the same.
	followed *comparison
}

// comparison is a desired and a live load balancer, as far as the record depends on them.
type comparison struct {
	desired, live model.Spec
	restrained    bool
}

func (c *comparison) isOf(want *desired.Result, live *model.LoadBalancer) bool {
	if c == nil || c.restrained != want.Restrained {
		return false
	}
	return diff.Identical(&c.desired, &want.Spec) && diff.Identical(&c.live, &live.Spec)
}

// with returns the same load balancer's record with another content.
func (l lastApplied) with(record drift.LastApplied) lastApplied {
	return lastApplied{id: l.id, record: record}
}

// caughtUp loads the record if this one is about another load balancer than the binding holds.
// created is the result of the last create, or nil.
func (l lastApplied) caughtUp(b *binding, created *creation) lastApplied {
	if b == nil {
		return lastApplied{}
	}
	id := model.LBID(b.Spec.LoadBalancerID)
	switch {
	case id == l.id && id != "":
		return l
	case created != nil && created.lb.ID == id:
		return lastApplied{id: id, record: created.applied()}
	}
	return lastApplied{id: id, record: b.Status.Applied}
}

// afterUpdate records a successful update. A field that was changed only in part does not count as applied.
func (l lastApplied) afterUpdate(sent Update, reply *model.LoadBalancer) lastApplied {
	outstanding := diff.Differing(sent.desired.Spec, sent.Spec)
	return l.with(l.record.Follow(sent.desired, reply.Spec, diff.Except(sent.Changed, outstanding...)...))
}

// withoutBackends forgets which backends were applied, for a load balancer that is to have none.
func (l lastApplied) withoutBackends() lastApplied { return l.with(l.record.WithoutBackends()) }

// followedApplied returns the record after this look at the owner's load balancer.
func (f *Facts) followedApplied() lastApplied {
	l := f.Memory.applied
	// Most decisions see what the last one saw, and the digests are the most expensive part of a decision.
	if l.followed.isOf(&f.Desired, f.Live) {
		return l
	}
	l.record = f.orPresumed(l.record).Follow(f.Desired, f.Live.Spec)
	l.followed = &comparison{desired: f.Desired.Spec, live: f.Live.Spec, restrained: f.Desired.Restrained}
	return l
}

// orPresumed stands in for an empty record, as after a restore without status. Where drift is only reported, every
// difference is then taken for drift, except in what Kubernetes decides.
func (f *Facts) orPresumed(record drift.LastApplied) drift.LastApplied {
	if len(record) > 0 || f.Policy.Drift != drift.Report {
		return record
	}
	following := []diff.Field{diff.Backends}
	if f.Desired.StalePorts {
		following = append(following, diff.Rules, diff.HealthCheck)
	}
	return drift.Presumed(f.Desired.Spec, f.Live.Spec, following...)
}

// appliedToStore is the record as the binding keeps it. With the backends in it, each change of the Nodes would write
// every binding. They are needed only where drift is reported, to tell it from such a change after a restart.
func (f *Facts) appliedToStore(record drift.LastApplied) drift.LastApplied {
	if f.Policy.Drift == drift.Report {
		return record
	}
	return record.WithoutBackends()
}

// listsToStore returns the allow and deny lists that the binding is to record for its load balancer.
func (l lastApplied) listsToStore(b *binding, lb *model.LoadBalancer, want desired.Result) desired.Lists {
	stored := desired.ListsIn(b)
	if !lb.Unknown.Has(model.FirewallField) {
		return stored.Record(lb.Firewall, want)
	}
	// DigitalOcean does not show them, so they are known only if we have set them.
	if l.record.Has(want.Spec, diff.Firewall) {
		return stored.Record(want.Spec.Firewall, want)
	}
	return stored
}
