package annotation

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Defaults are cluster-wide values for the keys that a Service leaves out. The
// zero value has none.
type Defaults struct{ values map[Key]value }

type pair struct{ key, value string }

var (
	startsWithPair = regexp.MustCompile(`^[\s,]*[\w./-]+\s*=`)
	// pairPattern matches one pair: its value is quoted, or runs to the next separator.
	pairPattern = regexp.MustCompile(`^([\w./-]+)[ \t]*=[ \t]*(?:"([^"]*)"|'([^']*)'|([^,\n]*))`)
)

// ParseDefaults reads LB_DEFAULT_ANNOTATIONS: a JSON or YAML map, or key=value
// pairs between commas or newlines. Keys may be short or full. It reports every
// mistake at once.
func ParseDefaults(text string) (Defaults, error) {
	split := splitMap
	if startsWithPair.MatchString(text) {
		split = splitPairs
	}
	pairs, err := split(text)
	if err != nil || len(pairs) == 0 {
		return Defaults{}, err
	}

	s := Settings{values: map[Key]value{}}
	var errs []error
	for _, p := range pairs {
		info := findDefault(p.key)
		switch {
		case info == nil:
			errs = append(errs, unknownDefault(p.key))
		case info.PerService:
			errs = append(errs, fmt.Errorf(
				"%s is about one load balancer, so it cannot have a default; set it on the Service", info.Key))
		case s.Given(info.Key):
			errs = append(errs, fmt.Errorf("%s is given twice; keep one", info.Key))
		default:
			s.read(info, p.value)
		}
	}
	s.checkSize()
	for _, p := range s.Problems {
		errs = append(errs, errors.New(p.String()))
	}
	if len(errs) > 0 {
		return Defaults{}, errors.Join(errs...)
	}
	return Defaults{values: s.values}, nil
}

// findDefault accepts a full key, a key without Prefix, or one without its domain.
func findDefault(name string) *Info {
	for _, info := range catalogue {
		key := string(info.Key)
		if key == name || key == Prefix+name || strings.HasSuffix(key, "/"+name) {
			return info
		}
	}
	return nil
}

func unknownDefault(name string) error {
	meant, ours := recognise(name)
	if !ours {
		meant, _ = recognise(Prefix + name)
	}
	if meant != "" {
		return fmt.Errorf("%s is not an annotation; did you mean %s?", Quote(name), meant)
	}
	return fmt.Errorf(
		"%s is not an annotation; remove it, or if it is part of a value, put that value in quotes", Quote(name))
}

// splitPairs lets an unquoted value run on past commas until the next "key=",
// so that tls-ports=443,8443 reads as meant.
func splitPairs(text string) ([]pair, error) {
	var pairs []pair
	for {
		text = strings.TrimLeftFunc(text, isSeparator)
		if text == "" {
			return pairs, nil
		}
		m := pairPattern.FindStringSubmatch(text)
		if m != nil {
			pairs = append(pairs, pair{m[1], m[2] + m[3] + m[4]})
			text = text[len(m[0]):]
			continue
		}
		if len(pairs) == 0 {
			return nil, fmt.Errorf("%s is not a key=value pair; write pairs such as size-unit=2", Quote(text))
		}
		end := strings.IndexAny(text+",", ",\n")
		pairs[len(pairs)-1].value += "," + text[:end]
		text = text[end:]
	}
}

// splitMap keeps scalars as they were typed, and reads a sequence as a list.
func splitMap(text string) ([]pair, error) {
	const fix = `write a map such as {"size-unit": "2"}, or pairs such as size-unit=2,protocol=http`
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&document)
	switch {
	case errors.Is(err, io.EOF):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("%s is not JSON or YAML (%w); %s", Quote(text), err, fix)
	case !errors.Is(decoder.Decode(new(yaml.Node)), io.EOF):
		return nil, fmt.Errorf("%s holds more than one document; %s", Quote(text), fix)
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return nil, fmt.Errorf("%s is not a map; %s", Quote(text), fix)
	}
	var pairs []pair
	for i := 0; i+1 < len(root.Content); i += 2 {
		key, node := root.Content[i].Value, root.Content[i+1]
		scalars := []*yaml.Node{node}
		if node.Kind == yaml.SequenceNode {
			scalars = node.Content
		}
		var list []string
		for _, scalar := range scalars {
			// An unquoted "!label" in a selector is a YAML tag with no value.
			if scalar.Kind != yaml.ScalarNode || scalar.Style&yaml.TaggedStyle != 0 {
				return nil, fmt.Errorf("the value of %s is not text or a list; put it in quotes", Quote(key))
			}
			if scalar.Tag != "!!null" {
				list = append(list, scalar.Value)
			}
		}
		pairs = append(pairs, pair{key, strings.Join(list, ",")})
	}
	return pairs, nil
}
