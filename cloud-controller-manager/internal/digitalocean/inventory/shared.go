package inventory

import (
	"context"
	"sync"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

// hedgeAfter is how long a page may hang before a second one is sent beside it. Without
// that, one hung call would stall every Service. Waiting for the budget is not hanging.
const hedgeAfter = 3 * time.Second

// lastFailure lets one failed read answer for those that follow it closely.
type lastFailure struct {
	limit    time.Duration
	err      error
	count    int
	until    time.Time
	priority model.Priority
}

func (f *lastFailure) record(ctx context.Context, err error) {
	switch {
	case err == nil:
		f.err, f.count = nil, 0
	case ctx.Err() == nil: // a caller that gave up says nothing about the API
		f.count++
		f.priority = doapi.PriorityOf(ctx)
		f.err, f.until = err, time.Now().Add(apierr.Backoff(f.count, f.limit))
	}
}

func (f *lastFailure) standing(ctx context.Context) error {
	// The allowance that ran out for one priority may not have for those above it.
	outranked := apierr.Is(f.err, apierr.Throttled) && doapi.PriorityOf(ctx) < f.priority
	if time.Now().Before(f.until) && !outranked {
		return f.err
	}
	return nil
}

// sharedRead lets any number of callers share one read of a list.
type sharedRead struct {
	callers doapi.Callers

	mu         sync.Mutex
	readAt     time.Time // when the newest successful read started
	failure    lastFailure
	flying     int
	unanswered int           // requests that have been sent
	moved      time.Time     // when one was last sent, or ended
	landed     chan struct{} // closed when a read ends
}

func (s *sharedRead) lastRead() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.readAt
}

func (s *sharedRead) lastError() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failure.err
}

// ensure returns once a read that started at or after since has succeeded.
func (s *sharedRead) ensure(ctx context.Context, since time.Time, read func(context.Context) error) error {
	ctx, leave := s.callers.Join(ctx)
	defer leave()
	for ctx.Err() == nil {
		s.mu.Lock()
		if !s.readAt.IsZero() && !s.readAt.Before(since) {
			s.mu.Unlock()
			return nil
		}
		if err := s.failure.standing(ctx); err != nil {
			s.mu.Unlock()
			return err
		}
		if s.landed == nil {
			s.landed = make(chan struct{})
		}
		var hung time.Duration
		if s.flying == 1 && s.unanswered > 0 {
			hung = time.Since(s.moved)
		}
		landed, wait := s.landed, hedgeAfter-hung
		if s.flying == 0 || wait <= 0 {
			s.flying++
			wait = hedgeAfter
			go s.fly(ctx, time.Now(), read)
		}
		s.mu.Unlock()
		loop.Signal(landed).Wait(ctx, wait)
	}
	return ctx.Err()
}

func (s *sharedRead) fly(ctx context.Context, started time.Time, read func(context.Context) error) {
	move := func(unanswered int) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.unanswered += unanswered
		s.moved = time.Now()
	}
	err := read(doapi.WithTrace(ctx, func() func() {
		move(1)
		return func() { move(-1) }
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
