package ownership

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Exclusive is something that only one binding may have: a load balancer, or the right to create one under a name.
type Exclusive struct {
	LB   model.LBID
	Name string
}

// Exclusives lists the load balancers that a binding holds, and the names that it is creating one under.
// The binding may be nil.
func Exclusives(b *v1alpha1.LoadBalancerBinding) []Exclusive {
	if b == nil {
		return nil
	}
	var all []Exclusive
	for _, id := range []string{b.Spec.LoadBalancerID, b.Spec.DisplacedID} {
		if id != "" {
			all = append(all, Exclusive{LB: model.LBID(id)})
		}
	}
	for _, intent := range b.Spec.Intents {
		all = append(all, Exclusive{Name: strings.ToLower(intent.Name)})
	}
	return all
}

// OrphanName is the name of the binding that holds a load balancer which its Service left for another.
func OrphanName(id model.LBID) string { return "lb-" + string(id) }

// Vanished reports whether somebody else has deleted a binding, so that it exists only in this process's memory.
func Vanished(b *v1alpha1.LoadBalancerBinding) bool { return b != nil && b.ResourceVersion == "" }

// Index is a set of bindings that knows who holds each load balancer. Neither it nor its bindings ever change.
type Index struct {
	byName  map[string]*v1alpha1.LoadBalancerBinding
	holders map[Exclusive][]*v1alpha1.LoadBalancerBinding
	// sharing has the bindings in which each Service holds ports.
	sharing map[string][]*v1alpha1.LoadBalancerBinding
	// previous has the bindings of each Service's previous load balancers, during their overlap.
	previous map[types.UID][]*v1alpha1.LoadBalancerBinding
}

// NewIndex indexes some bindings. Of two with one name, the later counts.
func NewIndex(bindings ...*v1alpha1.LoadBalancerBinding) *Index {
	x := &Index{byName: make(map[string]*v1alpha1.LoadBalancerBinding, len(bindings))}
	for _, b := range bindings {
		x.byName[b.Name] = b
	}
	return x.Reserving(slices.Collect(maps.Values(x.byName))...)
}

// Reserving returns an index in which some bindings that are being written count as holders too.
func (x *Index) Reserving(bindings ...*v1alpha1.LoadBalancerBinding) *Index {
	next := &Index{byName: x.byName, holders: make(map[Exclusive][]*v1alpha1.LoadBalancerBinding, len(x.byName))}
	next.sharing = maps.Collect(maps.All(x.sharing))
	next.previous = maps.Collect(maps.All(x.previous))
	maps.Copy(next.holders, x.holders)
	for _, b := range bindings {
		if b.Spec.Overlap != nil {
			next.previous[b.Spec.Service.UID] = append(slices.Clip(next.previous[b.Spec.Service.UID]), b)
		}
		for _, holder := range b.Spec.Holders {
			next.sharing[holder.Service] = append(slices.Clip(next.sharing[holder.Service]), b)
		}
		for _, e := range Exclusives(b) {
			next.holders[e] = append(slices.Clip(next.holders[e]), b)
		}
	}
	return next
}

// With returns the index with a binding added or replaced.
func (x *Index) With(b *v1alpha1.LoadBalancerBinding) *Index { return NewIndex(append(x.All(), b)...) }

// Without returns the index without a binding.
func (x *Index) Without(name string) *Index {
	return NewIndex(slices.DeleteFunc(x.All(), func(b *v1alpha1.LoadBalancerBinding) bool { return b.Name == name })...)
}

// Get returns a binding by name, or nil.
func (x *Index) Get(name string) *v1alpha1.LoadBalancerBinding { return x.byName[name] }

// All returns the bindings, ordered by name.
func (x *Index) All() []*v1alpha1.LoadBalancerBinding {
	byName := func(a, b *v1alpha1.LoadBalancerBinding) int { return strings.Compare(a.Name, b.Name) }
	return slices.SortedFunc(maps.Values(x.byName), byName)
}

// BoundLBs returns the load balancers that bindings hold for a Service.
func (x *Index) BoundLBs() []model.LBID { return x.held(false) }

// KeptLBs returns the load balancers that are retained or orphaned.
func (x *Index) KeptLBs() []model.LBID { return x.held(true) }

func (x *Index) held(released bool) []model.LBID {
	var ids []model.LBID
	for _, b := range x.byName {
		isReleased := b.Spec.Released != ""
		if b.Spec.LoadBalancerID != "" && isReleased == released {
			ids = append(ids, model.LBID(b.Spec.LoadBalancerID))
		}
	}
	return ids
}

// Holder returns a binding other than except that holds a load balancer, or nil.
func (x *Index) Holder(id model.LBID, except string) *v1alpha1.LoadBalancerBinding {
	return x.Having(Exclusive{LB: id}, except)
}

// Creator returns a binding other than except that may be creating a load balancer of this name, or nil.
func (x *Index) Creator(name, except string) *v1alpha1.LoadBalancerBinding {
	return x.Having(Exclusive{Name: strings.ToLower(name)}, except)
}

// Having returns a binding other than except that has something exclusive, or nil.
func (x *Index) Having(e Exclusive, except string) (first *v1alpha1.LoadBalancerBinding) {
	for _, b := range x.holders[e] {
		if b.Name != except && (first == nil || b.Name < first.Name) {
			first = b
		}
	}
	return first
}

// Sharing returns the bindings of the SharedLoadBalancers on which a Service holds ports.
func (x *Index) Sharing(service claim.Key) []*v1alpha1.LoadBalancerBinding {
	return x.sharing[service.String()]
}

// HolderIn returns a Service's entry in a binding, or nil. The binding may be nil.
func HolderIn(b *v1alpha1.LoadBalancerBinding, service claim.Key) *v1alpha1.PortHolder {
	if b == nil {
		return nil
	}
	name := service.String()
	for i := range b.Spec.Holders {
		if b.Spec.Holders[i].Service == name {
			return &b.Spec.Holders[i]
		}
	}
	return nil
}

// PreviousOf returns the bindings of a Service's previous load balancers whose overlap has not been ended.
func (x *Index) PreviousOf(service types.UID) []*v1alpha1.LoadBalancerBinding {
	return x.previous[service]
}
