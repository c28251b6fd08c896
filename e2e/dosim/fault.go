package dosim

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"
)

// Fault says which requests go wrong, and how. Requests refused for their
// token or by the rate limiter meet no fault. If several faults hit a request,
// all their hooks run and the oldest that does more decides the reply.
type Fault struct {
	Match
	// Nth starts the fault at the nth matching request, counted from 1.
	Nth int
	// Count is how many requests it hits. Zero means one if Nth is set, and
	// otherwise, like Unlimited, all until it is removed.
	Count int
	// Probability, if set, is the chance of hitting each request.
	Probability float64

	// Status replaces the reply with the API's usual error, such as a spurious 404.
	Status int
	// Message replaces that error's text.
	Message string
	// Body replaces the reply's body, such as with "{}". Status then defaults to 200.
	Body string
	// Header is set on the reply.
	Header http.Header
	// Drop cuts the connection.
	Drop bool
	// Hang holds the request until the client gives up or the fault is removed, then drops it.
	Hang bool
	// AfterEffect applies the request before any of the above: a lost reply.
	// Without it they prevent the effect.
	AfterEffect bool
	// Truncate applies the request and sends the first half of the real body.
	Truncate bool
	// Delay adds latency before the effect.
	Delay time.Duration
	// EffectDelay applies the request this much later. Meanwhile the client
	// gets Status, Body or Hang if set, and otherwise a dropped connection.
	EffectDelay time.Duration

	// Before runs just before the request is applied or the fault prevents that.
	// To crash a client before a write, kill it here and set Drop.
	// Hooks run on the request's goroutine, and may block and call the Sim.
	Before func(Request)
	// After runs once the API has applied or refused the request (see
	// Request.Effect), before the reply is sent. For a delayed effect it runs
	// when the next request arrives.
	After func(Request)
}

func (f *Fault) replacesReply() bool { return f.Status != 0 || f.Body != "" || f.Drop || f.Hang }

func (f *Fault) onlyHooks() bool {
	return !f.replacesReply() && !f.Truncate && f.Delay == 0 && f.EffectDelay == 0 && f.Header == nil
}

// Injection is a fault in force.
type Injection struct {
	sim        *Sim
	fault      Fault
	seen, hits int
	removed    chan struct{}
}

// Inject puts a fault in force.
func (s *Sim) Inject(f Fault) *Injection {
	if f.Count == 0 && f.Nth > 0 {
		f.Count = 1
	}
	in := &Injection{sim: s, fault: f, removed: make(chan struct{})}
	s.lock()
	defer s.unlock()
	s.faults = append(s.faults, in)
	return in
}

// Before runs hook before every matching request. See [Fault.Before].
func (s *Sim) Before(m Match, hook func(Request)) *Injection {
	return s.Inject(Fault{Match: m, Before: hook})
}

// After runs hook after every matching request. See [Fault.After].
func (s *Sim) After(m Match, hook func(Request)) *Injection {
	return s.Inject(Fault{Match: m, After: hook})
}

// Hits is how many requests the fault has hit, so that a test can tell that it did.
func (in *Injection) Hits() int {
	in.sim.lock()
	defer in.sim.unlock()
	return in.hits
}

// Remove ends the fault and releases the requests that it hangs.
func (in *Injection) Remove() {
	in.sim.removeFaults(func(other *Injection) bool { return other == in })
}

// ClearFaults removes every fault but those that only run hooks.
func (s *Sim) ClearFaults() {
	s.removeFaults(func(in *Injection) bool { return !in.fault.onlyHooks() })
}

func (s *Sim) removeFaults(remove func(*Injection) bool) {
	s.lock()
	defer s.unlock()
	for _, in := range filter(s.faults, remove) {
		close(in.removed)
	}
	s.faults = slices.DeleteFunc(s.faults, remove)
}

// hits is what the faults in force do to one request.
type hits struct {
	fault         *Injection
	before, after []func(Request)
}

func (s *Sim) faultsFor(r Request) hits {
	s.lock()
	faults := slices.Clone(s.faults)
	s.unlock()
	// Match.If is the test's code, so it runs unlocked.
	faults = filter(faults, func(in *Injection) bool { return in.fault.matches(r) })

	s.lock()
	defer s.unlock()
	var h hits
	for _, in := range faults {
		f := &in.fault
		in.seen++
		shadowed := h.fault != nil && !f.onlyHooks()
		if shadowed && f.Before == nil && f.After == nil || !in.due() {
			continue
		}
		in.hits++
		if h.fault == nil && !f.onlyHooks() {
			h.fault = in
		}
		if f.Before != nil {
			h.before = append(h.before, f.Before)
		}
		if f.After != nil {
			h.after = append(h.after, f.After)
		}
	}
	return h
}

func (in *Injection) due() bool {
	f := &in.fault
	return in.seen >= f.Nth && (f.Count <= 0 || in.hits < f.Count) &&
		(f.Probability == 0 || in.sim.dice.Float64() < f.Probability)
}

// spoil turns the real response, if there is one, into the fault's.
func (in *Injection) spoil(ctx context.Context, x *exchange, res response) (response, error) {
	f := &in.fault
	switch {
	case f.Hang:
		select {
		case <-ctx.Done():
			return response{}, ctx.Err()
		case <-in.removed:
			return response{}, ErrDropped
		}
	case f.Drop, f.EffectDelay > 0 && !f.replacesReply():
		return response{}, ErrDropped
	case f.Body != "":
		res = response{status: cmp.Or(f.Status, http.StatusOK), header: x.header, body: []byte(f.Body)}
	case f.Status != 0:
		e := statusError(f.Status)
		e.Message = cmp.Or(f.Message, e.Message)
		res = x.failure(e)
	case f.Truncate:
		res.body = res.body[:len(res.body)/2]
	}
	for key, values := range f.Header {
		res.header[http.CanonicalHeaderKey(key)] = slices.Clone(values)
	}
	return res, nil
}
