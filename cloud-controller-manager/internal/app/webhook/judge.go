package webhook

import (
	"fmt"
	"slices"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// facts is what could be read in time.
type facts struct {
	// caches is nil if the cloud could not be read.
	caches *snapshot.Caches
	// gaps are sentences on what could not be read. If there are any, nothing in caches is certain.
	gaps []string
	now  time.Time
}

func (f facts) areComplete() bool { return len(f.gaps) == 0 }

// sandbox returns a new sandbox, so that no rehearsal sees what another did.
func (f facts) sandbox() *plan.Sandbox { return plan.NewSandbox(*f.caches, f.now) }

// verdict is the answer to a write. Without denials it is allowed.
type verdict struct{ denials, warnings []string }

// find records a fault.
func (v *verdict) find(deny bool, text string) {
	if deny {
		v.denials = append(v.denials, text)
	} else {
		v.warn(text)
	}
}

func (v *verdict) warn(text string) { v.warnings = append(v.warnings, text) }

// judge decides all that it can without asking the API, and returns what is left to ask, if anything.
func judge(cfg config.Config, e *edit, f facts) (verdict, *probe) {
	v := verdict{warnings: slices.Clone(f.gaps)}
	var p *probe
	var err error
	switch {
	case f.caches == nil:
		v.judgeAlone(cfg, e)
	case e.after.JoinsShared() != "":
		err = v.judgeMember(cfg, e, f)
	default:
		p, err = v.judgeOwner(cfg, e, f)
	}
	if err != nil {
		// The fault is the webhook's own, so it must not stop the write.
		f.caches, f.gaps = nil, append(slices.Clone(f.gaps), fmt.Sprintf("Only partly checked: %v.", err))
		return judge(cfg, e, f)
	}
	return v, p
}

// judgeOwner judges a Service that wants a load balancer of its own.
func (v *verdict) judgeOwner(cfg config.Config, e *edit, f facts) (*probe, error) {
	rehearsal, err := f.sandbox().Rehearse(e.after)
	if err != nil {
		return nil, err
	}
	after := rehearsal.Planned
	var before *engine.Facts
	if e.before != nil {
		unedited, err := f.sandbox().Rehearse(e.before)
		if err != nil {
			return nil, err
		}
		before = unedited.Planned
	}
	isMoving := after.Successor != nil || rehearsal.Last.Facts.Move != nil
	after = v.judgeReplacement(before, after)
	for _, note := range rehearsal.Notes() {
		onlyAwaitsSwitch := note.Reason == report.Waiting && isMoving
		if f.areComplete() && isWorthAWarning(note) && !onlyAwaitsSwitch {
			v.warn(note.Text)
		}
	}
	if !isSettled(after) {
		v.judgeAlone(cfg, e)
		return nil, nil
	}

	certain := f.areComplete() && !e.onlyID
	if certain {
		v.judgeProblems(before, after)
	} else {
		v.judgeAlone(cfg, e)
	}

	holder, nameIsTaken := assess.NameHolder(f.caches.LBs, nameOf(after), after.LiveID())
	nameComesFree := nameIsTaken && f.passesNameOn(holder, after)
	nameIsNew := before == nil || nameOf(before) != nameOf(after)
	// If some reads failed, the holder of a name that the Service had before is most likely its own load balancer.
	if nameIsTaken && !nameComesFree && (nameIsNew || f.areComplete()) {
		if err := v.judgeTakenName(f, after, holder, certain && nameIsNew); err != nil {
			return nil, err
		}
	}

	// The API would refuse a request that has any of these faults, and so would tell nothing new.
	lacksUpload := after.Desired.AwaitsSecret || slices.Contains(after.Desired.Spec.Certificates(), certificate.Assumed)
	lacksRegion := f.caches.Cluster.Region == ""
	lacksName := nameIsTaken && after.Live == nil && after.Desired.Spec.Name == holder.Name
	isInvalid := len(v.denials) > 0 || after.Desired.Problems.Invalid()
	if lacksUpload || lacksRegion || lacksName || isInvalid {
		return nil, nil
	}
	return probeOf(before, after, nameIsTaken, certain), nil
}

// isWorthAWarning picks the notes that are about the cluster or the account. None of them denies a write: a holder may
// let go, or a Node may join, by the next document of the same apply.
func isWorthAWarning(note report.Note) bool {
	if note.Problem.Key != "" {
		return false // The problems of the settings are judged apart.
	}
	switch note.Reason {
	case report.NodeSkipped:
		return !note.Minor
	case report.OwnershipConflict, report.Waiting, report.Missing, report.IneffectiveAnnotation,
		report.CertificateUnavailable, report.SettingsReset, report.LetsEncryptDNSRecords:
		return true
	}
	return false
}

// judgeProblems denies the invalid settings that the edit brings, and warns of all other problems. before may be nil.
func (v *verdict) judgeProblems(before, after *engine.Facts) {
	var old annotation.Problems
	if before != nil {
		old = before.Desired.Problems
	}
	for _, p := range after.Desired.Problems {
		v.find(isNewlyInvalid(p, old), p.String())
	}
}

func (v *verdict) judgeTakenName(f facts, after *engine.Facts, holder *model.LoadBalancer, mayDeny bool) error {
	isLeaving, err := f.isAboutToBeDeleted(holder)
	if err != nil {
		return err
	}
	taken, ways := after.NameTaken(f.caches.For(after.Owner, f.now), after.Owner, holder.Name, holder)
	if isLeaving {
		v.warn(taken + ", which is being deleted. The Service goes ahead once it has gone.")
	} else {
		v.find(mayDeny, taken+". "+ways+".")
	}
	return nil
}

// isSettled reports whether it is known which load balancer the Service has, or that it gets a new one.
func isSettled(f *engine.Facts) bool {
	if f.Decision.Verdict == ownership.None {
		return true
	}
	return f.Live != nil && f.Decision.Verdict != ownership.Frozen
}

// judgeAlone goes by the Service alone. It denies only what is invalid for any load balancer.
func (v *verdict) judgeAlone(cfg config.Config, e *edit) {
	var old annotation.Problems
	if e.before != nil {
		for _, build := range askedBy(cfg, e.before).builds {
			old = append(old, build.Problems...)
		}
	}
	builds := askedBy(cfg, e.after).builds
	for _, p := range builds[0].Problems {
		always := true
		for _, build := range builds {
			always = always && has(build.Problems, p)
		}
		switch {
		case always:
			v.find(isNewlyInvalid(p, old), p.String())
		case e.before == nil:
			v.warn(p.String())
		}
	}
}

func isNewlyInvalid(p annotation.Problem, old annotation.Problems) bool {
	return p.Severity == annotation.Invalid && !has(old, p)
}

// has reports whether a problem is among some others. It ignores the detail, which an unrelated edit can reword.
func has(problems annotation.Problems, p annotation.Problem) bool {
	return slices.ContainsFunc(problems, func(o annotation.Problem) bool {
		return o.Severity == p.Severity && o.Key == p.Key && o.Value == p.Value
	})
}

// nameOf is the name that is asked for, even while invalid settings hold it up.
func nameOf(f *engine.Facts) string {
	id := f.Owner.Settings.Identity
	if id.Name != "" || id.NameUnreadable {
		return id.Name
	}
	return f.Desired.Spec.Name
}

// isAboutToBeDeleted reports whether a load balancer's owner is departing, and will take it along.
func (f facts) isAboutToBeDeleted(lb *model.LoadBalancer) (bool, error) {
	b := f.caches.Bindings.Holder(lb.ID, "")
	if b == nil {
		return false, nil
	}
	owner := f.caches.Owners.Get(claim.KeyIn(b))
	if owner == nil || owner.IsLoadBalancer && !owner.IsDeleting() {
		return false, nil
	}
	sandbox := f.sandbox()
	_, err := sandbox.Rehearse(owner)
	return sandbox.Account().Absent(lb.ID), err
}
