package inventory

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Sighting is what is known of a Droplet's existence.
type Sighting int

// The sightings.
const (
	Unread Sighting = iota
	Found
	// Missing is what the last read said. It is no proof: see Droplets.ProveAbsent.
	Missing
)

// forgetAfter drops the Droplets that nobody asks about any more.
const forgetAfter = 24 * time.Hour

// Droplets is those of the account's Droplets that somebody has asked about.
type Droplets struct {
	api     *doapi.Client
	account *account
	misses  misses[model.DropletID]

	// reading lets one caller's read serve those who queue behind it, and guards failure.
	reading *semaphore.Weighted
	callers doapi.Callers
	failure lastFailure

	mu      sync.Mutex
	entries map[model.DropletID]dropletEntry
	names   map[string]nameEntry
	pages   int // what a list of the account costs, as far as is known
}

type dropletEntry struct {
	droplet  model.Droplet
	sighting Sighting
	stamp
}

// Peek returns a Droplet as last seen.
func (d *Droplets) Peek(id model.DropletID) (model.Droplet, Sighting) {
	d.mu.Lock()
	defer d.mu.Unlock()
	e := d.entries[id]
	return e.droplet, e.sighting
}

// Cost is the number of calls that reading so many Droplets takes.
func (d *Droplets) Cost(count int) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return min(count, d.pages)
}

// Stale returns those of ids that have not been read within maxAge with the current token.
func (d *Droplets) Stale(ids []model.DropletID, maxAge time.Duration) []model.DropletID {
	return d.olderThan(ids, time.Now().Add(-maxAge))
}

func (d *Droplets) olderThan(ids []model.DropletID, since time.Time) []model.DropletID {
	token := d.api.TokenGeneration()
	d.mu.Lock()
	defer d.mu.Unlock()
	var stale []model.DropletID
	for _, id := range ids {
		e := d.entries[id]
		if e.token != token || e.at.Before(since) {
			stale = append(stale, id)
		}
	}
	return stale
}

// Load brings Droplets up to maxAge, by paging or by single reads, whichever takes fewer calls.
func (d *Droplets) Load(ctx context.Context, ids []model.DropletID, maxAge time.Duration) error {
	since := time.Now().Add(-maxAge)
	stale := func() []model.DropletID { return d.olderThan(ids, since) }
	return d.read(ctx, func() bool { return len(stale()) > 0 }, func(ctx context.Context) error {
		complete := true
		for _, list := range []doapi.DropletList{doapi.PlainDroplets, doapi.GPUDroplets} {
			lastResort := list == doapi.GPUDroplets && complete
			cannotShow := func(id model.DropletID) bool { return !lastResort && !d.expectedIn(list, id) }
			savesCalls := func(pagesLeft int) bool { return len(slices.DeleteFunc(stale(), cannotShow)) > pagesLeft }
			ended, err := d.walk(ctx, list, savesCalls)
			if err != nil {
				return err
			}
			complete = complete && ended
		}
		for _, id := range stale() {
			if complete {
				d.put(model.Droplet{ID: id}, Missing, d.now())
			} else if _, err := d.fetch(ctx, id); err != nil {
				return err
			}
		}
		return nil
	})
}

// expectedIn guesses whether a list shows a Droplet. A wrong guess costs a call, and changes no answer.
func (d *Droplets) expectedIn(list doapi.DropletList, id model.DropletID) bool {
	droplet, sighting := d.Peek(id)
	return sighting != Found || strings.HasPrefix(droplet.Size, "gpu-") == (list == doapi.GPUDroplets)
}

// read runs fetch if it is still needed when its turn comes.
func (d *Droplets) read(ctx context.Context, needed func() bool, fetch func(context.Context) error) error {
	if !needed() {
		return nil
	}
	ctx, leave := d.callers.Join(ctx)
	defer leave()
	if err := d.reading.Acquire(ctx, 1); err != nil {
		return err
	}
	defer d.reading.Release(1)
	if !needed() {
		return nil
	}
	if err := d.failure.standing(ctx); err != nil {
		return err
	}
	err := fetch(ctx)
	d.failure.record(ctx, err)
	d.account.review(d.api.TokenGeneration())

	d.mu.Lock()
	defer d.mu.Unlock()
	maps.DeleteFunc(d.entries, func(_ model.DropletID, e dropletEntry) bool { return time.Since(e.at) > forgetAfter })
	maps.DeleteFunc(d.names, func(_ string, e nameEntry) bool { return time.Since(e.at) > forgetAfter })
	return err
}

// walk pages through a list while worthIt says so, and reports whether it reached the end.
func (d *Droplets) walk(ctx context.Context, list doapi.DropletList, worthIt func(pagesLeft int) bool) (bool, error) {
	pages := 1
	if list == doapi.PlainDroplets {
		pages = d.Cost(math.MaxInt)
	}
	for number := 1; worthIt(max(pages-number+1, 1)); number++ {
		started := d.now()
		page, err := d.api.DropletPage(ctx, list, number)
		if err != nil {
			return false, err
		}
		for _, droplet := range page.Items {
			d.put(droplet, Found, started)
		}
		pages = max((page.Total+doapi.MaxPage-1)/doapi.MaxPage, number)
		if list == doapi.PlainDroplets {
			d.mu.Lock()
			d.pages = pages
			d.mu.Unlock()
		}
		if !page.More {
			return true, nil
		}
	}
	return false, nil
}

func (d *Droplets) fetch(ctx context.Context, id model.DropletID) (bool, error) {
	started := d.now()
	droplet, err := d.api.GetDroplet(ctx, id)
	switch {
	case apierr.Is(err, apierr.NotFound):
		d.put(model.Droplet{ID: id}, Missing, started)
		return false, nil
	case err != nil:
		return false, err
	}
	d.put(droplet, Found, started)
	return true, nil
}

// ProveAbsent takes the next step towards proving that a Droplet does not exist, and reports whether it is proved.
// That deletes a Node, so it takes a token that has seen something of the cluster's, even if there is nothing else to see.
func (d *Droplets) ProveAbsent(ctx context.Context, id model.DropletID) (bool, error) {
	check := func(token doapi.Generation) error { return d.account.lookForWitness(ctx, token, nil) }
	err := d.misses.prove(d.api, id, check, func() (bool, error) { return d.fetch(ctx, id) })
	return d.misses.get(id, d.api.TokenGeneration()).proved, err
}

func (d *Droplets) now() stamp { return stamp{at: time.Now(), token: d.api.TokenGeneration()} }

func (d *Droplets) put(droplet model.Droplet, sighting Sighting, seen stamp) {
	if sighting == Found {
		d.misses.forget(droplet.ID)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if sighting == Found {
		droplet = droplet.Completed(d.entries[droplet.ID].droplet)
	}
	d.entries[droplet.ID] = dropletEntry{droplet: droplet, sighting: sighting, stamp: seen}
}

func (d *Droplets) seenWith(id model.DropletID, token doapi.Generation) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.entries[id].sighting == Found && d.entries[id].token == token
}

func (d *Droplets) where(keep func(dropletEntry) bool) []model.DropletID {
	d.mu.Lock()
	defer d.mu.Unlock()
	var ids []model.DropletID
	for id, e := range d.entries {
		if e.sighting == Found && keep(e) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// Destroyed reports whether a Droplet was gone, or going, when last read.
func (d *Droplets) Destroyed(id model.DropletID) bool {
	droplet, sighting := d.Peek(id)
	return sighting == Missing || droplet.Archived
}
