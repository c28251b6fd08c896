// Package report turns what the engine found into the Service's conditions, address and events.
package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
)

const maxConditionBytes = 16 << 10

// Note is one thing to tell a Service's users: a problem, a wait or an event.
type Note struct {
	Reason Reason
	Text   string
	// Minor notes leave LoadBalancerSynced true.
	Minor bool
	// Passing notes need nobody's help, so the condition's reason is Waiting whatever the event's is.
	Passing bool
	// ForMembers is set on a SharedLoadBalancer's note or event that is about the address or the traffic of all its
	// members. Each of them is told too.
	ForMembers bool
	// ForMember names, as namespace/name, the one member that gets such an event too.
	ForMember string
	// Unchecked notes say only that a preview could not look at something. They are no warning.
	Unchecked bool
	// Cause identifies a note whose text has details that change, such as a request ID.
	// While the cause stays the same, the owner goes on seeing the first text.
	Cause string
	// Problem is the setting that it is about, if any.
	Problem annotation.Problem
}

// Notef returns a note that makes LoadBalancerSynced false.
func Notef(reason Reason, format string, args ...any) Note {
	return Note{Reason: reason, Text: fmt.Sprintf(format, args...)}
}

// Minorf returns a note that leaves LoadBalancerSynced true.
func Minorf(reason Reason, format string, args ...any) Note {
	return Note{Reason: reason, Text: fmt.Sprintf(format, args...), Minor: true}
}

// AlsoForMembers returns the note, marked as one that a SharedLoadBalancer's members are told too.
func (n Note) AlsoForMembers() Note {
	n.ForMembers = true
	return n
}

// OfProblem returns the note for a problem with a Service's settings.
func OfProblem(p annotation.Problem) Note {
	if p.Severity == annotation.Invalid {
		return Note{Reason: InvalidConfiguration, Problem: p, Text: p.String(), Passing: p.Passing}
	}
	return Note{
		Reason:  IneffectiveAnnotation,
		Problem: p,
		Text:    p.String(),
		Passing: p.Passing,
		Minor:   p.Severity == annotation.Ineffective,
	}
}

// OfFailure returns the note for a failed call. lead is its first sentence, and says what the failure holds up.
func OfFailure(lead string, e *apierr.Error) Note {
	n := Note{Reason: CloudRefused, Text: strings.TrimSpace(lead + " " + e.Error()), Cause: lead + e.Cause()}
	waitsForRateLimit := e.Kind == apierr.Throttled && e.Unsent
	switch {
	case e.Kind == apierr.Busy || waitsForRateLimit:
		n.Reason = Waiting
	case e.Kind == apierr.Unavailable || e.Kind == apierr.Throttled || e.Kind == apierr.NotFound:
		n.Reason = CloudUnavailable
	}
	return n
}

// Readiness is the LoadBalancerReady condition.
type Readiness struct {
	Status  metav1.ConditionStatus
	Reason  Reason
	Message string
}

// Report is the state of a Service after a reconcile.
type Report struct {
	Notes []Note
	// Partial is set if the reconcile stopped short, so that a note which it lacks may still stand.
	Partial bool
	// Behind is set if the last edit has yet to be tried in full. The status must then not claim to be about that edit.
	Behind bool
	// Observed is the record of the Service's revision. It is empty for a SharedLoadBalancer, which has a generation.
	Observed string
	// Ready is nil if the reconcile could not tell.
	Ready *Readiness
	// NoLB makes LoadBalancerReady false, with the same reason and message as LoadBalancerSynced.
	NoLB bool
	// Ingress is nil to leave the address as it is.
	Ingress *corev1.LoadBalancerStatus
}

// Add appends a note.
func (r *Report) Add(n Note) { r.Notes = append(r.Notes, n) }

// Status returns an owner's status with the report applied. generation is the owner's.
func (r Report) Status(before corev1.ServiceStatus, generation int64, now time.Time) *corev1.ServiceStatus {
	status := before.DeepCopy()
	generation = r.observedGeneration(before, generation)
	set := func(kind string, c Readiness) {
		meta.SetStatusCondition(&status.Conditions, metav1.Condition{
			Type:               kind,
			Status:             c.Status,
			Reason:             string(c.Reason),
			Message:            Shorten(c.Message, maxConditionBytes),
			ObservedGeneration: generation,
			LastTransitionTime: metav1.NewTime(now),
		})
	}
	synced := r.synced()
	switch {
	case r.Ready != nil:
		set(ConditionReady, *r.Ready)
	case r.NoLB:
		set(ConditionReady, Readiness{metav1.ConditionFalse, synced.Reason, synced.Message})
	case meta.FindStatusCondition(status.Conditions, ConditionReady) == nil:
		set(ConditionReady, Readiness{metav1.ConditionUnknown, synced.Reason, synced.Message})
	}
	set(ConditionSynced, synced)
	if r.Observed != "" && !r.Behind {
		set(ConditionObserved, Readiness{metav1.ConditionTrue, Observed, r.Observed})
	}
	if r.Ingress != nil {
		status.LoadBalancer = *r.Ingress
	}
	return status
}

// observedGeneration is zero for a Service, which has a revision instead.
func (r Report) observedGeneration(before corev1.ServiceStatus, generation int64) int64 {
	if r.Observed != "" {
		return 0
	}
	if !r.Behind {
		return generation
	}
	synced := meta.FindStatusCondition(before.Conditions, ConditionSynced)
	if synced != nil {
		return synced.ObservedGeneration
	}
	return 0
}

// synced sums up the notes, the most serious first.
func (r Report) synced() Readiness {
	if len(r.Notes) == 0 {
		return Readiness{metav1.ConditionTrue, Synced, "All settings are applied."}
	}
	byRank := func(a, b Note) int { return cmp.Compare(a.rank(), b.rank()) }
	notes := slices.SortedStableFunc(slices.Values(r.Notes), byRank)
	c := Readiness{Status: metav1.ConditionFalse, Reason: notes[0].Reason}
	if notes[0].Passing {
		c.Reason = Waiting
	}
	if notes[0].Minor {
		c.Status = metav1.ConditionTrue
	}
	texts := make([]string, len(notes))
	for i, n := range notes {
		texts[i] = n.Text
	}
	c.Message = strings.Join(texts, "\n")
	return c
}

// rank is lowest for the most serious note.
func (n Note) rank() int {
	switch {
	case n.Minor:
		return 4
	case n.Reason == Waiting || n.Reason == Provisioning || n.Passing:
		return 3
	case n.Reason == InvalidConfiguration:
		return 0
	case n.Reason == IneffectiveAnnotation:
		return 2
	}
	return 1
}

// Shorten cuts a text to a number of bytes.
func Shorten(text string, limit int) string {
	const mark = "…"
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-len(mark)], "") + mark
}

// SaysDisowned reports whether a Service was disowned when it was last reported on.
func SaysDisowned(status corev1.ServiceStatus) bool {
	synced := meta.FindStatusCondition(status.Conditions, ConditionSynced)
	return synced != nil && synced.Reason == string(Disowned)
}

// Judged reports whether Mooring has ever said that a Service is ready, is not, or is disowned.
func Judged(status corev1.ServiceStatus) bool {
	ready := meta.FindStatusCondition(status.Conditions, ConditionReady)
	return ready != nil && (ready.Status != metav1.ConditionUnknown || ready.Reason == string(Disowned))
}

func isOurs(c metav1.Condition) bool {
	return c.Type == ConditionReady || c.Type == ConditionSynced || c.Type == ConditionObserved
}

// HasConditions reports whether a Service has any of Mooring's conditions.
func HasConditions(status corev1.ServiceStatus) bool {
	return slices.ContainsFunc(status.Conditions, isOurs)
}

// Withdrawn returns the Service's status without an address or Mooring's conditions.
func Withdrawn(status corev1.ServiceStatus) *corev1.ServiceStatus {
	return &corev1.ServiceStatus{Conditions: slices.DeleteFunc(slices.Clone(status.Conditions), isOurs)}
}

// Digest is equal for statuses that have the same address, and the same of Mooring's conditions.
func Digest(status *corev1.ServiceStatus) string {
	sum := sha256.New()
	address, _ := status.LoadBalancer.Marshal() // it has only strings and numbers, so this cannot fail
	sum.Write(address)
	for _, kind := range []string{ConditionReady, ConditionSynced, ConditionObserved} {
		c := meta.FindStatusCondition(status.Conditions, kind)
		if c != nil {
			fmt.Fprintln(sum, kind, c.Status, c.Reason, c.ObservedGeneration, c.Message)
		}
	}
	return string(sum.Sum(nil))
}
