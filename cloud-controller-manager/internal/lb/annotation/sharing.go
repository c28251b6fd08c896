package annotation

import (
	"maps"
	"reflect"
	"slices"
	"strings"
)

// ConcernsWhole reports whether a key is about a whole load balancer, and so belongs on a
// SharedLoadBalancer rather than on its members.
func ConcernsWhole(key Key) bool {
	info := find(key)
	return info != nil && !info.PerMember
}

// StatedOfWhole lists the keys of a whole load balancer that the Service itself gives a value.
func (s Settings) StatedOfWhole() (keys []Key) {
	for _, info := range catalogue {
		isDisown := info.Key == KeyDisown || info.Key == KeyDisownAlias // a member can be disowned by itself
		if !info.PerMember && !isDisown && s.States(info.Key) {
			keys = append(keys, info.Key)
		}
	}
	return keys
}

// Agrees reports whether a key means the same in other settings.
func (s Settings) Agrees(other Settings, key Key) bool {
	ours, theirs := s.values[key], other.values[key]
	return reflect.DeepEqual(ours.parsed, theirs.parsed) || ours.redundant && !other.Given(key)
}

// OfShared turns a SharedLoadBalancer's settings, whose keys may be short, into annotations.
// Those that belong on a member are left out.
func OfShared(settings map[string]string) (map[string]string, Problems) {
	annotations := map[string]string{}
	var problems Problems
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		key, text := fullKey(name), settings[name]
		_, isRepeated := annotations[string(key)]
		problem := Problem{Severity: Invalid, Key: key, Value: text}
		switch {
		case key == ReplacementOverlap.Key:
			problem.Severity = Ineffective
			problem.Detail = "has no effect, because a SharedLoadBalancer's load balancer is never replaced; " +
				"create another SharedLoadBalancer, and move the members to it with this key as an annotation on each"
			problems = append(problems, problem)
		case key.IsKnown() && !ConcernsWhole(key):
			problem.Detail = "concerns a member's ports; move it to that Service"
			problems = append(problems, problem)
		case isRepeated:
			problem.Detail = "is given twice; keep one"
			problems = append(problems, problem)
		default:
			annotations[string(key)] = text
		}
	}
	return annotations, problems
}

// fullKey returns the key that a setting's name stands for, whether or not that is in the catalogue.
func fullKey(name string) Key {
	info := findDefault(name)
	switch {
	case info != nil:
		return info.Key
	case strings.Contains(name, "/"):
		return Key(name)
	}
	return Prefix + Key(name)
}
