// Package doapi is the only door to the DigitalOcean API. Every call passes one
// budget, has a deadline, and fails with a typed error that never holds the token.
package doapi

import (
	"context"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/digitalocean/godo"
	"golang.org/x/oauth2"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/version"
)

// Deadline bounds every call, from the moment the budget admits it.
const Deadline = 20 * time.Second

// Options configure a Client. Only Token is required.
type Options struct {
	Token   *Token
	BaseURL string
	// QPS is a fixed cap on requests; zero means none.
	QPS       float64
	Transport http.RoundTripper
	// WrapTransport, if set, gets between the client and its transport.
	WrapTransport func(http.RoundTripper) http.RoundTripper
	// Observe is told of every request that was sent.
	Observe func(Call)
}

// Call describes a finished request.
type Call struct {
	Operation string
	// Failure is empty on success.
	Failure apierr.Kind
	// Status is the HTTP status, or zero without a reply.
	Status   int
	Duration time.Duration
}

// Client calls the API.
type Client struct {
	godo    *godo.Client
	token   *Token
	budget  *budget
	observe func(Call)
	guard   Guard
	lbPages pageSize
	// projectRefused is set once the API has refused an update for repeating the project.
	projectRefused atomic.Bool
}

// New returns a Client. It makes no request.
func New(o Options) (*Client, error) {
	if o.Transport == nil {
		o.Transport = newTransport()
	}
	if o.WrapTransport != nil {
		o.Transport = o.WrapTransport(o.Transport)
	}
	if o.Observe == nil {
		o.Observe = func(Call) {}
	}
	httpClient := &http.Client{
		Transport: &oauth2.Transport{Source: o.Token, Base: approvedToken{checkedReplies{o.Transport}, o.Token}},
		// The transport would hand the token to wherever a redirect points.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	// godo's retries stay off: they would repeat a POST whose reply was lost.
	opts := []godo.ClientOpt{godo.SetUserAgent("mooring/" + version.Version())}
	if o.BaseURL != "" {
		opts = append(opts, godo.SetBaseURL(o.BaseURL))
	}
	client, err := godo.New(httpClient, opts...)
	if err != nil {
		return nil, fmt.Errorf("creating the DigitalOcean client: %w", err)
	}
	return &Client{godo: client, token: o.Token, budget: newBudget(o.QPS), observe: o.Observe}, nil
}

func newTransport() *http.Transport {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 16
	// All calls share one HTTP/2 connection, which a call's deadline does not close. If it dies
	// silently, only a ping finds out before TCP gives up, minutes later.
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: Deadline / 2, PingTimeout: Deadline / 4}
	return transport
}

// TokenGeneration changes whenever the token does.
func (c *Client) TokenGeneration() Generation { return c.token.generation() }

// Allowance is how many requests the API last said were left this hour.
func (c *Client) Allowance() (remaining int, known bool) {
	remaining, limit := c.budget.allowance()
	return remaining, limit > 0
}

// AllowanceShare is Allowance as a share of the hour's limit.
func (c *Client) AllowanceShare() (share float64, known bool) {
	remaining, limit := c.budget.allowance()
	return float64(remaining) / float64(max(limit, 1)), limit > 0
}

// Fence runs after the budget has admitted a write and inside the write's
// deadline, so that no wait can come between the two. An error stops the write.
type Fence func(ctx context.Context) error

// Reserve queues for the allowance of one write, without waiting. When several writes arrive together, the one with
// the earliest seniority goes first. onReady must not block. The caller must Cancel the ticket when it is done.
func (c *Client) Reserve(priority func() model.Priority, seniority time.Time, onReady func()) *Ticket {
	c.budget.use(c.token.generation())
	return c.budget.reserve(priority, seniority, onReady)
}

type ticketKey struct{}

// WithTicket has the first write under a context use a ticket that is ready.
func WithTicket(ctx context.Context, t *Ticket) context.Context {
	return context.WithValue(ctx, ticketKey{}, t)
}

type traceKey struct{}

// WithTrace reports on the calls that are made under a context. sent is called when the budget has admitted a call.
// The function that it returns is called when that call has ended.
func WithTrace(ctx context.Context, sent func() (ended func())) context.Context {
	outer, nested := ctx.Value(traceKey{}).(func() func())
	if !nested {
		return context.WithValue(ctx, traceKey{}, sent)
	}
	return context.WithValue(ctx, traceKey{}, func() func() {
		outerEnded, ended := outer(), sent()
		return func() {
			ended()
			outerEnded()
		}
	})
}

// operation names a kind of call, for metrics and for messages.
type operation struct {
	name  string
	scope string // the token scope that it needs
}

// call sends one request. An error from send with a 2xx response means a malformed reply.
func (c *Client) call(
	ctx context.Context,
	op operation,
	fence Fence,
	send func(context.Context) (*godo.Response, error),
) error {
	ctx, err := c.approve(ctx, op)
	if err != nil {
		return err
	}
	c.budget.use(c.token.generation())
	ticket, _ := ctx.Value(ticketKey{}).(*Ticket)
	hasTicket := ticket != nil && op.changes() && ticket.Ready()
	if !hasTicket {
		ticket, err = c.budget.acquire(ctx)
		if err != nil {
			return &apierr.Error{
				Kind:      apierr.Throttled,
				Message:   "the API allowance is used up for now",
				Operation: op.name,
				Unsent:    true,
				Err:       err,
			}
		}
	}
	defer ticket.Cancel()
	ctx, cancel := context.WithTimeout(ctx, Deadline)
	defer cancel()
	if fence != nil {
		if err := fence(ctx); err != nil {
			return err
		}
	}

	sent, ok := ctx.Value(traceKey{}).(func() func())
	if ok {
		ended := sent()
		defer ended()
	}
	ticket.send()
	start := time.Now()
	resp, err := send(ctx)
	call := Call{Operation: op.name, Duration: time.Since(start)}
	var rate godo.Rate
	defer func() { ticket.use(rate) }()
	if resp != nil {
		call.Status = resp.StatusCode
		rate = hourlyRate(resp)
	}
	if err == nil {
		c.observe(call)
		klog.FromContext(ctx).V(4).Info("Called DigitalOcean", "operation", op.name, "duration", call.Duration)
		return nil
	}

	failure := classify(op, resp, err)
	failure.Message = c.token.redact(failure.Message)
	failure.RequestID = c.token.redact(failure.RequestID)
	if failure.RetryAfter > 0 {
		c.budget.pause(failure.RetryAfter)
	}
	call.Failure = failure.Kind
	c.observe(call)
	klog.FromContext(ctx).V(2).Info("DigitalOcean call failed", "operation", op.name, "err", failure)
	return failure
}
