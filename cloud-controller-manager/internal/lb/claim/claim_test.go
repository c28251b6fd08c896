package claim_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/dump"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
)

type edits = []lbtest.Edit

func read(changes ...lbtest.Edit) *claim.Owner {
	return claim.Filter{}.Service(lbtest.Service("web", changes...))
}

func TestWhichServicesConcernTheController(t *testing.T) {
	clusterIP := lbtest.OfType(corev1.ServiceTypeClusterIP)
	for name, tc := range map[string]struct {
		edits               edits
		isBound             bool
		departing, concerns bool
	}{
		"one that wants a load balancer":    {edits: edits{lbtest.NoFinalizer}, concerns: true},
		"a deleted one, for its finalizer":  {edits: edits{lbtest.Deleted}, departing: true, concerns: true},
		"and no longer without it":          {edits: edits{lbtest.Deleted, lbtest.NoFinalizer}, departing: true},
		"not one of another type":           {edits: edits{clusterIP, lbtest.NoFinalizer}, departing: true},
		"unless it still has the finalizer": {edits: edits{clusterIP}, departing: true, concerns: true},
		"or a binding":                      {edits: edits{clusterIP, lbtest.NoFinalizer}, isBound: true, departing: true, concerns: true},
		"not one of another class, whose finalizer may be that controller's": {edits: edits{lbtest.OtherClass}, departing: true},
		"unless it has a binding of ours":                                    {edits: edits{lbtest.OtherClass}, isBound: true, departing: true, concerns: true},
	} {
		t.Run(name, func(t *testing.T) {
			owner := read(tc.edits...)
			var b *v1alpha1.LoadBalancerBinding
			if tc.isBound {
				b = &v1alpha1.LoadBalancerBinding{Spec: v1alpha1.BindingSpec{Service: owner.Reference()}}
			}
			lbtest.WantEqual(t, "departing", owner.Departing, tc.departing)
			lbtest.WantEqual(t, "concerns", claim.Filter{}.Concerns(owner, b, false), tc.concerns)
		})
	}
}

func TestWhoAsksForALoadBalancer(t *testing.T) {
	lb := lbtest.LB("edge")
	byID, named := lbtest.Set(annotation.KeyID, "edge"), lbtest.Set("name", "edge")
	for name, tc := range map[string]struct {
		object         metav1.Object
		mentions, asks bool
	}{
		"a Service with its ID":             {lbtest.Service("web", byID), true, true},
		"of any class":                      {lbtest.Service("web", byID, lbtest.OtherClass), true, true},
		"with its name and adopt-by-name":   {lbtest.Service("web", named, lbtest.Set("adopt-by-name", "true")), true, true},
		"not with its name alone":           {lbtest.Service("web", named), true, false},
		"not with its address alone":        {lbtest.Service("web", lbtest.Showing(lbtest.IP)), true, false},
		"not a member":                      {lbtest.Service("web", byID, lbtest.Joining("front")), true, false},
		"not a disowned one":                {lbtest.Service("web", byID, lbtest.Set("disown", "true")), true, false},
		"not one that is being deleted":     {lbtest.Service("web", byID, lbtest.Deleted), true, false},
		"not one of another type":           {lbtest.Service("web", byID, lbtest.OfType("NodePort")), false, false},
		"a SharedLoadBalancer, by its name": {lbtest.Shared("edge", "adopt-by-name=true"), true, true},
		"unless it states a different name": {lbtest.Shared("edge", "adopt-by-name=true", "name=other"), false, false},
	} {
		t.Run(name, func(t *testing.T) {
			owner := claim.Filter{}.Read(tc.object, &claim.Memo{})
			mentions := sets.New(owner.Mentions()...).HasAny(claim.MentionsOfLB(lb)...)
			lbtest.WantEqual(t, "mentions", mentions, tc.mentions)
			lbtest.WantEqual(t, "asks", owner.AsksFor(lb), tc.asks)
			lbtest.WantEqual(t, "the index's keys", claim.MentionsIn(tc.object), owner.Mentions())
		})
	}
}

func TestWhichChangesAreEdits(t *testing.T) {
	selector := func(svc *corev1.Service) { svc.Spec.Selector = map[string]string{"app": "web"} }
	for name, tc := range map[string]struct {
		before, change lbtest.Edit
		isEdit         bool
	}{
		"an annotation":       {change: lbtest.Set("name", "new"), isEdit: true},
		"a port":              {change: lbtest.Ports(81), isEdit: true},
		"a deletion":          {change: lbtest.Deleted, isEdit: true},
		"a member's selector": {before: lbtest.Joining("edge"), change: selector, isEdit: true},
		"no other's selector": {change: selector},
		"not a label":         {change: func(svc *corev1.Service) { svc.Labels = map[string]string{"a": "b"} }},
		"not the status":      {change: lbtest.Showing(lbtest.IP)},
		"not the finalizer":   {change: lbtest.NoFinalizer},
		"not kubectl's copy":  {change: lbtest.Set(corev1.LastAppliedConfigAnnotation, "{}")},
	} {
		t.Run(name, func(t *testing.T) {
			svc, memo := lbtest.Service("web"), &claim.Memo{}
			if tc.before != nil {
				tc.before(svc)
			}
			before := claim.Filter{}.Read(svc.DeepCopy(), memo)
			tc.change(svc)
			after, afresh := claim.Filter{}.Read(svc, memo), claim.Filter{}.Service(svc)
			lbtest.WantEqual(t, "the digest changes", before.Digest != after.Digest, tc.isEdit)
			if dump.ForHash(after) != dump.ForHash(afresh) {
				t.Errorf("with the memo it reads as %+v, and without as %+v", after, afresh)
			}
		})
	}
}

func TestKeys(t *testing.T) {
	shop, shared := claim.ServiceKey("shop", "db"), claim.SharedKey("front")
	for _, tc := range []struct {
		key, reader claim.Key
		// The binding's name is a stored format.
		binding, described string
	}{
		{claim.ServiceKey("shop", "web"), shop, "shop.web", "Service shop/web"},
		{claim.ServiceKey("bank", "web"), shop, "bank.web", "a Service in another namespace"},
		{claim.ServiceKey("bank", "web"), shared, "bank.web", "Service bank/web"},
		{claim.SharedKey("edge"), shop, "slb.mooring.dev.edge", "SharedLoadBalancer edge"},
	} {
		lbtest.WantEqual(t, "the binding's name", tc.key.BindingName(), tc.binding)
		lbtest.WantEqual(t, "described", tc.key.DescribeTo(tc.reader), tc.described)
		lbtest.WantEqual(t, "stored and read again", claim.FromQualified(tc.key.Qualified()), tc.key)
	}
}
