package assess_test

import (
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

func TestWhichSettingsReplaceALoadBalancer(t *testing.T) {
	type (
		edits  = []lbtest.Edit
		change = func(*v1alpha1.BindingSpec, *model.LoadBalancer)
	)
	overlap, otherType := lbtest.Set("replacement-overlap", "1h"), lbtest.Set("type", "REGIONAL_NETWORK")
	hasID := lbtest.Set(annotation.KeyID, "old")
	madeFor := func(key, value string) change {
		return func(b *v1alpha1.BindingSpec, _ *model.LoadBalancer) {
			b.Replacement = &v1alpha1.Replacement{LoadBalancerID: "older", Settings: map[string]string{key: value}}
		}
	}
	wroteID := func(b *v1alpha1.BindingSpec, _ *model.LoadBalancer) { b.IDAnnotation = v1alpha1.AnnotationWritten }
	isMoving := func(b *v1alpha1.BindingSpec, _ *model.LoadBalancer) { b.DisplacedID = "older" }
	isNew := func(_ *v1alpha1.BindingSpec, lb *model.LoadBalancer) { lb.Status, lb.IP = model.New, "" }

	for name, test := range map[string]struct {
		edits           edits
		change          change
		replaces, waits bool
		// problem is a phrase in what the Service is told.
		problem string
	}{
		"type":               {edits: edits{overlap, otherType}, replaces: true},
		"network":            {edits: edits{overlap, lbtest.Set("network", "INTERNAL")}, replaces: true},
		"network-stack":      {edits: edits{overlap, lbtest.Set("network-stack", "DUALSTACK")}, replaces: true},
		"an overlap of zero": {edits: edits{lbtest.Set("replacement-overlap", "0s"), otherType}, replaces: true},
		"Mooring's own ID":   {edits: edits{overlap, otherType, hasID}, change: wroteID, replaces: true},
		"a new value":        {edits: edits{overlap, otherType}, change: madeFor("type", "REGIONAL"), replaces: true},

		"an earlier move": {edits: edits{overlap, otherType}, change: isMoving, waits: true},
		"no address yet":  {edits: edits{overlap, otherType}, change: isNew, waits: true},

		"nothing stated":        {edits: edits{overlap}},
		"the present value":     {edits: edits{overlap, lbtest.Set("type", "REGIONAL")}},
		"no overlap":            {edits: edits{otherType}, problem: "replacement-overlap"},
		"an unreadable overlap": {edits: edits{lbtest.Set("replacement-overlap", "soon"), otherType}, problem: "soon"},
		"an unreadable type":    {edits: edits{overlap, lbtest.Set("type", "LOCAL")}, problem: "LOCAL"},
		"a typed ID":            {edits: edits{overlap, otherType, hasID}, problem: string(annotation.KeyID)},
		"a value that was tried": {
			edits: edits{overlap, otherType}, change: madeFor("type", "REGIONAL_NETWORK"), problem: "did not apply",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := lbtest.NewCluster(lbtest.Service("web", test.edits...))
			lb := lbtest.LB("old", 80)
			b := c.Bind(lbtest.Key("web"), lb)
			if test.change != nil {
				test.change(&b.Spec, lb)
			}
			s := c.Snapshot(lbtest.Key("web"))
			a := assess.Service(s, s.Claim.Owner, desired.Checks{})

			lbtest.WantEqual(t, "whether it is replaced", a.Successor != nil, test.replaces)
			lbtest.WantEqual(t, "whether that waits", a.ReplacementWaits, test.waits)
			var told string
			for _, problem := range a.Problems {
				told += report.OfProblem(problem).Text
			}
			lbtest.WantPhrase(t, "what is told", told, test.problem)
		})
	}
}
