package engine

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// maxRequests bounds what one reconcile spends on finding the parts that the API refuses.
const maxRequests = 12

// refusal is the API's no to a part. The same value is not asked for again until retryAt.
type refusal struct {
	value   model.Spec
	failure *apierr.Error
	retryAt time.Time
	// inCompany is set if the search ended before the part stood alone.
	inCompany bool
}

// rejection is the API's no to a request, before it is known which part is at fault.
type rejection struct {
	parts []part
	// first is the member's part in the create of a SharedLoadBalancer, which is refused with it.
	first   part
	failure *apierr.Error
	at      time.Time
}

// search is one reconcile's hunt for the parts at fault. A rejected batch is halved until they stand alone.
type search struct {
	began    time.Time
	requests int
	rejected *rejection
	// halves has each part's path through the halvings. Parts with one path go together.
	halves map[partKey]string
	// excused is set once a rejection has been put down to a certificate that was renewed a moment ago.
	excused bool
}

// blame follows up a rejection. It first reads what may have changed under the request.
func (r *reconcile) blame() *Step {
	m := &r.Memory.lb
	if !m.search.began.Equal(r.Began) {
		m.search = search{began: r.Began, rejected: m.search.rejected}
	}
	no := m.search.rejected
	if no == nil {
		return nil
	}
	first, last := no.parts[0], no.parts[len(no.parts)-1]
	scoped := no.failure.Kind == apierr.MissingScope
	var reads []Read
	holder, taken := r.refusedName(last.value.Name)
	if holder == nil && last.key.kind >= newName && !scoped {
		reads = append(reads, Read{Source: NamedLBs, Name: last.value.Name, Since: no.at})
	}
	if no.failure.AboutCertificate() {
		reads = append(reads, Read{Source: AllCertificates, Since: no.at})
		if r.Live != nil {
			reads = append(reads, Read{Source: OneLB, ID: r.Live.ID, Since: no.at})
		}
	}
	if !taken && !scoped &&
		(!first.isSetting() || first.key.kind == wholeLB) { // a Droplet may have gone while its Node remains
		reads = append(reads, Read{Source: SomeDroplets, Droplets: r.Desired.Spec.Backends.Droplets, Since: r.Began})
	}
	if step := r.prefer(reads...); step != nil {
		return step
	}

	m.search.rejected = nil
	switch settings := slices.IndexFunc(no.parts, part.isSetting); {
	case taken: // the name is at fault, and waits by itself
	case r.Live != nil && no.failure.AboutCertificate() && !m.search.excused:
		m.search.excused = true
	case r.Live != nil && !first.isSetting() && m.nodes != r.World.Nodes.Generation: // the next request differs
	case scoped && settings > 0:
		m.search.halve(no.parts, settings)
	case !scoped && len(no.parts) > 1 && m.search.requests < maxRequests:
		m.search.halve(no.parts, len(no.parts)/2)
	default:
		inCompany := len(no.parts) > 1
		if no.first.key.member != "" {
			no = &rejection{parts: []part{last, no.first}, failure: no.failure, at: no.at}
		}
		for _, p := range no.parts {
			m.refused = with(
				m.refused,
				p.key,
				refusal{value: p.value, failure: no.failure, retryAt: no.at.Add(r.Policy.ResyncPeriod), inCompany: inCompany},
			)
		}
	}
	return nil
}

func (s *search) halve(parts []part, at int) {
	for i, p := range parts {
		half := "0"
		if i >= at {
			half = "1"
		}
		s.halves = with(s.halves, p.key, s.halves[p.key]+half)
	}
}

// nextBatch picks the parts to send next, with their request. New ones go together. Suspects go apart, so that they hold up no backend.
func (r *reconcile) nextBatch(parts []part) (batch []part, spec model.Spec, changed []diff.Field) {
	batches := map[string][]part{}
	for _, p := range parts {
		path := r.Memory.lb.search.halves[p.key]
		if r.suspect(p) {
			path = fmt.Sprint("apart ", p.key.kind, " ", path)
		}
		batches[path] = append(batches[path], p)
	}
	for _, path := range slices.Sorted(maps.Keys(batches)) {
		if spec, changed = r.request(batches[path]); len(changed) > 0 {
			return batches[path], spec, changed
		}
	}
	return nil, spec, nil
}

// suspect reports whether a part was refused before, or is a setting after any failure.
func (r *reconcile) suspect(p part) bool {
	return r.refusedBefore(p) || p.isSetting() && r.Memory.tries[opUpdate].err != nil
}

func (r *reconcile) refusedBefore(p part) bool {
	no, ok := r.Memory.lb.refused[p.key]
	return ok && reflect.DeepEqual(no.value, p.value)
}

func (r *reconcile) standsRefused(p part) bool {
	return r.refusedBefore(p) && r.Memory.lb.refused[p.key].retryAt.After(r.Began)
}

// refused reports whether a part must wait, and tells the Service why. A member's trouble is told to that member alone.
func (r *reconcile) refused(p part) bool {
	if !r.standsRefused(p) || p.key.member != "" {
		return r.standsRefused(p)
	}
	no := r.Memory.lb.refused[p.key]
	note := report.OfFailure(r.consequence(p), r.advised(p, no.failure))
	note.Passing = no.failure.ResizedTooSoon()
	r.report.Add(note)
	r.wakeBy(no.retryAt)
	return true
}

// advised gives the refusal of a part the advice that fits, where no setting is to be changed.
func (r *reconcile) advised(p part, failure *apierr.Error) *apierr.Error {
	switch {
	case failure.Kind != apierr.Invalid || failure.ResizedTooSoon():
	case p.key.kind == joiningBackend:
		return failure.Advising("Remove the cause, or give its Node the label " + corev1.LabelNodeExcludeBalancers + ".")
	case p.key.kind == otherBackends:
		return failure.Advising("It will be retried; if this lasts, ask DigitalOcean's support.")
	case p.key.kind == wholeLB && r.Desired.IPIsWish && failure.AboutAddress():
		return failure.Advising(
			"Correct or remove spec.loadBalancerIP. Unless a load balancer of the account has that IP, one is created without it after two resync periods.",
		)
	}
	return failure
}

// consequence says what a refusal leaves undone.
func (r *reconcile) consequence(p part) string {
	switch p.key.kind {
	case wholeLB:
		return "No load balancer is created."
	case joiningBackend:
		return fmt.Sprintf("Droplet %d is not added as a backend.", p.key.droplet)
	case newName:
		return fmt.Sprintf("%s %s is not applied.", annotation.KeyName, annotation.Quote(p.value.Name))
	case newSize:
		key := annotation.KeySizeUnit
		if r.Settings.Given(annotation.KeySizeSlug) {
			key = annotation.KeySizeSlug
		}
		return fmt.Sprintf("%s %s is not applied yet.", key, annotation.Quote(r.Settings.Text(key)))
	}
	text := "The change of " + fieldList(p.fields) + " is not applied."
	if slices.Contains(p.fields, diff.Firewall) && len(p.value.Firewall.Allow) > 0 && len(r.Live.Firewall.Allow) == 0 {
		text += " THE LOAD BALANCER IS STILL OPEN TO EVERYONE: its allow-list is not in force."
	}
	return text
}
