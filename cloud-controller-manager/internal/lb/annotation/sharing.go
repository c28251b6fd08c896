package annotation

import (
	"maps"
	"reflect"
	"slices"
	"strings"
)

// ConcernsWhole reports whether a key is about a whole load balancer, and so belongs on a SharedLoadBalancer rather than on its members.
func ConcernsWhole(key Key) bool {
	info := find(key)
	return info != nil && !info.PerMember
}

// StatedOfWhole lists the keys of a whole load balancer that the Service itself gives a value.
func (s Settings) StatedOfWhole() (keys []Key) {
	for _, info := range catalogue {
		if !info.PerMember && s.States(info.Key) && info.Key != KeyDisown && info.Key != KeyDisownAlias {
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

// OfShared turns a SharedLoadBalancer's settings, whose keys may be short, into annotations. Those that belong on a member are left out.
func OfShared(settings map[string]string) (map[string]string, Problems) {
	annotations := map[string]string{}
	var problems Problems
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		key, text := Key(name), settings[name]
		if info := findDefault(name); info != nil {
			key = info.Key
		} else if !strings.Contains(name, "/") {
			key = Prefix + key
		}
		switch _, repeated := annotations[string(key)]; {
		case key == ReplacementOverlap.Key:
			problems = append(problems, Problem{
				Severity: Ineffective, Key: key, Value: text,
				Detail: "has no effect, because a SharedLoadBalancer's load balancer is never replaced; " +
					"create another SharedLoadBalancer, and move the members to it with this annotation on each",
			})
		case find(key) != nil && !ConcernsWhole(key):
			problems = append(
				problems,
				Problem{Severity: Invalid, Key: key, Value: text, Detail: "concerns a member's ports; move it to that Service"},
			)
		case repeated:
			problems = append(problems, Problem{Severity: Invalid, Key: key, Value: text, Detail: "is given twice; keep one"})
		default:
			annotations[string(key)] = text
		}
	}
	return annotations, problems
}
