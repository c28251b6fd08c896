package plan

import (
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
)

func TestOnlyANameThatGainsAClassIsWarnedOf(t *testing.T) {
	plain := &claim.Owner{}
	ours := &claim.Owner{Class: "mooring.dev/digitalocean"}
	other := &claim.Owner{Class: "example.com/other"}
	for name, test := range map[string]struct {
		step       Step
		ip, wantIP Fate
		wantNotes  int
	}{
		"gains a class":             {Step{Before: plain, After: ours, Recreated: true}, Kept, AtRisk, 1},
		"gains one, and another LB": {Step{Before: plain, After: ours, Recreated: true}, Lost, Lost, 1},
		"loses its class":           {Step{Before: ours, After: plain, Recreated: true}, Kept, Kept, 0},
		"had another class":         {Step{Before: other, After: ours, Recreated: true}, Kept, Kept, 0},
		"has a new name":            {Step{After: ours}, Kept, Kept, 0},
	} {
		o := Outcome{IP: test.ip}
		o.warnOfLeftoverRetry(test.step)
		if o.IP != test.wantIP || len(o.Notes) != test.wantNotes {
			t.Errorf("%s: the IP is %s, with the notes %v", name, o.IP, o.Notes)
		}
	}
}
