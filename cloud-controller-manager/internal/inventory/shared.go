package inventory

import (
	"context"
	"sync"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/pace"
)

// hedgeAfter is how long a page may hang before a second one is sent beside it.
// Without that, one hung call would stall every Service.
const hedgeAfter = 3 * time.Second

// lastFailure lets one failed read answer for those that follow it closely.
type lastFailure struct {
	limit time.Duration
	err   error
	count int
	until time.Time
}

func (f *lastFailure) record(ctx context.Context, err error) {
	switch {
	case err == nil:
		f.err, f.count = nil, 0
	case ctx.Err() == nil: // a caller that gave up says nothing about the API
		f.count++
		f.err, f.until = err, time.Now().Add(pace.Backoff(f.count, f.limit))
	}
}

func (f *lastFailure) standing() error {
	if time.Now().Before(f.until) {
		return f.err
	}
	return nil
}

// sharedRead lets any number of callers share one read of a list.
type sharedRead struct {
	mu      sync.Mutex
	readAt  time.Time // when the newest successful read started
	failure lastFailure
	flying  int
	moved   time.Time     // when a read last started, or got a page
	landed  chan struct{} // closed when a read ends
}

func (s *sharedRead) lastRead() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.readAt
}

// ensure returns once a read that started at or after since has succeeded.
func (s *sharedRead) ensure(ctx context.Context, since time.Time, read func(context.Context) error) error {
	for ctx.Err() == nil {
		s.mu.Lock()
		if !s.readAt.IsZero() && !s.readAt.Before(since) {
			s.mu.Unlock()
			return nil
		}
		if err := s.failure.standing(); err != nil {
			s.mu.Unlock()
			return err
		}
		if s.landed == nil {
			s.landed = make(chan struct{})
		}
		if s.flying == 0 || s.flying == 1 && time.Since(s.moved) >= hedgeAfter {
			s.flying++
			s.moved = time.Now()
			go s.fly(ctx, s.moved, read)
		}
		landed, wait := s.landed, hedgeAfter
		if s.flying == 1 {
			wait -= time.Since(s.moved)
		}
		s.mu.Unlock()
		pace.Signal(landed).Wait(ctx, wait)
	}
	return ctx.Err()
}

func (s *sharedRead) fly(ctx context.Context, started time.Time, read func(context.Context) error) {
	err := read(doapi.WithProgress(ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.moved = time.Now()
	}))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.flying--
	if !started.Before(s.readAt) { // else a later read has overtaken this one
		s.failure.record(ctx, err)
		if err == nil {
			s.readAt = started
		}
	}
	close(s.landed)
	s.landed = make(chan struct{})
}
