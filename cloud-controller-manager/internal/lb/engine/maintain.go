package engine

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

const (
	// erroredPatience allows for an errored load balancer turning active after all.
	erroredPatience = 5 * time.Minute
	maxReplacements = 2
)

// observe stores in the binding what has been learnt of a bound load balancer. The backends follow even if that fails.
func (r *reconcile) observe() *Step {
	if r.Decision.UnknownID { // it may have been created a moment ago
		if step := r.prefer(r.sinceEdit(AllLBs)); step != nil {
			return step
		}
	}
	b := r.observed()
	switch why := r.Decision.Refusal; {
	case why != "":
		return r.save(
			b,
			r.evidence(),
			report.Note{Reason: report.OwnershipConflict, Text: ownership.RefusedID(r.Settings.Identity.ID, why)},
		)
	case ownership.Vanished(b):
		return r.save(b, []Read{r.liveService()}) // it is written again only for a live Service
	}
	return r.save(b, nil)
}

func (r *reconcile) observed() *binding {
	b, lb, id := r.Binding.DeepCopy(), r.Live, r.Settings.Identity
	showLB(b, lb)
	notePolicy(b, r.member)
	r.noteSettings(b, r.Memory.lb.applied)
	r.noteLists(b)
	r.noteIDAnnotation(b)
	if string(id.ID) != b.Spec.OutdatedID {
		b.Spec.OutdatedID = ""
	}
	if !lb.Unknown.Has(model.RulesField) {
		b.Spec.LeftoverPorts = slices.DeleteFunc(b.Spec.LeftoverPorts, func(port string) bool {
			return !slices.Contains(portsOn(lb), port) || isHeld(b.Spec.Holders, port)
		})
	}

	if r.World.Surroundings().UseOf(lb).HasOurs() ||
		lb.Unknown.Has(model.DropletsField) && r.Memory.lb.applied.Has(r.Desired.Spec, diff.Backends) {
		if b.Spec.Taken = false; ownership.GrantOf(b, r.svc, lb.ID) != nil {
			b.Spec.Grant = nil // the first write has used it up
		}
	}
	switch {
	case lb.Status != model.Errored:
		b.Status.ErroredSince, b.Spec.Deleting = nil, false
	case b.Status.ErroredSince == nil:
		b.Status.ErroredSince = new(metav1.NewTime(r.Now).Rfc3339Copy())
	}
	if lb.IP != "" {
		b.Spec.ProvisioningSince, b.Spec.Replacements = nil, 0
	}
	switch {
	case lb.Name == "":
	case lb.Name == id.Name || lb.Name == b.Spec.RenamingTo:
		b.Spec.LastName, b.Spec.RenamingTo = lb.Name, ""
	case id.Name == "" && !id.NameUnreadable && lb.Name == lbspec.DefaultName(r.svc, r.World.Cluster):
		b.Spec.LastName = ""
	}
	if done, _ := r.Tagging.LB(lb.ID); done {
		b.Spec.Tags = r.Policy.LBTags
	}
	return b
}

// noteSettings stores what stands in for a setting that can no longer be read or resolved, and what was last applied.
func (r *reconcile) noteSettings(b *binding, applied drift.LastApplied) {
	if b.Status.Applied = applied; r.Policy.Drift != drift.Report { // only there must a restart tell drift of the backends from a Node change
		b.Status.Applied = applied.WithoutBackends()
	}
	b.Spec.Certificate = cmp.Or(assess.Remember(r.Settings, r.Certificate), b.Spec.Certificate)
	if key := annotation.NodeSelector.Key; !r.Settings.Unreadable(key) {
		b.Spec.NodeSelector = new(r.Settings.Text(key))
	}
}

// noteLists stores the allow and deny lists in force, if the API shows them or we have set them.
func (r *reconcile) noteLists(b *binding) {
	inForce := r.Live.Firewall
	if r.Live.Unknown.Has(model.FirewallField) {
		if inForce = r.Desired.Spec.Firewall; !r.Memory.lb.applied.Has(r.Desired.Spec, diff.Firewall) {
			return
		}
	}
	lists := lbspec.Lists{Allow: b.Status.Allow, Deny: b.Status.Deny}.Record(inForce, r.Desired)
	b.Status.Allow, b.Status.Deny = lists.Allow, lists.Deny
}

func (r *reconcile) noteIDAnnotation(b *binding) {
	id, own := r.Settings.Identity.ID, r.Live.ID
	if id == own && r.Live.Status == model.New {
		return // it goes with the write that the first IP brings
	}
	if id == "" || id == own || r.Decision.Refusal != "" {
		b.Spec.LastIDAnnotation = string(id)
	}
	switch {
	case b.Spec.IDAnnotation != v1alpha1.AnnotationDue:
	case id == own:
		b.Spec.IDAnnotation = v1alpha1.AnnotationWritten
	case !r.mayAnnotate():
		b.Spec.IDAnnotation = ""
	}
}

// mayAnnotate reports whether the ID annotation is free, and has not had its one try.
func (r *reconcile) mayAnnotate() bool {
	id := r.Settings.Identity.ID
	return (id == "" || string(id) == r.Binding.Spec.LostID || string(id) == r.Binding.Spec.OutdatedID) &&
		!r.triedID(r.Live.ID)
}

// triedID reports whether a write of the ID annotation has been accepted or refused. Nothing depends on it, and a webhook can undo it.
func (r *reconcile) triedID(id model.LBID) bool {
	t, tried := r.Memory.tries[opAnnotate]
	return tried && t.subject == string(id) && (t.err == nil || isRefusal(t.err))
}

// maintain makes a bound load balancer what the Service asks for.
func (r *reconcile) maintain() *Step {
	switch lb := r.Live; {
	case lb.Status == model.New:
		return nil // the API would refuse any write
	case lb.Status == model.Errored && lb.IP == "" && r.Binding.Spec.ProvisioningSince != nil:
		return r.replaceErrored()
	}
	return firstOf(r.blame, r.update)
}

// replaceErrored deletes a load balancer of our own making that has never worked.
func (r *reconcile) replaceErrored() *Step {
	since := r.Binding.Status.ErroredSince
	// A Service that could not get a new one now is better off with the old.
	if since == nil || r.Binding.Spec.Replacements >= maxReplacements || r.Desired.Problems.Invalid() ||
		r.Desired.NoBackends ||
		r.vacant() ||
		!r.reached(since.Add(erroredPatience)) {
		return nil
	}
	return r.attempt(Delete{Live: r.Live, Binding: condemn(r.Binding)}, []Read{r.liveLB(r.Live)})
}
