package tagging

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

// ErrUsedElsewhere means that Droplets which are not this cluster's carry one of its tags, as when a cluster was
// copied.
var ErrUsedElsewhere = errors.New("another cluster's Droplets carry the backends' tag")

// Backends keeps one Droplet tag for each rule that picks backends, on exactly the Droplets that the rule picks.
type Backends struct {
	api      *doapi.Client
	lbs      *inventory.LBs
	droplets *inventory.Droplets
	nodes    *nodes.Tracker
	isOurs   func(model.DropletID) bool
	prefix   string
	period   time.Duration
	changed  func()
	wake     loop.Signal

	mu   sync.Mutex
	tags map[string]*backendTag
}

type backendTag struct {
	// Guarded by Backends.mu.
	wanted        []model.DropletID
	nodes         *desired.Nodes // that wanted was picked from
	wantedAt      time.Time
	partial       bool // set while wanted is only what one load balancer needs
	failure       *apierr.Error
	usedElsewhere bool
	// carriers got the tag while they were Nodes of this cluster. A Node that has left may drop out of the cluster's
	// history before the tag is taken off it, and must not be mistaken for another cluster's Droplet.
	carriers sets.Set[model.DropletID]

	// Guarded by writing.
	writing     *semaphore.Weighted
	tagged      sets.Set[model.DropletID] // the Droplets that have the tag, or nil while that is unknown
	checkedAt   time.Time
	failures    int
	retryAt     time.Time
	unusedSince time.Time
}

// NewBackends returns a Backends whose tags are unique to owner. It calls changed when Snapshot has news.
func NewBackends(
	api *doapi.Client,
	inv *inventory.Inventory,
	tracker *nodes.Tracker,
	isOurs func(model.DropletID) bool,
	owner string,
	period time.Duration,
	changed func(),
) *Backends {
	return &Backends{
		api:      api,
		lbs:      inv.LBs,
		droplets: inv.Droplets,
		nodes:    tracker,
		isOurs:   isOurs,
		prefix:   tagPrefix(owner),
		period:   period,
		changed:  changed,
		wake:     loop.NewSignal(),
		tags:     map[string]*backendTag{},
	}
}

func tagPrefix(owner string) string {
	return fmt.Sprintf("%s%.8x:", model.BackendTagPrefix, sha256.Sum256([]byte(owner)))
}

// Owner identifies one controller of one cluster, whose tags no other touches.
func Owner(cluster types.UID, class string) string { return string(cluster) + "/" + class }

// Tags returns the tags of an owner for which nothing is known to be wrong.
func Tags(owner string) *snapshot.BackendTags { return &snapshot.BackendTags{Prefix: tagPrefix(owner)} }

// Snapshot returns the tags as they stand.
func (b *Backends) Snapshot() *snapshot.BackendTags {
	b.mu.Lock()
	defer b.mu.Unlock()
	tags := &snapshot.BackendTags{Prefix: b.prefix, Troubles: map[string]snapshot.TagTrouble{}}
	for name, t := range b.tags {
		if t.usedElsewhere || t.failure != nil {
			tags.Troubles[name] = snapshot.TagTrouble{UsedElsewhere: t.usedElsewhere, Failure: t.failure}
		}
	}
	return tags
}

// Fill returns once a tag is on some Droplets, or has turned out not to be usable. It takes the tag off no Droplet that
// is a Node, because other load balancers may need those.
func (b *Backends) Fill(ctx context.Context, backends model.Backends, from *desired.Nodes) error {
	b.mu.Lock()
	t := b.track(backends.Tag)
	t.partial = t.partial || time.Since(t.wantedAt) > 2*b.period
	if t.partial {
		t.wanted = nil
	}
	stillNodes := sets.New(t.wanted...).Intersection(from.Droplets)
	t.wanted = sets.List(stillNodes.Insert(backends.Droplets...))
	t.nodes, t.wantedAt = from, time.Now()
	b.mu.Unlock()
	err := b.Sync(ctx, backends.Tag)
	isUnusable := apierr.Is(err, apierr.MissingScope) || errors.Is(err, ErrUsedElsewhere)
	if isUnusable {
		return nil
	}
	return err
}

// Want says which Droplets all the load balancers together need a tag on, as picked from a snapshot of the Nodes. Run
// sees to it.
func (b *Backends) Want(name string, droplets []model.DropletID, from *desired.Nodes) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.track(name)
	if t.nodes != from || t.partial || !slices.Equal(t.wanted, droplets) {
		b.wake.Raise()
	}
	t.wanted, t.nodes, t.wantedAt, t.partial = droplets, from, time.Now(), false
}

// Leaving notes that a load balancer is about to stop targeting a tag, which may then be collected.
func (b *Backends) Leaving(name string) {
	if strings.HasPrefix(name, b.prefix) {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.track(name)
	}
}

func (b *Backends) track(name string) *backendTag {
	if b.tags[name] == nil {
		b.tags[name] = &backendTag{writing: semaphore.NewWeighted(1), carriers: sets.New[model.DropletID]()}
	}
	return b.tags[name]
}

// Run keeps the tags up until the context ends.
func (b *Backends) Run(ctx context.Context) {
	b.trackLeftovers()
	for ctx.Err() == nil {
		b.mu.Lock()
		tags := maps.Clone(b.tags)
		b.mu.Unlock()
		wait := b.period
		var syncs sync.WaitGroup
		for name, t := range tags {
			syncs.Go(func() {
				// A tag that no Service wants may still serve a retained or disowned load balancer, and is not ours to change.
				if b.wanted(t) {
					_ = b.Sync(ctx, name) // logged, and shown through Snapshot
				}
				b.collect(ctx, name, t)
			})
		}
		syncs.Wait()
		for _, trouble := range b.Snapshot().Troubles {
			if trouble.Failure != nil {
				wait = time.Second // Sync knows when a retry is due
			}
		}
		b.wake.Wait(ctx, wait)
	}
}

// wanted reports whether a Service has asked for a tag lately. Each asks at least once a period.
func (b *Backends) wanted(t *backendTag) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return time.Since(t.wantedAt) <= 2*b.period
}

// Sync returns once a tag is on the Droplets that it was last wanted on, however long ago. Call Want first.
func (b *Backends) Sync(ctx context.Context, name string) error {
	b.mu.Lock()
	t := b.track(name)
	b.mu.Unlock()
	if err := t.writing.Acquire(ctx, 1); err != nil {
		return err
	}
	defer t.writing.Release(1)

	b.mu.Lock()
	wanted, from, partial, before := t.wanted, t.nodes, t.partial, t.failure
	b.mu.Unlock()
	switch {
	case from == nil:
		return fmt.Errorf("tag %s was collected before it could be filled", name)
	case before != nil && time.Now().Before(t.retryAt):
		return before
	}

	err := b.converge(doapi.WithPriority(ctx, model.ForBackends), name, t, sets.New(wanted...), from.Doubtful, partial)
	failure := apierr.Of(err)
	if failure == nil {
		t.failures = 0
	} else {
		t.failures++
		t.tagged, t.retryAt = nil, time.Now().Add(failure.RetryIn(t.failures, b.period))
		klog.FromContext(ctx).Error(err, "Cannot keep the backends' tag up to date", "tag", name)
		if failure.Kind == apierr.Invalid || failure.Kind == apierr.NotFound {
			t.retryAt = time.Now().Add(apierr.Backoff(t.failures, b.period))
			_ = b.nodes.Recheck(ctx, wanted) // one of them may be gone
		}
	}
	b.mu.Lock()
	wasUsedElsewhere := t.usedElsewhere
	t.failure = failure
	// Another error says nothing about who carries the tag, so the last finding stands.
	t.usedElsewhere = errors.Is(err, ErrUsedElsewhere) || wasUsedElsewhere && err != nil
	news := failure != before || t.usedElsewhere != wasUsedElsewhere
	b.mu.Unlock()
	if news {
		b.changed()
	}
	return err
}

// converge tags before it untags, so that the tag is never empty. Doubtful Droplets are left as they are.
func (b *Backends) converge(
	ctx context.Context,
	name string,
	t *backendTag,
	wanted, doubtful sets.Set[model.DropletID],
	partial bool,
) error {
	if err := b.readTagged(ctx, name, t, wanted); err != nil {
		return err
	}
	if b.hasForeign(t, t.tagged.UnsortedList()) {
		return ErrUsedElsewhere
	}
	b.mu.Lock()
	t.carriers = t.tagged.Union(wanted)
	b.mu.Unlock()
	add := sets.List(wanted.Difference(t.tagged).Difference(doubtful))
	if len(add) > 0 {
		if err := b.api.TagDroplets(ctx, name, add); err != nil {
			if apierr.MayTakeEffect(err) {
				b.lbs.Unanswered() // if it takes effect late, it adds backends as an update would
			}
			return err
		}
		t.tagged, t.checkedAt = t.tagged.Insert(add...), time.Now()
	}
	remove := sets.List(t.tagged.Difference(wanted).Difference(doubtful))
	if len(remove) > 0 && !partial {
		if err := b.api.UntagDroplets(ctx, name, remove); err != nil {
			return err
		}
		t.tagged, t.checkedAt = t.tagged.Delete(remove...), time.Now()
		b.mu.Lock()
		t.carriers.Delete(remove...)
		b.mu.Unlock()
	}
	return nil
}

func (b *Backends) hasForeign(t *backendTag, ids []model.DropletID) bool {
	b.mu.Lock()
	others := sets.New(ids...).Difference(t.carriers)
	b.mu.Unlock()
	return slices.ContainsFunc(others.UnsortedList(), func(id model.DropletID) bool { return !b.isOurs(id) })
}

// readTagged finds the tag's Droplets. It makes no call if a load balancer that targets the tag shows the expected
// ones.
func (b *Backends) readTagged(
	ctx context.Context,
	name string,
	t *backendTag,
	wanted sets.Set[model.DropletID],
) error {
	listedAt := b.lbs.ListedAt()
	var shown sets.Set[model.DropletID]
	lb := b.targeting(name)
	if lb != nil && !lb.Unknown.Has(model.DropletsField) {
		shown = sets.New(lb.Backends.Droplets...)
	}
	if t.tagged == nil && t.failures == 0 && shown.Equal(wanted) {
		t.tagged, t.checkedAt = shown, listedAt
		return nil
	}
	checkedLately := shown == nil && time.Since(t.checkedAt) < model.ShowsWithin
	listHasNoNews := shown != nil && (shown.Equal(t.tagged) || !listedAt.After(t.checkedAt))
	if t.tagged != nil && (checkedLately || listHasNoNews) {
		return nil
	}
	tagged, err := b.api.DropletsTagged(ctx, name)
	if err != nil && !apierr.Is(err, apierr.NotFound) {
		return err
	}
	t.tagged, t.checkedAt = sets.New[model.DropletID](), time.Now()
	for _, droplet := range tagged {
		t.tagged.Insert(droplet.ID)
	}
	// The list leaves out GPU Droplets. Tagging one again is harmless; leaving one tagged is not.
	t.tagged = t.tagged.Union(shown.Difference(wanted))
	return nil
}

// targeting returns a load balancer that targets a tag, or nil.
func (b *Backends) targeting(name string) *model.LoadBalancer {
	for _, lb := range b.lbs.All() {
		if lb.Backends.Tag == name {
			return lb
		}
	}
	return nil
}
