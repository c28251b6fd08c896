package tagging_test

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/tagging"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// A load balancer is pointed at the tag as soon as Sync returns, however long its reconcile has waited.
func TestSyncSucceedsOnlyWithTheTagFilled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sim := dosim.New(dosim.Config{})
		id := sim.AddDroplet(dosim.Droplet{}).ID
		backends := newBackends(t, sim)
		tag, _ := backends.Snapshot().For("rule")
		if backends.Sync(t.Context(), tag) == nil {
			t.Error("a tag that is wanted on nothing was reported ready")
		}

		backends.Want(tag, []model.DropletID{model.DropletID(id)}, &desired.Nodes{Generation: 1})
		time.Sleep(10 * time.Minute)
		err := backends.Sync(t.Context(), tag)
		if droplet, _ := sim.Droplet(id); err != nil || !slices.Contains(droplet.Tags, tag) {
			t.Errorf("got error %v, and the tags %q", err, droplet.Tags)
		}
	})
}

// Fill speaks for one load balancer, and Want for all.
func TestOnlyWantTakesATagOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sim := dosim.New(dosim.Config{})
		first := model.DropletID(sim.AddDroplet(dosim.Droplet{}).ID)
		second := model.DropletID(sim.AddDroplet(dosim.Droplet{}).ID)
		backends, from := newBackends(t, sim), &desired.Nodes{Generation: 1, Droplets: sets.New(first, second)}
		tag, _ := backends.Snapshot().For("rule")
		wantOn := func(err error, want ...model.DropletID) {
			t.Helper()
			got := slices.DeleteFunc([]model.DropletID{first, second}, func(id model.DropletID) bool {
				droplet, _ := sim.Droplet(int(id))
				return !slices.Contains(droplet.Tags, tag)
			})
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("got error %v, and the tag on %v, want %v", err, got, want)
			}
		}
		fill := func(id model.DropletID) error {
			return backends.Fill(t.Context(), model.Backends{Tag: tag, Droplets: []model.DropletID{id}}, from)
		}

		wantOn(fill(first), first)
		wantOn(fill(second), first, second)
		backends.Want(tag, []model.DropletID{second}, from)
		wantOn(backends.Sync(t.Context(), tag), second)
		wantOn(fill(first), first, second)
	})
}

func newBackends(t *testing.T, sim *dosim.Sim) *tagging.Backends {
	t.Helper()
	token, tokenErr := doapi.StaticToken(dosim.Token)
	api, err := doapi.New(doapi.Options{Token: token, BaseURL: dosim.URL, Transport: sim})
	if err := errors.Join(tokenErr, err); err != nil {
		t.Fatal(err)
	}
	return tagging.NewBackends(
		api,
		inventory.New(api, inventory.Options{}),
		nil,
		func(model.DropletID) bool { return true },
		"cluster",
		time.Minute,
		func() {},
	)
}
