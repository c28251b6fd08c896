// Package loop has what background loops are made of: waiting for a burst of changes, and retrying after a failure.
package loop

import (
	"context"
	"time"
)

// Sleep waits, and reports false if the context ended first.
func Sleep(ctx context.Context, d time.Duration) bool {
	Signal(nil).Wait(ctx, d)
	return ctx.Err() == nil
}

// Signal wakes one loop. Signals raised while it is busy merge into one.
type Signal chan struct{}

// NewSignal returns a Signal that has not been raised.
func NewSignal() Signal { return make(Signal, 1) }

// Raise never blocks.
func (s Signal) Raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Wait reports whether the signal came before the timeout and the context's end.
func (s Signal) Wait(ctx context.Context, timeout time.Duration) bool {
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	select {
	case <-s:
		return ctx.Err() == nil
	case <-timer.C:
	case <-ctx.Done():
	}
	return false
}

// Settle waits for a burst of signals to end. It returns once none has come for quiet, or after limit at the latest.
func (s Signal) Settle(ctx context.Context, quiet, limit time.Duration) {
	end := time.Now().Add(limit)
	for time.Now().Before(end) && s.Wait(ctx, min(quiet, time.Until(end))) {
		continue
	}
}
