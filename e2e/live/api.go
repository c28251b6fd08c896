package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/digitalocean/godo"
)

const (
	lbsPath = "/v2/load_balancers"
	// patience is how long anything may take, provisioning included.
	patience = 15 * time.Minute
)

// api makes raw calls, because godo hides the difference between an absent field and an empty one.
type api struct{ client *http.Client }

func newAPI(g *guard) api { return api{&http.Client{Transport: g, Timeout: time.Minute}} }

// body has the fields that matter here of any request or reply.
type body struct {
	Name         string              `json:"name"`
	Message      string              `json:"message"`
	LB           godo.LoadBalancer   `json:"load_balancer"`
	LBs          []godo.LoadBalancer `json:"load_balancers"`
	Droplet      godo.Droplet        `json:"droplet"`
	Certificate  godo.Certificate    `json:"certificate"`
	Certificates []godo.Certificate  `json:"certificates"`
	VPCs         []godo.VPC          `json:"vpcs"`
}

type reply struct {
	body
	status int
	raw    []byte
}

func (r reply) ok() bool   { return r.status < http.StatusMultipleChoices }
func (r reply) busy() bool { return strings.Contains(r.Message, "previous actions") }

func (r reply) String() string {
	if r.ok() {
		return "accepted"
	}
	return fmt.Sprintf("refused with %d: %s", r.status, r.Message)
}

// call returns the API's verdict on a request. A failure that is no verdict is an error.
func (a api) call(ctx context.Context, method, path string, request any) (r reply, err error) {
	var payload []byte
	if request != nil {
		if payload, err = json.Marshal(request); err != nil {
			return r, err
		}
	}
	sent, err := http.NewRequestWithContext(ctx, method, "http://account.invalid"+path, bytes.NewReader(payload))
	if err != nil {
		return r, err
	}
	sent.Header.Set("Content-Type", "application/json")
	response, err := a.client.Do(sent)
	if err != nil {
		return r, fmt.Errorf("%s %s: %w", method, path, errors.Unwrap(err))
	}
	defer response.Body.Close()
	r.status = response.StatusCode
	if r.raw, err = io.ReadAll(response.Body); err == nil && len(r.raw) > 0 {
		err = json.Unmarshal(r.raw, &r.body)
	}
	switch {
	case err != nil:
		return r, fmt.Errorf("%s %s: reading the reply (%d): %w", method, path, r.status, err)
	case r.status == http.StatusUnauthorized,
		r.status == http.StatusTooManyRequests,
		r.status >= http.StatusInternalServerError:
		return r, fmt.Errorf("%s %s: %s", method, path, r)
	}
	return r, nil
}

// must is call for a request that has to be accepted.
func (a api) must(ctx context.Context, method, path string, request any) (reply, error) {
	r, err := a.call(ctx, method, path, request)
	if err == nil && !r.ok() {
		err = fmt.Errorf("%s %s: %s", method, path, r)
	}
	return r, err
}

func (a api) droplet(ctx context.Context, id int) (godo.Droplet, error) {
	r, err := a.must(ctx, http.MethodGet, fmt.Sprint("/v2/droplets/", id), nil)
	if err == nil && r.Droplet.Region == nil {
		err = errors.New("it has no region")
	}
	if err != nil {
		return r.Droplet, fmt.Errorf("reading MOORING_LIVE_DROPLET with MOORING_LIVE_TOKEN: %w", err)
	}
	return r.Droplet, nil
}

func (a api) list(ctx context.Context) (all []godo.LoadBalancer, err error) {
	const size = 100
	for page := 1; ; page++ {
		r, err := a.must(ctx, http.MethodGet, fmt.Sprintf("%s?per_page=%d&page=%d", lbsPath, size, page), nil)
		if all = append(all, r.LBs...); err != nil || len(r.LBs) < size {
			return all, err
		}
	}
}

// active waits until the load balancer serves, and returns it.
func (a api) active(ctx context.Context, id string) (r reply, err error) {
	err = poll(ctx, id+" to be active", func(ctx context.Context) (err error) {
		r, err = a.must(ctx, http.MethodGet, lbsPath+"/"+id, nil)
		if err == nil && (r.LB.Status != "active" || r.LB.IP == "") {
			err = fmt.Errorf("it is %q", r.LB.Status)
		}
		return err
	})
	return r, err
}

// insist repeats a write for as long as the load balancer is busy, and returns the verdict.
func (a api) insist(ctx context.Context, method, path string, request godo.LoadBalancerRequest) (r reply, err error) {
	err = poll(ctx, path+" to take an update", func(ctx context.Context) (err error) {
		if r, err = a.call(ctx, method, path, &request); err == nil && r.busy() {
			err = errors.New(r.Message)
		}
		return err
	})
	return r, err
}

// poll repeats check, less and less often, until it passes.
func poll(ctx context.Context, what string, check func(context.Context) error) error {
	return pollFor(ctx, patience, what, check)
}

func pollFor(ctx context.Context, limit time.Duration, what string, check func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for wait := 100 * time.Millisecond; ; wait = min(2*wait, 5*time.Second) {
		err := check(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("gave up waiting for %s: %w", what, err)
		case <-time.After(wait):
		}
	}
}
