package dosim

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ErrDropped is the in-memory transport's error for a dropped connection.
var ErrDropped = fmt.Errorf("connection dropped: %w", io.ErrUnexpectedEOF)

// response is what goes on the wire.
type response struct {
	status  int
	header  http.Header
	body    []byte
	message string // of an error, for the log
}

// exchange is one request on its way through the simulator.
type exchange struct {
	call
	sim     *Sim
	header  http.Header
	latency time.Duration
}

// serve answers a request. An error means that the client gets no reply.
func (s *Sim) serve(r *http.Request) (response, error) {
	ctx := r.Context()
	req, err := readRequest(r)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return response{}, err
	}
	x, refusal := s.admit(req, r)
	s.runLateHooks()
	if err := sleep(ctx, x.latency/2); err != nil {
		return response{}, err
	}
	var res response
	if refusal != nil {
		res = x.failure(refusal)
	} else if res, err = x.run(ctx, s.faultsFor(x.snapshot())); err != nil {
		return response{}, err
	}
	if err := sleep(ctx, x.latency-x.latency/2); err != nil {
		return response{}, err
	}
	s.lock()
	defer s.unlock()
	req.Status, req.Message = res.status, res.message
	return res, nil
}

func readRequest(r *http.Request) (*Request, error) {
	req := &Request{Method: r.Method, Path: r.URL.Path, Query: r.URL.Query()}
	if secret, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		req.Token = secret
	}
	if r.Body != nil {
		var err error
		req.Body, err = io.ReadAll(r.Body)
		if err = errors.Join(err, r.Body.Close()); err != nil {
			return nil, fmt.Errorf("reading the request: %w", err)
		}
	}
	if parts := strings.Split(req.Path, "/"); len(parts) > 3 {
		req.ResourceID = parts[3]
	}
	if req.Method == http.MethodPost && req.Path == PathLBs ||
		req.Method == http.MethodPut && pathMatches(PathLB, req.Path) {
		var flags struct {
			ValidateOnly bool `json:"validate_only"`
		}
		req.ValidateOnly = json.Unmarshal(req.Body, &flags) == nil && flags.ValidateOnly
	}
	req.Write = req.Method != http.MethodGet && req.Method != http.MethodHead && !req.ValidateOnly
	return req, nil
}

// admit logs a request and checks its token and allowance.
func (s *Sim) admit(req *Request, r *http.Request) (*exchange, *apiError) {
	now := s.lock()
	defer s.unlock()
	req.Time = now
	req.ID = fmt.Sprintf("00000000-0000-4000-8000-%012d", len(s.log)+1)
	s.log = append(s.log, req)

	scheme := "http://"
	if r.TLS != nil || r.URL.Scheme == "https" {
		scheme = "https://"
	}
	x := &exchange{call: call{req: req, origin: scheme + r.Host}, sim: s, latency: s.cfg.Latency, header: http.Header{
		"Content-Type": {"application/json; charset=utf-8"},
		"Date":         {now.Add(s.cfg.ClockSkew).UTC().Format(http.TimeFormat)},
		"X-Request-Id": {req.ID},
	}}
	if pathMatches(PathMetadata, req.Path) {
		return x, nil
	}
	t := s.tokens[req.Token]
	if t == nil {
		return x, statusError(http.StatusUnauthorized)
	}
	x.Account, x.scopes, req.Account = t.account, t.scopes, t.account.uuid
	if !t.spend(&s.cfg, now, x.header) {
		req.Throttled = true
		return x, statusError(http.StatusTooManyRequests)
	}
	return x, nil
}

// run takes an admitted request through its hooks, its fault and its effect.
func (x *exchange) run(ctx context.Context, hits hits) (response, error) {
	var fault Fault
	if hits.fault != nil {
		fault = hits.fault.fault
		x.sim.lock()
		x.req.Faulted = true
		x.sim.unlock()
	}
	runHooks(hits.before, x.snapshot())
	if err := sleep(ctx, fault.Delay); err != nil {
		return response{}, err
	}

	var res response
	switch {
	case fault.EffectDelay > 0:
		x.delay(fault.EffectDelay, hits.after)
	case !fault.replacesReply() || fault.AfterEffect || fault.Truncate:
		res = x.applyNow()
		runHooks(hits.after, x.snapshot())
	}
	if hits.fault == nil {
		return res, nil
	}
	return hits.fault.spoil(ctx, x, res)
}

func (x *exchange) applyNow() response {
	now := x.sim.lock()
	defer x.sim.unlock()
	return x.apply(now)
}

// apply gives the request its effect. The lock must be held.
func (x *exchange) apply(now time.Time) response {
	if x.Account == nil {
		return x.metadata()
	}
	x.now = now
	rep, err := x.dispatch()
	if err != nil {
		return x.failure(err)
	}
	x.req.Effect = x.req.Write
	res := response{status: rep.status, header: x.header}
	if rep.body != nil {
		res.body = x.sim.omit(mustJSON(rep.body))
	}
	return res
}

func (x *exchange) metadata() response {
	var text string
	switch m := x.sim.cfg.Metadata; {
	case x.req.ResourceID == "region":
		text = m.Region
	case x.req.ResourceID == "id" && m.DropletID != 0:
		text = strconv.Itoa(m.DropletID)
	}
	x.header.Set("Content-Type", "text/plain; charset=utf-8")
	if text == "" {
		return response{status: http.StatusNotFound, header: x.header, body: []byte("not found")}
	}
	return response{status: http.StatusOK, header: x.header, body: []byte(text)}
}

func (x *exchange) failure(e *apiError) response {
	e.RequestID = x.req.ID
	return response{status: e.status, header: x.header, body: mustJSON(e), message: e.Message}
}

func (x *exchange) snapshot() Request {
	x.sim.lock()
	defer x.sim.unlock()
	return *x.req
}

// delayedEffect is a request that the API will act on later.
type delayedEffect struct {
	due   time.Time
	x     *exchange
	after []func(Request)
}

func (x *exchange) delay(d time.Duration, after []func(Request)) {
	s := x.sim
	now := s.lock()
	defer s.unlock()
	s.delayed = append(s.delayed, delayedEffect{now.Add(d), x, after})
	slices.SortStableFunc(s.delayed, func(a, b delayedEffect) int { return a.due.Compare(b.due) })
}

// applyDelayed applies what has come due, as of the time when it did. The
// hooks wait for the next request: a console call may hold a test's own lock.
func (s *Sim) applyDelayed(now time.Time) {
	for len(s.delayed) > 0 && !s.delayed[0].due.After(now) {
		d := s.delayed[0]
		s.delayed = s.delayed[1:]
		d.x.apply(d.due)
		s.lateHooks = append(s.lateHooks, func() { runHooks(d.after, d.x.snapshot()) })
	}
}

func (s *Sim) runLateHooks() {
	s.lock()
	hooks := s.lateHooks
	s.lateHooks = nil
	s.unlock()
	for _, hook := range hooks {
		hook()
	}
}

func runHooks(hooks []func(Request), r Request) {
	for _, hook := range hooks {
		hook(r)
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		timer := time.NewTimer(d)
		defer timer.Stop()
		select {
		case <-timer.C:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
