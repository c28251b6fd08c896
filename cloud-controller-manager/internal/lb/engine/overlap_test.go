package engine

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
)

func TestAPreviousLBIsReadAgainIfItsServiceDepartsDuringAReconcile(t *testing.T) {
	c := lbtest.NewCluster(lbtest.Service("web", lbtest.Set("replacement-overlap", "1h")))
	old := lbtest.LB("old", 80)
	c.PutLB(old)
	previous := newOrphan(c.Bind(lbtest.Key("web"), lbtest.LB("new", 80)), old.ID, old)
	previous = c.Store(setOverlap(previous, &v1alpha1.Overlap{
		SwitchedAt: metav1.NewTime(c.Now), EndsAt: metav1.NewTime(c.Now.Add(time.Hour)),
	}))

	in := Input{Began: c.Now}
	c.Now = c.Now.Add(10 * time.Second)
	c.Edit("web", lbtest.Deleted)
	wasReadAgain := false
	for range 10 {
		in.Snapshot = c.Take(previous.Name, nil, c.Now)
		decision := Next(in)
		switch action := decision.Action.(type) {
		case Read:
			wasReadAgain = wasReadAgain || action.Source == OneLB && !action.Since.Before(c.Now)
		case WriteBinding:
			c.Store(action.Binding)
		case Delete:
			lbtest.WantEqual(t, "whether it was read after the departure", wasReadAgain, true)
			return
		}
		in.Memory, in.Backoff = Record(in.Backoff, decision.Step, Outcome{At: c.Now})
	}
	t.Fatal("it is not deleted")
}
