// Package provider is Mooring as a cloudprovider.Interface, and the only package that knows the framework's service controller.
package provider

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	cloudprovider "k8s.io/cloud-provider"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/loadbalancer"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Provider implements cloudprovider.Interface.
type Provider struct {
	Reconciler *loadbalancer.Reconciler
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

// balancer is the front door to the reconciler's queue. It never returns a real error, for which the
// framework would warn and back off: the reconciler reports and retries by itself.
type balancer struct{ reconciler *loadbalancer.Reconciler }

// GetLoadBalancer is only called before a clean-up. It always says "exists", so that the framework goes on to EnsureLoadBalancerDeleted, which finds out.
func (balancer) GetLoadBalancer(
	_ context.Context,
	_ string,
	svc *corev1.Service,
) (*corev1.LoadBalancerStatus, bool, error) {
	return &svc.Status.LoadBalancer, true, nil
}

func (balancer) GetLoadBalancerName(_ context.Context, _ string, svc *corev1.Service) string {
	return desired.UIDName(claim.Filter{}.Service(svc))
}

// EnsureLoadBalancer gives the framework back the status that it has, as the reconciler has written the new one.
func (b balancer) EnsureLoadBalancer(
	ctx context.Context,
	_ string,
	svc *corev1.Service,
	_ []*corev1.Node,
) (*corev1.LoadBalancerStatus, error) {
	if !b.reconciler.Reconcile(ctx, svc).Serving {
		return nil, cloudprovider.ImplementedElsewhere
	}
	return &svc.Status.LoadBalancer, nil
}

// UpdateLoadBalancer misses some Node changes, so the reconciler watches Nodes itself.
func (balancer) UpdateLoadBalancer(context.Context, string, *corev1.Service, []*corev1.Node) error {
	return cloudprovider.ImplementedElsewhere
}

func (b balancer) EnsureLoadBalancerDeleted(ctx context.Context, _ string, svc *corev1.Service) error {
	if !b.reconciler.Reconcile(ctx, svc).Released {
		return cloudprovider.ImplementedElsewhere
	}
	return nil
}
