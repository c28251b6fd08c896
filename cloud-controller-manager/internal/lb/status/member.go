package status

import (
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
)

// This file is what a Service's own claim reports about the SharedLoadBalancers that the Service joins or leaves.

// describeAsMember passes on what the SharedLoadBalancer's claim has found for the Service.
func (e *explanation) describeAsMember() {
	hasOwnLB := e.Decision.Verdict != ownership.Member
	found := e.memberReport()
	if found == nil {
		e.Behind = true
		e.Withheld = !hasOwnLB && len(e.Notes) == 0
		return
	}
	e.Behind = e.Behind || found.Behind
	e.Notes = append(e.Notes, found.Notes...)
	if hasOwnLB {
		return // it publishes its own load balancer until it has let go of that one
	}
	e.Ready, e.NoLB, e.Ingress = found.Ready, found.NoLB, found.Ingress
	if e.Ingress == nil && e.showsSharedAddress() && len(sharing.StillForwarding(e.Snapshot, e.Owner.Key)) == 0 {
		e.withdrawAddress()
	}
	id := e.Owner.Settings.Identity.ID
	if id != "" {
		e.Add(report.Minorf(report.IneffectiveAnnotation,
			"%s %s has no effect on a member. Remove it, because after a switch back to "+
				"digitalocean-cloud-controller-manager it would give this Service the whole load balancer.",
			annotation.KeyID, annotation.Quote(string(id))))
	}
}

// memberReport is nil while the SharedLoadBalancer's claim has yet to look at this version of the Service.
func (e *explanation) memberReport() *report.Report {
	standing := sharing.CurrentStanding(e.Snapshot)
	if standing != nil {
		return &standing.Report
	}
	why := sharing.WhyNotAdmitted(e.Joined, e.Owner)
	if why == "" {
		return nil
	}
	refused := explanation{Facts: e.Facts}
	refused.Add(report.Note{Reason: report.SharingRefused, Text: why})
	if len(sharing.StillForwarding(e.Snapshot, e.Owner.Key)) == 0 {
		refused.withdrawAddress()
	}
	return &refused.Report.Report
}
