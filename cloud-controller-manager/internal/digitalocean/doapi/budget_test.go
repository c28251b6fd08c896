package doapi_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// spender makes calls, each of which reads the Droplet whose ID is its priority plus one.
type spender struct {
	*dosim.Sim
	t     *testing.T
	api   *doapi.Client
	start time.Time
}

func spending(t *testing.T, config dosim.Config, options doapi.Options, body func(*testing.T, spender)) {
	synctest.Test(t, func(t *testing.T) {
		sim := dosim.New(config)
		for p := range model.ForDrift + 1 {
			sim.AddDroplet(dosim.Droplet{ID: int(p) + 1})
		}
		if options.Token == nil {
			options.Token = must(doapi.StaticToken(dosim.Token))
		}
		options.BaseURL, options.Transport = dosim.URL, sim
		body(t, spender{Sim: sim, t: t, api: must(doapi.New(options)), start: time.Now()})
	})
}

func (s spender) try(ctx context.Context, p model.Priority) error {
	_, err := s.api.GetDroplet(doapi.WithPriority(ctx, p), model.DropletID(p+1))
	return err
}

// burst makes n calls at once, which must succeed, and returns how long they took.
func (s spender) burst(p model.Priority, n int) time.Duration {
	start := time.Now()
	var calls sync.WaitGroup
	for range n {
		calls.Go(func() {
			if err := s.try(s.t.Context(), p); err != nil {
				s.t.Errorf("a call of priority %d failed: %v", p, err)
			}
		})
	}
	calls.Wait()
	return time.Since(start)
}

// flood keeps so many calls waiting for as long as d.
func (s spender) flood(group *sync.WaitGroup, p model.Priority, workers int, d time.Duration) {
	for range workers {
		group.Go(func() {
			ctx, cancel := context.WithTimeout(s.t.Context(), d)
			defer cancel()
			for ctx.Err() == nil {
				_ = s.try(ctx, p) // one that has waited too long is made again
			}
		})
	}
}

func (s spender) sent(p model.Priority) dosim.Log { return s.Log().For(fmt.Sprint(int(p) + 1)) }

func (s spender) wantThrottled(n int) {
	s.t.Helper()
	if got := len(s.Log().Throttled()); got != n {
		s.t.Errorf("%d calls were throttled, want %d", got, n)
	}
}

func TestBudgetAllowsABurstUpToTheLimit(t *testing.T) {
	const latency = 100 * time.Millisecond
	spending(t, dosim.Config{Latency: latency}, doapi.Options{}, func(t *testing.T, s spender) {
		if took := s.burst(model.ForBackends, 250); took != latency {
			t.Errorf("250 calls took %s, want the time of one", took)
		}
		if took := s.burst(model.ForBackends, 250); took < 59*time.Second || took > 62*time.Second {
			t.Errorf("the next 250 took %s, want the rest of the minute", took)
		}
		s.wantThrottled(0)
	})
}

func TestBudgetSpendsTheHourWithoutBeingThrottled(t *testing.T) {
	spending(
		t,
		dosim.Config{Latency: 100 * time.Millisecond, RatePerHour: 600},
		doapi.Options{},
		func(t *testing.T, s spender) {
			var workers sync.WaitGroup
			s.flood(&workers, model.ForBackends, 100, 90*time.Minute)
			workers.Wait()
			if got := len(s.Log()); got < 1100 {
				t.Errorf("made %d calls in an hour and a half, of the 1,200 allowed", got)
			}
			s.wantThrottled(0)
		},
	)
}

func TestBudgetKeepsAReserveForHigherPriorities(t *testing.T) {
	spending(t, dosim.Config{}, doapi.Options{}, func(t *testing.T, s spender) {
		var workers sync.WaitGroup
		s.flood(&workers, model.ForDrift, 10, 10*time.Second)
		time.Sleep(time.Second)
		for _, p := range []model.Priority{model.ForPolling, model.ForUsers, model.ForBackends} {
			if took := s.burst(p, 10); took > 0 {
				t.Errorf("priority %d waited %s behind drift checks", p, took)
			}
		}
		workers.Wait()
		s.wantThrottled(0)
	})
}

func TestBudgetFollowsTheHeaders(t *testing.T) {
	spending(t, dosim.Config{RatePerMinute: dosim.Unlimited}, doapi.Options{}, func(t *testing.T, s spender) {
		s.SpendAllowance(dosim.Token, 4899) // another tool's calls
		s.burst(model.ForUsers, 1)
		if left, known := s.api.Allowance(); !known || left != 100 {
			t.Errorf("the allowance is %d (known: %t), want 100", left, known)
		}
		if took := s.burst(model.ForDrift, 1); took < 30*time.Second {
			t.Errorf("a drift check took from the last of the allowance after %s", took)
		}
		if took := s.burst(model.ForBackends, 99); took > 0 {
			t.Errorf("backend changes waited %s for calls that were left", took)
		}
		failure := apierr.Of(s.try(t.Context(), model.ForBackends))
		if failure == nil || failure.Kind != apierr.Throttled || apierr.MayTakeEffect(failure) {
			t.Errorf("with nothing left, got %v", failure)
		}
		time.Sleep(time.Hour - time.Since(s.start))
		s.burst(model.ForDrift, 20)
		s.wantThrottled(0)
	})
}

func TestBudgetHonoursRetryAfter(t *testing.T) {
	spending(t, dosim.Config{}, doapi.Options{}, func(t *testing.T, s spender) {
		s.SpendAllowance(dosim.Token, 250)
		time.Sleep(20 * time.Second)
		if err := s.try(t.Context(), model.ForPolling); !apierr.Is(err, apierr.Throttled) {
			t.Fatalf("got %v, want to be throttled", err)
		}
		if took := s.burst(model.ForBackends, 50); took != 40*time.Second {
			t.Errorf("the next calls waited %s, want the 40s of retry-after", took)
		}
		s.wantThrottled(1)
	})
}

func TestBudgetSpacesCallsByQPSInOrderOfPriority(t *testing.T) {
	spending(t, dosim.Config{}, doapi.Options{QPS: 2}, func(t *testing.T, s spender) {
		s.burst(model.ForUsers, 1)
		var calls sync.WaitGroup
		for p := model.ForDrift; p >= model.ForBackends; p-- {
			calls.Go(func() { s.burst(p, 2) })
			synctest.Wait()
		}
		calls.Wait()
		var order []string
		for i, request := range s.Log() {
			order = append(order, request.ResourceID)
			if at := request.Time.Sub(s.start); at != time.Duration(i)*time.Second/2 {
				t.Errorf("call %d went after %s", i, at)
			}
		}
		if want := []string{"2", "1", "1", "2", "2", "3", "3", "4", "4"}; !slices.Equal(order, want) {
			t.Errorf("the priorities, counted from 1, went in the order %v, want %v", order, want)
		}
	})
}

func TestNoPriorityStarves(t *testing.T) {
	const minutes = 10
	for name, qps := range map[string]float64{"under the API's limit": 0, "under a fixed cap": 1} {
		t.Run(name, func(t *testing.T) {
			spending(
				t,
				dosim.Config{Latency: 100 * time.Millisecond},
				doapi.Options{QPS: qps},
				func(t *testing.T, s spender) {
					var workers sync.WaitGroup
					s.flood(&workers, model.ForBackends, 400, minutes*time.Minute)
					time.Sleep(time.Second)
					lower := []model.Priority{model.ForUsers, model.ForPolling, model.ForDrift}
					for _, p := range lower {
						s.flood(&workers, p, 5, minutes*time.Minute)
					}
					workers.Wait()
					for _, p := range lower {
						if got := len(s.sent(p)); got < minutes-2 {
							t.Errorf("priority %d made %d calls in %d minutes, want about one a minute or more", p, got, minutes)
						}
					}
					if got, all := len(s.sent(model.ForBackends)), len(s.Log()); got < all*3/4 {
						t.Errorf("backend changes got only %d of %d calls", got, all)
					}
					s.wantThrottled(0)
				},
			)
		})
	}
}

func TestANewTokenHasANewAllowance(t *testing.T) {
	path := filepath.Join(t.TempDir(), "token")
	write := func(token string) {
		if err := os.WriteFile(path, []byte(token), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	spending(t, dosim.Config{}, doapi.Options{}, func(t *testing.T, s spender) {
		write(dosim.Token)
		s.api = clientOf(s.Sim, must(doapi.FileToken(path)))
		s.SpendAllowance(dosim.Token, 5000)
		if err := s.try(t.Context(), model.ForUsers); !apierr.Is(err, apierr.Throttled) {
			t.Fatalf("got %v, want to be throttled", err)
		}
		s.AddToken("dop_v1_new")
		write("dop_v1_new")
		time.Sleep(time.Second)
		if took := s.burst(model.ForDrift, 10); took > 0 {
			t.Errorf("the new token waited %s for the old one's allowance", took)
		}
	})
}
