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

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

const maxPortsNamed = 10

// input is everything that decides the inbound rules.
type input struct {
	services []*corev1.Service
	bindings bindings
	defaults annotation.Defaults
	// gone reports whether a load balancer is proved not to exist.
	gone func(model.LBID) bool
	// lb returns a load balancer as last seen, or nil.
	lb func(model.LBID) *model.LoadBalancer
	// isOurs reports whether a Droplet is this cluster's.
	isOurs func(model.DropletID) bool
	// live are the firewall's inbound rules now.
	live []model.FirewallRule
	// before has what the previous build opened for each Service. After a start it is nil, and live is used instead.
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
	needsOf := map[types.UID]needs{}
	var grants []access
	for _, svc := range slices.SortedFunc(slices.Values(in.services), byAge) {
		needsOf[svc.UID] = in.needsOf(svc)
		r.grants[svc.UID] = in.grant(svc.UID, needsOf[svc.UID])
		grants = append(grants, r.grants[svc.UID])
	}
	room := model.MaxFirewallRules - len(outbound())
	fitted := fit(grants, in.live, room)
	r.rules = fitted.rules(room)

	for uid, n := range needsOf {
		unfitted := r.grants[uid].lacking(r.rules)
		if len(unfitted) > 0 {
			r.leftOut++
		}
		r.notes[uid] = notesFor(n, unfitted, overexposed(n.open, fitted))
	}
	return r
}

// notesFor tells a Service where the firewall differs from what it asks for.
func notesFor(n needs, unfitted, overexposed []port) []report.Note {
	var notes []report.Note
	warn := func(reason report.Reason, format string, args ...any) {
		notes = append(notes, report.Notef(reason, format, args...))
	}
	for _, problem := range n.unreadable {
		warn(report.InvalidConfiguration, "The worker firewall lets no new client reach this Service, because %s", problem)
	}
	if n.denyTooLong {
		warn(report.IneffectiveAnnotation,
			"The worker firewall does not apply %s, because leaving out so many addresses takes more than the %d "+
				"sources that a rule holds. The load balancer still keeps them out. To close the Nodes to them too, "+
				"list fewer and wider ranges.",
			annotation.DenyRules.Key, model.MaxRulePeers)
	}
	if len(unfitted) > 0 {
		warn(report.CloudRefused,
			"The worker firewall has no room for %s: DigitalOcean allows %d rules. "+
				"Use adjacent ports with the same sources, which share a rule. Or set %s to false, "+
				"and open them in a firewall of your own.",
			name(unfitted), model.MaxFirewallRules, annotation.KeyFirewallManaged)
	}
	if len(overexposed) > 0 {
		warn(report.IneffectiveAnnotation,
			"The worker firewall cannot keep %s to this Service's source ranges, "+
				"because another Service opens the same on the Nodes to more clients. "+
				"The load balancer still filters what passes through it. To close the Nodes too, use another port, "+
				"or the same ranges on both.",
			name(overexposed))
	}
	return notes
}

// grant works out what to open for a Service. A port in doubt is kept or narrowed, and never opened wider.
func (in input) grant(uid types.UID, n needs) access {
	isObsolete := func(id model.LBID) bool {
		return in.gone(id) || n.present != "" && !slices.Contains(n.lbs, id)
	}
	granted := access{}
	for p, peers := range n.open {
		granted.allow(p, peers)
	}
	for p, limit := range n.keep {
		had := in.before[uid][p]
		if in.before == nil {
			had = admitted(in.live, p)
		}
		limit.LBs = slices.DeleteFunc(slices.Clone(had.LBs), isObsolete)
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
	more := len(ports) - len(names)
	if more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}
