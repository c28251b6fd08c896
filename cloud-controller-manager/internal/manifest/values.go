package manifest

import (
	"cmp"
	"math"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// maxValues bounds what the aliases of one document may expand to, beyond its own size.
const maxValues = 1 << 18

// entry is a mapping's key, with its value.
type entry struct{ key, value *yaml.Node }

// expander follows aliases and merge keys, within a budget.
type expander struct{ left int }

func (x *expander) spend(n *yaml.Node, depth int) error {
	if x.left--; x.left < 0 {
		return &lineError{n.Line, "the document's aliases expand to far more than any Kubernetes object holds"}
	}
	if depth > maxDepth {
		return tooDeep(n.Line)
	}
	return nil
}

func size(n *yaml.Node) int {
	total := 1
	for _, child := range n.Content {
		total += size(child)
	}
	return total
}

func resolve(n *yaml.Node) *yaml.Node { return cmp.Or(n.Alias, n) }

// entries returns a mapping's entries in order, those that it merges in first. Of two with one key, the later counts.
func (x *expander) entries(n *yaml.Node, depth int) ([]entry, error) {
	n = resolve(n)
	if n.Kind != yaml.MappingNode {
		return nil, nil
	}
	var merged, own []entry
	for i := 0; i+1 < len(n.Content); i += 2 {
		key, value := resolve(n.Content[i]), resolve(n.Content[i+1])
		if err := x.spend(key, depth); err != nil {
			return nil, err
		}
		if key.Kind != yaml.ScalarNode {
			return nil, &lineError{key.Line, "a key is not text; if this is a template, render it first"}
		}
		if key.Tag != "!!merge" {
			own = append(own, entry{key, value})
			continue
		}
		sources := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode {
			sources = value.Content
		}
		for _, source := range sources {
			more, err := x.entries(source, depth+1)
			if err != nil {
				return nil, err
			}
			merged = append(more, merged...)
		}
	}
	return append(merged, own...), nil
}

// plain converts a node to what JSON can hold, and notes the line of each path.
func (x *expander) plain(n *yaml.Node, path string, depth int, lines map[string]int) (any, error) {
	if err := x.spend(n, depth); err != nil {
		return nil, err
	}
	switch n = resolve(n); n.Kind {
	case yaml.SequenceNode:
		list := make([]any, len(n.Content))
		for i, item := range n.Content {
			var err error
			if list[i], err = x.plain(item, path+"["+strconv.Itoa(i)+"]", depth+1, lines); err != nil {
				return nil, err
			}
		}
		return list, nil
	case yaml.MappingNode:
		entries, err := x.entries(n, depth)
		if err != nil {
			return nil, err
		}
		object := map[string]any{}
		for _, e := range entries {
			at := e.key.Value
			if path != "" {
				at = path + "." + at
			}
			at = at[:min(len(at), maxPath)]
			lines[at] = e.key.Line
			if object[e.key.Value], err = x.plain(e.value, at, depth+1, lines); err != nil {
				return nil, err
			}
		}
		return object, nil
	}
	x.left -= len(n.Value) / bytesPerValue
	return scalar(n), nil
}

const (
	// maxPath is longer than the path of any annotation.
	maxPath = 400
	// bytesPerValue makes long texts count against the budget.
	bytesPerValue = 256
)

// scalar reads a value as kubectl does, by YAML 1.1: yes and off are booleans, and a date is text.
func scalar(n *yaml.Node) any {
	if n.Style == 0 {
		switch n.Value {
		case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
			return true
		case "n", "N", "no", "No", "NO", "off", "Off", "OFF":
			return false
		}
	}
	var value any
	if tag := n.ShortTag(); tag == "!!str" || tag == "!!timestamp" || n.Decode(&value) != nil {
		return n.Value
	}
	if f, ok := value.(float64); ok && (math.IsNaN(f) || math.IsInf(f, 0)) {
		return math.MaxFloat64 // a number still, and one that JSON can hold
	}
	return value
}
