package engine

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

func TestOldWarningsAreForgottenWhileAServiceWaitsForTheQuota(t *testing.T) {
	r := newRig(t, "web")
	r.fail = func(a Action) error {
		if a.op() == opCreate {
			return &apierr.Error{Kind: apierr.Quota}
		}
		return nil
	}
	// Each edit has a misspelt key of its own, and so a Warning of its own.
	for i := range 200 {
		r.Edit("web", func(svc *corev1.Service) {
			svc.Annotations = map[string]string{fmt.Sprint(annotation.Prefix, "typo-", i): "true"}
		})
		r.reconcile(period)
	}
	recentEdits := int(report.RepeatAfter(period) / period)
	if got, most := len(r.memory[r.claims[0]].told), recentEdits+2; got > most {
		t.Errorf("%d notes are remembered, want at most %d", got, most)
	}
}

func TestTwoReadsOfDropletsAreEachMadeOnce(t *testing.T) {
	r := newRig(t, "web")
	r.SetNodes(3)
	r.reconcile(0)

	// An unanswered create may have made a second load balancer, which lacks Droplets 2 and 3.
	twin := *r.live()
	twin.ID, twin.Name, twin.Created = "twin", "twin", r.Now
	intent := ownership.NewIntent(r.Now, twin.Spec, r.LBs)
	r.Store(addIntent(r.Bindings.Get(r.claims[0].BindingName()), intent))
	twin.Backends.Droplets = []model.DropletID{1}
	// The Service's own has lost Droplet 3.
	own := *r.live()
	own.Backends.Droplets = []model.DropletID{1, 2}
	r.LBs = r.LBs.With(&twin, r.Now).With(&own, r.Now)

	reads := 0
	r.fail = func(a Action) error {
		if a.op() == op(SomeDroplets) {
			reads++
		}
		return nil
	}
	r.reconcile(time.Second)
	r.reconcile(time.Second)
	if reads != 2 {
		t.Errorf("%d reads of Droplets, want 2", reads)
	}
}
