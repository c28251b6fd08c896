package inventory

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// LBs is the account's load balancers, overlaid with our own writes. What it
// returns is shared and never changes: an unchanged load balancer keeps its pointer.
type LBs struct {
	api     *doapi.Client
	account *account
	changed func()
	list    sharedRead
	misses  misses[model.LBID]

	mu      sync.Mutex
	entries map[model.LBID]lbEntry
	// deleted has when each of our own deletes was answered.
	deleted map[model.LBID]time.Time
	// unansweredAt is when a write last got no clear reply.
	unansweredAt time.Time
	// clock orders reads and writes, which timestamps cannot.
	clock uint64
	// listed dates the newest list, and pages is the number of calls that it took.
	listed stamp
	pages  int
	// gets has the times of the single reads within the last model.Fresh.
	gets []time.Time

	// frozen is the snapshot for the token frozenFor. It is nil after a change.
	frozen    *model.Account
	frozenFor doapi.Generation
	// directory is nil after a load balancer has got a new name or address.
	directory model.Directory
}

type lbEntry struct {
	lb *model.LoadBalancer
	stamp
	changedAt time.Time
	// listedBy is set until a list first shows the load balancer. Before then its absence from one means nothing.
	listedBy time.Time
}

// stamp dates knowledge: a read from when it was sent, a write from when it was answered.
type stamp struct {
	order uint64
	at    time.Time
	token doapi.Generation
}

func (l *LBs) now() stamp {
	token := l.api.TokenGeneration()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.clock++
	return stamp{order: l.clock, at: time.Now(), token: token}
}

// Get returns a load balancer as last seen, or nil.
func (l *LBs) Get(id model.LBID) *model.LoadBalancer {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.entries[id].lb
}

// All returns every load balancer, ordered by ID.
func (l *LBs) All() []*model.LoadBalancer {
	return l.snapshot().Where(func(*model.LoadBalancer) bool { return true })
}

// snapshot returns the load balancers as they are known now. It is made once after each change.
func (l *LBs) snapshot() *model.Account {
	token := l.api.TokenGeneration()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.frozen != nil && l.frozenFor == token {
		return l.frozen
	}
	a := &model.Account{
		LBs:       make(map[model.LBID]model.Sighting, len(l.entries)),
		Gone:      sets.KeySet(l.deleted),
		NextProof: map[model.LBID]time.Time{},
	}
	for id, e := range l.entries {
		a.LBs[id] = model.Sighting{LB: e.lb, ReadAt: e.at, ChangedAt: e.changedAt}
	}
	for id, miss := range l.misses.all(token) {
		a.NextProof[id] = miss.first.Add(proofGap)
		if miss.proved {
			a.Gone.Insert(id)
		}
	}
	if l.listed.token == token {
		a.ListedAt = l.listed.at
	}
	if l.directory == nil {
		l.directory = model.NewDirectory(a)
	}
	a.Directory = l.directory
	l.frozen, l.frozenFor = a, token
	return a
}

// ListedAt is when the newest complete list was started.
func (l *LBs) ListedAt() time.Time { return l.list.lastRead() }

// ListError is why the newest list failed, or nil.
func (l *LBs) ListError() error { return l.list.lastError() }

// List returns once a complete list, started at or after since with the current token, is in.
func (l *LBs) List(ctx context.Context, since time.Time) error {
	token := l.api.TokenGeneration()
	l.mu.Lock()
	wasListedWithOtherToken := !l.listed.at.IsZero() && l.listed.token != token
	if wasListedWithOtherToken && !l.listed.at.Before(since) {
		since = time.Now()
	}
	l.mu.Unlock()
	return l.list.ensure(ctx, since, l.readList)
}

func (l *LBs) readList(ctx context.Context) error {
	started := l.now()
	lbs, pages, err := l.api.ListLBs(ctx)
	if err != nil {
		return err
	}
	l.edit(func() (changed bool) {
		if started.order < l.listed.order {
			return false
		}
		l.listed, l.pages = started, pages
		shown := make(map[model.LBID]bool, len(lbs))
		for _, lb := range lbs {
			shown[lb.ID] = true
			changed = l.put(lb, started, true) || changed
		}
		for id, e := range l.entries {
			shouldHaveShown := e.order < started.order && !started.at.Before(e.listedBy)
			if shouldHaveShown && !shown[id] {
				delete(l.entries, id)
				changed = true
			}
		}
		maps.DeleteFunc(l.deleted, func(_ model.LBID, at time.Time) bool { return time.Since(at) > time.Hour })
		return changed
	})
	return nil
}

// Refresh brings some load balancers up to since, with a list or with single
// reads. Single reads give way to a list once they have cost as many calls as one.
func (l *LBs) Refresh(ctx context.Context, since time.Time, ids ...model.LBID) error {
	listFails := failsAlone(l.ListError())
	l.mu.Lock()
	stale := slices.DeleteFunc(slices.Clone(ids), func(id model.LBID) bool { return !l.entries[id].at.Before(since) })
	l.gets = slices.DeleteFunc(l.gets, func(at time.Time) bool { return time.Since(at) >= model.Fresh })
	listIsCheaper := len(l.gets)+len(stale) >= l.pages
	useList := listIsCheaper && !listFails
	if !useList {
		l.gets = append(l.gets, slices.Repeat([]time.Time{time.Now()}, len(stale))...)
	}
	l.mu.Unlock()

	if useList && len(stale) > 0 {
		if err := l.listInOneGo(ctx, since); !failsAlone(err) {
			return err
		}
	}
	for _, id := range stale {
		if _, err := l.Fetch(ctx, id); err != nil {
			return err
		}
	}
	return nil
}

// listInOneGo is List, and lists once more if the later pages have had to wait long for the rate limit. The first page
// is too old by then to base a write on.
func (l *LBs) listInOneGo(ctx context.Context, since time.Time) error {
	if err := l.List(ctx, since); err != nil {
		return err
	}
	l.mu.Lock()
	mayHaveOldPages := l.pages > 1 && time.Since(l.listed.at) > model.MaxReadAge
	l.mu.Unlock()
	if !mayHaveOldPages {
		return nil
	}
	return l.List(ctx, time.Now().Add(-model.MaxReadAge))
}

// failsAlone reports whether a failure of the list may spare single reads, which then let the backends follow.
func failsAlone(err error) bool {
	return apierr.Is(err, apierr.Unavailable) || apierr.Is(err, apierr.NotFound) || apierr.Is(err, apierr.Invalid)
}

// Fetch reads one load balancer and reports whether it was there. One 404 proves nothing.
func (l *LBs) Fetch(ctx context.Context, id model.LBID) (bool, error) {
	started := l.now()
	lb, err := l.api.GetLB(ctx, id)
	switch {
	case apierr.Is(err, apierr.NotFound):
		l.Doubt(id)
		return false, nil
	case err != nil:
		return false, err
	}
	l.edit(func() bool { return l.put(lb, started, false) })
	return true, nil
}

// FetchNamed asks the API who has a name. Unlike a list of many pages, it cannot skip an item.
func (l *LBs) FetchNamed(ctx context.Context, name string) error {
	started := l.now()
	lbs, err := l.api.LBsNamed(ctx, name)
	for _, lb := range lbs {
		l.edit(func() bool { return l.put(lb, started, false) })
	}
	return err
}

// Wrote records the reply to our own create or update.
func (l *LBs) Wrote(lb *model.LoadBalancer) {
	answered := l.now()
	answered.token = l.account.lastWriter() // a token that has come since has not seen it
	l.edit(func() bool { return l.put(lb, answered, false) })
}

// Deleted records our own 204.
func (l *LBs) Deleted(id model.LBID) {
	l.edit(func() bool {
		l.deleted[id] = time.Now()
		delete(l.entries, id)
		return true
	})
}

// Doubt forgets a load balancer that a request did not find, until a read shows it again.
func (l *LBs) Doubt(id model.LBID) {
	l.edit(func() bool {
		_, known := l.entries[id]
		delete(l.entries, id)
		return known
	})
}

// Absent reports whether a load balancer is proved not to exist.
func (l *LBs) Absent(id model.LBID) bool { return l.snapshot().Absent(id) }

// Prove takes the next step towards finding a load balancer or proving it
// absent. While neither Get nor Absent has an answer, call it again at the Account's NextProof.
func (l *LBs) Prove(ctx context.Context, id model.LBID) error {
	if l.Absent(id) {
		return nil
	}
	check := func(token doapi.Generation) error { return l.account.check(ctx, token, id) }
	defer l.edit(func() bool { return l.misses.get(id, l.api.TokenGeneration()).proved })
	return l.misses.prove(l.api, id, check, func() (bool, error) { return l.Fetch(ctx, id) })
}

func (l *LBs) seenWith(id model.LBID, token doapi.Generation) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.entries[id].token == token
}

func (l *LBs) edit(change func() (changed bool)) {
	l.mu.Lock()
	changed := change()
	l.frozen = nil
	l.mu.Unlock()
	l.account.review(l.api.TokenGeneration())
	if changed {
		l.changed()
	}
}

// put stores a load balancer unless something newer is known. The caller holds mu.
func (l *LBs) put(lb *model.LoadBalancer, seen stamp, inList bool) (changed bool) {
	_, deleted := l.deleted[lb.ID]
	if deleted {
		return false
	}
	l.misses.forget(lb.ID)
	e, known := l.entries[lb.ID]
	switch {
	case inList:
		e.listedBy = time.Time{}
	case !known:
		e.listedBy = seen.at.Add(model.ShowsWithin)
	}
	if seen.order > e.order {
		e.stamp = seen
		changed = !reflect.DeepEqual(e.lb, lb)
	}
	if changed {
		if !known || e.lb.Name != lb.Name || e.lb.IP != lb.IP {
			l.directory = nil
		}
		e.lb, e.changedAt = lb, time.Now()
	}
	l.entries[lb.ID] = e
	return changed
}

// Unanswered records that one of our writes got no clear reply, and so may yet take effect.
func (l *LBs) Unanswered() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.unansweredAt = time.Now()
}

// WritesLandBy returns the time after which none of our writes so far can still take effect.
func (l *LBs) WritesLandBy() time.Time {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.unansweredAt.Add(model.LandsWithin)
}
