package engine

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file is what a SharedLoadBalancer's claim does besides all that a Service's does.

const (
	// Members that arrive together share a write: it waits for a quiet spell, or for longestGather.
	quietGather   = time.Second
	longestGather = 5 * time.Second
	// unansweredUpdate is how long an update without a clear reply may yet add a rule.
	unansweredUpdate = 15 * time.Second
	// maxFirstMembers bounds how many members one reconcile tries to create the load balancer with.
	maxFirstMembers = 3
)

// shared reports whether the claim is a SharedLoadBalancer's.
func (r *reconcile) shared() bool { return r.member.Object != nil }

// jointOwner returns a SharedLoadBalancer as a Service that is edited whenever a member is.
// Once it is deleted, it departs when no Service names it any more.
func (in Input) jointOwner() Member {
	owner := *in.Claim.Shared
	object := owner.Object
	sum := sha256.New()
	isNamed := false
	for _, m := range in.Claim.Members {
		fmt.Fprint(sum, m.Digest, m.HasFinalizer)
		if m.Settings.Identity.Shared != object.Name || !object.Spec.Allows(m.Service.Namespace) {
			continue
		}
		isNamed = isNamed || m.joins(object)
		// The controller may not have been running when the object was deleted.
		outlivedIt := m.joins(object) || object.DeletionTimestamp.Before(m.Service.DeletionTimestamp)
		owner.waitedForMembers = owner.waitedForMembers || object.DeletionTimestamp != nil && outlivedIt
	}
	owner.Digest += string(sum.Sum(nil))
	owner.Departing = owner.Departing || object.DeletionTimestamp != nil && !isNamed
	// The last member may be leaving only for a moment, as when it is created again.
	if owner.waitedForMembers && owner.Settings.Identity.DeletionPolicy == "" {
		owner.Settings.Identity.DeletionPolicy = annotation.PolicyRetain
	}
	return owner
}

// recordDelayedDeletion stores the policy of a SharedLoadBalancer whose deletion waits, for when the members have gone.
func (r *reconcile) recordDelayedDeletion() *Step {
	if !r.member.waitedForMembers || !r.current() {
		return nil
	}
	return r.save(recordPolicy(r.Binding, r.member), nil)
}

// awaitsLeavers reports whether a departing SharedLoadBalancer's binding is still needed by a Service that has left it,
// and has yet to copy its network and lists.
func (r *reconcile) awaitsLeavers() bool {
	return r.shared() && r.current() && slices.ContainsFunc(r.Claim.Members, func(m Member) bool {
		return !m.Departing && r.World.ToInheritFrom(m.Service, m.Settings) == r.Binding
	})
}

func portsOn(lb *model.LoadBalancer) (ports []string) {
	for _, rule := range lb.Rules {
		ports = append(ports, string(lbspec.PortOf(rule)))
	}
	slices.Sort(ports)
	return slices.Compact(ports)
}

func isHeld(holders []v1alpha1.PortHolder, port string) bool {
	return slices.ContainsFunc(holders, func(h v1alpha1.PortHolder) bool { return slices.Contains(h.Ports, port) })
}

func (m Member) joins(object *v1alpha1.SharedLoadBalancer) bool {
	return !m.Departing && !m.Settings.Identity.Disown && m.Settings.Identity.Shared == object.Name
}

func (r *reconcile) applicants() (all []assess.Applicant) {
	for _, m := range r.Claim.Members {
		all = append(
			all,
			assess.Applicant{
				Service:      m.Service,
				Settings:     m.Settings,
				Joins:        m.joins(r.member.Object),
				Wants:        !m.Departing && !m.Settings.Identity.Disown,
				HasFinalizer: m.HasFinalizer,
			},
		)
	}
	return all
}

// recordHolders stores who holds which port: before its rule is added, and after it has gone.
func (r *reconcile) recordHolders() *Step {
	if !r.shared() || !r.wanted() || !r.current() || equality.Semantic.DeepEqual(r.Binding.Spec.Holders, r.Holders) {
		return nil
	}
	frees := slices.ContainsFunc(
		r.Binding.Spec.Holders,
		func(was v1alpha1.PortHolder) bool { return !holds(r.Holders, was.Service, was.Ports) },
	)
	if !frees || r.Decision.Verdict != ownership.Own {
		return r.save(allot(r.Binding, r.Holders), nil)
	}
	if r.Live.Unknown.Has(model.RulesField) && r.World.Forwards(r.Live) &&
		!r.Memory.lb.applied.Has(r.Desired.Spec, diff.Rules) {
		return nil // only our own write can tell that the rule has gone
	}
	reads := []Read{r.liveLB(r.Live)}
	if at := r.Memory.lb.unansweredAt; !at.IsZero() {
		landed := at.Add(unansweredUpdate)
		if !r.reached(landed) {
			return nil
		}
		reads = append(reads, Read{Source: OneLB, ID: r.Live.ID, Since: landed})
	}
	return r.save(allot(r.Binding, r.Holders), reads)
}

func holds[P ~string](holders []v1alpha1.PortHolder, service string, ports []P) bool {
	return slices.ContainsFunc(holders, func(h v1alpha1.PortHolder) bool {
		return h.Service == service &&
			!slices.ContainsFunc(ports, func(p P) bool { return !slices.Contains(h.Ports, string(p)) })
	})
}

// partOf is a member's rules as a part of a change.
func (r *reconcile) partOf(seat assess.Seat) part {
	return part{
		key:    partKey{kind: memberRules, member: seat.Key},
		fields: []diff.Field{diff.Rules},
		value:  model.Spec{Rules: lbspec.RulesOn(r.Desired.Spec.Rules, seat.Ports)},
	}
}

// inPlace reports whether a member's rules are as they are to be.
func (r *reconcile) inPlace(seat assess.Seat) bool {
	if r.Live.Unknown.Has(model.RulesField) {
		return r.Memory.lb.applied.Has(r.Desired.Spec, diff.Rules)
	}
	return diff.Value(
		r.partOf(seat).value,
		diff.Rules,
	) == diff.Value(
		model.Spec{Rules: lbspec.RulesOn(r.Live.Rules, seat.Ports)},
		diff.Rules,
	)
}

// lags reports whether a member waits for something besides its rules: for a port that it gave up to close, or for a field of the whole that it needs.
func (r *reconcile) lags(seat assess.Seat) bool {
	if holder := ownership.HolderIn(r.Binding, seat.Key); holder != nil && r.World.Forwards(r.Live) &&
		slices.ContainsFunc(r.Live.Rules, func(rule model.Rule) bool {
			port := lbspec.PortOf(rule)
			return slices.Contains(holder.Ports, string(port)) && !slices.Contains(seat.Ports, port)
		}) {
		return true
	}
	if len(seat.Needs) == 0 {
		return false
	}
	asked, drifted, _ := r.Memory.lb.applied.Classify(r.Desired.Spec, r.Live.Spec)
	return slices.ContainsFunc(
		diff.FieldsOf(slices.Concat(asked, drifted)),
		func(f diff.Field) bool { return slices.Contains(seat.Needs, f) },
	)
}

// vacant reports whether no member has a rule, or can get one now.
func (r *reconcile) vacant() bool {
	return r.shared() && !slices.ContainsFunc(r.Seats, func(seat assess.Seat) bool {
		p := r.partOf(seat)
		return len(seat.LastGood) > 0 || len(p.value.Rules) > 0 && !r.standsRefused(p)
	})
}

// memberParts divides a change of the rules, so that the API's refusal of one member holds up no other.
func (r *reconcile) memberParts() []part {
	parts := []part{{key: partKey{kind: leftRules}, fields: []diff.Field{diff.Rules}}}
	for _, seat := range r.Seats {
		if r.inPlace(seat) {
			continue
		}
		change := r.partOf(seat)
		parts = append(parts, change)
		if !slices.Equal(seat.Renewed, seat.LastGood) && !sameRules(seat.Renewed, change.value.Rules) {
			parts = append(parts, renewalOf(seat))
		}
	}
	return parts
}

func renewalOf(seat assess.Seat) part {
	return part{
		key:    partKey{kind: memberRenewal, member: seat.Key},
		fields: []diff.Field{diff.Rules},
		value:  model.Spec{Rules: seat.Renewed},
	}
}

func sameRules(a, b []model.Rule) bool {
	return diff.Value(model.Spec{Rules: a}, diff.Rules) == diff.Value(model.Spec{Rules: b}, diff.Rules)
}

// jointRules returns the rules for a request that has some members' parts.
func (r *reconcile) jointRules(parts []part, listsInForce bool) []model.Rule {
	isSent := func(p part) bool { return slices.ContainsFunc(parts, func(o part) bool { return o.key == p.key }) }
	var rules []model.Rule
	for _, seat := range r.Seats {
		change := r.partOf(seat)
		// A port opens only once it is on record, and not ahead of the allow-list.
		isOnRecord := holds(r.Binding.Spec.Holders, seat.Key, seat.Ports)
		mayChange := isOnRecord && (listsInForce || !lbspec.OpensPort(seat.LastGood, change.value.Rules))
		switch {
		case r.Live.Unknown.Has(model.RulesField) || r.inPlace(seat) || mayChange && isSent(change):
			rules = append(rules, change.value.Rules...)
		case isSent(renewalOf(seat)):
			rules = append(rules, seat.Renewed...)
		default:
			rules = append(rules, seat.LastGood...)
		}
	}
	return append(rules, r.ConsoleRules...)
}

// gathering reports whether a change of the rules waits for more members.
func (r *reconcile) gathering(changed []diff.Field) bool {
	since := &r.Memory.lb.gatheringSince
	if !r.shared() || !slices.Equal(changed, []diff.Field{diff.Rules}) {
		*since = time.Time{}
		return false
	}
	*since = cmp.Or(*since, r.Now)
	waits := !r.reached(r.Memory.editedAt.Add(quietGather)) && !r.reached(since.Add(longestGather))
	r.report.Behind = r.report.Behind || waits
	return waits
}

// firstMember picks the one member to create the load balancer with, so that a refusal is known to be about it. The others follow.
func (r *reconcile) firstMember() (first part, found bool) {
	for _, seat := range r.Seats {
		if p := r.partOf(
			seat,
		); len(p.value.Rules) > 0 && !r.standsRefused(p) &&
			(!found || r.Memory.lb.refused[p.key].retryAt.Before(r.Memory.lb.refused[first.key].retryAt)) {
			first, found = p, true
		}
	}
	standing := 0
	for key, no := range r.Memory.lb.refused {
		if key.kind == memberRules && !r.reached(no.retryAt) {
			standing++
		}
	}
	return first, found && standing < maxFirstMembers
}

// makeWay drops a binding that a refused create has left empty. A restore may be about to bring the one that has the load balancer of that name.
func (r *reconcile) makeWay() *Step {
	if b := r.Binding; r.shared() && r.current() && len(ownership.Exclusives(b)) == 0 &&
		b.Spec.LostID+b.Spec.AwaitedID == "" &&
		b.Spec.Grant == nil {
		return r.attempt(DropBinding{Binding: b}, nil)
	}
	return nil
}

// awaitsMember reports whether the load balancer that is asked for is a member's, which hands it over once it is admitted.
func (r *reconcile) awaitsMember() bool {
	holder := r.World.Bindings.Holder(r.Decision.ID, r.Claim.Owner)
	return r.shared() && holder != nil &&
		slices.ContainsFunc(
			r.Seats,
			func(seat assess.Seat) bool { return !seat.Leaving && ownership.IsBound(holder, seat.Service) },
		)
}

// Membership is how things stand for a member, as the SharedLoadBalancer's claim has found.
type Membership struct {
	report.Report
	// Digest is that of the Service which it is about.
	Digest string
	// Takes is the member's own load balancer, if the object asks for it and would forward all the member's ports.
	Takes model.LBID
}

// describeSharing reports on the object's members, to it and to each of them. The object's own notes must be complete.
func (r *reconcile) describeSharing() {
	object, whole := r.member.Object, slices.Clone(r.report.Notes)
	if object.DeletionTimestamp != nil {
		whole = append(whole, report.Minorf(
			report.SharingRefused,
			"SharedLoadBalancer %s is being deleted. It serves this Service only until no Service names it, even for a moment. "+
				"Move this Service to another load balancer, or expect to create the SharedLoadBalancer again.",
			object.Name,
		).AlsoForMembers())
	}
	if r.SourceHasNoPods {
		note := report.Minorf(
			report.NodeSkipped,
			"No Node passes the health check of SharedLoadBalancer %s, so no member gets traffic: its spec.healthSource has no ready Pod. "+
				"Start that Service's Pods, or name another health source.",
			object.Name,
		).AlsoForMembers()
		r.report.Add(note)
		whole = append(whole, note)
	}
	switch source := object.Spec.HealthSource; {
	case len(r.Seats) == 0 && r.Live == nil:
		r.report.Add(
			report.Minorf(
				report.Waiting,
				"No Service has joined, so there is no load balancer yet. Annotate one of spec.allowedNamespaces with %s: %s.",
				annotation.KeyShared,
				object.Name,
			),
		)
	case r.vacant():
		r.report.Add(
			report.Minorf(
				report.Waiting,
				"No member has a port to forward, so there is no load balancer yet, or it has no backends and keeps its IP.",
			),
		)
	case source != "" && !slices.ContainsFunc(r.Seats, func(seat assess.Seat) bool { return seat.Key == source }):
		r.report.Add(
			report.Notef(
				report.SharingRefused,
				"spec.healthSource %s is not a member, so the health check is kube-proxy's. Have it join, or name another.",
				source,
			),
		)
	}
	if object.DeletionTimestamp != nil {
		r.report.Add(
			report.Notef(
				report.SharingRefused,
				"The deletion waits until the last member has left. Delete those Services, or remove their %s.",
				annotation.KeyShared,
			),
		)
	}

	r.memberships = map[string]Membership{}
	for _, seat := range r.Seats {
		if seat.Leaving {
			continue // its own claim reports on it
		}
		m := Membership{Report: r.describeSeat(seat, whole)}
		m.Digest = r.Claim.Members[slices.IndexFunc(r.Claim.Members, func(m Member) bool { return m.Service == seat.Service })].Digest
		if r.awaitsMember() && len(seat.Denials) == 0 && !seat.Problems.Invalid() &&
			len(seat.Ports) == len(lbspec.PortsOf(seat.Service)) &&
			!r.Settings.Problems.Invalid() {
			m.Takes = r.Decision.ID
		}
		r.memberships[seat.Key] = m
	}
}

func (r *reconcile) describeSeat(seat assess.Seat, whole []report.Note) (rep report.Report) {
	rep.Notes = append(r.problemNotes(seat.Problems), seat.Denials...)
	p, own := r.partOf(seat), r.Decision.Verdict == ownership.Own
	if describeSecret(&rep, seat.TLS); seat.Certificate.Pending && len(seat.LastGood) == 0 {
		rep.Add(report.Notef(report.Waiting, "Secret %s is being uploaded.", annotation.Quote(seat.SecretName.String())))
	}
	if own {
		r.describeExpiry(&rep, seat.TLS, model.Spec{Rules: seat.LastGood})
	}
	if r.standsRefused(p) {
		no := r.Memory.lb.refused[p.key]
		note := report.OfFailure("This Service's forwarding rules are not applied.", no.failure)
		if no.inCompany { // the reply may be about another member
			note = report.Notef(
				report.Waiting,
				"DigitalOcean refused a change for several members. This Service's part is tried again.",
			)
		}
		rep.Add(note)
		r.wakeBy(no.retryAt)
	}
	forwards := own && r.Live.Serving() && r.World.Forwards(r.Live)
	inForce := own && r.Live.IP != "" && r.World.Forwards(r.Live) && r.inPlace(seat) &&
		len(p.value.Rules) == len(seat.Rules)
	pending := len(seat.Rules) > 0 && !r.standsRefused(p) && !inForce
	lags := own && r.lags(seat)
	rep.Behind = seat.SecretName.Name != "" && seat.Certificate.Pending || (pending || lags) && r.report.Behind
	// The trouble of the whole is a member's too while it waits for its rules. A name is what Terraform finds it by.
	for _, n := range whole {
		if (pending || lags) && !n.Minor || n.Reason == report.NameConflict || n.ForMembers {
			rep.Add(n)
		}
	}
	if (pending || lags && !rep.Behind || !seat.HasFinalizer) &&
		!slices.ContainsFunc(rep.Notes, func(n report.Note) bool { return !n.Minor }) {
		rep.Add(
			report.Notef(
				report.Waiting,
				"SharedLoadBalancer %s is about to take up this Service's ports and settings.",
				r.member.Object.Name,
			),
		)
	}

	switch verdict := r.Decision.Verdict; {
	case forwards && (len(seat.LastGood) > 0 || len(seat.Rules) > 0 && !pending && !r.standsRefused(p)):
		lb := *r.Live
		lb.Rules = lbspec.RulesOn(lb.Rules, seat.Ports)
		rep.Ingress = new(lbspec.Status(seat.Service, seat.Settings, &lb))
		for i, in := range rep.Ingress.Ingress {
			if seat.Clashes && in.IP != "" { // as a VIP, kube-proxy would give this Service the other member's traffic
				rep.Ingress.Ingress[i].IPMode = new(corev1.LoadBalancerIPModeProxy)
			}
		}
		rep.Ready = &report.Readiness{
			Status:  metav1.ConditionTrue,
			Reason:  report.Serving,
			Message: fmt.Sprintf("SharedLoadBalancer %s serves at %s.", r.member.Object.Name, lb.IP),
		}

	case own && r.Live.IP != "" && len(seat.LastGood) > 0: // an update has made it new again, or it is errored
		rep.Ready = r.report.Ready
	case own || verdict == ownership.None && !r.report.Partial || verdict == ownership.Lost || verdict == ownership.Taken:
		rep.Ingress, rep.NoLB = &corev1.LoadBalancerStatus{}, true
	default:
		rep.NoLB = len(seat.Service.Status.LoadBalancer.Ingress) == 0
	}
	return rep
}

// use is what the object's status shows besides its conditions and addresses.
func (r *reconcile) use() v1alpha1.SharedUse {
	var use v1alpha1.SharedUse
	for _, seat := range r.Seats {
		if !seat.Leaving {
			use.Members++
		}
	}
	if r.current() {
		use.Name = r.Binding.Status.Name
		for _, holder := range r.Binding.Spec.Holders {
			use.Holders = append(use.Holders, v1alpha1.PortHolder{Service: holder.Service, Ports: holder.Ports})
		}
	}
	if r.Live != nil && r.World.Forwards(r.Live) {
		use.Rules = len(r.Live.Rules)
	}
	return use
}
