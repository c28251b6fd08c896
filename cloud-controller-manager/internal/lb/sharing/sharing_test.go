package sharing_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/sharing"
)

type (
	holders = []v1alpha1.PortHolder
	ports   = map[string][]int
)

// member returns a Service that names the SharedLoadBalancer edge.
func member(name string, edits ...lbtest.Edit) *corev1.Service {
	return lbtest.Service(name, append([]lbtest.Edit{lbtest.Joining("edge")}, edits...)...)
}

// newCluster has the REGIONAL load balancer of edge forward port 80 for its member web.
func newCluster() (*lbtest.Cluster, *v1alpha1.LoadBalancerBinding) {
	c := lbtest.NewCluster(lbtest.Shared("edge"), member("web", lbtest.Showing(lbtest.IP)))
	return c, c.Bind(claim.SharedKey("edge"), lbtest.LB("edge", 80), lbtest.Holder("web", "80/tcp"))
}

func progress(c *lbtest.Cluster) *sharing.Progress {
	s := c.Snapshot(claim.SharedKey("edge"))
	assessment, allotment := sharing.Assess(s, sharing.WithMembers(s.Claim), desired.Checks{})
	return &sharing.Progress{Allotment: allotment, Snapshot: s, Assessment: assessment, Began: c.Now}
}

func leave(svc *corev1.Service) { clear(svc.Annotations) }

func TestWhoGetsWhichPort(t *testing.T) {
	web := lbtest.Holder("web", "80/tcp")
	var forty []int32
	for port := range int32(desired.MaxRules) {
		forty = append(forty, 1000+port)
	}
	for name, tc := range map[string]struct {
		given   func(*lbtest.Cluster)
		holders holders
		// rules has the ports that are forwarded for each Service, and denied those that are told why they lack one.
		rules  ports
		denied []string
	}{
		"a free port goes to whoever asks": {
			given:   func(c *lbtest.Cluster) { c.Put(member("db", lbtest.Ports(81))) },
			holders: holders{lbtest.Holder("db", "81/tcp"), web}, rules: ports{"web": {80}, "db": {81}},
		},
		"of two that ask, the older gets it": {
			given: func(c *lbtest.Cluster) {
				c.Put(member("api", lbtest.Ports(81)), member("db", lbtest.Ports(81), lbtest.Older))
			},
			holders: holders{lbtest.Holder("db", "81/tcp"), web}, rules: ports{"web": {80}, "db": {81}},
			denied: []string{"api"},
		},
		"a held port stays with its holder, and the other Service gets the rest": {
			given:   func(c *lbtest.Cluster) { c.Put(member("db", lbtest.Ports(80, 81), lbtest.Older)) },
			holders: holders{lbtest.Holder("db", "81/tcp"), web}, rules: ports{"web": {80}, "db": {81}},
			denied: []string{"db"},
		},
		"on a network load balancer, a clash stops all of that Service's ports": {
			given: func(c *lbtest.Cluster) {
				c.LBs.Get("edge").Type = model.RegionalNetwork
				c.Put(member("db", lbtest.Ports(80, 81)))
			},
			holders: holders{lbtest.Holder("db", "81/tcp"), web}, rules: ports{"web": {80}}, denied: []string{"db"},
		},
		"a port that was given up stays held while it has a rule": {
			given:   func(c *lbtest.Cluster) { c.Edit("web", lbtest.Ports(81)); c.Put(member("db")) },
			holders: holders{lbtest.Holder("web", "80/tcp", "81/tcp")}, rules: ports{"web": {81}}, denied: []string{"db"},
		},
		"and is free once the rule has gone": {
			given: func(c *lbtest.Cluster) {
				c.Edit("web", lbtest.Ports(81))
				c.Put(member("db"))
				c.PutLB(lbtest.LB("edge", 81))
			},
			holders: holders{lbtest.Holder("db", "80/tcp"), lbtest.Holder("web", "81/tcp")},
			rules:   ports{"web": {81}, "db": {80}},
		},
		"a Service without the finalizer gets no port yet": {
			given:   func(c *lbtest.Cluster) { c.Put(member("db", lbtest.Ports(81), lbtest.NoFinalizer)) },
			holders: holders{web}, rules: ports{"web": {80}},
		},
		"nor does one from a namespace that is not admitted": {
			given:   func(c *lbtest.Cluster) { c.Put(member("bank/db", lbtest.Ports(81))) },
			holders: holders{web}, rules: ports{"web": {80}},
		},
		"nor one that keeps out clients whom the load balancer lets in": {
			given:   func(c *lbtest.Cluster) { c.Put(member("db", lbtest.Ports(81), lbtest.Set("allow-rules", "10.0.0.1"))) },
			holders: holders{web}, rules: ports{"web": {80}},
		},
		"a Service that does not fit gets none of its ports": {
			given:   func(c *lbtest.Cluster) { c.Put(member("db", lbtest.Ports(forty...))) },
			holders: holders{web}, rules: ports{"web": {80}}, denied: []string{"db"},
		},
		"a member with an invalid setting keeps its ports, and gets no more": {
			given:   func(c *lbtest.Cluster) { c.Edit("web", lbtest.Ports(80, 81), lbtest.Set("protocol", "smoke")) },
			holders: holders{web}, rules: ports{"web": {80}},
		},
		"so does one that is leaving, and is not served elsewhere yet": {
			given:   func(c *lbtest.Cluster) { c.Edit("web", lbtest.Ports(80, 81), leave) },
			holders: holders{web}, rules: ports{"web": {80}},
		},
		"a deleted member loses its rule first, and its port later": {
			given:   func(c *lbtest.Cluster) { c.Edit("web", lbtest.Deleted) },
			holders: holders{web},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c, _ := newCluster()
			tc.given(c)
			p, rules := progress(c), ports{}
			var denied []string
			for _, m := range p.Members {
				if len(m.Rules) > 0 {
					rules[m.Name] = lbtest.EntryPorts(m.Rules)
				}
				if len(m.Denials) > 0 {
					denied = append(denied, m.Name)
				}
			}
			lbtest.WantEqual(t, "holders", p.Holders, tc.holders)
			lbtest.WantEqual(t, "rules", rules, tc.rules)
			lbtest.WantEqual(t, "denied", denied, tc.denied)
		})
	}
}

func TestAPortOpensOnlyOnceItIsOnRecord(t *testing.T) {
	c, b := newCluster()
	c.Put(member("db", lbtest.Ports(81)))
	for _, waits := range []bool{true, false} {
		p := progress(c)
		rules := p.Rules()
		lbtest.WantEqual(t, "the baseline", rules.Baseline, lbtest.Rules(80))
		if len(rules.Parts) != 1 || rules.Parts[0].Key.Member.Name != "db" || rules.Parts[0].Waits != waits {
			t.Errorf("the parts are %+v, want one for db with Waits %t", rules.Parts, waits)
		}
		b.Spec.Holders = p.Holders
	}
}

func TestWhenAMemberIsServed(t *testing.T) {
	for name, tc := range map[string]struct {
		change func(*model.LoadBalancer)
		served bool
	}{
		"its rule is in place":               {func(*model.LoadBalancer) {}, true},
		"its rule is yet to be sent":         {func(lb *model.LoadBalancer) { lb.Rules = lbtest.Rules(81) }, false},
		"the load balancer is being built":   {func(lb *model.LoadBalancer) { lb.Status = model.New }, false},
		"the load balancer has no Droplets":  {func(lb *model.LoadBalancer) { lb.Backends.Droplets = nil }, false},
		"another cluster has taken it since": {func(lb *model.LoadBalancer) { lb.Backends.Droplets[0] = 99 }, false},
	} {
		t.Run(name, func(t *testing.T) {
			c, _ := newCluster()
			tc.change(c.LBs.Get("edge"))
			p := progress(c)
			lbtest.WantEqual(t, "served", p.Serves(p.Members[0]), tc.served)
		})
	}
}

func TestTheDeletionOfASharedLoadBalancerWaitsForMembers(t *testing.T) {
	deletedAt := func(after time.Duration) lbtest.Edit {
		return func(svc *corev1.Service) { svc.DeletionTimestamp = new(metav1.NewTime(lbtest.Epoch().Add(after))) }
	}
	for name, tc := range map[string]struct {
		web               lbtest.Edit
		departing, waited bool
	}{
		"while a Service names it":                  {web: lbtest.Ports(80), waited: true},
		"not for one that no longer names it":       {web: leave, departing: true},
		"not for one that was deleted first":        {web: deletedAt(-time.Second), departing: true},
		"it had to, for one that was deleted later": {web: deletedAt(time.Second), departing: true, waited: true},
	} {
		t.Run(name, func(t *testing.T) {
			c, _ := newCluster()
			edge := lbtest.Shared("edge")
			edge.DeletionTimestamp = new(metav1.NewTime(lbtest.Epoch()))
			c.Put(edge)
			c.Edit("web", tc.web)
			owner := sharing.WithMembers(c.Snapshot(claim.SharedKey("edge")).Claim)
			lbtest.WantEqual(t, "departing", owner.Departing, tc.departing)
			lbtest.WantEqual(t, "waited", owner.DeletionWaited, tc.waited)
		})
	}
}

func TestWhoIsAdmitted(t *testing.T) {
	for name, tc := range map[string]struct {
		service *corev1.Service
		whyNot  string
	}{
		"a Service of an allowed namespace": {member("db"), ""},
		"not one of another namespace":      {member("bank/db"), "allowedNamespaces"},
		"not one of another class":          {member("db", lbtest.OtherClass), "loadBalancerClass"},
		"not one with a typo":               {member("db", lbtest.Joining("egde")), "does not exist"},
	} {
		t.Run(name, func(t *testing.T) {
			c, _ := newCluster()
			service := c.Filter.Service(tc.service)
			shared := c.Owners.Get(claim.SharedKey(service.JoinsShared()))
			lbtest.WantPhrase(t, "why not", sharing.WhyNotAdmitted(shared, service), tc.whyNot)
		})
	}
}

func TestAServiceThatLeaves(t *testing.T) {
	type binding = v1alpha1.LoadBalancerBinding
	for name, tc := range map[string]struct {
		given                func(*lbtest.Cluster, *binding)
		keepsPorts, inherits bool
	}{
		"keeps its ports until it has another load balancer": {given: func(*lbtest.Cluster, *binding) {}, keepsPorts: true},
		"and while that one has no address": {
			given:      func(c *lbtest.Cluster, _ *binding) { c.Bind(lbtest.Key("web"), &model.LoadBalancer{ID: "own"}) },
			keepsPorts: true,
		},
		"loses them at once if it is disowned": {
			given: func(c *lbtest.Cluster, _ *binding) {
				c.Edit("web", lbtest.Set(annotation.KeyDisown, "true"))
			},
		},
		"does not pass them to a new Service of its name": {
			given: func(c *lbtest.Cluster, _ *binding) { c.Put(lbtest.Service("web")) },
		},
		"inherits an internal network": {
			given:      func(_ *lbtest.Cluster, b *binding) { b.Status.Network = string(model.Internal) },
			keepsPorts: true, inherits: true,
		},
		"inherits an allow-list": {
			given:      func(_ *lbtest.Cluster, b *binding) { b.Status.Allow.Sources = []string{"ip:10.0.0.1"} },
			keepsPorts: true, inherits: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			c, b := newCluster()
			c.Edit("web", leave)
			tc.given(c, b)
			s := c.Snapshot(lbtest.Key("web"))
			lbtest.WantEqual(t, "keeps its ports", sharing.KeepsPorts(s, b, s.Claim.Owner), tc.keepsPorts)
			lbtest.WantEqual(t, "inherits", sharing.ToInheritFrom(s, s.Claim.Owner) == b, tc.inherits)
		})
	}
}
