package doapi

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const lbsPath = "/v2/load_balancers"

func lbPath(id model.LBID) string { return lbsPath + "/" + url.PathEscape(string(id)) }

// ListLBs returns the account's load balancers, and how many calls that took.
func (c *Client) ListLBs(ctx context.Context) (lbs []*model.LoadBalancer, pages int, err error) {
	op := operation{"list_load_balancers", "load_balancer:read"}
	err = c.lbPages.try(func(size int) (err error) {
		lbs, pages, err = getAll(ctx, c, op, size, c.listLBs(url.Values{}), dropletLists{}.fromWire)
		return err
	})
	return lbs, pages, err
}

// LBsNamed returns the load balancers with a name, in any letter case that the API matches.
func (c *Client) LBsNamed(ctx context.Context, name string) ([]*model.LoadBalancer, error) {
	op := operation{"find_load_balancer", "load_balancer:read"}
	lbs, _, err := getAll(ctx, c, op, MaxPage, c.listLBs(url.Values{"names": {name}}), dropletLists{}.fromWire)
	// The filter is undocumented, so it may be ignored.
	return slices.DeleteFunc(lbs, func(lb *model.LoadBalancer) bool { return !strings.EqualFold(lb.Name, name) }), err
}

func (c *Client) listLBs(query url.Values) lister[lbReply] {
	// A page can have megabytes, so one buffer serves all the pages.
	var body bytes.Buffer
	return func(ctx context.Context, page *godo.ListOptions) ([]lbReply, *godo.Response, error) {
		query.Set("page", strconv.Itoa(page.Page))
		query.Set("per_page", strconv.Itoa(page.PerPage))
		var reply struct {
			LBs   []lbReply   `json:"load_balancers"`
			Links *godo.Links `json:"links"`
			Meta  *godo.Meta  `json:"meta"`
		}
		body.Reset()
		resp, err := c.do(ctx, http.MethodGet, lbsPath+"?"+query.Encode(), nil, &body)
		if err != nil {
			return nil, resp, err
		}
		if err := json.Unmarshal(body.Bytes(), &reply); err != nil {
			return nil, resp, fmt.Errorf("%w: %w", errMalformed, err)
		}
		resp.Links, resp.Meta = reply.Links, reply.Meta
		return reply.LBs, resp, nil
	}
}

// GetLB returns one load balancer.
func (c *Client) GetLB(ctx context.Context, id model.LBID) (*model.LoadBalancer, error) {
	return c.oneLB(ctx, operation{"get_load_balancer", "load_balancer:read"}, http.MethodGet, id, nil, nil)
}

// CreateLB sends one create request.
func (c *Client) CreateLB(
	ctx context.Context,
	spec model.Spec,
	tags []string,
	fence Fence,
) (*model.LoadBalancer, error) {
	op := operation{"create_load_balancer", "load_balancer:create"}
	lb, err := c.oneLB(ctx, op, http.MethodPost, "", toCreate(spec, tags), fence)
	return asSent(lb, spec), err
}

// UpdateLB replaces the settings of a live load balancer.
func (c *Client) UpdateLB(ctx context.Context, live *model.LoadBalancer, spec model.Spec) (*model.LoadBalancer, error) {
	var lb *model.LoadBalancer
	err := c.asUpdate(live, spec, func(request *godo.LoadBalancerRequest) (err error) {
		op := operation{"update_load_balancer", "load_balancer:update"}
		lb, err = c.oneLB(ctx, op, http.MethodPut, live.ID, request, nil)
		return err
	})
	return asSent(lb, spec), err
}

// asUpdate repeats the live project in a request, because leaving it out may reset it.
// If the API refuses that, this request and later ones go without.
func (c *Client) asUpdate(live *model.LoadBalancer, spec model.Spec, send func(*godo.LoadBalancerRequest) error) error {
	request := toWire(spec)
	if spec.Project == "" || spec.Project != live.Project {
		return send(request)
	}
	if !c.projectRefused.Load() {
		err := send(request)
		refusesProject := apierr.Is(err, apierr.Invalid) && apierr.Of(err).Mentions("project")
		if !refusesProject {
			return err
		}
	}
	request.ProjectID = ""
	err := send(request)
	if err == nil {
		c.projectRefused.Store(true)
	}
	return err
}

// asSent fills in what the reply to a write leaves out, such as the name or the size, from the request.
func asSent(lb *model.LoadBalancer, spec model.Spec) *model.LoadBalancer {
	if lb != nil {
		lb.FillIn(spec)
	}
	return lb
}

// DeleteLB deletes a load balancer. Success proves that it is gone.
func (c *Client) DeleteLB(ctx context.Context, id model.LBID, fence Fence) error {
	op := operation{"delete_load_balancer", "load_balancer:delete"}
	return c.call(ctx, op, fence, func(ctx context.Context) (*godo.Response, error) {
		return confirmed(c.do(ctx, http.MethodDelete, lbPath(id), nil, nil))
	})
}

// RemoveBackends takes Droplets off a load balancer. Unlike an update, it is sure to leave one empty.
func (c *Client) RemoveBackends(ctx context.Context, id model.LBID, droplets []model.DropletID) error {
	op := operation{"remove_droplets", "load_balancer:update"}
	return c.call(ctx, op, nil, func(ctx context.Context) (*godo.Response, error) {
		ids := toWire(model.Spec{Backends: model.Backends{Droplets: droplets}}).DropletIDs
		return confirmed(c.godo.LoadBalancers.RemoveDroplets(ctx, url.PathEscape(string(id)), ids...))
	})
}

// ValidateLB asks whether the API would accept a spec, as an update of live or, without that, as a create.
func (c *Client) ValidateLB(ctx context.Context, live *model.LoadBalancer, spec model.Spec) error {
	validate := func(method, path, scope string, request *godo.LoadBalancerRequest) error {
		request.ValidateOnly = true
		op := operation{"validate_load_balancer", scope}
		return c.call(ctx, op, nil, func(ctx context.Context) (*godo.Response, error) {
			return c.do(ctx, method, path, request, io.Discard) // the body of a success is unspecified
		})
	}
	if live == nil {
		return validate(http.MethodPost, lbsPath, "load_balancer:create", toCreate(spec, nil))
	}
	return c.asUpdate(live, spec, func(request *godo.LoadBalancerRequest) error {
		return validate(http.MethodPut, lbPath(live.ID), "load_balancer:update", request)
	})
}

// oneLB makes a call that is answered with a load balancer. Only a create has no ID.
func (c *Client) oneLB(
	ctx context.Context,
	op operation,
	method string,
	id model.LBID,
	request *godo.LoadBalancerRequest,
	fence Fence,
) (*model.LoadBalancer, error) {
	path := lbsPath
	if id != "" {
		path = lbPath(id)
	}
	var lb *model.LoadBalancer
	err := c.call(ctx, op, fence, func(ctx context.Context) (*godo.Response, error) {
		var reply struct {
			LB *lbReply `json:"load_balancer"`
		}
		resp, err := c.do(ctx, method, path, request, &reply)
		if err != nil {
			return resp, err
		}
		lb, err = dropletLists{}.fromWire(reply.LB)
		if err == nil && id != "" && lb.ID != id {
			err = fmt.Errorf("%w: it is about another load balancer", errMalformed)
		}
		return resp, err
	})
	if err != nil {
		return nil, err
	}
	return lb, nil
}

func (c *Client) do(
	ctx context.Context,
	method, path string,
	request *godo.LoadBalancerRequest,
	reply any,
) (*godo.Response, error) {
	var body any // godo would encode a nil pointer as null
	if request != nil {
		body = bodyOf(request)
	}
	req, err := c.godo.NewRequest(ctx, method, path, body)
	if err != nil {
		return nil, err
	}
	return c.godo.Do(ctx, req, reply)
}
