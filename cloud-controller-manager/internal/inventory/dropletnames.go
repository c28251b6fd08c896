package inventory

import (
	"context"
	"net/netip"
	"strings"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/doapi"
)

type nameEntry struct {
	ids []cloud.DropletID
	stamp
}

// Matching returns the Droplets that a Node's name can stand for: those with
// that name in any letter case, or with that address. On an error it returns the last answer.
func (d *Droplets) Matching(ctx context.Context, name string, maxAge time.Duration) ([]cloud.DropletID, error) {
	known := func() nameEntry {
		d.mu.Lock()
		defer d.mu.Unlock()
		return d.names[name]
	}
	since := time.Now().Add(-maxAge)
	err := d.read(ctx, func() bool { return known().at.Before(since) }, func(ctx context.Context) error {
		started := d.now()
		ids, err := d.search(ctx, name, started)
		if err == nil {
			d.mu.Lock()
			defer d.mu.Unlock()
			d.names[name] = nameEntry{ids: ids, stamp: started}
		}
		return err
	})
	return known().ids, err
}

func (d *Droplets) search(ctx context.Context, name string, started stamp) ([]cloud.DropletID, error) {
	matches := func() []cloud.DropletID {
		return d.where(func(e dropletEntry) bool {
			return !e.at.Before(started.at) && (strings.EqualFold(e.droplet.Name, name) || e.droplet.HasAddress(name))
		})
	}
	unmatched := func(int) bool { return len(matches()) == 0 }

	if _, err := netip.ParseAddr(name); err == nil {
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
			d.put(droplet, Found, started)
		}
	}
	_, err := d.walk(ctx, doapi.GPUDroplets, unmatched)
	return matches(), err
}
