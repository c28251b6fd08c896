package annotation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const maxValueBytes = 64 << 10

// Settings is what a Service's annotations and the cluster's defaults say. Read
// a value through its declaration, as in Protocol.Get(settings).
type Settings struct {
	Identity Identity
	// Problems holds what can be told from the annotations alone.
	Problems Problems

	values map[Key]value
}

type value struct {
	typed     string
	text      string // typed, without outer white space
	parsed    any    // nil if unreadable
	redundant bool   // means the same as leaving the key out
	inherited bool
}

// Parse reads every annotation, and reports all that is wrong at once.
func Parse(annotations map[string]string, defaults Defaults) Settings {
	s := Settings{values: map[Key]value{}}
	unknown := make(Problems, 0, max(len(annotations)-len(catalogue), 0))
	for name, text := range annotations {
		info := find(Key(name))
		if info != nil {
			s.read(info, text)
			s.checkNotEmpty(info.Key, text)
			continue
		}
		p, isProblem := unknownKey(name, text)
		if isProblem {
			unknown = append(unknown, p)
		}
	}
	// One manifest may serve several clouds. Their keys for the network do no harm beside ours.
	if s.States(Network.Key) {
		unknown = slices.DeleteFunc(unknown, isOtherCloudsNetworkKey)
	}
	s.Problems = append(s.Problems, capped(unknown)...)
	s.checkSize()
	s.checkCertificate()
	s.inherit(defaults)
	s.identify()
	s.Problems = s.Problems.Sorted()
	return s
}

func isOtherCloudsNetworkKey(p Problem) bool {
	if p.Meant != Network.Key {
		return false
	}
	_, isOurs := recognise(string(p.Key))
	return !isOurs
}

// checkNotEmpty warns of an empty value where it would be unsafe to read that as "not set".
func (s *Settings) checkNotEmpty(key Key, text string) {
	if !mustNotBeEmpty(key) || s.Given(key) {
		return
	}
	s.Problems = append(s.Problems, Problem{
		Severity: Ineffective, Key: key, Value: text, Meant: key,
		Detail: "is empty, as an unset template variable would leave it; give it a value, or remove the annotation",
	})
}

func (s *Settings) read(info *Info, text string) {
	v := value{typed: text, text: strings.TrimSpace(text)}
	var err error
	switch {
	case len(text) > maxValueBytes:
		err = fmt.Errorf("is %d bytes long, over the limit of 64 KiB; shorten it", len(text))
	case v.text == "" && !info.emptyCounts:
		return
	default:
		v.parsed, v.redundant, err = info.read(v.text)
	}
	if errors.Is(err, errUnset) {
		return
	}
	s.values[info.Key] = v
	if err != nil {
		s.refuse(info.Key, err.Error())
	}
}

func (s *Settings) refuse(key Key, detail string) {
	s.Problems = append(s.Problems, s.Problem(Invalid, key, detail))
}

func (s *Settings) checkSize() {
	if s.Given(KeySizeUnit) && s.Given(KeySizeSlug) {
		s.refuse(KeySizeSlug, fmt.Sprintf("cannot be combined with %s; keep only that one", KeySizeUnit))
	}
}

func (s *Settings) checkCertificate() {
	for _, other := range []Key{KeyCertificateID, KeyCertificateName} {
		if s.Given(KeyCertificateSecret) && s.Given(other) {
			s.refuse(KeyCertificateSecret,
				fmt.Sprintf("contradicts %s, because a load balancer has one certificate; remove one of the two", other))
		}
	}
}

func (s *Settings) inherit(defaults Defaults) {
	for key, v := range defaults.values {
		if !s.Given(key) && !slices.ContainsFunc(find(key).yieldsTo, s.Asks) {
			v.inherited = true
			s.values[key] = v
		}
	}
}

// Given reports whether the key has a value, readable or not, from either source.
func (s Settings) Given(key Key) bool {
	_, ok := s.values[key]
	return ok
}

// States reports whether the Service itself gives the key a value, readable or not.
func (s Settings) States(key Key) bool { return s.Given(key) && !s.Inherited(key) }

// Guesses returns the problems of misspelt or empty keys that seem to mean one of some keys.
// It returns none if the Service states one of those keys properly.
func (s Settings) Guesses(keys ...Key) Problems {
	if slices.ContainsFunc(keys, s.States) {
		return nil
	}
	return s.Problems.Resembling(keys...)
}

// Unreadable reports whether the key has a value that could not be read.
func (s Settings) Unreadable(key Key) bool { return s.Given(key) && s.values[key].parsed == nil }

// Inherited reports whether the key's value is the cluster's default.
func (s Settings) Inherited(key Key) bool { return s.values[key].inherited }

// Asks reports whether the Service itself gives the key a readable value that
// differs from leaving it out.
func (s Settings) Asks(key Key) bool {
	v := s.values[key]
	return v.parsed != nil && !v.redundant && !v.inherited
}

// Text is the key's value as it was typed, outer white space aside.
func (s Settings) Text(key Key) string { return s.values[key].text }

// RegionalOnly lists what the Service asks for that a network load balancer cannot do.
func (s Settings) RegionalOnly() []Key {
	var keys []Key
	for _, info := range catalogue {
		if info.RegionalOnly && (s.Asks(info.Key) || s.Unreadable(info.Key)) {
			keys = append(keys, info.Key)
		}
	}
	return keys
}

// Problem describes what is wrong with the key's value.
func (s Settings) Problem(severity Severity, key Key, detail string) Problem {
	return Problem{Severity: severity, Key: key, Value: s.Text(key), Detail: detail, Inherited: s.Inherited(key)}
}

// Certificate says which certificate is asked for. The ID wins, so at most one result is set.
func (s Settings) Certificate() (id model.CertificateID, name string) {
	id = model.CertificateID(CertificateID.Get(s))
	if id != "" {
		return id, ""
	}
	return "", CertificateName.Get(s)
}
