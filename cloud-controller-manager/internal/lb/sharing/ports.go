package sharing

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// restoreGrace is how long a new binding keeps the ports of Services that are not there.
// A restore from a backup may be yet to bring them.
const restoreGrace = 10 * time.Minute

// portHolders has the Service that holds each port.
type portHolders map[desired.Port]claim.Key

// openTo returns the ports that a Service asks for, and that no other holds.
func (h portHolders) openTo(service *claim.Owner) []desired.Port {
	return slices.DeleteFunc(desired.PortsOf(service), func(port desired.Port) bool {
		holder, isHeld := h[port]
		return isHeld && holder != service.Key
	})
}

// heldBy returns the ports that a Service asks for, and holds.
func (h portHolders) heldBy(service *claim.Owner) []desired.Port {
	return slices.DeleteFunc(desired.PortsOf(service), func(port desired.Port) bool { return h[port] != service.Key })
}

// PortsOf returns the ports that a binding records for one holder.
func PortsOf(holder v1alpha1.PortHolder) []desired.Port {
	ports := make([]desired.Port, len(holder.Ports))
	for i, port := range holder.Ports {
		ports[i] = desired.Port(port)
	}
	return ports
}

// keptPorts returns the ports on record that stay with their holders: while they ask for them, and then until their
// rules have gone.
func keptPorts(s *snapshot.Snapshot, a assess.Assessment, members []Member, forwarded []model.Rule) portHolders {
	held, b := portHolders{}, a.Binding
	if b == nil {
		return held
	}
	isHidden := b.Spec.LoadBalancerID != "" && a.Live == nil && a.Decision.Verdict != ownership.Taken
	rulesAreUnknown := isHidden || len(b.Spec.Intents) > 0
	for _, holder := range b.Spec.Holders {
		key := claim.HolderKey(holder)
		var asked []desired.Port
		i := slices.IndexFunc(members, func(m Member) bool { return m.Key == key })
		if i >= 0 {
			asked = desired.PortsOf(members[i].Owner)
		}
		keepsAll := rulesAreUnknown || needsRecord(s, b, key)
		for _, port := range PortsOf(holder) {
			// A load balancer that a member has yet to hand over is that member's to close.
			hasRule := a.Live != nil && len(desired.RulesOn(forwarded, []desired.Port{port})) > 0
			if keepsAll || hasRule || slices.Contains(asked, port) {
				held[port] = key
			}
		}
	}
	return held
}

// needsRecord reports whether a holder must stay on record, even if it has no rule and asks for no port.
func needsRecord(s *snapshot.Snapshot, b *v1alpha1.LoadBalancerBinding, holder claim.Key) bool {
	i := slices.IndexFunc(s.Claim.Members, func(m claim.Member) bool { return m.Key == holder })
	if i < 0 {
		return s.Now.Sub(b.CreationTimestamp.Time) < restoreGrace
	}
	// The record is all that tells a Service that leaves whose network and lists it is to start with.
	return ToInheritFrom(s, s.Claim.Members[i].Owner) == b
}

// allot gives the free ports to the members, in their order, and cuts each member's rules down to the ports it holds.
func allot(members []Member, held portHolders, kind model.Type) {
	var used room
	for _, m := range members {
		used = used.plus(m.roomTaken(held))
	}
	for i := range members {
		m := &members[i]
		wanted := desired.RulesOn(m.Rules, held.openTo(m.Owner))
		more := roomFor(wanted).beyond(m.roomTaken(held))
		denial := used.denial(more)
		if denial != nil {
			m.Denials, m.Rules = append(m.Denials, *denial), m.LastGood
		} else if m.HasFinalizer {
			// Without the finalizer, the Service could go before its rule does.
			used = used.plus(more)
			for _, rule := range wanted {
				held[desired.PortOf(rule)] = m.Key
			}
		}
		m.Ports = held.heldBy(m.Owner)
		m.Rules = desired.RulesOn(m.Rules, m.Ports)
		m.LastGood, m.Renewed = desired.RulesOn(m.LastGood, m.Ports), desired.RulesOn(m.Renewed, m.Ports)
	}
	for i := range members {
		members[i].denyHeldPorts(held, kind)
	}
}

// room counts what DigitalOcean limits on one load balancer.
type room struct{ rules, http3Rules int }

func roomFor(rules []model.Rule) room { return room{len(rules), len(desired.HTTP3Rules(rules))} }

// roomTaken counts a port that is held as a rule, even while it has none.
func (m Member) roomTaken(held portHolders) room {
	ports := held.heldBy(m.Owner)
	return room{max(len(desired.RulesOn(m.LastGood, ports)), len(ports)), len(desired.HTTP3Rules(m.LastGood))}
}

func (r room) plus(more room) room { return room{r.rules + more.rules, r.http3Rules + more.http3Rules} }

func (r room) beyond(taken room) room {
	return room{max(r.rules-taken.rules, 0), max(r.http3Rules-taken.http3Rules, 0)}
}

// denial says why a load balancer on which so much is used has no room for more. It is nil if it has.
func (r room) denial(more room) *report.Note {
	if more.rules > 0 && r.rules+more.rules > desired.MaxRules {
		return &report.Note{Reason: report.SharingRefused, Cause: "full", Text: fmt.Sprintf(
			"This Service needs %d more forwarding rules, and the load balancer has %d of at most %d. "+
				"Join another SharedLoadBalancer.", more.rules, r.rules, desired.MaxRules)}
	}
	if more.http3Rules > 0 && r.http3Rules+more.http3Rules > desired.MaxHTTP3Rules {
		return new(report.Notef(report.SharingRefused,
			"DigitalOcean allows a load balancer only one HTTP/3 rule, and another member has it. "+
				"Do without HTTP/3. Or join another SharedLoadBalancer."))
	}
	return nil
}

// denyHeldPorts tells a member of the ports that others hold, and closes its other ports where those cannot work.
func (m *Member) denyHeldPorts(held portHolders, kind model.Type) {
	advice := "Use another port; this Service gets that one once it is free."
	if kind == model.RegionalNetwork {
		advice = "On a network load balancer that stops all of this Service's ports. Use another port. " +
			"Or join a SharedLoadBalancer of type REGIONAL, where its other ports would work."
	}
	for _, port := range desired.PortsOf(m.Owner) {
		holder, isHeld := held[port]
		if isHeld && holder != m.Key {
			m.Clashes = true
			m.Denials = append(m.Denials, report.Notef(report.SharingRefused,
				"Port %s is held by %s. %s", port, holder.DescribeTo(m.Key), advice))
		}
	}
	// kube-proxy takes every port of a Service that publishes the address as a VIP, so it would take the other member's
	// traffic too. A network load balancer needs that mode, and a leaving member's status is no longer updated.
	if m.Clashes && (kind == model.RegionalNetwork || !m.Joins) {
		m.Rules, m.LastGood, m.Renewed = nil, nil, nil
	}
}

// record returns the holders as a binding stores them. was is the binding so far, or nil.
func (h portHolders) record(was *v1alpha1.LoadBalancerBinding, members []Member) []v1alpha1.PortHolder {
	ports := map[claim.Key][]string{}
	for _, port := range slices.Sorted(maps.Keys(h)) {
		ports[h[port]] = append(ports[h[port]], string(port))
	}
	var holders []v1alpha1.PortHolder
	for key := range ports {
		holder := v1alpha1.PortHolder{Service: key.String(), Ports: ports[key]}
		before := ownership.HolderIn(was, key)
		if before != nil {
			holder.Certificate, holder.SwitchedAt = before.Certificate, before.SwitchedAt
		}
		i := slices.IndexFunc(members, func(m Member) bool { return m.Key == key })
		if i >= 0 {
			holder.Certificate = cmp.Or(assess.Remember(members[i].Settings, members[i].Certificate), holder.Certificate)
			if members[i].Joins {
				holder.SwitchedAt = nil
			}
		}
		holders = append(holders, holder)
	}
	slices.SortFunc(holders, func(a, b v1alpha1.PortHolder) int { return cmp.Compare(a.Service, b.Service) })
	return holders
}

// Holds reports whether a Service holds all of some ports, and is on record at all.
func Holds(holders []v1alpha1.PortHolder, service claim.Key, ports []desired.Port) bool {
	i := slices.IndexFunc(holders, func(h v1alpha1.PortHolder) bool { return h.Service == service.String() })
	return i >= 0 && !slices.ContainsFunc(ports, func(port desired.Port) bool {
		return !slices.Contains(holders[i].Ports, string(port))
	})
}

// FreesPort reports whether a new record of holders takes a port away from a holder of the old one.
func FreesPort(before, after []v1alpha1.PortHolder) bool {
	return slices.ContainsFunc(before, func(holder v1alpha1.PortHolder) bool {
		return !Holds(after, claim.HolderKey(holder), PortsOf(holder))
	})
}

// RemainingHolders returns the holders of a released binding, without those that have gone along with their rules.
func RemainingHolders(s *snapshot.Snapshot, lb *model.LoadBalancer) []v1alpha1.PortHolder {
	return slices.DeleteFunc(slices.Clone(s.OwnBinding().Spec.Holders), func(holder v1alpha1.PortHolder) bool {
		exists := slices.ContainsFunc(s.Claim.Members, func(m claim.Member) bool {
			return m.Key == claim.HolderKey(holder)
		})
		hasRule := lb.Unknown.Has(model.RulesField) || len(desired.RulesOn(lb.Rules, PortsOf(holder))) > 0
		return !exists && !hasRule
	})
}
