// Package sharing decides which member of a SharedLoadBalancer holds which port, and what its rules are.
//
// A port stays with its holder until its rule has gone. Free ports go to those who ask for them, the oldest first.
package sharing

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// Member is a Service that has a place on a shared load balancer.
type Member struct {
	claim.Member
	desired.MemberPart
	assess.TLS
	// Ports are those that it holds and asks for. The MemberPart has rules on no others.
	Ports []desired.Port
	// Denials say why it lacks a port.
	Denials []report.Note
	// Clashes is set if another member holds a port that it asks for.
	Clashes bool
}

// Allotment is how a shared load balancer is divided.
type Allotment struct {
	// Members come in the order in which they are given ports. One that no longer Joins keeps the ports that it has
	// until it is served elsewhere.
	Members []Member
	// Holders are what the binding is to record.
	Holders []v1alpha1.PortHolder
	// ConsoleRules were added outside Kubernetes, and are to stay.
	ConsoleRules []model.Rule
	// SourceHasNoPods is set if the health check needs the Pods of a member that has none ready.
	SourceHasNoPods bool
}

// Assess assesses a SharedLoadBalancer that wants a load balancer.
func Assess(s *snapshot.Snapshot, owner *claim.Owner, checks desired.Checks) (assess.Assessment, Allotment) {
	found := assess.Find(s, owner)
	// While a member still has the load balancer that is asked for, the members are judged by that one.
	preview := found
	if found.Live == nil && found.Decision.Verdict == ownership.Conflict {
		preview.Live = s.LBs.Get(found.Decision.ID)
	}
	var forwarded []model.Rule
	if preview.Live != nil && s.Forwards(preview.Live) {
		forwarded = preview.Live.Rules
	}

	members := admitted(s, owner, found.Binding)
	sortByPrecedence(members, owner, preview)
	source := slices.IndexFunc(members, func(m Member) bool { return m.String() == owner.SharedLB.Spec.HealthSource })
	whole := desired.SharedLB{
		Name:     owner.Name,
		Settings: owner.Settings,
		Spec:     assess.Desire(s, owner, preview, checks, &desired.AllMembers{}).Desired.Spec,
	}
	if source >= 0 {
		whole.Source = members[source].Owner
	}

	held := keptPorts(s, found, members, forwarded)
	for i, m := range members {
		own := desired.RulesOn(forwarded, held.openTo(m.Owner))
		members[i] = NewMember(s, m.Member, found.Binding, preview.Live, own, whole)
	}
	allot(members, held, whole.Spec.Type)

	allotment := Allotment{Members: members, Holders: held.record(found.Binding, members)}
	if s.Policy.Drift == drift.Report && found.Owns() {
		allotment.ConsoleRules = consoleRules(found.Binding, held, forwarded)
	}
	allMembers := allotment.allMembers()
	if source >= 0 {
		allMembers.Source, allMembers.Check = whole.Source, &members[source].Check
		pods := s.Pods[whole.Source.Key]
		hasNoPods := pods != nil && pods.Ready.Len() == 0
		allotment.SourceHasNoPods = found.Live != nil && desired.NeedsPods(*allMembers.Check) && hasNoPods
	}
	return assess.Desire(s, owner, found, checks, allMembers), allotment
}

// admitted returns the Services that have a place on the load balancer.
func admitted(s *snapshot.Snapshot, owner *claim.Owner, b *v1alpha1.LoadBalancerBinding) []Member {
	var members []Member
	for _, m := range s.Claim.Members {
		if owner.SharedLB.Spec.Allows(m.Namespace) && (m.Joins || KeepsPorts(s, b, m.Owner)) {
			members = append(members, Member{Member: m})
		}
	}
	return members
}

// sortByPrecedence puts the oldest first. Until the binding has a record, those whom the load balancer already serves
// come before them.
func sortByPrecedence(members []Member, owner *claim.Owner, a assess.Assessment) {
	rank := func(m Member) int {
		if a.Live != nil && !owner.IsBoundBy(a.Binding) && ownership.PublishesIP(m.Owner, a.Live) {
			return 0
		}
		return 1
	}
	slices.SortFunc(members, func(x, y Member) int {
		return cmp.Or(cmp.Compare(rank(x), rank(y)), claim.ByAge(x.Owner, y.Owner))
	})
}

// NewMember works out a member's rules. own are the rules of the live load balancer, which may be nil, that are its own.
func NewMember(
	s *snapshot.Snapshot, service claim.Member, b *v1alpha1.LoadBalancerBinding,
	lb *model.LoadBalancer, own []model.Rule, whole desired.SharedLB,
) Member {
	in := desired.Input{Owner: service.Owner, Cluster: s.Cluster}
	own = slices.DeleteFunc(own, assess.ForeignTo(s, service.Owner))
	if len(own) > 0 {
		in.Live = new(*lb)
		in.Live.Rules = own
	}
	var remembered *v1alpha1.CertificateReference
	holder := ownership.HolderIn(b, service.Key)
	if holder != nil {
		remembered, in.HoldsPorts = holder.Certificate, true
	}

	m := Member{Member: service, TLS: assess.FindTLS(s, service.Owner, in.Live, remembered)}
	in.Certificate = m.Certificate
	m.MemberPart = desired.BuildMemberPart(in, whole)
	if !m.Joins {
		m.Rules = m.Renewed
	}
	// Before the first list it is unknown whether the load balancer can end TLS.
	if !m.UsesSecret || s.LBs.ListedAt.IsZero() && lb == nil {
		m.SecretName = types.NamespacedName{}
	}
	return m
}

// allMembers sums up what the members bring to the load balancer.
func (a Allotment) allMembers() *desired.AllMembers {
	allMembers := &desired.AllMembers{}
	for _, m := range a.Members {
		allMembers.Rules = append(allMembers.Rules, m.Rules...)
		allMembers.LastGood = append(allMembers.LastGood, m.LastGood...)
		allMembers.AwaitsTLS = allMembers.AwaitsTLS || m.UsesSecret && m.Certificate.ID == ""
	}
	allMembers.Rules = append(allMembers.Rules, a.ConsoleRules...)
	allMembers.LastGood = append(allMembers.LastGood, a.ConsoleRules...)
	return allMembers
}

// consoleRules returns the rules that no member has or had, and that the load balancer did not have when it was adopted.
func consoleRules(b *v1alpha1.LoadBalancerBinding, held portHolders, forwarded []model.Rule) []model.Rule {
	return slices.DeleteFunc(slices.Clone(forwarded), func(rule model.Rule) bool {
		port := desired.PortOf(rule)
		_, isHeld := held[port]
		return isHeld || slices.Contains(b.Spec.LeftoverPorts, string(port))
	})
}

// UnheldPorts returns the ports on which a load balancer has a rule, and that nobody holds.
func UnheldPorts(lb *model.LoadBalancer, holders []v1alpha1.PortHolder) []string {
	var ports []string
	for _, rule := range lb.Rules {
		port := string(desired.PortOf(rule))
		if !slices.ContainsFunc(holders, func(h v1alpha1.PortHolder) bool { return slices.Contains(h.Ports, port) }) {
			ports = append(ports, port)
		}
	}
	slices.Sort(ports)
	return slices.Compact(ports)
}
