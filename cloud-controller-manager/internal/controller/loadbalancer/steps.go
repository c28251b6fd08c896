package loadbalancer

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// kubeDeadline frees a worker from a Kubernetes call that hangs.
const kubeDeadline = time.Minute

// take carries out a step, and emits its events if it succeeds.
func (r *Reconciler) take(ctx context.Context, c *claimState, d engine.Decision) (outcome engine.Outcome) {
	var calls atomic.Int32
	ctx = doapi.WithTrace(doapi.WithPriorityFunc(ctx, c.currentPriority), func() func() {
		calls.Add(1)
		return func() {}
	})
	if d.WritesLB() {
		ctx = doapi.WithTicket(ctx, c.ticket)
	} else if !d.CallsCloud() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, kubeDeadline)
		defer cancel()
	}

	var err error
	switch a := d.Action.(type) {
	case engine.Read:
		err = r.read(ctx, c, a)
	case engine.WriteBinding:
		err = r.writeBinding(ctx, a, d.Facts.Bindings.Get(a.Binding.Name))
	case engine.DropBinding:
		err = r.dropBinding(ctx, a)
	case engine.FillTag:
		err = r.BackendTags.Fill(ctx, a.Backends, d.Facts.Nodes)
	case engine.Create:
		outcome.LB, err = r.API.CreateLB(ctx, a.Spec, a.Tags, func(ctx context.Context) error {
			outcome.Intended = time.Now()
			return r.fence(ctx, c, d, a.Intend(outcome.Intended))
		})
		r.rememberBackends(d, a.Spec.Backends)
		r.wrote(nil, outcome.LB, err)
	case engine.Update:
		outcome.LB, err = r.API.UpdateLB(ctx, a.Live, a.Spec)
		r.rememberBackends(d, a.Spec.Backends)
		r.wrote(a.Live, outcome.LB, err)
		for _, field := range a.Repaired {
			if err == nil {
				r.Observer.Repaired(field)
			}
		}
	case engine.Detach:
		err = r.API.RemoveBackends(ctx, a.Live.ID, a.Droplets)
		r.wrote(a.Live, a.Result(), err)
	case engine.Delete:
		err = r.API.DeleteLB(ctx, a.Live.ID, func(ctx context.Context) error { return r.fence(ctx, c, d, a.Binding) })
		r.wrote(a.Live, nil, err)
	case engine.PatchOwner:
		outcome.Status, err = r.patch(ctx, d.Facts.Claim.Owner, a)
	case engine.Announce:
	default:
		err = fmt.Errorf("no way to take the step %T", a)
	}

	if err == nil {
		r.emit(d)
	} else if ctx.Err() == nil && isWorthLogging(err, d) {
		klog.FromContext(ctx).Error(err, "Cannot reconcile", "binding", c.binding)
	}
	outcome.At, outcome.Err, outcome.Calls = time.Now(), err, int(calls.Load())
	return outcome
}

// emit gives a step's events to those whom they are for.
func (r *Reconciler) emit(d engine.Decision) {
	for _, event := range d.Events {
		for _, owner := range d.Facts.Recipients(event) {
			r.Events.Emit(owner.Object(), event)
		}
	}
}

// isWorthLogging leaves out the failures that are routine, and DigitalOcean's, which the owner is told of.
func isWorthLogging(err error, d engine.Decision) bool {
	isToldToOwner := apierr.Of(err) != nil && d.Facts.Owner != nil
	return !isToldToOwner && !errors.Is(err, engine.ErrSuperseded) && !apierrors.IsConflict(err)
}

func (r *Reconciler) read(ctx context.Context, c *claimState, read engine.Read) error {
	lbs := r.Inventory.LBs
	switch read.Source {
	case engine.TheOwner:
		_, err := r.fetch(ctx, c.key)
		return err
	case engine.TheBinding:
		return r.Bindings.Confirm(ctx, c.binding)
	case engine.TheAskers:
		return r.checkAskers(ctx, c.key, &model.LoadBalancer{ID: read.ID, Spec: model.Spec{Name: read.Name}})
	case engine.TheNodes:
		return r.Nodes.Flush(ctx)
	case engine.TheAccount:
		return lbs.CheckAccount(ctx)
	case engine.AllLBs:
		return lbs.List(ctx, read.Since)
	case engine.AllCertificates:
		return r.Inventory.Certificates.List(ctx, read.Since)
	case engine.OneLB:
		return lbs.Refresh(ctx, read.Since, read.ID)
	case engine.Absence:
		return lbs.Prove(ctx, read.ID)
	case engine.NamedLBs:
		return lbs.FetchNamed(ctx, read.Name)
	case engine.SomeDroplets:
		return r.Nodes.Recheck(ctx, read.Droplets)
	}
	return fmt.Errorf("no way to read %s", read.Source)
}

// fence is the last thing before a create or a delete is sent. The write of the binding stops a stale leader,
// and the read of the Service stops a request that it no longer asks for.
func (r *Reconciler) fence(ctx context.Context, c *claimState, d engine.Decision, b *binding.Binding) error {
	if _, err := r.Bindings.Save(ctx, b); err != nil {
		return err
	}
	is, err := r.fetch(ctx, c.key)
	if err != nil {
		return err
	}
	if !d.Facts.StillHolds(is) {
		return engine.ErrSuperseded
	}
	return nil
}

// wrote tells the caches of a write that turned one load balancer into another. Either is nil for none.
// If the write succeeded and "after" is nil, the load balancer is recorded as deleted.
func (r *Reconciler) wrote(before, after *model.LoadBalancer, err error) {
	lbs := r.Inventory.LBs
	switch {
	case err == nil && after != nil:
		lbs.Wrote(after)
	case err == nil:
		lbs.Deleted(before.ID)
	case before != nil && apierr.Is(err, apierr.NotFound):
		lbs.Doubt(before.ID)
	case apierr.MayTakeEffect(err):
		lbs.Unanswered()
	}
	if before != nil {
		r.BackendTags.Leaving(before.Backends.Tag)
	}
}

// rememberBackends keeps the Nodes that a request has named in the history. One may have
// left while the request was under way, and been forgotten for being on no load balancer yet.
func (r *Reconciler) rememberBackends(d engine.Decision, backends model.Backends) {
	known, forgotten := r.History.Past().Droplets, sets.New[model.DropletID]()
	for _, id := range backends.Droplets {
		if !known.Has(id) && d.Facts.Nodes.Droplets.Has(id) {
			forgotten.Insert(id)
		}
	}
	r.History.Add(ownership.Past{Droplets: forgotten})
}

func (r *Reconciler) writeBinding(ctx context.Context, write engine.WriteBinding, before *binding.Binding) error {
	if err := r.letGo(ctx, write.LetGo); err != nil {
		return err
	}
	saved, err := r.Bindings.Save(ctx, write.Binding)
	if err != nil {
		return err
	}
	for _, event := range write.BindingEvents {
		r.Events.EmitOnBinding(saved, event)
	}
	if write.Contested {
		return r.confirmAdoption(ctx, saved, before)
	}
	wasProvisioning := before != nil && before.Spec.ProvisioningSince != nil
	if wasProvisioning && saved.Spec.ProvisioningSince == nil && saved.Status.IP != "" {
		r.Observer.Addressed(time.Since(before.Spec.ProvisioningSince.Time))
	}
	return binding.CheckUnchanged(write.Binding, saved)
}

func (r *Reconciler) dropBinding(ctx context.Context, drop engine.DropBinding) error {
	if err := r.letGo(ctx, drop.LetGo); err != nil {
		return err
	}
	return r.Bindings.Drop(ctx, drop.Binding)
}

// confirmAdoption backs out if the controller of another class took the load balancer at the same moment.
func (r *Reconciler) confirmAdoption(ctx context.Context, saved, before *binding.Binding) error {
	lost := r.Bindings.CheckSoleHolder(ctx, saved)
	if !apierrors.IsConflict(lost) {
		return nil // if the check itself failed, the watch will show a second holder, which stops every write
	}
	if before == nil {
		return errors.Join(lost, r.Bindings.Drop(ctx, saved))
	}
	_, err := r.Bindings.Save(ctx, engine.Undo(saved, before))
	return errors.Join(lost, err)
}

func (r *Reconciler) letGo(ctx context.Context, id model.LBID) error {
	if id == "" {
		return nil
	}
	return r.History.LetGo(ctx, id)
}
