package lbtest

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// Period is the resync period of every Cluster.
const Period = time.Minute

const region, vpc = "nyc3", "vpc"

// Cluster is a cluster and its DigitalOcean account, in memory. A test may set any field.
type Cluster struct {
	snapshot.Caches
	Now time.Time

	owners *snapshot.Edited
}

// NewCluster returns a cluster with one Node, and some Services and SharedLoadBalancers.
// Its account has just been listed, and is empty.
func NewCluster(objects ...metav1.Object) *Cluster {
	c := &Cluster{Now: Epoch(), owners: snapshot.Edit(snapshot.Listed())}
	c.Caches = snapshot.Caches{
		Policy:   snapshot.Policy{Adoption: ownership.AdoptIdle, Drift: drift.Repair, ResyncPeriod: Period},
		Cluster:  desired.Cluster{Region: region, VPC: vpc},
		Nodes:    &desired.Nodes{},
		LBs:      &model.Account{ListedAt: c.Now},
		Bindings: ownership.NewIndex(),
		Owners:   c.owners,
	}
	c.SetNodes(1)
	c.Put(objects...)
	return c
}

// Put adds or replaces some Services and SharedLoadBalancers.
func (c *Cluster) Put(objects ...metav1.Object) {
	for _, object := range objects {
		c.owners.Put(c.Filter.Read(object, &claim.Memo{}))
	}
}

// Edit changes a Service that the cluster has.
func (c *Cluster) Edit(service string, edits ...Edit) {
	svc := c.Owners.Get(Key(service)).Service.DeepCopy()
	for _, edit := range edits {
		edit(svc)
	}
	c.Put(svc)
}

// Remove removes an owner at once, whatever finalizers it has.
func (c *Cluster) Remove(key claim.Key) { c.owners.Remove(key) }

// SetNodes gives the cluster the Droplets 1 to n.
func (c *Cluster) SetNodes(n int) {
	nodes := &desired.Nodes{Generation: c.Nodes.Generation + 1, Droplets: sets.New[model.DropletID]()}
	for id := model.DropletID(1); int(id) <= n; id++ {
		droplet := model.Droplet{ID: id, Region: region, VPC: vpc, PublicIPv4: "198.51.100.1"}
		nodes.Candidates = append(nodes.Candidates, &desired.Node{Name: fmt.Sprint("node-", id), Droplet: droplet})
		nodes.Droplets.Insert(id)
	}
	c.Nodes = nodes
}

// PutLB adds a load balancer to the account, or replaces it.
func (c *Cluster) PutLB(lb *model.LoadBalancer) { c.LBs = c.LBs.With(lb, c.Now) }

// Store stores a copy of a binding, as the API server would, and returns that copy.
func (c *Cluster) Store(b *v1alpha1.LoadBalancerBinding) *v1alpha1.LoadBalancerBinding {
	b = b.DeepCopy()
	b.ResourceVersion, b.Status.Phase = "1", b.Phase()
	c.Bindings = c.Bindings.With(b)
	return b
}

// Bind adds a load balancer to the account, and a binding that holds it for an owner that the cluster has.
// The test may go on to change the load balancer and the binding, except for the IDs and the holders.
func (c *Cluster) Bind(
	key claim.Key, lb *model.LoadBalancer, holders ...v1alpha1.PortHolder,
) *v1alpha1.LoadBalancerBinding {
	c.PutLB(lb)
	return c.Store(&v1alpha1.LoadBalancerBinding{
		ObjectMeta: metav1.ObjectMeta{Name: key.BindingName()},
		Spec: v1alpha1.BindingSpec{
			Service: c.Owners.Get(key).Reference(), LoadBalancerID: string(lb.ID), Holders: holders,
		},
		Status: v1alpha1.BindingStatus{Name: lb.Name, Type: string(lb.Type), Network: string(lb.Network), IP: lb.IP},
	})
}

// Snapshot takes the snapshot for an owner's claim, as the controller would.
func (c *Cluster) Snapshot(key claim.Key) *snapshot.Snapshot {
	owner := c.Owners.Get(key)
	if owner != nil && !c.Filter.Concerns(owner, c.Bindings.Get(key.BindingName()), false) {
		owner = nil
	}
	return c.Take(key.BindingName(), owner, c.Now)
}
