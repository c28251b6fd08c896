// Package prose lays out messages for people to read.
package prose

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxNames is how many names Some lists.
	maxNames = 10
	// alternative begins a sentence that offers another fix than the sentence before it.
	alternative = "Or "
	// command begins a command that the reader is to copy. It lasts until the end of its sentence.
	command = ": kubectl "
)

// Some lists the first few names, and counts the rest.
func Some(names []string) string {
	if len(names) <= maxNames {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNames], ", "), len(names)-maxNames)
}

// Wrap breaks a message into lines of at most width characters. A longer word or command stays whole.
// A message of the form "Cause. Best fix. Or another. Details." gets its fixes as a numbered list.
func Wrap(message string, width int) []string {
	all := sentences(message)
	second := slices.IndexFunc(all, isAlternative)
	if second < 1 {
		return fill(all, "", width)
	}
	first, end := second-1, second
	for end < len(all) && isAlternative(all[end]) {
		end++
	}

	lines := fill(all[:first], "", width)
	for i, fix := range all[first:end] {
		lines = append(lines, fill([]string{fix}, fmt.Sprintf("  %d. ", i+1), width)...)
	}
	return append(lines, fill(all[end:], "", width)...)
}

func isAlternative(sentence string) bool { return strings.HasPrefix(sentence, alternative) }

// sentences splits a text after each full stop that is outside quotation marks, and does not end an abbreviation.
func sentences(text string) []string {
	var all []string
	start, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch {
		case quoted && text[i] == '\\':
			i++
		case text[i] == '"':
			quoted = !quoted
		case !quoted && endsSentence(text[i:]):
			all = append(all, text[start:i+1])
			start = i + len(". ")
		}
	}
	return append(all, text[start:])
}

func endsSentence(rest string) bool {
	after, stops := strings.CutPrefix(rest, ". ")
	next, _ := utf8.DecodeRuneInString(after)
	return stops && !unicode.IsLower(next)
}

// fill puts the label before the first line, and indents the others by as much.
func fill(sentences []string, label string, width int) []string {
	var lines []string
	for _, word := range words(sentences) {
		last := len(lines) - 1
		switch {
		case last < 0:
			lines = append(lines, label+word)
		case utf8.RuneCountInString(lines[last]+" "+word) <= width:
			lines[last] += " " + word
		default:
			lines = append(lines, strings.Repeat(" ", len(label))+word)
		}
	}
	return lines
}

// words counts a command as one word, so that it can be copied from one line.
func words(sentences []string) []string {
	var all []string
	for _, sentence := range sentences {
		at := strings.Index(sentence, command)
		if at < 0 {
			all = append(all, strings.Fields(sentence)...)
			continue
		}
		at += len(": ")
		all = append(append(all, strings.Fields(sentence[:at])...), sentence[at:])
	}
	return all
}
