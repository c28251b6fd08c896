package plan

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// Pruned is the step of a live owner that is deleted, because the manifests no longer have it.
func Pruned(live *claim.Owner, now time.Time) Step {
	after := live.Object().(editable).DeepCopyObject().(editable)
	if !live.IsDeleting() {
		after.SetDeletionTimestamp(new(metav1.NewTime(now)))
	}
	return Step{Before: live, After: claim.Filter{}.Read(after, &claim.Memo{}), Pruned: true}
}

// notePortHandOver counts a deleted member's IP as kept if other members hold all its ports
// in the end, as when it is renamed. Clients then reach the same ports at the same address.
func (o *Outcome) notePortHandOver(step Step, held []*v1alpha1.LoadBalancerBinding, after *ownership.Index) {
	if o.Action != Leave || !o.Pruned {
		return
	}
	was, is := held[0], after.Get(held[0].Name)
	if is == nil || is.Spec.LoadBalancerID != was.Spec.LoadBalancerID {
		return
	}
	member := step.After.String()
	var ports []string
	for _, holder := range was.Spec.Holders {
		if holder.Service == member {
			ports = holder.Ports
		}
	}
	for _, port := range ports {
		takenOver := slices.ContainsFunc(is.Spec.Holders, func(holder v1alpha1.PortHolder) bool {
			return holder.Service != member && slices.Contains(holder.Ports, port)
		})
		if !takenOver {
			return
		}
	}
	o.IP = Kept
	o.Reason = fmt.Sprintf("Its ports on SharedLoadBalancer %s go to another member.", was.Spec.Service.Name)
}
