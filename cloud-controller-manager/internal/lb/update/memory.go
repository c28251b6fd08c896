package update

import (
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// maxRequests bounds what one reconcile spends on finding the parts that the API refuses.
const maxRequests = 12

// Memory is what earlier requests for one load balancer have shown. Its methods return a changed copy.
type Memory struct {
	refused map[PartKey]Refusal
	search  search
	repairs drift.Repairs
	// UnansweredAt is when an update last ended without a clear reply. It may still take effect.
	UnansweredAt time.Time
}

// Refusal is the API's no to a part. The same value is not asked for again until RetryAt.
type Refusal struct {
	Failure *apierr.Error
	RetryAt time.Time
	// WithOthers is set if the search ended before the part stood alone, so the reply may be about another.
	WithOthers bool

	fields []diff.Field
	value  model.Spec
}

// search is one reconcile's hunt for the parts at fault.
type search struct {
	began    time.Time
	requests int
	// rejected is the last request that the API has said no to, until Resolve has dealt with it.
	rejected *rejection
	// halves has each part's path through the halvings. Parts that have the same path are sent together.
	halves map[PartKey]string
	// retriedCertificate is set once a rejection has been put down to a certificate that was renewed a moment ago.
	retriedCertificate bool
}

type rejection struct {
	parts []Part
	// firstMember is the member's part in the create of a SharedLoadBalancer, which is refused with it.
	firstMember *Part
	failure     *apierr.Error
	at          time.Time
}

// RefusalOf returns the last refusal of a part, whatever value that was about.
func (m Memory) RefusalOf(key PartKey) Refusal { return m.refused[key] }

func (m Memory) wasRefused(part Part) bool {
	refusal, ok := m.refused[part.Key]
	return ok && reflect.DeepEqual(refusal.value, part.Value)
}

// StandsRefused reports whether a part must not be sent in the reconcile that began at some time.
func (m Memory) StandsRefused(part Part, began time.Time) bool {
	return m.wasRefused(part) && m.refused[part.Key].RetryAt.After(began)
}

// ListsStandRefused reports whether the API has refused the settings that would bring some allow and deny lists, and
// they are not to be sent in the reconcile that began at some time.
func (m Memory) ListsStandRefused(want model.Spec, began time.Time) bool {
	refusal, ok := m.refused[PartKey{Kind: Settings}]
	if !ok || !slices.Contains(refusal.fields, diff.Firewall) {
		return false
	}
	return m.StandsRefused(partOf(Settings, want, refusal.fields...), began)
}

// MemberRetries returns when each member whose rules were refused may be tried again.
func (m Memory) MemberRetries() []time.Time {
	var times []time.Time
	for key, refusal := range m.refused {
		if key.Kind == MemberRules {
			times = append(times, refusal.RetryAt)
		}
	}
	return times
}

// InReconcile starts a new search if the last one was that of an earlier reconcile.
func (m Memory) InReconcile(began time.Time) Memory {
	if !m.search.began.Equal(began) {
		m.search = search{began: began, rejected: m.search.rejected}
	}
	return m
}

// AfterEdit resumes the repairs that had stopped, as an edit of the owner asks for.
func (m Memory) AfterEdit() Memory {
	m.repairs = nil
	return m
}

// Pruned forgets the refusals of parts that are no longer asked for.
func (m Memory) Pruned(plan Plan) Memory {
	m.refused = maps.Clone(m.refused)
	maps.DeleteFunc(m.refused, func(key PartKey, _ Refusal) bool {
		// A create is for the load balancer's successor, which the plan knows nothing of.
		return key.Kind != WholeLB && !slices.ContainsFunc(plan.parts, func(part Part) bool { return part.Key == key })
	})
	return m
}

// AfterAnyUpdate records whether an update may yet take effect. It is also for those that this package has not planned.
func (m Memory) AfterAnyUpdate(err error, at time.Time) Memory {
	if apierr.MayTakeEffect(err) {
		m.UnansweredAt = at
	}
	return m
}

// AfterUpdate records how a request ended. isRejected is set if the API refused the request for its content.
// That needs no back-off, because the next request will differ.
func (m Memory) AfterUpdate(request Request, err error, at time.Time) (_ Memory, isRejected bool) {
	m.search.requests++
	if err == nil {
		// Soon after an unanswered request, what looked like drift may be that request, taking effect late.
		if at.Sub(m.UnansweredAt) > model.ShowsWithin {
			m.repairs = m.repairs.With(at, request.Repaired...)
		}
		return m, false
	}
	failure := apierr.Of(err)
	if failure == nil {
		return m, false
	}
	m = m.AfterAnyUpdate(err, at)
	// A scope can be missing for one setting alone, such as the project.
	lacksScopeForSetting := failure.Kind == apierr.MissingScope && slices.ContainsFunc(request.parts, Part.isSetting)
	isAboutContent := failure.Kind == apierr.Invalid || failure.Kind == apierr.Quota || lacksScopeForSetting
	if !isAboutContent || len(request.parts) == 0 {
		return m, false
	}
	m.search.rejected = &rejection{parts: request.parts, failure: failure, at: at}
	return m, true
}

// AfterRejectedCreate records that the API has refused a create for its content.
// firstMember is the part of the member that a SharedLoadBalancer was to start with, or nil.
func (m Memory) AfterRejectedCreate(spec model.Spec, firstMember *Part, failure *apierr.Error, at time.Time) Memory {
	m.search.rejected = &rejection{parts: []Part{Whole(spec)}, firstMember: firstMember, failure: failure, at: at}
	return m
}

// Suspects says what may have changed under a rejected request. It is to be read again before Resolve.
type Suspects struct {
	// At is when the request was rejected.
	At time.Time
	// Name is the name that the request asked for, if that was a new one.
	Name string
	// Certificate is set if a certificate may have been renewed, and Droplets if one may have been destroyed.
	Certificate, Droplets bool
}

// Suspects returns nil unless a rejection has yet to be resolved.
func (m Memory) Suspects() *Suspects {
	no := m.search.rejected
	if no == nil {
		return nil
	}
	suspects := &Suspects{At: no.at, Certificate: no.failure.AboutCertificate()}
	if no.failure.Kind == apierr.MissingScope {
		return suspects
	}
	first, last := no.parts[0], no.parts[len(no.parts)-1]
	suspects.Name = last.Value.Name
	suspects.Droplets = !first.isSetting() || first.Key.Kind == WholeLB
	return suspects
}

// Findings are what has been found since a rejection.
type Findings struct {
	// NameIsTaken is set if the name that the request asked for is another load balancer's.
	NameIsTaken bool
	// NodesChanged is set if the Nodes are no longer those that the request went by.
	NodesChanged bool
	// RetryAfter is how long a refused part waits.
	RetryAfter time.Duration
}

// Resolve deals with the last rejection. It has the request tried again, halves it, or marks its parts as refused.
func (m Memory) Resolve(found Findings) Memory {
	no := m.search.rejected
	m.search.rejected = nil
	first := no.parts[0]
	isUpdate, lacksScope := first.Key.Kind != WholeLB, no.failure.Kind == apierr.MissingScope
	firstSetting := slices.IndexFunc(no.parts, Part.isSetting)
	switch {
	case found.NameIsTaken:
		// The name is at fault, and waits by itself.
	case isUpdate && no.failure.AboutCertificate() && !m.search.retriedCertificate:
		m.search.retriedCertificate = true
	case !first.isSetting() && found.NodesChanged:
		// The next request differs anyway.
	case lacksScope && firstSetting > 0:
		m.search.halves = halved(m.search.halves, no.parts, firstSetting)
	case !lacksScope && len(no.parts) > 1 && m.search.requests < maxRequests:
		m.search.halves = halved(m.search.halves, no.parts, len(no.parts)/2)
	default:
		m.refused = withRefusal(m.refused, no, no.at.Add(found.RetryAfter))
	}
	return m
}

// halved returns the paths after some parts have been divided at an index.
func halved(before map[PartKey]string, parts []Part, at int) map[PartKey]string {
	halves := maps.Collect(maps.All(before))
	for i, part := range parts {
		if i < at {
			halves[part.Key] += "0"
		} else {
			halves[part.Key] += "1"
		}
	}
	return halves
}

func withRefusal(before map[PartKey]Refusal, no *rejection, retryAt time.Time) map[PartKey]Refusal {
	refused := maps.Collect(maps.All(before))
	parts := no.parts
	if no.firstMember != nil {
		parts = append(slices.Clip(parts), *no.firstMember)
	}
	for _, part := range parts {
		refused[part.Key] = Refusal{
			Failure: no.failure, RetryAt: retryAt, WithOthers: len(no.parts) > 1,
			fields: part.Fields, value: part.Value,
		}
	}
	return refused
}
