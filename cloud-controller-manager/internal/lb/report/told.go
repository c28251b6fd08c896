package report

import (
	"cmp"
	"strings"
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

// Told is what a Service has been told of each standing note, by its cause.
type Told map[string]Telling

// Telling is the text that a note first had, and when it is to be repeated, which is zero if it has no event.
type Telling struct {
	Text  string
	Again time.Time
}

// Tell returns the events that are due, and what the Service has been told after them. It gives the report's notes their first texts.
func (r *Report) Tell(
	svc *corev1.Service,
	before Told,
	now time.Time,
	repeatAfter time.Duration,
) (events []Note, told Told) {
	// What a previous process told the Service is in its condition.
	var inherited string
	if c := meta.FindStatusCondition(svc.Status.Conditions, ConditionSynced); c != nil && before == nil {
		inherited = c.Message
	}
	told = Told{}
	var standing, news []Note
	for _, n := range r.Notes {
		cause := cmp.Or(n.Cause, n.Text)
		if _, repeated := told[cause]; repeated {
			continue
		}
		t, known := before[cause]
		if known {
			n.Text = t.Text
		}
		if n.Reason.EventType() == Warning && !now.Before(t.Again) {
			if t.Again = now.Add(repeatAfter); !strings.Contains(inherited, n.Text) {
				news = append(news, n)
			}
		}
		told[cause], standing = Telling{n.Text, t.Again}, append(standing, n)
	}
	for cause, t := range before {
		// A Warning that a partial report lacks may still stand, and must not be news once the report is whole.
		// When its repeat is due it is news anyway, so it can be forgotten.
		_, stands := told[cause]
		if r.Partial && !stands && now.Before(t.Again) {
			told[cause] = t
		}
	}
	r.Notes, events = standing, pack(news)
	return events[:min(len(events), maxEventsAtOnce)], told
}

// pack merges Warnings into as few events as their size allows.
func pack(notes []Note) []Note {
	var events []Note
	open := map[Reason]int{}
	for _, n := range notes {
		if i, ok := open[n.Reason]; ok && len(events[i].Text)+1+len(n.Text) <= MaxEventBytes {
			events[i].Text += "\n" + n.Text
			continue
		}
		open[n.Reason] = len(events)
		events = append(events, n)
	}
	return events
}
