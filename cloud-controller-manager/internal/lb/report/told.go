package report

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
)

const (
	// MaxEventBytes is the most that an event's message may have.
	MaxEventBytes = 1000
	// maxEventsAtOnce keeps a Service with many problems from crowding out the events of others.
	maxEventsAtOnce = 20
)

// RepeatAfter is how often a Warning that stands is emitted again, as Kubernetes forgets events after an hour.
func RepeatAfter(resyncPeriod time.Duration) time.Duration {
	return min(30*resyncPeriod, 30*time.Minute)
}

// Told is what a Service has been told of each note that still applies. The key is the note's cause.
type Told map[string]Telling

// Telling is the text that a note first had, and when its Warning is to be repeated.
// Again is zero if it has no Warning.
type Telling struct {
	Text  string
	Again time.Time
}

// Tell returns the report as it is to be shown, the events that are due, and what the owner has been told after them.
// A note that has been told before keeps its first text, so that passing details do not rewrite the condition.
// status is the one that the owner has now.
func (r Report) Tell(
	status corev1.ServiceStatus, before Told, now time.Time, repeatAfter time.Duration,
) (shown Report, events []Note, told Told) {
	told = Told{}
	var standing, news []Note
	for _, note := range r.Notes {
		cause := cmp.Or(note.Cause, note.Text)
		_, isRepeated := told[cause]
		if isRepeated {
			continue
		}
		telling, isKnown := before[cause]
		if isKnown {
			note.Text = telling.Text
		}
		if note.Reason.EventType() == Warning && !now.Before(telling.Again) {
			telling.Again = now.Add(repeatAfter)
			news = append(news, note)
		}
		told[cause] = Telling{Text: note.Text, Again: telling.Again}
		standing = append(standing, note)
	}
	for cause, telling := range before {
		// A partial report may lack a Warning that still applies. Remember it, or the next full report would emit it again.
		// Once its repeat is due it is emitted again anyway, so it can be forgotten.
		_, stands := told[cause]
		if r.Partial && !stands && now.Before(telling.Again) {
			told[cause] = telling
		}
	}
	r.Notes = standing

	// After a restart, a condition that needs no change shows that the previous process has given these Warnings.
	if before == nil && r.isShownIn(status) {
		return r, nil, told
	}
	events = pack(news)
	return r, events[:min(len(events), maxEventsAtOnce)], told
}

func (r Report) isShownIn(status corev1.ServiceStatus) bool {
	synced := meta.FindStatusCondition(status.Conditions, ConditionSynced)
	return synced != nil && synced.Message == Shorten(r.synced().Message, maxConditionBytes)
}

// pack merges Warnings into as few events as their size allows.
func pack(notes []Note) []Note {
	var events []Note
	open := map[Reason]int{}
	for _, n := range notes {
		i, hasEvent := open[n.Reason]
		if hasEvent && len(events[i].Text)+1+len(n.Text) <= MaxEventBytes {
			events[i].Text += "\n" + n.Text
			continue
		}
		open[n.Reason] = len(events)
		events = append(events, n)
	}
	return events
}

// NextRepeat returns when the next Warning is to be repeated, or zero if none is.
func (t Told) NextRepeat(now time.Time) (at time.Time) {
	for _, telling := range t {
		if telling.Again.After(now) {
			at = Earliest(at, telling.Again)
		}
	}
	return at
}
