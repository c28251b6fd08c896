package harness

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/digitalocean/godo"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// Creates matches requests that create a load balancer, for faults and counts.
func Creates() dosim.Match {
	return dosim.Match{Method: http.MethodPost, Path: dosim.PathLBs, Writes: true}
}

// Updates matches requests that replace a load balancer's settings.
func Updates() dosim.Match {
	return dosim.Match{Method: http.MethodPut, Path: dosim.PathLB, Writes: true}
}

// Deletes matches requests that delete a load balancer.
func Deletes() dosim.Match { return dosim.Match{Method: http.MethodDelete, Path: dosim.PathLB} }

// CloudWrites returns the writes sent to the cloud so far, refused ones too.
func (e *Env) CloudWrites() dosim.Log { return e.Cloud.Log().Writes() }

// WantNoWrites fails the test if the log has a write.
func (e *Env) WantNoWrites(log dosim.Log) {
	e.t.Helper()
	if writes := log.Writes(); len(writes) > 0 {
		e.t.Errorf("unwanted cloud writes:%s", lines(writes))
	}
}

// WantTotals fails the test unless that many load balancers were created and
// deleted through the API. A replaced one looks right, but has lost its IP.
func (e *Env) WantTotals(created, deleted int) {
	e.t.Helper()
	e.Equal("load balancers created and deleted", e.Cloud.Totals(), dosim.Totals{Created: created, Deleted: deleted})
}

// WantUntouched fails the test if the load balancer has changed, or was ever sent a write.
func (e *Env) WantUntouched(lb godo.LoadBalancer) {
	e.t.Helper()
	e.WantNoWrites(e.Cloud.Log().For(lb.ID))
	e.Equal("load balancer "+lb.Name, e.LB(lb.ID), lb)
}

// AddLB creates a load balancer behind the controller's back. A name is enough.
func (e *Env) AddLB(request godo.LoadBalancerRequest) godo.LoadBalancer {
	e.t.Helper()
	lb, err := e.Cloud.CreateLB(request)
	e.Must(err)
	return lb
}

// AddForeignLB creates a load balancer that serves another cluster's Droplet,
// in the same region and VPC.
func (e *Env) AddForeignLB(name string) godo.LoadBalancer {
	e.t.Helper()
	droplet := e.Cloud.AddDroplet(dosim.Droplet{Name: "foreign-" + name})
	return e.AddLB(godo.LoadBalancerRequest{Name: name, DropletIDs: []int{droplet.ID}})
}

// LB returns a load balancer, which must exist.
func (e *Env) LB(id string) godo.LoadBalancer {
	e.t.Helper()
	lb, ok := e.Cloud.LB(id)
	if !ok {
		e.t.Fatalf("load balancer %s does not exist", id)
	}
	return lb
}

// WaitLB waits until the load balancer satisfies ok, and returns it.
func (e *Env) WaitLB(id, what string, ok func(godo.LoadBalancer) bool) (lb godo.LoadBalancer) {
	e.t.Helper()
	e.Eventually(fmt.Sprintf("load balancer %s to have %s", id, what), func() error {
		lb = e.LB(id)
		if !ok(lb) {
			return fmt.Errorf("it is %s", lb)
		}
		return nil
	})
	return lb
}

// WaitLBName waits until the load balancer has that name.
func (e *Env) WaitLBName(id, name string) godo.LoadBalancer {
	e.t.Helper()
	return e.WaitLB(id, "the name "+name, func(lb godo.LoadBalancer) bool { return lb.Name == name })
}

// WaitBackends waits until the load balancer's Droplets are exactly those Nodes'.
func (e *Env) WaitBackends(id string, nodes ...*Node) godo.LoadBalancer {
	e.t.Helper()
	want := DropletIDs(nodes...)
	return e.WaitLB(id, fmt.Sprint("the Droplets ", want), func(lb godo.LoadBalancer) bool {
		return slices.Equal(lb.DropletIDs, want)
	})
}

// WaitReady waits until the Service is bound to an active load balancer, says
// so in its condition and has an address. It returns the load balancer.
func (s *Service) WaitReady() (lb godo.LoadBalancer) {
	s.env.t.Helper()
	s.env.Eventually(s.String()+" to be ready", func() error {
		status := s.Get().Status
		ready := meta.FindStatusCondition(status.Conditions, Ready)
		if !meta.IsStatusConditionTrue(status.Conditions, Ready) || len(status.LoadBalancer.Ingress) == 0 {
			return fmt.Errorf("its status is %s", &status)
		}
		binding := s.Binding()
		if binding == nil || binding.Spec.Service.UID != s.UID {
			return errors.New("it has no binding")
		}
		var exists bool
		lb, exists = s.env.Cloud.LB(binding.Spec.LoadBalancerID)
		if !exists || lb.Status != "active" || !strings.Contains(ready.Message, lb.ID) {
			return fmt.Errorf(
				"it is bound to %q, which is %q, and its condition says: %s",
				binding.Spec.LoadBalancerID,
				lb.Status,
				ready.Message,
			)
		}
		return nil
	})
	return lb
}
