package engine

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

func newMember(name string, ports ...int32) *corev1.Service {
	return lbtest.Service(name, lbtest.Joining("edge"), lbtest.Ports(ports...), lbtest.NoFinalizer)
}

// newSharedRig has the SharedLoadBalancer edge serve web on port 80, and db on port 81.
func newSharedRig(t *testing.T, settings ...string) *rig {
	r := newRigOf(
		t,
		lbtest.Shared("edge", append(settings, "type=REGIONAL")...),
		newMember("web", 80),
		newMember("db", 81),
	)
	r.settle()
	return r
}

func (r *rig) deleteEdge() {
	edge := r.Owners.Get(claim.SharedKey("edge")).SharedLB.DeepCopy()
	edge.DeletionTimestamp = new(metav1.NewTime(r.Now))
	r.Put(edge)
}

func leave(svc *corev1.Service) { delete(svc.Annotations, string(annotation.KeyShared)) }

// forwarded returns the ports on which the first load balancer reaches the cluster.
func (r *rig) forwarded() []int {
	if r.live() == nil || len(r.live().Backends.Droplets) == 0 {
		return nil
	}
	return slices.Sorted(slices.Values(lbtest.EntryPorts(r.live().Rules)))
}

// services returns each Service's addresses and the reason of its condition LoadBalancerSynced.
func (r *rig) services() map[string]string {
	all := map[string]string{}
	for _, key := range r.claims {
		if owner := r.Owners.Get(key); owner != nil && !owner.IsShared() {
			words := append(report.Addresses(owner.Status.LoadBalancer), owner.Condition(report.ConditionSynced).Reason)
			all[key.Name] = strings.Join(words, " ")
		}
	}
	return all
}

func TestTheLifeOfASharedLoadBalancer(t *testing.T) {
	type services = map[string]string
	const served = "192.0.2.1 Synced"
	for name, tc := range map[string]struct {
		given     func(*rig)
		forwarded []int
		services  services
		deletes   int
	}{
		"its members publish its address": {
			given: func(*rig) {}, forwarded: []int{80, 81}, services: services{"web": served, "db": served},
		},
		"a Service joins": {
			given:     func(r *rig) { r.add(newMember("api", 82)) },
			forwarded: []int{80, 81, 82}, services: services{"web": served, "db": served, "api": served},
		},
		"one whose port is held gets no address": {
			given:     func(r *rig) { r.add(newMember("api", 80)) },
			forwarded: []int{80, 81}, services: services{"web": served, "db": served, "api": "SharingRefused"},
		},
		"until the holder has gone": {
			given:     func(r *rig) { r.add(newMember("api", 80)); r.Edit("web", lbtest.Deleted) },
			forwarded: []int{80, 81}, services: services{"db": served, "api": served},
		},
		"a member whose rules the API refuses holds up no other": {
			given: func(r *rig) {
				r.fail = func(a Action) error {
					if u, ok := a.(Update); ok && slices.Contains(lbtest.EntryPorts(u.Spec.Rules), 82) {
						return &apierr.Error{Kind: apierr.Invalid}
					}
					return nil
				}
				r.add(newMember("api", 82), newMember("mail", 83))
			},
			forwarded: []int{80, 81, 83},
			services:  services{"web": served, "db": served, "api": "CloudRefused", "mail": served},
		},
		"a deleted member stays until its rule has gone": {
			given: func(r *rig) {
				r.fail = func(a Action) error {
					if a.op() == opUpdate {
						return &apierr.Error{Kind: apierr.Unavailable}
					}
					return nil
				}
				r.Edit("db", lbtest.Deleted)
			},
			forwarded: []int{80, 81}, services: services{"web": served, "db": "192.0.2.1 Waiting"},
		},
		"without members it is parked, and keeps its IP": {
			given: func(r *rig) { r.Edit("web", lbtest.Deleted); r.Edit("db", lbtest.Deleted) },
		},
		"deleted after its members, it deletes the load balancer": {
			given:   func(r *rig) { r.Edit("web", lbtest.Deleted); r.Edit("db", lbtest.Deleted); r.settle(); r.deleteEdge() },
			deletes: 1,
		},
		"deleted before them, it goes on serving, and warns them": {
			given: (*rig).deleteEdge, forwarded: []int{80, 81},
			services: services{"web": "192.0.2.1 SharingRefused", "db": "192.0.2.1 SharingRefused"},
		},
		"and then retains the load balancer": {
			given: func(r *rig) { r.deleteEdge(); r.settle(); r.Edit("web", lbtest.Deleted); r.Edit("db", lbtest.Deleted) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newSharedRig(t)
			tc.given(r)
			r.settle()
			lbtest.WantEqual(t, "forwarded", r.forwarded(), tc.forwarded)
			lbtest.WantEqual(t, "Services", r.services(), tc.services)
			lbtest.WantEqual(t, "creates", r.creates, 1)
			lbtest.WantEqual(t, "deletes", r.deletes, tc.deletes)
		})
	}
}

func TestASharedLoadBalancerWithoutMembersCostsNothing(t *testing.T) {
	lbtest.WantEqual(t, "writes", newRigOf(t, lbtest.Shared("edge")).settle(), 0)
}

func TestMembersThatArriveTogetherShareOneWrite(t *testing.T) {
	r := newSharedRig(t)
	r.add(newMember("api", 82), newMember("mail", 83), newMember("chat", 84))
	lbtest.WantEqual(t, "writes", r.settle(), 1)
	lbtest.WantEqual(t, "forwarded", r.forwarded(), []int{80, 81, 82, 83, 84})
}

func TestAMemberThatLeavesBecomesNoMoreReachable(t *testing.T) {
	r := newSharedRig(t, "network=INTERNAL", "allow-rules=10.0.0.0/8")
	r.Edit("db", leave)
	for range 3 {
		r.settle()
		r.Now = r.Now.Add(period)
	}
	own := r.LBs.Get("lb-2")
	if own == nil {
		t.Fatalf("it has no load balancer of its own: %v", r.services())
	}
	lbtest.WantEqual(t, "its network", own.Network, model.Internal)
	lbtest.WantEqual(t, "its allow-list", own.Firewall.Allow, []string{"cidr:10.0.0.0/8"})
	lbtest.WantEqual(t, "its status", r.services()["db"], "192.0.2.2 Synced")
	lbtest.WantEqual(t, "the shared ports", r.forwarded(), []int{80})
}

func TestAServicesLoadBalancerBecomesSharedWithItsIP(t *testing.T) {
	r := newRig(t, "web")
	r.settle()
	edge := lbtest.Shared("edge")
	edge.Spec.LoadBalancerID = "lb-1"
	r.add(edge, newMember("db", 81))
	r.Edit("web", lbtest.Joining("edge"))
	r.settle()
	lbtest.WantEqual(t, "Services", r.services(), map[string]string{"web": "192.0.2.1 Synced", "db": "192.0.2.1 Synced"})
	lbtest.WantEqual(t, "the holder", claim.KeyIn(r.Bindings.Holder("lb-1", "")), claim.SharedKey("edge"))
	lbtest.WantEqual(t, "creates", r.creates, 1)
}

func TestMembersHearOfALostLoadBalancer(t *testing.T) {
	r := newSharedRig(t)
	r.LBs = r.LBs.Without("lb-1")
	r.settle()
	for _, key := range r.claims {
		if !slices.Contains(r.events[key], report.Missing) {
			t.Errorf("%s got only the events %v", key.Describe(), r.events[key])
		}
	}
	lbtest.WantEqual(t, "Services", r.services(), map[string]string{"web": "192.0.2.2 Synced", "db": "192.0.2.2 Synced"})
}
