package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	// maxDepth is several times that of the deepest CRD.
	maxDepth = 500
	// maxValues bounds what the aliases of the whole input may expand to, beyond its own size.
	maxValues = 1 << 18
	// maxPath is longer than the path of any annotation.
	maxPath = 400
)

// lineError is something wrong at a line of the file being read.
type lineError struct {
	line int
	text string
}

func (e *lineError) Error() string { return e.text }

func tooDeep(line int) error {
	return &lineError{
		line,
		fmt.Sprintf("the document is nested more than %d levels deep, which no Kubernetes object is", maxDepth),
	}
}

var yamlPosition = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// syntaxError takes the line out of the text of the YAML library's error, and names
// the cause if it is one that copying and pasting brings.
func syntaxError(err error, data []byte) error {
	line, _ := strconv.Atoi(yamlPosition.ReplaceAllString(yamlPosition.FindString(err.Error()), "$1"))
	line = max(line, 1) // the library leaves out the first
	if strings.Contains(err.Error(), "exceeded max depth") {
		return tooDeep(line)
	}
	cause, at := yamlPosition.ReplaceAllString(err.Error(), ""), 0
	for text := range bytes.Lines(data) {
		switch at++; {
		case at < line-1 || at > line+1: // the library can be a line off
		case bytes.ContainsRune(text, '\u00a0'):
			cause += fmt.Sprintf("; line %d has a non-breaking space, where YAML needs a plain one", at)
		case bytes.HasPrefix(bytes.TrimLeft(text, " "), []byte("\t")):
			cause += fmt.Sprintf("; line %d is indented with a tab, where YAML needs spaces", at)
		}
	}
	return &lineError{line, "not valid YAML or JSON: " + cause}
}

// jsonEscape matches an escaped backslash too, so that the text after one is not taken for an escape.
var jsonEscape = regexp.MustCompile(`\\\\|\\/|(?:\\u[dD]\w{3})+`)

// asYAML rewrites, on the same lines, the JSON that kubectl reads and the YAML library does not:
// a stream of values, and some escapes. It leaves any other text as it is.
func asYAML(data []byte) []byte {
	list := []byte("[")
	for values, start := json.NewDecoder(bytes.NewReader(data)), int64(0); len(bytes.TrimSpace(data[start:])) > 0; start = values.InputOffset() {
		if values.Decode(new(struct{})) != nil {
			return data
		}
		list = append(append(list, data[start:values.InputOffset()]...), ',')
	}
	return jsonEscape.ReplaceAllFunc(append(list, ']'), func(escape []byte) []byte {
		var text string
		_ = json.Unmarshal([]byte(`"`+string(escape)+`"`), &text) // it is part of a valid string
		return []byte(strings.Trim(strconv.QuoteToASCII(text), `"`))
	})
}

// prepare holds a node to the limits, and makes it decode as it does for kubectl.
func (s *Set) prepare(n *yaml.Node, depth int, aliased bool) error {
	if aliased = aliased || n.Alias != nil; aliased {
		s.expanded += 1 + len(resolve(n).Value)/256
	} else {
		s.expanded--
	}
	if n = resolve(n); n.Kind == yaml.MappingNode {
		s.expanded += len(n.Content) * len(n.Content) >> 14 // the library compares each key with every other
	}
	switch {
	case s.expanded > maxValues:
		return &lineError{
			n.Line,
			"the input's aliases or keys come to far more than Kubernetes objects hold; write fewer, or give fewer files at a time",
		}
	case depth > maxDepth:
		return tooDeep(n.Line)
	case n.Tag == "!!timestamp":
		n.Tag = "!!str"
	case n.Tag == "!!str" && n.Style == 0 && len(n.Value) <= len("yes"):
		var truth bool
		if n.Decode(&truth) == nil { // kubectl reads YAML 1.1, in which yes and off are booleans
			n.Tag, n.Value = "!!bool", strconv.FormatBool(truth)
		}
	}
	for _, child := range n.Content {
		if err := s.prepare(child, depth+1, aliased); err != nil {
			return err
		}
	}
	if n.Kind == yaml.MappingNode {
		return prepareKeys(n, depth == 0)
	}
	return nil
}

// prepareKeys makes each key text. Of two that are alike, it keeps the later value.
func prepareKeys(n *yaml.Node, topLevel bool) error {
	var content []*yaml.Node
	places := map[string]int{}
	for pair := range slices.Chunk(n.Content, 2) {
		key := *resolve(pair[0])
		if key.Tag != "!!merge" {
			key.Tag = "!!str"
		}
		switch at, repeated := places[key.Value]; {
		case key.Kind != yaml.ScalarNode:
			return &lineError{key.Line, "a key is not text; if this is a template, render it first"}
		case !repeated:
			places[key.Value], content = len(content), append(content, &key, pair[1])
		case topLevel && key.Value == "kind":
			return &lineError{key.Line, "kind is given twice; separate objects with a line of ---"}
		case key.Tag == "!!merge":
			content[at+1] = &yaml.Node{Kind: yaml.SequenceNode, Content: append(itemsOf(content[at+1]), itemsOf(pair[1])...)}
		default:
			content[at], content[at+1] = &key, pair[1]
		}
	}
	n.Content = content
	return nil
}

func resolve(n *yaml.Node) *yaml.Node { return cmp.Or(n.Alias, n) }

// itemsOf returns the items of a list. Anything else stands for itself.
func itemsOf(n *yaml.Node) []*yaml.Node {
	if n.Kind == yaml.SequenceNode {
		return n.Content
	}
	return []*yaml.Node{n}
}

// noteLines records the line of each field by its path, such as .spec.ports[0].name.
func noteLines(n *yaml.Node, path string, lines map[string]int) {
	n = resolve(n)
	for i, child := range n.Content {
		switch {
		case len(path) > maxPath:
			return
		case n.Kind == yaml.SequenceNode:
			noteLines(child, fmt.Sprintf("%s[%d]", path, i), lines)
		case i%2 == 1: // a value, which is noted with its key
		case child.Tag == "!!merge":
			for _, source := range itemsOf(n.Content[i+1]) {
				defer noteLines(source, path, lines) // the mapping's own keys come first
			}
		case lines[path+"."+child.Value] == 0:
			lines[path+"."+child.Value] = child.Line
			noteLines(n.Content[i+1], path+"."+child.Value, lines)
		}
	}
}
