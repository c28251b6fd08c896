package engine

import (
	"cmp"
	"fmt"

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
		"This Service has moved to load balancer %s. Its previous one",
		b.Spec.LoadBalancerID,
	)
	if b.Spec.LoadBalancerID == "" {
		which = "This Service starts a new load balancer, with the network and lists of the SharedLoadBalancer " +
			"that it has left. Its earlier one"
	}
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
	return cmp.Or(r.save(cede(b, r.World.Surroundings().IsTaken(b, lb)), nil), r.narrowOrPark(lb))
}
