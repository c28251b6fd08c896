package plugin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
)

// planFinding is a kind of outcome that plan can fail on.
type planFinding string

const (
	foundIPLoss  planFinding = "ip-loss"
	foundRefusal planFinding = "refusal"
	foundWarning planFinding = "warning"
	foundChange  planFinding = "change"
)

func allPlanFindings() failOn { return failOn{foundIPLoss, foundRefusal, foundWarning, foundChange} }

func (f planFinding) isIn(o plan.Outcome) bool {
	switch f {
	case foundIPLoss:
		return o.IP == plan.Lost || o.IP == plan.AtRisk
	case foundRefusal:
		return o.Action == plan.Refuse || o.Action == plan.Wait
	case foundWarning:
		return slices.ContainsFunc(o.Notes, func(n plan.Note) bool { return !n.Blocking })
	case foundChange:
		// These actions list no changed fields.
		comesOrGoes := []plan.Action{plan.Replace, plan.Delete, plan.Retain, plan.Join, plan.Leave}
		return len(o.Changes) > 0 || o.Pruned || slices.Contains(comesOrGoes, o.Action)
	}
	return false
}

// failOn is the value of --fail-on. The flag may be repeated.
type failOn []planFinding

func (f *failOn) Type() string   { return "strings" }
func (f *failOn) String() string { return strings.Join(f.names(), ",") }

func (f *failOn) names() []string {
	var names []string
	for _, finding := range *f {
		names = append(names, string(finding))
	}
	return names
}

func (f *failOn) Set(list string) error {
	known := allPlanFindings()
	for name := range strings.SplitSeq(list, ",") {
		finding := planFinding(strings.TrimSpace(name))
		if !slices.Contains(known, finding) {
			return fmt.Errorf("use any of %s, separated by commas", strings.Join(known.names(), ", "))
		}
		*f = append(*f, finding)
	}
	return nil
}

// matches reports whether a plan has anything of a kind to fail on.
func (f *failOn) matches(result planResult) bool {
	if len(result.Kept) > 0 && slices.Contains(*f, foundChange) {
		return true
	}
	return slices.ContainsFunc(*f, func(finding planFinding) bool {
		return slices.ContainsFunc(result.Items, finding.isIn)
	})
}
