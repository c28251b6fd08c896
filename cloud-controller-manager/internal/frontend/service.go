// Package frontend turns what users write into claims for the engine.
package frontend

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Filter says which Services one controller serves.
type Filter struct {
	// Class is the loadBalancerClass, or empty for Services that have none.
	Class    string
	Defaults annotation.Defaults
}

// Finalizer is the one that the controller keeps on its Services. A class has its own, because any provider cleans up a
// Service that has the standard one, and because after a change of type it is all that says whose Service it was.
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
	return svc.Spec.Type == corev1.ServiceTypeLoadBalancer && svc.DeletionTimestamp == nil && !f.servedElsewhere(svc)
}

func (f Filter) servedElsewhere(svc *corev1.Service) bool {
	return svc.Spec.Type == corev1.ServiceTypeLoadBalancer && ptr.Deref(svc.Spec.LoadBalancerClass, "") != f.Class
}

// Memo saves reading a Service's annotations again while they stay the same. There may be thousands.
type Memo struct {
	annotations map[string]string
	settings    annotation.Settings
	digest      []byte
	// revision is that of the Service whose Member had the digest revised.
	revision report.Revision
	revised  string
}

// Member reads a Service.
func (f Filter) Member(svc *corev1.Service) engine.Member { return f.member(svc, &Memo{}) }

func (f Filter) member(svc *corev1.Service, memo *Memo) engine.Member {
	// Cached Services lack these two, but for a member's selector, and must have the same digest as the API server's.
	annotations, spec := maps.Clone(svc.Annotations), svc.Spec
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	if _, member := annotations[string(annotation.KeyShared)]; !member {
		spec.Selector = nil
	}
	if memo.digest == nil || !maps.Equal(memo.annotations, annotations) {
		digest := make([]byte, sha256.Size)
		for key, value := range annotations { // in any order, as sorting them would cost more than all the rest
			sum := sha256.Sum256([]byte(key + "=" + value))
			subtle.XORBytes(digest, digest, sum[:])
		}
		*memo = Memo{annotations: annotations, settings: annotation.Parse(annotations, f.Defaults), digest: digest}
	}
	m := engine.Member{
		Service:  svc,
		Settings: memo.settings,
		Departing: !f.Wants(
			svc,
		),
		ServedElsewhere: f.servedElsewhere(svc),
		HasFinalizer:    slices.Contains(svc.Finalizers, f.Finalizer()),
	}
	m.Digest = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, svc.UID, m.Departing, memo.digest, spec.String())))
	if memo.revised != m.Digest {
		memo.revision, memo.revised = report.RevisionOf(svc), m.Digest
	}
	m.Revision = memo.revision
	return m
}

// Concerns reports whether the controller has work on a Service, given its binding, which may be nil. A clean-up goes by finalizer
// and binding, as a change of type drops the class. wasOurs says that this process has served the Service before.
func (f Filter) Concerns(m engine.Member, b *v1alpha1.LoadBalancerBinding, wasOurs bool) bool {
	switch {
	case !m.Departing:
		return true
	case m.Service.DeletionTimestamp != nil || m.Object != nil:
		return m.HasFinalizer
	case ownership.IsCurrent(b, m.Service) && b.Spec.Class == f.Class:
		return true
	case m.HasFinalizer: // on a Service that another controller serves, the standard one may be that controller's
		return f.Class != "" || !m.ServedElsewhere || wasOurs
	}
	return (wasOurs || len(m.Service.Finalizers) == 0) && !m.ServedElsewhere && report.HasConditions(m.Service)
}
