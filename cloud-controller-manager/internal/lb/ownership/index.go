package ownership

import (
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
	byName lookup
	stored holdings
	// reserved are bindings that are being written. They count as holders too, and pending has what they hold.
	reserved []*v1alpha1.LoadBalancerBinding
	pending  holdings
}

// holdings has some bindings by what they hold.
type holdings struct {
	// holders has them by their load balancers' IDs, and creators by the names that they are creating one under.
	holders, creators lookup
	// sharing has the bindings in which each Service holds ports.
	sharing lookup
	// previous has the bindings of each Service's previous load balancers during their overlap, by the Service's UID.
	previous lookup
	// kept has the bindings of retained and orphaned load balancers, by those load balancers' IDs.
	kept lookup
}

// NewIndex indexes some bindings. Of two with one name, the later counts.
func NewIndex(bindings ...*v1alpha1.LoadBalancerBinding) *Index {
	x := &Index{}
	for _, b := range bindings {
		x.replace(b.Name, b)
	}
	return x
}

// Reserving returns an index in which some bindings that are being written count as holders too.
func (x *Index) Reserving(bindings ...*v1alpha1.LoadBalancerBinding) *Index {
	if len(bindings) == 0 {
		return x
	}
	next := &Index{byName: x.byName, stored: x.stored, reserved: slices.Concat(x.reserved, bindings)}
	for _, b := range next.reserved {
		next.pending.forEachKey(b, (*lookup).add)
	}
	return next
}

// With returns the index with a binding added or replaced.
func (x *Index) With(b *v1alpha1.LoadBalancerBinding) *Index {
	return x.Edited(map[string]*v1alpha1.LoadBalancerBinding{b.Name: b})
}

// Without returns the index without a binding.
func (x *Index) Without(name string) *Index {
	return x.Edited(map[string]*v1alpha1.LoadBalancerBinding{name: nil})
}

// Edited returns the index with some bindings added or replaced, or removed where the map has nil.
// It has no reservations.
func (x *Index) Edited(edits map[string]*v1alpha1.LoadBalancerBinding) *Index {
	if len(edits) == 0 {
		return &Index{byName: x.byName, stored: x.stored}
	}
	next := &Index{byName: slices.Clone(x.byName), stored: x.stored.clone()}
	for name, b := range edits {
		next.replace(name, b)
	}
	return next
}

func (h holdings) clone() holdings {
	return holdings{
		holders:  slices.Clone(h.holders),
		creators: slices.Clone(h.creators),
		sharing:  slices.Clone(h.sharing),
		previous: slices.Clone(h.previous),
		kept:     slices.Clone(h.kept),
	}
}

// replace changes an index that is not shared yet. b is nil to remove the binding.
func (x *Index) replace(name string, b *v1alpha1.LoadBalancerBinding) {
	was := x.Get(name)
	if was != nil {
		x.byName.remove(name, was)
		x.stored.forEachKey(was, (*lookup).remove)
	}
	if b != nil {
		x.byName.add(name, b)
		x.stored.forEachKey(b, (*lookup).add)
	}
}

// forEachKey adds a binding under, or removes it from, all the keys that it has besides its name.
func (h *holdings) forEachKey(
	b *v1alpha1.LoadBalancerBinding,
	edit func(*lookup, string, *v1alpha1.LoadBalancerBinding),
) {
	if b.Spec.Overlap != nil {
		edit(&h.previous, string(b.Spec.Service.UID), b)
	}
	if b.Spec.Released != "" && b.Spec.LoadBalancerID != "" {
		edit(&h.kept, b.Spec.LoadBalancerID, b)
	}
	for _, holder := range b.Spec.Holders {
		edit(&h.sharing, holder.Service, b)
	}
	for _, e := range Exclusives(b) {
		in, key := h.placeOf(e)
		edit(in, key, b)
	}
}

func (h *holdings) placeOf(e Exclusive) (in *lookup, key string) {
	if e.LB != "" {
		return &h.holders, string(e.LB)
	}
	return &h.creators, e.Name
}

// Changed returns the versions of bindings, reserved ones too, that are in only one of two indexes.
func (x *Index) Changed(was *Index) []*v1alpha1.LoadBalancerBinding {
	if x == was {
		return nil
	}
	return slices.Concat(x.notIn(was), was.notIn(x))
}

func (x *Index) notIn(other *Index) []*v1alpha1.LoadBalancerBinding {
	var found []*v1alpha1.LoadBalancerBinding
	rest := other.byName // both are in the same order, so one pass is enough
	for _, e := range x.byName {
		// Nearly all entries are shared, and are passed over without a look at what they point to.
		if len(rest) > 0 && rest[0] == e {
			rest = rest[1:]
			continue
		}
		for len(rest) > 0 && rest[0].binding != e.binding && rest[0].key <= e.key {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0].binding == e.binding {
			rest = rest[1:]
		} else {
			found = append(found, e.binding)
		}
	}
	for _, b := range x.reserved {
		if !slices.Contains(other.reserved, b) {
			found = append(found, b)
		}
	}
	return found
}

// Get returns a binding by name, or nil.
func (x *Index) Get(name string) *v1alpha1.LoadBalancerBinding {
	entries, _ := x.byName.under(name)
	if len(entries) == 0 {
		return nil
	}
	return entries[0].binding
}

// All returns the bindings, ordered by name.
func (x *Index) All() []*v1alpha1.LoadBalancerBinding { return x.byName.bindings() }

// BoundLBs returns the load balancers that bindings hold for a Service.
func (x *Index) BoundLBs() []model.LBID {
	var ids []model.LBID
	for _, b := range x.All() {
		if b.Spec.LoadBalancerID != "" && b.Spec.Released == "" {
			ids = append(ids, model.LBID(b.Spec.LoadBalancerID))
		}
	}
	return ids
}

// KeptLBs returns the load balancers that are retained or orphaned.
func (x *Index) KeptLBs() []model.LBID {
	var ids []model.LBID
	for _, e := range x.stored.kept {
		ids = append(ids, model.LBID(e.key))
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

// Having returns the first binding by name, other than except, that has something exclusive. It is nil if there is none.
func (x *Index) Having(e Exclusive, except string) (first *v1alpha1.LoadBalancerBinding) {
	for _, h := range []*holdings{&x.stored, &x.pending} {
		in, key := h.placeOf(e)
		entries, _ := in.under(key)
		for _, found := range entries {
			b := found.binding
			if b.Name != except && (first == nil || b.Name < first.Name) {
				first = b
			}
		}
	}
	return first
}

// Sharing returns the bindings of the SharedLoadBalancers on which a Service holds ports.
func (x *Index) Sharing(service claim.Key) []*v1alpha1.LoadBalancerBinding {
	key := service.String()
	return append(x.stored.sharing.get(key), x.pending.sharing.get(key)...)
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
	return append(x.stored.previous.get(string(service)), x.pending.previous.get(string(service))...)
}
