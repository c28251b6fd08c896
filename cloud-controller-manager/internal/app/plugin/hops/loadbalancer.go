package hops

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/bill"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

func (f Facts) loadBalancer() Hop {
	hop := Hop{Name: LoadBalancer, State: OK, Detail: f.describeLB()}
	switch {
	case f.LB == nil && !f.Assigned:
		// The conditions say why, and what to do.
		return Hop{Name: LoadBalancer, State: Broken, Detail: "none", Reason: NoLoadBalancer}
	case f.LB == nil && f.LBUnread != "":
		return hop.unchecked(f.LBUnread)
	case f.LB == nil:
		hop.Detail = "no longer exists"
		return hop.broken(string(report.Missing),
			"The load balancer was deleted outside Kubernetes, and its IP is lost. "+
				"Wait for the controller to report on it, then point DNS at the Service's new address.")
	case f.LB.Status == model.Errored:
		return hop.broken(string(report.Errored),
			"DigitalOcean reports the load balancer as errored. If that lasts, ask DigitalOcean's support about %s.", f.LB.ID)
	case f.LB.IP == "":
		return hop.broken(string(report.Provisioning),
			"DigitalOcean is still building the load balancer. That usually takes a minute or two.")
	}
	return hop
}

// describeLB goes by the live read or, without one, by what the controller last saw.
func (f Facts) describeLB() string {
	var facts []string
	switch {
	case f.LB != nil:
		facts = []string{f.LB.Name, string(f.LB.Type), f.LB.IP}
	case f.Binding != nil:
		facts = []string{f.Binding.Status.Name, f.Binding.Status.Type, f.Binding.Status.IP}
	}
	item := bill.Of(f.Binding, f.LB)
	if item.MonthlyListPrice > 0 {
		price := bill.Dollars(item.MonthlyListPrice)
		facts = append(facts, fmt.Sprintf("size %d, %s a month at list price", item.Size, price))
	}
	text := strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), ", ")

	owner := string(claim.KindService)
	if f.Binding != nil {
		owner = string(claim.KeyIn(f.Binding).Kind)
	}
	switch item.DeletionPolicy {
	case v1alpha1.Delete:
		return text + "; deleted with the " + owner
	case v1alpha1.Retain:
		return text + "; kept when the " + owner + " is deleted"
	}
	return text
}
