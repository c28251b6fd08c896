package inventory_test

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

type read func(context.Context, *inventory.Inventory) error

// whenScarce runs a test of each shared read, when what is left of the hourly allowance is reserved for backends.
func whenScarce(
	t *testing.T,
	lasting time.Duration,
	body func(*testing.T, *dosim.Sim, func(context.Context, model.Priority) error),
) {
	for name, read := range map[string]read{
		"load balancers": func(ctx context.Context, inv *inventory.Inventory) error { return inv.LBs.List(ctx, time.Now()) },
		"certificates": func(ctx context.Context, inv *inventory.Inventory) error {
			return inv.Certificates.List(ctx, time.Now())
		},
		"Droplets": func(ctx context.Context, inv *inventory.Inventory) error {
			return inv.Droplets.Load(ctx, []model.DropletID{1}, 0)
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				sim := dosim.New(dosim.Config{Latency: 100 * time.Millisecond})
				sim.AddDroplet(dosim.Droplet{ID: 1})
				sim.Inject(dosim.Fault{Header: http.Header{
					"Ratelimit-Remaining": {"100"}, "Ratelimit-Reset": {fmt.Sprint(time.Now().Add(lasting).Unix())},
				}})
				inv := inventoryOf(t, sim)
				if err := read(t.Context(), inv); err != nil {
					t.Fatal(err)
				}
				body(t, sim, func(ctx context.Context, p model.Priority) error { return read(doapi.WithPriority(ctx, p), inv) })
			})
		})
	}
}

func TestAReadThatWaitsForItsTurnIsSentOnce(t *testing.T) {
	whenScarce(t, 20*time.Second, func(t *testing.T, sim *dosim.Sim, read func(context.Context, model.Priority) error) {
		time.Sleep(time.Second)
		mark, start := sim.Mark(), time.Now()
		if err := read(t.Context(), model.ForDrift); err != nil || time.Since(start) < 10*time.Second {
			t.Fatalf("after %s of fake time, in which it should have waited: %v", time.Since(start), err)
		}
		time.Sleep(2 * time.Minute)
		if log := sim.Since(mark); len(log) != 1 {
			t.Errorf("want one call, got:\n%s", log)
		}
	})
}

func TestBackendsDoNotQueueBehindDriftReads(t *testing.T) {
	whenScarce(t, time.Hour, func(t *testing.T, _ *dosim.Sim, read func(context.Context, model.Priority) error) {
		var drift sync.WaitGroup
		defer drift.Wait()
		for range 3 {
			drift.Go(func() {
				if err := read(t.Context(), model.ForDrift); err != nil {
					t.Error(err)
				}
			})
			time.Sleep(2 * time.Second)
		}
		start := time.Now()
		if err := read(t.Context(), model.ForBackends); err != nil || time.Since(start) > 2*time.Second {
			t.Errorf("after %s of fake time: %v", time.Since(start), err)
		}
	})
}

func TestADriftReadThatWasThrottledDoesNotFailBackends(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sim := dosim.New(dosim.Config{})
		lbs := inventoryOf(t, sim).LBs
		sim.Inject(dosim.Fault{Nth: 1, Status: http.StatusTooManyRequests})
		if err := lbs.List(doapi.WithPriority(t.Context(), model.ForDrift), time.Now()); !apierr.Is(err, apierr.Throttled) {
			t.Fatal(err)
		}
		if err := lbs.List(doapi.WithPriority(t.Context(), model.ForBackends), time.Now()); err != nil {
			t.Error(err)
		}
	})
}
