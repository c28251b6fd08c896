package claim

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Every message is written once, for a Service. This file rewords it for a SharedLoadBalancer. For that to work,
// "this Service" and "the Service" in a message always mean the owner, and another one is "that Service".

// wordsToChange matches a quotation, a key, and the words that do not fit a SharedLoadBalancer.
// A quotation is matched so that it is skipped: it is the user's or DigitalOcean's text.
var wordsToChange = regexp.MustCompile(`"(?:[^"\\]|\\.)*"` +
	`|[a-z][a-z.]+/[\w-]+(?: on that Service)?` +
	`|\b(?:[Tt]his|[Tt]he) Service\b|\b[Aa] Service of this namespace and name|\b(?:the|this|that|such) annotation\b`)

// Reword returns a message as it reads for this owner.
func (k Key) Reword(message string) string {
	if !k.IsShared() {
		return message
	}
	return wordsToChange.ReplaceAllStringFunc(message, func(words string) string {
		switch {
		case strings.HasPrefix(words, `"`):
			return words
		case strings.Contains(words, "/"):
			return asField(annotation.Key(words), strings.HasPrefix(message, words+`: "`))
		case strings.HasSuffix(words, " annotation"):
			return strings.TrimSuffix(words, "annotation") + "setting"
		case strings.HasSuffix(words, " Service"):
			// The members are told some of these messages too, and "this" would be wrong for them.
			return words[:1] + "he SharedLoadBalancer"
		}
		return words[:1] + " SharedLoadBalancer of this name"
	})
}

// asField returns the place of a key in a SharedLoadBalancer. A key that belongs on a member stays an annotation,
// unless it is the subject of a problem, which means that it was found in spec.settings.
func asField(key annotation.Key, isSubject bool) string {
	isOurs := key.IsKnown() || strings.HasPrefix(string(key), annotation.Prefix)
	switch {
	case key == annotation.KeyID:
		return "spec.loadBalancerID"
	case key == annotation.KeyDisown:
		return "spec.settings." + annotation.KeyDisownAlias.Short()
	case annotation.ConcernsWhole(key) || isSubject && isOurs:
		return "spec.settings." + key.Short()
	}
	return string(key)
}

// RewordAll returns a copy of some notes, as they read for this owner.
func (k Key) RewordAll(notes []report.Note) []report.Note {
	notes = slices.Clone(notes)
	for i := range notes {
		notes[i].Text = k.Reword(notes[i].Text)
	}
	return notes
}
