package lbtest

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// WantEqual fails a test unless two values are equal. An empty slice or map equals a nil one.
func WantEqual[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	difference := cmp.Diff(want, got, cmpopts.EquateEmpty())
	if difference != "" {
		t.Errorf("%s (-want +got):\n%s", what, difference)
	}
}

// WantPhrase fails a test unless a text has a phrase. An empty phrase stands for an empty text.
func WantPhrase(t testing.TB, what, text, phrase string) {
	t.Helper()
	if !strings.Contains(text, phrase) || phrase == "" && text != "" {
		t.Errorf("%s is %q, want %q", what, text, phrase)
	}
}

// Reasons returns the reasons of some notes.
func Reasons(notes []report.Note) []report.Reason {
	var reasons []report.Reason
	for _, note := range notes {
		reasons = append(reasons, note.Reason)
	}
	return reasons
}

// Names returns the names of some owners.
func Names(owners []*claim.Owner) []string {
	var names []string
	for _, owner := range owners {
		names = append(names, owner.Name)
	}
	return names
}
