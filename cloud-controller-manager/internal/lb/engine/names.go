package engine

import (
	"cmp"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/kept"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// This file decides whether a name may be asked for. Only the API can refuse one, so a name is first tried, and then
// waits for as long as another load balancer has it.

// namePassingPoll is how often a claim looks whether a name has arrived at another Service's next load balancer.
const namePassingPoll = 5 * time.Second

// refusedName reports whether the API has refused a name, and returns the load balancer that has it, if that shows.
// The API's wording varies, so any refusal counts while another load balancer has exactly that name.
func (f *Facts) refusedName(name string) (holder *model.LoadBalancer, isRefused bool) {
	failure := f.Backoff.names[name].failure
	if failure == nil {
		return nil, false
	}
	holder, isExact := assess.NameHolder(f.LBs, name, f.Memory.lb.id)
	return holder, isExact || failure.NameTaken()
}

// observeName remembers that the holder of a refused name was seen, so that the name is tried as soon as it has gone.
func observeName(f *Facts) {
	holder, isRefused := f.refusedName(f.Desired.Spec.Name)
	if isRefused && holder != nil {
		f.Memory.lb.nameHolderSeenAt = f.Now
	}
}

// nameBlockers says why a name cannot be asked for now. It is empty if it can.
func (f *Facts) nameBlockers(name string) []report.Blocker {
	if f.previousLBHas(name) {
		return []report.Blocker{{Note: report.Notef(report.Waiting,
			"The name %s moves here from the Service's previous load balancer, once that is no longer published.",
			annotation.Quote(name))}}
	}
	if f.isBeingPassedOn(name) {
		return []report.Blocker{{Until: f.Now.Add(namePassingPoll), Note: report.Notef(report.Waiting,
			"The name %s is being passed from one of another Service's load balancers to the next.", annotation.Quote(name))}}
	}
	refusal, isKnown := f.Backoff.names[name]
	isUnderWay := isKnown && refusal.failure == nil
	if isUnderWay || f.Bindings.Creator(name, f.Claim.Binding) != nil {
		return []report.Blocker{{Note: report.Notef(report.Waiting,
			"Another Service or SharedLoadBalancer may be creating a load balancer named %s. Waiting for the outcome.",
			annotation.Quote(name))}}
	}
	holder, isRefused := f.refusedName(name)
	if !isRefused {
		return nil
	}
	if holder != nil {
		return []report.Blocker{{Note: f.nameConflict(name, holder)}}
	}

	holderHasGone := !f.Memory.lb.nameHolderSeenAt.Before(refusal.at)
	retryAt := refusal.at.Add(f.Policy.ResyncPeriod)
	if holderHasGone || f.hasReached(retryAt) {
		return nil
	}
	if len(f.intents()) > 0 {
		// The holder may be the result of our own earlier request, which does not show yet.
		return []report.Blocker{{Until: retryAt, Note: awaitingIntent(name)}}
	}
	return []report.Blocker{{Until: retryAt, Note: f.nameConflict(name, nil)}}
}

// previousLBHas reports whether a name is that of a load balancer which the owner is leaving, and which will give it up.
func (f *Facts) previousLBHas(name string) bool {
	lb, _ := assess.NameHolder(f.LBs, name, f.Memory.lb.id)
	if lb == nil {
		return false
	}
	holder := f.Bindings.Holder(lb.ID, "")
	if holder == nil {
		return false
	}
	isDisplaced := f.HasOwnBinding() && f.Binding.Spec.DisplacedID == string(lb.ID)
	return isDisplaced || kept.GivesUpName(f.Snapshot, f.Owner, holder, lb)
}

// isBeingPassedOn reports whether another Service's previous load balancer has given up a name for that Service's next
// one, which has yet to get it. If the name were taken in between, Terraform would find the wrong load balancer by it.
func (f *Facts) isBeingPassedOn(name string) bool {
	if len(f.LBs.Named(name)) > 0 {
		return false
	}
	for _, id := range f.Bindings.KeptLBs() {
		previous := f.LBs.Get(id)
		if previous == nil || !desired.HasGivenUp(previous, name) {
			continue
		}
		left := f.Bindings.Holder(id, "")
		present := f.Bindings.Get(claim.KeyIn(left).BindingName())
		if present == nil || present.Name == f.Claim.Binding || present.Spec.Released != "" {
			continue
		}
		wanted := present.Spec.LastName
		if present.Spec.Replacement != nil {
			wanted = cmp.Or(wanted, present.Spec.Replacement.Name)
		}
		next := f.Held(present)
		isSameService := present.Spec.Service.UID == left.Spec.Service.UID
		awaitsName := wanted == name && next != nil && next.Name != name
		if isSameService && awaitsName {
			return true
		}
	}
	return false
}

// renameBlockers says why the load balancer cannot be given its desired name now.
func (f *Facts) renameBlockers() []report.Blocker {
	if f.Desired.Spec.Name == f.Live.Name {
		return nil
	}
	// The old name must stay taken while an earlier create could still take effect under it.
	intents := f.intents()
	if len(intents) > 0 {
		return []report.Blocker{{Note: awaitingIntent(intents[0].Name)}}
	}
	return f.nameBlockers(f.Desired.Spec.Name)
}

func awaitingIntent(name string) report.Note {
	return report.Note{Reason: report.Waiting, Text: ownership.AwaitingIntent(name)}
}

func (f *Facts) nameConflict(name string, holder *model.LoadBalancer) report.Note {
	taken, ways := f.NameTaken(f.Snapshot, f.Owner, name, holder)
	text := taken + ". " + ways
	// A plan has no reply to quote.
	failure := f.Backoff.names[name].failure
	if failure.Status != 0 {
		text += ". DigitalOcean said: " + failure.Reply()
	}
	return report.Note{Reason: report.NameConflict, Cause: taken + ways, Text: text + "."}
}
