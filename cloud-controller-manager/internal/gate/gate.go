// Package gate is a lock to hold across I/O: waiting for it ends with the context.
package gate

import "context"

// Gate admits one holder at a time.
type Gate chan struct{}

// New returns an open Gate.
func New() Gate { return make(Gate, 1) }

// Enter waits for the gate. On success the caller must Leave.
func (g Gate) Enter(ctx context.Context) error {
	select {
	case g <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// TryEnter takes the gate if it is free.
func (g Gate) TryEnter() bool {
	select {
	case g <- struct{}{}:
		return true
	default:
		return false
	}
}

// Leave frees the gate.
func (g Gate) Leave() { <-g }
