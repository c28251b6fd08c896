package plan

import "github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"

// nameReused is a reason that only a plan gives. The controller does not know of earlier Services of a name.
const nameReused report.Reason = "ServiceNameReused"

// warnOfLeftoverRetry warns when a Service that had no class comes back with one, under the same name.
//
// DigitalOcean's controller queues its retries by Service name, up to five minutes ahead. If a retry
// finds a Service that has a class, the controller deletes the load balancer that this Service names.
func (o *Outcome) warnOfLeftoverRetry(s Step) {
	gainsClass := s.Recreated && s.Before.Class == "" && s.After.Class != ""
	if !gainsClass {
		return
	}
	o.warn(nameReused, "Give the new Service another name. DigitalOcean's controller may still have a retry queued "+
		"for %s/%s. If that retry finds a Service with a class, it deletes the Service's load balancer, minutes later.",
		s.After.Namespace, s.After.Name)
	if o.IP == Kept {
		o.IP = AtRisk
	}
}
