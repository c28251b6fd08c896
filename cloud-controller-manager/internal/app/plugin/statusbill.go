package plugin

import (
	"maps"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/bill"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// statement is what the load balancers cost, and which of them may be waste.
type statement struct {
	// LoadBalancers has each one that a binding holds.
	LoadBalancers []entry `json:"loadBalancers"`
	// Namespaces counts retained and orphaned load balancers too. The shared ones are apart, in Shared.
	Namespaces []usage    `json:"namespaces"`
	Shared     bill.Total `json:"shared"`
	// Total includes the suspects.
	Total bill.Total `json:"total"`

	Retained []entry  `json:"retained"`
	Orphaned []entry  `json:"orphaned"`
	Suspects []orphan `json:"suspects"`
	// Idle are those whose Services have no endpoints.
	Idle []entry `json:"idle"`
}

// usage is what a namespace is billed for.
type usage struct {
	Namespace string `json:"namespace"`
	bill.Total
}

// emptyStatement has lists that JSON shows as [], not as null.
func emptyStatement() statement {
	return statement{
		LoadBalancers: []entry{},
		Namespaces:    []usage{},
		Retained:      []entry{},
		Orphaned:      []entry{},
		Suspects:      []orphan{},
		Idle:          []entry{},
	}
}

// addSuspects skips those that it has, because several controllers can share one account.
func (st *statement) addSuspects(lbs []*model.LoadBalancer) {
	for _, lb := range lbs {
		if !slices.ContainsFunc(st.Suspects, func(known orphan) bool { return known.ID == string(lb.ID) }) {
			st.Suspects = append(st.Suspects, orphanOf(nil, lb))
		}
	}
}

func (a *audit) addBill(o *overview) {
	byNamespace := map[string]bill.Total{}
	charge := func(b *binding.Binding) entry {
		e := bindingEntry(b)
		// Health is a Service's, and these are load balancers.
		if b.Spec.Released == "" {
			e.Health = ""
		}
		o.LoadBalancers = append(o.LoadBalancers, e)
		o.Total = o.Total.Plus(e.Item)
		if e.key().IsShared() {
			o.Shared = o.Shared.Plus(e.Item)
		} else {
			byNamespace[e.Namespace] = byNamespace[e.Namespace].Plus(e.Item)
		}
		return e
	}
	for _, b := range a.held {
		// A Service that is moving pays for its old load balancer too.
		stillPublished := ownership.StillPublished(b)
		if stillPublished != nil {
			charge(stillPublished)
		}
		e := charge(b)
		switch {
		case b.Spec.Overlap != nil: // It is no waste, and the controller deals with it when the overlap ends.
		case e.Phase == v1alpha1.Retained:
			o.Retained = append(o.Retained, e)
		case e.Phase == v1alpha1.Orphaned:
			o.Orphaned = append(o.Orphaned, e)
		case a.isIdle(b):
			o.Idle = append(o.Idle, e)
		}
	}
	for _, namespace := range slices.Sorted(maps.Keys(byNamespace)) {
		o.Namespaces = append(o.Namespaces, usage{Namespace: namespace, Total: byNamespace[namespace]})
	}
	for _, suspect := range o.Suspects {
		o.Total = o.Total.Plus(suspect.Item)
	}

	if len(o.Orphaned) > 0 {
		o.problemf("Orphaned, and still billed: %s. Run: kubectl mooring orphans", count(len(o.Orphaned), "load balancer"))
	}
	if len(o.Suspects) > 0 {
		o.problemf("Perhaps left behind by this cluster, and still billed: %s. Run: kubectl mooring orphans",
			count(len(o.Suspects), "suspect load balancer"))
	}
}

// isIdle reports whether no Service that a bound load balancer serves has any endpoint.
func (a *audit) isIdle(b *binding.Binding) bool {
	if a.pods == nil {
		return false
	}
	for _, holder := range b.Spec.Holders {
		if a.pods[claim.HolderKey(holder).Qualified()].Total > 0 {
			return false
		}
	}
	return a.pods[b.Spec.Service.NamespacedName()].Total == 0
}
