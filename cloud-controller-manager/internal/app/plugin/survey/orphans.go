package survey

import (
	"cmp"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/forecast"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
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

// Suspect reports whether no binding or Service accounts for a load balancer, which has this cluster's Droplets and no
// others. So is an empty one that a restore may have left: with a default name, a tag of Mooring's, or a name that a Service waits for.
func (s *Survey) Suspect(lb *model.LoadBalancer) bool {
	around := s.World.Surroundings()
	leftByRestore := around.UseOf(lb) == ownership.Empty &&
		(HasDefaultName(lb) || lb.Backends.Tag != "" || around.Past.LetGo.Has(lb.ID) ||
			slices.ContainsFunc(s.Owners(), func(svc *corev1.Service) bool {
				return svc.Spec.Type == corev1.ServiceTypeLoadBalancer && cmp.Or(annotation.IdentityOf(svc.Annotations).Name, lbspec.DefaultName(svc, s.World.Cluster)) == lb.Name
			}))
	return (around.UseOf(lb) == ownership.Ours || leftByRestore) && around.Elsewhere(lb) == "" &&
		s.Bindings.Holder(lb.ID, "") == nil && s.Bindings.Creator(lb.Name, "") == nil && s.User(lb) == nil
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
	id, b, ingress := annotation.IdentityOf(svc.Annotations), c.BindingOf(svc), svc.Status.LoadBalancer.Ingress
	switch {
	case forecast.Joins(svc) != "" && !ownership.IsBound(b, svc) && report.HasConditions(svc): // a member asks for no load balancer
		return ownership.Publishes(svc, "", lb)
	case id.ID == lb.ID, ownership.Publishes(svc, id.Hostname, lb):
		return true
	case b != nil && b.Spec.LoadBalancerID != "" && (b.Spec.LoadBalancerID == string(lb.ID) || ownership.IsCurrent(b, svc)):
		return b.Spec.LoadBalancerID == string(lb.ID)
	}
	// Only a Service that Mooring has reported on is known not to be served by the load balancer of its name.
	return lb.Name == lbspec.UIDName(svc) ||
		lb.Name == id.Name && (id.AdoptByName || len(ingress) > 0 || len(svc.Status.Conditions) == 0)
}
