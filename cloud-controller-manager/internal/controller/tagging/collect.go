package tagging

import (
	"context"
	"slices"
	"strings"
	"time"

	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// trackLeftovers finds the tags that an earlier process left on the Nodes, so that unused ones are collected.
func (b *Backends) trackLeftovers() {
	for id := range b.nodes.Snapshot().Droplets {
		droplet, _ := b.droplets.Peek(id)
		for _, name := range droplet.Tags {
			if strings.HasPrefix(name, b.prefix) {
				b.mu.Lock()
				b.track(name).carriers.Insert(id)
				b.mu.Unlock()
			}
		}
	}
}

// collect deletes a tag that no Service has wanted, and no list has shown in use, for a good while.
func (b *Backends) collect(ctx context.Context, name string, t *backendTag) {
	if t.writing.Acquire(ctx, 1) != nil {
		return
	}
	defer t.writing.Release(1)
	switch {
	case b.wanted(t) || b.mayBeTargeted(name):
		t.unusedSince = time.Time{}
	case t.unusedSince.IsZero():
		t.unusedSince = time.Now()
	case b.lbs.ListedAt().Sub(t.unusedSince) > max(b.period, model.ShowsWithin):
		err := b.deleteTag(doapi.WithPriority(ctx, model.ForDrift), name, t)
		t.tagged = nil
		failure := apierr.Of(err)
		if failure != nil && failure.Kind != apierr.NotFound {
			klog.FromContext(ctx).Error(err, "Cannot delete a backend tag that is out of use", "tag", name)
			if apierr.MayTakeEffect(err) {
				return
			}
		}
		b.mu.Lock()
		if time.Since(t.wantedAt) > 2*b.period {
			delete(b.tags, name)
		}
		b.mu.Unlock()
	}
}

// mayBeTargeted reports whether a load balancer targets a tag, or may do so for all that its reply shows.
func (b *Backends) mayBeTargeted(name string) bool {
	return slices.ContainsFunc(b.lbs.All(), func(lb *model.LoadBalancer) bool {
		if !lb.Unknown.Has(model.TagField) {
			return lb.Backends.Tag == name
		}
		return lb.Unknown.Has(model.DropletsField) || slices.ContainsFunc(lb.Backends.Droplets, b.isOurs)
	})
}

// deleteTag leaves a tag that another cluster's Droplets carry, as deleting it would take it off them.
func (b *Backends) deleteTag(ctx context.Context, name string, t *backendTag) error {
	tagged, err := b.api.DropletsTagged(ctx, name)
	if err != nil {
		return err
	}
	ids := make([]model.DropletID, len(tagged))
	for i, droplet := range tagged {
		ids[i] = droplet.ID
	}
	if b.hasForeign(t, ids) {
		return nil
	}
	return b.api.DeleteTag(ctx, name)
}
