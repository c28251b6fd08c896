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
func (r *Reconciler) take(ctx context.Context, c *claim, d decision) (outcome engine.Outcome) {
	var calls atomic.Int32
	ctx = doapi.WithTrace(doapi.WithPriorityFunc(ctx, c.currentPriority), func() func() {
		calls.Add(1)
		return func() {}
	})
	if d.NeedsAllowance() {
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
		err = r.writeBinding(ctx, a, d.input.World.Bindings.Get(a.Binding.Name))
	case engine.DropBinding:
		if err = r.letGo(ctx, a.LetGo); err == nil {
			err = r.Bindings.Drop(ctx, a.Binding)
		}
	case engine.FillTag:
		err = r.BackendTags.Fill(ctx, a.Backends, d.input.World.Nodes)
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
	case engine.PatchService:
		outcome.Service, err = r.patch(ctx, c, *d.input.Claim.Lead(), a)
	case engine.Announce:
	default:
		err = fmt.Errorf("no way to take the step %T", a)
	}

	switch {
	case err == nil && d.service != nil:
		for _, event := range d.Events {
			r.Events.Emit(d.service, event)
			for _, member := range d.Members {
				if event.ForMembers {
					r.Events.Emit(member, event)
				}
			}
		}
	case err != nil && (apierr.Of(err) == nil || d.input.Claim.Lead() == nil) && !errors.Is(err, engine.ErrSuperseded) && !apierrors.IsConflict(err) && ctx.Err() == nil:
		klog.FromContext(ctx).Error(err, "Cannot reconcile", "binding", c.owner)
	}
	outcome.At, outcome.Err, outcome.Calls = time.Now(), err, int(calls.Load())
	return outcome
}

func (r *Reconciler) read(ctx context.Context, c *claim, read engine.Read) error {
	switch lbs := r.Inventory.LBs; read.Source {
	case engine.TheService:
		_, err := r.fetch(ctx, c)
		return err
	case engine.TheBinding:
		return r.Bindings.Confirm(ctx, c.owner)
	case engine.TheAskers:
		return r.checkAskers(ctx, c, &model.LoadBalancer{ID: read.ID, Spec: model.Spec{Name: read.Name}})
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
func (r *Reconciler) fence(ctx context.Context, c *claim, d decision, b *binding.Binding) error {
	if _, err := r.Bindings.Save(ctx, b); err != nil {
		return err
	}
	obj, err := r.fetch(ctx, c)
	if err != nil {
		return err
	}
	if obj != nil {
		if was, is := d.input.Claim.Lead(), r.readAs(
			c,
			obj,
		); was.Digest == is.Digest &&
			was.HasFinalizer == is.HasFinalizer {
			return nil
		}
	}
	return engine.ErrSuperseded
}

// wrote tells the caches of a write that turned one load balancer into another. Either is nil for none.
func (r *Reconciler) wrote(before, after *model.LoadBalancer, err error) {
	switch lbs := r.Inventory.LBs; {
	case err == nil && after != nil:
		lbs.Wrote(after)
	case err == nil:
		lbs.Deleted(before.ID)
	case before != nil && apierr.Is(err, apierr.NotFound):
		lbs.Doubt(before.ID)
	}
	if before != nil {
		r.BackendTags.Leaving(before.Backends.Tag)
	}
}

// rememberBackends keeps the Nodes that a request has named in the history. One may have
// left while the request was under way, and been forgotten for being on no load balancer yet.
func (r *Reconciler) rememberBackends(d decision, backends model.Backends) {
	named := sets.New(backends.Droplets...).Intersection(d.input.World.Nodes.Droplets)
	r.History.Add(ownership.Past{Droplets: named})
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
	switch {
	case write.Contested:
		return r.confirmAdoption(ctx, saved, before)
	case before != nil && before.Spec.ProvisioningSince != nil && saved.Spec.ProvisioningSince == nil && saved.Status.IP != "":
		r.Observer.Addressed(time.Since(before.Spec.ProvisioningSince.Time))
	}
	return binding.CheckUnchanged(write.Binding, saved)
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
	undone := saved.DeepCopy()
	undone.Spec, undone.Status = before.Spec, before.Status
	_, err := r.Bindings.Save(ctx, undone)
	return errors.Join(lost, err)
}

func (r *Reconciler) letGo(ctx context.Context, id model.LBID) error {
	if id == "" {
		return nil
	}
	return r.History.LetGo(ctx, id)
}
