package inventory

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/netip"
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// ErrIncomplete means that no Droplet matched a name, and that one may have but for what its reply left out.
var ErrIncomplete = errors.New("DigitalOcean's replies leave out the names or addresses of Droplets")

type nameEntry struct {
	// found is what the last search found. It becomes the answer once its token has passed checkMatch.
	found, answer []model.DropletID
	incomplete    bool
	stamp
}

func (e nameEntry) unchecked() bool { return !slices.Equal(e.found, e.answer) }

// Matching returns the Droplets that a Node's name can stand for: those with that name in any letter
// case, or with that address. On an error, such as ErrWrongAccount, it returns the last answer.
func (d *Droplets) Matching(ctx context.Context, name string, maxAge time.Duration) ([]model.DropletID, error) {
	known := func() nameEntry {
		d.mu.Lock()
		defer d.mu.Unlock()
		return d.names[name]
	}
	since := time.Now().Add(-maxAge)
	isStale := func() bool {
		e := known()
		return e.at.Before(since) || e.token != d.api.TokenGeneration()
	}
	err := d.read(ctx, isStale, func(ctx context.Context) error { return d.readName(ctx, name) })
	e := known()
	if err == nil && e.incomplete {
		err = ErrIncomplete
	}
	if err == nil && e.unchecked() {
		err = d.account.checkMatch(ctx, e.token)
	}
	if err != nil {
		return e.answer, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	e.answer = e.found
	if d.names[name].stamp == e.stamp {
		d.names[name] = e
	}
	return e.answer, nil
}

// readName searches for a Node's name, and stores what was found.
func (d *Droplets) readName(ctx context.Context, name string) error {
	started := d.now()
	ids, err := d.search(ctx, name, started)
	// If the token has changed meanwhile, it is unknown whose account was searched.
	if err != nil || started.token != d.api.TokenGeneration() {
		return err
	}
	mayMatchUnseen := func(e dropletEntry) bool {
		if e.at.Before(started.at) {
			return false
		}
		if isAddress(name) {
			return e.droplet.UnknownIPv4
		}
		return e.droplet.Name == ""
	}
	incomplete := len(ids) == 0 && len(d.where(mayMatchUnseen)) > 0

	d.mu.Lock()
	defer d.mu.Unlock()
	d.names[name] = nameEntry{found: ids, answer: d.names[name].answer, incomplete: incomplete, stamp: started}
	return nil
}

// Elsewhere reports whether a Droplet is known to be outside the cluster's region or VPC. While those are
// not settled, as when a wrong match makes the Nodes disagree, the Droplets that Nodes name by providerID tell.
func (d *Droplets) Elsewhere(id model.DropletID) bool {
	if d.account.witnesses.Place == nil {
		return false
	}
	region, vpc := d.account.witnesses.Place()
	droplet, _ := d.Peek(id)
	outside := droplet.Outside(region, vpc)
	if outside || vpc != "" {
		return outside
	}
	for _, witness := range listOf(d.account.witnesses.Droplets) {
		peer, sighting := d.Peek(witness)
		if sighting != Found {
			continue
		}
		if !droplet.Outside(peer.Region, peer.VPC) {
			return false
		}
		outside = true
	}
	return outside
}

// SearchCost is the most calls that looking for Nodes by name takes. Each has a search of its own.
func (d *Droplets) SearchCost(names []string) int {
	cost := 0
	for _, name := range names {
		cost += 2 // the filtered list, and that of GPU Droplets
		if isAddress(name) {
			cost += d.Cost(math.MaxInt) - 1
		}
	}
	return cost
}

func isAddress(name string) bool {
	_, err := netip.ParseAddr(name)
	return err == nil
}

func (d *Droplets) search(ctx context.Context, name string, started stamp) ([]model.DropletID, error) {
	matches := func() []model.DropletID {
		return d.where(func(e dropletEntry) bool {
			return !e.at.Before(started.at) && e.droplet.AnswersTo(name)
		})
	}
	unmatched := func(int) bool { return len(slices.DeleteFunc(matches(), d.Elsewhere)) == 0 }

	if isAddress(name) {
		// The API has no filter by address. Private addresses repeat across VPCs, so see them all.
		if _, err := d.walk(ctx, doapi.PlainDroplets, func(int) bool { return true }); err != nil {
			return nil, err
		}
	} else {
		named, err := d.api.DropletsNamed(ctx, name)
		if err != nil {
			return nil, err
		}
		for _, droplet := range named {
			droplet.Name = cmp.Or(droplet.Name, name) // the filter has matched it
			d.put(droplet, Found, started)
		}
	}
	_, err := d.walk(ctx, doapi.GPUDroplets, unmatched)
	return matches(), err
}
