package doapi

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const (
	perMinute = 250
	// window is a little over the API's minute, which starts when a request arrives, not when it leaves.
	window = time.Minute + time.Second
	// promoteAfter is how long a priority may go unserved before it moves up by one, so that no call waits for ever.
	promoteAfter = 15 * time.Second
	// reservePercent is how much of each limit a priority leaves unused for the one above it.
	reservePercent = 4
	// maxWait is longer than a full window. After it the call fails, so that the caller can report the delay.
	maxWait = window + promoteAfter
	// gather is how long a write waits for others when the allowance is nearly used up. The most senior then goes first.
	gather = 500 * time.Millisecond
	// A write that has had to queue reads again before it is sent. So that allowance is left for those reads, only
	// maxPreparing such writes are admitted at a time. One that takes longer than slowPreparation holds up no other.
	maxPreparing    = 10
	slowPreparation = 3 * time.Second
)

// budget admits calls in bursts up to the API's limits, by priority.
type budget struct {
	spacing time.Duration // from DO_API_RATE_LIMIT_QPS

	mu    sync.Mutex
	token Generation  // whose allowance is counted
	sent  []time.Time // within the window, oldest first
	// unsent are the tickets that have been admitted, and whose calls have yet to leave. They count as if sent just now.
	unsent       []*Ticket
	lastAdmitted time.Time
	pausedUntil  time.Time
	// hourly is the API's own count, which includes other users of the token.
	hourly  godo.Rate
	waiting []*Ticket // oldest first
	served  [model.ForDrift + 1]time.Time
	timer   *time.Timer
	// started and finished count all calls.
	started, finished int
}

// Ticket is a place in the queue for the allowance, and once it is ready, the right to one call.
type Ticket struct {
	budget  *budget
	current func() model.Priority
	onReady func()
	// seniority orders the tickets of writes that arrive together: the earliest goes first.
	// Reads, which a write may be waiting for, have none and go ahead of them all.
	seniority time.Time

	// Guarded by budget.mu.
	priority model.Priority // as of the last look through the queue
	since    time.Time
	// Set on admission.
	admitted time.Time
	token    Generation
	finished int
	closed   bool
}

func (t *Ticket) isRead() bool { return t.seniority.IsZero() }

// mustReadAgain reports whether a write's read may be too old if it is admitted at some time.
func (t *Ticket) mustReadAgain(at time.Time) bool {
	return !t.isRead() && at.Sub(t.since) > model.Fresh
}

// Ready reports whether the ticket has been admitted, and is still unused.
func (t *Ticket) Ready() bool {
	t.budget.mu.Lock()
	defer t.budget.mu.Unlock()
	return !t.admitted.IsZero() && !t.closed
}

func (t *Ticket) isClosed() bool {
	t.budget.mu.Lock()
	defer t.budget.mu.Unlock()
	return t.closed
}

// Cancel leaves the queue, or gives back the allowance if no call was sent with it.
func (t *Ticket) Cancel() {
	if t.isClosed() {
		return
	}
	b := t.budget
	b.update(func() {
		b.waiting = without(b.waiting, t)
		b.unsent = without(b.unsent, t)
		isUnused := !t.closed && !t.admitted.IsZero()
		t.closed = true
		if !isUnused {
			return
		}
		b.started--
		if t.token == b.token {
			b.hourly.Remaining++
		}
	})
}

// send notes that the call leaves now. That is when the API's minute begins, however long ago the ticket was admitted.
func (t *Ticket) send() {
	b := t.budget
	b.update(func() { b.unsent, b.sent = without(b.unsent, t), append(b.sent, time.Now()) })
}

// use spends the ticket on a call that has ended, with the reply's headers if there was one.
func (t *Ticket) use(rate godo.Rate) {
	t.budget.update(func() {
		t.closed = true
		t.budget.follow(t, rate)
	})
}

// rank is a ticket's priority after promotion. Only the time since its priority was last served counts. Otherwise a
// long queue of unimportant calls would be promoted too, and would stay ahead of the urgent ones for ever.
func (b *budget) rank(w *Ticket, now time.Time) model.Priority {
	return w.priority - model.Priority(now.Sub(later(w.since, b.served[w.priority]))/promoteAfter)
}

func newBudget(qps float64) *budget {
	b := &budget{}
	if qps > 0 {
		b.spacing = time.Duration(float64(time.Second) / qps)
	}
	return b
}

// reserve queues a ticket. onReady must not block.
func (b *budget) reserve(priority func() model.Priority, seniority time.Time, onReady func()) *Ticket {
	t := &Ticket{budget: b, current: priority, onReady: onReady, seniority: seniority, since: time.Now()}
	b.update(func() { b.waiting = append(b.waiting, t) })
	return t
}

// acquire waits for a call's turn.
func (b *budget) acquire(ctx context.Context) (*Ticket, error) {
	ctx, cancel := context.WithTimeout(ctx, maxWait+b.spacing)
	defer cancel()
	ready := make(chan struct{})
	t := b.reserve(func() model.Priority { return PriorityOf(ctx) }, time.Time{}, func() { close(ready) })
	select {
	case <-ready:
		return t, nil
	case <-ctx.Done():
		t.Cancel()
		return nil, ctx.Err()
	}
}

func without(tickets []*Ticket, t *Ticket) []*Ticket {
	return slices.DeleteFunc(tickets, func(other *Ticket) bool { return other == t })
}

// use starts afresh when the token has changed: each has an allowance of its own.
func (b *budget) use(token Generation) {
	b.mu.Lock()
	isNew := token > b.token
	b.mu.Unlock()
	if !isNew {
		return
	}
	b.update(func() {
		if token > b.token {
			b.token, b.sent, b.pausedUntil, b.hourly = token, nil, time.Time{}, godo.Rate{}
		}
	})
}

// hourlyRate returns what a reply says of the hour's allowance, or zero. A 429 for the minute's limit also says that
// nothing remains, which is not true of the hour. It is recognised by its Retry-After header.
func hourlyRate(resp *godo.Response) godo.Rate {
	if resp.Header.Get("Retry-After") != "" || resp.Header.Get("Ratelimit-Remaining") == "" {
		return godo.Rate{}
	}
	return resp.Rate
}

// follow corrects our count by a reply's headers. They may or may not include the
// calls that overlapped this one, so they only give a range. The caller holds mu.
func (b *budget) follow(w *Ticket, rate godo.Rate) {
	b.finished++
	if rate.Limit > 0 && w.token == b.token {
		overlapping := b.started - w.finished - 1
		rate.Remaining = min(max(b.hourly.Remaining, rate.Remaining-overlapping), rate.Remaining)
		b.hourly = rate
	}
}

func (b *budget) pause(d time.Duration) {
	b.update(func() { b.pausedUntil = later(b.pausedUntil, time.Now().Add(d)) })
}

func (b *budget) allowance() (remaining, limit int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return max(b.hourly.Remaining, 0), b.hourly.Limit
}

// update makes a change, admits whoever can go, and arranges to look again.
func (b *budget) update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	if b.timer != nil {
		b.timer.Stop()
	}
	now := time.Now()
	for len(b.sent) > 0 && now.Sub(b.sent[0]) >= window {
		b.sent = b.sent[1:]
	}
	for len(b.waiting) > 0 {
		next, wait := b.next(now)
		if next == nil {
			// Within a second, because a promotion or a more urgent caller may open the way sooner.
			b.timer = time.AfterFunc(wait, func() { b.update(func() {}) })
			return
		}
		b.waiting = without(b.waiting, next)
		next.admitted, next.token, next.finished = now, b.token, b.finished
		b.started++
		b.served[next.priority] = now
		b.unsent, b.lastAdmitted = append(b.unsent, next), now
		b.pausedUntil = now.Add(b.spacing)
		b.hourly.Remaining--
		next.onReady()
	}
}

// next returns the most urgent ticket that may go now, or else how long it is until one may.
func (b *budget) next(now time.Time) (best *Ticket, wait time.Duration) {
	// While not even the most urgent call could go, there is no need to look through a long queue.
	untilAnyMayGo := b.opensAt(model.ForBackends, model.ForBackends, now).Sub(now)
	if untilAnyMayGo > 0 {
		return nil, min(untilAnyMayGo, time.Second)
	}
	for _, t := range b.waiting {
		t.priority = t.current()
	}

	// A promoted call may use the reserve for backend changes only while those are waiting too, or they could starve it.
	highest := model.ForUsers
	if slices.ContainsFunc(b.waiting, func(t *Ticket) bool { return t.priority == model.ForBackends }) {
		highest = model.ForBackends
	}
	wait = time.Second
	enoughArePreparing := b.preparing(now) >= maxPreparing
	for _, t := range b.waiting {
		if enoughArePreparing && t.mustReadAgain(now) {
			continue
		}
		rank := b.rank(t, now)
		inMinute, inHour := min(t.priority, max(rank, highest)), max(rank, model.ForBackends)
		until := b.opensAt(inMinute, inHour, now).Sub(now)
		if until > 0 {
			wait = min(wait, until)
			continue
		}
		if best == nil || b.goesBefore(t, best, now) {
			best = t
		}
	}
	if best == nil {
		return nil, wait
	}
	isNewWrite := !best.isRead() && now.Sub(best.since) < gather
	onlyLastReserveIsLeft := b.opensAt(model.ForUsers, model.ForUsers, now).After(now)
	if isNewWrite && onlyLastReserveIsLeft {
		return nil, gather - now.Sub(best.since)
	}
	return best, wait
}

// preparing counts the writes that have just been admitted after queueing, and have yet to be sent.
func (b *budget) preparing(now time.Time) (count int) {
	for _, t := range b.unsent {
		if t.mustReadAgain(t.admitted) && now.Sub(t.admitted) < slowPreparation {
			count++
		}
	}
	return count
}

// goesBefore reports whether a ticket overtakes one that joined the queue earlier.
func (b *budget) goesBefore(t, earlier *Ticket, now time.Time) bool {
	rank, earlierRank := b.rank(t, now), b.rank(earlier, now)
	if rank != earlierRank {
		return rank < earlierRank
	}
	arrivedTogether := t.since.Sub(earlier.since) <= 2*gather
	return t.seniority.Before(earlier.seniority) && (t.isRead() || arrivedTogether)
}

// opensAt returns when the next call may go. inMinute is its priority under the minute's limit, and inHour its
// priority under the hour's.
func (b *budget) opensAt(inMinute, inHour model.Priority, now time.Time) time.Time {
	at := b.pausedUntil
	reserve := func(limit int, p model.Priority) int { return limit * int(p) * reservePercent / 100 }
	over := len(b.sent) + len(b.unsent) - (perMinute - reserve(perMinute, inMinute))
	if over >= len(b.sent) {
		at = later(at, now.Add(window))
	} else if over >= 0 {
		at = later(at, b.sent[over].Add(window))
	}
	if b.hourly.Limit > 0 && b.hourly.Remaining <= reserve(b.hourly.Limit, inHour) {
		// Reset is when the oldest request expires, in whole seconds. Past it, the count is
		// stale: go on one call at a time, each of which brings a new one.
		at = later(at, b.hourly.Reset.Add(time.Second))
		at = later(at, b.lastAdmitted.Add(time.Hour/time.Duration(max(b.hourly.Limit, 3600))))
	}
	return at
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
