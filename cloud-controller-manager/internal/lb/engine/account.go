package engine

import (
	"maps"
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// nameMemory is how long the refusal of a name is kept at least.
const nameMemory = time.Hour

// Shared has the refusals that are about the account. Each is remembered once, and serves every claim that it concerns.
type Shared struct {
	// Each of these stops the writes that it concerns, but for one probe each period.
	creates, writes try
	names           map[string]nameRefusal
	// freedAt is when Mooring last deleted a load balancer, which made room in the quota.
	freedAt time.Time
}

// nameRefusal is the API's no to a request that had a new name, which may have been its cause.
type nameRefusal struct {
	// failure is nil while the request is under way.
	failure *apierr.Error
	at      time.Time
}

// outdates reports whether a refusal was for a quota in which room has been made since.
func (s Shared) outdates(t try) bool { return apierr.Is(t.err, apierr.Quota) && t.at.Before(s.freedAt) }

func (s Shared) refusing(kind op) try {
	switch {
	case kind == opCreate && s.creates.until.After(s.writes.until):
		return s.creates
	case kind.writesLB():
		return s.writes
	}
	return try{}
}

// refusesAll reports whether a failure of a create would be that of any other: the quota, or a scope that every create needs.
func refusesAll(request Create, err error) bool {
	spec := request.Spec
	plain := len(request.Tags) == 0 && spec.Project == "" && spec.RequestedIP == "" && spec.Subnet == "" &&
		certificate.Served(spec.Rules) == ""
	return apierr.Is(err, apierr.Quota) || plain && apierr.Is(err, apierr.MissingScope)
}

// Sending notes that a step is under way, so that no other claim asks the API the same meanwhile.
func (s Shared) Sending(step Step) Shared {
	for t := range s.probedBy(step, nil) {
		if t.err != nil {
			t.until = step.at.Add(step.period)
		}
	}
	if name := newNameOf(step.Action); name != "" {
		s.names = with(s.names, name, nameRefusal{at: step.at})
	}
	return s
}

// probedBy returns the refusals that a step puts to the test, each with whether an error confirms it.
func (s *Shared) probedBy(step Step, err error) map[*try]bool {
	probed := map[*try]bool{}
	if step.NeedsAllowance() {
		probed[&s.writes] = apierr.Is(err, apierr.Unauthorized)
	}
	if request, ok := step.Action.(Create); ok {
		probed[&s.creates] = refusesAll(request, err)
	}
	return probed
}

func (s Shared) after(step Step, outcome Outcome) Shared {
	for t, confirmed := range s.probedBy(step, outcome.Err) {
		switch {
		case confirmed && t == &s.writes: // a stray 401 must not hold up every backend for a period
			*t = t.next(step, outcome)
			t.until = outcome.At.Add(apierr.Backoff(t.failures, step.period))
		case confirmed:
			*t = t.next(step, outcome)
		case step.at.Before(t.at): // it was sent before the refusal, and says nothing of it
		case outcome.Err == nil:
			*t = try{}
		default:
			t.until = time.Time{} // no answer to the question, so the next claim may ask
		}
	}
	if _, deletes := step.Action.(Delete); deletes && outcome.Err == nil {
		if s.freedAt = outcome.At; s.outdates(s.creates) {
			s.creates.until = time.Time{} // the next claim may ask
		}
	}
	if name := newNameOf(step.Action); name != "" {
		s.names = maps.Clone(s.names)
		maps.DeleteFunc(
			s.names,
			func(other string, n nameRefusal) bool { return other == name || outcome.At.Sub(n.at) > nameMemory },
		)
		if apierr.Is(outcome.Err, apierr.Invalid) {
			s.names = with(s.names, name, nameRefusal{failure: apierr.Of(outcome.Err), at: outcome.At})
		}
	}
	return s
}

func newNameOf(a Action) string {
	switch a := a.(type) {
	case Create:
		return a.Spec.Name
	case Update:
		if slices.Contains(a.Changed, diff.Name) {
			return a.Spec.Name
		}
	}
	return ""
}

// refusedName reports whether the API has refused a name, and returns the load balancer that has it, if that shows.
// The API's wording varies, so any refusal counts while another load balancer has exactly that name.
func (r *reconcile) refusedName(name string) (holder *model.LoadBalancer, refused bool) {
	failure := r.Shared.names[name].failure
	if failure == nil {
		return nil, false
	}
	holder, exact := assess.NameHolder(r.World.LBs, name, r.Memory.lb.id)
	return holder, exact || failure.NameTaken()
}

// nameMustWait reports whether a name cannot be asked for now, and tells the Service why.
func (r *reconcile) nameMustWait(name string) bool {
	n, known := r.Shared.names[name]
	if known && n.failure == nil || r.World.Bindings.Creator(name, r.Claim.Owner) != nil {
		r.report.Add(
			report.Notef(
				report.Waiting,
				"Another Service may be creating a load balancer named %s. Waiting for the outcome.",
				annotation.Quote(name),
			),
		)
		return true
	}
	switch holder, refused := r.refusedName(name); {
	case !refused || holder == nil && (!r.Memory.lb.holderSeenAt.Before(n.at) || r.reached(n.at.Add(r.Policy.ResyncPeriod))):
		return false
	case holder == nil && len(r.intents()) > 0:
		// The holder may be the result of our own earlier request, not yet showing.
		r.report.Add(report.Note{Reason: report.Waiting, Text: ownership.AwaitingIntent(name)})
	default:
		if holder != nil {
			r.Memory.lb.holderSeenAt = r.Now
		}
		taken, ways := r.World.NameTaken(r.svc, r.Assessment, name, holder)
		text := taken
		if n.failure.Status != 0 { // a forecast has no reply to quote
			text += ". DigitalOcean said: " + n.failure.Reply()
		}
		r.report.Add(
			report.Note{
				Reason: report.NameConflict,
				Cause:  taken,
				Text:   text + ". " + ways + ". The Service goes ahead by itself once the name is free.",
			},
		)
	}
	return true
}
