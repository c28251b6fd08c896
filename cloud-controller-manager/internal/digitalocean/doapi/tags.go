package doapi

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/digitalocean/godo"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// TagLBs puts a tag on load balancers, creating it if need be.
func (c *Client) TagLBs(ctx context.Context, tag string, ids []model.LBID) error {
	resources := make([]godo.Resource, len(ids))
	for i, id := range ids {
		resources[i] = godo.Resource{ID: string(id), Type: godo.LoadBalancerResourceType}
	}
	return c.tag(ctx, operation{"tag_load_balancers", "tag:create and load_balancer:update"}, tag, resources)
}

// TagDroplets puts a tag on Droplets, creating it if need be.
func (c *Client) TagDroplets(ctx context.Context, tag string, ids []model.DropletID) error {
	return c.tag(ctx, operation{"tag_droplets", "tag:create and droplet:update"}, tag, dropletResources(ids))
}

// UntagDroplets takes a tag off Droplets.
func (c *Client) UntagDroplets(ctx context.Context, tag string, ids []model.DropletID) error {
	op := operation{"untag_droplets", "tag:delete and droplet:update"}
	return c.call(ctx, op, nil, func(ctx context.Context) (*godo.Response, error) {
		request := &godo.UntagResourcesRequest{Resources: dropletResources(ids)}
		return confirmed(c.godo.Tags.UntagResources(ctx, tag, request))
	})
}

// DeleteTag deletes a tag, which takes it off everything.
func (c *Client) DeleteTag(ctx context.Context, tag string) error {
	return c.call(ctx, operation{"delete_tag", "tag:delete"}, nil, func(ctx context.Context) (*godo.Response, error) {
		return c.godo.Tags.Delete(ctx, tag)
	})
}

// tag tags resources. A URL must spell a tag as it was first created, so a 404 may be for its letter case alone.
func (c *Client) tag(ctx context.Context, op operation, tag string, resources []godo.Resource) error {
	send := func(ctx context.Context) (*godo.Response, error) {
		return confirmed(c.godo.Tags.TagResources(ctx, tag, &godo.TagResourcesRequest{Resources: resources}))
	}
	// useSpelling switches to the account's spelling of the tag, and reports whether that is another one.
	useSpelling := func(name string) bool {
		if name == tag || !strings.EqualFold(name, tag) {
			return false
		}
		tag = name
		return true
	}
	if err := c.call(ctx, op, nil, send); !apierr.Is(err, apierr.NotFound) {
		return err
	}
	err := c.call(ctx, operation{"create_tag", "tag:create"}, nil, func(ctx context.Context) (*godo.Response, error) {
		created, resp, err := c.godo.Tags.Create(ctx, &godo.TagCreateRequest{Name: tag})
		useSpelling(ptr.Deref(created, godo.Tag{}).Name)
		return resp, err
	})
	if err != nil {
		return err
	}
	err = c.call(ctx, op, nil, send)
	if !apierr.Is(err, apierr.NotFound) {
		return err
	}
	// If the list fails, the 404 is still the better answer: a resource may be gone.
	listTags := operation{"list_tags", "tag:read"}
	nameOf := func(w *godo.Tag) (string, error) { return w.Name, nil }
	names, _, _ := getAll(ctx, c, listTags, MaxPage, c.godo.Tags.List, nameOf)
	if slices.ContainsFunc(names, useSpelling) {
		return c.call(ctx, op, nil, send)
	}
	return err
}

func dropletResources(ids []model.DropletID) []godo.Resource {
	resources := make([]godo.Resource, len(ids))
	for i, id := range ids {
		resources[i] = godo.Resource{ID: strconv.Itoa(int(id)), Type: godo.DropletResourceType}
	}
	return resources
}
