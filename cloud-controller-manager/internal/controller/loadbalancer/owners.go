package loadbalancer

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/services"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/shared"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
)

// fetch reads a claim's Service or SharedLoadBalancer from the API server. It returns nil if there is none.
func (r *Reconciler) fetch(ctx context.Context, c *claim) (obj metav1.Object, err error) {
	r.mu.Lock()
	known := r.subjectOf(c)
	r.mu.Unlock()
	if c.service.Namespace == v1alpha1.SharedNamespace {
		obj, err = r.SharedLBs.Get(ctx, c.service.Name, metav1.GetOptions{})
	} else {
		obj, err = r.Kube.CoreV1().Services(c.service.Namespace).Get(ctx, c.service.Name, metav1.GetOptions{})
	}
	if apierrors.IsNotFound(err) {
		obj = nil
	} else if err != nil {
		return nil, fmt.Errorf("reading %s: %w", c.service, err)
	}
	r.fetched(c, known, obj)
	return obj, nil
}

// fetched notes what the API server has in the place of a known object. Either may be nil.
func (r *Reconciler) fetched(c *claim, known *engine.Member, obj metav1.Object) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if c.fetched, c.fetchedAt = obj, time.Now(); obj == nil && known != nil {
		c.gone = known.Service.UID
	}
}

// patch changes what is Mooring's on a claim's Service or SharedLoadBalancer, and returns that as a Service.
func (r *Reconciler) patch(
	ctx context.Context,
	c *claim,
	owner engine.Member,
	change engine.PatchService,
) (_ *corev1.Service, err error) {
	var patched metav1.Object
	if owner.Object != nil {
		patched, err = shared.Patch(ctx, r.SharedLBs, owner.Object, change)
	} else {
		patched, err = services.Patch(ctx, r.Kube, owner.Service, r.options.Filter.Finalizer(), change)
	}
	if err == nil {
		r.fetched(c, &owner, patched)
		return r.readAs(c, patched).Service, nil
	}
	if live, getErr := r.fetch(ctx, c); getErr == nil && (live == nil || live.GetUID() != owner.Service.UID) {
		return nil, engine.ErrSuperseded
	}
	return nil, err
}

func (r *Reconciler) readAs(c *claim, obj metav1.Object) engine.Member {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.options.Filter.Read(obj, &c.memo)
}
