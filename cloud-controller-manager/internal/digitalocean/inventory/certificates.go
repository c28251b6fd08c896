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
		c.mu.Lock()
		maps.DeleteFunc(
			c.written,
			func(_ model.CertificateID, at time.Time) bool { return started.Sub(at) > model.ShowsWithin },
		)
		for id := range c.written {
			all = slices.DeleteFunc(all, hasID(id))
		}
		for _, own := range c.all {
			if _, ok := c.written[own.ID]; ok {
				all = append(all, own)
			}
		}
		changed := !slices.Equal(c.all, all)
		c.all = all
		c.mu.Unlock()
		if changed {
			c.changed()
		}
		return nil
	})
}

// Wrote records the reply to our own upload.
func (c *Certificates) Wrote(made model.Certificate) { c.replace(made.ID, made) }

// Deleted records our own delete.
func (c *Certificates) Deleted(id model.CertificateID) { c.replace(id) }

func (c *Certificates) replace(id model.CertificateID, with ...model.Certificate) {
	c.mu.Lock()
	c.all, c.written[id] = append(slices.DeleteFunc(slices.Clone(c.all), hasID(id)), with...), time.Now()
	c.mu.Unlock()
	c.changed()
}

func hasID(id model.CertificateID) func(model.Certificate) bool {
	return func(c model.Certificate) bool { return c.ID == id }
}
