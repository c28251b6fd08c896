package provider

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	servicecontroller "k8s.io/cloud-provider/controllers/service"
	controllermetrics "k8s.io/component-base/metrics/prometheus/controllers"
	"k8s.io/klog/v2"
)

// ServiceController builds the framework's service controller around the provider. run works until the context ends.
func (p *Provider) ServiceController(
	client kubernetes.Interface,
	services coreinformers.ServiceInformer,
	nodes coreinformers.NodeInformer,
) (run func(ctx context.Context, workers int), err error) {
	const clusterName = "" // it is only passed back to the provider
	controller, err := servicecontroller.New(
		p, frameworkClient{client}, services, noNodes{nodes}, clusterName, utilfeature.DefaultFeatureGate)
	if err != nil {
		return nil, fmt.Errorf("creating the service controller: %w", err)
	}
	return func(ctx context.Context, workers int) {
		ctx = klog.NewContext(ctx, withTrueEvents(klog.FromContext(ctx)))
		controller.Run(ctx, workers, controllermetrics.NewControllerManagerMetrics("cloud-controller-manager"))
	}, nil
}

// noNodes keeps the Nodes from the service controller. It would keep a list of them for every
// Service, and compare all those lists on every Node event, only to make a call that we ignore.
type noNodes struct{ coreinformers.NodeInformer }

func (n noNodes) Informer() cache.SharedIndexInformer {
	return silentInformer{n.NodeInformer.Informer()}
}

// Lister has one blank Node, as the service controller warns if there is none.
func (noNodes) Lister() corelisters.NodeLister {
	nodes := cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil)
	_ = nodes.Add(&corev1.Node{}) // it fails only for what is no object
	return corelisters.NewNodeLister(nodes)
}

type silentInformer struct{ cache.SharedIndexInformer }

func (silentInformer) AddEventHandlerWithResyncPeriod(
	cache.ResourceEventHandler,
	time.Duration,
) (cache.ResourceEventHandlerRegistration, error) {
	return nil, nil
}
