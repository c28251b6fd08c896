// Package survey reads a cluster and its account once, into the view that a
// controller keeps up to date. It only reads.
package survey

import (
	"context"
	"fmt"
	"iter"
	"net/http"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/tagging"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/cluster"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/endpoints"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/history"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

// Cluster is the Services and bindings of a cluster.
type Cluster struct {
	Services []corev1.Service
	// Bindings is empty while the CRD is not installed.
	Bindings *ownership.Index
	// Shared is empty until ReadShared. SharedHidden says why they may not be read.
	Shared       []v1alpha1.SharedLoadBalancer
	SharedHidden error
}

// ReadCluster reads the Services of a namespace, or with "" of all, and every binding.
func ReadCluster(
	ctx context.Context,
	kube kubernetes.Interface,
	client binding.Client,
	namespace string,
) (Cluster, error) {
	services, err := kube.CoreV1().Services(namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return Cluster{}, fmt.Errorf("listing Services: %w", err)
	}
	bindings, err := ReadBindings(ctx, client)
	return Cluster{Services: services.Items, Bindings: bindings}, err
}

// ReadBindings reads every binding. Without the CRD there are none.
func ReadBindings(ctx context.Context, client binding.Client) (*ownership.Index, error) {
	list, err := client.List(ctx, metav1.ListOptions{})
	switch {
	case apierrors.IsNotFound(err):
		return ownership.NewIndex(), nil
	case err != nil:
		return ownership.NewIndex(), fmt.Errorf("listing LoadBalancerBindings: %w", err)
	default:
		return ownership.NewIndex(slices.Collect(each(list.Items))...), nil
	}
}

// Service returns a Service or a SharedLoadBalancer's stand-in, or nil.
func (c Cluster) Service(namespace, name string) *corev1.Service {
	if object := c.SharedNamed(name); object != nil && namespace == v1alpha1.SharedNamespace {
		return plan.StandIn(object)
	}
	for svc := range each(c.Services) {
		if svc.Namespace == namespace && svc.Name == name {
			return svc
		}
	}
	return nil
}

// BindingOf returns the binding of a Service's namespace and name, or nil.
func (c Cluster) BindingOf(svc *corev1.Service) *binding.Binding {
	return c.Bindings.Get(v1alpha1.BindingName(svc.Namespace, svc.Name))
}

// Survey is a cluster and its account, as one controller would see them.
type Survey struct {
	Cluster
	World assess.World
	// Unplaced says why the cluster's region or VPC is not known.
	Unplaced error
	API      *doapi.Client
	// Nodes has every Node, also those that are no backends.
	Nodes []*corev1.Node

	inventory *inventory.Inventory
	kube      kubernetes.Interface
}

// Take reads the account. It fails if the token seems to be of another one. A nil transport is the default one.
func Take(
	ctx context.Context,
	kube kubernetes.Interface,
	c Cluster,
	cfg config.Config,
	transport http.RoundTripper,
) (*Survey, error) {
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
	all := slices.Collect(each(nodeList.Items))
	api, err := doapi.New(
		doapi.Options{Token: cfg.Token, BaseURL: cfg.APIURL, QPS: cfg.RateLimitQPS, Transport: transport},
	)
	if err != nil {
		return nil, err
	}

	witnesses := nodes.Witnesses(func() []*corev1.Node { return all })
	var matched []model.DropletID
	witnesses.LBs, witnesses.Kept = c.Bindings.BoundLBs, c.Bindings.KeptLBs
	witnesses.Matched = func() []model.DropletID { return matched }
	snapshot := &desired.Nodes{}
	// Only Run asks the metadata service, which would describe this machine, not the cluster.
	locator := cluster.Locator{Identity: identity, Nodes: func() *desired.Nodes { return snapshot }}
	witnesses.Place = func() (region, vpc string) {
		place, _ := locator.Place() // with an error, it has what is known
		return place.Region, place.VPC
	}
	inv := inventory.New(api, inventory.Options{Witnesses: witnesses})
	if err := inv.LBs.List(ctx, time.Time{}); err != nil {
		return nil, err
	}
	for range 2 { // the first snapshot tells where the cluster is, and so which of several namesakes is a Node's
		if snapshot, err = nodes.Resolve(ctx, inv.Droplets, all, time.Hour); err != nil {
			return nil, err
		}
	}
	matched = snapshot.Droplets.UnsortedList()
	if err := inv.LBs.CheckAccount(ctx); err != nil {
		return nil, err
	}

	s := &Survey{Cluster: c, API: api, Nodes: all, inventory: inv, kube: kube, World: assess.World{
		Class:     cfg.Class,
		Adoption:  cfg.Adoption,
		Defaults:  cfg.DefaultAnnotations,
		Cluster:   cfg.Cluster(),
		Secrets:   cfg.Secrets(),
		Past:      past,
		Nodes:     snapshot,
		LBs:       inv.Account(),
		Bindings:  c.Bindings,
		Mentions:  assess.MentionsOf(each(c.Services)),
		Destroyed: inv.Droplets.Destroyed,
	}}
	place, unplaced := locator.Place()
	s.Unplaced = unplaced
	s.World.Cluster.Name, s.World.Cluster.Region, s.World.Cluster.VPC = identity.Name, place.Region, place.VPC
	if cfg.BackendMode == config.BackendTag {
		s.World.BackendTag = func(rule string) (string, bool) {
			return tagging.BackendTag(tagging.Owner(identity.UID, cfg.Class), rule), true
		}
	}
	return s, nil
}

// Prepare makes the further reads that assessing some Services takes.
func (s *Survey) Prepare(ctx context.Context, services ...*corev1.Service) error {
	var ids []model.LBID
	pods := map[types.NamespacedName]*desired.Pods{}
	s.World.Pods = func(service types.NamespacedName) *desired.Pods { return pods[service] }
	for _, svc := range services {
		if svc.Spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal {
			key := types.NamespacedName{Namespace: svc.Namespace, Name: svc.Name}
			found, err := endpoints.Read(ctx, s.kube, key)
			// Without the right to read them, leaving Nodes are shown to stay.
			if err != nil && !apierrors.IsForbidden(err) {
				return err
			}
			pods[key] = found
		}
		a := assess.Assessment{Settings: annotation.Parse(svc.Annotations, s.World.Defaults)}
		ids = append(ids, a.Settings.Identity.ID)
		if b := s.BindingOf(svc); b != nil {
			ids = append(ids, model.LBID(b.Spec.LoadBalancerID))
		}
		if a.WantsCertificate() {
			if err := s.inventory.Certificates.List(ctx, time.Time{}); err != nil {
				return err
			}
		}
	}
	return s.Settle(ctx, ids...)
}

// Settle finds each load balancer or proves it absent, which takes some seconds.
func (s *Survey) Settle(ctx context.Context, ids ...model.LBID) error {
	lbs := s.inventory.LBs
	defer func() { s.World.LBs = s.inventory.Account() }()
	for round := range 2 { // a proof is two 404s
		for _, id := range ids {
			if id == "" || lbs.Get(id) != nil || lbs.Absent(id) {
				continue
			}
			if round > 0 && !loop.Sleep(ctx, time.Until(s.inventory.Account().NextProof[id])) {
				return ctx.Err()
			}
			if err := lbs.Prove(ctx, id); err != nil {
				return err
			}
		}
	}
	return nil
}

func each[T any](items []T) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := 0; i < len(items) && yield(&items[i]); i++ {
			continue
		}
	}
}
