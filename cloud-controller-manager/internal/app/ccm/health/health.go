// Package health answers probes with the outcome of a check that is too expensive to run for each probe.
package health

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"
)

const checkTimeout = 10 * time.Second

// Handler answers 200 while check passes, else 500 with its error. An outcome stands for maxAge.
func Handler(check func(context.Context) error, maxAge time.Duration) http.Handler {
	return &cached{check: check, maxAge: maxAge}
}

type cached struct {
	check  func(context.Context) error
	maxAge time.Duration

	mu    sync.Mutex // held through a check, so that probes share it
	err   error
	until time.Time
}

func (c *cached) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := c.outcome(r.Context()); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	fmt.Fprintln(w, "ok")
}

func (c *cached) outcome(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !time.Now().Before(c.until) {
		// A probe that hangs up must not fail the ones after it.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), checkTimeout)
		defer cancel()
		c.err = c.check(ctx)
		c.until = time.Now().Add(c.maxAge)
	}
	return c.err
}
