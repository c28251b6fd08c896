package loadbalancer

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// This file answers the questions that the cloud provider is asked about one Service.

// Standing is where a reconcile has left a Service.
type Standing struct {
	// Serving is set if its load balancer serves, and Released if Mooring has no more to do with it.
	Serving, Released bool
	// Status is what the Service publishes while it is Serving.
	Status corev1.LoadBalancerStatus
}

// waiter wants to hear where a reconcile has left one Service.
type waiter struct {
	service types.UID
	answer  chan<- Standing
}

func (w waiter) standingAfter(d engine.Decision) Standing {
	// The claim may be that of a later Service with the same name by now.
	owner := d.Facts.Claim.Owner
	if owner == nil || owner.UID != w.service {
		return Standing{Released: true}
	}
	isServing := d.Report.Ready != nil && d.Report.Ready.Reason == report.Serving
	return Standing{Serving: isServing, Status: owner.Status.LoadBalancer}
}

// Reconcile queues a Service's claim, and returns once it has no step left to take for now.
func (r *Reconciler) Reconcile(ctx context.Context, svc *corev1.Service) Standing {
	if r.awaitRunning(ctx) != nil {
		return Standing{}
	}
	answer := make(chan Standing, 1)
	r.enqueueOwner(claim.KeyOf(svc), waiter{service: svc.UID, answer: answer})
	select {
	case standing := <-answer:
		return standing
	case <-ctx.Done():
		return Standing{}
	}
}

func (r *Reconciler) awaitRunning(ctx context.Context) error {
	select {
	case <-r.running:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Found is what is known of a Service's load balancer, which may be a shared one.
type Found struct {
	Exists bool
	// Name is the name that it has or, if there is none, that a new one would get.
	Name string
	// Status is what the Service should publish for it.
	Status corev1.LoadBalancerStatus
}

// Find looks for a Service's load balancer, and changes nothing. With an error, it still gives the name for a new one.
func (r *Reconciler) Find(ctx context.Context, svc *corev1.Service) (Found, error) {
	owner := r.options.Filter.Service(svc)
	err := r.awaitRunning(ctx)
	if err == nil {
		err = r.Inventory.LBs.List(ctx, time.Time{}) // any list will do
	}
	if err != nil {
		return Found{Name: desired.NewName(owner, r.options.Cluster)}, fmt.Errorf("listing the load balancers: %w", err)
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	return r.tryFind(owner)
}

func (r *Reconciler) find(owner *claim.Owner) Found {
	s := r.caches().For(owner, time.Now())
	lb := loadBalancerOf(s, owner)
	switch {
	case lb != nil:
		return Found{Exists: true, Name: lb.Name, Status: desired.Status(owner, lb)}
	case s.Joined != nil:
		return Found{Name: desired.NewName(s.Joined, s.Cluster)}
	}
	return Found{Name: desired.NewName(owner, s.Cluster)}
}

// loadBalancerOf returns the load balancer that a Service has, or nil. One that it only asks for does not count.
func loadBalancerOf(s *snapshot.Snapshot, owner *claim.Owner) *model.LoadBalancer {
	b := sharing.PresentBinding(s, owner)
	if b == nil {
		// A Service that another controller used to serve has no binding yet.
		found := assess.Find(s, owner)
		if found.Decision.Verdict == ownership.Reclaim {
			return found.Live
		}
		return nil
	}
	id := model.LBID(b.Spec.LoadBalancerID)
	if s.LBs.Absent(id) {
		return nil
	}
	lb := s.Held(b)
	if lb != nil {
		return lb
	}
	// A list that leaves a load balancer out does not prove that it has gone.
	return &model.LoadBalancer{ID: id, IP: b.Status.IP, IPv6: b.Status.IPv6, Spec: ownership.LastShown(b)}
}
