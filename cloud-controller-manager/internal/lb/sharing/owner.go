package sharing

import (
	"crypto/sha256"
	"fmt"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// WithMembers returns a claim's SharedLoadBalancer as its members affect it. It counts as edited whenever a member is.
// Once it is deleted, it departs when no Service names it any more.
func WithMembers(c claim.Claim) *claim.Owner {
	owner := *c.Owner
	sum := sha256.New()
	isNamed := false
	for _, m := range c.Members {
		fmt.Fprint(sum, m.Digest, m.HasFinalizer)
		if m.Settings.Identity.Shared != owner.Name || !owner.SharedLB.Spec.Allows(m.Namespace) {
			continue
		}
		isNamed = isNamed || m.Joins
		// The controller may not have been running when the object was deleted, and the member after it.
		outlivedIt := m.Joins || m.DeletedAt.After(owner.DeletedAt)
		owner.DeletionWaited = owner.DeletionWaited || owner.IsDeleting() && outlivedIt
	}
	owner.Digest += string(sum.Sum(nil))
	owner.Departing = owner.Departing || owner.IsDeleting() && !isNamed
	return &owner
}

// WhyNotAdmitted says why a Service cannot join the SharedLoadBalancer that it names, which is nil if there is none.
// It is empty if the Service can join.
func WhyNotAdmitted(shared, service *claim.Owner) string {
	name := annotation.Quote(service.JoinsShared())
	switch {
	case shared == nil:
		return fmt.Sprintf("SharedLoadBalancer %s does not exist. Create it. Or correct %s.", name, annotation.KeyShared)
	case shared.Class != service.Class:
		return fmt.Sprintf(
			"SharedLoadBalancer %s is for Services of the loadBalancerClass %s. Join one of this Service's class.",
			name,
			annotation.Quote(shared.Class),
		)
	case !shared.SharedLB.Spec.Allows(service.Namespace):
		return fmt.Sprintf(
			"SharedLoadBalancer %s does not admit the namespace %s. Have it added to spec.allowedNamespaces.",
			name,
			service.Namespace,
		)
	}
	return ""
}

// CurrentStanding returns how things stand for a snapshot's Service on the SharedLoadBalancer that it names. It is nil
// if the Service is not admitted, and while that object's claim has yet to look at this version of the Service.
func CurrentStanding(s *snapshot.Snapshot) *claim.Standing {
	service := s.Claim.Owner
	if WhyNotAdmitted(s.Joined, service) != "" || s.Standing.Digest != service.Digest {
		return nil
	}
	return &s.Standing
}
