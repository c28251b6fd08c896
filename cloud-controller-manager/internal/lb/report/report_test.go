package report

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestSyncedIsLedByTheMostSeriousNote(t *testing.T) {
	minor, waiting := Note{Reason: IneffectiveAnnotation, Text: "minor", Minor: true}, Notef(Provisioning, "waiting")
	for _, test := range []struct {
		notes []Note
		want  Readiness
	}{
		{nil, Readiness{metav1.ConditionTrue, Synced, "All settings are applied."}},
		{[]Note{minor}, Readiness{metav1.ConditionTrue, IneffectiveAnnotation, "minor"}},
		{[]Note{minor, waiting}, Readiness{metav1.ConditionFalse, Provisioning, "waiting\nminor"}},
		{[]Note{waiting, Notef(NameConflict, "taken"), Notef(InvalidConfiguration, "bad")}, Readiness{metav1.ConditionFalse, InvalidConfiguration, "bad\ntaken\nwaiting"}},
	} {
		if got := (Report{Notes: test.notes}).synced(); got != test.want {
			t.Errorf("got %+v, want %+v", got, test.want)
		}
	}
}

func TestOnlyTransitionsAreWritten(t *testing.T) {
	svc := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web", UID: "uid"}}
	now := time.Now()
	outage := func(request string) []Note {
		return []Note{{Reason: CloudUnavailable, Text: "failed, request " + request, Cause: "outage"}}
	}
	var told Told
	for _, step := range []struct {
		name           string
		notes          []Note
		restart        bool
		events, writes int
	}{
		{"it begins", outage("1"), false, 1, 1},
		{"it goes on under another request ID", outage("2"), false, 0, 0},
		{"a new process finds the same", outage("1"), true, 0, 0},
		{"it ends", nil, false, 0, 1},
		{"it begins again", outage("3"), false, 1, 1},
		{"it stands", outage("4"), false, 0, 0},
		{"it has stood for long", outage("5"), false, 1, 0},
	} {
		if step.restart {
			told = nil
		}
		now = now.Add(10 * time.Minute)
		r, writes := Report{Notes: step.notes}, 0
		var events []Note
		r, events, told = r.Tell(svc.Status, told, now, 15*time.Minute)
		if status := r.Status(svc.Status, 0, now); Digest(status) != Digest(&svc.Status) {
			svc.Status, writes = *status, 1
		}
		if len(events) != step.events || writes != step.writes {
			t.Fatalf("%s: %d events and %d writes, want %d and %d", step.name, len(events), writes, step.events, step.writes)
		}
	}
}

func TestManyProblemsFitEventsAndTheCondition(t *testing.T) {
	var r Report
	for i := range 200 {
		r.Add(Notef(InvalidConfiguration, "problem %d: %s", i, strings.Repeat("é", 100)))
	}
	var all string
	for _, event := range pack(r.Notes) {
		if all += event.Text; len(event.Text) >= 1024 {
			t.Fatalf("an event has %d bytes", len(event.Text))
		}
	}
	for i := range r.Notes {
		if !strings.Contains(all, fmt.Sprintf("problem %d:", i)) {
			t.Fatalf("problem %d is in no event", i)
		}
	}
	status := r.Status(corev1.ServiceStatus{}, 0, time.Now())
	message := meta.FindStatusCondition(status.Conditions, ConditionSynced).Message
	if len(message) > maxConditionBytes || !utf8.ValidString(message) {
		t.Errorf("the condition has %d bytes, or is cut inside a character", len(message))
	}
}
