package manifest

import (
	"cmp"
	"fmt"
	"iter"

	yamltree "go.yaml.in/yaml/v3"
)

// maxPath is longer than the path of any annotation. Fields with longer paths get no line of their own.
const maxPath = 500

// Position is a place in the input. Line is zero if it is not known.
type Position struct {
	File string
	Line int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// offset returns the position of a line of the text that begins at p. The text's first line is 1.
func (p Position) offset(line int) Position { return Position{p.File, p.Line + line - 1} }

// place is a value of a document. It knows the positions of the fields below that value.
type place struct {
	Position
	// path leads from the top of the document to the value, such as .spec.ports[0].name.
	path string
	// lines has the line of each path of the document.
	lines map[string]int
}

// field returns the place of a field, such as spec.ports. If that was not written, it has p's own position.
func (p place) field(name string) place { return p.below("." + name) }

func (p place) item(index int) place { return p.below(fmt.Sprintf("[%d]", index)) }

func (p place) below(step string) place {
	p.path += step
	p.Line = cmp.Or(p.lines[p.path], p.Line)
	return p
}

// locate returns the place of a whole document, whose text begins at start.
func locate(start Position, tree *yamltree.Node) place {
	lines := map[string]int{}
	var note func(n *yamltree.Node, path string)
	note = func(n *yamltree.Node, path string) {
		if len(path) > maxPath {
			return
		}
		for i, item := range itemsOf(n) {
			itemPath := fmt.Sprintf("%s[%d]", path, i)
			lines[itemPath] = start.offset(item.Line).Line
			note(item, itemPath)
		}
		for key, value := range fieldsOf(n) {
			if key.Tag == "!!merge" {
				note(value, path)
				continue
			}
			lines[path+"."+key.Value] = start.offset(key.Line).Line
			note(value, path+"."+key.Value)
		}
	}
	note(tree, "")
	return place{Position: start.offset(max(tree.Line, 1)), lines: lines}
}

func resolve(n *yamltree.Node) *yamltree.Node { return cmp.Or(n.Alias, n) }

// itemsOf returns the items of a list, and nothing for any other node.
func itemsOf(n *yamltree.Node) []*yamltree.Node {
	n = resolve(n)
	if n.Kind != yamltree.SequenceNode {
		return nil
	}
	return n.Content
}

// fieldsOf yields the keys and values of a map, and nothing for any other node.
func fieldsOf(n *yamltree.Node) iter.Seq2[*yamltree.Node, *yamltree.Node] {
	n = resolve(n)
	return func(yield func(key, value *yamltree.Node) bool) {
		if n.Kind != yamltree.MappingNode {
			return
		}
		for i := 0; i+1 < len(n.Content); i += 2 {
			if !yield(n.Content[i], n.Content[i+1]) {
				return
			}
		}
	}
}
