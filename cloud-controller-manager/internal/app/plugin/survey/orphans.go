package survey

import (
	"cmp"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Unheld returns the load balancers of the account that no binding holds.
func (s *Survey) Unheld() []*model.LoadBalancer {
	return slices.DeleteFunc(
		slices.Clone(s.inventory.LBs.All()),
		func(lb *model.LoadBalancer) bool { return s.Bindings.Holder(lb.ID, "") != nil },
	)
}

// Suspects returns the load balancers that this cluster may have left behind.
func (s *Survey) Suspects() []*model.LoadBalancer {
	return slices.DeleteFunc(s.Unheld(), func(lb *model.LoadBalancer) bool { return !s.Suspect(lb) })
}

// Suspect reports whether this cluster may have left a load balancer behind. No binding or Service accounts for it,
// and it has this cluster's Droplets and no others, or is empty and looks like what a restore leaves.
func (s *Survey) Suspect(lb *model.LoadBalancer) bool {
	around := s.World.Ownership()
	held := s.Bindings.Holder(lb.ID, "") != nil || s.Bindings.Creator(lb.Name, "") != nil
	if held || lb.Type.Unsupported() || around.Elsewhere(lb) != "" {
		return false
	}
	use := around.UseOf(lb)
	looksOurs := use == ownership.Ours || use == ownership.Empty && s.looksLeftByRestore(lb)
	return looksOurs && s.User(lb) == nil
}

// looksLeftByRestore goes by a default name, a backend tag, the history, or a name that a Service waits for.
func (s *Survey) looksLeftByRestore(lb *model.LoadBalancer) bool {
	if HasDefaultName(lb) || lb.Backends.Tag != "" || s.World.Past.LetGo.Has(lb.ID) {
		return true
	}
	return slices.ContainsFunc(s.Owners(), func(svc *corev1.Service) bool {
		wanted := cmp.Or(annotation.IdentityOf(svc.Annotations).Name, desired.DefaultName(svc, s.World.Cluster))
		return svc.Spec.Type == corev1.ServiceTypeLoadBalancer && wanted == lb.Name
	})
}

var uidName = regexp.MustCompile(`^a[0-9a-f]{31}$`)

// HasDefaultName reports whether a load balancer's name seems to be made from a Service's UID.
func HasDefaultName(lb *model.LoadBalancer) bool { return uidName.MatchString(lb.Name) }

// User returns a Service, of any class, that a load balancer may serve or be about to, or nil.
// It is wider than the rules of ownership, which need proof: a doubt is enough to keep a load balancer.
func (c Cluster) User(lb *model.LoadBalancer) *corev1.Service {
	for _, svc := range c.Owners() {
		if svc.Spec.Type == corev1.ServiceTypeLoadBalancer && c.mayUse(svc, lb) {
			return svc
		}
	}
	return nil
}

func (c Cluster) mayUse(svc *corev1.Service, lb *model.LoadBalancer) bool {
	id, b := annotation.IdentityOf(svc.Annotations), c.BindingOf(svc)
	// A member asks for no load balancer, whatever its annotations say.
	isMember := plan.Joins(svc) != "" && !ownership.IsBound(b, svc) && report.HasConditions(svc)
	if isMember {
		return ownership.Publishes(svc, "", lb)
	}
	if id.ID == lb.ID || ownership.Publishes(svc, id.Hostname, lb) {
		return true
	}
	if b != nil && b.Spec.LoadBalancerID == string(lb.ID) {
		return true
	}
	if b != nil && b.Spec.LoadBalancerID != "" && ownership.IsCurrent(b, svc) {
		return false
	}
	// Only a Service that Mooring has reported on is known not to be served by the load balancer of its name.
	mayGoByName := id.AdoptByName || len(svc.Status.LoadBalancer.Ingress) > 0 || len(svc.Status.Conditions) == 0
	return lb.Name == desired.UIDName(svc) || lb.Name == id.Name && mayGoByName
}
