package loadbalancer

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/owners"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

// ownerCache has the newest known version of each owner: the informer's, or one that the API server has given since.
// Reconciler.mu guards it.
type ownerCache struct {
	owners.Caches
	filter claim.Filter
	// trustFetchedFor is how long an owner counts as existing if the informer has never shown it.
	trustFetchedFor time.Duration
	entries         map[claim.Key]*ownerEntry
}

type ownerEntry struct {
	// fetched is the object as the API server last gave it, which may be ahead of the informer.
	fetched   metav1.Object
	fetchedAt time.Time
	// gone is an object that is known to be deleted.
	gone types.UID

	// owner saves reading the same object again.
	owner *claim.Owner
	memo  claim.Memo
}

func (c *ownerCache) entry(key claim.Key) *ownerEntry {
	if c.entries[key] == nil {
		c.entries[key] = &ownerEntry{}
	}
	return c.entries[key]
}

// Get returns the newest known version of an owner, or nil.
func (c *ownerCache) Get(key claim.Key) *claim.Owner {
	object := c.Object(key)
	if object == nil && c.entries[key] == nil {
		return nil
	}
	entry := c.entry(key)
	if c.isAhead(entry, object) {
		object = entry.fetched
	}
	if object == nil || object.GetUID() == entry.gone {
		return nil
	}
	return c.read(key, object)
}

// isAhead reports whether an entry's fetched object counts for more than the informer's, which may be nil.
func (c *ownerCache) isAhead(entry *ownerEntry, cached metav1.Object) bool {
	if entry.fetched == nil {
		return false
	}
	// The informer can miss a short-lived object altogether, so one that it lacks is believed only for a while.
	if cached == nil {
		return time.Since(entry.fetchedAt) < c.trustFetchedFor
	}
	return !binding.Newer(cached, entry.fetched)
}

func (c *ownerCache) read(key claim.Key, object metav1.Object) *claim.Owner {
	entry := c.entry(key)
	if entry.owner == nil || entry.owner.Object() != object {
		entry.owner = c.filter.Read(object, &entry.memo)
	}
	return entry.owner
}

// noteFetched notes what the API server has in the place of a known owner. Either may be nil. It returns the new owner.
func (c *ownerCache) noteFetched(key claim.Key, known *claim.Owner, object metav1.Object) *claim.Owner {
	entry := c.entry(key)
	entry.fetched, entry.fetchedAt = object, time.Now()
	if object != nil {
		return c.read(key, object)
	}
	if known != nil {
		entry.gone = known.UID
	}
	return nil
}

// noteDeleted notes that the informer has shown the deletion of an object.
func (c *ownerCache) noteDeleted(object metav1.Object) {
	key := claim.KeyOf(object)
	entry := c.entries[key]
	if entry != nil && c.Object(key) == nil {
		entry.gone = object.GetUID()
	}
}

// hasCaughtUp reports whether the informer shows all that is known of an owner.
func (c *ownerCache) hasCaughtUp(key claim.Key) bool {
	cached, entry := c.Object(key), c.entries[key]
	if cached == nil {
		return c.Get(key) == nil
	}
	if entry == nil {
		return true
	}
	fetchedIsNewer := entry.fetched != nil && binding.Newer(entry.fetched, cached)
	return cached.GetUID() != entry.gone && !fetchedIsNewer
}

// hasFetched reports whether an object is the version of its owner that the API server last gave us.
func (c *ownerCache) hasFetched(object metav1.Object) bool {
	entry := c.entries[claim.KeyOf(object)]
	return entry != nil && entry.fetched != nil && entry.fetched.GetResourceVersion() == object.GetResourceVersion()
}

// useCached goes back to the informer's copy of an owner, which is smaller, if the informer has caught up.
func (c *ownerCache) useCached(key claim.Key) {
	entry := c.entries[key]
	if entry != nil && c.hasCaughtUp(key) {
		entry.fetched = nil
	}
}

// prune forgets the owners that have no claim, and of which the informer shows all that is known.
func (c *ownerCache) prune(hasClaim func(claim.Key) bool) {
	for key := range c.entries {
		if !hasClaim(key) && c.hasCaughtUp(key) {
			delete(c.entries, key)
		}
	}
}
