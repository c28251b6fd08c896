package ownership_test

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// departure starts as the deleted Service shop/web, with the load balancer that was made for it.
type departure struct {
	*lbtest.Cluster
	lb      *model.LoadBalancer
	binding *v1alpha1.LoadBalancerBinding
}

// addAsker adds a Service that has the load balancer's ID.
func (d departure) addAsker(name string, edits ...lbtest.Edit) {
	d.Put(lbtest.Service(name, append(edits, lbtest.Set(annotation.KeyID, "lb"))...))
}

// addRefusedAsker adds Service shop/next, whose request was first refused some resync periods ago.
func (d departure) addRefusedAsker(periods int) {
	d.addAsker("next")
	next := d.Owners.Get(lbtest.Key("next"))
	request := ownership.RequestFor(nil, next, "lb", d.Now.Add(-time.Duration(periods)*lbtest.Period))
	d.Store(&v1alpha1.LoadBalancerBinding{
		ObjectMeta: metav1.ObjectMeta{Name: next.BindingName()},
		Spec:       v1alpha1.BindingSpec{Service: next.Reference(), Request: &request},
	})
}

func (d departure) state(policy string) { d.Edit("web", lbtest.Set("deletion-policy", policy)) }

func TestWhatBecomesOfADepartingOwnersLoadBalancer(t *testing.T) {
	const kept, orphaned = v1alpha1.Retained, v1alpha1.Orphaned
	for name, tc := range map[string]struct {
		given     func(departure)
		kept      v1alpha1.Phase
		heir, why string
	}{
		"it is deleted by default": {given: func(departure) {}},
		"it is retained by policy": {given: func(d departure) { d.state("retain") }, kept: kept, why: "policy"},
		"even if a tool has stripped that annotation": {
			given: func(d departure) { d.binding.Spec.DeletionPolicy = v1alpha1.Retain }, kept: kept, why: "policy",
		},
		"an adopted one is retained":       {given: func(d departure) { d.binding.Spec.Adopted = true }, kept: kept, why: "not made"},
		"unless the Service states delete": {given: func(d departure) { d.binding.Spec.Adopted = true; d.state("delete") }},
		"one that another cluster has taken is orphaned, whoever asks": {
			given: func(d departure) { d.lb.Backends.Droplets = []model.DropletID{99}; d.addAsker("next") },
			kept:  orphaned, why: "another cluster",
		},
		"so is one of a type that Mooring does not manage": {
			given: func(d departure) { d.lb.Type = model.Global }, kept: orphaned, why: "GLOBAL",
		},

		"it goes to a Service of the same namespace that asks": {
			given: func(d departure) { d.addAsker("next") }, kept: kept, heir: "next", why: "shop/next asks",
		},
		"even while DigitalOcean does not show it": {
			given: func(d departure) { d.addAsker("next"); clear(d.LBs.LBs) }, kept: kept, heir: "next", why: "asks",
		},
		"to the oldest of several": {
			given: func(d departure) { d.addAsker("a"); d.addAsker("b", lbtest.Older) }, kept: kept, heir: "b", why: "asks",
		},
		"to a SharedLoadBalancer": {
			given: func(d departure) { d.Put(lbtest.Shared("edge", "name=lb", "adopt-by-name=true")) },
			kept:  kept, heir: "edge", why: "asks",
		},
		"a Service that it would expose is passed over": {
			given: func(d departure) { d.addAsker("a", lbtest.Older, lbtest.Set("network", "INTERNAL")); d.addAsker("b") },
			kept:  kept, heir: "b", why: "asks",
		},
		"for another namespace it is kept, and not handed over": {
			given: func(d departure) { d.addAsker("bank/next") }, kept: kept, why: "another namespace",
		},
		"the owner's own ID is no request": {given: func(d departure) { d.Edit("web", lbtest.Set(annotation.KeyID, "lb")) }},
		"nor is that of a deleted Service": {given: func(d departure) { d.addAsker("next", lbtest.Deleted) }},

		"with retain, a recent request is met": {
			given: func(d departure) { d.state("retain"); d.addRefusedAsker(59) }, kept: kept, heir: "next", why: "asks",
		},
		"with retain, an old one is taken for a forgotten copy's": {
			given: func(d departure) { d.state("retain"); d.addRefusedAsker(61) }, kept: kept, why: "policy",
		},
		"without retain, an old one is met too": {
			given: func(d departure) { d.addRefusedAsker(61) }, kept: kept, heir: "next", why: "asks",
		},
	} {
		t.Run(name, func(t *testing.T) {
			web := lbtest.Key("web")
			d := departure{Cluster: lbtest.NewCluster(lbtest.Service("web", lbtest.Deleted)), lb: lbtest.LB("lb", 80)}
			d.binding = d.Bind(web, d.lb)
			tc.given(d)

			s := d.Snapshot(web)
			parting, heir := ownership.Part(s.FactsFor(s.Claim.Owner), "lb", d.Now, lbtest.Period), ""
			if parting.Heir != nil {
				heir = parting.Heir.Name
			}
			lbtest.WantEqual(t, "kept as", parting.Kept, tc.kept)
			lbtest.WantEqual(t, "the heir", heir, tc.heir)
			lbtest.WantPhrase(t, "the reason", parting.Why, tc.why)
		})
	}
}

func TestARequestThatAnEarlierVersionRefusedCountsAsOld(t *testing.T) {
	for reason, isOld := range map[report.Reason]bool{report.OwnershipConflict: true, report.Waiting: false} {
		asker := claim.Filter{}.Service(lbtest.Service("next"))
		asker.Status.Conditions = []metav1.Condition{{Type: report.ConditionSynced, Reason: string(reason)}}
		request := ownership.RequestFor(nil, asker, "lb", lbtest.Epoch())
		lbtest.WantEqual(t, "old after "+string(reason), request.RefusedAt == nil, isOld)
	}
}
