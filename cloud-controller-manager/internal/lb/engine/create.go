package engine

import (
	"cmp"
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// creation is a load balancer that our own request has made.
type creation struct {
	id       model.LBID
	intended time.Time
	request  Create
	applied  drift.LastApplied
}

// refusedAddress is an IP that the API has refused from first to last.
type refusedAddress struct {
	ip          string
	first, last time.Time
}

// create makes a load balancer for a Service that has none, unless something stands in the way.
func (r *reconcile) create() *Step {
	if step := r.blame(); step != nil {
		return step
	}
	if r.Unplaced != nil && (!r.Desired.NoBackends || r.World.Cluster.Region == "") {
		r.report.Add(report.Notef(report.InvalidConfiguration, "No load balancer can be created, because %v.", r.Unplaced))
	}
	spec := r.Desired.Spec
	if r.givesUpAddress() {
		spec.RequestedIP = ""
	}
	var first part
	found := true
	if r.shared() {
		first, found = r.firstMember()
		spec.Rules = first.value.Rules
	}
	possible := found && r.Unplaced == nil && !r.Desired.Problems.Invalid() && !r.Desired.AwaitsSecret &&
		!r.Desired.NoBackends
	switch {
	case !possible || r.intentsFirst(spec.Name):
		return nil
	case r.nameMustWait(spec.Name):
		return r.makeWay()
	case r.refused(wholeOf(spec)) || r.mustWait(opCreate):
		return nil
	}

	if step, ok := r.need(r.sinceEdit(AllLBs), r.allNodes()); !ok {
		return step
	}
	if r.WantsCertificate() {
		if step := r.prefer(r.sinceEdit(AllCertificates)); step != nil {
			return step
		}
	}
	if step, ok := r.fillTag(spec.Backends); !ok {
		return step
	}
	request := Create{
		Spec:    spec,
		binding: takeOver(r.Binding, r.member, r.World.Class),
		account: r.World.LBs,
		desired: r.Desired,
	}
	request.first, request.binding.Spec.LastName, request.binding.Spec.Holders = first, r.Settings.Identity.Name, r.Holders
	if b := request.binding; b.Status.Type == "" ||
		r.Settings.Asks(annotation.KeyType) { // else it has its lost predecessor's type
		b.Spec.RegionalFor = string(r.Desired.RegionalFor)
	}
	if !r.Memory.lb.untagged &&
		!apierr.Is(r.Shared.creates.err, apierr.MissingScope) { // with tags, a probe could not tell which scope it is
		request.Tags = r.Policy.LBTags
	}
	return r.attempt(request, nil)
}

// givesUpAddress reports whether spec.loadBalancerIP has been refused for long enough. It is often left over from another cloud.
func (r *reconcile) givesUpAddress() bool {
	refused := &r.Memory.lb.address
	if refused.ip != r.Desired.Spec.RequestedIP || len(r.World.LBs.At(refused.ip)) > 0 {
		*refused = refusedAddress{} // it is the account's, and may come free
	}
	return r.Desired.IPIsWish && refused.last.Sub(refused.first) >= 2*r.Policy.ResyncPeriod
}

// intentsFirst reports whether an unanswered create must be settled before another is sent. One under the same name
// need not be, as the API lets only one of them take effect, unless its result cannot be looked for.
func (r *reconcile) intentsFirst(name string) bool {
	intents := r.intents()
	if len(intents) == 0 || intents[0].Name == name && !r.report.Partial {
		return false
	}
	r.report.Add(report.Note{Reason: report.Waiting, Text: ownership.AwaitingIntent(intents[0].Name)})
	return true
}

// fillTag is need for the tag that a load balancer is about to be pointed at.
func (r *reconcile) fillTag(backends model.Backends) (step *Step, ok bool) {
	fill := FillTag{Backends: backends}
	if backends.Tag == "" || !r.doneAt(fill).Before(r.Began) {
		return nil, true
	}
	return r.attempt(fill, nil), false
}

// afterCreate also reports whether a failure is settled by what it remembers, and so needs no back-off.
func (m lbMemory) afterCreate(request Create, outcome Outcome) (_ lbMemory, settled bool) {
	intended := outcome.Intended.Truncate(time.Microsecond)
	if lb := outcome.LB; outcome.Err == nil {
		m.created = &creation{
			id:       lb.ID,
			intended: intended,
			request:  request,
			applied:  drift.LastApplied{}.Record(request.Spec, lb.Spec, diff.Fields()...),
		}
		return m, false
	}
	failure := apierr.Of(outcome.Err)
	if failure == nil || failure.Definite() {
		m.void = intended
	}
	if failure == nil {
		return m, false
	}
	// A token that may not tag still gets its load balancer. Tagging it afterwards then fails, with the Warning.
	m.untagged = len(request.Tags) > 0 && failure.AboutTags()
	if m.untagged || failure.Kind != apierr.Invalid {
		return m, m.untagged
	}
	if ip := request.Spec.RequestedIP; ip != "" && failure.AboutAddress() {
		m.address = refusedAddress{ip: ip, first: cmp.Or(m.address.first, outcome.At), last: outcome.At}
	}
	m.search.rejected = &rejection{
		parts:   []part{wholeOf(request.Spec)},
		first:   request.first,
		failure: failure,
		at:      outcome.At,
	}
	return m, true
}

// recordCreate gives the binding the outcome of the last create. If that is never stored, the intent finds it again.
func (r *reconcile) recordCreate() *Step {
	isVoid := func(i v1alpha1.Intent) bool { return i.Time.Time.Equal(r.Memory.lb.void) }
	if slices.ContainsFunc(r.intents(), isVoid) {
		return r.save(withdraw(r.Binding, isVoid), nil)
	}
	c := r.Memory.lb.created
	if c == nil || !r.current() {
		return nil
	}
	lb := r.World.LBs.Get(c.id)
	intent := slices.IndexFunc(r.intents(), func(i v1alpha1.Intent) bool { return i.Time.Time.Equal(c.intended) })
	if lb == nil || intent < 0 {
		return nil
	}
	b := fulfil(bind(r.Binding, r.member, r.World.Class, lb, false), intent, lb)
	lists := lbspec.Lists{}.Record(c.request.Spec.Firewall, c.request.desired)
	b.Spec.Tags, b.Status.Allow, b.Status.Deny = c.request.Tags, lists.Allow, lists.Deny
	r.noteSettings(b, c.applied)
	// What the next step would observe goes in the same write.
	then := r.Input
	then.World.Bindings = r.World.Bindings.With(b)
	if next := begin(
		then,
	); next.wanted() && next.Decision.Verdict == ownership.Own && next.Decision.Refusal == "" &&
		lb.IP == "" {
		b = next.observed()
	}
	return r.save(b, nil, r.createdEvents(lb)...)
}

func (r *reconcile) createdEvents(lb *model.LoadBalancer) []report.Note {
	created := report.Notef(
		report.Created,
		"Created load balancer %s (%s).%s",
		annotation.Quote(lb.Name),
		lb.ID,
		r.whyRegional(lb),
	)
	return slices.Concat(
		[]report.Note{created},
		r.unproved(lb.ID, "The Service has a new one, with a new IP"),
		r.dnsWarnings(model.Spec{}, lb.Spec),
	)
}

// whyRegional is to follow a sentence about a load balancer that a key made REGIONAL. It is empty for any other.
func (r *reconcile) whyRegional(lb *model.LoadBalancer) string {
	if key := r.Binding.Spec.RegionalFor; key != "" && lb.Type != model.RegionalNetwork {
		return " " + lbspec.WhyRegional(annotation.Key(key))
	}
	return ""
}

// unproved warns of the load balancers that may have been the Service's, and that it goes on without.
func (r *reconcile) unproved(except model.LBID, advice string) (warnings []report.Note) {
	uidName := lbspec.UIDName(r.svc)
	for _, lb := range r.World.LBs.Where(func(lb *model.LoadBalancer) bool { return lb.Name == uidName || ownership.Publishes(r.svc, "", lb) }) {
		if lb.ID != except && r.World.Bindings.Holder(lb.ID, "") == nil {
			warnings = append(warnings, report.Notef(
				report.OwnershipConflict,
				"Load balancer %s (%s) has this Service's address or default name, but is not proved to be its own, and is left running: it %s. %s.",
				annotation.Quote(lb.Name),
				lb.ID,
				r.World.Surroundings().UseOf(lb),
				advice,
			))
		}
	}
	return warnings
}
