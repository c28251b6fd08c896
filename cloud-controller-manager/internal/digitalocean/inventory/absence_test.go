package inventory_test

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// smallCluster is an account with one Droplet and one load balancer, both the cluster's.
type smallCluster struct {
	*inventory.Inventory
	sim     *dosim.Sim
	lb      model.LBID
	droplet model.DropletID
}

func inSmallCluster(t *testing.T, secret string, body func(*testing.T, smallCluster)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		sim := dosim.New(dosim.Config{})
		sim.AddAccount("stranger")
		lb, lbErr := sim.CreateLB(godo.LoadBalancerRequest{Name: "web"})
		token, tokenErr := doapi.StaticToken(secret)
		api, apiErr := doapi.New(doapi.Options{Token: token, BaseURL: dosim.URL, Transport: sim})
		if err := errors.Join(lbErr, tokenErr, apiErr); err != nil {
			t.Fatal(err)
		}
		c := smallCluster{sim: sim, lb: model.LBID(lb.ID), droplet: model.DropletID(sim.AddDroplet(dosim.Droplet{}).ID)}
		c.Inventory = inventory.New(api, inventory.Options{
			MaxBackoff: time.Second,
			Witnesses: inventory.Witnesses{
				Droplets: func() []model.DropletID { return []model.DropletID{c.droplet} },
				LBs:      func() []model.LBID { return []model.LBID{c.lb} },
			},
		})
		body(t, c)
	})
}

func TestAbsenceTakesTwo404sFiveSecondsApart(t *testing.T) {
	const found, missing, failing = 0, 404, 500
	type look struct {
		after  time.Duration
		status int
	}
	for name, test := range map[string]struct {
		looks  []look
		absent bool
	}{
		"one":              {[]look{{0, missing}}, false},
		"two, close":       {[]look{{0, missing}, {4 * time.Second, missing}}, false},
		"two, apart":       {[]look{{0, missing}, {5 * time.Second, missing}}, true},
		"one and an error": {[]look{{0, missing}, {time.Minute, failing}}, false},
		"seen in between":  {[]look{{0, missing}, {time.Minute, found}, {time.Minute, missing}}, false},
	} {
		t.Run(name, func(t *testing.T) {
			inSmallCluster(t, dosim.Token, func(t *testing.T, c smallCluster) {
				if err := c.LBs.List(t.Context(), time.Now()); err != nil {
					t.Fatal(err)
				}
				var dropletAbsent bool
				for _, look := range test.looks {
					time.Sleep(look.after)
					fault := c.sim.Inject(dosim.Fault{Status: look.status})
					lbErr := c.LBs.Prove(t.Context(), c.lb)
					var dropletErr error
					dropletAbsent, dropletErr = c.Droplets.ProveAbsent(t.Context(), c.droplet)
					if failed := look.status == failing; (lbErr != nil) != failed || (dropletErr != nil) != failed {
						t.Fatalf("on status %d: %v, %v", look.status, lbErr, dropletErr)
					}
					fault.Remove()
				}
				if c.LBs.Absent(c.lb) != test.absent || dropletAbsent != test.absent {
					t.Errorf(
						"load balancer absent: %t, Droplet absent: %t, want %t",
						c.LBs.Absent(c.lb),
						dropletAbsent,
						test.absent,
					)
				}
			})
		})
	}
}

func TestAnotherAccountProvesNothing(t *testing.T) {
	inSmallCluster(t, "stranger", func(t *testing.T, c smallCluster) {
		for range 5 {
			lbErr := c.LBs.Prove(t.Context(), c.lb)
			dropletAbsent, dropletErr := c.Droplets.ProveAbsent(t.Context(), c.droplet)
			if c.LBs.Absent(c.lb) || dropletAbsent || !errors.Is(lbErr, inventory.ErrWrongAccount) ||
				!errors.Is(dropletErr, inventory.ErrWrongAccount) {
				t.Fatalf("absent: %t, %t; errors: %v, %v", c.LBs.Absent(c.lb), dropletAbsent, lbErr, dropletErr)
			}
			time.Sleep(time.Minute)
		}
	})
}

func TestAnOlderListDoesNotUndoOurWrites(t *testing.T) {
	for _, deleted := range []bool{false, true} {
		inSmallCluster(t, dosim.Token, func(t *testing.T, c smallCluster) {
			c.sim.After(dosim.Match{Path: dosim.PathLBs}, func(dosim.Request) {
				if deleted {
					c.LBs.Deleted(c.lb)
				} else {
					c.LBs.Wrote(&model.LoadBalancer{ID: c.lb, Spec: model.Spec{Name: "renamed"}})
				}
				c.LBs.Wrote(&model.LoadBalancer{ID: "just-created"})
			})
			if err := c.LBs.List(t.Context(), time.Now()); err != nil {
				t.Fatal(err)
			}
			lb := c.LBs.Get(c.lb)
			if deleted != (lb == nil) || !deleted && lb.Name != "renamed" || c.LBs.Get("just-created") == nil {
				t.Errorf("deleted %t: the inventory has %+v", deleted, c.LBs.All())
			}
		})
	}
}

func TestCallersShareAListAndOutliveAHungOne(t *testing.T) {
	inSmallCluster(t, dosim.Token, func(t *testing.T, c smallCluster) {
		hang := c.sim.Inject(dosim.Fault{Nth: 1, Hang: true})
		start := time.Now()
		var callers sync.WaitGroup
		for range 50 {
			callers.Go(func() {
				if err := c.LBs.List(t.Context(), start); err != nil {
					t.Error(err)
				}
			})
		}
		callers.Wait()
		if calls := len(c.sim.Log()); calls != 2 || time.Since(start) >= doapi.Deadline {
			t.Errorf(
				"%d calls in %s of fake time, want the hung one and one more, without waiting it out",
				calls,
				time.Since(start),
			)
		}
		hang.Remove()
		synctest.Wait()
	})
}
