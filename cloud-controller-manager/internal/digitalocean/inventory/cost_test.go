package inventory_test

import (
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func inventoryOf(t *testing.T, sim *dosim.Sim) *inventory.Inventory { return inventoryAt(t, sim, 0) }

// inventoryAt returns an inventory that makes at most so many calls a second, or any number for zero.
func inventoryAt(t *testing.T, sim *dosim.Sim, qps float64) *inventory.Inventory {
	token, tokenErr := doapi.StaticToken(dosim.Token)
	api, err := doapi.New(doapi.Options{Token: token, BaseURL: dosim.URL, Transport: sim, QPS: qps})
	if err := errors.Join(tokenErr, err); err != nil {
		t.Fatal(err)
	}
	return inventory.New(api, inventory.Options{MaxBackoff: time.Second})
}

func TestASlowListThatAdvancesIsSentOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sim := dosim.New(dosim.Config{Latency: 2 * time.Second})
		for i := range 1000 {
			if _, err := sim.CreateLB(godo.LoadBalancerRequest{Name: fmt.Sprint("lb-", i)}); err != nil {
				t.Fatal(err)
			}
		}
		// The second caller comes later, and any list will do for it.
		lbs := inventoryOf(t, sim).LBs
		first := make(chan error)
		go func() { first <- lbs.List(t.Context(), time.Now()) }()
		time.Sleep(time.Second)
		if err := errors.Join(lbs.List(t.Context(), time.Time{}), <-first); err != nil {
			t.Fatal(err)
		}
		if log := sim.Log(); len(log) != 5 {
			t.Errorf("want five pages, got:\n%s", log)
		}
	})
}

func TestAListThatWaitedTooLongForAWriteIsSentAgain(t *testing.T) {
	for gap, wantCalls := range map[time.Duration]int{time.Second: 2, model.MaxReadAge + time.Second: 4} {
		synctest.Test(t, func(t *testing.T) {
			sim := dosim.New(dosim.Config{})
			var ids []model.LBID
			for i := range doapi.MaxPage + 1 {
				lb, err := sim.CreateLB(godo.LoadBalancerRequest{Name: fmt.Sprint("lb-", i)})
				if err != nil {
					t.Fatal(err)
				}
				ids = append(ids, model.LBID(lb.ID))
			}
			lbs := inventoryAt(t, sim, 1/gap.Seconds()).LBs
			if err := lbs.Refresh(t.Context(), time.Now(), ids...); err != nil {
				t.Fatal(err)
			}
			if log := sim.Log(); len(log) != wantCalls {
				t.Errorf("with %v between two pages, want %d calls, got:\n%s", gap, wantCalls, log)
			}
		})
	}
}

func TestDropletsAreReadTheCheaperWay(t *testing.T) {
	for name, test := range map[string]struct {
		strangers, plain, gpus, destroyed int
		first, later                      int
	}{
		"one Node":                        {plain: 1, first: 1, later: 1},
		"a small account":                 {strangers: 100, plain: 50, first: 1, later: 1},
		"a large cluster":                 {plain: 500, first: 3, later: 3},
		"a few Nodes in a large account":  {strangers: 5000, plain: 3, first: 5, later: 3},
		"many Nodes in a large account":   {strangers: 1000, plain: 100, first: 6, later: 6},
		"both kinds":                      {plain: 10, gpus: 10, first: 2, later: 2},
		"GPU Droplets in a large account": {strangers: 5000, gpus: 20, first: 2, later: 1},
		"destroyed Droplets":              {plain: 10, destroyed: 10, first: 2, later: 2},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				sim := dosim.New(dosim.Config{})
				for range test.strangers {
					sim.AddDroplet(dosim.Droplet{})
				}
				want := map[model.DropletID]inventory.Sighting{}
				var ids []model.DropletID
				for i := range test.plain + test.gpus + test.destroyed {
					id := model.DropletID(sim.AddDroplet(dosim.Droplet{GPU: i < test.gpus}).ID)
					ids, want[id] = append(ids, id), inventory.Found
					if i >= test.plain+test.gpus {
						sim.DestroyDroplet(int(id))
						want[id] = inventory.Missing
					}
				}
				droplets := inventoryOf(t, sim).Droplets

				// The second read is within the age that the caller allows, and the third beyond it.
				for round, calls := range []int{test.first, 0, test.later} {
					mark := sim.Mark()
					if err := droplets.Load(t.Context(), ids, time.Minute); err != nil {
						t.Fatal(err)
					}
					if log := sim.Since(mark); len(log) != calls {
						t.Errorf("read %d: want %d calls, got:\n%s", round+1, calls, log)
					}
					for id, sighting := range want {
						if _, got := droplets.Peek(id); got != sighting {
							t.Fatalf("read %d: Droplet %d has sighting %d, want %d", round+1, id, got, sighting)
						}
					}
					time.Sleep(40 * time.Second)
				}
			})
		})
	}
}
