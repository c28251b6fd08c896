package instance

import (
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func TestUnreadyNodesWithoutProviderIDsAreRateLimited(t *testing.T) {
	for name, test := range map[string]struct {
		nodes, strangers int
		name             string
		matched          bool
	}{
		"one":                            {nodes: 1, name: "node-%d"},
		"seven":                          {nodes: 7, name: "node-%d"},
		"seven that match":               {nodes: 7, name: "node-%d", matched: true},
		"by address, in a large account": {nodes: 1, strangers: 201, name: "192.0.2.%d"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				sim, store := dosim.New(dosim.Config{}), cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil)
				token, tokenErr := doapi.StaticToken(dosim.Token)
				api, err := doapi.New(doapi.Options{Token: token, BaseURL: dosim.URL, Transport: sim})
				for range test.strangers {
					sim.AddDroplet(dosim.Droplet{})
				}
				var all []*corev1.Node
				for n := range test.nodes {
					node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprintf(test.name, n)}}
					all, err = append(all, node), errors.Join(err, store.Add(node))
					if test.matched {
						sim.AddDroplet(dosim.Droplet{Name: node.Name, Status: "off"})
					}
				}
				if err := errors.Join(tokenErr, err); err != nil {
					t.Fatal(err)
				}
				i := Instances{
					Droplets: inventory.New(api, inventory.Options{}).Droplets,
					Nodes:    corelisters.NewNodeLister(store),
				}

				// An hour of the lifecycle controller's rounds, and of the tracker's.
				for round := range 720 {
					for _, node := range all {
						exists, existsErr := i.InstanceExists(t.Context(), node)
						off, offErr := i.InstanceShutdown(t.Context(), node)
						if err := errors.Join(existsErr, offErr); err != nil || !exists || off != test.matched {
							t.Fatalf("%s exists: %t, is off: %t, %v", node.Name, exists, off, err)
						}
					}
					if round%12 == 0 {
						if _, err := nodes.Resolve(t.Context(), i.Droplets, all, 30*time.Second); err != nil {
							t.Fatal(err)
						}
					}
					time.Sleep(5 * time.Second)
				}
				if calls := len(sim.Log()); calls < 60 || calls > 260 {
					t.Errorf("%d calls in an hour, want 60 to 260", calls)
				}
			})
		})
	}
}
