package inventory

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Certificates is the account's certificates. Nothing reads them until one is needed.
type Certificates struct {
	api     *doapi.Client
	changed func()
	list    sharedRead

	mu  sync.Mutex
	all []model.Certificate
	// written has when each of our own uploads and deletes was answered, for as long as a list may not show it.
	written map[model.CertificateID]time.Time
}

// All returns the certificates as last seen. The slice is shared.
func (c *Certificates) All() []model.Certificate {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.all
}

// List returns once a list started at or after since is in.
func (c *Certificates) List(ctx context.Context, since time.Time) error {
	return c.list.ensure(ctx, since, func(ctx context.Context) error {
		started := time.Now()
		all, err := c.api.ListCertificates(ctx)
		if err != nil || started.Before(c.list.lastRead()) {
			return err
		}
		if c.takeList(all, started) {
			c.changed()
		}
		return nil
	})
}

// takeList stores a list, overlaid with our own writes that it may not show yet.
func (c *Certificates) takeList(all []model.Certificate, started time.Time) (changed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	mustShow := func(_ model.CertificateID, writtenAt time.Time) bool {
		return started.Sub(writtenAt) > model.ShowsWithin
	}
	maps.DeleteFunc(c.written, mustShow)
	wasWritten := func(certificate model.Certificate) bool { return !c.written[certificate.ID].IsZero() }
	all = slices.DeleteFunc(all, wasWritten)
	for _, own := range c.all {
		if wasWritten(own) {
			all = append(all, own)
		}
	}
	changed = !slices.Equal(c.all, all)
	c.all = all
	return changed
}

// Wrote records the reply to our own upload.
func (c *Certificates) Wrote(made model.Certificate) { c.replace(made.ID, made) }

// Deleted records our own delete.
func (c *Certificates) Deleted(id model.CertificateID) { c.replace(id) }

func (c *Certificates) replace(id model.CertificateID, with ...model.Certificate) {
	c.mu.Lock()
	others := slices.DeleteFunc(slices.Clone(c.all), func(other model.Certificate) bool { return other.ID == id })
	c.all, c.written[id] = append(others, with...), time.Now()
	c.mu.Unlock()
	c.changed()
}
