package webhook

import (
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// judgeMember denies only what no SharedLoadBalancer of that type would take. All else is a warning, because the
// SharedLoadBalancer, or a port's holder, may change later in the same apply.
func (v *verdict) judgeMember(cfg config.Config, e *edit, f facts) error {
	if !f.areComplete() {
		v.judgeAlone(cfg, e)
		return nil
	}
	rehearsal, err := f.sandbox().RehearseMember(e.after)
	if err != nil {
		return err
	}
	if rehearsal.Joined == nil || plan.IsUnbuilt(rehearsal.Joined) {
		v.judgeAlone(cfg, e)
	} else {
		v.judgeOnType(cfg, e, rehearsal.Joined.Type)
	}
	for _, note := range rehearsal.Notes() {
		if note.Reason != report.Provisioning && !v.says(note) {
			v.warn(note.Text)
		}
	}
	return nil
}

// judgeOnType judges a member's settings by the type of the shared load balancer.
func (v *verdict) judgeOnType(cfg config.Config, e *edit, lbType model.Type) {
	var old annotation.Problems
	if e.before != nil {
		old = askedBy(cfg, e.before).shares[lbType]
	}
	for _, p := range askedBy(cfg, e.after).shares[lbType] {
		v.find(isNewlyInvalid(p, old) && !e.onlyID, p.String())
	}
}

// says reports whether the verdict already has a note, or the problem that it is about.
func (v *verdict) says(note report.Note) bool {
	if slices.Contains(v.warnings, note.Text) {
		return true
	}
	return note.Problem.Key != "" && slices.Contains(slices.Concat(v.denials, v.warnings), note.Problem.String())
}
