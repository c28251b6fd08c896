// Package firewall keeps the worker firewall: one Cloud Firewall that opens on the
// Nodes what NodePort Services and external network load balancers need, and no more.
package firewall

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

const maxPortsNamed = 10

// input is everything that decides the inbound rules.
type input struct {
	services []*corev1.Service
	binding  func(name string) *v1alpha1.LoadBalancerBinding
	defaults annotation.Defaults
	// gone reports whether a load balancer is proved not to exist.
	gone func(model.LBID) bool
	// lb returns a load balancer as last seen, or nil.
	lb func(model.LBID) *model.LoadBalancer
	// live are the firewall's inbound rules now.
	live []model.FirewallRule
	// before is the previous result's grants. It is nil at first, when only the live rules can tell.
	before map[types.UID]access
}

// result is the inbound rules, and what Services should hear about them.
type result struct {
	rules  []model.FirewallRule
	grants map[types.UID]access
	notes  map[types.UID][]report.Note
	// leftOut counts the Services that do not fit.
	leftOut int
}

func build(in input) result {
	r := result{grants: map[types.UID]access{}, notes: map[types.UID][]report.Note{}}
	claims := map[types.UID]needs{}
	var grants []access
	for _, svc := range slices.SortedFunc(slices.Values(in.services), byAge) {
		c := in.needsOf(svc)
		claims[svc.UID], r.grants[svc.UID] = c, in.grant(svc.UID, c)
		grants = append(grants, r.grants[svc.UID])
	}
	room := model.MaxFirewallRules - len(outbound())
	fitted := fit(grants, in.live, room)
	r.rules = fitted.rules(room)

	for uid, c := range claims {
		var notes []report.Note
		for _, p := range c.unreadable {
			notes = append(
				notes,
				report.Notef(
					report.InvalidConfiguration,
					"The worker firewall lets no new client reach this Service, because %s",
					p,
				),
			)
		}
		if c.denyTooLong {
			notes = append(notes, report.Notef(
				report.IneffectiveAnnotation,
				"The worker firewall does not apply %s, because leaving out so many addresses takes more than the %d sources that a rule holds. "+
					"The load balancer still keeps them out. To close the Nodes to them too, list fewer and wider ranges.",
				annotation.DenyRules.Key,
				model.MaxRulePeers,
			))
		}
		if ports := r.grants[uid].lacking(r.rules); len(ports) > 0 {
			r.leftOut++
			notes = append(notes, report.Notef(
				report.CloudRefused,
				"The worker firewall has no room for %s: DigitalOcean allows %d rules. Use adjacent ports with the same sources, which share a rule; "+
					"or set %s to false, and open them in a firewall of your own.",
				name(ports),
				model.MaxFirewallRules,
				annotation.KeyFirewallManaged,
			))
		}
		if ports := overexposed(c.open, fitted); len(ports) > 0 {
			notes = append(notes, report.Notef(
				report.IneffectiveAnnotation,
				"The worker firewall cannot keep %s to this Service's source ranges, because another Service opens the same on the Nodes to more clients. "+
					"The load balancer still filters what passes through it. To close the Nodes too, use another port, or the same ranges on both.",
				name(ports),
			))
		}
		r.notes[uid] = notes
	}
	return r
}

// grant settles a needs. Doubt can keep or narrow what the Service had, and never adds to it.
func (in input) grant(uid types.UID, c needs) access {
	granted := access{}
	for p, peers := range c.open {
		granted.allow(p, peers)
	}
	for p, limit := range c.keep {
		had := in.before[uid][p]
		if in.before == nil {
			had = admitted(in.live, p)
		}
		limit.LBs = slices.DeleteFunc(
			slices.Clone(had.LBs),
			func(id model.LBID) bool { return in.gone(id) || c.lb != "" && id != c.lb },
		)
		granted.allow(p, intersection(had, limit))
	}
	return granted
}

// overexposed returns the ports that are open to more addresses than a Service's own clients.
func overexposed(own, all access) []port {
	return slices.DeleteFunc(own.ports(), func(p port) bool {
		return len(own[p].Ranges) == 0 || len(subtract(all[p].Ranges, own[p].Ranges)) == 0
	})
}

func byAge(a, b *corev1.Service) int {
	return cmp.Or(
		a.CreationTimestamp.Compare(b.CreationTimestamp.Time),
		cmp.Compare(a.Namespace, b.Namespace),
		cmp.Compare(a.Name, b.Name),
	)
}

func name(ports []port) string {
	var names []string
	for _, p := range ports[:min(len(ports), maxPortsNamed)] {
		names = append(names, p.String())
	}
	if more := len(ports) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}
