package manifest

import (
	"fmt"

	yamltree "go.yaml.in/yaml/v3"
)

const (
	// maxDepth is several times that of the deepest CRD.
	maxDepth = 500
	// maxAliasedValues bounds what the aliases of the whole input may expand to, beyond its own size.
	maxAliasedValues = 1 << 18
	// bytesPerValue makes a long text count as several values.
	bytesPerValue = 256
)

// aliasBudget keeps a small input from expanding to fill the memory. The libraries limit only each document.
type aliasBudget struct {
	// used counts the values that aliases stand for, less those that were written.
	used int
}

func (b *aliasBudget) exhausted() bool { return b.used > maxAliasedValues }

// check charges a document to the budget, and refuses one that is over it or is nested too deeply.
func (b *aliasBudget) check(tree *yamltree.Node) error { return b.walk(tree, 0, false) }

func (b *aliasBudget) walk(n *yamltree.Node, depth int, inAlias bool) error {
	inAlias = inAlias || n.Alias != nil
	n = resolve(n)
	if inAlias {
		b.used += 1 + len(n.Value)/bytesPerValue
	} else {
		b.used--
	}
	if b.exhausted() {
		return fmt.Errorf("line %d: the input's aliases expand to far more than Kubernetes objects hold; "+
			"write fewer, or give fewer files at a time", n.Line)
	}
	if depth > maxDepth {
		return fmt.Errorf("line %d: the document is nested more than %d levels deep, which no Kubernetes object is",
			n.Line, maxDepth)
	}
	for _, child := range n.Content {
		if err := b.walk(child, depth+1, inAlias); err != nil {
			return err
		}
	}
	return nil
}
