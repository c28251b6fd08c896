package traffic

import (
	"errors"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Follower is a client that sends each request to the first address in a Service's status, as if DNS followed at once.
type Follower struct {
	first *LB

	mu  sync.Mutex
	lbs map[string]*LB // by IP
	// published is the address last seen in the status. It is empty if there was none.
	published string
}

// Follow returns a client of the load balancer's Service. From now on, each new load balancer of the account begins
// its health checks when it turns active.
func (lb *LB) Follow() *Follower {
	f := &Follower{first: lb, lbs: map[string]*LB{lb.IP: lb}, published: lb.IP}
	r, key := lb.rig, client.ObjectKeyFromObject(lb.Service.Get())
	earlier := map[string]bool{}
	for _, record := range r.Cloud.LBs() {
		earlier[record.ID] = true
	}
	go func() {
		for ; r.Context().Err() == nil; time.Sleep(100 * time.Millisecond) {
			err := errors.Join(f.startNewLBs(earlier), f.lookUp(key))
			if err != nil && r.Context().Err() == nil {
				r.t.Errorf("following Service %s: %v", key, err)
				return
			}
		}
	}()
	return f
}

// startNewLBs starts the active load balancers whose IDs are not yet known, and adds those IDs.
func (f *Follower) startNewLBs(known map[string]bool) error {
	r := f.first.rig
	for _, record := range r.Cloud.LBs() {
		if known[record.ID] || record.Status != "active" || record.IP == "" {
			continue
		}
		known[record.ID] = true
		lb, err := r.runLB(f.first.Service, record)
		if err != nil {
			return err
		}
		f.mu.Lock()
		f.lbs[lb.IP] = lb
		f.mu.Unlock()
	}
	return nil
}

func (f *Follower) lookUp(key client.ObjectKey) error {
	r := f.first.rig
	var service corev1.Service
	if err := r.Kube.Get(r.Context(), key, &service); err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.published = ""
	if ingress := service.Status.LoadBalancer.Ingress; len(ingress) > 0 {
		f.published = ingress[0].IP
	}
	return nil
}

// Current returns the load balancer that requests go to now.
func (f *Follower) Current() (*LB, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	lb := f.lbs[f.published]
	if lb == nil {
		return nil, fmt.Errorf("the Service publishes %q, which is no active load balancer's address", f.published)
	}
	return lb, nil
}

// HTTP is a plain request to port 80 of the address that the Service publishes at the time.
func (f *Follower) HTTP() Request {
	q := f.first.HTTP()
	q.follower = f
	return q
}
