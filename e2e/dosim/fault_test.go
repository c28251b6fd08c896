package dosim_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// onSockets returns a cloud whose client talks to it over loopback.
func onSockets(t *testing.T) cloud {
	t.Helper()
	sim := dosim.New(dosim.Config{})
	server := httptest.NewServer(sim)
	t.Cleanup(server.Close)
	api, err := godo.New(server.Client(), godo.SetBaseURL(server.URL),
		godo.SetRequestHeaders(map[string]string{"Authorization": "Bearer " + dosim.Token}))
	ok(t, err)
	return cloud{sim, t, api}
}

func TestFaultsOnBothTransports(t *testing.T) {
	for name, tc := range map[string]struct {
		fault  dosim.Fault
		err    string
		status int
		effect bool
	}{
		"status":          {dosim.Fault{Status: 503, Message: "down"}, "down", 503, false},
		"status after":    {dosim.Fault{Status: 500, AfterEffect: true}, "500", 500, true},
		"page of a proxy": {dosim.Fault{Status: 502, Body: "<html>"}, "502", 502, false},
		"dropped":         {dosim.Fault{Drop: true}, "EOF", 0, false},
		"lost reply":      {dosim.Fault{Drop: true, AfterEffect: true}, "EOF", 0, true},
		"truncated":       {dosim.Fault{Truncate: true}, "EOF", 202, true},
		"empty object":    {dosim.Fault{Body: "{}"}, "<nil>", 200, false},
	} {
		test := func(t *testing.T, c cloud) {
			c.Inject(tc.fault)
			lb, _, err := c.api.LoadBalancers.Create(t.Context(), request("web"))
			if lb != nil || !strings.Contains(fmt.Sprint(err), tc.err) {
				t.Errorf("got %v, %v; want no LB and %s", lb, err, tc.err)
			}
			r := c.Log()[0]
			equal(
				t,
				"status, fault, effect and LB",
				[]any{r.Status, r.Faulted, r.Effect, len(c.LBs()) == 1},
				[]any{tc.status, true, tc.effect, tc.effect},
			)
		}
		t.Run(name+" in memory", func(t *testing.T) { simulate(t, dosim.Config{}, test) })
		t.Run(name+" on sockets", func(t *testing.T) { test(t, onSockets(t)) })
	}
}

func TestDroppedGETIsNotQuietlyRepeated(t *testing.T) {
	c := onSockets(t)
	id := c.create("web").ID
	c.Inject(dosim.Fault{Count: 1, Drop: true})
	if c.tryGet(id) == nil {
		t.Errorf("the client saw no error:\n%s", c.Log())
	}
}

func TestWhichRequestsAFaultHits(t *testing.T) {
	for want, fault := range map[string]dosim.Fault{
		"xxxx": {Match: dosim.Match{Method: "GET", Path: dosim.PathLB, Token: dosim.Token}},
		"xx..": {Count: 2},
		"..x.": {Nth: 3},
		".xx.": {Nth: 2, Count: 2},
		".xxx": {Nth: 2, Count: dosim.Unlimited},
		"....": {Match: dosim.Match{Path: dosim.PathLBs}},
	} {
		simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
			id := c.create("web").ID
			fault.Status = http.StatusNotFound
			in := c.Inject(fault)
			equal(t, "failures", c.failures(id, 4), want)
			equal(t, "hits", in.Hits(), strings.Count(want, "x"))
			in.Remove()
			c.get(id)
		})
	}
}

// failures gets an LB n times, and marks each failure with an x.
func (c cloud) failures(id string, n int) string {
	marks := []byte(strings.Repeat(".", n))
	for i := range marks {
		if c.tryGet(id) != nil {
			marks[i] = 'x'
		}
	}
	return string(marks)
}

func TestASeedRepeats(t *testing.T) {
	run := func(seed uint64) (id, failures string) {
		simulate(t, dosim.Config{Seed: seed}, func(_ *testing.T, c cloud) {
			id = c.create("web").ID
			c.Inject(dosim.Fault{Status: 500, Probability: 0.5})
			failures = c.failures(id, 64)
		})
		return id, failures
	}
	id, failures := run(1)
	sameID, sameFailures := run(1)
	equal(t, "the same seed", []string{sameID, sameFailures}, []string{id, failures})
	otherID, otherFailures := run(2)
	equal(t, "another seed repeats", otherID == id || otherFailures == failures, false)
}

func TestHangHoldsOnlyItsOwnRequest(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		c.Inject(dosim.Fault{Match: dosim.Match{Writes: true}, Hang: true})
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		defer cancel()
		_, _, err := c.api.LoadBalancers.Create(ctx, request("web"))
		equal(t, "timed out", errors.Is(err, context.DeadlineExceeded), true)

		done := make(chan error)
		go func() { done <- c.tryCreate("web") }()
		synctest.Wait()
		equal(t, "listed meanwhile", len(c.list()), 0)
		c.ClearFaults()
		equal(t, "dropped on release", errors.Is(<-done, dosim.ErrDropped), true)
		c.create("web")
	})
}

func TestLatencyOverlaps(t *testing.T) {
	simulate(t, dosim.Config{Latency: time.Second}, func(t *testing.T, c cloud) {
		c.Inject(dosim.Fault{Delay: 2 * time.Second})
		start := time.Now()
		var wg sync.WaitGroup
		for range 10 {
			wg.Go(func() { _ = c.tryCreate("web") })
		}
		wg.Wait()
		equal(t, "time on the fake clock", time.Since(start), 3*time.Second)
		equal(t, "winners and losers", []int{len(c.Log().WithStatus(202)), len(c.Log().WithStatus(422))}, []int{1, 9})
	})
}

func TestDelayedEffect(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		var applied bool
		c.Inject(dosim.Fault{
			Count:       1,
			EffectDelay: 10 * time.Second,
			Status:      504,
			After:       func(r dosim.Request) { applied = r.Effect },
		})
		due := time.Now().Add(10 * time.Second)
		answered(t, c.tryCreate("web"), 504, "")
		time.Sleep(9 * time.Second)
		equal(t, "too early", len(c.list()), 0)
		time.Sleep(time.Minute)
		equal(t, "created", c.list()[0].Created, due.UTC().Format(time.RFC3339))
		equal(t, "the hook saw it", applied, true)
	})
}

func TestHooksSurroundTheEffect(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		var seen []string
		hook := func(r dosim.Request) { seen = append(seen, fmt.Sprint(len(c.LBs()), r.Effect)) }
		c.Before(dosim.Match{Writes: true}, hook)
		c.After(dosim.Match{Writes: true}, hook)
		c.ClearFaults()
		c.create("a")
		c.list()
		equal(t, "around a create", seen, []string{"0 false", "1 true"})

		ctx, crash := context.WithCancel(t.Context())
		defer crash()
		c.Before(dosim.Match{}, func(dosim.Request) { crash() })
		_, _, err := c.api.LoadBalancers.Create(ctx, request("b"))
		equal(t, "cancelled, and LBs", []any{errors.Is(err, context.Canceled), len(c.LBs())}, []any{true, 1})
	})
}

func TestLog(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		c.list()
		mark := c.Mark()
		id := c.create("web").ID
		c.get(id)
		answered(t, c.update(id, ""), 422, "")
		log := c.Since(mark)
		equal(
			t,
			"counts",
			[]int{
				len(log.For(id)),
				len(log.Writes()),
				len(log.Effective()),
				log.Count("GET", ""),
				log.Count("", dosim.PathLB),
			},
			[]int{3, 2, 1, 1, 2},
		)
		sent, err := log[0].LB()
		ok(t, err)
		equal(t, "body", sent, *request("web"))
		if text := log.String(); strings.Contains(text, dosim.Token) || !strings.Contains(text, "422 name is required") {
			t.Errorf("want the refusal and no token in:\n%s", text)
		}
	})
}
