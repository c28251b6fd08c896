package inventory_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func just[ID any](ids ...ID) func() []ID { return func() []ID { return ids } }

func TestANameCountsUnlessAWitnessSpeaksAgainstTheToken(t *testing.T) {
	const seen, unseen, worker = 1, 2, 3
	for name, test := range map[string]struct {
		droplets         []model.DropletID
		running          bool
		seenLB, unseenLB bool
		deadOrphan       bool
		refused          bool
	}{
		"no witness":                        {},
		"a Ready Node is seen":              {droplets: []model.DropletID{unseen, seen}, running: true},
		"a Ready Node is not":               {droplets: []model.DropletID{unseen}, running: true, refused: true},
		"the old Nodes are destroyed":       {droplets: []model.DropletID{unseen}},
		"their load balancer is left":       {droplets: []model.DropletID{unseen}, running: true, seenLB: true},
		"a load balancer is not seen":       {unseenLB: true, refused: true},
		"nor are Nodes that are not Ready":  {droplets: []model.DropletID{unseen}, unseenLB: true, refused: true},
		"but a Node that is not Ready is":   {droplets: []model.DropletID{seen}, unseenLB: true},
		"an orphan was deleted":             {deadOrphan: true},
		"one of two load balancers is seen": {seenLB: true, unseenLB: true},
	} {
		t.Run(name, func(t *testing.T) {
			sim := dosim.New(dosim.Config{})
			sim.AddDroplet(dosim.Droplet{ID: seen})
			sim.AddDroplet(dosim.Droplet{ID: worker, Name: "worker"})
			lb, lbErr := sim.CreateLB(godo.LoadBalancerRequest{Name: "web"})
			token, tokenErr := doapi.StaticToken(dosim.Token)
			api, apiErr := doapi.New(doapi.Options{Token: token, BaseURL: dosim.URL, Transport: sim})
			if err := errors.Join(lbErr, tokenErr, apiErr); err != nil {
				t.Fatal(err)
			}
			var lbs, kept []model.LBID
			if test.seenLB {
				lbs = append(lbs, model.LBID(lb.ID))
			}
			if test.unseenLB {
				lbs = append(lbs, "elsewhere")
			}
			if test.deadOrphan {
				kept = append(kept, "deleted")
			}
			inv := inventory.New(api, inventory.Options{Witnesses: inventory.Witnesses{
				Droplets: just(
					test.droplets...),
				LBs:     just(lbs...),
				Kept:    just(kept...),
				Running: func() bool { return test.running },
			}})

			want, wantErr := []model.DropletID{worker}, error(nil)
			if test.refused {
				want, wantErr = nil, inventory.ErrWrongAccount
			}
			for round := range 2 {
				mark := sim.Mark()
				ids, err := inv.Droplets.Matching(t.Context(), "worker", time.Hour)
				if !slices.Equal(ids, want) || !errors.Is(err, wantErr) {
					t.Errorf("got %v, %v; want %v, %v", ids, err, want, wantErr)
				}
				if log := sim.Since(mark); round > 0 && len(log) > 0 {
					t.Errorf("asking again made calls:\n%s", log)
				}
			}
		})
	}
}

// The cluster has one load balancer, and one Node without a providerID.
func TestMatchesByNameAcrossChangesOfToken(t *testing.T) {
	path := filepath.Join(t.TempDir(), "token")
	use := func(secret string) {
		if err := os.WriteFile(path, []byte(secret), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	use("staging")
	synctest.Test(t, func(t *testing.T) {
		sim := dosim.New(dosim.Config{})
		sim.AddAccount("staging").AddDroplet(dosim.Droplet{Name: "worker"})
		sim.AddAccount("empty")
		ours := []model.DropletID{model.DropletID(sim.AddDroplet(dosim.Droplet{Name: "worker"}).ID)}
		created, lbErr := sim.CreateLB(godo.LoadBalancerRequest{Name: "web"})
		token, tokenErr := doapi.FileToken(path)
		api, apiErr := doapi.New(doapi.Options{Token: token, BaseURL: dosim.URL, Transport: sim})
		if err := errors.Join(lbErr, tokenErr, apiErr); err != nil {
			t.Fatal(err)
		}
		lb := model.LBID(created.ID)
		var matched []model.DropletID
		inv := inventory.New(api, inventory.Options{
			Witnesses: inventory.Witnesses{LBs: just(lb), Matched: func() []model.DropletID { return matched }},
		})
		match := func(secret string, maxAge time.Duration, want []model.DropletID, wantErr error) {
			t.Helper()
			use(secret)
			time.Sleep(10 * time.Second)
			var err error
			matched, err = inv.Droplets.Matching(t.Context(), "worker", maxAge)
			if !slices.Equal(matched, want) || !errors.Is(err, wantErr) {
				t.Fatalf("with the token %s: got %v, %v; want %v, %v", secret, matched, err, want, wantErr)
			}
		}

		match("staging", time.Hour, nil, inventory.ErrWrongAccount)
		match("empty", time.Hour, nil, nil)
		match(dosim.Token, time.Hour, ours, nil)
		match("empty", time.Hour, ours, inventory.ErrWrongAccount)
		match("staging", time.Second, ours, inventory.ErrWrongAccount)
		if err := inv.LBs.Prove(t.Context(), lb); !errors.Is(err, inventory.ErrWrongAccount) {
			t.Errorf("the Droplet that was matched did not speak against the token: %v", err)
		}
	})
}
