package doapi

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
)

// ListLBs returns the account's load balancers, and how many calls that took.
func (c *Client) ListLBs(ctx context.Context) (lbs []*cloud.LoadBalancer, pages int, err error) {
	op := operation{"list_load_balancers", "load_balancer:read"}
	err = c.lbPages.try(func(size int) (err error) {
		lbs, pages, err = getAll(ctx, c, op, size, c.godo.LoadBalancers.List, fromWire)
		return err
	})
	return lbs, pages, err
}

// LBsNamed returns the load balancers with a name, in any letter case that the API matches.
func (c *Client) LBsNamed(ctx context.Context, name string) ([]*cloud.LoadBalancer, error) {
	list := func(ctx context.Context, opts *godo.ListOptions) ([]godo.LoadBalancer, *godo.Response, error) {
		return c.godo.LoadBalancers.ListByNames(ctx, []string{name}, opts)
	}
	lbs, _, err := getAll(ctx, c, operation{"find_load_balancer", "load_balancer:read"}, MaxPage, list, fromWire)
	// The filter is undocumented, so it may be ignored.
	return slices.DeleteFunc(lbs, func(lb *cloud.LoadBalancer) bool { return !strings.EqualFold(lb.Name, name) }), err
}

// GetLB returns one load balancer.
func (c *Client) GetLB(ctx context.Context, id cloud.LBID) (*cloud.LoadBalancer, error) {
	return c.oneLB(ctx, operation{"get_load_balancer", "load_balancer:read"}, id, nil,
		func(ctx context.Context) (*godo.LoadBalancer, *godo.Response, error) {
			return c.godo.LoadBalancers.Get(ctx, url.PathEscape(string(id)))
		})
}

// CreateLB sends one create request.
func (c *Client) CreateLB(ctx context.Context, spec cloud.Spec, tags []string, fence Fence) (*cloud.LoadBalancer, error) {
	request := toWire(spec)
	request.Tags, request.IP = tags, spec.RequestedIP
	lb, err := c.oneLB(ctx, operation{"create_load_balancer", "load_balancer:create"}, "", fence,
		func(ctx context.Context) (*godo.LoadBalancer, *godo.Response, error) {
			return c.godo.LoadBalancers.Create(ctx, request)
		})
	return asSent(lb, spec), err
}

// UpdateLB replaces a load balancer's settings.
func (c *Client) UpdateLB(ctx context.Context, id cloud.LBID, spec cloud.Spec, fence Fence) (*cloud.LoadBalancer, error) {
	lb, err := c.oneLB(ctx, operation{"update_load_balancer", "load_balancer:update"}, id, fence,
		func(ctx context.Context) (*godo.LoadBalancer, *godo.Response, error) {
			return c.godo.LoadBalancers.Update(ctx, url.PathEscape(string(id)), toWire(spec))
		})
	return asSent(lb, spec), err
}

// asSent gives the reply to a write the cipher policy that was sent, if it does not echo one.
func asSent(lb *cloud.LoadBalancer, spec cloud.Spec) *cloud.LoadBalancer {
	if lb != nil && lb.Ciphers == "" {
		lb.Ciphers = spec.Ciphers
	}
	return lb
}

// DeleteLB deletes a load balancer. Success proves that it is gone.
func (c *Client) DeleteLB(ctx context.Context, id cloud.LBID, fence Fence) error {
	return c.call(ctx, operation{"delete_load_balancer", "load_balancer:delete"}, fence, func(ctx context.Context) (*godo.Response, error) {
		resp, err := c.godo.LoadBalancers.Delete(ctx, url.PathEscape(string(id)))
		if err == nil && resp.StatusCode != http.StatusNoContent {
			err = fmt.Errorf("%w: a deletion is confirmed by 204", errMalformed)
		}
		return resp, err
	})
}

// ValidateLB asks whether the API would accept a spec, as an update of id or, without one, as a create.
func (c *Client) ValidateLB(ctx context.Context, id cloud.LBID, spec cloud.Spec) error {
	request := toWire(spec)
	request.ValidateOnly = true
	method, path, scope := http.MethodPut, "/v2/load_balancers/"+url.PathEscape(string(id)), "load_balancer:update"
	if id == "" {
		method, path, scope = http.MethodPost, "/v2/load_balancers", "load_balancer:create"
		request.IP = spec.RequestedIP
	}
	return c.call(ctx, operation{"validate_load_balancer", scope}, nil, func(ctx context.Context) (*godo.Response, error) {
		req, err := c.godo.NewRequest(ctx, method, path, request)
		if err != nil {
			return nil, err
		}
		return c.godo.Do(ctx, req, io.Discard) // the body of a success is unspecified
	})
}

func (c *Client) oneLB(ctx context.Context, op operation, want cloud.LBID, fence Fence,
	send func(context.Context) (*godo.LoadBalancer, *godo.Response, error),
) (*cloud.LoadBalancer, error) {
	var lb *cloud.LoadBalancer
	err := c.call(ctx, op, fence, func(ctx context.Context) (*godo.Response, error) {
		wire, resp, err := send(ctx)
		if err != nil {
			return resp, err
		}
		if lb, err = fromWire(wire); err == nil && want != "" && lb.ID != want {
			err = fmt.Errorf("%w: it is about another load balancer", errMalformed)
		}
		return resp, err
	})
	if err != nil {
		return nil, err
	}
	return lb, nil
}
