package doapi

import (
	"context"
	"sync/atomic"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// priorityKey holds a func() Priority, because that of a shared read can change while it waits.
type priorityKey struct{}

// WithPriority marks the calls made under a context. The default is ForUsers.
func WithPriority(ctx context.Context, p model.Priority) context.Context {
	return WithPriorityFunc(ctx, func() model.Priority { return p })
}

// WithPriorityFunc is WithPriority for work that can become more urgent while it waits.
func WithPriorityFunc(ctx context.Context, current func() model.Priority) context.Context {
	return context.WithValue(ctx, priorityKey{}, current)
}

// PriorityOf is the priority that calls made under a context have now.
func PriorityOf(ctx context.Context) model.Priority {
	current, ok := ctx.Value(priorityKey{}).(func() model.Priority)
	if ok {
		return current()
	}
	return model.ForUsers
}

// Callers are those who wait for a shared read. They lend it their priority,
// so that an urgent one is not held up by whoever happened to start it.
type Callers struct {
	waiting [model.ForDrift + 1]atomic.Int32
}

// Join counts a caller until it calls leave. Calls made under the context
// returned have the priority of the most urgent caller.
func (c *Callers) Join(ctx context.Context) (shared context.Context, leave func()) {
	own := PriorityOf(ctx)
	c.waiting[own].Add(1)
	return context.WithValue(ctx, priorityKey{}, func() model.Priority {
		for p := range own {
			if c.waiting[p].Load() > 0 {
				return p
			}
		}
		return min(own, PriorityOf(ctx))
	}), func() { c.waiting[own].Add(-1) }
}
