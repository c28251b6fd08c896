package webhook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/cluster"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/history"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/owners"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/shared"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

var errNoKubeconfig = errors.New("it has neither a kubeconfig nor a service account; give it one")

// kubeReader reads the cluster. A nil one has no cluster to read.
type kubeReader struct {
	client                    kubernetes.Interface
	bindingClient             binding.Client
	sharedClient              shared.Client
	services, nodes, bindings watched
}

// watchCluster starts watches that last until the context ends. It does not wait for them.
func watchCluster(ctx context.Context, config *rest.Config) (*kubeReader, error) {
	client, clientErr := kubernetes.NewForConfig(config)
	bindings, bindingsErr := binding.NewClient(config)
	sharedClient, sharedErr := shared.NewClient(config)
	if err := errors.Join(clientErr, bindingsErr, sharedErr); err != nil {
		return nil, err
	}
	return &kubeReader{
		client: client, bindingClient: bindings, sharedClient: sharedClient,
		services: startWatch(ctx, client.CoreV1().Services(metav1.NamespaceAll), &corev1.Service{}, owners.Indexers()),
		nodes:    startWatch(ctx, client.CoreV1().Nodes(), &corev1.Node{}, nil),
		bindings: startWatch(ctx, bindings, &binding.Binding{}, nil),
	}, nil
}

// clusterState is as much of the cluster as could be read.
type clusterState struct {
	owners   owners.Caches
	nodes    []*corev1.Node
	bindings *ownership.Index
	info     cluster.Info
	past     ownership.Past
	errs     []error
	// sharedErr says why the SharedLoadBalancers could not be read.
	sharedErr error
}

func (k *kubeReader) read(ctx context.Context) clusterState {
	if k == nil {
		return clusterState{
			owners:   owners.Caches{Services: newOwnerIndexer(), Shared: newOwnerIndexer()},
			bindings: ownership.NewIndex(),
			errs:     []error{errNoKubeconfig},
		}
	}
	services, servicesErr := k.services.read(ctx)
	nodes, nodesErr := k.nodes.read(ctx)
	bindings, bindingsErr := k.bindings.read(ctx)
	if apierrors.IsNotFound(bindingsErr) {
		bindingsErr = errors.New("the LoadBalancerBinding CRD is missing; start the controller, or apply the CRD")
	}
	sharedLBs, sharedErr := k.readShared(ctx)
	info, infoErr := cluster.ReadInfo(ctx, k.client)
	past, pastErr := history.Read(ctx, k.client)

	s := clusterState{
		past:      past,
		sharedErr: sharedErr,
		owners:    owners.Caches{Services: services, Shared: sharedLBs},
		info:      info,
		errs:      []error{servicesErr, nodesErr, bindingsErr, cmp.Or(infoErr, pastErr)},
	}
	for _, obj := range nodes.List() {
		s.nodes = append(s.nodes, obj.(*corev1.Node))
	}
	var all []*binding.Binding
	for _, obj := range bindings.List() {
		all = append(all, obj.(*binding.Binding))
	}
	s.bindings = ownership.NewIndex(all...)
	return s
}

func newOwnerIndexer() cache.Indexer {
	return cache.NewIndexer(cache.MetaNamespaceKeyFunc, owners.Indexers())
}

// readShared asks the API server, not a watch, because the same apply may just have made a SharedLoadBalancer.
// Without the CRD there are none.
func (k *kubeReader) readShared(ctx context.Context) (cache.Indexer, error) {
	indexer := newOwnerIndexer()
	list, err := k.sharedClient.List(ctx, metav1.ListOptions{})
	if apierrors.IsNotFound(err) {
		return indexer, nil
	}
	if err != nil {
		return indexer, err
	}
	return indexer, meta.EachListItem(list, func(obj runtime.Object) error { return indexer.Add(obj) })
}

// cachedOwners implements snapshot.Owners. It reads only those objects that a review asks for.
type cachedOwners struct {
	owners.Caches
	filter claim.Filter
}

func (c cachedOwners) Get(key claim.Key) *claim.Owner {
	object := c.Object(key)
	if object == nil {
		return nil
	}
	return c.filter.Read(object, &claim.Memo{})
}

// gaps says what could not be read of all that a verdict on a Service depends on.
func (s clusterState) gaps(service *claim.Owner) []string {
	errs := s.errs
	// For any other Service a SharedLoadBalancer is at most a rival for a load balancer, which never denies a write.
	if service.JoinsShared() != "" {
		errs = append(slices.Clone(errs), s.sharedErr)
	}
	var gaps []string
	for _, err := range errs {
		if err != nil {
			const text = "Only partly checked, because the admission server cannot read the cluster: %v."
			gaps = append(gaps, fmt.Sprintf(text, err))
		}
	}
	return gaps
}

// boundLB reads the binding live: the controller annotates a Service right after binding it.
func (k *kubeReader) boundLB(ctx context.Context, key claim.Key) model.LBID {
	if k == nil {
		return ""
	}
	b, err := k.bindingClient.Get(ctx, key.BindingName(), metav1.GetOptions{})
	if err != nil {
		return "" // the review that follows says what it cannot read
	}
	return heldBy(b)
}

func heldBy(b *binding.Binding) model.LBID {
	if b == nil {
		return ""
	}
	return model.LBID(b.Spec.LoadBalancerID)
}

// watched is one kind of object.
type watched struct {
	informer cache.SharedIndexInformer
	list     cache.ListWithContextFunc
}

type resource[List runtime.Object] interface {
	List(context.Context, metav1.ListOptions) (List, error)
	Watch(context.Context, metav1.ListOptions) (watch.Interface, error)
}

func startWatch[List runtime.Object](
	ctx context.Context,
	client resource[List],
	example runtime.Object,
	indexers cache.Indexers,
) watched {
	w := watched{list: func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
		return client.List(ctx, opts)
	}}
	source := &cache.ListWatch{ListWithContextFunc: w.list, WatchFuncWithContext: client.Watch}
	w.informer = cache.NewSharedIndexInformer(source, example, 0, indexers)
	_ = w.informer.SetTransform(dropBulk) // fails only once it runs
	go w.informer.RunWithContext(ctx)
	return w
}

func dropBulk(obj any) (any, error) {
	object, isObject := obj.(metav1.Object)
	if isObject {
		object.SetManagedFields(nil)
	}
	node, isNode := obj.(*corev1.Node)
	if isNode {
		node.Status.Images = nil
	}
	return obj, nil
}

// read returns the watch's cache. Until the watch has synced, it lists the objects directly, so that a failure has a
// reason to show. With an error the result is empty.
func (w watched) read(ctx context.Context) (cache.Indexer, error) {
	if w.informer.HasSynced() {
		return w.informer.GetIndexer(), nil
	}
	indexer := cache.NewIndexer(cache.MetaNamespaceKeyFunc, w.informer.GetIndexer().GetIndexers())
	list, err := w.list(ctx, metav1.ListOptions{})
	if err != nil {
		return indexer, err
	}
	return indexer, meta.EachListItem(list, func(obj runtime.Object) error { return indexer.Add(obj) })
}
