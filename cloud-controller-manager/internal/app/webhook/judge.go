package webhook

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// evidence is what could be read in time.
type evidence struct {
	// scene is nil if the cloud could not be read.
	scene *plan.Scene
	// gaps are sentences on what could not be read. With any, nothing in scene is certain.
	gaps []string
}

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
func judge(cfg config.Config, e *edit, ev evidence) (verdict, *probe) {
	v := verdict{warnings: slices.Clone(ev.gaps)}
	if ev.scene == nil {
		v.judgeAlone(cfg, e)
		return v, nil
	}
	if plan.Joins(e.after) != "" {
		v.judgeMember(cfg, e, ev)
		return v, nil
	}
	rehearsal, _ := ev.scene.Rehearse(e.after)
	w, after, complete := ev.scene.World, rehearsal.Planned, len(ev.gaps) == 0
	var before *assess.Assessment
	if e.before != nil {
		unedited, _ := ev.scene.Rehearse(e.before)
		before = &unedited.Planned
	}
	// None of these denies: a holder may let go, or a Node join, by the next document of the same apply.
	for _, n := range rehearsal.Notes() {
		if complete && n.Problem.Key == "" && (n.Reason == report.NodeSkipped && !n.Minor ||
			slices.Contains([]report.Reason{report.OwnershipConflict, report.Waiting, report.Missing, report.IneffectiveAnnotation, report.CertificateUnavailable,
				report.SettingsReset, report.LetsEncryptDNSRecords}, n.Reason)) {
			v.warn(n.Text)
		}
	}
	if !known(after) {
		v.judgeAlone(cfg, e)
		return v, nil
	}

	certain := complete && !e.onlyID
	if certain {
		var old annotation.Problems
		if before != nil {
			old = before.Desired.Problems
		}
		for _, p := range after.Desired.Problems {
			v.find(p.Severity == annotation.Invalid && !has(old, p), p.String())
		}
	} else {
		v.judgeAlone(cfg, e)
	}

	holder, taken := assess.NameHolder(w.LBs, nameOf(after), after.LiveID())
	if taken {
		fresh := before == nil || nameOf(*before) != nameOf(after)
		if fresh || complete { // else the holder is most likely its own
			v.find(certain && fresh && !leaving(ev.scene, holder), nameTaken(ev.scene, e.after, after, holder))
		}
	}
	// The API would refuse a request without the Secret's upload.
	lacksUpload := after.Desired.AwaitsSecret || slices.Contains(after.Desired.Spec.Certificates(), certificate.Assumed)
	if len(v.denials) > 0 || lacksUpload || after.Desired.Problems.Invalid() || w.Cluster.Region == "" ||
		taken && after.Live == nil {
		return v, nil
	}
	return v, probeOf(before, after, taken, certain)
}

// known reports whether it is settled which load balancer the Service has, or that it gets a new one.
func known(a assess.Assessment) bool {
	return a.Decision.Verdict == ownership.None || a.Live != nil && a.Decision.Verdict != ownership.Frozen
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
			v.find(p.Severity == annotation.Invalid && !has(old, p), p.String())
		case e.before == nil:
			v.warn(p.String())
		}
	}
}

// has ignores the detail, which an unrelated edit can reword.
func has(problems annotation.Problems, p annotation.Problem) bool {
	return slices.ContainsFunc(problems, func(o annotation.Problem) bool {
		return o.Severity == p.Severity && o.Key == p.Key && o.Value == p.Value
	})
}

// nameOf is the name that is asked for, even while invalid settings hold it up.
func nameOf(a assess.Assessment) string {
	if id := a.Settings.Identity; id.Name != "" || id.NameUnreadable {
		return id.Name
	}
	return a.Desired.Spec.Name
}

// leaving reports whether a load balancer is about to be deleted, which frees its name.
func leaving(scene *plan.Scene, lb *model.LoadBalancer) bool {
	b := scene.World.Bindings.Holder(lb.ID, "")
	if b == nil {
		return false
	}
	svc := scene.ServiceNamed(b.Spec.Service.NamespacedName())
	if svc == nil || exposed(svc) {
		return false
	}
	_, after := scene.Rehearse(svc)
	return after.World.LBs.Absent(lb.ID)
}

func nameTaken(scene *plan.Scene, svc *corev1.Service, a assess.Assessment, holder *model.LoadBalancer) string {
	taken, ways := scene.World.NameTaken(svc, a, holder.Name, holder)
	if leaving(scene, holder) {
		return taken + ", which is being deleted. The Service goes ahead once it has gone."
	}
	return taken + ". " + ways + "."
}
