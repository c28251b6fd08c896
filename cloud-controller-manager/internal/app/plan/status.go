package plan

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// The fields of a Change that are in the Service's status, and not the load balancer's.
const (
	publishedAddresses diff.Field = "published addresses"
	publishedIPMode    diff.Field = "ipMode"
)

// OfStatus reports whether a change is one of the Service's status.
func (c Change) OfStatus() bool { return c.Field == publishedAddresses || c.Field == publishedIPMode }

// publication adds the changes of a Service's status.
func (o *Outcome) publication(before, after *claim.Owner) {
	hadAddresses, hadMode := published(before)
	addresses, mode := published(after)
	if addresses != hadAddresses {
		o.Changes = append(o.Changes, Change{Field: publishedAddresses, From: hadAddresses, To: addresses})
	}
	if hadMode == "" || mode == "" || mode == hadMode {
		return
	}
	o.Changes = append(o.Changes, Change{Field: publishedIPMode, From: string(hadMode), To: string(mode)})
	if mode == corev1.LoadBalancerIPModeProxy {
		const text = "%s Pods that call its IP will go through the load balancer, " +
			"so its allow and deny lists will apply to them; %s: VIP prevents that."
		o.Reason = strings.TrimSpace(fmt.Sprintf(text, o.Reason, annotation.IPMode.Key))
	}
}

// published returns an owner's IPs and hostnames, and the mode of its IPs if it has any. The owner may be nil.
func published(owner *claim.Owner) (addresses string, mode corev1.LoadBalancerIPMode) {
	if owner == nil {
		return "", ""
	}
	for _, ingress := range owner.Status.LoadBalancer.Ingress {
		if ingress.IP != "" {
			mode = ptr.Deref(ingress.IPMode, corev1.LoadBalancerIPModeVIP)
		}
	}
	return strings.Join(report.Addresses(owner.Status.LoadBalancer), ", "), mode
}
