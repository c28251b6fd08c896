package ownership

import (
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
)

// lookup has bindings under keys, ordered by key.
// An Index is copied at every change, and a slice of pointers is the cheapest thing to copy. The copies share their
// entries, so an entry must never be changed.
type lookup []*entry

type entry struct {
	key     string
	binding *v1alpha1.LoadBalancerBinding
}

// under returns the entries that have a key, and where they begin.
func (l lookup) under(key string) (entries lookup, start int) {
	start, _ = slices.BinarySearchFunc(l, key, func(e *entry, key string) int { return strings.Compare(e.key, key) })
	end := start
	for end < len(l) && l[end].key == key {
		end++
	}
	return l[start:end], start
}

func (l lookup) get(key string) []*v1alpha1.LoadBalancerBinding {
	entries, _ := l.under(key)
	return entries.bindings()
}

func (l lookup) bindings() []*v1alpha1.LoadBalancerBinding {
	bindings := slices.Grow([]*v1alpha1.LoadBalancerBinding(nil), len(l))
	for _, e := range l {
		bindings = append(bindings, e.binding)
	}
	return bindings
}

func (l *lookup) add(key string, b *v1alpha1.LoadBalancerBinding) {
	entries, start := l.under(key)
	*l = slices.Insert(*l, start+len(entries), &entry{key, b})
}

func (l *lookup) remove(key string, b *v1alpha1.LoadBalancerBinding) {
	entries, start := l.under(key)
	i := slices.IndexFunc(entries, func(e *entry) bool { return e.binding == b })
	if i >= 0 {
		*l = slices.Delete(*l, start+i, start+i+1)
	}
}
