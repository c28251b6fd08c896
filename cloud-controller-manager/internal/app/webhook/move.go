package webhook

import (
	"fmt"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// judgeReplacement returns the facts to judge an edit by. If it replaces the load balancer, they are the new one's.
// before may be nil.
func (v *verdict) judgeReplacement(before, after *engine.Facts) *engine.Facts {
	if after.Successor == nil {
		return after
	}
	if before == nil || before.Successor == nil {
		v.warn(fmt.Sprintf("Load balancer %s is replaced by a new one, so the Service's IP changes from %s.",
			after.Live.ID, after.Live.IP))
	}
	next := *after
	next.Assessment = after.Successor.Assessment
	return &next
}

// passesNameOn reports whether a load balancer is the one that a Service has, or has had, before its next one.
// Such a load balancer gives up its name at the switch.
func (f facts) passesNameOn(lb *model.LoadBalancer, service *engine.Facts) bool {
	b := f.caches.Bindings.Holder(lb.ID, "")
	return b != nil && b.Spec.Service.UID == service.Owner.UID
}
