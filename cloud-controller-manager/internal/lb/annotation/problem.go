package annotation

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Severity says what a Problem costs the user.
type Severity int

// The severities, worst first.
const (
	// Invalid settings cannot be read or contradict each other. No load balancer
	// is created from them, and an existing one keeps its live settings.
	Invalid Severity = iota + 1
	// Unmet settings ask for what cannot be had: a change to what was fixed at creation, an unknown
	// certificate, or TLS or PROXY protocol on a network load balancer. They only warn, but the Service is not in sync.
	Unmet
	// Ineffective settings do nothing here, or not what they seem to. They only warn.
	Ineffective
)

func (s Severity) String() string {
	switch s {
	case Invalid:
		return "invalid"
	case Unmet:
		return "unmet"
	default:
		return "ineffective"
	}
}

// Problem is one thing wrong with one setting.
type Problem struct {
	Severity Severity
	Key      Key
	Value    string
	// Detail completes a sentence about the value: the cause, then the fix.
	Detail string
	// Meant is the key that a misspelt or empty one seems to ask for, if any.
	Meant Key
	// Inherited is set when the value is the cluster's default, not the Service's own.
	Inherited bool
	// Passing is set if the problem should end by itself, without an edit.
	Passing bool
}

const (
	maxQuoted  = 120
	maxProblem = 699
	// maxKey is the longest key that Kubernetes allows: a domain of 253 bytes, a slash and a name of 63.
	maxKey = 317
)

// plainKey matches what Kubernetes allows in a key. A manifest read offline may hold anything.
var plainKey = regexp.MustCompile(`^[\w./-]+$`)

// String gives the key, the value, the cause and the fix, in under 700 bytes.
func (p Problem) String() string {
	key, origin := string(p.Key), ""
	if len(key) > maxKey || !plainKey.MatchString(key) {
		key = Quote(key)
	}
	if p.Inherited {
		origin = " (from LB_DEFAULT_ANNOTATIONS)"
	}
	line := key + ": " + Quote(p.Value) + origin + " " + p.Detail
	if len(line) > maxProblem {
		line = strings.ToValidUTF8(line[:maxProblem-len("...")], "") + "..."
	}
	return line
}

// Quote makes a user's text safe to show: quoted, on one line, and shortened if long.
func Quote(text string) string {
	size := 0
	for i := 0; i < len(text); {
		_, width := utf8.DecodeRuneInString(text[i:])
		size += len(strconv.Quote(text[i:i+width])) - len(`""`)
		if size > maxQuoted {
			return strconv.Quote(text[:i]) + "..."
		}
		i += width
	}
	return strconv.Quote(text)
}

// Problems is everything wrong with a Service.
type Problems []Problem

// Invalid reports whether any problem is Invalid.
func (ps Problems) Invalid() bool {
	return slices.ContainsFunc(ps, func(p Problem) bool { return p.Severity == Invalid })
}

// About returns the problems with the given keys.
func (ps Problems) About(keys ...Key) Problems {
	var about Problems
	for _, p := range ps {
		if slices.Contains(keys, p.Key) {
			about = append(about, p)
		}
	}
	return about
}

// Only returns the problems of one severity.
func (ps Problems) Only(severity Severity) Problems {
	return slices.DeleteFunc(slices.Clone(ps), func(p Problem) bool { return p.Severity != severity })
}

// Sorted returns the problems worst first, then by key, without repeats.
func (ps Problems) Sorted() Problems {
	return slices.Compact(slices.SortedFunc(slices.Values(ps), func(a, b Problem) int {
		return cmp.Or(
			cmp.Compare(a.Severity, b.Severity),
			cmp.Compare(a.Key, b.Key),
			cmp.Compare(a.Detail, b.Detail),
			cmp.Compare(a.Value, b.Value),
		)
	}))
}

// Resembling returns the problems of unknown keys that may be one of these, misspelt.
func (ps Problems) Resembling(keys ...Key) Problems {
	return slices.DeleteFunc(slices.Clone(ps), func(p Problem) bool { return !slices.Contains(keys, p.Meant) })
}

// MisspeltSources returns the problems of unknown keys that may be meant to keep clients out.
func (ps Problems) MisspeltSources() Problems { return ps.Resembling(sourceKeys()...) }

func sourceKeys() []Key { return []Key{KeyAllowRules, KeySourceRanges, DenyRules.Key} }
