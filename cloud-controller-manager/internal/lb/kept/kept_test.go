package kept_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/kept"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// outcome is what a test expects of a plan. The zero value leaves the load balancer as it is.
type outcome struct {
	// parked is a phrase of the reason for parking it.
	parked string
	// narrowed has what some fields are to be.
	narrowed map[diff.Field]string
}

func narrowed(field diff.Field, value string) outcome {
	return outcome{narrowed: map[diff.Field]string{field: value}}
}

func (want outcome) check(t *testing.T, plan kept.Plan) {
	t.Helper()
	lbtest.WantPhrase(t, "why it is parked", plan.WhyParked, want.parked)
	if (plan.Narrowed == nil) != (want.narrowed == nil) {
		t.Fatalf("narrowed to %+v, want %v", plan.Narrowed, want.narrowed)
	}
	for field, value := range want.narrowed {
		lbtest.WantEqual(t, string(field), diff.Value(&plan.Narrowed.Spec, field), value)
	}
}

type given func(*lbtest.Cluster, *model.LoadBalancer)

func edit(edits ...lbtest.Edit) given {
	return func(c *lbtest.Cluster, _ *model.LoadBalancer) { c.Edit("web", edits...) }
}

func TestTheRetainedLoadBalancerOfAService(t *testing.T) {
	web := lbtest.Key("web")
	for name, tc := range map[string]struct {
		given given
		want  outcome
	}{
		"loses a port that the Service has given up": {edit(lbtest.Ports(80)), narrowed(diff.Rules, "tcp:80 to tcp:30080")},
		"gets no new port":                           {edit(lbtest.Ports(80, 82)), narrowed(diff.Rules, "tcp:80 to tcp:30080")},
		"follows a node port": {
			edit(lbtest.Ports(80), func(svc *corev1.Service) { svc.Spec.Ports[0].NodePort = 31000 }),
			narrowed(diff.Rules, "tcp:80 to tcp:31000"),
		},
		"follows a new allow-list": {
			edit(lbtest.Set("allow-rules", "10.0.0.0/8")), narrowed(diff.Firewall, "allow 10.0.0.0/8; deny none"),
		},
		"follows no other setting": {edit(lbtest.Set("name", "new")), narrowed(diff.Name, "lb")},
		"follows the Nodes, and keeps somebody else's Droplets": {
			func(c *lbtest.Cluster, lb *model.LoadBalancer) {
				c.SetNodes(2)
				lb.Backends.Droplets = []model.DropletID{1, 99}
			},
			narrowed(diff.Backends, "1, 2, 99"),
		},

		"is parked once the Service has gone": {
			func(c *lbtest.Cluster, _ *model.LoadBalancer) { c.Remove(web) }, outcome{parked: "has gone"},
		},
		"is parked although an interrupted deletion has marked it": {
			func(c *lbtest.Cluster, _ *model.LoadBalancer) {
				c.Remove(web)
				marked := c.Bindings.Get(web.BindingName()).DeepCopy()
				marked.Spec.Deleting = true
				c.Store(marked)
			},
			outcome{parked: "has gone"},
		},
		"is parked although a new Service has that name": {
			edit(func(svc *corev1.Service) { svc.UID = "another" }), outcome{parked: "has gone"},
		},
		"is parked without node ports":       {edit(lbtest.OfType(corev1.ServiceTypeClusterIP)), outcome{parked: "node ports"}},
		"is parked if no rule would be left": {edit(lbtest.Ports(82)), outcome{parked: "no port"}},
		"is parked if no client would be left": {
			func(c *lbtest.Cluster, lb *model.LoadBalancer) {
				c.Edit("web", lbtest.Set("allow-rules", "10.0.0.1"))
				lb.Firewall.Allow = []string{"ip:10.0.0.2"}
			},
			outcome{parked: "no client"},
		},
		"is parked if it is public, and the Service internal": {
			edit(lbtest.Set("network", "INTERNAL")), outcome{parked: "internal"},
		},
		"is parked if it is a network load balancer that no Service shows": {
			func(_ *lbtest.Cluster, lb *model.LoadBalancer) { lb.Type = model.RegionalNetwork },
			outcome{parked: "shows its address"},
		},
		"is parked although another class's Service has its ID": {
			func(c *lbtest.Cluster, _ *model.LoadBalancer) {
				c.Remove(web)
				c.Put(lbtest.Service("other", lbtest.OtherClass, lbtest.Set(annotation.KeyID, "lb")))
			},
			outcome{parked: "has gone"},
		},

		"is left alone while another class's Service shows it": {
			given: func(c *lbtest.Cluster, _ *model.LoadBalancer) {
				c.Put(lbtest.Service("other", lbtest.OtherClass, lbtest.Showing(lbtest.IP)))
			},
		},
		"is left alone if it has none of our Droplets": {
			given: func(_ *lbtest.Cluster, lb *model.LoadBalancer) { lb.Backends.Droplets = []model.DropletID{99} },
		},
		"is left alone if an update would reset rules that do not show": {
			given: func(_ *lbtest.Cluster, lb *model.LoadBalancer) { lb.Unknown = model.RulesField },
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := lbtest.NewCluster(lbtest.Service("web", lbtest.Ports(80, 81), lbtest.OfType(corev1.ServiceTypeNodePort)))
			lb := lbtest.LB("lb", 80, 81)
			c.Bind(web, lb).Spec.Released = v1alpha1.Retained
			tc.given(c, lb)
			tc.want.check(t, kept.Assess(c.Snapshot(web), lb))
		})
	}
}

func TestTheLoadBalancerOfASharedLoadBalancerThatHasGone(t *testing.T) {
	for name, tc := range map[string]struct {
		gone []string
		want outcome
	}{
		"serves its members":                   {nil, narrowed(diff.Rules, "tcp:80 to tcp:30080, tcp:81 to tcp:30081")},
		"loses the ports of one that has gone": {[]string{"db"}, narrowed(diff.Rules, "tcp:80 to tcp:30080")},
		"is parked after the last":             {[]string{"db", "web"}, outcome{parked: "no members"}},
	} {
		t.Run(name, func(t *testing.T) {
			edge, joins, lb := claim.SharedKey("edge"), lbtest.Joining("edge"), lbtest.LB("lb", 80, 81)
			c := lbtest.NewCluster(lbtest.Shared("edge"))
			c.Put(lbtest.Service("web", joins), lbtest.Service("db", joins, lbtest.Ports(81)))
			b := c.Bind(edge, lb, lbtest.Holder("db", "81/tcp"), lbtest.Holder("web", "80/tcp"))
			b.Spec.Released = v1alpha1.Orphaned
			c.Remove(edge)
			for _, service := range tc.gone {
				c.Remove(lbtest.Key(service))
			}
			tc.want.check(t, kept.Assess(c.Snapshot(edge), lb))
		})
	}
}
