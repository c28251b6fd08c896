package doapi

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
)

// Guard fails unless a token may change the account that it opens. It may read from the API.
type Guard func(context.Context, Generation) error

// GuardWrites makes every write pass a guard first. Call it before the Client is in use.
func (c *Client) GuardWrites(guard Guard) { c.guard = guard }

// MayWrite fails as a write would, if the guard would stop one now.
func (c *Client) MayWrite(ctx context.Context) error {
	_, err := c.approve(ctx, operation{name: "a write"})
	return err
}

// changes reports whether an operation may change the account. One of an unknown kind may.
func (op operation) changes() bool {
	verb, _, _ := strings.Cut(op.name, "_")
	return verb != "get" && verb != "list" && verb != "find" && verb != "validate"
}

// approvedKey holds the Generation that the guard has let through.
type approvedKey struct{}

// approve asks the guard, and returns the context to send the write under.
func (c *Client) approve(ctx context.Context, op operation) (context.Context, error) {
	if c.guard == nil || !op.changes() {
		return ctx, nil
	}
	token := c.token.generation()
	err := c.guard(ctx, token)
	if err == nil {
		return context.WithValue(ctx, approvedKey{}, token), nil
	}
	// The guard's own read may have been refused. That must not look like a refusal of the write, so only failures that
	// concern every call keep their kind.
	if apierr.Is(err, apierr.Unavailable) || apierr.Is(err, apierr.Throttled) || apierr.Is(err, apierr.Unauthorized) {
		failure := *apierr.Of(err)
		failure.Unsent = true
		return ctx, &failure
	}
	return ctx, &apierr.Error{
		Kind:      apierr.Unverified,
		Message:   strings.TrimSuffix(err.Error(), "."),
		Operation: op.name,
		Scope:     op.scope,
		Unsent:    true,
		Err:       err,
	}
}

var errTokenChanged = errors.New("the token has changed since its account was checked")

// approvedToken stops a write whose token was swapped while it waited for its turn.
// It must come after the transport that puts the token in the request.
type approvedToken struct {
	http.RoundTripper
	token *Token
}

func (a approvedToken) RoundTrip(req *http.Request) (*http.Response, error) {
	approved, ok := req.Context().Value(approvedKey{}).(Generation)
	if ok && approved != a.token.generation() {
		if req.Body != nil {
			_ = req.Body.Close()
		}
		return nil, errTokenChanged
	}
	return a.RoundTripper.RoundTrip(req)
}
