package engine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/update"
)

// creation is a load balancer that our own request has made.
type creation struct {
	lb       *model.LoadBalancer
	intended time.Time
	request  Create
}

func (c *creation) applied() drift.LastApplied {
	return drift.LastApplied{}.Record(c.request.Spec, c.lb.Spec, diff.Fields()...)
}

// refusedAddress is a requested IP that the API has refused at every try from first to last.
type refusedAddress struct {
	ip          string
	first, last time.Time
}

// create makes a load balancer for an owner that has none, unless something stands in the way.
func create(f *Facts) Result {
	var result Result
	if f.Unplaced != nil && (!f.Desired.NoBackends || f.Cluster.Region == "") {
		result = telling(report.Notef(report.InvalidConfiguration,
			"No load balancer can be created, because %v.", f.Unplaced))
	}
	request := Create{Spec: f.Desired.Spec, account: f.LBs, desired: f.Desired}
	if f.Successor != nil {
		request.Replacement = &f.Successor.Record
	}
	if f.givesUpAddress() {
		request.Spec.RequestedIP = ""
	}
	if f.Sharing != nil {
		first, retryAt := f.Sharing.FirstMember()
		result = result.then(wakeAt(retryAt))
		if first == nil {
			return result
		}
		request.firstMember, request.Spec.Rules = first, first.Value.Rules
	}
	if f.Unplaced != nil || !f.Desired.CanBeCreated() {
		return result
	}
	return result.then(f.sendCreate(request))
}

func (f *Facts) sendCreate(request Create) Result {
	name := request.Spec.Name
	if f.mustSettleIntentsBefore(name) {
		return telling(awaitingIntent(f.intents()[0].Name))
	}
	blockers := f.nameBlockers(name)
	if len(blockers) > 0 {
		return blockedBy(blockers...).then(dropEmptyBinding(f))
	}
	whole := update.Whole(request.Spec)
	if f.Memory.lb.update.StandsRefused(whole, f.Began) {
		return blockedBy(update.Input{Desired: f.Desired, Memory: f.Memory.lb.update}.Refusal(whole))
	}
	blocker := f.backoffOf(request)
	if blocker != nil {
		return blockedBy(*blocker)
	}

	result, areFresh := f.need(f.sinceEdit(AllLBs), f.allNodes())
	if !areFresh {
		return result
	}
	if f.namesCertificate() {
		result = f.prefer(f.sinceEdit(AllCertificates))
	}
	filling, isFilled := f.fillTag(request.Spec.Backends)
	if !isFilled {
		return result.then(filling)
	}

	request.binding = prepareCreate(f.Binding, f.Owner, f.Class, f.Desired.RegionalFor, f.holders())
	// While creates fail for a missing scope, they go without tags, so that a probe can tell which scope it is.
	if !f.Memory.lb.createUntagged && !apierr.Is(f.Backoff.creates.err, apierr.MissingScope) {
		request.Tags = f.Policy.LBTags
	}
	return result.then(f.attempt(request, nil))
}

// mustSettleIntentsBefore reports whether an unanswered create must be settled before another is sent. One under the
// same name need not be, because the API lets only one of them take effect, unless its result cannot be looked for.
func (f *Facts) mustSettleIntentsBefore(name string) bool {
	intents := f.intents()
	if len(intents) == 0 {
		return false
	}
	return intents[0].Name != name || f.cannotLookForResult()
}

// observeAddress starts counting again if another IP is asked for, or if the IP is the account's and may come free.
func observeAddress(f *Facts) {
	ip := f.Memory.lb.refusedAddress.ip
	if ip != f.Desired.Spec.RequestedIP || ip != "" && len(f.LBs.At(ip)) > 0 {
		f.Memory.lb.refusedAddress = refusedAddress{}
	}
}

// givesUpAddress reports whether spec.loadBalancerIP has been refused for long enough to be left out.
// It is often left over from another cloud.
func (f *Facts) givesUpAddress() bool {
	refused := f.Memory.lb.refusedAddress
	return f.Desired.IPIsWish && refused.last.Sub(refused.first) >= 2*f.Policy.ResyncPeriod
}

// fillTag reports whether the tag that a load balancer is about to be pointed at has been filled in this reconcile.
// If not, it returns the step that does so.
func (f *Facts) fillTag(backends model.Backends) (result Result, isFilled bool) {
	fill := FillTag{Backends: backends}
	if backends.Tag == "" || !f.Memory.lastSuccess(fill).at.Before(f.Began) {
		return Result{}, true
	}
	return f.attempt(fill, nil), false
}

func (m Memory) afterCreate(request Create, outcome Outcome) (_ Memory, isRejected bool) {
	intended := outcome.Intended.Truncate(time.Microsecond)
	if outcome.Err == nil {
		m.lb.created = &creation{lb: outcome.LB, intended: intended, request: request}
		return m, false
	}
	if !apierr.MayTakeEffect(outcome.Err) {
		m.lb.failedIntent = intended
	}
	failure := apierr.Of(outcome.Err)
	if failure == nil {
		return m, false
	}
	// A token that may not tag still gets its load balancer. Tagging it afterwards then fails, with a Warning.
	m.lb.createUntagged = len(request.Tags) > 0 && failure.AboutTags()
	if m.lb.createUntagged || failure.Kind != apierr.Invalid {
		return m, m.lb.createUntagged
	}
	if request.Spec.RequestedIP != "" && failure.AboutAddress() {
		first := cmp.Or(m.lb.refusedAddress.first, outcome.At)
		m.lb.refusedAddress = refusedAddress{ip: request.Spec.RequestedIP, first: first, last: outcome.At}
	}
	m.lb.update = m.lb.update.AfterRejectedCreate(request.Spec, request.firstMember, failure, outcome.At)
	return m, true
}

// recordCreate gives the binding the outcome of the last create. If that is never stored, the intent finds it again.
func recordCreate(f *Facts) Result {
	sentAt := func(at time.Time) func(v1alpha1.Intent) bool {
		return func(intent v1alpha1.Intent) bool { return intent.Time.Time.Equal(at) }
	}
	hasFailed := sentAt(f.Memory.lb.failedIntent)
	if slices.ContainsFunc(f.intents(), hasFailed) {
		return f.save(withdrawIntents(f.Binding, hasFailed), nil)
	}
	created := f.Memory.lb.created
	if created == nil || !f.HasOwnBinding() {
		return Result{}
	}
	lb, intent := f.LBs.Get(created.lb.ID), slices.IndexFunc(f.intents(), sentAt(created.intended))
	if lb == nil || intent < 0 {
		return Result{}
	}

	b := bindCreated(f.Binding, f.Owner, f.Class, lb, intent, created.request.Tags)
	lists := desired.Lists{}.Record(created.request.Spec.Firewall, created.request.desired)
	b = setApplied(rememberSettings(b, f.Owner, f.Certificate), f.appliedToStore(created.applied()), lists)
	return f.save(f.withFirstSighting(b, lb), nil, f.createdEvents(lb)...)
}

// withFirstSighting adds to a new load balancer's binding what the next decision would store, which saves a write.
func (f *Facts) withFirstSighting(b *binding, lb *model.LoadBalancer) *binding {
	if lb.IP != "" {
		return b // the write that brings the first IP is measured, so it stays one of its own
	}
	s := *f.Snapshot
	s.Bindings = f.Bindings.With(b)
	next := Observe(Input{Snapshot: &s, Memory: f.Memory, Backoff: f.Backoff, Began: f.Began})
	if !next.Maintains() || next.Decision.Refusal != "" {
		return b
	}
	return sighted(next)
}

// dropEmptyBinding drops the binding that a SharedLoadBalancer's refused create has left empty.
// A restore from a backup may be about to bring the binding that has the load balancer of that name.
func dropEmptyBinding(f *Facts) Result {
	b := f.Binding
	if !f.Owner.IsShared() || !f.HasOwnBinding() {
		return Result{}
	}
	remembersSomething := b.Spec.LostID != "" || b.Spec.AwaitedID != "" || b.Spec.Grant != nil
	if remembersSomething || len(ownership.Exclusives(b)) > 0 {
		return Result{}
	}
	return f.attempt(DropBinding{Binding: b}, nil)
}

func (f *Facts) createdEvents(lb *model.LoadBalancer) []report.Note {
	created := report.Notef(report.Created,
		"Created load balancer %s (%s).", annotation.Quote(lb.Name), lb.ID)
	key := f.Binding.Spec.RegionalFor
	if key != "" && lb.Type != model.RegionalNetwork {
		created.Text += " " + desired.WhyRegional(annotation.Key(key))
	}
	if f.IsBound() {
		created.Text = fmt.Sprintf("Created load balancer %s (%s) to replace %s, which serves until the new one works.",
			annotation.Quote(lb.Name), lb.ID, f.Binding.Spec.LoadBalancerID)
	}
	return slices.Concat(
		[]report.Note{created},
		f.unprovedWarnings(lb.ID, "The Service has a new one, with a new IP"),
		f.dnsWarnings(model.Spec{}, lb.Spec),
	)
}
