package claim

import (
	"crypto/sha256"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// SharedFinalizer is the one that the controller keeps on its SharedLoadBalancers.
const SharedFinalizer = v1alpha1.Group + "/shared-load-balancer"

// Filter says which owners one controller serves, and how it reads them.
type Filter struct {
	// Class is the loadBalancerClass, or empty for Services that have none.
	Class    string
	Defaults annotation.Defaults
}

// Finalizer is the one that the controller keeps on its Services.
//
// A class has its own, for two reasons. Any provider cleans up a Service that has the standard one. And a change of type
// drops the class, after which only the finalizer says whose Service it was.
func (f Filter) Finalizer() string {
	const ours = "mooring.dev/load-balancer-cleanup"
	switch f.Class {
	case "":
		return "service.kubernetes.io/load-balancer-cleanup"
	case "mooring.dev/digitalocean":
		return ours
	}
	return fmt.Sprintf("%s-%.4x", ours, sha256.Sum256([]byte(f.Class)))
}

// Wants reports whether a Service wants a load balancer from this controller.
func (f Filter) Wants(svc *corev1.Service) bool {
	return svc.Spec.Type == corev1.ServiceTypeLoadBalancer && svc.DeletionTimestamp == nil && ClassOf(svc) == f.Class
}

// ClassOf returns a Service's loadBalancerClass, or "".
func ClassOf(svc *corev1.Service) string { return ptr.Deref(svc.Spec.LoadBalancerClass, "") }

// Concerns reports whether the controller has work to do on an owner, given its binding, which may be nil.
// wasOurs says that this process has served the owner before.
func (f Filter) Concerns(o *Owner, b *v1alpha1.LoadBalancerBinding, wasOurs bool) bool {
	if !o.Departing {
		return true
	}
	// A change of type drops the class, so a clean-up goes by the finalizer and the binding.
	if o.IsDeleting() || o.IsShared() {
		return o.HasFinalizer
	}
	if o.Has(b) && b.Spec.Class == f.Class {
		return true
	}
	if o.HasFinalizer {
		// On a Service that another controller serves, the standard finalizer may be that controller's.
		return f.Class != "" || !o.ServedElsewhere || wasOurs
	}
	mayBeOurs := wasOurs || len(o.Service.Finalizers) == 0
	return mayBeOurs && !o.ServedElsewhere && report.HasConditions(o.Status)
}

// Has reports whether a binding, which may be nil, belongs to this very owner and has not been released.
func (o *Owner) Has(b *v1alpha1.LoadBalancerBinding) bool {
	return b != nil && b.Spec.Released == "" && b.Spec.Service.UID == o.UID
}

// IsBoundBy reports whether a binding, which may be nil, holds a load balancer for this very owner.
func (o *Owner) IsBoundBy(b *v1alpha1.LoadBalancerBinding) bool {
	return o.Has(b) && b.Spec.LoadBalancerID != ""
}
