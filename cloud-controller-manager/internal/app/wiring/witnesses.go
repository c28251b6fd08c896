package wiring

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// witnesses are what tells a token of the cluster's account from any other.
func (c *Controller) witnesses(informer coreinformers.NodeInformer) inventory.Witnesses {
	w := nodes.Witnesses(func() []*corev1.Node {
		all, _ := informer.Lister().List(labels.Everything()) // a lister cannot fail
		return all
	})
	w.LBs = func() []model.LBID { return c.Bindings.Index().BoundLBs() }
	w.Kept = func() []model.LBID { return c.Bindings.Index().KeptLBs() }
	w.Await = func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, doapi.Deadline)
		defer cancel()
		// The framework's lifecycle controller asks about Nodes without waiting for the rest of them.
		if !cache.WaitForCacheSync(ctx.Done(), informer.Informer().HasSynced) {
			return fmt.Errorf("waiting for the Nodes: %w", ctx.Err())
		}
		return c.awaitBindings(ctx)
	}
	w.Matched = func() []model.DropletID { return c.nodes.Snapshot().Droplets.UnsortedList() }
	w.Place = func() (region, vpc string) {
		place := c.options.Identity.Place
		if c.nodes.Snapshot().Generation > 0 { // until then the locator is not ready to be asked
			place, _ = c.locator.Place() // with an error, it has what is known
		}
		return place.Region, place.VPC
	}
	return w
}

// awaitBindings returns once the store has every binding. It does not wait
// for a store that would be empty: whatever is to apply the CRD may need a Node.
func (c *Controller) awaitBindings(ctx context.Context) error {
	select {
	case <-c.Bindings.Synced():
		return nil
	default:
	}
	some, err := c.options.Bindings.List(ctx, metav1.ListOptions{Limit: 1})
	switch {
	case apierrors.IsNotFound(err) || err == nil && len(some.Items) == 0:
		return nil
	case err != nil:
		return fmt.Errorf("listing the bindings: %w", err)
	}
	select {
	case <-c.Bindings.Synced():
		return nil
	case <-ctx.Done():
		return fmt.Errorf("waiting for the bindings: %w", ctx.Err())
	}
}
