package view

import (
	"context"
	"fmt"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/tagging"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/cluster"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/endpoints"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/history"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

// Account is a DigitalOcean account, with the cluster that uses it, as one controller would see them.
type Account struct {
	Cluster
	Caches snapshot.Caches
	API    *doapi.Client
	// Nodes has every Node, also those that are no backends.
	Nodes []*corev1.Node

	inventory *inventory.Inventory
	kube      kubernetes.Interface
}

// ReadAccount reads the account. It fails if the token seems to be of another one. A nil transport is the default one.
func ReadAccount(
	ctx context.Context,
	kube kubernetes.Interface,
	c Cluster,
	cfg config.Config,
	transport http.RoundTripper,
) (*Account, error) {
	identity, err := cluster.Identify(ctx, kube, cfg.Identity())
	if err != nil {
		return nil, err
	}
	nodeList, err := kube.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, fmt.Errorf("listing Nodes: %w", err)
	}
	past, err := history.Read(ctx, kube)
	if err != nil {
		return nil, err
	}
	options := doapi.Options{Token: cfg.Token, BaseURL: cfg.APIURL, QPS: cfg.RateLimitQPS, Transport: transport}
	api, err := doapi.New(options)
	if err != nil {
		return nil, err
	}

	cfg.ClusterName = identity.Name
	a := &Account{Cluster: c, Caches: cfg.Caches(), API: api, Nodes: pointersTo(nodeList.Items), kube: kube}
	a.Caches.Past, a.Caches.Bindings = past, c.Bindings
	var owners []*claim.Owner
	for _, owner := range c.Owners {
		owners = append(owners, a.Caches.Filter.Read(owner.Object(), &claim.Memo{}))
	}
	a.Caches.Owners = snapshot.Listed(owners...)
	if cfg.BackendMode == config.BackendTag {
		a.Caches.BackendTags = tagging.Tags(tagging.Owner(identity.UID, cfg.Class))
	}
	if err := a.readCloud(ctx, identity); err != nil {
		return nil, err
	}
	return a, nil
}

// readCloud reads the load balancers and the Nodes' Droplets, and works out where the cluster is.
func (a *Account) readCloud(ctx context.Context, identity cluster.Identity) error {
	a.Caches.Nodes = &desired.Nodes{}
	// The locator is never run, so it does not ask the metadata service, which would describe the user's machine.
	locator := cluster.Locator{Identity: identity, Nodes: func() *desired.Nodes { return a.Caches.Nodes }}

	var matched []model.DropletID
	witnesses := nodes.Witnesses(func() []*corev1.Node { return a.Nodes })
	witnesses.LBs, witnesses.Kept = a.Bindings.BoundLBs, a.Bindings.KeptLBs
	witnesses.Matched = func() []model.DropletID { return matched }
	witnesses.Place = func() (region, vpc string) {
		place, _ := locator.Place() // With an error, it has what is known.
		return place.Region, place.VPC
	}
	a.inventory = inventory.New(a.API, inventory.Options{Witnesses: witnesses})
	if err := a.inventory.LBs.List(ctx, time.Time{}); err != nil {
		return err
	}
	// The first round tells where the cluster is. The second uses that to choose among Droplets that have one name.
	for range 2 {
		resolved, err := nodes.Resolve(ctx, a.inventory.Droplets, a.Nodes, time.Hour)
		if err != nil {
			return err
		}
		a.Caches.Nodes = resolved
	}
	matched = a.Caches.Nodes.Droplets.UnsortedList()
	if err := a.inventory.LBs.CheckAccount(ctx); err != nil {
		return err
	}

	place, unplaced := locator.Place()
	a.Caches.Cluster.Region, a.Caches.Cluster.VPC, a.Caches.Unplaced = place.Region, place.VPC, unplaced
	a.Caches.LBs, a.Caches.Destroyed = a.inventory.Account(), a.inventory.Droplets.Destroyed
	return nil
}

// Prepare makes the further reads that a plan for some owners needs: their Pods, certificates and load balancers.
func (a *Account) Prepare(ctx context.Context, owners ...*claim.Owner) error {
	var ids []model.LBID
	pods := map[types.NamespacedName]*desired.Pods{}
	a.Caches.Pods = func(service types.NamespacedName) *desired.Pods { return pods[service] }
	for _, owner := range owners {
		if owner.IsLocal() {
			found, err := endpoints.Read(ctx, a.kube, owner.Qualified())
			// Without the right to read them, the plan shows leaving Nodes as staying.
			if err != nil && !apierrors.IsForbidden(err) {
				return err
			}
			pods[owner.Qualified()] = found
		}
		settings := a.Caches.Filter.Read(owner.Object(), &claim.Memo{}).Settings
		ids = append(ids, settings.Identity.ID)
		b := a.BindingOf(owner)
		if b != nil {
			ids = append(ids, model.LBID(b.Spec.LoadBalancerID))
		}
		if assess.NamesCertificate(settings) {
			if err := a.inventory.Certificates.List(ctx, time.Time{}); err != nil {
				return err
			}
		}
	}
	return a.Settle(ctx, ids...)
}

// Settle finds each load balancer or proves it absent, which takes some seconds.
func (a *Account) Settle(ctx context.Context, ids ...model.LBID) error {
	lbs := a.inventory.LBs
	defer func() { a.Caches.LBs = a.inventory.Account() }()
	// The proof is two replies of 404, some time apart.
	for round := range 2 {
		for _, id := range ids {
			if id == "" || lbs.Get(id) != nil || lbs.Absent(id) {
				continue
			}
			if round > 0 && !loop.Sleep(ctx, time.Until(a.inventory.Account().NextProof[id])) {
				return ctx.Err()
			}
			if err := lbs.Prove(ctx, id); err != nil {
				return err
			}
		}
	}
	return nil
}
