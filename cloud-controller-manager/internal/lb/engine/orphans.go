package engine

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// setAsideDisplaced lets go of the load balancer that a Service has left for another.
func (r *reconcile) setAsideDisplaced() *Step {
	b := r.Binding
	if b == nil || b.Spec.DisplacedID == "" || b.Spec.Class != r.World.Class {
		return nil
	}
	which := fmt.Sprintf(
		"%s moved this Service to load balancer %s. Its previous one",
		annotation.KeyID,
		b.Spec.LoadBalancerID,
	)
	if step, done := r.setAside(model.LBID(b.Spec.DisplacedID), which); !done {
		return step
	}
	return r.save(moveOn(b), nil)
}

// setAside gives a load balancer an orphaned binding of its own. The Warning begins with which.
func (r *reconcile) setAside(id model.LBID, which string) (step *Step, done bool) {
	b := setAside(r.Binding, id, r.World.LBs.Get(id))
	if r.World.Bindings.Get(b.Name) != nil || r.World.LBs.Absent(id) {
		return nil, true
	}
	if step := r.prefer(Read{Source: AllLBs}); step != nil { // for its name and address
		return step, false
	}
	return r.attempt(WriteBinding{Binding: b}, nil, report.Notef(
		report.OwnershipConflict,
		"%s, %s, is left running and billed, under LoadBalancerBinding %s. If it is not needed, run: kubectl mooring delete-orphan %s",
		which,
		id,
		b.Name,
		b.Name,
	)), false
}

// tidy looks after a binding that no Service attends to. It never deletes a load balancer.
func (r *reconcile) tidy() *Step {
	b := r.Binding
	if b == nil || b.Spec.Class != r.World.Class || r.current() || r.Unconfirmed {
		return nil
	}
	lb := r.World.Held(b)
	switch empty := len(ownership.Exclusives(b)) == 0; {
	case b.Spec.Released == "" && (empty || ownership.Vanished(b)):
		return r.attempt(DropBinding{Binding: b}, []Read{r.liveService()})
	case b.Spec.Released == "":
		return r.orphanVanished(b)
	case empty:
		return r.attempt(DropBinding{Binding: b}, nil)
	case lb == nil:
		return r.save(b, nil) // it may have gone with the CRD, or have been restored without its status
	}
	return cmp.Or(r.save(cede(b, r.World.Surroundings().IsTaken(b, lb)), nil), r.park(lb))
}

// park takes this cluster's Droplets off a kept load balancer, whose node ports any new Service may be given.
func (r *reconcile) park(lb *model.LoadBalancer) *Step {
	ref := r.Binding.Spec.Service
	svc := r.ServiceNamed(ref.NamespacedName())
	keepsPorts := svc != nil && svc.UID == ref.UID &&
		(svc.Spec.Type == corev1.ServiceTypeNodePort || svc.Spec.Type == corev1.ServiceTypeLoadBalancer)
	if keepsPorts || r.World.Surroundings().Shown(lb, svc) || lb.Status == model.New || r.Binding.Spec.Deleting {
		return nil
	}
	return r.detach(lb)
}

func (r *reconcile) detach(lb *model.LoadBalancer) *Step {
	s := r.World.Surroundings()
	ours := slices.DeleteFunc(slices.Clone(lb.Backends.Droplets), func(id model.DropletID) bool { return !s.IsOurs(id) })
	if len(ours) == 0 || lb.Type.Unsupported() {
		return nil
	}
	if lb.Backends.Tag == "" {
		return r.attempt(Detach{Live: lb, Droplets: ours}, []Read{r.liveLB(lb)})
	}
	if lb.Unknown.Has(model.RulesField | model.HealthCheckField) {
		return nil // an update would reset them
	}
	// Other load balancers need the tag, so this one goes by IDs first.
	spec := lb.Spec
	spec.Backends.Tag, spec.Unknown = "", model.FirewallField
	return r.attempt(Update{Live: lb, Spec: spec, Changed: []diff.Field{diff.Backends}}, []Read{r.liveLB(lb)})
}
