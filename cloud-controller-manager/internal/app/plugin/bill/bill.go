// Package bill says what load balancers cost, by DigitalOcean's list prices.
package bill

import (
	"fmt"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// The list prices, in US dollars a month for each size unit, and the year of DigitalOcean's docs that they are from.
const (
	regionalPrice = 12
	networkPrice  = 15
	pricesOf      = "2026"
)

// Footnote goes with every table of prices.
const Footnote = "Prices are DigitalOcean's list prices of " + pricesOf + ", in US dollars a month."

// Item is one load balancer's line of the bill. The zero value stands for no load balancer.
type Item struct {
	Size int `json:"size,omitempty"`
	// MonthlyListPrice is in US dollars. It is zero for a type that Mooring does not manage.
	MonthlyListPrice int `json:"monthlyListPrice,omitempty"`
	// DeletionPolicy is the one in force. It is empty if no binding holds the load balancer.
	DeletionPolicy v1alpha1.DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// Of prices a load balancer by a live read or, without one, by its binding. Either may be nil.
func Of(b *v1alpha1.LoadBalancerBinding, live *model.LoadBalancer) Item {
	held := b != nil && b.Spec.LoadBalancerID != ""
	if !held && live == nil {
		return Item{}
	}
	var item Item
	var spec model.Spec
	if live != nil {
		spec = live.Spec
	}
	if held {
		spec.FillIn(ownership.LastShown(b))
		item.DeletionPolicy = policyOf(b)
	}
	item.Size = max(spec.Size, 1)
	switch spec.Type {
	case model.Regional, "": // A reply without a type means the API's default.
		item.MonthlyListPrice = item.Size * regionalPrice
	case model.RegionalNetwork:
		item.MonthlyListPrice = item.Size * networkPrice
	}
	return item
}

func policyOf(b *v1alpha1.LoadBalancerBinding) v1alpha1.DeletionPolicy {
	// Once the Service has gone, only a person deletes the load balancer, whatever the binding still says.
	if b.Spec.Released != "" {
		return v1alpha1.Retain
	}
	if b.Spec.DeletionPolicy != "" {
		return b.Spec.DeletionPolicy
	}
	return ownership.DeletionPolicy(b.Spec, &claim.Owner{})
}

// Dollars writes a price, or nothing for zero.
func Dollars(price int) string {
	if price == 0 {
		return ""
	}
	return fmt.Sprint("$", price)
}

// Headers names the columns of Item.Cells.
func Headers() []string { return []string{"SIZE", "LIST PRICE", "DELETION POLICY"} }

// Cells returns the item as columns of a table.
func (i Item) Cells() []string {
	if i.Size == 0 {
		return []string{"", "", ""}
	}
	return []string{fmt.Sprint(i.Size), Dollars(i.MonthlyListPrice), string(i.DeletionPolicy)}
}

// Total sums up some items.
type Total struct {
	LoadBalancers    int `json:"loadBalancers"`
	SizeUnits        int `json:"sizeUnits"`
	MonthlyListPrice int `json:"monthlyListPrice"`
}

// Plus returns the total with one more item.
func (t Total) Plus(i Item) Total {
	return Total{t.LoadBalancers + 1, t.SizeUnits + i.Size, t.MonthlyListPrice + i.MonthlyListPrice}
}
