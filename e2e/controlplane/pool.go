package controlplane

import (
	"context"
	"errors"
	"runtime"
)

// Pool lends out control planes and reuses them, because starting one costs
// far more than wiping one.
type Pool struct {
	idle chan *Plane
	// running and starting are semaphores. Limiting simultaneous starts lets
	// the first borrowers get going early, and later ones reuse their planes.
	running, starting chan struct{}
}

// NewPool returns a pool that runs at most size control planes.
func NewPool(size int) *Pool {
	return &Pool{
		idle:     make(chan *Plane, size),
		running:  make(chan struct{}, size),
		starting: make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
}

// Get returns an empty control plane, waiting for one if all are lent out.
func (p *Pool) Get(ctx context.Context) (*Plane, error) {
	if plane, err := p.idleOr(ctx, p.running); plane != nil || err != nil {
		return plane, err
	}
	plane, err := p.idleOr(ctx, p.starting)
	if plane == nil && err == nil {
		plane, err = Start(ctx)
		<-p.starting
		if err == nil {
			return plane, nil
		}
	}
	<-p.running
	return plane, err
}

// idleOr returns an idle plane, or nil once it has acquired the semaphore.
func (p *Pool) idleOr(ctx context.Context, semaphore chan<- struct{}) (*Plane, error) {
	select {
	case plane := <-p.idle:
		return plane, nil
	default:
	}
	select {
	case plane := <-p.idle:
		return plane, nil
	case semaphore <- struct{}{}:
		return nil, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Put takes a control plane back. One that cannot be wiped is stopped.
func (p *Pool) Put(ctx context.Context, plane *Plane) error {
	if err := plane.Wipe(ctx); err != nil {
		defer func() { <-p.running }()
		return errors.Join(err, plane.Stop())
	}
	p.idle <- plane
	return nil
}

// Close stops the control planes, all of which must have been put back.
func (p *Pool) Close() error {
	var errs []error
	for len(p.idle) > 0 {
		errs = append(errs, (<-p.idle).Stop())
	}
	return errors.Join(errs...)
}
