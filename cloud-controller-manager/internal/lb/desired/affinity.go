package desired

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
)

const fieldSessionAffinity annotation.Key = "spec.sessionAffinity"

// explainAffinity warns of ClientIP affinity behind a REGIONAL load balancer, which opens its own
// connections to the Nodes.
func (b *builder) explainAffinity() {
	affinity := b.Owner.Spec.SessionAffinity
	if affinity != corev1.ServiceAffinityClientIP {
		return
	}
	b.field(annotation.Ineffective, fieldSessionAffinity, string(affinity), fmt.Sprintf(
		"cannot hold behind a REGIONAL load balancer, because the Nodes see its address and not the client's; "+
			"remove it and, for HTTP, set %s to cookies with externalTrafficPolicy Local, "+
			"or use a Service with %s set to REGIONAL_NETWORK, which keeps the client's address",
		annotation.StickySessions.Key, annotation.KeyType))
}
