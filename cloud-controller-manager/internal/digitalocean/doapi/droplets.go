package doapi

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"

	"github.com/digitalocean/godo"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// DropletList is one of the API's two disjoint lists of Droplets.
type DropletList int

// The lists.
const (
	PlainDroplets DropletList = iota
	GPUDroplets
)

func listDroplets() operation { return operation{"list_droplets", "droplet:read"} }

// DropletPage returns one page of Droplets, counted from 1.
func (c *Client) DropletPage(ctx context.Context, which DropletList, number int) (Page[model.Droplet], error) {
	list := c.godo.Droplets.List
	if which == GPUDroplets {
		list = c.godo.Droplets.ListWithGPUs
	}
	return getPage(ctx, c, listDroplets(), number, MaxPage, list, dropletFromWire)
}

// DropletsNamed returns the Droplets whose name matches, in any letter case.
func (c *Client) DropletsNamed(ctx context.Context, name string) ([]model.Droplet, error) {
	return c.filteredDroplets(ctx, c.godo.Droplets.ListByName, name)
}

// DropletsTagged returns the Droplets that carry a tag. GPU Droplets may be left out.
func (c *Client) DropletsTagged(ctx context.Context, tag string) ([]model.Droplet, error) {
	return c.filteredDroplets(ctx, c.godo.Droplets.ListByTag, tag)
}

func (c *Client) filteredDroplets(ctx context.Context,
	by func(context.Context, string, *godo.ListOptions) ([]godo.Droplet, *godo.Response, error), value string,
) ([]model.Droplet, error) {
	list := func(ctx context.Context, opts *godo.ListOptions) ([]godo.Droplet, *godo.Response, error) {
		return by(ctx, url.QueryEscape(value), opts) // godo does not escape it
	}
	droplets, _, err := getAll(ctx, c, listDroplets(), MaxPage, list, dropletFromWire)
	return droplets, err
}

// GetDroplet returns one Droplet.
func (c *Client) GetDroplet(ctx context.Context, id model.DropletID) (model.Droplet, error) {
	var droplet model.Droplet
	err := c.call(ctx, operation{"get_droplet", "droplet:read"}, nil, func(ctx context.Context) (*godo.Response, error) {
		wire, resp, err := c.godo.Droplets.Get(ctx, int(id))
		if err != nil {
			return resp, err
		}
		droplet, err = dropletFromWire(wire)
		if err == nil && droplet.ID != id {
			err = fmt.Errorf("%w: it is about another Droplet", errMalformed)
		}
		return resp, err
	})
	return droplet, err
}

func dropletFromWire(w *godo.Droplet) (model.Droplet, error) {
	if w == nil || w.ID == 0 {
		return model.Droplet{}, fmt.Errorf("%w: a Droplet lacks its ID", errMalformed)
	}
	d := model.Droplet{
		ID:       model.DropletID(w.ID),
		Name:     w.Name,
		Off:      w.Status == "off",
		Archived: w.Status == "archive",
		Size:     cmp.Or(w.SizeSlug, ptr.Deref(w.Size, godo.Size{}).Slug),
		Region:   ptr.Deref(w.Region, godo.Region{}).Slug,
		VPC:      w.VPCUUID,
		Tags:     w.Tags,
	}
	networks := ptr.Deref(w.Networks, godo.Networks{})
	d.UnknownIPv4 = networks.V4 == nil ||
		slices.ContainsFunc(networks.V4, func(n godo.NetworkV4) bool { return n.Type == "" || n.IPAddress == "" })
	d.UnknownIPv6 = networks.V6 == nil ||
		slices.ContainsFunc(networks.V6, func(n godo.NetworkV6) bool { return n.Type == "" || n.IPAddress == "" })
	// These fail only for a Droplet without networks.
	d.PrivateIPv4, _ = w.PrivateIPv4()
	d.PublicIPv4, _ = w.PublicIPv4()
	d.PublicIPv6, _ = w.PublicIPv6()
	return d, nil
}
