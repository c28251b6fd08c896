package snapshot

import (
	"maps"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

// Owners looks up the cluster's Services and SharedLoadBalancers, of every class.
type Owners interface {
	// Get returns the newest known version of an owner, or nil.
	Get(claim.Key) *claim.Owner
	// Mentioning returns at least the owners that have a key. It may repeat one.
	Mentioning(claim.Mention) []claim.Key
}

// Listed returns the Owners for a cluster that has been read once.
func Listed(owners ...*claim.Owner) Owners {
	list := listed{byKey: map[claim.Key]*claim.Owner{}, byMention: map[claim.Mention][]claim.Key{}}
	for _, owner := range owners {
		list.byKey[owner.Key] = owner
		for _, mention := range owner.Mentions() {
			list.byMention[mention] = append(list.byMention[mention], owner.Key)
		}
	}
	return list
}

type listed struct {
	byKey     map[claim.Key]*claim.Owner
	byMention map[claim.Mention][]claim.Key
}

func (l listed) Get(key claim.Key) *claim.Owner { return l.byKey[key] }

func (l listed) Mentioning(mention claim.Mention) []claim.Key { return l.byMention[mention] }

// Edited is a cluster in which some owners have been added, changed or removed. The zero value is not usable.
type Edited struct {
	base Owners
	// edits has nil for an owner that has been removed. mentions has the keys of every version that it has had.
	edits    map[claim.Key]*claim.Owner
	mentions map[claim.Mention][]claim.Key
}

// Edit returns an Edited that has no edits yet.
func Edit(base Owners) *Edited {
	earlier, ok := base.(*Edited)
	if ok {
		return &Edited{base: earlier.base, edits: maps.Clone(earlier.edits), mentions: maps.Clone(earlier.mentions)}
	}
	return &Edited{base: base, edits: map[claim.Key]*claim.Owner{}, mentions: map[claim.Mention][]claim.Key{}}
}

// Put adds or replaces an owner.
func (e *Edited) Put(owner *claim.Owner) {
	e.edits[owner.Key] = owner
	for _, mention := range owner.Mentions() {
		if !slices.Contains(e.mentions[mention], owner.Key) {
			e.mentions[mention] = append(slices.Clip(e.mentions[mention]), owner.Key)
		}
	}
}

// Remove removes an owner.
func (e *Edited) Remove(key claim.Key) { e.edits[key] = nil }

// Get implements Owners.
func (e *Edited) Get(key claim.Key) *claim.Owner {
	owner, isEdited := e.edits[key]
	if isEdited {
		return owner
	}
	return e.base.Get(key)
}

// Mentioning implements Owners.
func (e *Edited) Mentioning(mention claim.Mention) []claim.Key {
	return slices.Concat(e.base.Mentioning(mention), e.mentions[mention])
}
