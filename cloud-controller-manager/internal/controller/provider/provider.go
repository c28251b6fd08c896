// Package provider is Mooring as a cloudprovider.Interface, and the only package that knows the framework's service controller.
package provider

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	cloudprovider "k8s.io/cloud-provider"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/loadbalancer"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Provider implements cloudprovider.Interface.
type Provider struct {
	Reconciler Reconciler
	Droplets   cloudprovider.InstancesV2
}

var _ cloudprovider.Interface = (*Provider)(nil)

// Initialize has nothing to do: package app/wiring starts the controllers.
func (*Provider) Initialize(cloudprovider.ControllerClientBuilder, <-chan struct{}) {}

// ProviderName implements cloudprovider.Interface.
func (*Provider) ProviderName() string { return model.ProviderName }

// HasClusterID is true because ownership never depends on one.
func (*Provider) HasClusterID() bool { return true }

// LoadBalancer implements cloudprovider.Interface.
func (p *Provider) LoadBalancer() (cloudprovider.LoadBalancer, bool) {
	return balancer{p.Reconciler}, true
}

// InstancesV2 implements cloudprovider.Interface.
func (p *Provider) InstancesV2() (cloudprovider.InstancesV2, bool) { return p.Droplets, true }

// Instances is not supported.
func (*Provider) Instances() (cloudprovider.Instances, bool) { return nil, false }

// Zones is not supported.
func (*Provider) Zones() (cloudprovider.Zones, bool) { return nil, false }

// Clusters is not supported.
func (*Provider) Clusters() (cloudprovider.Clusters, bool) { return nil, false }

// Routes is not supported.
func (*Provider) Routes() (cloudprovider.Routes, bool) { return nil, false }

// Reconciler does the work on load balancers. It reports and retries by itself.
type Reconciler interface {
	Find(context.Context, *corev1.Service) (loadbalancer.Found, error)
	Reconcile(context.Context, *corev1.Service) loadbalancer.Standing
}

// balancer implements cloudprovider.LoadBalancer. For work that is not done yet it returns ImplementedElsewhere:
// any other error would make the framework warn, and poll with a back-off of its own.
type balancer struct{ reconciler Reconciler }

// GetLoadBalancer reports whether a Service has a load balancer, of its own or shared. A retained one no longer counts.
func (b balancer) GetLoadBalancer(
	ctx context.Context, _ string, svc *corev1.Service,
) (*corev1.LoadBalancerStatus, bool, error) {
	found, err := b.reconciler.Find(ctx, svc)
	if err != nil || !found.Exists {
		return nil, false, err
	}
	return &found.Status, true, nil
}

// GetLoadBalancerName returns the name that a Service's load balancer has, or that a new one would get.
func (b balancer) GetLoadBalancerName(ctx context.Context, _ string, svc *corev1.Service) string {
	found, _ := b.reconciler.Find(ctx, svc) // this method cannot fail, and the settings still give a name
	return found.Name
}

// EnsureLoadBalancer returns a Service's addresses if its load balancer serves.
func (b balancer) EnsureLoadBalancer(
	ctx context.Context, _ string, svc *corev1.Service, _ []*corev1.Node,
) (*corev1.LoadBalancerStatus, error) {
	standing := b.reconciler.Reconcile(ctx, svc)
	if !standing.Serving {
		return nil, cloudprovider.ImplementedElsewhere
	}
	return standing.Status.DeepCopy(), nil
}

// UpdateLoadBalancer is not called for every change of the Nodes, so the reconciler watches them itself.
func (balancer) UpdateLoadBalancer(context.Context, string, *corev1.Service, []*corev1.Node) error {
	return cloudprovider.ImplementedElsewhere
}

// EnsureLoadBalancerDeleted returns nil once a Service has no load balancer any more. That may have been retained.
func (b balancer) EnsureLoadBalancerDeleted(ctx context.Context, _ string, svc *corev1.Service) error {
	if !b.reconciler.Reconcile(ctx, svc).Released {
		return cloudprovider.ImplementedElsewhere
	}
	return nil
}
