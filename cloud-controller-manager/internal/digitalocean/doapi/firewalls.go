package doapi

import (
	"context"
	"fmt"
	"net/url"
	"slices"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// ListFirewalls returns the account's firewalls.
func (c *Client) ListFirewalls(ctx context.Context) ([]*model.DropletFirewall, error) {
	op := operation{"list_firewalls", "firewall:read"}
	all, _, err := getAll(ctx, c, op, MaxPage, c.godo.Firewalls.List, firewallFromWire)
	return all, err
}

// FirewallNamed returns the firewall with exactly that name, or nil.
func (c *Client) FirewallNamed(ctx context.Context, name string) (*model.DropletFirewall, error) {
	all, err := c.ListFirewalls(ctx)
	for _, firewall := range all {
		if firewall.Name == name {
			return firewall, nil
		}
	}
	if slices.ContainsFunc(all, func(f *model.DropletFirewall) bool { return f.Name == "" }) {
		return nil, apierr.Unsettled("list_firewalls", "the reply leaves out a firewall's name")
	}
	return nil, err
}

// GetFirewall returns one firewall.
func (c *Client) GetFirewall(ctx context.Context, id string) (*model.DropletFirewall, error) {
	op := operation{"get_firewall", "firewall:read"}
	return c.oneFirewall(ctx, op, id, func(ctx context.Context) (*godo.Firewall, *godo.Response, error) {
		return c.godo.Firewalls.Get(ctx, url.PathEscape(id))
	})
}

// SaveFirewall replaces the firewall of that ID or, without one, creates it.
func (c *Client) SaveFirewall(ctx context.Context, f model.DropletFirewall) (*model.DropletFirewall, error) {
	if f.ID == "" {
		op := operation{"create_firewall", "firewall:create"}
		return c.oneFirewall(ctx, op, "", func(ctx context.Context) (*godo.Firewall, *godo.Response, error) {
			return c.godo.Firewalls.Create(ctx, firewallToWire(f))
		})
	}
	op := operation{"update_firewall", "firewall:update"}
	return c.oneFirewall(ctx, op, f.ID, func(ctx context.Context) (*godo.Firewall, *godo.Response, error) {
		return c.godo.Firewalls.Update(ctx, url.PathEscape(f.ID), firewallToWire(f))
	})
}

func (c *Client) oneFirewall(ctx context.Context, op operation, want string,
	send func(context.Context) (*godo.Firewall, *godo.Response, error),
) (*model.DropletFirewall, error) {
	var firewall *model.DropletFirewall
	err := c.call(ctx, op, nil, func(ctx context.Context) (*godo.Response, error) {
		wire, resp, err := send(ctx)
		if err != nil {
			return resp, err
		}
		firewall, err = firewallFromWire(wire)
		if err == nil && want != "" && firewall.ID != want {
			err = fmt.Errorf("%w: it is about another firewall", errMalformed)
		}
		return resp, err
	})
	if err != nil {
		return nil, err
	}
	return firewall, nil
}
