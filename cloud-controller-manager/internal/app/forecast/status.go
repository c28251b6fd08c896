package forecast

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
)

// The fields of a Change that are in the Service's status, and not the load balancer's.
const (
	publishedAddresses diff.Field = "published addresses"
	publishedIPMode    diff.Field = "ipMode"
)

// OfStatus reports whether a change is one of the Service's status.
func (c Change) OfStatus() bool { return c.Field == publishedAddresses || c.Field == publishedIPMode }

// publication adds the changes of a Service's status.
func (o *Outcome) publication(before, after *corev1.Service) {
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
		o.Reason = strings.TrimSpace(
			fmt.Sprintf(
				"%s Pods that call its IP will go through the load balancer, so its allow and deny lists will apply to them; %s: VIP prevents that.",
				o.Reason,
				annotation.IPMode.Key,
			),
		)
	}
}

// published returns a Service's IPs and hostnames, and the mode of its IPs if it has any. The Service may be nil.
func published(svc *corev1.Service) (addresses string, mode corev1.LoadBalancerIPMode) {
	var all []string
	for _, in := range ptr.Deref(svc, corev1.Service{}).Status.LoadBalancer.Ingress {
		if all = append(all, in.IP, in.Hostname); in.IP != "" {
			mode = ptr.Deref(in.IPMode, corev1.LoadBalancerIPModeVIP)
		}
	}
	return strings.Join(slices.DeleteFunc(all, func(address string) bool { return address == "" }), ", "), mode
}
