package plan

import (
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
)

func TestAStepThatThePlanDoesNotKnowIsAnError(t *testing.T) {
	type newStep struct{ engine.Announce }
	_, err := new(Sandbox).take(newStep{}, &Rehearsal{})
	if err == nil {
		t.Fatal("the step passes for a success")
	}
	lbtest.WantPhrase(t, "the error", err.Error(), "newStep")
}
