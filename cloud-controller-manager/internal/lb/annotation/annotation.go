// Package annotation reads a Service's annotations. Each key has one typed
// declaration in catalogue.go, from which its parsing, its default and its
// entry in the reference all come.
package annotation

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

//go:generate go run ./gendoc ../../../../docs/reference/annotations.md

// Key is the full key of an annotation. In a Problem it may also be the path of
// a field of the Service.
type Key string

// Prefix starts most keys.
const Prefix = "service.beta.kubernetes.io/do-loadbalancer-"

// Short is the key without Prefix. Keys with another prefix have no short form.
func (k Key) Short() string { return strings.TrimPrefix(string(k), Prefix) }

// IsKnown reports whether the key is in the catalogue.
func (k Key) IsKnown() bool { return find(k) != nil }

// Info describes an annotation, apart from the type of its value.
type Info struct {
	Key     Key
	Section string
	Doc     string // Markdown
	Values  string // what may be typed; filled in from the parser
	Absent  string // what its absence means; filled in from the default if empty
	// PerService keys are about one load balancer, so they have no cluster-wide default.
	PerService bool
	// PerMember keys stay on the Service when it shares a load balancer. The others go on the SharedLoadBalancer.
	PerMember bool
	// RegionalOnly keys have no effect on a network load balancer.
	RegionalOnly bool
	// Immutable keys take effect only when the load balancer is created.
	Immutable bool

	// stem is what an unknown key is compared with.
	stem string
	// yieldsTo lists the keys that displace this one's cluster-wide default.
	yieldsTo []Key
	// accepts is DigitalOcean's documented range for a number, or nil.
	accepts *numberRange
	// emptyCounts is set for a key that has its effect with any value, even an empty one.
	emptyCounts bool
	// read parses a value, and says whether it is the same as leaving the key out.
	read func(string) (parsed any, redundant bool, err error)
}

// Annotation is a declared key whose value is a T.
type Annotation[T any] struct {
	Key      Key
	fallback T
}

// Get returns the value in force: the Service's own, else the cluster's, else
// the declared default, which also stands in for an unreadable value.
func (a Annotation[T]) Get(s Settings) T {
	v, _ := a.Lookup(s)
	return v
}

// Lookup is Get, and also reports whether a readable value was given.
func (a Annotation[T]) Lookup(s Settings) (T, bool) {
	v, ok := s.values[a.Key].parsed.(T)
	if ok {
		return v, true
	}
	return a.fallback, false
}

// catalogue is filled by the declarations as the package loads, and only read after that.
var catalogue []*Info

func declare[T any](p parser[T], fallback T, info Info) Annotation[T] {
	info.Values, info.stem = p.values, stem(info.Key)
	if info.accepts != nil {
		info.Doc = strings.TrimSpace(fmt.Sprintf("%s DigitalOcean accepts %s.", info.Doc, info.accepts))
	}
	if info.Absent == "" {
		info.Absent = describeDefault(fallback)
	}
	info.read = func(text string) (any, bool, error) {
		v, err := p.parse(text)
		if err != nil {
			return nil, false, err
		}
		return v, reflect.DeepEqual(v, fallback), nil
	}
	catalogue = append(catalogue, &info)
	return Annotation[T]{Key: info.Key, fallback: fallback}
}

// Catalogue describes every annotation, by section and then by key.
func Catalogue() []Info {
	all := make([]Info, len(catalogue))
	for i, info := range catalogue {
		all[i] = *info
	}
	slices.SortFunc(all, func(a, b Info) int {
		return cmp.Or(
			slices.Index(sections, a.Section)-slices.Index(sections, b.Section),
			cmp.Compare(a.Key.Short(), b.Key.Short()),
		)
	})
	return all
}

func find(key Key) *Info {
	i := slices.IndexFunc(catalogue, func(info *Info) bool { return info.Key == key })
	if i < 0 {
		return nil
	}
	return catalogue[i]
}

func describeDefault(fallback any) string {
	_, isBool := fallback.(bool)
	isZero := fallback == nil || reflect.ValueOf(fallback).IsZero()
	if isZero && !isBool {
		return "none"
	}
	return fmt.Sprintf("`%v`", fallback)
}
