package harness

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Event is what a user reads in a Kubernetes event.
type Event struct {
	// Object is as in "Service default/web".
	Object                string
	Type, Reason, Message string
	Count                 int32
}

func (e Event) String() string {
	return fmt.Sprintf("%s: %s %s (x%d): %s", e.Object, e.Type, e.Reason, e.Count, e.Message)
}

// Events returns the cluster's events, oldest first.
func (e *Env) Events(filters ...client.ListOption) []Event {
	e.t.Helper()
	var list corev1.EventList
	e.Must(e.Kube.List(e.ctx, &list, filters...))
	// On a loaded machine the API server's own repair loops race with a Service's creation, and warn.
	list.Items = slices.DeleteFunc(list.Items, func(event corev1.Event) bool {
		return strings.HasSuffix(event.ReportingController, "allocator-repair-controller")
	})
	slices.SortStableFunc(list.Items, func(a, b corev1.Event) int {
		return a.CreationTimestamp.Compare(b.CreationTimestamp.Time)
	})
	events := make([]Event, len(list.Items))
	for i, event := range list.Items {
		object := event.InvolvedObject
		events[i] = Event{
			Object: fmt.Sprintf("%s %s/%s", object.Kind, object.Namespace, object.Name),
			Type:   event.Type, Reason: event.Reason, Message: event.Message, Count: max(1, event.Count),
		}
	}
	return events
}

// Events returns the events of this Service, and not of an earlier namesake.
func (s *Service) Events() []Event {
	s.env.t.Helper()
	return s.env.Events(client.InNamespace(s.Namespace), client.MatchingFields{"involvedObject.uid": string(s.UID)})
}

// Warnings returns the Service's Warning events.
func (s *Service) Warnings() []Event {
	s.env.t.Helper()
	return slices.DeleteFunc(s.Events(), func(e Event) bool { return e.Type != corev1.EventTypeWarning })
}

// WantNoWarnings fails the test if the Service has had a Warning, but for those of some reasons.
func (s *Service) WantNoWarnings(except ...string) {
	s.env.t.Helper()
	warnings := slices.DeleteFunc(s.Warnings(), func(e Event) bool { return slices.Contains(except, e.Reason) })
	if len(warnings) > 0 {
		s.env.t.Errorf("%s should have no Warning, but has:%s", s, lines(warnings))
	}
}

// WaitEvent waits for an event whose message has all of the texts. An empty
// reason matches any.
func (s *Service) WaitEvent(reason string, texts ...string) Event {
	s.env.t.Helper()
	return s.env.waitEvent(s.String(), reason, texts, s.Events)
}

func (e *Env) waitEvent(object, reason string, texts []string, read func() []Event) (found Event) {
	e.t.Helper()
	e.Eventually(fmt.Sprintf("an event %s with %q on %s", reason, texts, object), func() error {
		events := read()
		for _, event := range events {
			if (reason == "" || event.Reason == reason) && containsAll(event.Message, texts) {
				found = event
				return nil
			}
		}
		return fmt.Errorf("its events are:%s", lines(events))
	})
	return found
}
