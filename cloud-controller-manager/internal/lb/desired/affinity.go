package desired

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

const fieldSessionAffinity annotation.Key = "spec.sessionAffinity"

// explainAffinity is for a REGIONAL load balancer, which opens its own connections to the Nodes.
func (b *builder) explainAffinity() {
	if affinity := b.Owner.Spec.SessionAffinity; affinity == corev1.ServiceAffinityClientIP {
		b.field(annotation.Ineffective, fieldSessionAffinity, string(affinity), fmt.Sprintf(
			"cannot hold behind a REGIONAL load balancer, because the Nodes see its address and not the client's; remove it and, for HTTP, "+
				"set %s to cookies with externalTrafficPolicy Local, or use a Service with %s set to REGIONAL_NETWORK, which keeps the client's address",
			annotation.StickySessions.Key,
			annotation.KeyType,
		))
	}
}
